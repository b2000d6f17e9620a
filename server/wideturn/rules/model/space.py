"""What is in the way of what."""

from collections.abc import Callable, Iterator
from itertools import chain, count, islice

from msgspec.structs import replace

from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle

CLEARANCE = 10
"""Feet of altitude beyond which two things pass each other."""


def is_target(thing: Thing) -> bool:
    match thing:
        case Vehicle():
            return not thing.destroyed
        case Creature():
            return not (thing.aboard or thing.mount or thing.dead)
        case Object():
            return thing.hp > 0 and not (thing.aboard or thing.hazard)
        case Wall():
            return thing.hp > 0 and not thing.open


def is_solid(thing: Thing) -> bool:
    return type(thing) is Wall or (type(thing) is Object and thing.solid)


def heights(thing: Thing) -> tuple[int, int]:
    """The altitudes of its base and its top."""
    base = 0 if isinstance(thing, Wall) else thing.altitude
    return base, base + thing.rises if isinstance(thing, Object) else base


def at_altitude(thing: Thing, altitude: int) -> bool:
    base, top = heights(thing)
    return base - CLEARANCE <= altitude <= top + CLEARANCE


def lies_in(thing: Thing, rect: Rect) -> bool:
    return thing.crosses(rect) if isinstance(thing, Wall) else thing.rect.overlaps(rect)


def blocks(thing: Thing, rect: Rect, dx: int, dy: int) -> bool:
    """Whether it is in the way of whatever fills `rect` and moves by dx, dy."""
    if isinstance(thing, Wall):
        return thing.crosses(rect, dx, dy)
    return thing.rect.overlaps(rect.moved(dx, dy))


def in_plain_way(
    board: Board, rect: Rect, altitude: int = 0, only: Callable[[Thing], bool] | None = None
) -> list[Thing]:
    """What can be seen to stand on these squares."""
    near = filter(only, board.around(rect))
    there = (thing for thing in near if is_target(thing) and not thing.hidden)
    return [thing for thing in there if at_altitude(thing, altitude) and lies_in(thing, rect)]


def hazards_in(
    board: Board, rect: Rect, altitude: int = 0, deck: Vehicle | None = None
) -> list[Object]:
    """In order of id, hidden ones too. Those on a deck are only for whoever is aboard."""
    there = [one for one in board.around(rect) if type(one) is Object and one.hazard]
    if not (there or deck):
        return []
    level = [one for one in there if at_altitude(one, altitude)]
    if deck:
        # What lies low on the ground is under her deck.
        level = [one for one in level if not (one.hazard and one.hazard.lies_low)]
        level += [one for one in board.fixtures(deck) if one.hazard]
    felt = (one for one in level if one.hazard and one.hazard.hinders and one.hp > 0)
    return sorted((one for one in felt if one.touches(rect)), key=lambda one: one.id)


def solids_in(board: Board, rect: Rect) -> list[Object | Wall]:
    """Those that can be seen, on the ground and on decks, in order of id."""
    near = board.around(rect)
    decks = (one for one in near if isinstance(one, Vehicle) and not one.hidden)
    raised = [
        replace(one, aboard=None, altitude=deck.altitude)
        for deck in decks
        for one in board.fixtures(deck)
        if one.solid
    ]
    found = (one for one in (*near, *raised) if isinstance(one, Object | Wall) and is_solid(one))
    return sorted((one for one in found if is_target(one) and not one.hidden), key=lambda o: o.id)


def rings(around: Rect) -> Iterator[Rect]:
    """Every other place for a block, the nearest first. It never ends."""
    for radius in count(1):
        side = range(-radius, radius + 1)
        ring = {spot for n in side for end in (-radius, radius) for spot in ((n, end), (end, n))}
        for dx, dy in sorted(ring, key=lambda by: (abs(by[0]) + abs(by[1]), by)):
            yield around.moved(dx, dy)


def free_ground(
    board: Board, rect: Rect, mover: Creature | None = None, only: Callable[[Rect], bool] = bool
) -> Rect:
    """The nearest place for a creature to stand. In an endless crowd, where she is."""

    def is_free(place: Rect) -> bool:
        return only(place) and all(
            mover and one.id == mover.id for one in in_plain_way(board, place)
        )

    return nearest(rect, is_free, 5000) or rect


def onto(deck: Rect, rect: Rect) -> Rect:
    """The nearest place at which `rect` is on the deck, and as far on as it fits."""

    def along(at: int, side: int, start: int, length: int) -> int:
        low, high = sorted((start, start + length - side))
        return min(max(at, low), high)

    x = along(rect.x, rect.width, deck.x, deck.width)
    y = along(rect.y, rect.height, deck.y, deck.height)
    return rect._replace(x=x, y=y)


def standing_at(board: Board, place: Rect, mover: Creature, deck: Vehicle | None) -> list[Creature]:
    """The others on their feet there, on that deck or on the ground, whom she can know of."""
    own, floor = (mover.id, mover.mount), deck.id if deck else None
    near = board.aboard(deck) if deck else board.around(place)
    return [
        one
        for one in near
        if isinstance(one, Creature) and one.rect.overlaps(place) and one.aboard == floor
        if not (one.id in own or one.mount or one.fallen or one.helpless)
        if not board.hides(one) or board.hides(mover)
        if deck or abs(one.altitude - mover.altitude) < FEET
    ]


def nearest(rect: Rect, fits: Callable[[Rect], object], most: int = 120) -> Rect | None:
    """The nearest place for a block that fits, of so many."""
    return next(filter(fits, chain([rect], islice(rings(rect), most))), None)


def free_deck(board: Board, deck: Vehicle, rect: Rect, mover: Creature) -> Rect | None:
    """The nearest place for her to stand on it, if there is any nearby. One where somebody lies
    is the last resort, since she may get up again.
    """
    others = (one for one in board.aboard(deck) if one.id not in (mover.id, mover.mount))
    taken = [one.rect for one in others if not one.dead and board.hides(one) <= board.hides(mover)]

    def fits(place: Rect) -> bool:
        return place == onto(deck.hull, place) and not standing_at(board, place, mover, deck)

    def is_empty(place: Rect) -> bool:
        return fits(place) and not any(map(place.overlaps, taken))

    start = onto(deck.hull, rect)
    return nearest(start, is_empty) or nearest(start, fits)
