"""What a pilot is asked and told: the upper hand, and her cards."""

import pytest

from tests.table.ships import add_sailor, bow_on, offer, start_with_the_foe_ahead
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Stopped
from wideturn.rules.engine.sea_book import GRAPPLING
from wideturn.rules.engine.sea_events import MadeFast
from wideturn.table.autopilot import is_due
from wideturn.table.log.accounts import log_of
from wideturn.table.views.ranges import Looker
from wideturn.table.views.recap import recap


def test_changing_it_as_it_was_takes_back_the_first_upper_hand(sea):
    sea.gm.do("place", id=sea.foe, x=sea[sea.foe].x + 60, y=sea[sea.foe].y)
    sea.gm.edit(sea.captain, driving=40)
    sea.gm.do("self_play", on=True, wait=True)
    prepared = sea[sea.foe].pose
    sea.gm.do("start")
    assert sea[sea.foe].pose != prepared
    sea.gm.do("end_turn")
    sea.gm.do("prepare", again=True)
    assert (sea[sea.foe].pose, sea.gm.view["preparing"]) == (prepared, True)


def test_the_gm_is_told_why_a_ship_stays_where_she_is(sea):
    sea.gm.do("place", id=sea.foe, x=sea[sea.foe].x + 60, y=sea[sea.foe].y)
    sea.gm.edit(sea.foe, crew=sea[sea.foe].crew_needed - 1)
    sea.gm.edit(sea.captain, driving=0, initiative=30)
    sea.gm.edit(sea.own, crew=0)  # So that nobody has the upper hand.
    sea.gm.do("self_play", on=True, wait=True)
    sea.gm.do("start")
    sea.gm.do("give_turn", turn=sea.foe)
    sea.gm.do("follow_tactic")
    assert any("lies to (short of crew)" in line for line in sea.gm.told)
    assert not any("lies to" in line for line in sea.screen.log)


def test_a_captain_proposes_each_free_move(sea):
    start_with_the_foe_ahead(sea)
    assert (sea.gm.prompt["subject"], sea.gm.prompt["left"]) == (sea.foe, 2)
    assert (sea.gm.view["help"], is_due(sea.state)) == ("proposes", False)
    while sea.state.question:
        sea.gm.do("follow_tactic")
    assert sea.turn == sea.own


def test_she_takes_it_unasked_once_the_tactics_play_by_themselves(sea):
    start_with_the_foe_ahead(sea)
    sea.gm.do("self_play", on=True)
    assert is_due(sea.state)
    sea.gm.do("follow_tactic")
    assert (sea.state.question, sea.turn) == (None, sea.own)


@pytest.mark.parametrize(
    ("between", "holding", "faster"),
    [(0, "hits her", "hits her"), (1, "no ram yet", "rams her")],
)
def test_a_card_says_when_it_would_ram(sea, between, holding, faster):
    bow_on(sea, between)
    hand = sea.gm.ask("hand", vehicle=sea.own, action="uncontrolled")
    said = {one["action"]: one["choices"][0].get("outlook") for one in hand["cards"][:3]}
    assert (said["keep_going"], said["accelerate"]) == (holding, faster)
    assert hand["tip"] == "to ram, run 30 ft and on into her"


@pytest.mark.parametrize(
    ("aside", "said"),
    [
        (6, [("ends alongside", None), (None, "ends 35 ft off")]),
        (12, [("swerve alongside", "ends 35 ft off"), (None, "ends 50 ft off")]),
    ],
)
def test_a_card_says_whether_she_ends_alongside(sea, aside, said):
    own = sea[sea.own]
    sea.gm.do("place", id=sea.foe, x=own.x + aside, y=own.y - 30)
    sea.gm.edit(sea.own, speed=60)
    cards = sea.gm.ask("hand", vehicle=sea.own, action="uncontrolled")["cards"]
    choices = {one["action"]: one["choices"][-1] for one in cards[:3]}
    told = [choices["keep_going"], choices["decelerate"]]
    assert [(one.get("outlook"), one.get("then")) for one in told] == said


def test_nothing_is_said_of_ramming_a_foe_who_lies_abeam(sea):
    own = sea[sea.own]
    sea.gm.do("place", id=sea.foe, x=own.x + 12, y=own.y)
    sea.gm.edit(sea.own, speed=30)
    assert not sea.gm.ask("hand", vehicle=sea.own, action="uncontrolled").get("tip")


def test_a_calm_is_offered_a_wind_abeam(sea):
    sea.gm.do("mend", spoiler="wind")
    assert sea.state.board.options.wind is sea[sea.own].facing.right


def test_a_ships_stop_cites_the_naval_rules(sea):
    stop = Stopped(Rule.SUDDEN_STOP, sea.own, 60)
    log = log_of(sea.state, sea.state, [stop], [], passing=False)
    assert [one.rule for one in log.for_viewer(True, None).lines] == ["naval_sudden_stop"]


def test_the_recap_stops_at_her_turn_though_the_upper_hand_was_asked_as_it_ended(sea):
    sea.gm.do("place", id=sea.foe, x=sea[sea.foe].x + 60, y=sea[sea.foe].y)
    sea.gm.edit(sea.hero, driving=60)
    last = add_sailor(sea, sea.own, name="Bo", side="Party", other_skills=[])["id"]
    bo = sea.join("Bo", last)
    sea.gm.do("start")
    while sea.state.game.pending:
        sea.gm.answer(sea.gm.prompt["options"][0][0])
    sea.gm.edit(last, initiative=-9)
    for amount in (1, 2):
        while sea.turn != last or sea.state.game.pending:
            if sea.state.game.pending:
                sea.gm.answer(sea.gm.prompt["options"][0][0])
            else:
                sea.gm.do("end_turn")
        sea.gm.do("harm", id=last, amount=amount)
        bo.do("end_turn")
        assert sea.state.game.pending
    assert recap(sea.table, bo.viewer, Looker(last)).lines == []


@pytest.mark.parametrize("hers", [True, False])
def test_the_recap_tells_of_a_grapple_whoever_threw_it(sea, hers):
    bo = sea.join("Bo", add_sailor(sea, sea.own, name="Bo", side="Party")["id"])
    ships = (sea.own, sea.foe) if hers else (sea.foe, sea.own)
    sea.gm.do("start")
    while sea.state.game.pending:
        sea.gm.answer(sea.gm.prompt["options"][0][0])
    sea.table.change(sea.gm.key, lambda draft: draft.events.append(MadeFast(GRAPPLING, *ships)))
    lines = recap(sea.table, bo.viewer, Looker(bo.viewer.seat.pieces[0])).lines
    assert "locked together" in lines[0].text


def test_the_table_is_in_play_while_the_first_upper_hand_waits(sea):
    start_with_the_foe_ahead(sea)
    assert sea.state.question
    assert (sea.gm.view["preparing"], sea.screen.view["preparing"]) == (False, False)
    sea.gm.do("undo")
    assert sea.gm.view["preparing"]


def test_a_hooked_ships_cards_promise_no_gap_and_make_way_needs_a_foe(sea):
    sea.gm.do("set_tactic", id=sea.foe, tactic={"kind": "alongside", "target": sea.own})
    sea.gm.edit(sea.own, speed=30)
    sea.gm.do("start")
    sea.gm.send(offer(sea.gm, "Grapple")["command"])
    hand = sea.gm.ask("hand", vehicle=sea.own, action="uncontrolled")
    said = {one["action"]: one["choices"][0].get("outlook") for one in hand["cards"][:3]}
    assert said["keep_going"] is None
    assert hand["cards"][4]["gist"] == "hinders a foe’s sailing"
    sea.gm.do("remove", ids=[sea.foe])
    hand = sea.gm.ask("hand", vehicle=sea.own, action="uncontrolled")
    assert hand["cards"][4]["gist"] == "no foe to hinder"


@pytest.mark.parametrize(
    ("east", "north", "shown"),
    [(0, 3, True), (0, 5, True), (1, 4, True)]
    + [(*at, False) for at in ((1, 0), (1, 2), (2, 2), (2, 4), (0, -3), (0, 9))],
)
def test_the_tip_on_ramming_is_for_a_foe_that_lies_ahead(sea, east, north, shown):
    own = sea[sea.own]
    sea.gm.do("place", id=sea.foe, x=own.x + 6 * east, y=own.y - 6 * north)
    sea.gm.edit(sea.own, speed=30)
    assert bool(sea.gm.ask("hand", vehicle=sea.own, action="uncontrolled").get("tip")) is shown


def test_a_plan_that_does_nothing_names_the_part_and_is_told_once(sea):
    def plans():
        if sea.turn != sea.foe:
            sea.gm.do("end_turn")
        sea.gm.do("follow_tactic")
        return [line.partition(" cannot ")[2] for line in sea.gm.told if "The plan" in line]

    sea.gm.do("place", id=sea.foe, x=sea[sea.foe].x + 60, y=sea[sea.foe].y)
    sea.gm.do("set_tactic", id=sea.foe, tactic={"kind": "alongside", "target": sea.own})
    sea.gm.edit(sea.foe, conditions=["device_destroyed"])
    sea.gm.do("start")
    assert plans() == ["be sailed: its steering wheel is destroyed."]
    sea.gm.do("undo")
    assert plans() == ["be sailed: its steering wheel is destroyed."]
    assert plans() == []
    sea.gm.edit(sea.foe, conditions=["propulsion_destroyed"])
    assert plans() == ["be sailed: its sails are destroyed."]


def test_only_her_own_die_is_marked_as_typed_when_the_foes_shows_the_same(sea):
    for id, bonus in ((sea.hero, 12), (sea.captain, 8)):
        sea.gm.edit(id, driving=bonus)
    ana = sea.join("Ana", sea.own)
    ana.do("choose_dice", real=True)
    sea.dice.extend([12] * 4)
    sea.gm.do("start")
    ana.answer(12)
    details = [one["text"] for line in sea.gm.view["lines"] for one in line.get("details", ())]
    assert [text.partition("(typed) ")[2][:4] for text in details if "(typed)" in text] == ["+ 12"]
