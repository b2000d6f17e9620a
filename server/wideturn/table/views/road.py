"""What the cards say of the way ahead, so that a driver counts no squares.

It takes a look along the road for each card, so it is asked for, and is no part of a prompt.
"""

from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.model.board import Board
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning import odds
from wideturn.rules.planning.approach import feet_to_cross
from wideturn.rules.planning.barriers import barrier_ahead
from wideturn.rules.planning.reach import Reach
from wideturn.table.views.cards import Amount, Card, Hand, driven
from wideturn.table.views.previews import open_sides
from wideturn.table.views.to_goal import feet_to_goal

_LOOKOUT = 300
"""Feet: a few moves, in which a driver must think of the corner."""
_A_STREET = 60
"""Feet. With less ahead after a turn, it may only have crossed a broad road."""
_STRAIGHT_ON = (Action.ACCELERATE, Action.DECELERATE, Action.KEEP_GOING)


class _Landmark(NamedTuple):
    """The first thing that matters, straight ahead."""

    name: str
    feet: int
    outcome: str
    """Of getting there."""
    stops: bool = False


def with_road(board: Board, declared: Declaration, hand: Hand) -> Hand:
    vehicle = driven(board, declared)
    if declared.altitude not in (None, vehicle.altitude):
        return hand  # What lies ahead at this height says nothing of another.
    mark = _landmark(board, vehicle)

    def told(card: Card) -> Card:
        chosen = Declaration(vehicle=vehicle.id, action=card.action)
        if card.action is Action.TURN and not card.why_not:
            return replace(card, openings=_openings(board, vehicle, chosen))
        if card.why_not or not (mark and card.action in _STRAIGHT_ON):
            return card
        choices = (_toward(board, vehicle, chosen, one, mark) for one in card.choices)
        return replace(card, choices=tuple(choices))

    # A ship goes by 30-ft squares, so this would be at odds with the range on the board.
    ahead = (
        f"{mark.name} in {mark.feet} ft" if mark and not (mark.stops and vehicle.berth) else None
    )
    return replace(hand, cards=[*map(told, hand.cards)], ahead=ahead)


def _landmark(board: Board, vehicle: Vehicle) -> _Landmark | None:
    race, marks = board.setting.race, []
    if feet := feet_to_goal(board, vehicle):
        marks.append(_Landmark("goal", feet, "reaches the goal"))
    if race and vehicle.laps + 1 == race.laps and (feet := feet_to_cross(vehicle, race)):
        marks.append(_Landmark("finish", feet, "crosses the line"))
    within = min((one.feet for one in marks), default=max(_LOOKOUT, 2 * vehicle.speed))
    if barrier := barrier_ahead(board, vehicle, min(within, 4 * _LOOKOUT)):
        return _Landmark(*barrier, "no room ahead", stops=True)
    return min(marks, key=lambda one: one.feet, default=None)


def _toward(
    board: Board, vehicle: Vehicle, declared: Declaration, choice: Amount, mark: _Landmark
) -> Amount:
    if choice.outlook:
        return choice
    leg = odds.prospect(board, vehicle, replace(declared, amount=choice.amount or None), True).leg
    left = mark.feet - leg.step_feet * len(leg.follow(()))
    if left < 0 or not (left or mark.stops):
        if mark.stops and leg.may_swerve and not leg.slide and Reach(leg).clear_of_solids.ends():
            return replace(choice, outlook="must swerve")
        slide = "may slide too far" if mark.stops else "may slide there"
        return replace(choice, outlook=slide if choice.slides else mark.outcome)
    return replace(choice, then=f"{left} ft {'to spare' if mark.stops else f'to the {mark.name}'}")


def _openings(board: Board, vehicle: Vehicle, declared: Declaration) -> str | None:
    sides = open_sides(board, vehicle, odds.prospect(board, vehicle, declared, True).leg)
    if len(sides) != 1 or sides[0].room < _A_STREET:
        return None if sides else "no opening"
    return "open left" if sides[0].left else "open right"
