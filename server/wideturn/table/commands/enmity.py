"""Sides for those whom the goal, a tactic or a pursuit sets against each other.

One of no side is nobody's foe: nobody is offered a shot at it, and no tactic fights back.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.library.creatures import FOES, PARTY
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.objective import StopThem
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.mending import tell_gm
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.likely import take_side
from wideturn.table.seats import Roster


class Leaning(NamedTuple):
    """The side on which a piece that has none plainly belongs."""

    id: str
    side: str


def _against(side: str) -> str:
    return FOES if side.casefold() == PARTY.casefold() else PARTY


def chases(board: Board) -> Iterator[tuple[Vehicle, Actor]]:
    """Each vehicle whose tactic is to pursue, board, ram or flee another, with that other."""
    for one in board.every(Vehicle):
        other = board.things.get(getattr(one.tactic, "target", ""))
        if isinstance(other, Actor) and other.id != one.id:
            yield one, other


def _opposed(one: Actor, other: Actor) -> Iterator[Leaning]:
    for own, theirs in ((one, other), (other, one)):
        if theirs.side and not own.side:
            yield Leaning(own.id, _against(theirs.side))


def leanings(board: Board) -> Iterator[Leaning]:
    """Where neither of two has a side, it is not plain which is the party's, so Start asks."""
    goal, creatures = board.setting.objective, [*board.every(Creature)]
    if isinstance(goal, StopThem):
        pieces: list[Actor] = [*board.every(Vehicle), *creatures]
        hunters = goal.side or PARTY * any(one.side == PARTY for one in pieces)
        for one in pieces:
            if hunters and one.id in goal.pieces and not one.side:
                yield Leaning(one.id, _against(hunters))
    for pair in chases(board):
        yield from _opposed(*pair)
    for one in creatures:
        if one.npc and one.tactic and not one.side:
            deck = board.carrier(one)
            yield Leaning(one.id, (deck and deck.side) or FOES)


def enrol(play: Play, roster: Roster, id: str, side: str) -> None:
    """A vehicle and its driver go together. One that has a side keeps it."""
    board, piece = play.board, play.board.thing(id)
    if isinstance(piece, Creature):
        piece = board.driven_by(piece) or piece
    if not isinstance(piece, Actor) or piece.side:
        return
    take_side(play, piece, side, side == FOES and not roster.owner(board, piece))
    goal = board.setting.objective
    if isinstance(goal, StopThem) and not goal.side and side == FOES and id in goal.pieces:
        # It was set before there were sides, and would be nobody's victory.
        board.setting = replace(board.setting, objective=replace(goal, side=PARTY))
    tell_gm(play, f"{piece.title} had no side, and joins the {side}.")


def set_against(play: Play, roster: Roster, own: Actor, other: Actor) -> None:
    """If neither has a side, `own` is the party's, unless only it looks like the opposition."""
    board, own, other = play.board, play.now(own), play.now(other)
    goal = board.setting.objective
    named = goal.pieces if isinstance(goal, StopThem) else ()

    def rank(one: Actor) -> tuple[bool, bool, bool]:
        return not roster.owner(board, one), one.id in named, bool(one.tactic)

    if not (own.side or other.side):
        enrol(play, roster, min(own, other, key=rank).id, PARTY)
    for leaning in _opposed(play.now(own), play.now(other)):
        enrol(play, roster, *leaning)


def amend_with_sides(draft: Draft, change: Callable[[Play], None]) -> None:
    """Only what this change has made plain is acted on, so a side that the GM clears stays so."""
    before, declined = draft.board, set(leanings(draft.board))

    def amend(play: Play) -> None:
        change(play)
        for leaning in [*leanings(play.board)]:
            was = before.things.get(leaning.id)
            if not (leaning in declined or (isinstance(was, Actor) and was.side)):
                enrol(play, draft.roster, *leaning)

    draft.amend(amend)
