"""The GM's say over checks and the turn order."""

from functools import partial

from msgspec.structs import replace

from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.turn.amending import retype_initiative
from wideturn.rules.turn.deeds import GiveTurn, RollInitiative
from wideturn.rules.turn.game import UNDER_WAY, Game, resume
from wideturn.rules.turn.initiative import named_turn
from wideturn.rules.turn.preparing import enlist
from wideturn.table.commands import messages
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.starting import start
from wideturn.table.commands.undo import Fetch


def referee(draft: Draft, command: messages.Refereeing, fetch: Fetch) -> None:
    if isinstance(command, messages.Overrule):
        _overrule(draft, command.success, fetch)
        return
    if draft.game.pending:
        raise Refusal("under_way", UNDER_WAY)
    if isinstance(command, RollInitiative):
        draft.sum_up("the roll for initiative")
        draft.amend(lambda play: enlist(play, play.board.every(Creature)))
        draft.apply(command)
        draft.mark_start()
        return
    if isinstance(command, GiveTurn) and draft.game.clock.preparing:
        start(draft)
    turn = named_turn(draft.board, command.turn)
    if isinstance(command, GiveTurn):
        draft.sum_up("giving {} the turn", turn.members[0].id)
        draft.apply(command)
    else:
        draft.sum_up("{}’s initiative", turn.members[0].id)
        draft.amend(partial(retype_initiative, turn=turn, initiative=command.initiative))


def _overrule(draft: Draft, success: bool, fetch: Fetch) -> None:
    """The deed goes on from its check with the other result, even if it was over."""
    state, game = draft.state, draft.game
    if (decision := state.decision) is None:
        raise Refusal("turn", "No check is waiting to be overruled.")
    if decision.success == success:
        raise Refusal("turn", f"That check has {'succeeded' if success else 'failed'} already.")
    otherwise = decision.otherwise
    if not game.pending:
        game = _before_its_end(game, state.marks.played, fetch)
        otherwise = replace(
            otherwise, told=min(otherwise.told, game.pending.told if game.pending else 0)
        )
        draft.strikes = (state.marks.played,)
    draft.turn = game.clock.serial
    draft.sum_up("her call on the check")
    draft.take(resume(game._replace(pending=otherwise), draft.oracle))


def _before_its_end(game: Game, played: int, fetch: Fetch) -> Game:
    """An earlier call on the same check took the place of the entry below it."""
    while (entry := fetch(played)).strikes and entry.below:
        game, played = entry.back.of(game), entry.below
    return entry.back.of(game)
