import msgspec

from tests.rules.drawing import draw, take_turn
from wideturn.rules.engine.happenings import Finished, Lapped

LINE = {"x": -2, "y": -2, "width": 6, "facing": "north", "laps": 2}


def news(board):
    return [
        (type(one), msgspec.structs.astuple(one)[2])
        for one in take_turn(board).told(Lapped | Finished)
    ]


def test_laps_are_counted_and_the_first_to_finish_wins():
    assert news(draw(W={"speed": 25}, race=LINE)) == [(Lapped, 1)]
    assert news(draw(W={"speed": 25, "laps": 1}, race=LINE)) == [(Finished, 1)]
    board = draw("W C\nW C", W={"speed": 25, "laps": 1}, C={"laps": 2}, race=LINE)
    assert news(board) == [(Finished, 2)]


def test_passing_beside_the_line_is_no_lap():
    assert take_turn(draw(W={"speed": 25}, race=LINE | {"x": 3}))["W"].laps == 0


def test_crossing_the_wrong_way_takes_a_lap_off():
    assert take_turn(draw(W={"speed": 25}, race=LINE | {"facing": "south"}))["W"].laps == -1
