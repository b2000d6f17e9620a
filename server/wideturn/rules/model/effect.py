"""A spell, a rage or anything else that changes a piece's figures for a while."""

from enum import auto
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import astuple

from wideturn.rules.model.attack import Energy, read_damage
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.fields import Count, Modifier, Name, Record, Speed, Word
from wideturn.rules.model.modifiers import StatModifier
from wideturn.rules.model.protection import Resistances

MAX_EFFECTS = 20
MAX_MODIFIERS = 12
MAX_IMAGES = 8
MAX_ROUNDS = 10_000

_MAX_MINUTES = 1_000_000
Duration = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]


class SaveKind(Word):
    FORTITUDE = auto()
    REFLEX = auto()
    WILL = auto()


class Save(Record, frozen=True):
    kind: SaveKind
    dc: Modifier
    half: Annotated[bool, Meta(description="A success halves the damage. Default: negates.")] = (
        False
    )


class Dose(Record, frozen=True, kw_only=True):
    """Damage or healing, with any save: the part of a power that an effect can repeat."""

    damage: Annotated[Name, Meta(description="Such as 2d4.")] = ""
    energy: Energy | None = None
    heals: Annotated[Name, Meta(description="Such as 1d8+5.")] = ""
    save: Save | None = None

    def __post_init__(self) -> None:
        for dice in filter(None, (self.damage, self.heals)):
            read_damage(dice)
        if self.damage and self.heals:
            raise ValueError('it takes "damage" or "heals", and not both')


class Until(Word):
    """What ends an effect before its time."""

    HURT = auto()
    ATTACKS = auto()
    USED = auto()
    """The first d20 that it changes."""
    HEALED = auto()


class EffectDice(Record, frozen=True, kw_only=True, omit_defaults=True):
    """Those of its figures that are rolled when it is given."""

    rounds: Name = ""
    temporary_hp: Name = ""
    images: Name = ""
    weakness: Annotated[Name, Meta(description="A penalty to her Strength score.")] = ""

    def __post_init__(self) -> None:
        for dice in filter(None, astuple(self)):
            read_damage(dice)


class Effect(Record, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=80, description="Everyone sees it.")]
    modifiers: Annotated[tuple[StatModifier, ...], Meta(max_length=MAX_MODIFIERS)] = ()
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=len(Condition))] = ()
    rounds: Annotated[Duration | None, Meta(description="Those left. Default: it stays.")] = None
    minutes: Annotated[
        int,
        Meta(ge=0, le=_MAX_MINUTES, description="How long it lasts, if that is not counted down."),
    ] = 0
    resist: Resistances = field(default_factory=Resistances)
    half_speed: bool = False
    safe_falls: bool = False
    save: Annotated[Save | None, Meta(description="Tried each turn. A success ends it.")] = None
    saves_late: Annotated[bool, Meta(description="That save comes as her turn ends.")] = False
    repeats: Annotated[Dose | None, Meta(description="Each round.")] = None
    fly: Annotated[Speed, Meta(description="A fly speed that it grants.")] = 0
    temporary_hp: Annotated[Count, Meta(description="Those left of what it grants.")] = 0
    lends_hp: Annotated[
        Count,
        Meta(description="So many of those are a loan: healing refills it, and it is repaid."),
    ] = 0
    stops: Annotated[Name, Meta(description="The name of a power that it wards off.")] = ""
    images: Annotated[int, Meta(ge=0, le=MAX_IMAGES, description="Doubles that draw blows.")] = 0
    until: Until | None = None
    dice: EffectDice | None = None
    caster_level: Annotated[Count, Meta(description="0 if it cannot be dispelled.")] = 0

    @property
    def key(self) -> str:
        """Of two effects with one key, the later counts."""
        return key_of(self.name)

    @property
    def debt(self) -> int:
        """The hit points that she loses when it ends."""
        return max(self.lends_hp - self.temporary_hp, 0)

    @property
    def is_harmful(self) -> bool:
        """Whether its bearer would rather be rid of it."""
        hinders = any(not one.hindrance.unseen for one in self.conditions)
        weakens = self.modifiers and all(one.value < 0 for one in self.modifiers)
        return bool(hinders or weakens or self.half_speed or (self.repeats and self.repeats.damage))

    def wards_off(self, power: str) -> bool:
        """Metamagic comes before a power's name, and does not get it past."""
        return bool(self.stops) and key_of(power).endswith(key_of(self.stops))


Effects = Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)]


BLEEDING = "Bleeding"


def bleeding(damage: str) -> Effect:
    return Effect(name=BLEEDING, repeats=Dose(damage=damage), until=Until.HEALED)


def key_of(name: str) -> str:
    return name.strip().casefold()


def named(effects: Effects, name: str) -> Effect | None:
    return next((one for one in reversed(effects) if one.key == key_of(name)), None)


def in_force(effects: Effects) -> Effects:
    return tuple({one.key: one for one in effects}.values()) if len(effects) > 1 else effects


def modifiers_of(effects: Effects) -> list[tuple[str, StatModifier]]:
    """The modifiers in force, each with the name of its effect."""
    return [(effect.name, one) for effect in in_force(effects) for one in effect.modifiers]
