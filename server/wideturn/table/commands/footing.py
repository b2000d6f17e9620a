"""Where a new piece can stand, when the square that it was meant for will not do."""

from msgspec.structs import replace

from wideturn.rules.combat.aboard import decks_at
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Terrain
from wideturn.rules.model.space import (
    at_altitude,
    is_solid,
    lies_in,
    nearest,
    onto,
    solids_in,
    standing_at,
)
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.rules.turn.acts.riding import mount_under

_SEARCH = 3000
"""Places that are tried: enough for the longest deck."""
_NEAR_MISS = 3
"""Squares from a hull. Seen whole on a phone, a deck is narrower than a finger."""


def is_deep(board: Board, place: Rect) -> bool:
    return board.setting.terrain_at(place) is Terrain.WATER


def is_walled(board: Board, place: Rect, altitude: int) -> bool:
    solids = solids_in(board, place)
    return any(at_altitude(one, altitude) and lies_in(one, place) for one in solids)


def deck_room(board: Board, deck: Vehicle, new: Creature | Object) -> Rect | None:
    """The nearest place on it that holds nobody and nothing solid, nor an object's like."""
    there = [
        one.rect
        for one in board.load(deck)
        if is_solid(one) or isinstance(one, Creature | type(new))
    ]

    def fits(place: Rect) -> bool:
        return place == onto(deck.hull, place) and not any(map(place.overlaps, there))

    return nearest(onto(deck.hull, new.rect), fits, _SEARCH)


def room_for_a_copy(board: Board, deck: Vehicle, original: Creature | Object) -> Rect | None:
    """None if it is full, and stands where the copy can be put beside it."""
    place = deck_room(board, deck, original)
    if place or not (deck.altitude or is_deep(board, original.rect)):
        return place
    raise Refusal("map", f"There is no room aboard {deck.title} for another.")


def ground_room(board: Board, new: Creature, wet: bool) -> Rect | None:
    """The nearest free ground. It is deep water only if she may be `wet`."""

    def fits(place: Rect) -> bool:
        if is_walled(board, place, new.altitude) or standing_at(board, place, new, None):
            return False
        return not decks_at(board, place) and (wet or not is_deep(board, place))

    return nearest(new.rect, fits, _SEARCH)


def where_meant(board: Board, new: Creature) -> Creature:
    """A tap that just misses a boat is meant for her deck, and none is meant for a wall."""
    if new.aboard or new.altitude or mount_under(board, new):
        return new
    wet = is_deep(board, new.rect)
    if wet and not new.swim and (boat := _boat_beside(board, new)):
        place = deck_room(board, boat, new)
        return replace(new, x=place.x, y=place.y, aboard=boat.id) if place else new
    place = ground_room(board, new, wet) if is_walled(board, new.rect, 0) else None
    return replace(new, x=place.x, y=place.y) if place else new


def _boat_beside(board: Board, new: Creature) -> Vehicle | None:
    def miss(boat: Vehicle) -> int:
        x, y, _, _ = onto(boat.hull, new.rect)
        return max(abs(x - new.x), abs(y - new.y))

    boats = (
        one
        for one in board.every(Vehicle)
        if one.travels is Travels.WATER and not one.wrecked and (new.hidden or not one.hidden)
        if miss(one) <= _NEAR_MISS
    )
    return min(boats, key=lambda one: (one.is_foe_of(new), miss(one), one.id), default=None)
