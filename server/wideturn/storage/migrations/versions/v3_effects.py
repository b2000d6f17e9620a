"""Format 3 holds effects, timers, routines and all else that a creature or a table has gained.

Each of those fields has a default that means what format 2 meant by its absence, so no record is
rewritten. The new number is what keeps an older Wideturn, which would take the new fields for
damage, from opening the database.
"""

revision = "3"
down_revision = "2"


def upgrade() -> None:
    pass
