"""Ramming: no check, and both sides suffer."""

from wideturn.rules.collision.aftermath import settle
from wideturn.rules.collision.move import Move
from wideturn.rules.collision.team import hurt_team
from wideturn.rules.combat.damage import bludgeoning, hurt
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Dice
from wideturn.rules.engine.events import Maneuver, Met
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import is_solid
from wideturn.rules.model.terms import Term
from wideturn.rules.model.vehicle import Vehicle


def ramming_dice(vehicle: Vehicle) -> Dice:
    return Dice(vehicle.hull_class.ramming_dice, 8)


def prow_damage(move: Move, target: Thing) -> Term:
    """What a ship's fitted ram adds."""
    dice = Dice(2, 8)
    rolled = move.play.roll(Purpose.DAMAGE, dice, move.start, "the damage of her ram", target)
    return Term(f"Her ram's {dice}", rolled)


def recoil(move: Move, target: Thing, damage: int) -> int:
    """The rammer's share, before its hardness."""
    spared = move.uses_ram and not (is_solid(target) and move.rammed_solid)
    return 0 if spared else damage // 2


def ram(move: Move, target: Thing) -> None:
    play, vehicle = move.play, move.vehicle
    met = play.tell(Met(Rule.RAM, vehicle.id, target.id, Maneuver.RAM))
    dice = ramming_dice(vehicle)
    damage = play.roll(Purpose.DAMAGE, dice, vehicle, f"ramming {target.title}", target)
    share, parts = recoil(move, target, damage), [Term(str(dice), damage)]
    if move.uses_ram and vehicle.berth:
        parts.append(prow_damage(move, target))
    move.rammed_solid |= is_solid(target)
    with play.because(met):
        hurt(play, Rule.RAM, target, bludgeoning(*parts), dice=dice)
        settle(play, vehicle)
        if share and hurt(
            play, Rule.RAM, vehicle, bludgeoning(Term("Half the ramming damage", share))
        ):
            hurt_team(move, target, share)
