"""A set-up as a board that the engine can play."""

from collections import Counter
from dataclasses import dataclass

from msgspec.structs import replace

from wideturn.lab.parameters import CUSTOM, NO_TEAM, BadParameter, LabSetup, PlacedThing
from wideturn.library import catalogue
from wideturn.rules.collision.move import Move
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.steps import Leg, Stride
from wideturn.rules.model.board import Board
from wideturn.rules.model.course import Course
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import Rect, Step
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Options, Setting, Terrain
from wideturn.rules.model.vehicle import Propulsion, Travels, Vehicle
from wideturn.rules.planning import odds

VEHICLE, DRIVER = "vehicle", "driver"

_MODEL = "heavy_wagon"
"""What a custom vehicle is built like."""
_SPEED = 25
"""Enough for a few swerves, and little enough for a small picture."""
_TERRAIN = {Travels.LAND: Terrain.SAND, Travels.WATER: Terrain.SHALLOWS, Travels.AIR: Terrain.SKY}


@dataclass(frozen=True)
class Bench:
    setup: LabSetup
    vehicle: Vehicle
    things: tuple[Creature | Object, ...]
    """In the order of the set-up's own list."""

    @classmethod
    def of(cls, setup: LabSetup, edited: str | None = None) -> "Bench":
        vehicle = _vehicle(setup, edited)
        kinds, seen = Counter(placed.kind for placed in setup.things), Counter[str]()
        things = []
        for placed in setup.things:
            seen[placed.kind] += 1
            thing, number = build_thing(vehicle, placed), seen[placed.kind]
            name = thing.name + f" {number}" * (kinds[placed.kind] > 1)
            things.append(replace(thing, id=f"{placed.kind}-{number}", name=name))
        return cls(setup, vehicle, tuple(things))

    @property
    def turn(self) -> Step:
        return Step(f"turn_{self.setup.turn}")

    @property
    def course(self) -> Course:
        ids = [thing.id for thing in self.things]
        ordered = [*(ids[number - 1] for number in self.setup.order), *ids]
        pushed = (id for id, placed in zip(ids, self.setup.things, strict=True) if placed.push)
        return Course(
            steps=(self.turn,), bull_rush=tuple(pushed), sequence=tuple(dict.fromkeys(ordered))
        )

    def board(self, wide: bool = True) -> Board:
        x, y, _, _ = self.vehicle.driving_seat
        driver = replace(
            catalogue.CREATURES["person"],
            id=DRIVER,
            name="Driver",
            x=x,
            y=y,
            aboard=VEHICLE,
            driving=self.setup.skill,
            colour=self.vehicle.colour,
        )
        setting = Setting(terrain=_TERRAIN[self.vehicle.travels], options=Options(wide_turns=wide))
        return Board(setting, {thing.id: thing for thing in (self.vehicle, driver, *self.things)})

    def leg(self, action: Action, wide: bool = True) -> Leg:
        """What the action allows once its check has succeeded."""
        declared = Declaration(vehicle=VEHICLE, action=action)
        return odds.prospect(self.board(wide), self.vehicle, declared, success=True).leg

    def turning(self, wide: bool) -> tuple[Leg, Stride]:
        """The turn alone, taken before the first step."""
        leg = self.leg(Action.TURN, wide)
        return leg, leg.take(leg.start, self.turn)

    def dry_run(self, leg: Leg) -> Move:
        move = odds.dry_run(self.board(leg.options.wide_turns), self.vehicle, leg, controlled=True)
        move.course = self.course
        return move


def build_thing(vehicle: Vehicle, placed: PlacedThing) -> Creature | Object:
    model = catalogue.CREATURES.get(placed.kind) or catalogue.OBJECTS[placed.kind]
    seen = Rect(placed.right, placed.ahead, model.rect.width, model.rect.height)
    x, y, width, height = vehicle.rig.place(vehicle.pose, seen)
    if isinstance(model, Creature):
        return replace(model, x=x, y=y, npc=True, colour="green")
    return replace(model, x=x, y=y, width=width, height=height)


def _vehicle(setup: LabSetup, edited: str | None) -> Vehicle:
    """A figure that an edit of another has put over its maximum comes down to it."""
    custom = setup.vehicle == CUSTOM
    team = setup.team or (NO_TEAM if custom else None)
    puller = team if team in catalogue.PULLERS else catalogue.PULLERS[0]
    vehicle = catalogue.build_vehicle(_MODEL if custom else setup.vehicle, puller)
    if team == puller and not vehicle.team:
        raise BadParameter(
            "team", f"must be {NO_TEAM}, since nothing pulls the {vehicle.name.lower()}"
        )
    if team == NO_TEAM and vehicle.team:
        vehicle = replace(
            vehicle, team=(), team_length=0, modes=(), propulsion=(Propulsion.PUSHED,)
        )
    width, length = setup.width or vehicle.width, setup.length or vehicle.length
    if (width, length) != (vehicle.width, vehicle.length):
        sound = vehicle.max_hp * width * length // vehicle.squares
        vehicle = replace(
            vehicle, width=width, length=length, max_hp=sound, hp=sound, cmb=None, ac=None
        )
    vehicle = replace(
        vehicle,
        id=VEHICLE,
        name="Vehicle" if custom else vehicle.name,
        facing=setup.facing,
        hp=min(setup.hp or vehicle.hp, vehicle.max_hp),
        driver=DRIVER,
        colour="red",
    )
    if (setup.hp or 0) > vehicle.max_hp and edited in (None, "hp"):
        raise BadParameter("hp", f"is above this vehicle’s maximum of {vehicle.max_hp}")
    easy = vehicle.thrust if setup.tab == "turns" else vehicle.top_speed
    speed = setup.speed or min(_SPEED, easy)
    if speed > vehicle.top_speed and edited in (None, "speed"):
        raise BadParameter("speed", f"is above this vehicle’s maximum of {vehicle.top_speed} ft")
    return replace(vehicle, speed=min(speed, vehicle.top_speed))
