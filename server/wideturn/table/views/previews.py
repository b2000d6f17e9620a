"""Where a card's success and failure each lead."""

from msgspec import Struct
from msgspec.structs import replace

from wideturn.rules.driving import actions
from wideturn.rules.driving.actions import Declaration
from wideturn.rules.driving.steps import Leg, Stride
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import TURNS, Facing, Rect, Step
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning import odds
from wideturn.rules.planning.barriers import best_turns
from wideturn.rules.planning.ghost import likely_poses
from wideturn.rules.planning.reach import Reach
from wideturn.table.views.cards import driven
from wideturn.table.views.plan import Lit, lit_squares


class OpenTurn(Struct):
    """One that nothing solid stops, and that leaves room to drive on."""

    left: bool
    rect: Rect
    facing: Facing
    area: Rect | None
    room: int
    """The clear feet that are then ahead, as far as they are counted."""


class SlideOdds(Struct):
    feet: int
    chance: float
    hits: bool


class ProspectView(Struct, omit_defaults=True):
    speed: int
    distance: int
    altitude: int
    meets: list[str]
    lit: Lit
    straight: Rect
    aground: bool = False
    slides: list[SlideOdds] | None = None
    slide_hits: float | None = None
    turns: list[OpenTurn] | None = None
    """One for each side that has any."""


class Preview(Struct):
    success: ProspectView
    failure: ProspectView | None


def preview(board: Board, declared: Declaration) -> Preview:
    vehicle = driven(board, declared)
    check = actions.check_for(board, vehicle, declared)
    can_fail = check is not None and check.chance < 1 and not actions.ten_is_enough(board, check)
    success = _prospect(board, vehicle, declared, True)
    return Preview(success, _prospect(board, vehicle, declared, False) if can_fail else None)


def open_sides(board: Board, vehicle: Vehicle, leg: Leg) -> list[OpenTurn]:
    def shown(room: int, strides: list[Stride]) -> OpenTurn:
        end, swing = strides[-1].after.pose, next(one for one in strides if one.step in TURNS)
        left = swing.step is Step.TURN_LEFT
        return OpenTurn(left, leg.rig.rect(end), end.facing, leg.area(swing), room)

    return [shown(*one) for one in best_turns(board, vehicle, leg)]


def _prospect(board: Board, vehicle: Vehicle, declared: Declaration, success: bool) -> ProspectView:
    outcome, leg, altitude, slides, ahead = odds.prospect(board, vehicle, declared, success)
    planned = leg.follow(())
    move = odds.dry_run(board, replace(vehicle, altitude=altitude), leg, False)
    poses, halts = likely_poses(move, planned, ahead)
    # What lies behind the wall that stops it is never met.
    reached = len(poses) - 1 if halts else len(planned)
    perils = odds.perils(move, planned[:reached])
    view = ProspectView(
        speed=outcome.speed,
        distance=leg.distance,
        altitude=altitude,
        meets=[one.target.id for one in ahead if one.step <= reached]
        + [one.area.id for one in perils],
        aground=halts and leg.runs_aground(planned[reached]),
        lit=lit_squares(Reach(leg)),
        straight=leg.rig.rect(poses[-1]),
        turns=open_sides(board, move.start, leg) if leg.may_turn else None,
    )
    if board.options.odds and slides:
        view.slides = [SlideOdds(*slide) for slide in slides]
        view.slide_hits = sum(slide.chance for slide in slides if slide.hits)
    return view
