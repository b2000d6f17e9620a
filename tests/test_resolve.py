"""The `wideturn resolve` command."""

import json

import pytest
from click.testing import CliRunner

from wideturn.cli import main

WAGON = {
    "id": "wagon", "x": 4, "y": 5, "facing": "north", "width": 2, "length": 4, "speed": 25,
    "propulsion": ["pushed"], "acceleration": 25, "max_speed": 100, "max_hp": 120, "driver": "Zoë",
}  # fmt: skip
DRIVER = {"id": "Zoë", "x": 4, "y": 5, "hp": 40, "aboard": "wagon", "driving": 8}
ORDER = {"vehicle": "wagon", "action": "turn", "path": ["turn_left"], "rolls": {"check": [15]}}


def job(wagon=(), scene=(), order=()):
    things = {"vehicles": [WAGON | dict(wagon)], "creatures": [DRIVER]}
    return {"scene": things | dict(scene), "order": ORDER | dict(order)}


def resolve(contents):
    data = contents if isinstance(contents, bytes) else json.dumps(contents)
    return CliRunner().invoke(main, ["resolve", "-"], input=data)


TEXT = json.dumps(job(), indent=2, ensure_ascii=False)


def test_a_file_gives_one_result(tmp_path):
    (file := tmp_path / "job.json").write_text(TEXT, encoding="utf-8")
    run = CliRunner().invoke(main, ["resolve", str(file)])
    result = json.loads(run.stdout)
    (wagon,) = result["scene"]["vehicles"]
    assert (run.exit_code, result["check"]) == (0, {"dc": 20, "total": 23, "success": True})
    assert (wagon["x"], wagon["y"], wagon["facing"]) == (-3, 3, "west")


def test_the_scene_of_a_result_can_be_played_on():
    scene = json.loads(resolve(job()).stdout)["scene"]
    result = json.loads(resolve({"scene": scene, "order": ORDER}).stdout)
    assert result["scene"]["vehicles"][0]["facing"] == "south"


def test_a_roll_that_is_not_given_is_rolled():
    results = json.loads(resolve([job(order={"rolls": {}, "path": []})] * 30).stdout)
    totals = {result["check"]["total"] for result in results}
    assert len(totals) > 1
    assert totals <= set(range(9, 29))


@pytest.mark.parametrize(
    ("order", "named"),
    [
        ({"action": "reverse"}, "must stop first"),
        ({"action": "fly"}, '"fly" is not one of accelerate'),
        ({"vehicle": "cart"}, 'no vehicle with the id "cart"'),
        ({"path": ["straight"] * 6}, "Step 6"),
        ({"rolls": {"check": [21]}}, "cannot show 21"),
        ({"take_10": True}, "in combat"),
        ({"pth": []}, 'is it "path"?'),
    ],
)
def test_a_refused_order_spoils_no_other(order, named):
    run = resolve([job(order=order), job()])
    refused, played = json.loads(run.stdout)
    assert (run.exit_code, list(refused), played["distance"]) == (1, ["error"], 25)
    assert named in refused["error"]["message"]


@pytest.mark.parametrize(
    "contents",
    [
        pytest.param(TEXT.encode("utf-8-sig"), id="BOM"),
        pytest.param(TEXT.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(TEXT.encode("utf-16"), id="UTF-16"),
        pytest.param(job({"facing": "North"}), id="North"),
        pytest.param(job({"speed": 25.0}), id="25.0"),
        pytest.param(job({"speed": "25", "driver": " Zoë "}), id="quoted and spaced"),
        pytest.param(job(order={"path": ["Turn Left"]}), id="Turn Left"),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(contents):
    run = resolve(contents)
    assert (run.exit_code, run.stdout) == (0, resolve(job()).stdout)


@pytest.mark.parametrize(
    ("contents", "named"),
    [
        (job({"hardnes": 5}), ['Vehicle "wagon"', '"hardnes"', 'is it "hardness"?']),
        (job(scene={"creatures": [DRIVER, DRIVER]}), ['the id "Zoë"']),
        (job({"driver": "Bo"}), ['Vehicle "wagon"', 'field "driver"', '"Bo"']),
        (job({"speed": 7}), ['Vehicle "wagon"', 'field "speed"', "multiple of 5"]),
        (job({"facing": "up"}), ['Vehicle "wagon"', 'field "facing"', "north, east"]),
        (job(scene={"format": 2}), ['"format" is 2', "Upgrade"]),
        (job({"length": 101}), ['Vehicle "wagon"', 'field "length"', "at most 100"]),
        (job({"max_speed": 1005}), ['Vehicle "wagon"', 'field "max_speed"', "at most 1000"]),
        (job(scene={"creatures": [DRIVER] * 2001}), ['"scene.creatures"', "2000"]),
        ([job(), job({"x": 1.5})], ["Item 2", 'Vehicle "wagon"', 'field "x"', "whole number"]),
        ({"order": ORDER}, ['needs the field "scene"']),
        (b"", ["not JSON"]),
        (b'{"scene": {},\n}', ["not JSON", "line"]),
        (TEXT.encode("cp1252"), ["save it as UTF-8"]),
        pytest.param(b"[" * 100_000, ["too deep"], id="deep"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) and isinstance(value[0], str) else "",
)
def test_a_file_that_cannot_be_read_gets_a_message_that_names_the_cause(contents, named):
    run = resolve(contents)
    assert (run.exit_code, run.stdout) == (2, "")
    assert [words for words in named if words not in run.stderr] == [], run.stderr


ARCHER = {"id": "fenn", "x": 0, "y": 5, "hp": 30}
ARROW = {"bonus": 9, "damage": "1d8+3", "range": 100}
SHOT = {"attacker": "fenn", "target": "wagon", "attack": ARROW}
LEAP = {"jumper": "fenn", "to": [4, 6]}


def deed(order):
    return {"scene": job({"hardness": 5}, {"creatures": [DRIVER, ARCHER]})["scene"], "order": order}


def test_an_attack_and_a_leap_give_their_figures_and_the_scene():
    shot = deed(SHOT | {"rolls": {"attack": [17], "damage": [6]}})
    attacked, leapt = json.loads(resolve([shot, deed(LEAP | {"rolls": {"check": [20]}})]).stdout)
    assert (set(attacked), set(leapt)) == ({"attack", "scene"}, {"leap", "scene"})
    assert attacked["attack"] == {
        "ac": 16,
        "total": 26,
        "hit": True,
        "critical": False,
        "damage": 0,
    }
    assert leapt["leap"] == {"dc": 20, "outcome": "aboard"}
    assert leapt["scene"]["creatures"][1]["aboard"] == "wagon"


@pytest.mark.parametrize(
    ("order", "named"),
    [
        (SHOT | {"attack": ARROW | {"damage": "2d"}}, 'looks like 1d8+3, 2d6 or 5, not "2d"'),
        (SHOT | {"attack": ARROW | {"range": 0}}, "20 ft away, out of reach"),
        (SHOT | {"attack": {"damage": "1d8"}}, 'needs the field "bonus"'),
        (SHOT | {"part": "mast"}, '"mast" is not one of hull'),
        (SHOT | {"part": "device"}, "no driving device"),
        (SHOT | {"attacker": "wagon"}, 'no creature with the id "wagon"'),
        (LEAP | {"to": [40, 6]}, "can leap 30"),
        (LEAP | {"to": [4]}, 'Field "to"'),
        (LEAP | {"jumper": "Zoë"}, "a walk"),
    ],
)
def test_an_attack_or_a_leap_is_refused(order, named):
    run = resolve(deed(order))
    assert run.exit_code == 1
    assert named in json.loads(run.stdout)["error"]["message"]


def test_a_missing_file_is_named(tmp_path):
    run = CliRunner().invoke(main, ["resolve", str(tmp_path / "lost.json")])
    assert run.exit_code == 2
    assert "lost.json" in run.stderr
