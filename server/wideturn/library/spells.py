"""The stock powers. Each is a row, whose figures follow from those of its caster."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from wideturn.library.effects import EFFECTS, bonus, rage
from wideturn.rules.model.attack import Energy
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.effect import Dose, Effect, Save, SaveKind
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.modifiers import Stat, StatModifier, Style
from wideturn.rules.model.power import (
    LONGEST_LINE,
    MAX_TARGETS,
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
    """The DC of this power's save."""
    ray: int = 0
    """Her bonus on a ranged touch attack."""
    touch: int = 0
    """Her bonus on a melee touch attack."""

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

    @property
    def fortitude(self) -> Save:
        return Save(SaveKind.FORTITUDE, self.dc)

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


def _mass_cure(dice: int) -> Callable[[Caster], Power]:
    return lambda c: _one(
        c.close, c.level, heals=f"{dice}d8+{min(c.level, 20 + 5 * dice)}", affects=Affects.LIVING
    )


def _inflict(dice: int) -> Callable[[Caster], Power]:
    def figures(c: Caster) -> Power:
        wound, half = f"{dice}d8+{min(c.level, 5 * dice)}", replace(c.will, half=True)
        touch = _one(_TOUCH, attack=c.touch, affects=Affects.LIVING, unplayed="healing the undead")
        return replace(touch, damage=wound, energy=Energy.NEGATIVE, save=half)

    return figures


def _hold(affects: Affects, mass: bool = False) -> Callable[[Caster], Power]:
    def figures(c: Caster) -> Power:
        held = _effect(c.level, conditions=(Condition.PARALYZED,), save=c.will)
        return _one(c.medium, MAX_TARGETS if mass else 1, save=c.will, effect=held, affects=affects)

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
    stats = (*_ROLLS, Stat.DAMAGE)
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
_SAVES = (Stat.FORTITUDE, Stat.REFLEX, Stat.WILL)
_ROLLS = (Stat.ATTACK, *_SAVES, Stat.SKILLS)
_WOUNDS = tuple(enumerate(("light", "moderate", "serious", "critical"), 1))
_OF_THE_MIND = "that the mindless are immune"
_NAUSEA = Effect(name="Stench", conditions=(Condition.NAUSEATED,), rounds=4)
_STUNNED = _effect(1, conditions=(Condition.STUNNED,))
RESISTED = (Energy.FIRE, Energy.COLD, Energy.ELECTRICITY, Energy.ACID, Energy.SONIC)

# An effect that repeats needs a round more than it has repeats, since its last round ends it.
# fmt: off
_ROWS = (
    # What harms
    Stock("Acid arrow", 2, False, lambda c: _one(c.long, attack=c.ray, damage="2d4", energy=_ACID,
        effect=_effect(1 + min(c.level // 3, 6), repeats=Dose(damage="2d4", energy=_ACID)))),
    Stock("Acid splash", 0, False, lambda c: _one(c.close, attack=c.ray, damage="1d3",
        energy=_ACID)),
    Stock("Burning hands", 1, True, lambda c: _area(_CONE, 15,
        damage=c.dice(4, 5), energy=_FIRE, save=c.half)),
    Stock("Cone of cold", 5, True, lambda c: _area(_CONE, 60,
        damage=c.dice(6, 15), energy=_COLD, save=c.half)),
    Stock("Delayed blast fireball", 7, True, lambda c: _area(_BURST, 20, c.long,
        damage=c.dice(6, 20), energy=_FIRE, save=c.half, unplayed="the delay")),
    Stock("Disrupt undead", 0, True, lambda c: _one(c.close, attack=c.ray, damage="1d6",
        energy=Energy.POSITIVE, affects=Affects.UNDEAD)),
    Stock("Fireball", 3, True, lambda c: _area(_BURST, 20, c.long,
        damage=c.dice(6, 10), energy=_FIRE, save=c.half)),
    Stock("Flame strike", 5, True, _flame_strike),
    Stock("Horrid wilting", 8, True, lambda c: _one(c.long, MAX_TARGETS, damage=c.dice(6, 20),
        save=replace(c.fortitude, half=True), affects=Affects.LIVING,
        unplayed="more to plants and water elementals")),
    Stock("Ice storm", 4, True, lambda c: _area(_BURST, 20, c.long, damage="3d6",
        parts=(PowerPart(damage="2d6", energy=_COLD),),
        hazard=Hazard(difficult=True, rounds=c.level), kind="ice")),
    *(Stock(f"Inflict {how} wounds", n, True, _inflict(n)) for n, how in _WOUNDS),
    Stock("Lightning bolt", 3, True, lambda c: _area(_LINE, 120,
        damage=c.dice(6, 10), energy=Energy.ELECTRICITY, save=c.half)),
    Stock("Magic missile", 1, True, lambda c: _one(c.medium, damage="1d4+1", energy=Energy.FORCE,
        times=(n := min((c.level + 1) // 2, 5)), targets=n, affects=_CREATURES)),
    Stock("Polar ray", 8, True, lambda c: _one(c.medium, attack=c.ray, damage=c.dice(6, 25),
        energy=_COLD, unplayed="1d4 Dexterity drain")),
    Stock("Ray of frost", 0, True, lambda c: _one(c.close, attack=c.ray, damage="1d3",
        energy=_COLD)),
    Stock("Scorching ray", 2, True, lambda c: _one(c.close, attack=c.ray, damage="4d6",
        energy=_FIRE, times=(n := min(max((c.level + 1) // 4, 1), 3)), targets=n)),
    Stock("Searing light", 3, True, lambda c: _one(c.medium, attack=c.ray,
        damage=f"{min(max(c.level // 2, 1), 5)}d8", unplayed="more to undead, less to objects")),
    Stock("Shocking grasp", 1, True, lambda c: _one(_TOUCH, attack=c.touch, damage=c.dice(6, 5),
        energy=Energy.ELECTRICITY, unplayed="+3 to hit one in metal armour")),
    Stock("Shout", 4, True, lambda c: _area(_CONE, 30, damage="5d6", energy=Energy.SONIC,
        save=replace(c.fortitude, half=True), affects=_CREATURES,
        unplayed="deafness, and what it does to crystal")),
    Stock("Sound burst", 2, True, lambda c: _area(_BURST, 10, c.close, damage="1d8",
        energy=Energy.SONIC, affects=_CREATURES,
        parts=(PowerPart(save=c.fortitude, effect=_STUNNED),))),
    Stock("Vampiric touch", 3, True, lambda c: _one(_TOUCH, attack=c.touch, affects=Affects.LIVING,
        damage=f"{min(max(c.level // 2, 1), 10)}d6", unplayed="her temporary hit points")),
    # What hinders
    Stock("Bane", 1, True, lambda c: _area(_BURST, 50, victims=Victims.FOES, save=c.will,
        effect=_effect(c.minutes, bonus(-1, None, Stat.ATTACK)), affects=Affects.LIVING,
        unplayed=f"the penalty against fear, and {_OF_THE_MIND}")),
    Stock("Blindness/deafness", 2, True, lambda c: _one(c.medium, save=c.fortitude,
        effect=_effect(None, conditions=(Condition.BLINDED,)), affects=Affects.LIVING,
        unplayed="deafness")),
    Stock("Command", 1, True, lambda c: _one(c.close, save=c.will, affects=Affects.LIVING,
        effect=_effect(1, conditions=(Condition.DAZED,)),
        unplayed=f"any order but “halt”, and {_OF_THE_MIND}")),
    Stock("Confusion", 4, True, lambda c: _area(_BURST, 15, c.medium, save=c.will,
        effect=_effect(c.level, conditions=(Condition.CONFUSED,)),
        unplayed="the roll for what each does")),
    Stock("Crushing despair", 4, True, lambda c: _area(_CONE, 30, save=c.will,
        effect=_effect(c.minutes, bonus(-2, None, *_ROLLS, Stat.DAMAGE)), affects=Affects.LIVING,
        unplayed=_OF_THE_MIND)),
    Stock("Doom", 1, True, lambda c: _one(c.medium, save=c.will, affects=Affects.LIVING,
        effect=_effect(c.minutes, conditions=(Condition.SHAKEN,)))),
    Stock("Entangle", 1, False, lambda c: _area(_BURST, 40, c.long, kind="vines",
        hazard=Hazard(dc=c.dc, holds=True, difficult=True, underfoot=True, rounds=c.minutes),
        unplayed="that it needs plants")),
    Stock("Flare", 0, True, lambda c: _one(c.close, save=c.fortitude,
        effect=_effect(_MINUTE, bonus(-1, None, Stat.ATTACK)))),
    Stock("Glitterdust", 2, False, lambda c: _area(_BURST, 10, c.medium, save=c.will,
        effect=_effect(c.level, conditions=(Condition.BLINDED,), save=c.will))),
    Stock("Grease", 1, False, lambda c: _area(_BURST, 5, c.close, kind="grease",
        hazard=Hazard(dc=c.dc, trips=True, rounds=c.minutes))),
    Stock("Hold monster", 5, True, _hold(Affects.LIVING)),
    Stock("Hold person", 2, True, _hold(Affects.PEOPLE)),
    Stock("Mass hold monster", 9, True, _hold(Affects.LIVING, mass=True)),
    Stock("Mass hold person", 7, True, _hold(Affects.PEOPLE, mass=True)),
    Stock("Slow", 3, True, lambda c: _one(c.close, targets=c.level, save=c.will,
        effect=_lasting("Slow", c.level))),
    Stock("Stinking cloud", 3, False, lambda c: _area(_BURST, 20, c.medium, kind="cloud",
        hazard=Hazard(dc=c.dc, save=_FORTITUDE, effect=_NAUSEA, repeats=True, rounds=c.level),
        unplayed="that it hides what is in it")),
    Stock("Web", 2, False, lambda c: _area(_BURST, 20, c.medium, kind="web",
        hazard=Hazard(dc=c.dc, holds=True, difficult=True),
        unplayed="its cover, and that it burns")),
    # Walls
    Stock("Blade barrier", 6, False, lambda c: _area(_WALL, 20 * c.level, c.medium, kind="force",
        hazard=Hazard(dc=c.dc, damage=c.dice(6, 15), rounds=c.minutes),
        unplayed="its cover, and spell resistance")),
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
    *(Stock(f"Cure {how} wounds", n, False, _cure(n)) for n, how in _WOUNDS),
    *(Stock(f"Mass cure {how} wounds", n + 4, False, _mass_cure(n)) for n, how in _WOUNDS),
    Stock("Heal", 6, False, lambda c: _one(_TOUCH, heals=str(min(10 * c.level, 150)),
        affects=Affects.LIVING, unplayed="the conditions that it ends")),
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
    Stock("Divine favor", 1, False, lambda c: _one(0, effect=_effect(_MINUTE,
        bonus(min(max(c.level // 3, 1), 3), "luck", Stat.ATTACK, Stat.DAMAGE)))),
    Stock("Entropic shield", 1, False, lambda c: _one(0,
        effect=_effect(c.minutes, bonus(20, None, Stat.CONCEALMENT, only=Style.RANGED)))),
    Stock("Expeditious retreat", 1, False, lambda c: _one(0,
        effect=_effect(c.minutes, bonus(30, "enhancement", Stat.SPEED)))),
    Stock("Feather fall", 1, False, lambda c: _one(c.close, targets=c.level, action=_SWIFT,
        effect=_lasting("Feather fall", c.level))),
    Stock("Fly", 3, False, lambda c: _one(_TOUCH, effect=_effect(c.minutes, fly=60),
        unplayed="40 ft in heavier armour")),
    Stock("Good hope", 3, False, lambda c: _one(c.medium, c.level, affects=Affects.LIVING,
        effect=_effect(c.minutes, bonus(2, "morale", *_ROLLS, Stat.DAMAGE)))),
    Stock("Greater heroism", 6, False, lambda c: _one(_TOUCH, unplayed="immunity to fear",
        effect=_effect(c.minutes, bonus(4, "morale", *_ROLLS), temporary_hp=min(c.level, 20)))),
    Stock("Haste", 3, False, lambda c: _one(c.close, targets=c.level,
        effect=_lasting("Haste", c.level))),
    Stock("Heroism", 3, False, lambda c: _one(_TOUCH,
        effect=_effect(None, bonus(2, "morale", *_ROLLS)))),
    Stock("Longstrider", 1, False, lambda c: _one(0,
        effect=_effect(None, bonus(10, "enhancement", Stat.SPEED)))),
    Stock("Mage armor", 1, False, lambda c: _one(_TOUCH,
        effect=_effect(None, bonus(4, "armour", Stat.AC)))),
    Stock("Overland flight", 5, False, lambda c: _one(0, effect=_effect(None, fly=40),
        unplayed="30 ft in heavier armour")),
    Stock("Prayer", 3, False, _prayer),
    *(Stock(f"Resist energy ({one})", 2, False, _resist(one)) for one in RESISTED),
    Stock("Resistance", 0, False, lambda c: _one(_TOUCH,
        effect=_effect(_MINUTE, bonus(1, "resistance", *_SAVES)))),
    Stock("Shield", 1, False, lambda c: _one(0, effect=_effect(c.minutes,
        bonus(4, "shield", Stat.AC), stops="Magic missile"))),
    Stock("Shield of faith", 1, False, lambda c: _one(_TOUCH,
        effect=_effect(c.minutes, bonus(min(2 + c.level // 6, 5), "deflection", Stat.AC)))),
    Stock("Virtue", 0, False, lambda c: _one(_TOUCH, effect=_effect(_MINUTE, temporary_hp=1))),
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
        hazard=Hazard(dc=15, difficult=True, damage="1d4", underfoot=True))),
)
# fmt: on
STOCK = {row.name.lower(): row for row in _ROWS}


def stock_power(name: str, level: int, ability: int, ray: int = 0, **more: Any) -> Power:
    """For a caster of this level, whose casting ability has this modifier."""
    row = STOCK[name.lower()]
    dc = 10 + ability + (level // 2 if row.level is None else row.level)
    return row.power(Caster(level, dc, ray, ray), concentration=level + ability, **more)
