"""Undo and redo. Each is a new entry that reverts older ones, so nothing is ever rewritten."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from wideturn.rules.engine.book import Rule
from wideturn.rules.model.fields import Refusal
from wideturn.table.commands import messages
from wideturn.table.commands.draft import Draft
from wideturn.table.state import Entry, Marks

Fetch = Callable[[int], Entry]


class Standing(NamedTuple):
    """Where a command stands in the history."""

    turn: int | None = None
    """The serial of the turn in which it was played; None for an edit."""
    marks: Marks | None = None
    below: int | None = None
    """An undo or a redo states these two. Any other change goes on top of the undo pile."""


def undo(
    draft: Draft, command: messages.Undoing, marks: Marks, revision: int, fetch: Fetch
) -> Standing:
    redo = isinstance(command, messages.Redo)
    pile = _pile(marks.redo if redo else marks.undo, fetch)
    if isinstance(command, messages.Rewind):
        reverted, text = (
            _this_turn(pile, draft.clock.serial),
            "The GM goes back to the start of the turn.",
        )
    else:
        reverted = [entry for entry in [next(pile, None)] if entry]
        what = "a play" if reverted and reverted[0].turn is not None else "an edit"
        text = f"The GM {'redoes' if redo else 'undoes'} {what}."
    if not reverted:
        raise Refusal("history", f"There is nothing to {'redo' if redo else 'take back'}.")
    game = draft.game
    for entry in reverted:
        game = game.after(entry.back)
    draft.board, draft.clock, draft.pending = game
    draft.live = None
    draft.say(text, Rule.GM)
    last = reverted[-1]
    if redo:
        return Standing(last.turn, Marks(revision, last.below, revision), marks.undo)
    return Standing(last.turn, Marks(last.below, revision, revision), marks.redo)


def _pile(top: int | None, fetch: Fetch) -> Iterator[Entry]:
    while top is not None:
        yield (entry := fetch(top))
        top = entry.below


def _this_turn(pile: Iterator[Entry], serial: int) -> list[Entry]:
    """Back to this turn's first play. If it has none, back past the edits made in it; and if it has
    none of those either, to the first play of the turn before, which the last move ended.
    """
    entries: list[Entry] = []
    turn, count = None, 0
    for entry in pile:
        if entry.turn is not None:
            if turn is None and entry.turn != serial and entries:
                return entries
            if turn not in (None, entry.turn):
                break
            turn, count = entry.turn, len(entries) + 1
        entries.append(entry)
    return entries[:count]
