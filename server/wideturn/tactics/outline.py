"""A whole turn in words, as it would go if every check succeeded and no blow landed."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, islice, pairwise
from typing import Any, NamedTuple

from wideturn.rules.engine.questions import Purpose, Question, Roll
from wideturn.rules.model.board import Board
from wideturn.rules.turn.deeds import Drive, EndTurn
from wideturn.rules.turn.game import Game, apply
from wideturn.rules.turn.rounds import able, current_turn
from wideturn.tactics.propose import Proposal, respond

_MOST_DEEDS, _MOST_NAMED = 10, 2
_LONG = 40
"""After a sentence of so many letters, the rest of a group are only counted."""
_HOPED_FOR = (Purpose.CHECK, Purpose.SAVE, Purpose.FORCE)

Proposer = Callable[[Game], Proposal | None]


class Outline(NamedTuple):
    text: str
    steps: list[tuple[Board, Proposal]]
    """The deeds that it tells of, each with the board that it would find."""


def outline(game: Game, first: Proposal, propose: Proposer) -> Outline:
    """Of a large group, it tells the first few."""
    ahead = islice(_ahead(game, first, propose), _MOST_DEEDS)
    named, sentences, steps, enough = set(), [], [], False
    for who, group in groupby(ahead, lambda step: step[1].who):
        steps += (own := list(group))
        reasons = [reason for reason, _ in groupby(proposal.reason for _, proposal in own)]
        name, asides = game.board.thing(who).title, [one.aside for _, one in own if one.aside]
        sentences.append(
            _sentence(name, reasons) + "".join(f" {name} {why}." for why in asides[:1])
        )
        named.add(who)
        if enough := len(named) == _MOST_NAMED or len(sentences[-1]) > _LONG:
            break
    turn = current_turn(game.board, game.clock)
    if turn and not turn.vehicle and enough:
        others = sum(one.id not in named for one in able(turn, game.clock))
        sentences += [f"{others} more {'follow' if others > 1 else 'follows'}."] * bool(others)
    return Outline(" ".join(sentences), steps)


def _ahead(game: Game, first: Proposal, propose: Proposer) -> Iterator[tuple[Board, Proposal]]:
    proposal, serial = first, game.clock.serial
    while True:
        yield game.board, proposal
        if isinstance(proposal.deed, EndTurn):
            return
        hoped = _HOPED_FOR + (Purpose.MANEUVER,) * (not isinstance(proposal.deed, Drive))
        game = apply(game, proposal.deed, partial(_uneventful, hoped)).game
        after = propose(game) if game.clock.serial == serial else None
        if after is None or isinstance(after.deed, EndTurn):
            return
        proposal = after


def _uneventful(hoped: tuple[Purpose, ...], board: Board, question: Question[Any]) -> object:
    if isinstance(question, Roll):
        return question.dice.totals[-1 if question.purpose in hoped else 0]
    return respond(board, question, hint=True)


def _sentence(name: str, reasons: list[str]) -> str:
    """A reason that explains itself after a colon ends its sentence."""
    text = f"{name} {reasons[0]}"
    for before, reason in pairwise(reasons):
        text += f". Then {name} {reason}" if ":" in before else f", then {reason}"
    return f"{text}."
