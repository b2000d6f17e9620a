"""Moving on foot: over the ground, on a deck, and from one to the other."""

from itertools import islice
from typing import NamedTuple

from wideturn.rules.combat.aboard import decks_at
from wideturn.rules.combat.hazards import catch
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Shift, Shifted
from wideturn.rules.engine.happenings import Climbed, StoodUp
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.clock import ActionsSpent, Clock
from wideturn.rules.model.creature import Condition, Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.fields import MAX_SPEED, Coordinate, first_reason, without
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Terrain, Thing
from wideturn.rules.model.space import CLEARANCE, hazards_in, onto, rings
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning.footpath import Footpath, footpath
from wideturn.rules.turn.act import Act, Offer, vehicle_meant
from wideturn.rules.turn.actions_left import spend
from wideturn.rules.turn.acts.riding import can_mount, mount_under, mount_up, ride
from wideturn.rules.turn.leaps import Leap, leap_check, take_leap, why_not_leap

_RUN_UP = 3
"""The squares of deck on which one can run 10 ft."""


class Way(NamedTuple):
    """She walks to the edge, takes any leap, and walks on."""

    mover: Creature
    """Her mount, if she stays in the saddle."""
    start: Rect
    leap: Leap | None
    end: Rect

    def footpaths(self, board: Board) -> list[Footpath]:
        """Before any leap, and after it."""
        mover, start, leap, end = self
        before = footpath(board, start, leap.start if leap else end, board.carrier(mover) or mover)
        return [before, footpath(board, leap.end, end, leap.deck or mover)] if leap else [before]

    def feet(self, board: Board) -> int:
        leapt = self.leap.feet(board) if self.leap else 0
        return leapt + sum(path.feet for path in self.footpaths(board))

    def hazards(self, board: Board) -> list[Object]:
        """Those that she enters, on foot or by landing."""
        leap = self.leap
        landing = (
            hazards_in(board, leap.end, leap.deck.altitude if leap.deck else 0) if leap else []
        )
        walked = (area for path in self.footpaths(board) for area in path.hazards)
        return [*dict.fromkeys((*landing, *walked))]


def way_to(board: Board, creature: Creature, x: int, y: int) -> Way:
    start, own = creature.rect, board.carrier(creature)
    end = start._replace(x=x, y=y)
    if mount := board.mount_of(creature):
        deck = _deck_at(board, creature, end)
        if deck is None or deck == own:
            return way_to(board, mount, x, y)
        from_the_saddle = Leap(creature, mount.rect, onto(deck.hull, start), deck, running=False)
        return Way(creature, mount.rect, from_the_saddle, end)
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
        return Way(creature, start, min(leaps, key=lambda leap: max(leap.feet(board), FEET)), end)
    if own is None:
        return Way(creature, start, None, end)
    leap = Leap(creature, start, end, None)
    if leap.feet(board) > creature.speed:
        leap = leap._replace(start=onto(own.hull, end), end=onto(own.hull.grown(end.width), end))
    return Way(creature, start, leap, end)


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


class StandUp(Act, frozen=True):
    cost = ActionsSpent(move=1)
    leads = True

    def why_not(self, board: Board, clock: Clock) -> str | None:
        creature = self.actor(board)
        return None if creature.prone else f"{creature.title} is standing already"

    def carry_out(self, play: Play) -> None:
        creature = self.actor(play.board)
        play.change(creature, conditions=without(creature.conditions, Condition.PRONE))
        play.tell(StoodUp(self.rule, self.id))


class Walk(Act, frozen=True):
    """It costs its feet. She stands up first, and mounts an animal that she ends on."""

    x: Coordinate
    y: Coordinate

    rule = Rule.WALK
    leads = True

    def way(self, board: Board) -> Way:
        return way_to(board, self.actor(board), self.x, self.y)

    def why_not(self, board: Board, clock: Clock) -> str | None:
        (mover, _, leap, _), creature = self.way(board), self.actor(board)
        return first_reason(
            (creature.held, f"{creature.title} is held fast"),
            (not mover.can_act, f"{mover.title} cannot act"),
            (mover.held, f"{mover.title} is held fast"),
        ) or (why_not_leap(board, leap) if leap else None)

    def check(self, board: Board) -> Check | None:
        return leap_check(board, leap) if (leap := self.way(board).leap) else None

    @classmethod
    def offered(cls, board: Board, clock: Clock, creature: Creature) -> list[Offer]:
        """For a driver on foot, to the nearest vehicle that has none."""
        if creature.driving is None or creature.mount or creature.aboard:
            return []
        near = board.around(creature.rect.grown(creature.speed // FEET))
        seen = (one for one in near if isinstance(one, Vehicle) and not one.hidden)
        seats = [
            one.driving_seat for one in seen if not (one.driver or one.wrecked or one.altitude)
        ]
        seats.sort(key=lambda seat: (Gap.between(creature.rect, seat).feet(board.options), seat))
        return [cls(creature.id, seat.x, seat.y).offer(board, clock) for seat in seats[:1]]

    @classmethod
    def offered_at(
        cls, board: Board, clock: Clock, creature: Creature, target: Thing
    ) -> list[Offer]:
        """Into a saddle, or to the nearest free place on a deck."""
        if isinstance(target, Creature) and can_mount(board, creature, target):
            return [cls(creature.id, *onto(target.rect, creature.rect)[:2]).offer(board, clock)]
        if not (deck := vehicle_meant(board, target)) or deck.id == creature.aboard:
            return []
        nearest, taken = onto(deck.hull, creature.rect), [one.rect for one in board.aboard(deck)]
        places = (one for one in (nearest, *islice(rings(nearest), 24)) if one.overlaps(deck.hull))
        place = next((place for place in places if not any(map(place.overlaps, taken))), nearest)
        walk = cls(creature.id, place.x, place.y)
        if (leap := walk.way(board).leap) and leap.deck == deck:
            return [walk.offer(board, clock)]
        return [Offer(walk, "Its deck is out of reach")]

    def carry_out(self, play: Play) -> None:
        creature, way = self.actor(play.board), self.way(play.board)
        mover, feet = way.mover, way.feet(play.board)
        if creature.prone:
            StandUp(self.id).do(play)
        if mover.id == creature.id:
            spend(play, creature, ActionsSpent(feet=feet))
        else:
            ride(play, creature, mover, feet)
        if way.leap:
            if not (mover.mount or _walks_to(play, mover, way.leap.start)):
                return
            take_leap(play, way.leap)
        if _walks_to(play, mover, way.end) and (mount := mount_under(play.board, play.now(mover))):
            spend(play, creature, ActionsSpent(move=1))
            mount_up(play, mover, mount)


def _walks_to(play: Play, mover: Creature, end: Rect) -> bool:
    """Whether she gets there: a fall or a hazard can stop her."""

    def is_stopped() -> bool:
        return play.now(mover).fallen or play.now(mover).held

    mover, told = play.now(mover), 0
    if is_stopped():
        return False
    path = footpath(play.board, mover.rect, end, play.board.carrier(mover) or mover)
    if path.climbed:
        play.tell(Climbed(Rule.WALK, mover.id, path.climbed.id))
    for place, feet, enters in path.steps:
        # The animation goes straight from one of these to the next.
        if feet > told and (enters or path.detour or place == end):
            play.change(mover, x=place.x, y=place.y)
            play.tell(Shifted(Rule.WALK, mover.id, Shift.WALKED, place, feet - told))
            told = feet
        for area in enters:
            catch(play, area, play.now(mover))
        if is_stopped():
            return False
    return True
