"""The turn order, which follows from the initiative of what is on the board."""

from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.board import Board
from wideturn.rules.creature import Creature
from wideturn.rules.vehicle import Vehicle
from wideturn.table.game import Clock


class Turn(NamedTuple):
    key: str
    initiative: float
    members: tuple[Vehicle | Creature, ...]
    """A vehicle, whose driver shares its turn; or a creature; or a group of them."""

    @property
    def vehicle(self) -> Vehicle | None:
        return self.members[0] if isinstance(self.members[0], Vehicle) else None

    @property
    def rank(self) -> tuple[float, str]:
        return -self.initiative, self.key

    @property
    def title(self) -> str:
        first = self.members[0]
        return first.title if self.vehicle else first.group or first.title

    def includes(self, id: str) -> bool:
        driver = self.vehicle.driver if self.vehicle else None
        return id == driver or any(member.id == id for member in self.members)


def turn_order(board: Board) -> list[Turn]:
    """Creatures without an initiative, such as bystanders, take no turns."""
    vehicles = [vehicle for vehicle in board.every(Vehicle) if not vehicle.destroyed]
    turns = [Turn(vehicle.id, vehicle.initiative or 0, (vehicle,)) for vehicle in vehicles]
    drivers = {vehicle.driver for vehicle in vehicles}
    groups: dict[str, list[Creature]] = {}
    for creature in board.every(Creature):
        if creature.initiative is not None and not creature.dead and creature.id not in drivers:
            key = f"group {creature.group}" if creature.group else creature.id
            groups.setdefault(key, []).append(creature)
    for key, members in groups.items():
        turns.append(Turn(key, max(member.initiative or 0 for member in members), tuple(members)))
    return sorted(turns, key=lambda turn: turn.rank)


def find(order: list[Turn], key: str | None) -> Turn | None:
    return next((turn for turn in order if turn.key == key), None)


def following(order: list[Turn], clock: Clock) -> Turn | None:
    """The next turn of this round."""
    if clock.turn is None:
        return next(iter(order), None)
    return next((turn for turn in order if turn.rank > (-clock.initiative, clock.turn)), None)


def begun(clock: Clock, turn: Turn) -> Clock:
    return replace(
        clock,
        turn=turn.key,
        initiative=turn.initiative,
        serial=clock.serial + 1,
        waiting=tuple(entry for entry in clock.waiting if entry[0] != turn.key),
        origins=(),
    )


def has_an_actor(board: Board, turn: Turn) -> bool:
    """Whether anyone is there to take it."""
    if turn.vehicle:
        return board.driver(turn.vehicle) is not None
    return any(member.hp >= 0 for member in turn.members)


def share_initiative(board: Board, vehicle: Vehicle) -> None:
    """A vehicle takes its driver's, and so still has it when she is gone."""
    if vehicle.driver:
        driver = board.get(Creature, vehicle.driver)
        initiative = (vehicle.initiative or 0) if driver.initiative is None else driver.initiative
        board.put(replace(vehicle, initiative=initiative))
        board.put(replace(driver, initiative=initiative))
