"""Which pieces play by their tactics at a table, and when."""

from __future__ import annotations  # Or inner functions work theirs out at every command.

from collections.abc import Iterator
from typing import Any

from wideturn.rules.collision.resting import Rest
from wideturn.rules.combat.broadsides import can_fire, gunner_of
from wideturn.rules.combat.upper_hand import FreeMove
from wideturn.rules.engine.dice import Throw
from wideturn.rules.engine.questions import Question, Roll, Topic
from wideturn.rules.engine.run import Oracle
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.game import Game
from wideturn.rules.turn.initiative import Turn
from wideturn.rules.turn.racing import racers, still_racing
from wideturn.rules.turn.rounds import actors, current_turn, may_move
from wideturn.table.oracle import asked_seat
from wideturn.table.seats import Roster
from wideturn.table.state import State
from wideturn.tactics.propose import follows_tactic, respond


def has_tactic(roster: Roster, board: Board, piece: Thing) -> bool:
    """A player's piece keeps its tactic, but only for hints."""
    if not (roster.everyone or follows_tactic(board, piece)):
        return False
    return not (roster.owner(board, piece) or roster.is_vacated(board, piece))


def left_to_the_gm(roster: Roster, board: Board, turn: Turn) -> Iterator[Thing]:
    """Those of its members who are up, and have neither a player nor a tactic."""
    up = [one for one in turn.people if one.hp >= 0]
    for member in turn.members if turn.vehicle and up else up:
        piece = board.things[member.id]
        if not (roster.owner(board, piece) or has_tactic(roster, board, piece)):
            yield piece


def unplayed(roster: Roster, board: Board, order: list[Turn]) -> list[Turn]:
    """The turns that wait for the GM even while the tactics play by themselves."""
    return [turn for turn in order if any(left_to_the_gm(roster, board, turn))]


def can_follow(game: Game, roster: Roster) -> bool:
    """Whether tactics can play all that is left of the turn under way."""
    board, clock, pending = game
    if pending or clock.is_over or (turn := current_turn(board, clock)) is None:
        return False
    if turn.vehicle and not may_move(turn, clock) and _awaits_gunner(roster, board, turn.vehicle):
        return False
    pieces = [turn.vehicle] if turn.vehicle else actors(turn, clock)
    return all(has_tactic(roster, board, piece) for piece in pieces)


def played_by_hand(game: Game, roster: Roster) -> list[str]:
    """Those of the group on turn who wait for no tactic, while others of it still do."""
    board, clock, pending = game
    turn = current_turn(board, clock)
    if pending or turn is None or turn.vehicle:
        return []
    people = actors(turn, clock)
    own = [one for one in people if not has_tactic(roster, board, one)]
    waiting = (one for one in people if one not in own and not clock.has_begun(one.id))
    if not any(one.can_act for one in waiting):
        return []
    return [one.id for one in own]


def _awaits_gunner(roster: Roster, board: Board, vehicle: Vehicle) -> bool:
    """A tactic does not end the turn on a player whose bank has a shot."""
    manned = ((bank, gunner_of(board, vehicle, bank)) for bank in vehicle.banks)
    return any(
        one and roster.owner(board, one) and can_fire(board, vehicle, bank) for bank, one in manned
    )


def is_left_to_tactics(state: State) -> bool:
    """Whether the GM has let them play this turn, or all turns. A lesson has no GM."""
    at_school = state.game.clock.lesson is not None
    return state.roster.self_play or at_school or state.marks.following == state.game.clock.serial


def plays_unasked(game: Game, roster: Roster) -> bool:
    """Whether the GM has left every turn to them, and not only the one under way."""
    return roster.self_play or roster.playing_out or game.clock.lesson is not None


def is_tactics_free_move(roster: Roster, board: Board, question: Question[Any] | None) -> bool:
    """The upper hand is a move of its own, which a tactic proposes as it does a turn."""
    if not isinstance(question, FreeMove):
        return False
    return has_tactic(roster, board, board.things[question.who or ""])


def is_due(state: State) -> bool:
    """Whether the table's next step is to play a turn by itself."""
    if is_playing_out(state.game, state.roster):
        return True
    if state.game.pending and plays_unasked(state.game, state.roster):
        return is_tactics_free_move(state.roster, state.board, state.question)
    return is_left_to_tactics(state) and can_follow(state.game, state.roster)


def is_playing_out(game: Game, roster: Roster) -> bool:
    """A player may have taken over a racer since it began."""
    return roster.playing_out and people_are_out(game, roster)


def people_are_out(game: Game, roster: Roster) -> bool:
    """Whether a race is won, or lost to every person, and only tactics are still in it."""
    board, clock, pending = game
    score = clock.score
    if pending or not (score and score.racers and clock.turn) or score.ending:
        return False
    going = still_racing(board, score)
    riders = (one for racer in going for one in board.aboard(racer) if one.can_act)
    if not all(has_tactic(roster, board, one) for one in going):
        return False
    if any(roster.owner(board, one) for one in riders):
        return False
    # Someone who has yet to set off is not out.
    parked = (one for one in board.every(Vehicle) if one.id not in score.racers and one.driver)
    if not score.finishers and not all(has_tactic(roster, board, one) for one in parked):
        return False
    theirs = (not has_tactic(roster, board, one) for one in racers(board, score))
    return bool(score.finishers) or any(theirs)


def tactics_oracle(
    roster: Roster, throw: Throw, driving: bool, unasked: bool, otherwise: Oracle
) -> Oracle:
    """A piece with a tactic always reacts by it, and takes free moves if they play `unasked`.
    The rest is for when they are `driving`.
    """

    def answer(board: Board, question: Question[Any]) -> object | None:
        if driving and isinstance(question, Rest):
            own = has_tactic(roster, board, board.things[question.vehicle])
            return question.places[0] if own else otherwise(board, question)
        piece = board.things.get(question.who or "")
        if driving and isinstance(question, Roll) and not asked_seat(roster, board, question):
            return throw(question.dice)
        reacts = isinstance(piece, Creature) or getattr(question, "topic", None) is Topic.GRAPPLE
        decides = unasked if isinstance(question, FreeMove) else driving or reacts
        if piece and decides and has_tactic(roster, board, piece):
            own_answer = respond(board, question, hint=roster.everyone)
            return otherwise(board, question) if own_answer is None else own_answer
        return otherwise(board, question)

    return answer
