"""A whole table at one revision, and the stored entries that lead from one to the next."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from wideturn.rules.engine.run import Run, run
from wideturn.rules.model.board import Board
from wideturn.rules.model.cached import cached
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import Setting, Thing
from wideturn.rules.turn.initiative import Turn, turn_order
from wideturn.table.game import Change, Clock, Game, Pending
from wideturn.table.seats import Roster

T = TypeVar("T")


class Marks(Struct, frozen=True):
    """Revisions that matter to the history."""

    undo: int | None = None
    redo: int | None = None
    """The entries that an undo and a redo would revert."""
    played: int = 0
    """The last that changed the game. A command made before it is stale."""


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What one command did. It holds states, so later rules cannot alter it."""

    marks: Marks
    forward: Change = Change()
    back: Change = Change()
    roster: Roster | None = msgspec.field(name="company", default=None)
    below: int | None = None
    """The entry beneath this one on the undo or the redo pile."""
    turn: int | None = None
    """The serial of the turn in which it was played; None for an edit."""
    reply: dict[str, Any] = {}


class Snapshot(Struct, frozen=True, kw_only=True):
    revision: int
    marks: Marks
    roster: Roster = msgspec.field(name="company")
    setting: Setting
    things: tuple[Thing, ...]
    clock: Clock
    pending: Pending | None


@dataclass(frozen=True)
class State:
    revision: int
    game: Game
    roster: Roster
    marks: Marks = Marks()  # noqa: RUF009 (frozen)
    known_run: Run | None = None
    """Spares running the pending deed again."""
    views: dict[bool, dict[str, Any]] = field(default_factory=dict, compare=False)
    """What `views.parts` has made of it, for the GM and for the rest."""
    patches: dict[bool, msgspec.Raw] = field(default_factory=dict, compare=False)
    """How it differs from the revision before, ready to be sent to each of the two."""
    _latest: dict[str, tuple[object, Any]] = field(default_factory=dict, compare=False)

    @cached
    def live(self) -> Run | None:
        """The pending deed, run up to its question. None too if it no longer fits the rules."""
        if self.known_run or not self.game.pending:
            return self.known_run
        try:
            result = run(self.game.board, self.game.pending)
        except Refusal:
            return None
        return result if result.question else None

    @property
    def board(self) -> Board:
        """As people see it, part-way through any pending deed."""
        return self.live.board if self.live else self.game.board

    @cached
    def order(self) -> list[Turn]:
        return turn_order(self.game.board)

    @property
    def turn(self) -> Turn | None:
        return find(self.order, self.game.clock.turn)

    def once(self, part: str, given: object, work: Callable[[], T]) -> T:
        """Keeps the latest of a part that the GM's view and the others' have in common."""
        known = self._latest.get(part)
        if known is None or known[0] != given:
            known = self._latest[part] = given, work()
        result: T = known[1]
        return result

    def after(self, entry: Entry) -> "State":
        game = self.game.after(entry.forward)
        return State(self.revision + 1, game, entry.roster or self.roster, entry.marks)

    def encode(self) -> bytes:
        board, clock, pending = self.game
        snapshot = Snapshot(
            revision=self.revision,
            marks=self.marks,
            roster=self.roster,
            setting=board.setting,
            things=tuple(board.things.values()),
            clock=clock,
            pending=pending,
        )
        return msgspec.json.encode(snapshot)

    @classmethod
    def decode(cls, data: bytes) -> "State":
        saved = msgspec.json.decode(data, type=Snapshot)
        board = Board(saved.setting, {thing.id: thing for thing in saved.things})
        game = Game(board, saved.clock, saved.pending)
        return cls(saved.revision, game, saved.roster, saved.marks)
