"""The roll that an overrun and a bull rush share."""

from wideturn.rules.collision.move import Move
from wideturn.rules.collision.opportunity import offer_attack
from wideturn.rules.combat.defences import creature_cmd, on_more_legs, vehicle_cmd
from wideturn.rules.driving.checks import drivers_modifier
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import D20, Check, Rolled
from wideturn.rules.engine.events import Maneuver, Met
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature, Feat
from wideturn.rules.model.modifiers import Stat, Style
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.terms import Term, terms
from wideturn.rules.model.vehicle import Vehicle

Smaller = Vehicle | Creature | Object

WIDE_TURN_PENALTY = -10
DECISIVE = 5
"""The margin at which a manoeuvre does more."""

_FEATS = {
    Maneuver.OVERRUN: (Feat.IMPROVED_OVERRUN, Feat.GREATER_OVERRUN),
    Maneuver.BULL_RUSH: (Feat.IMPROVED_BULL_RUSH, Feat.GREATER_BULL_RUSH),
}


def maneuver_check(
    move: Move, target: Smaller, maneuver: Maneuver, wide: bool, chained: int = 0
) -> Check:
    vehicle = move.vehicle
    stunned = isinstance(target, Creature) and Condition.STUNNED in target.all_conditions
    bonus = (
        Term("Vehicle's CMB", vehicle.base_cmb),
        *drivers_modifier(move.driver, move.use_wisdom),
        *vehicle.modifiers(Stat.ATTACK, style=Style.MELEE),
        *(Term(feat.label.title(), 2) for feat in _FEATS[maneuver] if move.has_feat(feat)),
        *terms(
            ("Broken hull", -2, vehicle.broken),
            ("Stunned target", 4, stunned),
            ("Wide turn", WIDE_TURN_PENALTY, wide),
            ("Pushing several", -4 * chained, chained),
        ),
    )
    return Check(bonus, _cmd(move, target, maneuver), naturals=True)


def _cmd(move: Move, target: Smaller, maneuver: Maneuver) -> tuple[Term, ...]:
    if isinstance(target, Vehicle):
        return vehicle_cmd(move.play.board, target)
    if isinstance(target, Object):
        return (Term("CMD", target.cmd),)
    return creature_cmd(target) + (on_more_legs(target) if maneuver is Maneuver.OVERRUN else ())


def faces(target: Smaller) -> range:
    """What the die can show. Against the helpless it is not rolled, and counts as a natural 20."""
    return D20[-1:] if isinstance(target, Creature) and target.helpless else D20


def attempt(move: Move, target: Smaller, maneuver: Maneuver, wide: bool, chained: int = 0) -> Met:
    provokes = isinstance(target, Creature) and target.can_act and not chained
    provokes = provokes and not move.has_feat(_FEATS[maneuver][0])
    if provokes and isinstance(target, Creature):
        offer_attack(move, target, wide)
    check = maneuver_check(move, target, maneuver, wide, chained)
    if len(faces(target)) == 1:
        rolled = Rolled(check, faces(target)[0], "Helpless target")
    else:
        prompt = f"the {maneuver.label} of {target.title}"
        rolled = move.play.d20(Purpose.MANEUVER, check, move.vehicle, prompt, target)
    return move.play.tell(Met(Rule(maneuver), move.start.id, target.id, maneuver, rolled, provokes))
