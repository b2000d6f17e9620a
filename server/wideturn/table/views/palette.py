"""The catalogue, as the GM's palette shows it."""

from msgspec import Struct

from wideturn.library import catalogue
from wideturn.rules.combat.damage import DamageKind
from wideturn.rules.model.attack import Energy
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Condition, Creature, Feat
from wideturn.rules.model.scene import Scene, Setting, Terrain
from wideturn.rules.model.size import Size
from wideturn.rules.model.vehicle import Mishap, Propulsion, Travels
from wideturn.table.views.things import ThingView, looks


class Words(Struct):
    condition: list[Condition]
    feat: list[Feat]
    mishap: list[Mishap]
    propulsion: list[Propulsion]
    size: list[Size]
    travels: list[Travels]
    energy: list[Energy]
    damage: list[DamageKind]


class Catalogue(Struct):
    vehicles: list[ThingView]
    skills: dict[str, str]
    """With which each kind of vehicle is driven."""
    creatures: list[ThingView]
    objects: list[ThingView]
    hazards: list[ThingView]
    pullers: tuple[str, ...]
    walls: tuple[str, ...]
    terrains: list[Terrain]
    words: Words


def palette() -> Catalogue:
    return Catalogue(
        vehicles=[looks(catalogue.build_vehicle(kind)) for kind in catalogue.DESIGNS],
        skills={kind: design.skills for kind, design in catalogue.DESIGNS.items()},
        creatures=[*map(looks, catalogue.CREATURES.values())],
        objects=[*map(looks, catalogue.OBJECTS.values())],
        hazards=[*map(looks, catalogue.HAZARDS.values())],
        pullers=catalogue.PULLERS,
        walls=catalogue.WALL_KINDS,
        terrains=[*Terrain],
        words=Words(
            [*Condition],
            [*Feat],
            [*Mishap],
            [*Propulsion],
            [*Size],
            [*Travels],
            [*Energy],
            [*DamageKind],
        ),
    )


class SamplePicture(Struct):
    name: str
    setting: Setting
    things: list[ThingView]


def sample_picture(scene: Scene) -> SamplePicture:
    board = Board.of(scene)
    seen = (thing for thing in board.things.values() if not board.hides(thing))
    spaces = ((one, board.space(one) if isinstance(one, Creature) else one.rect) for one in seen)
    return SamplePicture(
        scene.name, board.setting, [looks(thing, rect=rect) for thing, rect in spaces]
    )
