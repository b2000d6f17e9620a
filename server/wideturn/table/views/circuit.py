"""The course of a race, to draw and to say."""

from msgspec import Struct

from wideturn.rules.driving.circuit import Barrier, circuit_of
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.objective import Score
from wideturn.rules.turn.racing import standings


class CircuitView(Struct, frozen=True):
    line: Rect
    """All of the finish line that counts."""
    inside: str | None
    """The racers keep the wall on this side."""
    loose: bool
    """No wall is at either end."""
    around: Barrier
    """What stands for that wall."""
    standings: list[str]
    """The racers' ids, the leader first."""


def circuit_view(board: Board, score: Score | None) -> CircuitView | None:
    if not (race := board.setting.race):
        return None
    circuit = circuit_of(board, race)
    order = standings(board, score, circuit) if score else []
    return CircuitView(circuit.line.rect, circuit.inside, circuit.loose, circuit.around, order)
