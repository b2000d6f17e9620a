"""The rules that a log line can cite. An act can also `cite` one of its own."""

from enum import StrEnum, auto

from msgspec import Struct


class Rule(StrEnum):
    CHECK = auto()
    ACCELERATE = auto()
    DECELERATE = auto()
    KEEP_GOING = auto()
    TURN = auto()
    REVERSE = auto()
    UNCONTROLLED = auto()
    MAGIC = auto()
    MISFIRE = auto()
    SLIDE = auto()
    STEPS = auto()
    STANDARD_TURN = auto()
    WIDE_TURN = auto()
    RESTING_PLACE = auto()
    OVERLAP = auto()
    RAM = auto()
    OVERRUN = auto()
    STEP_ASIDE = auto()
    BULL_RUSH = auto()
    BALK = auto()
    TEAM = auto()
    DAMAGE = auto()
    SINKING = auto()
    FALLING = auto()
    SUDDEN_STOP = auto()
    REINS = auto()
    WALK = auto()
    JUMP = auto()
    MODE = auto()
    ALTITUDE = auto()
    ACTIONS = auto()
    ATTACK = auto()
    FULL_ATTACK = auto()
    COUP_DE_GRACE = auto()
    DYING = auto()
    ENERGY = auto()
    CONDITION = auto()
    EFFECT = auto()
    POWER = auto()
    FLIGHT = auto()
    CARGO = auto()
    PARTS = auto()
    OPPORTUNITY = auto()
    CUT_LOOSE = auto()
    MOUNT = auto()
    WIND = auto()
    CURRENT = auto()
    GROUND = auto()
    HAZARD = auto()
    SIEGE = auto()
    GRAPPLE = auto()
    INITIATIVE = auto()
    RACE = auto()
    GOAL = auto()
    TACTIC = auto()
    GM = auto()
    CARD = auto()
    DICE = auto()


class Citation(Struct, frozen=True):
    title: str
    source: str
    text: str
    ruling: str = ""


OURS = "Not in the book"


def chapter_4(section: str) -> str:
    return f"Ultimate Combat, chapter 4, {section}"
