"""Worked cases: orders with their right results, one to a line of cases.jsonl."""

import json
from pathlib import Path

import msgspec
import pytest

from tests.rules.drawing import tame
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Scene
from wideturn.rules.resolve import Order, resolve

LINES = Path(__file__).with_name("cases.jsonl").read_text().splitlines()
CASES = [json.loads(line) for line in LINES]
TRACKED = ("prone", "propulsion_broken")


def result_of(case):
    result = resolve(read(case["scene"], Scene), read(case["order"], Order), tame)
    return json.loads(msgspec.json.encode(result))


def each(refused):
    cases = [case for case in CASES if ("error" in case["expect"]) is refused]
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["name"])


@each(refused=False)
def test_an_order_has_its_result(case):
    result, expected = result_of(case), dict(case["expect"])
    result["reachable"].sort()
    result["reachable_count"] = len(result["reachable"])
    scene, after = result["scene"], expected.pop("after")
    assert {key: result[key] for key in expected} == expected
    things = {t["id"]: t for kind in ("vehicles", "creatures", "objects") for t in scene[kind]}
    for id, fields in after.items():
        conditions = sorted(c for c in things[id].get("conditions", ()) if c in TRACKED)
        thing = things[id] | {"conditions": conditions}
        assert {key: thing[key] for key in fields} == fields, id


@each(refused=True)
def test_an_order_is_refused(case):
    with pytest.raises(Refusal) as refusal:
        result_of(case)
    assert refusal.value.code in (
        "action",
        "amount",
        "path",
        "rest",
        "roll",
        "take_10",
        "bull_rush",
    )
