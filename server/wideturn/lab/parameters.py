"""A URL's parameters, read as a set-up."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from wideturn.lab import presets
from wideturn.lab.presets import PRESETS
from wideturn.library import catalogue
from wideturn.rules.model.fields import MAX_LENGTH, MAX_SPEED, Refusal
from wideturn.rules.model.grid import FEET, Facing, Pose

CUSTOM, NO_TEAM = "custom", "none"
MAX_THINGS = 24
MAX_ROLLS = 1000
MAX_SQUARES = 300
LAST_STEP = 6
SIDES = ("left", "right")

PROGRESS = ("tab", "step", "resolved", "rolls", "place", "rest")
"""The parameters that say how far the reader has come, and leave a preset as it is."""


class PlacedThing(NamedTuple):
    """As the driver sees it, so that it turns with the vehicle."""

    kind: str
    right: int
    ahead: int
    push: bool = False


class LabSetup(Struct, frozen=True):
    """None leaves a figure to the vehicle."""

    preset: str | None = None
    vehicle: str = CUSTOM
    width: int | None = None
    length: int | None = None
    team: str | None = None
    facing: Facing = Facing.NORTH
    turn: Literal["left", "right"] = "left"
    speed: int | None = None
    hp: int | None = None
    skill: int = 12
    things: tuple[PlacedThing, ...] = ()
    order: tuple[int, ...] = ()
    tab: Literal["turns", "swerves"] = "turns"
    step: int = 0
    resolved: int = 0
    rolls: tuple[int, ...] = ()
    place: int = 1
    """Which resting place is being tried, until one is settled as `rest`."""
    rest: Pose | None = None


class BadParameter(Refusal):
    def __init__(self, name: str, problem: str) -> None:
        super().__init__("parameter", f"The parameter “{name}” {problem}.")
        self.name, self.problem = name, problem


class _Expected(Exception):
    def __init__(self, wanted: str, text: str) -> None:
        super().__init__(f"needs {wanted}, not “{_clipped(text)}”")


def _clipped(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:40]}…"


def _number(low: int, high: int, step: int = 1) -> Callable[[str], int]:
    def read(text: str) -> int:
        if re.fullmatch(r"[+-]?\d{1,9}", text) and int(text) in range(low, high + 1, step):
            return int(text)
        kind = "a whole number" if step == 1 else f"a multiple of {step}"
        raise _Expected(f"{kind} from {low} to {high}", text)

    return read


def _one_of(*words: str) -> Callable[[str], Any]:
    def read(text: str) -> str:
        typed = "_".join(text.replace("-", " ").split())
        if typed not in words:
            raise _Expected(f"one of {', '.join(words)}", text)
        return words[words.index(typed)]

    return read


def _list(item: Callable[[str], Any], most: int) -> Callable[[str], tuple[Any, ...]]:
    def read(text: str) -> tuple[Any, ...]:
        if text.count(",") >= most:
            raise _Expected(f"at most {most} entries", text)
        return tuple(item(part.strip()) for part in text.split(",")) if text else ()

    return read


_square = _number(-MAX_SQUARES, MAX_SQUARES)
_facing = _one_of(*Facing)
_kind = _one_of(*catalogue.CREATURES, *catalogue.OBJECTS)


def _fields(text: str) -> list[str]:
    return [field.strip() for field in text.split(":")]


def _placed(text: str) -> PlacedThing:
    match _fields(text):
        case [kind, right, ahead, *how] if how in ([], ["push"]):
            return PlacedThing(_kind(kind), _square(right), _square(ahead), bool(how))
    raise _Expected("entries such as goblin:-1:2 or crate:0:3:push", text)


def _pose(text: str) -> Pose:
    match _fields(text):
        case [x, y, facing]:
            return Pose(_square(x), _square(y), _facing(facing))
    raise _Expected("a place such as -2:-4:west", text)


_READERS: dict[str, Callable[[str], Any]] = {
    "preset": _one_of(*PRESETS),
    "vehicle": _one_of(*catalogue.DESIGNS, CUSTOM),
    "width": _number(1, MAX_LENGTH),
    "length": _number(1, MAX_LENGTH),
    "team": _one_of(NO_TEAM, *catalogue.PULLERS),
    "facing": _facing,
    "turn": _one_of(*SIDES),
    "speed": _number(FEET, MAX_SPEED, FEET),
    "hp": _number(1, 1_000_000),
    "skill": _number(-10, 60),
    "things": _list(_placed, MAX_THINGS),
    "order": _list(_number(1, MAX_THINGS), MAX_THINGS),
    "tab": _one_of("turns", "swerves"),
    "step": _number(0, LAST_STEP),
    "resolved": _number(0, MAX_THINGS),
    "rolls": _list(_number(1, 1000), MAX_ROLLS),
    "place": _number(1, 100_000),
    "rest": _pose,
}


def _tidied(name: str) -> str:
    return name.strip().lower().removeprefix("amp;")


def misspelling(names: Iterable[str]) -> str | None:
    """A word on an unknown parameter that was probably meant as one of the lab's."""
    for name in map(_tidied, names):
        if name not in _READERS and (meant := get_close_matches(name, _READERS, 1, 0.8)):
            return f"The link’s “{name}” was left out. Did you mean “{meant[0]}”?"
    return None


def read(
    pairs: Iterable[tuple[str, str]], edited: str | None = None
) -> tuple[LabSetup, dict[str, str]]:
    """The set-up, and its parameters with any preset spelt out. Refusals name the parameter.

    `edited` is the parameter that the reader has just changed on the page.
    """
    given: dict[str, str] = {}
    for name, text in pairs:
        # Sites add parameters of their own to a link, some after a second question mark.
        name, text = _tidied(name), text.partition("?")[0].strip().lower()
        if name in _READERS and given.setdefault(name, text) != text:
            raise BadParameter(name, "is given twice")

    named = _value("preset", given.pop("preset")) if "preset" in given else None
    untouched = all(name in PROGRESS for name in given)
    preset = named or (presets.DEFAULT if untouched else None)
    turn = given.get("turn", "left")
    if preset:
        given = PRESETS[preset].parameters | {"things": PRESETS[preset].things(turn)} | given
    if edited == "turn":
        for example in PRESETS.values():
            if given.get("things", "") in map(example.things, SIDES):
                given["things"] = example.things(turn)
    values = {name: _value(name, text) for name, text in given.items()}
    if preset and untouched:
        values = {"preset": preset, "rolls": PRESETS[preset].rolls} | values
    setup = LabSetup(**values)
    if len(set(setup.order)) < len(setup.order) or max(setup.order, default=0) > len(setup.things):
        raise BadParameter(
            "order", f"needs numbers of the {len(setup.things)} things, each at most once"
        )
    return setup, given


def _value(name: str, text: str) -> Any:
    try:
        return _READERS[name](text)
    except _Expected as problem:
        raise BadParameter(name, str(problem)) from None
