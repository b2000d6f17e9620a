import pytest

from tests.rules.drawing import draw, take_turn
from tests.tactics.runs import Run, reach
from wideturn.rules.collision.move import leg_of
from wideturn.rules.driving.actions import Action, ActionResult
from wideturn.rules.engine.events import Stopped
from wideturn.rules.model.grid import Facing, Pose
from wideturn.rules.planning.reach import Reach
from wideturn.rules.planning.route import route

BOAT = {"travels": "water", "speed": 20}


def band(kind, **fields):
    return [{"x": -9, "y": -4, "width": 20, "height": 2, "kind": kind} | fields]


@pytest.mark.parametrize(
    ("travels", "terrain", "kind", "y"),
    [
        ("water", "water", "sand", -2),
        ("water", "paper", "planks", -2),
        ("water", "water", "shallows", -4),
        ("water", "water", "sky", -4),
        ("water", "grass", "sand", -4),
        ("land", "grass", "water", -2),
        ("land", "grass", "shallows", -4),
        ("land", "water", "water", -4),
        ("air", "water", "sand", -4),
    ],
)
def test_the_wrong_ground_stops_a_vehicle_that_did_not_start_on_it(travels, terrain, kind, y):
    turn = take_turn(draw(W=BOAT | {"travels": travels}, terrain=terrain, ground=band(kind)))
    assert (turn["W"].y, turn["W"].speed) == (y, 20 if y == -4 else 0)
    assert (turn["W"].hp, turn.contacts, len(turn.told(Stopped))) == (100, [], y == -2)


def test_a_bridge_carries_a_wagon():
    ground = band("water") + band("planks", x=0, width=2)
    assert take_turn(draw(W={"speed": 20}, ground=ground))["W"].y == -4


def test_a_maps_picture_is_no_land():
    picture = {"x": -9, "y": -9, "width": 20, "height": 20, "image": "sea"}
    assert take_turn(draw(W=BOAT, map=picture, ground=band("sand")))["W"].y == -2


@pytest.mark.parametrize("wide", [False, True])
def test_a_turn_onto_land_is_not_taken(wide):
    board = draw(W=BOAT, terrain="water", ground=band("sand", y=-2), options={"wide_turns": wide})
    turn = take_turn(board, "turn", path=["turn_left"])
    assert (turn["W"].pose, turn["W"].speed) == ((0, 0, "north"), 0)


def test_a_route_keeps_off_the_shore():
    board = draw(W=BOAT | {"speed": 40}, terrain="water", ground=band("sand", x=1, width=1))
    leg = leg_of(board, board.thing("W"), Action.KEEP_GOING, ActionResult(40, 40, True), 40)
    steps = route(Reach(leg), [Pose(0, -7, Facing.NORTH)])
    assert not any(map(leg.runs_aground, leg.follow(steps)))


def test_a_tactic_sails_round_an_island():
    island = band("sand", x=-5, y=-22, width=12, height=6)
    boat = BOAT | {"tactic": reach(-3, -50, 8, 8), "driver": {"driving": 30}, "max_speed": 40}
    run = Run(draw(W=boat, terrain="water", ground=island))
    run.to_the_area()
    assert run["W's driver"].hp == 50
