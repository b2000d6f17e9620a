"""One fault of a game that is about to start, and its mend."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from wideturn.rules.engine.play import Play
from wideturn.rules.model.scene import Thing
from wideturn.rules.turn.amending import alter

Mend = Callable[[Play], None]


class Spoiler(NamedTuple):
    key: str
    text: str
    label: str
    mend: Mend


def editing(thing: Thing, **fields: Any) -> Mend:
    return lambda play: alter(play, thing, replace(thing, **fields))
