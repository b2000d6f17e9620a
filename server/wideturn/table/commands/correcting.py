"""A player takes back a real die that she has mistapped, and is asked for it again."""

from wideturn.rules.engine.book import Rule
from wideturn.rules.model.fields import Refusal
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.undo import Fetch


def correct_die(draft: Draft, fetch: Fetch) -> None:
    """Like an undo of her answer, but with nothing left to redo."""
    marks, seat = draft.state.marks, draft.viewer.seat
    if not (seat and (die := marks.typed) and die.seat == seat.id):
        raise Refusal("turn", "It is too late to correct a die. The GM can undo it.")
    entry = fetch(marks.played)
    draft.replace_game(entry.back.of(draft.game))
    draft.turn, draft.strikes, draft.piles = entry.turn, (marks.played,), (entry.below, None, None)
    draft.say(f"{seat.name} corrects a mistapped {die.dice}: it was not {die.total}.", Rule.CARD)
