"""Leaping aboard a vehicle, and off one."""

import math
from enum import auto
from typing import NamedTuple

from wideturn.rules.combat.aboard import set_down
from wideturn.rules.combat.effects import give_effect
from wideturn.rules.combat.falling import borne_at, fall, fall_from
from wideturn.rules.combat.hazards import land
from wideturn.rules.combat.saves import acrobatics, saving_throw
from wideturn.rules.engine import sea_book
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Attempt, Shift, Shifted, Tried
from wideturn.rules.engine.happenings import Boarded, GotOff, Leapt, Splashed
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.effect import Effect, SaveKind
from wideturn.rules.model.fields import Word, first_reason, refuse
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.parts import WHOLE
from wideturn.rules.model.scene import Terrain
from wideturn.rules.model.space import CLEARANCE, free_ground, in_plain_way, is_solid
from wideturn.rules.model.terms import Term, terms
from wideturn.rules.model.vehicle import Vehicle

HANG_ON_DC = 20
NEAR_MISS = 4
BOARDING = Effect(name="Boarding", conditions=(Condition.FLAT_FOOTED,), rounds=1)


class Landing(Word):
    ABOARD = auto()
    HANGS_ON = auto()
    FALLS = auto()
    GETS_OFF = auto()


class Leap(NamedTuple):
    creature: Creature
    start: Rect
    end: Rect
    deck: Vehicle | None
    """None when she is getting off."""
    running: bool = True

    def feet(self, board: Board) -> int:
        rise = max(self.deck.altitude - board.altitude(self.creature), 0) if self.deck else 0
        return Gap.between(self.start, self.end, rise).feet(board.options)

    def fall(self, board: Board) -> int:
        """What she falls if she gets off, or misses."""
        return fall_from(board, self.creature)

    def missed(self, board: Board) -> Rect:
        """Where a miss leaves her. Between hulls that touch, she comes up by her own."""
        place = free_ground(board, self.end, self.creature, self._falls_short)
        if self.creature.aboard and self.feet(board) <= FEET and _is_deep(board, place):
            return free_ground(board, self.start, self.creature, self._falls_short)
        return place

    def _falls_short(self, place: Rect) -> bool:
        """Whether it is not across the deck from her: a miss does not clear what she leapt at."""
        if self.deck is None:
            return True
        hull, start = self.deck.hull, self.start
        return all(
            ours * its >= 0 for ours, its in zip(_off(hull, start), _off(hull, place), strict=True)
        )

    def risks_a_swim(self, board: Board) -> bool:
        return not board.is_afloat(self.creature) and _is_deep(board, self.missed(board))


def _off(hull: Rect, place: Rect) -> tuple[int, int]:
    """On which side of it that lies, east and south: 1, -1, or 0 where it is level with it."""
    return (
        (place.x >= hull.x + hull.width) - (place.x + place.width <= hull.x),
        (place.y >= hull.y + hull.height) - (place.y + place.height <= hull.y),
    )


def is_caught_boarding(creature: Creature, deck: Vehicle | None) -> bool:
    wary = all(one in creature.immune for one in BOARDING.conditions)
    return bool(deck and deck.berth and deck.is_foe_of(creature)) and not wary


def _is_deep(board: Board, place: Rect) -> bool:
    return board.setting.terrain_at(place) is Terrain.WATER


def why_not_leap(board: Board, leap: Leap) -> str | None:
    creature, _, end, deck, _ = leap
    altitude, feet = board.altitude(creature), leap.feet(board)
    too_far = f"The gap to jump is {feet} ft, and {creature.title} can leap {creature.speed_now}"
    there = in_plain_way(board, end, deck.altitude if deck else 0)
    return first_reason(
        (not creature.can_act, f"{creature.title} cannot act"),
        (creature.held, f"{creature.title} is held fast"),
        (feet > creature.speed_now, too_far),
        (deck and deck.altitude > altitude + CLEARANCE, "That deck is too far overhead"),
        (any(map(is_solid, there)), "Something solid is there"),
    )


def leap_check(board: Board, leap: Leap) -> Check | None:
    """None when she gets off, or can just climb aboard."""
    speed, gap = borne_at(board, leap.creature), leap.feet(board) - FEET
    if leap.deck is None or (gap <= 0 and not speed and not leap.deck.speed):
        return None
    gap, faster = max(gap, FEET), abs(leap.deck.speed - speed)
    # A horse that looks to be standing on the board still has the speed of its latest move.
    mount = board.mount_of(leap.creature)
    rode = f", as {mount.title} last went {mount.pace} ft" if mount else ""
    against = terms(
        ("For the gap" + " to a free square" * (gap > FEET), gap, True),
        ("No run-up", gap, not leap.running),
        (f"Speeds {faster} ft apart{rode}", 5 * math.ceil(faster / 30), faster),
    )
    jumping = terms(("Jumping", leap.creature.jumping, leap.creature.jumping))
    return Check((*acrobatics(leap.creature), *jumping), against)


def take_leap(play: Play, leap: Leap) -> Landing:
    refuse("leap", why_not_leap(play.board, leap))
    crosses = leap.deck and leap.deck.berth and not leap_check(play.board, leap)
    rule = sea_book.CROSSING if crosses else Rule.JUMP
    with play.because(play.tell(Leapt(rule, leap.creature.id))):
        return _leap(play, rule, leap)


def _leap(play: Play, rule: str, leap: Leap) -> Landing:
    board, (creature, _, end, deck, _) = play.board, leap
    landing, afloat = Landing.ABOARD if deck else Landing.GETS_OFF, board.is_afloat(creature)
    if check := leap_check(board, leap):
        landing = _roll(play, creature, check, deck)
    if deck and landing is not Landing.FALLS:
        drop = board.altitude(creature) - deck.altitude
    else:
        deck, drop = None, leap.fall(board)
        end = leap.missed(board) if landing is Landing.FALLS else end
    play.tell(Shifted(rule, creature.id, Shift.LEAPT, end, leap.feet(board)))
    if landing is Landing.GETS_OFF:
        play.tell(GotOff(Rule.JUMP, creature.id))
    elif deck and not check:
        play.tell(Boarded(rule, creature.id, deck.id, afloat))
    elif landing is Landing.FALLS and _is_deep(board, end) and not afloat:
        feet = Gap.between(leap.start, end).feet(board.options)
        play.tell(Splashed(Rule.JUMP, creature.id, feet))
    set_down(play, Rule.JUMP, creature, end, deck)
    if is_caught_boarding(creature, deck):
        give_effect(play, creature, WHOLE, BOARDING)
    if landing in (Landing.HANGS_ON, Landing.FALLS):
        play.knock_prone(Rule.JUMP, creature)
    fall(play, creature, drop)
    land(play, creature)
    return landing


def _roll(play: Play, creature: Creature, check: Check, deck: Vehicle | None) -> Landing:
    rolled = play.decide(play.d20(Purpose.CHECK, check, creature, "the leap"))
    play.tell(Tried(Rule.JUMP, creature.id, Attempt.LEAP, rolled, about=deck.id if deck else ""))
    if rolled.success:
        return Landing.ABOARD
    if check.dc - rolled.total > NEAR_MISS:
        return Landing.FALLS
    save = saving_throw(play.board, creature, SaveKind.REFLEX, Term("Hanging on", HANG_ON_DC))
    rolled = play.d20(Purpose.SAVE, save, creature, "hanging on")
    play.tell(Tried(Rule.JUMP, creature.id, Attempt.HANG_ON, rolled))
    return Landing.HANGS_ON if rolled.success else Landing.FALLS
