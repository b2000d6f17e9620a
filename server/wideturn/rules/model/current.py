"""A river or a tide."""

from typing import Annotated

from msgspec import Meta

from wideturn.rules.model.fields import Pace, Record
from wideturn.rules.model.grid import Facing

CURRENT_ACCELERATION = 30


class Current(Record, frozen=True, kw_only=True):
    toward: Annotated[Facing, Meta(description="The way that it flows.")]
    speed: Pace
