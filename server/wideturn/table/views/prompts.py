"""What the table is waiting for, and from whom."""

from typing import Any

from wideturn.rules.collision.resting import Rest
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.course import Path
from wideturn.rules.engine.dice import total
from wideturn.rules.engine.questions import Choice, Purpose, Question, Roll
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import walking_feet
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.initiative import Turn
from wideturn.table.commands.editing import driving_seat
from wideturn.table.commands.refereeing import open_check
from wideturn.table.state import State
from wideturn.table.views.cards import hand
from wideturn.table.views.plan import Sketch, plan

View = dict[str, Any]

_WAITING: View = {"kind": "wait", "seats": []}
"""All that players learn of a question or a turn that is the GM's secret."""


def prompt(state: State, gm: bool) -> View | None:
    if state.live and state.live.question:
        return _question(state, state.live.question, gm)
    return _turn(state, state.turn, gm) if state.turn else None


def _turn(state: State, turn: Turn, gm: bool) -> View:
    board, clock = state.board, state.game.clock
    members = [member for member in turn.members if gm or not board.hides(member)]
    if not members:
        return _WAITING
    owners = (state.roster.owner(board, member) for member in members)
    view = {
        "key": f"turn {clock.serial}",
        "seats": list(dict.fromkeys(seat.id for seat in owners if seat)),
        "subject": members[0].id,
    }
    vehicle = turn.vehicle
    if vehicle and vehicle.id not in clock.moved:
        declared = Declaration(vehicle=vehicle.id, action=Action.UNCONTROLLED)
        known = gm or state.roster.shows_figures(board, vehicle)
        cards = state.once("hand", declared, lambda: hand(board, declared))
        return view | {"kind": "action", "hand": cards if known else None}
    driver = board.driver(vehicle) if vehicle else None
    walkers = [m.id for m in (*members, driver) if isinstance(m, Creature) and (gm or not m.hidden)]
    return view | {
        "kind": "walk",
        "walkers": walkers,
        "walked": [spot[0] for spot in clock.origins if spot[0] in walkers],
        "empty_seat": _empty_seat(board, members[0]) if len(walkers) == 1 else None,
    }


def _empty_seat(board: Board, walker: Vehicle | Creature) -> View | None:
    """The reins of a driverless vehicle that a driver on foot can walk to."""
    if not isinstance(walker, Creature) or walker.aboard or walker.driving is None:
        return None
    for vehicle in board.every(Vehicle):
        seat = driving_seat(vehicle)[:2]
        near = walking_feet(board, (walker.x, walker.y), seat) <= walker.speed
        if near and not (vehicle.driver or vehicle.wrecked or vehicle.hidden or vehicle.altitude):
            return {"vehicle": vehicle.id, "square": seat}
    return None


def _question(state: State, question: Question[Any], gm: bool) -> View:
    board = state.board
    if not gm and (is_secret(board, question) or isinstance(question, Rest)):
        return _WAITING
    assert state.live
    seat = asked_seat(state.roster, board, question)
    view: View = {
        # One move can ask the same thing twice, and each time is a new question.
        "key": f"{state.game.clock.serial} {len(state.live.answers)} {question.key}",
        "seats": [seat.id] if seat else [],
        "subject": question.who,
        "text": question.prompt,
    }
    match question:
        case Roll(dice=dice, check=check):
            view |= {"kind": "roll", "dice": str(dice), "totals": (dice.totals[0], dice.totals[-1])}
            if check:
                secret = question.purpose is Purpose.MANEUVER and not gm
                shown = not secret or all(
                    state.roster.shows_figures(board, board.things[id]) for id in question.about
                )
                view |= {"bonus": total(check.bonus), "dc": check.dc if shown else None}
        case Path():
            check_made = open_check(state.live)
            if check_made and check_made.overruled:
                view["key"] += " overruled"  # What was drawn for the old result may not fit.
            view |= {
                "kind": "path",
                "plan": plan(state, Sketch(), gm),
                "success": check_made.success if check_made else None,
            }
        case Choice():
            view |= {"kind": "choice", "options": question.options}
        case Rest():
            rig = board.get(Vehicle, question.vehicle).rig
            places = [{"pose": pose, "rect": rig.rect(pose)} for pose in question.places]
            view |= {
                "kind": "rest",
                "subject": question.vehicle,
                "area": question.area,
                "places": places,
            }
    return view
