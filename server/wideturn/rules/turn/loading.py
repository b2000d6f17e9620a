"""The weapon in hand, and the time to load it. Each is loaded as an encounter starts."""

import re

from msgspec.structs import replace

from wideturn.rules.engine.play import Play
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.creature import Creature, Feat
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.turn.actions_left import why_unpaid
from wideturn.rules.turn.openings import threatening

FREE, MOVE, STANDARD = ActionsSpent(), ActionsSpent(move=1), ActionsSpent(standard=1)
FULL = STANDARD.plus(MOVE)

_TIMES = [
    (re.compile(name, re.IGNORECASE), plain, rapid)
    for name, plain, rapid in (
        (r"repeating", FREE, FREE),
        (r"heavy.*crossbow|crossbow.*heavy", FULL, MOVE),
        (r"crossbow", MOVE, FREE),
        (r"\bsling\b", MOVE, MOVE),
        (r"musket", FULL, STANDARD),
        (r"pistol", STANDARD, MOVE),
    )
]
"""By a weapon's name: what it takes, and what with Rapid Reload."""


def time_to_load(creature: Creature, attack: Attack) -> ActionsSpent:
    """A stat block that prints several shots a round has answered for that."""
    times = (one for name, *one in _TIMES if attack.range and name.search(attack.name))
    plain, rapid = next(times, (FREE, FREE))
    same = [one for one in creature.attacks if one.name == attack.name]
    if attack.siege or len(same) > 1 or any(one.again for one in same):
        return FREE
    return rapid if Feat.RAPID_RELOAD in creature.feats else plain


def unloaded(clock: TurnState, creature: Creature) -> list[Attack]:
    return [one for one in creature.attacks if (creature.id, one.name) in clock.unloaded]


def wield(play: Play, creature: Creature, attack: Attack) -> None:
    """She has just attacked with it."""
    if not play.in_a_game:
        return
    if creature.shooting != attack.fills_the_hands and not attack.needs_no_hand:
        play.change(creature, shooting=attack.fills_the_hands)
    if time_to_load(creature, attack) != FREE:
        empty = dict.fromkeys((*play.clock.unloaded, (creature.id, attack.name)))
        play.clock = replace(play.clock, unloaded=tuple(empty))


def load(play: Play, creature: Creature, name: str) -> None:
    others = tuple(pair for pair in play.clock.unloaded if pair != (creature.id, name))
    play.clock = replace(play.clock, unloaded=others)


def load_in_spare_time(play: Play, creature: Creature) -> None:
    """As her turn ends, with what is left of it. She would not in a foe's reach."""
    for weapon in unloaded(play.clock, creature)[:1]:
        spent, cost = play.clock.spent_by(creature.id), time_to_load(creature, weapon)
        if not (why_unpaid(spent, creature, cost) or threatening(play.board, play.clock, creature)):
            load(play, creature, weapon.name)
