"""Making doors passable: no wall runs on behind one, and each lies on whole squares."""

import math
from collections.abc import Iterable, Iterator
from itertools import product

from wideturn.files.tracing import SNAP, Segment, between, part_within
from wideturn.rules.model.obstacle import Point, Wall
from wideturn.rules.model.regions import Regions

_BEHIND = 0.25
"""How near to a door a wall runs that is meant to be the door's own."""
_MOST_SLANT = math.tan(math.radians(30))
_MOST_DOORS = 200
"""Of those around one wall, so that a heap of both does not take quadratic time."""


def fitted(walls: Iterable[Segment], doors: Iterable[Segment]) -> tuple[list[Segment], ...]:
    """The walls and the doors, in their order. Each has its lesser end first."""
    all_doors = [*doors]
    all_walls = _opened(walls, all_doors)
    for axis in (0, 1):
        beside = _Walls(all_walls, axis)
        for leaves in _doorways(all_doors, axis):
            first = _ends(all_doors[leaves[0]], axis)[0]
            last = _ends(all_doors[leaves[-1]], axis)[1]
            if span := beside.make_way(first, last):
                scale = (span[1] - span[0]) / (last[axis] - first[axis])
                for leaf in leaves:
                    start, end = sorted(
                        _moved(point, axis, span[0] + (point[axis] - first[axis]) * scale)
                        for point in all_doors[leaf]
                    )
                    all_doors[leaf] = start, end
    return _opened(all_walls, all_doors), all_doors


def _opened(walls: Iterable[Segment], doors: list[Segment]) -> list[Segment]:
    """What is left of the walls without their parts behind a door."""
    filed = Regions(Wall(id=str(n), start=start, end=end) for n, (start, end) in enumerate(doors))
    left = []
    for wall in walls:
        around = filed.near(Wall(start=wall[0], end=wall[1]).rect)[:_MOST_DOORS]
        gaps = sorted(filter(None, (_behind(wall, doors[int(door.id)]) for door in around)))
        reached, least = 0.0, SNAP / math.dist(*wall) if gaps else 0
        for first, last in [*gaps, (1.0, 1.0)]:
            if first - reached > least:
                left.append((between(*wall, reached), between(*wall, first)))
            reached = max(reached, last)
    return left


def _behind(wall: Segment, door: Segment) -> tuple[float, float] | None:
    """From where to where, as parts of the wall's length."""
    (x1, y1), (x2, y2), width = *door, math.dist(*door)
    dx, dy = (x2 - x1) / width, (y2 - y1) / width
    start, end = (((x - x1) * dx + (y - y1) * dy, (y - y1) * dx - (x - x1) * dy) for x, y in wall)
    along, across = abs(end[0] - start[0]), abs(end[1] - start[1])
    if across >= along * _MOST_SLANT:
        return None
    first, last = part_within((start, end), ((0, -_BEHIND), (width, _BEHIND)))
    return (first, last) if (last - first) * along > SNAP else None


class _Walls:
    """Those that run along one axis, found by their ends."""

    def __init__(self, walls: list[Segment], axis: int) -> None:
        self._walls, self._axis = walls, axis
        self._by_end = {
            (side, round(x / SNAP), round(y / SNAP)): n
            for n, wall in enumerate(walls)
            if _runs_along(wall, axis)
            for side, (x, y) in enumerate(_ends(wall, axis))
        }

    def make_way(self, first: Point, last: Point) -> tuple[int, int] | None:
        """Moves the gap between two points onto whole squares, if it is not and there is room."""
        axis = self._axis
        low, high = first[axis], last[axis]
        squares = math.floor(high - low + 2 * SNAP)
        if not squares or math.ceil(low) + squares <= high:
            return None
        before, after = self._ending_at(first, 1), self._ending_at(last, 0)
        least = low if before is None else self._far_end(before, 0)[axis] + SNAP
        most = high if after is None else self._far_end(after, 1)[axis] - SNAP
        nearest = (low + high - squares) / 2
        starts = sorted((math.floor(nearest), math.ceil(nearest)), key=lambda s: abs(s - nearest))
        start = next((start for start in starts if least <= start <= most - squares), None)
        if start is None:
            return None
        self._join(before, 0, first, start)
        self._join(after, 1, last, start + squares)
        return start, start + squares

    def _ending_at(self, point: Point, side: int) -> int | None:
        x, y = (round(at / SNAP) for at in point)
        along, across = (0, -1, 1), (0, -1, 1, -2, 2, -3, 3)
        offsets = product(across, along) if self._axis else product(along, across)
        near = ((side, x + dx, y + dy) for dx, dy in offsets)
        return next((self._by_end[key] for key in near if key in self._by_end), None)

    def _far_end(self, wall: int, side: int) -> Point:
        return _ends(self._walls[wall], self._axis)[side]

    def _join(self, wall: int | None, side: int, jamb: Point, to: int) -> None:
        """Where no wall runs up to the door, a stub fills what the door leaves."""
        moved = _moved(jamb, self._axis, to)
        start, end = sorted((jamb if wall is None else self._far_end(wall, side), moved))
        if wall is not None:
            self._walls[wall] = start, end
        elif start != end:
            self._walls.append((start, end))


def _doorways(doors: list[Segment], axis: int) -> Iterator[list[int]]:
    """The leaves of a double door move as one."""
    along = [(_ends(door, axis), n) for n, door in enumerate(doors) if _runs_along(door, axis)]
    along.sort(key=lambda door: (round(door[0][0][1 - axis] / SNAP), door[0][0][axis]))
    leaves: list[int] = []
    reached = (math.inf, math.inf)
    for (start, end), n in along:
        if leaves and math.dist(reached, start) > SNAP:
            yield leaves
            leaves = []
        leaves.append(n)
        reached = end
    if leaves:
        yield leaves


def _runs_along(segment: Segment, axis: int) -> bool:
    start, end = segment
    return abs(end[1 - axis] - start[1 - axis]) <= SNAP < abs(end[axis] - start[axis])


def _ends(segment: Segment, axis: int) -> list[Point]:
    return sorted(segment, key=lambda point: point[axis])


def _moved(point: Point, axis: int, to: float) -> Point:
    at = round(float(to), 3)
    return (point[0], at) if axis else (at, point[1])
