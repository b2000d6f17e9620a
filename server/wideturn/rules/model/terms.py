"""The named parts of a sum, which "why?" shows."""

from typing import NamedTuple


class Term(NamedTuple):
    label: str
    value: int


def terms(*candidates: tuple[str, int, object]) -> tuple[Term, ...]:
    """Of rows (label, value, whether it applies), the ones that do."""
    return tuple([Term(label, value) for label, value, applies in candidates if applies])


def total(parts: tuple[Term, ...]) -> int:
    return sum([value for _, value in parts])
