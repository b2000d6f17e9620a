"""What happened, in order. The log, the animation and the replay are all made from these.

An event must say who may know of it. It does so by deriving from `Sighted`, `Private` or `ForGm`,
or by joining `Told`, and then `secrecy/witness.py` must mask it. Any other does not type-check.
The events that hold no roll are in `happenings.py`.
"""

from enum import auto

from wideturn.rules.engine.dice import Check, Dice, Rolled
from wideturn.rules.model.fields import Record, Word
from wideturn.rules.model.grid import Pose, Rect, Step
from wideturn.rules.model.terms import Term, total


class _Caused(Record, frozen=True, kw_only=True):
    cause: "Told | None" = None
    """The earlier event that brought this one about. `Play.tell` fills it in."""


class Event(_Caused, frozen=True):
    rule: str
    """The key of its citation."""
    subject: str
    """The id of the thing that it happened to, or that did it. Empty for the game as a whole."""


class Sighted(Event, frozen=True):
    """Holds no figure of anyone's, so whoever sees its subject is told all of it."""


class Private(Event, frozen=True):
    """Told only to those who know its subject's figures."""


class ForGm(Event, frozen=True):
    """Told only to the GM."""


class OfDriver(Event, frozen=True):
    """Happens to a vehicle, and is told only if its driver is in sight too."""


class Between(Event, frozen=True):
    """Told only to those who see both things."""

    target: str


class Maneuver(Word):
    RAM = auto()
    OVERRUN = auto()
    BULL_RUSH = auto()
    AVOIDED = auto()


class Acted(Event, frozen=True):
    """A driving action was taken."""

    action: str
    driver: str | None
    rolled: Rolled | None
    success: bool
    speed_before: int
    speed: int
    name: str = ""
    """The action's, under the rules that the vehicle goes by."""
    finished: bool = False
    """The vehicle had already run its race."""


class Slid(Event, frozen=True):
    parts: tuple[Term, ...]
    feet: int


class Stepped(Sighted, frozen=True):
    step: Step
    pose: Pose
    rect: Rect
    feet: int
    """That it covers. Difficult ground costs it more."""
    slide: bool
    backward: bool
    wide: bool


class Swept(Sighted, frozen=True):
    """A wide turn began."""

    step: Step
    area: Rect


class Met(Event, frozen=True):
    target: str
    maneuver: Maneuver
    rolled: Rolled | None = None
    provokes: bool = False

    @property
    def margin(self) -> int | None:
        return self.rolled.margin if self.rolled else None


class Concealment(Record, frozen=True):
    """The d100 that a hit on a concealed target takes."""

    die: int
    missed: bool
    chance: Term | None
    """None for those who may not know it."""


AUTOMATIC = Rolled(Check((), ()), 0, "No roll", verdict=True)
"""In place of the roll of an attack that needs none."""


class Attacked(Event, frozen=True):
    target: str
    part: str
    """Its name, or nothing for the target as a whole."""
    ranged: bool
    rolled: Rolled
    confirmation: Rolled | None = None
    concealment: Concealment | None = None
    fooled: bool = False
    """It hits one of the target's images."""
    plus: str = ""
    """What a hit also does, which the table does not play."""
    indirect: bool = False
    """It is rolled against the engine's own DC."""
    weapon: str = ""
    partner: str = ""
    """The id of the friend with whom she flanks. Both are for those who know her figures."""

    @property
    def automatic(self) -> bool:
        return self.rolled.how == AUTOMATIC.how

    @property
    def hit(self) -> bool:
        lost = self.fooled or (self.concealment and self.concealment.missed)
        return self.rolled.success and not lost

    @property
    def critical(self) -> bool:
        return bool(self.confirmation and self.confirmation.success)


class Attempt(Word):
    FORTITUDE = auto()
    REFLEX = auto()
    WILL = auto()
    CONCENTRATE = auto()
    OVERCOME = auto()
    """Spell resistance."""
    DISPEL = auto()
    FORCE_TEAM = auto()
    STAY_ALOFT = auto()
    TUMBLE = auto()
    TRIP = auto()
    BULL_RUSH = auto()
    LEAP = auto()
    HANG_ON = auto()
    SOFTEN_FALL = auto()
    RIDE = auto()
    TAKE_CONTROL = auto()
    GET_HOLD = auto()
    PIN = auto()
    BREAK_HOLD = auto()
    GRAPPLE = auto()
    CUT_FREE = auto()
    OPPOSE = auto()
    SHEAR = auto()
    AID = auto()
    DOUSE = auto()
    STABILISE = auto()
    FIRST_AID = auto()


class Tried(Event, frozen=True):
    """Any other d20 roll, such as a save."""

    attempt: Attempt
    rolled: Rolled
    other: str | None = None
    """The thing whose figures set the DC."""
    puller: str | None = None
    defence: str = "DC"
    about: str = ""
    """The id of a thing that it is aimed at, but whose figures play no part."""
    why: str = ""
    """What a save is for, as in "against Web"."""
    aside: bool = False
    """Nobody waits for it, so no die is shown, and it shares a line with its like."""

    @property
    def success(self) -> bool:
        return self.rolled.success


class Threw(Event, frozen=True):
    """Dice that someone rolls into the log, for a creature or with no subject. No rule follows."""

    person: str
    check: str
    """The save or the skill, if any."""
    dice: tuple[Term, ...]
    bonus: tuple[Term, ...] | None
    """None for those who may not know it."""


class RolledInitiative(Event, frozen=True):
    parts: tuple[Term, ...]
    initiative: int


class Hurt(Event, frozen=True):
    """Hit points were lost, or regained if the amount is negative."""

    parts: tuple[Term, ...]
    """The blow, as it comes."""
    defences: tuple[Term, ...]
    """What the victim's own figures, such as hardness, make of the blow."""
    amount: int | None
    """The hit points lost. None for those who may not know the hardness."""
    living: bool
    dice: Dice | None = None
    """What was rolled for the first part, if it is a roll of its own."""
    part: str = ""
    attacker: str | None = None
    blunted: bool = False
    worsened: bool = False
    """Anyone can see that a creature's defences take from a blow, or that a weakness adds to it."""
    temporary: int = 0
    """How much of the amount came off temporary hit points."""
    lent_by: str = ""
    """The effect that lent her those, such as a rage."""

    @property
    def seen_amount(self) -> int:
        """Whoever may not know the hardness sees the blow."""
        return total(self.parts) if self.amount is None else self.amount


class Shift(Word):
    WALKED = auto()
    LEAPT = auto()
    FLEW = auto()
    TELEPORTED = auto()
    PUSHED = auto()
    THROWN = auto()
    SHOVED = auto()
    DRAWN_ALONGSIDE = auto()
    LAID_TO_REST = auto()
    SAILED = auto()
    """A free move that the upper hand gives."""
    STEPPED = auto()
    """Too small a move to speak of, as out of the saddle."""


class Shifted(Sighted, frozen=True):
    """Moved, but not by a vehicle's own steps."""

    how: Shift
    rect: Rect
    feet: int
    pose: Pose | None = None
    swum: int = 0
    """On a walk's last leg, the feet of the whole walk that were swum."""
    by: str = ""
    """Who was in the saddle. She may have left it by the time that this is told."""


class Stopped(Sighted, frozen=True):
    """A sudden stop."""

    speed: int


Plain = Sighted | Private | ForGm | OfDriver | Between
"""The events that are told whole or not at all."""
Told = Plain | Acted | Slid | Met | Attacked | Tried | Threw | RolledInitiative | Hurt
