"""What each condition changes and forbids. A new one is one row of `Condition`."""

from enum import IntEnum, auto
from typing import Any, NamedTuple, Self

from wideturn.rules.model.fields import Word
from wideturn.rules.model.modifiers import Stat, StatModifier, Style


class Actions(IntEnum):
    """How much of a turn a creature has."""

    NOTHING = auto()
    ONE_MOVE = auto()
    ONE_ACTION = auto()
    WHOLE_TURN = auto()


class Hindrance(NamedTuple):
    """What one condition does."""

    name: str
    modifiers: tuple[StatModifier, ...] = ()
    allows: Actions = Actions.WHOLE_TURN
    off_guard: bool = False
    """She loses her nimbleness and dodge bonuses, and makes no attack of opportunity."""
    unready: bool = False
    """That is all that ails her, so Combat Reflexes lets her make one."""
    helpless: bool = False
    """A manoeuvre needs no roll, her Reflex loses her nimbleness, and she has no evasion."""
    half_speed: bool = False
    cannot_run: bool = False
    rooted: bool = False
    cannot_step_aside: bool = False
    blind: bool = False
    """Every target has total concealment from her."""
    wayward: bool = False
    """No tactic plays her."""
    flees: bool = False
    """Her tactic gives way to getting clear of her foes."""
    unseen: bool = False
    """Whoever she attacks is flat-footed against her."""


def _all(value: int, *stats: Stat) -> tuple[StatModifier, ...]:
    return tuple(StatModifier(stat, value) for stat in stats)


def _in(style: Style, stat: Stat, value: int) -> StatModifier:
    return StatModifier(stat, value, only=style)


_SHAKEN = _all(-2, Stat.ATTACK, Stat.FORTITUDE, Stat.REFLEX, Stat.WILL, Stat.SKILLS)
_ENTANGLED = Hindrance(
    "Entangled",
    (
        _in(Style.MELEE, Stat.ATTACK, -2),
        _in(Style.RANGED, Stat.ATTACK, -4),
        *_all(-2, Stat.REFLEX, Stat.AGILITY, Stat.AC),
    ),
    half_speed=True,
    cannot_run=True,
    cannot_step_aside=True,
)
_HELPLESS = Hindrance(
    "Helpless",
    (*_all(-5, Stat.REFLEX, Stat.AC), _in(Style.MELEE, Stat.AC, -4)),
    Actions.NOTHING,
    off_guard=True,
    helpless=True,
    cannot_step_aside=True,
)
_FATIGUE = (
    *_all(-1, Stat.ATTACK, Stat.AC, Stat.REFLEX, Stat.AGILITY),
    _in(Style.MELEE, Stat.DAMAGE, -1),
)
_PRONE = (
    _in(Style.MELEE, Stat.ATTACK, -4),
    _in(Style.MELEE, Stat.AC, -4),
    _in(Style.RANGED, Stat.AC, 4),
)


_ROWS: dict[str, Hindrance] = {}


class Condition(Word):
    def __new__(cls, *row: Any) -> Self:
        """A row's name gives the word that is stored: "Flat-footed" is `flat_footed`."""
        hindrance = Hindrance(*row)
        word = hindrance.name.lower().replace("-", "_").replace(" ", "_")
        member = str.__new__(cls, word)
        member._value_, _ROWS[word] = word, hindrance
        return member

    @property
    def hindrance(self) -> Hindrance:
        return _ROWS[self]

    # Rows that share their modifiers are one condition by several names, and count once.
    ASLEEP = _HELPLESS._replace(name="Asleep")
    BLINDED = Hindrance(
        "Blinded",
        (*_all(-4, Stat.AGILITY), *_all(-2, Stat.AC)),
        off_guard=True,
        half_speed=True,
        cannot_run=True,
        blind=True,
    )
    CHARMED = Hindrance("Charmed", wayward=True)
    CONFUSED = Hindrance("Confused", cannot_step_aside=True, wayward=True)
    DAZED = Hindrance("Dazed", allows=Actions.NOTHING, cannot_step_aside=True)
    ENTANGLED = _ENTANGLED
    FATIGUED = Hindrance("Fatigued", _FATIGUE, cannot_run=True)
    FLAT_FOOTED = Hindrance("Flat-footed", off_guard=True, unready=True, cannot_step_aside=True)
    FRIGHTENED = Hindrance("Frightened", _SHAKEN, flees=True)
    HELD = _ENTANGLED._replace(name="Held", rooted=True)
    HELPLESS = _HELPLESS
    INVISIBLE = Hindrance(
        "Invisible", (*_all(2, Stat.ATTACK), *_all(50, Stat.CONCEALMENT)), unseen=True
    )
    NAUSEATED = Hindrance("Nauseated", allows=Actions.ONE_MOVE)
    PARALYZED = _HELPLESS._replace(name="Paralyzed")
    PRONE = Hindrance("Prone", _PRONE, cannot_step_aside=True)
    SHAKEN = Hindrance("Shaken", _SHAKEN)
    SICKENED = Hindrance("Sickened", (*_SHAKEN, *_all(-2, Stat.DAMAGE)))
    STAGGERED = Hindrance("Staggered", allows=Actions.ONE_ACTION)
    STUNNED = Hindrance(
        "Stunned", _all(-2, Stat.AC), Actions.NOTHING, off_guard=True, cannot_step_aside=True
    )


DISABLED = Hindrance("At 0 hit points", allows=Actions.ONE_ACTION, half_speed=True)
DYING = _HELPLESS._replace(name="Dying")
