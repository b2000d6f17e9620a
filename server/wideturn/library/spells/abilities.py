"""The powers that are no spells."""

from collections.abc import Callable

from msgspec.structs import replace

from wideturn.library.effects import bonus, rage
from wideturn.library.spells.row import (
    TOUCH,
    Caster,
    Stock,
    aimed,
    area,
    effect,
    suffers,
)
from wideturn.rules.model.attack import Energy
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.effect import Dose
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.modifiers import Stat
from wideturn.rules.model.power import (
    Affects,
    CastingTime,
    Power,
    Shape,
    Victims,
)


def _channel(energy: Energy, heals: bool) -> Callable[[Caster], Power]:
    def figures(c: Caster) -> Power:
        dice, living = f"{(c.level + 1) // 2}d6", heals == (energy is Energy.POSITIVE)
        burst = area(Shape.BURST, 30, affects=Affects.LIVING if living else Affects.UNDEAD)
        harm = replace(burst, damage=dice, energy=energy, victims=Victims.OTHERS)
        return (
            replace(burst, heals=dice) if heals else replace(harm, save=replace(c.will, half=True))
        )

    return figures


def _rage(c: Caster) -> Power:
    effect = rage(4 if c.level >= 20 else 3 if c.level >= 11 else 2, c.level)
    return aimed(
        0, effect=effect, action=CastingTime.FREE, unplayed="her rounds a day, and fatigue"
    )


def _inspire(c: Caster) -> Power:
    song = effect(None, bonus(min((c.level + 7) // 6, 4), "competence", Stat.ATTACK, Stat.DAMAGE))
    action = (
        CastingTime.SWIFT
        if c.level >= 13
        else CastingTime.MOVE
        if c.level >= 7
        else CastingTime.STANDARD
    )
    unplayed = "her rounds a day, and the bonus against charm and fear"
    return area(
        Shape.BURST,
        120,
        victims=Victims.ALLIES,
        effect=song,
        mental=True,
        action=action,
        unplayed=unplayed,
    )


# fmt: off
ROWS = (
    Stock("Channel: heal", None, False, _channel(Energy.POSITIVE, heals=True)),
    Stock("Channel: harm undead", None, False, _channel(Energy.POSITIVE, heals=False)),
    Stock("Channel: harm", None, False, _channel(Energy.NEGATIVE, heals=False)),
    Stock("Channel: heal undead", None, False, _channel(Energy.NEGATIVE, heals=True)),
    Stock("Rage", None, False, _rage),
    Stock("Inspire courage", None, False, _inspire),
    Stock("Alchemist’s fire", None, False, lambda c: aimed(50, increment=10, attack=c.ray,
        damage="1d6", energy=Energy.FIRE,
        effect=effect(2, repeats=Dose(damage="1d6", energy=Energy.FIRE)),
        unplayed="its splash, and putting it out")),
    Stock("Caltrops", None, False, lambda c: area(Shape.BURST, 5, 20, kind="caltrops",
        hazard=Hazard(dc=15, difficult=True, damage="1d4", underfoot=True),
        unplayed="the lamed foot")),
    Stock("Lay on hands", None, False, lambda c: aimed(TOUCH, heals=f"{max(c.level // 2, 1)}d6",
        affects=Affects.LIVING, unplayed="that on herself it is a swift action, and her mercies")),
    Stock("Tanglefoot bag", None, False, lambda c: aimed(50, increment=10, attack=c.ray,
        effect=suffers("2d4", Condition.ENTANGLED), affects=Affects.CREATURES,
        unplayed="being glued down or grounded, and that it spares the Huge")),
)
# fmt: on
