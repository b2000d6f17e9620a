"""Where a vehicle comes to rest when a wide turn ends in a stop."""

from dataclasses import dataclass
from itertools import product

from wideturn.rules.driving.steps import Stride
from wideturn.rules.engine.questions import Question, read_answer
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Facing, Pose, Rect, Rig
from wideturn.rules.model.regions import Regions
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import blocks, lies_in


@dataclass(frozen=True, kw_only=True)
class Rest(Question[Pose]):
    vehicle: str
    area: Rect
    places: tuple[Pose, ...]
    """The first is the likeliest."""

    def accept(self, answer: object) -> Pose:
        pose = read_answer(answer, Pose)
        if pose not in self.places:
            raise Refusal(
                "rest",
                "The resting place must lie inside the turning area, with the old or the new "
                "facing, clear of solid objects, and where the vehicle can get to.",
            )
        return pose


def resting_places(
    rig: Rig, stride: Stride, area: Rect, solids: list[Thing], scale: int = 1
) -> tuple[Pose, ...]:
    """Likeliest first: turned the new way, and as near the intended end as the solids allow."""
    start, goal = stride.before.pose, stride.after.pose
    standing = Regions(solids)
    reached = _within_reach(rig, start, area, standing)

    def is_open(rect: Rect) -> bool:
        x, y, width, height = rect
        # The front block is as wide as the rig, so it lies inside only along the rig's length.
        corners = product(range(x, x + width - rig.width + 1), range(y, y + height - rig.width + 1))
        is_clear = not any(lies_in(solid, rect) for solid in standing.near(rect))
        return is_clear and not reached.isdisjoint(corners)

    places = []
    for near in (goal, start):
        _, _, width, height = rig.rect(near)
        fitting = [
            Pose(x, y, near.facing)
            for x in range(area.x, area.x + area.width - width + 1, scale)
            for y in range(area.y, area.y + area.height - height + 1, scale)
        ]
        clear = [pose for pose in fitting if is_open(rig.rect(pose))]
        places += sorted(clear, key=lambda pose: abs(pose.x - near.x) + abs(pose.y - near.y))
    return tuple(places)


def _within_reach(rig: Rig, start: Pose, area: Rect, standing: Regions) -> set[tuple[int, int]]:
    """The north-west squares to which the rig's front block can slide."""
    old = rig.rect(start)
    front = rig.place(start, Rect(0, -rig.width, rig.width, rig.width))
    reached, waiting = {front[:2]}, [front]
    while waiting:
        block = waiting.pop()
        for dx, dy in (facing.vector for facing in Facing):
            moved = block.moved(dx, dy)
            inside = moved.shared(area) + moved.shared(old) == rig.width**2
            if moved[:2] in reached or not inside:
                continue
            if not any(blocks(solid, block, dx, dy) for solid in standing.near(block.grown(1))):
                reached.add(moved[:2])
                waiting.append(moved)
    return reached
