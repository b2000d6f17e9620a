"""What everything that stands on squares has in common."""

from typing import Annotated

from msgspec import Meta

from wideturn.rules.model.fields import Altitude, Coordinate, Id, Modifier, Name, Note, Record


class Piece(Record, frozen=True, kw_only=True, dict=True):
    id: Id
    name: Name = ""
    kind: Annotated[Name, Meta(description="The catalogue entry whose picture it has.")] = ""
    x: Coordinate
    y: Coordinate
    altitude: Altitude = 0
    hidden: Annotated[bool, Meta(description="Only the GM sees it.")] = False
    note: Annotated[Note, Meta(description="For the GM alone.")] = ""

    @property
    def title(self) -> str:
        return self.name or self.id


class Actor(Piece, frozen=True, kw_only=True):
    """A piece that can take turns."""

    colour: Name = ""
    npc: Annotated[bool, Meta(description="The GM's own: no player can take it.")] = False
    initiative: Annotated[float, Meta(ge=-2000, le=2000)] | None = None
    initiative_bonus: Modifier = 0
    group: Annotated[Name, Meta(description="Creatures of one group share a turn.")] = ""
