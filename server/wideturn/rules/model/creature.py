"""Creatures: drivers, passengers, bystanders, and the pullers in a team."""

from enum import auto
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from wideturn.rules.model.attack import Attack, Attacks, read_damage
from wideturn.rules.model.body import Body
from wideturn.rules.model.cached import cached, cached_anywhere
from wideturn.rules.model.effect import Effect, in_force
from wideturn.rules.model.fields import (
    Altitude,
    Coordinate,
    Count,
    Id,
    Initiative,
    Modifier,
    Name,
    Record,
    Speed,
    Word,
)
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.piece import GmNote, Group, Hidden, Kind, Npc, RollOff, Sided, SideName
from wideturn.rules.model.portrait import Portrait, read_portrait
from wideturn.rules.model.power import Powers
from wideturn.rules.model.size import Size
from wideturn.rules.model.tactic import Conduct
from wideturn.rules.model.travels import Travels


class Feat(Word):
    SKILLED_DRIVER = auto()
    EXPERT_DRIVER = auto()
    IMPROVED_OVERRUN = auto()
    GREATER_OVERRUN = auto()
    IMPROVED_BULL_RUSH = auto()
    GREATER_BULL_RUSH = auto()
    POINT_BLANK_SHOT = auto()
    PRECISE_SHOT = auto()
    MANYSHOT = auto()
    VITAL_STRIKE = auto()
    IMPROVED_VITAL_STRIKE = auto()
    GREATER_VITAL_STRIKE = auto()
    COMBAT_CASTING = auto()
    IMPROVED_GRAPPLE = auto()
    IMPROVED_TRIP = auto()
    RAPID_RELOAD = auto()
    COMBAT_REFLEXES = auto()
    MOBILITY = auto()


DRIVER_FEATS = (Feat.SKILLED_DRIVER, Feat.EXPERT_DRIVER)
"""These belong to one kind of vehicle, as the driving skill does."""

MAX_SPACE = 100
MAX_SWITCHES = 12
MAX_ENEMIES = 12
MAX_SKILLS = 60
MAX_UNPLAYED = 150
MAX_STAT_BLOCK = 12_000
"""Characters."""


class Skill(Record, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    bonus: Modifier


class Enemy(Record, frozen=True):
    name: Annotated[Name, Meta(description="Such as undead, elves or evil outsiders.")]
    bonus: Modifier


class Creature(Body, Sided, frozen=True, kw_only=True, tag="creature"):
    id: Id
    x: Coordinate
    y: Coordinate
    altitude: Altitude = 0
    hidden: Hidden = False
    note: GmNote = ""
    colour: Name = ""
    portrait: Portrait = ""
    npc: Npc = False
    side: SideName = ""
    initiative: Initiative | None = None
    initiative_bonus: Modifier = 0
    roll_off: RollOff = 0
    group: Group = ""
    size: Size = Size.MEDIUM
    sort: Annotated[Name, Meta(description="Her type and subtypes: humanoid (elf).")] = ""
    space: Annotated[
        Annotated[int, Meta(ge=5, le=MAX_SPACE, multiple_of=5)] | None,
        Meta(description="In feet. Default: by her size."),
    ] = None
    fly: Speed = 0
    swim: Speed = 0
    reach: Speed = 5
    attacks: Attacks = ()
    sneak: Annotated[Name | None, Meta(description="Her sneak attack's dice, such as 3d6.")] = None
    sneak_bleed: Annotated[Name, Meta(description="What that wound then deals each round.")] = ""
    powers: Powers = ()
    cmb: Modifier = 0
    acrobatics: Modifier = 0
    jumping: Annotated[Modifier, Meta(description="Added to her Acrobatics for a leap.")] = 0
    ride: Modifier = 0
    legs: Count = 2
    driving: Annotated[Modifier | None, Meta(description="The driving skill, if any.")] = None
    drives: Annotated[Name, Meta(description="The kind of vehicle that this skill is for.")] = ""
    trained: Annotated[bool, Meta(description="She has ranks in that skill.")] = True
    wisdom: Modifier = 0
    dexterity: Annotated[Modifier, Meta(description="For Combat Reflexes.")] = 0
    handling: Annotated[
        Modifier | None,
        Meta(description="The skill that forces a balking team. Default: the driver's modifier."),
    ] = None
    other_skills: Annotated[
        tuple[Skill, ...], Meta(max_length=MAX_SKILLS, description="To roll into the log.")
    ] = ()
    feats: tuple[Feat, ...] = ()
    feats_for: Annotated[
        tuple[Travels, ...],
        Meta(max_length=3, description="The vehicles that her driver's feats serve. Default: all."),
    ] = ()
    favoured: Annotated[
        tuple[Enemy, ...], Meta(max_length=MAX_ENEMIES, description="Her favoured enemies.")
    ] = ()
    switches: Annotated[
        tuple[Effect, ...],
        Meta(max_length=MAX_SWITCHES, description="Effects that she turns on and off."),
    ] = ()
    caster: Annotated[bool, Meta(description="She is offered Cast, even with no powers.")] = False
    aboard: Id | None = None
    mount: Annotated[Id | None, Meta(description="The creature that she rides.")] = None
    pace: Annotated[Count, Meta(description="The feet of a mount's latest move.")] = 0
    covered: Annotated[Count, Meta(description="The feet that a mount has gone this turn.")] = 0
    shooting: Annotated[bool, Meta(description="She holds a bow, until her next turn.")] = False
    tactic: Annotated[Conduct | None, Meta(description="How she plays herself.")] = None
    reckless: Annotated[bool, Meta(description="Her tactic's areas may catch friends.")] = False
    unplayed: Annotated[
        tuple[Name, ...],
        Meta(max_length=MAX_UNPLAYED, description="What she has and no rule here plays."),
    ] = ()
    included: Annotated[
        tuple[Name, ...],
        Meta(max_length=MAX_UNPLAYED, description="What she has and her figures hold already."),
    ] = ()
    stat_block: Annotated[
        str, Meta(max_length=MAX_STAT_BLOCK, description="The text that she was read from.")
    ] = ""

    def __post_init__(self) -> None:
        Body.__post_init__(self)
        if self.sneak:
            read_damage(self.sneak)
        if self.sneak_bleed:
            read_damage(self.sneak_bleed)
        if self.portrait:
            read_portrait(self.portrait)

    @property
    def title(self) -> str:
        return self.name or self.id

    @cached
    def rect(self) -> Rect:
        side = self.space // FEET if self.space else self.size.space
        return Rect(self.x, self.y, side, side)

    @property
    def first_melee(self) -> Attack | None:
        """What she strikes with when she has no choice, as a stat block prints the best first."""
        return next((one for one in self.attacks if not one.range), None)

    @property
    def ready_melee(self) -> Attack | None:
        """What she threatens with."""
        ready = (one for one in self.attacks if not self.shooting or one.needs_no_hand)
        return next((one for one in ready if not one.range), None)

    @cached_anywhere
    def fly_now(self) -> int:
        return self.adjusted(max([self.fly, *(one.fly for one in in_force(self.effects))]))

    @property
    def swim_now(self) -> float:
        return self.adjusted(self.swim) or self.speed_now / 4

    @property
    def best_speed(self) -> int:
        return max(self.speed_now, self.fly_now)

    @property
    def can_fly(self) -> bool:
        return bool(self.fly_now) and self.can_act

    @property
    def aloft(self) -> bool:
        return bool(self.altitude and not self.aboard)

    def drives_with(self, feat: Feat, travels: Travels) -> bool:
        """Whether she has that driver's feat, and for a vehicle of that sort."""
        return feat in self.feats and (not self.feats_for or travels in self.feats_for)

    def astride(self, mount: "Creature") -> "Creature":
        """The two are one piece."""
        shared = {name: getattr(mount, name) for name in ("x", "y", "altitude", "aboard", "hidden")}
        return replace(self, mount=mount.id, **shared)


class Puller(Body, frozen=True, kw_only=True):
    """One animal of a team. It has no squares of its own: the team is part of the rig."""

    name: Name = "Horse"
    kind: Kind = "horse"
    speed: Speed = 50
    ac: Modifier = 11
    touch_ac: Modifier = 11
    cmd: Modifier = 17
    constitution: Count = 17

    @property
    def down(self) -> bool:
        return not self.can_act or self.prone or self.held

    @property
    def plight(self) -> str:
        """Why it is `down`, in a word. Empty if it is not."""
        if not self.down:
            return ""
        if self.hp < 0:
            return "dead" if self.dead else "unconscious" if self.stable else "dying"
        if self.worst and not self.can_act:
            return self.worst.name.lower()
        return "held" if self.held else "prone"
