"""What happens between ships. Each has one sentence in `table/log/sea_phrases.py`."""

from wideturn.rules.engine.events import Between, Private, Sighted


class InIrons(Sighted, frozen=True):
    speed: int


class Pressed(Between, frozen=True):
    """The target must answer a Make Way."""


class Contested(Sighted, frozen=True):
    """The pilots have rolled against each other. The rolls that it causes tell the rest."""


class WonUpperHand(Contested, frozen=True):
    moves: int


class MissedUpperHand(Contested, frozen=True):
    """The best roll is no use: it ties, or its ship is crippled."""

    tied: bool


class LeftOut(Sighted, frozen=True):
    """A ship does not roll for the upper hand."""

    why: str
    nobody: bool
    """Nor does any other."""


class Chased(Contested, frozen=True):
    quarry: str
    caught: bool


class SetOut(Sighted, frozen=True):
    """Where the pursuit has left the pursuer."""

    quarry: str
    feet: int
    bearing: str
    heading: str
    wind: str

    @property
    def overshot(self) -> bool:
        """The bearing has put her ahead of her quarry."""
        return self.heading in self.bearing


class Repositioned(Sighted, frozen=True):
    """A free move of the upper hand."""

    way: str
    turns: bool
    into_irons: bool = False


class Hooked(Between, frozen=True):
    """The other pilot has taken the grapples willingly."""


class MadeFast(Between, frozen=True):
    pass


class CrewKeptBusy(Sighted, frozen=True):
    """Her first boarder is aboard, and would wonder why none of the crew comes for her."""


class Veered(Sighted, frozen=True):
    """A catapult's shot has missed its square."""

    feet: int
    way: str


class CaughtFire(Sighted, frozen=True):
    pass


class Burned(Sighted, frozen=True):
    pass


class LostCrew(Private, frozen=True):
    count: int
    left: int


class CrewFell(Sighted, frozen=True):
    """Anyone can see that some have."""


class Taken(Sighted, frozen=True):
    by: str
    """A side."""
    struck: bool
    """She gave up while an officer still stood."""
