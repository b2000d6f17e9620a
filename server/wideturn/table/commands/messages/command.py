"""What every command derives from. Its `type` on the wire is its name in snake case."""

from wideturn.rules.engine.deed import snake_case
from wideturn.rules.model.fields import (
    Record,
)


class Command(Record, frozen=True, tag=snake_case):
    """The deeds of `rules/turn` are commands too."""
