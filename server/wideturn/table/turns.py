"""The turn order, which follows from the initiative of what is on the board."""

from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.vehicle import Vehicle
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

    @property
    def pieces(self) -> list[str]:
        """The ids of its members, and of a vehicle's driver."""
        driver = self.vehicle.driver if self.vehicle else None
        return [member.id for member in self.members] + ([driver] if driver else [])

    @property
    def people(self) -> list[str]:
        """The creatures among those."""
        return self.pieces[1:] if self.vehicle else self.pieces

    def includes(self, id: str) -> bool:
        return id in self.pieces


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


def still_to_come(order: list[Turn], clock: Clock) -> list[Turn]:
    """The rest of this round. Whoever has had a turn gets no second, wherever she now stands."""
    moved = set(clock.moved)

    def is_spent(turn: Turn) -> bool:
        rolling = turn.vehicle and turn.vehicle.speed
        return moved.issuperset(turn.pieces if rolling or not turn.people else turn.people)

    place = (-clock.initiative, clock.turn)
    return [t for t in order if (clock.turn is None or t.rank > place) and not is_spent(t)]


def marked(clock: Clock, *ids: str) -> Clock:
    """With these as having had their move this round."""
    return replace(clock, moved=tuple(dict.fromkeys((*clock.moved, *ids))))


def unmarked(clock: Clock, *ids: str) -> Clock:
    return replace(clock, moved=tuple(id for id in clock.moved if id not in ids))


def begun(clock: Clock, turn: Turn) -> Clock:
    return replace(
        marked(clock, *turn.people),
        turn=turn.key,
        initiative=turn.initiative,
        serial=clock.serial + 1,
        waiting=tuple(entry for entry in clock.waiting if entry[0] != turn.key),
        grabs=(),
        origins=(),
        prepared=None,
    )


def set_initiative(board: Board, turn: Turn, initiative: float) -> None:
    for id in turn.pieces:
        board.put(replace(board.things[id], initiative=initiative))


def cut_in(board: Board, clock: Clock, turn: Turn) -> Turn:
    """Puts a turn just ahead of the one under way, by a fraction too small to show."""
    now = clock.initiative
    others = [other for other in turn_order(board) if other.key != turn.key]
    above = min((other.initiative for other in others if other.initiative > now), default=now + 1)
    gap = min((above - now) / 3, 1 / 64)
    for other in others:
        if other.initiative == now and other.key < (clock.turn or ""):
            set_initiative(board, other, now + 2 * gap)
    set_initiative(board, turn, now + gap)
    return turn._replace(initiative=now + gap)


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
