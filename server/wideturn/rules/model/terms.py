"""The named parts of a sum, which "why?" shows."""

from operator import itemgetter
from typing import NamedTuple

_value = itemgetter(1)


class Term(NamedTuple):
    label: str
    value: int


def terms(*candidates: tuple[str, int, object]) -> tuple[Term, ...]:
    """Of rows (label, value, whether it applies), the ones that do."""
    return tuple([Term(label, value) for label, value, applies in candidates if applies])


def total(parts: tuple[Term, ...]) -> int:
    return sum(map(_value, parts))
