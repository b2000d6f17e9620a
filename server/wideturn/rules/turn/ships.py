"""What a vehicle does on its turn beside moving: firing a bank, grappling, and cutting free."""

import math
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from wideturn.rules.combat.aboard import cast_off, lash
from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.broadsides import fire, why_not_bear, why_not_ready
from wideturn.rules.combat.damage import victim_of
from wideturn.rules.combat.defences import vehicle_cmd
from wideturn.rules.driving.checks import modifier, why_undrivable
from wideturn.rules.driving.ground import wrong_ground
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.deed import Task
from wideturn.rules.engine.dice import Check, Term, terms
from wideturn.rules.engine.events import Attempt, Shifted, Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.clock import Clock
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, Modifier, Refusal
from wideturn.rules.model.grid import Pose, Rect
from wideturn.rules.model.parts import Aim, PartName
from wideturn.rules.model.siege import MAX_BANKS, Bank
from wideturn.rules.model.space import in_plain_way
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.rules.turn.actions_left import count_effort, spend
from wideturn.rules.turn.fighting import PullerNumber, foes
from wideturn.rules.turn.rounds import mark_done

HOOK_RANGE = 30
CUTTING_PENALTY = -4

BankNumber = Annotated[int, Meta(ge=0, lt=MAX_BANKS)]


def _refuse(reason: str | None) -> None:
    if reason:
        raise Refusal("act", f"{reason}.")


def bank_of(vehicle: Vehicle, number: int) -> Bank:
    if number >= len(vehicle.banks):
        raise Refusal("part", f"{vehicle.title} has no such bank.")
    return vehicle.banks[number]


class Fire(Task, frozen=True):
    bank: BankNumber
    target: Id
    part: PartName = PartName.HULL
    puller: PullerNumber = 0
    modifier: Modifier = 0

    @property
    def names(self) -> tuple[str, ...]:
        return self.id, self.target

    def do(self, play: Play) -> None:
        board, aim = play.board, Aim(self.part, self.puller)
        vehicle, target = board.get(Vehicle, self.id), board.thing(self.target)
        bank = bank_of(vehicle, self.bank)
        victim_of(target, aim)
        _refuse(why_not_ready(vehicle, bank) or why_not_bear(board, vehicle, bank, target, aim))
        if driver := board.driver(vehicle):
            # The turn has begun, though she has spent nothing of it.
            spend(play, driver)
        fire(play, vehicle, self.bank, target, aim, self.modifier)


def foes_in_arc(board: Board, vehicle: Vehicle, bank: Bank) -> list[Vehicle | Creature]:
    """The nearest first. Those aboard a vehicle go by it."""
    apart = (foe for foe in foes(board, vehicle) if not getattr(foe, "aboard", None))
    found = [foe for foe in apart if not why_not_bear(board, vehicle, bank, foe)]
    return sorted(found, key=lambda foe: (gap_to(board, vehicle, foe).feet(board.options), foe.id))


def can_fire(board: Board, vehicle: Vehicle, bank: Bank) -> bool:
    """At a foe."""
    return not why_not_ready(vehicle, bank) and bool(foes_in_arc(board, vehicle, bank))


def why_not_hook(board: Board, clock: Clock, vehicle: Vehicle, other: Vehicle) -> str | None:
    """To grapple it, or to cut free of it if they are grappled."""
    if reason := why_undrivable(board, replace(vehicle, lashed_to=())):
        return reason
    feet = gap_to(board, vehicle, other).feet(board.options)
    reasons = (
        (other.id == vehicle.id, "It cannot grapple itself"),
        (other.wrecked, f"{other.title} is {other.state}"),
        (
            feet > HOOK_RANGE and other.id not in vehicle.lashed_to,
            f"{other.title} is more than {HOOK_RANGE} ft away",
        ),
        (clock.effort(vehicle.driver or "").hooks, "The next try is on a later turn"),
    )
    return next((reason for applies, reason in reasons if applies), None)


def hook_check(board: Board, vehicle: Vehicle, other: Vehicle) -> Check:
    driver = board.driver(vehicle)
    bonus = (
        Term("Vehicle's CMB", vehicle.base_cmb),
        *([modifier(driver)] if driver else []),
        *terms(("Cutting free", CUTTING_PENALTY, other.id in vehicle.lashed_to)),
    )
    return Check(bonus, vehicle_cmd(board, other), naturals=True)


def ships_to_grapple(board: Board, clock: Clock, vehicle: Vehicle) -> list[Vehicle]:
    """Foes in range. A land vehicle may grapple too, but is not prompted to."""
    if vehicle.travels is Travels.LAND:
        return []
    ships = (foe for foe in foes(board, vehicle) if isinstance(foe, Vehicle))
    loose = (ship for ship in ships if ship.id not in vehicle.lashed_to)
    return [ship for ship in loose if not why_not_hook(board, clock, vehicle, ship)]


class _Hooking(Task, frozen=True):
    target: Id

    @property
    def names(self) -> tuple[str, ...]:
        return self.id, self.target

    def ships(self, board: Board) -> tuple[Vehicle, Vehicle]:
        return board.get(Vehicle, self.id), board.get(Vehicle, self.target)

    def succeeds(self, play: Play, attempt: Attempt) -> bool:
        board, (vehicle, other) = play.board, self.ships(play.board)
        _refuse(why_not_hook(board, play.clock, vehicle, other))
        count_effort(play, board.get(Creature, vehicle.driver or ""), hooks=1)
        check, prompt = hook_check(board, vehicle, other), f"the grapple with {other.title}"
        rolled = play.decide(play.d20(Purpose.MANEUVER, check, vehicle, prompt, other))
        play.tell(Tried(Rule.GRAPPLE, vehicle.id, attempt, rolled, other.id))
        return rolled.success


class Grapple(_Hooking, frozen=True):
    def do(self, play: Play) -> None:
        vehicle, other = self.ships(play.board)
        _refuse("They are grappled already" if other.id in vehicle.lashed_to else None)
        if not self.succeeds(play, Attempt.HOOK):
            return
        for drawn, still in ((vehicle, other), (other, vehicle)):
            if not drawn.lashed_to and (pose := _berth(play.board, drawn, still)):
                moved = play.carry(play.change(drawn, altitude=_level(drawn, still)), pose)
                play.tell(Shifted(Rule.GRAPPLE, moved.id, moved.rect, 0, pose))
                break
        lash(play, vehicle, other)
        mark_done(play, vehicle.id)


class CutFree(_Hooking, frozen=True):
    def do(self, play: Play) -> None:
        vehicle, other = self.ships(play.board)
        _refuse(None if other.id in vehicle.lashed_to else "They are not grappled")
        if self.succeeds(play, Attempt.CUT_FREE):
            cast_off(play, vehicle, other.id)


def _level(drawn: Vehicle, still: Vehicle) -> int:
    return still.altitude if drawn.travels is Travels.AIR else drawn.altitude


def _berth(board: Board, drawn: Vehicle, still: Vehicle) -> Pose | None:
    """The nearest free place beside it, with at least half of the shorter hull alongside."""
    facing = drawn.facing if drawn.facing is still.facing.opposite else still.facing
    stern, shared = -still.rig.length, (min(drawn.length, still.length) + 1) // 2
    behind_hull = drawn.team_length * (facing is not still.facing)
    rects = (
        still.rig.place(still.pose, Rect(x, y - behind_hull, *drawn.rig))
        for x in (-drawn.width, still.width)
        for y in range(stern - drawn.length + shared, stern + still.length - shared + 1)
    )

    def is_free(rect: Rect) -> bool:
        there = in_plain_way(board, rect, _level(drawn, still))
        return all(one.id == drawn.id for one in there) and not wrong_ground(
            board.setting, drawn, rect
        )

    nearest = sorted(rects, key=lambda rect: (math.dist(rect.centre, drawn.rect.centre), rect))
    return next((Pose(rect.x, rect.y, facing) for rect in nearest if is_free(rect)), None)
