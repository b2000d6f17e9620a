"""What the cards say of the way ahead, so that a driver counts no squares.

It takes a look along the road for each card, so it is asked for, and is no part of a prompt.
"""

from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.combat.foes import foe_ships
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.steps import Leg
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning import odds
from wideturn.rules.planning.approach import feet_to_cross
from wideturn.rules.planning.barriers import A_STREET, Barrier, barrier_ahead, can_steer_round
from wideturn.rules.planning.corners import Corner, corners, feet_of_next_move
from wideturn.rules.planning.reach import Reach
from wideturn.table.views.cards import Amount, Card, Hand, driven
from wideturn.table.views.closing import pilots_tip, with_gap
from wideturn.table.views.previews import open_sides
from wideturn.table.views.to_goal import feet_to_goal

_LOOKOUT = 300
"""Feet: a few moves, in which a driver must think of the corner."""
_MUST_SWERVE = "must swerve"
_STRAIGHT_ON = (Action.ACCELERATE, Action.DECELERATE, Action.KEEP_GOING)
_PAST = "past the turn"
_CAN_TURN = "can then turn"
_ROOM = "room to turn"


class _Landmark(NamedTuple):
    """The first thing that matters, straight ahead."""

    name: str
    feet: int
    outcome: str
    """Of getting there."""
    stops: bool = False
    dead_end: bool = False
    """No swerve gets past it."""
    foe: bool = False
    """It is a foe's ship, which she may well want to hit."""


def with_road(board: Board, declared: Declaration, hand: Hand) -> Hand:
    vehicle = driven(board, declared)
    if declared.altitude not in (None, vehicle.altitude):
        return hand  # What lies ahead at this height says nothing of another.
    mark = _landmark(board, vehicle)
    sight = min(mark.feet, _lookout(vehicle)) if mark else _lookout(vehicle)
    dead_end = bool(mark and mark.dead_end)
    streets = [] if vehicle.berth else corners(board, vehicle, sight, dead_end)
    hooked = [board.get(Vehicle, id) for id in vehicle.hooked]
    foe = next(iter(hooked or foe_ships(board, vehicle)), None) if vehicle.berth else None
    behind = _behind(board, vehicle, hand)

    def told(card: Card) -> Card:
        chosen = Declaration(vehicle=vehicle.id, action=card.action)
        if card.action is Action.TURN and not card.why_not:
            return replace(card, openings=_openings(board, vehicle, chosen))
        if card.action is Action.MAKE_WAY and card.gist and not foe:
            return replace(card, gist="no foe to hinder")
        if card.action is Action.REVERSE:
            card = _backing_toward(board, vehicle, card, behind) if behind else card
            return _with_safe_default(_backing(card, streets) if dead_end else card)
        if card.why_not or not ((mark or streets or foe) and card.action in _STRAIGHT_ON):
            return card
        choices = (_told(board, vehicle, chosen, one, mark, streets, foe) for one in card.choices)
        card = replace(card, choices=tuple(choices))
        if card.action is Action.KEEP_GOING and card.choices[0].outlook == _MUST_SWERVE:
            card = replace(card, gist=None)  # Which is that it may.
        if card.action is Action.DECELERATE:
            return _braking_for_a_corner(board, vehicle, card)
        return _with_safe_default(card)

    # A ship goes by 30-ft squares, so this would be at odds with the range on the board.
    ahead = (
        f"{mark.name} in {mark.feet} ft" if mark and not (mark.stops and vehicle.berth) else None
    )
    if behind and not vehicle.berth and not (mark and mark.feet <= behind.feet):
        ahead = f"{behind.name} {behind.feet} ft behind"
    cards = [*map(told, hand.cards)]
    return replace(hand, cards=cards, ahead=ahead, tip=pilots_tip(board, vehicle))


def _lookout(vehicle: Vehicle) -> int:
    return max(_LOOKOUT, 2 * vehicle.speed)


def _landmark(board: Board, vehicle: Vehicle) -> _Landmark | None:
    race, marks = board.setting.race, []
    if feet := feet_to_goal(board, vehicle):
        marks.append(_Landmark("goal", feet, "reaches the goal"))
    if race and vehicle.laps + 1 == race.laps and (feet := feet_to_cross(board, vehicle, race)):
        marks.append(_Landmark("finish", feet, "crosses the line"))
    within = min((one.feet for one in marks), default=_lookout(vehicle))
    if barrier := barrier_ahead(board, vehicle, min(within, 4 * _LOOKOUT)):
        near = barrier.feet <= _lookout(vehicle)
        dead_end = near and not can_steer_round(board, vehicle, barrier.feet)
        name, feet = barrier.name, barrier.feet
        if vehicle.berth and barrier.thing in foe_ships(board, vehicle):
            # With no run, she is not offered the roll.
            return _Landmark(name, feet, "rams her" if feet else "hits her", True, foe=True)
        return _Landmark(name, feet, "no room ahead", True, dead_end)
    return min(marks, key=lambda one: one.feet, default=None)


def _told(
    board: Board,
    vehicle: Vehicle,
    declared: Declaration,
    choice: Amount,
    mark: _Landmark | None,
    streets: list[Corner],
    foe: Vehicle | None,
) -> Amount:
    if choice.outlook:
        return choice
    leg = odds.prospect(board, vehicle, replace(declared, amount=choice.amount or None), True).leg
    gone = leg.step_feet * len(leg.follow(()))
    if mark and mark.foe and gone > mark.feet:
        return replace(choice, outlook="may hit her" if choice.slides else mark.outcome)
    if mark and mark.foe and gone == mark.feet > 0 and not choice.slides:
        return replace(choice, outlook="no ram yet")
    choice = _toward(leg, gone, choice, mark) if mark else choice
    if choice.outlook or choice.slides:
        return choice
    if foe and (not mark or mark.foe):
        return with_gap(board, vehicle, foe, leg, choice)
    ahead = [one for one in streets if one.last >= gone]
    then = gone + feet_of_next_move(board, vehicle, gone, choice.speed) if ahead else 0
    if reached := [one for one in ahead if one.first <= then]:
        return replace(choice, then=f"{_CAN_TURN}{_side(reached)}")
    if ahead and (missed := [one for one in streets if 0 <= one.last < gone]):
        return replace(choice, then=f"{_PAST}{_side(missed)}")
    if ahead and not (mark and not mark.stops):
        nearest = [one for one in ahead if one.first == ahead[0].first]
        return replace(choice, then=f"{ahead[0].first - gone} ft to a turn{_side(nearest)}")
    if not ahead and (passed := [one for one in streets if one.last >= 0]):
        if mark and mark.dead_end:
            return replace(choice, outlook=_PAST, then=None, trapped=True)
        return replace(choice, then=choice.then or f"{_PAST}{_side(passed)}")
    return choice


def _side(streets: list[Corner]) -> str:
    """It follows "turn", and is left out at a crossroads."""
    sides = {" left" if one.left else " right" for one in streets}
    return "" if len(sides) > 1 else sides.pop()


def _with_safe_default(card: Card) -> Card:
    """The greatest speed is preselected, unless it leads into a dead end and another does not."""
    safe = [one.amount for one in card.choices if not one.trapped]
    if card.action not in (Action.ACCELERATE, Action.REVERSE) or card.preferred:
        return card
    return replace(card, preferred=max(safe)) if 0 < len(safe) < len(card.choices) else card


def _braking_for_a_corner(board: Board, vehicle: Vehicle, card: Card) -> Card:
    """With a corner next, the least braking that makes its Turn as easy as it gets."""
    easiest = odds.turn_dc(board, vehicle, FEET)
    if card.preferred or odds.turn_dc(board, vehicle, vehicle.speed) == easiest:
        return card
    enough = (
        one.amount
        for one in card.choices
        if (one.then or "").startswith(_CAN_TURN)
        and odds.turn_dc(board, vehicle, one.speed) == easiest
    )
    return replace(card, preferred=min(enough, default=None))


def _behind(board: Board, vehicle: Vehicle, hand: Hand) -> Barrier | None:
    """What it would back into, in this move or the next."""
    backing = [one for card in hand.cards if card.action is Action.REVERSE for one in card.choices]
    return barrier_ahead(board, vehicle, 2 * backing[-1].amount, backward=True) if backing else None


def _backing_toward(board: Board, vehicle: Vehicle, card: Card, behind: Barrier) -> Card:
    def told(choice: Amount) -> Amount:
        declared = Declaration(vehicle=vehicle.id, action=card.action, amount=choice.amount or None)
        leg = odds.prospect(board, vehicle, declared, True).leg
        if (left := behind.feet - leg.step_feet * len(leg.follow(()))) >= 0:
            return replace(choice, outlook=f"{left} ft to spare")
        if Reach(leg).clear_of_solids.ends():
            return replace(choice, outlook=_MUST_SWERVE)
        return replace(choice, outlook="no room behind", trapped=True)

    return replace(card, choices=tuple(map(told, card.choices)))


def _backing(card: Card, streets: list[Corner]) -> Card:
    """Out of a dead end. It must then roll a square before it can turn."""
    if card.why_not or not streets or any(one.last >= FEET for one in streets):
        return card

    def told(choice: Amount) -> Amount:
        regained = [one for one in streets if one.last + choice.amount >= FEET]
        if not regained or choice.trapped or choice.outlook == _MUST_SWERVE:
            return choice
        return replace(choice, outlook=f"{_ROOM}{_side(regained)}")

    choices = tuple(map(told, card.choices))
    roomy = (one.amount for one in choices if (one.outlook or "").startswith(_ROOM))
    return replace(card, choices=choices, preferred=min(roomy, default=None))


def _toward(leg: Leg, gone: int, choice: Amount, mark: _Landmark) -> Amount:
    left = mark.feet - gone
    if left < 0 or not (left or mark.stops):
        steers = mark.stops and not mark.dead_end and leg.may_swerve and not leg.slide
        if steers and Reach(leg).clear_of_solids.ends():
            return replace(choice, outlook=_MUST_SWERVE)
        if choice.slides:
            return replace(choice, outlook="may slide too far" if mark.stops else "may slide there")
        return replace(choice, outlook=mark.outcome, trapped=mark.stops and not mark.foe)
    return replace(choice, then=f"{left} ft {'to spare' if mark.stops else f'to the {mark.name}'}")


def _openings(board: Board, vehicle: Vehicle, declared: Declaration) -> str | None:
    sides = open_sides(board, vehicle, odds.prospect(board, vehicle, declared, True).leg)
    if len(sides) != 1 or sides[0].room < A_STREET:
        return None if sides else "no opening"
    return "open left" if sides[0].left else "open right"
