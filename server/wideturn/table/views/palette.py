"""The catalogue, as the GM's palette shows it."""

from typing import Any

from wideturn.library import catalogue
from wideturn.rules.model.creature import Condition, Feat
from wideturn.rules.model.scene import Terrain
from wideturn.rules.model.size import Size
from wideturn.rules.model.vehicle import Mishap, Propulsion, Travels
from wideturn.table.views.view import looks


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
