"""What a result says, a race's finishing order, and tactics that get nowhere."""

import pytest

from tests.table.evening import Evening
from wideturn.library import samples
from wideturn.table.autopilot import is_due
from wideturn.tactics.stalemate import FRUITLESS_ROUNDS, IDLE_ROUNDS, Watch
from wideturn.web import pacing

LANES = "W W . . V V . . X X\nW W . . V V . . X X"
LINE = {"x": -4, "y": -14, "width": 18, "facing": "north"}
FAR = {"kind": "reach", "side": "Party", "area": {"x": 0, "y": -60, "width": 9, "height": 2}}


def let_them(night):
    """As the pacer does. Gives the number of steps."""
    watch, steps = Watch(), 0
    while is_due(night.state):
        pacing._step(night.table, night.state.marks.played, False, watch)
        steps += 1
        assert steps < 100
    return steps


@pytest.fixture
def race(table):
    def racer(initiative, speed):
        return {"initiative": initiative, "speed": speed, "max_speed": speed}

    rival = {"tactic": {"kind": "race"}}
    return table(LANES, race=LINE, W=racer(9, 25), V=racer(5, 75) | rival, X=racer(3, 50) | rival)


def order(night):
    return [tuple(one.values()) for one in night.screen.view["result"]["ending"]["order"]]


def test_one_who_is_beaten_drives_on_for_her_place(race):
    ana = race.join("Ana", "W")
    race.gm.do("self_play", on=True)
    while not ana.view["result"]:
        ana.drive("keep_going", hold_course=True)
        let_them(race)
    assert order(race) == [("V", 1, ""), ("X", 2, ""), ("W", 3, "")]
    assert ana.view["result"]["text"] == "V was first over the line."
    assert ana.view["result"]["ending"]["rounds"] == 1


def test_when_she_is_out_the_rest_is_played_at_once_and_asks_her_nothing(race):
    ana = race.join("Ana", "W", real_dice=True)
    ana.drive("keep_going", hold_course=True)
    race.gm.edit("W", hp=0)
    while race.state.question:
        ana.answer()
    assert (ana.view["playing_out"], ana.prompt, race.gm.view["self_play"]) == (True, None, True)
    assert pacing._pause_after(race.table) == 0
    assert let_them(race) == 2
    assert order(race) == [("V", 1, ""), ("X", 2, ""), ("W", None, "is wrecked")]
    assert not ana.patch["cues"]
    assert not race.gm.view["self_play"]


def test_the_playing_out_can_be_paused_and_resumed(race):
    race.gm.drive("keep_going", hold_course=True)
    race.gm.edit("W", hp=0)
    race.gm.do("self_play", on=False)
    assert not is_due(race.state)
    race.gm.do("self_play", on=True)
    assert race.gm.view["playing_out"]


def test_the_line_closes_ten_rounds_after_the_winner(race):
    race.gm.drive("keep_going", hold_course=True)
    race.gm.edit("W", speed=0)
    race.gm.edit("X", hidden=True)
    race.gm.do("self_play", on=True)
    while let_them(race) and not race.gm.view["result"]:
        race.gm.do("end_turn")
    assert race.state.game.clock.round == 12
    assert order(race) == [("V", 1, ""), ("W", None, "was still out")]


def test_a_race_that_nobody_can_finish_says_so(table):
    night = table("W W\nW W", race=LINE, W={"initiative": 9, "speed": 25})
    night.gm.drive("keep_going", hold_course=True)
    night.gm.edit("W", hp=0)
    assert night.gm.view["result"]["text"] == "Nobody can finish the race."
    assert order(night) == [("W", None, "is wrecked")]


@pytest.mark.parametrize(
    ("sample", "part", "said", "advised"),
    [
        ("street_chase", "puller", "has lost", "the team"),
        ("street_chase", "device", "has lost its reins.", "the reins"),
        ("sky_chase", "propulsion", "has lost its dirigible.", "the dirigible"),
    ],
)
def test_a_loss_names_the_part_and_says_what_to_try(store, sample, part, said, advised):
    night = Evening(store, getattr(samples, sample)())
    (id,) = night.state.board.setting.objective.pieces
    night.gm.do("end_turn")
    night.gm.edit(id, speed=0)
    night.gm.do("harm", id=id, amount=500, part=part)
    result = night.screen.view["result"]
    assert result["text"].startswith(f"{night[id].title} {said}")
    assert advised in result["ending"]["advice"]


def test_a_loss_on_time_says_how_far_it_was(table):
    night = table("W W\nW W", objective=FAR | {"rounds": 1}, W={"initiative": 9, "side": "Party"})
    night.gm.do("end_turn")
    assert night.gm.view["result"]["text"] == "Time is up. W is 295 ft short."


def fighter(side, **more):
    sword = {"name": "Sword", "bonus": 30, "damage": "1d4"}
    return {"side": side, "initiative": 5, "tactic": "attack", "attacks": [sword]} | more


def test_those_who_cannot_reach_each_other_stop_and_say_why(table):
    night = table("a . . . . b", a=fighter("Party", speed=0), b=fighter("Foes", speed=0))
    night.gm.do("self_play", on=True)
    let_them(night)
    assert night.state.game.clock.round == 1 + IDLE_ROUNDS
    assert (night.gm.view["self_play"], night.gm.view["stalled"]) == (
        False,
        "For 3 rounds nobody has attacked or gone anywhere new. "
        "a cannot reach or hurt any foe. b cannot reach or hurt any foe.",
    )
    assert "cannot reach" not in str(night.screen.view)
    night.gm.do("end_turn")
    assert night.gm.view["stalled"] == ""


def test_a_chase_that_never_closes_stops(table):
    pace = {"speed": 50, "max_speed": 50}
    night = table(
        "W W\nW W\n" + ". .\n" * 20 + "V V\nV V",
        W=pace | {"initiative": 9, "tactic": {"kind": "flee", "target": "V"}},
        V=pace | {"initiative": 5, "tactic": {"kind": "pursue", "target": "W"}},
    )
    night.gm.do("self_play", on=True)
    let_them(night)
    assert night.state.game.clock.round <= 3 + FRUITLESS_ROUNDS
    assert "nobody has been hurt or gained any ground" in night.gm.view["stalled"]


def test_a_long_approach_and_a_long_fight_are_no_stalemate(table):
    far = {"id": "b", "x": 70, "y": 0, "hp": 30} | fighter("Foes", speed=0, attacks=[])
    night = table("a", a=fighter("Party", speed=15), creatures=[far])
    night.gm.do("self_play", on=True)
    let_them(night)
    assert night["b"].hp <= 0
    assert "a has no foe left in sight" in night.gm.view["stalled"]


def test_playing_on_with_her_driver_dying_stops(table):
    own = {"initiative": 9, "side": "Party"}
    night = table("W W . a\nW W . .", objective=FAR, W=own, a=fighter("Foes", attacks=[]))
    night.gm.do("self_play", on=True)
    night.gm.do("end_turn")
    night.gm.edit("W's driver", hp=-1)
    assert night.gm.view["result"]["text"] == "W has nobody left to drive it."
    night.gm.do("play_on")
    let_them(night)
    assert night.state.game.clock.round <= 2 + IDLE_ROUNDS
    assert "W has nobody left to drive it." in night.gm.view["stalled"]


def test_the_result_names_the_hero_who_drove(race):
    race.gm.edit(race["V"].driver, name="Tessa", stat_block="Tessa CR 4")
    race.gm.do("self_play", on=True, everyone=True)
    let_them(race)
    assert race.screen.view["result"]["text"] == "Tessa was first over the line, in V."
    assert "Tessa (V) wins the race." in race.gm.log


def test_a_finisher_that_coasts_is_not_called_uncontrolled(table):
    night = table("W W\nW W", race=LINE, W={"initiative": 9, "speed": 50, "laps": 1})
    night.gm.do("end_turn")
    assert any(
        line.startswith("W has finished, and is coasting to a stop.") for line in night.gm.log
    )
