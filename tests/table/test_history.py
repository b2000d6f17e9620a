"""Undo, redo and going back to the start of a turn."""

from wideturn.table.table import SNAPSHOT_EVERY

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


def test_a_new_change_empties_the_redo_pile_and_a_new_seat_does_not(table):
    night = table(STREET)
    night.gm.do("harm", id="a", amount=1)
    night.gm.do("undo")
    night.join("Ana")
    assert night.gm.view["history"] == {"undo": False, "redo": True}
    night.gm.do("harm", id="a", amount=2)
    assert night.gm.view["history"] == {"undo": True, "redo": False}


def test_undo_drops_one_answer_and_shows_in_the_log(table):
    night = table()
    night.gm.drive("accelerate")
    question = night.screen.prompt
    night.gm.answer({})
    night.gm.do("undo")
    assert (night.screen.prompt, night.screen.told) == (question, ["The GM undoes a play."])


def test_undo_rewinds_neither_the_dice_nor_the_seats(table):
    night = table()
    night.dice.extend([15, 19])
    night.gm.drive("accelerate")
    ana = night.join("Ana", "W")
    night.gm.do("undo")
    ana.drive("accelerate")
    assert "19 + 10" in ana.told[0]


def test_rewind_goes_back_one_turn_at_a_time_and_keeps_earlier_edits(table):
    night = table(STREET, W={"initiative": 9}, a={"initiative": 1})
    night.gm.do("harm", id="a", amount=1)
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
