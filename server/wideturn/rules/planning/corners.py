"""The side streets along a vehicle's line, and where it must be to turn into each."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.collision.move import leg_of, straight_leg
from wideturn.rules.driving.actions import Action, ActionResult
from wideturn.rules.driving.steps import MoveProgress
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import FEET, TURNS, Pose, Step
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning.barriers import A_STREET, is_stopped, room_after

_BROADEST = 50
"""Feet. Where it could turn for longer than this, the ground is open and has no corner."""


class Corner(NamedTuple):
    """The feet ahead, from first to last, at which a turn goes in. Negative ones are behind."""

    first: int
    last: int
    left: bool


def _ahead(pose: Pose, feet: int) -> Pose:
    dx, dy = pose.facing.vector
    return pose.moved(dx * feet // FEET, dy * feet // FEET)


def corners(board: Board, vehicle: Vehicle, within: int, off_road: bool) -> list[Corner]:
    """The nearest first, from a little behind it. A gap in the trees beside a painted road counts
    only if she may go `off_road`.
    """
    reach = max(within, _BROADEST)
    result = ActionResult(reach, reach, may_turn=True)
    leg = leg_of(board, vehicle, Action.TURN, result, reach)

    def is_painted(pose: Pose) -> bool:
        return board.setting.terrain_at(leg.nose(pose)) is not board.setting.terrain

    keeps_to_road = not off_road and is_painted(vehicle.pose)

    def goes_in(feet: int, turn: Step) -> bool:
        stride = leg.take(MoveProgress(_ahead(vehicle.pose, feet)), turn)
        if keeps_to_road and not is_painted(_ahead(stride.after.pose, A_STREET // 2)):
            return False
        return not is_stopped(leg, stride) and room_after(board, vehicle, [stride]) >= A_STREET

    def along(turn: Step) -> Iterator[Corner]:
        first = None
        for feet in range(-_BROADEST, within + 2 * FEET, FEET):
            if feet <= within and goes_in(feet, turn):
                first = feet if first is None else first
                if feet - first >= _BROADEST:
                    return
            elif first is not None:
                if first > -_BROADEST:
                    yield Corner(first, feet - FEET, turn is Step.TURN_LEFT)
                first = None

    return sorted(one for turn in TURNS for one in along(turn))


def feet_of_next_move(board: Board, vehicle: Vehicle, gone: int, speed: int) -> int:
    """Straight on, once it has gone so many feet. Difficult ground makes it less than its speed."""
    there = replace(vehicle, **_ahead(vehicle.pose, gone)._asdict())
    leg = straight_leg(board, there, speed)
    return leg.step_feet * len(leg.follow(()))
