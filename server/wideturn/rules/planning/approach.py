"""A goal or a finish straight ahead, and whether a speed still lets a vehicle stop there."""

from bisect import bisect_left
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.driving.circuit import circuit_of
from wideturn.rules.driving.race import crossing
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.scene import Race
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning.barriers import barrier_ahead
from wideturn.rules.planning.odds import stopping_distance

_FAR = 1000
"""Feet. From further off, nobody plans a stop, and the way is not worth looking along."""


class Rest(Enum):
    """Where a stop leaves it, over all the slides that the dice may give."""

    SHORT = auto()
    MAYBE_SHORT = auto()
    INSIDE = auto()
    MAYBE_BEYOND = auto()
    BEYOND = auto()


def feet_to(vehicle: Vehicle, area: Rect) -> int | None:
    """Straight on, until its nose is inside. None if that way misses the area."""
    seen = vehicle.rig.locate(vehicle.pose, area)
    in_lane = seen.x < vehicle.rig.width and seen.x + seen.width > 0
    if not in_lane or seen.y + seen.height <= -vehicle.rig.length:
        return None
    return FEET * max(seen.y + 1, 0)


def feet_to_cross(board: Board, vehicle: Vehicle, race: Race) -> int | None:
    """Straight on, until it is over the line. None if that way misses the line."""
    (dx, dy), line = vehicle.facing.vector, circuit_of(board, race).line

    def is_over(squares: int) -> bool:
        there = replace(vehicle, x=vehicle.x + dx * squares, y=vehicle.y + dy * squares)
        return crossing(line, vehicle, there) > 0

    far = _FAR // FEET
    return FEET * bisect_left(range(far), True, key=is_over) if is_over(far) else None


class StoppingRoom(NamedTuple):
    """The least and the most feet that a vehicle can go straight on, and be in an area."""

    least: int
    most: int

    @classmethod
    def of(cls, board: Board, vehicle: Vehicle, area: Rect) -> "StoppingRoom | None":
        """Anything solid in the lane cuts it short."""
        least = feet_to(vehicle, area)
        if least is None or least > _FAR:
            return None
        seen = vehicle.rig.locate(vehicle.pose, area)
        most = FEET * (seen.y + seen.height + vehicle.rig.length - 1)
        if barrier := barrier_ahead(board, vehicle, most):
            most = barrier.feet
        return cls(least, most) if least <= most else None

    def rest(self, board: Board, vehicle: Vehicle, speed: int) -> Rest:
        """If it goes straight on at this speed now, and brakes in full from then on."""
        # Any speed that one Decelerate takes away leaves only the slide.
        shortest, longest = (
            speed + one for one in stopping_distance(board, vehicle, speed or FEET)
        )
        if longest > self.most:
            return Rest.BEYOND if shortest > self.most else Rest.MAYBE_BEYOND
        if shortest < self.least:
            return Rest.SHORT if longest < self.least else Rest.MAYBE_SHORT
        return Rest.INSIDE
