"""One thing that someone does in a game."""

from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Record
from wideturn.rules.model.turn_state import TurnState


def snake_case(name: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name)[1:]


class Deed(Record, frozen=True, tag=snake_case):
    """It is stored, and done again from its start for each new answer."""

    @property
    def names(self) -> tuple[str, ...]:
        """The ids of the things that it is about. The first is who does it."""
        return ()

    def vet(self, board: Board, clock: TurnState) -> None:
        """Refuses it if this is not the time."""

    def do(self, play: Play) -> None:
        raise NotImplementedError
