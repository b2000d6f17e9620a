"""One thing that someone does in a game."""

from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.clock import Clock
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, Record, Refusal
from wideturn.rules.model.vehicle import Vehicle


def snake_case(name: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name)[1:]


class Deed(Record, frozen=True, tag=snake_case):
    """It is stored, and done again from its start for each new answer."""

    @property
    def names(self) -> tuple[str, ...]:
        """The ids of the things that it is about. The first is who does it."""
        return ()

    def vet(self, board: Board, clock: Clock) -> None:
        """Refuses it if this is not the time."""

    def do(self, play: Play) -> None:
        raise NotImplementedError


class Task(Deed, frozen=True):
    """A vehicle's, on its turn, before or after its move."""

    id: Id

    @property
    def names(self) -> tuple[str, ...]:
        return (self.id,)

    def vet(self, board: Board, clock: Clock) -> None:
        if board.get(Vehicle, self.id).id != clock.turn:
            raise Refusal("turn", "It is not that vehicle's turn.")


class Act(Deed, frozen=True):
    """A creature's."""

    id: Id

    @property
    def names(self) -> tuple[str, ...]:
        return (self.id,)

    def actor(self, board: Board) -> Creature:
        creature = board.get(Creature, self.id)
        if not creature.can_act:
            raise Refusal("act", f"{creature.title} cannot act.")
        return creature
