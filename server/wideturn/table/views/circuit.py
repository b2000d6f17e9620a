"""The course of a race, to draw and to say."""

from msgspec import Struct

from wideturn.rules.driving.circuit import circuit_of
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Rect


class CircuitView(Struct, frozen=True):
    line: Rect
    """All of the finish line that counts."""
    inside: str | None
    """The racers keep the wall on this side."""
    loose: bool
    """No wall is at either end."""


def circuit_view(board: Board) -> CircuitView | None:
    if not (race := board.setting.race):
        return None
    line, inside, loose = circuit_of(board, race)
    return CircuitView(line.rect, inside, loose)
