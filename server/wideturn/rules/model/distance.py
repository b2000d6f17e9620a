"""How far apart two things are."""

from typing import NamedTuple

from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.scene import Diagonals, Options


class Gap(NamedTuple):
    """The squares between the nearest parts of two things, along each axis."""

    east: int
    south: int
    up: int = 0

    @classmethod
    def between(cls, one: Rect, other: Rect, feet_up: int = 0) -> "Gap":
        (x, y, width, height), (x2, y2, width2, height2) = one, other
        return cls(
            max(x - x2 - width2 + 1, x2 - x - width + 1, 0),
            max(y - y2 - height2 + 1, y2 - y - height + 1, 0),
            abs(feet_up) // FEET,
        )

    @classmethod
    def from_corner(cls, corner: tuple[int, int], rect: Rect, feet_up: int = 0) -> "Gap":
        """The four squares that meet at a corner are each 1 away."""
        return cls(
            max(rect.x - corner[0], corner[0] - rect.x - rect.width, 0) + 1,
            max(rect.y - corner[1], corner[1] - rect.y - rect.height, 0) + 1,
            abs(feet_up) // FEET,
        )

    def feet(self, options: Options) -> int:
        def combined(*sides: int) -> int:
            alternating = options.diagonals is Diagonals.ALTERNATING
            return max(sides) + (min(sides) // 2 if alternating else 0)

        return FEET * combined(combined(self.east, self.south), self.up)

    @property
    def reach(self) -> int:
        """The least with which a melee attack spans it."""
        return FEET * max(self)


def walking_feet(options: Options, start: Rect, end: Rect) -> int:
    return Gap(abs(end.x - start.x), abs(end.y - start.y)).feet(options)
