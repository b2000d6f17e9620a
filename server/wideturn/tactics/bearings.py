"""What a captain makes of a place to end a move in. Less is better, and 1 is about a round."""

import math
from collections.abc import Iterator
from functools import reduce

from msgspec.structs import replace

from wideturn.rules.combat.broadsides import bears, why_not_loaded
from wideturn.rules.driving.checks import driving_check
from wideturn.rules.driving.wind import in_irons, top_speed
from wideturn.rules.model.berth import on_the_chart
from wideturn.rules.model.board import Board
from wideturn.rules.model.cached import cached
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.grid import FEET, Facing, Pose, Rect
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import onto
from wideturn.rules.model.tactic import ComeAlongside, Flee, Pursue, Ram, ReachArea, RunRace, Tactic
from wideturn.rules.model.variant import SEA_FEET, SEA_SQUARE
from wideturn.rules.model.vehicle import Vehicle
from wideturn.tactics.chart import Chart, Passage, sea_around, shoals_in

_OFFING = 20 * SEA_SQUARE
"""A goal that is further off is steered for, and not charted."""
_LOST = 30
_A_SPEED = 0.4
"""For each step that she is faster or slower than she would like."""
_LEE_SHORE, _IRONS, WON = 1.5, 2, -3
_SURE_ENOUGH = 0.6
_GUNSHOT = 4 * SEA_SQUARE


class Bearings:
    def __init__(self, board: Board, ship: Vehicle, tactic: Tactic, moving: bool = True) -> None:
        """Unless she is `moving` on her turn, it is a free move as the round begins."""
        self.board, self.ship, self.tactic, self.moving = board, ship, tactic, moving
        target = board.things.get(getattr(tactic, "target", ""))
        if isinstance(target, Creature):
            target = board.carrier(target) or target
        self.target = None if target and target.id == ship.id else target
        if isinstance(tactic, Ram) and target and target.id in ship.grapples:
            self.tactic = ComeAlongside(target=target.id, temper=tactic.temper)

    @property
    def area(self) -> Rect | None:
        if isinstance(self.tactic, RunRace):
            return race.rect if (race := self.board.setting.race) else None
        return self.tactic.area.rect if isinstance(self.tactic, ReachArea) else None

    @property
    def halts(self) -> bool:
        return not (self.area or self.target)

    @property
    def purpose(self) -> str:
        if self.ship.hooked:
            return "before the grapples halt her next round"
        if self.target is None:
            return "toward her goal" if self.area else "to come to rest"
        name = self.target.title
        if isinstance(self.tactic, Flee):
            return f"to run from {name}"
        if isinstance(self.tactic, Ram):
            return f"to ram {name}"
        if isinstance(self.tactic, ComeAlongside) and self._is_beside(self.ship.rect):
            return f"to keep beside {name}"
        return (
            f"to bring a broadside to bear on {name}"
            if self._fights_with_engines
            else f"to close with {name}"
        )

    def value(self, pose: Pose, speed: int) -> float:
        board, ship = self.board, self.ship
        irons = in_irons(board, ship, pose.facing)
        speed = max(min(speed, top_speed(board, ship, pose.facing)) - SEA_FEET * irons, 0)
        peril = _LEE_SHORE * self._steps_past_the_shore(pose, speed)
        if self.halts:
            return peril + speed / SEA_FEET
        if self.target and isinstance(self.tactic, Flee):
            return peril + _IRONS * irons + self._fleeing(self.target, pose, speed)
        if self._has_arrived(pose, speed):
            return WON + _IRONS * irons / 4
        if (passage := self._chart.passage(pose)) is None:
            return (
                peril + _LOST + math.dist(ship.rig.rect(pose).centre, self._mark.centre) / _OFFING
            )
        theirs = self.target.speed if isinstance(self.target, Vehicle) else 0
        too_fast, too_slow = speed - self._speed_for(pose, passage), theirs - speed
        off_speed = _A_SPEED * (max(too_fast, 0) + max(too_slow, 0)) / SEA_FEET
        rounds = passage.rounds + self._gathering_way(passage.steps, speed)
        # At rest she cannot even turn, until she has spent a round in getting under way.
        rounds += bool(passage.rounds) and not speed
        return peril + rounds + off_speed - self._has_a_shot(pose)

    def _gathering_way(self, steps: int, speed: int) -> float:
        """The rounds that she loses over so many steps by not being at full speed yet."""
        full, pace, lost = max(self.ship.top_speed // SEA_FEET, 1), speed // SEA_FEET, 0.0
        while steps > 0 and (pace := pace + 1) < full:
            lost += min(steps, pace) * (1 / pace - 1 / full)
            steps -= pace
        return lost

    def passes_its_goal(self, pose: Pose) -> bool:
        """On the way, which is as good as ending there."""
        return bool(self.area) and self._has_arrived(pose, self.ship.speed or SEA_FEET)

    def _has_arrived(self, pose: Pose, speed: int) -> bool:
        rect = self.ship.rig.rect(pose)
        if area := self.area:
            return rect.overlaps(area) and not (getattr(self.tactic, "stop", False) and speed)
        return isinstance(self.tactic, ComeAlongside) and self._may_hook and self._is_beside(rect)

    def _is_beside(self, rect: Rect) -> bool:
        return bool(self.target and rect.grown(1).overlaps(self.target.rect))

    @cached
    def _may_hook(self) -> bool:
        """One who starts her move beside a ship has thrown her grapples. If they have missed, she
        must be where that ship is going."""
        target = self.target
        loose = isinstance(target, Vehicle) and target.speed and target.id not in self.ship.grapples
        return not (self.moving and loose and self._is_beside(self.ship.rect))

    @property
    def _fights_with_engines(self) -> bool:
        return isinstance(self.tactic, Pursue) and bool(self.ship.banks)

    @cached
    def _mark(self) -> Rect:
        """The goal, or where her target will be after its next move."""
        mark = self.area or (self.target or self.ship).rect
        if isinstance(self.target, Vehicle) and self.target.id not in self.ship.grapples:
            (dx, dy), squares = self.target.facing.vector, self.target.speed // FEET
            mark = mark.moved(dx * squares, dy * squares)
        near = onto(mark, Rect(self.ship.x, self.ship.y))
        dx, dy = near.x - self.ship.x, near.y - self.ship.y
        if (far := max(abs(dx), abs(dy))) > _OFFING:
            return self.ship.rect.moved(dx * _OFFING // far, dy * _OFFING // far)
        sea = self.ship.rect.grown(_OFFING + SEA_SQUARE)
        corners = (Rect(mark.x, mark.y), Rect(mark.x + mark.width - 1, mark.y + mark.height - 1))
        return reduce(Rect.joined, (onto(sea, corner) for corner in corners))

    @cached
    def _chart(self) -> Chart:
        goals = [*filter(self._is_goal, self._poses_around(self._mark))]
        sea = sea_around(self.ship, goals)
        return Chart(self.board, self.ship, goals, shoals_in(self.board, self.ship, sea))

    def _poses_around(self, mark: Rect) -> Iterator[Pose]:
        beyond = _GUNSHOT if self._fights_with_engines else SEA_SQUARE
        x, y, width, height = mark.grown(beyond)
        for facing in Facing:
            _, _, across, down = self.ship.rig.rect(Pose(0, 0, facing))
            for west in range(on_the_chart(x - across), x + width + 1, SEA_SQUARE):
                for north in range(on_the_chart(y - down), y + height + 1, SEA_SQUARE):
                    yield Pose(west, north, facing)

    def _is_goal(self, pose: Pose) -> bool:
        ship, mark, rect = self.ship, self._mark, self.ship.rig.rect(pose)
        if self.area or rect.overlaps(mark):
            return bool(self.area) and rect.overlaps(mark)
        if isinstance(self.tactic, Ram):
            return ship.rig.place(pose, Rect(0, 0, SEA_SQUARE, 2 * SEA_SQUARE)).overlaps(mark)
        under_way = isinstance(self.target, Vehicle) and self.target.speed and self.target.facing
        if under_way and pose.facing is not under_way and not in_irons(self.board, ship, under_way):
            return False
        if not self._fights_with_engines:
            return rect.grown(1).overlaps(mark)
        there = replace(ship, **pose._asdict())
        heaviest = max(bank.count for bank in ship.banks)
        laid = (bears(there, bank, mark) for bank in ship.banks if bank.count == heaviest)
        return SEA_SQUARE < max(Gap.between(rect, mark)) <= _GUNSHOT and any(laid)

    def _has_a_shot(self, pose: Pose) -> bool:
        if not (self._fights_with_engines and self.target):
            return False
        there, mark = replace(self.ship, **pose._asdict()), self.target.rect
        loaded = (bank for bank in there.banks if not why_not_loaded(there, bank))
        return max(Gap.between(there.rect, mark)) <= _GUNSHOT and any(
            bears(there, bank, mark) for bank in loaded
        )

    def _speed_for(self, pose: Pose, passage: Passage) -> int:
        """Enough to get there, and no more than lets her turn or stop when she must."""
        top = top_speed(self.board, self.ship, pose.facing)
        if getattr(self.tactic, "stop", False):
            return min(top, SEA_FEET * (1 + passage.steps // 4))
        theirs = self.target.speed if isinstance(self.target, Vehicle) else 0
        wanted = min(top, max(passage.steps * SEA_FEET, theirs, SEA_FEET))
        if passage.run is None:
            return wanted
        return min(wanted, self._turning_speed + SEA_FEET * (passage.run // 4))

    @cached
    def _turning_speed(self) -> int:
        """The most at which she is likely to make a turn."""
        ship, pilot = self.ship, self.board.driver(self.ship)

        def is_likely(speed: int) -> bool:
            at_it = replace(ship, speed=speed, pressed=None)
            check = pilot and driving_check(self.board, at_it, pilot, turning=True)
            return not check or check.chance >= _SURE_ENOUGH

        return max(filter(is_likely, range(SEA_FEET, 5 * SEA_FEET, SEA_FEET)), default=SEA_FEET)

    def _fleeing(self, foe: Thing, pose: Pose, speed: int) -> float:
        """By how far off she will be a move from now, and how fast she can go on."""
        (dx, dy), squares = pose.facing.vector, speed // FEET
        now = self.ship.rig.rect(pose)
        gaps = (
            math.hypot(*Gap.between(rect, foe.rect))
            for rect in (now, now.moved(dx * squares, dy * squares))
        )
        way_on = (speed + top_speed(self.board, self.ship, pose.facing) / 2) / SEA_FEET
        return -sum(gaps) / (6 * SEA_SQUARE) - _A_SPEED * way_on

    @cached
    def _shoals(self) -> list[Rect]:
        sea = self.ship.rect.grown(2 * self.ship.speed_limit // FEET + 3 * self.ship.rig.length)
        others = (rect for rect in shoals_in(self.board, self.ship, sea))
        return [rect for rect in others if not (self.target and rect == self.target.rect)]

    def _steps_past_the_shore(self, pose: Pose, speed: int) -> int:
        """How far her next move would carry her beyond it, if she went straight on."""
        rect, steps = self.ship.rig.rect(pose), speed // SEA_FEET
        dx, dy = (SEA_SQUARE * way for way in pose.facing.vector)
        lane = rect.joined(rect.moved(dx * steps, dy * steps))
        ahead = [shoal for shoal in self._shoals if lane.overlaps(shoal)]
        struck = (
            n for n in range(1, steps + 1) if any(map(rect.moved(dx * n, dy * n).overlaps, ahead))
        )
        return steps + 1 - next(struck, steps + 1)
