"""The GM's changes to the things on the board, and to its ground."""

from typing import Annotated, Any

from msgspec import Meta

from wideturn.library.roads import MAX_SEED, Layout
from wideturn.rules.model.current import Current
from wideturn.rules.model.fields import (
    Coordinate,
    Id,
    Ids,
    Name,
)
from wideturn.rules.model.grid import Facing
from wideturn.rules.model.obstacle import Point
from wideturn.rules.model.parts import PullerNumber
from wideturn.rules.model.scene import Block, Terrain
from wideturn.rules.turn.deeds import (
    TurnKey,
)
from wideturn.table.commands.messages.command import Command

Riders = Annotated[list[dict[str, Any]], Meta(max_length=100)]


class Add(Command, frozen=True):
    """From the catalogue, or from figures of the GM's own; x and y are its middle."""

    x: Coordinate
    y: Coordinate
    kind: Name = ""
    puller: Name = "horse"
    facing: Facing | None = None
    """Without one, a vehicle faces along the open way."""
    figures: dict[str, Any] | None = None
    aboard: Riders | None = None
    """With a vehicle's figures. Without any list, it comes with a stock driver."""
    as_is: bool = False
    """They keep their wounds."""
    hidden: bool = False
    seat: Id | None = None
    """Accepts that seat's proposal: the new piece is hers."""


class Copy(Command, frozen=True):
    id: Id


class Edit(Command, frozen=True):
    id: Id
    fields: dict[str, Any]


class Update(Command, frozen=True):
    """Gives a creature newer figures. She keeps her seat, place, wounds and effects."""

    id: Id
    figures: dict[str, Any]
    seat: Id | None = None
    """Accepts that seat's proposal."""


class Right(Command, frozen=True):
    """Sets an overturned vehicle on its wheels, or a fallen team on its feet."""

    id: Id


class Unhitch(Command, frozen=True):
    id: Id
    puller: PullerNumber = 0


class Place(Command, frozen=True):
    id: Id
    x: Coordinate
    y: Coordinate


class Rotate(Command, frozen=True):
    id: Id
    left: bool = False


class Remove(Command, frozen=True):
    ids: Ids


class Reveal(Command, frozen=True):
    turn: TurnKey


class Paint(Command, frozen=True):
    block: Block
    kind: Terrain | None
    """None erases."""
    difficult: bool | None = None
    """By default, mud is."""
    current: Current | None = None


class Build(Command, frozen=True):
    """Fills a block with a catalogue object, in sections."""

    block: Block
    kind: Name
    hidden: bool = False


class DrawWall(Command, frozen=True):
    start: Point
    end: Point
    kind: Name


class Restyle(Command, frozen=True):
    """Builds a thin wall anew, of another material."""

    id: Id
    kind: Name


class Configure(Command, frozen=True):
    """Fields of the scene's setting. Options that are left out stay as they are."""

    fields: dict[str, Any]


class LayOut(Command, frozen=True):
    layout: Layout
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    replace: bool = False
    """Without it, any scenery has it refused with `confirm`."""


class ExtendMap(Command, frozen=True):
    """Adds a stretch to a town or a road that was laid out."""


Changing = Edit | Right | Unhitch | Place | Rotate
Editing = Add | Update | Copy | Remove | Reveal | Changing
Landscaping = Paint | Build | DrawWall | Restyle | Configure
Mapping = LayOut | ExtendMap
