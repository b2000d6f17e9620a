"""Running rules that ask, as far as their answers reach."""

from __future__ import annotations  # Or inner functions work theirs out at every command.

from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import msgspec

from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Question
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal

A = TypeVar("A")

Answers = tuple[tuple[str, Any], ...]
"""The answers so far, each with the key of its question."""

Oracle = Callable[[Board, Question[Any]], object | None]
"""Answers a question that nobody need be asked, or gives None."""


class Run(NamedTuple):
    answers: Answers
    question: Question[Any] | None
    """None when the rules got to their end."""
    decided_by: int
    """How many of the answers came up to the last check that the play has `decided`."""


class _Paused(Exception):
    def __init__(self, question: Question[Any]) -> None:
        self.question = question


def _as_stored(answer: object) -> object:
    """As it will be read back from disk, where tuples become lists."""
    return answer if type(answer) is int else msgspec.json.decode(msgspec.json.encode(answer))


def run(play: Play, rules: Callable[[Play], None], given: Answers, oracle: Oracle | None) -> Run:
    stored = deque(given)
    answers: list[tuple[str, Any]] = []
    checks_before: list[int] = []

    def ask(question: Question[A]) -> A:
        if stored:
            key, answer = stored.popleft()
            if key != question.key:
                raise Refusal("misfit", "The move no longer fits the answers that it was given.")
        elif (answer := oracle(play.board, question) if oracle else None) is None:
            raise _Paused(question)
        else:
            key = question.key
        accepted = question.accept(answer)
        answers.append((key, _as_stored(accepted)))
        checks_before.append(len(play.decided))
        return accepted

    before, play.ask, waiting = play.ask, ask, None
    try:
        rules(play)
    except _Paused as paused:
        waiting = paused.question
    finally:
        # The two refer to each other, which would leave every board for the garbage collector.
        play.ask = before
    return Run(tuple(answers), waiting, bisect_left(checks_before, len(play.decided)))
