"""What happened, in order. The log, the animation and the replay are all made from these."""

from wideturn.rules.collision.targets import Maneuver
from wideturn.rules.driving.steps import Step
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Dice, Rolled, Term
from wideturn.rules.model.fields import Record
from wideturn.rules.model.grid import Pose, Rect


class Event(Record, frozen=True):
    rule: Rule
    subject: str
    """The id of the thing that it happened to, or that did it."""


class Acted(Event, frozen=True):
    """A driving action was taken."""

    action: str
    driver: str | None
    rolled: Rolled | None
    success: bool
    overruled: bool
    speed_before: int
    speed: int


class Slid(Event, frozen=True):
    parts: tuple[Term, ...]
    feet: int


class Stepped(Event, frozen=True):
    step: Step
    pose: Pose
    feet: int
    slide: bool
    backward: bool


class Swept(Event, frozen=True):
    """A wide turn began."""

    step: Step
    area: Rect


class Met(Event, frozen=True):
    target: str
    maneuver: Maneuver
    rolled: Rolled | None = None
    provokes: bool = False


class Tried(Event, frozen=True):
    """Any other d20 roll, such as a save."""

    attempt: str
    rolled: Rolled
    puller: str | None = None


class Hurt(Event, frozen=True):
    parts: tuple[Term, ...]
    amount: int
    dice: Dice | None = None
    """What was rolled for the first part, if it is a roll of its own."""
    puller: str | None = None


class Shifted(Event, frozen=True):
    """Moved by something other than its own steps: pushed, thrown or laid to rest."""

    rect: Rect
    feet: int
    pose: Pose | None = None


class Stopped(Event, frozen=True):
    """A sudden stop."""

    speed: int


class Became(Event, frozen=True):
    """A change of state. The phrase follows the subject's name, as in "is broken"."""

    phrase: str
