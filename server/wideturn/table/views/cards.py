"""The six action cards, and where each would lead."""

from typing import Any

from msgspec.structs import replace

from wideturn.rules.driving import actions
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.modes import why_not_mode
from wideturn.rules.model.board import Board
from wideturn.rules.model.vehicle import Propulsion, Travels, Vehicle
from wideturn.rules.planning import odds
from wideturn.rules.planning.reach import Reach
from wideturn.table.commands.deeds import as_driven
from wideturn.table.views.plan import lit_squares

View = dict[str, Any]

_EFFECTS = {
    Action.ACCELERATE: ("Speeds up, may swerve", "Same speed, straight"),
    Action.DECELERATE: ("Slows, may swerve", "Same speed, may swerve"),
    Action.KEEP_GOING: ("May swerve", "Straight only"),
    Action.TURN: ("Turns once, may swerve", "No turn, may swerve"),
    Action.REVERSE: ("Backs up, may swerve", "Stays put"),
    Action.UNCONTROLLED: ("Straight on", ""),
}


def hand(board: Board, declared: Declaration) -> View:
    """The cards for these settings. The declaration's own action and amount play no part."""
    vehicle = as_driven(board, declared)
    own = board.get(Vehicle, declared.vehicle)
    return {
        "cards": [
            _card(board, vehicle, replace(declared, action=action, amount=None))
            for action in Action
        ],
        "modes": [{"name": mode.name, "why_not": why_not_mode(own, mode)} for mode in own.modes],
        "mode": vehicle.mode.name if vehicle.mode else None,
        "flies": vehicle.travels is Travels.AIR,
    }


def _card(board: Board, vehicle: Vehicle, declared: Declaration) -> View:
    action = declared.action
    card: View = {
        "action": action,
        "label": action.label,
        "cost": actions.cost(action, board.driver(vehicle)),
        "why_not": actions.why_not(board, vehicle, action),
    }
    if card["why_not"]:
        return card
    if check := actions.check_for(board, vehicle, declared):
        takes_ten = actions.ten_is_enough(board, check)
        chance = 1 if takes_ten else check.chance
        card |= {"dc": check.dc, "against": check.against, "bonus": check.bonus}
        card["takes_ten"] = takes_ten
        if board.options.odds:
            card["chance"] = chance if declared.verdict is None else float(declared.verdict)
    amounts = actions.amounts(vehicle, action) or [0]
    card["choices"] = [_choice(board, vehicle, action, amount) for amount in amounts]
    card["effects"] = _EFFECTS[action]
    return card


def _choice(board: Board, vehicle: Vehicle, action: Action, amount: int) -> View:
    outcome = actions.outcome(vehicle, action, amount, success=True)
    choice: View = {"amount": amount, "speed": outcome.speed, "slides": outcome.slides}
    if board.options.odds and outcome.speed and amount:
        if not vehicle.moved_by(Propulsion.MAGIC):
            choice["turn_dc"] = odds.turn_dc(board, vehicle, outcome.speed)
        choice["stopping"] = odds.stopping_distance(board, vehicle, outcome.speed)
    return choice


def preview(board: Board, declared: Declaration) -> View:
    """Where success and failure each lead."""
    vehicle = as_driven(board, declared)
    check = actions.check_for(board, vehicle, declared)
    can_fail = check is not None and not actions.ten_is_enough(board, check)
    return {
        "success": _prospect(board, vehicle, declared, True),
        "failure": _prospect(board, vehicle, declared, False) if can_fail else None,
    }


def _prospect(board: Board, vehicle: Vehicle, declared: Declaration, success: bool) -> View:
    outcome, leg, altitude, slides, ahead = odds.prospect(board, vehicle, declared, success)
    strides = leg.follow(())
    view: View = {
        "speed": outcome.speed,
        "distance": leg.distance,
        "altitude": altitude,
        "meets": [forecast.target.id for forecast in ahead],
        "lit": lit_squares(Reach(leg)),
        "straight": leg.rig.rect(strides[-1].after.pose if strides else leg.pose),
    }
    if board.options.odds and slides:
        view["slides"] = [slide._asdict() for slide in slides]
        view["slide_hits"] = sum(slide.chance for slide in slides if slide.hits)
    return view
