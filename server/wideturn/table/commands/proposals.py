"""A player's own character, which waits at her seat until the GM accepts or declines it."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from wideturn.library.creatures import PARTY
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import Thing
from wideturn.table.commands import messages
from wideturn.table.commands.designs import as_new, from_figures
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.seating import assign, update_seat
from wideturn.table.history import Summary
from wideturn.table.seats import Seat

_ACCEPTING = "accepting {}"
_HERS: dict[str, Any] = {
    **{"npc": False, "side": PARTY, "altitude": 0, "roll_off": 0},
    **dict.fromkeys(("note", "group"), ""),
    **dict.fromkeys(("tactic", "initiative")),
}
"""What only a GM may set."""


def propose(draft: Draft, command: messages.Proposing) -> None:
    own = draft.viewer.seat
    if isinstance(command, messages.Decline):
        draft.require_gm()
        seat, character = take_waiting(draft, command.seat)
        draft.say(f"The GM declines {seat.name}’s {character.title}.")
    elif not own:
        raise Refusal("forbidden", "Only a player with a seat can bring a character.")
    elif command.figures is None:
        draft.say(f"{own.name} takes back {take_waiting(draft, own.id)[1].title}.")
    else:
        thing = from_figures(command.figures)
        if not isinstance(thing, Creature):
            raise Refusal("kind", "A player brings a creature. Ask the GM for anything else.")
        update_seat(draft, replace(own, proposal=replace(thing, **_HERS)))
        draft.say(f"{own.name} brings {thing.title}, for the GM to accept.")


def accept(draft: Draft, seat: str, placed: Thing) -> None:
    take_waiting(draft, seat)
    assign(draft, placed, seat)
    draft.sum_up(_ACCEPTING, placed.id)


def follow_undo(draft: Draft, before: Board, reverted: Iterable[Summary]) -> None:
    """Seats are no part of history, so a character whose acceptance is undone must wait anew."""
    board = draft.board
    for id in (summary.subject for summary in reverted if summary.words == _ACCEPTING):
        seat, gone = draft.roster.holder(id), before.things.get(id)
        if seat and not seat.proposal and isinstance(gone, Creature) and id not in board.things:
            update_seat(draft, replace(seat, proposal=replace(as_new(gone), **_HERS)))
    for seat in draft.roster.seats:
        if seat.proposal and seat.proposal.id in seat.pieces and seat.proposal.id in board.things:
            update_seat(draft, replace(seat, proposal=None))


def take_waiting(draft: Draft, id: str) -> tuple[Seat, Creature]:
    seat = draft.roster.seat(id)
    if seat.proposal is None:
        raise Refusal("seat", f"No character of {seat.name}’s is waiting any more.")
    update_seat(draft, replace(seat, proposal=None))
    return seat, seat.proposal
