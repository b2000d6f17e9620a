"""The catalogue, as the GM's palette shows it."""

from typing import Any

from wideturn.rules import catalogue
from wideturn.rules.creature import Condition, Feat
from wideturn.rules.scene import Terrain
from wideturn.rules.size import Size
from wideturn.rules.vehicle import Mishap, Propulsion, Travels
from wideturn.table.views import looks


def palette() -> dict[str, Any]:
    return {
        "vehicles": [
            looks(catalogue.build_vehicle(kind)) | {"skills": design.skills}
            for kind, design in catalogue.DESIGNS.items()
        ],
        "creatures": [looks(creature) for creature in catalogue.CREATURES.values()],
        "objects": [looks(thing) for thing in catalogue.OBJECTS.values()],
        "pullers": catalogue.PULLERS,
        "walls": catalogue.WALL_KINDS,
        "terrains": list(Terrain),
        "words": {
            kind.__name__.lower(): list(kind)
            for kind in (Condition, Feat, Mishap, Propulsion, Size, Travels)
        },
    }
