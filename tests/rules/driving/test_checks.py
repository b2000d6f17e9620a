import pytest
from msgspec.structs import astuple

from tests.rules.drawing import draw, take_turn
from wideturn.rules.combat.defences import defences


@pytest.mark.parametrize(
    ("figures", "ac_touch_saves_cmd"),
    [
        ({}, (19, 9, 6, 21)),
        ({"speed": 0}, (12, 2, 6, 21)),
        ({"hp": 49}, (17, 7, 4, 19)),
        ({"driver": None}, (9, 9, 1, 11)),
        ({"driver": {"conditions": ["stunned"]}}, (9, 9, 1, 11)),
        ({"driver": {"driving": None, "wisdom": 3, "feats": ["skilled_driver"]}}, (12, 9, 2, 14)),
    ],
)
def test_the_driver_adds_to_ac_and_cmd_and_half_to_saves(figures, ac_touch_saves_cmd):
    board = draw(W={"speed": 20, "base_save": 1} | figures)
    assert astuple(defences(board, board.thing("W")))[:4] == ac_touch_saves_cmd


@pytest.mark.parametrize(("trained", "speed"), [(True, 80), (False, 50)])
def test_a_natural_1_with_an_untrained_skill_breaks_an_engine(trained, speed):
    board = draw(W={"propulsion": ["alchemical"], "speed": 80, "driver": {"trained": trained}})
    assert take_turn(board, rolls={"check": [1]})["W"].speed == speed
