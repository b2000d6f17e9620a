"""A creature's routines, defences and magic, as a stat block prints them."""

import re

import pytest

from tests.library.blocks import STRIDER, TAMSIN, WYRM
from tests.library.test_statblocks import has, read
from tests.rules.drawing import do, draw
from wideturn.library.faces import FACES
from wideturn.library.statblocks.magic import Breath, Channel, Spell, read_magic
from wideturn.library.statblocks.reader import read_blocks
from wideturn.rules.engine.events import Attacked
from wideturn.rules.model.attack import ExtraDice, blows_of, routine_of
from wideturn.rules.model.creature import MAX_STAT_BLOCK
from wideturn.rules.model.protection import Resistances
from wideturn.rules.turn.acts.attacking import Strike
from wideturn.web.assets import STATIC

MIND = ("confused", "shaken", "frightened", "mind_affecting")


def armed(lines):
    thing, doubts = read(re.sub(r"Melee .*\n.*\nRanged .*", lines, TAMSIN))
    assert doubts == set()
    return thing.attacks


def test_a_dragon_is_read_whole():
    wyrm, doubts = read(WYRM)
    has(wyrm, flat_footed_ac=23, fortitude=12, reflex=8, will=10, speed=30, fly=150, sneak="1d6")
    has(wyrm, reduction=("5/cold iron or magic",), caster=True, hit_dice=11)
    has(wyrm, immune=("fire", "paralyzed", "asleep"))
    has(wyrm, resist=Resistances(acid=10, electricity=5), vulnerable=("cold",), kind="dragon")
    has(wyrm, evasion="evasion", spell_resistance=20)
    assert [(one.reach, one.routine) for one in wyrm.attacks] == [(15, 1), (None, 1), (15, None)]
    assert wyrm.attacks[1].qualities == ("bludgeoning", "slashing", "magic", "evil")
    assert wyrm.unplayed == (
        *("aura: frightful presence (90 ft., DC 18)", "regeneration 5 (cold)"),
        *("saves +2 vs. charms", "smoke screen", "light blindness"),
        *("burrow 10 ft", "detect magic", "pyrotechnics"),
        *("light", "open/close", "blindsense", "smoke vision", "trip"),
    )
    assert [one.name for one in wyrm.powers if not one.by_hand] == [
        *(
            "Breath weapon",
            "Invisibility",
            "Suggestion",
            "Scorching ray",
            "Web",
            "Bless",
            "Command",
        ),
        *("Channel: harm", "Channel: heal undead"),
    ]
    assert doubts == set()


@pytest.mark.parametrize(
    ("lines", "routines"),
    [
        ("Ranged longbow +11/+6 (1d8)", [[11, 6]]),
        ("Melee bite +7 (1d6), 2 claws +6 (1d4) or slam +5 (1d6)", [[7, 6, 6], [5]]),
        ("Melee mace +3 (1d8) and bite –2 (1d4)orslam +5 (1d6)", [[3, -2], [5]]),
        ("Melee axe +9/+4 (1d8), 3 +1 daggers +8 (1d4)", [[9, 4, 8, 8, 8]]),
        ("Melee 2 kukris +9/+9/+4 (1d4)", [[9, 9, 4]]),
        ("Melee 2 +1 daggers +17/+12 (1d4+6) and +17/+12 (1d4+5)", [[17, 12, 17, 12]]),
        ("Melee two claws +5 (1d4) bite +4 (1d6)", [[5, 5, 4]]),
        ("Melee claw +6 (1d6), claw +6 (1d6)", [[6, 6]]),
        ("Melee greatsword +5 (2d6)\ndagger +4 (1d4)", [[5], [4]]),
        ("Melee mace +5 (1d8)\nMelee axe (two handed) +6 ((two handed) 1d8)", [[5], [6]]),
        ("Ranged longbow +4 (1d8), within 30 ft. +5 (1d8+1)", [[4], [5]]),
        ("Melee spear +5 (1d8), bite +0 (1d4) or claw +5 (1d4), bite +0 (1d4)", [[5, 0], [5, 0]]),
    ],
)
def test_routines(lines, routines):
    attacks = armed(lines)
    found = {one.routine or -n: routine_of(attacks, one) for n, one in enumerate(attacks)}
    assert [[blow.bonus for blow in blows_of(one)] for one in found.values()] == routines


SHOCK, FIRE = ExtraDice("1d6", "electricity"), ExtraDice("1d6", "fire")


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("Melee +1 ghost touch rapier +14 (1d6+3)", {"touch": False}),
        ("Melee incorporeal touch +6 (1d6 cold)", {"touch": True, "energy": "cold"}),
        ("Melee kukri +9 (1d4+9/15-20+12 precision)", {"threat": 15, "extra": (ExtraDice("12"),)}),
        ("Melee greatsword +9 (2d6+17) +1d6 shock", {"damage": "2d6+17", "extra": (SHOCK,)}),
        ("Melee slam +3 (1d8+1d6 fire)", {"damage": "1d8", "extra": (FIRE,), "energy": None}),
        ("Melee +1 flaming mace +3 (1d8+1)", {"extra": (FIRE,)}),
        ("Melee +1 flaming mace +3 (1d8+1 plus 1d6 fire)", {"extra": (FIRE,)}),
        ("Melee axe +3 (1d8/x3 plus 2d6 vs. evil)", {"extra": (), "plus": "2d6 vs. evil"}),
        ("Melee bite +3 (1d8 plus 1d4 Con and grab)", {"extra": (), "plus": "1d4 Con and grab"}),
        ("Melee mwk cold iron mace +3 (1d8)", {"qualities": ("bludgeoning", "cold iron")}),
        ("Melee +1 holy rapier +3 (1d6)", {"qualities": ("piercing", "magic", "good")}),
        ("Melee +3 axe +3 (1d6)", {"qualities": ("slashing", "magic", "cold iron", "silver")}),
        ("Melee mithral gizmo +3 (1d6 P)", {"qualities": ("piercing", "silver")}),
        ("Melee +1 keen scimitar +9 (1d6+3, 15+)", {"threat": 15, "plus": ""}),
        ("Melee orc double axe +3 (1d8)", {"name": "Orc double axe"}),
        ("Melee longspear +3 (1d8)", {"reach": 10}),
        ("Melee hook +3 (1d8)\nSpace 5 ft.; Reach 5 ft. (10 ft. with hook)", {"reach": 10}),
        ("Ranged composite longbow (+2 Str) +3 (1d8)", {"qualities": ("piercing",), "range": 110}),
        ("Ranged +1 composite longbow +3 (1d8)", {"range": 110, "bow": True}),
        ("Ranged sling +3 (1d4)", {"range": 50, "is_bow": False}),
        ("Ranged javelin +3 (1d6)", {"range": 30, "increments": 5, "from_prone": False}),
        ("Ranged heavy crossbow +3 (1d10)", {"range": 120, "increments": 10, "from_prone": True}),
        ("Ranged bomb +3 (2d6 fire)", {"touch": True, "range": 20, "increments": 5}),
        ("Melee swarm (1d6 plus distraction)", {"automatic": True, "damage": "1d6"}),
        ("Melee sting +3 (1d3)\nSpace 2-1/2 ft.; Reach 0 ft.", {"reach": 5}),
    ],
)
def test_an_attack(line, fields):
    [attack] = armed(line)
    has(attack, **fields)


def test_an_attack_without_damage_is_listed_as_not_played():
    thing, doubts = read(STRIDER.replace("Ranged", "Ranged net +5 touch (entangle) or"))
    assert ("net +5 touch (entangle)" in thing.unplayed, doubts) == (True, set())


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("DR 2/–, 10/good and\nsilver", {"reduction": ("2/—", "10/good and silver")}),
        ("DR 5/—; SR 9", {"reduction": ("5/—",), "spell_resistance": 9}),
        ("Resist cold and fire 10", {"resist": Resistances(cold=10, fire=10)}),
        ("Resist 5 fire; 10 cold", {"resist": Resistances(cold=10, fire=5)}),
        ("Defensive Abilities fire resistance 5", {"resist": Resistances(fire=5)}),
        ("Defensive Abilities channel resistance +4", {"resist": Resistances()}),
        ("Defensive Abilities improved evasion", {"evasion": "improved"}),
        ("Defensive Abilities uncanny\ndodge", {"immune": ("flat_footed",)}),
        ("Defensive Abilities improved uncanny dodge", {"immune": ("flat_footed",)}),
        ("Immune prone", {"immune": ("prone",)}),
        ("Defensive Abilities amorphous", {"immune": ("criticals", "precision")}),
        ("Immune weapon damage, critical hits", {"immune": ("weapons", "criticals")}),
        ("Immune undead traits", {"immune": ("paralyzed", "stunned", *MIND)}),
        ("Immune cold Vulnerable to fire", {"immune": ("cold",), "vulnerable": ("fire",)}),
        ("Weaknesses vulnerability to sunlight and sonic", {"vulnerable": ("sonic",)}),
        ("DR none; Resist none; Immune none", {"reduction": (), "immune": ()}),
    ],
)
def test_defences(line, fields):
    thing, doubts = read(STRIDER.replace("OFFENSE", f"{line}\nOFFENSE"))
    has(thing, **fields)
    assert doubts == set()


def test_a_rating_without_experience_asks_for_the_side():
    thing, doubts = read(TAMSIN.replace("Reed", "Reed CR 3"))
    assert (thing.side, thing.npc, doubts) == ("Party", False, {"side"})


def test_magic_is_given_as_it_is_printed():
    lists, breaths, channels = read_magic(read(WYRM)[0].stat_block)
    assert breaths == (Breath("cone", 40, "8d10", "fire", "reflex", 20, "1d4", None),)
    assert channels == (Channel("negative", "3d6", 16, 5),)
    assert [one[1:3] for one in lists] == [(11, 14), (5, 8), (3, None)]
    spells = {spell.name: spell for one in lists for spell in one.spells}
    assert [spells[name] for name in ("detect magic", "invisibility", "web", "light", "bless")] == [
        Spell("detect magic", None, None, None, False, True, ""),
        Spell("invisibility", None, None, 3, False, False, "self only"),
        Spell("web", 2, 15, 5, True, False, ""),
        Spell("light", 0, None, None, False, False, ""),
        Spell("bless", 1, None, 2, False, False, ""),
    ]


def test_each_keeps_its_own_text_up_to_a_limit():
    tactics = "Base Statistics When calm, its statistics are AC 30, touch 30.\n"
    first, second = (one.thing.stat_block for one in read_blocks(STRIDER + tactics + TAMSIN))
    assert first.startswith("Bog Strider CR 5\n")
    assert first.endswith(tactics.strip())
    assert second.startswith("Tamsin Reed\n")
    assert len(read(STRIDER + "It wades on. " * 2000)[0].stat_block) == MAX_STAT_BLOCK


@pytest.mark.parametrize(
    ("head", "face"),
    [
        ("Giant Eagle CR 3\nNG Large magical beast", "bird"),
        ("Fen Giant CR 3\nCE Large humanoid (giant)", "giant"),
        ("Rattler CR 3\nNE Medium undead (incorporeal)", "ghost"),
        ("Old Bones CR 3\nNE Medium undead", "skeleton"),
        ("Raven Wolf\nFemale half-orc cleric 7\nCG Medium humanoid (human, orc)", "priest"),
        ("Snik CR 1\nGoblin warrior 1\nNE Small humanoid (goblinoid)", "goblin"),
        ("Ash Thing CR 3\nN Medium outsider (elemental, fire)", "fire"),
        ("Ysolde\nFemale aasimar bard 7\nCG Medium outsider (native)", "bard"),
    ],
)
def test_its_face_follows_its_name_class_and_type(head, face):
    assert read(f"{head}\nInit{STRIDER.partition('Init')[2]}")[0].kind == face


def test_the_page_has_a_picture_for_every_face():
    drawn = re.findall(r'"([a-z_]+)"', (STATIC / "vendor/figures.js").read_text())
    assert sorted(drawn) == sorted(FACES)


def test_ability_damage_is_said_on_the_hit_and_takes_no_hit_points():
    shadow, doubts = read(TAMSIN.replace("Melee ", "Melee touch +4 (1d6 Strength damage) or ", 1))
    touch = shadow.attacks[0]
    assert doubts == {"attacks"}
    done = do(draw("a b"), Strike("a", "b", touch))
    assert (done["b"].hp, done.told(Attacked)[0].plus) == (50, "1d6 Strength damage")


@pytest.mark.parametrize(
    ("victim", "left"),
    [({"hp": 20}, 17), ({"hp": 1}, -1), ({"hp": -4}, -4), ({"hp": 20, "constitution": 0}, 20)],
)
def test_nonlethal_damage_knocks_out_and_never_kills(victim, left):
    (sap,) = armed("Melee sap +9 (1d6+2 nonlethal)")
    assert (sap.qualities, sap.plus) == (("bludgeoning", "nonlethal"), "")
    assert do(draw("a b", b=victim), Strike("a", "b", sap))["b"].hp == left


def test_a_nonlethal_weapon_still_burns_and_does_nothing_else_to_an_object():
    (whip,) = armed("Melee whip +9 (1d3+8 nonlethal plus 6 fire)")
    assert do(draw("a b", b={"hp": 1}), Strike("a", "b", whip))["b"].hp == -7
    assert do(draw("a *"), Strike("a", "*", whip))["*"].hp == 497


def test_a_touch_spell_goes_by_strength_and_metamagic_is_played():
    spells = "6th—maximized fireball (DC 16)\n4th—extended haste\n1st—shocking grasp"
    text = TAMSIN.replace("Statistics", f"Spells Prepared (CL 11th)\n{spells}\nStatistics")
    fireball, haste, grasp = read(text.replace(", Weapon Finesse", ""))[0].powers
    assert (fireball.name, fireball.damage, fireball.save.dc) == ("Maximized fireball", "60", 16)
    assert (haste.effect.rounds, grasp.attack, read(text)[0].powers[2].attack) == (22, 5, 8)


def test_an_evoker_s_intense_spells_add_once_to_each_evocation():
    spells = (
        "Special Attacks intense spells (+3 damage)\nSpells Prepared (CL 6th)\n"
        "3rd—fireball (DC 17), vampiric touch\n2nd—acid arrow\n1st—magic missile"
    )
    evoker = read(TAMSIN.replace("Statistics", f"{spells}\nStatistics"))[0]
    dealt = [(one.damage, one.once) for one in evoker.powers]
    assert dealt == [("6d6+3", 0), ("3d6", 0), ("2d4", 0), ("1d4+1", 3)]
    assert not any("intense" in one for one in evoker.unplayed)


def test_a_routine_that_is_printed_with_rapid_shot_brings_its_single_shot():
    text = re.sub(r"Ranged .*", "Ranged longbow +10/+10/+5 (1d8+2)", TAMSIN)
    bows = read(text.replace("Weapon Finesse", "Rapid Shot"))[0].attacks
    assert [(one.bonus, *one.again) for one in bows if one.range] == [(10, 10, 5), (12,)]


def test_an_evil_person_with_only_a_rating_is_a_foe():
    thing, doubts = read(TAMSIN.replace("Reed", "Reed CR 3").replace("CG Small", "NE Small"))
    assert (thing.side, doubts) == ("Foes", {"side"})
