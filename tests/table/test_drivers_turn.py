"""A driver fights too: by hand, or by a tactic."""

import pytest

from tests.rules.drawing import DRIVER
from tests.rules.playing import rider
from tests.tactics.test_propose import BOW
from wideturn.rules.turn.acts.walking import Walk
from wideturn.table.autopilot import is_due
from wideturn.tactics.propose import propose

FALCHION = {"name": "Falchion", "bonus": 14, "damage": "2d4+10"}
CAPTAIN = {"side": "Foes", "initiative": 20, "attacks": [FALCHION, BOW]}
DECK = "\n".join(["W W"] * 6)


@pytest.mark.parametrize("own", ["attack", None])
def test_the_gm_who_plays_a_driver_gets_her_turn(table, own):
    night = table(W={"tactic": {"kind": "halt"}, "driver": CAPTAIN | {"tactic": own}})
    night.gm.do("self_play", on=True)
    assert is_due(night.state)
    assert "You play W too" in night.gm.do("set_tactic", id=DRIVER, tactic=None)["notes"][0]
    assert not is_due(night.state)
    night.gm.do("undo")
    assert night["W"].tactic


@pytest.mark.parametrize(("conditions", "closes"), [(["held"], True), ([], False)])
def test_a_driver_closes_on_a_boarder_only_if_her_vehicle_cannot_move(table, conditions, closes):
    wagon = {"tactic": {"kind": "halt"}, "conditions": conditions, "driver": CAPTAIN}
    night = table(DECK, W=wagon, creatures=[rider() | {"side": "Party", "x": 0, "y": 3}])
    night.gm.do("place", id=DRIVER, x=0, y=0)
    night.gm.do("place", id="r", x=0, y=4)
    assert isinstance(propose(night.state.game).deed, Walk) is closes


@pytest.mark.parametrize(
    ("row", "speed", "offered"),
    [("W a", 0, True), ("W a", 30, True), ("W . . a", 0, True), ("W . . a", 30, False)],
)
def test_a_driver_is_offered_her_own_turn_when_a_foe_is_at_hand(table, row, speed, offered):
    night = table(row, W={"speed": speed, "driver": CAPTAIN}, a={"side": "Party"})
    assert night.gm.prompt["hand"]["on_foot"] is offered
    night.gm.edit("a", hidden=True)
    assert not night.join("Ana", "W").prompt["hand"]["on_foot"]


def test_after_an_attack_from_the_reins_the_cards_say_what_is_left(table):
    night = table("W a", W={"speed": 30, "driver": CAPTAIN}, a={"side": "Party"})
    ana = night.join("Ana", "W")
    ana.send(ana.ask("target", id=DRIVER, target="a")["attacks"][0]["command"])
    cards = ana.prompt["hand"]["cards"]
    paid = {one["action"] for one in cards if not (one.get("objection") or one.get("why_not"))}
    assert paid == {"keep_going", "uncontrolled"}
