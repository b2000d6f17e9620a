"""A standard, a move and a swift action. Going over is allowed, and told each time."""

import math

from msgspec import Struct
from msgspec.structs import replace

from wideturn.rules.engine.play import Aftermath, Play
from wideturn.rules.model.conditions import Actions
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.turn_state import ActionsSpent

_ACTIONS = {Actions.NOTHING: 0, Actions.ONE_MOVE: 1, Actions.ONE_ACTION: 1, Actions.WHOLE_TURN: 2}
"""Standard and move actions together."""

_A_BLOW = ActionsSpent(attacks=1)


class ActionsLeft(Struct, frozen=True):
    standard: bool
    move: bool
    swift: bool
    feet: int
    """How far she can still walk or fly."""
    blows: int = 0
    """The rest of a full attack's blows, if she can still make them."""
    readied: bool = False
    """She has only one of them."""


def _allowed(spent: ActionsSpent, creature: Creature) -> int:
    """Standard and move actions together. A readied action is one, or else a swift one."""
    most = _ACTIONS[creature.actions]
    return min(most, 1) - spent.swift if spent.readied else most


def _moves(spent: ActionsSpent, creature: Creature) -> float:
    """The move actions that her feet come to, each at its own speed."""
    if not spent.feet:
        return 0
    walked = (spent.feet - spent.flown - spent.swum) / max(creature.speed_now, FEET)
    flown = spent.flown / max(creature.fly_now, creature.speed_now * (not creature.fly_now), FEET)
    return round(walked + flown + spent.swum / max(creature.swim_now, FEET), 9)


def is_a_step(spent: ActionsSpent) -> bool:
    """A 5-foot step is free while it is all of her movement."""
    return spent.steps == 1 and spent.feet == FEET and not spent.charges


def takes_the_turn(spent: ActionsSpent, creature: Creature) -> bool:
    """Whether she has given up a standard action, and all of her turn, to her feet."""
    standard, moves = _used(spent, creature)
    whole = standard + moves == _allowed(spent, creature) and creature.actions >= Actions.ONE_ACTION
    return whole and not (spent.move or spent.attacks or spent.charges or spent.readied)


def _feet_left(spent: ActionsSpent, creature: Creature, speed: float) -> int:
    if spent.stopped_at:
        return 0
    standard = spent.standard + (spent.attacks > 0)
    moves = _allowed(spent, creature) - standard - spent.move - (spent.attacks > 1)
    return max(int(round((moves - _moves(spent, creature)) * speed, 3)) // FEET * FEET, 0)


def _used(spent: ActionsSpent, creature: Creature) -> tuple[int, int]:
    """Standard actions, and move actions."""
    walks = 0 if is_a_step(spent) else math.ceil(_moves(spent, creature))
    walks += 0 < spent.stopped_at < spent.feet
    return spent.standard + (spent.attacks > 0), spent.move + walks + (spent.attacks > 1)


def _fits(spent: ActionsSpent, creature: Creature) -> bool:
    standard, moves = _used(spent, creature)
    allowed = int(creature.actions >= Actions.ONE_ACTION)
    return standard <= allowed and standard + moves <= _allowed(spent, creature)


def _broken_off(spent: ActionsSpent, creature: Creature, cost: ActionsSpent) -> ActionsSpent:
    """A move action ends the move under way. Of those that come with a walk, only standing up
    comes first."""
    ends = cost.move and (creature.prone or not cost.feet) and not spent.stopped_at
    return replace(spent, stopped_at=spent.feet) if ends else spent


def actions_left(spent: ActionsSpent, creature: Creature) -> ActionsLeft:
    _, moves = _used(spent, creature)
    return ActionsLeft(
        standard=_fits(spent.plus(ActionsSpent(standard=1)), creature),
        move=not moves and _fits(spent.plus(ActionsSpent(move=1)), creature),
        swift=not (spent.swift or (spent.readied and any(_used(spent, creature)))),
        readied=bool(spent.readied),
        feet=_feet_left(spent, creature, creature.best_speed),
        blows=len(spent.blows) and len(spent.blows) * _fits(spent.plus(_A_BLOW), creature),
    )


def why_unpaid(spent: ActionsSpent, creature: Creature, cost: ActionsSpent) -> str | None:
    """Why what is left of her turn cannot pay for it."""
    if cost.swift and spent.swift:
        return "The swift action is spent"
    spent = _broken_off(spent, creature, cost)
    after = spent.plus(cost)
    counts = cost.standard or cost.move or cost.feet or cost.attacks
    if not (counts or (cost.swift and spent.readied)) or _fits(after, creature):
        return None
    if spent.readied:
        return "A readied action is one standard, move or swift action"
    if cost.feet and spent.stopped_at:
        if is_a_step(spent):
            return "After a 5-foot step she cannot move again"
        return "A move ends at another action, and cannot go on after it"
    in_place = spent.plus(replace(cost, feet=0, flown=0, swum=0, steps=0))
    if cost.feet and _fits(in_place, creature):
        left = _feet_left(in_place, creature, cost.feet / _moves(cost, creature))
        if cost.swum and left and not creature.swim:
            return f"Too far: {cost.swum} ft of the way is swimming, at quarter speed"
        return f"The way there is {cost.feet} ft, and " + (
            f"only {left} ft are left" if left else "no move action is left"
        )
    if worst := creature.worst:
        has = "one move action" if worst.allows is Actions.ONE_MOVE else "one action"
        return f"{creature.title} is {worst.name.lower()}, and has {has} a turn"
    if after.attacks > 1 and cost.attacks and not spent.standard:
        return "A full attack takes the move action, which is spent"
    if cost.standard and cost.move and not (spent.standard or spent.attacks):
        return "It takes a full round, and the move action is spent"
    return (
        "The standard action is spent"
        if cost.standard or cost.attacks
        else "No move action is left"
    )


def in_words(spent: ActionsSpent, creature: Creature, cost: ActionsSpent) -> str | None:
    """What it would take of her turn, beyond what she has spent: "40 ft, 2 move actions"."""
    before, after = _used(spent, creature), _used(spent.plus(cost), creature)
    standard, moves = (now - was for now, was in zip(after, before, strict=True))
    full = (cost.attacks > 1 or (cost.standard and cost.move)) and standard and moves
    step = cost.feet and is_a_step(spent.plus(cost))
    words = (
        (step, "a free 5-foot step"),
        (cost.feet and not step, f"{cost.feet} ft" + " swimming" * bool(cost.swum)),
        (cost.feet and spent.feet and not moves, "part of the same move"),
        (full, "full round"),
        (standard and not full, "standard action"),
        (moves and not full, "move action" if moves == 1 else f"{moves} move actions"),
        (cost.swift, "swift action"),
    )
    return ", ".join(text for applies, text in words if applies) or None


def count_actions(play: Play, creature: Creature, cost: ActionsSpent) -> None:
    before = _broken_off(play.clock.spent_by(creature.id), creature, cost)
    after = before.plus(cost)
    if (cost.standard or cost.attacks) and not before.stopped_at:
        after = replace(after, stopped_at=after.feet)
    play.clock = play.clock.with_spent(after)
    if creature.hp == 0 and _used(after, creature)[0] > _used(before, creature)[0]:
        play.owe(Aftermath.STRAIN, creature)
