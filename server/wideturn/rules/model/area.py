"""The squares of a burst, a cone and a line."""

from collections.abc import Iterable, Iterator
from enum import auto
from functools import lru_cache
from itertools import groupby

from wideturn.rules.model.fields import Word
from wideturn.rules.model.grid import FEET, Rect

Square = tuple[int, int]
Corner = tuple[int, int]
"""A point of the grid: the north-west one of the square with those coordinates."""


class Compass(Word):
    NORTH = auto()
    NORTH_EAST = auto()
    EAST = auto()
    SOUTH_EAST = auto()
    SOUTH = auto()
    SOUTH_WEST = auto()
    WEST = auto()
    NORTH_WEST = auto()

    @property
    def vector(self) -> tuple[int, int]:
        return ("east" in self) - ("west" in self), ("south" in self) - ("north" in self)


def _feet(east: int, south: int, alternating: bool) -> int:
    short, long = sorted((abs(east), abs(south)))
    return FEET * (long + short // 2 * alternating)


@lru_cache(64)
def _offsets(size: int, alternating: bool) -> tuple[tuple[int, int], ...]:
    """From a corner. The four squares around it are 1 across and 1 along, so none has a 0."""
    side = [n for n in range(-(size // FEET), size // FEET + 1) if n]
    return tuple((x, y) for y in side for x in side if _feet(x, y, alternating) <= size)


def _squares(corner: Corner, offsets: Iterable[tuple[int, int]]) -> list[Square]:
    return [(corner[0] + x - (x > 0), corner[1] + y - (y > 0)) for x, y in offsets]


def burst(corner: Corner, size: int, alternating: bool) -> list[Square]:
    return _squares(corner, _offsets(size, alternating))


def cone(corner: Corner, toward: Compass, size: int, alternating: bool) -> list[Square]:
    dx, dy = toward.vector

    def lies_that_way(x: int, y: int) -> bool:
        if dx and dy:
            return x * dx > 0 and y * dy > 0
        return x * dx + y * dy >= abs(x * dy + y * dx)

    return _squares(corner, (one for one in _offsets(size, alternating) if lies_that_way(*one)))


def line(start: Rect, through: Square, squares: int) -> Iterator[Square]:
    """Those whose inside it crosses, from the middle of `start`, for about so many squares."""
    # In half squares, so that every middle is a whole number.
    x0, y0 = 2 * start.x + start.width, 2 * start.y + start.height
    dx, dy = 2 * through[0] + 1 - x0, 2 * through[1] + 1 - y0
    seen: set[Square] = set()
    for step in range(squares + max(start.width, start.height) + 1):
        along = 2 * step / max(abs(dx), abs(dy))
        near = Rect(int((x0 + dx * along) // 2), int((y0 + dy * along) // 2)).grown(1)
        for x, y in squares_in(near):
            sides = [dx * (2 * y + b - y0) - dy * (2 * x + a - x0) for a in (0, 2) for b in (0, 2)]
            ahead = dx * (2 * x + 1 - x0) + dy * (2 * y + 1 - y0) > 0
            if ahead and min(sides) < 0 < max(sides) and (x, y) not in seen:
                seen.add((x, y))
                yield x, y


def squares_in(rect: Rect) -> Iterator[Square]:
    x, y, width, height = rect
    return ((x + across, y + down) for down in range(height) for across in range(width))


def blocks_of(squares: Iterable[Square]) -> tuple[Rect, ...]:
    """As few rows as hold them, with like rows joined."""
    found: dict[tuple[int, int, int], Rect] = {}
    rows = enumerate(sorted((y, x) for x, y in squares))
    for (y, _), run in groupby(rows, key=lambda one: (one[1][0], one[1][1] - one[0])):
        xs = [x for _, (_, x) in run]
        row = Rect(xs[0], y, len(xs), 1)
        above = found.pop((row.x, row.width, y), row)
        found[row.x, row.width, y + 1] = above.joined(row)
    return tuple(found.values())
