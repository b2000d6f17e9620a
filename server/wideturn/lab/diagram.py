"""A diagram: marks on the grid, each with the steps of the guided walk that show it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, NamedTuple

from wideturn.lab.parameters import LAST_STEP
from wideturn.rules.collision.move import Move
from wideturn.rules.collision.targets import is_solid
from wideturn.rules.driving.steps import Stride
from wideturn.rules.engine.dice import total
from wideturn.rules.model.grid import Facing, Pose, Rect, Rig
from wideturn.rules.planning import odds

View = dict[str, Any]
Point = tuple[float, float]

OVERVIEW = 0
"""The step before the walk, which shows the whole picture."""
STEPS = range(LAST_STEP + 1)


class Placement(NamedTuple):
    """A rig's middle, and its heading in degrees clockwise from north."""

    x: float
    y: float
    angle: float

    @classmethod
    def of(cls, rig: Rig, pose: Pose) -> "Placement":
        return cls(*rig.rect(pose).centre, 90 * list(Facing).index(pose.facing))


@dataclass
class Diagram:
    key: str
    title: str
    note: str
    spots: list[Placement]
    """Where the moving vehicle is at each step."""
    verdicts: dict[str, View]
    """By the id of each thing that it meets."""
    judged: list[int]
    """The steps that show the verdicts."""
    idle: list[int]
    """The steps that are about the other diagram."""
    marks: list[View] = field(default_factory=list)

    def mark(self, mark: str, steps: Iterable[int], **fields: Any) -> None:
        self.marks.append({"mark": mark, "steps": list(steps), **fields})


class Lesson(NamedTuple):
    title: str
    walk: list[tuple[str, str]]
    """A heading and one sentence for each step."""
    diagrams: tuple[Diagram, Diagram]
    ground: list[Rect]
    """All that the diagrams must show."""

    @property
    def frame(self) -> Rect:
        return reduce(Rect.joined, self.ground)


def point(rig: Rig, pose: Pose, right: int, ahead: int) -> Point:
    """A corner between squares, as the driver sees it."""
    return rig.place(pose, Rect(right, ahead, 0, 0))[:2]


def verdict(found: odds.Forecast) -> View:
    return {
        "maneuver": found.maneuver,
        "chance": found.hit if found.check else None,
        "bonus": total(found.check.bonus) if found.check else None,
        "cmd": found.check.dc if found.check else None,
        "dice": str(found.dice),
        "balks": found.balks,
    }


def verdicts(move: Move, strides: Iterable[Stride]) -> dict[str, View]:
    """How each thing on a path is first met, unless a solid object is sure to end the move."""
    met, stopped = dict[str, View](), False
    for stride in strides:
        forecasts, earlier = odds.survey(move, [stride]), stopped
        stopped |= any(math.isclose(found.stands, 1) and not found.wide for found in forecasts)
        for found in forecasts:
            sheltered = earlier if is_solid(found.target) else stopped
            met.setdefault(found.target.id, verdict(found) | {"sheltered": sheltered})
    return met
