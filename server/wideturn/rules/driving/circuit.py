"""What a lap goes round: the wall that the finish line starts from."""

from bisect import bisect_left
from typing import Literal, NamedTuple

from msgspec.structs import replace

from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Facing, Rect
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Race, Thing
from wideturn.rules.model.space import is_solid

# In squares:
_HORIZON = 120
"""How far an open end runs on."""
_SLACK = 3
"""By so much a finger may miss the wall, or overshoot it."""
_POST = 3
"""What is no larger only marks the line."""

_MOST_PARTS = 300
"""Of one wall, that are followed."""


class Circuit(NamedTuple):
    line: Race
    """As it is judged. Short of the next wall, it would let a lap go round its open end."""
    inside: Literal["left", "right"] | None = None
    """The racers' side on which the wall lies, if only one end has a wall."""
    loose: bool = False
    """Neither end has one."""


class _End(NamedTuple):
    square: Rect
    outward: Facing
    gap: int
    """The squares from there to the next wall."""
    wall: Rect | None
    """Holds all of that wall, if the line starts from it."""

    @property
    def run_on(self) -> Rect:
        dx, dy = self.outward.vector
        return self.square.moved(dx * self.gap, dy * self.gap)


def circuit_of(board: Board, race: Race) -> Circuit:
    left, right = (_end(board, race.rect, way) for way in (race.facing.left, race.facing.right))
    walled = [end for end in (left, right) if end.wall]
    if not walled:
        return Circuit(race, loose=True)
    ends, wall = [left, right], walled[0].wall
    inside: Literal["left", "right"] | None = None
    if wall and len(walled) == 1:
        # From an arena's outer wall, it would run on across the back straight too.
        if wall.contains((right if left.wall else left).square):
            ends = walled
        else:
            inside = "left" if left.wall else "right"
    line = race.rect
    for end in ends:
        line = line.joined(end.run_on)
    return Circuit(replace(race, **line._asdict()), inside)


def _end(board: Board, line: Rect, outward: Facing) -> _End:
    dx, dy = outward.vector
    square = Rect(line.x + (line.width - 1) * (dx > 0), line.y + (line.height - 1) * (dy > 0))
    within = min(_SLACK, max(line.width, line.height) // 2) - 1
    first = square.moved(-dx * within, -dy * within)

    def ray(squares: int) -> Rect:
        return first.joined(square.moved(dx * squares, dy * squares))

    def gap(thing: Thing) -> int:
        meets = thing.crosses if isinstance(thing, Wall) else thing.rect.overlaps
        return bisect_left(range(1, _HORIZON + 1), True, key=lambda n: meets(ray(n)))

    for thing in sorted(_solids(board, ray(_HORIZON)), key=lambda one: (gap(one), one.id)):
        whole = _whole_wall(board, thing)
        if max(whole.width, whole.height) > _POST:
            return _End(square, outward, gap(thing), whole if gap(thing) <= _SLACK else None)
    return _End(square, outward, _HORIZON, None)


def _solids(board: Board, rect: Rect) -> list[Thing]:
    """Ruins count and the hidden do not, so that it is one course all race long, and for all."""
    return [one for one in board.around(rect) if is_solid(one) and not one.hidden]


def _span(thing: Thing) -> Rect:
    return thing.span if isinstance(thing, Wall) else thing.rect


def _whole_wall(board: Board, part: Thing) -> Rect:
    """Holds all that is joined to it."""
    parts, seen, whole = [part], {part.id}, _span(part)
    for one in parts:
        whole, near = whole.joined(_span(one)), _span(one).grown(1)
        for other in sorted(_solids(board, near), key=lambda found: found.id):
            if other.id not in seen and len(seen) < _MOST_PARTS and near.overlaps(_span(other)):
                seen.add(other.id)
                parts.append(other)
    return whole
