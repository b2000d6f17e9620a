"""The poses that a vehicle may come to in its next moves, if nothing is in the way.

Each set is a little too large, and is worked out once, around the origin.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from itertools import product
from typing import NamedTuple

import numpy as np

from wideturn.rules.driving.turning import turned
from wideturn.rules.model.grid import FEET, Facing, Pose, Rect, Rig
from wideturn.rules.model.scene import Diagonals, Options
from wideturn.rules.model.vehicle import Vehicle
from wideturn.tactics.search.gambles import LONGEST_MOVE, Repertoire
from wideturn.tactics.search.obstacles import Surcharge
from wideturn.tactics.search.window import FACINGS, Array, Window

_SLIDE = 4
"""The squares of the longest slide."""


class Outlook(NamedTuple):
    pose: Pose
    speed: int
    rig: Rig
    options: Options
    moves: tuple[int, int, int]
    """The most squares of this round's move, and of the two after it."""
    back: int
    """The squares that it may reverse in a move."""

    @classmethod
    def of(cls, vehicle: Vehicle, repertoire: Repertoire, options: Options) -> "Outlook":
        thrust, speed = vehicle.thrust, vehicle.speed
        top = min(max(repertoire.speeds[-1], speed), LONGEST_MOVE * FEET)
        first = speed + thrust if speed else max(vehicle.launch_thrust, thrust)
        back = min(thrust // 2 // FEET + 1, LONGEST_MOVE) if speed <= thrust else 0
        moves = [max(min(first + n * thrust, top) // FEET, _SLIDE, back) for n in range(3)]
        return cls(vehicle.pose, speed, vehicle.rig, options, (moves[0], moves[1], moves[2]), back)

    def reach(self, moves: int) -> tuple[Window, Array]:
        """A window that holds the poses of its next one or two moves, and which those are."""
        x, y, facing = self.pose
        window, within = _reach(self._replace(pose=Pose(0, 0, facing)), moves)
        return Window(window.rect.moved(x, y)), within

    def could_meet(self, moves: int) -> Callable[[Surcharge], bool]:
        """Whether one or two moves can come onto some squares."""
        window, within = self.reach(moves)
        # A wide turn sweeps a square of the rig's length, which holds the place that it ends on.
        sweeps = max(self.rig) - min(self.rig) if self.options.wide_turns else 0
        by_facing = []
        for grid, facing in zip(window.grids(within), FACINGS, strict=True):
            rig = self.rig.rect(Pose(*window.rect[:2], facing))
            turned = facing is not self.pose.facing or moves > 1
            by_facing.append((grid, rig.grown(sweeps * turned)))

        def meets(toll: Surcharge) -> bool:
            west, north, across, down = toll.rect
            return any(
                grid[
                    max(north - y - height + 1, 0) : max(north - y + down, 0),
                    max(west - x - width + 1, 0) : max(west - x + across, 0),
                ].any()
                for grid, (x, y, width, height) in by_facing
            )

        return meets

    def rounds_to(self, window: Window, square: float, turn: float) -> Array:
        """To each pose within three moves, at so many rounds a square and a turn."""
        rounds = np.full(4 * window.squares, np.inf, np.float32)
        for turns, facing, squares in _ways(self, window, 2):
            own = window.grids(rounds)[FACINGS.index(facing)]
            found = np.where(squares <= sum(self.moves), squares * square + turns * turn, np.inf)
            np.minimum(own, found, out=own)
        return rounds


def _turned(outlook: Outlook, most: int) -> Iterator[tuple[tuple[bool, ...], Pose]]:
    """Each run of turns, left or not, and where it would leave the vehicle by itself."""
    rig, wide = outlook.rig, outlook.options.wide_turns
    for lefts in (run for turns in range(most + 1) for run in product((True, False), repeat=turns)):
        yield lefts, reduce(lambda pose, left: turned(rig, pose, left, wide), lefts, outlook.pose)


def _ways(outlook: Outlook, window: Window, turns: int) -> Iterator[tuple[int, Facing, Array]]:
    """For each run of turns: their number, the facing after them, and the squares to each place."""
    (xs, ys), start = window.coordinates(), outlook.pose.facing
    back = outlook.back * (turns > 1 or not outlook.speed)
    for lefts, (x, y, facing) in _turned(outlook, turns):
        east, south = (xs - x).astype(np.float32), (ys - y).astype(np.float32)
        squares = np.maximum(abs(east), abs(south))
        if outlook.options.diagonals is Diagonals.ALTERNATING:
            # Each move's first swerve is the cheap one.
            squares += (np.minimum(abs(east), abs(south)) - turns).clip(0) // 2
        fx, fy = start.vector
        ahead, right = east * fx + south * fy, south * fx - east * fy
        if not lefts:
            squares[abs(right) > ahead + 2 * back] = np.inf
        elif len(set(lefts)) == len(lefts):
            squares[ahead + (-right if lefts[0] else right) < -2 * back] = np.inf
        yield len(lefts), facing, squares


@lru_cache(256)
def _reach(outlook: Outlook, moves: int) -> tuple[Window, Array]:
    """It does not speed up in a round in which it turns."""
    first, second, _ = outlook.moves
    now = min(outlook.speed // FEET, LONGEST_MOVE)
    most = (first, now) if moves == 1 else (first + second, 2 * first, 2 * now)
    starts = (Rect(x, y).grown(most[len(lefts)]) for lefts, (x, y, _) in _turned(outlook, moves))
    whole = Window(reduce(Rect.joined, starts))
    within = np.zeros(4 * whole.squares, np.bool_)
    for turns, facing, squares in _ways(outlook, whole, moves):
        whole.grids(within)[FACINGS.index(facing)] |= squares <= most[turns]
    window = Window(whole.bounds(within).grown(1))
    return window, window.cut(within, whole, False)
