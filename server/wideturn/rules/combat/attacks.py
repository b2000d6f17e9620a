"""An attack on a creature, on an object, or on a part of a vehicle."""

import math
from typing import NamedTuple

from wideturn.rules.combat.damage import DamageKind, hurt, part_name, part_of, victim_of
from wideturn.rules.combat.defences import armour_class
from wideturn.rules.engine.dice import Check, Dice, Rolled, Term, terms, total
from wideturn.rules.engine.events import Attacked
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.attack import Attack, Energy, read_damage
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature, Puller
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.fields import first_reason
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.parts import WHOLE, Aim, PartName
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import at_altitude, heights, is_solid, is_target
from wideturn.rules.model.vehicle import Vehicle

MOST_INCREMENTS = 10
WHEELS_PENALTY = -10
_ENERGIES = {
    Energy.FIRE: DamageKind.FIRE,
    Energy.ACID: DamageKind.ACID,
    Energy.ELECTRICITY: DamageKind.ELECTRICITY,
}


class Blow(NamedTuple):
    """An attack that is about to be made."""

    attacker: Creature | Vehicle
    attack: Attack
    target: Thing
    aim: Aim = WHOLE
    modifier: int = 0
    die: int | None = None
    """What stands for the d20 when she has rolled and added up by herself."""


def squares_of(board: Board, thing: Thing, aim: Aim = WHOLE) -> Rect:
    """Those to which distances are measured."""
    if isinstance(thing, Vehicle):
        return thing.team_block if aim.part is PartName.PULLER and thing.team_length else thing.hull
    if isinstance(thing, Creature):
        return board.space(thing)
    return thing.span if isinstance(thing, Wall) else thing.rect


def _heights(board: Board, thing: Thing) -> tuple[int, int]:
    deck = board.carrier(thing) if isinstance(thing, Creature | Object) else None
    return heights(deck or thing)


def gap_to(board: Board, attacker: Creature | Vehicle, target: Thing, aim: Aim = WHOLE) -> Gap:
    (own, _), (base, top) = _heights(board, attacker), _heights(board, target)
    ends = squares_of(board, attacker), squares_of(board, target, aim)
    return Gap.between(*ends, max(base - own, own - top, 0))


def _increments(board: Board, blow: Blow) -> int:
    feet = gap_to(board, blow.attacker, blow.target, blow.aim).feet(board.options)
    return math.ceil(feet / blow.attack.range) if blow.attack.range else 0


def why_not_hit(board: Board, blow: Blow) -> str | None:
    attacker, attack, target, aim, _, _ = blow
    gap = gap_to(board, attacker, target, aim)
    away = f"{target.title} is {gap.feet(board.options)} ft away"
    able, reach = (
        (attacker.can_act, attacker.reach) if isinstance(attacker, Creature) else (True, 0)
    )
    return first_reason(
        (not able, f"{attacker.title} cannot act"),
        (attacker.id == target.id, "Nobody attacks herself"),
        (not attack.range and gap.reach > reach, f"{away}, out of reach"),
        (_increments(board, blow) > MOST_INCREMENTS, f"{away}, out of range"),
    )


def attack_check(board: Board, blow: Blow) -> Check:
    attacker, attack, target, aim, modifier, die = blow
    beyond_first = max(_increments(board, blow) - 1, 0)
    bonus = terms(
        (attack.name or "Attack bonus", attack.bonus, die is None),
        ("Modifier", modifier, modifier),
        ("Range", -2 * beyond_first, beyond_first),
        (part_name(target, aim), WHEELS_PENALTY, aim.part is PartName.WHEELS),
    )
    if isinstance(attacker, Creature):
        jolts = _jolts(board.mount_of(attacker)) if attack.range else 0
        prone = attacker.prone and not attack.range
        bonus += terms(("Prone", -4, prone), ("Moving mount", jolts, jolts))
    return Check(bonus, armour_class(board, attacker, attack, target, aim), naturals=die is None)


def _jolts(mount: Creature | None) -> int:
    if mount is None or mount.covered <= mount.speed:
        return 0
    return -8 if mount.covered > 2 * mount.speed else -4


def takes_criticals(blow: Blow) -> bool:
    alive = isinstance(victim_of(blow.target, blow.aim), Creature | Puller)
    return alive or blow.aim.part is PartName.WHEELS or blow.attack.siege


def energy_kind(energy: Energy | None) -> DamageKind:
    return _ENERGIES.get(energy, DamageKind.ENERGY) if energy else DamageKind.MELEE


def damage_kind(attack: Attack) -> DamageKind:
    if attack.energy:
        return energy_kind(attack.energy)
    return DamageKind.RANGED if attack.range and not attack.siege else DamageKind.MELEE


def strike(
    play: Play, rule: str, blow: Blow, natural_20: bool = False, gunner: Creature | None = None
) -> Rolled:
    """A vehicle's dice are rolled by its `gunner`, if there is one."""
    attacker, attack, target, aim, _, die = blow
    roller = gunner or attacker
    check, part = attack_check(play.board, blow), part_name(target, aim)
    prompt = f"the attack on {part_of(target.title, part)}"
    if die is None:
        rolled = play.d20(Purpose.ATTACK, check, roller, prompt, target)
    else:
        rolled = Rolled(check, die, "Typed total", verdict=natural_20 or None)
    rolled, confirmation = play.decide(rolled), None
    if rolled.success and die is None and rolled.die >= attack.threat and takes_criticals(blow):
        prompt = "confirming the critical hit"
        confirmation = play.d20(Purpose.ATTACK, check, roller, prompt, target)
    ranged = bool(attack.range)
    attacked = play.tell(Attacked(rule, attacker.id, target.id, part, ranged, rolled, confirmation))
    if rolled.success:
        critical = confirmation and confirmation.success
        with play.because(attacked):
            _deal(play, rule, blow, attack.multiplier if critical else 1, roller)
    return rolled


def _deal(play: Play, rule: str, blow: Blow, times: int, roller: Thing) -> None:
    attacker, attack, target, aim, _, _ = blow
    number, sides, bonus = read_damage(attack.damage)
    dice, thrown = Dice(number * times, sides), None
    if not number:
        parts: tuple[Term, ...] = (Term("Damage", bonus * times),)
    else:
        if aim.part is PartName.WHEELS:
            first = Term(f"{dice} at its most", dice.totals[-1])
        else:
            prompt, thrown = f"the damage to {part_of(target.title, part_name(target, aim))}", dice
            first = Term(str(dice), play.roll(Purpose.DAMAGE, dice, roller, prompt, target))
        parts = (first, *terms(("Damage bonus", bonus * times, bonus)))
    parts += terms(("At least 1", 1 - total(parts), total(parts) < 1))
    kind = damage_kind(attack)
    hurt(play, rule, target, *parts, aim=aim, kind=kind, dice=thrown, attacker=attacker)


def aims_at(target: Thing) -> list[Aim]:
    """What there is left of it to hit, the likeliest first."""
    if not isinstance(target, Vehicle):
        return [WHOLE]
    team = [Aim(PartName.PULLER, n) for n, puller in enumerate(target.pullers) if puller.hp >= 0]
    parts = ((PartName.PROPULSION, target.parts.propulsion), (PartName.DEVICE, target.parts.device))
    standing = [Aim(name) for name, part in parts if part and part.hp > 0]
    return [*team, *standing, WHOLE, Aim(PartName.WHEELS)]


def wall_between(board: Board, attacker: Creature | Vehicle, target: Thing) -> Thing | None:
    """Something solid on the line between their middles. What that means is the GM's call."""
    squares = target.hull if isinstance(target, Vehicle) else target.rect
    sight = Wall(start=squares_of(board, attacker).centre, end=squares.centre)
    for thing in board.around(sight.rect):
        stands = is_solid(thing) and is_target(thing) and thing.id != target.id
        if stands and at_altitude(thing, _heights(board, attacker)[0]) and _cuts(sight, thing):
            return thing
    return None


def _cuts(sight: Wall, thing: Thing) -> bool:
    if not isinstance(thing, Wall):
        return sight.crosses(thing.rect)

    def straddles(line: Wall, other: Wall) -> bool:
        (x1, y1), (x2, y2) = line.start, line.end
        ends = other.start, other.end
        one, two = ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x, y in ends)
        return one * two <= 0 and one != two

    return straddles(sight, thing) and straddles(thing, sight)
