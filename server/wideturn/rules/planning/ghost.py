"""Where a path most likely ends."""

from wideturn.rules.collision.move import Move
from wideturn.rules.collision.resting import resting_places
from wideturn.rules.collision.targets import Sweep, bars
from wideturn.rules.driving.steps import Stride
from wideturn.rules.model.grid import Pose
from wideturn.rules.planning.odds import Forecast

_LIKELY = 0.5


def likely_poses(
    move: Move, strides: list[Stride], forecasts: list[Forecast]
) -> tuple[list[Pose], bool]:
    """From the start to the end, and whether a solid object or the ground cuts the path short."""
    leg = move.leg
    if not (forecasts or leg.shore):
        return [leg.pose, *[stride.after.pose for stride in strides]], False
    halt = min((one.step for one in forecasts if one.stands >= _LIKELY), default=len(strides))
    aground = next(
        (n for n, stride in enumerate(strides[: halt + 1]) if leg.runs_aground(stride)), None
    )
    if aground is not None:
        return [leg.pose, *(stride.after.pose for stride in strides[:aground])], True
    poses = [leg.pose, *(stride.after.pose for stride in strides[:halt])]
    if halt < len(strides) and (area := leg.area(stride := strides[halt])):
        broken = {one.target.id for one in forecasts if one.stands < _LIKELY}
        ground = Sweep(area.joined(leg.rig.rect(poses[-1])), area)
        standing = [
            one for one in move.targets(ground) if bars(move.start, one) and one.id not in broken
        ]
        poses += resting_places(leg.rig, stride, area, standing, leg.scale)[:1]
    return poses, halt < len(strides)
