"""The stock powers. Each is a row, whose figures follow from those of its caster."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from wideturn.library.effects import EFFECTS, bonus, rage
from wideturn.rules.model.attack import Energy
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.effect import Dose, Effect, Save, SaveKind
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.modifiers import Stat, StatModifier
from wideturn.rules.model.power import (
    LONGEST_LINE,
    Affects,
    Barrier,
    CastingTime,
    Power,
    PowerPart,
    Shape,
    Victims,
)
from wideturn.rules.model.protection import Resistances

MAX_CASTER_LEVEL = 40
_MINUTE = 10
"""Rounds. What lasts ten minutes a level or more outlasts any chase, and is given no end."""
_TOUCH = 5


class Caster(NamedTuple):
    level: int
    dc: int
    """Of this power's save."""
    ray: int = 0
    """Her bonus on a ranged touch attack."""

    @property
    def close(self) -> int:
        return 25 + 5 * (self.level // 2)

    @property
    def medium(self) -> int:
        return 100 + 10 * self.level

    @property
    def long(self) -> int:
        return 400 + 40 * self.level

    @property
    def minutes(self) -> int:
        """One a level, in rounds."""
        return _MINUTE * self.level

    @property
    def half(self) -> Save:
        return Save(SaveKind.REFLEX, self.dc, half=True)

    @property
    def will(self) -> Save:
        return Save(SaveKind.WILL, self.dc)

    def dice(self, sides: int, most: int) -> str:
        """One a level."""
        return f"{min(self.level, most)}d{sides}"


class Stock(NamedTuple):
    name: str
    level: int | None
    """The usual one. None for what is no spell."""
    resisted: bool
    """Spell resistance applies. A friend lowers hers for a harmless spell."""
    figures: Callable[[Caster], Power]

    def power(self, caster: Caster, **more: Any) -> Power:
        """Its effects bear its name, unless they have one of their own."""
        power, name = self.figures(caster), self.name

        def named(effect: Effect | None) -> Effect | None:
            return effect and replace(effect, name=name if effect.name == _OWN else effect.name)

        parts = tuple(replace(one, effect=named(one.effect)) for one in power.parts)
        power = replace(power, name=name, effect=named(power.effect), parts=parts, level=self.level)
        return replace(power, caster_level=caster.level if self.resisted else None, **more)


_OWN = "?"


def _effect(rounds: int | None, *modifiers: tuple[StatModifier, ...], **more: Any) -> Effect:
    return Effect(name=_OWN, rounds=rounds, modifiers=sum(modifiers, ()), **more)


def _lasting(name: str, rounds: int | None) -> Effect:
    return replace(EFFECTS[name], rounds=rounds)


def _one(range: int, targets: int = 1, **more: Any) -> Power:
    return Power(range=range, targets=targets, **more)


def _area(shape: Shape, size: int, range: int = 0, **more: Any) -> Power:
    return Power(shape=shape, size=min(size, LONGEST_LINE), range=range, **more)


def _cure(dice: int) -> Callable[[Caster], Power]:
    return lambda c: _one(
        _TOUCH, heals=f"{dice}d8+{min(c.level, 5 * dice)}", affects=Affects.LIVING
    )


def _hold(affects: Affects) -> Callable[[Caster], Power]:
    def figures(c: Caster) -> Power:
        held = _effect(c.level, conditions=(Condition.PARALYZED,), save=c.will)
        return _one(c.medium, save=c.will, effect=held, affects=affects)

    return figures


def _resist(energy: Energy) -> Callable[[Caster], Power]:
    def figures(c: Caster) -> Power:
        points = 30 if c.level >= 11 else 20 if c.level >= 7 else 10
        return _one(_TOUCH, effect=_effect(None, resist=Resistances(**{energy.value: points})))

    return figures


def _channel(energy: Energy, heals: bool) -> Callable[[Caster], Power]:
    def figures(c: Caster) -> Power:
        dice, living = f"{(c.level + 1) // 2}d6", heals == (energy is Energy.POSITIVE)
        burst = _area(_BURST, 30, affects=Affects.LIVING if living else Affects.UNDEAD)
        harm = replace(burst, damage=dice, energy=energy, victims=Victims.OTHERS)
        return (
            replace(burst, heals=dice) if heals else replace(harm, save=replace(c.will, half=True))
        )

    return figures


def _prayer(c: Caster) -> Power:
    stats = (Stat.ATTACK, Stat.DAMAGE, Stat.FORTITUDE, Stat.REFLEX, Stat.WILL, Stat.SKILLS)
    curse = replace(_effect(c.level, bonus(-1, None, *stats)), name="Foe’s prayer")
    favour = _effect(c.level, bonus(1, "luck", *stats))
    foes = PowerPart(victims=Victims.FOES, effect=curse)
    return _area(_BURST, 40, victims=Victims.ALLIES, effect=favour, parts=(foes,))


def _flame_strike(c: Caster) -> Power:
    number = min(max(c.level, 2), 15)
    divine = PowerPart(damage=f"{number // 2}d6", save=c.half)
    fire = {"damage": f"{number - number // 2}d6", "energy": _FIRE, "save": c.half}
    return _area(_BURST, 10, c.medium, parts=(divine,), **fire)


def _rage(c: Caster) -> Power:
    effect = rage(4 if c.level >= 20 else 3 if c.level >= 11 else 2, c.level)
    return _one(0, effect=effect, action=CastingTime.FREE, unplayed="her rounds a day, and fatigue")


def _inspire(c: Caster) -> Power:
    song = _effect(None, bonus((c.level + 7) // 6, "competence", Stat.ATTACK, Stat.DAMAGE))
    action = _SWIFT if c.level >= 13 else CastingTime.MOVE if c.level >= 7 else CastingTime.STANDARD
    unplayed = "her rounds a day, and the bonus against charm and fear"
    return _area(_BURST, 120, victims=Victims.ALLIES, effect=song, action=action, unplayed=unplayed)


_BURST, _CONE, _LINE, _WALL = Shape.BURST, Shape.CONE, Shape.LINE, Shape.WALL
_FIRE, _COLD, _ACID = Energy.FIRE, Energy.COLD, Energy.ACID
_SWIFT, _FORTITUDE, _CREATURES = CastingTime.SWIFT, SaveKind.FORTITUDE, Affects.CREATURES
_NAUSEA = Effect(name="Stench", conditions=(Condition.NAUSEATED,), rounds=4)
_STUNNED = _effect(1, conditions=(Condition.STUNNED,))
RESISTED = (Energy.FIRE, Energy.COLD, Energy.ELECTRICITY, Energy.ACID, Energy.SONIC)

# An effect that repeats needs a round more than it has repeats, since its last round ends it.
# fmt: off
_ROWS = (
    # What harms
    Stock("Acid arrow", 2, False, lambda c: _one(c.long, attack=c.ray, damage="2d4", energy=_ACID,
        effect=_effect(1 + min(c.level // 3, 6), repeats=Dose(damage="2d4", energy=_ACID)))),
    Stock("Burning hands", 1, True, lambda c: _area(_CONE, 15,
        damage=c.dice(4, 5), energy=_FIRE, save=c.half)),
    Stock("Cone of cold", 5, True, lambda c: _area(_CONE, 60,
        damage=c.dice(6, 15), energy=_COLD, save=c.half)),
    Stock("Fireball", 3, True, lambda c: _area(_BURST, 20, c.long,
        damage=c.dice(6, 10), energy=_FIRE, save=c.half)),
    Stock("Flame strike", 5, True, _flame_strike),
    Stock("Ice storm", 4, True, lambda c: _area(_BURST, 20, c.long, damage="3d6",
        parts=(PowerPart(damage="2d6", energy=_COLD),),
        hazard=Hazard(difficult=True, rounds=c.level), kind="ice")),
    Stock("Lightning bolt", 3, True, lambda c: _area(_LINE, 120,
        damage=c.dice(6, 10), energy=Energy.ELECTRICITY, save=c.half)),
    Stock("Magic missile", 1, True, lambda c: _one(c.medium, damage="1d4+1", energy=Energy.FORCE,
        times=(n := min((c.level + 1) // 2, 5)), targets=n, affects=_CREATURES)),
    Stock("Scorching ray", 2, True, lambda c: _one(c.close, attack=c.ray, damage="4d6",
        energy=_FIRE, times=(n := min(max((c.level + 1) // 4, 1), 3)), targets=n)),
    Stock("Searing light", 3, True, lambda c: _one(c.medium, attack=c.ray,
        damage=f"{min(max(c.level // 2, 1), 5)}d8", unplayed="more to undead, less to objects")),
    Stock("Sound burst", 2, True, lambda c: _area(_BURST, 10, c.close, damage="1d8",
        energy=Energy.SONIC, affects=_CREATURES,
        parts=(PowerPart(save=Save(_FORTITUDE, c.dc), effect=_STUNNED),))),
    # What hinders
    Stock("Entangle", 1, False, lambda c: _area(_BURST, 40, c.long, kind="vines",
        hazard=Hazard(dc=c.dc, holds=True, difficult=True, rounds=c.minutes),
        unplayed="that it needs plants")),
    Stock("Glitterdust", 2, False, lambda c: _area(_BURST, 10, c.medium, save=c.will,
        effect=_effect(c.level, conditions=(Condition.BLINDED,), save=c.will))),
    Stock("Grease", 1, False, lambda c: _area(_BURST, 5, c.close, kind="grease",
        hazard=Hazard(dc=c.dc, trips=True, rounds=c.minutes))),
    Stock("Hold monster", 5, True, _hold(Affects.LIVING)),
    Stock("Hold person", 2, True, _hold(Affects.PEOPLE)),
    Stock("Slow", 3, True, lambda c: _one(c.close, targets=c.level, save=c.will,
        effect=_lasting("Slow", c.level))),
    Stock("Stinking cloud", 3, False, lambda c: _area(_BURST, 20, c.medium, kind="cloud",
        hazard=Hazard(dc=c.dc, save=_FORTITUDE, effect=_NAUSEA, repeats=True, rounds=c.level),
        unplayed="that it hides what is in it")),
    Stock("Web", 2, False, lambda c: _area(_BURST, 20, c.medium, kind="web",
        hazard=Hazard(dc=c.dc, holds=True, difficult=True),
        unplayed="its cover, and that it burns")),
    # Walls
    Stock("Wall of fire", 4, False, lambda c: _area(_WALL, 20 * c.level, c.medium, kind="fire",
        hazard=Hazard(damage=f"2d6+{min(c.level, 20)}", energy=_FIRE, repeats=True, rounds=c.level),
        unplayed="the heat on one side")),
    Stock("Wall of force", 5, False, lambda c: _area(_WALL, 10 * c.level, c.close, kind="force",
        wall=Barrier(hp=20 * c.level, hardness=30, rounds=c.level))),
    Stock("Wall of ice", 4, False, lambda c: _area(_WALL, 10 * c.level, c.medium, kind="ice",
        wall=Barrier(hp=3 * c.level, rounds=c.minutes), unplayed="the cold in a breach")),
    Stock("Wall of stone", 5, False, lambda c: _area(_WALL, 5 * c.level, c.medium,
        kind="masonry_wall", wall=Barrier(hp=15 * max(c.level // 4, 1), hardness=8, rises=5))),
    # What heals
    Stock("Cure light wounds", 1, False, _cure(1)),
    Stock("Cure moderate wounds", 2, False, _cure(2)),
    Stock("Cure serious wounds", 3, False, _cure(3)),
    Stock("Cure critical wounds", 4, False, _cure(4)),
    Stock("Make whole", 2, False, lambda c: _one(c.close, heals=c.dice(6, 5),
        affects=Affects.OBJECTS, action=CastingTime.FULL, unplayed="that it takes 10 minutes")),
    # What helps
    Stock("Barkskin", 2, False, lambda c: _one(_TOUCH,
        effect=_effect(None, bonus(min(max(c.level // 3 + 1, 2), 5), "natural_armour", Stat.AC)))),
    Stock("Bless", 1, False, lambda c: _area(_BURST, 50, victims=Victims.ALLIES,
        effect=_lasting("Bless", c.minutes), unplayed="the bonus against fear")),
    Stock("Blur", 2, False, lambda c: _one(_TOUCH, effect=_lasting("Blur", c.minutes))),
    Stock("Displacement", 3, False, lambda c: _one(_TOUCH,
        effect=_effect(c.level, bonus(50, None, Stat.CONCEALMENT)))),
    Stock("Expeditious retreat", 1, False, lambda c: _one(0,
        effect=_effect(c.minutes, bonus(30, "enhancement", Stat.SPEED)))),
    Stock("Feather fall", 1, False, lambda c: _one(c.close, targets=c.level, action=_SWIFT,
        effect=_lasting("Feather fall", c.level))),
    Stock("Fly", 3, False, lambda c: _one(_TOUCH, effect=_effect(c.minutes, fly=60),
        unplayed="40 ft in heavier armour")),
    Stock("Haste", 3, False, lambda c: _one(c.close, targets=c.level,
        effect=_lasting("Haste", c.level))),
    Stock("Mage armor", 1, False, lambda c: _one(_TOUCH,
        effect=_effect(None, bonus(4, "armour", Stat.AC)))),
    Stock("Prayer", 3, False, _prayer),
    *(Stock(f"Resist energy ({one})", 2, False, _resist(one)) for one in RESISTED),
    Stock("Shield", 1, False, lambda c: _one(0, effect=_effect(c.minutes,
        bonus(4, "shield", Stat.AC)), unplayed="that it stops magic missile")),
    Stock("Shield of faith", 1, False, lambda c: _one(_TOUCH,
        effect=_effect(c.minutes, bonus(min(2 + c.level // 6, 5), "deflection", Stat.AC)))),
    # No spells
    Stock("Channel: heal", None, False, _channel(Energy.POSITIVE, heals=True)),
    Stock("Channel: harm undead", None, False, _channel(Energy.POSITIVE, heals=False)),
    Stock("Channel: harm", None, False, _channel(Energy.NEGATIVE, heals=False)),
    Stock("Channel: heal undead", None, False, _channel(Energy.NEGATIVE, heals=True)),
    Stock("Rage", None, False, _rage),
    Stock("Inspire courage", None, False, _inspire),
    Stock("Alchemist’s fire", None, False, lambda c: _one(50, increment=10, attack=c.ray,
        damage="1d6", energy=_FIRE, effect=_effect(2, repeats=Dose(damage="1d6", energy=_FIRE)),
        unplayed="its splash")),
    Stock("Caltrops", None, False, lambda c: _area(_BURST, 5, 20, kind="caltrops",
        hazard=Hazard(dc=15, difficult=True, damage="1d4"))),
)
# fmt: on
STOCK = {row.name.lower(): row for row in _ROWS}


def stock_power(name: str, level: int, ability: int, ray: int = 0, **more: Any) -> Power:
    """For a caster of this level, whose casting ability has this modifier."""
    row = STOCK[name.lower()]
    dc = 10 + ability + (level // 2 if row.level is None else row.level)
    return row.power(Caster(level, dc, ray), concentration=level + ability, **more)
