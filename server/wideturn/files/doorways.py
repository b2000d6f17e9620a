"""Doors that lie between the grid's lines are slid along their wall, so that pieces fit through."""

import math
from collections.abc import Iterable, Iterator
from itertools import product

from wideturn.files.tracing import SNAP, Segment
from wideturn.rules.model.obstacle import Point


def fitted(walls: Iterable[Segment], doors: Iterable[Segment]) -> tuple[list[Segment], ...]:
    """The walls and the doors, in their order. Each has its lesser end first."""
    all_walls, all_doors = [*walls], [*doors]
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
    return all_walls, all_doors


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
        near = ((side, x + dx, y + dy) for dx, dy in product((0, -1, 1), repeat=2))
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
