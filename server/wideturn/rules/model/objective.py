"""A goal that the table judges, and how a game stands toward it."""

from enum import auto
from typing import Annotated

from msgspec import Meta

from wideturn.rules.model.fields import MAX_THINGS, Id, Ids, Name, Record, Word
from wideturn.rules.model.tactic import Area

Rounds = Annotated[int, Meta(ge=1, le=1000)]


class _Objective(Record, frozen=True, kw_only=True, tag_field="kind"):
    rounds: Annotated[Rounds | None, Meta(description="It is lost after so many.")] = None


class Drill(Word):
    """A way in which an area must be reached."""

    ACCELERATE = auto()
    SWERVE = auto()
    BRAKE = auto()
    SLOW_TURN = auto()
    REVERSE = auto()
    TURN = auto()
    RUN_DOWNWIND = auto()
    UPPER_HAND = auto()


class Arrive(_Objective, frozen=True, kw_only=True, tag="reach"):
    """A side must get to an area."""

    area: Area
    side: Annotated[Name, Meta(description="Default: anyone.")] = ""
    pieces: Annotated[Ids, Meta(description="All must arrive. Default: any one vehicle.")] = ()
    stop: Annotated[bool, Meta(description="A vehicle must come to rest there.")] = False
    no_crash: Annotated[bool, Meta(description="It is lost by a ram or a grounding.")] = False
    drill: Annotated[Drill | None, Meta(description="It is lost by arriving otherwise.")] = None


class WinRace(_Objective, frozen=True, kw_only=True, tag="race"):
    """The first to drive the laps of the scene's race wins."""


class StopThem(_Objective, frozen=True, kw_only=True, tag="stop"):
    """A side must stop all of these pieces."""

    pieces: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=MAX_THINGS)]
    side: Name = ""


Objective = Arrive | WinRace | StopThem


class Cause(Word):
    ARRIVED = auto()
    FINISHED = auto()
    STOPPED = auto()
    CRASHED = auto()
    OUT_OF_TIME = auto()
    TAKEN = auto()
    OFF_DRILL = auto()
    CALLED = auto()
    ALL_DOWN = auto()


Losses = tuple[tuple[str, int], ...]
"""The hit points that each side has lost. A vehicle of no side stands for itself."""


class Placing(Record, frozen=True):
    name: str
    round: int | None
    """The round in which it finished, if it did."""
    why_not: str = ""
    """It follows the name."""


class Ending(Record, frozen=True):
    met: bool
    """Whether the goal was."""
    cause: Cause
    winner: str
    """A side, or the name of a vehicle that has none. Empty if nobody won."""
    rounds: int
    damage: Losses
    blows: Losses = ()
    """The same before hardness, for those who may not know it."""
    what: str = ""
    """What decided it, in a sentence that names nothing hidden. Formats 1 and 2 stored none."""
    advice: str = ""
    """What to try, after a loss."""
    order: tuple[Placing, ...] = ()
    """The finishing order of a race."""


class Score(Record, frozen=True, omit_defaults=True):
    objective: Objective
    """The goal that this score was kept for."""
    damage: Losses = ()
    blows: Losses = ()
    arrived: tuple[str, ...] = ()
    ending: Ending | None = None
    played_on: bool = False
    drilled: bool = False
    """Whether the goal's drill has been shown."""
    racers: tuple[str, ...] = ()
    finishers: tuple[tuple[str, int], ...] = ()
    """In order, each with the round in which it finished."""
