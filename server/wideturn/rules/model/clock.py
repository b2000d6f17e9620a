"""Where a game stands in its round."""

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
    """For the reins."""
    hooks: int = 0
    """Her vehicle's tries to grapple, or to cut free."""


class Clock(Record, frozen=True, kw_only=True):
    round: int = 1
    turn: str | None = None
    """The key of the turn under way."""
    serial: int = 0
    """Counts turns."""
    done: frozenset[str] = frozenset()
    """The creatures whose turn is over this round, and the vehicles that have had their move."""
    waiting: tuple[tuple[str, str], ...] = ()
    """Turns that are delayed or readied, and which."""
    held: tuple[tuple[str, str], ...] = ()
    """The same, by creature. Those turns follow these when anyone changes seats or groups."""
    efforts: tuple[ActionsSpent, ...] = ()
    reacted: tuple[str, ...] = ()
    """The creatures that have made their attack of opportunity this round."""
    prepared: Course | None = None
    """A turn set up beforehand, as in the lab. Picking its side draws it."""
    score: Score | None = None
    lesson: str | None = None
    """The one that this game is, at the driving school."""

    @property
    def is_over(self) -> bool:
        """Whether the goal has ended, and nobody has said to play on."""
        return bool(self.score and self.score.ending and not self.score.played_on)

    def spent_by(self, id: str) -> ActionsSpent:
        return next((spent for spent in self.efforts if spent.id == id), ActionsSpent(id))

    def has_begun(self, id: str) -> bool:
        return any(spent.id == id for spent in self.efforts)
