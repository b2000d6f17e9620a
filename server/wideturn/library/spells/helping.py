"""The spells that heal, guard or speed."""

from collections.abc import Callable

from msgspec.structs import replace

from wideturn.library.effects import bonus
from wideturn.library.spells.row import (
    HOUR,
    MINUTE,
    ROLLS,
    SAVES,
    TOUCH,
    WOUNDS,
    Caster,
    Stock,
    aimed,
    area,
    effect,
    lasting,
    suffers,
)
from wideturn.rules.model.attack import Energy
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.effect import EffectDice, Until
from wideturn.rules.model.modifiers import Stat, StatModifier, Style
from wideturn.rules.model.power import (
    Affects,
    CastingTime,
    Power,
    PowerPart,
    Shape,
    Victims,
)
from wideturn.rules.model.protection import Resistances


def _cure(dice: int) -> Callable[[Caster], Power]:
    return lambda c: aimed(
        TOUCH,
        heals=f"{dice}d8+{min(c.level, 5 * dice)}",
        affects=Affects.LIVING,
        unplayed="harming the undead",
    )


def _mass_cure(dice: int) -> Callable[[Caster], Power]:
    return lambda c: aimed(
        c.close, c.level, heals=f"{dice}d8+{min(c.level, 20 + 5 * dice)}", affects=Affects.LIVING
    )


def _resist(energy: Energy) -> Callable[[Caster], Power]:
    def figures(c: Caster) -> Power:
        points = 30 if c.level >= 11 else 20 if c.level >= 7 else 10
        resist = Resistances(**{energy.value: points})
        return aimed(TOUCH, effect=effect(None, resist=resist, minutes=10 * c.level))

    return figures


def _prayer(c: Caster) -> Power:
    stats = (*ROLLS, Stat.DAMAGE)
    curse = replace(effect(c.level, bonus(-1, None, *stats)), name="Prayer’s penalty")
    favour = effect(c.level, bonus(1, "luck", *stats))
    foes = PowerPart(victims=Victims.FOES, effect=curse)
    return area(
        Shape.BURST,
        40,
        victims=Victims.ALLIES,
        effect=favour,
        parts=(foes,),
        unplayed="a foe’s spell resistance",
    )


def _weapon(plus: int) -> tuple[StatModifier, ...]:
    return bonus(plus, "enhancement", Stat.ATTACK, Stat.DAMAGE)


def _protection(against: str) -> Callable[[Caster], Power]:
    wards = bonus(2, "deflection", Stat.AC), bonus(2, "resistance", *SAVES)
    unplayed = f"that it holds only against {against}, and its bar to control and the summoned"
    return lambda c: aimed(TOUCH, effect=effect(c.minutes, *wards), unplayed=unplayed)


RESISTED = (Energy.FIRE, Energy.COLD, Energy.ELECTRICITY, Energy.ACID, Energy.SONIC)
_ONE_WEAPON = "that it is for one weapon, and does not add to that weapon’s own plus"

# fmt: off
ROWS = (
    # What heals
    *(Stock(f"Cure {how} wounds", n, False, _cure(n)) for n, how in WOUNDS),
    *(Stock(f"Mass cure {how} wounds", n + 4, False, _mass_cure(n)) for n, how in WOUNDS),
    Stock("Heal", 6, False, lambda c: aimed(TOUCH, heals=str(min(10 * c.level, 150)),
        affects=Affects.LIVING, unplayed="the conditions that it ends, and harming the undead")),
    Stock("Make whole", 2, False, lambda c: aimed(c.close, heals=c.dice(6, 5),
        affects=Affects.OBJECTS, action=CastingTime.FULL, unplayed="that it takes 10 minutes")),
    Stock("Rebuke death", 1, False, lambda c: aimed(TOUCH, heals=f"1d4+{c.level // 2}",
        affects=Affects.LIVING, unplayed="that it is only for the dying")),
    # What helps
    Stock("Aid", 2, False, lambda c: aimed(TOUCH, unplayed="the bonus against fear",
        effect=effect(c.minutes, bonus(1, "morale", Stat.ATTACK),
            dice=EffectDice(temporary_hp=f"1d8+{min(c.level, 10)}")),
        mental=True, affects=Affects.LIVING)),
    Stock("Barkskin", 2, False, lambda c: aimed(TOUCH,
        effect=effect(None, bonus(min(max(c.level // 3 + 1, 2), 5), "natural_armour", Stat.AC),
            minutes=10 * c.level),
        affects=Affects.LIVING)),
    Stock("Bless", 1, False, lambda c: area(Shape.BURST, 50, victims=Victims.ALLIES,
        effect=lasting("Bless", c.minutes), unplayed="the bonus against fear", mental=True)),
    Stock("Blur", 2, False, lambda c: aimed(TOUCH, effect=lasting("Blur", c.minutes))),
    Stock("Bull’s strength", 2, False, lambda c: aimed(TOUCH, unplayed="the rest of +4 Strength",
        effect=effect(c.minutes, bonus(2, None, Stat.ATTACK, Stat.DAMAGE, only=Style.MELEE)))),
    Stock("Cat’s grace", 2, False, lambda c: aimed(TOUCH, unplayed="the rest of +4 Dexterity",
        effect=effect(c.minutes, bonus(2, None, Stat.ATTACK, only=Style.RANGED),
            bonus(2, "dodge", Stat.AC), bonus(2, None, Stat.REFLEX, Stat.AGILITY)))),
    Stock("Dimension door", 4, False, lambda c: Power(shape=Shape.PLACE, range=c.long,
        unplayed="whom she takes along, and that her turn ends")),
    Stock("Displacement", 3, False, lambda c: aimed(TOUCH,
        effect=effect(c.level, bonus(50, None, Stat.CONCEALMENT)))),
    Stock("Divine favor", 1, False, lambda c: aimed(0, effect=effect(MINUTE,
        bonus(min(max(c.level // 3, 1), 3), "luck", Stat.ATTACK, Stat.DAMAGE)))),
    Stock("Entropic shield", 1, False, lambda c: aimed(0,
        effect=effect(c.minutes, bonus(20, None, Stat.CONCEALMENT, only=Style.RANGED)))),
    Stock("Expeditious retreat", 1, False, lambda c: aimed(0,
        effect=effect(c.minutes, bonus(30, "enhancement", Stat.SPEED)),
        unplayed="that it is for her land speed alone")),
    Stock("False life", 2, False, lambda c: aimed(0,
        effect=effect(None, dice=EffectDice(temporary_hp=f"1d10+{min(c.level, 10)}"),
            minutes=HOUR * c.level))),
    Stock("Feather fall", 1, False, lambda c: aimed(c.close, targets=c.level, apart=20,
        action=CastingTime.SWIFT, effect=lasting("Feather fall", c.level),
        unplayed="that it can be cast out of turn")),
    Stock("Fly", 3, False, lambda c: aimed(TOUCH, effect=effect(c.minutes, fly=60),
        unplayed="40 ft in heavier armour")),
    Stock("Good hope", 3, False, lambda c: aimed(c.medium, c.level, affects=Affects.LIVING,
        effect=effect(c.minutes, bonus(2, "morale", *ROLLS, Stat.DAMAGE)), mental=True)),
    Stock("Greater heroism", 6, False, lambda c: aimed(TOUCH, unplayed="immunity to fear",
        effect=effect(c.minutes, bonus(4, "morale", *ROLLS), temporary_hp=min(c.level, 20)),
        mental=True)),
    Stock("Greater invisibility", 4, False, lambda c: aimed(TOUCH,
        effect=suffers(c.level, Condition.INVISIBLE), unplayed="that foes must guess her square")),
    Stock("Greater magic weapon", 3, False, lambda c: aimed(c.close, unplayed=_ONE_WEAPON,
        effect=effect(None, _weapon(min(max(c.level // 4, 1), 5)), minutes=HOUR * c.level))),
    Stock("Guidance", 0, False, lambda c: aimed(TOUCH, unplayed="her choice of which roll",
        effect=effect(MINUTE, bonus(1, "competence", *ROLLS), until=Until.USED))),
    Stock("Haste", 3, False, lambda c: aimed(c.close, targets=c.level,
        effect=lasting("Haste", c.level),
        unplayed="that it at most doubles a speed, helps a jump, and dispels slow")),
    Stock("Heroism", 3, False, lambda c: aimed(TOUCH,
        effect=effect(None, bonus(2, "morale", *ROLLS), minutes=10 * c.level), mental=True)),
    Stock("Invisibility", 2, False, lambda c: aimed(TOUCH,
        effect=suffers(c.minutes, Condition.INVISIBLE, until=Until.ATTACKS),
        unplayed="that foes must guess her square")),
    Stock("Longstrider", 1, False, lambda c: aimed(0,
        effect=effect(None, bonus(10, "enhancement", Stat.SPEED), minutes=HOUR * c.level),
        unplayed="that it is for her land speed alone")),
    Stock("Mage armor", 1, False, lambda c: aimed(TOUCH,
        effect=effect(None, bonus(4, "armour", Stat.AC), minutes=HOUR * c.level))),
    Stock("Magic fang", 1, False, lambda c: aimed(TOUCH, effect=effect(c.minutes, _weapon(1)),
        unplayed=_ONE_WEAPON, affects=Affects.LIVING)),
    Stock("Magic weapon", 1, False, lambda c: aimed(TOUCH, effect=effect(c.minutes, _weapon(1)),
        unplayed=_ONE_WEAPON)),
    Stock("Mirror image", 2, False, lambda c: aimed(0,
        effect=effect(c.minutes, dice=EffectDice(images=f"1d4+{c.level // 3}")))),
    Stock("Overland flight", 5, False, lambda c: aimed(0,
        effect=effect(None, fly=40, minutes=HOUR * c.level),
        unplayed="30 ft in heavier armour")),
    Stock("Prayer", 3, False, _prayer),
    *(Stock(f"Protection from {one}", 1, False, _protection(one))
        for one in ("chaos", "evil", "good", "law")),
    *(Stock(f"Resist energy ({one})", 2, False, _resist(one)) for one in RESISTED),
    Stock("Resistance", 0, False, lambda c: aimed(TOUCH,
        effect=effect(MINUTE, bonus(1, "resistance", *SAVES)))),
    Stock("Shield", 1, False, lambda c: aimed(0, effect=effect(c.minutes,
        bonus(4, "shield", Stat.AC), stops="Magic missile"))),
    Stock("Shield of faith", 1, False, lambda c: aimed(TOUCH,
        effect=effect(c.minutes, bonus(min(2 + c.level // 6, 5), "deflection", Stat.AC)))),
    Stock("True strike", 1, False, lambda c: aimed(0, unplayed="that it ignores concealment",
        effect=effect(2, bonus(20, "insight", Stat.ATTACK), until=Until.USED))),
    Stock("Virtue", 0, False, lambda c: aimed(TOUCH, effect=effect(MINUTE, temporary_hp=1))),
)
# fmt: on
