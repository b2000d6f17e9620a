"""The coup de grace, from its button to its line in the log."""

import pytest

from wideturn.table.views.targets import Sizing, target_offers

SWORD = {"name": "Sword", "bonus": -20, "damage": "1d8+4"}
BOW = {"name": "Longbow", "bonus": 5, "damage": "1d4", "range": 100, "multiplier": 3}
HERO = {"side": "Party", "initiative": 9, "attacks": [BOW, SWORD], "sneak": "1d6"}
HELD = {"side": "Foes", "npc": True, "initiative": 1, "hp": 40, "conditions": ["paralyzed"]}


def offered(night, **more):
    others = target_offers(night.state.known(gm=True), Sizing("a", "b", **more)).others
    return [one.command.attack.name for one in others if one.label == "Coup de grace"]


@pytest.mark.parametrize(
    ("picture", "change"),
    [
        ("a . b", {}),
        ("a b", {"conditions": ["stunned"]}),
        ("a b", {"hp": -1, "max_hp": 9}),
        ("a b", {"side": "Party"}),
        ("a b", {"immune": ["criticals"]}),
    ],
)
def test_it_is_only_for_a_helpless_foe_beside_her(table, picture, change):
    assert offered(table(picture, a=HERO, b=HELD | change)) == []


def test_she_uses_the_weapon_that_her_dock_shows_or_else_her_deadliest(table):
    sling = BOW | {"name": "Sling"}
    night = table("a b", a=HERO | {"attacks": [BOW, SWORD, sling]}, b=HELD)
    assert [offered(night, attack=n) for n in range(3)] == [["Longbow"], ["Sword"], ["Sword"]]
    assert [offered(night, likes=n) for n in range(2)] == [["Longbow"], ["Sword"]]


@pytest.mark.parametrize(("die", "dead"), [(19, True), (20, False)])
def test_it_is_a_critical_with_sneak_dice_and_then_a_save_or_death(table, die, dead):
    night = table("a b", a=HERO, b=HELD | {"fortitude": 0})
    ana = night.join("Ana", "a", real_dice=True)
    ana.do("coup_de_grace", id="a", target="b", attack=SWORD)
    ana.answer(9)
    night.dice.append(die)
    ana.answer(3)
    assert night["b"].dead if dead else night["b"].hp == 40 - (9 + 8 + 3)
    assert "against DC 30" in " ".join(night.gm.told)
    assert "DC" not in " ".join(ana.told)


def test_a_secret_immunity_leaves_a_plain_hit(table):
    night = table("a b", a=HERO, b=HELD | {"immune": ["criticals", "precision"]})
    night.join("Ana", "a").do("coup_de_grace", id="a", target="b", attack=SWORD | {"damage": "7"})
    assert night["b"].hp == 33


def test_it_provokes(table):
    guard = {"side": "Foes", "initiative": 20, "attacks": [SWORD]}
    night = table("c a b", a=HERO, b=HELD, c=guard)
    night.gm.do("end_turn")
    night.gm.do("coup_de_grace", id="a", target="b", attack=SWORD)
    assert night.gm.told[0] == "a gives c an attack of opportunity."
    assert night.gm.told[2].startswith("a delivers a coup de grace to b with the sword for ")
