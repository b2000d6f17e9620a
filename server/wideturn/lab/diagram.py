"""A diagram: where the vehicle is at each step of the guided walk, and what it meets."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from wideturn.lab.marks import DiagramMark, Point
from wideturn.lab.parameters import LAST_STEP
from wideturn.rules.collision.move import Move
from wideturn.rules.driving.steps import Stride
from wideturn.rules.engine.events import Maneuver
from wideturn.rules.model.grid import Facing, Pose, Rect, Rig
from wideturn.rules.model.space import is_solid
from wideturn.rules.model.terms import total
from wideturn.rules.planning import odds

Bounds = tuple[float, float, float, float]
"""A rect that need not lie on the grid's lines."""

OVERVIEW = 0
"""The step before the walk, which shows the whole picture."""
STEPS = tuple(range(LAST_STEP + 1))


class RigPlacement(NamedTuple):
    """A rig's middle, and its heading in degrees clockwise from north."""

    x: float
    y: float
    angle: float

    @classmethod
    def of(cls, rig: Rig, pose: Pose) -> "RigPlacement":
        return cls(*rig.rect(pose).centre, 90 * list(Facing).index(pose.facing))

    def bounds(self, rig: Rig) -> Bounds:
        sin, cos = (abs(part(math.radians(self.angle))) for part in (math.sin, math.cos))
        across = round(rig.width * cos + rig.length * sin, 3)
        down = round(rig.width * sin + rig.length * cos, 3)
        return self.x - across / 2, self.y - down / 2, across, down


class ContactOdds(Struct, frozen=True):
    """How a thing is met. A ram has no check, so no chance, bonus or CMD."""

    maneuver: Maneuver
    chance: float | None
    bonus: int | None
    cmd: int | None
    dice: str
    balks: bool
    sheltered: bool
    """Whether a solid object is sure to end the move first."""
    reached: float | None = None
    """The chance that a slide gets this far."""

    @classmethod
    def of(cls, found: odds.Forecast, sheltered: bool = False) -> "ContactOdds":
        check = found.check
        return cls(
            maneuver=found.maneuver,
            chance=found.hit if check else None,
            bonus=total(check.bonus) if check else None,
            cmd=check.dc if check else None,
            dice=str(found.dice),
            balks=found.balks,
            sheltered=sheltered,
        )


class Diagram(Struct, frozen=True):
    key: Literal["standard", "wide", "swerves", "slide"]
    title: str
    note: str
    placements: list[RigPlacement]
    """Where the moving vehicle is at each step."""
    verdicts: dict[str, ContactOdds]
    """By the id of each thing that it meets."""
    judged: tuple[int, ...]
    """The steps that show the verdicts."""
    idle: tuple[int, ...]
    """The steps that are about the other diagram."""
    marks: list[DiagramMark]


class Walkthrough(NamedTuple):
    title: str
    walk: list[tuple[str, str]]
    """A heading and one sentence for each step."""
    diagrams: tuple[Diagram, Diagram]
    ground: list[Rect]
    """The squares that the diagrams must show."""

    def frame(self, rig: Rig) -> Bounds:
        """Holds the ground, and the rig wherever it is drawn."""
        rigs = (at.bounds(rig) for diagram in self.diagrams for at in diagram.placements)
        shown: list[Bounds] = [*self.ground, *rigs]
        west, north = min(x for x, *_ in shown), min(y for _, y, *_ in shown)
        east, south = max(x + w for x, _, w, _ in shown), max(y + h for _, y, _, h in shown)
        return west, north, east - west, south - north


def point(rig: Rig, pose: Pose, right: int, ahead: int) -> Point:
    """A corner between squares, as the driver sees it."""
    return rig.place(pose, Rect(right, ahead, 0, 0))[:2]


def verdicts(move: Move, strides: Iterable[Stride]) -> dict[str, ContactOdds]:
    """How each thing on a path is first met."""
    met, stopped = dict[str, ContactOdds](), False
    for stride in strides:
        forecasts, earlier = odds.survey(move, [stride]), stopped
        stopped |= any(math.isclose(found.stands, 1) and not found.wide for found in forecasts)
        for found in forecasts:
            sheltered = earlier if is_solid(found.target) else stopped
            met.setdefault(found.target.id, ContactOdds.of(found, sheltered))
    return met
