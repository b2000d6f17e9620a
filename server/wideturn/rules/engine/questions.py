"""What a move waits for. A rule asks; whoever runs the engine answers, or pauses it."""

from dataclasses import dataclass
from enum import auto
from typing import Annotated, Generic, NamedTuple, Protocol, TypeVar

import msgspec

from wideturn.rules.driving.steps import Leg, Step
from wideturn.rules.engine.dice import Check, Dice
from wideturn.rules.model.fields import MAX_SPEED, MAX_THINGS, Id, Record, Refusal, Word
from wideturn.rules.model.grid import Pose, Rect

A = TypeVar("A")

Steps = Annotated[tuple[Step, ...], msgspec.Meta(max_length=MAX_SPEED)]
Ids = Annotated[tuple[Id, ...], msgspec.Meta(max_length=MAX_THINGS)]


@dataclass(frozen=True, kw_only=True)
class Question(Generic[A]):
    who: str | None
    """The id of the thing whose choice it is, or None for the GM."""
    prompt: str
    about: tuple[str, ...] = ()
    """The ids of the other things that it gives away."""

    @property
    def key(self) -> str:
        """The same whenever a move is run again, so that a stored answer can be matched to it."""
        return f"{type(self).__name__.lower()}:{self.who}:{','.join(self.about)}"

    def accept(self, answer: object) -> A:
        """The answer in its proper type. Refuses one that is not allowed."""
        raise NotImplementedError


class Ask(Protocol):
    def __call__(self, question: Question[A]) -> A: ...


def _read(answer: object, kind: type[A]) -> A:
    try:
        return msgspec.convert(msgspec.to_builtins(answer), kind)
    except msgspec.ValidationError as error:
        raise Refusal("answer", f"That does not answer the question: {error}.") from None


class Purpose(Word):
    CHECK = auto()
    SLIDE = auto()
    MANEUVER = auto()
    DAMAGE = auto()
    STOP_DAMAGE = auto()
    SAVE = auto()
    FORCE = auto()


@dataclass(frozen=True, kw_only=True)
class Roll(Question[int]):
    purpose: Purpose
    dice: Dice
    check: Check | None = None

    @property
    def key(self) -> str:
        return f"{self.purpose}:{super().key}"

    def accept(self, answer: object) -> int:
        total, possible = _read(answer, int), self.dice.totals
        if total not in possible:
            shows = f"{possible[0]} to {possible[-1]}"
            raise Refusal("roll", f"{self.dice} shows {shows}, so it cannot show {total}.")
        return total


class Course(Record, frozen=True, kw_only=True):
    """A driver's path, and how she means to meet what lies on it."""

    steps: Steps = ()
    bull_rush: Ids = ()
    """The targets that she pushes in place of overrunning them."""
    sequence: Ids = ()
    """The order of a wide turn's contacts. The rest follow."""


@dataclass(frozen=True, kw_only=True)
class Path(Question[Course]):
    leg: Leg
    vehicle: str
    controlled: bool
    matters: bool
    """Whether there is anything to choose."""

    def accept(self, answer: object) -> Course:
        course = _read(answer, Course)
        if course.bull_rush and not self.controlled:
            raise Refusal("bull_rush", "An uncontrolled vehicle cannot bull rush.")
        self.leg.follow(course.steps)
        return course


class Topic(Word):
    STEP_ASIDE = auto()
    PUSH = auto()
    PUSH_DAMAGE = auto()
    BALK = auto()


class Option(NamedTuple):
    value: str
    label: str


@dataclass(frozen=True, kw_only=True)
class Choice(Question[str]):
    topic: Topic
    options: tuple[Option, ...]
    """The first is the default."""

    @property
    def key(self) -> str:
        return f"{self.topic}:{super().key}"

    def accept(self, answer: object) -> str:
        values = [option.value for option in self.options]
        if answer not in values:
            raise Refusal("answer", f"The choices here are {', '.join(values)}.")
        return str(answer)


YES, NO = "yes", "no"


@dataclass(frozen=True, kw_only=True)
class Rest(Question[Pose]):
    vehicle: str
    area: Rect
    places: tuple[Pose, ...]
    """The first is the likeliest."""

    def accept(self, answer: object) -> Pose:
        pose = _read(answer, Pose)
        if pose not in self.places:
            raise Refusal(
                "rest",
                "The resting place must lie inside the turning area, with the old or the new "
                "facing, and clear of solid objects.",
            )
        return pose
