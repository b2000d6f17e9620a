"""Starting an encounter that has been prepared, and going back to preparing."""

from msgspec.structs import replace

from wideturn.library.samples import blank
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.deed import Deed
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.acts.pursuit import SailHo
from wideturn.rules.turn.deeds import GiveTurn
from wideturn.rules.turn.game import UNDER_WAY, Game, in_preparation
from wideturn.rules.turn.initiative import turn_of
from wideturn.rules.turn.invariants import dangling
from wideturn.rules.turn.naming import stem
from wideturn.rules.turn.preparing import Start, has_initiatives
from wideturn.rules.turn.rounds import able, is_fresh
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.likely import is_monster


def start(draft: Draft, deed: Start | SailHo | None = None) -> None:
    """A pursuit starts the game itself, so that no upper hand is rolled before it is over."""
    draft.sum_up("the start")
    draft.apply(deed or Start())
    draft.mark_start()
    unnamed = draft.roster.name == blank().name or draft.roster.name_is_stale
    if unnamed and (name := _likely_name(draft.board)):
        draft.roster = replace(draft.roster, name=name, auto_named=True, name_is_stale=False)


def _likely_name(board: Board) -> str:
    """Such as "Carriage against Highwayman". Everyone reads it, so it names nothing hidden."""
    pieces: list[Vehicle | Creature] = [*board.every(Vehicle), *board.every(Creature)]
    if not (seen := [one for one in pieces if not board.hides(one)]):
        return ""
    lead = min(seen, key=is_monster)
    rivals = [one for one in seen if one.is_foe_of(lead)]
    rivals = [one for one in rivals if not (isinstance(one, Creature) and board.rider_of(one))]
    names = [stem(one.title)[:35] for one in (lead, *rivals[:1])]
    return f"{names[0]} duel" if names[1:] == names[:1] else " against ".join(names)


def start_with(draft: Draft, deed: Deed) -> None:
    """A deed starts a table that is being prepared, and its piece has the first turn."""
    start(draft)
    draft.started = draft.state.revision
    board, clock = draft.board, draft.game.clock
    own = deed.names[:1] or (draft.viewer.seat.pieces[:1] if draft.viewer.seat else ())
    if own and (turn := turn_of(board, own[0])) and able(turn, clock) and not draft.game.pending:
        draft.apply(GiveTurn(turn.key))


def prepare(draft: Draft) -> None:
    if draft.game.clock.preparing and not draft.game.pending:
        raise Refusal("turn", "The table is being prepared already.")
    if draft.game.clock.lesson:
        raise Refusal("lesson", "A lesson cannot be changed.")
    if draft.game.pending:
        raise Refusal("under_way", UNDER_WAY)
    draft.replace_game(in_preparation(draft.game))
    # Whoever played by themselves waits for Start, and then does so again.
    draft.roster = replace(draft.roster, alone=False, playing_out=False)
    draft.sum_up("going back to preparing")
    draft.say("The GM goes back to preparing.", Rule.GM)


def _was_never_started(game: Game) -> bool:
    board, clock, pending = game
    return is_fresh(clock) and not (pending or clock.prepared or has_initiatives(board))


def is_outdated(game: Game) -> bool:
    """Formats 1 and 2 had no preparation, and let a goal or a tactic name what was gone."""
    return _was_never_started(game) or (not game.pending and any(dangling(game.board)))


def bring_up_to_date(draft: Draft) -> None:
    """It is no step to undo."""
    marks = draft.state.marks
    if _was_never_started(draft.game):
        draft.replace_game(in_preparation(draft.game))
    draft.amend(lambda _: None)
    draft.piles = marks.undo, marks.redo, None
