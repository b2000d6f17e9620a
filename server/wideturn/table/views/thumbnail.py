"""Enough of a board to tell it by, in a list of tables."""

from functools import reduce
from heapq import nsmallest

from msgspec import Struct
from msgspec.structs import replace

from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.scene import Actor, Setting, Thing
from wideturn.table.views.things import ThingView, looks

_MOST_THINGS = 150
_MOST_PATCHES = 200
_SPREAD = 30
"""Squares from the first of the cast. Those beyond would make a speck of everything."""


class Thumbnail(Struct):
    frame: Rect
    setting: Setting
    things: list[ThingView]


def thumbnail(board: Board) -> Thumbnail:
    """Without what is hidden, since players may be looking over her shoulder."""
    seen = [thing for thing in board.things.values() if not board.hides(thing)]
    frame = _frame(board.setting, [thing for thing in seen if isinstance(thing, Actor)])
    around = frame.grown(max(frame.width, frame.height) // 2)

    def remoteness(thing: Thing) -> tuple[bool, float]:
        (x, y), (middle_x, middle_y) = thing.rect.centre, frame.centre
        return not isinstance(thing, Actor), abs(x - middle_x) + abs(y - middle_y)

    things = nsmallest(_MOST_THINGS, (t for t in seen if t.rect.overlaps(around)), key=remoteness)
    ground = [patch for patch in board.setting.ground if patch.rect.overlaps(around)]
    setting = replace(board.setting, ground=tuple(ground[:_MOST_PATCHES]), objective=None)
    return Thumbnail(frame, setting, [_looks(board, thing) for thing in things])


def _looks(board: Board, thing: Thing) -> ThingView:
    rect = board.space(thing) if isinstance(thing, Creature) else thing.rect
    return looks(thing, figures=False, rect=rect)


def _frame(setting: Setting, cast: list[Thing]) -> Rect:
    if cast:
        near = cast[0].rect.grown(_SPREAD)
        return reduce(Rect.joined, (one.rect for one in cast if one.rect.overlaps(near))).grown(3)
    if map := setting.map:
        return Rect(int(map.x), int(map.y), int(map.width) or 1, int(map.height) or 1)
    return Rect(0, 0, 20, 10)
