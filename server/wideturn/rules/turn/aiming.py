"""From a point on the board, or a thing, to a whole use of a power."""

import math
from itertools import product

from msgspec.structs import replace

from wideturn.rules.combat.areas import squares_of, victims_of, why_not_there, why_too_scattered
from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.model.area import Compass
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.obstacle import Object, Point, Wall
from wideturn.rules.model.power import MAX_TARGETS, Power, Shape
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.acts.casting import Cast

_TOGETHER = 30
"""Feet. Those this near her first target are picked with it, if the power sets no limit."""


def aimed(
    board: Board, caster: Creature, power: Power, point: Point | None, thing: Thing | None = None
) -> Cast:
    """It goes to the height of the `thing` that is there. With no point, it is on herself."""
    own, height = board.space(caster), _height(board, thing)
    if point is None or (power.shape is Shape.BURST and not power.range):
        return Cast(caster.id, power)
    square = math.floor(point[0]), math.floor(point[1])
    match power.shape:
        case Shape.TARGETS:
            return Cast(caster.id, power, targets=_with_others(board, caster, power, thing))
        case Shape.BURST:
            return Cast(caster.id, power, (round(point[0]), round(point[1])), altitude=height)
        case Shape.CONE:
            xs, ys = range(own.x, own.x + own.width + 1), range(own.y, own.y + own.height + 1)
            toward = min(Compass, key=lambda one: _off_course(own.centre, one, point))
            dx, dy = toward.vector
            front = max(x * dx + y * dy for x, y in product(xs, ys))
            corners = [one for one in product(xs, ys) if one[0] * dx + one[1] * dy == front]
            return Cast(caster.id, power, min(corners, key=lambda c: math.dist(c, point)), toward)
    return Cast(caster.id, power, square, altitude=height)


def _height(board: Board, thing: Thing | None) -> int:
    if isinstance(thing, Creature | Object):
        return board.altitude(thing)
    return 0 if thing is None or isinstance(thing, Wall) else thing.altitude


def _off_course(start: Point, toward: Compass, point: Point) -> float:
    angle = math.atan2(point[1] - start[1], point[0] - start[0])
    return abs(math.remainder(angle - math.atan2(*toward.vector[::-1]), math.tau))


def _with_others(
    board: Board, caster: Creature, power: Power, first: Thing | None
) -> tuple[str, ...]:
    """As many of the same side as it has targets left for, the nearest first, and teams last.
    Missiles and rays all go to one.
    """
    if not isinstance(first, Actor) or power.targets == 1 or power.times > 1:
        return (first.id,) if first else ()
    within = power.apart or _TOGETHER
    near = board.near(first.rect.grown(within // FEET))
    same = (one for one in near if isinstance(one, Actor) and one.is_ally_of(first))
    gaps = {one.id: gap_to(board, first, one).feet(board.options) for one in same if one.hp >= 0}
    picked, taken = [first.id], _count(board, caster, power, first.id)
    teams = {id for id in gaps if isinstance(board.things[id], Vehicle)}
    for id in sorted(gaps.keys() - {first.id}, key=lambda id: (id in teams, gaps[id], id)):
        unseen = board.hides(one := board.things[id]) and not board.hides(first)
        lone_hull = isinstance(one, Vehicle) and not one.pullers
        more = 0 if unseen or lone_hull else _count(board, caster, power, id)
        if not more or gaps[id] > within or taken + more > power.targets:
            continue
        if not why_too_scattered(
            board, Cast(caster.id, power, targets=(*picked, id)).casting(board)
        ):
            picked.append(id)
            taken += more
    return tuple(picked)


def why_left_out(board: Board, deed: Cast, first: Actor, other: Actor) -> str:
    """Of a group that was picked around `first`."""
    if not _count(board, deed.actor(board), deed.power, other.id):
        return "out of range"
    power = deed.power
    more = replace(
        deed, power=replace(power, targets=MAX_TARGETS), targets=(*deed.targets, other.id)
    )
    if why_too_scattered(board, more.casting(board)):
        return f"its targets must be within {power.apart} ft of each other"
    if not power.apart and gap_to(board, first, other).feet(board.options) > _TOGETHER:
        return f"over {_TOGETHER} ft from {first.title}, so pick them one by one"
    return f"it has only {power.targets} targets"


def _count(board: Board, caster: Creature, power: Power, id: str) -> int:
    """The targets that it comes to: a team is several. None if it is out of range."""
    casting = Cast(caster.id, power, targets=(id,)).casting(board)
    if why_not_there(board, casting):
        return 0
    return len(victims_of(board, casting, squares_of(board, casting)))
