import pytest

from tests.rules.drawing import draw, take_turn
from wideturn.rules.engine.events import Met
from wideturn.rules.model.terms import total


def push(picture, *dice, choices=(), **changes):
    """The wagon is at +11 against CMD 10, so a 4 pushes two squares and a 9 three."""
    board = draw(picture, W={"speed": 5}, **changes)
    return take_turn(board, bull_rush=True, rolls={"maneuver": dice}, choices=choices)


def test_each_further_creature_is_pushed_at_minus_4():
    turn = push("c\nb\na\nW\nW", 9, 19, 19)
    assert [total(met.rolled.check.bonus) for met in turn.told(Met)] == [11, 7, 3]
    assert [turn[id].y for id in "abc"] == [-1, -2, -3]


@pytest.mark.parametrize(("second", "squares"), [(2, 0), (3, 1), (8, 2), (19, 3)])
def test_the_lesser_result_sets_the_distance(second, squares):
    turn = push("b\na\nW\nW", 9, second)
    assert (turn["a"].y, turn["b"].y) == (1 - squares, -squares)


def test_a_creature_further_off_is_pushed_only_for_what_is_left():
    turn = push("b\n.\na\nW\nW", 9, 19)
    assert (turn["a"].y, turn["b"].y) == (-1, -2)


def test_an_object_ends_the_push_for_the_whole_chain():
    turn = push("*\n.\nb\na\nW\nW", 9, 19)
    assert (turn["a"].y, turn["b"].y) == (2, 1)


@pytest.mark.parametrize(("row", "squares"), [(10, 1), (11, 0)])
def test_one_push_moves_ten_at_most(row, squares):
    asleep = {"x": 0, "hp": 5, "cmd": 99, "conditions": ["helpless"]}
    turn = push("a\nW\nW", 19, creatures=[asleep | {"id": str(y), "y": -y} for y in range(1, row)])
    assert turn["a"].y == -squares


def test_the_dead_are_not_in_the_way():
    turn = push("b\na\nW\nW", 4, b={"hp": -10})
    assert (turn["a"].y, turn["b"].y) == (-1, 0)


@pytest.mark.parametrize(("way", "place"), [("left", (-2, 0)), ("right", (2, 0))])
def test_the_driver_may_push_to_either_side(way, place):
    assert push("a\nW\nW", 4, choices={"push": way}).at("a") == place


@pytest.mark.parametrize(("die", "hp"), [(3, 50), (4, 49)])
def test_by_5_the_driver_may_deal_the_ramming_damage(die, hp):
    assert push("a\nW\nW", die, choices={"push_damage": "yes"})["a"].hp == hp


def test_a_pushed_vehicle_takes_its_riders_along():
    rider = {"id": "rider", "x": 1, "y": 0, "hp": 5, "aboard": "C"}
    turn = push("C C\nW W\nW W\nW W\nW W", 14, C={"facing": "west"}, creatures=[rider])
    assert [turn.at(id) for id in ("C", "C's driver", "rider")] == [(0, -2), (0, -2), (1, -2)]
    assert turn["rider"].aboard == "C"
