import pytest

from tests.rules.drawing import DRIVER, Turn, draw, take_turn
from wideturn.library.catalogue import build_vehicle
from wideturn.rules.model.fields import Refusal

RIDER = {"id": "rider", "x": 1, "y": 1, "hp": 9, "aboard": "W", "driving": 5, "initiative": 7}


def launch(kind, **figures):
    turn = Turn(draw("."))
    return turn, turn.change(turn.put(build_vehicle(kind)), **figures)


def test_a_galley_takes_to_its_oars_only_at_a_speed_that_they_allow():
    galley = change_mode(*launch("galley", speed=60), "oars")
    assert (galley.max_speed, galley.acceleration, galley.crew_needed) == (60, 15, 160)
    with pytest.raises(Refusal, match="slow to 60 ft"):
        change_mode(*launch("galley", speed=65), "oars")


def test_a_sleigh_under_sail_leaves_its_team_and_its_hull_stays_put():
    turn, pulled = launch("sleigh")
    sailed = change_mode(turn, pulled, "sails")
    assert (sailed.rect, sailed.pullers) == (pulled.hull, ())
    assert change_mode(turn, sailed, "team") == pulled


def test_a_handover_needs_no_check_and_moves_the_initiative():
    turn = Turn(draw(creatures=[RIDER]))
    take_reins(turn, turn["rider"])
    assert (turn["W"].driver, turn["W"].new_driver, turn["W"].initiative) == ("rider", True, 7)
    assert turn.asked == []


@pytest.mark.parametrize(("die", "driver"), [(15, "rider"), (14, None)])
def test_taking_loose_reins_needs_a_driving_check(die, driver):
    turn = Turn(draw(W={"driver": None}, creatures=[RIDER]), rolls={"check": [die]})
    take_reins(turn, turn["rider"])
    assert turn["W"].driver == driver


def test_out_of_combat_she_takes_10_for_it():
    turn = Turn(draw(W={"driver": None}, creatures=[RIDER], options={"in_combat": False}))
    take_reins(turn, turn["rider"])
    assert (turn["W"].driver, turn.asked) == ("rider", [])


def test_a_runaway_cannot_be_driven_until_it_stops():
    board = draw("#\nW\nW", W={"speed": 30, "runaway": True})
    with pytest.raises(Refusal, match="out of control"):
        take_turn(board)
    crashed = take_turn(board, "uncontrolled").board
    del crashed.things["#"]
    assert take_turn(take_turn(crashed, "accelerate").board)["W"].speed == 25


@pytest.mark.parametrize(
    ("speed", "jump"), [(0, "climbs aboard"), (5, "DC +5"), (30, "DC +5"), (90, "DC +15")]
)
def test_jumping_aboard_is_harder_for_each_30_ft(speed, jump):
    board = draw("W o\nW .", W={"speed": speed})
    result = hop(board, board.thing("o"), 0, 1, seen_only=True)
    assert result.aboard.id == "W"
    assert jump in result.jump


def test_between_vehicles_the_difference_in_speed_counts():
    board = draw("W C\nW C", W={"speed": 90}, C={"speed": 55})
    assert "DC +10" in hop(board, board.thing(DRIVER), 1, 1, seen_only=True).jump


@pytest.mark.parametrize("figures", [{"altitude": 15}, {"hidden": True}])
def test_nobody_boards_what_is_overhead_or_unseen(figures):
    board = draw("W o\nW .", W=figures)
    assert hop(board, board.thing("o"), 0, 1, seen_only=True) == (None, "")
    assert hop(board, board.thing("o"), 0, 1, seen_only=False).aboard.id == "W"


def test_jumping_off_is_a_fall_and_leaves_the_reins():
    turn = Turn(draw(W={"speed": 65}))
    assert "20 ft longer" in move_creature(turn, turn[DRIVER], 5, 5, seen_only=True).jump
    assert (turn[DRIVER].aboard, turn["W"].driver) == (None, None)
