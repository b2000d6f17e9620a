"""Driving over something smaller."""

from wideturn.rules.collision.aftermath import settle
from wideturn.rules.collision.maneuver import DECISIVE, Smaller, attempt
from wideturn.rules.collision.move import Move
from wideturn.rules.collision.ram import ramming_dice
from wideturn.rules.combat.damage import bludgeoning, hurt
from wideturn.rules.driving.checks import why_undrivable
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Dice
from wideturn.rules.engine.events import Maneuver, Met
from wideturn.rules.engine.happenings import Overturned
from wideturn.rules.engine.play import Aftermath, Play
from wideturn.rules.engine.questions import NO, YES, Choice, Option, Purpose, Topic
from wideturn.rules.model.creature import Creature, Feat
from wideturn.rules.model.terms import Term
from wideturn.rules.model.vehicle import Vehicle, VehicleCondition

OVERTURNS = 10
RAM_DICE = 2


def may_step_aside(move: Move, target: Smaller) -> bool:
    if move.has_feat(Feat.IMPROVED_OVERRUN) or move.start.size.rank - target.size.rank >= 2:
        return False
    if isinstance(target, Vehicle):
        return why_undrivable(move.play.board, target) is None
    return isinstance(target, Creature) and not any(
        row.cannot_step_aside for row in target.hindrances
    )


def overrun_dice(move: Move, margin: int) -> Dice:
    number, sides = ramming_dice(move.start)
    return Dice(number * (2 if margin >= DECISIVE else 1) + RAM_DICE * move.uses_ram, sides)


def overrun(move: Move, target: Smaller, wide: bool) -> None:
    play, vehicle = move.play, move.vehicle
    if may_step_aside(move, target) and _steps_aside(move, target):
        move.stepped_aside.add(target.id)
        play.tell(Met(Rule.STEP_ASIDE, vehicle.id, target.id, Maneuver.AVOIDED))
        return
    met = attempt(move, target, Maneuver.OVERRUN, wide)
    if (margin := met.margin) is None:
        return
    dice = overrun_dice(move, margin)
    damage = play.roll(Purpose.DAMAGE, dice, vehicle, f"the damage to {target.title}", target)
    with play.because(met):
        hurt(play, Rule.OVERRUN, target, bludgeoning(Term(str(dice), damage)), dice=dice)
        if isinstance(target, Creature) and margin >= DECISIVE:
            play.knock_prone(Rule.OVERRUN, target)
        if isinstance(target, Vehicle) and margin >= OVERTURNS:
            _overturn(play, target)
        settle(play, vehicle)


def _overturn(play: Play, target: Vehicle) -> None:
    play.owe(Aftermath.STOP, target)
    if VehicleCondition.PRONE not in (before := play.now(target)).conditions:
        play.change(before, conditions=(*before.conditions, VehicleCondition.PRONE))
        play.tell(Overturned(Rule.OVERRUN, before.id))


def _steps_aside(move: Move, target: Smaller) -> bool:
    question = Choice(
        who=target.id,
        about=(move.start.id,),
        prompt=f"{move.start.title} is about to overrun {target.title}.",
        topic=Topic.STEP_ASIDE,
        options=(Option(YES, "Step aside"), Option(NO, "Stand firm")),
    )
    return move.play.ask(question) == YES
