"""What a driver is told of a goal that lies ahead, so that she counts no squares."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec.structs import replace

from wideturn.rules.driving.race import laps_made
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Pose
from wideturn.rules.model.objective import Arrive
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning.approach import Rest, StoppingRoom, feet_to
from wideturn.rules.turn.verdicts import runners

ARRIVES, LOSES_A_LAP = "reaches the goal", "loses a lap"

_STOPPING = {
    Rest.SHORT: "stops short",
    Rest.MAYBE_SHORT: "may stop short",
    Rest.INSIDE: "stops in the goal",
    Rest.MAYBE_BEYOND: "may overshoot",
    Rest.BEYOND: "overshoots",
}
_MOVING = {
    Rest.INSIDE: "can stop in goal",
    Rest.MAYBE_BEYOND: "may overshoot",
    Rest.BEYOND: "too fast to stop",
}


def _own_goal(board: Board, vehicle: Vehicle) -> Arrive | None:
    goal = board.setting.objective
    if isinstance(goal, Arrive) and any(one.id == vehicle.id for one in runners(board, goal)):
        return goal
    return None


def feet_to_goal(board: Board, vehicle: Vehicle) -> int | None:
    goal = _own_goal(board, vehicle)
    return feet_to(vehicle, goal.area.rect) if goal else None


def attained(board: Board, vehicle: Vehicle, poses: Sequence[Pose]) -> str | None:
    """What a path through these does for its goal. It follows "It"."""
    race, goal = board.setting.race, _own_goal(board, vehicle)
    if goal and not goal.stop:
        inside = [vehicle.rig.rect(pose).overlaps(goal.area.rect) for pose in poses]
        if any(inside) and not inside[0]:
            return ARRIVES
    if not race or vehicle.laps >= race.laps:
        return None
    places = [replace(vehicle, **pose._asdict()) for pose in poses]
    made = [*accumulate((laps_made(board, race, *pair) for pair in pairwise(places)), initial=0)]
    if vehicle.laps + max(made) >= race.laps:
        return "finishes"
    if made[-1] < 0:
        return LOSES_A_LAP
    return f"ends lap {vehicle.laps + made[-1]}" if made[-1] and vehicle.laps >= 0 else None


def stopping_room(board: Board, vehicle: Vehicle) -> StoppingRoom | None:
    """If it must stop in a goal that lies straight ahead."""
    goal = board.setting.objective
    if isinstance(goal, Arrive) and goal.stop and _own_goal(board, vehicle):
        return StoppingRoom.of(board, vehicle, goal.area.rect)
    return None


def outlook(room: StoppingRoom, speed: int, rest: Rest) -> str:
    if not speed:
        return _STOPPING[rest]
    return _MOVING.get(rest, f"goal then in {room.least - speed} ft")
