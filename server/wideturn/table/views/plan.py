"""A path as it is being drawn: where it can go on, and what it will hit."""

from functools import reduce
from typing import Annotated, Any, Literal

from msgspec import Meta

from wideturn.rules.collision.move import Move
from wideturn.rules.collision.targets import Sweep
from wideturn.rules.driving.course import Course, Path
from wideturn.rules.driving.steps import Leg, Progress, Stride
from wideturn.rules.engine.dice import total
from wideturn.rules.engine.events import Maneuver
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import MAX_SPEED, Coordinate, Refusal
from wideturn.rules.model.grid import FEET, SWERVES, TURNS, Pose, Rect, Step
from wideturn.rules.model.piece import Actor
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import is_solid
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning import odds
from wideturn.rules.planning.reach import Reach
from wideturn.rules.planning.route import ends_near, route
from wideturn.table.game import Driving
from wideturn.table.state import State

View = dict[str, Any]


class Sketch(Course, frozen=True, kw_only=True):
    """The course so far, and at most one thing that the driver wants done to it."""

    to: tuple[Coordinate, Coordinate] | None = None
    """A square to find the way to."""
    side: Literal["left", "right", "none"] | None = None
    at: Annotated[int, Meta(ge=0, le=MAX_SPEED)] | None = None
    """How many steps come before that turn. Default: wherever it hits the least."""


def path_question(state: State) -> Path:
    if not (state.live and isinstance(state.live.question, Path)):
        raise Refusal("turn", "Nobody is picking a path now.")
    return state.live.question


def _dry_run(state: State, board: Board, course: Course) -> Move:
    question, pending = path_question(state), state.game.pending
    assert pending
    assert isinstance(pending.deed, Driving)
    vehicle, wisdom = board.get(Vehicle, question.vehicle), pending.deed.declared.use_wisdom
    move = odds.dry_run(board, vehicle, question.leg, question.controlled, wisdom)
    move.course = course
    return move


def settle(state: State, sketch: Sketch) -> Course:
    """The course that a sketch asks for. Routes take no account of what is hidden."""
    leg, steps = path_question(state).leg, list(sketch.steps)
    leg.follow(steps)
    prepared, turn = state.game.clock.prepared, f"turn_{sketch.side}"
    if prepared and leg.may_turn and turn in prepared.steps and turn not in steps:
        return prepared
    if sketch.to or (sketch.side in ("left", "right") and sketch.at is None):
        board = state.board
        move = _dry_run(state, board, sketch)
        seen = [t for t in move.targets() if t.id not in move.left_alone and not board.hides(t)]
        if sketch.to:
            origin = _origin(leg, steps)
            reach = Reach(leg, origin)
            kept = steps if origin != leg.start else []
            steps = kept + route(reach, ends_near(reach, Rect(*sketch.to)), seen)
        else:
            facing = leg.pose.facing.left if sketch.side == "left" else leg.pose.facing.right
            reach = Reach(leg).without_swerves
            ends = [pose for pose in reach.ends() if pose.facing is facing]
            steps = route(reach, ends, seen) if ends else steps
    elif sketch.side:
        steps = _turning_at(leg, steps, sketch.side, sketch.at or 0)
    return Course(steps=tuple(steps), bull_rush=sketch.bull_rush, sequence=sketch.sequence)


def _unturned(leg: Leg, steps: list[Step]) -> list[Step]:
    strides = leg.salvage(leg.start, (step for step in steps if step not in TURNS))
    return [stride.step for stride in strides]


def _turning_at(leg: Leg, steps: list[Step], side: str, at: int) -> list[Step]:
    steps = _unturned(leg, steps)
    if side != "none":
        steps.insert(at, Step(f"turn_{side}"))
    return [stride.step for stride in leg.salvage(leg.start, steps)]


def _tip(leg: Leg, steps: list[Step]) -> Progress:
    return leg.follow(steps)[len(steps) - 1].after if steps else leg.start


def _origin(leg: Leg, steps: list[Step]) -> Progress:
    """A destination adds to a path that is half drawn, and replaces one that is whole."""
    tip = _tip(leg, steps)
    return tip if leg.attempt(tip, Step.STRAIGHT) else leg.start


def lit_squares(reach: Reach) -> dict[str, list[Rect]]:
    """Where the leading edge can end, by kind of square. "beyond" takes ramming a solid object."""

    def squares(ways: Reach) -> list[Rect]:
        return [rect for rects in ways.noses().values() for rect in rects]

    leg = reach.leg
    if not leg.distance:
        return {}
    clear = reach.clear_of_solids
    lit = {} if clear is reach else {"beyond": squares(reach)}
    if leg.slide or not leg.may_swerve:
        return lit | {"slide" if leg.slide else "forward": squares(clear)}
    return lit | {"diagonal": squares(clear), "forward": squares(clear.without_swerves)}


def _next_step(leg: Leg, stride: Stride) -> View:
    view: View = {"step": stride.step}
    if stride.step not in TURNS:
        x, y, width, height = leg.rig.nose(stride.after.pose, leg.backward)
        if stride.step in SWERVES:
            # Only the outermost square tells a swerve from a straight step.
            dx, dy = leg.offset(stride.before.pose.facing, stride.step)
            x, y, width, height = x + (width - 1) * (dx > 0), y + (height - 1) * (dy > 0), 1, 1
        view |= {
            "rect": Rect(x, y, width, height),
            "kind": "slide" if leg.slide else "diagonal" if stride.step in SWERVES else "forward",
            "feet": (stride.after.spent - stride.before.spent) * FEET,
        }
    return view


def _along(board: Board, leg: Leg, strides: list[Stride]) -> Board:
    """Without what is too far from the path to matter, which is most of a crowded board."""
    swept = (Sweep.of(leg, stride).squares for stride in strides)
    ground = reduce(Rect.joined, swept, leg.rig.rect(leg.pose)).grown(1)
    things = {
        id: thing
        for id, thing in board.things.items()
        if type(thing) is Vehicle
        or (type(thing) is Creature and thing.aboard)
        or ground.overlaps(thing.rect)
    }
    return Board(board.setting, things)


def _forecasts(
    state: State, course: Course, strides: list[Stride], gm: bool
) -> list[odds.Forecast]:
    def survey(see_hidden: bool) -> list[odds.Forecast]:
        board = _along(state.board, path_question(state).leg, strides)
        return odds.survey(_dry_run(state, board, course), strides, see_hidden)

    found = state.once("forecasts", course, lambda: survey(True))
    secret = not gm and any(state.board.hides(forecast.target) for forecast in found)
    return survey(False) if secret else found


def plan(state: State, course: Course, gm: bool) -> View:
    question = path_question(state)
    leg, steps = question.leg, list(course.steps)
    strides, tip = state.once("strides", steps, lambda: leg.follow(steps)), _tip(leg, steps)
    reach = state.once("reach", steps, lambda: Reach(leg, _origin(leg, steps)))
    poses: list[Pose] = [leg.pose, *(stride.after.pose for stride in strides)]
    turn = next((n for n, stride in enumerate(strides) if stride.step in TURNS), None)
    forecasts = _forecasts(state, course, strides, gm)
    halt = min((f.step for f in forecasts if _likely_stops(state, f, gm)), default=len(strides))
    poses = poses[: halt + 1]
    shown = {forecast.target.id for forecast in forecasts}
    return {
        "steps": steps,
        "bull_rush": [id for id in course.bull_rush if id in shown],
        "sequence": [id for id in course.sequence if id in shown],
        "distance": leg.distance,
        "left": leg.distance - tip.spent * FEET,
        "slide": leg.slide,
        "next": [_next_step(leg, stride) for stride in leg.next_strides(tip)],
        "lit": state.once("lit", steps, lambda: lit_squares(reach)),
        "trail": [leg.rig.rect(pose) for pose in poses],
        "halts": halt < len(strides),
        "facing": poses[-1].facing,
        "may_turn": leg.may_turn,
        "signposts": [] if steps else state.once("signposts", None, lambda: _signposts(reach)),
        "turn": None
        if turn is None
        else {
            "side": strides[turn].step.removeprefix("turn_"),
            "at": turn,
            "latest": len(_unturned(leg, steps)),
            "area": leg.area(strides[turn]),
        },
        "targets": [_target(state, question, forecast, gm) for forecast in forecasts],
    }


def _likely_stops(state: State, forecast: odds.Forecast, gm: bool) -> bool:
    """Whoever does not know a solid object's figures must expect it to stand."""
    if gm or state.roster.shows_figures(state.board, forecast.target):
        return forecast.stands >= 0.5
    return is_solid(forecast.target)


def _signposts(reach: Reach) -> list[View]:
    """A place among the ends of each turn, to say which way the vehicle would face there."""
    if not reach.leg.may_turn:
        return []
    return [
        {"facing": facing, "rect": noses[len(noses) // 2]}
        for facing, noses in reach.clear_of_solids.without_swerves.noses().items()
        if noses and facing is not reach.leg.pose.facing
    ]


def _is_ally(state: State, vehicle: Vehicle, target: Thing) -> bool:
    if not isinstance(target, Actor):
        return False
    owners = [state.roster.owner(state.board, thing) for thing in (vehicle, target)]
    return all(owners) or (target.colour == vehicle.colour != "")


def _target(state: State, question: Path, forecast: odds.Forecast, gm: bool) -> View:
    board, target = state.board, forecast.target
    view: View = {
        "id": target.id,
        "maneuver": forecast.maneuver,
        "wide": forecast.wide,
        "contacts": forecast.contacts,
        "may_push": question.controlled and forecast.maneuver is not Maneuver.RAM,
        "ally": _is_ally(state, board.get(Vehicle, question.vehicle), target),
        "solid": is_solid(target),
        "balks": forecast.balks,
        "may_step_aside": forecast.may_step_aside,
        "dice": str(forecast.dice),
        "bonus": total(forecast.check.bonus) if forecast.check else None,
    }
    if board.options.odds:
        if gm or state.roster.shows_figures(board, board.things[question.vehicle]):
            view |= {
                "taken": forecast.taken,
                "wrecks": forecast.wrecks,
                "team_falls": forecast.team_falls,
            }
        if gm or state.roster.shows_figures(board, target):
            view |= {"hit": forecast.hit, "dealt": forecast.dealt, "stands": forecast.stands}
    return view
