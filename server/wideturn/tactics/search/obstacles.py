"""What a driver makes of the board: the ground that stays put, and the pieces that do not.

Whatever else keeps a vehicle off some squares, or costs it something there, belongs here: as one
of the `Ground`'s blocks, or as a `Toll`. Nothing else in the package looks at the terrain.
"""

from dataclasses import replace as replace_leg
from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.collision.move import leg_of
from wideturn.rules.collision.targets import must_ram, targets_for
from wideturn.rules.combat.hazards import can_stop
from wideturn.rules.driving.actions import Action, ActionResult
from wideturn.rules.driving.ground import is_wrong, wrong_ground
from wideturn.rules.driving.steps import Leg
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import FEET, Facing, Pose, Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import at_altitude, heights, is_solid, lies_in
from wideturn.rules.model.tactic import Temper
from wideturn.rules.model.vehicle import Vehicle

TAIL = 3
"""Squares behind its target within which a pursuer has caught up."""


class Fears(NamedTuple):
    """What a driver would give to avoid each, in rounds."""

    crash: float
    ram: float
    overrun: float
    """Of a creature or a smaller vehicle."""
    clutter: float


FEARS = {
    Temper.CAREFUL: Fears(crash=15, ram=12, overrun=8, clutter=0.1),
    Temper.RECKLESS: Fears(crash=3, ram=2, overrun=0.02, clutter=0.02),
}


class Surcharge(NamedTuple):
    """The rounds that it counts for to drive onto each of these squares."""

    rect: Rect
    rounds: float


class Ground(NamedTuple):
    """Equal for as long as the map is, wherever the vehicle goes."""

    leg: Leg
    """The rules' own account of the solids, thin walls and difficult ground."""
    blocks: tuple[Rect, ...] = ()
    """Other squares to keep off, as if they were solid."""


def ground_of(board: Board, vehicle: Vehicle, window: Rect) -> Ground:
    x, y = map(int, window.centre)
    centred = replace(vehicle, x=x, y=y, facing=Facing.NORTH)
    feet = (max(window.width, window.height) // 2 + max(vehicle.rig)) * FEET
    leg = leg_of(board, centred, Action.TURN, ActionResult(0, feet, True, True), feet)
    # A move leaves alone what lies under the rig at its start.
    solids = tuple(solid for solid in leg.solids if not solid.overlaps(vehicle.rect))
    walls = tuple(
        wall
        for wall in leg.walls
        if not (wall.rect.overlaps(vehicle.rect) and lies_in(wall, vehicle.rect))
    )
    leg = replace_leg(leg, pose=Pose(0, 0, Facing.NORTH), solids=solids, walls=walls, shore=())
    return Ground(leg, wrong_ground(board.setting, vehicle, window.grown(2 * max(vehicle.rig))))


def built_up(board: Board, vehicle: Vehicle) -> Rect | None:
    """The block that holds all that is solid, and every shore."""
    solids = [t.rect for t in targets_for(vehicle, board.things.values()) if is_solid(t)]
    around = is_wrong(vehicle, board.setting.terrain)
    solids += [one.rect for one in board.setting.ground if is_wrong(vehicle, one.kind) != around]
    return reduce(Rect.joined, solids) if solids else None


def pieces(board: Board, vehicle: Vehicle) -> list[Thing]:
    """What it could run into that is not solid, hazards too."""
    hazards = (one for one in board.every(Object) if one.hazard and one.hazard.hinders)
    level = [one for one in hazards if one.hp > 0 and at_altitude(one, vehicle.altitude)]
    return [
        thing
        for thing in targets_for(vehicle, board.things.values()) + level
        if not is_solid(thing) and not thing.rect.overlaps(vehicle.rect)
    ]


def fear_of(vehicle: Vehicle, thing: Thing, fears: Fears) -> float:
    if isinstance(thing, Object) and (hazard := thing.hazard):
        if can_stop(vehicle, hazard):
            return fears.ram / 2
        return fears.ram / 6 if hazard.damage else fears.clutter
    if must_ram(vehicle, thing):
        return fears.ram
    return fears.clutter if isinstance(thing, Object) else fears.overrun


def is_moving(thing: Thing) -> bool:
    return isinstance(thing, Vehicle) and thing.speed > 0


def things_in(board: Board, vehicle: Vehicle, rect: Rect) -> list[Thing]:
    """What it would meet there."""
    return [thing for thing in targets_for(vehicle, board.near(rect)) if lies_in(thing, rect)]


def lane(rect: Rect, facing: Facing, squares: int) -> Rect:
    """All that it covers in going so far straight on."""
    dx, dy = facing.vector
    return rect.joined(rect.moved(dx * squares, dy * squares))


def predicted(board: Board, thing: Thing, rounds: int) -> Rect:
    """Where it will be if it holds its course, short of anything solid."""
    if not (isinstance(thing, Vehicle) and thing.speed):
        return thing.rect
    (dx, dy), rect = thing.facing.vector, thing.rect
    squares = min(thing.speed // FEET * rounds, 200)
    solids = [*filter(is_solid, things_in(board, thing, lane(rect, thing.facing, squares)))]
    for _ in range(squares):
        if any(lies_in(solid, rect.moved(dx, dy)) for solid in solids):
            break
        rect = rect.moved(dx, dy)
    return rect


def highest_top(board: Board, vehicle: Vehicle) -> int:
    """Of the solid objects at its altitude."""
    solids = filter(is_solid, targets_for(vehicle, board.things.values()))
    return max((heights(solid)[1] for solid in solids), default=0)
