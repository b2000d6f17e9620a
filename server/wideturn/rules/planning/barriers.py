"""What would stop a vehicle that went straight on, now or after a turn."""

import dataclasses
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.collision.move import leg_of, straight_leg
from wideturn.rules.collision.targets import Sweep, bars, rams, targets_for
from wideturn.rules.driving.actions import Action, ActionResult
from wideturn.rules.driving.steps import Leg, Stride
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import FEET, TURNS, Step
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning.reach import Reach

_MOST_SQUARES = 60
"""Of a move, within which turns are tried."""
_OPEN = 20
"""Feet. A turn that leaves less before a wall has led nowhere."""
A_STREET = 60
"""Feet. With less ahead after a turn, it may only have crossed a broad road."""
_AMPLE = 120
"""Feet, beyond which more room is no better."""


class TurnedInto(NamedTuple):
    room: int
    """The clear feet that are then ahead."""
    strides: list[Stride]


class Barrier(NamedTuple):
    thing: Thing | None
    """None for the wrong ground."""
    feet: int
    """That the vehicle can go before it."""

    @property
    def name(self) -> str:
        return self.thing.title if self.thing else "Shore"


def barrier_ahead(
    board: Board, vehicle: Vehicle, within: int, backward: bool = False
) -> Barrier | None:
    """Anything solid that can be seen, or the wrong ground."""
    leg = straight_leg(board, vehicle, within, backward)
    for taken, stride in enumerate(dataclasses.replace(leg, difficult=()).follow(())):
        if is_stopped(leg, stride):
            sweep = Sweep.of(leg, stride)
            near = targets_for(vehicle, board.around(sweep.squares.grown(1)))
            met = (one for one in near if bars(vehicle, one) and sweep.meets(one))
            seen = next((one for one in met if not one.hidden), None)
            return Barrier(seen, taken * leg.step_feet)
    return None


def can_steer_round(board: Board, vehicle: Vehicle, feet: int) -> bool:
    """Past a barrier that is so far ahead, with no turn."""
    far = feet * 3 // 2 + 2 * vehicle.variant.scale * FEET  # Swerves cost half as much again.
    leg = leg_of(board, vehicle, Action.KEEP_GOING, ActionResult(far, far, may_swerve=True), far)
    dx, dy = vehicle.facing.vector
    ends = Reach(leg).clear_of_solids.ends()
    return any(((end.x - vehicle.x) * dx + (end.y - vehicle.y) * dy) * FEET > feet for end in ends)


def is_stopped(leg: Leg, stride: Stride) -> bool:
    return rams(leg, stride) or leg.runs_aground(stride)


def room_after(board: Board, vehicle: Vehicle, strides: list[Stride]) -> int:
    """The clear feet ahead of where these end."""
    ended = replace(vehicle, **strides[-1].after.pose._asdict())
    barrier = barrier_ahead(board, ended, _AMPLE)
    return barrier.feet if barrier else _AMPLE


def turns_to(leg: Leg, turn: Step) -> Iterator[list[Step]]:
    """At each place along the way."""
    return ([*[Step.STRAIGHT] * n, turn] for n in range(min(leg.squares, _MOST_SQUARES) + 1))


def open_turns(board: Board, vehicle: Vehicle, leg: Leg, turn: Step) -> Iterator[TurnedInto]:
    """Those with no swerve that nothing stops, and that leave room to drive on."""
    run_up = [*takewhile(lambda one: not is_stopped(leg, one), leg.follow(())[:_MOST_SQUARES])]
    for taken, at in enumerate([leg.start, *(stride.after for stride in run_up)]):
        if not (swing := leg.attempt(at, turn)) or is_stopped(leg, swing):
            continue
        run_out = leg.salvage(swing.after, ())
        if any(is_stopped(leg, stride) for stride in run_out):
            continue
        strides = [*run_up[:taken], swing, *run_out]
        if (room := room_after(board, vehicle, strides)) >= _OPEN:
            yield TurnedInto(room, strides)


def best_turns(board: Board, vehicle: Vehicle, leg: Leg) -> list[TurnedInto]:
    """The roomiest of each side, but for a side that has less than half the other's room."""
    best: dict[Step, TurnedInto] = {}
    for turn in TURNS:
        for one in open_turns(board, vehicle, leg, turn):
            if turn not in best or one.room > best[turn].room:
                best[turn] = one
            if one.room == _AMPLE:
                break
    most = max((one.room for one in best.values()), default=0)
    return [one for one in best.values() if 2 * one.room >= most]
