"""What a stock power is made of. Its figures follow from those of its caster."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from wideturn.library.effects import EFFECTS
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.effect import Effect, EffectDice, Save, SaveKind
from wideturn.rules.model.modifiers import Stat, StatModifier
from wideturn.rules.model.power import (
    LONGEST_LINE,
    Power,
    Shape,
)

MINUTE = 10
"""Rounds. What lasts ten minutes a level or more outlasts any chase, and is not counted down."""
HOUR = 60
"""Minutes."""
TOUCH = 5
SAVES = (Stat.FORTITUDE, Stat.REFLEX, Stat.WILL)
ROLLS = (Stat.ATTACK, *SAVES, Stat.SKILLS)
WOUNDS = tuple(enumerate(("light", "moderate", "serious", "critical"), 1))


class Caster(NamedTuple):
    level: int
    dc: int
    """The DC of this power's save."""
    ray: int = 0
    """Her bonus on a ranged touch attack."""
    touch: int = 0
    """Her bonus on a melee touch attack."""
    base_attack: int = 0
    ability: int = 0
    """The modifier of her casting ability."""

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
        return MINUTE * self.level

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
        power, dispelled_as = self.figures(caster), 0 if self.level is None else caster.level

        def named(one: Effect | None) -> Effect | None:
            return one and replace(
                one, name=self.name if one.name == _OWN else one.name, caster_level=dispelled_as
            )

        first, *parts = (
            replace(one, effect=named(one.effect), lesser=named(one.lesser))
            for one in power.every_part
        )
        resisted = caster.level if self.resisted else None
        power = replace(power, effect=first.effect, lesser=first.lesser, parts=tuple(parts))
        return replace(power, name=self.name, level=self.level, caster_level=resisted, **more)


_OWN = "?"


def effect(rounds: int | None, *modifiers: tuple[StatModifier, ...], **more: Any) -> Effect:
    """With no `name`, it takes that of its power."""
    return Effect(**{"name": _OWN, **more}, rounds=rounds, modifiers=sum(modifiers, ()))


def suffers(rounds: int | str | None, *conditions: Condition, **more: Any) -> Effect:
    """Its rounds can be dice."""
    if isinstance(rounds, str):
        return effect(None, conditions=conditions, dice=EffectDice(rounds=rounds), **more)
    return effect(rounds, conditions=conditions, **more)


def lasting(name: str, rounds: int | None) -> Effect:
    return replace(EFFECTS[name], rounds=rounds)


def aimed(range: int, targets: int = 1, apart: int = 30, **more: Any) -> Power:
    """Nearly every spell with several targets wants no two of them more than 30 ft apart."""
    return Power(range=range, targets=targets, apart=apart * (targets > 1), **more)


def area(shape: Shape, size: int, range: int = 0, **more: Any) -> Power:
    return Power(shape=shape, size=min(size, LONGEST_LINE), range=range, **more)
