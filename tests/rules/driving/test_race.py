from itertools import pairwise

import msgspec
import pytest

from tests.rules.drawing import draw, take_turn
from wideturn.rules.driving.circuit import circuit_of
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


def solid(x, y, width, height, **fields):
    place = {"x": x, "y": y, "width": width, "height": height}
    return {"id": f"at {x} {y}", "hp": 90, "solid": True, **place, **fields}


SPINE = solid(-3, -8, 1, 12)
ARENA = [SPINE, solid(-3, -9, 30, 1), solid(26, -8, 1, 12)]


@pytest.mark.parametrize(
    ("scene", "ends", "inside"),
    [
        ({}, (-2, 4), None),
        ({"objects": [SPINE]}, (-2, 124), "left"),
        ({"objects": [solid(-3, y, 1, 1) for y in range(-5, 1)]}, (-2, 124), "left"),
        ({"objects": [solid(6, -8, 1, 12)]}, (-122, 6), "right"),
        ({"objects": [solid(-2, -8, 1, 12)]}, (-2, 124), "left"),
        ({"walls": [{"from": [-4, -8], "to": [-4, 4]}]}, (-4, 124), "left"),
        ({"objects": [SPINE, solid(4, -2, 1, 1)]}, (-2, 124), "left"),
        ({"objects": [SPINE, solid(12, -8, 1, 12)]}, (-2, 12), "left"),
        ({"objects": [SPINE, solid(5, -8, 1, 12)]}, (-2, 5), None),
        ({"objects": ARENA}, (-2, 4), None),
        ({"objects": [SPINE | {"hidden": True}]}, (-2, 4), None),
    ],
)
def test_a_line_from_a_wall_runs_on_past_its_open_end(scene, ends, inside):
    board = draw(race=LINE, **scene)
    line, side, *_ = circuit_of(board, board.setting.race)
    assert ((line.x, line.x + line.width), side) == (ends, inside)


@pytest.mark.parametrize(("facing", "laps"), [("north", 1), ("south", -1)])
def test_a_loop_round_the_open_end_comes_to_nothing(facing, laps):
    line = LINE | {"x": -20, "facing": facing}
    board = draw(W={"speed": 25}, race=line, objects=[solid(-21, -8, 1, 12)])
    assert take_turn(board)["W"].laps == laps


def patch(kind, x, y, width, height):
    return {"kind": kind, "x": x, "y": y, "width": width, "height": height}


ISLAND = [patch("grass", -9, -8, 6, 12), patch("grass", -12, -12, 6, 8)]


@pytest.mark.parametrize(
    ("terrain", "ground", "end", "around"),
    [
        ("water", ISLAND, 124, "island"),
        ("grass", [patch("water", -30, -30, 50, 60), *ISLAND], 20, "island"),
        ("grass", [patch("water", -30, -30, 35, 60), *ISLAND], 5, "island"),
        ("grass", [patch("water", -12, -12, 9, 16)], 124, "water"),
    ],
)
def test_a_lap_goes_round_the_ground_that_stops_the_racers(terrain, ground, end, around):
    board = draw(race=LINE, terrain=terrain, ground=ground)
    circuit = circuit_of(board, board.setting.race)
    assert (circuit.line.x + circuit.line.width, circuit.around) == (end, around)
    assert circuit.hub == (-12, -12, 9, 16)


def test_a_rock_is_a_post_and_no_island():
    board = draw(race=LINE, terrain="water", ground=[patch("grass", -4, -3, 2, 2)])
    assert circuit_of(board, board.setting.race).loose


@pytest.mark.parametrize("mirror", [1, -1])
def test_less_is_left_all_the_way_round(mirror):
    board = draw(race=LINE, objects=[SPINE if mirror > 0 else solid(4, -8, 1, 12)])
    circuit, wagon = circuit_of(board, board.setting.race), board.things["W"]
    lap = [(1, -4), (-1, -10), (-3, -10), (-6, -6), (-6, 0), (-5, 6), (-3, 6), (1, 3), (1, 0)]
    left = [circuit.to_go(msgspec.structs.replace(wagon, x=mirror * x, y=y)) for x, y in lap]
    assert all(before > after for before, after in pairwise(left))
