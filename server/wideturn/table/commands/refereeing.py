"""The GM's say over checks and the turn order."""

from functools import partial

from msgspec import UNSET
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
from wideturn.table.commands.undo import Fetch, pile_from
from wideturn.table.state import State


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
    draft.strikes, told = _told_since(state, decision.otherwise.told, fetch)
    if not game.pending:
        game = _before_its_end(game, state.marks.played, fetch)
    draft.turn = game.clock.serial
    draft.sum_up("her call on the check")
    draft.take(resume(game._replace(pending=replace(decision.otherwise, told=told)), draft.oracle))


def _before_its_end(game: Game, played: int, fetch: Fetch) -> Game:
    """An earlier call on a deed that was over took the place of the entry below it."""
    for _, entry in pile_from(played, fetch):
        game = entry.back.of(game)
        if game.pending or not entry.strikes:
            break
    return game


def _told_since(state: State, check: int, fetch: Fetch) -> tuple[tuple[int, ...], int]:
    """The revisions that told the deed's events from that one on, and the first that they told."""
    game, struck = state.game, set[int]()
    first = game.pending.told if game.pending else check + 1
    for number, entry in pile_from(state.marks.undo, fetch):
        standing = set(entry.strikes if entry.reverting else [number]) - state.ledger.undone
        if standing and first <= check:
            break
        was, game = game, entry.back.of(game)
        if was.pending and entry.back.pending is UNSET:
            continue  # An edit, which stands.
        is_a_call = entry.strikes and not entry.reverting
        if was.pending and not is_a_call and (entry.back.things or entry.back.clock):
            break  # It also told of a deed before this one.
        struck |= standing
        first = game.pending.told if game.pending else 0
    return tuple(sorted(struck)), min(first, check)
