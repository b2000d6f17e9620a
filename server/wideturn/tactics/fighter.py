"""A creature that follows a tactic, one deed at a time.

Every deed spends part of her turn, so the turn comes to an end. She weighs no figure of a foe's,
which a player who asks for a hint may not know.
"""

import math
from collections.abc import Iterator
from copy import copy
from functools import partial
from itertools import islice, takewhile, tee

from msgspec.structs import replace

from wideturn.rules.collision.opportunity import THE_DRIVER
from wideturn.rules.combat.attacks import Blow, aims_at, gap_to, why_not_reach
from wideturn.rules.combat.damage import part_name, part_of
from wideturn.rules.combat.flanking import flanks
from wideturn.rules.combat.foes import foes_of_kind, nearest_first
from wideturn.rules.driving.checks import why_undrivable
from wideturn.rules.engine.questions import Choice, Topic
from wideturn.rules.model.board import Board
from wideturn.rules.model.cached import cached
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.parts import Aim, PartName
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.space import free_deck, onto
from wideturn.rules.model.tactic import Conduct
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning.footpath import toward
from wideturn.rules.turn.act import Offer
from wideturn.rules.turn.actions_left import actions_left
from wideturn.rules.turn.acts.attacking import Assault, assaults
from wideturn.rules.turn.acts.casting import Cast
from wideturn.rules.turn.acts.reins import BreakHold, Seize, TakeReins, grappler
from wideturn.rules.turn.acts.reloading import Reload
from wideturn.rules.turn.acts.riding import RaiseMount, can_mount
from wideturn.rules.turn.acts.team import RaiseTeam
from wideturn.rules.turn.acts.walking import StandUp, Walk
from wideturn.rules.turn.deeds import Emerge
from wideturn.rules.turn.offers import offers, other_offers
from wideturn.rules.turn.preparing import takes_part
from wideturn.rules.turn.way import way_to
from wideturn.tactics.blows import can_harm, fights_close, has_magic, promise
from wideturn.tactics.caster import best_power
from wideturn.tactics.footwork import Footwork
from wideturn.tactics.intent import Intent
from wideturn.tactics.refuges import refuges

_WORTH_A_LEAP = 0.5
_CHASING = (Conduct.PURSUE, Conduct.ALONGSIDE, Conduct.BOARD)
_MOST_AIMED_AT = 4
_CLOSE_ENOUGH = 60
"""Feet, for one who shoots or casts from the saddle."""
_THROWN = 5
"""The range increments of a thrown weapon."""


class Fighter:
    def __init__(
        self, board: Board, clock: TurnState, creature: Creature, conduct: Conduct
    ) -> None:
        self.board, self.clock, self.creature, self.conduct = board, clock, creature, conduct
        self.left = actions_left(clock.spent_by(creature.id), creature)
        self.footwork = Footwork(board, clock, creature, self.left.feet)

    @cached
    def _vehicles(self) -> list[tuple[int, Vehicle]]:
        found = foes_of_kind(self.board, self.creature, Vehicle)
        return [*nearest_first(self.board, self.creature, found)]

    @cached
    def _creatures(self) -> Iterator[tuple[int, Creature]]:
        """A `copy` of it starts from the nearest again. In a melee she seldom looks past a few."""
        found = filter(self._is_a_threat, foes_of_kind(self.board, self.creature, Creature))
        return tee(nearest_first(self.board, self.creature, found), 1)[0]

    def _is_a_threat(self, foe: Creature) -> bool:
        """A loose horse is none, unless the goal names it."""
        if foe.initiative is not None or takes_part(self.board, foe) or self.board.rider_of(foe):
            return True
        return foe.id in getattr(self.board.setting.judged, "pieces", ())

    @property
    def enemy_vehicles(self) -> list[Vehicle]:
        """The nearest first."""
        return [one for _, one in self._vehicles]

    def enemy_creatures(self, within: float = math.inf) -> Iterator[Creature]:
        """The nearest first, up to so many feet away."""
        return (one for _, one in takewhile(lambda at: at[0] <= within, copy(self._creatures)))

    def choose(self) -> Intent | None:
        """None when she has nothing more to do this turn."""
        if not self.creature.can_act:
            return None
        intent = next(self._intents(), None)
        if intent and self.creature.hidden and isinstance(intent.deed, Assault | Cast | Seize):
            return Intent(Emerge(self.creature.id), "springs the ambush")
        return intent

    def _intents(self) -> Iterator[Intent]:
        """The best first."""
        yield from self._recoveries()
        drives = self.board.driven_by(self.creature) is not None
        at_the_helm = drives and not self._is_cornered_aboard
        if self.creature.flees and not drives:
            yield from self._flights()
            if self._has_run:
                return
        if self.left.blows:
            yield from self._attacks()
        if not self.left.standard:
            return
        if self.conduct is Conduct.BOARD and not drives:
            yield from self._boardings()
        if self.conduct in _CHASING or self._falls_behind:
            yield from self._chases()
        if self.conduct is Conduct.ATTACK and not (at_the_helm or self.creature.hidden):
            yield from self._closings()
        yield from self._attacks_or_powers()
        for offer in Reload.offered(self.board, self.clock, self.creature):
            yield Intent(offer.deed, "reloads")
        # One who lies in ambush waits for them to come to her.
        if not (at_the_helm or self.creature.hidden):
            yield from self._approaches()

    @property
    def _is_cornered_aboard(self) -> bool:
        """Her vehicle cannot move, and a foe is on its deck."""
        deck = self.board.carrier(self.creature)
        if not deck or deck.speed or not why_undrivable(self.board, deck):
            return False
        return any(one.is_foe_of(self.creature) and one.hp >= 0 for one in self.board.aboard(deck))

    @property
    def _has_run(self) -> bool:
        """If not, she is cornered, and may fight."""
        mount = self.board.mount_of(self.creature)
        return bool(mount.covered if mount else self.clock.spent_by(self.creature.id).feet)

    def _flights(self) -> Iterator[Intent]:
        board, creature = self.board, self.creature
        foe = next(self.enemy_creatures(), None) or next(iter(self.enemy_vehicles), None)
        if foe is None:
            return
        for goal in refuges(board, creature, foe):
            yield from self.footwork.go_to(
                goal, 0, board.altitude(creature), f"flees from {foe.title}", flat_out=True
            )

    def _closings(self) -> Iterator[Intent]:
        """One who hits harder than she shoots spends a move on a foe on her deck, or near her."""
        board, creature = self.board, self.creature
        shoots = any(attack.range for attack in creature.attacks)
        if not (shoots and fights_close(creature)) or has_magic(creature) or creature.mount:
            return
        reach, speed = max(creature.reach, FEET), creature.speed_now
        within = math.inf if creature.aboard else 2 * speed + reach
        near = (one for one in self.enemy_creatures(within) if not one.aloft)
        foe = next((one for one in near if one.aboard == creature.aboard and not one.mount), None)
        if not foe or creature.prone or creature.held:
            return
        feet = self.left.feet - speed
        if gap_to(board, creature, foe).reach <= reach or feet <= 0:
            return
        place = toward(board, creature, foe.rect, feet, reach, self.footwork.lanes)
        if place and (feet == speed or Gap.between(place, foe.rect).reach <= reach):
            yield Intent(Walk(creature.id, place.x, place.y), f"closes on {foe.title}")

    def _attacks_or_powers(self) -> Iterator[Intent]:
        """Whichever promises more."""
        attack = next(self._attacks(), None)
        if self.creature.powers:
            foes: list[Actor] = [*self.enemy_vehicles[:2]]
            foes += islice(self.enemy_creatures(), _MOST_AIMED_AT)
            spell = best_power(self.board, self.clock, self.creature, foes)
            deed = attack and attack.deed
            worth = promise(self.board, self.clock, deed) if isinstance(deed, Assault) else 0
            if spell and spell.worth > worth:
                yield Intent(spell.deed, spell.reason)
        if attack:
            yield attack

    def _attacks(self) -> Iterator[Intent]:
        if self.conduct is Conduct.ATTACK_TEAM:
            yield from self._strikes(Vehicle, PartName.PULLER, PartName.PROPULSION)
        if any(attack.siege for attack in self.creature.attacks):
            yield from self._strikes(Vehicle, PartName.HULL)
        yield from self._strikes(Creature, PartName.HULL)
        yield from self._strikes(Vehicle, PartName.PULLER, PartName.HULL, PartName.PROPULSION)

    def _is_worth_trying(self, offer: Offer) -> bool:
        """A walk must fit her turn, and a leap be likely to land."""
        deed = offer.deed
        if not (offer.is_open and isinstance(deed, Walk)):
            return offer.is_open
        way = way_to(self.board, self.creature, deed.x, deed.y)
        if way.mover.id != self.creature.id or way.hazards(self.board):
            return False
        feet = way.feet(self.board)
        likely = offer.check is None or offer.check.chance >= _WORTH_A_LEAP
        return likely and 0 < feet <= self.left.feet and not self.creature.prone

    def _recoveries(self) -> Iterator[Intent]:
        for offer in filter(self._is_worth_trying, offers(self.board, self.clock, self.creature)):
            match offer.deed:
                case StandUp() if self.left.move and self.left.feet:
                    yield Intent(offer.deed, "stands up")
                case RaiseTeam() if self.left.move:
                    yield Intent(offer.deed, "gets the team up")
                case TakeReins() if self._wants_the_reins(offer):
                    yield Intent(offer.deed, "takes control: nobody is driving")
                case BreakHold() if self.left.standard:
                    yield Intent(offer.deed, "tries to break free")
                case RaiseMount() if self.conduct in _CHASING:
                    yield Intent(offer.deed, f"gets {self.board.thing(offer.deed.target).title} up")
                case Walk():
                    yield Intent(offer.deed, "makes for the empty driver's seat")
        left_behind = self.conduct is Conduct.BOARD and not self._can_board
        if self.conduct in (Conduct.PURSUE, Conduct.ALONGSIDE) or left_behind:
            yield from self._remounts()
        yield from self.footwork.out_of_the_water()

    @property
    def _can_board(self) -> bool:
        """Or is aboard, or in the saddle."""
        return bool(self.creature.aboard or self.creature.mount or next(self._boardings(), None))

    def _wants_the_reins(self, offer: Offer) -> bool:
        """A foe's ship that lies grappled needs no pilot."""
        deck, creature = self.board.carrier(self.creature), self.creature
        idle = deck and deck.lashed_to and deck.is_foe_of(creature)
        able = offer.check is None or offer.check.chance > 0
        return able and (self.conduct is Conduct.BOARD or not idle)

    def _remounts(self) -> Iterator[Intent]:
        board, creature = self.board, self.creature
        near = board.around(creature.rect.grown(creature.speed_now // FEET))
        free = (
            one for one in near if isinstance(one, Creature) and can_mount(board, creature, one)
        )
        for mount in sorted(free, key=lambda one: one.id):
            for offer in filter(
                self._is_worth_trying, Walk.offered_at(board, self.clock, creature, mount)
            ):
                yield Intent(offer.deed, f"mounts {mount.title}")

    def _boardings(self) -> Iterator[Intent]:
        board, creature = self.board, self.creature
        decks = self.enemy_vehicles
        for deck in [deck for deck in decks if deck.id == creature.aboard] or decks:
            for offer in filter(
                self._is_worth_trying, other_offers(board, self.clock, creature, deck)
            ):
                if (
                    isinstance(offer.deed, Seize)
                    and (grappler(board, deck) or creature) == creature
                ):
                    yield Intent(offer.deed, f"fights for control of {deck.title}")
                elif isinstance(offer.deed, Walk):
                    yield Intent(offer.deed, f"boards {deck.title}")
            if deck.id == creature.aboard and (driver := board.driver(deck)):
                yield from self._walk_to(driver)

    def why_not_board(self) -> str:
        """What keeps a boarder off her quarry, if it is more than the distance."""
        board, creature = self.board, self.creature
        if self.conduct is not Conduct.BOARD or creature.flees or not creature.can_act:
            return ""
        deck = next(iter(self.enemy_vehicles), None)
        if deck is None:
            for prize in board.every(Vehicle):
                driver = board.driver(prize)
                won = driver and driver.tactic is Conduct.BOARD and driver.is_ally_of(creature)
                if driver and won and not creature.aboard:
                    return f"has no need to board {prize.title}: {driver.title} is driving it"
            return ""
        if any(one.id == creature.aboard for one in self.enemy_vehicles):
            return ""
        if self._vehicles[0][0] > creature.speed_now:
            return ""
        if not free_deck(board, deck, onto(deck.hull, creature.rect), creature):
            return f"cannot board {deck.title}: it is full, until someone falls or gets off"
        for offer in Walk.offered_at(board, self.clock, creature, deck):
            if offer.is_open and offer.check and offer.check.chance < _WORTH_A_LEAP:
                parts = "; ".join(f"{label} {value:+}" for label, value in offer.check.against)
                dc = f"DC {offer.check.dc} ({parts})"
                return f"does not leap aboard {deck.title}: at {dc}, a miss is likely"
        return ""

    @property
    def _falls_behind(self) -> bool:
        """A rider who only stood and shot would soon lose a vehicle that is under way."""
        if not (self.creature.mount and self._vehicles) or self.creature.hidden:
            return False
        feet, quarry = self._vehicles[0]
        return bool(quarry.speed) and feet > _CLOSE_ENOUGH

    def _chases(self) -> Iterator[Intent]:
        if quarry := next(iter(self.enemy_vehicles), None):
            behind = self.conduct not in (Conduct.ALONGSIDE, Conduct.BOARD)
            yield from self.footwork.ride_with(quarry, behind)

    def _strikes(self, kind: type[Vehicle | Creature], *parts: PartName) -> Iterator[Intent]:
        """With the attack, or the full attack, that promises the most."""
        board, clock, creature = self.board, self.clock, self.creature
        if not creature.attacks:
            return
        # Across diagonals, and up, what is in reach can be more than twice as many feet away.
        furthest = max(
            one.range * one.increments or 9 * max(one.reach or 0, creature.reach) // 4
            for one in creature.attacks
        )
        for foe in self.enemy_vehicles if kind is Vehicle else self.enemy_creatures(furthest):
            if foe.id == creature.aboard:
                continue
            furled = isinstance(foe, Vehicle) and not foe.propulsion_part
            wanted = [part for part in parts if not (furled and part is PartName.PROPULSION)]
            firsts = (
                next((aim for aim in aims_at(foe) if aim.part is part), None) for part in wanted
            )
            for aim in filter(None, firsts):
                deeds = [
                    deed
                    for attack in creature.attacks
                    if not why_not_reach(board, Blow(creature, attack, foe, aim))
                    if can_harm(attack, foe, aim)
                    for deed in assaults(clock, creature, foe.id, aim, attack)
                    if deed.offer(board, clock).is_open
                ]
                if deeds:
                    best = max(deeds, key=partial(promise, board, clock))
                    yield self._striking(
                        replace(best, flanking=flanks(board, creature, foe)), foe, aim
                    )

    def _striking(self, deed: Assault, foe: Actor, aim: Aim) -> Intent:
        blows = deed.blows(self.board, self.clock)
        attack = blows[0].attack
        thrown = attack.increments == _THROWN
        verb = ("aims a throw at" if thrown else "shoots at") if attack.range else "strikes at"
        team = aim.part is PartName.PULLER
        what = f"the team of {foe.title}" if team else part_of(foe.title, part_name(foe, aim))
        times = f" {len(blows)} times" if len(blows) > 2 else " twice" * (len(blows) > 1)
        return Intent(deed, f"{verb} {what}{times}")

    def _approaches(self) -> Iterator[Intent]:
        """Aboard, she goes only for a foe on her own deck."""
        creature, aboard = self.creature, self.creature.aboard
        if not (self.left.feet or creature.mount):
            return
        if not (creature.attacks or creature.powers or self.conduct is Conduct.BOARD):
            return
        if aboard:
            shipmates = (one for one in self.enemy_creatures() if one.aboard == aboard)
            foe: Actor | None = next(shipmates, None)
        elif self.conduct is Conduct.ATTACK:
            both: list[tuple[int, Actor]] = [*self._vehicles[:1], *islice(copy(self._creatures), 1)]
            foe = min(both, key=lambda at: (at[0], at[1].id))[1] if both else None
        else:
            foe = next(iter(self.enemy_vehicles), None) or next(self.enemy_creatures(), None)
        if foe:
            yield from self._walk_to(foe)

    def _walk_to(self, foe: Actor) -> Iterator[Intent]:
        """One move at a time, so that she can still strike after the first."""
        goal = foe.rect
        if isinstance(foe, Vehicle):
            at_team = self.conduct is Conduct.ATTACK_TEAM and foe.team_length
            goal = foe.team_block if at_team else foe.hull
        altitude = foe.altitude if isinstance(foe, Vehicle) else self.board.altitude(foe)
        verb = "flies at" if self.footwork.flies else "closes on"
        yield from self.footwork.go_to(
            goal, max(self.creature.reach, FEET), altitude, f"{verb} {foe.title}"
        )


def react(conduct: Conduct, question: Choice) -> str:
    """She gets out of a vehicle's way, and takes any free blow at it."""
    values = [option.value for option in question.options]
    if question.topic is Topic.OPPORTUNITY:
        at_driver = conduct is not Conduct.ATTACK_TEAM and question.options[-1].label == THE_DRIVER
        return values[-1 if at_driver else 1]
    return values[0]
