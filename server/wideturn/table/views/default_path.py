"""The path that is drawn before a driver has changed it: one that finishes or rams, if any does."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from wideturn.rules.collision.move import surroundings
from wideturn.rules.collision.targets import Sweep, targets_for
from wideturn.rules.driving.circuit import circuit_of
from wideturn.rules.driving.path import Path
from wideturn.rules.driving.race import crossing, is_level_with, laps_made
from wideturn.rules.driving.steps import Leg, Stride
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import SWERVES, Rect, Step
from wideturn.rules.model.objective import Drill
from wideturn.rules.model.regions import Regions
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import hazards_in, lies_in
from wideturn.rules.model.tactic import Ram, ReachArea, RunRace, Tactic
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning.barriers import TurnedInto, open_turns, room_after, turns_to
from wideturn.secrecy.known import Known
from wideturn.tactics.propose import tactic_for_goal

_MOST_SQUARES = 60
"""Of a move, within which it tries swerves."""

_ENOUGH = 20
"""Feet to spare after the next move, with which the plain turn stands."""

_Scores = Callable[[list[Stride]], bool]


def default_steps(known: Known, question: Path) -> list[Step]:
    """Straight on, unless only swerving gets there. A Turn waits for her to pick its side."""
    leg = question.leg
    if leg.may_turn or not leg.may_swerve:
        return []
    counts = range(1, min(leg.squares, _MOST_SQUARES) + 1)
    swerving = ([side] * n for n in counts for side in SWERVES)
    return _telling_path(known, question, [], swerving) or []


def default_turn(known: Known, question: Path, plain: list[Step], turn: Step) -> list[Step]:
    """One that gets there, or else one that leaves more room than the plain one: down the middle
    of a side street, and not up against the house beside it."""
    leg, vehicle = question.leg, _helped(known.board, question)
    found = _telling_path(known, question, plain, turns_to(leg, turn))
    if found is not None or not vehicle or turn not in plain:
        return plain if found is None else found
    if racing_line := _racing_line(known, vehicle, leg, turn):
        return racing_line
    least = room_after(known.board, vehicle, leg.follow(plain))
    if least >= _ENOUGH + leg.distance:
        return plain
    is_harmless, ways = (
        _harmless(known.board, vehicle, leg),
        open_turns(known.board, vehicle, leg, turn),
    )
    better = [one for one in ways if one.room > least and is_harmless(one.strides)]
    most = max((one.room for one in better), default=0)
    best = [one.strides for one in better if one.room == most]
    return [stride.step for stride in best[len(best) // 2]] if best else plain


def _racing_line(known: Known, vehicle: Vehicle, leg: Leg, turn: Step) -> list[Step] | None:
    """Of the turns that hit nothing and leave room, the one that gets farthest round a circuit."""
    board, race = known.board, known.board.setting.race
    tactic = known.source.get(Vehicle, vehicle.id).tactic or tactic_for_goal(board, vehicle)
    if not (race and isinstance(tactic, RunRace) and vehicle.laps < race.laps):
        return None
    if not (circuit := circuit_of(board, race)).hub:
        return None
    is_harmless = _harmless(board, vehicle, leg)
    ways = [one for one in open_turns(board, vehicle, leg, turn) if is_harmless(one.strides)]

    def worth(way: TurnedInto) -> tuple[int, int, float]:
        poses = [leg.pose, *(one.after.pose for one in way.strides)]
        places = [replace(vehicle, **pose._asdict()) for pose in poses]
        laps = sum(crossing(circuit.line, *pair) for pair in pairwise(places))
        return min(way.room, _ENOUGH + leg.distance), laps, -circuit.to_go(places[-1])

    return [stride.step for stride in max(ways, key=worth).strides] if ways else None


def _helped(board: Board, question: Path) -> Vehicle | None:
    """In the lesson on swerving, finding the way is her task."""
    vehicle = board.things.get(question.vehicle)
    drilled = getattr(board.setting.objective, "drill", None) is Drill.SWERVE
    return vehicle if isinstance(vehicle, Vehicle) and not drilled else None


def _telling_path(
    known: Known, question: Path, plain: list[Step], others: Iterable[list[Step]]
) -> list[Step] | None:
    """The plain one if it gets there, or the first of the others that does and hits nothing."""
    board, leg = known.board, question.leg
    if not (vehicle := _helped(board, question)):
        return None
    ground = surroundings(vehicle, leg.distance)
    scores, quarry = _prize(
        board, vehicle, known.source.get(Vehicle, vehicle.id).tactic, leg, ground
    )
    if scores is None:
        return None
    if scores(leg.follow(plain)):
        return plain
    is_harmless = _harmless(board, vehicle, leg, quarry)
    for steps in others:
        strides = leg.salvage(leg.start, steps)
        taken = [stride.step for stride in strides[: len(steps)]] == steps
        if taken and scores(strides) and is_harmless(strides):
            return steps
    return None


def _harmless(board: Board, vehicle: Vehicle, leg: Leg, quarry: Thing | None = None) -> _Scores:
    """How to tell that a path meets nothing but the quarry."""
    ground = surroundings(vehicle, leg.distance)
    near = [
        *targets_for(vehicle, board.around(ground)),
        *hazards_in(board, ground, vehicle.altitude),
    ]
    filed = Regions([one for one in near if one is not quarry and not lies_in(one, vehicle.rect)])

    def is_harmless(strides: list[Stride]) -> bool:
        sweeps = (Sweep.of(leg, stride) for stride in strides)
        hits = any(
            sweep.meets(one) for sweep in sweeps for one in filed.near(sweep.squares.grown(1))
        )
        return not (hits or any(map(leg.runs_aground, strides)))

    return is_harmless


def _prize(
    board: Board, vehicle: Vehicle, own: Tactic | None, leg: Leg, ground: Rect
) -> tuple[_Scores | None, Thing | None]:
    """How to tell that a path gets there, if that is within reach, and what it is to ram."""
    race = board.setting.race

    def arrives(area: Rect, strides: list[Stride]) -> bool:
        return bool(strides) and leg.rig.rect(strides[-1].after.pose).overlaps(area)

    def finishes(strides: list[Stride]) -> bool:
        assert race
        places = [
            replace(vehicle, **pose._asdict())
            for pose in (leg.pose, *(one.after.pose for one in strides))
        ]
        return sum(laps_made(board, race, *pair) for pair in pairwise(places)) > 0

    match own or tactic_for_goal(board, vehicle):
        case ReachArea(area=area, stop=False) if area.rect.overlaps(ground):
            return partial(arrives, area.rect), None
        case RunRace() if race and vehicle.laps + 1 == race.laps and is_level_with(race, ground):
            return finishes, None
        case Ram(target=id) if id in board.things:
            quarry = board.things[id]
            if targets_for(vehicle, [quarry]) and quarry.rect.overlaps(ground):
                return lambda strides: any(Sweep.of(leg, s).meets(quarry) for s in strides), quarry
    return None, None
