"""A standard, a move and a swift action. Going over is allowed, and told."""

import math
from operator import add

from msgspec import Struct
from msgspec.structs import astuple, replace

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import WentOver
from wideturn.rules.engine.play import Play
from wideturn.rules.model.clock import ActionsSpent
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET
from wideturn.rules.turn.rounds import is_on_turn


class ActionsLeft(Struct, frozen=True):
    standard: bool
    move: bool
    swift: bool
    feet: int
    """How far she can still walk."""


def _used(spent: ActionsSpent, speed: int) -> tuple[int, int]:
    """Standard actions, and move actions."""
    walks = math.ceil(spent.feet / max(speed, FEET))
    return spent.standard + (spent.attacks > 0), spent.move + walks + (spent.attacks > 1)


def actions_left(spent: ActionsSpent, speed: int) -> ActionsLeft:
    standard, moves = _used(spent, speed)
    walks = 2 - standard - spent.move - (spent.attacks > 1)
    feet = max(walks * speed - spent.feet, 0)
    return ActionsLeft(not standard and moves < 2, not moves, not spent.swift, feet)


def _excess(spent: ActionsSpent, speed: int) -> int:
    standard, moves = _used(spent, speed)
    return max(standard - 1, standard + moves - 2, 0) + max(spent.swift - 1, 0)


def spend(play: Play, creature: Creature, cost: ActionsSpent) -> None:
    """Nothing is counted outside her turn."""
    if is_on_turn(play.board, play.clock, creature.id):
        count_actions(play, creature, cost)


def count_actions(play: Play, creature: Creature, cost: ActionsSpent) -> None:
    clock = play.clock
    before = clock.spent_by(creature.id)
    after = ActionsSpent(creature.id, *map(add, astuple(before)[1:], astuple(cost)[1:]))
    others = (spent for spent in clock.efforts if spent.id != creature.id)
    play.clock = replace(clock, efforts=(*others, after))
    if _excess(after, creature.speed) > _excess(before, creature.speed):
        play.tell(WentOver(Rule.ACTIONS, creature.id))
