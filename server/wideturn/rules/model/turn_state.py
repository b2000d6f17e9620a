"""Where a game stands in its round."""

from operator import add
from typing import Any

from msgspec import field
from msgspec.structs import astuple, replace

from wideturn.rules.model.attack import Attack
from wideturn.rules.model.course import Course
from wideturn.rules.model.fields import Record
from wideturn.rules.model.objective import Score


class ActionsSpent(Record, frozen=True, omit_defaults=True):
    """What one creature has spent of a turn that is not over, or what a deed costs."""

    id: str = ""
    feet: int = 0
    standard: int = 0
    move: int = 0
    """Move actions other than walking."""
    swift: int = 0
    attacks: int = 0
    tries: int = 0
    """Her tries to take the reins."""
    hooks: int = 0
    """Her vehicle's tries to grapple, or to cut free."""
    flown: int = 0
    swum: int = 0
    """`flown` and `swum` are the parts of `feet` that she flew or swam."""
    steps: int = 0
    """Her 5-foot steps."""
    charges: int = 0
    stopped_at: int = 0
    """The feet that she had gone when she stopped to act. That move cannot go on."""
    readied: int = 0
    """1 if all that she has is the one action that she readied."""
    blows: tuple[Attack, ...] = ()
    """Those of her full attack that she has yet to make."""

    def plus(self, cost: "ActionsSpent") -> "ActionsSpent":
        fields: list[Any] = [*map(add, astuple(self)[1:-1], astuple(cost)[1:-1]), self.blows]
        return ActionsSpent(self.id, *fields)


Place = tuple[float, int, int, str]
"""A place in the turn order. The least comes first."""


class Timer(Record, frozen=True):
    """An effect or a hazard loses a round whenever the place where it began comes round."""

    thing: str
    puller: str
    """The name of the one in that vehicle's team whose effect it is, if any."""
    effect: str
    """Its key. Empty for a hazard."""
    place: Place | None
    """None is the top of the round."""

    @property
    def of(self) -> tuple[str, str, str]:
        return self.thing, self.puller, self.effect


class TurnState(Record, frozen=True, kw_only=True):
    round: int = 1
    turn: str | None = None
    """The key of the turn under way."""
    serial: int = 0
    """Counts turns."""
    done: frozenset[str] = frozenset()
    """The creatures whose turn is over this round, and the vehicles that have had their move."""
    waiting: tuple[tuple[str, str], ...] = ()
    """Turns that are delayed or readied, and which."""
    put_off: tuple[tuple[str, str], ...] = field(default=(), name="held")
    """The same, by creature. Those turns follow these when anyone changes seats or groups."""
    readied: tuple[str, ...] = ()
    """The creatures that have stepped in with a readied action, until that turn ends."""
    moved_first: tuple[str, ...] = ()
    """Those that had moved when they last readied one, and so get no 5-foot step with it."""
    efforts: tuple[ActionsSpent, ...] = ()
    reacted: tuple[str, ...] = ()
    """The creatures that have made an attack of opportunity this round, once for each."""
    openings: tuple[tuple[str, str], ...] = ()
    """Who has had her chance at whose moves, until that one's next turn."""
    unloaded: tuple[tuple[str, str], ...] = ()
    """Who has shot a weapon that takes time to load, and its name."""
    moored: tuple[str, ...] = ()
    """The ships whose turn began grappled this round. Each gets her move if she is cut free."""
    sat_out: tuple[str, ...] = ()
    """The vehicles that have lost this round's move to a new driver's first turn."""
    left_out: tuple[tuple[str, str], ...] = ()
    """The ships that do not roll for the upper hand, and why, as the log last said."""
    rolled_for: tuple[str, ...] = ()
    """The heroes whose initiative was rolled this round. A real die may yet take its place."""
    place: Place | None = None
    """How far down the order this round has come."""
    timers: tuple[Timer, ...] = ()
    prepared: Course | None = None
    """A turn set up beforehand, as in the lab. Picking its side draws it."""
    score: Score | None = None
    driving_on: bool = False
    """The GM has ended combat after a fight. While it stays ended, passengers take no turns."""
    lesson: str | None = None
    """The one that this game is, at the driving school."""
    preparing: bool | None = None
    """The GM is setting the scene: nobody has a turn. Formats 1 and 2 stored None."""

    @property
    def is_over(self) -> bool:
        """Whether the goal has ended, and nobody has said to play on."""
        return bool(self.score and self.score.ending and not self.score.played_on)

    def spent_by(self, id: str) -> ActionsSpent:
        for spent in self.efforts:
            if spent.id == id:
                return spent
        if id in self.readied:
            return ActionsSpent(id, steps=int(id in self.moved_first), readied=1)
        return ActionsSpent(id)

    def with_spent(self, spent: ActionsSpent) -> "TurnState":
        others = (one for one in self.efforts if one.id != spent.id)
        return replace(self, efforts=(*others, spent))

    def has_begun(self, id: str) -> bool:
        return id in [spent.id for spent in self.efforts]
