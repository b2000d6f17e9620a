import json
from itertools import islice

import msgspec
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tests.rules.drawing import draw
from wideturn import cli_files
from wideturn.reports import Crashes, Decided
from wideturn.rules.model.fields import Refusal
from wideturn.rules.turn.game import new_game
from wideturn.simulation import MOST_ROUNDS, play_out, simulate, vet

AREA = {"x": 0, "y": -12, "width": 2, "height": 4}
GOAL = {"kind": "reach", "side": "Heroes", "area": AREA, "rounds": 2}
WAGON = {"side": "Heroes", "max_speed": 30, "acceleration": 15}
DRIVEN = WAGON | {"tactic": {"kind": "reach", "area": AREA}}


def dash(wagon=DRIVEN, **scene):
    scene = {"objective": GOAL, "g": {"side": "Bandits"}} | scene
    return draw("W W . . . . . . g\nW W . . . . . . .", W=wagon, **scene).scene()


def report_of(scene, runs, seed=0):
    *_, (report,) = simulate(new_game(scene), runs, seed)
    return report


def command(scene, *options):
    return CliRunner().invoke(cli_files.simulate, ["-", *options], msgspec.json.encode(scene))


def test_the_seed_fixes_the_runs_and_the_dice_decide_them():
    report = report_of(dash(), 12, seed=1)
    assert report == report_of(dash(), 12, seed=1) != report_of(dash(), 12, seed=2)
    assert set(report.wins) == {"Heroes", "Bandits"}
    assert sum(report.wins.values()) == report.runs == 12
    assert report.rounds == 2


def test_it_reports_after_each_run():
    so_far = [report for (report,) in islice(simulate(new_game(dash()), 50), 3)]
    assert ([report.runs for report in so_far], so_far[-1]) == ([1, 2, 3], report_of(dash(), 3))


def test_a_game_under_way_has_only_the_rounds_that_are_left():
    game = new_game(dash(objective=GOAL | {"rounds": 9}))
    (late,) = next(simulate(game._replace(clock=replace(game.clock, round=9)), 1))
    assert (late.wins, late.rounds) == ({"Bandits": 1}, 1)
    assert next(simulate(game, 1))[0].wins == {"Heroes": 1}


def test_a_goal_that_is_decided_is_not_tried():
    *_, last = play_out(new_game(dash()), "0")
    with pytest.raises(Refusal, match="is decided"):
        vet(last.game)


def test_it_finds_where_the_crashes_happen():
    hidden = {
        "id": "wall",
        "x": -20,
        "y": -3,
        "width": 40,
        "hp": 900,
        "solid": True,
        "hidden": True,
    }
    scene = dash(DRIVEN | {"speed": 30}, objects=[hidden], objective=GOAL | {"no_crash": True})
    report = report_of(scene, 2)
    assert (report.crashes, report.wins) == ([Crashes(1, -2, 2)], {"Bandits": 2})
    assert report.damage["Heroes"] > 0


def test_a_run_that_never_ends_is_given_up():
    scene = dash(WAGON | {"tactic": {"kind": "halt"}}, objective=GOAL | {"rounds": None})
    report = report_of(scene, 1)
    assert (report.nobody, report.rounds) == (1, MOST_ROUNDS)
    assert report.decided == [Decided("", "W waits: it is to go no further", 1)]


def test_it_tells_how_each_run_was_decided_and_how_sure_the_shares_are():
    report = report_of(dash(), 12, seed=1)
    ways = {(one.winner, one.how): one.count for one in report.decided}
    assert ways == {
        ("Heroes", "The goal is reached"): report.wins["Heroes"],
        ("Bandits", "Time runs out"): report.wins["Bandits"],
    }
    low, high = report.likely["Heroes"]
    assert 0 < low < report.wins["Heroes"] / 12 < high < 1


def test_it_tells_who_falls_but_not_of_those_who_were_down_before():
    bow = {"name": "Bow", "bonus": 40, "damage": "50", "range": 200, "touch": True}
    sniper = {"side": "Bandits", "initiative": 30, "tactic": "attack", "attacks": [bow]}
    corpse = {"id": "corpse", "x": 9, "y": 9, "hp": -3, "max_hp": 5}
    report = report_of(dash(g=sniper, creatures=[corpse]), 3)
    assert [(one.id, one.count) for one in report.fallen] == [("W's driver", 3)]
    assert report.decided == [Decided("Bandits", "W has nobody left to drive it", 3)]
    assert report.likely == {"Bandits": (0.438, 1)}


def test_a_seed_gives_the_same_report_on_any_number_of_cores():
    alone, shared = (
        command(dash(), "--runs", "4", "--compare", "--json", "--cores", n) for n in "12"
    )
    assert json.loads(alone.output) == json.loads(shared.output)


def test_the_command_compares_both_turning_rules():
    reports = json.loads(command(dash(), "--runs", "2", "--compare", "--json").output)
    assert [(one["wide_turns"], one["runs"]) for one in reports] == [(True, 2), (False, 2)]
    lines = command(dash(), "--runs", "2", "--compare").output.splitlines()
    assert lines[0].split() == ["Wide", "turns", "on", "off"]


@pytest.mark.parametrize(
    ("scene", "message"),
    [(dash(objective=None), "no goal to judge"), (dash(WAGON | {"side": "Others"}), "a tactic")],
)
def test_the_command_says_what_a_scene_lacks(scene, message):
    result = command(scene)
    assert (result.exit_code, message in result.output) == (2, True)


def test_the_command_takes_a_sample_and_names_them_for_a_missing_file():
    def output(name):
        return CliRunner().invoke(cli_files.simulate, [name, "--runs", "1"]).output

    assert "Won by Party" in output("market-corner")
    assert "No such file or directory. Samples: market-corner" in output("nowhere.json")
