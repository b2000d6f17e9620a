"""The siege engines that each of the books' vehicles can mount."""

from typing import NamedTuple

from msgspec.structs import replace

from wideturn.library.catalogue import DESIGNS
from wideturn.library.ships import is_from_the_guide
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.siege import MAKES, MAX_BANKS, MOST_IN_A_BANK, Bank, Engine, Side
from wideturn.rules.model.size import Size
from wideturn.rules.model.vehicle import Vehicle

CREW_BONUS = 10
"""To hit, for a new bank. No stat block gives one."""


class Mount(NamedTuple):
    """Room for so many Large engines, or for so many Huge ones."""

    large: int
    huge: int = 0
    catapults: bool = False
    with_ram: bool = False
    """The castle is there only if the vehicle has a ram."""

    def most(self, vehicle: Vehicle, kind: Engine) -> int:
        make = MAKES[kind]
        if (make.dc and not self.catapults) or (self.with_ram and not vehicle.ram):
            return 0
        return {Size.LARGE: self.large, Size.HUGE: self.huge}.get(make.size, 0)


class Mountings(NamedTuple):
    mounts: dict[Side, Mount]
    in_all: bool = False
    """Its sides share their room."""
    only: Engine | None = None


def _sides(
    flank: Mount | None, ends: Mount | None = None, middle: Mount | None = None
) -> dict[Side, Mount]:
    mounts = zip(Side, (flank, flank, ends, ends, middle), strict=True)
    return {side: mount for side, mount in mounts if mount}


_PLATFORM, _CASTLE = Mount(1, 1, catapults=True, with_ram=True), Mount(1, catapults=True)
_VEHICLES = {
    "heavy_chariot": Mountings(_sides(Mount(1), Mount(1)), True, Engine.LIGHT_BALLISTA),
    "steam_giant": Mountings(_sides(Mount(2), Mount(2)), in_all=True),
    "galley": Mountings(_sides(Mount(20, 6), _CASTLE._replace(with_ram=True))),
    "sailing_ship": Mountings(_sides(Mount(10, 3))),
    "warship": Mountings(_sides(Mount(10, 3))),
    "airship": Mountings(_sides(Mount(3, 2))),
    "alchemical_dragon": Mountings(_sides(Mount(3, 2))),
}
_SHIPS = {
    "galley": Mountings(_sides(Mount(20, 6), _PLATFORM, _PLATFORM)),
    "junk": Mountings(_sides(Mount(6, 2, True), _CASTLE) | {Side.AFT: Mount(1, 1, True)}),
    "keelboat": Mountings(_sides(None, _CASTLE), in_all=True),
    "longship": Mountings(_sides(None, _CASTLE)),
    "sailing_ship": Mountings(_sides(Mount(10, 3), Mount(2, 1, True))),
    "warship": Mountings(_sides(Mount(10, 3), _PLATFORM, _PLATFORM)),
}


def _allowance(vehicle: Vehicle) -> Mountings | None:
    """None for one of the GM's own design, which has no stat block."""
    if is_from_the_guide(vehicle):
        return _SHIPS.get(vehicle.kind, Mountings({}))
    design = DESIGNS.get(vehicle.kind)
    if design and (design.width, design.length) == (vehicle.width, vehicle.length):
        return _VEHICLES.get(vehicle.kind, Mountings({}))
    return None


def room_for(vehicle: Vehicle, kind: Engine, side: Side) -> int:
    """How many more such engines it can take."""
    if (allowance := _allowance(vehicle)) is None:
        return MOST_IN_A_BANK
    mount = allowance.mounts.get(side)
    if mount is None or allowance.only not in (None, kind):
        return 0
    rivals = [bank for bank in vehicle.banks if allowance.in_all or bank.side is side]
    alike = [bank for bank in vehicle.banks if bank.side.is_flank] if side.is_flank else rivals
    if {bank.make.size for bank in alike} - {MAKES[kind].size}:
        return 0
    return max(mount.most(vehicle, kind) - sum(bank.count for bank in rivals), 0)


def room_left(vehicle: Vehicle) -> list[tuple[Engine, Side, int]]:
    allowance = _allowance(vehicle)
    sides = allowance.mounts if allowance else [side for side in Side if side is not Side.AMIDSHIPS]
    places = ((kind, side, room_for(vehicle, kind, side)) for kind in Engine for side in sides)
    return [place for place in places if place[-1]] if len(vehicle.banks) < MAX_BANKS else []


def castle_catapults(ship: Vehicle) -> Vehicle:
    """With light ones wherever her stat block has a free castle."""
    kind = Engine.LIGHT_CATAPULT
    for side in (Side.FORE, Side.AFT) if is_from_the_guide(ship) else ():
        if len(ship.banks) < MAX_BANKS and (count := room_for(ship, kind, side)):
            bank = Bank(kind=kind, count=count, side=side, bonus=CREW_BONUS)
            ship = replace(ship, banks=(*ship.banks, bank))
    return ship


def check_banks(vehicle: Vehicle) -> None:
    for number, bank in enumerate(vehicle.banks):
        others = replace(vehicle, banks=vehicle.banks[:number] + vehicle.banks[number + 1 :])
        if bank.count > (room := room_for(others, bank.kind, bank.side)):
            fits = f"{room or 'no'} {bank.make.one if room == 1 else bank.make.many}"
            raise Refusal(
                "banks", f"Its stat block leaves room for {fits} on the {bank.side} side."
            )
