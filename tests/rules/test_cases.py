"""Worked cases: orders with their right results, one to a line of cases.jsonl."""

import json
from pathlib import Path

import msgspec
import pytest

from tests.rules.drawing import tame
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Scene
from wideturn.rules.resolve import Job, resolve_job

LINES = Path(__file__).with_name("cases.jsonl").read_text().splitlines()
CASES = [json.loads(line) for line in LINES]
TRACKED = ("prone", "propulsion_broken")
CODES = ("action", "amount", "path", "rest", "roll", "take_10", "bull_rush", "act", "part")


def result_of(case):
    result = resolve_job(Job(read(case["scene"], Scene), case["order"]), tame)
    return json.loads(msgspec.json.encode(result))


def each(*keys):
    cases = [case for case in CASES if any(key in case["expect"] for key in keys)]
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["name"])


def things_in(scene):
    return {t["id"]: t for kind in ("vehicles", "creatures", "objects") for t in scene[kind]}


def as_far_as(expected, found):
    """Only the fields that a case names."""
    if not isinstance(expected, dict):
        return found
    found = {str(n): one for n, one in enumerate(found)} if isinstance(found, list) else found
    return {key: as_far_as(value, found.get(key)) for key, value in expected.items()}


@each("attack", "attacks", "leap", "cast")
def test_an_attack_a_leap_or_a_power_has_its_result(case):
    result = result_of(case)
    result["after"] = things_in(result["scene"])
    for thing in result["after"].values():
        thing.get("conditions", []).sort()
    assert as_far_as(case["expect"], result) == case["expect"]


@each("distance")
def test_a_move_has_its_result(case):
    result, expected = result_of(case), dict(case["expect"])
    result["reachable"].sort()
    result["reachable_count"] = len(result["reachable"])
    scene, after = result["scene"], expected.pop("after")
    assert {key: result[key] for key in expected} == expected
    things = things_in(scene)
    for id, fields in after.items():
        conditions = sorted(c for c in things[id].get("conditions", ()) if c in TRACKED)
        thing = things[id] | {"conditions": conditions}
        assert {key: thing[key] for key in fields} == fields, id


@each("error")
def test_an_order_is_refused(case):
    with pytest.raises(Refusal) as refusal:
        result_of(case)
    assert refusal.value.code in CODES
