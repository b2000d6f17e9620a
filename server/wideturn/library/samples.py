"""The sample encounters."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from wideturn.library import catalogue
from wideturn.library.building import sections_of
from wideturn.library.creatures import FOES, PARTY
from wideturn.rules.driving.modes import in_mode
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Feat
from wideturn.rules.model.grid import Facing, Rect
from wideturn.rules.model.scene import Contacts, Options, Patch, Race, Scene, Setting, Terrain
from wideturn.rules.model.vehicle import Vehicle

NORTH, EAST, SOUTH, WEST = Facing


class _Stage(Board):
    """A board with short ways to put things on it."""

    def __init__(self, terrain: Terrain, goal: str, **options: Any) -> None:
        super().__init__(Setting(terrain=terrain, goal=goal, options=Options(**options)), {})

    def paint(self, kind: Terrain, *blocks: tuple[int, int, int, int]) -> None:
        patches = (
            Patch(**Rect(*block)._asdict(), kind=kind, difficult=kind is Terrain.MUD)
            for block in blocks
        )
        self.setting = replace(self.setting, ground=(*self.setting.ground, *patches))

    def vehicle(
        self, id: str, kind: str, x: int, y: int, facing: Facing, mode: int = 0, **fields: Any
    ) -> Vehicle:
        vehicle = catalogue.build_vehicle(kind)
        if mode:
            vehicle = in_mode(vehicle, vehicle.modes[mode])
        fields = {"side": PARTY} | fields
        self.put(vehicle := replace(vehicle, id=id, x=x, y=y, facing=facing, **fields))
        return vehicle

    def creature(self, kind: str, name: str, x: int, y: int, **fields: Any) -> str:
        id = name.lower().replace(" ", "-")
        self.put(replace(catalogue.CREATURES[kind], id=id, name=name, x=x, y=y, **fields))
        return id

    def at_the_reins(self, vehicle: Vehicle, name: str, skill: int, **fields: Any) -> None:
        x, y, _, _ = vehicle.driving_seat
        fields |= {"aboard": vehicle.id, "driving": skill, "colour": vehicle.colour}
        fields["side"] = vehicle.side
        kind = fields.pop("kind", "person")
        self.put(replace(vehicle, driver=self.creature(kind, name, x, y, **fields)))

    def object(self, kind: str, x: int, y: int, *shape: int, **fields: Any) -> None:
        material = replace(catalogue.OBJECTS[kind], **fields)
        block = Rect(x, y, *(shape or (material.width, material.height)))
        whole = [replace(material, **block._asdict())]
        for section in whole if "name" in fields else sections_of(material, block):
            self.put(replace(section, id=f"{kind}_{section.x}_{section.y}"))


def market_corner() -> Scene:
    goal = "Turn left into the west road without flattening the market."
    stage = _Stage(Terrain.GRASS, goal, wide_turns=True)
    stage.paint(Terrain.COBBLES, (-14, -10, 50, 40))
    stage.paint(Terrain.ROAD, (11, -22, 6, 62))
    stage.paint(Terrain.ROAD, (-30, 4, 41, 6))
    for block in (
        *((2, 14, 6, 5), (2, 19, 6, 6), (-5, 14, 6, 6), (-12, 14, 6, 5)),
        *((20, 13, 6, 6), (20, 19, 5, 6), (27, 13, 6, 5), (26, -4, 6, 7), (20, -7, 5, 6)),
        *((2, -5, 6, 6), (-5, -4, 6, 5), (-12, -5, 6, 6)),
    ):
        stage.object("building", *block)
    stage.object("fountain", 22, 6, 3, 3)
    for x, y in ((5, 11), (1, 11), (-3, 11), (18, 9), (18, 3), (4, 1)):
        stage.object("stall", x, y)
    for kind, x, y in (
        *(("crate", 9, 11), ("crate", 8, 16), ("barrel", 8, 17)),
        *(("barrel", 19, 14), ("hay", 9, 2), ("crate", 7, 2)),
    ):
        stage.object(kind, x, y)
    for x, y in ((28, 7), (9, -8), (17, 24)):
        stage.object("tree", x, y)
    for name, x, y in (("Baker", 4, 10), ("Porter", 10, 12), ("Gossip", 17, 7), ("Tinker", 8, 3)):
        stage.creature("commoner", name, x, y)
    stage.creature("knight", "Watchman", 18, 12, npc=True, side="")
    wagon = stage.vehicle(
        "wagon", "heavy_wagon", 14, 14, NORTH, name="Wagon", speed=25, colour="red", initiative=15
    )
    stage.at_the_reins(wagon, "Mara", 14, feats=(Feat.SKILLED_DRIVER,))
    return stage.scene("Market corner", "One heavy wagon, one crowded corner, and wide turns on.")


def chariot_race() -> Scene:
    goal = "One lap, turning left round the wall. First back over the line wins."
    stage = _Stage(Terrain.GRASS, goal, wide_turns=True, wide_turn_ends_move=False)
    stage.paint(Terrain.COBBLES, (-4, -4, 48, 26))
    stage.paint(Terrain.SAND, (0, 0, 40, 18))
    stage.object("masonry_wall", 10, 8, 20, 2)
    for x in range(2, 38, 5):
        stage.object("stall", x, -3, 3, 2, name="Stand")
        stage.object("stall", x, 19, 3, 2, name="Stand")
    for block in ((-1, -1, 42, 1), (-1, 18, 42, 1), (-1, 0, 1, 18), (40, 0, 1, 18)):
        stage.object("wooden_wall", *block)
    stage.setting = replace(stage.setting, race=Race(x=12, y=10, height=8, facing=EAST))
    # Moving first is worth more than a head start, so the weakest driver gets it.
    racers = (("red", "Livia", 14), ("blue", "Kesh", 15), ("green", "Oda", 16), ("gold", "Tam", 17))
    for lane, (colour, name, skill) in enumerate(racers):
        team = colour.capitalize()
        fields = {"name": f"{team} chariot", "side": team, "speed": 45, "initiative": 17 - lane}
        place = (13 + lane, 10 + 2 * lane, EAST)
        chariot = stage.vehicle(colour, "medium_chariot", *place, colour=colour, **fields)
        stage.at_the_reins(chariot, name, skill)
    return stage.scene("Chariot race", "Four chariots, one lap, and a wall that forgives nothing.")


def caravan_ambush() -> Scene:
    goal = "Get both wagons past the log and round the bend."
    stage = _Stage(Terrain.GRASS, goal, contacts=Contacts.ONCE_PER_MOVE)
    stage.paint(Terrain.INCLINE, (12, 2, 18, 4), (15, 0, 12, 2), (18, 6, 8, 1))
    stage.paint(Terrain.MUD, (27, 16, 8, 2), (29, 18, 4, 1))
    stage.paint(Terrain.SAND, (2, 22, 17, 5), (5, 21, 9, 7))
    stage.paint(Terrain.SHALLOWS, (3, 23, 15, 3), (6, 22, 7, 5))
    stage.paint(Terrain.WATER, (6, 24, 9, 1), (8, 23, 4, 3))
    stage.paint(Terrain.ROAD, (-40, 12, 84, 4), (40, -40, 4, 52), (38, 10, 2, 2))
    for x, y in (
        *((3, 7), (9, 8), (15, 8), (21, 8), (29, 6), (34, 3), (36, -2), (-3, 8), (0, 4), (6, 3)),
        *((1, 18), (19, 19), (24, 18), (36, 20), (47, 14), (47, 6), (46, -1), (-5, 18), (22, 23)),
        *((31, 23), (42, 19), (50, 10), (32, -1), (-8, 6), (27, 26)),
    ):
        stage.object("tree", x, y)
    stage.object("unworked_stone", 11, 18, name="Boulder")
    stage.object("log", 32, 12, 1, 3)
    lead = stage.vehicle(
        "lead", "medium_wagon", 7, 13, EAST, name="Lead wagon", speed=25, colour="blue"
    )
    rear = stage.vehicle(
        "rear", "medium_wagon", 0, 13, EAST, name="Rear wagon", speed=25, colour="gold"
    )
    stage.at_the_reins(lead, "Brann", 12, initiative=18)
    stage.at_the_reins(rear, "Ysolde", 10, initiative=16)
    stage.creature("archer", "Fenn", 7, 14, aboard="lead", colour="green", initiative=14)
    stage.creature("mage", "Ilka", 0, 14, aboard="rear", colour="purple", initiative=9)
    stage.creature("knight", "Sir Odo", 12, 16, colour="teal", initiative=7)
    for number, (x, y) in enumerate(((23, 9), (28, 9), (31, 7), (22, 18), (27, 19), (34, 17)), 1):
        fields = {"hidden": True, "group": "Goblins", "initiative": 12, "colour": "red"}
        stage.creature("goblin", f"Goblin {number}", x, y, **fields)
    return stage.scene("Caravan ambush", "Two wagons on a quiet road. A log lies across it.")


def harbour_ram() -> Scene:
    goal = (
        "The keelboat must reach open water, north of the skerries. The warship's ram bites on "
        "every step that it takes in her, so meet her at the very start of a move."
    )
    stage = _Stage(Terrain.WATER, goal)
    stage.paint(Terrain.SHALLOWS, (-40, 42, 150, 4), (-40, 39, 48, 3), (62, 38, 48, 4))
    stage.paint(Terrain.SHALLOWS, (27, 1, 10, 8), (25, 3, 14, 4), (63, 6, 10, 8), (65, 4, 6, 12))
    stage.paint(Terrain.SAND, (-40, 46, 150, 2), (29, 2, 6, 6), (65, 7, 6, 6))
    stage.paint(Terrain.COBBLES, (-40, 48, 150, 10))
    stage.paint(Terrain.GRASS, (-40, 58, 150, 40))
    for x, length in ((14, 10), (34, 12), (56, 10)):
        stage.object("pier", x, 48 - length, 3, length)
    for x in (4, 20, 28, 42, 50, 62):
        stage.object("building", x, 50, 6, 5)
    stage.object("unworked_stone", 30, 3, 4, 4, name="Skerry")
    stage.object("unworked_stone", 66, 8, 4, 4, name="Skerry")
    fields = {"speed": 45, "ram": True, "colour": "red", "initiative": 16, "side": FOES}
    stage.at_the_reins(
        stage.vehicle("warship", "warship", 0, 18, EAST, 1, **fields), "Captain Rusk", 16
    )
    # Battered enough for one well-timed ram to sink it, where a glancing one will not.
    fields = {"speed": 15, "hp": 330, "colour": "blue", "initiative": 11}
    stage.at_the_reins(
        stage.vehicle("keelboat", "keelboat", 50, 24, NORTH, 1, **fields), "Nessa", 12
    )
    stage.creature("archer", "Jory", 52, 28, aboard="keelboat", colour="blue", initiative=13)
    fields = {"aboard": "warship", "colour": "red", "initiative": 8, "side": FOES}
    stage.creature("knight", "Marine", 15, 19, **fields)
    return stage.scene("Harbour ram", "A warship under oars bears down on a battered keelboat.")


def sky_chase() -> Scene:
    goal = "The airship must pass the last spire, far to the east, before the dragon wrecks it."
    stage = _Stage(Terrain.SKY, goal, contacts=Contacts.ONCE_PER_MOVE)
    for x, y, side, rises in (
        *((34, 2, 4, 200), (46, 20, 4, 200), (58, 12, 3, 100), (68, 3, 4, 200), (28, 25, 2, 80)),
        *((78, 14, 5, 200), (88, 25, 3, 120), (98, 6, 3, 100), (108, 17, 4, 200)),
        *((118, 2, 4, 200), (126, 11, 3, 120), (134, 23, 4, 200)),
    ):
        stage.object("unworked_stone", x, y, side, side, name="Rock spire", rises=rises)
    # The airship has only just cast off, so the dragon gets a chance to catch it.
    airship = stage.vehicle(
        "airship", "airship", 24, 11, EAST, colour="blue", speed=30, altitude=100
    )
    dragon = stage.vehicle(
        "dragon", "alchemical_dragon", 0, 8, EAST, colour="red", speed=70, altitude=100, side=FOES
    )
    glider = stage.vehicle("glider", "glider", 52, 6, EAST, colour="gold", speed=20, altitude=140)
    stage.at_the_reins(airship, "Captain Ives", 10, initiative=17, kind="mage")
    stage.at_the_reins(dragon, "Doctor Quill", 22, initiative=13, feats=(Feat.SKILLED_DRIVER,))
    stage.at_the_reins(
        glider, "Wren", 23, initiative=9, feats=(Feat.SKILLED_DRIVER,), kind="archer"
    )
    return stage.scene("Sky chase", "An airship flees through the spires, a dragon on its tail.")


def blank() -> Scene:
    return Scene(name="Blank table", description="An empty field for an encounter of your own.")


DEFAULT = "market-corner"

SAMPLES: dict[str, Callable[[], Scene]] = {
    DEFAULT: market_corner,
    "chariot-race": chariot_race,
    "caravan-ambush": caravan_ambush,
    "harbour-ram": harbour_ram,
    "sky-chase": sky_chase,
    "blank": blank,
}
