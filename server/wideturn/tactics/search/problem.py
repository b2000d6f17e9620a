"""How much of the board to work out, so that time and memory stay bounded.

A goal that stays put gets a table of values for the map, which lasts the game. One that moves gets
only a look a few rounds ahead, at the poses and speeds that the vehicle may come to.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.vehicle import Vehicle
from wideturn.tactics.search.best_move import BestMove
from wideturn.tactics.search.cache import kept_for_the_map, kept_for_the_turn
from wideturn.tactics.search.distances import Distances, Pace, find_distances
from wideturn.tactics.search.gambles import Repertoire
from wideturn.tactics.search.goals import Goal
from wideturn.tactics.search.graph import PoseGraph
from wideturn.tactics.search.obstacles import Ground
from wideturn.tactics.search.outlook import Outlook
from wideturn.tactics.search.values import ValueTable, first_guess, improved
from wideturn.tactics.search.window import Window, overlap

_MOST_MAPPED = 100_000
"""Squares for which the shortest way is found."""
_WHOLE_MAP = 20_000
"""Squares up to which a map gets one table of values, and not one for each stretch."""
_ROOMY = 10_000
"""Squares up to which that table takes in open ground around the map."""
_VERGE = 6
"""The least of that ground, in squares."""
_FARTHEST = 88
"""Squares that a stretch reaches from the vehicle."""
_SNAP = 16
"""Windows move in jumps of this many squares, so that they last a few rounds."""
_EFFORT = 10_000_000
"""For one table: its squares, times the squares of all its speeds, times its passes."""
_PASSES = 3, 12
_STRETCH_PASSES = 6
"""Further passes would look past its edge."""
_RELUCTANCE, _MOST_RELUCTANCE = 0.15, 1.5
"""Rounds that a turn must gain, beyond the ground that it gives for nothing."""
_DISTRUST = 1.25
"""That ground counts for more than it is worth, so that only a clear gain makes it turn."""
ROOM_TO_STOP = 0.5
"""Rounds that it gives to reach a final goal with room to stop."""


class Problem(NamedTuple):
    """All that a plan depends on."""

    ground: Ground
    extent: Window
    core: Rect
    """Holds the goal, all that is solid, and the vehicle."""
    repertoire: Repertoire
    goal: Goal
    crash: float
    fleeting: bool
    """Its goal will be elsewhere next round, so it gets no table."""
    effort: float = 1


def _snapped(rect: Rect) -> Rect:
    west, north = rect.x // _SNAP, rect.y // _SNAP
    east, south = -(-(rect.x + rect.width) // _SNAP), -(-(rect.y + rect.height) // _SNAP)
    return Rect.between(*(n * _SNAP for n in (west, north, east, south)))


def _around(vehicle: Vehicle, squares: int) -> Rect:
    return _snapped(Rect(vehicle.x, vehicle.y)).grown(squares)


def _area(rect: Rect) -> int:
    return rect.width * rect.height


def foresight(repertoire: Repertoire) -> int:
    """The squares of a move at top speed and of stopping after it."""
    return min(repertoire.top_squares + repertoire.stopping[-1], _FARTHEST - 8) + 8


def extent_for(
    vehicle: Vehicle, repertoire: Repertoire, goal: Goal, built_up: Rect | None, fleeting: bool
) -> tuple[Window, Rect]:
    """The ground on which to look for a way, and its core: the rest is room to drive round."""
    margin = repertoire.top_squares + 2 * max(vehicle.rig) + 4
    own = Rect(vehicle.x, vehicle.y)
    line = (Rect(one.pose.x, one.pose.y) for one in goal.line)
    marks = [*goal.areas, *(filter(goal.gate.overlaps, line) if goal.gate else ())]
    if not marks:
        near = _around(vehicle, max(foresight(repertoire), margin))
        return Window(near), near
    wanted = reduce(Rect.joined, marks)
    core = wanted.joined(built_up or wanted)
    if not core.contains(own):
        core = core.joined(_snapped(own))
    whole = core.grown(margin)
    if fleeting:
        whole = overlap(whole, wanted.joined(_snapped(own)).grown(margin + 2 * _SNAP)) or whole
    reach = 1024
    while _area(whole) > _MOST_MAPPED or max(whole.width, whole.height) > 1024:
        whole = overlap(whole, _around(vehicle, reach)) or whole
        reach = reach * 7 // 8
    return Window(whole), core


def close_by(outlook: Outlook, goal: Goal) -> Window | None:
    """The ground on which a way to a moving goal is most often found, if that is little."""
    if not goal.areas:
        return None
    rig = max(outlook.rig)
    wanted = reduce(Rect.joined, goal.areas).grown(rig + _VERGE)
    whole = wanted.joined(outlook.reach(2)[0].rect.grown(2))
    return Window(whole) if _area(whole) <= _WHOLE_MAP else None


_lasting_distances = kept_for_the_map(find_distances)
_fleeting_distances = kept_for_the_turn(find_distances)


def distances_for(problem: Problem) -> Distances:
    find = _fleeting_distances if problem.fleeting else _lasting_distances
    return find(problem.ground, problem.extent, problem.goal, Pace.of(problem.repertoire))


def window_for(problem: Problem, vehicle: Vehicle, whole_map: int = _WHOLE_MAP) -> Window:
    distances = distances_for(problem)
    whole = reachable = distances.within.grown(1)
    for verge in range(2 * _FARTHEST, _VERGE - 1, -2):
        whole = overlap(reachable, problem.core.grown(verge)) or reachable
        if _area(whole) <= _ROOMY:
            break
    # Values have 16 bits, which the far end of a slow vehicle's map would not fit.
    if _area(whole) <= whole_map and distances.at(vehicle.pose) < 150:
        return Window(whole)
    near = _around(vehicle, foresight(problem.repertoire))
    return Window(overlap(reachable, near) or near)


def reluctance(problem: Problem) -> float:
    """Two turns carry a vehicle its length and width for nothing, and a ship would zigzag."""
    gift = sum(problem.ground.leg.rig) / 2 / max(problem.repertoire.top_squares, 1)
    return min(_RELUCTANCE + _DISTRUST * gift, _MOST_RELUCTANCE)


def guess_for(problem: Problem, graph: PoseGraph, cramped: float | None = None) -> ValueTable:
    if cramped is None:
        cramped = ROOM_TO_STOP if problem.goal.final else problem.crash / 3
    distances = distances_for(problem)
    repertoire, pace = problem.repertoire, Pace.of(problem.repertoire)
    return first_guess(graph, repertoire, problem.goal, distances, problem.crash, cramped, pace)


def work_out(problem: Problem, window: Window, passes: int, plain: bool = False) -> ValueTable:
    """If `plain`, only the rounds and the crashes count."""
    repertoire, lap = problem.repertoire, distances_for(problem).lap
    graph = PoseGraph(problem.ground, window, crossings=problem.goal.line, lap=lap)
    best_move = BestMove(graph, np.flatnonzero(~graph.blocked), 0 if plain else reluctance(problem))
    guess = guess_for(problem, graph, 0 if plain else None)
    rows = range(len(repertoire.speeds))
    return improved(best_move, repertoire, guess, problem.crash, [rows] * passes)


def passes_for(problem: Problem, window: Window, effort: float = 1) -> int:
    work = window.squares * sum(problem.repertoire.speeds) // FEET
    fewest, most = _PASSES
    return max(fewest, int(effort * min(_EFFORT / work, most)))


@kept_for_the_map
def table_for(problem: Problem, window: Window) -> ValueTable:
    passes = passes_for(problem, window, problem.effort)
    whole = window.rect.contains(
        overlap(problem.core, distances_for(problem).within) or window.rect
    )
    return work_out(problem, window, passes if whole else min(passes, _STRETCH_PASSES))
