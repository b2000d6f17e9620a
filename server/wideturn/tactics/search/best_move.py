"""The best that one move can do, from many poses at once.

Given what each end pose is worth, it works backward a square at a time. A *layer* holds the values
with so many squares left: for each pose after an even number of swerves, the same after an odd
number, and then the values of the steps that lead to no pose. Each has a column for each of several
moves, so that one `take` looks up a step for all of them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from typing import NamedTuple

import numpy as np

from wideturn.rules.driving.steps import Leg, Stride
from wideturn.rules.model.grid import SWERVES, TURNS, Pose, Step
from wideturn.tactics.search.gambles import LONGEST_MOVE, Freedom, Motion
from wideturn.tactics.search.graph import ROUND, WORST, PoseGraph
from wideturn.tactics.search.window import Array

_COLUMNS = 8
"""Sixteen bytes are as quick to look up as two."""
_DEAREST = 4
"""The most squares that one step costs, and so the layers that are needed at a time."""
_LAYERS = 2 * _DEAREST
_AT_ONCE = 4096
"""So many values of a layer are worked out at a time, which stay in the processor's cache."""


class _Exits(NamedTuple):
    """Straight on and both swerves, from each pose and number of swerves."""

    leads: list[Array]
    """Where in the layers before each leads: with one square left, with two, and so on."""
    tolls: list[Array]
    crashes: Array
    """The poses from which straight on rams something."""
    edges: Array
    """Those from which it leads out of the search."""


class _Chunk(NamedTuple):
    """A part of a layer, and what it takes to work it out."""

    span: slice
    leads: Array
    tolls: Array | None
    offers: Array
    """Room for the value of each step."""


class BestMove:
    def __init__(self, graph: PoseGraph, places: Array, reluctance: float = 0) -> None:
        """It knows only the poses at these `places` of the graph, and its arrays are of those.

        `reluctance` is the rounds that a turn counts for.
        """
        self.graph, self.places, self.size = graph, places, len(places)
        self._numbers = np.full(graph.size, -1, np.intp)
        self._numbers[places] = np.arange(self.size)
        self._facings = places // graph.window.squares
        self._reluctance = round(reluctance * ROUND)
        self._exits: dict[bool, _Exits] = {}
        self._turns = np.stack([self._leads_to(step, False) for step in TURNS])
        tolls = np.stack([self._toll(step, False) for step in TURNS])
        self._turn_tolls = tolls * (self._turns >= 0)
        self._tolled = any(link.toll is not None for link in graph.links.values())

    def without_tolls(self) -> "BestMove":
        twin = copy(self)
        twin._tolled = False
        return twin

    def number(self, pose: Pose) -> int:
        """Its place in the arrays, or -1."""
        window = self.graph.window
        return int(self._numbers[window.place(pose)]) if window.holds(pose) else -1

    def span(self, first: int, last: int) -> slice:
        """The poses of these facings."""
        return slice(*map(int, np.searchsorted(self._facings, (first, last + 1))))

    @property
    def edges(self) -> Array:
        """The poses from which straight on leads out of the search."""
        return self._exits_for(False).edges

    def best(
        self, motions: Iterable[Motion], ends: Callable[[Motion], Array], crash: Array
    ) -> dict[Motion, Array]:
        """The value of each move from every pose. `crash` is that of ramming something there."""
        kinds: dict[Freedom, list[Motion]] = defaultdict(list)
        found = {}
        for motion in sorted(set(motions), key=lambda motion: -motion.squares):
            if motion.squares or motion.freedom is Freedom.TURN:
                kinds[motion.freedom].append(motion)
            else:
                found[motion] = ends(motion)
        # A move that may turn needs the values of one that may not, so they come free with it.
        turning = {m._replace(freedom=Freedom.SWERVE) for m in kinds.get(Freedom.TURN, ())}
        kinds[Freedom.SWERVE] = [m for m in kinds[Freedom.SWERVE] if m not in turning]
        for freedom, alike in kinds.items():
            for first in range(0, len(alike), _COLUMNS):
                batch = alike[first : first + _COLUMNS]
                columns = np.zeros((self.size, 1 << (len(batch) - 1).bit_length()), np.int16)
                for column, motion in enumerate(batch):
                    columns[:, column] = ends(motion)
                layers = self._layers(columns, crash, batch[0].squares, freedom)
                for left, (own, turned) in enumerate(layers):
                    for column, motion in enumerate(batch):
                        if motion.squares == left:
                            found[motion] = own[: self.size, column].copy()
                            if freedom is Freedom.TURN:
                                unturned = motion._replace(freedom=Freedom.SWERVE)
                                found[unturned] = turned[: self.size, column].copy()
        return found

    def steps(self, leg: Leg, ends: Array, crash: Array) -> list[Step]:
        """The best path. The rules say which steps are on offer, and straight wins a tie."""
        squares, place = min(leg.squares, LONGEST_MOVE), self.graph.window.place
        freedom = Freedom.of(leg.may_swerve, leg.may_turn, leg.backward)
        both = self._layers(ends[:, None], crash, squares, freedom)
        layers = [(own[:, 0].copy(), turned[:, 0].copy()) for own, turned in both]

        def worth(stride: Stride) -> tuple[int, bool]:
            (pose, spent, odd), before = stride.after, stride.before.pose
            link = self.graph.links[stride.step, leg.backward]
            if link.barred[place(before)]:
                straight = stride.step is Step.STRAIGHT
                return int(crash[self.number(before)]) if straight else 2 * WORST, True
            if (there := self.number(pose)) < 0:
                return 2 * WORST, True
            layer = layers[max(squares - spent, 0)][pose.facing is not leg.pose.facing]
            toll = 0 if link.toll is None else int(link.toll[place(before)])
            toll += self._reluctance * (stride.step in TURNS)
            return int(layer[odd * self.size + there]) + toll, False

        path, at = [], leg.start
        while (strides := leg.next_strides(at)) and at.spent <= squares:
            value, stride = min(zip(map(worth, strides), strides, strict=True), key=lambda v: v[0])
            may_end = strides[0].step is not Step.STRAIGHT
            if may_end and (int(ends[self.number(at.pose)]), False) <= value:
                break
            path.append(stride.step)
            if value[1]:
                break
            at = stride.after
        return path

    def _layers(
        self, ends: Array, crash: Array, squares: int, freedom: Freedom
    ) -> Iterator[tuple[Array, Array]]:
        """For 0, 1, 2 ... squares left: the layer before any turn, and that after it.

        Each is good only until the next is asked for.
        """
        exits, (size, columns) = self._exits_for(freedom is Freedom.REVERSE), ends.shape
        steps, states = (1, size) if freedom is Freedom.STRAIGHT else (3, 2 * size)
        stops = [crash[exits.crashes, None].repeat(columns, 1), ends[exits.edges]]
        start = np.concatenate([ends, ends, *stops, np.full((1, columns), WORST, np.int16)])
        # The newest layer comes first, so that a step leads a fixed way further into its stack.
        stacks = np.empty((1 + (freedom is Freedom.TURN), _LAYERS, *start.shape), np.int16)
        stacks[:, :, states:], at = start[states:], _LAYERS - _DEAREST
        stacks[:, at] = start
        plain, turning = stacks[0], stacks[-1]
        chunks = self._chunks(freedom, columns, steps, states)
        turns = self._turning(columns, len(start) - 1) if freedom is Freedom.TURN else None
        turned = None
        for left in range(squares + 1):
            if left and not at:
                stacks[:, -_DEAREST:, :states] = stacks[:, :_DEAREST, :states]
                at = _LAYERS - _DEAREST
            for stack in stacks if left else ():
                before, layer = stack[at:].reshape(-1, columns), stack[at - 1]
                for span, leads, tolls, offers in chunks[min(left, len(chunks)) - 1]:
                    _least(before.take(leads, 0, offers, "wrap"), tolls, layer[span])
            at -= bool(left)
            if turns:
                if turned is None or not self.graph.leg.turn_ends_move:
                    turned = turns(plain[at])
                np.minimum(turning[at, :states], turned, out=turning[at, :states])
            yield turning[at], plain[at]

    def _chunks(
        self, freedom: Freedom, columns: int, steps: int, states: int
    ) -> list[list[_Chunk]]:
        """With one square left, with two, and so on."""
        exits = self._exits_for(freedom is Freedom.REVERSE)
        room = np.empty(steps * _AT_ONCE * columns, np.int16)

        def chunk(first: int, leads: Array, tolls: Array) -> _Chunk:
            span = slice(first, min(first + _AT_ONCE, states))
            own, dues = np.ascontiguousarray(leads[:steps, span]), tolls[:steps, span]
            offers = room[: own.size * columns].reshape(*own.shape, columns)
            return _Chunk(
                span, own, _widened(dues, columns) if self._tolled and dues.any() else None, offers
            )

        return [
            [chunk(first, *both) for first in range(0, states, _AT_ONCE)]
            for both in zip(exits.leads, exits.tolls, strict=True)
        ]

    def _turning(self, columns: int, nowhere: int) -> Callable[[Array], Array]:
        """From the layer after a turn, the value of the better turn from each pose."""
        odd = self._turns + self.size
        leads = np.where(np.tile(self._turns < 0, 2), nowhere, np.hstack([self._turns, odd]))
        tolls = _widened(np.tile(self._turn_tolls, 2), columns) if self._tolled else None
        offers = np.empty((*leads.shape, columns), np.int16)

        def turn(layer: Array) -> Array:
            _least(layer.take(leads, 0, offers, "wrap"), tolls, offers[0])
            return np.asarray(np.add(offers[0], self._reluctance, out=offers[0]))

        return turn

    def _exits_for(self, backward: bool) -> _Exits:
        if backward in self._exits:
            return self._exits[backward]
        graph, size, kinds = self.graph, self.size, (Step.STRAIGHT, *SWERVES)
        there = np.stack([self._leads_to(step, backward) for step in kinds])[:, None]
        barred = graph.links[Step.STRAIGHT, backward].barred[self.places]
        crashes, edges = np.flatnonzero(barred), np.flatnonzero((there[0, 0] < 0) & ~barred)
        stops = np.concatenate([crashes, edges])
        nowhere = 2 * size + len(stops)

        # By kind of step, number of swerves before it, and pose.
        prices = np.array([graph.links[step, backward].costs for step in kinds])
        costs = prices[:, :, :1]
        if graph.difficult is not None:
            ahead = np.stack([self._ahead(step, backward) for step in kinds])[:, None]
            costs = np.where(graph.difficult.take(ahead, mode="clip"), prices[:, :, 1:], costs)
        then_odd = np.array([[0, 1], [1, 0], [1, 0]])[:, :, None]
        leads = there + ((costs - 1) * (nowhere + 1) + then_odd * size)
        np.copyto(leads, nowhere, where=there < 0)
        leads[0][:, stops] = 2 * size + np.arange(len(stops))
        tolls = np.stack([self._toll(step, backward) for step in kinds])[:, None] * (there >= 0)
        # With too little left to go straight on, the move ends where it is.
        unpaid = np.full((3, 2, size), nowhere)
        unpaid[0] = np.arange(2 * size).reshape(2, size)
        exits = _Exits([], [], crashes, edges)
        for left in range(1, int(costs.max(initial=1)) + 1):
            paid = np.broadcast_to(costs <= left, leads.shape)
            exits.leads.append(np.where(paid, leads, unpaid).reshape(3, -1))
            exits.tolls.append((tolls * paid).reshape(3, -1))
        self._exits[backward] = exits
        return exits

    def _ahead(self, step: Step, backward: bool) -> Array:
        shifts = np.array(self.graph.links[step, backward].shifts)
        return np.asarray(self.places + shifts[self._facings])

    def _leads_to(self, step: Step, backward: bool) -> Array:
        """The number of the pose, or -1."""
        link = self.graph.links[step, backward]
        there = self._numbers.take(self._ahead(step, backward), mode="clip")
        there[(link.barred | link.leaves)[self.places]] = -1
        return there

    def _toll(self, step: Step, backward: bool) -> Array:
        toll = self.graph.links[step, backward].toll
        return np.zeros(self.size, np.int16) if toll is None else toll[self.places]


def _widened(tolls: Array, columns: int) -> Array:
    """Adding one number to each short row would be ten times slower."""
    wide, due = np.zeros((*tolls.shape, columns), np.int16), np.nonzero(tolls)
    wide[due] = tolls[due][:, None]
    return wide


def _least(offers: Array, tolls: Array | None, best: Array) -> None:
    if tolls is not None:
        offers += tolls
        np.minimum(offers[0], np.int16(WORST), out=offers[0])
    np.minimum(offers[0], offers[-1], out=best)
    if len(offers) > 2:
        np.minimum(best, offers[1], out=best)
