"""Losing hit points. Whatever hurts anything does it here."""

from enum import auto

from msgspec.structs import replace

from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.engine.dice import Dice, Term, terms, total
from wideturn.rules.engine.events import Hurt
from wideturn.rules.engine.play import Play
from wideturn.rules.model.creature import Creature, Puller
from wideturn.rules.model.fields import Refusal, Word
from wideturn.rules.model.parts import WHOLE, Aim, Device, Part, PartName, Power, PowerKind
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Travels, Vehicle


class DamageKind(Word):
    MELEE = auto()
    RANGED = auto()
    SIEGE = auto()
    FIRE = auto()
    ACID = auto()
    ELECTRICITY = auto()
    ENERGY = auto()
    """Any other, such as cold."""
    EXACT = auto()
    """Hit points as they are, whatever the hardness."""


_HALF, _FULL, _DOUBLE = 0.5, 1, 2
# fmt: off
_SHARES = {
    #                        hull   sails    dirigible anything else
    DamageKind.FIRE:        (_FULL, _DOUBLE, _DOUBLE, _HALF),
    DamageKind.ACID:        (_FULL, _DOUBLE, _DOUBLE, _HALF),
    DamageKind.ELECTRICITY: (_FULL, _HALF,   _DOUBLE, _HALF),
    DamageKind.ENERGY:      (_FULL, _HALF,   _HALF,   _HALF),
    DamageKind.RANGED:      (_HALF, _HALF,   _HALF,   _HALF),
}
# fmt: on
_HULL, _SAILS, _DIRIGIBLE, _OBJECT = range(4)


def victim_of(thing: Thing, aim: Aim) -> Thing | Puller | Power | Device:
    """Whatever has the hit points. Refuses a part that is not there."""
    if aim.part is PartName.HULL:
        return thing
    if isinstance(thing, Vehicle):
        found: dict[PartName, Vehicle | Puller | Power | Device | None] = {
            PartName.WHEELS: thing,
            PartName.PROPULSION: thing.parts.propulsion,
            PartName.DEVICE: thing.parts.device,
            PartName.PULLER: dict(enumerate(thing.pullers)).get(aim.puller),
        }
        if victim := found[aim.part]:
            return victim
    lacks = {PartName.DEVICE: "driving device", PartName.PULLER: "such puller"}
    lacks[PartName.PROPULSION] = "sails, dirigible or engine"
    raise Refusal("part", f"{thing.title} has no {lacks.get(aim.part, aim.part)}.")


def part_name(thing: Thing, aim: Aim) -> str:
    """Nothing for a thing as a whole."""
    match victim := victim_of(thing, aim):
        case Puller() | Device() | Power():
            return victim.name
        case Vehicle() if aim.part is PartName.WHEELS:
            if victim.travels is Travels.LAND:
                return "Wheels"
            steered_by_it = victim.parts.device and victim.parts.device.name == "Rudder"
            return "Rudder blade" if steered_by_it else "Rudder"
    return ""


def part_of(title: str, part: str) -> str:
    """Such as "Wagon’s reins"."""
    return f"{title}’s {part[:1].lower()}{part[1:]}" if part else title


def hardness(victim: Thing | Puller | Part) -> int:
    """The living have none."""
    return getattr(victim, "hardness", 0)


def after_hardness(thing: Thing, damage: int) -> int:
    return max(damage - hardness(thing), 0)


def _column(victim: Thing | Part) -> int:
    if isinstance(victim, Vehicle):
        return _SAILS if victim.all_sail else _HULL
    if isinstance(victim, Power) and victim.kind is not PowerKind.ENGINE:
        return _SAILS if victim.kind is PowerKind.SAILS else _DIRIGIBLE
    return _OBJECT


def _scaling(victim: Thing | Puller | Part, kind: DamageKind, damage: int) -> tuple[Term, ...]:
    if isinstance(victim, Creature | Puller) or kind not in _SHARES:
        return ()
    share = _SHARES[kind][_column(victim)]
    label = f"{'Doubled' if share == _DOUBLE else 'Halved'}: {kind}"
    return terms((label, int(damage * share) - damage, share != _FULL))


def hurt(
    play: Play,
    rule: str,
    thing: Thing,
    *parts: Term,
    aim: Aim = WHOLE,
    kind: DamageKind = DamageKind.MELEE,
    dice: Dice | None = None,
    attacker: Creature | Vehicle | None = None,
) -> int:
    """Gives the hit points lost. Parts that add up to less than 0 heal."""
    follow_changes(play)
    before, damage = play.now(thing), total(parts)
    victim = victim_of(before, aim)
    if damage < 0:
        hard, lost = 0, max(damage, min(victim.hp - victim.max_hp, 0))
    else:
        parts += _scaling(victim, kind, damage)
        hard = 0 if kind is DamageKind.EXACT else hardness(victim)
        lost = max(total(parts) - hard, 0)
    play.put(_with(before, aim, replace(victim, hp=victim.hp - lost)))
    name = "" if victim is before else part_name(before, aim)
    by = attacker.id if attacker else None
    living = isinstance(victim, Creature | Puller)
    defences = terms(("Hardness", -hard, hard))
    play.tell(Hurt(rule, thing.id, parts, defences, lost, living, dice, name, by))
    follow_changes(play)
    return lost


def _with(thing: Thing, aim: Aim, victim: Thing | Puller | Power | Device) -> Thing:
    if not isinstance(victim, Puller | Part):
        return victim
    assert isinstance(thing, Vehicle)
    if isinstance(victim, Puller):
        team = (victim if number == aim.puller else one for number, one in enumerate(thing.team))
        return replace(thing, team=tuple(team))
    if isinstance(victim, Power):
        return replace(thing, parts=replace(thing.parts, propulsion=victim))
    return replace(thing, parts=replace(thing.parts, device=victim))
