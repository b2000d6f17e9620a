"""Size categories, and the figures that follow from them."""

from enum import auto
from typing import Literal, NamedTuple

from wideturn.rules.model.fields import Word


class Size(Word):
    FINE = auto()
    DIMINUTIVE = auto()
    TINY = auto()
    SMALL = auto()
    MEDIUM = auto()
    LARGE = auto()
    HUGE = auto()
    GARGANTUAN = auto()
    COLOSSAL = auto()

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def space(self) -> int:
        """The side of a creature's space, in squares."""
        return _SPACES.get(self, 1)


_RANKS = {size: rank for rank, size in enumerate(Size)}
_SPACES = {Size.LARGE: 2, Size.HUGE: 3, Size.GARGANTUAN: 4, Size.COLOSSAL: 6}


class HullClass(NamedTuple):
    size: Size
    cmb: int
    ac: int
    ramming_dice: int


HullSize = Literal["large", "huge", "gargantuan", "colossal"]
_MOST_SQUARES = {"large": 6, "huge": 12, "gargantuan": 20, "colossal": 21}


def hull_class(squares: int, printed: HullSize | None = None) -> HullClass:
    squares = _MOST_SQUARES[printed] if printed else squares
    if squares <= 6:
        return HullClass(Size.LARGE, cmb=1, ac=9, ramming_dice=1)
    if squares <= 12:
        return HullClass(Size.HUGE, cmb=2, ac=8, ramming_dice=2)
    if squares <= 20:
        return HullClass(Size.GARGANTUAN, cmb=4, ac=6, ramming_dice=4)
    return HullClass(Size.COLOSSAL, cmb=8, ac=2, ramming_dice=8)
