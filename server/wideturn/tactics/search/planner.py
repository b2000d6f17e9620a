"""What each choice of a vehicle's turn is worth, on the board as it stands."""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from wideturn.rules.collision.targets import targets_for
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.steps import Leg
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import FEET, SWERVES, TURNS, Rect, Step
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import CLEARANCE, is_solid
from wideturn.rules.model.tactic import Tactic
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.tactics.search.best_move import BestMove
from wideturn.tactics.search.distances import Pace, arrival
from wideturn.tactics.search.gambles import (
    LONGEST_MOVE,
    STANDING,
    Freedom,
    Gamble,
    Motion,
    gambles,
    repertoire_of,
)
from wideturn.tactics.search.goals import DrivingGoal, aim_of, halt, past_the_line
from wideturn.tactics.search.graph import ROUND, WORST, PoseGraph, as_value
from wideturn.tactics.search.look_ahead import afresh, from_the_table
from wideturn.tactics.search.obstacles import (
    FEARS,
    Surcharge,
    built_up,
    fear_of,
    ground_of,
    highest_top,
    is_moving,
    pieces,
    predicted,
)
from wideturn.tactics.search.outlook import Outlook
from wideturn.tactics.search.problem import (
    ROOM_TO_STOP,
    Problem,
    close_by,
    distances_for,
    extent_for,
    passes_for,
    reluctance,
    window_for,
    work_out,
)
from wideturn.tactics.search.values import ValueTable, crash_value, mismatch_of
from wideturn.tactics.search.window import FACINGS, Array, Window, overlap

_APPROACH = 4
"""Squares short of a piece from which it should be possible to swerve past it."""

# In rounds:
_DETOUR = 1.5
"""Standing pieces that lengthen the way by more than this are planned round like walls."""
_PRIZE = 3
"""For ramming the target, for being on station beside it, or for finishing a race."""
_RIVAL = 0.3
"""For a plan that would meet another racer next round, if that one held its course."""
_BACKING = 1.5
"""For reversing after a target under way: the place that it backs toward will have moved on."""
_TRIFLE = 0.04
"""A racer who would gain no more than this by swerving goes straight."""
_NEARLY_A_ROUND = 0.9
_CLIMB = 0.08
"""For each foot that it is off the altitude that it wants."""
_EAGER, _CHASING = 0.1, 0.3
"""For each round of the way that is left: of plans as quick, it takes the one that gains early."""


class _Search(NamedTuple):
    """For this round's move."""

    best_move: BestMove
    ends: Array
    """What each of its poses is worth at each speed."""
    crash: Array


class Planner:
    def __init__(self, board: Board, vehicle: Vehicle, tactic: Tactic, given: Declaration) -> None:
        self.vehicle, self.given = vehicle, given
        self.fears = FEARS[tactic.temper]
        self.aim = aim_of(board, vehicle, tactic)
        self.board = self._without_quarry(board)
        self.repertoire = repertoire_of(board, vehicle, given)
        self.outlook = Outlook.of(vehicle, self.repertoire, board.options)
        self._pieces: dict[int, list[Thing]] = {}
        self.problem = self._solvable()
        self.distances = distances_for(self.problem)
        self._searches: dict[int, _Search] = {}

    def _without_quarry(self, board: Board) -> Board:
        """What it means to ram is no obstacle, even a solid one."""
        if not (self.aim.rams and self.aim.target and is_solid(self.aim.target)):
            return board
        board = board.copy()
        del board.things[self.aim.target.id]
        return board

    def _problem_for(self, aim: DrivingGoal) -> Problem:
        self.aim, board = aim, self.board
        vehicle = self._flying_at(aim.altitude)
        repertoire = self.repertoire
        fleeting = aim.halts or aim.target is not None

        def on(extent: Window, core: Rect) -> Problem:
            ground = ground_of(board, vehicle, extent.rect)
            return Problem(ground, extent, core, repertoire, aim.goal, self.fears.crash, fleeting)

        near = close_by(self.outlook, aim.goal) if fleeting else None
        if near and self._rounds(problem := on(near, near.rect)) < math.inf:
            return problem
        return on(*extent_for(vehicle, repertoire, aim.goal, built_up(board, vehicle), fleeting))

    def _flying_at(self, altitude: int | None) -> Vehicle:
        return self.vehicle if altitude is None else replace(self.vehicle, altitude=altitude)

    def _rounds(self, problem: Problem) -> float:
        return distances_for(problem).at(self.vehicle.pose)

    def _solvable(self) -> Problem:
        """The aim itself if there is a way to it, and otherwise the next best thing."""
        aim, vehicle, race = self.aim, self.vehicle, self.board.setting.race
        problem = self._problem_for(aim)
        if aim.halts:
            return problem
        if not problem.repertoire.best_chance(Action.ACCELERATE):
            return self._problem_for(halt("its driver cannot make the check"))
        if race and distances_for(problem).lap == math.inf:
            problem = self._problem_for(aim._replace(goal=past_the_line(race, LONGEST_MOVE)))
        if self._rounds(problem) == math.inf and vehicle.travels is Travels.AIR:
            above = highest_top(self.board, vehicle) + CLEARANCE + FEET
            problem = self._problem_for(aim._replace(altitude=above))
        for squares in (4, 16) if aim.target and aim.goal.areas else ():
            if self._rounds(problem) == math.inf:
                near = aim.goal._replace(areas=(aim.goal.areas[0].grown(squares),), facing=None)
                problem = self._problem_for(aim._replace(goal=near))
        if self._rounds(problem) == math.inf:
            return self._problem_for(halt("there is no way through"))
        return self._round_standing_pieces(problem)

    def _round_standing_pieces(self, problem: Problem) -> Problem:
        vehicle, distances = self.vehicle, distances_for(problem)
        standing = [
            thing.rect
            for thing in self._obstacles(self._flying_at(self.aim.altitude))
            if not is_moving(thing)
            and fear_of(vehicle, thing, self.fears) > _DETOUR
            and thing.rect.overlaps(distances.within.grown(max(vehicle.rig)))
        ]

        def with_blocks(blocks: list[Rect]) -> Problem:
            ground = problem.ground._replace(blocks=(*problem.ground.blocks, *blocks))
            extent = overlap(distances.within.grown(1), problem.extent.rect) or distances.within
            return problem._replace(ground=ground, extent=Window(extent), effort=0.5)

        if not distances.meets(vehicle, standing):
            return problem
        blocked = with_blocks(standing)
        if self._rounds(blocked) < math.inf:
            # A swerve past them from close by needs no planning ahead.
            way, round_them = distances.way_from(vehicle.pose), distances_for(blocked)
            near_them = [block.grown(_APPROACH) for block in standing]
            barred = any(
                round_them.at(pose) > distances.at(pose) + _DETOUR
                and not any(map(vehicle.rig.rect(pose).overlaps, near_them))
                for pose in way
            )
            longer = self._rounds(blocked) > self._rounds(problem) + _DETOUR
            return blocked if barred or longer else problem
        near = vehicle.rect.grown(problem.repertoire.top_squares + 4)
        if self._rounds(with_blocks([b for b in standing if b.overlaps(near)])) < math.inf:
            return problem
        return self._problem_for(halt("the way is blocked"))

    def _obstacles(self, vehicle: Vehicle) -> list[Thing]:
        if vehicle.altitude not in self._pieces:
            self._pieces[vehicle.altitude] = pieces(self.board, vehicle)
        quarry = self.aim.target if self.aim.rams else None
        return [thing for thing in self._pieces[vehicle.altitude] if thing is not quarry]

    def _tolls(self, vehicle: Vehicle, moves: int, rounds: int) -> tuple[Surcharge, ...]:
        """The pieces that it could meet in so many moves, where they will be in so many rounds."""

        def fear(thing: Thing) -> float:
            # A rival will have turned by then, and at worst she has to brake for it.
            unsure = rounds and self.aim.goal.line and is_moving(thing)
            return min(fear_of(vehicle, thing, self.fears), _RIVAL if unsure else math.inf)

        tolls = (
            Surcharge(predicted(self.board, t, rounds), fear(t)) for t in self._obstacles(vehicle)
        )
        return tuple(filter(self.outlook.could_meet(moves), tolls))

    def _values(self, altitude: int) -> ValueTable:
        problem, outlook, vehicle = self.problem, self.outlook, self._flying_at(altitude)
        later = self._tolls(vehicle, 2, 1)
        if self.aim.altitude not in (None, altitude):  # It plans for the altitude that it wants.
            near = self.board.near(outlook.reach(2)[0].rect.grown(max(vehicle.rig)))
            solids = filter(is_solid, targets_for(vehicle, near))
            later += tuple(Surcharge(solid.rect, self.fears.crash) for solid in solids)
        if problem.fleeting:
            return afresh(problem, outlook, later)
        return from_the_table(problem, window_for(problem, vehicle), outlook, later)

    def _search(self, altitude: int) -> _Search:
        """For a move at this altitude."""
        aim, problem, board = self.aim, self.problem, self.board
        vehicle = self._flying_at(altitude)
        values, (window, within) = self._values(altitude), self.outlook.reach(1)
        tolls, lap = self._tolls(vehicle, 1, 0), self.distances.lap
        target = aim.target
        if aim.rams and target and targets_for(vehicle, [target]):
            tolls += (
                () if target.rect.overlaps(vehicle.rect) else (Surcharge(target.rect, -_PRIZE),)
            )
        if (race := board.setting.race) and vehicle.laps + 1 == race.laps:
            lap += _PRIZE
        ground = ground_of(board, vehicle, window.rect)
        ground = ground._replace(blocks=problem.ground.blocks)
        graph = PoseGraph(ground, window, tolls, aim.goal.line, lap)

        free = within & ~graph.blocked
        free[window.place(vehicle.pose)] = True
        places = np.flatnonzero(free)
        ends = values.onward.take(places, 1)
        if not aim.now:
            np.minimum(ends, values.arrival.take(places, 1), out=ends)
        if aim.goal.final:  # Room to stop is no reason to turn, when straight on arrives too.
            turned = places // window.squares != FACINGS.index(vehicle.facing)
            # But any turn is worth arriving a round sooner.
            arrives = turned & (values.arrival[0, places] < WORST)
            ends[:, arrives] -= round(max(reluctance(problem) - _NEARLY_A_ROUND, 0) * ROUND)
            least = round((ROOM_TO_STOP - reluctance(problem) - values.zero) * ROUND) + 1
            ends[:, turned] = ends[:, turned].clip(least)
        rounds_left = window.cut(self.distances.rounds, self.distances.window, np.inf)[places]
        if not aim.goal.line and (from_here := self.distances.at(vehicle.pose)) < math.inf:
            further = (rounds_left - from_here).clip(-10, 10)
            ends += as_value(further * (_CHASING if aim.now else _EAGER))
        if aim.now and not aim.rams:
            on_station = np.isfinite(arrival(graph, aim.now, Pace.of(self.repertoire))[places])
            for row, speed in enumerate(self.repertoire.speeds):
                prize = max(_PRIZE - mismatch_of(aim.now, self.repertoire, speed), 0)
                ends[row, on_station] -= round(prize * ROUND)
        if aim.altitude is not None:
            off = min(abs(aim.altitude - altitude) * _CLIMB, 100)
            ends = np.minimum(ends, WORST - round(off * ROUND)) + round(off * ROUND)
        best_move = BestMove(graph, places, reluctance(problem))
        return _Search(best_move, ends, crash_value(ends, self.fears.crash))

    def weigh(self) -> list[tuple[float, Gamble, int | None]]:
        """Every choice, with the rounds that it should leave and the altitude to ask for."""
        vehicle, repertoire, wanted = self.vehicle, self.repertoire, self.aim.altitude
        if self.aim.halts and not vehicle.speed:
            return [STANDING]
        choices = [
            (gamble, altitude)
            for altitude in dict.fromkeys((None if wanted == vehicle.altitude else wanted, None))
            for gamble in gambles(
                self.board, vehicle, replace(self.given, altitude=altitude), repertoire.speeds
            )
            if vehicle.speed or not gamble.stands or self._may_wait()
        ]
        levels: dict[int, set[Motion]] = defaultdict(set)
        for gamble, _ in choices:
            for _, motion in gamble.motions:
                levels[motion.altitude].add(motion)
        worth: dict[Motion, float] = {}
        for altitude, motions in levels.items():
            best_move, ends, crash = self._searches[altitude] = self._search(altitude)
            here = best_move.number(vehicle.pose)
            rows = {motion: ends[repertoire.row(motion.speed)] for motion in motions}
            moves = best_move.best(motions, rows.__getitem__, crash)
            for motion, move in moves.items():
                too_fast = max(motion.speed - repertoire.speeds[-1], 0) / repertoire.thrust
                worth[motion] = int(move[here]) / ROUND + too_fast * self.fears.crash
        backing = _BACKING if self.aim.now else 0
        return [
            (
                sum(chance * worth[motion] for chance, motion in gamble.motions)
                + backing * (gamble.action is Action.REVERSE),
                gamble,
                altitude,
            )
            for gamble, altitude in choices
        ]

    def _may_wait(self) -> bool:
        """Only at its goal or for traffic. A hard stretch gets no easier for being put off."""
        vehicle, goal = self.vehicle, self.aim.goal
        if goal.speed == 0 and (goal.threat or any(map(vehicle.rect.overlaps, goal.areas))):
            return True
        near = vehicle.rect.grown(vehicle.launch_thrust // FEET)
        traffic = (t for t in self._obstacles(vehicle) if t.rect.overlaps(near))
        return any(fear_of(vehicle, thing, self.fears) > _DETOUR for thing in traffic)

    def steps(self, leg: Leg, speed: int, altitude: int) -> list[Step]:
        """For a move that leaves it at this speed and altitude."""
        if not (leg.may_turn or (leg.may_swerve and leg.distance)):
            return []
        best_move, ends, crash = self._searches.get(altitude) or self._search(altitude)
        own = ends[self.repertoire.row(speed)]
        steps = best_move.steps(leg, own, crash)
        kinds = set(steps)
        if self.aim.goal.line and kinds & {*SWERVES} and not (kinds & {*TURNS} or leg.backward):
            free = Motion(speed, min(leg.squares, LONGEST_MOVE), Freedom.SWERVE, altitude)
            plain, here = free._replace(freedom=Freedom.STRAIGHT), best_move.number(leg.pose)
            worth = best_move.best((free, plain), lambda _: own, crash)
            if int(worth[plain][here]) - int(worth[free][here]) <= _TRIFLE * ROUND:
                return [stride.step for stride in leg.follow(())]
        return steps

    def par(self) -> float:
        """A longer look than a decision gets, in which only the rounds and the crashes count."""
        if self.aim.halts:
            return math.inf
        window = window_for(self.problem, self.vehicle, whole_map=60_000)
        passes = passes_for(self.problem, window, effort=5)
        values = work_out(self.problem, window, passes, plain=True)
        row, place = self.repertoire.row(self.vehicle.speed), window.place(self.vehicle.pose)
        return int(values.onward[row, place]) / ROUND + values.zero
