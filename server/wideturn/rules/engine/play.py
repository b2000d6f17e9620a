"""A board and its clock while rules are acting on them."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import auto
from typing import Any, NamedTuple, NoReturn, TypeVar

from msgspec.structs import replace

from wideturn.rules.engine.dice import Check, Dice, Rolled
from wideturn.rules.engine.events import Told
from wideturn.rules.engine.happenings import FellProne
from wideturn.rules.engine.questions import Ask, Purpose, Question, Roll
from wideturn.rules.model.anywhere import moved_to
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import Until
from wideturn.rules.model.fields import Word
from wideturn.rules.model.grid import Pose, Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Vehicle

T = TypeVar("T", bound=Thing)
E = TypeVar("E", bound=Told)


class Aftermath(Word):
    """Effects of a change that take dice, or must wait. They are settled in this order."""

    SPRING = auto()
    """A hazard acts on what it was placed under."""
    RECUR = auto()
    """An effect does what it does each round."""
    DYING = auto()
    """The check to stabilise."""
    STRUGGLE = auto()
    """The held save again, as do those whose effects allow it."""
    SHAKE_OFF = auto()
    """The saves that come as a turn ends."""
    IGNITE = auto()
    """A ship that has taken fire damage saves."""
    BURN = auto()
    FALL = auto()
    STRAIN = auto()
    """At 0 hit points, a standard action costs one."""
    UNSEAT = auto()
    STALL = auto()
    STOP = auto()
    ABANDON = auto()
    UPPER_HAND = auto()


class Consequence(NamedTuple):
    what: Aftermath
    thing: str
    effect: str = ""
    puller: str = ""


def _turned(load: Object, place: Rect, deck: Vehicle, pose: Pose) -> Object:
    """The load as it lies once its deck has come to that pose."""
    seen = (deck.rig.locate(deck.pose, one) for one in load.blocks if load.covers)
    covers = tuple(deck.rig.place(pose, one).moved(-place.x, -place.y) for one in seen)
    return replace(load, **place._asdict(), covers=covers)


def _nobody(question: object) -> NoReturn:
    raise AssertionError(f"This play has nobody to ask: {question}")


class Play:
    """Works on a copy, so the board that it was given stays as it was."""

    def __init__(self, board: Board, ask: Ask = _nobody, clock: TurnState | None = None) -> None:
        self.board = board.fork()
        self.clock = clock or TurnState()
        self.ask = ask
        self.events: list[Told] = []
        self.cause: Told | None = None
        """What has brought about whatever is told now."""
        self.unfollowed: dict[str, Thing] = {}
        """Things whose changes are still to have their consequences, as they were before."""
        self.originals: dict[str, Thing | None] = {}
        """The things that have changed, as they were before. A new one is None."""
        self.owed: dict[Consequence, int] = {}
        """With the vehicle's speed when it came about, or with the feet of a fall."""
        self.causes: dict[Consequence, Told | None] = {}
        self.held_back: int | None = None
        """The first of the events that are not given out while a question waits."""
        self.verdicts: tuple[bool | None, ...] = ()
        """The GM's calls on the checks in `decided`, in their order."""
        self.decided: list[tuple[Rolled, str]] = []
        """The deed's own checks, and what each was for. The GM can overrule the last."""
        self._open = True
        """The next check that is decided is one that the GM can overrule."""
        self._last_d20: tuple[Check, str] | None = None
        self.answering: Question[Any] | None = None
        """The question that this run's last given answer is to, for a rule to spare its work."""
        self.judged: object = None
        """How the game stood when its goal was last judged, if no thing has changed since."""

    @property
    def in_a_game(self) -> bool:
        """An order of `resolve` stands alone, with no turn before it or after."""
        return self.clock.turn is not None

    def now(self, thing: T) -> T:
        """The thing as it is by now."""
        found = self.board.things[thing.id]
        assert isinstance(found, type(thing))
        return found

    def put(self, thing: T) -> T:
        if (before := self.board.things.get(thing.id)) and before is not thing:
            self.unfollowed.setdefault(thing.id, before)
        return self._set(thing)

    def _set(self, thing: T) -> T:
        self.originals.setdefault(thing.id, self.board.things.get(thing.id))
        self.board.put(thing)
        self.judged = None
        if isinstance(thing, Creature):
            self._keep_in_the_saddle(thing)
        return thing

    def _keep_in_the_saddle(self, creature: Creature) -> None:
        """Whatever moves, hides or fells a mount does so to its rider."""
        if (mount := self.board.mount_of(creature)) and mount.hidden != creature.hidden:
            self.change(mount, hidden=creature.hidden)
        if rider := self.board.rider_of(creature):
            if (moved := rider.astride(creature)) != rider:
                self.put(moved)
            if creature.fallen:
                self.owe(Aftermath.UNSEAT, rider)

    def remove(self, thing: Thing) -> None:
        self.originals.setdefault(thing.id, self.now(thing))
        self.unfollowed.pop(thing.id, None)
        self.board.remove(thing.id)
        self.judged = None

    def change(self, thing: T, **fields: Any) -> T:
        before = self.now(thing)
        after = replace(before, **fields)
        # Views are cached by identity, so an unchanged thing stays the same object.
        return self.put(before if after == before else after)

    def owe(
        self,
        what: Aftermath,
        thing: Thing,
        feet: int | None = None,
        effect: str = "",
        puller: str = "",
    ) -> None:
        if (consequence := Consequence(what, thing.id, effect, puller)) not in self.owed:
            speed = thing.speed if isinstance(thing, Vehicle) else 0
            self.owed[consequence] = speed if feet is None else feet
            self.causes[consequence] = self.cause

    def tell(self, event: E) -> E:
        if self.cause:
            event = replace(event, cause=self.cause)
        self.events.append(event)
        return event

    @contextmanager
    def because(self, cause: Told | None) -> Iterator[None]:
        """Whatever is told meanwhile has this cause."""
        before, self.cause = self.cause, cause
        try:
            yield
        finally:
            self.cause = before

    @contextmanager
    def all_at_once(self, opener: Told) -> Iterator[None]:
        """Tells of many rolls as one thing, once they are all made, however they are asked for."""
        self.held_back = len(self.events)
        with self.because(self.tell(opener)):
            yield
        self.held_back = None

    def roll(self, purpose: Purpose, dice: Dice, who: Thing, prompt: str, *about: Thing) -> int:
        ids = tuple(thing.id for thing in about)
        return self.ask(Roll(who=who.id, prompt=prompt, about=ids, purpose=purpose, dice=dice))

    def d20(self, purpose: Purpose, check: Check, who: Thing, prompt: str, *about: Thing) -> Rolled:
        ids = tuple(thing.id for thing in about)
        die = Dice(1, 20)
        roll = Roll(who=who.id, prompt=prompt, about=ids, purpose=purpose, dice=die, check=check)
        rolled = Rolled(check, self.ask(roll))
        self._last_d20 = check, prompt
        self.use_up(who, check)
        return rolled

    def use_up(self, who: Thing, check: Check) -> None:
        """What is good for one roll ends with it. The roll's own terms tell of that."""
        roller = self.board.things.get(who.driver or "" if type(who) is Vehicle else who.id)
        if type(roller) is Creature and roller.effects:
            counted = {term.label for term in check.bonus}
            own = roller.effects
            left = (one for one in own if not (one.until is Until.USED and one.name in counted))
            self.change(roller, effects=tuple(left))

    def decide(self, rolled: Rolled, what: str = "", anew: bool = False) -> Rolled:
        """The first check that passes through here is the one that the GM can overrule, until
        one decides the deed `anew`. The others only follow from it, as a fall does from a leap.
        """
        if not (self._open or anew):
            return rolled
        self._open = False
        if len(self.decided) < len(self.verdicts):
            rolled = rolled.judged(self.verdicts[len(self.decided)])
        if not what and self._last_d20 and self._last_d20[0] is rolled.check:
            what = self._last_d20[1]
        self.decided.append((rolled, what))
        return rolled

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For what breaks in on a deed. Its check is decided anew, and so is the deed's next."""
        self._open = True
        yield
        self._open = True

    def knock_prone(self, rule: str, creature: Creature) -> None:
        creature = self.now(creature)
        flying = creature.aloft and creature.can_fly
        if not (creature.prone or flying or Condition.PRONE in creature.immune):
            self.change(creature, conditions=(*creature.conditions, Condition.PRONE))
            if not creature.dead:
                self.tell(FellProne(rule, creature.id, self.board.is_afloat(creature)))

    def carry(self, vehicle: Vehicle, pose: Pose) -> Vehicle:
        """Sets a vehicle down at a pose. Those aboard keep their place on the deck.

        Nothing follows from that alone, which spares each step of a move the search for it.
        """
        vehicle = self.now(vehicle)
        rig, dx, dy = vehicle.rig, pose.x - vehicle.x, pose.y - vehicle.y
        for rider in self.board.load(vehicle):
            place = rider.rect.moved(dx, dy)
            if pose.facing is not vehicle.facing:
                place = rig.place(pose, rig.locate(vehicle.pose, rider.rect))
            if isinstance(rider, Object):
                self._set(_turned(rider, place, vehicle, pose))
            elif not rider.mount:
                self._set(moved_to(rider, place.x, place.y))
        if pose == vehicle.pose:
            return vehicle
        if pose.facing is vehicle.facing:
            return self._set(moved_to(vehicle, pose.x, pose.y))
        return self._set(replace(vehicle, x=pose.x, y=pose.y, facing=pose.facing))
