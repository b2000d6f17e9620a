"""What everything that stands on squares has in common."""

from typing import Annotated, Protocol

from msgspec import Meta

from wideturn.rules.model.fields import Altitude, Coordinate, Count, Id, Name, Note, Record

Kind = Annotated[Name, Meta(description="The catalogue entry whose picture it has.")]
Hidden = Annotated[bool, Meta(description="Only the GM sees it.")]
GmNote = Annotated[Note, Meta(description="For the GM alone.")]
Npc = Annotated[bool, Meta(description="The GM's own: no player can take it.")]
SideName = Annotated[Name, Meta(description="Those of another side are foes.")]
RollOff = Annotated[Count, Meta(description="Breaks a tie in initiative.")]
Group = Annotated[Name, Meta(description="Creatures of one group share a turn.")]


class Piece(Record, frozen=True, kw_only=True, dict=True):
    """A record has one base with fields, so a creature, which is a `Body`, states these itself."""

    id: Id
    name: Name = ""
    kind: Kind = ""
    x: Coordinate
    y: Coordinate
    altitude: Altitude = 0
    hidden: Hidden = False
    note: GmNote = ""

    @property
    def title(self) -> str:
        return self.name or self.id


class _HasSide(Protocol):
    @property
    def side(self) -> str: ...


class Sided:
    """A piece that can be a foe or an ally."""

    __slots__ = ()

    def is_foe_of(self: _HasSide, other: _HasSide) -> bool:
        return bool(self.side and other.side) and self.side.casefold() != other.side.casefold()

    def is_ally_of(self: _HasSide, other: _HasSide) -> bool:
        return self.side.casefold() == other.side.casefold() != ""
