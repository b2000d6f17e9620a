import pytest

from tests.rules.drawing import DRIVER, draw, take_turn
from wideturn.rules.engine.events import Hurt


def wall(id, start, end, **figures):
    return {"id": id, "from": start, "to": end, **figures}


def street(speed, **end):
    """10 ft wide, like the wagon, and closed 20 ft ahead of it."""
    sides = [wall("west", (0, -4), (0, 9)), wall("east", (2, -4), (2, 9))]
    return draw(W={"speed": speed}, walls=[*sides, wall("end", (0, -4), (2, -4), **end)])


def test_a_10_ft_wagon_fits_a_10_ft_street():
    turn = take_turn(street(20))
    assert (turn.at("W"), turn.contacts) == ((0, -4), [])


def test_it_rams_the_end_of_the_street_and_the_wall_cuts_the_drivers_throw_short():
    turn = take_turn(street(60))
    assert (turn.at("W"), turn["W"].speed, turn.contacts) == ((0, -4), 0, [("end", "ram")])
    assert turn.at(DRIVER) == (0, -4)
    assert str(turn.told(Hurt)[-1].dice) == "7d6"


def test_it_drives_through_a_wall_that_it_destroys():
    turn = take_turn(street(30, hp=1, hardness=0))
    assert (turn.at("W"), turn.contacts) == ((0, -6), [("end", "ram")])


def test_an_open_door_is_not_met():
    assert take_turn(street(30, door=True, open=True)).contacts == []


@pytest.mark.parametrize(("step", "side"), [("left", "west"), ("right", "east")])
def test_a_swerve_rams_the_side_of_the_street(step, side):
    turn = take_turn(street(20), path=[step])
    assert (turn.at("W"), turn.contacts) == ((0, 0), [(side, "ram")])


@pytest.mark.parametrize(("tip", "met"), [((0.4, -0.3), True), ((0.4, -0.5), False)])
def test_a_swerve_meets_what_it_passes_over_between_its_two_places(tip, met):
    board = draw(W={"speed": 5}, walls=[wall("spur", (0, -1), tip)])
    assert bool(take_turn(board, path=["right"]).contacts) is met


@pytest.mark.parametrize("wide", [False, True])
def test_no_turn_hops_a_wall_along_the_front_edge(wide):
    walls = [wall("gate", (0, 0), (2, 0))]
    board = draw(W={"speed": 5}, walls=walls, options={"wide_turns": wide})
    turn = take_turn(board, "turn", path=["turn_left"])
    assert (turn.contacts, turn["W"].speed, turn.at("W")) == ([("gate", "ram")], 0, (0, 0))


def test_a_wall_ends_a_push():
    board = draw("o\nW\nW", W={"speed": 5}, walls=[wall("fence", (0, -1), (1, -1))])
    assert take_turn(board, bull_rush=True, rolls={"maneuver": [19]}).at("o") == (0, -1)
