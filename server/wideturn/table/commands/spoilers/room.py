"""Whether a piece has room where it stands, and finding it some."""

import math

from msgspec.structs import replace

from wideturn.library.parking import first_move
from wideturn.rules.collision.targets import must_ram
from wideturn.rules.driving.ground import is_wrong
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.scene import Actor, Patch, Terrain, Thing
from wideturn.rules.model.space import CLEARANCE, in_plain_way, is_solid, nearest
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.table.commands.spoilers.spoiler import editing

_PLACES_TRIED = 2000


def _in_its_way(board: Board, piece: Actor, rect: Rect) -> Thing | None:
    there = (one for one in in_plain_way(board, rect, piece.altitude) if one.id != piece.id)
    if isinstance(piece, Creature):
        return next(filter(is_solid, there), None)
    return next((one for one in there if is_solid(one) or must_ram(piece, one)), None)


def _is_stranded(board: Board, piece: Actor) -> bool:
    x, y = map(math.floor, piece.rect.centre)
    under = board.setting.terrain_at(Rect(x, y))
    return isinstance(piece, Vehicle) and piece.altitude <= CLEARANCE and is_wrong(piece, under)


def why_no_room(board: Board, piece: Actor) -> str | None:
    if other := _in_its_way(board, piece, piece.rect):
        return f"has no room: {other.title} is there"
    if isinstance(piece, Creature):
        return None
    if _is_stranded(board, piece):
        return "is on dry land" if piece.travels is Travels.WATER else "is in deep water"
    ahead = in_plain_way(board, first_move(piece), piece.altitude)
    if solid := next(filter(is_solid, ahead), None):
        return f"is about to run into {solid.title}"
    return None


def make_room(piece: Actor, play: Play) -> None:
    """At the nearest place that will do. With none, the ground under it is changed to suit."""
    board = play.board

    def fits(place: Rect) -> bool:
        if isinstance(piece, Vehicle) and (
            place.x % piece.variant.scale or place.y % piece.variant.scale
        ):
            return False
        free = all(one.id == piece.id for one in in_plain_way(board, place, piece.altitude))
        return free and not why_no_room(board, replace(piece, x=place.x, y=place.y))

    if place := nearest(piece.rect, fits, _PLACES_TRIED):
        editing(piece, x=place.x, y=place.y)(play)
    elif isinstance(piece, Vehicle) and _is_stranded(board, piece):
        kind = Terrain.WATER if piece.travels is Travels.WATER else Terrain.SAND
        patch = Patch(**piece.rect.grown(max(piece.rig))._asdict(), kind=kind)
        board.setting = replace(board.setting, ground=(*board.setting.ground, patch))
    else:
        raise Refusal("map", f"There is no room for {piece.title} nearby. Drag it elsewhere.")
