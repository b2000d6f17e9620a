"""The two sets of rules that a vehicle can go by, as rows of figures."""

from dataclasses import dataclass
from enum import auto

from wideturn.rules.model.fields import Word
from wideturn.rules.model.grid import FEET

SEA_SQUARE = 6
"""Its side, in squares."""
SEA_FEET = SEA_SQUARE * FEET


class Rules(Word):
    VEHICLES = auto()
    NAVAL = auto()


@dataclass(frozen=True, eq=False)
class Variant:
    """All in which the two differ. The defaults are the vehicle rules."""

    actions: dict[str, str]
    """The name of each action that it has."""
    cites: str = ""
    """Put before an action, it gives the key of its citation."""
    pilot: str = "driver"

    # Moving
    step: int = FEET
    """The feet of one step. Speeds are multiples of it."""
    pivots: bool = False
    """In a standard turn the stern takes the bow's place, and does not go beyond it."""
    fixed_change: int = 0
    """The feet of every change of speed and of a move astern, if the driver has no say."""
    coasts: bool = True
    """It slides when it comes to rest uncontrolled."""
    expert_slide: int = 10
    """The feet that Expert Driver takes off a slide."""
    reverse_takes_turn: bool = False
    sails_double: bool = False
    """Before the wind; and into it, the sails do nothing. Otherwise they halve off the wind."""

    # The check
    hinders_roll: bool = False
    """Troubles come off the roll. Otherwise they add to the DC."""
    hard_propulsion: int = 10
    sails_and_oars: int = 0
    most_helpers: int = 1000

    # Coming to blows
    barred_by_vehicles: bool = False
    """It never enters another vehicle's squares."""
    throws: bool = True
    """A sudden stop throws those aboard."""
    cmd_at_rest: int = 0
    short_handed: int = 0
    """What a short crew adds to a grapple, a ram or a shearing."""
    sails_ac: int | None = None
    """Default: the hull's."""
    hastens_sinking: int = 1
    """The least damage that takes a round off a sinking ship."""
    burns: bool = False
    broadsides: bool = False
    """A bank fires with one roll, from a castle to three sides, and on its gunner's own turn."""

    @property
    def scale(self) -> int:
        """The squares of one step."""
        return self.step // FEET


VEHICLES = Variant(
    {
        "accelerate": "Accelerate",
        "decelerate": "Decelerate",
        "keep_going": "Keep It Going",
        "turn": "Turn",
        "reverse": "Reverse",
        "uncontrolled": "Uncontrolled",
    }
)

NAVAL = Variant(
    {
        "accelerate": "Full Ahead",
        "decelerate": "Heave To",
        "keep_going": "Stay the Course",
        "turn": "Hard to Port or Starboard",
        "make_way": "Make Way",
        "reverse": "Full Astern",
        "uncontrolled": "Uncontrolled",
    },
    cites="naval_",
    pilot="pilot",
    step=SEA_FEET,
    pivots=True,
    fixed_change=SEA_FEET,
    coasts=False,
    expert_slide=SEA_FEET,
    reverse_takes_turn=True,
    sails_double=True,
    hinders_roll=True,
    hard_propulsion=0,
    sails_and_oars=5,
    most_helpers=1,
    barred_by_vehicles=True,
    throws=False,
    cmd_at_rest=-7,
    short_handed=-10,
    sails_ac=6,
    hastens_sinking=26,
    burns=True,
    broadsides=True,
)
