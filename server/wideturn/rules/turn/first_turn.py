"""From Start until her first turn, a creature is flat-footed. So are her mount and her team."""

from collections.abc import Iterable

from msgspec.structs import replace

from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.initiative import Turn


def catch_unready(play: Play, turns: Iterable[Turn]) -> None:
    """Bystanders have no turn to wait for, and outside combat nobody is caught."""
    for turn in turns if play.board.options.in_combat else ():
        _set(play, _acting_on(play.board, turn), unready=True)


def make_ready(play: Play, turn: Turn) -> None:
    _set(play, _acting_on(play.board, turn), unready=False)


def make_all_ready(play: Play) -> None:
    _set(play, _unready(play.board), unready=False)


def is_anyone_unready(board: Board) -> bool:
    return bool(_unready(board))


def _unready(board: Board) -> list[Actor]:
    teams = (one for one in board.every(Vehicle) if any(puller.unready for puller in one.team))
    return [*teams, *(one for one in board.every(Creature) if one.unready)]


def _acting_on(board: Board, turn: Turn) -> list[Actor]:
    mounts = (board.mount_of(board.get(Creature, one.id)) for one in turn.people)
    return [*turn.pieces, *filter(None, mounts)]


def _set(play: Play, pieces: list[Actor], unready: bool) -> None:
    for piece in map(play.now, pieces):
        if isinstance(piece, Creature):
            if piece.unready is not unready:
                play.change(piece, unready=unready)
        elif any(one.unready is not unready for one in piece.team):
            play.change(piece, team=tuple(replace(one, unready=unready) for one in piece.team))
