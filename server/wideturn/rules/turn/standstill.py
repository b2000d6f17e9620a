"""Whether a piece is out of the running, and why."""

from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.driving.checks import unhindered, why_undrivable
from wideturn.rules.driving.modes import in_mode
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle, VehicleCondition


class Setback(NamedTuple):
    what: str
    """It follows the piece's name."""
    advice: str = ""


def is_stopped(board: Board, thing: Thing | None) -> bool:
    """A vehicle is when it stands still, and nobody of its side could drive it on."""
    if isinstance(thing, Creature):
        return thing.beaten
    if not isinstance(thing, Vehicle):
        return thing is None or thing.hp <= 0
    if thing.speed:
        return False
    crew = [one for one in board.aboard(thing) if not one.is_foe_of(thing)]
    on_foot = (one for one in board.every(Creature) if not one.aboard and one.driving is not None)
    crew += [one for one in on_foot if one.is_ally_of(thing)]
    free = unhindered(thing)
    ways = (free, *(in_mode(free, mode) for mode in free.modes))
    return all(why_undrivable(board, replace(way, driver=one.id)) for way in ways for one in crew)


def setback_of(piece: Thing) -> Setback:
    """What has stopped it, as anyone can see."""
    if isinstance(piece, Creature):
        state = piece.worst.name.lower() if piece.worst and piece.hp >= 0 else piece.state
        return Setback(f"is {state}", "Keep to cover, and heal sooner.")
    if not isinstance(piece, Vehicle):
        return Setback("is destroyed")
    if piece.wrecked:
        return Setback(f"is {piece.state}", "Ram less, and stay out of your foes’ way and range.")
    if VehicleCondition.PRONE in piece.conditions:
        return Setback("is overturned", "Steer clear of what could tip it over.")
    guard = "Stop whoever aims at {} first, or keep out of range."
    fallen = next((one for one in unhindered(piece).pullers if one.down), None)
    if piece.team_gone or fallen:
        lost = "its team" if piece.team_gone else "one of its team"
        return Setback(f"has lost {lost}", guard.format("the team"))
    device, power = piece.parts.device, piece.propulsion_part
    if VehicleCondition.DEVICE_DESTROYED in piece.conditions:
        name = device.name.lower() if device else "driving device"
        return Setback(f"has lost its {name}", guard.format(f"the {name}"))
    if VehicleCondition.PROPULSION_DESTROYED in piece.conditions:
        name = power.kind.label if power else "propulsion"
        return Setback(f"has lost its {name}", guard.format(f"the {name}"))
    if piece.crew * 2 < piece.crew_needed:
        return Setback("has too few crew", "Keep at least half of the crew at their posts.")
    return Setback("has nobody left to drive it", "Guard the driver, and have a second one aboard.")
