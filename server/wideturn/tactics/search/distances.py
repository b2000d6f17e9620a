"""A first guess at the rounds to a goal: the shortest way for this rig, at a steady pace.

It knows where the rig fits, turns and must back up, but nothing of speed or of the dice.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wideturn.rules.driving.actions import Action
from wideturn.rules.model.grid import SWERVES, TURNS, Pose, Rect, Step
from wideturn.rules.model.vehicle import Vehicle
from wideturn.tactics.search.gambles import Repertoire
from wideturn.tactics.search.goals import Goal
from wideturn.tactics.search.graph import PoseGraph
from wideturn.tactics.search.obstacles import Ground
from wideturn.tactics.search.window import FACINGS, Array, Window

_FLIGHT = 1.5
"""A square further from a threat is worth this many squares of driving."""


class Pace(NamedTuple):
    """In rounds. On the slow side, so that putting a hard stretch off never looks like a gain."""

    square: float
    turn: float
    backward: float

    @classmethod
    def of(cls, repertoire: Repertoire) -> "Pace":
        chance = max(repertoire.best_chance(Action.TURN), 0.05)
        square = 1 / (repertoire.top_squares * (0.25 + 0.3 * chance))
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


def arrival(graph: PoseGraph, goal: Goal, pace: Pace) -> Array:
    window = graph.window
    rounds = np.full(graph.size, np.inf if goal.areas or goal.line else 0, np.float32)
    if goal.threat:
        gaps = np.maximum(*_gaps(graph, goal.threat))
        rounds[:] = (gaps.max() - gaps) * pace.square * _FLIGHT
    if goal.areas:
        inside = graph.touching(goal.areas)
        for number, facing in enumerate(FACINGS):
            inside[window.span(number)] &= goal.facing in (None, facing)
        rounds[inside] = 0
    rounds[graph.blocked] = np.inf
    return rounds


def _gaps(graph: PoseGraph, rect: Rect) -> tuple[Array, Array]:
    """From each pose's middle to that of a block: east or west, and north or south."""
    (x, y), (xs, ys) = rect.centre, graph.window.coordinates()
    middles = [graph.leg.rig.rect(Pose(0, 0, facing)).centre for facing in FACINGS]
    across = np.concatenate([abs(xs + 0 * ys + dx - x).ravel() for dx, _ in middles])
    return across, np.concatenate([abs(ys + 0 * xs + dy - y).ravel() for _, dy in middles])


def find_distances(ground: Ground, window: Window, goal: Goal, pace: Pace) -> Distances:
    graph = PoseGraph(ground, window)
    closed = {key: link.barred | link.leaves | graph.blocked for key, link in graph.links.items()}
    stay = arrival(graph, goal, pace)
    rounds = stay.copy()
    if goal.threat:  # Every pose is a start. A few in each row and column do as well, and faster.
        xs, ys = window.coordinates()
        window.grids(rounds)[:, (xs + ys) % 8 > 0] = np.inf
    if goal.areas and not any(area.overlaps(window.rect) for area in goal.areas):
        edge = graph.links[Step.STRAIGHT, False].leaves & ~graph.blocked
        beyond = np.add(*_gaps(graph, goal.areas[0]))[edge]
        rounds[edge] = (beyond - beyond.min(initial=np.inf)) * pace.square
    over = []
    for step, backward, pose, laps in goal.line:
        if window.holds(pose) and not closed[step, backward][place := window.place(pose)]:
            closed[step, backward][place] = True
            if laps > 0 and not backward:
                rounds[place] = 0
                over.append(place + graph.links[step, backward].shifts[place // window.squares])
    onward = _spread(graph, *_steps_into(graph, closed, pace), rounds)
    np.minimum(rounds, stay, out=rounds)
    lap = float(rounds[over].min(initial=np.inf)) + pace.square if goal.line else 0
    return Distances(window, rounds, stay, onward, lap, window.bounds(np.isfinite(rounds)))


def _steps_into(
    graph: PoseGraph, closed: dict[tuple[Step, bool], Array], pace: Pace
) -> tuple[Array, Array]:
    """For each kind of step: the rounds that it takes into each pose, and its shift by facing."""
    into = np.full((len(closed), graph.size), np.inf, np.float32)
    shifts = np.zeros((len(closed), 4), np.intp)
    for row, ((step, backward), link) in enumerate(graph.links.items()):
        square = (pace.backward if backward else pace.square) * (1.05 if step in SWERVES else 1)
        easy, hard = (square * sum(both) / 2 for both in zip(*link.costs or [(0, 0)], strict=True))
        is_open = np.zeros(graph.size, np.bool_)
        for facing, shift in enumerate(link.shifts):
            span = graph.window.span(facing)
            first = max(span.start, -shift)
            last = max(min(span.stop, graph.size - shift), first)
            is_open[first + shift : last + shift] |= ~closed[step, backward][first:last]
            shifts[row, (facing + _TURNED.get(step, 0)) % 4] = shift
        np.copyto(into[row], pace.turn if step in TURNS else easy, where=is_open)
        if graph.difficult is not None and step not in TURNS:
            np.copyto(into[row], hard, where=is_open & graph.difficult)
    return into, shifts


def _spread(graph: PoseGraph, into: Array, shifts: Array, rounds: Array) -> Array:
    """Dijkstra's search outward from the goal, a band of poses at a time. Fills in `rounds`."""
    squares = graph.window.squares
    band = 8 * min(float(into.min()), 1)
    onward = np.arange(graph.size, dtype=np.int32)
    waiting = np.flatnonzero(np.isfinite(rounds))
    seen = np.empty(graph.size, np.intp)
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
