"""Where a quarter turn goes: the turning area, and the standard and the wide place in it."""

from wideturn.rules.model.grid import Pose, Rect, Rig


def _inner_reach(rig: Rig, left: bool) -> int:
    """The area lines up with the outer side and spreads toward the turn."""
    return rig.width - rig.length if left else 0


def turning_area(rig: Rig, pose: Pose, left: bool) -> Rect:
    return rig.place(pose, Rect(_inner_reach(rig, left), 0, rig.length, rig.length))


def turned(rig: Rig, pose: Pose, left: bool, wide: bool, pivots: bool = False) -> Pose:
    """Along the area's near edge for a standard turn, along its far edge for a wide one.

    A ship `pivots` in a standard turn: her stern takes the place of her bow.
    """
    ahead = rig.length - rig.width if wide else -rig.width * pivots
    rect = rig.place(pose, Rect(_inner_reach(rig, left), ahead, rig.length, rig.width))
    return Pose(rect.x, rect.y, pose.facing.left if left else pose.facing.right)


def front_seam(rig: Rig, pose: Pose, left: bool) -> Rect:
    """The squares on both sides of the edge that the old place shares with the area."""
    shared = min(rig.width, rig.length)
    return rig.place(pose, Rect(rig.width - shared if left else 0, -1, shared, 2))
