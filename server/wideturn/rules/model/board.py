"""A scene with its things at hand by id."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

from msgspec.structs import asdict, replace

from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import MAX_THINGS, MAX_WALLS, Refusal
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.scene import Options, Scene, Setting, Thing
from wideturn.rules.model.vehicle import Propulsion, Vehicle

T = TypeVar("T", Vehicle, Creature, Object, Wall)


@dataclass
class Board:
    setting: Setting
    things: dict[str, Thing]

    @classmethod
    def of(cls, scene: Scene) -> "Board":
        """Refuses a scene whose things do not fit together."""
        setting = Setting(**{name: getattr(scene, name) for name in Setting.__struct_fields__})
        board = cls(setting, {})
        listed: list[Thing] = [*scene.vehicles, *scene.creatures, *scene.objects, *scene.walls]
        taken = {thing.id for thing in listed}
        spare_ids = (id for number in count(1) if (id := f"wall-{number}") not in taken)
        for thing in listed:
            if thing.id in board.things:
                raise Refusal("scene", f'Two things have the id "{thing.id}"; ids must differ.')
            board.put(thing if thing.id else replace(thing, id=next(spare_ids)))
        board.check_count()
        for vehicle in scene.vehicles:
            driver = board.things.get(vehicle.driver or "")
            if isinstance(driver, Creature) and driver.aboard is None:
                board.put(replace(driver, aboard=vehicle.id))
        for thing in board.things.values():
            board.check(thing)
        return board

    def scene(self, name: str = "", description: str = "") -> Scene:
        return Scene(
            **asdict(self.setting),
            name=name,
            description=description,
            vehicles=tuple(self.every(Vehicle)),
            creatures=tuple(self.every(Creature)),
            objects=tuple(self.every(Object)),
            walls=tuple(self.every(Wall)),
        )

    @property
    def options(self) -> Options:
        return self.setting.options

    def copy(self) -> "Board":
        return Board(self.setting, self.things.copy())

    def put(self, thing: Thing) -> None:
        self.things[thing.id] = thing

    def every(self, kind: type[T]) -> Iterator[T]:
        return (thing for thing in self.things.values() if type(thing) is kind)

    def thing(self, id: str) -> Thing:
        if id not in self.things:
            raise Refusal("missing", f'There is nothing with the id "{id}".')
        return self.things[id]

    def get(self, kind: type[T], id: str) -> T:
        thing = self.things.get(id)
        if not isinstance(thing, kind):
            raise Refusal("missing", f'There is no {kind.__name__.lower()} with the id "{id}".')
        return thing

    def near(self, rect: Rect) -> list[Thing]:
        return [thing for thing in self.things.values() if rect.overlaps(thing.rect)]

    def aboard(self, vehicle: Vehicle) -> list[Creature]:
        """In order of id."""
        riders = [rider for rider in self.every(Creature) if rider.aboard == vehicle.id]
        return sorted(riders, key=lambda rider: rider.id)

    def driver(self, vehicle: Vehicle) -> Creature | None:
        """Whoever holds the reins, if she is fit to."""
        driver = self.get(Creature, vehicle.driver) if vehicle.driver else None
        return driver if driver and driver.can_act else None

    def hides(self, thing: Thing) -> bool:
        """Whether only the GM sees it. A hidden vehicle hides those aboard."""
        if thing.hidden:
            return True
        return isinstance(thing, Creature) and bool(
            thing.aboard and self.things[thing.aboard].hidden
        )

    def check_count(self) -> None:
        walls = sum(1 for _ in self.every(Wall))
        if len(self.things) - walls > MAX_THINGS:
            raise Refusal("limit", f"A scene holds at most {MAX_THINGS:,} things.")
        if walls > MAX_WALLS:
            raise Refusal("limit", f"A scene holds at most {MAX_WALLS:,} sections of wall.")

    def check(self, thing: Thing) -> None:
        """Refuses a thing whose fields contradict one another or the rest of the board."""
        for field, problem in self._problems(thing):
            kind = type(thing).__name__
            raise Refusal("scene", f'{kind} "{thing.id}", field "{field}": {problem}.')

    def _problems(self, thing: Thing) -> Iterator[tuple[str, str]]:
        if isinstance(thing, Creature) and thing.aboard is not None:
            carrier = self.things.get(thing.aboard)
            if not isinstance(carrier, Vehicle):
                yield "aboard", f'there is no vehicle with the id "{thing.aboard}"'
        if isinstance(thing, Vehicle):
            if thing.driver is not None:
                driver = self.things.get(thing.driver)
                if not isinstance(driver, Creature):
                    yield "driver", f'there is no creature with the id "{thing.driver}"'
                elif driver.aboard != thing.id:
                    yield "driver", f'"{driver.id}" is not aboard this vehicle'
            if thing.speed > thing.max_speed:
                yield "speed", f"{thing.speed} is above its maximum speed of {thing.max_speed}"
            if thing.hp > thing.max_hp:
                yield "hp", f"{thing.hp} is above its maximum of {thing.max_hp}"
            if thing.ram and thing.moved_by(Propulsion.PULLED):
                yield "ram", "a pulled vehicle cannot have a ram"
