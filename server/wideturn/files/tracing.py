"""From the lines that a map's maker drew to few straight walls that lie on them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from wideturn.library.building import SECTION
from wideturn.rules.model.obstacle import Point

Segment = tuple[Point, Point]
Area = tuple[Point, Point]
"""A map's north-west and south-east corners."""

SNAP = 0.1
"""A corner this near a grid line is meant to be on it, and must not narrow a street."""
STRAY = 0.15
"""How far from the drawn line a wall may run. It leaves room to snap both ways."""

_BULGE = 0.05
_GRAIN = 0.02
_LONGEST_CHAIN = 500
"""In points, since straightening one takes quadratic time at worst."""


def trace(lines: Iterable[Segment], area: Area) -> Iterator[Segment]:
    for chain in _chains(clipped(lines, area)):
        points = _thinned(chain)
        for first in range(0, len(points) - 1, _LONGEST_CHAIN):
            yield from _straightened(points[first : first + _LONGEST_CHAIN + 1], area)


def clipped(lines: Iterable[Segment], area: Area) -> Iterator[Segment]:
    """The parts on the map, or a hair beyond its edge."""
    for line in lines:
        enters, leaves = part_within(line, area, SNAP)
        if enters < leaves:
            yield between(*line, enters), between(*line, leaves)


def part_within(line: Segment, area: Area, margin: float = 0) -> tuple[float, float]:
    """Where it enters and leaves, as parts of its length. If it misses, it leaves first."""
    enters, leaves = 0.0, 1.0
    for origin, goal, least, most in zip(*line, *area, strict=True):
        low, high, run = least - margin - origin, most + margin - origin, goal - origin
        if run:
            first, last = sorted((low / run, high / run))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low <= 0 <= high:
            leaves = -1
    return enters, leaves


def snapped(point: Point, area: Area) -> Point:
    x, y = (
        float(min(max(round(at) if abs(at - round(at)) <= SNAP else at, least), most))
        for at, least, most in zip(point, *area, strict=True)
    )
    return x, y


def without_overlaps(segments: Iterable[Segment]) -> Iterator[Segment]:
    """Map makers draw back over a line, which would have a vehicle ram it twice."""
    by_line: dict[tuple[float, ...], list[tuple[float, float, Segment]]] = defaultdict(list)
    for segment in segments:
        start, end = sorted(segment)
        length = math.dist(start, end)
        dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        line = round(dx, 3), round(dy, 3), round(start[0] * dy - start[1] * dx, 2)
        by_line[line].append((start[0] * dx + start[1] * dy, length, (start, end)))
    for parts in by_line.values():
        covered = -math.inf
        for at, length, (start, end) in sorted(parts, key=lambda part: (part[0], -part[1])):
            if at + length > covered + _GRAIN:
                yield between(start, end, max(covered - at, 0) / length), end
                covered = at + length


def between(start: Point, end: Point, part: float) -> Point:
    (x1, y1), (x2, y2) = start, end
    return round(x1 + (x2 - x1) * part, 3), round(y1 + (y2 - y1) * part, 3)


def _chains(lines: Iterable[Segment]) -> Iterator[list[Point]]:
    """Joins segments end to end, from one junction or loose end to the next."""
    links: dict[Point, dict[Point, None]] = defaultdict(dict)
    for start, end in lines:
        if start != end:
            links[start][end] = links[end][start] = None
    stops = {point for point, others in links.items() if len(others) != 2}
    # What is left after the stops is rings. A ring's least point is one of its corners.
    for first in [*sorted(stops), *sorted(links)]:
        while links[first]:
            chain = [first]
            while links[here := chain[-1]] and (len(chain) == 1 or here not in stops):
                there, _ = links[here].popitem()
                del links[there][here]
                chain.append(there)
            yield chain


def _thinned(chain: list[Point]) -> list[Point]:
    kept = chain[:1]
    for point in chain[1:-1]:
        if math.dist(kept[-1], point) >= _GRAIN:
            kept.append(point)
    return [*kept, chain[-1]]


def _straightened(points: list[Point], area: Area) -> Iterator[Segment]:
    """Douglas and Peucker's way: split at the point that strays most, until none does."""
    corners, spans = [0], [(0, len(points) - 1)]
    while spans:
        first, last = spans.pop()
        drawn = points[first], points[last]
        wall = snapped(drawn[0], area), snapped(drawn[1], area)
        inner = range(first + 1, last)
        bulge, farthest = max(((distance(points[n], drawn), n) for n in inner), default=(0, 0))
        # A long curve is cut into sections anyway, so they may as well follow it.
        bends = bulge > _BULGE and math.dist(*wall) > SECTION and not _on_a_grid_line(wall)
        if bends or any(distance(points[n], wall) > STRAY for n in inner):
            spans += [(farthest, last), (first, farthest)]
        else:
            corners.append(last)
    ends = (snapped(points[n], area) for n in corners)
    return ((start, end) for start, end in pairwise(ends) if start != end)


def _on_a_grid_line(segment: Segment) -> bool:
    return any(start == end == round(start) for start, end in zip(*segment, strict=True))


def distance(point: Point, segment: Segment) -> float:
    (x, y), ((x1, y1), (x2, y2)) = point, segment
    dx, dy = x2 - x1, y2 - y1
    part = min(max(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy or 1), 0), 1)
    return math.hypot(x - x1 - dx * part, y - y1 - dy * part)
