"""Objects that fill squares, and thin walls that run between any two points."""

import math
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import force_setattr

from wideturn.rules.model.cached import cached
from wideturn.rules.model.effect import Duration
from wideturn.rules.model.fields import (
    MAX_COORDINATE,
    UNSTATED,
    Altitude,
    Count,
    Extent,
    FullHitPoints,
    HitPoints,
    Id,
    Modifier,
    Name,
    Note,
    Record,
    unstated,
)
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.piece import Piece
from wideturn.rules.model.size import Size

Position = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Point = tuple[Position, Position]

_HAIR = 1e-9


def _state(hp: int, max_hp: int) -> str:
    if hp <= 0:
        return "destroyed"
    return "damaged" if hp < max_hp else "sound"


class Object(Piece, frozen=True, kw_only=True, tag="object"):
    hp: HitPoints
    max_hp: FullHitPoints = field(default_factory=unstated)
    width: Extent = 1
    height: Extent = 1
    solid: bool = False
    size: Size = Size.MEDIUM
    hardness: Count = 0
    ac: Modifier = 5
    cmd: Modifier = 5
    rises: Annotated[Altitude, Meta(description="Feet from its base to its top.")] = 0
    aboard: Annotated[Id | None, Meta(description="The vehicle that carries it.")] = None
    hazard: Annotated[Hazard | None, Meta(description="It is entered, and never hit.")] = None
    covers: Annotated[
        tuple[Rect, ...],
        Meta(max_length=200, description="A hazard's blocks, from its corner. Default: all of it."),
    ] = ()
    rounds: Annotated[Duration | None, Meta(description="Those left. Default: it stays.")] = None
    row: Annotated[Name, Meta(description="Objects of one row are a wall, with one label.")] = ""

    def __post_init__(self) -> None:
        if self.max_hp == UNSTATED:
            force_setattr(self, "max_hp", max(self.hp, 1))

    @cached
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)

    @cached
    def blocks(self) -> tuple[Rect, ...]:
        return tuple(one.moved(self.x, self.y) for one in self.covers) or (self.rect,)

    def touches(self, rect: Rect) -> bool:
        return any(map(rect.overlaps, self.blocks))

    @property
    def portable(self) -> bool:
        return not (self.solid or self.hazard)

    @property
    def state(self) -> str:
        return _state(self.hp, self.max_hp)


class Wall(Record, frozen=True, kw_only=True, dict=True, tag="wall"):
    """A solid object with no thickness. Its figures default to those of masonry."""

    id: Annotated[str, Meta(max_length=64, description="Default: numbered.")] = ""
    name: Name = ""
    kind: Name = "masonry_wall"
    start: Point = field(name="from")
    end: Point = field(name="to")
    hp: HitPoints = 90
    max_hp: FullHitPoints = field(default_factory=unstated)
    hardness: Count = 8
    ac: Modifier = 5
    door: bool = False
    open: bool = False
    hidden: bool = False
    note: Note = ""

    def __post_init__(self) -> None:
        if self.max_hp == UNSTATED:
            force_setattr(self, "max_hp", max(self.hp, 1))

    @property
    def title(self) -> str:
        return self.name or ("Door" if self.door else "Wall")

    @property
    def state(self) -> str:
        return _state(self.hp, self.max_hp)

    @cached
    def rect(self) -> Rect:
        """Every square that the wall touches, and perhaps more."""
        (x1, y1), (x2, y2) = self.start, self.end
        return Rect.between(*map(math.floor, (x1, y1, x2, y2))).grown(1)

    @property
    def span(self) -> Rect:
        """The squares that it runs through. Along a grid line, that has no width or no height."""
        (x1, x2), (y1, y2) = map(sorted, zip(self.start, self.end, strict=True))
        return Rect.between(math.floor(x1), math.floor(y1), math.ceil(x2), math.ceil(y2))

    def crosses(self, rect: Rect, dx: int = 0, dy: int = 0) -> bool:
        """Whether it runs through the inside of the ground that `rect` covers moving by dx, dy."""
        x, y, width, height = rect.joined(rect.moved(dx, dy))
        # That ground is where two bands overlap, or three when the move is diagonal.
        bands = [(1, 0, x, x + width), (0, 1, y, y + height)]
        if dx and dy:
            corners = [
                cx * dy - cy * dx
                for cx in (rect.x, rect.x + rect.width)
                for cy in (rect.y, rect.y + rect.height)
            ]
            bands.append((dy, -dx, min(corners), max(corners)))
        enters, leaves = 0.0, 1.0
        for ax, ay, low, high in bands:
            start = ax * self.start[0] + ay * self.start[1]
            run = ax * self.end[0] + ay * self.end[1] - start
            if abs(run) > _HAIR:
                first, last = sorted([(low - start) / run, (high - start) / run])
                enters, leaves = max(enters, first), min(leaves, last)
            elif not low + _HAIR < start < high - _HAIR:
                return False
        return leaves - enters > _HAIR
