"""Undo, redo and going back to the start of a turn."""

from tests.table.evening import sent
from wideturn.table.table import LOGS_KEPT, SNAPSHOT_EVERY
from wideturn.table.views.replay import Moment, earlier_lines

STREET = "W W . a\nW W . ."


def test_undo_and_redo_go_to_any_depth_across_snapshots_and_restarts(table):
    night = table(STREET, a={"hp": 500})
    games = [night.state.game]
    for _ in range(SNAPSHOT_EVERY + 5):
        night.gm.do("harm", id="a", amount=1)
        games.append(night.state.game)
    for command, expected in (("undo", games[-2::-1]), ("redo", games[1:])):
        for number, game in enumerate(expected):
            if number % 40 == 0:
                night.restart()
            night.gm.do(command)
            assert night.state.game == game
        assert not night.gm.view["history"][command]
        assert "nothing to" in night.gm.refusal(command)


def test_a_pasted_text_is_stored_once_and_sent_only_when_asked_for(table):
    night = table(STREET)
    night.gm.edit("a", stat_block="Ogre CR 3", unplayed=["grab"])
    night.gm.do("harm", id="a", amount=1)
    *_, last = night.table.store.history(night.table.id, night.state.revision)
    assert b"Ogre" not in last.entry
    assert "Ogre" not in str([night.gm.patch, night.gm.view])
    night.restart()
    night.gm.do("undo")
    assert night.gm.view["things"]["a"]["pasted"]
    assert night.gm.ask("whole", ids=["a"])["things"][0]["stat_block"] == "Ogre CR 3"
    seen = str([night.screen.view, night.screen.ask("whole", ids=["a"])])
    assert not any(secret in seen for secret in ("Ogre", "grab", "pasted"))
    night.gm.do("undo")
    assert (night["a"].stat_block, night["a"].unplayed) == ("", ())


def test_a_new_change_empties_the_redo_pile_and_a_new_seat_does_not(table):
    night = table(STREET)
    night.gm.do("harm", id="a", amount=1)
    night.gm.do("undo")
    night.join("Ana")
    assert night.gm.view["history"] == {"undo": False, "redo": True, "check": None}
    night.gm.do("harm", id="a", amount=2)
    assert night.gm.view["history"] == {"undo": True, "redo": False, "check": None}


def test_undo_drops_one_answer_and_shows_in_the_log(table):
    night = table()
    night.gm.drive("accelerate")
    question = night.screen.prompt | {"key": "3"}
    night.gm.answer({})
    night.gm.do("undo")
    assert (night.screen.prompt, night.screen.told) == (question, ["The GM undoes W’s move."])


def test_undo_rewinds_neither_the_dice_nor_the_seats(table):
    night = table()
    night.dice.extend([15, 19])
    night.gm.drive("accelerate")
    ana = night.join("Ana", "W")
    night.gm.do("undo")
    ana.drive("accelerate")
    assert "19 + 10" in ana.told[0]


def test_rewind_goes_back_one_turn_at_a_time_and_keeps_the_set_up(table):
    night = table(STREET, W={"initiative": 9}, a={"initiative": 1})
    night.gm.do("harm", id="a", amount=1)
    night.gm.do("set_initiative", turn="a", initiative=2)
    first = night.state.game
    night.gm.drive("accelerate")
    night.gm.answer({})
    second = night.state.game
    night.gm.do("walk", id="a", x=5, y=5)
    night.gm.do("walk", id="a", x=6, y=5)
    last = night.state.game
    for command, game in (("rewind", second), ("rewind", first), ("redo", second), ("redo", last)):
        night.gm.do(command)
        assert night.state.game == game


def test_the_replay_shows_the_past_and_disturbs_nothing(table):
    night = table()
    night.gm.drive("accelerate")
    night.gm.answer({})
    state = night.state
    frames = [night.screen.replay(revision)["things"]["W"] for revision in (0, 1, 2, 99)]
    assert [(w["speed"], w["y"]) for w in frames] == [(0, 0), (25, 0), (25, -5), (25, -5)]
    assert night.state is state


def test_going_back_takes_this_turns_edits_before_it_takes_the_last_move(table):
    night = table(STREET, W={"speed": 10})
    start = night.state.game
    night.gm.drive("keep_going", hold_course=True)
    moved = night.state.game
    night.gm.do("add", kind="crate", x=9, y=9)
    for expected in (moved, start):
        night.gm.do("rewind")
        assert night.state.game == expected


def test_an_undo_says_what_it_undoes_and_strikes_its_lines(table):
    night = table(STREET)
    revision = night.gm.do("harm", id="a", amount=1)["revision"]
    night.gm.do("undo")
    assert night.screen.told == ["The GM undoes the damage to a."]
    assert night.screen.patch["undone"] == [[revision, True]]
    assert [line.get("undone") for line in night.gm.view["lines"]] == [True, None]
    assert night.screen.log == []
    night.gm.do("redo")
    assert night.screen.patch["undone"] == [[revision, False]]
    assert night.screen.log == ["a takes 1 damage."]


def test_earlier_lines_come_a_page_at_a_time(table):
    night = table(STREET, a={"hp": 20_000})
    for amount in range(1, 2 * LOGS_KEPT + 10):
        night.gm.do("harm", id="a", amount=amount)
    page, lines = night.screen.view, []
    while True:
        lines[:0] = page["lines"]
        if page["earlier"] is None:
            break
        page = sent(earlier_lines(night.table, night.screen.viewer, Moment(page["earlier"])))
    assert [line["revision"] for line in lines] == [*range(1, 2 * LOGS_KEPT + 10)]


def test_a_sketch_outlasts_a_restart_and_is_no_step_to_undo(table):
    night = table(W={"speed": 20})
    ana, start = night.join("Ana", "W"), night.state.game
    asked = ana.drive("turn")["revision"]
    plan = ana.sketch(steps=["straight", "left", "turn_left"])
    assert night.news[-1].is_sketch
    night.restart()
    for person in (ana, night.screen, night.gm):
        assert person.prompt["plan"] | {"revision": asked + 1} == plan
    ana.send({"type": "answer", "value": {"steps": plan["steps"]}}, revision=asked)
    night.gm.do("undo")
    assert night.screen.plan["steps"] == ["straight", "left", "turn_left"]
    night.gm.do("undo")
    assert night.state.game == start
