"""A wide turn's contacts, one at a time. Each request plays the turn again, up to a pause."""

from collections import defaultdict
from typing import Any, TypeVar

from msgspec import Struct

from wideturn.lab.bench import Bench
from wideturn.lab.diagram import ContactOdds
from wideturn.lab.parameters import BadParameter
from wideturn.rules.collision.contacts import take_wide_turn
from wideturn.rules.collision.move import Move
from wideturn.rules.collision.resting import Rest
from wideturn.rules.collision.targets import Sweep
from wideturn.rules.engine.dice import Throw
from wideturn.rules.engine.events import Told
from wideturn.rules.engine.play import E, Play
from wideturn.rules.engine.questions import NO, Choice, Question, Roll, Topic
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Pose, Rect
from wideturn.rules.planning import odds
from wideturn.table.log.narration import Narrator
from wideturn.table.views.things import ThingView, looks

A = TypeVar("A")


class ContactAccount(Struct, frozen=True):
    text: str
    details: list[str]


class RestingOption(Struct, frozen=True):
    pose: Pose
    rect: Rect


class TurnResolution(Struct, frozen=True):
    queue: list[str]
    """The ids of all that the turn meets, in order."""
    contacts: list[ContactAccount]
    """The contacts that have been rolled so far."""
    places: list[RestingOption]
    """To pick from, while the turn waits for its resting place."""
    ending: list[str]
    rolls: list[int]
    things: list[ThingView]
    """As they are by now. None are sent before the first contact."""
    condition: str
    """The vehicle's."""


class _PausedTurn(Exception):
    def __init__(self, question: Question[Any]) -> None:
        self.question = question


class _StepwiseTurn(Play):
    """The engine's wide turn, with its events sorted by contact. It throws any missing dice."""

    def __init__(self, bench: Bench, throw: Throw) -> None:
        super().__init__(bench.board(), self._ask)
        self._setup, self._throw = bench.setup, throw
        self.rolls, self.used = list(bench.setup.rolls), 0
        self.by_contact: dict[int | None, list[Told]] = defaultdict(list)
        leg, self._stride = bench.turning(wide=True)
        self._sweep = Sweep.of(leg, self._stride)
        driver = self.board.driver(bench.vehicle)
        self.move = Move(self, bench.vehicle, leg, driver, course=bench.course)
        self.queue = self.move.area_targets(self._sweep)

    def run(self) -> Question[Any] | None:
        """Gives the question that it paused at."""
        try:
            take_wide_turn(self.move, self._stride, self._sweep.squares)
        except _PausedTurn as paused:
            return paused.question
        return None

    @property
    def _contact(self) -> int | None:
        """The number of the one under way: 0 before the first, and None after the last."""
        begun = len(self.move.met)
        return None if begun and self.move.turning_to is None else begun

    def tell(self, event: E) -> E:
        told = super().tell(event)
        self.by_contact[self._contact].append(told)
        return told

    def _ask(self, question: Question[A]) -> A:
        # Every contact asks something before it changes the board.
        if (self._contact or 0) > self._setup.resolved:
            raise _PausedTurn(question)
        try:
            return question.accept(self._answer(question))
        except Refusal as why:
            name = "rest" if isinstance(question, Rest) else "rolls"
            raise BadParameter(name, f"does not fit. {why.message.rstrip('.')}") from None

    def _answer(self, question: Question[Any]) -> object:
        if isinstance(question, Roll):
            if self.used == len(self.rolls):
                self.rolls.append(self._throw(question.dice))
            self.used += 1
            return self.rolls[self.used - 1]
        if isinstance(question, Rest):
            if self._setup.rest is None:
                raise _PausedTurn(question)
            return self._setup.rest
        assert isinstance(question, Choice)
        # Everyone stands firm, so that the rolls bear out the chances on show.
        return NO if question.topic is Topic.STEP_ASIDE else question.options[0].value


def resolution(bench: Bench, throw: Throw) -> tuple[TurnResolution, dict[str, ContactOdds]]:
    """With the odds of the contacts still to come, which the earlier ones can change."""
    turn, count = _StepwiseTurn(bench, throw), bench.setup.resolved
    if count > len(turn.queue):
        raise BadParameter("resolved", f"is above the {len(turn.queue)} things in the turning area")
    question = turn.run()
    places = question.places if isinstance(question, Rest) else ()
    if 0 < len(places) < bench.setup.place:
        raise BadParameter("place", f"is above the {len(places)} resting places")

    narrator, vehicle = (
        Narrator(turn.board, lambda id: turn.board.things[id].title),
        turn.move.vehicle,
    )

    def told(events: list[Told]) -> list[str]:
        return [line.text for line in narrator.lines(events)]

    contacts = [
        ContactAccount(" ".join(told(events)), [narrator.line(event).text for event in events])
        for events in (turn.by_contact[number + 1] for number in range(count))
    ]
    resolved = TurnResolution(
        queue=[target.id for target in turn.queue],
        contacts=contacts,
        places=[RestingOption(pose, vehicle.rig.rect(pose)) for pose in places],
        ending=told(turn.by_contact[None]),
        # How far the driver is thrown, and so her dice, depend on the resting place.
        rolls=turn.rolls[: turn.used] if 0 < count == len(turn.queue) else turn.rolls,
        things=[looks(thing) for thing in turn.board.things.values()] if count else [],
        condition=f"{vehicle.hp} hp, {vehicle.state}",
    )
    return resolved, {
        target.id: ContactOdds.of(odds.forecast(turn.move, turn.now(target), wide=True))
        for target in turn.queue[count:]
    }
