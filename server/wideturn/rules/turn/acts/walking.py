"""A creature's move: over the ground, on a deck, from one to the other, or through the air."""

import math
from collections.abc import Iterable
from itertools import product
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from wideturn.rules.combat.flanking import flanks
from wideturn.rules.combat.foes import foes_of_kind
from wideturn.rules.combat.hazards import catch
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Shift, Shifted
from wideturn.rules.engine.happenings import Climbed, StoodUp
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.fields import Altitude, Coordinate, first_reason
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.scene import Terrain, Thing
from wideturn.rules.model.space import (
    free_deck,
    onto,
)
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning.footpath import footpath
from wideturn.rules.turn.act import Act, Offer, vehicle_meant
from wideturn.rules.turn.actions_left import is_a_step
from wideturn.rules.turn.acts.riding import can_mount, mount_under, mount_up, ride, why_not_ride
from wideturn.rules.turn.flights import take_flight
from wideturn.rules.turn.leaps import leap_check, take_leap, why_not_leap
from wideturn.rules.turn.rounds import is_on_turn
from wideturn.rules.turn.way import Way, is_crowded, way_to

_BOW_SHARE = 6


class StandUp(Act, frozen=True):
    cost = ActionsSpent(move=1)
    leads = True

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        creature = self.actor(board)
        return None if creature.prone else f"{creature.title} is standing already"

    def provokes(self, board: Board, clock: TurnState) -> bool:
        return True

    def doing(self) -> str:
        return "by getting up"

    def carry_out(self, play: Play) -> None:
        play.put(self.actor(play.board).rid_of(Condition.PRONE))
        play.tell(StoodUp(self.rule, self.id, play.board.is_afloat(self.actor(play.board))))


class Walk(Act, frozen=True, omit_defaults=True):
    """It costs its feet. She stands up first, and mounts an animal that she ends on."""

    x: Coordinate
    y: Coordinate
    altitude: Annotated[Altitude | None, Meta(description="A flyer's, at its end.")] = None

    rule = Rule.WALK
    leads = True

    def way(self, board: Board) -> Way:
        return way_to(board, self.actor(board), self.x, self.y, self.altitude)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        way, creature = self.way(board), self.actor(board)
        mover, start, leap, end, flight = way
        deck = board.get(Vehicle, way.aboard) if way.aboard else None
        there = replace(mover, altitude=flight.altitude) if flight else mover
        return first_reason(
            (self.altitude and not mover.fly_now, f"{mover.title} cannot fly"),
            (creature.held, f"{creature.title} is held fast"),
            (not mover.can_act, f"{mover.title} cannot act"),
            (mover.held, f"{mover.title} is held fast"),
            (
                (flight or end != start) and is_crowded(board, there, end, deck),
                "There is no room there",
            ),
        ) or (why_not_leap(board, leap) if leap else None)

    def price(self, board: Board, clock: TurnState) -> ActionsSpent:
        """A ride takes none of her own actions."""
        creature, way = self.actor(board), self.way(board)
        if way.mover.id != creature.id:
            return ActionsSpent(move=int(creature.prone))
        mounts = self.mount(board) is not None
        return replace(way.cost(board), move=creature.prone + mounts)

    def provokes(self, board: Board, clock: TurnState) -> bool:
        return self.actor(board).prone

    def doing(self) -> str:
        return StandUp(self.id).doing()

    def moves_off(self, board: Board, clock: TurnState) -> bool:
        way = self.way(board)
        spent = clock.spent_by(self.id).plus(way.cost(board))
        return way.end != way.start and not is_a_step(spent)

    def carried_out(self, board: Board) -> Board:
        """With her at its end, whatever lies on the way."""
        way, play = self.way(board), Play(board)
        play.change(way.mover, x=way.end.x, y=way.end.y, aboard=way.aboard)
        return play.board

    def mount(self, board: Board) -> Creature | None:
        """The animal that she ends on."""
        way = self.way(board)
        rider = replace(way.mover, x=way.end.x, y=way.end.y, aboard=way.aboard)
        return None if way.flight else mount_under(board, rider)

    def objection(self, board: Board, clock: TurnState) -> str | None:
        if not is_on_turn(board, clock, self.id):
            return None
        way = self.way(board)
        if foe := way.barred_by(board):
            return f"{foe.title} is in the way"
        if way.mover.id == self.id:
            return super().objection(board, clock)
        return why_not_ride(way.mover, way.gallop(board))

    def check(self, board: Board) -> Check | None:
        return leap_check(board, leap) if (leap := self.way(board).leap) else None

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        """For a driver on foot, to the nearest vehicle that has none."""
        if creature.driving is None or creature.mount or creature.aboard:
            return []
        near = board.around(creature.rect.grown(creature.speed_now // FEET))
        seen = (one for one in near if isinstance(one, Vehicle) and not one.hidden)
        idle = (one for one in seen if not (one.driver or one.wrecked or one.altitude))
        seats = [_seat_on(board, one, creature) for one in idle]
        seats.sort(key=lambda seat: (Gap.between(creature.rect, seat).feet(board.options), seat))
        return [cls(creature.id, seat.x, seat.y).offer(board, clock) for seat in seats[:1]]

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        """Into a saddle, or to the nearest free place on a deck, or beside someone who is on it."""
        if isinstance(target, Creature) and can_mount(board, creature, target):
            return [cls(creature.id, *onto(target.rect, creature.rect)[:2]).offer(board, clock)]
        if not (deck := vehicle_meant(board, target)) or deck.id == creature.aboard:
            return []
        near = _landing(board, creature, deck, target)
        place = free_deck(board, deck, near, creature) or onto(deck.hull, near)
        walk = cls(creature.id, place.x, place.y)
        if walk.way(board).aboard == deck.id:
            return [walk.offer(board, clock)]
        return [Offer(walk, "Its deck is out of reach")]

    def carry_out(self, play: Play) -> None:
        creature, way = self.actor(play.board), self.way(play.board)
        mover, feet = way.mover, way.gallop(play.board)
        if creature.prone:
            StandUp(self.id).carry_out(play)
        if mover.id != creature.id:
            ride(play, creature, mover, feet)
        if way.flight:
            take_flight(play, way.flight, way.end)
            return
        if way.leap:
            if not (mover.mount or _walks_to(play, mover, way.leap.start)):
                return
            take_leap(play, way.leap)
        if _walks_to(play, mover, way.end) and (mount := mount_under(play.board, play.now(mover))):
            mount_up(play, mover, mount)


def _seat_on(board: Board, deck: Vehicle, creature: Creature) -> Rect:
    """The driver's, or the nearest free place to it: anyone aboard may take the reins."""
    seat = deck.driving_seat
    return free_deck(board, deck, creature.rect._replace(x=seat.x, y=seat.y), creature) or seat


def _landing(board: Board, creature: Creature, deck: Vehicle, target: Thing) -> Rect:
    """Beside the one whom she means. Otherwise the near side, and not past a foe on the way."""
    if isinstance(target, Creature):
        return onto(target.rect.grown(1), creature.rect)
    defenders = (one for one in foes_of_kind(board, creature, Creature) if one.aboard == deck.id)
    places = (_amidships(deck), *(one.rect.grown(1) for one in defenders))
    ways = (onto(place, creature.rect) for place in places)
    return min(ways, key=lambda way: Gap.between(creature.rect, way).feet(board.options))


def _amidships(deck: Vehicle) -> Rect:
    """A long hull narrows toward its ends, where the corners of its squares are over the water."""
    x, y, width, height = deck.hull
    end = deck.length // _BOW_SHARE * bool(deck.berth)
    dx, dy = (end, 0) if deck.facing.vector[0] else (0, end)
    return Rect(x + dx, y + dy, width - 2 * dx, height - 2 * dy)


def walks_up_to(board: Board, creature: Creature, target: Thing) -> list[Walk]:
    """Those that end beside it with no roll, flight or mounting: the safe first, then the short."""
    mover = board.mount_of(creature) or creature
    own, goal = mover.rect, target.rect
    if Gap.between(own, goal).feet(board.options) > 2 * mover.best_speed:
        return []
    nearest_part = onto(goal, Rect(own.x, own.y))
    xs = range(nearest_part.x - own.width, nearest_part.x + 2)
    ys = range(nearest_part.y - own.height, nearest_part.y + 2)
    return plain_walks(board, creature, product(xs, ys), target)


def plain_walks(
    board: Board, creature: Creature, squares: Iterable[tuple[int, int]], foe: Thing | None = None
) -> list[Walk]:
    """As `walks_up_to`, to any of these squares. None takes a landsman into deep water.

    Of two as long, she would sooner flank the `foe`, and stand on nobody.
    """
    own, found = (board.mount_of(creature) or creature).rect, []
    for x, y in squares:
        walk = Walk(creature.id, x, y)
        way = walk.way(board)
        risky = way.leap and (walk.check(board) or (not way.leap.deck and way.leap.fall(board)))
        plain = way.end[:2] == (x, y) and not (risky or way.flight or walk.mount(board))
        overboard = not way.aboard and board.setting.terrain_at(way.end) is Terrain.WATER
        if overboard and not (way.mover.swim or board.is_afloat(way.mover)):
            continue
        if plain and not (walk.why_not(board, TurnState()) or way.barred_by(board)):
            flank = foe is not None and flanks(board, creature, foe, way.end)
            taken = any(isinstance(one, Creature) for one in board.near(way.end))
            cost = len(way.hazards(board)), way.feet(board)
            rank = *cost, not flank, taken and way.end != own, math.dist(own[:2], (x, y))
            found.append((rank, walk))
    return [walk for _, walk in sorted(found, key=lambda one: one[0])]


def _walks_to(play: Play, mover: Creature, end: Rect) -> bool:
    """Whether she gets there: a fall or a hazard can stop her."""

    def is_stopped() -> bool:
        return play.now(mover).fallen or play.now(mover).held

    mover, told = play.now(mover), 0
    if is_stopped():
        return False
    path = footpath(play.board, mover.rect, end, play.board.carrier(mover) or mover, walker=mover)
    if path.climbed:
        play.tell(Climbed(Rule.WALK, mover.id, path.climbed.id))
    for place, feet, enters, _ in path.steps:
        # The animation goes straight from one of these to the next.
        if feet > told and (enters or path.around or place == end):
            play.change(mover, x=place.x, y=place.y)
            swum = path.swum * (place == end)
            rider = play.board.rider_of(mover)
            rule, by = (Rule.MOUNT, rider.id) if rider else (Rule.WALK, "")
            play.tell(Shifted(rule, mover.id, Shift.WALKED, place, feet - told, swum=swum, by=by))
            told = feet
        for area in enters:
            catch(play, area, play.now(mover))
        if is_stopped():
            return False
    return True
