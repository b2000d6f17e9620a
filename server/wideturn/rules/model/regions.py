"""Things filed by where they stand, so that a crowded board is quick to search."""

from collections import defaultdict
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


class Regions:
    def __init__(self, things: Iterable[Thing]) -> None:
        self._filed: dict[_Region, dict[str, Thing]] = defaultdict(dict)
        self._homes: dict[str, list[_Region]] = {}
        for thing in things:
            self.file(thing)

    def file(self, thing: Thing) -> None:
        for region in self._homes.get(thing.id, ()):
            del self._filed[region][thing.id]
        columns, rows = _spans(thing.rect)
        huge = len(columns) * len(rows) > _MOST_REGIONS
        self._homes[thing.id] = [None] if huge else [*product(columns, rows)]
        for region in self._homes[thing.id]:
            self._filed[region][thing.id] = thing

    def near(self, rect: Rect) -> list[Thing]:
        columns, rows = _spans(rect)
        vast = len(columns) * len(rows) > len(self._filed)
        found: dict[str, Thing] = {}
        for region in self._filed if vast else (None, *product(columns, rows)):
            found |= self._filed.get(region, {})
        return [thing for thing in found.values() if rect.overlaps(thing.rect)]
