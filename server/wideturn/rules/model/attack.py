"""One way in which a creature can attack."""

import re
from enum import auto
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta

from wideturn.rules.model.fields import Count, Modifier, Name, Record, Word

_DAMAGE = re.compile(r"([1-9]\d?)?d([1-9]\d?|100)([+-]\d{1,3})?|(\d{1,4})")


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

    def __post_init__(self) -> None:
        read_damage(self.damage)
