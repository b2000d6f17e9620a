"""Moving on foot: over the ground, on a deck, and from one to the other."""

from typing import NamedTuple

from wideturn.rules.combat.aboard import decks_at
from wideturn.rules.combat.hazards import enter
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.deed import Act
from wideturn.rules.engine.events import Happening, Shifted
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Condition, Creature
from wideturn.rules.model.distance import Gap, walking_feet
from wideturn.rules.model.fields import MAX_SPEED, Coordinate, Refusal, without
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Terrain
from wideturn.rules.model.space import CLEARANCE, hazards_in, onto
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.actions_left import spend
from wideturn.rules.turn.leaps import Leap, take_leap
from wideturn.rules.turn.riding import mount_under, mount_up, ride

_RUN_UP = 3
"""The squares of deck on which one can run 10 ft."""


class Way(NamedTuple):
    """She walks to the edge, takes any leap, and walks on."""

    mover: Creature
    """Her mount, if she stays in the saddle."""
    start: Rect
    leap: Leap | None
    end: Rect

    def feet(self, board: Board) -> int:
        leap, options = self.leap, board.options
        if leap is None:
            return walking_feet(options, self.start, self.end) + self._wading(board)
        walks = ((self.start, leap.start), (leap.end, self.end))
        return leap.feet(board) + sum(walking_feet(options, *walk) for walk in walks)

    def hazards(self, board: Board) -> list[Object]:
        """Those that she enters on her way over the ground."""
        start = self.start if not (self.leap and self.leap.deck is None) else None
        under = hazards_in(board, start, self.mover.altitude) if start else []
        entered = {one.id: one for _, there in self._crossed(board) for one in there}
        return [one for one in entered.values() if one not in under]

    def _crossed(self, board: Board) -> list[tuple[Rect, list[Object]]]:
        leap, mover = self.leap, self.mover
        if mover.aboard is None:
            return through_hazards(board, mover, self.start, leap.start if leap else self.end)
        return through_hazards(board, mover, leap.end, self.end) if leap and not leap.deck else []

    def _wading(self, board: Board) -> int:
        """What difficult hazards add."""
        crossed = (there for _, there in self._crossed(board))
        return FEET * sum(
            any(a.hazard and a.hazard.difficult and not a.hidden for a in there)
            for there in crossed
        )


def through_hazards(
    board: Board, mover: Creature, start: Rect, end: Rect
) -> list[tuple[Rect, list[Object]]]:
    """The places on a straight walk that lie in hazards, with those."""
    if not (near := hazards_in(board, start.joined(end), mover.altitude)):
        return []
    dx, dy = end.x - start.x, end.y - start.y
    steps = max(abs(dx), abs(dy))
    parts = (n / steps for n in range(1, min(steps, MAX_SPEED) + 1))
    places = (start.moved(round(dx * part), round(dy * part)) for part in parts)
    found = ((place, [one for one in near if place.overlaps(one.rect)]) for place in places)
    return [(place, there) for place, there in found if there]


def why_not_walk(way: Way) -> str | None:
    mover = way.mover
    if not mover.can_act:
        return f"{mover.title} cannot act"
    return f"{mover.title} is held fast" if mover.held else None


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


def stand_up(play: Play, creature: Creature) -> None:
    play.change(creature, conditions=without(creature.conditions, Condition.PRONE))
    play.note(Rule.ACTIONS, creature, Happening.STANDS_UP)
    spend(play, creature, move=1)


class StandUp(Act, frozen=True):
    def do(self, play: Play) -> None:
        if not (creature := self.actor(play.board)).prone:
            raise Refusal("act", f"{creature.title} is standing already.")
        stand_up(play, creature)


class Walk(Act, frozen=True):
    x: Coordinate
    y: Coordinate

    def do(self, play: Play) -> None:
        creature = self.actor(play.board)
        way = way_to(play.board, creature, self.x, self.y)
        if reason := why_not_walk(way):
            raise Refusal("act", f"{reason}.")
        mover, feet = way.mover, way.feet(play.board)
        if creature.prone:
            stand_up(play, creature)
        if mover.id == creature.id:
            spend(play, creature, feet=feet)
        else:
            ride(play, creature, mover, feet)
        if way.leap:
            if not (mover.mount or _walks_to(play, mover, way.leap.start)):
                return
            take_leap(play, way.leap)
        if _walks_to(play, mover, way.end) and (mount := mount_under(play.board, play.now(mover))):
            spend(play, creature, move=1)
            mount_up(play, mover, mount)


def _walks_to(play: Play, mover: Creature, end: Rect) -> bool:
    """Whether she gets there: a fall or a hazard can stop her."""

    def is_stopped() -> bool:
        return play.now(mover).fallen or play.now(mover).held

    mover = play.now(mover)
    met = {area.id for area in hazards_in(play.board, mover.rect, mover.altitude)}
    for place, there in [] if mover.aboard else through_hazards(play.board, mover, mover.rect, end):
        if not is_stopped() and any(area.id not in met for area in there):
            _step_to(play, mover, place)
            enter(play, mover, place, met)
    if is_stopped():
        return False
    _step_to(play, mover, end)
    return True


def _step_to(play: Play, creature: Creature, place: Rect) -> None:
    if feet := walking_feet(play.board.options, play.now(creature).rect, place):
        play.change(creature, x=place.x, y=place.y)
        play.tell(Shifted(Rule.WALK, creature.id, place, feet))
