"""What a vehicle can run into, and which things a step meets."""

from collections.abc import Iterable
from enum import auto
from typing import NamedTuple

from wideturn.rules.driving.steps import TURNS, Leg, Step, Stride
from wideturn.rules.driving.turning import front_seam
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Word
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle

CLEARANCE = 10
"""Feet of altitude beyond which two things pass each other."""


class Maneuver(Word):
    RAM = auto()
    OVERRUN = auto()
    BULL_RUSH = auto()
    AVOIDED = auto()


def is_target(thing: Thing) -> bool:
    match thing:
        case Vehicle():
            return not thing.destroyed
        case Creature():
            return thing.aboard is None and not thing.dead
        case Object():
            return thing.hp > 0
        case Wall():
            return thing.hp > 0 and not thing.open


def is_solid(thing: Thing) -> bool:
    return isinstance(thing, Wall) or (isinstance(thing, Object) and thing.solid)


def at_altitude(thing: Thing, altitude: int) -> bool:
    base = 0 if isinstance(thing, Wall) else thing.altitude
    top = base + thing.rises if isinstance(thing, Object) else base
    return base - CLEARANCE <= altitude <= top + CLEARANCE


def targets_for(vehicle: Vehicle, things: Iterable[Thing]) -> list[Thing]:
    """Solid objects first, then by id."""
    found = [
        thing
        for thing in things
        if thing.id != vehicle.id and is_target(thing) and at_altitude(thing, vehicle.altitude)
    ]
    return sorted(found, key=_solids_first)


def _solids_first(thing: Thing) -> tuple[bool, str]:
    return not is_solid(thing), thing.id


def must_ram(vehicle: Vehicle, target: Thing) -> bool:
    return isinstance(target, Wall) or is_solid(target) or target.size.rank >= vehicle.size.rank


def lies_in(thing: Thing, rect: Rect) -> bool:
    return thing.crosses(rect) if isinstance(thing, Wall) else thing.rect.overlaps(rect)


def blocks(thing: Thing, rect: Rect, dx: int, dy: int) -> bool:
    """Whether it is in the way of whatever fills `rect` and moves by dx, dy."""
    if isinstance(thing, Wall):
        return thing.crosses(rect, dx, dy)
    return thing.rect.overlaps(rect.moved(dx, dy))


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
            return cls(squares, front_seam(leg.rig, before, stride.step is Step.TURN_LEFT))
        return cls(squares, leg.rig.rect(before), after.x - before.x, after.y - before.y)

    def meets(self, thing: Thing) -> bool:
        if isinstance(thing, Wall):
            return thing.rect.overlaps(self.squares.grown(1)) and (
                thing.crosses(self.squares) or thing.crosses(self.origin, self.dx, self.dy)
            )
        return thing.rect.overlaps(self.squares)
