"""Nobody waits for a die at Start. Until she acts, a hero's own d20 can replace the table's."""

from msgspec.structs import replace

from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.first_turn import catch_unready
from wideturn.rules.turn.initiative import Turn, place_by_die, roll_off, turn_of, turn_order
from wideturn.rules.turn.rounds import able, current_turn, is_fresh, is_rolling


def turn_to_roll_for(board: Board, clock: TurnState, id: str, under_way: bool) -> Turn | None:
    """Hers, if she may still give her die. `under_way` says that a deed waits for an answer."""
    turn = turn_of(board, id) if id in clock.rolled_for and not clock.is_over else None
    if not turn or turn.leader.id != id or turn.key in dict(clock.waiting):
        return None
    acted = any(one.id in clock.done or clock.has_begun(one.id) for one in turn.pieces)
    return None if acted or (under_way and clock.turn == turn.key) else turn


def give_initiative(play: Play, id: str, die: int, under_way: bool) -> None:
    """If her place has gone by, she is next, or first if nobody has played. If she has the turn
    and falls behind others, it goes to them.
    """
    if not (turn := turn_to_roll_for(play.board, play.clock, id, under_way)):
        raise Refusal("turn", "It is too late to give that initiative. The GM can type it.")
    roll_off(play, place_by_die(play, turn, die))
    board, clock = play.board, play.clock
    due = (one for one in turn_order(board) if able(one, clock) or is_rolling(one, clock))
    leads, has_it = next(due, turn).key == turn.key, clock.turn == turn.key
    overtakes = leads and not (has_it or under_way) and is_fresh(clock)
    if (overtakes or (has_it and not leads)) and (unplayed := current_turn(board, clock)):
        play.clock = replace(clock, turn=None)
        if clock.round == 1:
            catch_unready(play, [unplayed])
