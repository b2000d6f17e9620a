"""The log's lines, as they are stored and sent."""

from typing import Any

from msgspec import Struct

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Term


class Sum(Struct, frozen=True):
    label: str
    terms: tuple[Term, ...]
    total: int


class Line(Struct, frozen=True, omit_defaults=True):
    text: str
    rule: Rule | None = None
    about: tuple[str, ...] = ()
    """The ids of the things that it names."""
    tone: str = ""
    """One of "good", "bad" and "round", or nothing."""
    sums: tuple[Sum, ...] = ()
    details: tuple["Line", ...] = ()
    """What a folded line opens into."""


Cue = dict[str, Any]
"""One beat of the animation: its "cue", the "id" of a thing, and what that cue needs."""


class Account(Struct, frozen=True):
    lines: tuple[Line, ...] = ()
    cues: tuple[Cue, ...] = ()

    def __add__(self, other: "Account") -> "Account":
        return Account(self.lines + other.lines, self.cues + other.cues)


class Log(Struct, frozen=True):
    """What one command added, as the GM is told it and as everyone else is."""

    gm: Account = Account()
    public: Account = Account()

    def for_viewer(self, gm: bool) -> Account:
        return self.gm if gm else self.public
