"""Universal VTT maps: .dd2vtt, .df2vtt and .uvtt."""

import binascii
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from wideturn.files import doorways, tracing
from wideturn.files.limits import MAX_WALL_POINTS
from wideturn.files.tracing import Area, Segment
from wideturn.library.building import thin_wall, wall_sections
from wideturn.rules.model import reading
from wideturn.rules.model.fields import MAX_COORDINATE, MAX_WALLS, Refusal
from wideturn.rules.model.obstacle import Point, Position, Wall
from wideturn.rules.model.scene import Map, MapSide, Scene, Terrain

T = TypeVar("T")

WALL_PREFIX = "map-wall-"
"""Tells the walls that came with a map from those that the GM drew."""


class Vertex(Struct, frozen=True):
    """Programs write NaN, null and the like for a point that they have lost."""

    x: Any = None
    y: Any = None


class Origin(Struct, frozen=True):
    x: Position
    y: Position


class MapSize(Struct):
    x: MapSide
    y: MapSide


class Resolution(Struct):
    map_size: MapSize
    map_origin: Origin = Origin(0, 0)


Outline = list[Vertex | None]


class Portal(Struct):
    bounds: Outline | None = None
    closed: bool | None = None


class Uvtt(Struct):
    resolution: Resolution
    version: Any = None
    line_of_sight: list[Outline | None] | None = None
    objects_line_of_sight: list[Outline | None] | None = None
    portals: list[Portal | None] | None = None
    image: str | None = None

    @property
    def map(self) -> Map:
        """The file's grid is on its whole numbers, so a picture may begin within a square."""
        size, origin = self.resolution.map_size, self.resolution.map_origin
        x, y = self._placed(origin.x, origin.y)
        return Map(width=size.x, height=size.y, x=round(x, 3) or 0, y=round(y, 3) or 0)

    def take_picture(self) -> bytes | None:
        """The text goes, to leave its memory for decoding."""
        text, self.image = self.image or "", None
        text = text.rpartition(",")[2]
        try:
            return binascii.a2b_base64(text) or None
        except ValueError:
            raise Refusal("file", 'The map\'s field "image" is not base64.') from None

    def scene(self) -> Scene:
        map = self.map
        area = (map.x, map.y), (map.x + map.width, map.y + map.height)
        portals = self._portals(area)
        lines, doors = doorways.fitted(self._lines(area), _within_limit(portals))
        sections = (section for line in lines for section in wall_sections(*line))
        masonry = (thin_wall("", "masonry_wall", *section) for section in sections)
        hung = (self._door(*door) for door in zip(doors, portals.values(), strict=True))
        walls = enumerate(_within_limit(chain(masonry, hung)), 1)
        return Scene(
            terrain=Terrain.PAPER,
            map=map,
            walls=tuple(replace(wall, id=f"{WALL_PREFIX}{n}") for n, wall in walls),
        )

    def notes(self) -> tuple[str, ...]:
        notes, portals = [], [bounds for bounds, _ in self._doorways]
        if lost := sum(self._on_map(one) is None for one in chain(*self._outlines, *portals)):
            points, it = ("One point has", "it") if lost == 1 else (f"{lost:,} points have", "them")
            notes.append(
                f"{points} no position in the file, so the walls or doors at {it} were left out."
            )
        if bare := len(self.portals or ()) - len(portals):
            doors, it = (
                ("One door has", "it was") if bare == 1 else (f"{bare:,} doors have", "they were")
            )
            notes.append(f'{doors} no two "bounds" in the file, so {it} left out.')
        return tuple(notes)

    @property
    def _outlines(self) -> list[Outline]:
        """Those of objects count alike, since some programs put every wall among them."""
        return [*filter(None, chain(self.line_of_sight or (), self.objects_line_of_sight or ()))]

    @property
    def _doorways(self) -> list[tuple[Outline, bool]]:
        """The ends of each portal that has two, with whether it is closed."""
        return [
            ([portal.bounds[0], portal.bounds[-1]], portal.closed is not False)
            for portal in self.portals or ()
            if portal and portal.bounds and len(portal.bounds) > 1
        ]

    def _placed(self, x: float, y: float) -> Point:
        origin = self.resolution.map_origin
        return x - math.floor(round(origin.x, 3)), y - math.floor(round(origin.y, 3))

    def _on_map(self, vertex: Vertex | None) -> Point | None:
        x, y = (_number(vertex.x), _number(vertex.y)) if vertex else (None, None)
        return None if x is None or y is None else self._placed(x, y)

    def _segments(self, outline: Outline) -> Iterator[Segment]:
        pairs = pairwise(map(self._on_map, outline))
        return ((start, end) for start, end in pairs if start and end)

    def _lines(self, area: Area) -> Iterator[Segment]:
        if sum(map(len, self._outlines)) > MAX_WALL_POINTS:
            raise Refusal("limit", f"The map's walls have more than {MAX_WALL_POINTS:,} points.")
        lines = chain.from_iterable(map(self._segments, self._outlines))
        return tracing.without_overlaps(_within_limit(tracing.trace(lines, area)))

    def _portals(self, area: Area) -> dict[Segment, bool]:
        """Each once, with whether it is closed."""
        found: dict[Segment, bool] = {}
        for bounds, closed in self._doorways:
            for ends in tracing.clipped(self._segments(bounds), area):
                start, end = sorted(tracing.snapped(point, area) for point in ends)
                if start != end:
                    found.setdefault((start, end), closed)
        return found

    def _door(self, ends: Segment, closed: bool) -> Wall:
        """Before version 1.0, one that is not closed only lets light through."""
        door = thin_wall("", "door", *ends)
        if closed:
            return door
        stands_open = (_number(self.version) or 0) >= 1
        return replace(door, open=True) if stands_open else replace(door, name="Window")


def _number(value: Any) -> float | None:
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(value, bool) and abs(number := float(value)) <= MAX_COORDINATE:
            return number
    return None


def is_uvtt(raw: Any) -> bool:
    return isinstance(raw, dict) and ("resolution" in raw or "line_of_sight" in raw)


def read(raw: Any) -> Uvtt:
    if not is_uvtt(raw):
        raise Refusal("file", 'The file is not a Universal VTT map: it has no "resolution".')
    # Its "format" counts versions of its own, not those of our files.
    return reading.read({**raw, "format": None, "version": raw.get("format")}, Uvtt)


def _within_limit(walls: Iterable[T]) -> list[T]:
    taken = list(islice(walls, MAX_WALLS + 1))
    if len(taken) > MAX_WALLS:
        raise Refusal("limit", f"The map has more than {MAX_WALLS:,} sections of wall.")
    return taken
