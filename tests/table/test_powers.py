"""Aiming a power, who is shown what, and its line in the log."""

import msgspec
import pytest

from tests.library.blocks import WYRM
from tests.table.casting import aim, wizard
from tests.tactics.test_casters import spell
from wideturn.library.spells import GISTS, STOCK
from wideturn.library.spells.row import Caster
from wideturn.library.statblocks.reader import read_blocks
from wideturn.rules.model.fields import Refusal
from wideturn.table.views.powers import PowerArea

ROW = "a . . . . . . . b c d"


def night_with(table, **c):
    foe = {"side": "Foes", "npc": True}
    return table(ROW, a=wizard("Fireball", "Haste"), b={"side": "Party"}, c=foe | c, d=foe)


def test_the_area_marks_friends_and_leaves_out_the_hidden(table):
    night = night_with(table, hidden=True, spell_resistance=30)
    ana = night.join("Ana", "a")
    aimed, shown = aim(night, ana, power=0, point=(9, 0))
    assert [(one.id, one.friend) for one in aimed.caught] == [("b", True), ("d", False)]
    assert shown.caught == aimed.caught == aim(night, night.gm, power=0, point=(9, 0))[1].caught


def test_a_tap_on_a_foe_lists_the_powers_that_are_for_foes(table):
    night = night_with(table)
    assert [list(night.gm.ask("target", id="a", target=id)["powers"]) for id in "cb"] == [[0], []]


def caught_by_button(night, thing):
    aimed, _ = aim(night, night.gm, power=0, thing=thing)
    assert not aimed.offer.why_not
    return sorted(one.id for one in aimed.caught)


def test_a_burst_aimed_by_name_spares_friends_and_catches_most_foes(table):
    foe = {"side": "Foes", "npc": True}
    picture = "a . . . . . . . b c . . . . d"
    night = table(picture, a=wizard("Fireball"), b={"side": "Party"}, c=foe, d=foe)
    assert caught_by_button(night, "c") == ["c", "d"]


def test_a_cone_aimed_by_name_turns_away_from_a_friend(table):
    foe = {"side": "Foes", "npc": True}
    picture = ". . b\na c .\n. . ."
    night = table(picture, a=wizard("Burning hands"), b={"side": "Party"}, c=foe)
    assert caught_by_button(night, "c") == ["c"]


@pytest.mark.parametrize("tapped", [False, True])
def test_a_burst_catches_a_foe_just_past_its_range(table, tapped):
    caster = wizard("Fireball")
    caster["powers"][0]["range"] = 40
    night = table("a" + " ." * 10 + " c", a=caster, c={"side": "Foes", "npc": True})
    aimed, _ = aim(night, night.gm, power=0, thing="c", point=(11.5, 0.5) if tapped else None)
    assert (aimed.offer.why_not, [one.id for one in aimed.caught]) == (None, ["c"])


def test_a_spell_for_everyone_says_whom_it_misses_and_why(table):
    friends = {id: {"side": "Party"} for id in "bcd"}
    night = table("a b . . . . . c" + " ." * 20 + " d", a=wizard("Haste"), **friends)
    aimed, _ = aim(night, night.gm, power=0, thing="a", point=(0.5, 0.5))
    assert aimed.passed_over == (
        "Not c: its targets must be within 30 ft of each other. Not d: out of range."
    )


@pytest.mark.parametrize(
    ("between", "said"), [(22, ""), (29, "Not c: 150 ft away, and it ends at 120 ft.")]
)
def test_a_line_says_when_it_ends_short_of_the_foe_it_is_aimed_at(table, between, said):
    foe = {"side": "Foes", "npc": True}
    night = table("a" + " ." * between + " c", a=wizard("Lightning bolt"), c=foe)
    assert aim(night, night.gm, power=0, thing="c")[0].passed_over == said


def test_of_several_targets_the_one_behind_a_wall_is_named(table):
    foe = {"side": "Foes", "npc": True}
    night = table(". . # .\na b # c\n. . # .", a=wizard("Magic missile"), b=foe, c=foe)
    aimed, _ = aim(night, night.gm, power=0, targets=("b", "c"))
    assert aimed.offer.objection == "# is in the way of c"


def test_a_spell_that_is_lost_says_what_made_her_concentrate(table):
    night = table("a . . c", a=wizard("Magic missile", conditions=["entangled"]), c={})
    power = spell("Magic missile") | {"concentration": -20}
    night.gm.do("cast", id="a", power=power, targets=["c"])
    assert "fails to concentrate while entangled, and loses it" in night.gm.told[0]


def test_a_ray_that_falls_short_is_offered_with_the_walk_that_it_needs(table):
    caster = wizard("Scorching ray")
    caster["powers"][0]["range"] = 35
    night = table("a" + " ." * 10 + " c", a=caster, c={"side": "Foes", "npc": True})
    aimed, _ = aim(night, night.gm, power=0, thing="c", point=(11.5, 0.5))
    assert (aimed.offer.why_not, aimed.offer.command.walk_to) == (None, (4, 0))


def test_a_channel_starts_at_the_corner_that_reaches_a_hurt_friend(table):
    hurt = {"side": "Party", "hp": 5, "max_hp": 50}
    night = table("a . . . . .\n. . . . . b", a=wizard("Channel: heal"), b=hurt)
    aimed, _ = aim(night, night.gm, power=0)
    assert ("b" in [one.id for one in aimed.caught], aimed.left_out) == (True, ())


def test_a_foe_whom_a_blessing_would_reach_is_marked(table):
    foe = {"side": "Foes", "npc": True}
    night = table("a b c", a=wizard("Channel: heal"), b={"side": "Party"}, c=foe)
    aimed, _ = aim(night, night.gm, power=0)
    assert {one.id: one.foe for one in aimed.caught} == {"a": False, "b": False, "c": True}


def test_a_real_die_is_asked_for_with_what_the_save_is_for(table):
    victim = {"side": "Foes", "initiative": 1}
    night = table("a . . . . . . b", a=wizard("Web"), b=victim)
    ben = night.join("Ben", "b", real_dice=True)
    night.gm.do("cast", id="a", power=spell("Web"), at=[9, 0])
    assert "b's Reflex save against Web" in str(ben.prompt)
    ben.answer(1)
    night.gm.do("end_turn")
    assert "b's Reflex save to break free" in str(ben.prompt)


def test_a_hidden_victim_is_caught_and_nothing_says_so(table):
    night = night_with(table, hidden=True, spell_resistance=1, name="Lurker")
    ana = night.join("Ana", "a")
    ana.do("cast", id="a", power=spell("Fireball"), at=[9, 0])
    assert night.state.board.thing("c").hp < 50
    assert night.state.board.thing("c").hidden
    line = ana.view["lines"][-1]
    assert line["text"].startswith("a casts Fireball. b and d ")
    assert not any(word in str(line) for word in ("Lurker", "unseen", "resistance"))


@pytest.mark.parametrize(
    ("name", "told"), [("spike growth", ""), ("faerie fire", "b and d are affected. ")]
)
def test_everyone_is_told_a_gist_and_neither_its_dc_nor_a_hidden_victim(table, name, told):
    ana = night_with(table, hidden=True, name="Lurker").join("Ana", "a")
    power = GISTS[name].power(Caster(6, 47), size=20)
    ana.do("cast", id="a", power=msgspec.to_builtins(power), at=[9, 0])
    line = ana.view["lines"][-1]
    assert line["text"] == f"a casts {power.name}. {told}What it does: {power.gist}"
    assert not any(word in str(line) for word in ("Lurker", "unseen", "DC"))


def test_nobody_sees_where_a_hidden_caster_aims(table):
    night = table(ROW, a=wizard("Fireball"))
    ana = night.join("Ana", "a")
    night.gm.do("edit", id="a", fields={"hidden": True})
    for person in (night.gm, ana):
        aimed, shown = aim(night, person, power=0, point=(9, 0))
        assert (bool(aimed.blocks), shown) == (True, PowerArea())


def test_a_newer_block_replaces_its_own_spells_and_keeps_those_typed_in(table):
    def figures(text):
        return msgspec.to_builtins(read_blocks(text)[0].thing)

    night = table("a", a=figures(WYRM) | {"id": "a"})
    night.gm.do("keep_power", id="a", power={"name": "Suggestion"})
    night.gm.do("update", id="a", figures=figures(WYRM.replace("scorching ray", "blur")))
    wyrm = night.state.board.thing("a")
    names = {one.name for one in wyrm.powers}
    assert (names & {"Suggestion", "Blur", "Scorching ray"}) == {"Suggestion", "Blur"}
    assert "suggestion" not in wyrm.unplayed


def test_a_spell_for_several_picks_the_friends_near_the_first(table):
    night = night_with(table)
    aimed, _ = aim(night, night.gm, power=1, point=(0, 0), thing="a")
    assert aimed.offer.command.targets == ("a",)
    night.gm.do("place", id="b", x=3, y=0)
    assert aim(night, night.gm, power=1, point=(0, 0), thing="a")[0].offer.command.targets == (
        "a",
        "b",
    )


def test_a_spell_of_her_own_is_remembered_and_is_no_longer_unplayed(table):
    night = table("a b", a={"unplayed": ["snowball", "sleep"], "initiative": 9})
    ana = night.join("Ana", "a")
    ana.do(
        "keep_power", id="a", power={"name": "Snowball", "range": 30, "damage": "3d6", "uses": 1}
    )
    ana.do("cast", id="a", power=ana.view["things"]["a"]["powers"][0], targets=["b"])
    own = night.state.board.thing("a")
    assert (own.unplayed, own.powers[0].uses_left) == (("sleep",), 0)
    assert "used Snowball ×1 of 1" in str(ana.ask("sheets"))
    ana.do("restore_powers", id="a")
    assert night.state.board.thing("a").powers[0].uses_left == 1
    with pytest.raises(Refusal, match="not yours"):
        ana.do("drop_power", id="b", name="Snowball")


def test_a_wall_that_lasts_some_rounds_goes_with_one_line(table):
    force = spell("Wall of force") | {"wall": {"hp": 9, "rounds": 2}}
    night = table("a", a={"initiative": 9})
    night.gm.do("cast", id="a", power=force, at=[3, 0])
    for _ in range(2):
        assert len(night.state.board.things) > 2
        night.gm.do("end_turn")
    assert len(night.state.board.things) == 1
    assert sum("is gone" in line["text"] for line in night.gm.view["lines"]) == 1


@pytest.mark.parametrize(("x", "on_deck"), [(0, True), (-1, False)])
def test_grease_that_the_gm_lays_wholly_on_a_deck_is_aboard(table, x, on_deck):
    night = table("W W\nW W\nW W")
    night.dice.append(1)
    night.gm.do("add", kind="grease", x=x, y=0)
    assert night["W's driver"].prone is on_deck


@pytest.mark.parametrize(
    ("effect", "gained", "lost"),
    [
        ({"name": "Haste"}, "is affected by Haste for 1 round", "’s Haste ends"),
        ({"name": "Rage"}, "flies into a rage for 1 round", "stops raging"),
        (
            {"name": "Power Attack"},
            "starts using Power Attack for 1 round",
            "stops using Power Attack",
        ),
        (
            {"name": "Boarding", "conditions": ["flat_footed"]},
            "is flat-footed for 1 round (Boarding)",
            "is no longer flat-footed (Boarding)",
        ),
        (
            {"name": "Shaken", "conditions": ["shaken"]},
            "is shaken for 1 round",
            "is no longer shaken",
        ),
    ],
)
def test_the_log_tells_an_effect_by_its_conditions(table, effect, gained, lost):
    night = table("a", a=wizard())
    night.gm.do("give_effect", id="a", effect={**effect, "rounds": 1})
    night.gm.do("end_turn")
    told = " ".join(line["text"] for line in night.gm.view["lines"])
    assert f"a {gained}." in told
    assert f"a {lost}.".replace(" ’", "’") in told


@pytest.mark.parametrize(("concentration", "asked"), [(30, False), (0, True)])
def test_no_real_die_is_asked_for_a_concentration_that_cannot_fail(table, concentration, asked):
    shield = {**spell("Shield"), "concentration": concentration}
    night = table(
        "W W\nW W",
        W={"speed": 20},
        creatures=[{"id": "a", "x": 1, "y": 1, "hp": 9, "aboard": "W", **wizard(powers=[shield])}],
    )
    ana = night.join("Ana", "a", real_dice=True)
    ana.do("cast", id="a", power=shield)
    assert (ana.prompt["kind"] == "roll") is asked
    assert ("concentration while carried at 20 ft" in str(ana.prompt)) is asked
    assert bool(night["a"].effects) is not asked


def test_shield_stops_magic_missile_and_nothing_else(table):
    night = table("a b", a=wizard(), b={"side": "Foes", "effects": [spell("Shield")["effect"]]})
    night.gm.do("cast", id="a", power=spell("Magic missile"), targets=["b"])
    assert (night["b"].hp, night.gm.told) == (
        50,
        ["a casts Magic missile. b is kept safe by Shield."],
    )
    night.gm.do("undo")
    night.gm.do("cast", id="a", power=spell("Scorching ray"), targets=["b"])
    assert night["b"].hp < 50


def test_a_command_that_is_not_saved_against_halts(table):
    name = "Command"
    night = table("a . b", a=wizard(name), b={"side": "Foes"})
    night.dice += [1]
    night.gm.do("cast", id="a", power=spell(name), targets=["b"])
    assert [one.conditions for one in night["b"].effects] == [("dazed",)]


def test_a_proposed_spell_shows_its_squares_and_whom_it_catches(table):
    foe = {"side": "Foes", "npc": True}
    night = table("a" + " ." * 12 + " c d", a=wizard("Fireball", tactic="attack"), c=foe, d=foe)
    area = night.gm.ask("advice")["area"]
    assert (area["look"], [one["id"] for one in area["caught"]]) == ("fire", ["c", "d"])
    assert area["blocks"]


def test_two_walls_of_one_round_are_two_rows(table):
    night = table("a", a={"initiative": 9})
    for x in (3, 6):
        night.gm.do("cast", id="a", power=spell("Wall of stone"), at=[x, 0], toward="north")
    blocks = [one for one in night.screen.view["things"].values() if one["type"] == "object"]
    rows = {(one["row"], one["x"]) for one in blocks}
    assert len(rows) == len(dict(rows)) == 2


@pytest.mark.parametrize(("resist", "asks"), [({}, [9]), ({"force": 1}, [4, 4, 4])])
def test_missiles_at_one_target_are_one_roll_unless_each_is_resisted(table, resist, asks):
    missiles = {**spell("Magic missile"), "times": 3}
    night = table("a b", a=wizard(powers=[missiles]), b={"side": "Foes", "resist": resist})
    ana = night.join("Ana", "a", real_dice=True)
    ana.do("cast", id="a", power=missiles, targets=["b"])
    for shown in asks:
        ana.do("answer", value=shown)
    assert night["b"].hp == 38


@pytest.mark.parametrize(("acrobatics", "asked"), [(9, False), (8, True)])
def test_no_real_die_is_asked_for_a_leap_that_cannot_fail(table, acrobatics, asked):
    night = table("a W W\n. W W", a={"acrobatics": acrobatics, "initiative": 30}, W={"speed": 20})
    ana = night.join("Ana", "a", real_dice=True)
    ana.do("walk", id="a", x=1, y=0)
    assert (ana.prompt["kind"] == "roll") is asked


@pytest.mark.parametrize("hidden", [False, True])
def test_a_save_says_what_it_is_against_unless_the_caster_is_hidden(table, hidden):
    night = table("a b", a={**wizard(), "hidden": hidden}, b={"side": "Foes"})
    ana = night.join("Ana", "b")
    night.gm.do("cast", id="a", power=spell("Hold person"), targets=["b"])
    assert ("the Will save against Hold person" in str(ana.view["lines"])) is not hidden


def test_sleep_passes_over_an_elf_and_a_wound_wakes_the_rest(table):
    foe = {"side": "Foes", "hit_dice": 2, "will": -20}
    night = table("a . . . . b c", a=wizard(), b=foe | {"immune": ["asleep"]}, c=foe)
    night.gm.do("cast", id="a", power=spell("Sleep"), at=[6, 0])
    assert (night["b"].prone, night["c"].prone) == (False, True)
    assert "b is immune, or too strong for it. c is asleep for" in night.gm.told[0]
    night.gm.do("harm", id="c", amount=1)
    assert "c is no longer asleep (Sleep)." in night.gm.told


@pytest.mark.parametrize(
    ("name", "left"), [("Magic missile", [43, 48]), ("Scorching ray", [39, 46])]
)
def test_what_is_added_once_goes_to_the_first_missile_or_ray(table, name, left):
    power = {**spell(name), "times": 3, "targets": 3, "once": 3}
    foe = {"side": "Foes", "touch_ac": 1}
    night = table("a b c", a=wizard(powers=[power]), b=foe, c=foe)
    night.gm.do("cast", id="a", power=power, targets=["b", "c"])
    assert [night[id].hp for id in "bc"] == left


def test_the_log_says_that_sleep_comes_early_and_that_a_power_was_changed(table):
    night = table("a . . . . b", a=wizard("Sleep"), b={"side": "Foes"})
    night.gm.do("cast", id="a", power=spell("Sleep"), at=[5, 0])
    assert "a casts Sleep (it acts at once here, not a round later)." in night.gm.told[-1]
    night.gm.do("keep_power", id="a", power=spell("Sleep"))
    assert night.gm.told[-1] == "a has new figures for Sleep."


def test_she_is_offered_foes_for_harm_and_friends_for_help(table):
    night = night_with(table, hidden=True)
    ana = night.join("Ana", "a")
    fireball, haste = (aim(night, ana, power=number)[0] for number in (0, 1))
    assert (fireball.hostile, [(one.id, one.feet) for one in fireball.likely]) == (
        True,
        [("d", 50)],
    )
    assert (haste.hostile, [one.id for one in haste.likely]) == (False, ["a", "b"])


def test_no_two_of_a_proposed_group_are_too_far_apart(table):
    friends = {id: {"side": "Party"} for id in "bc"}
    night = table("b . . . a . . . . c", a=wizard("Haste"), **friends)
    aimed, _ = aim(night, night.gm, power=0, thing="a", point=(4.5, 0.5))
    assert (aimed.offer.command.targets, aimed.offer.why_not) == (("a", "b"), None)
    assert aimed.passed_over == "Not c: its targets must be within 30 ft of each other."


@pytest.mark.parametrize(
    ("name", "most"), [("Haste", 30), ("Slow", 30), ("Feather fall", 20), ("Magic missile", 15)]
)
@pytest.mark.parametrize("over", [0, 5])
def test_targets_picked_by_hand_must_be_near_each_other(table, name, most, over):
    night = table("b a" + " ." * ((most + over) // 5 - 2) + " c", a=wizard(name), b={}, c={})
    why = f"b and c are {most + over} ft apart: no two targets may be more than {most} ft apart"
    aimed, _ = aim(night, night.gm, power=0, targets=("b", "c"))
    assert aimed.offer.why_not == (why if over else None)


def test_she_sees_and_chooses_who_gets_each_missile(table):
    foe = {"side": "Foes", "npc": True, "hp": 50}
    night = table("a . . . b c", a=wizard("Magic missile"), b=foe, c=foe)
    first, second = aim(night, night.gm, power=0, targets=("b", "c"))[0].shares
    assert (first.count, second.count) == (2, 2)
    aimed, _ = aim(night, night.gm, power=0, targets=second.more)
    assert [(one.id, one.count) for one in aimed.shares] == [("b", 1), ("c", 3)]
    night.gm.send(msgspec.to_builtins(aimed.offer.command))
    assert night["c"].hp < night["b"].hp < 50


def test_a_spell_that_outlasts_a_fight_says_how_long_it_lasts():
    effect = STOCK["mage armor"].power(Caster(5, 11)).effect
    assert (effect.rounds, effect.minutes) == (None, 300)
