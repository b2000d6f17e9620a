"""Using a power."""

import math
from itertools import islice, product
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from wideturn.rules.combat.aboard import decks_at
from wideturn.rules.combat.areas import (
    Casting,
    Victim,
    squares_of,
    victims_of,
    what_blocks,
    why_not_there,
)
from wideturn.rules.combat.concentration import distraction, is_spell, is_sustained
from wideturn.rules.combat.conjuring import leave_behind
from wideturn.rules.combat.damage import in_need_of_repair
from wideturn.rules.combat.powers import use_power
from wideturn.rules.combat.victims import works_on
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Attacked
from wideturn.rules.engine.happenings import UsedPower
from wideturn.rules.engine.play import Play
from wideturn.rules.model.area import Compass, squares_in
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Actions
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.effect import named
from wideturn.rules.model.fields import Altitude, Coordinate, Id, Name
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.power import (
    MAX_TARGETS,
    WIDEST_AREA,
    Affects,
    CastingTime,
    Power,
    Shape,
    Sustained,
)
from wideturn.rules.model.scene import Actor, Block, Terrain, Thing
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.act import Act, Offer
from wideturn.rules.turn.acts.seafaring import ship_of
from wideturn.rules.turn.acts.walking_up import AfterAWalk, plain_walks, walks_up_to
from wideturn.rules.turn.openings import interrupt, threatening, wounds_from_openings
from wideturn.rules.turn.uses import is_spent, use_up, why_spent

_MOST_HELPS = 4
_PLACES_TRIED = 16
_WORTH_TRYING = 0.5
"""With less chance to cast defensively, most would sooner take the blow."""
_QUICK = (CastingTime.SWIFT, CastingTime.FREE)
_COSTS = {
    CastingTime.STANDARD: ActionsSpent(standard=1),
    CastingTime.MOVE: ActionsSpent(move=1),
    CastingTime.SWIFT: ActionsSpent(swift=1),
    CastingTime.FREE: ActionsSpent(),
    CastingTime.FULL: ActionsSpent(standard=1, move=1),
}


def why_not_cast(caster: Creature) -> str | None:
    """Whatever the power."""
    worst = caster.worst
    unfit = worst and worst.allows <= Actions.ONE_MOVE
    return f"{caster.title} is {worst.name.lower()}" if worst and unfit else None


def burst_helps(caster: Creature, power: Power, friend: Thing) -> bool:
    """Whether it would do her any good, if it reached her."""
    if not (power.shape is Shape.BURST and isinstance(friend, Creature)) or friend.dead:
        return False
    return friend.is_ally_of(caster) and any(
        (one.heals and friend.hp < friend.max_hp)
        or (one.effect and not named(friend.effects, one.effect.name))
        for one in power.every_part
        if not one.is_hostile and works_on(caster, power, one, Victim(friend))
    )


class Cast(AfterAWalk, frozen=True):
    power: Power
    at: Annotated[
        tuple[Coordinate, Coordinate] | None,
        Meta(description="A burst's or a cone's corner, or a square of a line or a wall."),
    ] = None
    toward: Compass | None = None
    targets: Annotated[tuple[Id, ...], Meta(max_length=MAX_TARGETS)] = ()
    altitude: Annotated[Altitude | None, Meta(description="Of that place. Default: hers.")] = None
    defensively: bool = False

    rule = Rule.POWER

    @property
    def names(self) -> tuple[str, ...]:
        return (self.id, *self.targets)

    def with_approach(self, board: Board) -> "Cast":
        """One that falls short of its target gets the best walk that mends that, if any does."""
        single = self.power.shape is Shape.TARGETS and self.power.range and len(self.targets) == 1
        if not (single and why_not_there(board, self.casting(board))):
            return self
        caster, target = self.actor(board), board.thing(self.targets[0])
        if self.power.range > FEET and isinstance(target, Creature):
            walks = plain_walks(board, caster, self._places_near(board, target, self.power.range))
        else:
            walks = walks_up_to(board, caster, target)
        for walk in walks:
            deed = replace(self, walk_to=(walk.x, walk.y))
            there = deed.after_walk(board)
            casting = deed.casting(there)
            if not (why_not_there(there, casting) or what_blocks(there, casting)):
                return deed
        return self

    def reaching(self, board: Board, friend: Creature) -> "Cast | None":
        """A burst that catches her. One around the caster gets the walk that this needs."""
        caster, goal = self.actor(board), board.space(friend)
        if self.power.range:
            return replace(self, at=(goal.x, goal.y), altitude=board.altitude(friend))
        if deed := self._from_best_corner(board, friend):
            return deed
        for walk in plain_walks(board, caster, self._places_near(board, friend, self.power.size)):
            if deed := replace(self, walk_to=(walk.x, walk.y))._from_best_corner(board, friend):
                return deed
        return None

    def _from_best_corner(self, board: Board, friend: Creature) -> "Cast | None":
        there = self.after_walk(board)
        own, goal = there.space(self.actor(there)), there.space(friend).centre
        corners = product((own.x, own.x + own.width), (own.y, own.y + own.height))
        turned = replace(self, at=min(corners, key=lambda one: math.dist(one, goal)))
        return next((one for one in (self, turned) if friend.id in one.caught(board)), None)

    def _places_near(self, board: Board, friend: Creature, feet: int) -> list[tuple[int, int]]:
        """The nearest dry squares, within one move, that are within so many feet of her."""
        mover = board.mount_of(self.actor(board)) or self.actor(board)
        own, goal, most = mover.rect, board.space(friend), min(mover.best_speed, 120) // FEET
        steps = sorted(product(range(-most, most + 1), repeat=2), key=lambda one: math.hypot(*one))
        places = (own._replace(x=own.x + dx, y=own.y + dy) for dx, dy in steps)
        near = (
            (one.x, one.y)
            for one in places
            if Gap.between(one, goal).feet(board.options) <= feet
            if board.setting.terrain_at(one) is not Terrain.WATER or decks_at(board, one)
        )
        return list(islice(near, _PLACES_TRIED))

    def caught(self, board: Board) -> set[str]:
        """The ids of those in its area, after any walk."""
        there = self.after_walk(board)
        casting = self.casting(there)
        return {one.thing.id for one in victims_of(there, casting, squares_of(there, casting))}

    def casting(self, board: Board) -> Casting:
        """With no place and no target, it is on herself."""
        caster, power = self.actor(board), self.power
        own = board.space(caster)
        at = self.at or (own.x + own.width // 2, own.y + own.height // 2)
        altitude = board.altitude(caster) if self.altitude is None else self.altitude
        targets = self.targets or (self.id,) * (not power.range)
        targets = targets if power.shape is Shape.TARGETS else self.targets * bool(power.spares)
        return Casting(caster, power, at, altitude, self.toward, targets, self.defensively)

    def provokes(self, board: Board, clock: TurnState) -> bool:
        """A ray does too, once it is shot."""
        return self._drops_guard(board) and not self.defensively

    def doing(self) -> str:
        return f"by casting {self.power.name}"

    def forfeit(self, play: Play) -> None:
        if own := self.own(play.board):
            use_up(play, self.actor(play.board), own)

    def _drops_guard(self, board: Board) -> bool:
        return is_spell(self.actor(board), self.power) and self.power.action not in _QUICK

    def ways(self, board: Board, clock: TurnState) -> "list[Cast]":
        """In a foe's reach, a spell can be cast defensively or not. The usual choice is first."""
        there = self.after_walk(board)
        if not (self._drops_guard(board) and threatening(there, clock, self.actor(there))):
            return [self]
        careful = replace(self, defensively=True)
        check = careful.check(board)
        return [careful, self] if check and check.chance >= _WORTH_TRYING else [self, careful]

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        there = self.after_walk(board)
        return (
            why_not_cast(self.actor(board))
            or (self.walk.why_not(board, clock) if self.walk else None)
            or why_not_there(there, self.casting(there))
        )

    def price(self, board: Board, clock: TurnState) -> ActionsSpent:
        again = self._again(board)
        cost = _COSTS[again.action if again else self.power.action]
        return cost.plus(self.walk.price(board, clock)) if self.walk else cost

    def _again(self, board: Board) -> Sustained | None:
        return self.power.sustained if is_sustained(self.actor(board), self.power) else None

    def own(self, board: Board) -> Power | None:
        """Hers of that name, whose uses it counts against."""
        if self._again(board):
            return None
        same = [one for one in self.actor(board).powers if one.name == self.power.name]
        return self.power if self.power in same else min(same, key=is_spent, default=None)

    def cannot_pay(self, board: Board, clock: TurnState) -> str | None:
        """Wherever it goes."""
        own = self.own(board)
        return (own and why_spent(own)) or super().objection(board, clock)

    def objection(self, board: Board, clock: TurnState) -> str | None:
        if reason := self.cannot_pay(board, clock):
            return reason
        if self.walk and (reason := self.walk.objection(board, clock)):
            return reason
        there = self.after_walk(board)
        for one in [replace(self, targets=(id,)) for id in self.targets] or [self]:
            if solid := what_blocks(there, one.casting(there)):
                whose = f" of {board.thing(one.targets[0]).title}" if self.targets[1:] else ""
                return f"{solid} is in the way{whose}"
        return None

    def check(self, board: Board) -> Check | None:
        there = self.after_walk(board)
        distracted = distraction(there, self.casting(there))
        return distracted.check if distracted else None

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        """What would mend the ship that she is aboard."""
        ship = ship_of(board, creature)
        if not (ship and ship.berth and in_need_of_repair(ship)):
            return []
        return [
            offer
            for one in creature.powers
            if one.heals and one.affects is Affects.OBJECTS and not why_spent(one)
            for offer in cls(creature.id, one, targets=(ship.id,)).if_allowed(board, clock)
        ][:1]

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        """What would help a friend: healing if she is hurt, and then the greatest spells."""
        if not (creature.powers and isinstance(target, Actor) and target.is_ally_of(creature)):
            return []
        team = target.pullers if isinstance(target, Vehicle) else ()
        hurt = any(one.hp < one.max_hp for one in (target, *team))
        hurt = hurt or (isinstance(target, Vehicle) and bool(in_need_of_repair(target)))

        def deed(power: Power) -> Cast | None:
            if isinstance(target, Creature) and burst_helps(creature, power, target):
                return cls(creature.id, power).reaching(board, target)
            aimed = power.shape is Shape.TARGETS and power.range and not power.harms
            if aimed and (hurt or not power.heals):
                return cls(creature.id, power, targets=(target.id,)).with_approach(board)
            return None

        powers = (one for one in creature.powers if not (one.by_hand or why_spent(one)))
        deeds = filter(None, map(deed, sorted(powers, key=_help_first)))
        helps = [one.ways(board, clock)[0].offer(board, clock) for one in deeds]
        allowed = sorted((one for one in helps if not one.why_not), key=lambda one: not one.is_open)
        return allowed[:_MOST_HELPS] or helps[:1]

    def carry_out(self, play: Play) -> None:
        own = self.own(play.board)
        first = len(play.events)
        wounds = wounds_from_openings(play, self.id)
        use_power(play, self.casting(play.board)._replace(wounds=wounds))
        if own:
            with play.because(play.events[first]):
                use_up(play, self.actor(play.board), own)
        shots = (one for one in play.events[first:] if isinstance(one, Attacked) and one.ranged)
        if any(one.subject == self.id for one in shots):
            caster = self.actor(play.board)
            interrupt(play, caster, threatening(play.board, play.clock, caster), "by shooting")


def _help_first(power: Power) -> tuple[bool, bool, int]:
    """A channel has no level, and is not to be crowded out by cures."""
    return not power.heals, not (power.heals and power.size), -(power.level or 0)


class PlaceHazard(Act, frozen=True):
    """A power that leaves a hazard on a block of squares, at any range."""

    name: Annotated[str, Meta(min_length=1, max_length=80)]
    block: Block
    hazard: Hazard
    kind: Name = ""

    rule = Rule.POWER
    cost = ActionsSpent(standard=1)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        fits = max(self.block.width, self.block.height) * FEET <= WIDEST_AREA
        return None if fits else f"A hazard is at most {WIDEST_AREA} ft across"

    def carry_out(self, play: Play) -> None:
        caster, block = self.actor(play.board), self.block
        power = Power(name=self.name, shape=Shape.BURST, size=FEET, hazard=self.hazard)
        casting = Casting(caster, replace(power, kind=self.kind), (block.x, block.y), 0)
        with play.because(play.tell(UsedPower(self.rule, self.id, self.name, spell=False))):
            leave_behind(play, casting, list(squares_in(block.rect)))
