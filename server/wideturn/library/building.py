"""Walls and rows of houses, cut into sections that break one by one."""

import math
from collections.abc import Iterator
from itertools import pairwise, product

from msgspec.structs import replace

from wideturn.library import catalogue
from wideturn.rules.model.fields import MAX_THINGS, Refusal
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object, Point, Wall

SECTION = 2
"""The squares in a length of wall that has its own hit points."""
_PLOT = 5
"""The squares along a house."""
_IN_SECTIONS = (*catalogue.WALL_KINDS, "outline")


def material_of(kind: str) -> Object:
    if kind not in catalogue.OBJECTS:
        raise Refusal("catalogue", f'The catalogue has no object called "{kind}".')
    return catalogue.OBJECTS[kind]


def sections_of(material: Object, block: Rect) -> Iterator[Object]:
    """Walls come in sections, and houses in plots; anything else fills the block whole."""
    if material.kind == "building":
        # The last house of a row takes up what is left, so that none is a sliver.
        step = least = _PLOT
    else:
        step = SECTION if material.kind in _IN_SECTIONS else max(block.width, block.height)
        least = 1
    if block.width * block.height > step * step * MAX_THINGS:
        raise Refusal("limit", f"A scene holds at most {MAX_THINGS:,} things.")

    def cuts(start: int, length: int) -> Iterator[tuple[int, int]]:
        return pairwise((*range(start, start + max(length - least, 0) + 1, step), start + length))

    rows, columns = cuts(block.y, block.height), cuts(block.x, block.width)
    for (north, south), (west, east) in product(rows, columns):
        yield replace(material, **Rect.between(west, north, east, south)._asdict())


def wall_sections(start: Point, end: Point) -> Iterator[tuple[Point, Point]]:
    """Equal parts, none longer than a section."""
    count = max(math.ceil(math.dist(start, end) / SECTION - 1e-9), 1)
    (x1, y1), (x2, y2) = start, end
    return pairwise(
        (round(x1 + (x2 - x1) * n / count, 4), round(y1 + (y2 - y1) * n / count, 4))
        for n in range(count + 1)
    )


def thin_wall(id: str, kind: str, start: Point, end: Point) -> Wall:
    material = material_of(kind)
    return Wall(
        id=id,
        kind=kind,
        start=start,
        end=end,
        hp=material.hp,
        hardness=material.hardness,
        door=kind == "door",
    )
