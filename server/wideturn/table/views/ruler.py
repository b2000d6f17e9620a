"""The distance between any two squares or things, as the rules count it."""

from msgspec import Struct

from wideturn.rules.combat.attacks import gap_to, squares_of
from wideturn.rules.model.board import Board
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.fields import Coordinate, Id, Record
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.seats import Viewer
from wideturn.table.state import State


class RulerEnd(Record, frozen=True):
    x: Coordinate
    y: Coordinate
    id: Id | None = None
    """The thing that was tapped there. One that she cannot see counts as none."""


class Ruler(Record, frozen=True):
    start: RulerEnd
    end: RulerEnd


class Reading(Struct):
    feet: int
    height: int
    """The feet between the two ends' altitudes, which count toward the distance."""
    names: tuple[str | None, str | None]
    """None for a square."""
    squares: tuple[Rect, Rect]
    """The nearest of each end to the other."""


def read_ruler(state: State, viewer: Viewer, ruler: Ruler) -> Reading:
    board = state.known(viewer.is_gm).board
    first, second = _thing(board, ruler.start, ruler.end), _thing(board, ruler.end, ruler.start)
    one = squares_of(board, first) if first else Rect(ruler.start.x, ruler.start.y)
    other = squares_of(board, second) if second else Rect(ruler.end.x, ruler.end.y)
    if first and second:
        gap = gap_to(board, first, second)
    else:
        up = _altitude(board, ruler.start) - _altitude(board, ruler.end)
        gap = Gap.between(one, other, up)
    near = _nearest(one, other)
    names = first.title if first else None, second.title if second else None
    return Reading(gap.feet(board.options), gap.up * FEET, names, (near, _nearest(other, near)))


def _thing(board: Board, end: RulerEnd, other: RulerEnd) -> Thing | None:
    """A deck is only ground when the other end is on it too."""
    beside = board.things.get(other.id or "")
    if end.id in (other.id, getattr(beside, "aboard", None)):
        return None
    thing = board.things.get(end.id or "")
    # A vehicle is measured from its hull, which would be a surprise after a tap on its team.
    team = thing.team_block if isinstance(thing, Vehicle) and thing.team_length else None
    return None if team and team.overlaps(Rect(end.x, end.y)) else thing


def _altitude(board: Board, end: RulerEnd) -> int:
    thing = board.things.get(end.id or "")
    deck = board.things.get(getattr(thing, "aboard", None) or "")
    return getattr(deck or thing, "altitude", 0)


def _nearest(block: Rect, to: Rect) -> Rect:
    x, y = (int(at // 1) for at in to.centre)
    return Rect(
        min(max(x, block.x), block.x + block.width - 1),
        min(max(y, block.y), block.y + block.height - 1),
    )
