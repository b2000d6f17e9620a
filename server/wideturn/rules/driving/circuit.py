"""What a lap goes round: the wall, island or water that the finish line starts from."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import dist, floor
from typing import Literal, NamedTuple

from msgspec.structs import replace

from wideturn.rules.driving.ground import barred_ground
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Facing, Rect
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Race, Terrain
from wideturn.rules.model.space import is_solid
from wideturn.rules.model.variant import SEA_SQUARE, Rules
from wideturn.rules.model.vehicle import Travels, Vehicle

# In squares:
_HORIZON = 120
"""How far an open end runs on."""
_SLACK = 3
"""By so much a finger may miss the wall, or overshoot it."""
_POST = 3
"""What is no larger only marks the line."""

_MOST_PARTS = 300
"""Of one wall, that are followed."""


Barrier = Literal["wall", "island", "water"]


class Circuit(NamedTuple):
    line: Race
    """As it is judged. Short of the next wall, it would let a lap go round its open end."""
    inside: Literal["left", "right"] | None = None
    """The racers' side on which the wall lies, if only one end has a wall."""
    loose: bool = False
    """Neither end has one."""
    hub: Rect | None = None
    """Holds what a lap goes round, if that is plain."""
    around: Barrier = "wall"
    """What that is."""

    def to_go(self, vehicle: Vehicle) -> float:
        """The squares that are left of its lap, along a taut string round the hub."""
        assert self.hub
        (x, y), (fx, fy) = self.line.rect.centre, self.line.facing.vector
        hub_x, hub_y = self.hub.centre
        mirror = 1 if (x - hub_x) * fy - (y - hub_y) * fx > 0 else -1

        def seen(east: float, south: float) -> tuple[float, float]:
            """Out from the hub's middle toward the line, and on from the line."""
            out = (east - hub_x) * fy - (south - hub_y) * fx
            return mirror * out, (east - x) * fx + (south - y) * fy

        wide, long = self.hub[2:] if fy else self.hub[2:][::-1]
        side, middle = wide / 2, seen(hub_x, hub_y)[1]
        top, foot = max(middle + long / 2, 0), min(middle - long / 2, 0)
        out, on = seen(*vehicle.rig.nose(vehicle.pose).centre)
        if abs(out) < side and foot < on < top:
            # In a bay of the hub, it is as if on the nearest side.
            edges = (side, on), (-side, on), (out, top), (out, foot)
            out, on = min(edges, key=partial(dist, (out, on)))
        corners = [(side, top), (-side, top), (-side, foot), (side, foot), (side, 0)]
        if out >= side and on < 0:
            corners = [(out, 0)]
        elif on <= foot:
            corners = corners[3:]
        elif out <= -side:
            corners = corners[2:]
        elif on >= top:
            corners = corners[1:]
        return sum(dist(*pair) for pair in pairwise([(out, on), *corners]))


class _Part(NamedTuple):
    """Of a wall: something solid, or a block of the ground that stops the racers."""

    span: Rect
    id: str
    kind: Barrier
    meets: Callable[[Rect], bool]


_Parts = Callable[[Rect], list[_Part]]


class _End(NamedTuple):
    square: Rect
    outward: Facing
    gap: int
    """The squares from there to the next wall."""
    wall: Rect | None
    """Holds all of that wall, if the line starts from it."""
    kind: Barrier = "wall"

    @property
    def run_on(self) -> Rect:
        dx, dy = self.outward.vector
        return self.square.moved(dx * self.gap, dy * self.gap)


def circuit_of(board: Board, race: Race) -> Circuit:
    parts = partial(_parts, board, _shore(board, race))
    slack = SEA_SQUARE if board.options.rules is Rules.NAVAL else _SLACK
    ways = race.facing.left, race.facing.right
    left, right = (_end(parts, race.rect, way, slack) for way in ways)
    walled = [end for end in (left, right) if end.wall]
    if not walled:
        return Circuit(race, loose=True)
    ends, inner = [left, right], None
    inside: Literal["left", "right"] | None = None
    for own, other in (left, right), (right, left):
        if not own.wall:
            continue
        if own.wall.contains(other.square):
            # From an arena's outer wall, it would run on across the back straight too.
            ends = walled
        elif not other.wall:
            inner, inside = own, "left" if own is left else "right"
        elif other.wall.contains(own.wall):
            inner = own
    line = race.rect
    for end in ends:
        line = line.joined(end.run_on)
    circuit = Circuit(replace(race, **line._asdict()), inside)
    return circuit._replace(hub=inner.wall, around=inner.kind) if inner else circuit


def _end(parts: _Parts, line: Rect, outward: Facing, slack: int) -> _End:
    dx, dy = outward.vector
    square = Rect(line.x + (line.width - 1) * (dx > 0), line.y + (line.height - 1) * (dy > 0))
    within = min(slack, max(line.width, line.height) // 2) - 1
    first = square.moved(-dx * within, -dy * within)

    def ray(squares: int) -> Rect:
        return first.joined(square.moved(dx * squares, dy * squares))

    def gap(part: _Part) -> int:
        return bisect_left(range(1, _HORIZON + 1), True, key=lambda n: part.meets(ray(n)))

    for part in sorted(parts(ray(_HORIZON)), key=lambda one: (gap(one), one.id)):
        whole = _whole_wall(parts, part)
        if max(whole.width, whole.height) > _POST:
            wall = whole if gap(part) <= slack else None
            return _End(square, outward, gap(part), wall, part.kind)
    return _End(square, outward, _HORIZON, None)


def _shore(board: Board, race: Race) -> list[_Part]:
    """Land, if the race is for boats, and else deep water. The ground under the line says which,
    unless it would bear both."""
    x, y = race.rect.centre
    under = board.setting.terrain_at(Rect(floor(x), floor(y)))
    afloat = under is Terrain.WATER
    if under in (Terrain.SHALLOWS, Terrain.PAPER):
        afloat = {one.travels for one in board.every(Vehicle) if not one.hidden} == {Travels.WATER}
    travels = Travels.WATER if afloat else Travels.LAND
    blocks = barred_ground(board.setting, travels, race.rect.grown(2 * _HORIZON))
    kind: Barrier = "island" if afloat else "water"
    return [_Part(one, f"ground {one.x} {one.y}", kind, one.overlaps) for one in blocks]


def _parts(board: Board, shore: list[_Part], rect: Rect) -> list[_Part]:
    """Ruins count and the hidden do not, so that it is one course all race long, and for all."""
    solids = [
        _Part(one.span, one.id, "wall", one.crosses)
        if isinstance(one, Wall)
        else _Part(one.rect, one.id, "wall", one.rect.overlaps)
        for one in board.around(rect)
        if is_solid(one) and not one.hidden
    ]
    return solids + [one for one in shore if one.meets(rect)]


def _whole_wall(parts: _Parts, part: _Part) -> Rect:
    """Holds all that is joined to it."""
    joined, seen, whole = [part], {part.id}, part.span
    for one in joined:
        whole, near = whole.joined(one.span), one.span.grown(1)
        for other in sorted(parts(near), key=lambda found: found.id):
            if other.id not in seen and len(seen) < _MOST_PARTS and near.overlaps(other.span):
                seen.add(other.id)
                joined.append(other)
    return whole
