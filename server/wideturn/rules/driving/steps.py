"""The steps of a move: which are legal, what they cost, and where they lead."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from wideturn.rules.driving.turning import front_seam, turned, turning_area
from wideturn.rules.model.cached import cached
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import FEET, SWERVES, TURNS, Facing, Pose, Rect, Rig, Step
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.regions import Regions
from wideturn.rules.model.scene import Diagonals, Options


class MoveProgress(NamedTuple):
    """How far a move has come."""

    pose: Pose
    spent: int = 0
    """In steps."""
    odd_swerves: bool = False


class Stride(NamedTuple):
    """One step, taken."""

    step: Step
    before: MoveProgress
    after: MoveProgress


@dataclass(frozen=True, kw_only=True)
class Leg:
    """What one move allows, judged on the scene as it stood when the move began."""

    rig: Rig
    pose: Pose
    distance: int
    options: Options
    may_swerve: bool = False
    may_turn: bool = False
    backward: bool = False
    slide: bool = False
    solids: tuple[Rect, ...] = ()
    walls: tuple[Wall, ...] = ()
    difficult: tuple[Rect, ...] = ()
    shore: tuple[Rect, ...] = ()
    """The ground that stops it."""
    ships: tuple[Rect, ...] = ()
    """The vehicles that stop it."""
    scale: int = 1
    """The squares of one step."""
    pivots: bool = False

    @cached
    def start(self) -> MoveProgress:
        return MoveProgress(self.pose)

    @cached
    def squares(self) -> int:
        """The steps that it has to spend."""
        return self.distance // self.step_feet

    @cached
    def step_feet(self) -> int:
        return self.scale * FEET

    @cached
    def _filed_walls(self) -> Regions:
        return Regions(self.walls)

    def walls_near(self, ground: Rect) -> list[Wall]:
        """A map has thousands, and every step of every path that is tried asks."""
        return [one for one in self._filed_walls.near(ground) if isinstance(one, Wall)]

    def nose(self, pose: Pose) -> Rect:
        """The squares that lead the way."""
        return self.rig.nose(pose, self.backward, self.scale)

    @property
    def turn_ends_move(self) -> bool:
        return self.options.wide_turns and self.options.wide_turn_ends_move

    def heading(self, facing: Facing) -> Facing:
        """The direction of travel."""
        return facing.opposite if self.backward else facing

    def offset(self, facing: Facing, step: Step) -> tuple[int, int]:
        dx, dy = self.heading(facing).vector
        if step is Step.STRAIGHT:
            return dx * self.scale, dy * self.scale
        sx, sy = (facing.left if step is Step.LEFT else facing.right).vector
        return (dx + sx) * self.scale, (dy + sy) * self.scale

    def base_cost(self, step: Step, odd_swerves: bool) -> int:
        second = odd_swerves and step in SWERVES
        return 2 if second and self.options.diagonals is Diagonals.ALTERNATING else 1

    def corners(self, pose: Pose, step: Step) -> tuple[Rect, Rect]:
        """The two squares that a swerve brushes without covering them before or after."""
        x, y, width, height = self.rig.rect(pose)
        dx, dy = self.offset(pose.facing, step)
        side = self.scale
        return (
            Rect(x + width if dx > 0 else x - side, y if dy > 0 else y + height - side, side, side),
            Rect(x if dx > 0 else x + width - side, y + height if dy > 0 else y - side, side, side),
        )

    def turn(self, pose: Pose, step: Step) -> Pose:
        return turned(self.rig, pose, step is Step.TURN_LEFT, self.options.wide_turns, self.pivots)

    def area(self, stride: Stride) -> Rect | None:
        """The turning area, if this is a wide turn."""
        if stride.step in TURNS and self.options.wide_turns:
            return turning_area(self.rig, stride.before.pose, stride.step is Step.TURN_LEFT)
        return None

    def seam(self, pose: Pose, step: Step) -> Rect:
        """Where a turn passes from its old squares to its new ones."""
        if self.pivots and not self.options.wide_turns:
            return self.nose(pose)
        return front_seam(self.rig, pose, step is Step.TURN_LEFT)

    def runs_aground(self, stride: Stride) -> bool:
        if not self.shore:
            return False
        return (self.area(stride) or self.rig.rect(stride.after.pose)).overlaps_any(self.shore)

    def is_difficult(self, pose: Pose) -> bool:
        return self.rig.rect(pose).overlaps_any(self.difficult)

    def take(self, at: MoveProgress, step: Step) -> Stride:
        """Refuses a step that the outcome forbids or that is not paid for."""
        has_turned = at.pose.facing is not self.pose.facing
        if step in TURNS:
            if not self.may_turn:
                raise Refusal("path", "Only a successful Turn lets the vehicle turn.")
            if has_turned:
                raise Refusal("path", "A vehicle turns only once in a move.")
            spent = self.squares if self.turn_ends_move else at.spent
            return Stride(step, at, MoveProgress(self.turn(at.pose, step), spent, at.odd_swerves))
        if has_turned and self.turn_ends_move:
            raise Refusal("path", "A wide turn ends the move.")
        if step in SWERVES:
            if not self.may_swerve:
                raise Refusal("path", "The vehicle can only go straight on this move.")
            if self.solids and self._brushes_a_solid(at.pose, step):
                raise Refusal("path", "A vehicle cannot swerve past a solid corner.")
        pose = at.pose.moved(*self.offset(at.pose.facing, step))
        cost = self.base_cost(step, at.odd_swerves)
        if self.difficult and self.is_difficult(pose):
            cost *= 2
        if at.spent + cost > self.squares:
            left = (self.squares - at.spent) * self.step_feet
            raise Refusal(
                "path", f"That step costs {cost * self.step_feet} ft, and {left} ft are left."
            )
        return Stride(
            step, at, MoveProgress(pose, at.spent + cost, at.odd_swerves ^ (step in SWERVES))
        )

    def _brushes_a_solid(self, pose: Pose, step: Step) -> bool:
        one, other = self.corners(pose, step)
        return one.overlaps_any(self.solids) or other.overlaps_any(self.solids)

    def attempt(self, at: MoveProgress, step: Step) -> Stride | None:
        try:
            return self.take(at, step)
        except Refusal:
            return None

    def next_strides(self, at: MoveProgress) -> list[Stride]:
        steps = Step if self.may_turn else (Step.STRAIGHT, *SWERVES)
        return [stride for step in steps if (stride := self.attempt(at, step))]

    def follow(self, steps: Iterable[Step]) -> list[Stride]:
        """The whole move: these steps, then straight on. Refuses an illegal step."""
        strides, at = [], self.start
        for number, step in enumerate(steps, 1):
            try:
                strides.append(self.take(at, step))
            except Refusal as why:
                raise Refusal("path", f"Step {number} ({step.label}): {why.message}") from None
            at = strides[-1].after
        return strides + self.salvage(at, ())

    def salvage(self, at: MoveProgress, steps: Iterable[Step]) -> list[Stride]:
        """The rest of a move: these steps for as long as they are legal, then straight on."""
        strides = []
        for step in steps:
            if not (stride := self.attempt(at, step)):
                break
            strides.append(stride)
            at = stride.after
        return strides + (self._straight_through if at is self.start else self._straight_on(at))

    @cached
    def _straight_through(self) -> list[Stride]:
        return self._straight_on(self.start)

    def _straight_on(self, at: MoveProgress) -> list[Stride]:
        strides = []
        while at.spent < self.squares and (stride := self.attempt(at, Step.STRAIGHT)):
            strides.append(stride)
            at = stride.after
        return strides
