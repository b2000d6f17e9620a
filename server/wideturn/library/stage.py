"""Short ways to set a scene."""

from typing import Any

from msgspec.structs import replace

from wideturn.library import catalogue
from wideturn.library.building import sections_of
from wideturn.library.creatures import PARTY
from wideturn.rules.driving.modes import in_mode
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Facing, Rect
from wideturn.rules.model.objective import Objective
from wideturn.rules.model.scene import Options, Patch, Setting, Terrain
from wideturn.rules.model.tactic import Conduct
from wideturn.rules.model.vehicle import Vehicle

Fields = dict[str, Any]


class Stage(Board):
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

    def creature(self, kind: str, name: str, x: int, y: int, /, **fields: Any) -> str:
        """With the figures of that kind. A `kind` among the fields is her picture."""
        id: str = fields.pop("id", name.lower().replace(" ", "-"))
        self.put(replace(catalogue.CREATURES[kind], id=id, name=name, x=x, y=y, **fields))
        return id

    def at_the_reins(self, vehicle: Vehicle, name: str, skill: int, **fields: Any) -> None:
        x, y, _, _ = vehicle.driving_seat
        fields |= {"aboard": vehicle.id, "driving": skill, "colour": vehicle.colour}
        fields |= {"side": vehicle.side, "npc": vehicle.npc}
        if vehicle.npc:
            # For when she has lost the reins.
            fields["tactic"] = Conduct.ATTACK
        kind = fields["kind"] if fields.get("kind") in catalogue.CREATURES else "person"
        self.put(replace(vehicle, driver=self.creature(kind, name, x, y, **fields)))

    def object(self, kind: str, x: int, y: int, *shape: int, **fields: Any) -> None:
        material = replace(catalogue.OBJECTS[kind], **fields)
        block = Rect(x, y, *(shape or (material.width, material.height)))
        whole = [replace(material, **block._asdict())]
        for section in whole if "name" in fields else sections_of(material, block):
            self.put(replace(section, id=f"{kind}_{section.x}_{section.y}"))

    def houses(self, *blocks: tuple[int, int, int, int]) -> None:
        for block in blocks:
            self.object("building", *block)

    def judge_by(self, objective: Objective) -> None:
        self.setting = replace(self.setting, objective=objective)
