"""A decision in a driver's words. Each is checked against the move that it explains."""

from collections.abc import Sequence
from itertools import islice, pairwise

from msgspec.structs import replace

from wideturn.rules.collision.targets import Sweep, bars, rams
from wideturn.rules.driving.actions import Action, Declaration, amounts
from wideturn.rules.driving.race import laps_made
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.grid import FEET, SWERVES, Facing, Pose, Rect, Step
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import at_altitude, is_solid, lies_in
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.rules.planning import odds
from wideturn.rules.planning.odds import Prospect
from wideturn.tactics.search.gambles import Gamble
from wideturn.tactics.search.obstacles import TAIL, lane, things_in
from wideturn.tactics.search.planner import Planner

_BACKING = 10
"""The squares astern within which a goal is backed into."""
_TIMED = 3
"""The moves before a bend within which a racer times her way into it."""
_FAR = 500
"""Squares. A goal so far along its lane still lies dead ahead."""


def reason(
    planner: Planner, declared: Declaration, gamble: Gamble, hoped: Prospect, steps: Sequence[Step]
) -> str:
    return _Explanation(planner, declared, gamble, hoped, steps).words()


class _Explanation:
    def __init__(
        self,
        planner: Planner,
        declared: Declaration,
        gamble: Gamble,
        hoped: Prospect,
        steps: Sequence[Step],
    ) -> None:
        self.planner, self.vehicle, self.aim = planner, planner.vehicle, planner.aim
        self.declared, self.gamble, self.hoped, self.steps = declared, gamble, hoped, steps
        self.speed = hoped.outcome.speed
        self.strides = hoped.leg.follow(steps)
        self.end = self.strides[-1].after.pose if self.strides else self.vehicle.pose
        self.ahead = self._first_in_lane(self.vehicle.pose)

    def words(self) -> str:
        vehicle, aim, action = self.vehicle, self.aim, self.declared.action
        if action is Action.UNCONTROLLED and not vehicle.speed:
            return self._standing()
        if struck := self._struck():
            return self._cornered(struck)
        if self._finishes():
            return self._finishing()
        if self.end.facing is not vehicle.facing:
            return self._turning()
        if self.speed < vehicle.speed:
            return f"{'brakes' if action is Action.DECELERATE else 'eases off'} {self._slowing()}"
        if action is Action.REVERSE:
            return self._backing()
        if (altitude := self.hoped.altitude) != vehicle.altitude:
            verb = "climbs" if altitude > vehicle.altitude else "dives"
            return f"{verb} to {altitude} ft {self._purpose()}"
        if action is Action.ACCELERATE and self.speed > vehicle.speed:
            return self._speeding()
        if not any(step in SWERVES for step in self.steps):
            if self._is_on_station() and aim.target:
                return f"keeps pace with {aim.target.title}"
            return f"holds its course {self._purpose()}"
        safely = " (as a Turn, which can swerve even if it fails)" * (action is Action.TURN)
        return self._swerving() + safely

    def _speeding(self) -> str:
        vehicle, board = self.vehicle, self.planner.board
        most = vehicle.speed + max(amounts(board, vehicle, Action.ACCELERATE), default=0)
        most = min(most, self.planner.repertoire.speeds[-1])
        words = f"speeds up to {self.speed} ft {self._purpose()}"
        if not (self.aim.goal.line and self.speed < most):
            return words
        held = f"{words}; it could reach {most} ft, but"
        if self._dc(most) > self._dc(self.speed) and self._turns_within(2 * most // FEET):
            return f"{held} the bend would be DC {self._dc(most)} at that"
        if self._turns_within(_TIMED * most // FEET):
            others = (one for one in board.every(Vehicle) if one.id != vehicle.id and one.speed)
            return f"{held} this times the bend{' and the traffic' * any(others)} better"
        return f"{held} {self.ahead.title} is ahead" if self.ahead else words

    def _purpose(self) -> str:
        aim = self.aim
        if aim.halts:
            return "until it can stop"
        if self._rams() and aim.target:
            return f"and rams {aim.target.title}"
        if self._arrives(self.end):
            return "and reaches its goal" if aim.goal.speed is None else "into its goal"
        if aim.goal.line:
            if self._crosses_the_line():
                return "over the line"
            bends = self._turns_within(self.hoped.leg.squares + 1)
            return "into the bend" if bends else f"down the straight{self._drift()}"
        if self._goal and self._gap(self.end) > self._gap(self.vehicle.pose):
            return f"on its way round {'to its goal' if aim.goal.final else aim.purpose}"
        return aim.purpose

    def _drift(self) -> str:
        """Why a path along a straight is drawn with swerves."""
        if not any(step in SWERVES for step in self.steps):
            return ""
        ahead = self.ahead
        if ahead and ahead is not self._first_in_lane(self.end):
            return f", swerving clear of {ahead.title}"
        if self._weaves():
            return ", weaving to lose ground, so that a later move fits the bend"
        return ", swerving for a better line"

    def _weaves(self) -> bool:
        """To and fro, which only shortens the move."""
        left, right = (self.steps.count(step) for step in SWERVES)
        return bool(left and right) and abs(left - right) < 2 and not self._dodges()

    def _dodges(self) -> bool:
        return any(rams(self.hoped.leg, stride) for stride in self.hoped.leg.follow(()))

    def _struck(self) -> odds.Forecast | None:
        """The first thing that this move rams, unless it means to."""
        if not any(rams(self.hoped.leg, stride) for stride in self.strides):
            return None
        board, controlled = self.planner.board, self.declared.action is not Action.UNCONTROLLED
        flying = replace(self.vehicle, altitude=self.hoped.altitude)
        met = odds.survey(odds.dry_run(board, flying, self.hoped.leg, controlled), self.strides)
        first = next((one for one in met if bars(flying, one.target)), None)
        meant = self.hoped.leg.slide or self._rams() or self._arrives(self.end)
        return None if meant else first

    def _cornered(self, struck: odds.Forecast) -> str:
        name = struck.target.title
        if struck.balks:
            return f"has no way past {name}, and counts on its team to balk"
        return f"has no way past {name}, and will hit it"

    def _finishing(self) -> str:
        """Whatever else the move does, this is what it is for."""
        vehicle = self.vehicle
        if self.end.facing is not vehicle.facing:
            side = "left" if self.end.facing is vehicle.facing.left else "right"
            return f"turns {side} over the finish line"
        if self.speed > vehicle.speed:
            return f"speeds up to {self.speed} ft over the finish line"
        if self.speed < vehicle.speed:
            return "crosses the finish line, and begins to pull up"
        return "drives on over the finish line"

    def _finishes(self) -> bool:
        board, vehicle = self.planner.board, self.vehicle
        race = board.setting.race
        if not race or vehicle.laps + 1 != race.laps:
            return False
        poses = (vehicle.pose, *(stride.after.pose for stride in self.strides))
        places = [replace(vehicle, **pose._asdict()) for pose in poses]
        return sum(laps_made(board, race, *pair) for pair in pairwise(places)) > 0

    def _standing(self) -> str:
        aim = self.aim
        if aim.halts:
            return f"waits: {aim.purpose}"
        if aim.target and any(map(self.vehicle.rect.overlaps, aim.goal.areas)):
            return f"stays by {aim.target.title}"
        return f"waits: {self.ahead.title} is in the way" if self.ahead else "waits for room"

    def _turning(self) -> str:
        side = "left" if self.end.facing is self.vehicle.facing.left else "right"
        dc = self._dc(self.vehicle.speed)
        return f"turns {side}{f' at DC {dc}' * (self.gamble.chance < 1)}{self._why_turn()}"

    def _why_turn(self) -> str:
        vehicle, aim, ahead = self.vehicle, self.aim, self.ahead
        if aim.halts:
            return " to find room to stop"
        if self._rams():
            return f" {self._purpose()}"
        if aim.goal.line:
            return f" round the bend{self._leaves_in_line()}"
        if self._lies_to(self.end.facing) or aim.goal.threat:
            return " into its goal" if self._arrives(self.end) else f" {aim.purpose}"
        straight = self.hoped.leg.follow(())
        if self._arrives(self.end) and not (straight and self._arrives(straight[-1].after.pose)):
            return ", which swings it into its goal a round sooner"
        if ahead and ahead is not aim.target:
            return f" to get round {ahead.title}"
        if aim.target and self._gap(vehicle.pose) <= self.hoped.leg.squares:
            return f" so as not to run past {aim.target.title}"
        course = lane(vehicle.rect, vehicle.facing, _FAR)
        gained = self._gap(straight[-1].after.pose) - self._gap(self.end) if straight else 0
        if gained > 0 and any(map(course.overlaps, aim.goal.areas)):
            return f": swinging round gains {gained * FEET} ft on holding its course"
        return f" on its way round {'to its goal' if aim.goal.final else aim.purpose}"

    def _leaves_in_line(self) -> str:
        """A turn that leaves it facing something solid looks like a blunder."""
        rect = self.vehicle.rig.rect(self.end)
        way = lane(rect, self.end.facing, self.speed // FEET)
        there = things_in(self.planner.board, self.vehicle, way)
        if wall := next(filter(is_solid, there), None):
            return f" now, which is quicker though it must then get clear of {wall.title}"
        return ""

    def _slowing(self) -> str:
        planner, vehicle, aim, ahead = self.planner, self.vehicle, self.aim, self.ahead
        to = f"to {self.speed} ft" if self.speed else "to a stop"
        if aim.halts:
            return f"to stop: {aim.purpose}"
        if self._rams() or (self._arrives(self.end) and aim.goal.speed is None):
            return f"{to} {self._purpose()}"
        gap, bends = self._gap(self.end), self._turns_within(3 * vehicle.speed // FEET)
        closing = gap <= (TAIL if bends else self._stopping)
        if aim.target and closing and not (aim.rams or aim.goal.threat):
            if aim.goal.speed:
                return f"{to} to fall in with {aim.target.title}"
            return f"{f'{to} ' * bool(self.speed)}to pull up by {aim.target.title}"
        if bends:
            bend = "corner" if vehicle.travels is Travels.LAND else "turn"
            turning = planner.repertoire.gambles[0][planner.repertoire.row(vehicle.speed)]
            risky = any(one.action is Action.TURN and one.chance < 1 for one in turning)
            if risky and (dc := self._dc(vehicle.speed)) > self._dc(0):
                return f"now: the {bend} is DC {dc} at this speed"
            return f"for the {bend}"
        if aim.goal.final and aim.goal.speed == 0:
            return "now, to stop in its goal"
        if ahead and ahead is not aim.target:
            return f"now: {ahead.title} is ahead"
        if aim.target and not aim.goal.threat and self._gap(vehicle.pose) <= self._stopping:
            return f"{to} so as not to overshoot {aim.target.title}"
        return f"{to} to keep room to steer"

    def _backing(self) -> str:
        behind = lane(self.vehicle.rect, self.vehicle.facing, -_BACKING)
        if self.aim.goal.threat or any(map(behind.overlaps, self.aim.goal.areas)):
            return f"backs {self._purpose()}"
        ahead = self.ahead
        return f"backs up: {ahead.title} is in the way" if ahead else "backs up to make room"

    def _swerving(self) -> str:
        aim, ahead, start = self.aim, self.ahead, self.vehicle.pose
        if self._rams() or self._arrives(self.end):
            return f"swerves {self._purpose()}"
        dx, dy = self.end.x - start.x, self.end.y - start.y
        fx, fy = start.facing.vector
        right = dy * fx - dx * fy
        if ahead and ahead is not aim.target and ahead is not self._first_in_lane(self.end):
            return f"swerves clear of {ahead.title}"
        if abs(right) < 2 <= sum(step in SWERVES for step in self.steps) - abs(right):
            return "weaves so as not to go as far"
        side, way = ("right", start.facing.right) if right > 0 else ("left", start.facing.left)
        if self._turns_within(3 * self.speed // FEET):
            return f"swerves {side} to line up for the turn"
        if aim.target or self._lies_to(way):
            return f"swerves {side} {aim.purpose}"
        return f"swerves {side} for a clear run"

    @property
    def _goal(self) -> Sequence[Rect]:
        """Where it is now, for a target that moves."""
        aim = self.aim
        if aim.goal.threat:
            return ()
        return [aim.target.rect] if aim.target else aim.goal.areas

    @property
    def _stopping(self) -> int:
        """The squares of a move and of stopping after it."""
        repertoire, speed = self.planner.repertoire, self.vehicle.speed
        return speed // FEET + repertoire.stopping[repertoire.row(speed)]

    def _gap(self, pose: Pose) -> int:
        rect = self.vehicle.rig.rect(pose)
        return min(
            (
                Gap.between(rect, area).feet(self.planner.board.options) // FEET
                for area in self._goal
            ),
            default=_FAR,
        )

    def _lies_to(self, way: Facing) -> bool:
        """Whether all of its goal is on that side of it."""
        own, (dx, dy) = self.vehicle.rect, way.vector
        for area in self._goal:
            (x, y), (goal_x, goal_y), gap = own.centre, area.centre, Gap.between(own, area)
            if (gap.east if dx else gap.south) and (goal_x - x) * dx + (goal_y - y) * dy > 0:
                return True
        return False

    def _arrives(self, pose: Pose) -> bool:
        goal, rect = self.aim.goal, self.vehicle.rig.rect(pose)
        return goal.final and not goal.facing and any(map(rect.overlaps, goal.areas))

    def _crosses_the_line(self) -> bool:
        taken = {(stride.step, stride.before.pose) for stride in self.strides}
        return any((one.step, one.pose) in taken and one.laps > 0 for one in self.aim.goal.line)

    def _is_on_station(self) -> bool:
        now, rect = self.aim.now, self.vehicle.rig.rect(self.end)
        return bool(now and now.speed == self.speed and any(map(rect.overlaps, now.areas)))

    def _rams(self) -> bool:
        target, leg = self.aim.target, self.hoped.leg
        if not (self.aim.rams and target) or lies_in(target, self.vehicle.rect):
            return False
        level = at_altitude(target, self.hoped.altitude)
        return level and any(Sweep.of(leg, stride).meets(target) for stride in self.strides)

    def _turns_within(self, squares: int) -> bool:
        way = islice(self.planner.distances.way_from(self.vehicle.pose), squares)
        return any(pose.facing is not self.vehicle.facing for pose in way)

    def _dc(self, speed: int) -> int:
        return odds.turn_dc(self.planner.board, self.vehicle, speed) + self.declared.dc_modifier

    def _first_in_lane(self, pose: Pose) -> Thing | None:
        """The nearest thing in its lane from there, within two moves."""
        vehicle, rect = self.vehicle, self.vehicle.rig.rect(pose)
        way = lane(rect, pose.facing, 2 * vehicle.speed // FEET + max(vehicle.rig))
        seen = (
            one for one in things_in(self.planner.board, vehicle, way) if not lies_in(one, rect)
        )
        return min(seen, key=lambda one: vehicle.rig.locate(pose, one.rect).y, default=None)
