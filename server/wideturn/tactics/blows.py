"""What a creature's attacks are worth. No figure of a foe's is weighed."""

import math

from wideturn.rules.combat.attacks import Blow, attack_check
from wideturn.rules.combat.damage import share_taken, victim_of
from wideturn.rules.combat.striking import kind_of
from wideturn.rules.model.attack import Attack, read_damage
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.parts import Aim, PropulsionKind, PropulsionPart
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.terms import total
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.acts.attacking import Assault

_PLAIN_AC = 15
"""Stands in for any foe's, to choose between her own attacks."""
_PLAIN_HARDNESS = 5
"""That of wood, which stands in for any hull's or engine's."""
_SQUARES_A_POINT = 20
"""For each so many squares of a vehicle, one more point of damage is a mere scratch."""


def promise(board: Board, clock: TurnState, deed: Assault) -> float:
    """The damage to be expected of all its blows, roughly."""
    return sum(_expected_damage(board, blow) for blow in deed.blows(board, clock)) / 20


def _mean_damage(attack: Attack) -> float:
    dice = map(read_damage, (attack.damage, *(one.damage for one in attack.extra)))
    return sum(number * (sides + 1) / 2 + more for number, sides, more in dice)


def fights_close(creature: Creature) -> bool:
    """Whether her hardest blow is one in melee."""
    best = max(creature.attacks, key=lambda one: (_mean_damage(one), one.range), default=None)
    return best is not None and not best.range


def has_magic(creature: Creature) -> bool:
    """Of her own, that a tactic can use."""
    return not all(one.by_hand or one.consumed for one in creature.powers)


def can_harm(attack: Attack, foe: Actor, aim: Aim) -> bool:
    """Whether an ordinary hit gets enough through to matter. Arrows only stick in a hull."""
    victim = victim_of(foe, aim)
    if isinstance(victim, Body):
        return True
    cloth = isinstance(victim, PropulsionPart) and victim.kind is not PropulsionKind.ENGINE
    taken = share_taken(victim, kind_of(attack), math.ceil(_mean_damage(attack)))
    scratch = foe.rect.width * foe.rect.height // _SQUARES_A_POINT
    return taken - (0 if cloth else _PLAIN_HARDNESS) > scratch


def _expected_damage(board: Board, blow: Blow) -> float:
    """In twentieths."""
    hits = min(max(21 + total(attack_check(board, blow).bonus) - _PLAIN_AC, 1), 19)
    number, sides, _ = read_damage(blow.attack.damage)
    return (_mean_damage(blow.attack) * blow.arrows + blow.vital * number * (sides + 1) / 2) * hits
