"""Noticing that pieces which play by themselves are getting nowhere."""

from collections.abc import Iterator, Sequence
from itertools import islice

from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.engine.events import Attacked, Hurt, Told, Tried
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.tactic import ReachArea, RunRace
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.game import Game
from wideturn.rules.turn.standstill import is_stopped, setback_of
from wideturn.secrecy.sight import seen_by
from wideturn.tactics.driver import Driver
from wideturn.tactics.propose import tactic_for_goal

IDLE_ROUNDS = 3
FRUITLESS_ROUNDS = 8
"""Dice may miss for a while, and a chase may lose ground before it gains."""
_MOST_TOLD = 3


class Watch:
    """It keeps where everyone has been, and how near each has come to a foe."""

    def __init__(self) -> None:
        self._round: int | None = None
        self._places: set[object] = set()
        self._nearest: dict[str, int] = {}
        self._idle = self._fruitless = 0
        self._stirred = self._gained = False

    def stalemate(self, game: Game, events: Sequence[Told]) -> str | None:
        """Takes in a step of the game. As a round ends, it says why to stop, if there is cause."""
        self._stirred |= any(map(_is_a_try, events))
        self._gained |= any(map(_is_a_wound, events))
        if game.clock.round == self._round:
            return None
        self._round = game.clock.round
        self._survey(game.board)
        self._idle = 0 if self._stirred or self._gained else self._idle + 1
        self._fruitless = 0 if self._gained else self._fruitless + 1
        self._stirred = self._gained = False
        if self._idle >= IDLE_ROUNDS:
            return f"for {IDLE_ROUNDS} rounds nobody has attacked or gone anywhere new"
        if self._fruitless >= FRUITLESS_ROUNDS:
            return f"for {FRUITLESS_ROUNDS} rounds nobody has been hurt or gained any ground"
        return None

    def _survey(self, board: Board) -> None:
        pieces: list[Actor] = [*board.every(Vehicle), *board.every(Creature)]
        fighting = self._gained
        for one in pieces:
            place = one.id, one.rect, one.altitude, getattr(one, "laps", 0)
            if place in self._places:
                continue
            self._places.add(place)
            self._stirred = True
            # A journey has an end, so all new ground is a gain. A chase may have none.
            if isinstance(one, Vehicle) and isinstance(
                one.tactic or tactic_for_goal(board, one), ReachArea | RunRace
            ):
                self._gained = True
            elif not fighting and (feet := _to_quarry(board, one, pieces)) is not None:
                best = self._nearest.get(one.id, feet)
                self._gained |= feet < best
                self._nearest[one.id] = min(feet, best)


def _is_a_try(event: Told) -> bool:
    return isinstance(event, Attacked) or (isinstance(event, Tried) and not event.aside)


def _is_a_wound(event: Told) -> bool:
    return isinstance(event, Hurt) and (event.amount or 0) > 0


def _to_quarry(board: Board, piece: Actor, pieces: Sequence[Actor]) -> int | None:
    """The feet to its tactic's target, or else to its nearest foe."""
    target = board.things.get(getattr(piece.tactic, "target", ""))
    quarries = [target] if target else [one for one in pieces if piece.is_foe_of(one)]
    gaps = (gap_to(board, piece, one) for one in quarries)
    return min((gap.feet(board.options) for gap in gaps), default=None)


def holdups(board: Board, hint: bool) -> Iterator[tuple[str, str]]:
    """The first few pieces that are getting nowhere, each with a sentence on why."""
    pieces: list[Actor] = [*board.every(Vehicle), *board.every(Creature)]
    found = ((one, _holdup(board, one, pieces, hint)) for one in pieces)
    return islice(((one.id, f"{one.title} {why}.") for one, why in found if why), _MOST_TOLD)


def _holdup(board: Board, piece: Actor, pieces: Sequence[Actor], hint: bool) -> str | None:
    if isinstance(piece, Vehicle):
        if is_stopped(board, piece):
            return setback_of(piece).what if piece.tactic or piece.side else None
        tactic = piece.tactic or (tactic_for_goal(board, piece) if hint else None)
        return Driver(piece.id, tactic).choose(seen_by(board, piece)).reason if tactic else None
    if not (piece.can_act and (piece.tactic or hint)) or board.driven_by(piece):
        return None
    seen = seen_by(board, piece)
    foes = (one for one in pieces if one.id in seen.things and piece.is_foe_of(one))
    if all(is_stopped(board, one) for one in foes):
        return "has no foe left in sight"
    return "cannot reach or hurt any foe"
