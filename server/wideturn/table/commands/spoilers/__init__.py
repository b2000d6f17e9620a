"""What would spoil a game that is about to start, each with a mend."""

from collections.abc import Iterator
from itertools import chain, islice

from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.commands.spoilers.driving import of_driver, of_figures
from wideturn.table.commands.spoilers.goal import of_goal, of_neutrals
from wideturn.table.commands.spoilers.pieces import (
    of_calm,
    of_creature,
    of_fitting_out,
    of_rivals,
    of_swimmers,
    of_vehicle,
)
from wideturn.table.commands.spoilers.spoiler import Spoiler
from wideturn.table.seats import Roster

_MOST = 12
"""So many are named at once. The rest come up as these are mended."""


def find_spoilers(board: Board, roster: Roster) -> list[Spoiler]:
    return list(islice(_spoilers(board, roster), _MOST))


def named_spoiler(board: Board, roster: Roster, key: str) -> Spoiler:
    if found := next((one for one in _spoilers(board, roster) if one.key == key), None):
        return found
    raise Refusal("missing", "That no longer needs mending.")


def _spoilers(board: Board, roster: Roster) -> Iterator[Spoiler]:
    """A fault of a piece can be why the goal cannot be met, so those are mended first."""
    fleet = [one for one in board.every(Vehicle) if not one.destroyed]
    of_pieces = chain(
        of_swimmers(board, fleet),
        (spoiler for one in fleet for spoiler in of_vehicle(board, one)),
        (spoiler for one in board.every(Creature) for spoiler in of_creature(board, one)),
    )
    sound = True
    for spoiler in of_pieces:
        sound = False
        yield spoiler
    yield from islice(chain(of_goal(board, sound), of_neutrals(board, roster)), 1)
    yield from of_rivals(board, roster, fleet)
    for one in fleet:
        yield from of_figures(board, one)
        yield from of_driver(board, one)
        yield from of_fitting_out(one, fleet)
    yield from of_calm(board, fleet)
