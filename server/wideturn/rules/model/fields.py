"""What the scene's types are built from, with the limits that every field keeps to."""

from enum import StrEnum
from typing import Annotated, Self, TypeVar

from msgspec import Meta, Struct

MAX_SPEED = 1000
MAX_LENGTH = 100
MAX_THINGS = 2000
MAX_WALLS = 10_000
MAX_COORDINATE = 1_000_000
MAX_ALTITUDE = 100_000
MAX_MODIFIER = 1000
MAX_COUNT = 10_000

Id = Annotated[str, Meta(min_length=1, max_length=64)]
Name = Annotated[str, Meta(max_length=80)]
Note = Annotated[str, Meta(max_length=1000)]
Coordinate = Annotated[int, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Length = Annotated[int, Meta(ge=1, le=MAX_LENGTH)]
Extent = Annotated[int, Meta(ge=1, le=1000)]
Speed = Annotated[int, Meta(ge=0, le=MAX_SPEED, multiple_of=5)]
Pace = Annotated[int, Meta(ge=5, le=MAX_SPEED, multiple_of=5)]
Altitude = Annotated[int, Meta(ge=0, le=MAX_ALTITUDE, multiple_of=5)]
Modifier = Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
Initiative = Annotated[float, Meta(ge=-2000, le=2000)]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
HitPoints = Annotated[int, Meta(ge=-10_000_000, le=10_000_000)]
MaxHitPoints = Annotated[int, Meta(ge=1, le=10_000_000)]
FullHitPoints = Annotated[MaxHitPoints, Meta(description="Default: hp.")]
Ids = Annotated[tuple[Id, ...], Meta(max_length=MAX_THINGS)]

UNSTATED = -(2**31)


def unstated() -> int:
    """The default of a field that follows another one unless it is given."""
    return UNSTATED


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """Data that never changes in place, and in which a misspelt field is an error."""


class Word(StrEnum):
    """A game term, read as people type it: "Flat-Footed" is `flat_footed`."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        typed = "_".join(str(value).lower().replace("-", " ").split())
        return next((word for word in cls if word.replace("-", "_") == typed), None)

    @property
    def label(self) -> str:
        return self.replace("_", " ")


W = TypeVar("W", bound=Word)


def without(words: tuple[W, ...], unwanted: W) -> tuple[W, ...]:
    return tuple(word for word in words if word is not unwanted)


class Refusal(Exception):
    """Something that was asked for is not allowed. The message is for the person who asked."""

    def __init__(self, code: str, message: str, plain: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.plain = plain or message
        """For a page, where the control that she has just used says which field is meant."""


def refuse(code: str, reason: str | None) -> None:
    """Raises a `Refusal` if there is a reason."""
    if reason:
        raise Refusal(code, f"{reason}.")


def first_reason(*candidates: tuple[object, str]) -> str | None:
    """Of rows (whether it applies, reason), the first that does."""
    for applies, reason in candidates:
        if applies:
            return reason
    return None
