"""What everything that stands on squares has in common."""

from typing import Annotated

from msgspec import Meta

from wideturn.rules.model.fields import (
    Altitude,
    Coordinate,
    Count,
    Id,
    Initiative,
    Modifier,
    Name,
    Note,
    Record,
)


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
    side: Annotated[Name, Meta(description="Those of another side are foes.")] = ""
    initiative: Initiative | None = None
    initiative_bonus: Modifier = 0
    roll_off: Annotated[Count, Meta(description="Breaks a tie in initiative.")] = 0
    group: Annotated[Name, Meta(description="Creatures of one group share a turn.")] = ""

    def is_foe_of(self, other: "Actor") -> bool:
        return bool(self.side and other.side) and not self.is_ally_of(other)

    def is_ally_of(self, other: "Actor") -> bool:
        return self.side.casefold() == other.side.casefold() != ""
