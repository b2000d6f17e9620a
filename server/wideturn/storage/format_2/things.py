"""Vehicles and creatures keep every figure that they had, and gain the new ones of their kind."""

from collections.abc import Collection

from wideturn.storage.format_2 import Json, figures


def with_figures(thing: Json, side: str) -> Json:
    kind, gained = thing.get("kind", ""), Json(side=side)
    if thing["type"] == "vehicle":
        gained["team"] = [*map(_puller, thing.get("team", ()))]
        if kind in figures.DEVICES:
            gained |= {"parts": _parts(kind, thing.get("conditions", ()))}
            gained |= {"all_sail": kind == "glider"}
    elif kind in figures.CREATURES:
        gained |= zip(figures.CREATURE_COLUMNS, figures.CREATURES[kind], strict=True)
        gained["attacks"] = figures.ATTACKS[kind]
    return thing | gained


def _puller(puller: Json) -> Json:
    if (row := figures.PULLERS.get(puller.get("kind", "horse"))) is None:
        return puller
    gained = dict(zip(figures.PULLER_COLUMNS, row, strict=True))
    return puller | gained | {"max_hp": max(gained["max_hp"], puller["hp"])}


def _parts(kind: str, conditions: Collection[str]) -> Json:
    parts: Json = {"device": dict(zip(figures.DEVICE_COLUMNS, figures.DEVICES[kind], strict=True))}
    if kind in figures.POWERS:
        parts["propulsion"] = dict(zip(figures.POWER_COLUMNS, figures.POWERS[kind], strict=True))
    for name, part in parts.items():
        if f"{name}_destroyed" in conditions:
            part["hp"] = 0
        elif f"{name}_broken" in conditions:
            part["hp"] = (part["max_hp"] - 1) // 2
    return parts


def sides(actors: dict[str, Json], seated: Collection[str], racing: bool) -> dict[str, str]:
    """Of those that have one. `seated` are the seats' pieces. A vehicle goes with its driver."""
    found = {id: "Foes" for id, one in actors.items() if one.get("kind") in figures.MONSTERS}
    party = "" if racing else "Party"
    found |= {id: party for id in seated if id in actors}
    for id, one in actors.items():
        if (driver := one.get("driver")) and (id in found or driver in found):
            found[id] = found[driver] = party if id in seated else found[driver]
    return found
