"""A player runs her own character: wounds, conditions, switches, dice and words."""

import re

import msgspec
import pytest

from tests.table.evening import sent
from wideturn.library.effects import EFFECTS
from wideturn.rules.model.creature import MAX_SWITCHES
from wideturn.rules.model.fields import Refusal
from wideturn.table.commands.designs import as_new
from wideturn.table.views.ranges import Looker
from wideturn.table.views.recap import recap

BOW = {"name": "Longbow", "bonus": 6, "damage": "1d8+1", "range": 100}
TEAM = {"propulsion": ["pulled"], "team_length": 1, "team": [{"hp": 15}]}
RAGE = {"name": "Rage", "temporary_hp": 14}
CHANGES = [
    ("harm", {"amount": 3}),
    ("give_temporary_hp", {"amount": 3}),
    ("give_effect", {"effect": RAGE}),
    ("set_condition", {"condition": "shaken"}),
    ("keep_switch", {"effect": RAGE}),
]
NAMING = [("end_effect", {"name": "Rage"}), ("drop_switch", {"name": "Rage"}), ("roll_dice", {})]


def stock(name):
    return msgspec.to_builtins(EFFECTS[name])


@pytest.fixture
def night(table):
    """Ana's archer has the turn; then the GM's goblin, and Ben's wagon. `h` is hidden."""
    skills = [{"name": "Perception", "bonus": 9}]
    archer = {"initiative": 20, "side": "Party", "attacks": [BOW], "hp": 30, "will": 4}
    night = table(
        "a . . . g . h . W W\n. . . . . . . . W W\n. . . . . . . . W W",
        a=archer | {"other_skills": skills},
        g={"initiative": 10, "side": "Foes", "npc": True, "hp": 40, "will": 7, "attacks": [BOW]},
        h={"hidden": True, "npc": True},
        W={"initiative": 5, "side": "Party", "hardness": 5, **TEAM},
    )
    night.ana, night.ben = night.join("Ana", "a"), night.join("Ben", "W")
    return night


def since(night, player, id):
    return [one["text"] for one in sent(recap(night.table, player.viewer, Looker(id)))["lines"]]


@pytest.mark.parametrize(("command", "fields"), CHANGES)
def test_a_change_is_logged_as_hers_and_the_gm_can_undo_it(night, command, fields):
    before = night["a"]
    night.gm.do("end_turn")
    night.ana.send({"type": command, "id": "a", **fields}, revision=0)
    (line,) = night.ben.told
    assert line.startswith("a ")
    assert line.endswith("(Entered by Ana.)")
    assert night["a"] != before
    assert not night.ben.patch["cues"]
    assert "prompt" not in night.gm.patch or night.gm.prompt["key"] == night.ben.prompt["key"]
    night.gm.do("undo")
    assert (night["a"], night.turn) == (before, "g")


@pytest.mark.parametrize(("command", "fields"), CHANGES + NAMING)
def test_any_other_piece_is_refused_alike(night, command, fields):
    ids = ("g", "h", "W", "W's driver", "nobody")
    assert {night.ana.refusal(command, id=id, **fields) for id in ids} == {"That is not yours."}
    night.guest.refusal(command, id="a", **fields)
    night.screen.refusal(command, id="a", **fields)


def test_a_driver_tends_her_vehicle_and_its_team(night):
    night.ben.do("harm", id="W", amount=12, kind="melee")
    night.ben.do("harm", id="W", amount=4, part="puller")
    night.ben.do("set_condition", id="W", condition="shaken", pullers=[0])
    assert night.ana.told == ["W’s horse is shaken. (Entered by Ben.)"]
    horse = night["W"].team[0]
    assert (night["W"].hp, horse.hp, horse.conditions) == (93, 11, ("shaken",))
    assert "team or on its driver" in night.ben.refusal("set_condition", id="W", condition="prone")


def test_her_card_leaves_the_question_of_another_as_it_is(night):
    night.gm.do("configure", fields={"objective": {"kind": "stop", "pieces": ["g"]}})
    night.turns(3)
    for _ in range(2):
        asked = night.ben.prompt["key"]
        night.ana.do("harm", id="a", amount=2)
        night.ana.do("give_effect", id="a", effect={"name": "Bless", "rounds": 3})
        assert night.ben.prompt["key"] == asked
        if not night.state.question:
            night.ben.drive("accelerate")
    assert night["a"].hp == 26


def test_temporary_hit_points_go_first_and_do_not_add_up(night):
    night.ana.do("give_temporary_hp", id="a", amount=8)
    night.ana.do("give_temporary_hp", id="a", amount=5)
    assert "keeps 8 temporary hit points" in night.ana.told[0]
    night.ana.do("harm", id="a", amount=11)
    assert night.ana.told == ["a takes 11 damage (8 off temporary hit points). (Entered by Ana.)"]
    night.ana.do("harm", id="a", amount=-9)
    assert (night["a"].hp, night["a"].temporary) == (30, 0)
    night.ana.do("harm", id="a", amount=-9)
    assert night.ana.told == ["a has no hit points to regain. (Entered by Ana.)"]


def test_those_of_an_effect_go_when_it_ends(night):
    night.ana.do("give_temporary_hp", id="a", amount=8)
    night.ana.do("give_effect", id="a", effect=RAGE)
    night.ana.do("harm", id="a", amount=5)
    assert night.ana.view["things"]["a"]["now"]["temporary_hp"] == 9
    night.ana.do("end_effect", id="a", name="rage")
    assert (night["a"].hp, night["a"].temporary) == (30, 3)
    night.ana.do("give_temporary_hp", id="a", amount=0)
    assert night["a"].temporary == 0


def test_the_gms_temporary_hit_points_and_switches_are_secret(night):
    night.gm.do("give_temporary_hp", id="g", amount=8)
    night.gm.do("keep_switch", id="g", effect=RAGE)
    night.gm.do("harm", id="g", amount=11)
    assert night.ana.log[-1] == "g takes 11 damage."
    assert "tempor" not in str([night.ana.view["things"]["g"], night.ana.log])
    assert "Rage" not in str(night.ana.view)


def test_a_switch_is_offered_with_the_attack_that_it_changes(night):
    for name in ("Power Attack", "Rapid Shot"):
        night.ana.do("keep_switch", id="a", effect=stock(name))
    offers = night.ana.ask("target", id="a", target="g")
    assert (offers["switches"], offers["full_attacks"]) == (["Rapid Shot"], [])
    night.ana.do("give_effect", id="a", effect=stock("Rapid Shot"))
    assert night.ana.ask("target", id="a", target="g")["full_attacks"][0]["blows"] == [4, 4]
    shelved = as_new(night["a"])
    assert (shelved.switches, shelved.effects) == (night["a"].switches, ())


def test_a_switch_that_is_edited_stays_on_and_gives_nothing_back(night):
    night.ana.do("keep_switch", id="a", effect=RAGE)
    night.ana.do("give_effect", id="a", effect=RAGE)
    night.ana.do("harm", id="a", amount=5)
    night.ana.do("keep_switch", id="a", effect=RAGE | {"name": "Fury"}, instead_of="Rage")
    assert [(one.name, one.temporary_hp) for one in night["a"].effects] == [("Fury", 9)]
    night.ana.do("drop_switch", id="a", name="fury")
    assert (night["a"].switches, night["a"].effects) == ((), ())


def test_switches_have_a_limit_and_names_of_their_own(night):
    for number in range(MAX_SWITCHES):
        night.ana.do("keep_switch", id="a", effect={"name": f"S{number}"})
    assert "12 switches" in night.ana.refusal("keep_switch", id="a", effect=RAGE)
    taken = night.ana.refusal("keep_switch", id="a", effect={"name": "s1"}, instead_of="S2")
    assert "already" in taken


@pytest.mark.parametrize(
    ("fields", "dice", "told"),
    [
        ({"dice": "2D6 − d4 + 3"}, [5, 6, 2], "Ana rolls 12: 2d6 (5, 6) 11, d4 −2, Modifier +3."),
        ({"dice": "d%"}, [73], "Ana rolls 73: d100 73."),
        ({"id": "a", "bonus": "will"}, [9], "a rolls 11 for Will: d20 9, Will +4, Shaken −2."),
        (
            {"id": "a", "bonus": "Perception", "shows": 3},
            [],
            "a rolls 10 for Perception: d20 (typed) 3, Perception +9, Shaken −2.",
        ),
    ],
)
def test_dice_go_into_the_log_and_change_nothing(night, fields, dice, told):
    night.ana.do("set_condition", id="a", condition="shaken")
    marks = night.state.marks
    night.dice.extend(dice)
    night.ana.do("roll_dice", **fields)
    assert (night.screen.told, night.state.marks) == ([told], marks)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        *(({"dice": text}, "look like") for text in ("", "7", "d", "2d6+", "d6*2", "1 2d6", "d٦")),
        *(({"dice": text}, "1 to 100 dice") for text in ("0d6", "60d6+41d4", "9" * 70 + "d6")),
        *(({"dice": text}, "sides") for text in ("d1", "d1001")),
        ({"dice": "d6+10001"}, "at most"),
        ({"shows": 21}, "1 to 20"),
        ({"dice": "d6+d8", "shows": 3}, "one kind"),
        ({"bonus": "Will"}, "needs a creature"),
        ({"id": "a", "bonus": "Swim"}, "Ride, Perception"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(night, fields, cause):
    assert cause in night.ana.refusal("roll_dice", **fields)


def test_of_the_gms_rolls_players_get_the_die_or_nothing(night):
    night.dice.extend([9, 9])
    night.gm.do("roll_dice", id="g", bonus="Will", dice="d20+2")
    assert night.gm.told == ["g rolls 18 for Will: d20 9, Will +7, Modifier +2."]
    (line,) = night.ana.patch["lines"]
    assert (line["text"], line.get("sums")) == ("g rolls Will: d20 9.", None)
    night.gm.do("roll_dice", id="h")
    assert (night.gm.told, night.ana.told) == (["h rolls 9: d20 9."], [])


def test_speech_is_one_line_of_text(night):
    night.ana.do("say", text=" <b>Run!</b>\n# now\u202e ")
    assert night.screen.told == ["Ana says: “<b>Run!</b> # now”"]
    assert r"\<b\>Run!" in night.ana.exported_log
    assert night.ana.refusal("say", text=" \n") == "Type something to say."
    assert night.guest.refusal("say", text="Hello") == "Take a seat first."
    with pytest.raises(Refusal):
        night.ana.do("say", text="a" * 301)


def test_she_corrects_a_die_until_the_next_thing_happens(night):
    night.ana.do("choose_dice", real=True)
    night.ana.do("attack", id="a", target="g", attack=BOW)
    night.ana.answer(17)
    night.ana.answer(8)
    night.ben.do("say", text="That was a 3")
    night.restart()
    assert "too late" in night.ben.refusal("correct_die")
    night.ana.do("correct_die")
    assert (night["g"].hp, night.ana.prompt["dice"]) == (40, "1d8")
    assert "too late" in night.ana.refusal("correct_die")
    night.ana.answer(3)
    assert night["g"].hp == 36
    assert "Ana corrects a mistapped d8: it was not 8." in night.ben.log
    assert not any("9 damage" in line for line in night.ben.log)
    night.ana.do("end_turn")
    assert night.ana.view["typed"] is None
    assert "too late" in night.ana.refusal("correct_die")
    for _ in range(3):
        night.gm.do("undo")
    assert (night["g"].hp, night.ana.prompt["dice"]) == (40, "1d20")


def test_the_servers_die_cannot_be_corrected(night):
    night.ana.do("choose_dice", real=True)
    night.ana.do("attack", id="a", target="g", attack=BOW)
    night.ana.answer()
    assert "too late" in night.ana.refusal("correct_die")


def test_her_turn_opens_with_what_befell_her_since_the_last(night):
    night.gm.do("harm", id="a", amount=1)
    night.ana.do("end_turn")
    night.dice.extend([19, 4, 19, 2])
    night.gm.do("attack", id="g", target="a", attack=BOW)
    night.gm.do("attack", id="h", target="a", attack=BOW)
    night.gm.do("harm", id="a", amount=9)
    night.gm.do("undo")
    night.gm.do("harm", id="W", amount=7)
    night.ana.do("harm", id="a", amount=-2)
    for _ in range(70):
        night.ben.do("say", text="Faster!")
    night.turns(3)
    night.restart()
    assert night.turn == "a"
    assert since(night, night.ana, "a") == ["g hits a for 5 damage.", "a takes 3 damage."]
    night.turns(3)
    assert since(night, night.ben, "W's driver") == []
    night.turns(2)
    assert since(night, night.ana, "a") == []
    with pytest.raises(Refusal, match="not yours"):
        since(night, night.ana, "g")


def test_a_line_carries_its_damage_whatever_its_pieces_are_called(night):
    night.gm.do("edit", id="g", fields={"name": "99 damage"})
    night.ana.do("end_turn")
    night.dice.extend([19, 4])
    night.gm.do("attack", id="g", target="a", attack=BOW)
    assert [line["harm"] for line in night.ana.patch["lines"] if "harm" in line] == [5]


def test_a_rage_is_offered_before_she_picks_a_foe_and_a_stance_is_not(night):
    stance = {
        "name": "Guard",
        "modifiers": [{"to": "ac", "value": 1}, {"to": "attack", "value": -1}],
    }
    for effect in (stance, RAGE):
        night.ana.do("keep_switch", id="a", effect=effect)
    assert night.ana.prompt["prospects"]["a"]["switches"] == ["Rage"]


def test_a_driver_hears_of_her_team_and_not_of_her_own_move(night):
    night.turns(3)
    night.ben.drive("accelerate")
    while night.state.question:
        night.ben.answer({"steps": []})
    night.gm.do("harm", id="W", amount=4, part="puller")
    night.turns(3)
    assert since(night, night.ben, "W's driver") == ["W’s horse takes 4 damage."]


def test_the_list_for_their_sheets_has_only_the_party(night):
    night.ana.do("harm", id="a", amount=7)
    night.ana.do("give_effect", id="a", effect=RAGE | {"rounds": 2, "conditions": ["shaken"]})
    night.gm.do("harm", id="W", amount=60)
    night.gm.do("harm", id="W", amount=4, part="puller")
    night.gm.edit("h", side="Party")
    hero, _, wagon = night.ana.ask("sheets")["text"].splitlines()
    assert hero == "a: 23/30 hp, 14 temporary, shaken, Rage (2 rounds left)"
    assert wagon == "W: 40/100 hp, broken; Horse 11/15 hp"
    night.ben.do("give_back", piece="W")
    assert night.ana.ask("sheets")["text"].splitlines()[1:] == ["W's driver: sound", "W: broken"]
    assert night.gm.ask("sheets")["text"].splitlines()[2:] == [wagon]


def test_a_rage_is_told_in_its_own_words(night):
    rage = {"name": "Rage", "temporary_hp": 8, "lends_hp": 8}
    night.ana.do("give_effect", id="a", effect=rage)
    assert night.ana.told[0].startswith("a flies into a rage.")
    night.ana.do("harm", id="a", amount=5)
    assert "5 damage (5 off the hit points from Rage)." in night.ana.told[0]
    night.ana.do("end_effect", id="a", name="Rage")
    assert "a stops raging. a loses 5 hit points that Rage had lent." in night.ana.told[0]


@pytest.mark.parametrize("plight", ["held", "asleep", "prone"])
def test_a_puller_that_cannot_pull_is_named_with_its_plight(table, plight):
    team = [{"name": f"Horse {number}", "hp": 15} for number in (1, 2)]
    night = table("W W\nW W\nW W", W=TEAM | {"team": team})
    night.gm.do("set_condition", id="W", condition=plight, pullers=[1])
    assert f"W loses its pull: its horse 2 is {plight}" in str(night.gm.log)
    assert [one["plight"] for one in night.gm.view["things"]["W"]["pullers"]] == ["", plight]


def test_a_pullers_save_is_told_with_its_vehicles_name(table):
    night = table("W W\nW W", W=TEAM | {"team": [{"name": "Horse 2", "hp": 15}]})
    held = {"name": "Web", "conditions": ["held"], "save": {"kind": "reflex", "dc": 16}}
    night.gm.do("give_effect", id="W", effect=held, pullers=[0])
    night.gm.drive("uncontrolled")
    assert re.search("W’s horse 2 (makes|fails) the Reflex save", str(night.gm.log))
