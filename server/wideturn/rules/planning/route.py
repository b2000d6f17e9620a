"""The path to a destination that hits the least."""

import heapq
from collections.abc import Iterable, Sequence
from itertools import count

from wideturn.rules.collision.targets import Sweep
from wideturn.rules.driving.steps import MoveProgress, Stride
from wideturn.rules.model.grid import SWERVES, TURNS, Facing, Pose, Rect, Step
from wideturn.rules.model.regions import Regions
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import is_solid, lies_in
from wideturn.rules.planning.reach import Reach

_PATIENCE = 4000
"""How many states are weighed before the search settles for the best one so far."""

_SOLID, _TARGET = 10**12, 10**7
"""What each weighs against one more contact with a target that is hit anyway."""


def ends_near(reach: Reach, square: Rect, facing: Facing | None = None) -> list[Pose]:
    """The end poses whose leading edge covers this square, or failing that lies nearest to it."""
    leg = reach.leg
    noses = {f: leg.nose(Pose(0, 0, f)) for f in Facing}
    ends = reach.ends()
    ends = [pose for pose in ends if pose.facing is facing] or ends

    def gap(pose: Pose) -> int:
        x, y, width, height = noses[pose.facing]
        east, south = square.x - pose.x - x, square.y - pose.y - y
        dx, dy = max(-east, 0, east - width + 1), max(-south, 0, south - height + 1)
        return dx * dx + dy * dy

    gaps = [gap(pose) for pose in ends]
    least = min(gaps)
    return [pose for pose, own in zip(ends, gaps, strict=True) if own == least]


def route(reach: Reach, ends: Iterable[Pose], targets: Sequence[Thing] = ()) -> list[Step]:
    """Steps to one of these reachable poses: fewest solids, then fewest targets, then straightest.

    It searches backward, and `reach` offers only states that the start leads to, so there are no
    dead ends.
    """
    ends, clear = list(ends), reach.clear_of_solids
    # A way that is shown as clear is then found however soon the search has to settle.
    if clear_ends := [pose for pose in ends if clear.endings(pose)]:
        reach, ends = clear, clear_ends
    harm = _Harm(reach, targets)
    tie = count()
    frontier: list[tuple[int, int, int, int, int, MoveProgress, tuple[Step, ...], int]] = []

    def consider(
        at: MoveProgress, hits: int, met: int, swerves: int, steps: tuple[Step, ...]
    ) -> None:
        detour = swerves + _swerves_needed(reach, at) // reach.leg.scale
        heapq.heappush(frontier, (hits, detour, at.spent, next(tie), swerves, at, steps, met))

    for pose in ends:
        for ending in reach.endings(pose):
            consider(ending, 0, 0, 0, ())
    weighed: set[MoveProgress] = set()
    while True:
        hits, _, _, _, swerves, at, steps, met = heapq.heappop(frontier)
        if at == reach.start:
            return list(steps)
        if len(weighed) > _PATIENCE:
            frontier.clear()
        elif at in weighed:
            continue
        weighed.add(at)
        for stride in reach.strides_into(at):
            swerved = swerves + (stride.step in SWERVES)
            cost, entered = harm.of(stride, met)
            consider(stride.before, hits + cost, met | entered, swerved, (stride.step, *steps))


def plainer(reach: Reach, steps: list[Step], square: Rect, targets: Sequence[Thing]) -> list[Step]:
    """A turn that weaves only to end on this very square gives way to one with no swerve that
    ends next to it, and hits no more. A finger is wider than a square."""
    leg = reach.leg
    if not (set(steps) >= set(SWERVES) and set(steps) & set(TURNS)):
        return steps
    facing, plain = leg.follow(steps)[-1].after.pose.facing, reach.without_swerves
    ends = [
        pose
        for pose in ends_near(plain, square, facing)
        if pose.facing is facing and leg.nose(pose).overlaps(square.grown(leg.scale))
    ]
    if not ends:
        return steps
    harm = _Harm(reach, targets)
    return min(route(plain, ends, targets), steps, key=lambda way: harm.along(leg.follow(way)))


def clearer(reach: Reach, steps: list[Step], square: Rect, targets: Sequence[Thing]) -> list[Step]:
    """A path that hits something only to end on this very square gives way to one that ends next
    to it and hits nothing. A tap on the thing itself is meant."""
    leg, harm = reach.leg, _Harm(reach, targets)
    if harm.along(leg.follow(steps)) < _TARGET or any(lies_in(one, square) for one in targets):
        return steps
    near = square.grown(leg.scale)
    if not (ends := [pose for pose in reach.ends() if leg.nose(pose).overlaps(near)]):
        return steps
    other = route(reach, ends, targets)
    return other if harm.along(leg.follow(other)) < _TARGET else steps


def _swerves_needed(reach: Reach, at: MoveProgress) -> int:
    """A guess, from how far `at` lies off the paths that never swerve."""
    start = reach.start
    origin, spent = start.pose, (at.spent - start.spent) * reach.leg.scale
    fx, fy = reach.leg.heading(origin.facing).vector
    if at.pose.facing is origin.facing:
        dx, dy = at.pose.x - origin.x, at.pose.y - origin.y
        return max(abs(dx * fy - dy * fx), spent - dx * fx - dy * fy)
    if reach.leg.turn_ends_move:
        return 0
    left = at.pose.facing is origin.facing.left
    origin = reach.leg.turn(origin, Step.TURN_LEFT if left else Step.TURN_RIGHT)
    dx, dy = at.pose.x - origin.x, at.pose.y - origin.y
    gx, gy = at.pose.facing.vector
    ahead, across = dx * fx + dy * fy, dx * gx + dy * gy
    return max(abs(ahead + across - spent), -across, -ahead)


class _Harm:
    """What a step hits, as one number. A set of targets is an integer with a bit for each."""

    def __init__(self, reach: Reach, targets: Sequence[Thing]) -> None:
        self._leg = reach.leg
        self._regions = Regions(targets)
        self._bits = {target.id: 1 << number for number, target in enumerate(targets)}
        self._solid = sum(self._bits[target.id] for target in targets if is_solid(target))
        self._known: dict[tuple[Pose, Step], tuple[int, int]] = {}

    def along(self, strides: Iterable[Stride]) -> int:
        whole = met = 0
        for stride in strides:
            cost, entered = self.of(stride, met)
            whole, met = whole + cost, met | entered
        return whole

    def of(self, stride: Stride, met: int) -> tuple[int, int]:
        """Its cost on a path that meets `met` anyway, and the targets that it enters."""
        key = stride.before.pose, stride.step
        if key not in self._known:
            sweep = Sweep.of(self._leg, stride)
            under = self._leg.rig.rect(stride.before.pose)
            hit = [t for t in self._regions.near(sweep.squares.grown(1)) if sweep.meets(t)]
            entered = sum(self._bits[t.id] for t in hit if not lies_in(t, under))
            self._known[key] = len(hit) + _SOLID * self._leg.runs_aground(stride), entered
        contacts, entered = self._known[key]
        fresh = entered & ~met
        solids = (fresh & self._solid).bit_count()
        return _SOLID * solids + _TARGET * fresh.bit_count() + contacts, entered
