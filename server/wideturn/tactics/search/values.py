"""The expected rounds to a goal from every pose and speed, by value iteration.

Each pass looks one round further ahead, weighing every action and every face of its dice. Beyond
the last pass, and beyond the window, the first guess of `distances` stands in.
"""

import math
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from wideturn.tactics.search.best_move import BestMove
from wideturn.tactics.search.distances import Distances, Pace
from wideturn.tactics.search.gambles import Bet, Motion, Repertoire
from wideturn.tactics.search.goals import HALT, Goal
from wideturn.tactics.search.graph import ROUND, WORST, PoseGraph, as_value
from wideturn.tactics.search.window import Array, Window

_HEADROOM = 30
"""Rounds between the value 0 and the best first guess, since passes may improve on it."""
_LEEWAY = 2
"""Squares that it can run on within a goal."""
_UNCHARTED = 2
"""Rounds added for leaving the table."""


class ValueTable(NamedTuple):
    """Each array has a row for each planned speed."""

    window: Window
    onward: Array
    """If it drives on for at least one more round."""
    arrival: Array
    """If it counts as having arrived."""
    zero: float
    """The rounds that the value 0 stands for."""

    @property
    def best(self) -> Array:
        return np.asarray(np.minimum(self.onward, self.arrival))

    def cut(self, window: Window, guess: Distances) -> "ValueTable":
        """Beyond the table, the first guess stands in."""
        beyond = as_value(window.cut(guess.rounds, guess.window, np.inf) - self.zero + _UNCHARTED)
        onward = window.cut(self.onward, self.window, beyond)
        return ValueTable(window, onward, window.cut(self.arrival, self.window, WORST), self.zero)


def first_guess(
    graph: PoseGraph,
    repertoire: Repertoire,
    goal: Goal,
    guess: Distances,
    crash: float,
    cramped: float,
    pace: Pace,
) -> ValueTable:
    """`cramped` is what it counts for to arrive with no room at all to stop in."""
    rounds = graph.window.cut(guess.rounds, guess.window, np.inf)
    stay = graph.window.cut(guess.arrival, guess.window, np.inf)
    least = float(rounds.min())
    zero = (least if least < np.inf else 0) - _HEADROOM
    stopping = np.array(repertoire.stopping, np.float32)[:, None]
    short = ((stopping - graph.room()) / stopping.clip(1)).clip(0)
    mismatch = np.array(
        [[mismatch_of(goal, repertoire, speed)] for speed in repertoire.speeds], "f"
    )
    onward = rounds - zero + short * (crash / 3) + mismatch * (goal == HALT)
    if goal.areas and goal.speed == 0:  # Too fast to stop there, it has to come round again.
        too_fast = 1 - (rounds / pace.square + _LEEWAY) / stopping.clip(1)
        onward += too_fast.clip(0) * (4 * pace.turn)
    return ValueTable(
        graph.window, as_value(onward), as_value(stay - zero + short * cramped + mismatch), zero
    )


def mismatch_of(goal: Goal, repertoire: Repertoire, speed: int) -> float:
    """The rounds that it counts for to arrive at this speed."""
    if goal.speed is None:
        return 0
    if goal.final and speed != goal.speed:
        return _HEADROOM
    if goal.speed:
        return abs(speed - goal.speed) / repertoire.thrust
    return 3 + 2 * math.ceil(speed / repertoire.thrust) if speed else 0


def crash_value(values: Array, crash: float) -> Array:
    """A crash costs its own price, and then the rest of the way from a standstill."""
    return np.asarray(np.minimum(values[0], WORST - round(crash * ROUND)) + round(crash * ROUND))


def improved(
    best_move: BestMove,
    repertoire: Repertoire,
    values: ValueTable,
    crash: float,
    passes: Iterable[Collection[int]],
) -> ValueTable:
    """Each pass names the rows that it works out. Other rows and poses keep their values."""
    places, edges = best_move.places, best_move.edges
    onward, arrival = values.onward.take(places, 1), values.arrival.take(places, 1)
    for rows in passes:
        best, before = np.minimum(onward, arrival), onward.copy()
        for row, own in one_pass(best_move, repertoire, best, crash_value(best, crash), rows):
            onward[row] = own
        onward[:, edges] = before[:, edges]
        if np.array_equal(onward, before):
            break
    whole = values.onward.copy()
    for own, row in zip(onward, whole, strict=True):
        row[places] = own
    return values._replace(onward=whole)


def one_pass(
    best_move: BestMove, repertoire: Repertoire, values: Array, crash: Array, rows: Collection[int]
) -> list[tuple[int, Array]]:
    """These rows of the values, for one round more."""
    motions = {m: then for row in rows for m, then in repertoire.motions[row].items()}
    moves = best_move.best(motions, lambda motion: values[motions[motion]], crash)
    result = np.full((len(rows), best_move.size), WORST, np.float32)
    for first, last, by_speed in repertoire.bets:
        span = best_move.span(first, last)
        for row, least in zip(rows, result[:, span], strict=True):
            for bet in by_speed[row]:
                np.minimum(least, _expected(bet, moves, span), out=least)
    return list(zip(rows, np.rint(result, out=result).astype(np.int16), strict=True))


def _expected(bet: Bet, moves: dict[Motion, Array], span: slice) -> Array:
    best = moves[bet.hopes[0]][span]
    for motion in bet.hopes[1:]:
        best = np.minimum(best, moves[motion][span])
    total: Array = best * np.float32(bet.chance)
    for chance, motion in bet.others:
        total += moves[motion][span] * np.float32(chance)
    total += ROUND * bet.rounds
    return total
