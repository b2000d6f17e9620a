"""Tactics at a table: proposals, playing by themselves, hints, and the goal's result."""

import pytest

from tests.table.evening import Evening, sent
from wideturn.library import samples
from wideturn.rules.model.fields import Refusal
from wideturn.table.autopilot import is_due
from wideturn.table.views.advice import advice
from wideturn.web import pacing

ROAD = "W W . . V V\nW W . . V V"
AHEAD = {"x": -2, "y": -14, "width": 10, "height": 6}
REACH = {"kind": "reach", "area": AHEAD}


def advised(person):
    return sent(advice(person.evening.state, person.viewer))


@pytest.fixture
def night(table):
    night = table(ROAD, W={"initiative": 9, "side": "Party"}, V={"initiative": 5, "side": "Foes"})
    night.gm.do("configure", fields={"objective": REACH})
    night.gm.do("set_tactic", id="V", tactic=REACH)
    return night


def step(night):
    pacing._step(night.table, night.state.marks.played, enough=False)


def test_two_chariots_and_their_archers_take_three_taps_a_round(store):
    night = Evening(store, samples.street_chase())
    for piece in ("wagon", *(one.id for one in night.state.board.aboard(night["wagon"]))):
        night.gm.do("set_tactic", id=piece, tactic=None)
    taps = 0
    while night.state.game.clock.round == 1:
        proposes = night.gm.view["help"] == "proposes"
        night.gm.do("follow_tactic" if proposes else "end_turn")
        taps += proposes
    assert 3 <= taps <= 4


def test_a_proposal_is_the_gms_secret_and_go_plays_its_ghost(night):
    ana = night.join("Ana", "W")
    ana.do("end_turn")
    proposal = advised(night.gm)
    with pytest.raises(Refusal):
        advised(ana)
    assert "Only the GM" in ana.refusal("follow_tactic")
    night.dice.append(20)
    night.gm.do("follow_tactic")
    assert list(night["V"].rect) == proposal["ghost"]["trail"][-1]
    assert f"The plan: {proposal['text']}" in night.gm.told
    assert proposal["text"] not in str(ana.told)
    assert "tactic" not in str(ana.view["things"])


def test_any_other_command_takes_over(night):
    night.gm.do("end_turn")
    night.dice.append(20)
    night.gm.drive("accelerate", "V")
    assert night.gm.prompt["kind"] == "path"


def test_they_play_by_themselves_across_a_restart_until_an_undo(night):
    night.join("Ana", "W")
    night.gm.do("self_play", on=True)
    assert not is_due(night.state)
    night.gm.do("end_turn")
    night.restart()
    before, played = night.state.game, night.state.marks.played
    assert night.screen.view["help"] == "plays"
    step(night)
    revision = night.state.revision
    pacing._step(night.table, played, enough=False)  # As another process would.
    assert (night.turn, night.state.revision) == ("W", revision)
    night.gm.do("undo")
    assert (night.state.game, night.gm.view["help"]) == (before, "proposes")
    assert "The tactics pause: they would play that turn again at once." in night.gm.told


def test_undoing_a_slip_that_is_no_tactics_leaves_them_playing(night):
    night.gm.do("self_play", on=True)
    night.gm.do("end_turn")
    night.gm.do("undo")
    assert night.state.roster.self_play


def test_a_table_runs_on_only_while_someone_watches(night, monkeypatch):
    monkeypatch.setattr(pacing, "_pause_after", lambda table: 0)
    night.gm.do("set_tactic", id="W", tactic=REACH)
    night.gm.do("self_play", on=True)
    pacing.Pacer(lambda id: night.table if night.turn == "W" else None)._run(night.table.id)
    assert night.turn == "V"
    assert is_due(night.state)


def test_a_players_piece_never_plays_itself(night):
    night.join("Ana", "V")
    night.gm.do("self_play", on=True)
    night.gm.do("end_turn")
    assert not is_due(night.state)


def test_a_tactic_waits_for_a_players_answer_and_then_goes_on(table):
    night = table("a .\nW W", W={"speed": 25, "initiative": 9}, a={"initiative": 1})
    ana = night.join("Ana", "a")
    night.gm.do("choose_dice", real=True)
    night.gm.do("set_tactic", id="W", tactic={"kind": "ram", "target": "a"})
    night.gm.do("follow_tactic")
    assert ana.prompt["kind"] == "choice"
    ana.answer("no")
    assert night.state.game.pending is None
    assert night.turn == "a"


def test_a_hint_can_be_followed_and_turned_off(night):
    ana = night.join("Ana", "W")
    night.dice.append(20)
    ana.send(advised(ana)["command"])
    ana.answer(advised(ana)["course"])
    assert night["W"].y < 0
    night.gm.do("follow_tactic")
    night.gm.do("configure", fields={"options": {"hints": False}})
    assert ana.view["help"] is None
    with pytest.raises(Refusal):
        advised(ana)


def test_the_result_is_on_every_screen_with_again_and_play_on(night):
    start = night.state.game
    night.gm.do("self_play", on=True)
    while not night.screen.view["result"]:
        step(night) if is_due(night.state) else night.gm.do("end_turn")
    assert "V has reached the goal. Victory: Foes." in night.screen.log
    night.gm.do("play_on")
    assert night.screen.view["result"] is None
    night.gm.do("again")
    assert (night.state.game, night.state.roster.self_play) == (start, True)


def test_the_result_tells_players_no_hardness(night):
    night.gm.edit("V", hardness=5)
    night.gm.do("end_turn")
    night.gm.do("harm", id="V", amount=9, kind="melee")
    night.gm.do("place", id="W", x=0, y=-12)
    told = [one.view["result"]["ending"]["damage"] for one in (night.gm, night.screen)]
    assert told == [[["Foes", 4]], [["Foes", 9]]]


def test_a_chase_shows_its_gap_unless_the_pursuer_is_hidden(night):
    night.gm.do("set_tactic", id="V", tactic={"kind": "pursue", "target": "W"})
    assert night.screen.view["gaps"] == {"V": 15}
    night.gm.edit("V", hidden=True)
    night.gm.do("configure", fields={"objective": {"kind": "stop", "pieces": ["V", "W"]}})
    assert night.screen.view["gaps"] == {}
    assert night.screen.view["setting"]["objective"] is None


@pytest.mark.parametrize("tactic", ["attack", {"kind": "race"}, {"kind": "ram", "target": "x"}])
def test_a_tactic_that_cannot_be_followed_is_refused(night, tactic):
    assert night.gm.refusal("set_tactic", id="V", tactic=tactic)


def test_riders_who_give_chase_have_a_gap_too(store):
    night = Evening(store, samples.street_chase())
    assert set(night.screen.view["gaps"]) == {"red", "gold", "rider-1", "rider-2"}
    night.gm.do("harm", id="rider-1", amount=100)
    assert set(night.screen.view["gaps"]) == {"red", "gold", "rider-2"}


def test_someone_who_plays_alone_undoes_back_to_her_own_move(night):
    night.gm.do("self_play", on=True)
    before = night.state.game
    night.gm.do("end_turn")
    step(night)
    after = night.state.game
    night.gm.do("undo")
    assert (night.state.game, night.state.roster.self_play) == (before, True)
    night.gm.do("redo")
    assert night.state.game == after


@pytest.mark.parametrize("first", ["a", "b"])
def test_those_with_a_tactic_follow_the_one_of_their_group_who_is_played_by_hand(table, first):
    sword = {"name": "Sword", "bonus": 1, "damage": "1d4"}
    own = {"side": "Foes", "npc": True, "group": "Band", "initiative": 9, "attacks": [sword]}
    other = "b" if first == "a" else "a"
    band = {first: own, other: own | {"tactic": "attack"}}
    night = table("a . . . . c\nb . . . . .", **band, c={"side": "Party", "initiative": 1})
    night.gm.do("self_play", on=True)
    assert (is_due(night.state), night.gm.prompt["by_tactic"]) == (False, [other])
    night.gm.do("end_turn")
    assert (night.turn, is_due(night.state)) == ("group Band", True)
    step(night)
    assert (night[first].x, night[other].x > 0, night.turn) == (0, True, "c")
    night.gm.do("end_turn")
    assert sorted(night.gm.prompt["walkers"]) == ["a", "b"]


def test_a_large_groups_turn_comes_in_parts_and_pause_holds_back_the_rest(table):
    sword = {"name": "Sword", "bonus": 1, "damage": "1d4"}
    own = {"side": "Foes", "group": "Host", "initiative": 9, "tactic": "attack", "attacks": [sword]}
    host = [{"id": f"s{n}", "x": 30, "y": n, "hp": 9, **own} for n in range(40)]
    night = table("a", a={"side": "Party", "initiative": 1}, creatures=host)

    def moved():
        return sum(night[one["id"]].x != 30 for one in host)

    night.gm.do("self_play", on=True)
    step(night)
    assert 0 < moved() < 40
    night.gm.do("self_play", on=False)
    assert not is_due(night.state)
    night.gm.do("follow_tactic")
    assert moved() == 40
    assert night.turn == "a"


def test_the_rivals_wait_while_she_reads_her_failed_check(night):
    night.gm.edit(night["W"].driver, driving=-10)
    night.gm.do("self_play", on=True)
    night.gm.drive("accelerate")
    assert is_due(night.state)
    assert pacing._pause_after(night.table) >= pacing._TO_READ


def test_resuming_does_not_wait_for_the_last_turn_to_play_out_again(night):
    night.gm.do("self_play", on=True)
    night.gm.do("end_turn")
    step(night)
    assert pacing._pause_after(night.table) > pacing._PAUSE
    for on in (False, True):
        night.gm.do("self_play", on=on)
    assert pacing._pause_after(night.table) == pacing._PAUSE


def test_only_the_gm_reads_why_a_boarder_stays_off(table):
    robber = {"side": "Bandits", "npc": True, "initiative": 9, "tactic": "board"}
    night = table("W g", W={"side": "Party", "initiative": 1}, g=robber)
    for command in ("follow_tactic", "end_turn", "follow_tactic"):
        night.gm.do(command)
    assert sum("g cannot board W: it is full" in line for line in night.gm.log) == 1
    assert "cannot board" not in str(night.screen.log)


@pytest.mark.parametrize(("steps", "said"), [(0, "g’s turn"), (1, "the rest of g’s turn")])
def test_an_undo_says_when_it_takes_back_only_part_of_a_turn(table, steps, said):
    robber = {"side": "Bandits", "npc": True, "initiative": 9, "tactic": "board"}
    night = table("W . . . g", W={"side": "Party", "initiative": 1}, g=robber)
    for _ in range(steps):
        night.gm.do("walk", id="g", x=5, y=0)
    night.gm.do("follow_tactic")
    night.gm.do("undo")
    assert night.gm.log[-1] == f"The GM undoes {said}."
