"""A creature that follows a tactic, one deed at a time.

Every deed spends part of her turn, so the turn comes to an end. She weighs no figure of a foe's,
which a player who asks for a hint may not know.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from wideturn.rules.collision.opportunity import THE_DRIVER
from wideturn.rules.combat.attacks import Blow, aims_at, attack_check, gap_to, why_not_reach
from wideturn.rules.combat.foes import foes
from wideturn.rules.engine.questions import Choice, Topic
from wideturn.rules.model.attack import read_damage
from wideturn.rules.model.board import Board
from wideturn.rules.model.clock import Clock
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.parts import Aim, PartName
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.tactic import Conduct
from wideturn.rules.model.terms import total
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.act import Offer
from wideturn.rules.turn.actions_left import actions_left
from wideturn.rules.turn.acts.attacking import Assault, assaults
from wideturn.rules.turn.acts.reins import BreakHold, Seize, TakeReins, grappler
from wideturn.rules.turn.acts.riding import RaiseMount, can_mount, feet_to_ride
from wideturn.rules.turn.acts.team import RaiseTeam
from wideturn.rules.turn.acts.walking import StandUp, Walk, way_to
from wideturn.rules.turn.deeds import Emerge
from wideturn.rules.turn.offers import Acts, offers, other_offers
from wideturn.tactics.search.obstacles import TAIL
from wideturn.tactics.walking import toward

_WORTH_A_LEAP = 0.5
_CHASING = (Conduct.PURSUE, Conduct.ALONGSIDE, Conduct.BOARD)
_PLAIN_AC = 15
"""Stands in for any foe's, to choose between her own attacks."""


class Intent(NamedTuple):
    deed: Acts | Emerge
    reason: str


class Fighter:
    def __init__(self, board: Board, clock: Clock, creature: Creature, conduct: Conduct) -> None:
        self.board, self.clock, self.creature, self.conduct = board, clock, creature, conduct
        self.left = actions_left(clock.spent_by(creature.id), creature)
        self.foes = sorted(foes(board, creature), key=lambda foe: (self._feet_to(foe), foe.id))

    def choose(self) -> Intent | None:
        """None when she has nothing more to do this turn."""
        if not self.creature.can_act:
            return None
        intent = next(self._intents(), None)
        if intent and self.creature.hidden and isinstance(intent.deed, Assault | Seize):
            return Intent(Emerge(self.creature.id), "springs the ambush")
        return intent

    def _intents(self) -> Iterator[Intent]:
        """The best first."""
        yield from self._recoveries()
        drives = self.board.driven_by(self.creature) is not None
        if self.left.blows:
            yield from self._attacks()
        if not self.left.standard:
            return
        if self.conduct is Conduct.BOARD and not drives:
            yield from self._boardings()
        if self.conduct in _CHASING:
            yield from self._chases()
        yield from self._attacks()
        # One who lies in ambush waits for them to come to her.
        if not (drives or self.creature.hidden):
            yield from self._approaches()

    def _attacks(self) -> Iterator[Intent]:
        if self.conduct is Conduct.ATTACK_TEAM:
            yield from self._strikes(Vehicle, PartName.PULLER, PartName.PROPULSION)
        if any(attack.siege for attack in self.creature.attacks):
            yield from self._strikes(Vehicle, PartName.HULL)
        yield from self._strikes(Creature, PartName.HULL)
        yield from self._strikes(Vehicle, PartName.PULLER, PartName.HULL)

    def _feet_to(self, foe: Vehicle | Creature) -> int:
        return gap_to(self.board, self.creature, foe).feet(self.board.options)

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
                case TakeReins():
                    yield Intent(offer.deed, "takes control: nobody is driving")
                case BreakHold() if self.left.standard:
                    yield Intent(offer.deed, "tries to break free")
                case RaiseMount() if self.conduct in _CHASING:
                    yield Intent(offer.deed, f"gets {self.board.thing(offer.deed.target).title} up")
                case Walk():
                    yield Intent(offer.deed, "makes for the empty driver's seat")
        if self.conduct in (Conduct.PURSUE, Conduct.ALONGSIDE):
            yield from self._remounts()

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
        decks = [foe for foe in self.foes if isinstance(foe, Vehicle)]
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

    def _chases(self) -> Iterator[Intent]:
        """A rider keeps behind the nearest vehicle of her foes, or at its nearer side."""
        mount = self.board.mount_of(self.creature)
        quarry = next((foe for foe in self.foes if isinstance(foe, Vehicle)), None)
        if not (mount and quarry):
            return
        rig, behind = quarry.rig, self.conduct is Conduct.PURSUE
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
        if fresh and (place := toward(self.board, mount, goal, feet_to_ride(mount), reach)):
            yield Intent(Walk(self.creature.id, place.x, place.y), why)

    def _strikes(self, kind: type[Vehicle | Creature], *parts: PartName) -> Iterator[Intent]:
        """With the attack, or the full attack, that promises the most."""
        board, clock, creature = self.board, self.clock, self.creature
        for foe in self.foes:
            if not isinstance(foe, kind) or foe.id == creature.aboard:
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
                    for deed in assaults(clock, creature, foe.id, aim, attack)
                    if deed.offer(board, clock).is_open
                ]
                if deeds:
                    yield self._striking(max(deeds, key=self._promise), foe, aim)

    def _promise(self, deed: Assault) -> float:
        return sum(
            _expected_damage(self.board, blow) for blow in deed.blows(self.board, self.clock)
        )

    def _striking(self, deed: Assault, foe: Actor, aim: Aim) -> Intent:
        blows = deed.blows(self.board, self.clock)
        verb = "shoots at" if blows[0].attack.range else "strikes at"
        part = {PartName.PULLER: "the team of ", PartName.PROPULSION: "what drives "}
        times = f" {len(blows)} times" if len(blows) > 2 else " twice" * (len(blows) > 1)
        return Intent(deed, f"{verb} {part.get(aim.part, '')}{foe.title}{times}")

    def _approaches(self) -> Iterator[Intent]:
        """Aboard, she goes only for a foe on her own deck."""
        aboard = self.creature.aboard
        near = [
            foe
            for foe in self.foes
            if aboard is None or (isinstance(foe, Creature) and foe.aboard == aboard)
        ]
        if self.conduct is not Conduct.ATTACK:
            near.sort(key=lambda foe: not isinstance(foe, Vehicle))
        if near and (self.creature.attacks or self.conduct is Conduct.BOARD):
            yield from self._walk_to(near[0])

    def _walk_to(self, foe: Vehicle | Creature) -> Iterator[Intent]:
        """One move at a time, so that she can still strike after the first."""
        creature = self.creature
        feet = (
            self.left.feet - creature.speed_now
            if self.left.feet > creature.speed_now
            else self.left.feet
        )
        goal = foe.rect
        if isinstance(foe, Vehicle):
            at_team = self.conduct is Conduct.ATTACK_TEAM and foe.team_length
            goal = foe.team_block if at_team else foe.hull
        reach, why = max(creature.reach, FEET), f"closes on {foe.title}"
        if mount := self.board.mount_of(creature):
            yield from self._ride(mount, goal, reach, why)
        elif not (creature.prone or creature.held) and (
            place := toward(self.board, creature, goal, feet, reach)
        ):
            yield Intent(Walk(creature.id, place.x, place.y), why)


def _expected_damage(board: Board, blow: Blow) -> float:
    """Roughly, and in twentieths."""
    dice = map(read_damage, (blow.attack.damage, *(one.damage for one in blow.attack.extra)))
    mean = sum(number * (sides + 1) / 2 + more for number, sides, more in dice)
    return mean * min(max(21 + total(attack_check(board, blow).bonus) - _PLAIN_AC, 1), 19)


def react(conduct: Conduct, question: Choice) -> str:
    """She gets out of a vehicle's way, and takes any free blow at it."""
    values = [option.value for option in question.options]
    if question.topic is Topic.OPPORTUNITY:
        at_driver = conduct is not Conduct.ATTACK_TEAM and question.options[-1].label == THE_DRIVER
        return values[-1 if at_driver else 1]
    return values[0]
