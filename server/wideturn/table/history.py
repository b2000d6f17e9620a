"""What a table stores of each command."""

from typing import Literal

from msgspec import Struct

from wideturn.rules.model.fields import Name
from wideturn.rules.turn.game import Decision
from wideturn.table.changes import Change
from wideturn.table.seats import Roster


class TypedDie(Struct, frozen=True):
    """What a player has said that her real dice show."""

    seat: str
    dice: str
    total: int


class Bookmarks(Struct, frozen=True, omit_defaults=True):
    """Revisions that matter to the history."""

    undo: int | None = None
    redo: int | None = None
    """The entries that an undo and a redo would revert."""
    played: int = 0
    """The last that changed the game. A command made before it is stale."""
    asked: int = 0
    """The one since which the table has waited for the same thing."""
    following: int | None = None
    """The serial of a turn that the GM has left to its tactic."""
    decision: Decision | None = None
    """The check of the deed that `played` finished, for the GM to overrule."""
    typed: TypedDie | None = None
    """The answer that `played` was, for its player to correct."""
    started: int = 0
    """The one at which the encounter last began."""
    idle: dict[str, str] = {}
    """By piece, why it does nothing or stays off, which the GM need not hear again."""


class Summary(Struct, frozen=True, omit_defaults=True):
    """How an undo names an entry."""

    words: Name = "an edit"
    """With `{}` for its subject's name, which is filled in only then, as it may be a secret."""
    subject: str = ""


class Receipt(Struct, omit_defaults=True):
    """What a command answers with."""

    revision: int = 0
    repeated: bool = False
    id: str | None = None
    """Of a new thing."""
    key: str | None = None
    upload: str | None = None
    kind: Literal["scene", "map"] | None = None
    """What that upload held."""
    guessed: bool = False
    picture_only: bool = False
    notes: tuple[str, ...] = ()


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What one command did. It holds states, so later rules cannot alter it."""

    marks: Bookmarks
    forward: Change = Change()
    back: Change = Change()
    roster: Roster | None = None
    below: int | None = None
    """The entry beneath this one on the undo or the redo pile."""
    turn: int | None = None
    """The serial of the turn in which it was played; None for an edit."""
    summary: Summary = Summary()
    reverting: bool = False
    """It is an undo or a redo."""
    strikes: tuple[int, ...] = ()
    """The revisions that it takes back, or brings back."""
    reply: Receipt | None = None


class Redactions(Struct, frozen=True, omit_defaults=True):
    """What has become of the past, for the log and the replay. An undo leaves it be."""

    undone: frozenset[int] = frozenset()
    withheld: dict[str, int] = {}
    """Things of which players are told nothing from before that revision."""
