"""A pilot who follows a tactic under the naval rules. She weighs each action by where its success
and its failure would let her end.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from wideturn.rules.collision.move import leg_of
from wideturn.rules.collision.resting import Rest
from wideturn.rules.collision.targets import Sweep, rams
from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.foes import foe_ships
from wideturn.rules.combat.upper_hand import FreeMove
from wideturn.rules.driving import actions
from wideturn.rules.driving.actions import Action, Cost, Declaration
from wideturn.rules.driving.checks import is_wiser, troubles
from wideturn.rules.driving.modes import as_driven, why_not_mode
from wideturn.rules.driving.path import Path
from wideturn.rules.driving.steps import Leg, MoveProgress, Stride
from wideturn.rules.driving.wind import in_irons
from wideturn.rules.engine.questions import NO, YES, Choice, Question, Topic
from wideturn.rules.model.board import Board
from wideturn.rules.model.course import Course
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.grid import TURNS, Step
from wideturn.rules.model.tactic import ComeAlongside, Ram, Tactic, Temper
from wideturn.rules.model.vehicle import Vehicle
from wideturn.tactics.bearings import WON, Bearings

_PREFERRED = (
    *(Action.KEEP_GOING, Action.ACCELERATE, Action.DECELERATE),
    *(Action.TURN, Action.REVERSE, Action.UNCONTROLLED),
)
"""Among choices that are as good. At rest it is the other way round."""
_CRASH = {Temper.CAREFUL: 8, Temper.RECKLESS: 3}
_OF_SPEED = {Action.ACCELERATE: "go full ahead", Action.DECELERATE: "heave to"}
_RAMMED = -4
_HAIR = 0.01
"""For each swerve or turn, and for each place in that order."""
_NEW_MODE, _ASTERN = 0.15, 1
_LONG_SHOT, _FORLORN = 0.25, 0.5
"""A check with less than this chance counts for so much more."""
_CHANCY = 0.25
"""For a free move that leaves her in irons: the check to get out may fail."""
_WORTH_PRESSING, _WITHIN_HAIL = 0.6, 300


class _Way(NamedTuple):
    value: float
    steps: tuple[Step, ...]


class Sailing(NamedTuple):
    declared: Declaration
    reason: str
    leg: Leg
    """If the check succeeds."""
    course: Course
    speed: int


class _Weighed(NamedTuple):
    value: float
    declared: Declaration
    speed: int
    leg: Leg
    steps: tuple[Step, ...]


class Captain:
    def __init__(self, board: Board, tactic: Tactic, given: Declaration) -> None:
        self.board, self.tactic, self.ship = board, tactic, board.get(Vehicle, given.vehicle)
        pilot = board.driver(self.ship)
        self.given = replace(
            given, use_wisdom=bool(pilot and pilot.driving is not None and is_wiser(pilot))
        )

    def choose(self, affords: Callable[[Cost], bool]) -> Sailing:
        board, own = self.board, self.ship
        weighed: list[_Weighed] = []
        others = (
            mode for mode in own.modes if mode != own.mode and not why_not_mode(board, own, mode)
        )
        for mode in (None, *(one.name for one in others)):
            ship = as_driven(board, own, mode)
            bearings = Bearings(board, ship, self.tactic)
            for place, action in enumerate(_PREFERRED if ship.speed else _PREFERRED[::-1]):
                price = actions.cost(action, board.driver(ship), ship)
                if affords(price) and not actions.why_not(board, ship, action):
                    one = self._weigh(bearings, replace(self.given, action=action, mode=mode))
                    weighed.append(
                        one._replace(value=one.value + _HAIR * place + _NEW_MODE * bool(mode))
                    )
        best = min(weighed, key=lambda one: one.value)
        ship, declared = as_driven(board, own, best.declared.mode), best.declared
        straight = set(best.steps) <= {Step.STRAIGHT}
        if declared.action is Action.KEEP_GOING:
            if affords(Cost.STANDARD) and (foe := self._foe_to_press(ship, declared)):
                declared = replace(declared, action=Action.MAKE_WAY, against=foe.id)
            elif straight:
                declared = replace(declared, hold_course=True, take_10=False)
        words = self._reason(ship, best._replace(declared=declared))
        return Sailing(declared, words, best.leg, Course(steps=best.steps), best.speed)

    def answer(self, question: Question[Any]) -> object:
        moving, speed = not isinstance(question, FreeMove), self.ship.speed
        bearings = Bearings(self.board, self.ship, self.tactic, moving)
        match question:
            case Path(leg=leg):
                return Course(steps=self._best_way(bearings, leg, speed).steps)
            case Rest():
                return question.places[0]
            case FreeMove():
                values = [
                    bearings.value(pose, speed)
                    + _CHANCY * in_irons(self.board, self.ship, pose.facing)
                    for pose in question.poses
                ]
                best = min(range(len(values)), key=lambda n: values[n] + _HAIR * bool(n))
                return question.options[best].value
            case Choice(topic=Topic.GRAPPLE):
                wanted = bearings.target and bearings.target.id in question.about
                return YES if wanted and isinstance(self.tactic, ComeAlongside | Ram) else NO
            case Choice():
                return question.options[0].value
        raise ValueError(f"A captain does not answer {question}.")

    def _weigh(self, bearings: Bearings, declared: Declaration) -> _Weighed:
        board, ship, action = self.board, bearings.ship, declared.action
        check = actions.check_for(board, ship, declared)
        declared = replace(declared, take_10=actions.ten_is_enough(board, check))
        chance = 1 if check is None or declared.take_10 else check.chance
        amount, irons = actions.vet(board, ship, declared), in_irons(board, ship)

        def leads_to(success: bool) -> _Weighed:
            result = actions.outcome(ship, action, amount, success, irons)
            expert, faces = actions.is_expert(board.driver(ship), ship), actions.SLIDE_DIE.totals
            slides = [actions.slide(die, expert, ship.variant)[0] for die in faces]
            legs = [
                leg_of(board, ship, action, result, feet)
                for feet in (slides if result.slides else [result.distance])
            ]
            ways = [self._best_way(bearings, leg, result.speed) for leg in legs]
            value = sum(way.value for way in ways) / len(ways)
            return _Weighed(value, declared, result.speed, legs[-1], ways[-1].steps)

        hoped = leads_to(chance > 0)
        feared = leads_to(False).value if chance < 1 else 0
        value = chance * hoped.value + (1 - chance) * feared
        value += _FORLORN * (chance < _LONG_SHOT and bool(ship.speed))
        return hoped._replace(value=value + _ASTERN * (action is Action.REVERSE))

    def _best_way(self, bearings: Bearings, leg: Leg, speed: int) -> _Way:
        crash, quarry = (
            _CRASH[self.tactic.temper],
            isinstance(bearings.tactic, Ram) and bearings.target,
        )
        known: dict[MoveProgress, _Way] = {}

        def onward(at: MoveProgress) -> _Way:
            if at not in known:
                strides = leg.next_strides(at)
                ways = [*map(by, strides)]
                if all(stride.step is not Step.STRAIGHT for stride in strides):
                    ways.append(_Way(bearings.value(at.pose, speed), ()))
                known[at] = min(ways, key=lambda way: way.value)
            return known[at]

        def by(stride: Stride) -> _Way:
            step, before, after = stride
            if quarry and before.spent and not leg.backward and Sweep.of(leg, stride).meets(quarry):
                return _Way(_RAMMED, (step,))
            if leg.runs_aground(stride) or rams(leg, stride):
                return _Way(crash + bearings.value(before.pose, 0), (step,))
            value, steps = onward(after)
            value = min(value, WON) if bearings.passes_its_goal(after.pose) else value
            return _Way(value + _HAIR * (step is not Step.STRAIGHT), (step, *steps))

        return onward(leg.start)

    def _foe_to_press(self, ship: Vehicle, declared: Declaration) -> Vehicle | None:
        """Make Way moves her no differently, so she tries it when it is likely to tell."""
        board, check = self.board, actions.check_for(self.board, ship, declared)
        if not (board.options.in_combat and check and check.chance >= _WORTH_PRESSING):
            return None
        near = (
            one
            for one in foe_ships(board, ship)
            if gap_to(board, ship, one).feet(board.options) <= _WITHIN_HAIL
        )
        return next((one for one in near if one.speed and one.driver), None)

    def _is_hopeless(self, best: _Weighed) -> bool:
        ship = as_driven(self.board, self.ship, best.declared.mode)
        check = actions.check_for(self.board, ship, best.declared)
        return check is not None and not check.chance

    def _loses_ground(self, bearings: Bearings, best: _Weighed) -> bool:
        """Whether she ends further from her target than she began."""
        ship, target, strides = bearings.ship, bearings.target, best.leg.follow(best.steps)
        if not (target and strides):
            return False
        places = ship.rect, ship.rig.rect(strides[-1].after.pose)
        now, then = (Gap.between(one, target.rect).feet(self.board.options) for one in places)
        return then > now

    def _reason(self, ship: Vehicle, best: _Weighed) -> str:
        bearings = Bearings(self.board, ship, self.tactic)
        declared, purpose = best.declared, bearings.purpose
        if purpose.startswith("to close") and self._loses_ground(bearings, best):
            purpose = f"on her way round {purpose}"
        turn = next((step for step in best.steps if step in TURNS), None)
        side = "port" if turn is Step.TURN_LEFT else "starboard"
        if turn:
            deed = f"goes hard to {side} " + (
                f"out of irons, {purpose}" if in_irons(self.board, ship) else purpose
            )
        elif declared.action is Action.MAKE_WAY:
            foe = self.board.thing(declared.against or "")
            deed = f"makes way {purpose}: that sets the next DC of {foe.title}"
        elif not (best.leg.distance or ship.speed):
            hindered = ", ".join(one.label.lower() for one in troubles(ship))
            deed = "lies to" + f" ({hindered})" * bool(hindered)
        elif declared.action in _OF_SPEED and best.speed == ship.speed and self._is_hopeless(best):
            deed = f"tries to {_OF_SPEED[declared.action]}, though her pilot cannot make the check"
        else:
            verbs = {
                Action.ACCELERATE: f"goes full ahead, at {best.speed} ft,",
                Action.DECELERATE: f"heaves to, down to {best.speed} ft,"
                if best.speed
                else "heaves to, and drifts on",
                Action.REVERSE: "goes full astern"
                + ", for room" * isinstance(bearings.tactic, Ram),
                Action.UNCONTROLLED: "loses way",
            }
            steers = "stays her course" if set(best.steps) <= {Step.STRAIGHT} else "swerves"
            deed = f"{verbs.get(declared.action, steers)} {purpose}"
        return f"changes to {declared.mode.lower()}, and {deed}" if declared.mode else deed
