"""A vehicle's shape, state and speeds, as they follow from its figures."""

from msgspec.structs import replace

from wideturn.rules.model.berth import berth_for
from wideturn.rules.model.cached import cached, cached_anywhere
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Puller
from wideturn.rules.model.current import CURRENT_ACCELERATION
from wideturn.rules.model.effect import in_force, modifiers_of
from wideturn.rules.model.fields import (
    MAX_SPEED,
)
from wideturn.rules.model.grid import FEET, Pose, Rect, Rig, halve
from wideturn.rules.model.modifiers import Stat, Style, applying, changed_speed, stacked
from wideturn.rules.model.parts import Oars, PropulsionKind, PropulsionPart
from wideturn.rules.model.piece import Sided
from wideturn.rules.model.size import HullClass, Size, hull_class
from wideturn.rules.model.terms import Term, total
from wideturn.rules.model.travels import Travels
from wideturn.rules.model.variant import NAVAL, SEA_FEET, VEHICLES, Variant
from wideturn.rules.model.vehicle_figures import (
    MOST_ROUNDS_AFIRE,
    Mode,
    Propulsion,
    VehicleCondition,
    VehicleFigures,
)

__all__ = [
    "MOST_ROUNDS_AFIRE",
    "ROWED_UNARMED",
    "Mode",
    "Propulsion",
    "Travels",
    "Vehicle",
    "VehicleCondition",
]

_CART_DRAG = 5
"""A cart goes as if its team were this much slower."""
ROWED_UNARMED = ("galley", "warship")
"""Their stat blocks let them fire only under sail."""


class Vehicle(VehicleFigures, Sided, frozen=True, kw_only=True, tag="vehicle"):
    @cached
    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.facing)

    @cached_anywhere
    def rig(self) -> Rig:
        if self.berth:
            return berth_for(self.length)
        return Rig(self.width, self.length + self.team_length)

    @cached_anywhere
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

    @cached_anywhere
    def broken(self) -> bool:
        return self.hp * 2 < self.max_hp

    @property
    def wrecked(self) -> bool:
        return self.hp <= 0

    @cached_anywhere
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

    @cached_anywhere
    def pullers(self) -> tuple[Puller, ...]:
        """The team, while it is in harness."""
        return self.team if Propulsion.PULLED in self.propulsion else ()

    @cached_anywhere
    def team_down(self) -> bool:
        return any(puller.down for puller in self.pullers)

    @cached_anywhere
    def held(self) -> bool:
        return VehicleCondition.HELD in self.conditions or any(one.held for one in self.pullers)

    def team_without(self, *conditions: Condition) -> "Vehicle":
        return replace(self, team=tuple(one.rid_of(*conditions) for one in self.team))

    @cached_anywhere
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
    def steered_by(self) -> str:
        """Such as "reins", for the middle of a sentence."""
        return self.parts.device.name.lower() if self.parts.device else "steering"

    @property
    def driven_on_by(self) -> str:
        """Such as "sails", for the middle of a sentence."""
        part = self.propulsion_part or self.oars_in_use
        return part.name.lower() if part else "propulsion"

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

    @cached_anywhere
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

    @cached_anywhere
    def own_speed(self) -> int:
        """The maximum speed as it is now, with no help from a current."""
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

    @cached_anywhere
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
