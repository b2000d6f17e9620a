"""From a driver's tap to the course that she means by it."""

from typing import Annotated, Literal

from msgspec import Meta

from wideturn.rules.collision.move import Move, surroundings
from wideturn.rules.driving.path import Path
from wideturn.rules.driving.steps import Leg, MoveProgress
from wideturn.rules.model.board import Board
from wideturn.rules.model.course import Course
from wideturn.rules.model.fields import MAX_SPEED, Coordinate
from wideturn.rules.model.grid import TURNS, Rect, Step
from wideturn.rules.model.space import hazards_in
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning import odds
from wideturn.rules.planning.reach import Reach
from wideturn.rules.planning.route import clearer, ends_near, plainer, route
from wideturn.secrecy.known import Known
from wideturn.table.views.default_path import default_turn


class Shown(Course, frozen=True, kw_only=True):
    """A path as the driver saw it, with the key of its prompt."""

    key: Annotated[str, Meta(max_length=40)]


class Sketch(Course, frozen=True, kw_only=True):
    """The course so far, and at most one thing that the driver wants done to it."""

    to: tuple[Coordinate, Coordinate] | None = None
    """A square to find the way to."""
    side: Literal["left", "right", "none"] | None = None
    at: Annotated[int, Meta(ge=0, le=MAX_SPEED)] | None = None
    """How many steps come before that turn. Default: wherever it hits the least."""
    over: Shown | None = None
    """The path that she means to change. If that is no longer the one drawn, nothing changes."""


def looked_at(board: Board, question: Path, course: Course) -> Move:
    vehicle = board.get(Vehicle, question.vehicle)
    move = odds.dry_run(board, vehicle, question.leg, question.controlled, question.use_wisdom)
    move.course = course
    return move


def course_for(known: Known, question: Path, sketch: Sketch) -> Course:
    leg, steps = question.leg, list(sketch.steps)
    leg.follow(steps)
    prepared, turn = known.clock.prepared, f"turn_{sketch.side}"
    if prepared and leg.may_turn and turn in prepared.steps and turn not in steps:
        return prepared
    if sketch.to or (sketch.side in ("left", "right") and sketch.at is None):
        move = looked_at(known.board, question, sketch)
        targets = [target for target in move.targets() if target.id not in move.left_alone]
        near = hazards_in(known.board, surroundings(move.start, leg.distance), move.start.altitude)
        targets += [area for area in near if area.id not in move.hazards_met]
        if sketch.to:
            origin = origin_of(leg, steps)
            reach = Reach(leg, origin)
            kept = steps if origin != leg.start else []
            square = Rect(*sketch.to)
            exact = kept + route(reach, ends_near(reach, square), targets)
            plain = exact
            if not kept:
                plain = clearer(reach, plainer(reach, exact, square, targets), square, targets)
            # With the plain path already drawn, she means that very square.
            steps = exact if plain == steps else plain
        else:
            facing = leg.pose.facing.left if sketch.side == "left" else leg.pose.facing.right
            reach = Reach(leg).without_swerves
            ends = [pose for pose in reach.ends() if pose.facing is facing]
            steps = route(reach, ends, targets) if ends else steps
            steps = default_turn(known, question, steps, Step(turn))
    elif sketch.side:
        steps = _turning_at(leg, steps, sketch.side, sketch.at or 0)
    return Course(steps=tuple(steps), bull_rush=sketch.bull_rush, sequence=sketch.sequence)


def unturned(leg: Leg, steps: list[Step]) -> list[Step]:
    strides = leg.salvage(leg.start, (step for step in steps if step not in TURNS))
    return [stride.step for stride in strides]


def _turning_at(leg: Leg, steps: list[Step], side: str, at: int) -> list[Step]:
    steps = unturned(leg, steps)
    if side != "none":
        steps.insert(at, Step(f"turn_{side}"))
    return [stride.step for stride in leg.salvage(leg.start, steps)]


def tip_of(leg: Leg, steps: list[Step]) -> MoveProgress:
    return leg.follow(steps)[len(steps) - 1].after if steps else leg.start


def origin_of(leg: Leg, steps: list[Step]) -> MoveProgress:
    """A destination adds to a path that is half drawn, and replaces one that is whole."""
    tip = tip_of(leg, steps)
    return tip if steps and leg.attempt(tip, Step.STRAIGHT) else leg.start
