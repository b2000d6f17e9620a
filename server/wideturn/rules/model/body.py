"""The figures of all that lives, on its own feet or in harness, and what they now come to."""

from typing import Annotated, Self

from msgspec import Meta, field
from msgspec.structs import force_setattr, replace

from wideturn.rules.model.attack import Energy
from wideturn.rules.model.cached import cached_anywhere
from wideturn.rules.model.conditions import DISABLED, DYING, Actions, Condition, Hindrance
from wideturn.rules.model.effect import Effects, Until, in_force, modifiers_of
from wideturn.rules.model.fields import (
    UNSTATED,
    Count,
    FullHitPoints,
    HitPoints,
    Modifier,
    Name,
    Record,
    Speed,
    unstated,
)
from wideturn.rules.model.modifiers import DODGE, Stat, Style, applying, changed_speed, stacked
from wideturn.rules.model.piece import Kind
from wideturn.rules.model.protection import Evasion, Resistances, read_immunity, read_reduction
from wideturn.rules.model.terms import Term, total

_HIT_POINTS_A_DIE = 8


class Body(Record, frozen=True, kw_only=True, dict=True):
    name: Name = ""
    kind: Kind = ""
    hp: HitPoints
    max_hp: FullHitPoints = field(default_factory=unstated)
    hit_dice: Annotated[Count | None, Meta(description="Default: one to 8 hit points.")] = None
    temporary_hp: Annotated[Count, Meta(description="Beside any of her effects.")] = 0
    speed: Speed = 30
    ac: Modifier = 10
    touch_ac: Modifier = 10
    flat_footed_ac: Annotated[Modifier, Meta(description="Default: ac.")] = field(
        default_factory=unstated
    )
    cmd: Modifier = 10
    constitution: Count = 10
    fortitude: Modifier = 0
    reflex: Modifier = 0
    will: Modifier = 0
    reduction: Annotated[
        tuple[Name, ...], Meta(max_length=6, description="Such as 5/cold iron or good.")
    ] = ()
    resist: Resistances = field(default_factory=Resistances)
    immune: Annotated[
        tuple[Name, ...],
        Meta(
            max_length=40,
            description="Energies, conditions, criticals, precision, weapons or mind_affecting.",
        ),
    ] = ()
    vulnerable: Annotated[tuple[Energy, ...], Meta(max_length=len(Energy))] = ()
    evasion: Evasion | None = None
    spell_resistance: Count = 0
    undead: bool = False
    conditions: tuple[Condition, ...] = ()
    unready: Annotated[bool, Meta(description="Flat-footed until her first turn.")] = False
    stable: Annotated[bool, Meta(description="Below 0 hit points, she is not dying.")] = False
    effects: Effects = ()

    def __post_init__(self) -> None:
        if self.max_hp == UNSTATED:
            force_setattr(self, "max_hp", max(self.hp, 1))
        if self.flat_footed_ac == UNSTATED:
            force_setattr(self, "flat_footed_ac", self.ac)
        if self.immune:
            force_setattr(self, "immune", tuple(map(read_immunity, self.immune)))
        for printed in self.reduction:
            read_reduction(printed)

    @cached_anywhere
    def all_conditions(self) -> tuple[Condition, ...]:
        """Her own and those of her effects, but for any that she is immune to."""
        given = (one for effect in in_force(self.effects) for one in effect.conditions)
        found = (*self.conditions, *given, *[Condition.FLAT_FOOTED] * self.unready)
        return tuple(one for one in dict.fromkeys(found) if one not in self.immune)

    @cached_anywhere
    def hindrances(self) -> tuple[Hindrance, ...]:
        """What her conditions and her hit points do to her."""
        if not (self.conditions or self.effects or self.unready or self.hp <= 0):
            return ()
        wounds = [] if self.hp > 0 else [DYING if self.hp else DISABLED]
        found = [*(one.hindrance for one in self.all_conditions), *wounds]
        # Of one condition by two names, the one that forbids more stands.
        ranked = sorted(found, key=lambda one: (one.rooted, one.flees))
        return tuple({one.modifiers or one.name: one for one in ranked}.values())

    def modifiers(
        self, *to: Stat, style: Style | None = None, touch: bool = False
    ) -> tuple[Term, ...]:
        """What her conditions and effects do to one figure. Every check and defence asks here."""
        if not (self.hindrances or self.effects):
            return ()
        hindered = [(row.name, one) for row in self.hindrances for one in row.modifiers]
        found = applying([*modifiers_of(self.effects), *hindered], to, style, touch)
        if Stat.AC in to and self.off_guard:
            found = [(name, one) for name, one in found if one.type != DODGE or one.value < 0]
        return stacked(found)

    @property
    def sleeps(self) -> Effects:
        """The effects that keep her asleep. Waking ends each one whole."""
        return tuple(one for one in self.effects if Condition.ASLEEP in one.conditions)

    def woken(self) -> Self:
        """With nothing told, as when the GM or a new scene does it."""
        others = tuple(one for one in self.effects if one not in self.sleeps)
        return replace(self, effects=others).rid_of(Condition.ASLEEP)

    def rid_of(self, *conditions: Condition) -> Self:
        """Without these, whether they are her own or an effect's."""

        def kept(own: tuple[Condition, ...]) -> tuple[Condition, ...]:
            return tuple(one for one in own if one not in conditions)

        effects = tuple(replace(one, conditions=kept(one.conditions)) for one in self.effects)
        unready = self.unready and Condition.FLAT_FOOTED not in conditions
        return replace(self, conditions=kept(self.conditions), effects=effects, unready=unready)

    @property
    def temporary(self) -> int:
        """Her temporary hit points. Grants overlap, so the greatest counts."""
        granted = (effect.temporary_hp for effect in in_force(self.effects))
        return max([self.temporary_hp, *granted]) if self.effects else self.temporary_hp

    @property
    def lender(self) -> str:
        """The name of the effect whose loan her temporary hit points are, if they are one."""
        lent = (one for one in self.effects if one.lends_hp and one.temporary_hp == self.temporary)
        return next((one.name for one in lent), "")

    def wounded(self, damage: int) -> Self:
        """It comes off every grant of temporary hit points, and what is left off her own."""
        if not (damage and (self.effects or self.temporary_hp)):
            return replace(self, hp=self.hp - damage, stable=self.stable and not damage)
        spare, lasting = (
            self.temporary,
            (one for one in self.effects if one.until is not Until.HURT),
        )
        effects = (replace(one, temporary_hp=max(one.temporary_hp - damage, 0)) for one in lasting)
        return replace(
            self,
            hp=self.hp - max(damage - spare, 0),
            stable=self.stable and damage <= spare,
            temporary_hp=max(self.temporary_hp - damage, 0),
            effects=tuple(effects),
        )

    def healed(self, points: int) -> Self:
        """What her own hit points have no room for goes to any that an effect has lent her."""
        own = min(points, max(self.max_hp - self.hp, 0))
        effects = (
            replace(one, temporary_hp=one.temporary_hp + min(points - own, one.debt))
            for one in self.effects
        )
        return replace(self, hp=self.hp + own, effects=tuple(effects))

    @property
    def missing(self) -> int:
        return max(self.max_hp - self.hp, 0) + max((one.debt for one in self.effects), default=0)

    @property
    def hit_dice_now(self) -> int:
        return self.hit_dice or max(round(self.max_hp / _HIT_POINTS_A_DIE), 1)

    @property
    def nimbleness(self) -> int:
        return max(self.ac - self.flat_footed_ac, 0)

    @property
    def off_guard(self) -> bool:
        return any(row.off_guard for row in self.hindrances)

    @property
    def helpless(self) -> bool:
        return any(row.helpless for row in self.hindrances)

    @property
    def beaten(self) -> bool:
        """Helpless, and not just until she makes a save that she tries each turn."""
        if not self.helpless:
            return False
        return replace(self, effects=tuple(one for one in self.effects if not one.save)).helpless

    @cached_anywhere
    def held(self) -> bool:
        return any(row.rooted for row in self.hindrances)

    @property
    def wayward(self) -> bool:
        return any(row.wayward for row in self.hindrances)

    @property
    def flees(self) -> bool:
        return any(row.flees for row in self.hindrances)

    @property
    def unseen(self) -> bool:
        return any(row.unseen for row in self.hindrances)

    @property
    def prone(self) -> bool:
        return bool(self.hindrances) and Condition.PRONE in self.all_conditions

    @property
    def worst(self) -> Hindrance | None:
        """The one that leaves her least of her turn, if any takes from it."""
        limiting = (row for row in self.hindrances if row.allows < Actions.WHOLE_TURN)
        return min(limiting, key=lambda row: row.allows, default=None)

    @cached_anywhere
    def actions(self) -> Actions:
        return worst.allows if self.hindrances and (worst := self.worst) else Actions.WHOLE_TURN

    @cached_anywhere
    def can_act(self) -> bool:
        return self.actions is not Actions.NOTHING

    @cached_anywhere
    def speed_now(self) -> int:
        return self.adjusted(self.speed)

    def adjusted(self, speed: int) -> int:
        """One of her printed speeds, with what speeds her up or slows her."""
        if not (speed and (self.hindrances or self.effects)):
            return speed
        halvings = sum(row.half_speed for row in self.hindrances)
        halvings += sum(effect.half_speed for effect in in_force(self.effects))
        return changed_speed(speed, total(self.modifiers(Stat.SPEED)), halvings)

    @cached_anywhere
    def dead(self) -> bool:
        return self.hp <= -self.constitution

    @property
    def fallen(self) -> bool:
        return self.hp < 0 or self.prone

    @property
    def state(self) -> str:
        if self.dead:
            return "dead"
        if self.hp < 0:
            return "stable" if self.stable else "dying"
        if not self.hp:
            return "disabled"
        return "damaged" if self.hp < self.max_hp else "sound"
