"""A goal that must be reached in a certain way, as a lesson's is."""

from collections.abc import Sequence

from wideturn.rules.driving.actions import Action
from wideturn.rules.engine.events import Acted, Shift, Shifted, Stepped, Told
from wideturn.rules.engine.happenings import Balked
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import SWERVES, TURNS
from wideturn.rules.model.objective import Drill
from wideturn.rules.model.vehicle import Vehicle

_TOO_FAST = 3
"""Times its acceleration, from which a Turn is 10 harder."""

AT_THE_END = Drill.BRAKE, Drill.REVERSE, Drill.RUN_DOWNWIND
"""These count only in the move that arrives."""

WITHOUT = {
    Drill.ACCELERATE: "without accelerating",
    Drill.SWERVE: "without a swerve",
    Drill.BRAKE: "without braking to a stop",
    Drill.SLOW_TURN: "without a Turn",
    Drill.REVERSE: "without backing in",
    Drill.TURN: "without a Turn",
    Drill.RUN_DOWNWIND: "without the wind behind her",
    Drill.UPPER_HAND: "without the upper hand",
}


def shows(board: Board, drill: Drill, event: Told) -> bool:
    match event:
        case Acted(action=Action.ACCELERATE, success=True):
            return drill is Drill.ACCELERATE
        case Acted(action=Action.DECELERATE, speed=0):
            return drill is Drill.BRAKE
        case Shifted(how=Shift.SAILED):
            return drill is Drill.UPPER_HAND
        case Stepped(backward=True):
            return drill is Drill.REVERSE
        case Stepped() if drill is Drill.RUN_DOWNWIND:
            return event.pose.facing is board.options.wind
        case Stepped() if drill is Drill.SWERVE:
            return event.step in SWERVES
        case Stepped():
            return event.step in TURNS and drill in (Drill.TURN, Drill.SLOW_TURN)
    return False


def fault(drill: Drill, vehicle: Vehicle, events: Sequence[Told]) -> str | None:
    """What it has just done in place of the drill, as a sentence."""
    own = [event for event in events if event.subject == vehicle.id]
    # Backing is done at a walk, so there a balk does nothing that she was to learn to do.
    if drill is not Drill.REVERSE and any(isinstance(event, Balked) for event in own):
        return f"{vehicle.title} was about to crash, and only its team’s balking saved it."
    if not any(isinstance(event, Stepped) and event.step in TURNS for event in own):
        return None
    if drill is Drill.SWERVE:
        return f"{vehicle.title} turned, where a swerve would do."
    speed = max((event.speed for event in own if isinstance(event, Acted)), default=0)
    if drill is Drill.SLOW_TURN and speed >= _TOO_FAST * vehicle.thrust:
        return f"{vehicle.title} turned at {speed} ft, which took luck."
    return None
