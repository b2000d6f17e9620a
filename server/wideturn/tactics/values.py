"""The expected rounds to a goal from every pose and speed, by value iteration.

Each pass looks one round further ahead, weighing every action and every face of its dice. Beyond
the last pass, and beyond the window, the first guess of `distances` stands in.
"""

import math
from typing import NamedTuple

import numpy as np

from wideturn.rules.model.grid import Step
from wideturn.tactics.chart import Array, Chart, Window
from wideturn.tactics.distances import Distances
from wideturn.tactics.goals import HALT, Goal
from wideturn.tactics.handling import Gamble, Handling, Way
from wideturn.tactics.steering import ROUND, WORST, Steering, as_value

_HEADROOM = 30
"""Rounds between the value 0 and the best first guess, since passes may improve on it."""
_UNCHARTED = 2
"""Rounds added for leaving the table."""


class Values(NamedTuple):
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

    def cut(self, window: Window, guess: Distances) -> "Values":
        """Beyond the table, the first guess stands in."""
        beyond = as_value(window.cut(guess.rounds, guess.window, np.inf) - self.zero + _UNCHARTED)
        onward = window.cut(self.onward, self.window, beyond)
        return Values(window, onward, window.cut(self.arrival, self.window, WORST), self.zero)


def first_guess(
    chart: Chart, handling: Handling, goal: Goal, guess: Distances, crash: float, wary: float
) -> Values:
    """`wary` is what it counts for to arrive with no room at all to stop in."""
    rounds = chart.window.cut(guess.rounds, guess.window, np.inf)
    stay = chart.window.cut(guess.arrival, guess.window, np.inf)
    least = float(rounds.min())
    zero = (least if least < np.inf else 0) - _HEADROOM
    stopping = np.array(handling.stopping, np.float32)[:, None]
    short = ((stopping - chart.room()) / stopping.clip(1)).clip(0)
    mismatch = np.array([[mismatch_of(goal, handling, speed)] for speed in handling.speeds], "f")
    onward = rounds - zero + short * (crash / 3) + mismatch * (goal == HALT)
    return Values(
        chart.window, as_value(onward), as_value(stay - zero + short * wary + mismatch), zero
    )


def mismatch_of(goal: Goal, handling: Handling, speed: int) -> float:
    """The rounds that it counts for to arrive at this speed."""
    if goal.speed is None:
        return 0
    if goal.final and speed != goal.speed:
        return _HEADROOM
    if goal.speed:
        return abs(speed - goal.speed) / handling.thrust
    return 3 + 2 * math.ceil(speed / handling.thrust) if speed else 0


def crash_value(values: Array, crash: float) -> Array:
    """A crash costs its own price, and then the rest of the way from a standstill."""
    return np.asarray(np.minimum(values[0], WORST - round(crash * ROUND)) + round(crash * ROUND))


def improved(chart: Chart, handling: Handling, values: Values, crash: float, passes: int) -> Values:
    edge = np.flatnonzero(chart.links[Step.STRAIGHT, False].leaves & ~chart.blocked)
    beyond, blocked = values.onward[:, edge], np.flatnonzero(chart.blocked)
    for _ in range(passes):
        best = values.best
        onward = one_pass(Steering(chart, crash_value(best, crash)), handling, best)
        onward[:, edge] = beyond
        onward[:, blocked] = WORST
        settled = np.array_equal(onward, values.onward)
        values = values._replace(onward=onward)
        if settled:
            break
    return values


def one_pass(steering: Steering, handling: Handling, values: Array) -> Array:
    ways = {
        way
        for by_speed in set(handling.gambles)
        for gambles in by_speed
        for gamble in gambles
        for _, way in gamble.ways
    }
    moves = steering.best(ways, lambda way: values[handling.row(way.speed)])
    worth = {way: move.astype(np.float32) for way, move in moves.items()}
    result = np.full(values.shape, WORST, np.float32)
    alike = len(set(handling.gambles)) == 1
    for facing, by_speed in enumerate(handling.gambles[:1] if alike else handling.gambles):
        span = slice(None) if alike else steering.chart.window.span(facing)
        for row, gambles in enumerate(by_speed):
            for gamble in gambles:
                if (expected := _expected(gamble, worth, span, stopped=not row)) is not None:
                    np.minimum(result[row, span], expected, out=result[row, span])
    return np.rint(result, out=result).astype(np.int16)


def _expected(gamble: Gamble, worth: dict[Way, Array], span: slice, stopped: bool) -> Array | None:
    """A stopped vehicle that fails just tries again, which needs no further pass to work out."""
    ways = [(chance, way) for chance, way in gamble.ways if way.squares or not stopped]
    if not ways:
        return None
    moves = sum(chance for chance, _ in ways)
    total: Array = worth[ways[0][1]][span] * (ways[0][0] / moves)
    for chance, way in ways[1:]:
        total += worth[way][span] * (chance / moves)
    total += ROUND / moves
    return total
