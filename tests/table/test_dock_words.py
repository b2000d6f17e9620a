"""What the log and a passenger's dock say, where a summary could mislead."""

import pytest

from tests.rules.playing import rider
from tests.table.casting import wizard
from tests.table.test_own_card import since
from tests.tactics.test_casters import spell

SWORD = {"name": "Sword", "bonus": 12, "again": [7], "damage": "2d6+9"}
BOW = {"name": "Bow", "bonus": 5, "again": [0], "damage": "1d8", "range": 100}
HERO = {"side": "Party", "initiative": 9, "attacks": [SWORD, BOW]}
FOE = {"side": "Foes", "npc": True, "ac": 30, "initiative": 1}


def test_her_recap_of_a_sudden_stop_tells_of_no_other_passenger(table):
    night = table(W={"speed": 60}, creatures=[rider(f"r{n}") for n in range(5)])
    ana, ben = night.join("Ana", "r0", real_dice=True), night.join("Ben", "r3")
    night.gm.edit("W", conditions=["prone"])
    ana.answer(3)
    ana.answer(20)
    told = " ".join(since(night, ben, "r3"))
    assert "r3 is thrown 30 ft. r3 takes" in told
    assert not any(other in told for other in ("r0", "r1", "r2", "r4"))


def test_healing_counts_all_whom_it_reaches(table):
    cure = spell("Cure light wounds") | {"heals": "9"}
    wave = {key: cure[key] for key in ("name", "heals")} | {"shape": "burst", "size": 30}
    lost = zip("bcdefgh", (1, 2, 3, 4, 5, 0, 0), strict=True)
    friends = {id: {"side": "Party", "hp": 20 - hp, "max_hp": 20} for id, hp in lost}
    night = table("b c d a e f g h", a=wizard(powers=[wave]), **friends)
    night.gm.do("cast", id="a", power=wave, targets=["a"])
    assert "It reaches 8: 1 to 5 healed each, but for 3 at full health." in night.gm.told[0]


def test_misses_give_their_totals_to_whoever_may_know_them(table):
    night = table("a b", a=HERO, b=FOE)
    ana = night.join("Ana", "a")
    night.dice.extend((5, 1))
    ana.do("full_attack", id="a", target="b", attacks=[SWORD])
    assert night.gm.told[0].endswith("0 of 2 hit (17 and a natural 1 against AC 30).")
    assert ana.told[0].endswith("0 of 2 hit (attack rolls: 17 and a natural 1).")


def test_a_failed_check_says_what_comes_of_it(table):
    night = table(W={"speed": 10, "driver": {"driving": -14}})
    night.gm.drive("accelerate")
    assert night.gm.told[0].endswith("against DC 20. Speed stays 10 ft.")


@pytest.mark.parametrize(("row", "weapon"), [("a . b", 0), ("a . . b", 1)])
def test_a_free_step_counts_for_the_better_weapon(table, row, weapon):
    found = table(row, a=HERO, b=FOE).gm.ask("target", id="a", target="b")
    assert found["attack"] == weapon
    assert found["approach"]["label"] == ("Walk up to b" if weapon else "Step up to b")


def test_a_walk_that_would_take_her_attack_is_not_offered_beside_a_shot(table):
    night = table("a" + " ." * 9 + " b", a=HERO, b=FOE)
    night.gm.do("walk", id="a", x=6, y=0)
    assert night.gm.ask("target", id="a", target="b")["approach"] is None
    walk = night.gm.ask("target", id="a", target="b", attack=0)["approach"]
    assert (walk["cost"], walk["effect"]) == ("15 ft, standard action", "no attack after it")


def test_a_tap_on_a_fellow_passenger_says_nothing_of_the_reins(night):
    wagon = night.add("heavy_wagon", 0, 0)
    one, other = night.board("knight", wagon), night.board("knight", wagon)
    night.gm.edit(one, reach=0)
    offers = night.gm.ask("target", id=one, target=other)["others"]
    assert "Seize the reins" not in [offer["label"] for offer in offers]


def test_a_blast_among_many_names_what_the_heroes_took(table):
    blast = {"name": "Blast", "damage": "20", "energy": "fire", "shape": "burst", "size": 30}
    foes = {id: FOE | {"resist": {"fire": n}} for n, id in enumerate("cdefg", 1)}
    night = table("b c d a e f g", a=wizard(), b={"side": "Party"}, **foes)
    night.gm.do("cast", id="a", power=blast, targets=["a"])
    assert "b take 20 damage. It reaches 5 more: 15 to 19 damage each." in night.gm.told[0]
