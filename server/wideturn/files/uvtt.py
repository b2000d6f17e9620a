"""Universal VTT maps: .dd2vtt, .df2vtt and .uvtt."""

import base64
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from wideturn.files import tracing
from wideturn.files.limits import MAX_WALL_POINTS
from wideturn.rules.model import reading
from wideturn.rules.model.fields import MAX_WALLS, Refusal
from wideturn.rules.model.obstacle import Point, Position, Wall
from wideturn.rules.model.scene import Map, MapSide, Scene, Terrain
from wideturn.table.commands.terrain import thin_wall, wall_sections

T = TypeVar("T")

WALL_PREFIX = "map-wall-"
"""Tells the walls that came with a map from those that the GM drew."""


class Vertex(Struct, frozen=True):
    x: Position
    y: Position


class Size(Struct):
    x: MapSide
    y: MapSide


class Resolution(Struct):
    map_size: Size
    map_origin: Vertex = Vertex(0, 0)


class Portal(Struct):
    bounds: Annotated[list[Vertex], Meta(min_length=2)]
    closed: bool = True


class Uvtt(Struct):
    resolution: Resolution
    line_of_sight: list[list[Vertex]] | None = None
    objects_line_of_sight: list[list[Vertex]] | None = None
    portals: list[Portal] | None = None
    image: str | None = None

    @property
    def size(self) -> Point:
        return self.resolution.map_size.x, self.resolution.map_size.y

    def picture(self) -> bytes | None:
        try:
            return base64.b64decode((self.image or "").rpartition(",")[2]) or None
        except ValueError:
            raise Refusal("file", 'The map\'s field "image" is not base64.') from None

    def scene(self) -> Scene:
        walls = _within_limit(chain(self._walls(), self._doors()))
        return Scene(
            terrain=Terrain.PAPER,
            map=Map(width=self.size[0], height=self.size[1]),
            walls=tuple(replace(wall, id=f"{WALL_PREFIX}{n}") for n, wall in enumerate(walls, 1)),
        )

    def _on_map(self, vertex: Vertex) -> Point:
        origin = self.resolution.map_origin
        return vertex.x - origin.x, vertex.y - origin.y

    def _walls(self) -> Iterator[Wall]:
        """Outlines of objects count alike, since some programs put every wall among them."""
        outlines = [*(self.line_of_sight or ()), *(self.objects_line_of_sight or ())]
        if sum(map(len, outlines)) > MAX_WALL_POINTS:
            raise Refusal("limit", f"The map's walls have more than {MAX_WALL_POINTS:,} points.")
        lines = (line for outline in outlines for line in pairwise(map(self._on_map, outline)))
        for segment in tracing.without_overlaps(_within_limit(tracing.trace(lines, self.size))):
            for start, end in wall_sections(*segment):
                yield thin_wall("", "masonry_wall", start, end)

    def _doors(self) -> Iterator[Wall]:
        """A portal that lets light through is most often a window, so it too starts shut."""
        seen = set()
        for portal in self.portals or ():
            bounds = self._on_map(portal.bounds[0]), self._on_map(portal.bounds[-1])
            for ends in tracing.clipped([bounds], self.size):
                start, end = sorted(tracing.snapped(point, self.size) for point in ends)
                if start != end and (start, end) not in seen:
                    seen.add((start, end))
                    door = thin_wall("", "door", start, end)
                    yield door if portal.closed else replace(door, name="Window")


def is_uvtt(raw: Any) -> bool:
    return isinstance(raw, dict) and ("resolution" in raw or "line_of_sight" in raw)


def read(raw: Any) -> Uvtt:
    if not is_uvtt(raw):
        raise Refusal("file", 'The file is not a Universal VTT map: it has no "resolution".')
    # Its "format" counts versions of its own, and all of them are read alike.
    return reading.read({**raw, "format": None}, Uvtt)


def _within_limit(walls: Iterable[T]) -> list[T]:
    taken = list(islice(walls, MAX_WALLS + 1))
    if len(taken) > MAX_WALLS:
        raise Refusal("limit", f"The map has more than {MAX_WALLS:,} sections of wall.")
    return taken
