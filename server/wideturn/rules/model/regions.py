"""Things filed by where they stand, so that a crowded board is quick to search."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from wideturn.rules.model.grid import Rect
from wideturn.rules.model.scene import Thing

_SIDE = 6
"""Of a region: enough for any creature."""


class Regions:
    def __init__(self, things: Iterable[Thing]) -> None:
        self._filed: dict[tuple[int, int] | None, dict[str, Thing]] = defaultdict(dict)
        self._homes: dict[str, dict[str, Thing]] = {}
        for thing in things:
            self.file(thing)

    def file(self, thing: Thing) -> None:
        """Under its north-west square. Those too large for a region are kept together."""
        x, y, width, height = thing.rect
        self._homes.get(thing.id, {}).pop(thing.id, None)
        home = self._filed[(x // _SIDE, y // _SIDE) if max(width, height) <= _SIDE else None]
        home[thing.id] = thing
        self._homes[thing.id] = home

    def near(self, rect: Rect) -> list[Thing]:
        x, y, width, height = rect
        columns = range(x // _SIDE - 1, (x + width - 1) // _SIDE + 1)
        rows = range(y // _SIDE - 1, (y + height - 1) // _SIDE + 1)
        return [
            thing
            for region in (None, *product(columns, rows))
            for thing in self._filed.get(region, {}).values()
            if rect.overlaps(thing.rect)
        ]
