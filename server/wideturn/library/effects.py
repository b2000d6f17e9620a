"""Effects that tables often want, for whoever gives one to start from."""

from typing import Any

from wideturn.rules.model.attack import Energy
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.effect import Dose, Effect, Save, SaveKind
from wideturn.rules.model.modifiers import DODGE, Stat, StatModifier, Style


def bonus(
    value: int, type: str | None, *stats: Stat, only: Style | None = None
) -> tuple[StatModifier, ...]:
    return tuple(StatModifier(stat, value, type, only) for stat in stats)


def _effect(name: str, *modifiers: tuple[StatModifier, ...], **more: Any) -> Effect:
    return Effect(name=name, modifiers=sum(modifiers, ()), **more)


EFFECTS = {
    effect.name: effect
    for effect in (
        _effect(
            "Haste",
            bonus(1, None, Stat.ATTACK, Stat.EXTRA_ATTACK),
            bonus(1, DODGE, Stat.AC, Stat.REFLEX),
            bonus(30, "enhancement", Stat.SPEED),
            rounds=5,
        ),
        _effect(
            "Slow",
            bonus(-1, None, Stat.ATTACK, Stat.AC, Stat.REFLEX),
            conditions=(Condition.STAGGERED,),
            half_speed=True,
            rounds=5,
        ),
        _effect("Bless", bonus(1, "morale", Stat.ATTACK)),
        _effect("Inspire courage", bonus(1, "competence", Stat.ATTACK, Stat.DAMAGE)),
        _effect(
            "Rage",
            bonus(2, "morale", Stat.ATTACK, Stat.DAMAGE, only=Style.MELEE),
            bonus(2, "morale", Stat.FORTITUDE, Stat.WILL),
            bonus(-2, None, Stat.AC),
        ),
        _effect(
            "Power Attack",
            bonus(-2, None, Stat.ATTACK, only=Style.MELEE),
            bonus(4, None, Stat.DAMAGE, only=Style.MELEE),
        ),
        _effect(
            "Rapid Shot",
            bonus(-2, None, Stat.ATTACK, only=Style.RANGED),
            bonus(1, None, Stat.EXTRA_ATTACK, only=Style.RANGED),
        ),
        _effect(
            "Deadly Aim",
            bonus(-2, None, Stat.ATTACK, only=Style.RANGED),
            bonus(4, None, Stat.DAMAGE, only=Style.RANGED),
        ),
        _effect(
            "Fighting defensively", bonus(-4, None, Stat.ATTACK), bonus(2, DODGE, Stat.AC), rounds=1
        ),
        _effect(
            "Combat Expertise",
            bonus(-2, None, Stat.ATTACK, only=Style.MELEE),
            bonus(2, DODGE, Stat.AC),
        ),
        _effect("Blur", bonus(20, None, Stat.CONCEALMENT)),
        _effect("Feather fall", safe_falls=True, rounds=5),
        _effect(
            "Burning",
            repeats=Dose(damage="1d6", energy=Energy.FIRE),
            save=Save(SaveKind.REFLEX, 15),
        ),
    )
}
