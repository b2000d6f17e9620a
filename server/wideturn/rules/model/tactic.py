"""What a piece that plays itself is trying to do."""

from enum import auto
from typing import Annotated

from msgspec import Meta

from wideturn.rules.model.fields import Coordinate, Extent, Id, Record, Word
from wideturn.rules.model.grid import Rect


class Temper(Word):
    CAREFUL = auto()
    RECKLESS = auto()


class Area(Record, frozen=True, kw_only=True):
    x: Coordinate
    y: Coordinate
    width: Extent = 1
    height: Extent = 1

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


class _Tactic(Record, frozen=True, kw_only=True, tag_field="kind"):
    temper: Temper = Temper.CAREFUL


class ReachArea(_Tactic, frozen=True, kw_only=True, tag="reach"):
    """End a move with any square of the rig inside the area."""

    area: Area
    stop: Annotated[bool, Meta(description="It must come to rest there.")] = False


class RunRace(_Tactic, frozen=True, kw_only=True, tag="race"):
    """Drive the laps of the scene's race."""


class Pursue(_Tactic, frozen=True, kw_only=True, tag="pursue"):
    """Catch up with the target, and stay close behind it."""

    target: Id


class ComeAlongside(_Tactic, frozen=True, kw_only=True, tag="alongside"):
    """Draw level with the target, side by side and at its speed."""

    target: Id


class Ram(_Tactic, frozen=True, kw_only=True, tag="ram"):
    """Drive into the target."""

    target: Id


class Flee(_Tactic, frozen=True, kw_only=True, tag="flee"):
    """Get as far from the target as the ground allows."""

    target: Id


class Halt(_Tactic, frozen=True, kw_only=True, tag="halt"):
    """Pull up as soon as it safely can."""


Tactic = ReachArea | RunRace | Pursue | ComeAlongside | Ram | Flee | Halt


class Conduct(Word):
    """A creature's tactic."""

    ATTACK = auto()
    ATTACK_TEAM = auto()
    BOARD = auto()
    PURSUE = auto()
    ALONGSIDE = auto()
    """These two are for a rider. On foot she just attacks."""
