"""Format 1 went down the order by position. Format 2 lists those who are done."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wideturn.storage.format_2 import Json

_CONTACTS = ("step_aside:", "maneuver:", "damage:", "push:", "push_damage:")
"""How the keys begin of the questions about something in a vehicle's way."""


class _Turn(NamedTuple):
    initiative: float
    people: list[Json]
    rolling: bool = False


def _order(actors: dict[str, Json]) -> dict[str, _Turn]:
    """By their keys."""
    turns, drivers = {}, set()
    for id, one in actors.items():
        if one["type"] == "vehicle" and one["hp"] > -one["width"] * one["length"]:
            drivers.add(driver := one.get("driver"))
            people = [actors[driver]] if driver in actors else []
            turns[id] = _Turn(one.get("initiative") or 0, people, bool(one.get("speed")))
    for id, one in actors.items():
        alive = one["type"] == "creature" and one["hp"] > -one.get("constitution", 10)
        if alive and one.get("initiative") is not None and id not in drivers:
            key = f"group {one['group']}" if one.get("group") else id
            highest, people, _ = turns.get(key) or _Turn(one["initiative"], [])
            people.append(one)
            turns[key] = _Turn(max(highest, one["initiative"]), people)
    return turns


def clock_of(
    old: Json, actors: dict[str, Json], setting: Json, pending: Json | None
) -> tuple[Json, frozenset[str]]:
    """The clock without its `done`, and that."""
    order, key = _order(actors), old.get("turn")
    done = set(old.get("moved", ()))
    for other, turn in order.items():
        if key is not None and (-turn.initiative, other) < (-old.get("initiative", 0), key):
            done.update(one["id"] for one in turn.people if one["hp"] >= 0)
            done.update([other] * turn.rolling)
    people = order[key].people if key in order else []
    clock = {
        "round": old.get("round", 1),
        "turn": key if key in order else None,
        "serial": old.get("serial", 0),
        "waiting": old.get("waiting", []),
        "efforts": [*_efforts(old, people, setting, pending)],
        "reacted": _met(actors, pending) if pending else [],
    }
    return clock, frozenset(done.difference(one["id"] for one in people))


def _efforts(old: Json, people: list[Json], setting: Json, pending: Json | None) -> Iterator[Json]:
    origins = {id: (x, y) for id, x, y in old.get("origins", ())}
    tries: Counter[str] = Counter(old.get("grabs", ()))
    if pending and pending["deed"]["type"] == "TakingReins":
        tries[pending["deed"]["creature"]] -= 1  # The deed now counts itself.
    alternating = setting.get("options", {}).get("diagonals") != "5-5-5"
    for one in people:
        if (id := one["id"]) in origins or tries[id] > 0:
            x, y = origins.get(id, (one["x"], one["y"]))
            shorter, longer = sorted((abs(one["x"] - x), abs(one["y"] - y)))
            feet = 5 * (longer + alternating * (shorter // 2))
            yield {"id": id, "feet": feet, "tries": max(tries[id], 0)}


def _met(actors: dict[str, Json], pending: Json) -> list[str]:
    """Their attacks of opportunity were the GM's to settle. To ask now would undo the move."""
    keys = [f"{key}:" for key, _ in pending.get("answers", ()) if key.startswith(_CONTACTS)]
    creatures = (id for id, one in actors.items() if one["type"] == "creature")
    return sorted(id for id in creatures if any(f":{id}:" in key for key in keys))


def pending_of(old: Json | None, clock: Json) -> Json | None:
    if old is None:
        return None
    match old["deed"]:
        case {"type": "Driving", "declared": declared}:
            put_off = declared["vehicle"] in dict(clock["waiting"])
            deed = {"type": "end_turn"} if put_off else {"type": "drive", "declared": declared}
        case {"type": "TakingReins", "creature": id, "driving": driving, "feats": feats}:
            deed = {"type": "take_reins", "id": id, "driving": driving, "feats": feats}
        case {"type": "Stopping", "vehicle": id, "speed": speed}:
            deed = {"type": "settle", "owed": [[["stop", id], speed]]}
        case _:
            raise ValueError("the move that waits is of no known kind")
    return old | {"deed": deed}
