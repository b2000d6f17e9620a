"""Where a driver means to go."""

from typing import Annotated

from msgspec import Meta

from wideturn.rules.model.fields import MAX_SPEED, Ids, Record
from wideturn.rules.model.grid import Step

Steps = Annotated[tuple[Step, ...], Meta(max_length=MAX_SPEED)]


class Course(Record, frozen=True, kw_only=True):
    """A driver's path, and how she means to meet what lies on it."""

    steps: Steps = ()
    bull_rush: Ids = ()
    """The targets that she pushes in place of overrunning them."""
    sequence: Ids = ()
    """The order of a wide turn's contacts. The rest follow."""
