"""Who is asked a question, and which questions the table answers by itself."""

from __future__ import annotations  # Or inner functions work theirs out at every command.

from typing import Any

from wideturn.rules.collision.resting import Rest
from wideturn.rules.driving.path import Path
from wideturn.rules.engine.dice import Throw
from wideturn.rules.engine.questions import NO, Choice, Purpose, Question, Roll, Topic
from wideturn.rules.engine.run import Oracle
from wideturn.rules.model.board import Board
from wideturn.rules.model.course import Course
from wideturn.rules.model.creature import Creature
from wideturn.rules.turn.game import Pending
from wideturn.secrecy.known import is_secret
from wideturn.table.seats import Roster, Seat, hidden_for, unveiled

_MOST_TYPED = 60
"""After so many answers in one deed, as in the crash of a crowded ship, the GM types no more."""


def asked_seat(roster: Roster, board: Board, question: Question[Any]) -> Seat | None:
    """None is the GM."""
    seat = roster.owner(board, board.things[question.who]) if question.who else None
    if seat is None or is_secret(unveiled(board, hidden_for(board, seat)), question):
        return None
    return seat


def needs_no_real_die(board: Board, roll: Roll) -> bool:
    """Initiative, an untold roll, and a creature's check that cannot fail. A driving check's die
    can count for more than its success, and to be spared a roll against a foe would tell of its
    figures.
    """
    if roll.purpose not in (Purpose.CHECK, Purpose.CONCENTRATION):
        return roll.purpose in (Purpose.INITIATIVE, Purpose.UNTOLD)
    own = isinstance(board.things.get(roll.who or ""), Creature) and not roll.about
    check = roll.check if own else None
    return bool(check and check.against and check.chance == 1)


def table_oracle(roster: Roster, throw: Throw, pending: Pending | None) -> Oracle:
    """Rolls the server's dice, and never asks when there is only one answer."""
    gm_types = roster.gm_real_dice and (pending is None or len(pending.answers) < _MOST_TYPED)

    def answer(board: Board, question: Question[Any]) -> object | None:
        played = question.who and roster.owner(board, board.things[question.who])
        seat = played and asked_seat(roster, board, question)
        match question:
            case Roll() if not (seat.real_dice if seat else gm_types):
                return throw(question.dice)
            case Roll() if needs_no_real_die(board, question):
                return throw(question.dice)
            case Path(matters=False):
                return Course()
            case Choice(topic=Topic.STEP_ASIDE | Topic.INTERRUPT) if not played:
                return question.options[0].value
            case Choice(topic=Topic.OPPORTUNITY) if not seat:
                return NO
            case Choice(options=[only]):
                return only.value
            case Rest(places=[place]):
                return place
        return None

    return answer
