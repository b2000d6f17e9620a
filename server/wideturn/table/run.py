"""Running a pending deed as far as its answers reach."""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import msgspec

from wideturn.rules.collision.sudden_stop import sudden_stop
from wideturn.rules.engine.events import Event
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Choice, Course, Path, Question, Rest, Roll, Topic
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import DRIVER_FEATS, Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.drive import drive
from wideturn.rules.turn.handling import take_reins
from wideturn.table.dice import Throw
from wideturn.table.game import Deed, Driving, Pending, Stopping, TakingReins
from wideturn.table.seats import Roster, Seat

A = TypeVar("A")

Oracle = Callable[[Board, Question[Any]], object | None]
"""Answers a question that nobody need be asked, or gives None."""


class Run(NamedTuple):
    board: Board
    events: list[Event]
    answers: tuple[tuple[str, Any], ...]
    question: Question[Any] | None
    """None when the deed is done."""


class _Paused(Exception):
    def __init__(self, question: Question[Any]) -> None:
        self.question = question


def run(board: Board, pending: Pending, oracle: Oracle | None = None) -> Run:
    stored = deque(pending.answers)
    answers: list[tuple[str, Any]] = []

    def ask(question: Question[A]) -> A:
        if stored:
            key, answer = stored.popleft()
            if key != question.key:
                raise Refusal("misfit", "The move no longer fits the answers that it was given.")
        elif (answer := oracle(play.board, question) if oracle else None) is None:
            raise _Paused(question)
        accepted = question.accept(answer)
        # Kept as it will be read back from disk, where tuples become lists.
        answers.append((question.key, msgspec.json.decode(msgspec.json.encode(accepted))))
        return accepted

    play = Play(board, ask)
    try:
        _perform(play, pending.deed)
    except _Paused as paused:
        return Run(play.board, play.events, tuple(answers), paused.question)
    return Run(play.board, play.events, tuple(answers), None)


def _perform(play: Play, deed: Deed) -> None:
    match deed:
        case Driving():
            drive(play, deed.declared)
        case TakingReins():
            creature = play.board.get(Creature, deed.creature)
            others = tuple(feat for feat in creature.feats if feat not in DRIVER_FEATS)
            take_reins(play, play.change(creature, driving=deed.driving, feats=others + deed.feats))
        case Stopping():
            sudden_stop(play, play.board.get(Vehicle, deed.vehicle), deed.speed)


def is_secret(board: Board, question: Question[Any]) -> bool:
    """Whether asking it in the open would give a hidden thing away."""
    return any(board.hides(board.things[id]) for id in (question.who, *question.about) if id)


def asked_seat(roster: Roster, board: Board, question: Question[Any]) -> Seat | None:
    """None is the GM."""
    if question.who is None or is_secret(board, question):
        return None
    return roster.owner(board, board.things[question.who])


def table_oracle(roster: Roster, throw: Throw) -> Oracle:
    """Rolls the server's dice, and never asks when there is only one answer."""

    def answer(board: Board, question: Question[Any]) -> object | None:
        seat = asked_seat(roster, board, question)
        played = question.who and roster.owner(board, board.things[question.who])
        match question:
            case Roll() if not (seat.real_dice if seat else roster.gm_real_dice):
                return throw(question.dice)
            case Path(matters=False):
                return Course()
            case Choice(topic=Topic.STEP_ASIDE) if not played:
                return question.options[0].value
            case Choice(options=[only]):
                return only.value
            case Rest(places=[place]):
                return place
        return None

    return answer
