import pytest

from tests.rules.drawing import draw, take_turn
from wideturn.rules.collision.contacts import places_to_rest
from wideturn.rules.collision.resting import Rest
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Step
from wideturn.rules.planning import odds

ROAD = """
    . . .
    {}
    . . .
    . . W
    . . W
    . . W
"""


def road(row=". . .", **more):
    return draw(ROAD.format(row), W={"speed": 5}, options={"wide_turns": True}, **more)


def turn_left(board, x, y, facing):
    return take_turn(board, "turn", path=["turn_left"], rest={"x": x, "y": y, "facing": facing})


def places(turn):
    return next(question.places for question in turn.asked if isinstance(question, Rest))


@pytest.mark.parametrize(
    "board", [road("# # #"), road(walls=[{"from": [-5, 2], "to": [5, 2]}])], ids=["thick", "thin"]
)
def test_it_comes_to_rest_on_its_own_side_of_a_wall(board):
    assert places(turn_left(board, 0, 2, "west")) == ((0, 2, "west"),)
    with pytest.raises(Refusal, match="can get to"):
        turn_left(board, 0, 0, "west")


def test_a_gap_as_wide_as_the_rig_leads_to_the_far_side():
    found = places(turn_left(road(". # #"), 0, 0, "west"))
    assert found == ((0, 0, "west"), (0, 2, "west"), (0, 0, "north"))


def test_it_does_not_slip_between_two_corners():
    board = draw(
        ". . .\n. . #\n. % .\n. . W\n. . W\n. . W", W={"speed": 5}, options={"wide_turns": True}
    )
    turn = turn_left(board, 0, 0, "west")
    assert (turn.at("W"), turn["W"].facing, turn["W"].speed) == ((2, 3), "north", 0)


def test_a_preview_finds_the_places_that_will_be_offered():
    board = road("# # .")
    turning = Declaration(vehicle="W", action=Action.TURN)
    leg = odds.prospect(board, board.thing("W"), turning, True).leg
    (stride,) = leg.follow([Step.TURN_LEFT])
    move = odds.dry_run(board, board.thing("W"), leg, controlled=True)
    assert places_to_rest(move, stride, leg.area(stride)) == places(turn_left(board, 0, 0, "west"))
