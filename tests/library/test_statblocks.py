"""Reading stat blocks, however they were copied."""

import json
import re
import textwrap

import msgspec
import pytest
from click.testing import CliRunner
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.library.blocks import BARGE, CUTTER, DRAY, STRIDER, TAMSIN, WYRM
from wideturn.cli import main
from wideturn.files import scenes
from wideturn.library.statblocks.reader import MAX_CHARACTERS, read_blocks, scene_of
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal

BLOCKS = (STRIDER, TAMSIN, WYRM, BARGE, CUTTER, DRAY)
PACK = "{} CR 1/2\nXP 200\nCN Medium humanoid\nInit +1\nAC 13\nhp 13{} (2d10+2)\n{}\nCMB +2; CMD 13"


@pytest.mark.parametrize(
    ("heading", "each", "names"),
    [
        ("Pirates (3)", " each", ["Pirate"] * 3),
        ("Dire Wolves (2)", "", ["Dire Wolf"] * 2),
        ("Mercenaries (2)", "", ["Mercenary"] * 2),
        ("Zombies (2)", "", ["Zombie"] * 2),
        ("Highwaymen (2)", "", ["Highwayman"] * 2),
        ("Sahuagin (2)", " each", ["Sahuagin"] * 2),
        ("Guard (2)", "", ["Guard"] * 2),
        ("Guard (1)", "", ["Guard (1)"]),
    ],
)
def test_a_block_for_several_gives_each_of_them(heading, each, names):
    found = scene_of(read_blocks(PACK.format(heading, each, ""))).creatures
    assert [(one.name, one.hp) for one in found] == [(name, 13) for name in names]


def read(text):
    [(thing, doubts)] = read_blocks(text)
    return thing, {doubt.field for doubt in doubts}


def has(thing, **fields):
    assert {name: getattr(thing, name) for name in fields} == fields


def modes(vehicle):
    return [(m.name, m.max_speed, m.acceleration, m.crew_needed) for m in vehicle.modes]


def test_a_monster():
    strider, doubts = read(STRIDER)
    has(strider, name="Bog Strider", size="large", speed=40, hp=57, ac=19, touch_ac=8, reach=15)
    has(strider, cmb=12, cmd=21, legs=6, reflex=4, constitution=18, wisdom=1, initiative_bonus=-1)
    has(strider, acrobatics=3, ride=-1, driving=None, feats=("improved_overrun",), npc=True)
    bite = Attack(name="Bite", bonus=10, damage="1d8+7", routine=1)
    hooves = Attack(name="Hooves", bonus=-2, damage="1d4-1", routine=1)
    spit = Attack(name="Spit", bonus=4, damage="2d6")
    assert strider.attacks == (
        replace(bite, threat=19, plus="grab", qualities=("bludgeoning", "piercing", "slashing")),
        replace(hooves, again=(-2,), reach=5, qualities=("bludgeoning",)),
        replace(spit, range=20, increments=1, energy="acid", touch=True),
    )
    has(strider, flat_footed_ac=19, fortitude=9, will=3, swim=20, fly=0, jumping=4, caster=False)
    has(strider, kind="beast", unplayed=("trample (1d8+7, DC 18)", "fast healing 2", "grab"))
    assert doubts == set()


def test_a_character():
    tamsin, doubts = read(TAMSIN)
    has(tamsin, name="Tamsin Reed", size="small", hp=31, wisdom=-1, npc=False, side="Party")
    has(tamsin, acrobatics=11, ride=4, driving=8, handling=6, feats=("skilled_driver",))
    assert [(a.name, a.bonus, a.range, a.threat, a.multiplier) for a in tamsin.attacks] == [
        ("+1 rapier", 9, 0, 18, 2),
        ("Dagger", 8, 0, 19, 2),
        ("Mwk composite shortbow (+1 Str)", 9, 70, 20, 3),
    ]
    has(tamsin, jumping=-4, kind="soldier")
    assert doubts == set()


def test_a_vehicle_with_modes_and_parts():
    barge, doubts = read(BARGE)
    has(barge, name="Reed Barge", width=3, length=10, travels="water", max_hp=1050, hardness=4)
    has(barge, ac=2, cmb=8, base_save=3, propulsion=("air_current",), max_speed=70, crew=24)
    assert modes(barge) == [("Sails", 70, 20, 6), ("Oars", 25, 10, 24)]
    assert (barge.parts.propulsion.max_hp, barge.parts.device.name) == (65, "Rudder")
    assert doubts == set()


def test_a_ship_that_counts_30_ft_squares():
    cutter, doubts = read(CUTTER)
    has(cutter, name="Gull Cutter", width=4, length=12, travels="water", max_hp=720)
    assert modes(cutter) == [
        ("Sails", 60, 30, 8),
        ("Oars", 30, 30, 28),
        ("Sails and oars", 90, 30, 28),
    ]
    assert (cutter.parts.propulsion.max_hp, cutter.parts.device.name) == (140, "Tiller")
    assert doubts == set()


@pytest.mark.parametrize(
    ("line", "banks", "doubted"),
    [
        ("none", [], False),
        (
            "4 light ballistae +7 (3 port, 1 starboard)",
            ["3 Port light", "1 Starboard light"],
            False,
        ),
        ("two cannons +7 on each side", ["2 Port cannons", "2 Starboard cannons"], False),
        ("6 cannons +7, port and starboard", ["3 Port cannons", "3 Starboard cannons"], False),
        ("cannon +7 (bow), 2 aft heavy ballistas +7", ["1 Fore cannon", "2 Aft heavy"], False),
        ("fiend’s mouth cannon +7 (2) at the stern", ["2 Aft fiend’s"], False),
        ("ballista +7", ["1 Fore light"], True),
        ("1 light catapult +7, 1 cannon +7 fore", ["1 Fore light", "1 Fore cannon"], True),
        ("1 bombard, 1 cannon +7 fore", ["1 Fore cannon"], True),
        ("a harpoon gun", [], True),
        (
            "Up to 8 Large direct-fire siege engines +7 in banks of four on the port and "
            "starboard sides, or up to 2 Huge direct-fire ones. They cannot fire forward or aft.",
            ["4 Port light", "4 Starboard light"],
            True,
        ),
    ],
)
def test_a_vehicles_weapons(line, banks, doubted):
    [(ship, doubts)] = read_blocks(f"{BARGE}Weapons {line}\nCargo 5 tons")
    assert [f"{one.count} {' '.join(one.name.split()[:2])}" for one in ship.banks] == banks
    assert {one.bonus for one in ship.banks} <= {7}
    assert any(doubt.field == "banks" for doubt in doubts) == doubted


def test_a_pulled_vehicle_gets_horses_and_says_so():
    dray, doubts = read(DRAY)
    has(dray, propulsion=("pulled",), max_speed=80, acceleration=25, team_length=2)
    assert [one.kind for one in dray.team] == ["horse"] * 3
    assert doubts == {"max_speed"}


LABEL = r"(?m)(?:^|(?<=; ))(Init|AC|hp|Fort|Speed|Melee|Ranged|Reach|Str|CM[BD]|Skills|Crew)\b"
PROSE = "It has the speed and skills to reach any small animal 20 feet away in melee.\n"
TACTICS = """TACTICS
During Combat It avoids melee, and flees below 10 hp.
Base Statistics When calm, its statistics are Init +9; Senses Perception +1; AC 30, touch 30,
flat-footed 9; hp 3; Speed 95 ft.; Melee club +30 (1d6); Str 3, Con 3; CMB +1; CMD 2 (4 vs. trip).
"""
RAGE = TACTICS.replace("Base Statistics When calm", "Raging Statistics When raging")
COPIES = {
    "one line": lambda text: " ".join(text.split()),
    "line breaks dropped": lambda text: text.replace("\n", ""),
    "narrow": lambda text: "\r\n".join(textwrap.fill(line, 34) for line in text.splitlines()),
    "hyphenated": lambda text: re.sub(r"\b(Acro|Me|Hard|Pro|Accel|Over)(?=[a-z])", r"\1-\n", text),
    "ligatures": lambda text: text.replace("fl", "ﬂ").replace("fi", "ﬁ"),
    "split ligatures": lambda text: text.replace("fl", "f l"),
    "minus signs": lambda text: text.replace("–", "−"),
    "long dashes": lambda text: text.replace("–", "—"),
    "odd spaces": lambda text: "\ufeff" + text.replace(" ", "\xa0 ").replace("\n", "\t\n\n"),
    "capitals": str.upper,
    "small letters": str.lower,
    "colons": lambda text: re.sub(LABEL, r"\1:", text),
    "Markdown": lambda text: "## " + re.sub(LABEL, r"**\1**", text).replace("\n", "\n> "),
    "BBCode": lambda text: "[size=4]" + re.sub(LABEL, r"[b]\1[/b]", text),
    "HTML": lambda text: re.sub(LABEL, r"<b>\1</b>&nbsp;", text).replace("\n", "<br />"),
    "prose around": lambda text: PROSE + text + PROSE,
    "prose within": lambda text: re.sub("(?i)(?=offense)", PROSE, text),
    "tactics within": lambda text: re.sub("(?i)(?=statistics\n)", TACTICS, text),
    "rage within": lambda text: re.sub("(?i)(?=statistics\n)", RAGE, text),
    "tactics after": lambda text: text + TACTICS,
}


@pytest.mark.parametrize("how", COPIES)
def test_a_copy_reads_as_the_original_does(how):
    for block in (STRIDER, WYRM, BARGE, CUTTER, DRAY):
        assert figures(COPIES[how](block)) == figures(block)


def figures(text):
    [(thing, doubts)] = read_blocks(text)
    found = msgspec.to_builtins(thing) | {"stat_block": "", "doubts": doubts}
    found["unplayed"] = [one for one in found.get("unplayed", ()) if one != "written tactics"]
    return json.loads(msgspec.json.encode(found).lower())


def test_several_blocks_each_keep_their_own_figures():
    assert read_blocks("\n".join(BLOCKS)) == [read_blocks(block)[0] for block in BLOCKS]


def test_a_name_that_runs_on_from_the_block_before_is_a_doubt():
    _, (second, doubts) = read_blocks(" ".join((TAMSIN + STRIDER).split()))
    assert (second.hp, [doubt.field for doubt in doubts]) == (57, ["name"])


@pytest.mark.parametrize(
    ("head", "name", "doubted"),
    [
        ("Tamsin Reed\nHalfling rogue 4\nChaotic Good Small", "Tamsin Reed", False),
        ("Name: Tamsin\nSource: my notes\nCG Small", "Tamsin", False),
        ("Tamsin Reed\nQuick of hand\nHalfling rogue 4\nCG Small", "Tamsin Reed", True),
        ("Statistics:\nHalfling rogue 4\nCG Small", "Halfling rogue 4", True),
    ],
)
def test_a_name_without_a_challenge_rating(head, name, doubted):
    thing, doubts = read(head + TAMSIN.partition("CG Small")[2])
    assert (thing.name, thing.size, "name" in doubts) == (name, "small", doubted)


@pytest.mark.parametrize(
    ("old", "new", "field", "value"),
    [
        ("Bog Strider CR 5\n", "", "name", "Creature"),
        ("Bog Strider", "Bog\nStrider", "name", "Strider"),
        ("NE Large magical beast", "", "size", "medium"),
        ("flat-footed 19", "", "flat_footed_ac", 19),
        ("Fort +9", "Fort 9", "fortitude", 9),
        ("XP 1,600", "", "side", "Foes"),
        (", swim 20 ft.", " (fly 60 ft. as a bat)", "fly", 60),
        ("OFFENSE", "DR 10/adamantine (50 points) OFFENSE", "reduction", ("10/adamantine",)),
        ("OFFENSE", "SR 18 vs. evil OFFENSE", "spell_resistance", 18),
        ("Init –1;", "", "initiative_bonus", 0),
        ("Init –1", "Init 1", "initiative_bonus", 1),
        ("Init –1", "Init +9/–11", "initiative_bonus", 9),
        ("hp 57 (6d10+24)", "", "max_hp", 10),
        ("hp 57", "hp 20/57", "max_hp", 20),
        ("OFFENSE", "Raging: AC 17, touch 6; hp 69 (6d10+36)", "ac", 19),
        ("AC 19", "AC - 19", "ac", -19),
        ("Ref +4", "Ref \ufffd4", "reflex", 0),
        ("Speed 40 ft., swim", "Speed burrow", "speed", 20),
        ("Speed 40", "Speed 42", "speed", 40),
        ("Speed 40 ft.", "Speed 12 m", "speed", 10),
        ("; Reach 15 ft.", "", "reach", 5),
        ("Con 18", "Con 18 (22)", "constitution", 18),
        ("CMB +12 (+16 grapple)", "CMB —", "cmb", 0),
        ("CMD 21 (23 vs. overrun, 29 vs. trip)", "CMD —", "cmd", 10),
        ("29 vs. trip", "24 vs. trip", "legs", 2),
        ("Acrobatics +3", "Acrobatics ?", "acrobatics", -1),
    ],
)
def test_a_creatures_doubt_names_its_field(old, new, field, value):
    thing, doubts = read(STRIDER.replace(old, new))
    assert (getattr(thing, field), field in doubts) == (value, True)


@pytest.mark.parametrize(
    ("old", "new", "field", "value"),
    [
        ("(524)", "(449)", "max_hp", 1050),
        ("Squares 30", "Squares 36", "length", 10),
        (" (15 ft. by 50 ft.; 8 feet high)", "", "width", 4),
        ("; Hardness 4", "", "hardness", 5),
        (", or muscle (pushed; 18 rowers)", "", "propulsion", ("air_current",)),
        ("; Acceleration 10 ft. (muscle) or 20 ft. (current)", "", "acceleration", 15),
        ("(when rowed)", "(in a storm)", "crew_needed", 6),
    ],
)
def test_a_vehicles_doubt_names_its_field(old, new, field, value):
    thing, doubts = read(BARGE.replace(old, new))
    assert (getattr(thing, field), field in doubts) == (value, True)


@pytest.mark.parametrize(
    ("old", "new", "field", "value"),
    [
        ("NE Large", "Any alignment (as its maker) Large", "size", "large"),
        ("NE Large", "Neutral Evil – Large", "name", "Bog Strider"),
        ("Feats ", "Feats Additional Traits, ", "feats", ("improved_overrun",)),
        ("Con 18", "Con —", "constitution", 0),
        ("23 vs. overrun, 29 vs. trip", "can’t be tripped", "legs", 0),
        ("23 vs. overrun, 29 vs. trip", "25 vs. bull rush or trip", "legs", 2),
        ("23 vs. overrun, 29 vs. trip", "25 vs. bull rush", "cmd", 21),
        ("touch 8, flat-footed 19", "flat-footed 19, touch –1", "touch_ac", -1),
        ("touch 8, flat-footed 19", "8 touch, 19 flat-footed", "touch_ac", 8),
        ("Space 10 ft.; Reach 15 ft.", "Space/Reach 10 ft./5 ft.", "reach", 5),
        ("Reach 15", "Reach 2½", "reach", 0),
        ("Space 10", "Space 20", "rect", (0, 0, 4, 4)),
        ("Speed 40 ft., swim", "Speed swim", "speed", 0),
        ("swim 20 ft.", "climb 5 ft., fly 200 ft. (poor); fly 150 ft. in armor", "fly", 200),
        ("+3 (+7 when jumping)", "+4 (+0 when jumping)", "jumping", -4),
        ("+3 (+7 when jumping)", "+3 (+5 to balance, +15 jump)", "jumping", 12),
        ("Acrobatics +3 (+7 when jumping), ", "", "acrobatics", -1),
        ("trample (1d8+7, DC 18)", "rend, sneak attack +3d6 plus 3 bleed", "sneak", "3d6"),
        ("trample (1d8+7, DC 18)", "+2d6 sneak attack", "sneak", "2d6"),
        ("Strider CR", "StriderCR", "name", "Bog Strider"),
        ("swim 20 ft.", "spell step, 60 ft. fly (good)", "fly", 60),
        ("40 ft., swim 20 ft.", "swim 20 ft., 10 ft.", "speed", 10),
        ("Skills ", "", "acrobatics", 3),
        ("DEFENSE", "Weakness vulnerability to fire\nDEFENSE", "vulnerable", ("fire",)),
        ("Bog Strider CR", "Strider, BogBog Strider CR", "name", "Bog Strider"),
        ("hp 57", "hp 1,057 each", "hp", 1057),
        ("Speed 40 ft.", "Spd 30' (40' unladen)", "speed", 30),
    ],
)
def test_other_ways_to_write_a_figure(old, new, field, value):
    thing, doubts = read(STRIDER.replace(old, new))
    assert (getattr(thing, field), doubts) == (value, set())


@pytest.mark.parametrize(
    ("line", "attacks", "doubted"),
    [
        ("axe +6 (1d8) orflail+5 (1d6 + 2)", [("Axe", 6, "1d8"), ("Flail", 5, "1d6+2")], False),
        ("+1/+1 staff +5/+0 (1d6+1) vs. elves", [("+1/+1 staff", 5, "1d6+1")], False),
        ("sword, short +1 melee (1d6)", [("Sword short", 1, "1d6")], False),
        ("sting +3 (1 plus poison)", [("Sting", 3, "1")], False),
        ("2 vines +7 (grab) and bite +2 (1d4)", [("Bite", 2, "1d4")], False),
        ("staff +4/+4 (1d6+2/1d6+1)", [("Staff", 4, "1d6+2")], True),
        ("bite 5 (1d6), claw +3 (1d4)", [("Claw", 3, "1d4")], True),
        ("bite +9/19-20 (1d8)", [], True),
        ("bite +7 (1d8 plus grab, 2 claws +7 (1d6)", [("Bite", 7, "1d8")], True),
        ("touch +3 (1d6 Strength damage)", [("Touch", 3, "1d6")], True),
        ("slam +3 (1d8 2)", [("Slam", 3, "1d8")], True),
        ("slam +3 (1d0)", [], True),
    ],
)
def test_attacks(line, attacks, doubted):
    thing, doubts = read(re.sub("Melee .*\nRanged .*", f"Melee {line}", STRIDER))
    assert [(one.name, one.bonus, one.damage) for one in thing.attacks] == attacks
    assert ("attacks" in doubts) == doubted


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "no text"),
        (PROSE * 50, "No stat block"),
        ("The door has AC 5, hardness 5 and hp 20.", "No stat block"),
        ("Mud Imp\nArmor Class 12\nHit Points 7 (2d6)\nSpeed 30 ft.\nChallenge 1/4", "Fifth"),
        ("Mud Imp Creature 1\nStr +0, Dex +3\nAC 16; Fort +5, Ref +9, Will +4\nHP 18", "Second"),
        ("Drone CR 1\nInit +2\nHP 18\nEAC 11; KAC 13\nFort +3; Ref +3; Will +1", "Starfinder"),
        (json.dumps({"text": STRIDER}), "JSON"),
        ("%PDF\0\1" + STRIDER, "not text"),
        ("x" * (MAX_CHARACTERS + 1), "100,000 characters"),
        (DRAY * 101, "100 stat blocks"),
    ],
    ids=range(10),
)
def test_other_text_is_refused_with_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_blocks(text)


SCRAPS = st.sampled_from([*"()+-/,;\n09", "99999", "0 ", " or ", "\ud800", "&#0;", "x" * 90])
DAMAGE = st.tuples(st.integers(0, 700), st.integers(0, 9), SCRAPS)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(BLOCKS), st.lists(DAMAGE, max_size=12))
def test_a_damaged_block_that_reads_gives_a_valid_scene(text, damage):
    for at, lost, scrap in damage:
        text = text[:at] + scrap + text[at + lost :]
    try:
        scene = scene_of(read_blocks(text))
    except Refusal:
        reject()
    assert Board.of(scenes.read(json.loads(scenes.text(scene)))).things


def run(data):
    return CliRunner().invoke(main, ["import-statblock", "-"], input=data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_the_command_prints_a_scene_and_its_doubts(encoding):
    result = run((STRIDER + STRIDER + DRAY).encode(encoding))
    things = Board.of(scenes.read(json.loads(result.stdout))).things
    places = {id: thing.x for id, thing in things.items()}
    assert (result.exit_code, places) == (0, {"bog-strider": 0, "bog-strider-2": 3, "dray": 6})
    assert result.stderr.startswith('Dray, field "max_speed": ')


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"Hello", "No stat block"), (b"\x89PNG\r\n", "not UTF-8"), ("é".encode() * 10**6, "100,000")],
    ids=range(3),
)
def test_the_command_refuses_other_files(data, reason):
    result = run(data)
    assert (result.exit_code, result.stdout, reason in result.stderr) == (2, "", True)


@pytest.mark.parametrize("escape", ["\x1b[", "\x9b", "␛["])
@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
def test_a_terminals_colours_are_dropped(block, escape):
    lines = (f"{escape}1;38;5;196m{line}\x1b(B{escape}m{escape}K" for line in block.splitlines())
    assert read_blocks("\n".join(lines)) == read_blocks(block)


@pytest.mark.parametrize("gap", ["\n", " "])
def test_written_tactics_are_listed_as_not_played(gap):
    lines = "TACTICS", "During Combat It has a +2 morale bonus.", "Morale It flees at 8 hp. Then."
    [(thing, _)] = read_blocks(STRIDER.replace("STATISTICS", gap.join((*lines, "STATISTICS"))))
    assert {"Morale: It flees at 8 hp", "written tactics"} <= set(thing.unplayed)
    assert not any("orale" in one for one in read_blocks(STRIDER)[0].thing.unplayed)
