"""A board while rules are acting on it."""

from typing import Any, NoReturn, TypeVar

from msgspec.structs import replace

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check, Dice, Rolled
from wideturn.rules.engine.events import Became, Event
from wideturn.rules.engine.questions import Ask, Purpose, Roll
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Condition, Creature
from wideturn.rules.model.grid import Pose, Rect
from wideturn.rules.model.regions import Regions
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle

T = TypeVar("T", bound=Thing)


def _nobody(question: object) -> NoReturn:
    raise AssertionError(f"This play has nobody to ask: {question}")


class Play:
    """Works on a copy, so the board that it was given stays as it was."""

    def __init__(self, board: Board, ask: Ask = _nobody) -> None:
        self.board = board.copy()
        self.ask = ask
        self.events: list[Event] = []
        self.changed: dict[str, None] = {}
        """The ids of the things that differ from the start, as an ordered set."""
        self._regions: Regions | None = None

    def near(self, rect: Rect) -> list[Thing]:
        """In no order. For a rule that looks around many times in one move."""
        self._regions = self._regions or Regions(self.board.things.values())
        return self._regions.near(rect)

    def now(self, thing: T) -> T:
        """The thing as it is by now."""
        found = self.board.things[thing.id]
        assert isinstance(found, type(thing))
        return found

    def put(self, thing: T) -> T:
        self.board.put(thing)
        self.changed[thing.id] = None
        if self._regions:
            self._regions.file(thing)
        return thing

    def change(self, thing: T, **fields: Any) -> T:
        return self.put(replace(self.now(thing), **fields))

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def note(self, rule: Rule, thing: Thing, phrase: str) -> None:
        self.tell(Became(rule, thing.id, phrase))

    def roll(self, purpose: Purpose, dice: Dice, who: Thing, prompt: str, *about: Thing) -> int:
        ids = tuple(thing.id for thing in about)
        return self.ask(Roll(who=who.id, prompt=prompt, about=ids, purpose=purpose, dice=dice))

    def d20(self, purpose: Purpose, check: Check, who: Thing, prompt: str, *about: Thing) -> Rolled:
        ids = tuple(thing.id for thing in about)
        roll = Roll(
            who=who.id, prompt=prompt, about=ids, purpose=purpose, dice=Dice(1, 20), check=check
        )
        return Rolled(check, self.ask(roll))

    def knock_prone(self, rule: Rule, creature: Creature) -> None:
        conditions = self.now(creature).conditions
        if Condition.PRONE not in conditions:
            fallen = self.change(creature, conditions=(*conditions, Condition.PRONE))
            if not fallen.dead:
                self.note(rule, creature, "falls prone")

    def carry(self, vehicle: Vehicle, pose: Pose, riders: list[Creature] | None = None) -> Vehicle:
        """Sets a vehicle down at a pose. Those aboard keep their place on the deck."""
        vehicle = self.now(vehicle)
        rig = vehicle.rig
        for rider in self.board.aboard(vehicle) if riders is None else riders:
            place = rig.place(pose, rig.locate(vehicle.pose, self.now(rider).rect))
            self.change(rider, x=place.x, y=place.y)
        return self.change(vehicle, x=pose.x, y=pose.y, facing=pose.facing)
