"""Finding room for the pieces on a map that has just been laid out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product

from msgspec.structs import replace

from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import FEET, Facing, Rect
from wideturn.rules.model.scene import Scene
from wideturn.rules.model.vehicle import Vehicle

Piece = Vehicle | Creature

_COLUMN = 20
"""A longer party closes up to this many squares, short of a town's first barricade."""
_FARTHEST = 90


class Lot:
    """The free squares of a scene."""

    def __init__(self, scene: Scene, staying: Iterable[Piece] = ()) -> None:
        self._road = _squares(*(patch.rect for patch in scene.ground))
        self._scenery = _squares(*(thing.rect for thing in scene.objects))
        self._taken = self._scenery | _squares(*(thing.rect for thing in staying))
        self._untried: dict[tuple[Rect, Rect], Iterator[tuple[bool, tuple[int, int]]]] = {}

    def park(self, piece: Piece) -> Piece:
        """As near to where it is as there is room, with a clear first move, and on the road if it
        fits there.
        """
        own, lane = _squares(piece.rect), first_move(piece)
        ahead = _squares(lane) - own
        scale = piece.variant.scale if isinstance(piece, Vehicle) else 1
        # No road is wide enough for a berth, so a ship waits on sea squares short of it.
        places = ((on_road, step) for on_road in (scale == 1, False) for step in _steps())
        # In a crowd, each goes on searching where the last from the same spot left off.
        for on_road, (dx, dy) in self._untried.setdefault((piece.rect, lane), places):
            if scale > 1 and (dx > 0 or (piece.x + dx) % scale or (piece.y + dy) % scale):
                continue
            squares = ((x + dx, y + dy) for x, y in own)
            fits = all(
                at not in self._taken and (at in self._road or not on_road) for at in squares
            )
            if fits and self._scenery.isdisjoint((x + dx, y + dy) for x, y in ahead):
                self._taken |= _squares(piece.rect.moved(dx, dy))
                return replace(piece, x=piece.x + dx, y=piece.y + dy)
        raise Refusal("map", f"That map has no room for {piece.title}.")


def first_move(piece: Piece) -> Rect:
    """The ground that it covers if it holds its course for a round."""
    if not isinstance(piece, Vehicle) or piece.altitude:
        return piece.rect
    dx, dy = (step * (piece.speed // FEET) for step in piece.facing.vector)
    return piece.rect.joined(piece.rect.moved(dx, dy))


def lined_up(pieces: Sequence[Piece], entrance: Rect) -> Iterator[Piece]:
    """Facing east along the road, in the order in which they were going. They may overlap."""
    dx, dy = next((p.facing for p in pieces if isinstance(p, Vehicle)), Facing.EAST).vector
    ahead = [x * dx + y * dy for x, y in (piece.rect.centre for piece in pieces)]
    aside = [y * dx - x * dy for x, y in (piece.rect.centre for piece in pieces)]
    fronts = zip(pieces, _fitted(ahead, _COLUMN), _fitted(aside, entrance.height - 4), strict=True)
    for piece, x, y in sorted(fronts, key=lambda one: (isinstance(one[0], Creature), one[1])):
        turned = replace(piece, facing=Facing.EAST) if isinstance(piece, Vehicle) else piece
        yield replace(turned, x=entrance.x + x, y=entrance.y + 1 + y)


def _fitted(places: list[float], most: int) -> list[int]:
    least = min(places, default=0)
    scale = most / max(max(places, default=0) - least, most)
    return [round((place - least) * scale) for place in places]


def _squares(*rects: Rect) -> set[tuple[int, int]]:
    return {at for x, y, w, h in rects for at in product(range(x, x + w), range(y, y + h))}


@cache
def _steps() -> list[tuple[int, int]]:
    """The nearest first. Along the road counts as nearer than across it."""
    reach = range(-_FARTHEST, _FARTHEST + 1)
    return sorted(product(reach, reach), key=lambda step: abs(step[0]) + 2 * step[1] ** 2)
