"""A first guess at the rounds to a goal: the shortest way for this rig, at a steady pace.

It knows where the rig fits, turns and must back up, but nothing of speed or of the dice.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wideturn.rules.driving.actions import Action
from wideturn.rules.model.grid import SWERVES, TURNS, Pose, Rect, Step
from wideturn.rules.model.vehicle import Vehicle
from wideturn.tactics.chart import FACINGS, Array, Chart, Link, Window
from wideturn.tactics.goals import Goal
from wideturn.tactics.handling import Handling
from wideturn.tactics.survey import Ground

_FLIGHT = 1.5
"""A square further from a threat is worth this many squares of driving."""


class Pace(NamedTuple):
    """In rounds. On the slow side, so that putting a hard stretch off never looks like a gain."""

    square: float
    turn: float
    backward: float

    @classmethod
    def of(cls, handling: Handling) -> "Pace":
        chance = max(handling.best_chance(Action.TURN), 0.05)
        square = 1 / (handling.top_squares * (0.25 + 0.3 * chance))
        return cls(square, 1.5 / chance, square + 0.6 / chance)


class Distances(NamedTuple):
    window: Window
    rounds: Array
    arrival: Array
    """What it counts for to stay at each pose for good. Infinite outside the goal."""
    onward: Array
    """The next pose on the way."""
    lap: float
    within: Rect
    """Holds every pose that has a way to the goal."""

    def at(self, pose: Pose) -> float:
        return float(self.rounds[self.window.place(pose)]) if self.window.holds(pose) else np.inf

    def way_from(self, pose: Pose) -> Iterator[Pose]:
        """The poses of the shortest way."""
        if not self.window.holds(pose):
            return
        place, (x, y, width, _) = self.window.place(pose), self.window.rect
        while place != (place := int(self.onward[place])):
            facing, square = divmod(place, self.window.squares)
            yield Pose(x + square % width, y + square // width, FACINGS[facing])

    def meets(self, vehicle: Vehicle, blocks: Sequence[Rect]) -> bool:
        """Whether its shortest way may touch any of them."""
        if not blocks:
            return False
        poses = (vehicle.pose, *self.way_from(vehicle.pose))
        rigs = np.array([vehicle.rig.rect(pose) for pose in poses])
        starts, ends, others = rigs[:, :2], rigs[:, :2] + rigs[:, 2:], np.array(blocks)
        # A step or a turn sweeps no more than the block around the rig before and after it.
        starts = np.minimum(starts[:-1], starts[1:])[:, None]
        ends = np.maximum(ends[:-1], ends[1:])[:, None]
        overlaps = (starts < others[:, :2] + others[:, 2:]) & (others[:, :2] < ends)
        return bool(np.any(np.all(overlaps, 2)))


def arrival(chart: Chart, goal: Goal, pace: Pace) -> Array:
    window = chart.window
    rounds = np.full(chart.size, np.inf if goal.areas or goal.line else 0, np.float32)
    if goal.threat:
        gaps = np.maximum(*_gaps(chart, goal.threat))
        rounds[:] = (gaps.max() - gaps) * pace.square * _FLIGHT
    if goal.areas:
        inside = chart.touching(goal.areas)
        for number, facing in enumerate(FACINGS):
            inside[window.span(number)] &= goal.facing in (None, facing)
        rounds[inside] = 0
    rounds[chart.blocked] = np.inf
    return rounds


def _gaps(chart: Chart, rect: Rect) -> tuple[Array, Array]:
    """From each pose's middle to that of a block: east or west, and north or south."""
    (x, y), (xs, ys) = rect.centre, chart.window.coordinates()
    middles = [chart.leg.rig.rect(Pose(0, 0, facing)).centre for facing in FACINGS]
    across = np.concatenate([abs(xs + 0 * ys + dx - x).ravel() for dx, _ in middles])
    return across, np.concatenate([abs(ys + 0 * xs + dy - y).ravel() for _, dy in middles])


def distances(ground: Ground, window: Window, goal: Goal, pace: Pace) -> Distances:
    chart = Chart(ground, window)
    costs = {key: _cost(chart, *key, link, pace) for key, link in chart.links.items()}
    stay = arrival(chart, goal, pace)
    rounds = stay.copy()
    if goal.threat:  # Every pose is a start. A few in each row and column do as well, and faster.
        xs, ys = window.coordinates()
        window.grids(rounds)[:, (xs + ys) % 8 > 0] = np.inf
    if goal.areas and not any(area.overlaps(window.rect) for area in goal.areas):
        edge = chart.links[Step.STRAIGHT, False].leaves & ~chart.blocked
        beyond = np.add(*_gaps(chart, goal.areas[0]))[edge]
        rounds[edge] = (beyond - beyond.min(initial=np.inf)) * pace.square
    over = []
    for step, backward, pose, laps in goal.line:
        if window.holds(pose) and costs[step, backward][place := window.place(pose)] < np.inf:
            costs[step, backward][place] = np.inf
            if laps > 0 and not backward:
                rounds[place] = 0
                over.append(place + chart.links[step, backward].shifts[place // window.squares])
    onward = _spread(chart, costs, rounds)
    np.minimum(rounds, stay, out=rounds)
    lap = float(rounds[over].min(initial=np.inf)) + pace.square if goal.line else 0
    return Distances(window, rounds, stay, onward, lap, _bounds(window, np.isfinite(rounds)))


def _cost(chart: Chart, step: Step, backward: bool, link: Link, pace: Pace) -> Array:
    cost = np.full(chart.size, np.inf, np.float32)
    for here, there in link.parts:
        if step in TURNS:
            cost[here] = pace.turn
            continue
        easy, hard = np.mean(link.costs, 0) * (pace.backward if backward else pace.square)
        slowed = False if chart.difficult is None else chart.difficult[there]
        cost[here] = np.where(slowed, hard, easy) * (1.05 if step in SWERVES else 1)
    cost[link.barred | link.leaves | chart.blocked] = np.inf
    return cost


def _spread(chart: Chart, costs: dict[tuple[Step, bool], Array], rounds: Array) -> Array:
    """Dijkstra's search outward from the goal, a band of poses at a time. Fills in `rounds`."""
    squares = chart.window.squares
    into = np.full((len(costs), chart.size), np.inf, np.float32)
    shifts = np.zeros((len(costs), 4), np.intp)
    for row, (key, link) in enumerate(chart.links.items()):
        for facing, (here, there) in enumerate(link.parts):
            np.minimum(into[row, there], costs[key][here], out=into[row, there])
            shifts[row, (facing + _TURNED.get(key[0], 0)) % 4] = link.shifts[facing]
    band = 8 * min(float(into.min()), 1)
    onward = np.arange(chart.size, dtype=np.int32)
    waiting = np.flatnonzero(np.isfinite(rounds))
    seen = np.empty(chart.size, np.intp)
    while waiting.size:
        own = rounds[waiting]
        near = own <= own.min() + band
        places, waiting = waiting[near], waiting[~near]
        offers = into.take(places, 1) + own[near]
        sources = places - shifts.take(places // squares, 1)
        better = np.flatnonzero(offers < rounds.take(sources, mode="clip"))
        sources, offers = sources.take(better), offers.take(better)
        np.minimum.at(rounds, sources, offers)
        won = rounds[sources] == offers
        onward[sources[won]] = places[better[won] % places.size]
        waiting = np.concatenate([waiting, sources])
        seen[waiting] = numbers = np.arange(waiting.size)
        waiting = waiting[seen[waiting] == numbers]
    return onward


_TURNED = {Step.TURN_LEFT: -1, Step.TURN_RIGHT: 1}


def _bounds(window: Window, poses: Array) -> Rect:
    squares = np.asarray(window.grids(poses).any(0))
    xs, ys = np.flatnonzero(squares.any(0)), np.flatnonzero(squares.any(1))
    if not xs.size:
        return window.rect
    found = Rect.between(int(xs[0]), int(ys[0]), int(xs[-1]) + 1, int(ys[-1]) + 1)
    return found.moved(window.rect.x, window.rect.y)
