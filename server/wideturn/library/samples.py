"""The sample encounters."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from wideturn.library import catalogue
from wideturn.library.creatures import FOES, PARTY
from wideturn.library.robbery import stagecoach_robbery
from wideturn.library.sea_scenes import the_prize
from wideturn.library.stage import Fields, Stage
from wideturn.rules.model.attack import Attack, Energy
from wideturn.rules.model.creature import Feat
from wideturn.rules.model.grid import Facing
from wideturn.rules.model.objective import Arrive, Objective, WinRace
from wideturn.rules.model.scene import Contacts, Race, Scene, Terrain
from wideturn.rules.model.siege import Bank, Engine, Side
from wideturn.rules.model.tactic import (
    Area,
    ComeAlongside,
    Conduct,
    Pursue,
    Ram,
    ReachArea,
    RunRace,
)

NORTH, EAST, SOUTH, WEST = Facing

_RIVAL: Fields = {"side": FOES, "npc": True, "colour": "red"}


def market_corner() -> Scene:
    goal = "Turn left into the west road without flattening the market."
    stage = Stage(Terrain.GRASS, goal, wide_turns=True)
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
    road = Area(x=-6, y=4, width=6, height=6)
    stage.judge_by(Arrive(side=PARTY, area=road))
    fields: Fields = {"name": "Wagon", "speed": 25, "colour": "red", "initiative": 15}
    wagon = stage.vehicle("wagon", "heavy_wagon", 14, 14, NORTH, **fields)
    stage.at_the_reins(wagon, "Mara", 14, feats=(Feat.SKILLED_DRIVER,))
    return stage.scene("Market corner", "A heavy wagon, a crowded corner, a wide turn.")


def chariot_race() -> Scene:
    goal = "One lap, turning left round the wall. First back over the line wins."
    stage = Stage(Terrain.GRASS, goal, wide_turns=True, wide_turn_ends_move=False)
    stage.paint(Terrain.COBBLES, (-4, -4, 48, 26))
    stage.paint(Terrain.SAND, (0, 0, 40, 18))
    stage.object("masonry_wall", 10, 8, 20, 2)
    for x in range(2, 38, 5):
        stage.object("stall", x, -3, 3, 2, name="Stand")
        stage.object("stall", x, 19, 3, 2, name="Stand")
    for block in ((-1, -1, 42, 1), (-1, 18, 42, 1), (-1, 0, 1, 18), (40, 0, 1, 18)):
        stage.object("wooden_wall", *block)
    stage.setting = replace(stage.setting, race=Race(x=12, y=10, height=8, facing=EAST))
    stage.judge_by(WinRace())
    # The front row moves first, so that nobody starts boxed in. It has the weaker drivers.
    grid = (
        *(("red", "Livia", 14, 18, 12), ("blue", "Kesh", 15, 18, 15)),
        *(("green", "Oda", 19, 13, 12), ("gold", "Tam", 19, 13, 15)),
    )
    for place, (colour, name, skill, x, y) in enumerate(grid):
        team = colour.capitalize()
        fields: Fields = {
            "name": f"{team} chariot",
            "side": team,
            "speed": 45,
            "initiative": 17 - place,
        }
        chariot = stage.vehicle(
            colour, "medium_chariot", x, y, EAST, colour=colour, tactic=RunRace(), **fields
        )
        stage.at_the_reins(chariot, name, skill, attacks=())
    return stage.scene("Chariot race", "Four chariots, one lap, and a wall that forgives nothing.")


def street_chase() -> Scene:
    goal = "Get the wagon out through the town gate before it shuts, at the end of round 10."
    stage = Stage(Terrain.GRASS, goal, wide_turns=True, contacts=Contacts.ONCE_PER_MOVE)
    stage.paint(Terrain.COBBLES, (-5, -5, 85, 40))
    stage.paint(Terrain.ROAD, (0, 24, 48, 4), (44, 2, 4, 22), (48, 2, 52, 4))
    stage.houses((-5, 17, 46, 5), (-5, 22, 5, 8), (-5, 30, 61, 5), (36, -5, 5, 22))
    stage.houses((41, -5, 37, 5), (51, 8, 27, 5), (51, 13, 5, 17))
    stage.object("hewn_stone", 78, -9, 2, 10)
    stage.object("hewn_stone", 78, 7, 2, 10)
    for kind, x, y in (("stall", 30, 22), ("stall", 62, 6), ("hay", 36, 29), ("barrel", 41, 12)):
        stage.object(kind, x, y)
    stage.creature("commoner", "Fruit seller", 32, 22)
    gate = Area(x=80, y=0, width=8, height=8)
    stage.judge_by(Arrive(side=PARTY, pieces=("wagon",), area=gate, rounds=10))
    fields: Fields = {
        "name": "Wagon",
        "speed": 25,
        "colour": "blue",
        "tactic": ReachArea(area=gate),
    }
    wagon = stage.vehicle("wagon", "heavy_wagon", 17, 25, EAST, **fields)
    stage.at_the_reins(wagon, "Mara", 14, initiative=18, feats=(Feat.SKILLED_DRIVER,))
    for kind, name, x, y, colour, initiative in (
        ("archer", "Fenn", 17, 25, "green", 14),
        ("mage", "Ilka", 18, 26, "purple", 9),
        ("knight", "Sir Odo", 17, 26, "teal", 7),
    ):
        fields = {
            "colour": colour,
            "initiative": initiative,
            "driving": 8,
            "tactic": Conduct.ATTACK,
        }
        stage.creature(kind, name, x, y, aboard="wagon", **fields)
    bow = Attack(name="Shortbow", bonus=5, damage="1d6", range=60, multiplier=3)
    for colour, x, y, initiative, tactic in (
        ("red", 8, 23, 16, Pursue(target="wagon")),
        ("gold", 6, 27, 15, ComeAlongside(target="wagon")),
    ):
        team, rival = colour.capitalize(), _RIVAL | {"colour": colour}
        fields = {"name": f"{team} chariot", "speed": 50, "tactic": tactic, **rival}
        chariot = stage.vehicle(colour, "medium_chariot", x, y, EAST, **fields)
        stage.at_the_reins(chariot, f"{team} driver", 17, initiative=initiative)
        fields = {"aboard": colour, "group": "Archers", "initiative": 12, "attacks": (bow,)}
        stage.creature(
            "archer", f"{team} archer", x, y + 1, tactic=Conduct.ATTACK_TEAM, **fields, **rival
        )
    for number, (y, conduct) in enumerate(((23, Conduct.PURSUE), (26, Conduct.ALONGSIDE)), 1):
        horse = stage.creature("horse", f"Courser {number}", 1, y, **_RIVAL)
        fields = {"mount": horse, "group": "Riders", "initiative": 10, "tactic": conduct}
        stage.creature("goblin", f"Rider {number}", 1, y, **fields, **_RIVAL)
    return stage.scene(
        "Street chase", "Four heroes on a wagon, two chariots and two riders behind."
    )


def caravan_ambush() -> Scene:
    goal = "Get both wagons past the log and round the bend."
    stage = Stage(Terrain.GRASS, goal, contacts=Contacts.ONCE_PER_MOVE)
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
    beyond = Area(x=38, y=-14, width=8, height=12)
    stage.judge_by(Arrive(side=PARTY, pieces=("lead", "rear"), area=beyond))
    fields: Fields = {"speed": 25, "tactic": ReachArea(area=beyond)}
    lead = stage.vehicle(
        "lead", "medium_wagon", 7, 13, EAST, name="Lead wagon", colour="blue", **fields
    )
    rear = stage.vehicle(
        "rear", "medium_wagon", 0, 13, EAST, name="Rear wagon", colour="gold", **fields
    )
    stage.at_the_reins(lead, "Brann", 12, initiative=18)
    stage.at_the_reins(rear, "Ysolde", 10, initiative=16)
    fields = {"tactic": Conduct.ATTACK}
    stage.creature("archer", "Fenn", 7, 14, aboard="lead", colour="green", initiative=14, **fields)
    stage.creature("mage", "Ilka", 0, 14, aboard="rear", colour="purple", initiative=9, **fields)
    stage.creature("knight", "Sir Odo", 12, 16, colour="teal", initiative=7, **fields)
    # Players are sent the id of each one who shows herself, so it must not count the others.
    ids = ("goblin-c4f0", "goblin-c91d", "goblin-d27e", "goblin-e05b", "goblin-ea68", "goblin-f3b7")
    places = ((23, 9), (28, 9), (31, 7), (22, 18), (27, 19), (34, 17))
    for number, (id, (x, y)) in enumerate(zip(ids, places, strict=True), 1):
        fields = {"id": id, "hidden": True, "group": "Goblins", "initiative": 12, "colour": "red"}
        conduct = Conduct.ATTACK_TEAM if number > 1 else Conduct.ATTACK
        stage.creature("goblin", f"Goblin {number}", x, y, tactic=conduct, **fields)
    return stage.scene("Caravan ambush", "Two wagons on a quiet road. A log lies across it.")


def harbour_ram() -> Scene:
    goal = "The keelboat must run before the wind to open water, far north of the skerries."
    stage = Stage(Terrain.WATER, goal, wind=NORTH, contacts=Contacts.ONCE_PER_MOVE)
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
    sea = Area(x=10, y=-44, width=80, height=10)
    stage.judge_by(Arrive(side=PARTY, pieces=("keelboat",), area=sea, rounds=20))
    banks = (
        Bank(kind=Engine.LIGHT_BALLISTA, count=4, side=side, bonus=18)
        for side in (Side.PORT, Side.STARBOARD)
    )
    fields: Fields = {"speed": 45, "ram": True, "initiative": 16, "banks": tuple(banks), **_RIVAL}
    warship = stage.vehicle(
        "warship", "warship", 4, 18, EAST, tactic=Ram(target="keelboat"), **fields
    )
    stage.at_the_reins(warship, "Captain Rusk", 20, feats=(Feat.SKILLED_DRIVER,))
    fields = {"speed": 30, "colour": "blue", "initiative": 11, "tactic": ReachArea(area=sea)}
    keelboat = stage.vehicle("keelboat", "keelboat", 50, 24, NORTH, **fields)
    stage.at_the_reins(keelboat, "Nessa", 20, feats=(Feat.SKILLED_DRIVER,))
    for kind, name, x, y, colour, initiative in (
        ("archer", "Jory", 52, 27, "green", 13),
        ("mage", "Ilka", 52, 30, "purple", 9),
    ):
        fields = {"aboard": "keelboat", "colour": colour, "initiative": initiative, "driving": 16}
        stage.creature(kind, name, x, y, tactic=Conduct.ATTACK, **fields)
    stage.object("barrel", 50, 28, aboard="keelboat")
    stage.object("crate", 50, 29, aboard="keelboat")
    for number, (x, y) in enumerate(((8, 20), (12, 19)), 1):
        fields = {"aboard": "warship", "group": "Marines", "initiative": 8, "driving": 14, **_RIVAL}
        fields["feats"] = (Feat.IMPROVED_GRAPPLE,)
        stage.creature("person", f"Marine {number}", x, y, tactic=Conduct.BOARD, **fields)
    return stage.scene("Harbour ram", "A warship with a ram and ballistae runs down a keelboat.")


def sky_chase() -> Scene:
    goal = "The airship must pass the last spire, far to the east, before its dirigible burns."
    stage = Stage(Terrain.SKY, goal, contacts=Contacts.ONCE_PER_MOVE)
    for x, y, side, rises in (
        *((34, 2, 4, 200), (46, 20, 4, 200), (58, 12, 3, 100), (68, 3, 4, 200), (28, 25, 2, 80)),
        *((78, 14, 5, 200), (88, 25, 3, 120), (98, 6, 3, 100), (108, 17, 4, 200)),
        *((118, 2, 4, 200), (126, 11, 3, 120), (134, 23, 4, 200)),
    ):
        stage.object("unworked_stone", x, y, side, side, name="Rock spire", rises=rises)
    clear = Area(x=140, y=-10, width=20, height=50)
    stage.judge_by(Arrive(side=PARTY, pieces=("airship",), area=clear))
    # The airship has only just cast off, so the dragon gets a chance to catch it.
    fields: Fields = {
        "colour": "blue",
        "speed": 30,
        "altitude": 100,
        "tactic": ReachArea(area=clear),
    }
    parts = catalogue.build_vehicle("airship").parts
    assert parts.propulsion
    fields["parts"] = replace(parts, propulsion=replace(parts.propulsion, hp=310))
    airship = stage.vehicle("airship", "airship", 24, 11, EAST, **fields)
    fields = {"speed": 70, "altitude": 100, "tactic": Ram(target="airship"), **_RIVAL}
    dragon = stage.vehicle("dragon", "alchemical_dragon", 0, 8, EAST, **fields)
    fields = {"colour": "gold", "speed": 20, "altitude": 140, "tactic": ReachArea(area=clear)}
    glider = stage.vehicle("glider", "glider", 52, 6, EAST, **fields)
    stage.at_the_reins(airship, "Captain Ives", 10, initiative=17, kind="mage")
    stage.at_the_reins(dragon, "Doctor Quill", 22, initiative=13, feats=(Feat.SKILLED_DRIVER,))
    stage.at_the_reins(
        glider, "Wren", 23, initiative=9, feats=(Feat.SKILLED_DRIVER,), kind="archer"
    )
    fire = Attack(name="Fire pot", bonus=4, damage="4d6", range=30, energy=Energy.FIRE, touch=True)
    for name, y in (("Port gunner", 8), ("Starboard gunner", 11)):
        fields = {"aboard": "dragon", "group": "Gunners", "initiative": 11, "attacks": (fire,)}
        stage.creature("person", name, 13, y, tactic=Conduct.ATTACK_TEAM, **fields, **_RIVAL)
    fields = {"aboard": "airship", "colour": "green", "initiative": 15, "tactic": Conduct.ATTACK}
    stage.creature("archer", "Fenn", 25, 12, **fields)
    return stage.scene("Sky chase", "An airship flees through the spires, a dragon on its tail.")


def blank() -> Scene:
    return Scene(name="Blank table", description="An empty field for an encounter of your own.")


DEFAULT = "market-corner"

SAMPLES: dict[str, Callable[[], Scene]] = {
    DEFAULT: market_corner,
    "chariot-race": chariot_race,
    "street-chase": street_chase,
    "stagecoach-robbery": stagecoach_robbery,
    "caravan-ambush": caravan_ambush,
    "harbour-ram": harbour_ram,
    "sky-chase": sky_chase,
    "the-prize": the_prize,
    "blank": blank,
}
WITH_RIVALS = (
    "chariot-race",
    "street-chase",
    "stagecoach-robbery",
    "caravan-ambush",
    "harbour-ram",
    "sky-chase",
    "the-prize",
)


@cache
def first_goal() -> Objective | None:
    """That of the encounter which a newcomer plays first."""
    return SAMPLES[DEFAULT]().objective


def for_one(scene: Scene) -> Scene:
    """A lone visitor drives the first vehicle that is for players. Tactics play all the rest."""
    own = next((vehicle for vehicle in scene.vehicles if not vehicle.npc), None)
    fleet = (replace(one, tactic=None) if one is own else one for one in scene.vehicles)
    drivers = {one.driver for one in scene.vehicles if one is not own}
    people = (
        replace(one, tactic=Conduct.ATTACK) if one.id in drivers else one for one in scene.creatures
    )
    return replace(scene, vehicles=tuple(fleet), creatures=tuple(people))
