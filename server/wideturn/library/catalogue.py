"""The book's vehicles, and the creatures and objects that a GM is likely to put in their way."""

from typing import Any, NamedTuple

from wideturn.library.creatures import CREATURES as CREATURES
from wideturn.library.creatures import HEROES as HEROES
from wideturn.rules.model.attack import Energy
from wideturn.rules.model.creature import Puller
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Facing, halve
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.parts import Device, Parts, PropulsionKind, PropulsionPart
from wideturn.rules.model.size import Size
from wideturn.rules.model.vehicle import Mode, Propulsion, Travels, Vehicle

PULLERS = ("horse", "pony", "riding_dog", "aurochs")


def _object(kind: str, name: str, hardness: int, hp: int, *shape: int, **more: Any) -> Object:
    width, height = shape or (1, 1)
    more |= {"width": width, "height": height, "hardness": hardness, "hp": hp}
    return Object(id=kind, kind=kind, name=name, x=0, y=0, **more)


OBJECTS = {
    thing.kind: thing
    for thing in (
        _object("door", "Wooden door", 5, 15, solid=True),
        _object("wooden_wall", "Wooden wall", 5, 60, 2, 1, solid=True),
        _object("masonry_wall", "Masonry wall", 8, 90, 2, 1, solid=True),
        _object("hewn_stone", "Hewn stone", 8, 540, 2, 1, solid=True),
        _object("unworked_stone", "Unworked stone", 8, 900, 2, 2, solid=True),
        # Stand-ins of our own, for the GM to edit.
        _object("building", "House", 8, 90, 4, 4, solid=True),
        _object("tree", "Tree", 5, 150, 2, 2, solid=True),
        _object("pillar", "Pillar", 8, 180, solid=True),
        _object("fountain", "Fountain", 8, 90, 2, 2, solid=True),
        _object("pier", "Pier", 5, 120, 2, 6, solid=True),
        _object("outline", "Solid on the map", 8, 90, 2, 2, solid=True),
        _object("log", "Log", 5, 30, 3, 1, solid=True),
        _object("crate", "Crate", 5, 10),
        _object("barrel", "Barrel", 5, 10),
        _object("hay", "Hay bale", 0, 10),
        _object("stall", "Stall", 2, 20, 2, 2, size=Size.LARGE),
    )
}


def _hazard(kind: str, side: int, **figures: Any) -> Object:
    return _object(kind, kind.capitalize(), 0, 1, side, side, hazard=Hazard(**figures))


HAZARDS = {
    thing.kind: thing
    for thing in (
        _hazard("grease", 2, dc=14, rounds=5, trips=True),
        _hazard("web", 4, dc=15, difficult=True, holds=True),
        _hazard("caltrops", 2, dc=15, difficult=True, damage="1d4", underfoot=True),
        _hazard("fire", 2, dc=15, rounds=3, damage="2d6", energy=Energy.FIRE),
    )
}
"""Figures of our own, for whoever places one to change."""

WALL_KINDS = ("masonry_wall", "wooden_wall", "hewn_stone", "unworked_stone", "door")


class Harness(NamedTuple):
    """How a vehicle is pulled. Its speeds follow from its team's."""

    medium: int
    large: int
    """How many pullers of each size it takes."""
    half_acceleration: bool = True
    slower_by: int = 0


class Design(NamedTuple):
    name: str
    travels: Travels
    width: int
    length: int
    hp: int
    hardness: int
    ac: int
    save: int
    skills: str
    modes: tuple[Mode, ...] = ()
    harness: Harness | None = None
    cmb: int | None = None
    launch_acceleration: int | None = None
    owner_drives: bool = False
    """Whoever rides in it means to drive it herself, and keeps no coachman."""


def _mode(name: str, max_speed: int, acceleration: int, crew: int, *kinds: Propulsion) -> Mode:
    return Mode(
        name=name,
        propulsion=kinds,
        max_speed=max_speed,
        acceleration=acceleration,
        crew_needed=crew,
    )


def _sails(max_speed: int, crew: int = 0, acceleration: int = 30) -> Mode:
    return _mode("Sails", max_speed, acceleration, crew, Propulsion.AIR_CURRENT)


def _oars(max_speed: int, crew: int = 0, acceleration: int = 15) -> Mode:
    return _mode("Oars", max_speed, acceleration, crew, Propulsion.PUSHED)


def _engine(max_speed: int, crew: int) -> Mode:
    return _mode("Engine", max_speed, 30, crew, Propulsion.ALCHEMICAL)


_LAND, _WATER, _AIR = Travels
_REINS = "Handle Animal or Profession (driver)"
_SAILOR = "Profession (sailor) or Knowledge (nature)"
_ROWED = f"{_SAILOR}; rowed, Diplomacy or Intimidate"
_ALCHEMY = "Craft (alchemy) or Knowledge (arcana)"
_SAIL_AND_OARS = _mode("Sail and oars", 120, 30, 40, Propulsion.AIR_CURRENT, Propulsion.PUSHED)
_ENCHANTED = _mode("Magic", 100, 30, 0, Propulsion.AIR_CURRENT, Propulsion.MAGIC)

# fmt: off
DESIGNS = {
    #                                                   hull    hp hard AC save
    "cart":           Design("Cart",           _LAND,  1,  2,   30,  5, 9, 0, _REINS,
                             harness=Harness(2, 1, half_acceleration=False, slower_by=5)),
    "carriage":       Design("Carriage",       _LAND,  2,  3,   90,  5, 9, 1, _REINS,
                             harness=Harness(6, 2, half_acceleration=False)),
    "light_chariot":  Design("Light chariot",  _LAND,  1,  2,   30,  5, 9, 0, _REINS,
                             harness=Harness(2, 1, half_acceleration=False), owner_drives=True),
    "medium_chariot": Design("Medium chariot", _LAND,  2,  2,   60,  5, 9, 1, _REINS,
                             harness=Harness(4, 1), owner_drives=True),
    "heavy_chariot":  Design("Heavy chariot",  _LAND,  2,  3,   90,  5, 8, 1, _REINS,
                             harness=Harness(6, 2), cmb=2, owner_drives=True),
    "sleigh":         Design("Sleigh",         _LAND,  2,  2,   60,  5, 9, 1,
                             f"{_REINS}; under sail, Acrobatics", (_sails(100),), Harness(4, 1)),
    "steam_giant":    Design("Steam giant",    _LAND,  4,  4,  320, 10, 6, 3, _ALCHEMY,
                             (_engine(60, 4),)),
    "light_wagon":    Design("Light wagon",    _LAND,  2,  2,   60,  5, 9, 1, _REINS,
                             harness=Harness(4, 1)),
    "medium_wagon":   Design("Medium wagon",   _LAND,  2,  3,   90,  5, 9, 1, _REINS,
                             harness=Harness(4, 1)),
    "heavy_wagon":    Design("Heavy wagon",    _LAND,  2,  4,  120,  5, 9, 2, _REINS,
                             harness=Harness(4, 1)),
    "galley":         Design("Galley",         _WATER, 4, 26, 1560,  5, 2, 0, _SAILOR,
                             (_sails(180, 20), _oars(60, 160))),
    "keelboat":       Design("Keelboat",       _WATER, 4, 10,  600,  5, 2, 4, _ROWED,
                             (_sails(60, 8), _oars(30, 8))),
    "longship":       Design("Longship",       _WATER, 3, 15,  675,  5, 2, 5, _ROWED,
                             (_SAIL_AND_OARS, _oars(30, 40))),
    "rowboat":        Design("Rowboat",        _WATER, 1,  3,   60,  5, 9, 0, "Survival",
                             (_oars(30, acceleration=10),)),
    "sailing_ship":   Design("Sailing ship",   _WATER, 4, 15,  900,  5, 2, 0, _SAILOR,
                             (_sails(180, 20),)),
    "warship":        Design("Warship",        _WATER, 4, 20, 1200, 10, 2, 0, _SAILOR,
                             (_sails(150, 60), _oars(60, 60))),
    "airship":        Design("Airship",        _AIR,   4, 12,  720,  5, 2, 0, "none (magic)",
                             (_ENCHANTED,)),
    "alchemical_dragon": Design("Alchemical dragon", _AIR, 4, 15, 900, 5, 2, 0, _ALCHEMY,
                             (_engine(100, 10),)),
    "glider":         Design("Glider",         _AIR,   2,  2,   20,  0, 9, 0, "Fly or Acrobatics",
                             (_sails(80, acceleration=10),), launch_acceleration=30),
}
# fmt: on


def _canvas(hp: int) -> PropulsionPart:
    return PropulsionPart(kind=PropulsionKind.SAILS, max_hp=hp)


def _boiler(hp: int) -> PropulsionPart:
    return PropulsionPart(kind=PropulsionKind.ENGINE, max_hp=hp, hardness=8)


def _helm(name: str) -> Device:
    return Device(name=name, ac=10, max_hp=25, hardness=5)


def _throttle(name: str) -> Device:
    return Device(name=name, ac=12, max_hp=15, hardness=5)


REINS = Device(name="Reins", ac=14, max_hp=10)
_WHEEL, _RUDDER = _helm("Steering wheel"), _helm("Rudder")

DEVICES = {
    **{"rein": REINS, "wheel": _WHEEL, "rudder": _RUDDER},
    **{"tiller": _helm("Tiller"), "oar": _helm("Oars"), "throttle": _throttle("Throttle")},
    **{"lever": _throttle("Levers"), "magic": _throttle("Magic item")},
}
"""By the word that a stat block has for each."""

_PARTS: dict[str, tuple[PropulsionPart | None, Device]] = {
    "sleigh": (_canvas(40), REINS),
    "steam_giant": (_boiler(200), DEVICES["lever"]),
    "galley": (_canvas(300), _WHEEL),
    "keelboat": (_canvas(100), _RUDDER),
    "longship": (_canvas(50), _RUDDER),
    "rowboat": (None, DEVICES["oar"]),
    "sailing_ship": (_canvas(150), _WHEEL),
    "warship": (_canvas(800), _WHEEL),
    "airship": (PropulsionPart(kind=PropulsionKind.DIRIGIBLE, max_hp=450), DEVICES["magic"]),
    "alchemical_dragon": (_boiler(120), _WHEEL),
    "glider": (None, Device(name="Rigging", ac=9, max_hp=20)),
}
"""The rest have only reins."""


def build_vehicle(kind: str, puller: str = "horse") -> Vehicle:
    """A stopped, fully crewed vehicle at the origin, in its first mode. Its id is its kind."""
    if kind not in DESIGNS:
        raise Refusal("catalogue", f'The catalogue has no vehicle called "{kind}".')
    design = DESIGNS[kind]
    modes, team = design.modes, tuple[Puller, ...]()
    if design.harness:
        pulled, team = _hitch(design.harness, puller)
        modes = (pulled, *modes)
    power, device = _PARTS.get(kind, (None, REINS))
    return Vehicle(
        id=kind,
        kind=kind,
        name=design.name,
        x=0,
        y=0,
        facing=Facing.NORTH,
        width=design.width,
        length=design.length,
        team_length=modes[0].team_length,
        propulsion=modes[0].propulsion,
        acceleration=modes[0].acceleration,
        max_speed=modes[0].max_speed,
        max_hp=design.hp,
        hardness=design.hardness,
        cmb=design.cmb,
        ac=design.ac,
        base_save=design.save,
        crew_needed=modes[0].crew_needed,
        crew=max(mode.crew_needed for mode in modes),
        travels=design.travels,
        team=team,
        parts=Parts(propulsion=power, device=device),
        all_sail=kind == "glider",
        modes=modes if len(modes) > 1 else (),
        launch_acceleration=design.launch_acceleration,
    )


def team_of(kind: str, count: int) -> tuple[Puller, ...]:
    if kind not in PULLERS:
        raise Refusal("catalogue", f"A team is one of {', '.join(PULLERS)}.")
    animal = CREATURES[kind]
    shared = {name: getattr(animal, name) for name in Puller.__struct_fields__ if name != "name"}
    names = [animal.name] if count == 1 else [f"{animal.name} {n + 1}" for n in range(count)]
    return tuple(Puller(name=name, **shared) for name in names)


def _hitch(harness: Harness, kind: str) -> tuple[Mode, tuple[Puller, ...]]:
    large = kind in PULLERS and CREATURES[kind].size is Size.LARGE
    team = team_of(kind, harness.large if large else harness.medium)
    speed = team[0].speed - harness.slower_by
    mode = Mode(
        name="Team",
        propulsion=(Propulsion.PULLED,),
        max_speed=2 * speed,
        acceleration=halve(speed) if harness.half_acceleration else speed,
        team_length=CREATURES[kind].size.space,
    )
    return mode, team
