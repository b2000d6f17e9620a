"""A creature's way on foot: straight, or round foes and whatever is solid."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from heapq import heappop, heappush
from itertools import pairwise, product, starmap
from typing import NamedTuple

from wideturn.rules.driving.ground import slow_ground
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap, walking_feet
from wideturn.rules.model.fields import MAX_SPEED
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Diagonals, Terrain, Thing
from wideturn.rules.model.space import hazards_in, in_plain_way, is_solid, lies_in
from wideturn.rules.model.vehicle import Vehicle

_MOST_SQUARES = 1000
"""The most squares that she looks at for a way round."""
_MOST_CROWD = 12
"""Squares from her goal within which she looks for a free place."""
_TILE = 8
"""Solids are looked up for a block of this many squares a side at a time."""
_SLIPS_PAST = 3
"""So many sizes apart, two creatures are not in each other's way."""
_STEPS = [step for step in product((0, -1, 1), repeat=2) if any(step)]


class Footfall(NamedTuple):
    place: Rect
    feet: int
    """Spent so far."""
    enters: list[Object]
    """The hazards there that she has not been in yet."""
    swum: int = 0
    """The feet of it that she swims."""


class Footpath(NamedTuple):
    steps: list[Footfall]
    around: Thing | None = None
    """What makes her take a detour."""
    climbed: Thing | None = None
    """What she finds no way round. She goes over it, and the GM says what that takes."""
    through: Creature | None = None
    """A foe whom she finds no way round."""

    @property
    def feet(self) -> int:
        return self.steps[-1].feet if self.steps else 0

    @property
    def swum(self) -> int:
        return self.steps[-1].swum if self.steps else 0

    @property
    def hazards(self) -> list[Object]:
        return [area for step in self.steps for area in step.enters]


def footpath(
    board: Board,
    start: Rect,
    end: Rect,
    floor: Vehicle | Creature,
    flying: bool = False,
    walker: Creature | None = None,
) -> Footpath:
    """`floor` is the deck that she is on, or else herself. Nothing hidden changes her way.
    With no `walker`, no creature does.
    """
    if not 0 < max(abs(end.x - start.x), abs(end.y - start.y)) <= MAX_SPEED:
        return Footpath([Footfall(end, walking_feet(board.options, start, end), [])])
    line, ground = _line(start, end), _Ground(board, start, floor, flying, walker)
    met = starmap(ground.in_the_way, pairwise(line))
    # Most walks are over open ground, which one look shows.
    open_ground = not any(ground.obstacles(start.joined(end).grown(1)))
    if open_ground or not (first := next(filter(None, met), None)):
        return Footpath(ground.measured(line))
    if not ground.in_the_way(end, end):
        way = ground.search(lambda place: ground.length(place, end), ground.is_open)
        if way[-1] == end:
            return Footpath(ground.measured(way), first)
    if not ground.met_a_foe:
        return Footpath(ground.measured(line), None, first)
    heedless = footpath(board, start, end, floor, flying)
    foes = (ground.foe_at(step.place) for step in heedless.steps)
    return heedless._replace(through=next(filter(None, foes), None))


def is_clear(board: Board, place: Rect, to: Rect, floor: Vehicle | Creature) -> bool:
    """Whether nothing solid is in the way."""
    return not _Ground(board, place, floor).in_the_way(place, to)


def foes_in(board: Board, rect: Rect, walker: Creature, deck: Vehicle | None) -> list[Creature]:
    """Those on their feet whose squares she may not cross, on that deck or on the ground."""
    near: Sequence[Thing] = [deck] if deck else board.around(rect)
    her, level = board.rider_of(walker) or walker, (deck or walker).altitude
    there, bearers = list[Creature](), board.bearers()
    for one in near:
        # In a crowd, most are of her own side.
        if isinstance(one, Creature) and one.side == her.side and one.id not in bearers:
            continue
        if isinstance(one, Creature | Vehicle) and abs(one.altitude - level) < FEET:
            there += board.aboard(one) if isinstance(one, Vehicle) else [one]
    foes = (
        one
        for one in there
        if one.rect.overlaps(rect) and (board.rider_of(one) or one).is_foe_of(her)
        if not (one.mount or one.fallen or one.helpless or board.hides(one))
        if abs(one.size.rank - walker.size.rank) < _SLIPS_PAST
    )
    return sorted(foes, key=lambda one: one.id)


def toward(
    board: Board,
    creature: Creature,
    goal: Rect,
    feet: int,
    reach: int,
    shunned: Sequence[Rect] = (),
) -> Rect | None:
    """The furthest free place within so many feet, on her way to have the goal within `reach`.

    She keeps clear of deep water and hazards. In a crowd she gets as near as there is room.
    She may cross what is `shunned`, but does not stop there.
    """
    deck, start = board.carrier(creature), creature.rect
    if feet < FEET or Gap.between(start, goal).reach <= reach:
        return None
    ground = _Ground(board, start, deck or creature, walker=creature)
    taken = [rider.rect for rider in board.aboard(deck)] if deck else []
    fixtures = board.fixtures(deck) if deck else []
    under = hazards_in(board, start, creature.altitude, deck)

    @cache
    def is_safe(place: Rect) -> bool:
        if deck:
            perils = (one for one in fixtures if one.touches(place) and one not in under)
            return deck.hull.overlaps(place) and not any(perils)
        dry = board.setting.terrain_at(place) is not Terrain.WATER
        return dry and all(one in under for one in hazards_in(board, place, creature.altitude))

    def can_step(place: Rect, to: Rect) -> bool:
        return ground.is_open(place, to) and is_safe(to)

    def is_free(place: Rect) -> bool:
        if deck:
            return not any(map(place.overlaps, taken))
        there = in_plain_way(board, place, creature.altitude)
        return all(one.id == creature.id for one in there) and not any(map(place.overlaps, shunned))

    def fits(place: Rect) -> bool:
        path = footpath(board, start, place, deck or creature, walker=creature)
        return path.feet <= feet and not (path.climbed or path.through or path.hazards)

    places = (one for one in ground.places_by(goal, reach) if is_free(one) and is_safe(one))
    end = next(places, None)
    if end is None and Gap.between(start, goal).reach <= reach + _MOST_CROWD * FEET:
        return None
    near = max(Gap.between(end, goal).reach, reach) // FEET if end else _MOST_CROWD
    way = _line(start, end) if end else []
    if not (way and all(starmap(can_step, pairwise(way)))):
        within = goal.grown(near)

        def left(place: Rect) -> int:
            east, south, _ = Gap.between(place, within)
            return ground.length(Rect(0, 0), Rect(east, south)) or int(not is_free(place))

        way = ground.search(left, can_step)
    return next(filter(fits, filter(is_free, reversed(way[1 : feet // FEET + 1]))), None)


def _line(start: Rect, end: Rect) -> list[Rect]:
    dx, dy = end.x - start.x, end.y - start.y
    steps = max(abs(dx), abs(dy))
    first = range(min(steps, MAX_SPEED) + 1)
    return [start.moved(round(dx * n / steps), round(dy * n / steps)) for n in first]


class _Ground:
    def __init__(
        self,
        board: Board,
        start: Rect,
        floor: Vehicle | Creature,
        flying: bool = False,
        walker: Creature | None = None,
    ) -> None:
        self.board, self.start, self.altitude = board, start, floor.altitude
        self.deck, self.flying = floor if isinstance(floor, Vehicle) else None, flying
        # Lengths count half squares, so that every other diagonal costs double.
        self.diagonal = 3 if board.options.diagonals is Diagonals.ALTERNATING else 2
        self.walker, self.met_a_foe = walker, False
        self._near: dict[tuple[int, int], tuple[list[Thing], list[Creature]]] = {}

    def length(self, one: Rect, other: Rect) -> int:
        short, long = sorted((abs(one.x - other.x), abs(one.y - other.y)))
        return self.diagonal * short + 2 * (long - short)

    def in_the_way(self, place: Rect, to: Rect) -> Thing | None:
        """She cuts no solid corner, but may step diagonally past a foe."""
        solids, foes = self._around(place)
        if solids:
            swept = place.joined(to)
            if solid := next((one for one in solids if lies_in(one, swept)), None):
                return solid
        return self.foe_at(to) if foes else None

    def foe_at(self, place: Rect) -> Creature | None:
        foe = next((one for one in self._around(place)[1] if one.rect.overlaps(place)), None)
        self.met_a_foe |= foe is not None
        return foe

    def _around(self, place: Rect) -> tuple[list[Thing], list[Creature]]:
        tile = place.x - place.x % _TILE, place.y - place.y % _TILE
        if tile not in self._near:
            self._near[tile] = self.obstacles(Rect(*tile, _TILE, _TILE).grown(place.width + 1))
        return self._near[tile]

    def obstacles(self, rect: Rect) -> tuple[list[Thing], list[Creature]]:
        """The solids and the foes. She is not kept in by what she stands in."""
        solids = (one for one in self._solids_in(rect) if not lies_in(one, self.start))
        foes = foes_in(self.board, rect, self.walker, self.deck) if self.walker else []
        apart = [one for one in foes if not one.rect.overlaps(self.start)]
        return sorted(solids, key=lambda one: one.id), apart

    def _solids_in(self, rect: Rect) -> Sequence[Thing]:
        if self.deck:
            fixtures = self.board.fixtures(self.deck)
            return [one for one in fixtures if one.solid and one.hp > 0 and not one.hidden]
        return in_plain_way(self.board, rect, self.altitude, only=is_solid)

    def is_open(self, place: Rect, to: Rect) -> bool:
        return not (self.deck and not self.deck.hull.overlaps(to)) and not self.in_the_way(
            place, to
        )

    def places_by(self, goal: Rect, reach: int) -> Iterator[Rect]:
        """Those within reach of it, and then ever further off, while any is nearer than she is.
        Of places that are as good, the nearest to her comes first."""
        start, squares = self.start, reach // FEET
        west, north = goal.x - start.width + 1, goal.y - start.height + 1
        east, south = goal.x + goal.width - 1, goal.y + goal.height - 1
        own = Gap.between(start, goal).reach // FEET
        outer = range(squares + 1, min(own, squares + _MOST_CROWD + 1))
        for gap in (*range(squares, 0, -1), *([] if squares else [0]), *outer):
            xs, ys = range(west - gap, east + gap + 1), range(north - gap, south + gap + 1)
            ring = {*product(xs, (ys[0], ys[-1])), *product((xs[0], xs[-1]), ys)}
            places = (Rect(x, y, start.width, start.height) for x, y in ring)
            yield from sorted(places, key=lambda place: (self.length(start, place), place))

    def search(
        self, left: Callable[[Rect], int], can_step: Callable[[Rect, Rect], bool]
    ) -> list[Rect]:
        """An A* search, for a place from which nothing is `left` to go. If it finds none, it
        gives the way to the place that came nearest."""
        came_from: dict[Rect, Rect] = {}
        nearest = left(self.start), self.start
        waiting = [(nearest[0], nearest[0], self.start, self.start)]
        while waiting and nearest[0] and len(came_from) < _MOST_SQUARES:
            guess, rest, place, before = heappop(waiting)
            if place in came_from or not (place == before or can_step(before, place)):
                continue
            came_from[place] = before
            if rest < nearest[0]:
                nearest = rest, place
            for to in starmap(place.moved, _STEPS):
                if to not in came_from:
                    gone, ahead = guess - rest + self.length(place, to), left(to)
                    heappush(waiting, (gone + ahead, ahead, to, place))
        way = [nearest[1]]
        while way[-1] != self.start:
            way.append(came_from[way[-1]])
        return way[::-1]

    def measured(self, way: list[Rect]) -> list[Footfall]:
        """A step onto difficult ground costs a square more, and one into deep water is swum."""
        board, within = self.board, reduce(Rect.joined, way)
        hazards = hazards_in(board, within, self.altitude, self.deck)
        slow = () if self.flying else slow_ground(board, within, self.altitude, self.deck)
        afoot = not (self.flying or self.deck or self.altitude)
        steps, gone, swum = [], 0, 0
        for place, to in pairwise(way):
            before = gone // 2
            gone += self.length(place, to) + 2 * any(map(to.overlaps, slow))
            if afoot and board.setting.terrain_at(to) is Terrain.WATER:
                swum += gone // 2 - before
            hazards = [area for area in hazards if not area.touches(place)]
            enters = [area for area in hazards if area.touches(to)]
            steps.append(Footfall(to, gone // 2 * FEET, enters, swum * FEET))
        return steps
