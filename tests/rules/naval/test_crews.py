"""What those aboard do and suffer."""

import msgspec
import pytest

from tests.rules.naval.sea import Sea, ship
from wideturn.library.spells import stock_power
from wideturn.rules.engine.events import Tried
from wideturn.rules.model.terms import total
from wideturn.rules.turn.acts.casting import Cast
from wideturn.rules.turn.acts.seafaring import AidPilot, FightFire
from wideturn.rules.turn.deeds import EndTurn
from wideturn.tactics.hands import duty_first


def test_aid_is_one_helpers_and_lasts_for_one_check():
    hands = [{"id": id, "aboard": "A", "initiative": 30} for id in "gh"]
    sea = Sea(ship("A", 0, 0), hands=hands).do(AidPilot("g"), 10).do(EndTurn())
    assert AidPilot("h").why_not(sea.board, sea.game.clock) == "Only one can aid a check"
    assert sea.do(EndTurn()).drive("accelerate", 8)["A"].speed == 60
    assert not sea["A"].aided


def test_fire_catches_burns_through_hardness_and_costs_a_move_to_fight():
    sea = Sea(ship("A", 0, 0, speed=90))
    assert sea.harm("A", 15, "fire", 9)["A"].burning is None
    assert sea.harm("A", 15, "fire", 8)["A"].burning == 0
    sea.hold().do(EndTurn(), 7)
    assert (sea["A"].hp, sea["A"].burning) == (1620 - 10 - 10 - 7, 1)
    assert sea.do(FightFire("a"), 4).told(Tried)[0].rolled.check.dc == 16
    assert (sea["A"].burning, sea["A"].speed) == (1, 60)
    assert sea.do(EndTurn()).do(FightFire("a"), 6)["A"].burning is None


def test_a_pasted_sailor_aids_and_steers_by_her_profession():
    skills = [{"name": "Profession (sailor)", "bonus": 12}]
    sailor = {"id": "g", "aboard": "A", "driving": 2, "other_skills": skills}
    sea = Sea(ship("A", 0, 0), hands=[sailor])
    assert total(AidPilot("g").check(sea.board).bonus) == 12
    assert sea.edit("A", driver="g")["g"].driving == 12


def _cast_at_the_deck(damage, *dice, **fields):
    """A burst takes over a third of B's deck, from a crew of 20."""
    blast = {"name": "Blast", "shape": "burst", "size": 20, "range": 600, "damage": str(damage)}
    mage = {"id": "mage", "aboard": "A", "initiative": 30, "powers": [blast | fields]}
    sea = Sea(ship("A", 0, 0), ship("B", 5, 0), hands=[mage])
    x, y = sea["B"].hull.centre
    sea.do(Cast("mage", sea["mage"].powers[0], at=(int(x), int(y))), *dice)
    return sea


@pytest.mark.parametrize(
    ("damage", "dice", "killed"),
    [(11, (20,), False), (12, (20, 13), True), (23, (20, 14), False), (24, (20,), True)],
)
def test_an_area_kills_its_share_of_the_crew_if_it_would_drop_a_sailor(damage, dice, killed):
    sea = _cast_at_the_deck(damage, *dice, save={"kind": "reflex", "dc": 15, "half": True})
    assert (sea["B"].crew, sea["A"].crew) == (13 if killed else 20, 20)
    assert not sea.dice


def test_an_area_for_the_undead_spares_the_crew():
    assert _cast_at_the_deck(30, affects="undead")["B"].crew == 20


def test_a_passenger_is_offered_her_spell_to_mend_a_sinking_ship():
    spell = msgspec.to_builtins(stock_power("Make whole", 5, 3, uses=1))
    mage = {"id": "mage", "aboard": "A", "initiative": 30, "powers": [spell]}
    sea = Sea(ship("A", 0, 0, hp=-5, speed=0, sinks_in=4), ship("B", 5, 0), hands=[mage])
    [job] = Cast.offered(sea.game.board, sea.game.clock, sea["mage"])
    assert duty_first(sea.game.board, sea.game.clock, sea["mage"]).deed == job.deed
    sea.do(job.deed, 20)
    assert (sea["A"].hp, sea["A"].sinks_in, sea["A"].wrecked) == (15, None, False)
    assert Cast.offered(sea.game.board, sea.game.clock, sea["mage"]) == []
