"""The way that a creature takes to a place: over the ground, by a leap or through the air."""

import math
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.combat.aboard import decks_at
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.fields import MAX_SPEED
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Terrain
from wideturn.rules.model.space import (
    CLEARANCE,
    hazards_in,
    in_plain_way,
    is_solid,
    nearest,
    onto,
    standing_at,
)
from wideturn.rules.model.turn_state import ActionsSpent
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning.footpath import Footpath, foes_in, footpath
from wideturn.rules.turn.acts.riding import can_mount
from wideturn.rules.turn.flights import Flight, flight_to
from wideturn.rules.turn.leaps import Leap

_RUN_UP = 3
"""The squares of deck on which one can run 10 ft."""
_MOST_LANDINGS = 8
"""The most places that she tries, to get aboard past her foes."""


class Way(NamedTuple):
    """She walks to the edge, takes any leap, and walks on."""

    mover: Creature
    """Her mount, if she stays in the saddle."""
    start: Rect
    leap: Leap | None
    end: Rect
    flight: Flight | None = None
    """A flight takes the place of the walk and the leap."""

    @property
    def aboard(self) -> str | None:
        """At its end."""
        if change := self.flight or self.leap:
            return change.deck.id if change.deck else None
        return self.mover.aboard

    def footpaths(self, board: Board) -> list[Footpath]:
        """Before any leap, and after it."""
        mover, start, leap, end, flight = self
        if flight:
            return [flight.path(board, end)]
        floor = board.carrier(mover) or mover
        before = footpath(board, start, leap.start if leap else end, floor, walker=mover)
        if not leap:
            return [before]
        return [before, footpath(board, leap.end, end, leap.deck or mover, walker=mover)]

    def barred_by(self, board: Board) -> Creature | None:
        """A foe through whose squares it leads."""
        leap = self.leap
        if leap and leap.deck and (foes := foes_in(board, leap.end, self.mover, leap.deck)):
            return foes[0]
        return next((path.through for path in self.footpaths(board) if path.through), None)

    def feet(self, board: Board) -> int:
        return self._feet_along(board, self.footpaths(board))

    def _feet_along(self, board: Board, paths: list[Footpath]) -> int:
        leapt = self.leap.feet(board) if self.leap else 0
        climbed = self.flight.climb(board, self.end) if self.flight else 0
        return leapt + climbed + sum(path.feet for path in paths)

    def cost(self, board: Board) -> ActionsSpent:
        paths = self.footpaths(board)
        feet, swum = self._feet_along(board, paths), sum(path.swum for path in paths)
        climbs = any(path.climbed for path in paths)
        # Difficult ground has made it more than 5 ft already.
        step = feet == FEET < self.mover.speed_now and not (
            swum or self.leap or self.flight or self.mover.prone or climbs
        )
        return ActionsSpent(feet=feet, flown=feet * bool(self.flight), swum=swum, steps=int(step))

    def gallop(self, board: Board) -> int:
        """What it takes of a mount's feet for the turn, which are those of its best speed."""
        if not (swum := sum(path.swum for path in self.footpaths(board))):
            return self.feet(board)
        slowed = swum * self.mover.best_speed / max(self.mover.swim_now, FEET)
        return self.feet(board) - swum + math.ceil(slowed / FEET) * FEET

    def hazards(self, board: Board) -> list[Object]:
        """Those that she enters, on foot or by landing."""
        leap = self.leap
        deck = leap.deck if leap else None
        landing = hazards_in(board, leap.end, deck.altitude if deck else 0, deck) if leap else []
        walked = (area for path in self.footpaths(board) for area in path.hazards)
        return [*dict.fromkeys((*landing, *walked))]


def way_to(board: Board, creature: Creature, x: int, y: int, altitude: int | None = None) -> Way:
    """To that square, or to the nearest place where she fits."""
    if way := _by_air(board, board.mount_of(creature) or creature, x, y, altitude):
        return way
    own, end = board.carrier(creature), creature.rect._replace(x=x, y=y)
    deck = own if own and own.hull.overlaps(end) else _deck_at(board, creature, end)
    mount = board.mount_of(creature)
    if mount and deck not in (None, own):
        assert deck
        end = _room_for(board, creature, end, deck)
        leap = Leap(creature, mount.rect, onto(deck.hull, creature.rect), deck, running=False)
        return _past_foes(board, Way(creature, mount.rect, leap, end))
    mover = mount or creature
    return _way(board, mover, _room_for(board, mover, mover.rect._replace(x=x, y=y), deck))


def _by_air(board: Board, flyer: Creature, x: int, y: int, altitude: int | None) -> Way | None:
    end = flyer.rect._replace(x=x, y=y)
    if not (flight := flight_to(board, flyer, end, altitude)):
        return None
    # She looks for room at the height where she ends.
    there = replace(flyer, altitude=flight.altitude, aboard=None, x=x + 1)

    def fits(place: Rect) -> bool:
        solid = any(map(is_solid, in_plain_way(board, place, flight.altitude)))
        return not (solid or is_crowded(board, there, place, None))

    if flight.deck or not flight.altitude:
        end = _room_for(board, there, end, flight.deck)
    else:
        end = nearest(end, fits) or end
    return Way(flyer, flyer.rect, None, end, flight)


def _room_for(board: Board, mover: Creature, end: Rect, deck: Vehicle | None) -> Rect:
    """On that deck or on the ground, where nobody stands. A mount does not climb what is solid."""
    ridden = board.rider_of(mover) is not None

    def fits(place: Rect) -> bool:
        if deck:
            return deck.hull.overlaps(place) and not is_crowded(board, mover, place, deck)
        under = in_plain_way(board, place, mover.altitude)
        barred = (
            isinstance(one, Vehicle) or (is_solid(one) and (ridden or place != end))
            for one in under
        )
        return not (
            any(barred) or _deck_at(board, mover, place) or is_crowded(board, mover, place, None)
        )

    stays = end == mover.rect and mover.aboard == (deck.id if deck else None)
    return end if stays else nearest(end, fits) or end


def is_crowded(board: Board, mover: Creature, place: Rect, deck: Vehicle | None) -> bool:
    """Whether someone stands there, other than an animal that she would mount."""
    rider = replace(mover, x=place.x, y=place.y, aboard=deck.id if deck else None)
    there = standing_at(board, place, mover, deck)
    return bool(there) and not any(can_mount(board, rider, one) for one in there)


def _way(board: Board, creature: Creature, end: Rect) -> Way:
    start, own = creature.rect, board.carrier(creature)
    if own and own.hull.overlaps(end):
        return Way(creature, start, None, end)
    running = own is None or max(own.width, own.length) >= _RUN_UP
    if deck := _deck_at(board, creature, end):
        if own:
            edge = onto(own.hull, onto(deck.hull, onto(own.hull, end)))
        else:
            edge = _shore(board, start, deck)
        pairs = ((start, end), (start, onto(deck.hull, start)), (edge, onto(deck.hull, edge)))
        leaps = (Leap(creature, *pair, deck, running) for pair in pairs)
        shortest = min(leaps, key=lambda leap: max(leap.feet(board), FEET))
        return _past_foes(board, Way(creature, start, shortest, end))
    if own is None:
        return Way(creature, start, None, end)
    leap = Leap(creature, start, end, None)
    if leap.feet(board) > creature.speed_now:
        leap = leap._replace(start=onto(own.hull, end), end=onto(own.hull.grown(end.width), end))
    return Way(creature, start, leap, end)


def _past_foes(board: Board, way: Way) -> Way:
    """If foes bar the nearest way aboard, she boards at another place."""
    assert way.leap
    if is_crowded(board, way.mover, way.end, way.leap.deck) or not way.barred_by(board):
        return way

    def length(leap: Leap) -> tuple[int, int, float]:
        legs = math.dist(way.start[:2], leap.start[:2]), math.dist(leap.end[:2], way.end[:2])
        return max(leap.feet(board), FEET), round(legs[1]), sum(legs)

    leaps = sorted(_other_leaps(board, way.leap, way.end), key=length)
    direct = [leap for leap in leaps if leap.end == way.end]
    ways = (way._replace(leap=leap) for leap in (*islice(leaps, _MOST_LANDINGS), *direct[:1]))
    return next((one for one in ways if not one.barred_by(board)), way)


def _other_leaps(board: Board, leap: Leap, end: Rect) -> Iterator[Leap]:
    """To the free places near her goal, and near where she would have landed."""
    creature, start, first, deck, _ = leap
    assert deck
    own, near = board.carrier(creature), [*product(range(-2, 3), repeat=2)]
    landings = (onto(deck.hull, place.moved(*by)) for place in (end, first) for by in near)
    for landing in dict.fromkeys(landings):
        if foes_in(board, landing, creature, deck):
            continue
        if creature.mount or own:
            edge = onto(own.hull, landing) if own and not creature.mount else start
            yield leap._replace(start=edge, end=landing)
            continue
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            edge = landing.moved(dx * landing.width, dy * landing.height)
            wades = board.setting.terrain_at(edge) is Terrain.WATER and not board.is_afloat(
                creature
            )
            there = in_plain_way(board, edge, creature.altitude)
            if not (wades or any(is_solid(one) or isinstance(one, Vehicle) for one in there)):
                yield leap._replace(start=edge, end=landing)


def _deck_at(board: Board, creature: Creature, place: Rect) -> Vehicle | None:
    """She passes under one that is high overhead, and through one that she cannot know of."""
    altitude = board.altitude(creature)
    lowest = altitude - CLEARANCE if creature.aboard is None else 0
    decks = [deck for deck in decks_at(board, place) if not deck.hidden or board.hides(creature)]
    return next((d for d in reversed(decks) if lowest <= d.altitude <= altitude + CLEARANCE), None)


def _shore(board: Board, start: Rect, deck: Vehicle) -> Rect:
    """As near to it as she gets without wading into deep water."""
    beside, place = onto(deck.hull.grown(start.width), start), start
    wet = board.setting.terrain_at(start) is Terrain.WATER
    if wet or Gap.between(start, beside).reach > MAX_SPEED:
        return beside
    while place != beside:
        step = onto(place.grown(1), beside)
        if board.setting.terrain_at(step) is Terrain.WATER:
            break
        place = step
    return place
