"""A player's real die takes the place of another: a mistapped one, or the server's initiative."""

from functools import partial

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Dice
from wideturn.rules.model.fields import Refusal
from wideturn.rules.turn.game import RealRoll
from wideturn.rules.turn.own_initiative import give_initiative
from wideturn.table.commands import messages
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.tending import amend_own
from wideturn.table.commands.undo import Fetch
from wideturn.table.history import TypedDie
from wideturn.table.log.real_dice import telling_of


def correct_die(draft: Draft, fetch: Fetch) -> None:
    """Like an undo of her answer, but with nothing left to redo."""
    marks, seat = draft.state.marks, draft.viewer.seat
    if not (seat and (die := marks.typed) and die.seat == seat.id):
        raise Refusal("turn", "It is too late to correct a die. The GM can undo it.")
    entry = fetch(marks.played)
    draft.replace_game(entry.back.of(draft.game))
    draft.turn, draft.strikes, draft.piles = entry.turn, (marks.played,), (entry.below, None, None)
    draft.say(f"{seat.name} corrects a mistapped {die.dice}: it was not {die.total}.", Rule.CARD)


def take_initiative_die(draft: Draft, command: messages.GiveInitiative) -> None:
    id, die, seat = command.id, command.die, draft.viewer.seat
    if not (seat and seat.real_dice):
        raise Refusal("forbidden", "That is for a player who rolls real dice.")
    under_way = bool(draft.game.pending)
    amend_own(draft, id, partial(give_initiative, id=id, die=die, under_way=under_way))
    draft.sum_up("{}’s initiative", id)
    draft.typed = telling_of([RealRoll(Dice(1, 20), die)], draft.events)
    draft.correctable = TypedDie(seat.id, "d20", die)
