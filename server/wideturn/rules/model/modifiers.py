"""A change to one figure, and how several of them stack."""

from collections.abc import Collection, Iterable
from enum import auto
from typing import Annotated

from msgspec import Meta
from msgspec.structs import force_setattr

from wideturn.rules.model.fields import MAX_SPEED, Modifier, Name, Record, Word
from wideturn.rules.model.grid import FEET, halve
from wideturn.rules.model.terms import Term

DODGE = "dodge"
ARMOUR_TYPES = ("armour", "shield", "natural_armour")
"""These do not count against a touch or a combat manoeuvre."""


class Stat(Word):
    ATTACK = auto()
    DAMAGE = auto()
    AC = auto()
    FORTITUDE = auto()
    REFLEX = auto()
    WILL = auto()
    SKILLS = auto()
    AGILITY = auto()
    """Of the skills, only Acrobatics and Ride."""
    SPEED = auto()
    CONCEALMENT = auto()
    EXTRA_ATTACK = auto()


class Style(Word):
    """Of an attack. A combat manoeuvre is made in melee."""

    MELEE = auto()
    RANGED = auto()


_OF_AN_ATTACK = (Stat.ATTACK, Stat.DAMAGE, Stat.AC, Stat.CONCEALMENT, Stat.EXTRA_ATTACK)


class StatModifier(Record, frozen=True):
    to: Stat
    value: Modifier
    type: Annotated[Name | None, Meta(description="Such as morale, dodge or armour.")] = None
    only: Annotated[Style | None, Meta(description="For attacks of this style alone.")] = None

    def __post_init__(self) -> None:
        if self.type is not None:
            word = "_".join(self.type.lower().replace("armor", "armour").replace("-", " ").split())
            force_setattr(self, "type", None if word in ("", "untyped", "none") else word)
        if self.only and self.to not in _OF_AN_ATTACK:
            raise ValueError(f'"only" does not apply to {self.to.label}')
        if self.to is Stat.CONCEALMENT and not 0 <= self.value <= 100:
            raise ValueError(f'the "value" of concealment is 0 to 100, not {self.value}')


def stacked(modifiers: Iterable[tuple[str, StatModifier]]) -> tuple[Term, ...]:
    """Those that count, each named for its source.

    Penalties add up, and so do dodge bonuses and those of no type. Of any other type, and of
    concealment, only the highest counts.
    """
    counted: dict[object, Term] = {}
    for number, (source, one) in enumerate(modifiers):
        adds_up = one.value < 0 or one.type in (None, DODGE)
        key = one.to if one.to is Stat.CONCEALMENT else number if adds_up else one.type
        if one.value and (key not in counted or one.value > counted[key].value):
            counted[key] = Term(source, one.value)
    return tuple(counted.values())


def applying(
    modifiers: Iterable[tuple[str, StatModifier]],
    to: Collection[Stat],
    style: Style | None,
    touch: bool,
) -> list[tuple[str, StatModifier]]:
    """Those that bear on these figures, in an attack of this style."""
    return [
        (source, one)
        for source, one in modifiers
        if one.to in to and one.only in (None, style) and not (touch and one.type in ARMOUR_TYPES)
    ]


def changed_speed(speed: int, feet: int, halvings: int) -> int:
    """The speed after these changes, in whole squares and never below one."""
    speed = min(max((speed + feet) // FEET * FEET, FEET), MAX_SPEED)
    for _ in range(halvings):
        speed = halve(speed)
    return speed
