"""How many rounds a ship is from her goal, from each berth and heading around her."""

import heapq
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import product
from typing import NamedTuple

from wideturn.rules.collision.targets import bars
from wideturn.rules.driving.ground import wrong_ground
from wideturn.rules.driving.steps import Leg
from wideturn.rules.driving.wind import in_irons, top_speed
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import FEET, SWERVES, Facing, Pose, Rect, Step
from wideturn.rules.model.space import in_plain_way
from wideturn.rules.model.variant import SEA_FEET, SEA_SQUARE
from wideturn.rules.model.vehicle import Vehicle

_TURN, _INTO_IRONS = 0.8, 2
"""What each costs, in rounds."""
_SWERVE = 1.5
_CRUISE = 4
"""The most steps a round that a ship who may have to turn counts on."""
_MARGIN = 7 * SEA_SQUARE


class Passage(NamedTuple):
    rounds: float
    steps: int
    run: int | None
    """The steps before its first turn, if it has one."""


class Chart:
    """Worked out backward from the goal, and only as far as it is asked."""

    def __init__(self, board: Board, ship: Vehicle, goals: Iterable[Pose], shoals: Iterable[Rect]):
        self._ship, self._known = ship, dict[Pose, Passage]()
        ends = [*goals]
        self._bounds = sea_around(ship, ends)
        self._blocked = {cell for rect in shoals for cell in _cells(_clipped(rect, self._bounds))}
        self._frontier = [(0.0, 0, -1, pose) for pose in ends if self.is_open(pose)]
        heapq.heapify(self._frontier)
        self._ways = {facing: [*self._ways_into(board, facing)] for facing in Facing}

    def is_open(self, pose: Pose) -> bool:
        return not self._blocked or self._blocked.isdisjoint(_cells(self._ship.rig.rect(pose)))

    def passage(self, pose: Pose) -> Passage | None:
        known, frontier = self._known, self._frontier
        west, north, width, height = self._bounds
        while pose not in known and frontier and self._bounds.overlaps(Rect(pose.x, pose.y)):
            rounds, steps, run, at = heapq.heappop(frontier)
            if at in known:
                continue
            known[at] = Passage(rounds, steps, None if run < 0 else run)
            for dx, dy, facing, cost in self._ways[at.facing]:
                before = Pose(at.x - dx, at.y - dy, facing)
                inside = 0 <= before.x - west < width and 0 <= before.y - north < height
                if inside and before not in known and self.is_open(before):
                    ahead = (steps + 1, run + (run >= 0)) if facing is at.facing else (steps, 0)
                    heapq.heappush(frontier, (rounds + cost, *ahead, before))
        return known.get(pose)

    def _ways_into(self, board: Board, facing: Facing) -> Iterator[tuple[int, int, Facing, float]]:
        """How far each shifts her, the heading that she has before it, and its rounds."""
        ship, irons = self._ship, in_irons(board, self._ship, facing)
        leg = Leg(
            rig=ship.rig,
            pose=ship.pose,
            distance=0,
            options=board.options,
            scale=SEA_SQUARE,
            pivots=True,
        )
        if not irons and (pace := min(top_speed(board, ship, facing) // SEA_FEET, _CRUISE)):
            for step in (Step.STRAIGHT, *SWERVES):
                yield *leg.offset(facing, step), facing, (_SWERVE if step in SWERVES else 1) / pace
        for step, before in ((Step.TURN_LEFT, facing.right), (Step.TURN_RIGHT, facing.left)):
            x, y, _ = leg.turn(Pose(0, 0, before), step)
            yield x, y, before, _TURN + _INTO_IRONS * irons


def sea_around(ship: Vehicle, goals: Iterable[Pose]) -> Rect:
    """With room to manoeuvre."""
    whole = reduce(Rect.joined, (Rect(pose.x, pose.y) for pose in goals), ship.rect)
    return whole.grown(_MARGIN + ship.speed // FEET)


def shoals_in(board: Board, ship: Vehicle, sea: Rect) -> list[Rect]:
    """Land, all that is solid, and the ships that lie still."""
    there = (one for one in in_plain_way(board, sea) if one.id != ship.id and bars(ship, one))
    fixed = (one for one in there if not (isinstance(one, Vehicle) and one.speed))
    things = [one.rect for one in fixed if not one.rect.overlaps(ship.rect)]
    return [*wrong_ground(board.setting, ship, sea), *things]


def _clipped(rect: Rect, bounds: Rect) -> Rect:
    west, north = max(rect.x, bounds.x), max(rect.y, bounds.y)
    east = min(rect.x + rect.width, bounds.x + bounds.width)
    south = min(rect.y + rect.height, bounds.y + bounds.height)
    return Rect(west, north, east - west, south - north)


def _cells(rect: Rect) -> Iterator[tuple[int, int]]:
    """The sea squares that it has any part in."""
    x, y, width, height = rect
    across = range(x // SEA_SQUARE, (x + width - 1) // SEA_SQUARE + 1)
    return product(across, range(y // SEA_SQUARE, (y + height - 1) // SEA_SQUARE + 1))
