"""Squares, facings and rigs. x grows east and y grows south."""

from collections.abc import Iterable
from enum import auto
from typing import NamedTuple

from wideturn.rules.model.cached import cached
from wideturn.rules.model.fields import Word

FEET = 5
"""The side of a square."""


def halve(feet: int, step: int = FEET) -> int:
    """Half a speed or an acceleration: down to whole steps, and never below one."""
    return max(step, feet // (2 * step) * step)


class Facing(Word):
    NORTH = auto()
    EAST = auto()
    SOUTH = auto()
    WEST = auto()

    @cached
    def vector(self) -> tuple[int, int]:
        return _VECTORS[self]

    @cached
    def right(self) -> "Facing":
        return _RIGHT_OF[self]

    @cached
    def opposite(self) -> "Facing":
        return _OPPOSITE_OF[self]

    @cached
    def left(self) -> "Facing":
        return _LEFT_OF[self]


_VECTORS = dict(zip(Facing, [(0, -1), (1, 0), (0, 1), (-1, 0)], strict=True))
_RIGHT_OF = dict(zip(Facing, [Facing.EAST, Facing.SOUTH, Facing.WEST, Facing.NORTH], strict=True))
_LEFT_OF = {right: facing for facing, right in _RIGHT_OF.items()}
_OPPOSITE_OF = {facing: _RIGHT_OF[right] for facing, right in _RIGHT_OF.items()}


COMPASS = {
    **{"north": (0, -1), "north_east": (1, -1), "east": (1, 0), "south_east": (1, 1)},
    **{"south": (0, 1), "south_west": (-1, 1), "west": (-1, 0), "north_west": (-1, -1)},
}
"""Clockwise, as a d8 counts them."""


class Step(Word):
    STRAIGHT = auto()
    LEFT = auto()
    RIGHT = auto()
    TURN_LEFT = auto()
    TURN_RIGHT = auto()


SWERVES = (Step.LEFT, Step.RIGHT)
TURNS = (Step.TURN_LEFT, Step.TURN_RIGHT)


_made = tuple.__new__
"""Twice as quick as a named tuple's constructor, for those that are made at every step."""


class Rect(NamedTuple):
    """A block of squares, from its north-west one."""

    x: int
    y: int
    width: int = 1
    height: int = 1

    @classmethod
    def between(cls, x1: int, y1: int, x2: int, y2: int) -> "Rect":
        """The block between two opposite corner points."""
        return _made(cls, (min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1)))

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def overlaps(self, other: "Rect") -> bool:
        x, y, width, height = self
        x2, y2, width2, height2 = other
        return x < x2 + width2 and x2 < x + width and y < y2 + height2 and y2 < y + height

    def overlaps_any(self, others: Iterable["Rect"]) -> bool:
        west, north, width, height = self
        east, south = west + width, north + height
        for x, y, width, height in others:
            if x < east and y < south and west < x + width and north < y + height:
                return True
        return False

    def shared(self, other: "Rect") -> int:
        """How many squares are in both."""
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return max(across, 0) * max(down, 0)

    def contains(self, other: "Rect") -> bool:
        return self.joined(other) == self

    def moved(self, dx: int, dy: int) -> "Rect":
        x, y, width, height = self
        return _made(Rect, (x + dx, y + dy, width, height))

    def grown(self, margin: int) -> "Rect":
        x, y, width, height = self
        return _made(Rect, (x - margin, y - margin, width + 2 * margin, height + 2 * margin))

    def joined(self, other: "Rect") -> "Rect":
        """The smallest block that holds both."""
        (x1, y1, width1, height1), (x2, y2, width2, height2) = self, other
        x, y = min(x1, x2), min(y1, y2)
        east, south = max(x1 + width1, x2 + width2), max(y1 + height1, y2 + height2)
        return _made(Rect, (x, y, east - x, south - y))


class Pose(NamedTuple):
    """A rig's north-west square and its facing."""

    x: int
    y: int
    facing: Facing

    def moved(self, dx: int, dy: int) -> "Pose":
        x, y, facing = self
        return _made(Pose, (x + dx, y + dy, facing))


class Rig(NamedTuple):
    """A hull with its team.

    `place` and `locate` translate between the grid and the driver's view, in which x runs
    rightward from the rig's left side and y runs forward from its front edge. A rule written in
    that view holds for all four facings.
    """

    width: int
    length: int

    def rect(self, pose: Pose) -> Rect:
        (x, y, facing), (width, length) = pose, self
        return _made(Rect, (x, y, length, width) if facing.vector[0] else (x, y, width, length))

    def nose(self, pose: Pose, backward: bool = False, depth: int = 1) -> Rect:
        """The rows of squares that lead the way."""
        return self.place(pose, Rect(0, -self.length if backward else -depth, self.width, depth))

    def place(self, pose: Pose, seen: Rect) -> Rect:
        x, y = self._front_left(pose)
        (rx, ry), (fx, fy) = pose.facing.right.vector, pose.facing.vector
        x, y = x + rx * seen.x + fx * seen.y, y + ry * seen.x + fy * seen.y
        across, ahead = seen.width, seen.height
        return Rect.between(x, y, x + rx * across + fx * ahead, y + ry * across + fy * ahead)

    def locate(self, pose: Pose, rect: Rect) -> Rect:
        x, y = self._front_left(pose)
        (rx, ry), (fx, fy) = pose.facing.right.vector, pose.facing.vector
        x1, y1 = rect.x - x, rect.y - y
        x2, y2 = x1 + rect.width, y1 + rect.height
        near, far = ((x * rx + y * ry, x * fx + y * fy) for x, y in ((x1, y1), (x2, y2)))
        return Rect.between(*near, *far)

    def _front_left(self, pose: Pose) -> tuple[int, int]:
        x, y, facing = pose
        match facing:
            case Facing.NORTH:
                return x, y
            case Facing.EAST:
                return x + self.length, y
            case Facing.SOUTH:
                return x + self.width, y + self.length
            case Facing.WEST:
                return x, y + self.width
