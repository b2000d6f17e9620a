"""All that the lab's page is sent."""

from collections.abc import Iterable
from itertools import product

from wideturn.lab import parameters, swerves, turns
from wideturn.lab.bench import DRIVER, Bench, build_thing
from wideturn.lab.diagram import View
from wideturn.lab.parameters import CUSTOM, NO_TEAM, Placed
from wideturn.lab.presets import PRESETS
from wideturn.lab.resolving import resolution
from wideturn.library import catalogue
from wideturn.rules.collision.targets import must_ram
from wideturn.rules.driving.turning import turning_area
from wideturn.rules.model.fields import MAX_LENGTH
from wideturn.rules.model.grid import FEET, Facing, Rect
from wideturn.rules.model.scene import Scene
from wideturn.table import dice
from wideturn.table.views.view import looks

_SHELF = ("commoner", "goblin", "ogre", "crate", "masonry_wall", "tree")
_NEARBY = range(-8, 9)


def view(pairs: Iterable[tuple[str, str]], throw: dice.Throw = dice.throw) -> View:
    setup, spelt_out = parameters.read(pairs)
    bench = Bench.of(setup)
    vehicle, board = bench.vehicle, bench.board()
    lesson = (turns if setup.tab == "turns" else swerves).lesson(bench)
    resolved = resolution(bench, throw) if setup.tab == "turns" else None
    if resolved:
        lesson.diagrams[-1].verdicts |= resolved.pop("verdicts")
    pulled = setup.vehicle == CUSTOM or catalogue.DESIGNS[setup.vehicle].harness
    return {
        "parameters": spelt_out,
        "setup": setup,
        "title": lesson.title,
        "walk": lesson.walk,
        "diagrams": lesson.diagrams,
        "frame": lesson.frame,
        "setting": board.setting,
        "vehicle": looks(vehicle),
        "driver": looks(board.things[DRIVER]),
        "axes": [vehicle.facing.right.vector, vehicle.facing.vector],
        "things": [
            looks(thing) | {"may_push": not must_ram(vehicle, thing)} for thing in bench.things
        ],
        "sequence": bench.course.sequence,
        "resolution": resolved,
        "shelf": _shelf(bench),
        "choices": {
            "presets": [(key, preset.name, preset.about) for key, preset in PRESETS.items()],
            "vehicles": [
                (CUSTOM, "Any size"),
                *((k, d.name) for k, d in catalogue.DESIGNS.items()),
            ],
            "teams": [NO_TEAM, *(catalogue.PULLERS if pulled else ())],
            "facings": list(Facing),
            "speeds": list(range(FEET, vehicle.top_speed + 1, FEET)),
            "longest": MAX_LENGTH,
        },
    }


def scene(pairs: Iterable[tuple[str, str]]) -> Scene:
    """The set-up as it is before the turn, for a table."""
    bench = Bench.of(parameters.read(pairs)[0])
    preset = PRESETS.get(bench.setup.preset or "")
    return bench.board().scene(preset.name if preset else "From the lab")


def _shelf(bench: Bench) -> list[View]:
    """What can be added, each on free squares as near the middle of the turning area as can be."""
    if len(bench.things) == parameters.MAX_THINGS:
        return []
    vehicle = bench.vehicle
    area = turning_area(vehicle.rig, vehicle.pose, bench.setup.turn == "left")
    right, ahead = map(int, vehicle.rig.locate(vehicle.pose, area).centre)
    offsets = sorted(product(_NEARBY, _NEARBY), key=lambda by: by[0] ** 2 + by[1] ** 2)
    taken: list[Rect] = [thing.rect for thing in (vehicle, *bench.things)]

    def is_free(placed: Placed) -> bool:
        return not any(map(build_thing(vehicle, placed).rect.overlaps, taken))

    shelf = []
    for kind in _SHELF:
        places = (Placed(kind, right + dx, ahead + dy) for dx, dy in offsets)
        placed = next(filter(is_free, places), Placed(kind, right, ahead))
        shelf.append({"thing": looks(build_thing(vehicle, placed)), "placed": placed})
    return shelf
