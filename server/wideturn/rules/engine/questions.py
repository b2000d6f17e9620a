"""What a deed waits for. A rule asks; whoever runs the engine answers, or pauses it."""

from dataclasses import dataclass
from enum import auto
from typing import Generic, NamedTuple, Protocol, TypeVar

import msgspec

from wideturn.rules.engine.dice import Check, Dice
from wideturn.rules.model.fields import Refusal, Word

A = TypeVar("A")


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


def read_answer(answer: object, kind: type[A]) -> A:
    if kind is int and type(answer) is kind:
        return answer
    try:
        return msgspec.convert(msgspec.to_builtins(answer), kind)
    except msgspec.ValidationError as error:
        misfit = "That does not answer the question"
        plain = "That takes a whole number." if kind is int else f"{misfit}."
        raise Refusal("answer", f"{misfit}: {error}.", plain) from None


class Purpose(Word):
    CHECK = auto()
    SLIDE = auto()
    MANEUVER = auto()
    DAMAGE = auto()
    STOP_DAMAGE = auto()
    SAVE = auto()
    FORCE = auto()
    ATTACK = auto()
    MISS = auto()
    FALL = auto()
    CONCENTRATION = auto()
    RESISTANCE = auto()
    RECHARGE = auto()
    EFFECT = auto()
    """One of its figures, such as its rounds."""
    INITIATIVE = auto()
    UNTOLD = auto()
    """It is only an aside in the log, so nobody is asked for a real die."""
    PLACE = auto()
    """A direction or a distance."""


@dataclass(frozen=True, kw_only=True)
class Roll(Question[int]):
    purpose: Purpose
    dice: Dice
    check: Check | None = None
    """Its DC is a figure of the first thing that the roll is about, or else of the roller."""

    @property
    def key(self) -> str:
        return f"{self.purpose}:{super().key}"

    def accept(self, answer: object) -> int:
        total, possible = read_answer(answer, int), self.dice.totals
        if total not in possible:
            shows = f"{possible[0]} to {possible[-1]}"
            raise Refusal("roll", f"{self.dice} shows {shows}, so it cannot show {total}.")
        return total


class Topic(Word):
    STEP_ASIDE = auto()
    PUSH = auto()
    PUSH_DAMAGE = auto()
    BALK = auto()
    OPPORTUNITY = auto()
    INTERRUPT = auto()
    UPPER_HAND = auto()
    RAM = auto()
    SHEAR = auto()
    GRAPPLE = auto()


class Option(NamedTuple):
    value: str
    label: str
    chance: float | None = None
    effect: str = ""
    """What comes of it, where the label leaves that open."""
    maneuver: Check | None = None
    """What it would roll against the CMD of the first thing that the question is about."""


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
            plain = "That is not one of the choices."
            raise Refusal("answer", f"The choices here are {', '.join(values)}.", plain)
        return str(answer)


YES, NO = "yes", "no"
