"""Thin walls as blocks on the grid, so that a whole set of poses can be tested against them.

Cut at every grid line, a wall is pieces that each lie in one square or along one edge. Those tell
exactly what `Wall.crosses` would.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Point, Wall

_HAIR = 1e-9


class Pegs(NamedTuple):
    squares: list[Rect]
    """That a wall runs through. Along a grid line, one has no width or no height."""
    corners: list[Rect]
    """The squares whose north-west corner is less than a square from a wall, along both axes
    together. A diagonal step sweeps just that much around each corner that it never leaves."""


def pegs_of(walls: Iterable[Wall], ground: Rect) -> Pegs:
    """They are complete within `ground`."""
    squares: dict[tuple[int, int, int, int], None] = {}
    cuts: dict[Point, None] = {}
    for wall in walls:
        points = _cuts(wall, ground)
        cuts.update(dict.fromkeys(points))
        for (x1, y1), (x2, y2) in pairwise(points):
            if abs(x2 - x1) + abs(y2 - y1) > _HAIR:
                x, y = (x1 + x2) / 2, (y1 + y2) / 2
                squares[math.floor(x), math.floor(y), math.ceil(x), math.ceil(y)] = None
    corners = dict.fromkeys(corner for point in cuts for corner in _corners_near(*point))
    return Pegs([Rect.between(*square) for square in squares], [Rect(*at) for at in corners])


def shared_corners(before: Rect, after: Rect) -> Rect:
    """The corners that both places touch, each as the square to its south-east."""
    dx, dy = abs(after.x - before.x), abs(after.y - before.y)
    x, y = max(before.x, after.x), max(before.y, after.y)
    return Rect(x, y, before.width - dx + 1, before.height - dy + 1)


def _cuts(wall: Wall, ground: Rect) -> list[Point]:
    """Its ends, and in order between them the points where it passes a grid line."""
    parts = [0.0, 1.0]
    for start, end, least, side in zip(wall.start, wall.end, ground[:2], ground[2:], strict=True):
        first = max(math.floor(min(start, end)) + 1, least)
        last = min(math.ceil(max(start, end)) - 1, least + side)
        parts += ((line - start) / (end - start) for line in range(first, last + 1))
    (x1, y1), (x2, y2) = wall.start, wall.end
    return [(x1 + (x2 - x1) * part, y1 + (y2 - y1) * part) for part in sorted(parts)]


def _corners_near(x: float, y: float) -> Iterator[tuple[int, int]]:
    for east in (math.floor(x), math.ceil(x)):
        for south in (math.floor(y), math.ceil(y)):
            if abs(x - east) + abs(y - south) < 1 - _HAIR:
                yield east, south
