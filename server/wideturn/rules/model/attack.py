"""One way in which a creature can attack, and the blows of a full attack."""

import re
from enum import auto
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import force_setattr, replace

from wideturn.rules.model.fields import Count, Modifier, Name, Record, Refusal, Speed, Word
from wideturn.rules.model.modifiers import Style

MAX_BLOWS = 20
"""The most blows in one full attack, beside any extra attack."""
NONLETHAL = "nonlethal"
"""The quality of a weapon that can knock out, and cannot kill."""

_DAMAGE = re.compile(r"([1-9]\d?)?d([1-9]\d?|100)([+-]\d{1,3})?|(\d{1,4})")
_NAMED_A_BOW = re.compile(r"(?<!cross)bow\b", re.IGNORECASE)
_SHOT_WITH_BOTH_HANDS = re.compile(r"(?<!hand )crossbow(?!.*hand)|musket|rifle", re.IGNORECASE)
_MADE_WITH_NO_HAND = re.compile(
    r"\b(bite|gore|horns?\b|tusk|sting|hoo[fv]|talon|tail|wing|tentacle"
    r"|unarmed|flurry|armou?r spike)",
    re.IGNORECASE,
)


class Energy(Word):
    FIRE = auto()
    ACID = auto()
    ELECTRICITY = auto()
    COLD = auto()
    SONIC = auto()
    FORCE = auto()
    POSITIVE = auto()
    NEGATIVE = auto()


class Damage(NamedTuple):
    number: int
    sides: int
    bonus: int


@lru_cache(256)
def read_damage(text: str) -> Damage:
    found = _DAMAGE.fullmatch(
        re.sub(r"\s*([-+])\s*", r"\1", re.sub("[−–]", "-", text.lower().strip()))
    )
    if not found:
        raise ValueError(f'damage looks like 1d8+3, 2d6 or 5, not "{text[:20]}"')
    number, sides, bonus, flat = found.groups()
    if flat:
        return Damage(0, 0, int(flat))
    return Damage(int(number or 1), int(sides), int(bonus or 0))


def more_damage(text: str, more: int) -> str:
    number, sides, bonus = read_damage(text)
    return f"{number}d{sides}{bonus + more:+}" if number else str(bonus + more)


def quality(text: str) -> str:
    """Such as "cold iron", however it is typed."""
    return " ".join(text.lower().replace("_", " ").replace("-", " ").split())


class ExtraDice(Record, frozen=True):
    """Rolled on each hit, and never multiplied."""

    damage: Annotated[Name, Meta(description="Such as 1d6.")]
    energy: Energy | None = None

    def __post_init__(self) -> None:
        read_damage(self.damage)


class Attack(Record, frozen=True, kw_only=True):
    name: Name = ""
    bonus: Modifier
    damage: Annotated[Name, Meta(description="Such as 1d8+3.")]
    range: Annotated[Count, Meta(description="The increment, in feet. 0 is melee.")] = 0
    threat: Annotated[int, Meta(ge=1, le=20)] = 20
    multiplier: Annotated[int, Meta(ge=1, le=10)] = 2
    energy: Energy | None = None
    touch: bool = False
    siege: bool = False
    automatic: Annotated[bool, Meta(description="It hits with no roll, as a swarm does.")] = False
    again: Annotated[
        tuple[Modifier, ...],
        Meta(max_length=MAX_BLOWS - 1, description="The bonuses of its later blows."),
    ] = ()
    routine: Annotated[Count | None, Meta(description="Shared by those of one full attack.")] = None
    extra: Annotated[tuple[ExtraDice, ...], Meta(max_length=6)] = ()
    qualities: Annotated[
        tuple[Name, ...], Meta(max_length=12, description="Such as magic, slashing or cold iron.")
    ] = ()
    increments: Annotated[int, Meta(ge=1, le=100, description="How many it reaches.")] = 10
    from_prone: Annotated[bool, Meta(description="It can be shot lying down.")] = False
    bow: Annotated[bool | None, Meta(description="For Manyshot. Default: by its name.")] = None
    reach: Annotated[Speed | None, Meta(description="Default: its wielder's.")] = None
    wounds: Annotated[bool, Meta(description="False if its dice are not of hit points.")] = True
    plus: Annotated[Name, Meta(description="What a hit also does, such as grab.")] = ""
    bleed: Annotated[Name, Meta(description="What its wound then deals each round.")] = ""

    def __post_init__(self) -> None:
        read_damage(self.damage)
        if self.bleed:
            read_damage(self.bleed)
        if self.qualities:
            force_setattr(self, "qualities", tuple(map(quality, self.qualities)))

    @property
    def is_bow(self) -> bool:
        """One that was typed, or stored by an earlier version, has only its name to go by."""
        return bool(_NAMED_A_BOW.search(self.name)) if self.bow is None else self.bow

    @property
    def is_crossbow(self) -> bool:
        """Its figures cannot tell: a pistol and a shuriken are also shot lying down."""
        return "crossbow" in self.name.lower()

    @property
    def fills_the_hands(self) -> bool:
        """Whether one who has just shot it has none to spare for a melee weapon."""
        return bool(self.range and (self.is_bow or _SHOT_WITH_BOTH_HANDS.search(self.name)))

    @property
    def needs_no_hand(self) -> bool:
        return bool(_MADE_WITH_NO_HAND.search(self.name))

    @property
    def style(self) -> Style:
        return Style.RANGED if self.range else Style.MELEE


Attacks = Annotated[tuple[Attack, ...], Meta(max_length=MAX_BLOWS)]


def routine_of(attacks: Attacks, attack: Attack) -> Attacks:
    """Those of these attacks that make one full attack with it."""
    shared = attack.routine is not None and attack in attacks
    return tuple(one for one in attacks if one.routine == attack.routine) if shared else (attack,)


def blows_of(routine: Attacks) -> Attacks:
    """Each as an attack of one blow. Refuses more than a full attack may have."""
    blows = tuple(
        replace(attack, bonus=bonus, again=(), routine=None)
        for attack in routine
        for bonus in (attack.bonus, *attack.again)
    )
    if len(blows) > MAX_BLOWS:
        raise Refusal("limit", f"A full attack has at most {MAX_BLOWS} blows, not {len(blows)}.")
    return blows
