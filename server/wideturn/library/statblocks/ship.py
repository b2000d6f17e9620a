"""What a ship's block of the Skull & Shackles kind has beyond a vehicle's."""

import re
from typing import Any, get_args

from msgspec.structs import replace

from wideturn.library.armament import castle_catapults
from wideturn.library.ships import SHIPS
from wideturn.library.statblocks.marks import COUNT
from wideturn.library.statblocks.sheet import Sheet, whole
from wideturn.library.statblocks.siege import has_castles
from wideturn.library.statblocks.text import pattern
from wideturn.rules.driving.modes import in_mode
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.parts import Oars
from wideturn.rules.model.size import HullSize
from wideturn.rules.model.variant import SEA_SQUARE
from wideturn.rules.model.vehicle import Mode, Propulsion, Travels, Vehicle

_NAVAL = pattern(r"sailing check|control device|\b(?:large|huge|gargantuan|colossal) ship\b")
_SIZE = pattern(r"\b(large|huge|gargantuan|colossal) ship\b")
_BERTH = pattern(r"squares~(\d{1,2})\b")
_OARS = pattern(rf"\boars~({COUNT})"), pattern(r"\b(\d{1,3}) oars\b")
_HANDS = pattern(r"\bcrew~\d{1,4} ?\((\d{1,4}) ?\+")
_EITHER = pattern(r"\((?:muscle or wind|wind or muscle)\)")
_AN_OAR = 10
"""Hit points."""
_SIZES: dict[str, HullSize] = {size: size for size in get_args(HullSize)}


def is_naval(sheet: Sheet) -> bool:
    return bool(_NAVAL.search(sheet.block.before[-60:] + sheet.text))


def as_naval(sheet: Sheet, vehicle: Vehicle) -> Vehicle:
    if vehicle.travels is not Travels.WATER:
        return vehicle
    printed = _SIZE.search(sheet.block.before[-60:] + sheet.text[:60])
    words = set(re.findall(r"[a-z]+", re.sub("['’]", "", vehicle.name.lower())))
    ship = replace(
        vehicle,
        kind=next((kind for kind in SHIPS if set(kind.split("_")) <= words), vehicle.kind),
        hull_size=_SIZES[printed[1].lower() if printed else vehicle.size],
        length=_length(sheet, vehicle.length),
        parts=replace(vehicle.parts, oars=_oars(sheet, vehicle)),
    )
    if ship.parts.oars and ship.parts.device and ship.parts.device.name == "Oars":
        ship = replace(ship, parts=replace(ship.parts, device=None))
    if has_castles(sheet) and (armed := castle_catapults(ship)) != ship:
        sheet.doubt("banks", "No engine is named for her castles, so light catapults stand in.")
        ship = armed
    ship = _one_at_a_time(ship) if _EITHER.search(sheet.text) else ship
    return _under_sail(_with_hands(sheet, ship))


def _under_sail(ship: Vehicle) -> Vehicle:
    """Her sails come first, as in the palette, since the rowers are in the way of her engines."""
    modes = tuple(sorted(ship.modes, key=lambda one: one.propulsion != (Propulsion.AIR_CURRENT,)))
    return in_mode(replace(ship, modes=modes), modes[0]) if modes else ship


def _one_at_a_time(ship: Vehicle) -> Vehicle:
    """One speed for "muscle or wind" is that of each alone."""
    figures: dict[str, Any] = {
        name: getattr(ship, name) for name in ("max_speed", "acceleration", "crew_needed")
    }
    ways = {"Sails": Propulsion.AIR_CURRENT, "Oars": Propulsion.PUSHED}
    modes = tuple(Mode(name=name, propulsion=(means,), **figures) for name, means in ways.items())
    return ship if ship.modes else replace(ship, modes=modes, propulsion=modes[0].propulsion)


def _length(sheet: Sheet, squares: int) -> int:
    """A deck that is a little longer than its printed sea squares is cut down to them."""
    printed = int(found[1]) * SEA_SQUARE if (found := _BERTH.search(sheet.text)) else 0
    if not 0 < squares - printed < SEA_SQUARE or not printed:
        return squares
    sheet.doubt("length", f"Her deck is cut to the {printed * FEET} ft of her squares.")
    return printed


def _oars(sheet: Sheet, vehicle: Vehicle) -> Oars | None:
    if not any(
        Propulsion.PUSHED in way
        for way in (vehicle.propulsion, *(one.propulsion for one in vehicle.modes))
    ):
        return None
    listed, counted = (one.search(sheet.text) for one in _OARS)
    hp = whole(listed[1]) if listed else _AN_OAR * int(counted[1]) if counted else 0
    return Oars(max_hp=min(hp, 1_000_000)) if hp else None


def _with_hands(sheet: Sheet, ship: Vehicle) -> Vehicle:
    """In "Crew 200 (60+140 Medium rowers)", the first figure is enough under sail."""
    if not (ship.modes and (found := _HANDS.search(sheet.text))):
        return ship

    def needed(means: tuple[Propulsion, ...], crew: int) -> int:
        return crew if Propulsion.PUSHED in means else min(int(found[1]), crew)

    modes = (
        replace(one, crew_needed=needed(one.propulsion, one.crew_needed)) for one in ship.modes
    )
    return replace(ship, modes=tuple(modes), crew_needed=needed(ship.propulsion, ship.crew_needed))
