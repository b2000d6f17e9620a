"""Changing from one way of propelling a vehicle to another."""

from msgspec.structs import replace

from wideturn.rules.driving.wind import taken_aback, top_speed
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.part_conditions import with_part_conditions
from wideturn.rules.model.siege import Bank, Side
from wideturn.rules.model.vehicle import Mode, Propulsion, Vehicle

_FIGURES = ("max_speed", "acceleration", "crew_needed")


def in_mode(vehicle: Vehicle, mode: Mode) -> Vehicle:
    """The mode that it leaves keeps the figures that the GM has given it."""
    own = {name: getattr(vehicle, name) for name in _FIGURES}
    if not vehicle.team_gone:
        own["team_length"] = vehicle.team_length
    current = [kind for kind in vehicle.propulsion if kind is Propulsion.WATER_CURRENT]
    changed = replace(
        vehicle,
        propulsion=(*mode.propulsion, *current),
        modes=tuple(replace(one, **own) if one == vehicle.mode else one for one in vehicle.modes),
        **{name: getattr(mode, name) for name in _FIGURES},
    )
    changed = changed.with_team_length(0 if changed.team_gone else mode.team_length)
    return with_part_conditions(changed, vehicle)


def why_not_mode(board: Board, vehicle: Vehicle, mode: Mode) -> str | None:
    if mode == vehicle.mode:
        return None
    changed = in_mode(vehicle, mode)
    if min(vehicle.speed, top_speed(board, vehicle)) > (most := top_speed(board, changed)):
        return f"It must slow to {most} ft first"
    if changed.ram and changed.moved_by(Propulsion.PULLED):
        return "A pulled vehicle cannot have a ram"
    if changed.stowed and any(
        bank.just_fired and is_stowed(changed, bank) for bank in vehicle.banks
    ):
        return "It has fired this turn, which it cannot do under oars"
    return None


def as_driven(board: Board, vehicle: Vehicle, name: str | None) -> Vehicle:
    """As its move begins, with any loss for being in irons."""
    return taken_aback(board, as_rigged(board, vehicle, name))


def as_rigged(board: Board, vehicle: Vehicle, name: str | None) -> Vehicle:
    """No faster than it can go, and in any mode that the driver has picked."""
    if vehicle.speed > (most := top_speed(board, vehicle)):
        vehicle = replace(vehicle, speed=most)
    if name is None:
        return vehicle
    mode = next((m for m in vehicle.modes if m.name.casefold() == name.casefold()), None)
    if mode is None:
        raise Refusal("mode", f'{vehicle.title} has no propulsion mode called "{name}".')
    if reason := why_not_mode(board, vehicle, mode):
        raise Refusal("mode", f"{vehicle.title} cannot change to {mode.name.lower()}. {reason}.")
    return vehicle if mode == vehicle.mode else in_mode(vehicle, mode)


def is_stowed(vehicle: Vehicle, bank: Bank) -> bool:
    """Whether the rowers are in its way. A castle that swivels is above them."""
    return vehicle.stowed and not swivels(vehicle, bank)


def swivels(vehicle: Vehicle, bank: Bank) -> bool:
    return not bank.side.is_flank and bool(
        vehicle.variant.broadsides or bank.make.dc or bank.side is Side.AMIDSHIPS
    )
