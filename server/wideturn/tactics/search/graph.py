"""Every pose in a window of the grid, and what each step from it runs into.

Where a step leads and what it sweeps is asked of the rules once for each rig and facing.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wideturn.rules.collision.targets import Sweep
from wideturn.rules.driving.steps import Leg, MoveProgress, Stride
from wideturn.rules.model.fields import MAX_SPEED
from wideturn.rules.model.grid import SWERVES, TURNS, Facing, Pose, Rect, Rig, Step
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Options
from wideturn.tactics.search.obstacles import Ground, Surcharge
from wideturn.tactics.search.window import FACINGS, Array, Window, overlap

ROUND = 64
"""The value of one round. Values are rounds still to go, in 16 bits, so less is better."""
WORST = 250 * ROUND
"""Half of what 16 bits hold, so that a toll can be added to it."""

STEPS = (
    *((step, False) for step in Step),
    *((step, True) for step in (Step.STRAIGHT, *SWERVES)),
)
"""Each with whether it goes backward."""


def as_value(rounds: Array) -> Array:
    return np.asarray(np.rint((rounds * ROUND).clip(-WORST, WORST)), np.int16)


def sample_strides(leg: Leg, step: Step, backward: bool) -> Iterator[tuple[Leg, Stride]]:
    """This step from the origin on open ground, for each facing."""
    for facing in FACINGS:
        bare = _bare(leg, facing, backward)
        yield bare, bare.take(bare.start, step)


def _bare(leg: Leg, facing: Facing, backward: bool) -> Leg:
    return Leg(
        rig=leg.rig,
        pose=Pose(0, 0, facing),
        distance=MAX_SPEED,
        options=leg.options,
        may_swerve=True,
        may_turn=True,
        backward=backward,
    )


class _Shape(NamedTuple):
    """One step from the origin, at one facing."""

    after: Pose
    squares: Rect
    """Those that count for contacts."""
    kept: Rect | None
    """Those of them that the rig covered before."""
    corners: tuple[Rect, ...]
    between: Rect
    """Where a thin wall can be met. For a swerve this is a little too much ground."""


_Costs = tuple[tuple[int, int], ...]


@lru_cache(64)
def _shapes(rig: Rig, options: Options) -> dict[tuple[Step, bool], tuple[list[_Shape], _Costs]]:
    easy = _bare(
        Leg(rig=rig, pose=Pose(0, 0, Facing.NORTH), distance=0, options=options),
        Facing.NORTH,
        False,
    )
    hard = replace(easy, difficult=(rig.rect(easy.pose).grown(1),))

    def shape(leg: Leg, stride: Stride) -> _Shape:
        sweep, before = Sweep.of(leg, stride), stride.before.pose
        return _Shape(
            stride.after.pose,
            sweep.squares,
            overlap(sweep.squares, rig.rect(before)),
            leg.corners(before, stride.step) if stride.step in SWERVES else (),
            sweep.origin.joined(sweep.origin.moved(sweep.dx, sweep.dy)),
        )

    def costs(step: Step) -> _Costs:
        starts = (MoveProgress(easy.pose, 0, odd) for odd in (False, True) if step not in TURNS)
        return tuple(
            (easy.take(at, step).after.spent, hard.take(at, step).after.spent) for at in starts
        )

    return {
        (step, backward): (
            [shape(*one) for one in sample_strides(easy, step, backward)],
            costs(step),
        )
        for step, backward in STEPS
    }


class _Layer:
    """Weighted blocks, summed under a part of the rig at every pose at once.

    With `fine`, grid lines have entries too, for blocks that have no width or height. Blocks that
    are not `weighted` only say whether there is any.
    """

    def __init__(
        self,
        window: Rect,
        margin: int,
        blocks: Sequence[tuple[Rect, int]],
        fine: bool = False,
        weighted: bool = False,
    ) -> None:
        self._window, self._margin, self._scale = window, margin, 1 + fine
        self._weighted = weighted
        west, north, width, height = window.grown(margin)
        painted = np.zeros((height * self._scale + 2, width * self._scale + 2), np.int32)
        for (x, y, across, down), weight in blocks:
            painted[self._range(y - north, down), self._range(x - west, across)] += weight
        self._sums = painted.cumsum(0, np.int32).cumsum(1, np.int32)
        self._boxes: dict[tuple[int, int], Array] = {}

    def _range(self, start: int, length: int) -> slice:
        scale = self._scale
        first, last = (
            (scale * (start + 1) - 1, scale * (start + length))
            if length
            else (2 * start, 2 * start + 1)
        )
        return slice(max(first + 1, 1), max(last + 1, 1))

    def _box(self, width: int, height: int) -> Array:
        """The sums under a block of this size, wherever it lies."""
        scale, sums = self._scale, self._sums
        _, _, across, down = self._window.grown(self._margin)
        north, south = sums[scale - 1 :: scale], sums[scale * height :: scale]
        rows = south[: down - height + 1] - north[: down - height + 1]
        west, east = rows[:, scale - 1 :: scale], rows[:, scale * width :: scale]
        total: Array = east[:, : across - width + 1] - west[:, : across - width + 1]
        return total if self._weighted else total > 0

    def under(self, part: Rect) -> Array:
        """By row and column."""
        x, y, width, height = part
        if (width, height) not in self._boxes:
            self._boxes[width, height] = self._box(width, height)
        x, y = x + self._margin, y + self._margin
        return self._boxes[width, height][y : y + self._window.height, x : x + self._window.width]


def _stretches(wall: Wall, within: Rect) -> Iterator[Rect]:
    """The squares that a thin wall runs through, and the grid lines that it runs along."""
    (x1, y1), (x2, y2) = wall.start, wall.end
    cuts = {0.0, 1.0}
    for start, end, low, length in (
        (x1, x2, within.x, within.width),
        (y1, y2, within.y, within.height),
    ):
        first, last = max(min(start, end), low), min(max(start, end), low + length)
        if start != end:
            lines = range(math.ceil(first), math.floor(last) + 1)
            cuts.update(round((line - start) / (end - start), 12) for line in lines)
    for before, after in pairwise(sorted(cuts)):
        part = (before + after) / 2
        x, y = x1 + (x2 - x1) * part, y1 + (y2 - y1) * part
        yield Rect.between(math.floor(x), math.floor(y), math.ceil(x), math.ceil(y))


class Link(NamedTuple):
    """One kind of step, from every pose."""

    shifts: tuple[int, ...]
    """For each facing, how many places further on the step leads."""
    barred: Array
    """It rams something solid, or is not allowed."""
    leaves: Array
    """It leads out of the window."""
    toll: Array | None
    """As a value."""
    costs: _Costs
    """In squares: after an even and an odd number of swerves, on easy and on difficult ground."""


class Crossing(NamedTuple):
    """A step that takes a vehicle over the finish line."""

    step: Step
    backward: bool
    pose: Pose
    laps: int


class PoseGraph:
    def __init__(
        self,
        ground: Ground,
        window: Window,
        tolls: Sequence[Surcharge] = (),
        crossings: Sequence[Crossing] = (),
        lap: float = 0,
    ) -> None:
        """`lap` is the rounds that a lap is worth."""
        self.window, self.leg = window, ground.leg
        leg, rect = ground.leg, window.rect
        margin = self._margin = 2 * max(leg.rig) + 1
        near = rect.grown(margin)
        self._solids = self._layer((block, 1) for block in (*leg.solids, *ground.blocks))
        walls = [wall for wall in leg.walls if wall.rect.overlaps(near)]
        stretches = [(part, 1) for wall in walls for part in _stretches(wall, near)]
        self._walls = _Layer(rect, margin, stretches, fine=True) if walls else None
        prices = [(toll.rect, round(toll.rounds * ROUND)) for toll in tolls]
        self._tolls = self._layer(prices, weighted=True)
        self._most = min(max((abs(price) for _, price in prices), default=0), WORST)
        self._rigs = [leg.rig.rect(Pose(0, 0, facing)) for facing in FACINGS]
        self.blocked = self._hits([([rig], [rig]) for rig in self._rigs])
        slowed = self.touching(leg.difficult)
        self.difficult = slowed if slowed.any() else None
        self.links = {key: self._link(*one) for key, one in _shapes(leg.rig, leg.options).items()}
        for step, backward, pose, laps in crossings:
            if window.holds(pose):
                link = self.links[step, backward]
                toll = np.zeros(self.size, np.int16) if link.toll is None else link.toll
                place = window.place(pose)
                price = toll[place] / ROUND - laps * lap
                toll[place] = round(min(max(price * ROUND, -WORST), WORST))
                if link.toll is None:
                    self.links[step, backward] = link._replace(toll=toll)

    @property
    def size(self) -> int:
        return 4 * self.window.squares

    def touching(self, blocks: Iterable[Rect]) -> Array:
        """The poses at which the rig overlaps any of them."""
        if (layer := self._layer((block, 1) for block in blocks)) is None:
            return np.zeros(self.size, np.bool_)
        return np.stack([layer.under(rig) for rig in self._rigs]).ravel()

    def room(self) -> Array:
        """The squares that can be driven straight on from each pose, or very many."""
        barred = self.window.grids(self.links[Step.STRAIGHT, False].barred)
        found = []
        for facing, grid in zip(FACINGS, barred, strict=True):
            dx, dy = facing.vector
            axis, way = (1 if dx else 0), dx + dy
            along = way * self.window.coordinates()[1 - axis]
            stops = np.where(grid, along, along.max() + MAX_SPEED)
            if way > 0:
                nearest = np.flip(np.minimum.accumulate(np.flip(stops, axis), axis), axis)
            else:
                nearest = np.minimum.accumulate(stops, axis)
            found.append((nearest - along).ravel())
        return np.concatenate(found).astype(np.float32)

    def _layer(self, blocks: Iterable[tuple[Rect, int]], weighted: bool = False) -> _Layer | None:
        near = self.window.rect.grown(self._margin)
        seen = [block for block in blocks if near.overlaps(block[0])]
        return _Layer(self.window.rect, self._margin, seen, weighted=weighted) if seen else None

    def _hits(self, by_facing: Iterable[tuple[Iterable[Rect], Iterable[Rect]]]) -> Array:
        """Each has the parts that a solid can be met on, and those for a thin wall."""
        found = np.zeros(self.size, np.bool_)
        for grid, parts in zip(self.window.grids(found), by_facing, strict=True):
            for layer, own in zip((self._solids, self._walls), parts, strict=True):
                for part in own if layer else ():
                    assert layer
                    grid |= layer.under(part)
        return found

    def _link(self, shapes: Sequence[_Shape], costs: _Costs) -> Link:
        window = self.window
        _, _, width, height = window.rect
        barred = self._hits(
            ([one.squares, *one.corners], [one.squares, one.between]) for one in shapes
        )
        leaves, shifts = np.ones(self.size, np.bool_), []
        for number, (grid, shape) in enumerate(zip(window.grids(leaves), shapes, strict=True)):
            x, y, facing = shape.after
            grid[max(-y, 0) : max(height - y, 0), max(-x, 0) : max(width - x, 0)] = False
            shifts.append((FACINGS.index(facing) - number) * window.squares + y * width + x)
        toll = None
        if tolls := self._tolls:
            entered = np.stack(
                [
                    tolls.under(one.squares) - (tolls.under(one.kept) if one.kept else 0)
                    for one in shapes
                ]
            )
            toll = entered.ravel().clip(-self._most, self._most).astype(np.int16)
        return Link(tuple(shifts), barred, leaves, toll, costs)
