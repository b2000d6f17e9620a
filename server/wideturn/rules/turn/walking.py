"""Moving on foot: over the ground, on a deck, and from one to the other."""

from typing import NamedTuple

from wideturn.rules.combat.aboard import decks_at
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.deed import Act
from wideturn.rules.engine.events import Happening, Shifted
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Condition, Creature
from wideturn.rules.model.distance import Gap, walking_feet
from wideturn.rules.model.fields import MAX_SPEED, Coordinate, Refusal, without
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.scene import Terrain
from wideturn.rules.model.space import CLEARANCE, onto
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.actions_left import spend
from wideturn.rules.turn.leaps import Leap, take_leap

_RUN_UP = 3
"""The squares of deck on which one can run 10 ft."""


class Way(NamedTuple):
    """She walks to the edge, takes any leap, and walks on."""

    start: Rect
    leap: Leap | None
    end: Rect

    def feet(self, board: Board) -> int:
        leap, options = self.leap, board.options
        if leap is None:
            return walking_feet(options, self.start, self.end)
        walks = ((self.start, leap.start), (leap.end, self.end))
        return leap.feet(board) + sum(walking_feet(options, *walk) for walk in walks)


def way_to(board: Board, creature: Creature, x: int, y: int) -> Way:
    start, own = creature.rect, board.carrier(creature)
    end = start._replace(x=x, y=y)
    if own and own.hull.overlaps(end):
        return Way(start, None, end)
    running = own is None or max(own.width, own.length) >= _RUN_UP
    if deck := _deck_at(board, creature, end):
        if own:
            edge = onto(own.hull, onto(deck.hull, onto(own.hull, end)))
        else:
            edge = _shore(board, start, deck)
        pairs = ((start, end), (start, onto(deck.hull, start)), (edge, onto(deck.hull, edge)))
        leaps = (Leap(creature, *pair, deck, running) for pair in pairs)
        return Way(start, min(leaps, key=lambda leap: max(leap.feet(board), FEET)), end)
    if own is None:
        return Way(start, None, end)
    leap = Leap(creature, start, end, None)
    if leap.feet(board) > creature.speed:
        leap = leap._replace(start=onto(own.hull, end), end=onto(own.hull.grown(end.width), end))
    return Way(start, leap, end)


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
        if creature.prone:
            stand_up(play, creature)
        spend(play, creature, feet=way.feet(play.board))
        if way.leap:
            _step_to(play, creature, way.leap.start)
            take_leap(play, way.leap)
        if not play.now(creature).prone:
            _step_to(play, creature, way.end)


def _step_to(play: Play, creature: Creature, place: Rect) -> None:
    if feet := walking_feet(play.board.options, play.now(creature).rect, place):
        play.change(creature, x=place.x, y=place.y)
        play.tell(Shifted(Rule.WALK, creature.id, place, feet))
