"""Vehicles, and the states that follow from their hit points."""

from enum import auto
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import force_setattr, replace

from wideturn.rules.model.berth import Berth, berth_for
from wideturn.rules.model.cached import cached
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Puller
from wideturn.rules.model.current import CURRENT_ACCELERATION, Current
from wideturn.rules.model.effect import Effects, in_force, modifiers_of
from wideturn.rules.model.fields import (
    MAX_SPEED,
    UNSTATED,
    Altitude,
    Count,
    HitPoints,
    Id,
    Ids,
    Initiative,
    Length,
    MaxHitPoints,
    Modifier,
    Name,
    Pace,
    Record,
    Speed,
    Word,
    unstated,
)
from wideturn.rules.model.grid import FEET, Facing, Pose, Rect, Rig, halve
from wideturn.rules.model.modifiers import Stat, Style, applying, changed_speed, stacked
from wideturn.rules.model.parts import Oars, Parts, PropulsionKind, PropulsionPart
from wideturn.rules.model.piece import Group, Npc, Piece, RollOff, Sided, SideName
from wideturn.rules.model.siege import MAX_BANKS, Bank
from wideturn.rules.model.size import HullClass, HullSize, Size, hull_class
from wideturn.rules.model.tactic import Tactic
from wideturn.rules.model.terms import Term, total
from wideturn.rules.model.variant import NAVAL, SEA_FEET, VEHICLES, Variant

TeamLength = Annotated[int, Meta(ge=0, le=20)]
Crew = Annotated[Count, Meta(description="Default: crew_needed.")]
Harnesses = Annotated[Count, Meta(description="A full team. Default: its team.")]


class Propulsion(Word):
    PULLED = auto()
    PUSHED = auto()
    AIR_CURRENT = auto()
    WATER_CURRENT = auto()
    WEIRD_CURRENT = auto()
    ALCHEMICAL = auto()
    MAGIC = auto()


class Travels(Word):
    LAND = auto()
    WATER = auto()
    AIR = auto()


class VehicleCondition(Word):
    """A vehicle's conditions. Broken, wrecked and destroyed follow from its hit points instead."""

    PRONE = auto()
    PROPULSION_BROKEN = auto()
    PROPULSION_DESTROYED = auto()
    DEVICE_BROKEN = auto()
    DEVICE_DESTROYED = auto()
    HELD = auto()


class Mode(Record, frozen=True, kw_only=True):
    """One way to propel a vehicle that has several, such as sails or oars."""

    name: Name
    propulsion: tuple[Propulsion, ...]
    max_speed: Pace
    acceleration: Pace
    crew_needed: Count = 0
    team_length: TeamLength = 0


_CART_DRAG = 5
"""A cart goes as if its team were this much slower."""
ROWED_UNARMED = ("galley", "warship")
"""Their stat blocks let them fire only under sail."""


MOST_ROUNDS_AFIRE = 1000
Burning = Annotated[int, Meta(ge=0, le=MOST_ROUNDS_AFIRE)]


class Vehicle(Piece, Sided, frozen=True, kw_only=True, tag="vehicle"):
    colour: Name = ""
    npc: Npc = False
    side: SideName = ""
    initiative: Initiative | None = None
    initiative_bonus: Modifier = 0
    roll_off: RollOff = 0
    group: Group = ""
    facing: Facing
    width: Length
    length: Length
    team_length: TeamLength = 0
    propulsion: tuple[Propulsion, ...]
    acceleration: Pace
    max_speed: Pace
    speed: Speed = 0
    max_hp: MaxHitPoints
    hp: Annotated[HitPoints, Meta(description="Default: max_hp.")] = field(default_factory=unstated)
    hardness: Count = 0
    cmb: Annotated[Modifier | None, Meta(description="Default: by size.")] = None
    ac: Annotated[Modifier | None, Meta(description="Default: by size.")] = None
    base_save: Modifier = 0
    crew_needed: Count = 0
    crew: Crew = field(default_factory=unstated)
    ram: bool = False
    driver: Id | None = None
    conditions: tuple[VehicleCondition, ...] = ()
    effects: Effects = ()
    travels: Travels = Travels.LAND
    team: Annotated[tuple[Puller, ...], Meta(max_length=20)] = ()
    harnesses: Harnesses = field(default_factory=unstated)
    parts: Parts = field(default_factory=Parts)
    all_sail: Annotated[bool, Meta(description="Its hull takes damage as sails do.")] = False
    modes: Annotated[tuple[Mode, ...], Meta(max_length=8)] = ()
    launch_acceleration: Annotated[Pace | None, Meta(description="From a standstill.")] = None
    sinks_in: Annotated[Count | None, Meta(description="Rounds left to a sinking ship.")] = None
    runaway: Annotated[bool, Meta(description="Its driver delayed or readied.")] = False
    new_driver: Annotated[bool, Meta(description="It does not move on its next turn.")] = False
    stalled: Annotated[bool, Meta(description="Overturned in the air, and falling.")] = False
    fell: Annotated[Altitude, Meta(description="The feet that it has fallen so far.")] = 0
    grappler: Annotated[Id | None, Meta(description="Who has hold of its driver.")] = None
    lashed_to: Annotated[Ids, Meta(description="The vehicles that it is grappled with.")] = ()
    banks: Annotated[tuple[Bank, ...], Meta(max_length=MAX_BANKS)] = ()
    hull_size: Annotated[HullSize | None, Meta(description="Default: by its squares.")] = None
    berth: Annotated[Berth | None, Meta(description="A ship has one under the naval rules.")] = None
    hooked: Annotated[Ids, Meta(description="The ships that it will be grappled with.")] = ()
    burning: Annotated[Burning | None, Meta(description="The rounds that it has burnt.")] = None
    dousing: Annotated[bool, Meta(description="Its crew are at the fire for a move.")] = False
    aided: Annotated[bool, Meta(description="Its pilot's next check has a helper.")] = False
    pressed: Annotated[Modifier | None, Meta(description="The DC that a Make Way set.")] = None
    prize: Annotated[bool, Meta(description="It has been taken.")] = False
    sunk: Annotated[bool, Meta(description="Only this destroys a ship on a berth.")] = False
    current: Annotated[Current | None, Meta(description="Set from the ground under it.")] = None
    laps: Modifier = 0
    tactic: Annotated[Tactic | None, Meta(description="How it drives itself.")] = None

    def __post_init__(self) -> None:
        if self.hp == UNSTATED:
            force_setattr(self, "hp", self.max_hp)
        if self.crew == UNSTATED:
            force_setattr(self, "crew", self.crew_needed)
        if self.harnesses < len(self.team):
            force_setattr(self, "harnesses", len(self.team))

    @cached
    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.facing)

    @cached
    def rig(self) -> Rig:
        if self.berth:
            return berth_for(self.length)
        return Rig(self.width, self.length + self.team_length)

    @property
    def variant(self) -> Variant:
        return NAVAL if self.berth else VEHICLES

    @cached
    def rect(self) -> Rect:
        return self.rig.rect(self.pose)

    @cached
    def hull(self) -> Rect:
        return self.rig.place(self.pose, self._deck)

    @property
    def _deck(self) -> Rect:
        if self.berth:
            return self.berth.deck(self.width, self.length)
        return Rect(0, -self.rig.length, self.width, self.length)

    @property
    def team_block(self) -> Rect:
        return self.rig.place(self.pose, Rect(0, -self.team_length, self.width, self.team_length))

    @property
    def driving_seat(self) -> Rect:
        """Behind the team on land, at the stern on water."""
        port, stern, _, _ = self._deck
        along = stern if self.travels is Travels.WATER else -self.team_length - 1
        return self.rig.place(self.pose, Rect(port + (self.width - 1) // 2, along))

    def with_team_length(self, squares: int) -> "Vehicle":
        """The hull stays where it is."""
        if squares == self.team_length:
            return self
        seen = Rect(0, -self.rig.length, self.width, self.length + squares)
        rig = self.rig.place(self.pose, seen)
        return replace(self, x=rig.x, y=rig.y, team_length=squares)

    @property
    def squares(self) -> int:
        return self.width * self.length

    @property
    def hull_class(self) -> HullClass:
        return hull_class(self.squares, self.hull_size)

    @property
    def size(self) -> Size:
        return self.hull_class.size

    @property
    def base_cmb(self) -> int:
        return self.hull_class.cmb if self.cmb is None else self.cmb

    @property
    def broken(self) -> bool:
        return self.hp * 2 < self.max_hp

    @property
    def wrecked(self) -> bool:
        return self.hp <= 0

    @property
    def destroyed(self) -> bool:
        return self.sunk and self.wrecked if self.berth else self.hp <= -self.squares

    @property
    def state(self) -> str:
        if self.wrecked:
            return "destroyed" if self.destroyed else "wrecked"
        if self.broken:
            return "broken"
        return "damaged" if self.hp < self.max_hp else "sound"

    @property
    def sinking(self) -> bool:
        return self.travels is Travels.WATER and self.wrecked and not self.destroyed

    @property
    def falling(self) -> bool:
        powerless = (
            self.wrecked or self.stalled or VehicleCondition.PROPULSION_DESTROYED in self.conditions
        )
        return self.travels is Travels.AIR and powerless and self.altitude > 0

    @property
    def pullers(self) -> tuple[Puller, ...]:
        """The team, while it is in harness."""
        return self.team if Propulsion.PULLED in self.propulsion else ()

    @property
    def team_down(self) -> bool:
        return any(puller.down for puller in self.pullers)

    @property
    def held(self) -> bool:
        return VehicleCondition.HELD in self.conditions or any(one.held for one in self.pullers)

    def team_without(self, *conditions: Condition) -> "Vehicle":
        return replace(self, team=tuple(one.rid_of(*conditions) for one in self.team))

    @property
    def team_gone(self) -> bool:
        """Not so for a pulled vehicle whose team never had figures."""
        return self.moved_by(Propulsion.PULLED) and self.harnesses > 0 and not self.team

    @property
    def propulsion_part(self) -> PropulsionPart | None:
        """Its sails, dirigible or engine. Sails count only while it is under sail."""
        part = self.parts.propulsion
        furled = (
            part and part.kind is PropulsionKind.SAILS and not self.moved_by(Propulsion.AIR_CURRENT)
        )
        return None if furled else part

    @property
    def grapples(self) -> tuple[str, ...]:
        """The vehicles that it is grappled with, whether or not the lines are yet taut."""
        return (*self.lashed_to, *self.hooked)

    @property
    def oars_in_use(self) -> Oars | None:
        return self.parts.oars if self.moved_by(Propulsion.PUSHED) else None

    @property
    def mode(self) -> Mode | None:
        own = set(self.propulsion) - {Propulsion.WATER_CURRENT}
        return next((mode for mode in self.modes if set(mode.propulsion) == own), None)

    @property
    def stowed(self) -> bool:
        """Whether its rowers are in the way of its siege engines."""
        return self.kind in ROWED_UNARMED and self.moved_by(Propulsion.PUSHED)

    def modifiers(
        self, *to: Stat, style: Style | None = None, touch: bool = False
    ) -> tuple[Term, ...]:
        """All that its own effects do to one figure."""
        return (
            stacked(applying(modifiers_of(self.effects), to, style, touch)) if self.effects else ()
        )

    @cached
    def fastest(self) -> int:
        """Its maximum speed before any damage."""
        speed = self._at_teams_pace(self.max_speed)
        if not self.effects:
            return speed
        halvings = sum(effect.half_speed for effect in in_force(self.effects))
        return changed_speed(speed, total(self.modifiers(Stat.SPEED)), halvings)

    @property
    def top_speed(self) -> int:
        """The maximum speed as it is now, with the wind or the current behind it."""
        return max(self.own_speed, self.current_speed)

    @property
    def own_speed(self) -> int:
        """The same with no help from a current."""
        if self.variant.sails_double:
            return self.ship_speed(sails=2)
        return 0 if self.only_drifts else self._after_damage(self.fastest)

    @property
    def current_speed(self) -> int:
        return self._by_current(self.current.speed) if self.current else 0

    @property
    def rides_current(self) -> bool:
        return self.current is not None and self.current.toward is self.facing

    @property
    def only_drifts(self) -> bool:
        """Whether it lies in a current, and has nothing else to move it."""
        return self.current is not None and (
            set(self.propulsion) <= {Propulsion.WATER_CURRENT}
            or VehicleCondition.PROPULSION_DESTROYED in self.conditions
        )

    def _by_current(self, feet: int) -> int:
        """Broken sails take nothing from it."""
        return halve(feet) if self.broken else feet

    @property
    def speed_limit(self) -> int:
        """The most that it could have, undamaged and with the wind or the current behind it."""
        doubles = self.variant.sails_double and self.moved_by(Propulsion.AIR_CURRENT)
        own = min(max(self.fastest, self.variant.step) * (1 + doubles), MAX_SPEED)
        return max(own, self.current.speed) if self.current else own

    def ship_speed(self, sails: int) -> int:
        """Her top speed when her sails' share counts so many times."""

        def steps(feet: int) -> int:
            return self._after_damage(max(feet // SEA_FEET, 1) * SEA_FEET) if feet > 0 else 0

        share = self._sails_share
        rest = self.fastest - share
        if share and rest:
            # Under both, what is destroyed adds nothing.
            share *= not (self.parts.propulsion and self.parts.propulsion.hp <= 0)
            rest *= not (self.parts.oars and self.parts.oars.hp <= 0)
        speed = steps(rest + share) + steps(share) * (sails - 1) if sails else steps(rest)
        return min(speed, MAX_SPEED // SEA_FEET * SEA_FEET)

    @property
    def _sails_share(self) -> int:
        """With oars too, it is her speed under sail alone, or failing that half."""
        if not self.moved_by(Propulsion.AIR_CURRENT):
            return 0
        if not self.moved_by(Propulsion.PUSHED):
            return self.fastest
        alone = (one for one in self.modes if one.propulsion == (Propulsion.AIR_CURRENT,))
        return min(next((one.max_speed for one in alone), self.fastest // 2), self.fastest - FEET)

    @cached
    def thrust(self) -> int:
        """The acceleration as it is now, on its heading."""
        if self.rides_current:
            return max(self._by_current(CURRENT_ACCELERATION), self.own_thrust)
        return self.own_thrust

    @property
    def own_thrust(self) -> int:
        return self.variant.fixed_change or self._after_damage(
            self._at_teams_pace(self.acceleration)
        )

    def _at_teams_pace(self, feet: int) -> int:
        """Its speeds rise and fall with its slowest puller's. One that is down pulls nothing."""
        team = self.pullers
        if all(one.speed_now == one.speed or one.down for one in team):
            return feet
        printed, now = min(one.speed for one in team), min(one.speed_now for one in team)
        drag = _CART_DRAG * (self.max_speed == 2 * (printed - _CART_DRAG))
        return changed_speed(feet * (now - drag) // max(printed - drag, 1), 0, 0)

    @property
    def launch_thrust(self) -> int:
        return (
            self._after_damage(self.launch_acceleration)
            if self.launch_acceleration
            else self.thrust
        )

    def _after_damage(self, feet: int) -> int:
        return (
            halve(feet, self.variant.step)
            if self.broken or VehicleCondition.PROPULSION_BROKEN in self.conditions
            else feet
        )

    def moved_by(self, *kinds: Propulsion) -> bool:
        return not set(kinds).isdisjoint(self.propulsion)
