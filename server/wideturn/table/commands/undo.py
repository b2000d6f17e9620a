"""Undo and redo. Each is a new entry that reverts older ones, so nothing is ever rewritten."""

from collections.abc import Callable, Iterator
from itertools import islice

from msgspec.structs import replace

from wideturn.rules.engine.book import Rule
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.game import Game
from wideturn.rules.turn.initiative import turn_order
from wideturn.rules.turn.rounds import is_fresh
from wideturn.table.autopilot import can_follow, unplayed
from wideturn.table.commands import messages
from wideturn.table.commands.directing import TACTICS_TURN, pause
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.proposals import follow_undo
from wideturn.table.commands.starting import prepare
from wideturn.table.history import Entry
from wideturn.table.state import State

Fetch = Callable[[int], Entry]
Pile = Iterator[tuple[int, Entry]]

_MOST_RIVALS = 50
STALE = "The table changed just before that. Look, and try again."


def undo(draft: Draft, command: messages.Undoing, fetch: Fetch, seen: int) -> None:
    """`seen` is the last revision that the GM has seen. Rivals may have played on since."""
    marks, revision = draft.state.marks, draft.state.revision + 1
    unseen = _rivals_since(draft, seen, fetch)
    redo = isinstance(command, messages.Redo)
    pile = pile_from(marks.redo if redo else marks.undo, fetch)
    match command:
        case messages.Rewind():
            reverted = list(_this_turn(pile))
        case messages.Again():
            reverted = list(_since_the_start(pile, draft.game))
        case messages.Prepare(again=True):
            reverted = _since_she_prepared(fetch, marks.undo, draft.game)
        case messages.Prepare():
            reverted = []
        case messages.Undo() if draft.roster.self_play and not draft.roster.seats:
            reverted = _to_her_own_move(pile, draft, unseen + 1)
        case _:
            reverted = list(islice(pile, unseen + 1))
    if isinstance(command, messages.Prepare) and not reverted:
        prepare(draft)
        return
    if not reverted:
        raise Refusal("history", f"There is nothing to {'redo' if redo else 'take back'}.")
    before, game, strikes = draft.board, draft.game, set[int]()
    for number, entry in reverted:
        game = entry.back.of(game)
        strikes ^= {*entry.strikes, *([] if entry.reverting else [number])}
    last, was_preparing = reverted[-1][1], draft.game.clock.preparing
    draft.replace_game(game)
    draft.turn, draft.strikes, draft.summary = last.turn, tuple(sorted(strikes)), last.summary
    draft.piles = (revision, last.below, marks.undo) if redo else (last.below, revision, marks.redo)
    draft.following = None
    draft.started = fetch(reverted[-1][0] - 1).marks.started if reverted[-1][0] > 1 else 0
    follow_undo(draft, before, (entry.summary for _, entry in reverted))
    if game.clock.preparing and not (was_preparing or isinstance(command, messages.Prepare)):
        # Whoever has a tactic waits for Start, and then plays by itself again, but no hero does.
        draft.roster = replace(draft.roster, everyone=False)
    if isinstance(command, messages.Prepare):
        draft.roster = replace(draft.roster, playing_out=False)
        # It is one new step, since the game that it leads to was never there before.
        draft.piles, draft.turn = None, None
        if not game.clock.preparing:
            prepare(draft)
        return
    if isinstance(command, messages.Again):
        _start_again(draft)
        return
    if draft.roster.self_play and can_follow(game, draft.roster):
        pause(draft, "they would play that turn again at once")
    if isinstance(command, messages.Rewind):
        if command.ask:
            _ask_before_removing(before, game.board)
        draft.sum_up("what followed the start of the turn")
        draft.say("The GM goes back to the start of the turn.", Rule.GM)
        return
    id = last.summary.subject
    subject = game.board.things.get(id) or before.things.get(id)
    what = last.summary.words.replace("{}", subject.title if subject else "someone")
    part_way = id in game.clock.done or game.clock.has_begun(id) or game.pending
    if last.summary.words == TACTICS_TURN and part_way and not redo:
        what = f"the rest of {what}"  # A player's answer has come between.
    draft.say(f"The GM {'redoes' if redo else 'undoes'} {what}.", Rule.GM, subject)


def _start_again(draft: Draft) -> None:
    """With nobody but tactics to play, they would run off with it before she has looked."""
    board, roster = draft.board, draft.roster
    unattended = not (roster.seats or unplayed(roster, board, turn_order(board)))
    if unattended and not draft.game.clock.preparing:
        draft.stop_tactics()
    draft.mark_start()
    draft.sum_up("the encounter")
    draft.say("The encounter starts again.", Rule.GM)


def _rivals_since(draft: Draft, seen: int, fetch: Fetch) -> int:
    """How many turns tactics have played since that revision. Any other change is refused."""
    played = draft.state.marks.played
    if seen > draft.state.revision or played - seen > _MOST_RIVALS:
        raise Refusal("stale", STALE)
    entries = ((number, fetch(number)) for number in range(seen + 1, played + 1))
    changes = [entry for number, entry in entries if entry.marks.played == number]
    if not all(map(_is_a_tactics, changes)):
        raise Refusal("stale", STALE)
    return len(changes)


def _is_a_tactics(entry: Entry) -> bool:
    followed = entry.turn is not None and entry.turn == entry.marks.following
    return not entry.reverting and (followed or entry.summary.words == TACTICS_TURN)


def pile_from(top: int | None, fetch: Fetch) -> Pile:
    while top is not None:
        yield top, (entry := fetch(top))
        top = entry.below


def _to_her_own_move(pile: Pile, draft: Draft, least: int) -> list[tuple[int, Entry]]:
    """Someone who plays alone has no use for a rival's turn."""
    game, entries = draft.game, []
    for number, entry in islice(pile, _MOST_RIVALS):
        entries.append((number, entry))
        game = entry.back.of(game)
        if entry.turn is None:
            break
        if len(entries) >= least and not can_follow(game, draft.roster):
            return entries
    return entries[:least]


def _this_turn(pile: Pile) -> Pile:
    """If nothing has happened in it yet, the turn before, which the last play ended."""
    for count, (number, entry) in enumerate(pile):
        if _opens_a_turn(entry) and (count or entry.turn is None):
            return
        yield number, entry


def _since_the_start(pile: Pile, game: Game) -> Pile:
    for number, entry in pile:
        if is_fresh(game.clock) and not game.pending:
            return
        game = entry.back.of(game)
        yield number, entry


def _since_she_prepared(fetch: Fetch, top: int | None, game: Game) -> list[tuple[int, Entry]]:
    """Start is taken back too if it moved a ship, as the first round's upper hand does."""
    played = list(_since_the_start(pile_from(top, fetch), game))
    for _, entry in played:
        game = entry.back.of(game)
    if game.clock.preparing:
        return played
    started, starting = game.board, []
    for number, entry in pile_from(played[-1][1].below if played else top, fetch):
        game = entry.back.of(game)
        starting.append((number, entry))
        if not game.pending:
            break
    after, before = ({one.pose for one in each.every(Vehicle)} for each in (started, game.board))
    return played + starting if game.clock.preparing and after != before else played


def at_the_start(state: State, fetch: Fetch) -> Game:
    """The game that Again would lead to."""
    game = state.game
    for _, entry in _since_the_start(pile_from(state.marks.undo, fetch), game):
        game = entry.back.of(game)
    return game


def _opens_a_turn(entry: Entry) -> bool:
    """Setting initiative counts too, since what came before it is the set-up."""
    forward, back = entry.forward, entry.back
    if forward.clock and back.clock and forward.clock.serial != back.clock.serial:
        return True
    pairs = ((thing, back.things[id]) for id, thing in forward.things.items())
    return entry.turn is None and any(
        isinstance(now, Actor) and isinstance(was, Actor) and now.initiative != was.initiative
        for now, was in pairs
    )


def _ask_before_removing(before: Board, after: Board) -> None:
    names = [thing.title for id, thing in before.things.items() if id not in after.things]
    if names:
        more = f" and {len(names) - 3} more" if len(names) > 3 else ""
        raise Refusal("confirm", f"Going back also removes {', '.join(names[:3])}{more}.")
