"""Everywhere that a move can end.

A galley has thousands of end poses and many times more ways to them, so whole sets of poses step
at once: a set is one big integer, with a bit for each square of a window around the start. Each
facing has its own window, placed so that turning leaves a pose's bit where it is.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import repeat
from operator import or_

from wideturn.rules.driving.steps import Leg, MoveProgress, Stride
from wideturn.rules.driving.turning import turning_area
from wideturn.rules.model.cached import cached
from wideturn.rules.model.grid import FEET, SWERVES, TURNS, Facing, Pose, Rect, Step
from wideturn.rules.planning.pegs import Pegs, pegs_of, shared_corners

Layers = dict[tuple[int, bool], int]
"""The poses that can be reached, by squares spent and by whether the swerves so far are odd."""

_RUN = re.compile("1+")


class _Window:
    """The poses of one facing."""

    def __init__(self, leg: Leg, centre: Pose, radius: int) -> None:
        self.facing = centre.facing
        self.side = 2 * radius + 3
        self.x, self.y = centre.x - radius - 1, centre.y - radius - 1
        self.steps = (Step.STRAIGHT, *SWERVES) if leg.may_swerve else (Step.STRAIGHT,)
        self.offsets = {step: leg.offset(self.facing, step) for step in self.steps}
        self.shifts = {step: dy * self.side + dx for step, (dx, dy) in self.offsets.items()}
        origin = Pose(0, 0, self.facing)
        self.difficult = self.touching([leg.rig.rect(origin)], leg.difficult)
        self.barred = {
            step: self.touching(leg.corners(origin, step), leg.solids) if step in SWERVES else 0
            for step in self.steps
        }
        self.blocked = self.blocked_turns = 0
        """Poses that are left out: to be at, and to turn into."""
        self.layers: Layers = {}
        self.ends = 0

    def bit(self, pose: Pose) -> int:
        x, y = pose.x - self.x, pose.y - self.y
        return 1 << y * self.side + x if 0 <= x < self.side and 0 <= y < self.side else 0

    def twin(self) -> "_Window":
        twin = object.__new__(_Window)
        vars(twin).update(vars(self))
        return twin

    def stepped(self, poses: int, step: Step, sign: int = 1) -> int:
        shift = sign * self.shifts[step]
        return poses << shift if shift > 0 else poses >> -shift

    def runs(self) -> Iterator[tuple[int, int, int]]:
        """The end poses, as (x, y, how many in a row eastward)."""
        # The window's rim is never reached, so no run wraps into the next row.
        for run in _RUN.finditer(f"{self.ends:b}"[::-1]):
            y, x = divmod(run.start(), self.side)
            yield self.x + x, self.y + y, run.end() - run.start()

    def bar_walls(self, body: Rect, pegs: Pegs) -> None:
        """Bars the steps that would meet a thin wall between one pose and the next."""
        self.barred = dict(self.barred)
        for step, offset in self.offsets.items():
            after = body.moved(*offset)
            if step in SWERVES:
                self.barred[step] |= self.touching([shared_corners(body, after)], pegs.corners)
            elif not body.overlaps(after):
                self.barred[step] |= self.touching([body.joined(after)], pegs.squares)

    def touching(self, parts: Iterable[Rect], blocks: Sequence[Rect]) -> int:
        """The poses at which any of these parts of the rig overlaps any of the blocks."""
        if not blocks:
            return 0
        side, found = self.side, 0
        for px, py, part_width, part_height in parts:
            dx, dy = px + self.x, py + self.y
            for x, y, width, height in blocks:
                # Clipped without `min` and `max`, whose calls would take much of the time.
                west, east = x - dx - part_width + 1, x - dx + width
                north, south = y - dy - part_height + 1, y - dy + height
                if west < east and west < side and east > 0:
                    west, east = west if west > 0 else 0, east if east < side else side
                    squares = (1 << east) - (1 << west)
                    north, south = north if north > 0 else 0, south if south < side else side
                    if north < south:
                        found |= squares * _column(side, south - north) << north * side
        return found


@lru_cache(1024)
def _column(side: int, height: int) -> int:
    """The first square of so many rows. Multiplied by a row's squares, it repeats them."""
    return sum(1 << row * side for row in range(height))


class Reach:
    """Every way that the rest of a move can go, from its start or from part-way."""

    def __init__(self, leg: Leg, start: MoveProgress | None = None) -> None:
        self.leg = leg
        self.start = start = start or leg.start
        radius = (leg.squares - start.spent) * leg.scale
        self._ahead = ahead = _Window(leg, start.pose, radius)
        self._windows = {ahead.facing: ahead}
        self._turns: dict[Facing, Step] = {}
        for step in TURNS if leg.may_turn else ():
            if stride := leg.attempt(start, step):
                window = _Window(leg, stride.after.pose, radius)
                self._windows[window.facing] = window
                self._turns[window.facing] = step
        self._spread_all()

    @cached
    def clear_of_solids(self) -> "Reach":
        """Only the ways that ram no solid object, and keep off the wrong ground."""
        leg, start = self.leg, self.leg.rig.rect(self.leg.pose)
        if not (leg.solids or leg.walls or leg.shore or leg.ships):
            return self
        ground = start.grown(leg.distance // FEET + max(leg.rig) + 1)
        # What lies under the rig at the start is left alone, except by a wide turn.
        under = {wall: wall.crosses(start) for wall in leg.walls}
        pegs = pegs_of((wall for wall in under if not under[wall]), ground)
        blocks = [solid for solid in (*leg.solids, *leg.ships) if not solid.overlaps(start)]
        blocks += [*pegs.squares, *leg.shore]
        twin = self._twin()
        for facing, window in twin._windows.items():
            body = leg.rig.rect(Pose(0, 0, facing))
            window.blocked = window.blocked_turns = window.touching([body], blocks)
            if leg.walls:
                window.bar_walls(body, pegs)
        ahead, origin = twin._ahead, Pose(0, 0, leg.pose.facing)
        walls = pegs.squares
        if leg.options.wide_turns:
            walls = walls + pegs_of(filter(under.get, under), ground).squares
        for facing, step in self._turns.items():
            window, left = twin._windows[facing], step is Step.TURN_LEFT
            if leg.options.wide_turns:
                area = turning_area(leg.rig, origin, left)
                window.blocked_turns = ahead.touching(
                    [area], [*leg.solids, *leg.ships, *walls, *leg.shore]
                )
            window.blocked_turns |= ahead.touching([leg.seam(origin, step)], walls)
        if not (self._turns or leg.walls or ahead.blocked & reduce(or_, ahead.layers.values())):
            return self
        return twin._spread_all()

    @cached
    def without_swerves(self) -> "Reach":
        twin = self._twin()
        for window in twin._windows.values():
            window.steps = (Step.STRAIGHT,)
        return twin._spread_all()

    def _twin(self) -> "Reach":
        twin = object.__new__(Reach)
        twin.leg, twin.start, twin._turns = self.leg, self.start, self._turns
        twin._windows = {facing: window.twin() for facing, window in self._windows.items()}
        twin._ahead = twin._windows[self._ahead.facing]
        return twin

    def _spread_all(self) -> "Reach":
        ahead, start = self._ahead, self.start
        self._spread(ahead, {(start.spent, start.odd_swerves): ahead.bit(start.pose)})
        for facing in self._turns:
            window = self._windows[facing]
            seeds = {key: poses & ~window.blocked_turns for key, poses in ahead.layers.items()}
            if self.leg.turn_ends_move:
                window.ends = reduce(or_, seeds.values())
            else:
                self._spread(window, seeds)
        return self

    def _spread(self, window: _Window, seeds: Layers) -> None:
        last = self.leg.squares
        layers = window.layers = dict(seeds)
        cost, free, difficult = self.leg.base_cost, ~window.blocked, window.difficult
        barred, shifts = window.barred, window.shifts
        moves = [
            (odd, odd ^ (step in SWERVES), cost(step, odd), ~barred[step], shifts[step])
            for odd in (False, True)
            for step in window.steps
        ]
        for spent in range(self.start.spent, last):
            for odd, odd_after, price, unbarred, shift in moves:
                if poses := layers.get((spent, odd), 0) & unbarred:
                    moved = (poses << shift if shift > 0 else poses >> -shift) & free
                    slow = moved & difficult
                    if (quick := moved ^ slow) and spent + price <= last:
                        key = spent + price, odd_after
                        layers[key] = layers.get(key, 0) | quick
                    if slow and spent + 2 * price <= last:
                        key = spent + 2 * price, odd_after
                        layers[key] = layers.get(key, 0) | slow
        window.ends = reduce(or_, (poses for _, poses in self._finished(window)))

    def _finished(self, window: _Window) -> Iterator[tuple[tuple[int, bool], int]]:
        """The layers' poses that cannot pay for one more straight step."""
        last = self.leg.squares
        stuck = window.stepped(window.difficult, Step.STRAIGHT, -1)
        for odd in (False, True):
            yield (last, odd), window.layers.get((last, odd), 0)
            yield (last - 1, odd), window.layers.get((last - 1, odd), 0) & stuck

    def ends(self) -> list[Pose]:
        # tuple.__new__ skips the named tuple's constructor, which would take most of the time.
        return [
            tuple.__new__(Pose, pose)
            for window in self._windows.values()
            for x, y, count in window.runs()
            for pose in zip(range(x, x + count), repeat(y), repeat(window.facing))
        ]

    def noses(self) -> dict[Facing, list[Rect]]:
        """The squares on which the rig's leading edge can end, for each facing."""
        found = {}
        for facing, window in self._windows.items():
            dx, dy, width, height = self.leg.nose(Pose(0, 0, facing))
            found[facing] = [
                Rect(x + dx, y + dy, width + count - 1, height) for x, y, count in window.runs()
            ]
        return found

    def endings(self, pose: Pose) -> list[MoveProgress]:
        """The ways in which a move can be over at this pose."""
        window = self._windows.get(pose.facing)
        if not window or not window.ends & (bit := window.bit(pose)):
            return []
        if window is not self._ahead and self.leg.turn_ends_move:
            return [MoveProgress(pose, self.leg.squares)]
        return [MoveProgress(pose, *key) for key, poses in self._finished(window) if poses & bit]

    def strides_into(self, at: MoveProgress) -> Iterator[Stride]:
        """Every step that leads to `at` and can itself be reached from the start."""
        window, ahead = self._windows[at.pose.facing], self._ahead
        bit = window.bit(at.pose)
        if window is not ahead:
            x, y = at.pose.x - window.x + ahead.x, at.pose.y - window.y + ahead.y
            pose = Pose(x, y, ahead.facing)
            keys = ahead.layers if self.leg.turn_ends_move else [(at.spent, at.odd_swerves)]
            for key in keys:
                if ahead.layers.get(key, 0) & bit & ~window.blocked_turns:
                    yield Stride(self._turns[window.facing], MoveProgress(pose, *key), at)
        for step in window.steps:
            dx, dy = window.offsets[step]
            odd = at.odd_swerves ^ (step in SWERVES)
            spent = at.spent - self.leg.base_cost(step, odd) * (2 if window.difficult & bit else 1)
            origin = window.stepped(bit, step, -1)
            if window.layers.get((spent, odd), 0) & origin and not window.barred[step] & origin:
                yield Stride(step, MoveProgress(at.pose.moved(-dx, -dy), spent, odd), at)
