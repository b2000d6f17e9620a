"""A tactic as somewhere to be, given how the board stands now."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.driving.circuit import circuit_of
from wideturn.rules.driving.race import crossing
from wideturn.rules.driving.steps import Leg
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET, Facing, Pose, Rect
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Options, Race, Thing
from wideturn.rules.model.space import CLEARANCE
from wideturn.rules.model.tactic import (
    ComeAlongside,
    Conduct,
    Flee,
    Halt,
    Ram,
    ReachArea,
    RunRace,
    Tactic,
)
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.tactics.search.cache import kept_for_the_map
from wideturn.tactics.search.graph import STEPS, Crossing, sample_strides
from wideturn.tactics.search.obstacles import TAIL, is_moving, lane, predicted

_MOST_LEAD = 3
"""Rounds for which a target is taken to hold its course."""


class Goal(NamedTuple):
    """Poses to end a move at. With no areas, threat or line, any will do."""

    areas: tuple[Rect, ...] = ()
    facing: Facing | None = None
    speed: int | None = None
    threat: Rect | None = None
    """To be far from."""
    line: tuple[Crossing, ...] = ()
    """To cross again and again."""
    gate: Rect | None = None
    """The ground round that line as it is drawn. The rest of it is no reason to map more."""
    final: bool = False
    """Getting there is all that counts, so it hardly matters what the next round brings."""


HALT = Goal(speed=0)


class DrivingGoal(NamedTuple):
    goal: Goal
    purpose: str
    """Ends a sentence such as "speeds up ..."."""
    target: Thing | None = None
    rams: bool = False
    now: Goal | None = None
    """Beside a moving target as it stands. `goal` is where it will be."""
    altitude: int | None = None

    @property
    def halts(self) -> bool:
        return self.goal == HALT


def halt(why: str) -> DrivingGoal:
    return DrivingGoal(HALT, why)


def aim_of(board: Board, vehicle: Vehicle, tactic: Tactic) -> DrivingGoal:
    if isinstance(tactic, ReachArea):
        if vehicle.rect.overlaps(tactic.area.rect) and not (tactic.stop and vehicle.speed):
            return halt("it has arrived")
        goal = Goal((tactic.area.rect,), speed=0 if tactic.stop else None, final=True)
        return DrivingGoal(goal, "toward its goal")
    if isinstance(tactic, Halt):
        return halt("it is to go no further")
    if isinstance(tactic, RunRace):
        return _race(board, vehicle)
    target = board.things.get(tactic.target)
    if isinstance(target, Creature) and target.aboard:
        target = board.things.get(target.aboard)
    if target is None or target.id == vehicle.id:
        return halt("it has no target in sight")
    if isinstance(tactic, Flee):
        return DrivingGoal(
            Goal(threat=target.rect, speed=0), f"to get away from {target.title}", target
        )
    altitude = None
    if vehicle.travels is Travels.AIR:
        altitude = max(0 if isinstance(target, Wall) else target.altitude, CLEARANCE)
    ahead = predicted(board, target, _lead(vehicle, target))
    if isinstance(tactic, Ram):
        if target.hp <= 0:
            return halt(f"{target.title} is done for")
        driver = board.driver(target) if isinstance(target, Vehicle) else None
        if driver and driver.tactic is Conduct.BOARD and driver.is_ally_of(vehicle):
            return halt(f"{target.title} is taken")
        if vehicle.rect.overlaps(target.rect) and _stays_on(vehicle, target):
            clear = Goal(threat=predicted(board, target, 1), speed=0)
            return DrivingGoal(clear, f"to draw clear of {target.title}", target)
        now = Goal((target.rect,)) if is_moving(target) else None
        return DrivingGoal(Goal((ahead,)), f"to ram {target.title}", target, True, now, altitude)
    beside = isinstance(tactic, ComeAlongside)
    purpose = f"to come alongside {target.title}" if beside else f"to catch {target.title}"
    if altitude is not None and abs(altitude - vehicle.altitude) > CLEARANCE * is_moving(target):
        # It climbs and dives only as it moves, so it circles until it is level.
        return DrivingGoal(Goal((ahead.grown(TAIL),)), purpose, target, altitude=altitude)
    now = _station(target, target.rect, beside) if is_moving(target) else None
    return DrivingGoal(_station(target, ahead, beside), purpose, target, False, now, altitude)


def _stays_on(vehicle: Vehicle, target: Thing) -> bool:
    """A move does no harm to what it starts on, and these two will not part by themselves."""
    if not (isinstance(target, Vehicle) and target.speed):
        return True
    return (vehicle.facing, vehicle.speed) == (target.facing, target.speed)


def _lead(vehicle: Vehicle, target: Thing) -> int:
    """The rounds until they could meet, roughly."""
    gap = math.dist(vehicle.rect.centre, target.rect.centre) * FEET
    return min(1 + int(gap / vehicle.top_speed), _MOST_LEAD)


def _station(target: Thing, rect: Rect, beside: bool) -> Goal:
    """Where to be when the target is at `rect`."""
    if not isinstance(target, Vehicle) or not (beside or target.speed):
        return Goal((rect.grown(1 if beside else TAIL),), speed=0)
    rig, pose = target.rig, Pose(rect.x, rect.y, target.facing)
    if beside:
        amidships = Rect(0, -rig.length + (target.length - 1) // 2, 1, 2 - target.length % 2)
        parts = [amidships.moved(-1, 0), amidships.moved(rig.width, 0)]
    else:
        parts = [Rect(-1, -rig.length - TAIL, rig.width + 2, TAIL)]
    areas = tuple(rig.place(pose, part) for part in parts)
    return Goal(areas, target.facing if target.speed else None, target.speed)


_HOME_STRAIGHT, _RUN_OUT = 100, 40
"""Squares before the line, and beyond it."""


def _race(board: Board, vehicle: Vehicle) -> DrivingGoal:
    race = board.setting.race
    if race is None:
        return halt("there is no finish line")
    if vehicle.laps >= race.laps:
        return halt("it has finished")
    if _is_on_the_home_straight(race, vehicle):
        # No lap follows, so she need keep no room for the next bend.
        return DrivingGoal(past_the_line(race, _RUN_OUT), "for the finish line")
    shape = Vehicle(
        id="racer",
        x=0,
        y=0,
        facing=race.facing,
        width=vehicle.rig.width,
        length=vehicle.rig.length,
        propulsion=(),
        acceleration=FEET,
        max_speed=FEET,
        max_hp=1,
    )
    line = _crossings(circuit_of(board, race).line, shape, board.options)
    gate = race.rect.grown(2 * max(vehicle.rig) + 2)
    return DrivingGoal(Goal(line=line, gate=gate), "for the finish line")


def _is_on_the_home_straight(race: Race, vehicle: Vehicle) -> bool:
    """On her last lap, with the whole rig behind the line and in line with it."""
    behind = lane(race.rect, race.facing.opposite, _HOME_STRAIGHT)
    lined_up = vehicle.facing is race.facing and behind.contains(vehicle.rect)
    return lined_up and vehicle.laps + 1 == race.laps


def past_the_line(race: Race, depth: int) -> Goal:
    """For the last lap, or a course that has no way round."""
    beyond = lane(race.rect.moved(*race.facing.vector), race.facing, depth)
    return Goal((beyond,), race.facing, final=True)


@kept_for_the_map
def _crossings(race: Race, shape: Vehicle, options: Options) -> tuple[Crossing, ...]:
    def laps(pose: Pose, to: Pose) -> int:
        before = replace(shape, **pose._asdict())
        return crossing(race, before, replace(shape, **to.moved(pose.x, pose.y)._asdict()))

    leg = Leg(rig=shape.rig, pose=shape.pose, distance=0, options=options)
    (fx, fy), (x, y) = race.facing.vector, map(int, race.rect.centre)
    margin, half = 2 * max(shape.rig) + 2, (race.width if fy else race.height) // 2
    found = []
    for step, backward in STEPS:
        for _, stride in sample_strides(leg, step, backward):
            facing, to = stride.before.pose.facing, stride.after.pose
            for along in range(-margin, margin + 1):
                row = Pose(x + fx * along, y + fy * along, facing)
                # Most rows are too far off. A few samples find those that are not.
                samples = range(-margin, margin + 1, max(half, 1))
                if any(laps(row.moved(fy * n, fx * n), to) for n in samples):
                    aside = range(-half - margin, half + margin + 1)
                    poses = (row.moved(fy * n, fx * n) for n in aside)
                    found += [Crossing(step, backward, p, n) for p in poses if (n := laps(p, to))]
    return tuple(found)
