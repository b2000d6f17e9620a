"""How far from the party the GM is putting a piece, so that she counts no squares."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wideturn.library.creatures import PARTY
from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.model.berthing import charted
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.fields import Coordinate, Id, Record, Refusal
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.seats import Viewer
from wideturn.table.state import State

_Side = Annotated[int, Meta(ge=1, le=10_000)]


class Placing(Record, frozen=True):
    x: Coordinate
    y: Coordinate
    width: _Side = 1
    height: _Side = 1
    id: Id | None = None
    """The piece that would be there. With none, it is a new one of that width and height."""


class Spacing(Struct):
    feet: int = 0
    to: str | None = None
    """The name of what it is measured to. None if there is nothing worth saying."""


def spacing(state: State, viewer: Viewer, at: Placing) -> Spacing:
    if not viewer.is_gm:
        raise Refusal("forbidden", "Only the GM can do that.")
    board = state.game.board
    piece = board.thing(at.id) if at.id else None
    if isinstance(piece, Wall) or getattr(piece, "aboard", None):
        return Spacing()
    if piece:
        piece = replace(piece, x=at.x, y=at.y)
        piece = charted(piece) if isinstance(piece, Vehicle) and piece.berth else piece

    def feet(other: Actor) -> int:
        if piece:
            return gap_to(board, piece, other).feet(board.options)
        squares = other.hull if isinstance(other, Vehicle) else other.rect
        return Gap.between(Rect(at.x, at.y, at.width, at.height), squares).feet(board.options)

    nearest = min(_measured_to(board, piece), key=feet, default=None)
    return Spacing(feet(nearest), nearest.title) if nearest and feet(nearest) > FEET else Spacing()


def _measured_to(board: Board, piece: Thing | None) -> list[Actor]:
    """The party, or for one of the party its foes. Before there are sides, any vehicle."""
    own = piece.id if piece else None
    fleet: list[Actor] = [one for one in board.every(Vehicle) if one.id != own]
    afoot = (one for one in board.every(Creature) if not (one.aboard or board.rider_of(one)))
    others = [*fleet, *(one for one in afoot if one.id != own)]
    if isinstance(piece, Actor) and piece.side == PARTY:
        sideless = [one for one in fleet if not one.side and isinstance(piece, Vehicle)]
        return [one for one in others if one.is_foe_of(piece)] or sideless
    return [one for one in others if one.side == PARTY] or fleet
