"""Things filed by where they stand, so that a crowded board is quick to search."""

from collections.abc import Iterable
from itertools import product

from wideturn.rules.model.grid import Rect
from wideturn.rules.model.scene import Thing

_SIDE = 8
_MOST_REGIONS = 100
"""A thing that covers more is looked at in every search."""

_Region = tuple[int, int] | None


def _spans(rect: Rect) -> tuple[range, range]:
    x, y, width, height = rect
    return range(x // _SIDE, (x + width) // _SIDE + 1), range(y // _SIDE, (y + height) // _SIDE + 1)


def _regions_of(rect: Rect) -> list[_Region]:
    columns, rows = _spans(rect)
    return [None] if len(columns) * len(rows) > _MOST_REGIONS else [*product(columns, rows)]


def overlapping(rect: Rect, things: Iterable[Thing]) -> list[Thing]:
    """`Rect.overlaps`, written out, since its calls would take most of a search."""
    west, north, width, height = rect
    east, south, found = west + width, north + height, []
    for thing in things:
        x, y, width, height = thing.rect
        if x < east and y < south and west < x + width and north < y + height:
            found.append(thing)
    return found


class Regions:
    """A region's contents are replaced and never changed, so that copies can share them."""

    def __init__(self, things: Iterable[Thing]) -> None:
        self._filed: dict[_Region, dict[str, Thing]] = {}
        self._homes: dict[str, list[_Region]] = {}
        for thing in things:
            self._homes[thing.id] = _regions_of(thing.rect)
            for region in self._homes[thing.id]:
                self._filed.setdefault(region, {})[thing.id] = thing

    def copy(self) -> "Regions":
        twin = Regions(())
        twin._filed, twin._homes = self._filed.copy(), self._homes.copy()
        return twin

    def file(self, thing: Thing) -> None:
        homes = _regions_of(thing.rect)
        if homes != self._homes.get(thing.id):
            self.discard(thing.id)
            self._homes[thing.id] = homes
        for region in homes:
            self._filed[region] = self._filed.get(region, {}) | {thing.id: thing}

    def discard(self, id: str) -> None:
        for region in self._homes.pop(id, ()):
            self._filed[region] = self._filed[region].copy()
            del self._filed[region][id]

    def near(self, rect: Rect) -> list[Thing]:
        (x, y, width, height), filed = rect, self._filed
        home = x // _SIDE, y // _SIDE
        if home == ((x + width - 1) // _SIDE, (y + height - 1) // _SIDE) and not filed.get(None):
            return overlapping(rect, filed[home].values()) if home in filed else []
        columns, rows = _spans(rect)
        vast = len(columns) * len(rows) > len(filed)
        found: dict[str, Thing] = {}
        for things in filed.values() if vast else map(filed.get, (None, *product(columns, rows))):
            if things:
                found |= things
        return overlapping(rect, found.values()) if found else []
