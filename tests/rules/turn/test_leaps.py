import pytest

from tests.rules.drawing import DRIVER, do, draw, tame
from wideturn.rules.engine.events import Hurt, Tried
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.reading import read
from wideturn.rules.resolve import LeapOrder, resolve_leap
from wideturn.rules.turn.acts.walking import Walk

BESIDE = "W . . a\nW . . ."
POND = [{"x": 1, "y": 0, "width": 2, "height": 2, "kind": "water"}]


def leap(board, to=(0, 0), jumper="a", running=True, **rolls):
    order = read({"jumper": jumper, "to": to, "running": running, "rolls": rolls}, LeapOrder)
    result = resolve_leap(board.scene(), order, tame)
    return result.leap, next(one for one in result.scene.creatures if one.id == jumper)


def flyer(altitude, **more):
    return {"travels": "air", "altitude": altitude, **more}


@pytest.mark.parametrize(
    ("x", "speed", "running", "dc"),
    [
        (1, 0, False, None),
        (1, 5, True, 10),
        (3, 0, True, 10),
        (3, 30, False, 25),
        (6, 35, True, 35),
    ],
)
def test_the_dc(x, speed, running, dc):
    assert leap(draw(BESIDE, W={"speed": speed}, a={"x": x}), running=running)[0].dc == dc


@pytest.mark.parametrize(("jumping", "outcome"), [(0, "aboard"), (-4, "hangs_on")])
def test_her_modifier_for_jumping_counts(jumping, outcome):
    board = draw(BESIDE, a={"acrobatics": 4, "jumping": jumping})
    assert leap(board, check=[6], save=[20])[0].outcome == outcome


def test_between_vehicles_the_difference_in_speed_counts():
    board = draw("W C\nW C", W={"speed": 90}, C={"speed": 55})
    assert leap(board, (1, 1), DRIVER)[0].dc == 15


@pytest.mark.parametrize(
    ("check", "save", "outcome", "aboard", "prone"),
    [
        (10, 1, "aboard", "W", False),
        (6, 20, "hangs_on", "W", True),
        (6, 19, "falls", None, True),
        (5, 20, "falls", None, True),
    ],
)
def test_a_near_miss_can_hang_on(check, save, outcome, aboard, prone):
    figures, jumper = leap(draw(BESIDE), check=[check], save=[save])
    assert (figures.outcome, jumper.aboard, jumper.prone, jumper.hp) == (outcome, aboard, prone, 50)
    assert jumper.rect.overlaps(draw(BESIDE).thing("W").rect) is bool(aboard)


def test_her_own_square_is_free_ground_to_fall_on():
    board = draw("# # #\na W %\n* W %", W={"speed": 5})
    _, jumper = leap(board, (1, 1), check=[1])
    assert (jumper.x, jumper.y) == (0, 1)


@pytest.mark.parametrize(
    ("changes", "order", "named"),
    [
        ({"a": {"x": 7}}, {}, "35 ft, and a can leap 30"),
        ({"W": flyer(15)}, {}, "too far overhead"),
        ({"a": {"hp": -1}}, {}, "cannot act"),
        ({}, {"jumper": DRIVER, "to": (0, 1)}, "a walk"),
        ({}, {"jumper": DRIVER, "to": (1, 1)}, "solid"),
    ],
)
def test_what_is_refused(changes, order, named):
    with pytest.raises(Refusal, match=named):
        leap(draw("W . . a\nW # . .", **changes), **order)


@pytest.mark.parametrize(
    ("wagon", "ground", "check", "dice"),
    [
        ({"speed": 25}, [], 1, None),
        ({"speed": 30}, [], 15, None),
        ({"speed": 65}, [], 14, "2d6"),
        ({"speed": 65}, [], 15, "1d6"),
        ({"speed": 90}, POND, 1, "1d6"),
        (flyer(100, speed=30), [], 1, "11d6"),
        (flyer(500), [], 15, "20d6"),
    ],
)
def test_getting_off_is_a_fall_and_leaves_the_reins(wagon, ground, check, dice):
    turn = do(draw(BESIDE, W=wagon, ground=ground), Walk(DRIVER, 1, 0), check=[check])
    assert [str(hurt.dice) for hurt in turn.told(Hurt)] == [dice] * bool(dice)
    driver = turn[DRIVER]
    assert (driver.prone, driver.aboard, driver.altitude) == (bool(dice), None, 0)
    assert turn["W"].driver is None


def test_a_drop_onto_a_deck_is_a_fall():
    turn = do(draw("W C\nW C", W=flyer(50), C=flyer(20)), Walk(DRIVER, 1, 1))
    assert (turn[DRIVER].aboard, str(turn.told(Hurt)[0].dice)) == ("C", "3d6")


def test_a_walk_goes_to_the_edge_leaps_and_walks_on():
    turn = do(draw("W W W . . a\nW W W . . .", W={"speed": 30}), Walk("a", 0, 1))
    assert turn.told(Tried)[0].rolled.check.dc == 10
    assert (turn["a"].aboard, turn.at("a")) == ("W", (0, 1))


def test_from_a_shore_she_leaps_the_water():
    turn = do(draw(BESIDE, ground=POND), Walk("a", 0, 0))
    assert turn.told(Tried)[0].rolled.check.dc == 10


@pytest.mark.parametrize("figures", [flyer(15), {"hidden": True}])
def test_a_walk_boards_nothing_overhead_or_unseen(figures):
    turn = do(draw(BESIDE, W=figures), Walk("a", 0, 1))
    assert (turn["a"].aboard, turn.at("a")) == (None, (0, 1))


def test_moving_on_her_own_deck_takes_no_roll():
    turn = do(draw(W={"speed": 90}), Walk(DRIVER, 1, 1))
    assert (turn.asked, turn["W"].driver, turn.at(DRIVER)) == ([], DRIVER, (1, 1))


@pytest.mark.parametrize("picture", ["W a", "a W", "W\na", "a\nW"])
def test_a_miss_leaves_her_on_her_own_side_of_it(picture):
    board = draw(picture, W={"speed": 30})
    wagon, was = board.things["W"].hull, board.things["a"].rect
    _, fallen = leap(board, wagon[:2], check=[1])
    assert fallen.prone
    assert fallen.rect.grown(1).overlaps(was)


def test_her_own_horse_does_not_put_her_across_it():
    horse = {"id": "h", "x": 2, "y": 1, "hp": 9, "size": "large"}
    rider = {"id": "a", "x": 2, "y": 1, "hp": 9, "mount": "h"}
    board = draw("W W\nW W\nW W\nW W\nW W", W={"speed": 30}, creatures=[horse, rider])
    fallen = do(board, Walk("a", 1, 1), check=[1])["a"]
    assert (fallen.aboard, fallen.x) == (None, 2)
