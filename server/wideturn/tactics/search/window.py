"""The poses in a block of the grid, as places in an array.

They lie facing by facing and row by row, so that one step from all of them is a shift.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wideturn.rules.model.grid import Facing, Pose, Rect

Array = NDArray[Any]
FACINGS = tuple(Facing)


class Window(NamedTuple):
    """The poses whose north-west square lies in a block."""

    rect: Rect

    @property
    def squares(self) -> int:
        return self.rect.width * self.rect.height

    def holds(self, pose: Pose) -> bool:
        return self.rect.overlaps(Rect(pose.x, pose.y))

    def place(self, pose: Pose) -> int:
        x, y, width, _ = self.rect
        return FACINGS.index(pose.facing) * self.squares + (pose.y - y) * width + pose.x - x

    def span(self, facing: int) -> slice:
        return slice(facing * self.squares, (facing + 1) * self.squares)

    def grids(self, array: Array) -> Array:
        """The same entries, by facing, row and column."""
        return array.reshape(*array.shape[:-1], 4, self.rect.height, self.rect.width)

    def coordinates(self) -> tuple[Array, Array]:
        x, y, width, height = self.rect
        return np.arange(x, x + width)[None, :], np.arange(y, y + height)[:, None]

    def cut(self, array: Array, source: "Window", missing: float | Array) -> Array:
        """An array of another window, as one of this."""
        result = np.full((*array.shape[:-1], 4 * self.squares), missing, array.dtype)
        if shared := overlap(self.rect, source.rect):
            self.grids(result)[self._part(shared)] = source.grids(array)[source._part(shared)]
        return result

    def bounds(self, poses: Array) -> Rect:
        """The block that holds those which are marked, or all if none is."""
        squares = np.asarray(self.grids(poses).any(0))
        xs, ys = np.flatnonzero(squares.any(0)), np.flatnonzero(squares.any(1))
        if not xs.size:
            return self.rect
        found = Rect.between(int(xs[0]), int(ys[0]), int(xs[-1]) + 1, int(ys[-1]) + 1)
        return found.moved(self.rect.x, self.rect.y)

    def _part(self, rect: Rect) -> tuple[Any, slice, slice]:
        x, y, width, height = rect.moved(-self.rect.x, -self.rect.y)
        return ..., slice(y, y + height), slice(x, x + width)


def overlap(one: Rect, other: Rect) -> Rect | None:
    if not one.overlaps(other):
        return None
    east = min(one.x + one.width, other.x + other.width)
    south = min(one.y + one.height, other.y + other.height)
    return Rect.between(max(one.x, other.x), max(one.y, other.y), east, south)
