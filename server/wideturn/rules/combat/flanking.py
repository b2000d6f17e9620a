"""Who has whom in reach, as far as anyone can tell, and when two of them flank."""

from itertools import product

from wideturn.rules.combat.attacks import Blow, gap_to, why_not_hit
from wideturn.rules.model.area import squares_in
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.scene import Thing

_LONGEST_REACH = 12
"""Squares, beyond which nobody is looked for."""


def foes_near(board: Board, creature: Creature, place: Rect | None = None) -> list[Creature]:
    """Those in sight. A mount is left out, since it fights as its rider says."""
    near = board.near((place or board.space(creature)).grown(_LONGEST_REACH))
    foes = (one for one in near if isinstance(one, Creature) and one.is_foe_of(creature))
    return [one for one in foes if not (board.hides(one) or board.rider_of(one))]


def threatens(board: Board, foe: Creature, target: Creature) -> bool:
    """One whose attacks are secret seems to reach as far as she is wide."""
    if attack := foe.ready_melee:
        return not why_not_hit(board, Blow(foe, attack, target))
    ready = foe.can_act and not (foe.attacks or foe.shooting)
    return ready and gap_to(board, foe, target).reach <= foe.rect.width * FEET


def flanks(board: Board, attacker: Creature, target: Thing, place: Rect | None = None) -> bool:
    """Whether a friend threatens it from the other side. `place` is where she would stand."""
    return partner_of(board, attacker, target, place) is not None


def partner_of(
    board: Board, attacker: Creature, target: Thing, place: Rect | None = None
) -> Creature | None:
    """A friend with whom she flanks it."""
    if not isinstance(target, Creature):
        return None
    own, middle = place or board.space(attacker), board.space(target)
    partners = (
        one
        for one in foes_near(board, target)
        if one.id != attacker.id
        and one.is_ally_of(attacker)
        and _lies_between(middle, own, board.space(one))
        and threatens(board, one, target)
    )
    return next(partners, None)


def _lies_between(middle: Rect, one: Rect, other: Rect) -> bool:
    """A line from the centre of a square of each goes through opposite sides, or their corners."""
    if not one.joined(other).overlaps(middle):
        return False
    for a, b, along in product(squares_in(one), squares_in(other), (0, 1)):
        across = 1 - along
        (start, off), (end, aside) = sorted((at[along] + 0.5, at[across] + 0.5) for at in (a, b))
        sides = middle[along], middle[along] + middle[along + 2]
        if start < sides[0] and sides[1] < end:
            met = (off + (aside - off) * (side - start) / (end - start) for side in sides)
            if all(0 <= at - middle[across] <= middle[across + 2] for at in met):
                return True
    return False
