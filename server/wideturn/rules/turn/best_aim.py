"""Where to put a burst or a cone that is meant for someone.

A player is shown `best_aim`, which counts heads and so gives no figure away. The tactics weigh
each of `likely_aims` in hit points, for every power and foe, and so can afford only a few places.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import islice, product

from wideturn.rules.combat.areas import what_blocks, why_not_there
from wideturn.rules.model.area import Compass, cone
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.power import Power, Shape
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.acts.casting import Cast, burst_helps
from wideturn.rules.turn.aiming import aimed

_PLACES_WEIGHED = 12
"""Walls make it slow to work out whom an area catches, so only the likeliest places get that."""
_MOST_CORNERS = 6
"""To each side of her. A wider burst is tried at every second corner, or fewer."""


def best_aim(board: Board, caster: Creature, power: Power, target: Actor) -> Cast:
    """It catches her, then the fewest of her foes, the most of her side, and the fewest others."""
    plain = aimed(board, caster, power, _space(board, target).centre, target)
    if power.shape is Shape.CONE:
        others = _cones(board, plain, target)
    elif power.shape is Shape.BURST and power.range:
        others = _bursts(board, plain, target)
    else:
        return plain
    ways = (one for one in (plain, *others) if _is_possible(board, one))
    catches = [(one, one.caught(board)) for one in islice(ways, _PLACES_WEIGHED)]
    ranked = [
        (_rank(board, target, map(board.thing, caught)), number)
        for number, (_, caught) in enumerate(catches)
        if target.id in caught
    ]
    return catches[min(ranked)[1]][0] if ranked else plain


def likely_aims(board: Board, caster: Creature, power: Power, target: Actor) -> Iterator[Cast]:
    """Straight at her, or at its team. Off to one side, a burst may spare a friend or catch two."""
    teamed = isinstance(target, Vehicle) and target.team_length
    x, y = (target.team_block if isinstance(target, Vehicle) and teamed else target.rect).centre
    aside = _leeway(power) if power.shape is Shape.BURST else 0
    for dx, dy in dict.fromkeys([(0, 0), (aside, 0), (-aside, 0), (0, aside), (0, -aside)]):
        yield aimed(board, caster, power, (x + dx, y + dy), target)


def from_best_corner(board: Board, deed: Cast) -> Cast:
    """A burst around the caster starts at whichever of her corners helps the most friends."""
    caster = deed.actor(board)
    own = board.space(caster)

    def helped(one: Cast) -> int:
        caught = map(board.thing, one.caught(board))
        return sum(burst_helps(caster, one.power, each) for each in caught if not board.hides(each))

    corners = product((own.x, own.x + own.width), (own.y, own.y + own.height))
    return max((deed, *(Cast(deed.id, deed.power, corner) for corner in corners)), key=helped)


def _space(board: Board, one: Actor) -> Rect:
    return board.space(one) if isinstance(one, Creature) else one.rect


def _leeway(burst: Power) -> int:
    """The squares by which it can be put aside from someone, and still catch her."""
    return burst.size // FEET - 1


def _is_possible(board: Board, deed: Cast) -> bool:
    casting = deed.casting(board)
    return not (why_not_there(board, casting) or what_blocks(board, casting))


def _rank(board: Board, target: Actor, caught: Iterable[object]) -> tuple[int, int, int]:
    """The least is the best. Everyone sees the area, so the hidden count for nothing."""
    seen = [one for one in caught if isinstance(one, Actor) and not board.hides(one)]
    against = sum(one.is_foe_of(target) for one in seen)
    same = [one for one in seen if one.id == target.id or one.is_ally_of(target)]
    bystanders = len(seen) - against - len(same)
    return against, -sum(one.hp >= 0 for one in same), bystanders


def _cones(board: Board, plain: Cast, target: Actor) -> Iterator[Cast]:
    """Those that point at her, from any corner of the caster's."""
    own, goal = board.space(plain.actor(board)), _space(board, target)
    corners = product((own.x, own.x + own.width), (own.y, own.y + own.height))
    for corner, toward in product(corners, Compass):
        if any(goal.overlaps(Rect(*one)) for one in cone(corner, toward, plain.power.size, False)):
            yield Cast(plain.id, plain.power, corner, toward)


def _bursts(board: Board, plain: Cast, target: Actor) -> Iterator[Cast]:
    """Around her, the best first if there were no walls."""
    own, size = _space(board, target), plain.power.size
    radius, leeway = size // FEET, _leeway(plain.power)
    near = (one for one in board.near(own.grown(2 * radius)) if isinstance(one, Actor))
    spaces = [(one, _space(board, one)) for one in near if not getattr(one, "dead", False)]

    def reaches(corner: tuple[int, int], space: Rect) -> bool:
        return Gap.from_corner(corner, space).feet(board.options) <= size

    def worth(corner: tuple[int, int]) -> tuple[tuple[int, int, int], float]:
        caught = (one for one, space in spaces if reaches(corner, space))
        return _rank(board, target, caught), math.dist(corner, own.centre)

    def along(start: int, length: int) -> list[int]:
        first, last = start - leeway, start + length + leeway
        return [*range(first, last, math.ceil((last - first) / (2 * _MOST_CORNERS)) or 1), last]

    corners = product(along(own.x, own.width), along(own.y, own.height))
    for corner in sorted((one for one in corners if reaches(one, own)), key=worth):
        yield Cast(plain.id, plain.power, corner, altitude=plain.altitude)
