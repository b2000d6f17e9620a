"""Hands each command to the code for its kind, once its sender may give it."""

from collections.abc import Callable

from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.commands import messages
from wideturn.table.commands.deeds import play
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.editing import edit
from wideturn.table.commands.messages import Message
from wideturn.table.commands.refereeing import referee
from wideturn.table.commands.seating import seat
from wideturn.table.commands.terrain import change_terrain
from wideturn.table.commands.undo import Fetch, Standing, undo
from wideturn.table.seats import Role
from wideturn.table.state import State


def dispatch(state: State, draft: Draft, message: Message, fetch: Fetch) -> Standing:
    command = message.command
    if draft.viewer.role is Role.SCREEN:
        raise Refusal("forbidden", "The shared screen only watches.")
    if isinstance(command, messages.Seating):
        seat(draft, command)
        return Standing()
    if not state.marks.played <= message.revision <= state.revision:
        raise Refusal("stale", "The table changed just before that. Look, and try again.")
    if isinstance(command, messages.Playing):
        play(draft, command)
        flow.mend_clock(draft)
        arranging = isinstance(command, messages.Walk) and not (
            state.turn and state.turn.includes(command.id)
        )
        return Standing(turn=None if arranging else state.game.clock.serial)
    draft.require_gm()
    if isinstance(command, messages.Undoing):
        return undo(draft, command, state.marks, state.revision + 1, fetch)
    if isinstance(command, messages.Refereeing):
        referee(draft, command)
        flow.mend_clock(draft)
    elif isinstance(command, messages.Editing):
        edit_with(draft, lambda draft: edit(draft, command))
    else:
        edit_with(draft, lambda draft: change_terrain(draft, command))
    return Standing()


def edit_with(draft: Draft, change: Callable[[Draft], None]) -> None:
    """Makes an edit, and whatever must follow any edit."""
    old, pending = draft.board.copy(), draft.pending
    change(draft)
    draft.board.check_count()
    if draft.pending is pending:
        draft.refit(old)
    flow.mend_clock(draft)


def is_quick(state: State, message: Message) -> bool:
    """A play among a few small vehicles takes less time than handing it to a thread is worth."""
    board = state.game.board
    if not isinstance(message.command, messages.Playing) or len(board.things) > 100:
        return False
    fleet = list(board.every(Vehicle))
    return len(fleet) <= 8 and all(max(v.rig) <= 8 and v.max_speed <= 100 for v in fleet)
