"""A hero is her player's, and what is hidden stays so."""

import re

import pytest

from tests.table.evening import Evening, sent
from wideturn.library import catalogue, samples
from wideturn.rules.model.fields import Refusal
from wideturn.table.autopilot import is_due
from wideturn.table.lobby import Lobby
from wideturn.table.views.ranges import Looker
from wideturn.table.views.recap import recap

HERO = {"initiative": 20, "side": "Party", "tactic": "attack", "name": "Fenn"}
FOE = {"initiative": 5, "side": "Foes", "tactic": "attack", "npc": True}
CLUB = {"name": "Club", "bonus": 9, "damage": "1d6"}

LEAVING = {
    "unseat": lambda night, ana: night.gm.do("unseat", seat=ana.viewer.seat.id),
    "give_back": lambda _, ana: ana.do("give_back", piece="a"),
    "assign": lambda night, _: night.gm.do("assign", piece="a", seat=None),
}


@pytest.mark.parametrize("how", LEAVING)
def test_a_hero_waits_until_the_gm_hands_her_to_a_tactic(table, how):
    night = table("a . b", a=HERO, b=FOE)
    ana = night.join("Ana", "a")
    night.gm.do("self_play", on=True, everyone=True)
    LEAVING[how](night, ana)
    assert (is_due(night.state), night.gm.view["unplayed"]) == (False, ["a"])
    night.gm.do("set_tactic", id="a", tactic="attack")
    assert is_due(night.state)


def test_tactics_play_a_hero_without_one_only_if_the_gm_says_so(table):
    night = table("a . b", a=HERO | {"tactic": None}, b=FOE)
    night.gm.do("self_play", on=True)
    assert not is_due(night.state)
    night.gm.do("self_play", on=True, everyone=True)
    assert is_due(night.state)


def test_a_hidden_hero_stays_with_her_player_and_nobody_else(table):
    night = table("a b c", a=HERO, b=FOE, c={"initiative": 1})
    ana, ben = night.join("Ana", "a", real_dice=True), night.join("Ben", "c")
    night.gm.do("self_play", on=True)
    night.gm.edit("a", hidden=True)
    assert (is_due(night.state), ana.patch["things"]["a"]["unseen"]) == (False, True)
    ana.do("walk", id="a", x=1, y=1)
    assert "Fenn" in ana.told[0]
    ana.do("attack", id="a", target="b", attack=CLUB)
    assert (ana.prompt["kind"], ana.prompt["seats"]) == ("roll", [ana.viewer.seat.id])
    assert ben.prompt["kind"] == "wait"
    ana.answer(15)
    assert any("Fenn" in line for line in ana.log[-2:])
    assert "Fenn" not in str([ben.view, ben.patch, night.screen.view, ben.exported_log])


def test_a_stowaway_at_her_reins_is_not_hers_to_see(table):
    goblin = {"id": "g", "x": 0, "y": 0, "hp": 5, "aboard": "W", "hidden": True, "npc": True}
    night = table(W={"driver": None}, creatures=[goblin])
    ana = night.join("Ana", "W")
    night.gm.edit("W", driver="g")
    assert (ana.view["things"].keys(), night.gm.view["things"]["g"]["seat"]) == ({"W"}, None)


def test_nobody_takes_back_the_deed_of_another(table):
    night = table("a b", a=HERO, b=FOE)
    ana = night.join("Ana", "a", real_dice=True)
    ana.do("attack", id="a", target="b", attack=CLUB)
    ana.do("take_back")
    web = {"type": "place_hazard", "id": "b", "name": "Web", "block": {"x": 0, "y": 0}}
    night.gm.send(web | {"hazard": sent(catalogue.HAZARDS["web"].hazard)})
    assert (ana.prompt["kind"], ana.prompt["may_take_back"]) == ("roll", False)
    assert "too late" in ana.refusal("take_back")


def test_an_undo_reaches_past_the_turns_that_rivals_have_played_meanwhile(table):
    night = table("a . . b c", a=HERO | {"tactic": None}, b=FOE, c=FOE | {"initiative": 4})
    night.gm.do("self_play", on=True)
    start, seen = night.state.game, night.gm.do("end_turn")["revision"]
    for _ in range(2):
        night.gm.do("follow_tactic")
    night.gm.send({"type": "undo"}, revision=seen)
    assert night.state.game == start


def test_an_undo_does_not_reach_past_what_a_person_has_done_meanwhile(table):
    night = table("a b", a=HERO, b=FOE)
    seen = night.gm.do("end_turn")["revision"]
    night.gm.do("end_turn")
    with pytest.raises(Refusal, match="The table changed"):
        night.gm.send({"type": "undo"}, revision=seen)


@pytest.mark.parametrize(("kind", "asks"), [("", False), ("rowboat", True)])
def test_she_is_asked_for_her_feats_only_for_a_new_kind_of_vehicle(table, kind, asks):
    night = table(W={"initiative": 1, "driver": {"initiative": 9}})
    night.gm.edit("W", driver=None, kind=kind)
    (offer,) = night.gm.prompt["prospects"]["W's driver"]["offers"]
    assert (offer["command"]["type"], "skill" in offer) == ("take_reins", asks)


@pytest.fixture
def ambush(store):
    night = Evening(store, samples.caravan_ambush())
    night.goblins = [id for id, one in night.state.board.things.items() if one.hidden]
    return night


def goblins_seen(person):
    return sorted(one["name"] for one in person.view["things"].values() if one["kind"] == "goblin")


def test_those_who_come_into_view_do_not_count_the_others(ambush):
    for id in ambush.goblins[1::2]:
        ambush.gm.edit(id, hidden=False)
    assert goblins_seen(ambush.screen) == ["Goblin", "Goblin 2", "Goblin 3"]
    assert len(set(goblins_seen(ambush.gm))) == 6
    assert not any(re.search(r"-\d+$", id) for id in ambush.goblins)


def test_nor_does_one_who_springs_an_ambush(table):
    goblin = FOE | {"hidden": True, "attacks": [CLUB], "group": "Goblins", "initiative": 30}
    night = table(
        "b . a c", a=HERO, b=goblin | {"name": "Goblin 1"}, c=goblin | {"name": "Goblin 2"}
    )
    night.gm.do("follow_tactic")
    assert night.screen.told[0] == "Goblin comes into view!"
    assert "b" not in night.screen.view["things"]


def test_nor_do_those_who_are_left_in_the_open_at_start(store):
    night = Evening(store, samples.blank())
    for id in [night.gm.do("add", kind="goblin", x=x, y=0)["id"] for x in range(6)][::2]:
        night.gm.edit(id, hidden=True)
    night.gm.do("start")
    assert goblins_seen(night.screen) == ["Goblin", "Goblin 2", "Goblin 3"]


def test_the_replay_has_todays_goal(ambush):
    moment = ambush.gm.do("end_turn")["revision"]
    ambush.gm.do("configure", fields={"goal": "Drive on.", "objective": None})
    setting = ambush.screen.replay(moment)["setting"]
    assert (setting["goal"], setting["objective"]) == ("Drive on.", None)


def test_one_who_plays_alone_sees_the_ambush_only_if_she_must_play_it(ambush, store):
    ambush.table = Lobby(store).create(samples.for_one(samples.caravan_ambush()), alone=True)
    gm = ambush.gm
    gm.key = ambush.state.roster.gm_key
    assert ("Goblin" in str(gm.view), gm.prompt["hand"] is not None) == (False, True)
    ambush.turns(4)
    assert (ambush.turn, goblins_seen(gm)) == ("group Goblins", [])
    gm.do("self_play", on=False)
    assert len(goblins_seen(gm)) == 6
    gm.do("end_turn")
    assert goblins_seen(gm) == []
    assert gm.do("add", kind="orc", x=0, y=0, hidden=True)["id"] in gm.view["things"]


def test_no_undo_while_preparing_stops_the_tactics_playing_by_themselves(night, wagon):
    night.gm.do("self_play", on=True, wait=True)
    for command in ("undo", "redo", "start", "undo"):
        night.gm.do(command)
        assert night.gm.view["self_play"]
    assert not is_due(night.state)


def test_of_a_group_only_those_who_are_up_and_have_no_tactic_are_named(table):
    own = FOE | {"group": "Reavers", "tactic": None}
    night = table("a b c", a=own | {"tactic": "attack"}, b=own, c=own | {"hp": -1})
    assert night.gm.view["by_hand"] == ["b"]
    night.gm.do("set_tactic", id="b", tactic="attack", alone=True)
    assert (night.gm.view["by_hand"], night.gm.view["unplayed"]) == ([], [])


def test_a_friend_who_drops_is_in_the_recap_and_a_dead_hero_is_on_the_result(table):
    night = table("a b c", a=HERO, b=FOE, c=HERO | {"name": "Odo", "initiative": 1})
    ana = night.join("Ana", "a")
    ana.do("end_turn")
    for id, amount in (("a", 1), ("c", 1), ("c", 500), ("b", 500)):
        night.gm.do("harm", id=id, amount=amount)
    *others, last = recap(night.table, ana.viewer, Looker("a")).lines
    assert re.search("Odo (is dead|dies)", last.text)
    assert [one.befell for one in others] == [("a",)]
    night.gm.do("call_victory")
    assert ana.view["result"]["toll"] == "Odo is dead."
