"""The events that hold no roll. Each has one sentence in `table/log/phrases.py`."""

from wideturn.rules.engine.events import Between, ForGm, OfDriver, Private, Sighted
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.objective import Ending

# The game and its turns


class RoundBegan(Sighted, frozen=True):
    round: int


class Started(Sighted, frozen=True):
    pass


class Mended(ForGm, frozen=True):
    """An edit has changed the goal or a tactic too."""

    text: str


class InitiativeCalled(Sighted, frozen=True):
    pass


class Ended(Sighted, frozen=True):
    """The goal was met or lost."""

    ending: Ending


class DroveOn(Sighted, frozen=True):
    pass


class PlayedOn(Sighted, frozen=True):
    pass


class Waited(Sighted, frozen=True):
    readies: bool


class SteppedIn(Sighted, frozen=True):
    pass


class WentOver(Private, frozen=True):
    """She did more than her actions pay for."""


class LostTurn(Sighted, frozen=True):
    condition: str


class Appeared(Sighted, frozen=True):
    pass


# Driving


class ChangedMode(Sighted, frozen=True):
    mode: str


class ChangedAltitude(Sighted, frozen=True):
    altitude: int
    climbs: bool


class Misfired(Sighted, frozen=True):
    pass


class LostWay(Sighted, frozen=True):
    speed: int


class Scraped(Sighted, frozen=True):
    pass


class Balked(Sighted, frozen=True):
    pass


class Swerved(Sighted, frozen=True):
    side: str


class ReinedIn(Sighted, frozen=True):
    speed: int


class RanAground(Sighted, frozen=True):
    afloat: bool


class Lapped(Sighted, frozen=True):
    lap: int


class Finished(Sighted, frozen=True):
    place: int
    hero: str = ""
    """The id of its driver, if she is to be named with it."""


# The reins and the team


class LostDriver(OfDriver, frozen=True):
    pass


class SatOut(OfDriver, frozen=True):
    speed: int = 0


class BroughtSkill(Private, frozen=True):
    skill: int | None
    feats: tuple[str, ...]


class TookReins(Sighted, frozen=True):
    vehicle: str


class TeamFell(Sighted, frozen=True):
    pullers: tuple[tuple[str, str], ...] = ()
    """The name of each that cannot pull, and why."""


class TeamRose(Sighted, frozen=True):
    pass


class TeamLost(Sighted, frozen=True):
    pass


class SetLoose(Sighted, frozen=True):
    by: str | None


# Damage, and what follows


class ChangedState(Sighted, frozen=True):
    state: str


class PartChangedState(Sighted, frozen=True):
    part: str
    state: str


class Slowed(Sighted, frozen=True):
    speed: int


class Overturned(Sighted, frozen=True):
    pass


class Sinking(Sighted, frozen=True):
    rounds: int


class Sank(Sighted, frozen=True):
    pass


class BeganToFall(Sighted, frozen=True):
    pass


class Dropped(Sighted, frozen=True):
    altitude: int


class Retyped(Private, frozen=True):
    """The GM typed other hit points. The difference of two figures is no blow to be seen."""

    lost: int


# On foot and in the saddle


class FellProne(Sighted, frozen=True):
    afloat: bool = False


class StoodUp(Sighted, frozen=True):
    afloat: bool = False


class WentOverTheSide(Sighted, frozen=True):
    deck: str = ""
    """The id of another, in plain sight, that she lands on."""


class Reloaded(Sighted, frozen=True):
    pass


class Withdrew(Sighted, frozen=True):
    pass


class Provoked(Sighted, frozen=True):
    foes: tuple[str, ...]
    """The ids of those, all in plain sight, who may make an attack of opportunity."""
    why: str = ""


class Shook(Between, frozen=True):
    """To wake a sleeper, who is one of a team if the target is a vehicle."""

    puller: bool = False


class Climbed(Sighted, frozen=True):
    over: str


class Leapt(Sighted, frozen=True):
    """She sets out to leap, climb aboard or get off. What it causes tells the rest."""


class Boarded(Sighted, frozen=True):
    deck: str
    afloat: bool = False
    """She was in the water."""


class Splashed(Sighted, frozen=True):
    """A missed leap ends in deep water, so far from where it began."""

    feet: int


class GotOff(Sighted, frozen=True):
    pass


class LandedOff(Sighted, frozen=True):
    pass


class Flew(Sighted, frozen=True):
    feet: int
    altitude: int
    deck: str
    """The one that she has landed on, if any."""


class Floated(Sighted, frozen=True):
    """She comes down gently, since what let her fly has ended."""


class Fell(Sighted, frozen=True):
    feet: int


class LandedOn(Sighted, frozen=True):
    deck: str


class PushedOff(Sighted, frozen=True):
    cargo: str


class RaisedMount(Sighted, frozen=True):
    mount: str


class Mounted(Sighted, frozen=True):
    mount: str


class Dismounted(Sighted, frozen=True):
    pass


class Unseated(Sighted, frozen=True):
    mount: str = ""
    """Named if it is the mount that has gone down."""


# Attacks and effects


class BeganFullAttack(Between, frozen=True):
    """The blows that it causes tell the rest."""


class Affected(Sighted, frozen=True):
    """A piece has gained an effect."""

    effect: str
    rounds: int | None
    puller: str = ""
    conditions: tuple[str, ...] = ()
    """The words for those that it brings."""


class Relieved(Sighted, frozen=True):
    """An effect has ended."""

    effect: str
    puller: str = ""
    conditions: tuple[str, ...] = ()
    """The words for those that end with it."""


class Recurred(Sighted, frozen=True):
    """An effect acts again."""

    effect: str
    puller: str = ""


class ChangedCondition(Sighted, frozen=True):
    condition: str
    gained: bool
    puller: str = ""


class ChangedSwitch(Private, frozen=True):
    effect: str
    kept: bool


class GainedTemporary(Private, frozen=True):
    granted: int
    points: int
    """The temporary hit points that she has now."""


class Warded(Sighted, frozen=True):
    effect: str
    power: str
    puller: str = ""


class Unaffected(Sighted, frozen=True):
    """A power reaches her, and has no hold on her."""

    power: str
    puller: str = ""


class LostImage(Sighted, frozen=True):
    """A blow takes one of her doubles in her place."""

    left: int


class Shrugged(Private, frozen=True):
    """She does not gain a condition that she is immune to."""

    condition: str
    puller: str = ""


class Strained(Sighted, frozen=True):
    """She has taken a standard action at 0 hit points."""


# Powers, and what they leave


class UsedPower(Sighted, frozen=True):
    """What it causes tells the rest."""

    power: str
    spell: bool
    by_hand: bool = False
    gist: str = ""
    early: bool = False
    """By the book it would come a round later."""


class LeftToTheGm(Sighted, frozen=True):
    """A power that is played by hand has taken hold."""

    power: str
    puller: str = ""


class Spread(Sighted, frozen=True):
    """A power has gone off, over these squares if it has an area."""

    blocks: tuple[Rect, ...]
    look: str
    """Its energy, if it has one."""


class ChangedPowers(Private, frozen=True):
    how: str
    power: str


class Recharging(Private, frozen=True):
    power: str
    rounds: int


class Conjured(Sighted, frozen=True):
    """A hazard or a wall has appeared."""

    deck: str


class Caught(Sighted, frozen=True):
    hazard: str


class HeldFast(Sighted, frozen=True):
    pass


class Freed(Sighted, frozen=True):
    pass


class CutAway(Sighted, frozen=True):
    """A hazard that held someone, once the fight is over."""


class Faded(Sighted, frozen=True):
    pass


# Ships


class Fired(Between, frozen=True):
    bank: str
    gunner: str = ""
    """Whoever fires it, unless it is the crew or she is hidden."""
    bearing: str = ""
    """The end beyond which the target of a bank on its side lies, if any: "bow" or "stern"."""
    own_turn: bool = False
    """She fires it on her own turn, as a standard action. On the vehicle's it takes none."""
    swivelled: bool = False
    """It stands fore or aft, and has turned to one side."""


class BrokeEngines(Sighted, frozen=True):
    count: int


class Exploded(Sighted, frozen=True):
    engine: str


class Parted(Between, frozen=True):
    pass
