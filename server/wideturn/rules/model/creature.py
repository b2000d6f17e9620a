"""Creatures: drivers, passengers, bystanders, and the pullers in a team."""

from enum import auto
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import force_setattr, replace

from wideturn.rules.model.attack import Attack
from wideturn.rules.model.cached import cached
from wideturn.rules.model.fields import (
    UNSTATED,
    Count,
    FullHitPoints,
    HitPoints,
    Id,
    Modifier,
    Name,
    Record,
    Speed,
    Word,
    unstated,
)
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.piece import Actor
from wideturn.rules.model.size import Size
from wideturn.rules.model.tactic import Conduct


class Condition(Word):
    CONFUSED = auto()
    DAZED = auto()
    ENTANGLED = auto()
    FLAT_FOOTED = auto()
    HELD = auto()
    HELPLESS = auto()
    PARALYZED = auto()
    PRONE = auto()
    STUNNED = auto()


class Feat(Word):
    SKILLED_DRIVER = auto()
    EXPERT_DRIVER = auto()
    IMPROVED_OVERRUN = auto()
    GREATER_OVERRUN = auto()
    IMPROVED_BULL_RUSH = auto()
    GREATER_BULL_RUSH = auto()


DRIVER_FEATS = (Feat.SKILLED_DRIVER, Feat.EXPERT_DRIVER)
"""These belong to one kind of vehicle, as the driving skill does."""

_HELPLESS = (Condition.HELPLESS, Condition.PARALYZED)
_UNABLE = (*_HELPLESS, Condition.DAZED, Condition.STUNNED)


class Creature(Actor, frozen=True, kw_only=True, tag="creature"):
    hp: HitPoints
    max_hp: FullHitPoints = field(default_factory=unstated)
    size: Size = Size.MEDIUM
    speed: Speed = 30
    ac: Modifier = 10
    touch_ac: Modifier = 10
    reach: Speed = 5
    attacks: Annotated[tuple[Attack, ...], Meta(max_length=20)] = ()
    cmb: Modifier = 0
    cmd: Modifier = 10
    acrobatics: Modifier = 0
    ride: Modifier = 0
    legs: Count = 2
    reflex: Modifier = 0
    constitution: Count = 10
    driving: Annotated[Modifier | None, Meta(description="The driving skill, if any.")] = None
    trained: Annotated[bool, Meta(description="She has ranks in that skill.")] = True
    wisdom: Modifier = 0
    handling: Annotated[
        Modifier | None,
        Meta(description="The skill that forces a balking team. Default: the driver's modifier."),
    ] = None
    feats: tuple[Feat, ...] = ()
    caster: Annotated[bool, Meta(description="She is shown her concentration DC.")] = False
    aboard: Id | None = None
    mount: Annotated[Id | None, Meta(description="The creature that she rides.")] = None
    pace: Annotated[Count, Meta(description="The feet of a mount's latest move.")] = 0
    covered: Annotated[Count, Meta(description="The feet that a mount has gone this turn.")] = 0
    conditions: tuple[Condition, ...] = ()
    tactic: Annotated[Conduct | None, Meta(description="How she plays herself.")] = None

    def __post_init__(self) -> None:
        if self.max_hp == UNSTATED:
            force_setattr(self, "max_hp", max(self.hp, 1))

    @cached
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.size.space, self.size.space)

    @property
    def dead(self) -> bool:
        return self.hp <= -self.constitution

    @property
    def prone(self) -> bool:
        return Condition.PRONE in self.conditions

    @property
    def fallen(self) -> bool:
        return self.hp < 0 or self.prone

    @property
    def held(self) -> bool:
        return Condition.HELD in self.conditions

    def astride(self, mount: "Creature") -> "Creature":
        """The two are one piece."""
        shared = {name: getattr(mount, name) for name in ("x", "y", "altitude", "aboard", "hidden")}
        return replace(self, mount=mount.id, **shared)

    @property
    def helpless(self) -> bool:
        return self.hp < 0 or any(condition in _HELPLESS for condition in self.conditions)

    @property
    def can_act(self) -> bool:
        return self.hp >= 0 and not any(condition in _UNABLE for condition in self.conditions)

    @property
    def state(self) -> str:
        if self.dead:
            return "dead"
        if self.hp < 0:
            return "dying"
        return "damaged" if self.hp < self.max_hp else "sound"


class Puller(Record, frozen=True, kw_only=True):
    """One animal of a team. It has no squares of its own: the team is part of the rig."""

    name: Name = "Horse"
    kind: Name = "horse"
    hp: HitPoints
    max_hp: FullHitPoints = field(default_factory=unstated)
    ac: Modifier = 11
    touch_ac: Modifier = 11
    speed: Speed = 50
    cmd: Modifier = 17
    constitution: Count = 17
    reflex: Modifier = 0
    conditions: tuple[Condition, ...] = ()

    def __post_init__(self) -> None:
        if self.max_hp == UNSTATED:
            force_setattr(self, "max_hp", max(self.hp, 1))

    @property
    def down(self) -> bool:
        stopped = (*_UNABLE, Condition.PRONE, Condition.HELD)
        return self.hp < 0 or any(condition in stopped for condition in self.conditions)
