"""The nine ships of the Skull & Shackles Player's Guide."""

# ruff: noqa: E501

from typing import NamedTuple

from wideturn.library.catalogue import DESIGNS, DEVICES, build_vehicle
from wideturn.rules.model.grid import Facing
from wideturn.rules.model.parts import Oars, Parts, PropulsionKind, PropulsionPart
from wideturn.rules.model.size import HullSize
from wideturn.rules.model.variant import SEA_FEET, Rules
from wideturn.rules.model.vehicle import Mode, Propulsion, Travels, Vehicle


class Ship(NamedTuple):
    name: str
    size: HullSize
    width: int
    length: int
    """The width and length are those of her deck, in squares."""
    hp: int
    hardness: int
    save: int
    sails: int
    oars: int
    """Their hit points."""
    sailed: int
    rowed: int
    """Her speeds."""
    hands: int
    rowers: int
    """Beside the pilot."""
    helm: str


# fmt: off
SHIPS = {
    #                                                    deck    hp hard save sails oars speeds crew
    "galley":       Ship("Galley",       "colossal",   4, 24, 1560,  5, 8, 320, 1400, 60, 60, 60, 140, "tiller"),
    "junk":         Ship("Junk",         "colossal",   4, 15,  900,  5, 6, 360,    0, 90,  0, 10,   0, "tiller"),
    "keelboat":     Ship("Keelboat",     "gargantuan", 3, 10,  600,  5, 4,  80,   80, 30, 30,  7,   8, "tiller"),
    "longship":     Ship("Longship",     "colossal",   3, 15,  675,  5, 5, 120,  400, 60, 30, 10,  40, "tiller"),
    "raft":         Ship("Raft",         "large",      2,  2,   30,  5, 0,   0,   20,  0, 30,  0,   0, ""),
    "rowboat":      Ship("Rowboat",      "large",      1,  2,   60,  5, 1,   0,   20,  0, 30,  0,   0, ""),
    "sailing_ship": Ship("Sailing ship", "colossal",   6, 18, 1620,  5, 6, 360,    0, 90,  0, 20,   0, "wheel"),
    "ships_boat":   Ship("Ship’s boat",  "large",      2,  4,  120,  5, 2,  40,   60, 30, 30,  4,   0, ""),
    "warship":      Ship("Warship",      "colossal",   4, 20, 1200, 10, 7, 320,  600, 30, 60, 20,  60, "tiller"),
}
# fmt: on
"""One with no helm is steered by her oars."""


def _modes(ship: Ship) -> tuple[Mode, ...]:
    sails, oars, manned = Propulsion.AIR_CURRENT, Propulsion.PUSHED, ship.hands + ship.rowers
    # A ship's boat sails or is rowed, and gains nothing by both.
    both = bool(ship.sailed and ship.rowers) * (ship.sailed + ship.rowed)
    rows = (
        ("Sails", (sails,), ship.sailed, ship.hands),
        ("Oars", (oars,), ship.rowed, manned),
        ("Sails and oars", (sails, oars), both, manned),
    )
    return tuple(
        Mode(name=name, propulsion=means, max_speed=speed, acceleration=SEA_FEET, crew_needed=crew)
        for name, means, speed, crew in rows
        if speed
    )


def build_ship(kind: str) -> Vehicle:
    """Stopped, fully crewed and unarmed, at the origin. A table gives her a berth."""
    ship = SHIPS[kind]
    first, *others = modes = _modes(ship)
    sails = PropulsionPart(kind=PropulsionKind.SAILS, max_hp=ship.sails) if ship.sails else None
    oars = Oars(max_hp=ship.oars) if ship.oars else None
    return Vehicle(
        id=kind,
        kind=kind,
        name=ship.name,
        x=0,
        y=0,
        facing=Facing.NORTH,
        width=ship.width,
        length=ship.length,
        hull_size=ship.size,
        travels=Travels.WATER,
        propulsion=first.propulsion,
        acceleration=first.acceleration,
        max_speed=first.max_speed,
        max_hp=ship.hp,
        hardness=ship.hardness,
        base_save=ship.save,
        crew_needed=first.crew_needed,
        crew=ship.hands + ship.rowers,
        parts=Parts(propulsion=sails, device=DEVICES.get(ship.helm), oars=oars),
        modes=modes if others else (),
    )


def vehicle_for(rules: Rules, kind: str, puller: str = "horse") -> Vehicle:
    """Where both books have one of this kind, it is that of the table's rules."""
    if kind in SHIPS and (rules is Rules.NAVAL or kind not in DESIGNS):
        return build_ship(kind)
    return build_vehicle(kind, puller)


def is_from_the_guide(vehicle: Vehicle) -> bool:
    ship = SHIPS.get(vehicle.kind)
    deck = vehicle.hull_size, vehicle.width, vehicle.length
    return ship is not None and (ship.size, ship.width, ship.length) == deck
