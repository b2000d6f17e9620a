"""What each end of this round's move is worth, given where the pieces will be next round."""

import numpy as np

from wideturn.rules.model.grid import Rect
from wideturn.tactics.search.best_move import BestMove
from wideturn.tactics.search.cache import kept_for_the_turn
from wideturn.tactics.search.distances import Pace
from wideturn.tactics.search.gambles import Repertoire
from wideturn.tactics.search.graph import PoseGraph
from wideturn.tactics.search.obstacles import Surcharge
from wideturn.tactics.search.outlook import Outlook
from wideturn.tactics.search.problem import (
    Problem,
    distances_for,
    guess_for,
    reluctance,
    table_for,
)
from wideturn.tactics.search.values import ValueTable, improved
from wideturn.tactics.search.window import Array, Window, overlap

_DETOUR = 8
"""Squares by which a way may be longer than the shortest, and still be looked at."""


@kept_for_the_turn
def from_the_table(
    problem: Problem, table: Window, outlook: Outlook, tolls: tuple[Surcharge, ...]
) -> ValueTable:
    """Pieces are not in it, so they get a pass of their own."""
    distances, ends = distances_for(problem), outlook.reach(1)[0]
    if not tolls:
        return table_for(problem, table).cut(ends, distances)
    window, within = outlook.reach(2)
    graph = PoseGraph(problem.ground, window, tolls, problem.goal.line, distances.lap)
    best_move = BestMove(graph, np.flatnonzero(within & ~graph.blocked), reluctance(problem))
    values = table_for(problem, table).cut(window, distances)
    rows = _rows_ahead(problem.repertoire, outlook.speed)[:1]
    return improved(best_move, problem.repertoire, values, problem.crash, rows).cut(ends, distances)


@kept_for_the_turn
def afresh(problem: Problem, outlook: Outlook, tolls: tuple[Surcharge, ...]) -> ValueTable:
    """For a goal that moves: two passes, of which the pieces count in the last."""
    repertoire, distances = problem.repertoire, distances_for(problem)
    window, within = _worth_a_look(problem, outlook)
    graph = PoseGraph(problem.ground, window, tolls)
    best_move = BestMove(graph, np.flatnonzero(within & ~graph.blocked), reluctance(problem))
    next_round, after = _rows_ahead(repertoire, outlook.speed)
    values = guess_for(problem, graph)
    values = improved(best_move.without_tolls(), repertoire, values, problem.crash, [after])
    values = improved(best_move, repertoire, values, problem.crash, [next_round])
    return values.cut(outlook.reach(1)[0], distances)


def _rows_ahead(repertoire: Repertoire, speed: int) -> list[list[int]]:
    """The planned speeds that it may have after this round, and after the next."""
    row, found = repertoire.row(speed), []
    rows = {row, row - (repertoire.speeds[row] > speed)}
    for _ in range(2):
        rows = {then for row in rows for then in repertoire.motions[row].values()}
        found.append(sorted(rows))
    return found


def _worth_a_look(problem: Problem, outlook: Outlook) -> tuple[Window, Array]:
    """The poses of two moves, and those of a third that are nearly on the shortest way."""
    distances, pace = distances_for(problem), Pace.of(problem.repertoire)
    near, within = outlook.reach(2)
    x, y, _ = outlook.pose
    three_moves = Rect(x, y).grown(sum(outlook.moves) + max(outlook.rig))
    whole = Window(near.rect.joined(overlap(three_moves, distances.within) or near.rect))
    by_way_of = outlook.rounds_to(whole, pace.square, pace.turn)
    by_way_of += whole.cut(distances.rounds, distances.window, np.inf)
    within = whole.cut(within, near, False)
    within |= by_way_of < distances.at(outlook.pose) + _DETOUR * pace.square
    window = Window(whole.bounds(within).grown(1))
    return window, window.cut(within, whole, False)
