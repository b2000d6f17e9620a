"""What solid objects and thin walls do to a line of attack."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object, Point, Wall
from wideturn.rules.model.space import at_altitude, lies_in, solids_in

WALL_COVER = 4

_HAIR = 1e-4
_INSET = 1e-2


class Cover(NamedTuple):
    behind: str
    """The name of something that is in the way."""
    total: bool


def cover(
    board: Board, own: Rect, other: Rect, altitudes: tuple[int, int], target: str
) -> Cover | None:
    """From the best corner of `own` to the corners of `other`. What is hidden gives none, and
    neither does the target itself, or whatever either of them stands in.
    """
    solids = [
        thing
        for thing in solids_in(board, own.joined(other).grown(1))
        if thing.id != target and all(at_altitude(thing, altitude) for altitude in altitudes)
        if not (lies_in(thing, own) or (isinstance(thing, Object) and thing.rect.overlaps(other)))
    ]
    if not solids:
        return None
    blockers = _best_view(own, other, tuple(map(outline, solids)))
    return Cover(solids[blockers[0]].title, len(blockers) == 4) if blockers else None


Line = tuple[Point, Point]


def outline(solid: Object | Wall) -> Rect | Line:
    return (solid.start, solid.end) if isinstance(solid, Wall) else solid.rect


def is_blocked(line: Line, shapes: Iterable[Rect | Line]) -> bool:
    near = [(0, shape) for shape in shapes if _may_touch(line, 0, shape)]
    return bool(near) and _blocker(line, line, near) is not None


def _blocker(line: Line, inset: Line, shapes: list[tuple[int, Rect | Line]]) -> int | None:
    # A line may graze a block, but not run between two that touch: so try both its sides.
    blocks = [(n, shape) for n, shape in shapes if isinstance(shape, Rect)]
    sides = [next((n for n, one in blocks if side.crosses(one)), None) for side in _sides(line)]
    if sides and None not in sides:
        return sides[0]
    return next((n for n, one in shapes if not isinstance(one, Rect) and _cross(inset, one)), None)


@lru_cache(1024)
def _best_view(own: Rect, other: Rect, shapes: tuple[Rect | Line, ...]) -> list[int]:
    """For each blocked line from the best corner, the number of a shape that blocks it."""
    middles = own.centre, other.centre
    reach = (math.hypot(own.width, own.height) + math.hypot(other.width, other.height)) / 2
    near = [(n, shape) for n, shape in enumerate(shapes) if _may_touch(middles, reach, shape)]
    views = (
        [_blocker((start, end), (inner, far), near) for end, far in _corners(other)]
        for start, inner in _corners(own)
    )
    return min(([n for n in view if n is not None] for view in views), key=len)


def _may_touch(line: Line, reach: float, shape: Rect | Line) -> bool:
    """A quick test that spares most of a town: whether it comes within `reach` of the line."""
    (x1, y1), (x2, y2) = line
    if isinstance(shape, Rect):
        (x, y), radius = shape.centre, math.hypot(shape.width, shape.height) / 2
    else:
        (x, y), radius = shape[0], math.dist(*shape)
    aside = abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1))
    return aside <= (reach + radius) * math.dist(*line)


def _corners(rect: Rect) -> list[tuple[Point, Point]]:
    """Each with a point just inside it, since a thin wall can run along a square's very edge."""
    (x, y, width, height), (cx, cy) = rect, rect.centre
    return [
        (
            (px, py),
            (
                px + math.copysign(_INSET, cx - px) * bool(width),
                py + math.copysign(_INSET, cy - py) * bool(height),
            ),
        )
        for px in (x, x + width)
        for py in (y, y + height)
    ]


def _sides(line: Line) -> list[Wall]:
    """The line moved a hair to its left and to its right, and kept short of its ends."""
    if not (length := math.dist(*line)):
        return []
    (x1, y1), (x2, y2) = line
    dx, dy = (x2 - x1) / length, (y2 - y1) / length
    x1, y1, x2, y2 = x1 + dx * _INSET, y1 + dy * _INSET, x2 - dx * _INSET, y2 - dy * _INSET
    return [
        Wall(start=(x1 - dy * by, y1 + dx * by), end=(x2 - dy * by, y2 + dx * by))
        for by in (-_HAIR, _HAIR)
    ]


def _cross(sight: Line, wall: Line) -> bool:
    def sides(line: Line, ends: Line) -> tuple[float, float]:
        (x1, y1), (x2, y2) = line
        one, two = ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x, y in ends)
        return one, two

    # It is blocked at the joint of two sections, and not by a wall that it only ends on.
    return math.prod(sides(sight, wall)) <= 0 and math.prod(sides(wall, sight)) < 0
