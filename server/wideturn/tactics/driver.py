"""A driver who follows a tactic: what she declares, and how she answers the move's questions.

The board must hold only what her side can see. She never sees a die before it is rolled.
The planner needs numpy, which is slow to import, so it is loaded on first use.
"""

import math
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from msgspec.structs import replace

from wideturn.rules.collision.resting import Rest
from wideturn.rules.collision.targets import must_ram
from wideturn.rules.collision.team import FORCE, REIN_IN, REIN_IN_HARD
from wideturn.rules.driving.actions import Action, Cost, Declaration, cost
from wideturn.rules.driving.checks import drivers_modifier, why_undrivable
from wideturn.rules.driving.modes import as_rigged, in_mode, is_stowed, why_not_mode
from wideturn.rules.driving.path import Path
from wideturn.rules.driving.steps import Leg
from wideturn.rules.driving.wind import top_speed
from wideturn.rules.engine.questions import NO, YES, Choice, Question, Topic
from wideturn.rules.model.board import Board
from wideturn.rules.model.course import Course
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import FEET, SWERVES, Pose, Rect, Step
from wideturn.rules.model.tactic import Area, Ram, ReachArea, Tactic, Temper
from wideturn.rules.model.terms import total
from wideturn.rules.model.vehicle import Propulsion, Vehicle
from wideturn.rules.planning import odds
from wideturn.rules.turn.actions_left import ActionsLeft
from wideturn.tactics.captain import Captain
from wideturn.tactics.search.gambles import STANDING, Gamble, declare
from wideturn.tactics.search.obstacles import lane, things_in

if TYPE_CHECKING:
    from wideturn.tactics.search.planner import Planner

A = TypeVar("A")

_PREFERRED = (
    Action.KEEP_GOING,
    Action.ACCELERATE,
    Action.DECELERATE,
    Action.TURN,
    Action.REVERSE,
    Action.UNCONTROLLED,
)
"""Among choices that are as good, after standing still."""


class DrivingChoice(NamedTuple):
    declared: Declaration
    reason: str
    """It follows the vehicle's name: "brakes now: the corner is DC 30 at this speed"."""
    leg: Leg
    """The move if the check succeeds; for a stop, with the longest slide."""
    course: Course
    end: Pose
    speed: int = 0


class Driver:
    """`tactic` stands in for the vehicle's own, as for a hint. `aid` and `dc_modifier` are those
    that its checks will have."""

    def __init__(
        self, vehicle: str, tactic: Tactic | None = None, *, aid: int = 0, dc_modifier: int = 0
    ) -> None:
        self._given = Declaration(
            vehicle=vehicle, action=Action.UNCONTROLLED, aid=aid, dc_modifier=dc_modifier
        )
        self._own = tactic

    def choose(self, board: Board, left: ActionsLeft | None = None) -> DrivingChoice:
        """`left` is what remains of her turn, if not all of it."""
        vehicle = self._vehicle(board)
        if vehicle.berth or not (mode := _better_mode(board, vehicle)):
            return self._choose(board, left)
        board = board.copy()
        board.put(as_rigged(board, vehicle, mode))
        decision = self._choose(board, left)
        if not decision.leg.distance:
            return decision
        return decision._replace(
            declared=replace(decision.declared, mode=mode),
            reason=f"changes to {mode.lower()}, and {decision.reason}",
        )

    def _choose(self, board: Board, left: ActionsLeft | None) -> DrivingChoice:
        from wideturn.tactics.reasons import reason

        vehicle = self._vehicle(board)
        tactic = self._tactic(vehicle)
        if why := why_undrivable(board, vehicle):
            leg = odds.prospect(board, vehicle, self._given, True).leg
            words = (
                f"cannot be {'sailed' if vehicle.berth else 'driven'}: {why[0].lower()}{why[1:]}"
            )
            return DrivingChoice(self._given, words, leg, Course(), _end(leg, Course()))
        if vehicle.berth:
            order = Captain(board, tactic, self._given).choose(partial(_affords, left))
            return DrivingChoice(*order[:4], _end(order.leg, order.course), order.speed)
        planner = self._planner(board, vehicle, tactic)
        driver = board.driver(vehicle)
        choices = (
            one for one in planner.weigh() if _affords(left, cost(one[1].action, driver, vehicle))
        )
        _, gamble, altitude = min(choices, key=_rank, default=STANDING)
        declared = declare(board, vehicle, replace(planner.given, altitude=altitude), gamble.action)
        declared = replace(declared, amount=gamble.amount or None)
        hoped = odds.prospect(board, vehicle, declared, gamble.chance > 0)
        steps = planner.steps(hoped.leg, hoped.outcome.speed, hoped.altitude)
        course = self._course(board, hoped.leg, steps, gamble.action is not Action.UNCONTROLLED)
        if gamble.action is Action.KEEP_GOING and set(course.steps) <= {Step.STRAIGHT}:
            declared = replace(declared, hold_course=True)
        words = reason(planner, declared, gamble, hoped, course.steps)
        return DrivingChoice(
            declared, words, hoped.leg, course, _end(hoped.leg, course), hoped.outcome.speed
        )

    def answer(self, board: Board, question: Question[A]) -> A:
        """Any question but a roll. `board` is as it stands when the question is asked."""
        return question.accept(self._answer(board, question))

    def par(self, board: Board, area: Rect, stop: bool = False) -> float | None:
        """The rounds that a careful driver expects to need. None if there is no way."""
        vehicle = self._vehicle(board)
        if vehicle.rect.overlaps(area) and not (stop and vehicle.speed):
            return 0
        if why_undrivable(board, vehicle):
            return None
        rounds = self._planner(
            board, vehicle, ReachArea(area=Area(**area._asdict()), stop=stop)
        ).par()
        return rounds if rounds < math.inf else None

    def _vehicle(self, board: Board) -> Vehicle:
        vehicle = board.get(Vehicle, self._given.vehicle)
        return replace(vehicle, speed=min(vehicle.speed, top_speed(board, vehicle)))

    def _tactic(self, vehicle: Vehicle) -> Tactic:
        if not (tactic := self._own or vehicle.tactic):
            raise Refusal("tactic", f"{vehicle.title} has no tactic, so it cannot drive itself.")
        return tactic

    def _planner(self, board: Board, vehicle: Vehicle, tactic: Tactic | None = None) -> "Planner":
        from wideturn.tactics.search.planner import Planner

        driver = board.driver(vehicle)
        wiser = total(drivers_modifier(driver, True)) > total(drivers_modifier(driver))
        misfires = vehicle.moved_by(Propulsion.ALCHEMICAL)
        given = replace(self._given, use_wisdom=wiser and not misfires)
        return Planner(board, vehicle, tactic or self._tactic(vehicle), given)

    def _answer(self, board: Board, question: Question[Any]) -> object:
        vehicle = board.get(Vehicle, self._given.vehicle)
        if vehicle.berth:
            return Captain(board, self._tactic(vehicle), self._given).answer(question)
        match question:
            case Path(leg=leg):
                # With its speed as it was, the plan behind her choice is still in the cache.
                before = replace(vehicle, speed=question.speed_before)
                planner = self._planner(board, before) if leg.may_swerve else None
                steps = planner.steps(leg, vehicle.speed, vehicle.altitude) if planner else []
                return self._course(board, leg, steps, question.controlled)
            case Rest():
                return question.places[0]
            case Choice(topic=Topic.BALK):
                return self._balk(board, vehicle, question)
            case Choice(topic=Topic.PUSH_DAMAGE):
                return YES if self._tactic(vehicle).temper is Temper.RECKLESS else NO
            case Choice():
                return question.options[0].value
        raise ValueError(f"A driver does not answer {question}.")

    def _course(self, board: Board, leg: Leg, steps: list[Step], controlled: bool) -> Course:
        """A careful driver pushes aside those who cannot get out of the way."""
        vehicle, strides = board.get(Vehicle, self._given.vehicle), leg.follow(steps)
        tactic, pushed = self._tactic(vehicle), []
        if controlled and tactic.temper is Temper.CAREFUL:
            move = odds.dry_run(board, vehicle, leg, controlled)
            quarry = tactic.target if isinstance(tactic, Ram) else None
            pushed = [
                met.target.id
                for met in odds.survey(move, strides)
                if isinstance(met.target, Creature)
                and met.target.id != quarry
                and not must_ram(vehicle, met.target)
                and not met.may_step_aside
            ]
        return Course(steps=tuple(stride.step for stride in strides), bull_rush=tuple(pushed))

    def _balk(self, board: Board, vehicle: Vehicle, question: Choice) -> str:
        tactic, offered = self._tactic(vehicle), [option.value for option in question.options]
        if isinstance(tactic, Ram) and FORCE in offered:
            target = board.things.get(tactic.target)
            carrier = target.aboard if isinstance(target, Creature) else None
            if {tactic.target, carrier} & set(question.about):
                return FORCE
        for step in SWERVES:
            if step in offered and _clear_after(board, vehicle, step):
                return step.value
        return REIN_IN_HARD if REIN_IN_HARD in offered else REIN_IN


def _better_mode(board: Board, vehicle: Vehicle) -> str | None:
    """Oars for sails or sails for oars, if it goes faster so. Only need makes it stow its banks."""

    def pace(way: Vehicle) -> int:
        return 0 if why_undrivable(board, way) else top_speed(board, way)

    if not vehicle.modes:
        return None
    best, most = None, (own := pace(vehicle))
    for mode in (one for one in vehicle.modes if one != vehicle.mode):
        if mode.team_length != vehicle.team_length or why_not_mode(board, vehicle, mode):
            continue
        way = in_mode(vehicle, mode)
        disarms = not vehicle.stowed and any(is_stowed(way, bank) for bank in way.banks)
        if pace(way) > most and not (own and disarms):
            best, most = mode.name, pace(way)
    return best


def _affords(left: ActionsLeft | None, price: Cost) -> bool:
    if left and price is Cost.WHOLE_TURN:
        return left.standard and left.move
    if left is None or left.standard:
        return True
    return left.move if price is Cost.MOVE else price is not Cost.STANDARD


def _rank(choice: tuple[float, Gamble, int | None]) -> float:
    rounds, gamble, _ = choice
    place = 0 if gamble.stands else 1 + _PREFERRED.index(gamble.action)
    return rounds + 0.004 * place - 1e-5 * gamble.amount


def _end(leg: Leg, course: Course) -> Pose:
    strides = leg.follow(course.steps)
    return strides[-1].after.pose if strides else leg.pose


def _clear_after(board: Board, vehicle: Vehicle, swerve: Step) -> bool:
    """Whether nothing would be rammed in the lane that this swerve leads into."""
    leg = Leg(rig=vehicle.rig, pose=vehicle.pose, distance=0, options=board.options)
    first = vehicle.rect.moved(*leg.offset(vehicle.facing, swerve))
    ahead = things_in(board, vehicle, lane(first, vehicle.facing, vehicle.speed // FEET))
    return not any(must_ram(vehicle, thing) for thing in ahead)
