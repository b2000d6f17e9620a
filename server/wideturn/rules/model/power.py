"""A spell, a breath, a channel, a rage or a song, as data."""

from enum import auto
from typing import Annotated

from msgspec import Meta

from wideturn.rules.model.attack import read_damage
from wideturn.rules.model.effect import Dose, Duration, Effect
from wideturn.rules.model.fields import (
    Altitude,
    Count,
    MaxHitPoints,
    Modifier,
    Name,
    Record,
    Word,
)
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.hazard import Hazard

MAX_POWERS = 80
MAX_PARTS = 10
MAX_TARGETS = 40
WIDEST_AREA = 120
"""Feet: a burst's radius, or a cone's length."""
LONGEST_LINE = 600
LONGEST_RANGE = 2000
LONGEST_GIST = 160


class Shape(Word):
    TARGETS = auto()
    BURST = auto()
    CONE = auto()
    LINE = auto()
    WALL = auto()
    PLACE = auto()
    """A square, where the caster appears."""


class Victims(Word):
    ALL = auto()
    ALLIES = auto()
    """The caster is one."""
    FOES = auto()
    OTHERS = auto()


class Affects(Word):
    ANYTHING = auto()
    """Objects and hulls take only its damage."""
    CREATURES = auto()
    PEOPLE = auto()
    """Those on two legs."""
    LIVING = auto()
    UNDEAD = auto()
    OBJECTS = auto()


AT_ONCE = "it acts at once here, not a round later"


class CastingTime(Word):
    STANDARD = auto()
    MOVE = auto()
    SWIFT = auto()
    FREE = auto()
    FULL = auto()


class PowerPart(Dose, frozen=True, kw_only=True):
    """What a power does to each of its victims."""

    victims: Victims = Victims.ALL
    attack: Annotated[Modifier | None, Meta(description="The bonus of a touch attack.")] = None
    touch: Annotated[bool, Meta(description="False if that attack is against her whole AC.")] = True
    effect: Effect | None = None
    lesser: Annotated[Effect | None, Meta(description="What one who saves gets instead.")] = None
    outlasts: Annotated[
        bool, Meta(description="Its effect's rounds begin when those of the part before end.")
    ] = False
    trips: bool = False
    dispels: Annotated[Count, Meta(description="The caster level of its check.")] = 0
    hit_dice: Annotated[Count | None, Meta(description="It spares one who has more.")] = None

    @property
    def is_idle(self) -> bool:
        acts = self.damage or self.heals or self.effect or self.trips or self.dispels
        return not (acts or self.save)

    @property
    def is_hostile(self) -> bool:
        conditions = self.effect.conditions if self.effect else ()
        hinders = any(not one.hindrance.unseen for one in conditions)
        return bool(self.damage or self.save or self.dispels or hinders) or self.attack is not None


class Sustained(Record, frozen=True):
    """Once cast, it can be used again for so many rounds, at this cost and with no use spent."""

    rounds: Duration
    action: CastingTime


class Barrier(Record, frozen=True, kw_only=True):
    """A solid wall. Each square of it has these figures."""

    hp: MaxHitPoints
    hardness: Count = 0
    rises: Altitude = 10
    rounds: Annotated[Duration | None, Meta(description="Default: it stays.")] = None


class Power(PowerPart, frozen=True, kw_only=True):
    name: Name = "Power"
    shape: Shape = Shape.TARGETS
    size: Annotated[int, Meta(ge=0, le=LONGEST_LINE, multiple_of=5, description="In feet.")] = 0
    range: Annotated[
        int, Meta(ge=0, le=LONGEST_RANGE, description="In feet. 0 is herself, and 5 a touch.")
    ] = 0
    increment: Annotated[Count, Meta(description="The range increment of what is thrown.")] = 0
    targets: Annotated[int, Meta(ge=1, le=MAX_TARGETS, description="At most.")] = MAX_TARGETS
    apart: Annotated[
        int, Meta(ge=0, le=LONGEST_RANGE, description="The most feet between two targets. 0: any.")
    ] = 0
    times: Annotated[
        int, Meta(ge=1, le=MAX_PARTS, description="Its missiles or rays, shared among the targets.")
    ] = 1
    once: Annotated[int, Meta(ge=0, le=100, description="Damage that only the first adds.")] = 0
    parts: Annotated[tuple[PowerPart, ...], Meta(max_length=MAX_PARTS)] = ()
    affects: Affects = Affects.ANYTHING
    mental: Annotated[bool, Meta(description="It affects the mind.")] = False
    hit_dice_in_all: Annotated[
        Count | None, Meta(description="Of its victims together, the weakest first.")
    ] = None
    spares: Annotated[Count, Meta(description="How many in its area she can leave out.")] = 0
    sustained: Sustained | None = None
    conjured: Annotated[bool, Meta(description="It strikes by itself, and is no shot.")] = False
    hazard: Annotated[Hazard | None, Meta(description="Left on its squares.")] = None
    wall: Barrier | None = None
    kind: Annotated[Name, Meta(description="The picture of what it leaves, such as web.")] = ""
    level: Annotated[int, Meta(ge=0, le=20, description="A spell has one.")] | None = None
    concentration: Modifier = 0
    caster_level: Annotated[Count | None, Meta(description="Against spell resistance.")] = None
    action: CastingTime = CastingTime.STANDARD
    uses: Annotated[Count | None, Meta(description="Default: at will.")] = None
    used: Count = 0
    consumed: Annotated[bool, Meta(description="No rest brings its uses back.")] = False
    pool: Annotated[Name, Meta(description="Powers of one pool share their uses.")] = ""
    recharge: Annotated[Name, Meta(description="The rounds between uses, such as 1d4.")] = ""
    ready_in: Count = 0
    unplayed: Annotated[Name, Meta(description="What it also does, and the table does not.")] = ""
    by_hand: Annotated[bool, Meta(description="The GM applies what it does.")] = False
    gist: Annotated[str, Meta(max_length=LONGEST_GIST, description="What the GM applies.")] = ""

    def __post_init__(self) -> None:
        Dose.__post_init__(self)
        if self.recharge:
            read_damage(self.recharge)
        if self.shape not in (Shape.TARGETS, Shape.PLACE) and not self.size:
            raise ValueError(f'a {self.shape} needs a "size"')
        if self.shape in (Shape.BURST, Shape.CONE) and self.size > WIDEST_AREA:
            raise ValueError(f"a {self.shape} is at most {WIDEST_AREA} ft, not {self.size}")
        if self.hazard and self.shape not in (Shape.BURST, Shape.WALL):
            raise ValueError('only a burst or a wall can leave a "hazard"')
        if self.wall and (self.hazard or self.shape is not Shape.WALL):
            raise ValueError('a "wall" needs the shape wall, and no hazard')

    @property
    def is_idle(self) -> bool:
        return not self.gist and super().is_idle

    @property
    def every_part(self) -> tuple[PowerPart, ...]:
        """The power itself, and then its further parts."""
        return (self, *self.parts)

    @property
    def is_shot(self) -> bool:
        """It is a ray, or is thrown."""
        return self.attack is not None and self.range > FEET and not self.conjured

    @property
    def uses_left(self) -> int | None:
        return None if self.uses is None else max(self.uses - self.used, 0)

    @property
    def comes_early(self) -> bool:
        """It takes a round to cast, and the table plays it at once."""
        slow = self.level is not None and self.action is CastingTime.FULL
        return slow and self.harms and not self.by_hand

    @property
    def harms(self) -> bool:
        """Whether those it catches would rather it had not."""
        return bool(self.hazard and self.hazard.hinders) or any(
            p.is_hostile for p in self.every_part
        )


Powers = Annotated[tuple[Power, ...], Meta(max_length=MAX_POWERS)]
