import pytest

from tests.rules.drawing import draw, take_turn
from wideturn.rules.engine.events import Met, Stopped

CART_AHEAD = "C C\nW W\nW W\nW W\nW W"


@pytest.mark.parametrize("conditions", [[], ["prone"]])
def test_by_10_a_vehicle_overturns_and_stops(conditions):
    cart = {"facing": "west", "speed": 20, "conditions": conditions, "driver": None}
    turn = take_turn(draw(CART_AHEAD, W={"speed": 5}, C=cart), rolls={"maneuver": [9]})
    assert (turn["C"].conditions, turn["C"].speed) == (("prone",), 0)


def test_a_hit_that_wrecks_and_overturns_causes_one_sudden_stop():
    cart = {"facing": "west", "speed": 20, "hp": 4, "driver": None}
    turn = take_turn(draw(CART_AHEAD, W={"speed": 5}, C=cart), rolls={"maneuver": [9]})
    assert [(stop.subject, stop.speed) for stop in turn.told(Stopped)] == [("C", 20)]


@pytest.mark.parametrize(("feats", "provokes"), [([], True), (["improved_overrun"], False)])
def test_it_provokes_without_the_improved_feat(feats, provokes):
    turn = take_turn(draw("o\nW\nW", W={"speed": 5, "driver": {"feats": feats}}))
    assert turn.told(Met)[0].provokes is provokes
