"""What a character carries, and the spells and abilities that need more than a name."""

import re

import pytest

from tests.library.blocks import TAMSIN
from tests.library.test_statblocks import read
from wideturn.library.statblocks.hit_dice import hit_dice
from wideturn.library.statblocks.reader import read_blocks


def with_line(line):
    return read(re.sub(r"(?=Skills )", f"{line}\n", TAMSIN, count=1))[0]


def carrying(gear):
    return read(f"{TAMSIN.rstrip()}\n{gear}\n")[0]


@pytest.mark.parametrize(
    ("gear", "name", "uses", "dice"),
    [
        ("wand of cure light wounds (25 charges)", "Wand of cure light wounds", 25, "1d8+1"),
        ("wand of cure light wounds", "Wand of cure light wounds", 50, "1d8+1"),
        ("wand of fireball (CL 8th, 3 charges)", "Wand of fireball", 3, "8d6"),
        ("potions of cure moderate wounds (2)", "Potion of cure moderate wounds", 2, "2d8+3"),
        ("3 Scrolls of Fireball", "Scroll of fireball", 3, "5d6"),
        ("alchemist's fire (4)", "Alchemist’s fire", 4, "1d6"),
        ("Alchemist's fire flask x2", "Alchemist’s fire", 2, "1d6"),
    ],
)
def test_what_she_carries_is_a_power_that_runs_out(gear, name, uses, dice):
    [power] = carrying(f"Combat Gear {gear}; Other Gear rope").powers
    assert (power.name, power.uses, power.damage or power.heals) == (name, uses, dice)
    assert (power.consumed, power.level) == (True, None)


def test_other_combat_gear_is_said_not_to_be_played():
    hero = carrying("Combat Gear holy water (2), scroll of knock; Other Gear rope, wand of light")
    assert hero.unplayed[-3:] == ("holy water (2)", "scroll of knock", "wand of light")


def test_a_spell_with_a_gist_is_aimed_and_still_not_played():
    spells = "Druid Spells Prepared (CL 6th)\n2nd—summon nature's ally II, warp wood (DC 16)"
    hero = read(re.sub(r"(?=Str )", f"{spells}\n", TAMSIN, count=1))[0]
    ally, warp = hero.powers
    assert (ally.name, ally.action) == ("Summon nature’s ally II", "full")
    assert (warp.by_hand, warp.range, warp.save.dc, warp.caster_level) == (True, 40, 16, 6)
    assert "6 Small" in warp.gist
    assert "warp wood" in hero.unplayed
    [wand] = carrying("Combat Gear wand of silence (4 charges)").powers
    assert (wand.name, wand.by_hand, wand.uses, wand.size) == ("Wand of silence", True, 4, 20)


def test_nothing_comes_from_the_block_before():
    first = f"{TAMSIN.rstrip()}\nSQ inspire courage +1\nCombat Gear alchemist's fire (2)\n\n"
    one, two = (found.thing for found in read_blocks(first + TAMSIN))
    assert (len(one.powers), two.powers) == (2, ())


def test_an_unknown_spell_keeps_its_level_its_uses_and_its_concentration():
    spells = "Wizard Spells Prepared (CL 5th; concentration +9)\n2nd—rope trick (2, DC 16)"
    hero = read(re.sub(r"(?=Str )", f"{spells}\n", TAMSIN, count=1))[0]
    [power] = hero.powers
    assert (power.by_hand, power.level, power.uses, power.concentration) == (True, 2, 2, 9)
    assert "DC 16" in power.unplayed
    assert "rope trick" in hero.unplayed


@pytest.mark.parametrize("printed", ["lay on hands (3d6, 5/day)", "lay on hands 5/day (3d6)"])
def test_lay_on_hands(printed):
    hero = carrying(f"SQ {printed}")
    assert [(one.heals, one.uses) for one in hero.powers] == [("3d6", 5)]


def test_a_smite_is_a_switch_and_a_favoured_enemy_needs_none():
    specials = (
        "smite evil 2/day (+3 attack and AC, +5 damage), favored enemy (giants +4, humans +2)"
    )
    hero = with_line(f"Special Attacks {specials}")
    switches = {one.name: one for one in hero.switches}
    values = {name: [one.value for one in effect.modifiers] for name, effect in switches.items()}
    assert values == {"Smite evil": [3, 5, 3]}
    assert [(one.name, one.bonus) for one in hero.favoured] == [("giants", 4), ("humans", 2)]


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("hp 30 (5d6+10)", 5),
        ("hp 61 (7 HD; 4d8+3d10+14)", 7),
        ("hp 9 (2d8+1d10)", 3),
        ("hp 9", None),
    ],
)
def test_hit_dice(line, dice):
    assert hit_dice(line) == dice


def test_a_domain_spell_in_capitals():
    spells = "CLERIC SPELLS PREPARED (CL 5TH)\n3RD—SEARING LIGHTD, PRAYER"
    hero = read(re.sub(r"(?=Str )", f"{spells}\n", TAMSIN, count=1))[0]
    assert [one.name for one in hero.powers] == ["Searing light", "Prayer"]


@pytest.mark.parametrize(
    ("gear", "ride"),
    [("rope", 4), ("+1 full plate, heavy steel shield", -3), ("mithral chain shirt", 4)],
)
def test_armour_hinders_a_skill_that_is_not_printed(gear, ride):
    hero = carrying(f"Gear {gear}")
    assert (hero.ride, hero.acrobatics) == (ride, 11)


def test_each_feat_is_played_or_in_the_figures_or_said_to_be_neither():
    feats = "Feats CleaveB, Point-Blank Shot, Power Attack, Weapon Focus (bite, claw), "
    hero = read(TAMSIN.replace("Feats ", feats))[0]
    assert hero.included == ("Weapon Focus (bite, claw)", "Weapon Finesse")
    assert hero.unplayed == ("Cleave",)


def test_a_bleeding_sneak_attack_is_played():
    hero = with_line("Special Attacks sneak attack +3d6 plus 3 bleed")
    assert (hero.sneak, hero.sneak_bleed, hero.unplayed) == ("3d6", "3", ())


@pytest.mark.parametrize("subtype", [" (halfling)", ""])
def test_a_humanoid_with_no_subtype_takes_her_race(subtype):
    assert read(TAMSIN.replace(" (halfling)", subtype))[0].sort == "humanoid (halfling)"


def test_selective_channeling_is_played_and_is_in_no_figure():
    block = TAMSIN.replace("Feats ", "Feats Selective Channeling, ")
    assert "Selective Channeling" in read(block)[0].unplayed
    channel = "Special Attacks channel positive energy 5/day (DC 14, 3d6)\nFeats "
    cleric = read(block.replace("Feats ", channel))[0]
    assert "Selective Channeling" not in (*cleric.included, *cleric.unplayed)
    charming = re.sub(r"Cha \d+", "Cha 18", block.replace("Feats ", channel))
    assert {one.spares for one in read(charming)[0].powers if one.pool == "channel"} == {4}
