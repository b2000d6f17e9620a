"""The log's lines and the animation's cues, as they are stored and sent."""

from typing import Literal

from msgspec import Struct

from wideturn.rules.engine.events import ForGm, Sighted
from wideturn.rules.model.grid import Facing, Rect
from wideturn.rules.model.terms import Term


class Said(Sighted, frozen=True):
    """What the table itself has to tell, such as who joins it."""

    text: str
    cited: bool


class MovedOn(Said, frozen=True):
    """It parts one scene's log from the next."""


class Signed(Sighted, frozen=True):
    """A player is at her card. What it causes tells the rest."""

    name: str
    seat: str


class Confided(ForGm, frozen=True):
    """What the table tells only the GM, such as a tactic's plan."""

    text: str


class Sum(Struct, frozen=True):
    label: str
    terms: tuple[Term, ...]
    total: int


class Line(Struct, frozen=True, omit_defaults=True):
    text: str
    rule: str | None = None
    about: tuple[str, ...] = ()
    """The ids of the things that it names."""
    tone: Literal["", "good", "bad", "round", "scene"] = ""
    sums: tuple[Sum, ...] = ()
    details: tuple["Line", ...] = ()
    """What a folded line opens into."""
    befell: tuple[str, ...] = ()
    """The ids of the things to which it happened."""
    grave: tuple[str, ...] = ()
    """The ids of the creatures that drop in it, and of the vehicles that it grapples together."""
    harm: int = 0
    """The damage that it tells of, to those."""
    by: str = ""
    """The seat on whose card it was done."""
    revision: int = 0
    undone: bool = False
    """These two are filled in when it is sent."""


class Cue(Struct, frozen=True, omit_defaults=True):
    """One beat of the animation."""

    cue: Literal[
        "dice", "step", "slide", "turn", "area", "shift", "throw", "shot", "blast", "hurt", "say"
    ]
    id: str
    rect: Rect | None = None
    facing: Facing | None = None
    text: str = ""
    amount: int | None = None
    """Damage, or healing if it is negative."""
    die: int | None = None
    total: int | None = None
    dc: int | None = None
    defence: str = "DC"
    """What the rules call `dc` for this roll: DC, AC or CMD."""
    success: bool = False
    blocks: tuple[Rect, ...] = ()
    """The squares of a blast, whose `text` is its energy."""


class Account(Struct, frozen=True):
    lines: tuple[Line, ...] = ()
    cues: tuple[Cue, ...] = ()


class Log(Struct, frozen=True, omit_defaults=True):
    """What one command added, as the GM is told it and as everyone else is."""

    gm: Account = Account()
    public: Account = Account()
    passing: bool = False
    """Only players who are there are told it: it speaks of what has been taken back."""
    seats: dict[str, Account] = {}
    """For each player who has a hidden piece, in place of the public one."""

    def without_cues(self) -> "Log":
        seats = {seat: Account(own.lines) for seat, own in self.seats.items()}
        return Log(Account(self.gm.lines), Account(self.public.lines), self.passing, seats)

    def for_viewer(self, gm: bool, seat: str | None = None) -> Account:
        return self.gm if gm else self.seats.get(seat or "", self.public)
