"""How a creature that follows a tactic gets somewhere: on foot, in the saddle or on the wing."""

import math
from collections.abc import Iterator
from itertools import islice

from wideturn.rules.combat.foes import nearest_first
from wideturn.rules.model.board import Board
from wideturn.rules.model.cached import cached
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.space import onto
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.rules.planning.footpath import toward
from wideturn.rules.turn.acts.riding import feet_to_ride
from wideturn.rules.turn.acts.walking import Walk
from wideturn.tactics.flyer import fly_toward
from wideturn.tactics.intent import Intent
from wideturn.tactics.search.obstacles import TAIL, lane


class Footwork:
    def __init__(self, board: Board, clock: TurnState, creature: Creature, feet: int) -> None:
        """`feet` are those that her turn can still pay for."""
        self.board, self.clock, self.creature, self.feet = board, clock, creature, feet

    @cached
    def lanes(self) -> list[Rect]:
        """The ground that her own side's vehicles are about to drive over."""
        own = (one for one in self.board.every(Vehicle) if one.is_ally_of(self.creature))
        return [lane(one.rect, one.facing, one.speed // FEET) for one in own if not one.altitude]

    @property
    def flies(self) -> bool:
        mover = self.board.mount_of(self.creature) or self.creature
        return mover.can_fly and not self.creature.aboard

    def go_to(
        self, goal: Rect, reach: int, altitude: int, why: str, flat_out: bool = False
    ) -> Iterator[Intent]:
        """One move at a time. `flat_out`, she makes both at once, which is a withdrawal."""
        creature, left = self.creature, self.feet
        mount = self.board.mount_of(creature)
        if self.flies:
            yield from self._fly_to(goal, altitude, mount, why)
        elif mount:
            yield from self._ride(mount, goal, reach, why)
        elif not (creature.prone or creature.held):
            for feet in dict.fromkeys((left if flat_out else left - creature.speed_now, left)):
                if place := toward(self.board, creature, goal, feet, reach, self.lanes):
                    yield Intent(Walk(creature.id, place.x, place.y), why)

    def out_of_the_water(self) -> Iterator[Intent]:
        """One who is no swimmer makes for the nearest ship, and climbs aboard."""
        board, clock, creature = self.board, self.clock, self.creature
        if not board.is_afloat(creature) or creature.swim or creature.mount or self.flies:
            return
        ships = (one for one in board.every(Vehicle) if one.travels is Travels.WATER)
        sound = [one for one in ships if not (one.wrecked or board.hides(one))]
        for _, ship in islice(nearest_first(board, creature, sound), 1):
            for offer in Walk.offered_at(board, clock, creature, ship):
                if offer.is_open and not offer.check:
                    yield Intent(offer.deed, f"climbs aboard {ship.title}")
            stroke = onto(creature.rect.grown(1), onto(ship.hull, creature.rect))
            swim = Walk(creature.id, stroke.x, stroke.y)
            way = swim.way(board)
            if way.end == stroke and not way.leap and swim.offer(board, clock).is_open:
                yield Intent(swim, f"swims for {ship.title}")

    def _fly_to(
        self, goal: Rect, altitude: int, mount: Creature | None, why: str
    ) -> Iterator[Intent]:
        board, creature, left = self.board, self.creature, self.feet
        if mount:
            budgets = [] if mount.covered else [feet_to_ride(mount)]
        else:
            first = left - creature.best_speed
            # What a first move has left over is no move of its own.
            budgets = [first, left] if 2 * first > creature.best_speed else [left]
        for feet in budgets:
            if walk := fly_toward(board, self.clock, creature, goal, altitude, feet, self.lanes):
                yield Intent(walk, why)

    def ride_with(self, quarry: Vehicle, behind: bool) -> Iterator[Intent]:
        """A rider keeps behind it, or at its nearer side."""
        mount, rig = self.board.mount_of(self.creature), quarry.rig
        if not mount or mount.can_fly:
            return
        if behind:
            stations = [Rect(0, -rig.length - TAIL, rig.width, 1)]
        else:
            stations = [Rect(x, -rig.length, 1, quarry.length) for x in (-1, rig.width)]
        places = [rig.place(quarry.pose, station) for station in stations]
        places.sort(key=lambda place: math.dist(place.centre, mount.rect.centre))
        if not any(map(mount.rect.overlaps, places)):
            why = f"rides {'after' if behind else 'alongside'} {quarry.title}"
            rides = [one for place in places for one in self._ride(mount, place, 0, why)]
            yield from sorted(rides, key=lambda one: not self._ends_on(one, places))

    def _ends_on(self, ride: Intent, places: list[Rect]) -> bool:
        assert isinstance(ride.deed, Walk)
        end = self.board.space(self.creature)._replace(x=ride.deed.x, y=ride.deed.y)
        return any(map(end.overlaps, places))

    def _ride(self, mount: Creature, goal: Rect, reach: int, why: str) -> Iterator[Intent]:
        """Once a turn."""
        fresh = not (mount.covered or mount.held or self.creature.held) and mount.can_act
        if fresh and (
            place := toward(self.board, mount, goal, feet_to_ride(mount), reach, self.lanes)
        ):
            yield Intent(Walk(self.creature.id, place.x, place.y), why)
