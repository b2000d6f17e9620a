"""What a vehicle does on its turn beside moving: firing a bank, grappling, and cutting free."""

import math
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from wideturn.rules.combat.aboard import cast_off, lash
from wideturn.rules.combat.attacks import Blow, aims_at, attack_check, gap_to
from wideturn.rules.combat.broadsides import fire, why_not_bear, why_not_ready
from wideturn.rules.combat.damage import victim_of
from wideturn.rules.combat.defences import vehicle_cmd
from wideturn.rules.combat.foes import foes
from wideturn.rules.driving.checks import drivers_modifier, why_undrivable
from wideturn.rules.driving.ground import wrong_ground
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Attempt, Shift, Shifted
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.clock import ActionsSpent, Clock
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, Modifier, Refusal, first_reason
from wideturn.rules.model.grid import Pose, Rect
from wideturn.rules.model.modifiers import Stat, Style
from wideturn.rules.model.parts import Aim, PartName, PullerNumber
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.siege import MAX_BANKS, Bank
from wideturn.rules.model.space import in_plain_way
from wideturn.rules.model.terms import Term, terms
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.rules.turn.act import Offer, VehicleAct, vehicle_meant
from wideturn.rules.turn.rounds import mark_done

HOOK_RANGE = 30
CUTTING_PENALTY = -4

BankNumber = Annotated[int, Meta(ge=0, lt=MAX_BANKS)]


def bank_of(vehicle: Vehicle, number: int) -> Bank:
    if number >= len(vehicle.banks):
        raise Refusal("part", f"{vehicle.title} has no such bank.")
    return vehicle.banks[number]


class Fire(VehicleAct, frozen=True):
    bank: BankNumber
    target: Id
    part: PartName = PartName.HULL
    puller: PullerNumber = 0
    modifier: Modifier = 0

    defence = "AC"

    def blow(self, board: Board) -> Blow:
        """Of its best engine."""
        vehicle, target, aim = (
            self.vehicle(board),
            board.thing(self.target),
            Aim(self.part, self.puller),
        )
        bank = bank_of(vehicle, self.bank)
        victim_of(target, aim)
        return Blow(vehicle, bank.attack(bank.broken >= bank.count), target, aim, self.modifier)

    def why_not(self, board: Board, clock: Clock) -> str | None:
        vehicle, blow = self.vehicle(board), self.blow(board)
        bank = vehicle.banks[self.bank]
        return why_not_ready(board, vehicle, bank) or why_not_bear(
            board, vehicle, bank, blow.target, blow.aim
        )

    def check(self, board: Board) -> Check:
        return attack_check(board, self.blow(board))

    def carry_out(self, play: Play) -> None:
        blow = self.blow(play.board)
        fire(play, self.vehicle(play.board), self.bank, blow.target, blow.aim, self.modifier)


def shots(board: Board, vehicle: Vehicle, number: int, target: Thing) -> list[Offer]:
    """Of one bank, at each part."""
    deeds = (Fire(vehicle.id, number, target.id, *aim) for aim in aims_at(target))
    return [deed.offer(board, Clock()) for deed in deeds]


def why_not_hook(board: Board, clock: Clock, vehicle: Vehicle, other: Vehicle) -> str | None:
    """To grapple it, or to cut free of it if they are grappled."""
    if reason := why_undrivable(board, replace(vehicle, lashed_to=())):
        return reason
    feet = gap_to(board, vehicle, other).feet(board.options)
    return first_reason(
        (other.id == vehicle.id, "It cannot grapple itself"),
        (other.wrecked, f"{other.title} is {other.state}"),
        (
            feet > HOOK_RANGE and other.id not in vehicle.lashed_to,
            f"{other.title} is more than {HOOK_RANGE} ft away",
        ),
        (clock.spent_by(vehicle.driver or "").hooks, "The next try is on a later turn"),
    )


def ships_to_grapple(board: Board, clock: Clock, vehicle: Vehicle) -> list[Vehicle]:
    """Foes in range. A land vehicle may grapple too, but is not prompted to."""
    if vehicle.travels is Travels.LAND:
        return []
    ships = (foe for foe in foes(board, vehicle) if isinstance(foe, Vehicle))
    loose = (ship for ship in ships if ship.id not in vehicle.lashed_to)
    return [ship for ship in loose if not why_not_hook(board, clock, vehicle, ship)]


class _Hooking(VehicleAct, frozen=True):
    target: Id

    rule = Rule.GRAPPLE
    cost = ActionsSpent(hooks=1)
    defence = "CMD"

    def ships(self, board: Board) -> tuple[Vehicle, Vehicle]:
        return self.vehicle(board), board.get(Vehicle, self.target)

    def check(self, board: Board) -> Check:
        vehicle, other = self.ships(board)
        driver = board.driver(vehicle)
        bonus = (
            Term("Vehicle's CMB", vehicle.base_cmb),
            *drivers_modifier(driver),
            *vehicle.modifiers(Stat.ATTACK, style=Style.MELEE),
            *terms(("Cutting free", CUTTING_PENALTY, other.id in vehicle.lashed_to)),
        )
        return Check(bonus, vehicle_cmd(board, other), naturals=True)

    @classmethod
    def offered_at(
        cls, board: Board, clock: Clock, creature: Creature, target: Thing
    ) -> list[Offer]:
        own, other = board.driven_by(creature), vehicle_meant(board, target)
        if own and other and own.id == clock.turn:
            return cls(own.id, other.id).if_allowed(board, clock)
        return []


class Grapple(_Hooking, frozen=True):
    def why_not(self, board: Board, clock: Clock) -> str | None:
        vehicle, other = self.ships(board)
        lashed = other.id in vehicle.lashed_to
        return "They are grappled already" if lashed else why_not_hook(board, clock, vehicle, other)

    @classmethod
    def offered(cls, board: Board, clock: Clock, creature: Creature) -> list[Offer]:
        """Its foes; or, if it has no side, any ship."""
        if (own := board.driven_by(creature)) is None or own.travels is Travels.LAND:
            return []
        seen = (one for one in board.every(Vehicle) if not one.hidden)
        ships = (one for one in seen if own.is_foe_of(one) or not own.side)
        return [offer for one in ships for offer in cls(own.id, one.id).if_allowed(board, clock)]

    def carry_out(self, play: Play) -> None:
        vehicle, other = self.ships(play.board)
        tried = self.attempt(play, Attempt.GRAPPLE, f"the grapple with {other.title}")
        if not tried.success:
            return
        for drawn, still in ((vehicle, other), (other, vehicle)):
            if not drawn.lashed_to and (pose := _berth(play.board, drawn, still)):
                moved = play.carry(play.change(drawn, altitude=_level(drawn, still)), pose)
                with play.because(tried):
                    how = Shift.DRAWN_ALONGSIDE
                    play.tell(Shifted(self.rule, moved.id, how, moved.rect, 0, pose))
                break
        lash(play, vehicle, other)
        mark_done(play, vehicle.id)


class CutFree(_Hooking, frozen=True):
    def why_not(self, board: Board, clock: Clock) -> str | None:
        vehicle, other = self.ships(board)
        lashed = other.id in vehicle.lashed_to
        return why_not_hook(board, clock, vehicle, other) if lashed else "They are not grappled"

    @classmethod
    def offered(cls, board: Board, clock: Clock, creature: Creature) -> list[Offer]:
        own = board.driven_by(creature)
        return [cls(own.id, id).offer(board, clock) for id in own.lashed_to] if own else []

    def carry_out(self, play: Play) -> None:
        vehicle, other = self.ships(play.board)
        tried = self.attempt(play, Attempt.CUT_FREE, f"the grapple with {other.title}")
        if tried.success:
            with play.because(tried):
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
