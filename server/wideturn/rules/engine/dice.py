"""Dice, and a d20 rolled against a number with every term named."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.model.cached import cached
from wideturn.rules.model.fields import Record
from wideturn.rules.model.terms import Term, total

D20 = range(1, 21)


class Dice(NamedTuple):
    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"

    @property
    def totals(self) -> range:
        return range(self.number, self.number * self.sides + 1)


@cache
def spread(dice: Dice) -> dict[int, float]:
    """The chance of each total."""
    ways = Counter({0: 1})
    for _ in range(dice.number):
        before, ways = ways, Counter()
        for pips, count in before.items():
            for face in range(1, dice.sides + 1):
                ways[pips + face] += count
    return {pips: count / dice.sides**dice.number for pips, count in ways.items()}


class Check(Record, frozen=True):
    """A d20 roll before the die is cast. Equal succeeds."""

    bonus: tuple[Term, ...]
    against: tuple[Term, ...]
    naturals: bool = False
    """Whether a natural 20 always succeeds and a natural 1 always fails."""

    @property
    def dc(self) -> int:
        return total(self.against)

    def margin(self, die: int) -> int | None:
        """By how much this die succeeds, or None if it fails."""
        return _margin(die, total(self.bonus) - self.dc, self.naturals)

    @property
    def chance(self) -> float:
        return _chance(total(self.bonus) - self.dc, self.naturals)


def _margin(die: int, edge: int, naturals: bool) -> int | None:
    if naturals and die in (1, 20):
        return max(die + edge, 0) if die == 20 else None
    return die + edge if die + edge >= 0 else None


@lru_cache
def _chance(edge: int, naturals: bool) -> float:
    return sum(_margin(die, edge, naturals) is not None for die in D20) / len(D20)


class Rolled(Record, frozen=True, dict=True):
    check: Check
    die: int
    how: str = "d20"
    """Where the die came from, such as "d20" or "Taking 10"."""
    verdict: bool | None = None
    """The result, where the figures do not give it."""
    overruled: bool = False

    @property
    def total(self) -> int:
        return self.die + total(self.check.bonus)

    @property
    def margin(self) -> int | None:
        return self.check.margin(self.die)

    @cached
    def success(self) -> bool:
        return self.margin is not None if self.verdict is None else self.verdict

    def judged(self, verdict: bool | None) -> "Rolled":
        """The same roll with the GM's result, if she gives one."""
        if verdict in (None, self.success):
            return self
        return replace(self, verdict=verdict, overruled=True)


Throw = Callable[[Dice], int]
"""Gives their total."""
