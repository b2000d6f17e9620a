"""The sea squares that a ship takes under the naval rules, and how her deck lies in them."""

from typing import Annotated

from msgspec import Meta

from wideturn.rules.model.fields import Record
from wideturn.rules.model.grid import Rect, Rig
from wideturn.rules.model.variant import SEA_SQUARE

Offset = Annotated[int, Meta(ge=0, lt=SEA_SQUARE)]


class Berth(Record, frozen=True, kw_only=True):
    """By default the deck lies in the middle."""

    across: Annotated[Offset | None, Meta(description="Squares from the port side.")] = None
    along: Annotated[Offset | None, Meta(description="Squares from the stern.")] = None

    def deck(self, width: int, length: int) -> Rect:
        """In the pilot's view, as `Rig.place` takes it."""
        rig = berth_for(length)

        def offset(wanted: int | None, slack: int) -> int:
            return slack // 2 if wanted is None else min(wanted, slack)

        across, along = (
            offset(self.across, rig.width - width),
            offset(self.along, rig.length - length),
        )
        return Rect(across, along - rig.length, width, length)


def berth_for(length: int) -> Rig:
    """The berth that a deck of this length takes."""
    return Rig(SEA_SQUARE, -(-length // SEA_SQUARE) * SEA_SQUARE)


def on_the_chart(coordinate: int) -> int:
    """The nearest edge of a sea square."""
    return (coordinate + SEA_SQUARE // 2) // SEA_SQUARE * SEA_SQUARE
