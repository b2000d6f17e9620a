"""The best that one move can do, from every pose at once.

Given what each end pose is worth, it works backward a square at a time. Values are rounds still
to go, in 16 bits, so less is better.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from wideturn.rules.driving.steps import Leg, Stride
from wideturn.rules.model.grid import SWERVES, TURNS, Step
from wideturn.tactics.chart import Array, Chart, Link
from wideturn.tactics.handling import LONGEST_MOVE, Freedom, Way

ROUND = 64
"""The value of one round."""
WORST = 250 * ROUND
"""Half of what 16 bits hold, so that a toll can be added to it."""

Layer = tuple[Array, Array]
"""With so many squares left: the values after an even and after an odd number of swerves."""


def as_value(rounds: Array) -> Array:
    return np.asarray(np.rint((rounds * ROUND).clip(-WORST, WORST)), np.int16)


class Steering:
    def __init__(self, chart: Chart, crash: Array) -> None:
        """`crash` is the value of ramming something solid from each pose."""
        self.chart = chart
        self._free = np.where(chart.blocked, 0, -1).astype(np.int16)
        self._ceiling = np.full(chart.size, WORST, np.int16)
        crash = crash & self._free
        self._floors, self._tolls = {}, {}
        for key, link in chart.links.items():
            floor = np.where(link.barred, crash, np.int16(-WORST))
            floor[link.leaves] = WORST
            self._floors[key] = floor
            self._tolls[key] = None if link.toll is None else as_value(link.toll)
        self._edges = {
            back: np.flatnonzero(chart.links[Step.STRAIGHT, back].leaves) for back in (False, True)
        }

    def best(self, ways: Iterable[Way], ends: Callable[[Way], Array]) -> dict[Way, Array]:
        """The value of each move from every pose. Moves of a kind are worked out together."""
        kinds: dict[Freedom, list[Way]] = defaultdict(list)
        for way in sorted(set(ways), key=lambda way: -way.squares):
            kinds[way.freedom].append(way)
        found = {}
        # A move that may turn needs the values of one that may not, so they come free with it.
        turning = {way._replace(freedom=Freedom.SWERVE) for way in kinds.get(Freedom.TURN, ())}
        kinds[Freedom.SWERVE] = [way for way in kinds[Freedom.SWERVE] if way not in turning]
        for freedom, alike in kinds.items():
            if not alike:
                continue
            stacked = np.stack([ends(way) for way in alike])
            layers = self._layers(stacked, [way.squares for way in alike], freedom)
            for left, (own, turned) in enumerate(layers):
                for row, way in enumerate(alike):
                    if way.squares == left:
                        found[way] = own[0][row].copy()
                        if freedom is Freedom.TURN:
                            found[way._replace(freedom=Freedom.SWERVE)] = turned[0][row].copy()
        return found

    def steps(self, leg: Leg, ends: Array) -> list[Step]:
        """The best path. The rules say which steps are on offer, and straight wins a tie."""
        squares, place = min(leg.squares, LONGEST_MOVE), self.chart.window.place
        freedom = Freedom.of(leg.may_swerve, leg.may_turn, leg.backward)
        layers = list(self._layers(ends[None], [squares], freedom))

        def worth(stride: Stride) -> tuple[int, bool]:
            key, (pose, spent, odd) = (stride.step, leg.backward), stride.after
            here, toll = place(stride.before.pose), self._tolls[key]
            if not self.chart.window.holds(pose):
                return WORST, True
            layer = layers[max(squares - spent, 0)][pose.facing is not leg.pose.facing]
            value = int(layer[odd][0, place(pose)]) + (0 if toll is None else int(toll[here]))
            return max(value, int(self._floors[key][here])), self.chart.links[key].barred[here]

        path, at = [], leg.start
        while (strides := leg.next_strides(at)) and at.spent <= squares:
            stride = min(strides, key=worth)
            may_end = strides[0].step is not Step.STRAIGHT
            if may_end and (int(ends[place(at.pose)]), False) <= worth(stride):
                break
            path.append(stride.step)
            if worth(stride)[1]:
                break
            at = stride.after
        return path

    def _layers(
        self, ends: Array, squares: Sequence[int], freedom: Freedom
    ) -> Iterator[tuple[Layer, Layer]]:
        """For 0, 1, 2 ... squares left: the values before any turn, and after it.

        Each row of `ends` is for a move of its own, the longest first.
        """
        # A step into something solid takes the greater of its floor and the value there.
        ends = ends & self._free
        swerves = () if freedom is Freedom.STRAIGHT else SWERVES
        backward = freedom is Freedom.REVERSE
        plain: deque[Layer] = deque(maxlen=4)
        turning: deque[Layer] = deque(maxlen=4)
        for left in range(squares[0] + 1):
            rows = ends[: sum(own >= left for own in squares)]
            plain.appendleft(self._layer(rows, plain, swerves, backward))
            if freedom is not Freedom.TURN:
                yield plain[0], plain[0]
                continue
            layer = self._layer(rows, turning, swerves, backward)
            for odd in (False, True):
                turned = rows if self.chart.leg.turn_ends_move else plain[0][odd]
                for step in TURNS:
                    self._offer(layer[odd], (step, False), turned)
            turning.appendleft(layer)
            yield layer, plain[0]

    def _layer(
        self, ends: Array, before: Sequence[Layer], swerves: Sequence[Step], backward: bool
    ) -> Layer:
        """`before` has the layers with one square fewer left, with two, and so on."""
        links, edge, found = self.chart.links, self._edges[backward], []
        for odd in (False, True) if swerves else (False,):
            if not before:
                found.append(ends.copy())
                continue
            straight = links[Step.STRAIGHT, backward]
            best = np.empty_like(ends)
            onward = self._arriving(straight, odd, odd, before, len(ends))
            assert onward is not None
            self._offer(best, (Step.STRAIGHT, backward), onward, first=True)
            if self.chart.difficult is not None and straight.costs[odd][1] > len(before):
                for here, there in straight.parts:  # It cannot pay, so the move may end.
                    np.copyto(best[:, here], ends[:, here], where=self.chart.difficult[there])
            best[:, edge] = ends[:, edge]
            if swerves:
                link = links[swerves[0], backward]
                if (onward := self._arriving(link, odd, not odd, before, len(ends))) is not None:
                    for step in swerves:
                        self._offer(best, (step, backward), onward)
            found.append(best)
        return found[0], found[-1]

    def _arriving(
        self, link: Link, odd: bool, then_odd: bool, before: Sequence[Layer], rows: int
    ) -> Array | None:
        """The value of each pose once a step into it is paid for, if any can be."""
        easy, hard = link.costs[odd]
        if easy > len(before):
            return None
        values = before[easy - 1][then_odd][:rows]
        if self.chart.difficult is None:
            return values
        slowed = before[hard - 1][then_odd][:rows] if hard <= len(before) else np.int16(WORST)
        return np.where(self.chart.difficult, slowed, values)

    def _offer(
        self, best: Array, key: tuple[Step, bool], onward: Array, first: bool = False
    ) -> None:
        """Lowers `best` to what this step leads to."""
        floor, toll = self._floors[key], self._tolls[key]
        for here, there in self.chart.links[key].parts:
            values = onward[:, there]
            if toll is not None:
                values = values + toll[here]
                if first:
                    np.minimum(values, self._ceiling[here], out=values)
            if first:
                np.maximum(values, floor[here], out=best[:, here])
            else:
                np.minimum(best[:, here], np.maximum(values, floor[here]), out=best[:, here])
