"""What a vehicle does on its turn beside moving: firing a bank, grappling, and cutting free."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from wideturn.rules.combat.aboard import cast_off, hook, lash
from wideturn.rules.combat.attacks import Blow, aims_at, attack_check, gap_to
from wideturn.rules.combat.broadsides import fire, is_broadside, why_not_bear, why_not_ready
from wideturn.rules.combat.damage import victim_of
from wideturn.rules.combat.defences import ship_maneuver
from wideturn.rules.combat.foes import foes
from wideturn.rules.combat.indirect import targeting_check
from wideturn.rules.combat.mooring import draw_alongside
from wideturn.rules.driving.checks import why_undrivable
from wideturn.rules.engine import sea_book
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Attempt
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import NO, YES, Choice, Option, Topic
from wideturn.rules.engine.sea_events import Hooked
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, Modifier, Refusal, first_reason
from wideturn.rules.model.parts import WHOLE, Aim, PartName, PullerNumber
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.siege import MAX_BANKS, Bank
from wideturn.rules.model.space import at_altitude
from wideturn.rules.model.terms import terms
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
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
    singly: Annotated[bool, Meta(description="Engine by engine, and not as a broadside.")] = False

    defence = "AC"

    def blow(self, board: Board) -> Blow:
        """The blow of the bank's best engine."""
        vehicle, target, aim = (
            self.vehicle(board),
            board.thing(self.target),
            Aim(self.part, self.puller),
        )
        bank = bank_of(vehicle, self.bank)
        victim_of(target, aim)
        return Blow(vehicle, bank.attack(bank.broken >= bank.count), target, aim, self.modifier)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        return self.why_not_by(board, None)

    def why_not_by(self, board: Board, gunner: Creature | None) -> str | None:
        vehicle, blow = self.vehicle(board), self.blow(board)
        bank = vehicle.banks[self.bank]
        return why_not_ready(board, vehicle, bank, gunner) or why_not_bear(
            board, vehicle, bank, blow.target, blow.aim
        )

    def check(self, board: Board) -> Check:
        blow, bank = self.blow(board), bank_of(self.vehicle(board), self.bank)
        return targeting_check(board, bank, blow) if bank.make.dc else attack_check(board, blow)

    def opponent(self, board: Board) -> str | None:
        return None if bank_of(self.vehicle(board), self.bank).make.dc else self.target

    def carry_out(self, play: Play) -> None:
        self.fire_by(play, None)

    def fire_by(self, play: Play, gunner: Creature | None) -> None:
        fire(play, self.bank, self.blow(play.board), self.singly, gunner)


def shots(board: Board, vehicle: Vehicle, number: int, target: Thing) -> list[Offer]:
    """One bank's shots, one at each part of the target."""
    deeds = (Fire(vehicle.id, number, target.id, *aim) for aim in aims_at(target))
    found = [deed.offer(board, TurnState()) for deed in deeds]
    if is_broadside(vehicle, bank_of(vehicle, number), target, WHOLE):
        found.append(Fire(vehicle.id, number, target.id, singly=True).offer(board, TurnState()))
    return found


def is_in_hook_range(board: Board, vehicle: Vehicle, other: Vehicle) -> bool:
    if vehicle.berth:
        return vehicle.rect.grown(1).overlaps(other.rect) and at_altitude(other, vehicle.altitude)
    return gap_to(board, vehicle, other).feet(board.options) <= HOOK_RANGE


def why_not_hook(board: Board, clock: TurnState, vehicle: Vehicle, other: Vehicle) -> str | None:
    """To grapple it, or to cut free of it if they are grappled."""
    if reason := why_undrivable(board, replace(vehicle, lashed_to=())):
        return reason
    near = is_in_hook_range(board, vehicle, other)
    too_far = (
        "is not in the next sea square" if vehicle.berth else f"is more than {HOOK_RANGE} ft away"
    )
    return first_reason(
        (other.id == vehicle.id, "It cannot grapple itself"),
        (other.wrecked, f"{other.title} is {other.state}"),
        (
            not near and other.id not in vehicle.grapples,
            f"{other.title} {too_far}",
        ),
        (clock.spent_by(vehicle.driver or "").hooks, "The next try is on a later turn"),
    )


def ships_to_grapple(board: Board, clock: TurnState, vehicle: Vehicle) -> list[Vehicle]:
    """Foes in range. A land vehicle may grapple too, but is not prompted to."""
    if vehicle.travels is Travels.LAND:
        return []
    ships = (foe for foe in foes(board, vehicle) if isinstance(foe, Vehicle))
    loose = (ship for ship in ships if ship.id not in vehicle.grapples)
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
        check = ship_maneuver(board, vehicle, other)
        cutting = terms(("Cutting free", CUTTING_PENALTY, other.id in vehicle.grapples))
        return replace(check, bonus=check.bonus + cutting)

    def citation(self, board: Board) -> str:
        return sea_book.GRAPPLING if self.vehicle(board).berth else self.rule

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        own, other = board.driven_by(creature), vehicle_meant(board, target)
        if own and other and own.id == clock.turn:
            return cls(own.id, other.id).if_allowed(board, clock)
        return []


class Grapple(_Hooking, frozen=True):
    def why_not(self, board: Board, clock: TurnState) -> str | None:
        vehicle, other = self.ships(board)
        lashed = other.id in vehicle.grapples
        return "They are grappled already" if lashed else why_not_hook(board, clock, vehicle, other)

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        """Its foes; or, if it has no side, any ship."""
        if (own := board.driven_by(creature)) is None or own.travels is Travels.LAND:
            return []
        seen = (one for one in board.every(Vehicle) if not one.hidden)
        ships = (one for one in seen if own.is_foe_of(one) or not own.side)
        return [offer for one in ships for offer in cls(own.id, one.id).if_allowed(board, clock)]

    def carry_out(self, play: Play) -> None:
        vehicle, other = self.ships(play.board)
        if vehicle.berth and _is_welcome(play, vehicle, other):
            play.tell(Hooked(sea_book.GRAPPLING, vehicle.id, other.id))
            hook(play, vehicle, other)
            return
        tried = self.attempt(play, Attempt.GRAPPLE, f"the grapple with {other.title}")
        if tried.success and vehicle.berth:
            hook(play, vehicle, other)
        elif tried.success:
            with play.because(tried):
                draw_alongside(play, vehicle, other)
            lash(play, vehicle, other)
            mark_done(play, vehicle.id)


def _is_welcome(play: Play, ship: Vehicle, other: Vehicle) -> bool:
    if not (other.berth and (pilot := play.board.driver(other))) or pilot.hidden:
        return False
    question = Choice(
        who=other.id,
        about=(ship.id,),
        prompt=f"{ship.title} throws her grapples at {other.title}.",
        topic=Topic.GRAPPLE,
        options=(
            Option(NO, "Fend her off", effect="she must roll against your CMD"),
            Option(YES, "Grapple her too", effect="no roll, and both halt next round"),
        ),
    )
    return play.ask(question) == YES


class CutFree(_Hooking, frozen=True):
    def why_not(self, board: Board, clock: TurnState) -> str | None:
        vehicle, other = self.ships(board)
        lashed = other.id in vehicle.grapples
        return why_not_hook(board, clock, vehicle, other) if lashed else "They are not grappled"

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        own = board.driven_by(creature)
        if own is None or clock.spent_by(creature.id).hooks:
            return []
        return [cls(own.id, id).offer(board, clock) for id in own.grapples]

    def carry_out(self, play: Play) -> None:
        vehicle, other = self.ships(play.board)
        tried = self.attempt(play, Attempt.CUT_FREE, f"the grapple with {other.title}")
        if tried.success:
            with play.because(tried):
                cast_off(play, vehicle, other.id)
            if vehicle.lashed_to == (other.id,) and vehicle.id in play.clock.moored:
                play.clock = replace(play.clock, done=play.clock.done - {vehicle.id})
