"""Losing hit points. Whatever hurts anything does it here."""

from enum import auto
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Dice
from wideturn.rules.engine.events import Hurt
from wideturn.rules.engine.happenings import GainedTemporary, Relieved
from wideturn.rules.engine.play import Aftermath, Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.attack import NONLETHAL, Energy, read_damage
from wideturn.rules.model.body import Body
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature, Puller
from wideturn.rules.model.effect import Effects, SaveKind, Until, in_force
from wideturn.rules.model.fields import Refusal, Word
from wideturn.rules.model.parts import (
    WHOLE,
    Aim,
    Device,
    Fitting,
    Oars,
    Part,
    PartName,
    PropulsionKind,
    PropulsionPart,
)
from wideturn.rules.model.protection import WEAPONS, Evasion, read_reduction
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.terms import Term, terms, total
from wideturn.rules.model.vehicle import Travels, Vehicle


class DamageKind(Word):
    MELEE = auto()
    RANGED = auto()
    SIEGE = auto()
    FIRE = auto()
    ACID = auto()
    ELECTRICITY = auto()
    COLD = auto()
    SONIC = auto()
    FORCE = auto()
    POSITIVE = auto()
    NEGATIVE = auto()
    ENERGY = auto()
    """An energy of no kind that anything resists."""
    IMPACT = auto()
    """No attack, as in a fall: hardness counts, and damage reduction does not."""
    EXACT = auto()
    """Hit points as they are, whatever the defences."""

    @classmethod
    def of(cls, energy: Energy | None, otherwise: "DamageKind") -> "DamageKind":
        return cls(energy) if energy else otherwise

    @property
    def energy(self) -> Energy | None:
        return Energy.__members__.get(self.name)


class Wound(NamedTuple):
    """The damage of one kind that something deals."""

    kind: DamageKind
    parts: tuple[Term, ...]
    qualities: tuple[str, ...] = ()
    """Those of the weapon, which may overcome a reduction."""


def bludgeoning(*parts: Term) -> Wound:
    """What a vehicle deals by running into something."""
    return Wound(DamageKind.MELEE, parts, ("bludgeoning",))


def impact(*parts: Term) -> Wound:
    return Wound(DamageKind.IMPACT, parts)


class Saved(NamedTuple):
    """How a save for half damage went."""

    success: bool
    kind: SaveKind = SaveKind.REFLEX


_WEAPONS = (DamageKind.MELEE, DamageKind.RANGED, DamageKind.SIEGE)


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
_COLUMNS = "a hull", "sails", "a dirigible", "an object"
_SCALED = {_HALF: "Halved", _FULL: "Not halved", _DOUBLE: "Doubled"}


def victim_of(thing: Thing, aim: Aim) -> Thing | Puller | Fitting:
    """Whatever has the hit points. Refuses a part that is not there."""
    if aim.part is PartName.HULL:
        return thing
    if isinstance(thing, Vehicle):
        found: dict[PartName, Vehicle | Puller | Fitting | None] = {
            PartName.WHEELS: thing,
            PartName.PROPULSION: thing.parts.propulsion,
            PartName.DEVICE: thing.parts.device,
            PartName.OARS: thing.parts.oars,
            PartName.PULLER: dict(enumerate(thing.pullers)).get(aim.puller),
        }
        if victim := found[aim.part]:
            return victim
    lacks = {PartName.DEVICE: "driving device", PartName.PULLER: "such puller"}
    lacks[PartName.PROPULSION] = "sails, dirigible or engine"
    raise Refusal("part", f"{thing.title} has no {lacks.get(aim.part, aim.part)}.")


def part_name(thing: Thing, aim: Aim) -> str:
    """The name of the part aimed at. Empty for a thing as a whole."""
    match victim := victim_of(thing, aim):
        case Puller() | Device() | PropulsionPart() | Oars():
            return victim.name
        case Vehicle() if aim.part is PartName.WHEELS:
            if victim.travels is Travels.LAND:
                return "Wheels"
            # Where the rudder is the driving device, it is a target of its own.
            steered_by_it = victim.parts.device and victim.parts.device.name == "Rudder"
            return "Keel" if steered_by_it else "Rudder"

    return ""


def part_of(title: str, part: str) -> str:
    """Such as "Wagon’s reins"."""
    return f"{title}’s {part[:1].lower()}{part[1:]}" if part else title


def hardness(victim: Thing | Puller | Part) -> int:
    """The living have none."""
    return getattr(victim, "hardness", 0)


def after_a_ram(thing: Thing | Puller, damage: int) -> int:
    """What is left of it after hardness or damage reduction."""
    if isinstance(thing, Body):
        return damage + total(_protection(thing, bludgeoning(), damage))
    return max(damage - hardness(thing), 0)


def _column(victim: Thing | Part) -> int:
    if isinstance(victim, Vehicle):
        return _SAILS if victim.all_sail else _HULL
    if isinstance(victim, PropulsionPart) and victim.kind is not PropulsionKind.ENGINE:
        return _SAILS if victim.kind is PropulsionKind.SAILS else _DIRIGIBLE
    return _OBJECT


def _scaling(victim: Thing | Part, kind: DamageKind, damage: int) -> tuple[Term, ...]:
    """The share that an object or a vehicle takes."""
    if not (shares := _SHARES.get(kind, _SHARES[DamageKind.ENERGY] if kind.energy else None)):
        return ()
    share = shares[column := _column(victim)]
    # A full share is listed too, since whoever knows the rule for objects expects half.
    label = f"{_SCALED[share]}: {kind} against {_COLUMNS[column]}"
    return (Term(label, int(damage * share) - damage),)


def share_taken(victim: Thing | Part, kind: DamageKind, damage: int) -> int:
    """The damage that an object or a vehicle takes, before its hardness."""
    return damage + total(_scaling(victim, kind, damage))


def _resisting(
    energy: Energy | None, damage: int, effects: Effects, own: int = 0
) -> tuple[Term, ...]:
    """Only the greatest resistance counts."""
    if energy is None:
        return ()
    found = [Term(one.name, one.resist.against(energy)) for one in in_force(effects)]
    label, points = max([Term(f"Resists {energy}", own), *found], key=lambda one: one.value)
    return terms((label, -min(points, damage), points and damage))


def _protection(body: Body, wound: Wound, damage: int) -> tuple[Term, ...]:
    """What a creature's own figures make of one kind of damage."""
    energy, weapon = wound.kind.energy, wound.kind in _WEAPONS
    if (against := WEAPONS if weapon else energy) and against in body.immune:
        return terms((f"Immune to {against}", -damage, damage))
    if energy:
        more = damage // 2 * (energy in body.vulnerable)
        resisted = _resisting(energy, damage + more, body.effects, body.resist.against(energy))
        return terms((f"Vulnerable to {energy}", more, more)) + resisted
    reductions = ((read_reduction(printed), printed) for printed in body.reduction if weapon)
    standing = [
        (one.points, text) for one, text in reductions if not one.is_overcome_by(wound.qualities)
    ]
    points, printed = max(standing, default=(0, ""))
    return terms((f"DR {printed}", -min(points, damage), points and damage))


def _evasion(body: Body, saved: Saved | None, damage: int) -> tuple[Term, ...]:
    """`damage` is what the save has left."""
    if not (saved and saved.kind is SaveKind.REFLEX and body.evasion) or body.helpless:
        return ()
    if saved.success:
        return terms(("Evasion", -damage, damage))
    return terms(("Improved evasion", damage // 2 - damage, body.evasion is Evasion.IMPROVED))


def _spared(victim: Thing | Puller | Fitting, damage: int, lethal: int) -> tuple[Term, ...]:
    """Of all the `damage` so far, what is not `lethal` stops at −1 hit point. It does nothing to
    an object, or to a creature with no Constitution.
    """
    room = 0
    if isinstance(victim, Body) and victim.constitution and not victim.undead:
        room = victim.hp + victim.temporary + min(victim.constitution - 1, 1)
    excess = damage - max(room, lethal, 0)
    return terms(("Nonlethal", -excess, excess > 0))


def hurt(
    play: Play,
    rule: str,
    thing: Thing,
    *wounds: Wound,
    aim: Aim = WHOLE,
    saved: Saved | None = None,
    dice: Dice | None = None,
    attacker: Actor | None = None,
) -> int:
    """Gives the hit points lost, temporary ones too. Each wound is of another kind."""
    follow_changes(play)
    before = play.now(thing)
    victim = victim_of(before, aim)
    parts: tuple[Term, ...] = ()
    defences: tuple[Term, ...] = ()
    for wound in wounds:
        full, earlier = total(wound.parts), total(parts + defences)
        blow = wound.parts + terms(("Saved", full // 2 - full, saved and saved.success))
        if isinstance(victim, Body):
            evaded = _evasion(victim, saved, total(blow))
            defences += evaded + _protection(victim, wound, total(blow + evaded))
        else:
            blow += _scaling(victim, wound.kind, total(blow))
            if isinstance(before, Vehicle):
                defences += _resisting(wound.kind.energy, total(blow), before.effects)
        parts += blow
        if NONLETHAL in wound.qualities and wound.kind in _WEAPONS:
            defences += _spared(victim, total(parts + defences), earlier)
    exact, living = any(one.kind is DamageKind.EXACT for one in wounds), isinstance(victim, Body)
    defences += terms(("Hardness", -hardness(victim), hardness(victim) and not exact))
    lost = max(total(parts + defences), 0)
    left = (
        victim.wounded(lost) if isinstance(victim, Body) else replace(victim, hp=victim.hp - lost)
    )
    if isinstance(left, Body) and left.hp < 0 <= victim.hp and play.board.options.dying:
        # One who is only knocked out is in no danger.
        left = replace(left, stable=all(NONLETHAL in one.qualities for one in wounds))
    play.put(with_victim(before, aim, left))
    name, by = "" if victim is before else part_name(before, aim), attacker.id if attacker else None
    blunted = living and any(one.value < 0 for one in defences)
    worsened = any(one.value > 0 for one in defences)
    if not living and any(one.kind.energy or one.kind is DamageKind.ENERGY for one in wounds):
        rule = Rule.ENERGY
    told = Hurt(rule, thing.id, parts, defences, lost, living, dice, name, by, blunted, worsened)
    temporary = lost - (victim.hp - left.hp)
    if temporary and isinstance(victim, Body):
        told = replace(told, temporary=temporary, lent_by=victim.lender)
    play.tell(told)
    for effect in victim.effects if isinstance(victim, Body) and lost else ():
        if effect.until is Until.HURT:
            kept = left.all_conditions if isinstance(left, Body) else ()
            over = tuple(one.hindrance.name.lower() for one in effect.conditions if one not in kept)
            play.tell(Relieved(Rule.EFFECT, thing.id, effect.name, name, over))
    scorched = any(one.kind is DamageKind.FIRE for one in wounds) and not living
    if lost and scorched and isinstance(before, Vehicle) and before.variant.burns:
        play.owe(Aftermath.IGNITE, before, lost)
    follow_changes(play)
    return lost


def heal(play: Play, rule: str, thing: Thing, *parts: Term, aim: Aim = WHOLE) -> None:
    """Restores hit points, up to the full number."""
    before = play.now(thing)
    victim = victim_of(before, aim)
    if isinstance(victim, Body):
        gained = min(total(parts), victim.missing)
        healed = victim.healed(gained)
        if play.in_a_game and isinstance(healed, Creature) and victim.hp < 0 <= healed.hp:
            healed = _come_round(play, healed)
        play.put(with_victim(before, aim, healed))
    else:
        gained = min(total(parts), max(victim.max_hp - victim.hp, 0))
        play.put(with_victim(before, aim, replace(victim, hp=victim.hp + gained)))
    name = "" if victim is before else part_name(before, aim)
    negated = tuple(Term(label, -value) for label, value in parts)
    play.tell(Hurt(rule, thing.id, negated, (), -gained, isinstance(victim, Body), part=name))
    if total(parts) > 0:
        staunch(play, thing, aim)
    follow_changes(play)


def _come_round(play: Play, creature: Creature) -> Creature:
    """She lies where she fell."""
    if creature.prone or Condition.PRONE in creature.immune or play.board.is_afloat(creature):
        return creature
    return replace(creature, conditions=(*creature.conditions, Condition.PRONE))


def staunch(play: Play, thing: Thing, aim: Aim = WHOLE) -> None:
    """Any healing makes the dying stable, and ends what lasts until then."""
    if not isinstance(body := victim_of(thing := play.now(thing), aim), Creature | Puller):
        return
    kept = tuple(one for one in body.effects if one.until is not Until.HEALED)
    stable = body.hp < 0 and bool(play.board.options.dying)
    if (kept, stable) != (body.effects, body.stable):
        play.put(with_victim(thing, aim, replace(body, effects=kept, stable=stable)))
    for ended in (one for one in body.effects if one not in kept):
        play.tell(Relieved(Rule.EFFECT, thing.id, ended.name, "" if body is thing else body.name))


def in_need_of_repair(vehicle: Vehicle) -> list[Aim]:
    """Its hull and its parts, the worst first. A wreck's hull comes before anything."""
    found: dict[Aim, Vehicle | Fitting] = {WHOLE: vehicle}
    found |= {Aim(name): part for name, part in vehicle.parts.fitted.items()}
    shares = {aim: max(one.hp, 0) / one.max_hp for aim, one in found.items() if one.hp < one.max_hp}
    return sorted(shares, key=shares.__getitem__)


def repair(play: Play, rule: str, vehicle: Vehicle, *parts: Term) -> None:
    """What the worst of it does not need goes on to the next."""
    for aim in in_need_of_repair(play.now(vehicle)) or [WHOLE]:
        victim = victim_of(play.now(vehicle), aim)
        heal(play, rule, vehicle, *parts, aim=aim)
        parts += (Term(part_name(vehicle, aim) or "Hull", victim.hp - victim.max_hp),)
        if total(parts) <= 0:
            return


def grant_temporary(play: Play, rule: str, creature: Creature, points: int) -> None:
    """A new grant counts only if it is greater. One of 0 takes away those that no effect gives."""
    kept = max(points, creature.temporary_hp) if points else 0
    now = play.change(creature, temporary_hp=kept).temporary
    play.tell(GainedTemporary(rule, creature.id, points, now))


def roll_damage(
    play: Play, text: str, who: Thing, prompt: str, *about: Thing, purpose: Purpose = Purpose.DAMAGE
) -> tuple[Dice | None, tuple[Term, ...]]:
    """Damage such as 2d6+1, which is at least 1."""
    number, sides, bonus = read_damage(text)
    if not number:
        return None, terms(("Damage", bonus, bonus))
    dice = Dice(number, sides)
    rolled = play.roll(purpose, dice, who, prompt, *about)
    return dice, (Term(str(dice), rolled), *terms(("Damage bonus", max(bonus, 1 - rolled), bonus)))


def aims_at_bodies(piece: Actor) -> list[Aim]:
    """Each of its team; or, with no team, the piece itself."""
    team = piece.pullers if isinstance(piece, Vehicle) else ()
    return [Aim(PartName.PULLER, number) for number in range(len(team))] or [WHOLE]


def with_victim(thing: Thing, aim: Aim, victim: Thing | Puller | Fitting) -> Thing:
    """The thing, once the part that was aimed at has become this."""
    if not isinstance(victim, Puller | Part):
        return victim
    assert isinstance(thing, Vehicle)
    if isinstance(victim, Puller):
        team = (victim if number == aim.puller else one for number, one in enumerate(thing.team))
        return replace(thing, team=tuple(team))
    if isinstance(victim, Oars):
        return replace(thing, parts=replace(thing.parts, oars=victim))
    if isinstance(victim, PropulsionPart):
        return replace(thing, parts=replace(thing.parts, propulsion=victim))
    return replace(thing, parts=replace(thing.parts, device=victim))
