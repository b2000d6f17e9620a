"""What a vehicle can run into, and which things a step meets."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from wideturn.rules.driving.steps import Leg, Stride
from wideturn.rules.model.grid import TURNS, Rect
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import at_altitude, is_solid, is_target
from wideturn.rules.model.vehicle import Vehicle


def targets_for(vehicle: Vehicle, things: Iterable[Thing]) -> list[Thing]:
    """Solid objects first, then by id."""
    found = [
        thing
        for thing in things
        if thing.id != vehicle.id and is_target(thing) and at_altitude(thing, vehicle.altitude)
    ]
    return sorted(found, key=_solids_first) if len(found) > 1 else found


def _solids_first(thing: Thing) -> tuple[bool, str]:
    return not is_solid(thing), thing.id


def bars(vehicle: Vehicle, target: Thing) -> bool:
    """Whether it stops the vehicle for as long as it stands."""
    return is_solid(target) or (isinstance(target, Vehicle) and vehicle.variant.barred_by_vehicles)


def must_ram(vehicle: Vehicle, target: Thing) -> bool:
    return (
        isinstance(target, Wall) or bars(vehicle, target) or target.size.rank >= vehicle.size.rank
    )


class Sweep(NamedTuple):
    """The ground of one step."""

    squares: Rect
    """Those that count for contacts."""
    origin: Rect
    """With `dx` and `dy`, the ground in between, where only a thin wall can be met."""
    dx: int = 0
    dy: int = 0

    @classmethod
    def of(cls, leg: Leg, stride: Stride) -> "Sweep":
        before, after = stride.before.pose, stride.after.pose
        squares = leg.area(stride) or leg.rig.rect(after)
        if stride.step in TURNS:
            return cls(squares, leg.seam(before, stride.step))
        return cls(squares, leg.rig.rect(before), after.x - before.x, after.y - before.y)

    def meets(self, thing: Thing) -> bool:
        if not isinstance(thing, Wall):
            return thing.rect.overlaps(self.squares)
        if not thing.rect.overlaps(self.squares.grown(1)):
            return False
        return thing.crosses(self.squares) or thing.crosses(self.origin, self.dx, self.dy)


def swept_ground(leg: Leg, strides: Sequence[Stride]) -> Rect:
    """It holds all that these steps can meet."""
    ground = leg.rig.rect(strides[0].before.pose if strides else leg.pose)
    for stride, following in zip_longest(strides, strides[1:]):
        # The two ends of a run of like steps hold the rest of it.
        if not (following and following.step is stride.step):
            ground = ground.joined(leg.rig.rect(stride.after.pose))
            ground = ground.joined(area) if (area := leg.area(stride)) else ground
    return ground.grown(1)


def rams(leg: Leg, stride: Stride) -> bool:
    """Whether the step meets a solid or a wall. Only a wide turn meets one that it began on."""
    sweep = Sweep.of(leg, stride)
    if not (leg.walls or sweep.squares.overlaps_any(leg.solids + leg.ships)):
        return False
    start, wide = leg.rig.rect(leg.pose), leg.area(stride)
    solids = (solid for solid in (*leg.solids, *leg.ships) if wide or not solid.overlaps(start))
    near = leg.walls_near(sweep.squares.grown(1))
    walls = (wall for wall in filter(sweep.meets, near) if wide or not wall.crosses(start))
    return any(map(sweep.squares.overlaps, solids)) or any(walls)
