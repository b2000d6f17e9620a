"""A vehicle's conditions follow from its parts' hit points, and from what is left of its team."""

from typing import TypeVar

from msgspec.structs import replace

from wideturn.rules.model.parts import Part, Parts
from wideturn.rules.model.vehicle import Vehicle, VehicleCondition

_POWER = {
    "broken": VehicleCondition.PROPULSION_BROKEN,
    "destroyed": VehicleCondition.PROPULSION_DESTROYED,
}
_DEVICE = {"broken": VehicleCondition.DEVICE_BROKEN, "destroyed": VehicleCondition.DEVICE_DESTROYED}

P = TypeVar("P", bound=Part)


def with_part_conditions(vehicle: Vehicle, before: Vehicle | None = None) -> Vehicle:
    """A condition that was switched since `before` sets its part's hit points. Then all follow."""
    was, now = set(before.conditions if before else ()), set(vehicle.conditions)
    power, device = vehicle.parts.propulsion, vehicle.parts.device
    if was != now:
        power = _switched(power, _POWER, was, now) if vehicle.propulsion_part else power
        device = _switched(device, _DEVICE, was, now)
        oars = _switched(vehicle.oars_in_use, _POWER, was, now) or vehicle.parts.oars
        vehicle = replace(vehicle, parts=Parts(propulsion=power, device=device, oars=oars))
    if before:
        now -= _following(before)
    now -= {
        *(_POWER.values() if vehicle.propulsion_part or vehicle.oars_in_use else ()),
        *(_DEVICE.values() if device else ()),
    }
    now |= _following(vehicle)
    if now == set(vehicle.conditions):
        return vehicle
    return replace(
        vehicle, conditions=tuple(condition for condition in VehicleCondition if condition in now)
    )


def _following(vehicle: Vehicle) -> set[VehicleCondition]:
    parts = ((vehicle.propulsion_part, _POWER), (vehicle.parts.device, _DEVICE))
    found = {
        conditions[part.state] for part, conditions in parts if part and part.state in conditions
    }
    if oars := vehicle.oars_in_use:
        found |= {_POWER[oars.state]} if oars.state in _POWER else set()
        # Under sails and oars at once, either keeps her going.
        if any(part and part.hp > 0 for part in (oars, vehicle.propulsion_part)):
            found = {_POWER["broken"] if one is _POWER["destroyed"] else one for one in found}
    if 0 < len(vehicle.pullers) < vehicle.harnesses:
        found.add(VehicleCondition.PROPULSION_BROKEN)
    return found


def _switched(
    part: P | None,
    conditions: dict[str, VehicleCondition],
    was: set[VehicleCondition],
    now: set[VehicleCondition],
) -> P | None:
    if part is None:
        return None
    if conditions["destroyed"] in now - was:
        return replace(part, hp=min(part.hp, 0))
    if conditions["broken"] in now - was:
        weakest = (part.max_hp - 1) // 2
        return replace(
            part, hp=weakest if conditions["destroyed"] in was else min(part.hp, weakest)
        )
    return replace(part, hp=part.max_hp) if set(conditions.values()) & (was - now) else part
