"""All that an undo can take back: the board, whose turn it is, and a move that is waiting."""

from typing import Any, NamedTuple

from msgspec import UNSET, Struct, UnsetType

from wideturn.rules.driving.actions import Declaration
from wideturn.rules.engine.questions import Course
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Feat
from wideturn.rules.model.fields import Record
from wideturn.rules.model.scene import Setting, Thing


class Clock(Record, frozen=True, kw_only=True):
    round: int = 1
    turn: str | None = None
    """The key of the turn under way."""
    initiative: float = 0
    """That turn's, so that the next can be found even when this one is gone."""
    serial: int = 0
    """Counts turns."""
    moved: tuple[str, ...] = ()
    """The vehicles that have moved this round, and the creatures whose turn has come."""
    waiting: tuple[tuple[str, str], ...] = ()
    """Turns that are delayed or readied, and which."""
    grabs: tuple[str, ...] = ()
    """The creatures that have tried for the reins this turn."""
    origins: tuple[tuple[str, int, int], ...] = ()
    """Where the creatures that have walked this turn set out from."""
    prepared: Course | None = None
    """A turn set up beforehand, as in the lab. Picking its side draws it."""


class Driving(Record, frozen=True, tag=True):
    declared: Declaration


class TakingReins(Record, frozen=True, tag=True):
    creature: str
    driving: int | None
    feats: tuple[Feat, ...]


class Stopping(Record, frozen=True, tag=True):
    """A sudden stop that the GM's edit brought about."""

    vehicle: str
    speed: int


Deed = Driving | TakingReins | Stopping


class Pending(Record, frozen=True):
    """A deed that waits for an answer. It runs again from its start for each new one."""

    deed: Deed
    answers: tuple[tuple[str, Any], ...] = ()
    """With the keys of their questions."""
    told: int = 0
    """How many of its events are in the log."""


class Change(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The parts of a game that differ, as they are afterwards. A thing that is gone is None."""

    things: dict[str, Thing | None] = {}
    setting: Setting | UnsetType = UNSET
    clock: Clock | UnsetType = UNSET
    pending: Pending | UnsetType | None = UNSET


class Game(NamedTuple):
    board: Board
    """As it stood when any pending deed began."""
    clock: Clock
    pending: Pending | None = None

    def changes_to(self, other: "Game") -> tuple[Change, Change]:
        """The change from this game to the other, and the one back."""
        ids = differing(self.board, other.board)
        return other._as_change(ids, self), self._as_change(ids, other)

    def _as_change(self, ids: list[str], old: "Game") -> Change:
        setting = self.board.setting
        return Change(
            {id: self.board.things.get(id) for id in ids},
            UNSET if setting == old.board.setting else setting,
            UNSET if self.clock == old.clock else self.clock,
            UNSET if self.pending == old.pending else self.pending,
        )

    def after(self, change: Change) -> "Game":
        board = self.board.copy()
        for id, thing in change.things.items():
            if thing is None:
                board.things.pop(id, None)
            else:
                board.put(thing)
        if change.setting is not UNSET:
            board.setting = change.setting
        return Game(
            board,
            self.clock if change.clock is UNSET else change.clock,
            self.pending if change.pending is UNSET else change.pending,
        )


def differing(before: Board, after: Board) -> list[str]:
    """The ids of the things that were added, changed or removed."""
    old, new = before.things, after.things
    ids = [id for id, thing in new.items() if old.get(id) is not thing and old.get(id) != thing]
    if len(old) + sum(id not in old for id in ids) > len(new):
        ids += [id for id in old if id not in new]
    return ids
