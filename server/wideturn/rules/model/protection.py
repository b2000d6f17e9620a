"""What turns damage aside: reduction, resistance and immunity."""

import re
from collections.abc import Collection
from enum import auto
from functools import lru_cache
from typing import NamedTuple

from wideturn.rules.model.attack import Energy, quality
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.fields import Count, Record, Word

CRITICALS, PRECISION, WEAPONS = "criticals", "precision", "weapons"
MIND_AFFECTING = "mind_affecting"
IMMUNITIES = (*Energy, *Condition, CRITICALS, PRECISION, WEAPONS, MIND_AFFECTING)

_REDUCTION = re.compile(r"(?:dr\s*)?(\d{1,4})\s*/\s*(\S.*)")


class Evasion(Word):
    EVASION = auto()
    IMPROVED = auto()


class Resistances(Record, frozen=True, omit_defaults=True):
    fire: Count = 0
    acid: Count = 0
    electricity: Count = 0
    cold: Count = 0
    sonic: Count = 0
    force: Count = 0
    positive: Count = 0
    negative: Count = 0

    def against(self, energy: Energy) -> int:
        points: int = getattr(self, energy)
        return points


class Reduction(NamedTuple):
    points: int
    ways: tuple[frozenset[str], ...]
    """An attack overcomes it if it has all the qualities of any one of these."""

    def is_overcome_by(self, qualities: Collection[str]) -> bool:
        return any(way.issubset(qualities) for way in self.ways)


@lru_cache(256)
def read_reduction(text: str) -> Reduction:
    if not (found := _REDUCTION.fullmatch(text.strip().lower())):
        raise ValueError(f'"reduction" looks like 5/magic or 2/—, not "{text[:20]}"')
    ways = (frozenset(map(quality, way.split(" and "))) for way in found[2].split(" or "))
    return Reduction(int(found[1]), tuple(ways) if found[2].strip("-−–— ") else ())


@lru_cache(256)
def read_immunity(text: str) -> str:
    if (word := "_".join(text.lower().replace("-", " ").split())) not in IMMUNITIES:
        raise ValueError(f'"immune" takes {", ".join(IMMUNITIES)}; not "{text[:20]}"')
    return word
