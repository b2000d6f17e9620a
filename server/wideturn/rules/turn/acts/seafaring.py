"""What anyone aboard a ship can do for her, and how a sea fight begins and ends."""

from collections.abc import Iterator

from wideturn.rules.collision.drive import drive
from wideturn.rules.combat.attacks import aims_at
from wideturn.rules.combat.broadsides import BROADSIDE_PARTS, bears, foes_in_arc, gunner_of
from wideturn.rules.combat.burning import dousing
from wideturn.rules.combat.foes import foe_ships
from wideturn.rules.combat.prizes import captor, take
from wideturn.rules.combat.upper_hand import why_unsailed
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.checks import drivers_modifier, is_wiser, with_skill_for
from wideturn.rules.driving.modes import in_mode, is_stowed
from wideturn.rules.engine import sea_book
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.happenings import ChangedMode
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, Refusal, first_reason
from wideturn.rules.model.parts import PartName, PullerNumber
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.siege import Bank
from wideturn.rules.model.terms import Term
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.act import Act, Offer, VehicleAct
from wideturn.rules.turn.acts.ships import BankNumber, Fire, bank_of
from wideturn.rules.turn.rounds import mark_done

AID_DC = 10


def ship_of(board: Board, creature: Creature) -> Vehicle | None:
    """The one that she is aboard, unless she is its foe."""
    ship = board.carrier(creature)
    return ship if ship and not (ship.is_foe_of(creature) or ship.destroyed) else None


class _Duty(Act, frozen=True):
    """A job aboard her own ship."""

    def ship(self, board: Board) -> Vehicle:
        if (ship := ship_of(board, creature := self.actor(board))) is None:
            raise Refusal("act", f"{creature.title} is not aboard a ship of her side.")
        return ship

    @staticmethod
    def arises_on(ship: Vehicle) -> bool:
        """Whether there is such a job on her at all. It is quick, and on most vehicles false."""
        return True

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        ship = ship_of(board, creature)
        return super().offered(board, clock, creature) if ship and cls.arises_on(ship) else []


class AidPilot(_Duty, frozen=True):
    rule = sea_book.AID
    cost = ActionsSpent(standard=1)

    @staticmethod
    def arises_on(ship: Vehicle) -> bool:
        return bool(ship.berth)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        ship = self.ship(board)
        return first_reason(
            (not self.arises_on(ship), "Only a ship under the naval rules has a pilot to aid"),
            (ship.driver == self.id, "A pilot cannot aid herself"),
            (ship.aided, "Only one can aid a check"),
        ) or why_unsailed(board, ship)

    def check(self, board: Board) -> Check:
        helper = with_skill_for(self.actor(board), self.ship(board))
        return Check(drivers_modifier(helper, is_wiser(helper)), (Term("Aid another", AID_DC),))

    def carry_out(self, play: Play) -> None:
        if self.attempt(play, Attempt.AID, "aiding the pilot").success:
            play.change(self.ship(play.board), aided=True)


class FightFire(_Duty, frozen=True):
    """She calls the crew to it, which costs the ship her next move."""

    rule = sea_book.FIRE

    def price(self, board: Board, clock: TurnState) -> ActionsSpent:
        """A pilot only gives the order."""
        return ActionsSpent(standard=int(self.ship(board).driver != self.id))

    @staticmethod
    def arises_on(ship: Vehicle) -> bool:
        return ship.burning is not None

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        ship = self.ship(board)
        return first_reason(
            (not self.arises_on(ship), f"{ship.title} is not on fire"),
            (ship.dousing, "The crew are at it already"),
            (ship.crew_needed and not ship.crew, "She has no crew"),
        )

    def check(self, board: Board) -> Check:
        return dousing(board, self.ship(board))

    def opponent(self, board: Board) -> str:
        return self.ship(board).id

    def carry_out(self, play: Play) -> None:
        ship = play.change(self.ship(play.board), dousing=True)
        check, helper = dousing(play.board, ship), self.actor(play.board)
        rolled = play.decide(play.d20(Purpose.SAVE, check, helper, "putting out the fire", ship))
        if play.tell(Tried(self.rule, ship.id, Attempt.DOUSE, rolled)).success:
            play.change(ship, burning=None)
        if play.clock.turn == ship.id and ship.id not in play.clock.done:
            drive(play, Declaration(vehicle=ship.id, action=Action.UNCONTROLLED))
            mark_done(play, ship.id)


class LayAndFire(_Duty, frozen=True):
    """On her own turn, with the crew's attack bonus or her own best ranged one."""

    bank: BankNumber
    target: Id
    part: PartName = PartName.HULL
    puller: PullerNumber = 0
    singly: bool = False

    rule = sea_book.BROADSIDE
    leads = True
    cost = ActionsSpent(standard=1)
    defence = "AC"

    def shot(self, board: Board) -> Fire:
        ship = self.ship(board)
        own = max((one.bonus for one in self.actor(board).attacks if one.range), default=0)
        better = max(own - bank_of(ship, self.bank).bonus, 0)
        return Fire(ship.id, self.bank, self.target, self.part, self.puller, better, self.singly)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        if not self.ship(board).variant.broadsides:
            return "A bank fires on its vehicle's turn"
        return self.shot(board).why_not_by(board, self.actor(board))

    def check(self, board: Board) -> Check:
        return self.shot(board).check(board)

    def opponent(self, board: Board) -> str | None:
        return self.shot(board).opponent(board)

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        """Each bank that is hers or nobody's, at the hull of the nearest foe in its arc. If none
        can fire, one says why.
        """
        found = [
            cls(creature.id, number, foe.id).offer(board, clock)
            for ship, number, bank in _banks_for(board, creature)
            for foe in foes_in_arc(board, ship, bank)[:1]
        ]
        if found:
            return [offer for offer in found if not offer.why_not] or found[:1]
        ship = ship_of(board, creature)
        near = foe_ships(board, ship)[:1] if ship and ship.berth and ship.banks else []
        return [offer for foe in near for offer in cls._silent(board, clock, creature, foe)]

    @classmethod
    def _silent(
        cls, board: Board, clock: TurnState, creature: Creature, foe: Vehicle
    ) -> list[Offer]:
        """The bank that comes nearest to firing at it, with why it cannot."""
        banks = _banks_for(board, creature) if foe.is_foe_of(creature) else ()
        best = sorted(banks, key=lambda one: not bears(one[0], one[2], foe.hull))[:1]
        shots = (cls(creature.id, number, foe.id) for _, number, _ in best)
        return [Offer(one, reason) for one in shots if (reason := one.why_not(board, clock))]

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        if not (isinstance(target, Vehicle) and target.is_foe_of(creature)):
            return []
        return [
            offer
            for _, number, _ in _banks_for(board, creature)
            for aim in aims_at(target)
            if aim.part in BROADSIDE_PARTS
            for offer in cls(creature.id, number, target.id, *aim).if_allowed(board, clock)
        ] or cls._silent(board, clock, creature, target)

    def carry_out(self, play: Play) -> None:
        self.shot(play.board).fire_by(play, self.actor(play.board))


def _banks_for(board: Board, creature: Creature) -> Iterator[tuple[Vehicle, int, Bank]]:
    """A pilot fires on the ship's turn."""
    ship = ship_of(board, creature)
    if ship and ship.variant.broadsides and ship.driver != creature.id:
        for number, bank in enumerate(ship.banks):
            if (gunner_of(board, ship, bank) or creature).id == creature.id:
                yield ship, number, bank


class ShipOars(VehicleAct, frozen=True):
    """A grappled ship picks no action, and so has no other way to clear her banks of rowers."""

    rule = Rule.MODE

    def under_sail(self, board: Board) -> Vehicle | None:
        ship = self.vehicle(board)
        ways = (in_mode(ship, mode) for mode in ship.modes)
        return next((one for one in ways if not one.stowed), None)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        ship = self.vehicle(board)
        return first_reason(
            (not (ship.berth and ship.lashed_to), "Her pilot changes that as she sails"),
            (ship.wrecked, f"It is {ship.state}"),
            (not any(is_stowed(ship, bank) for bank in ship.banks), "No rowers are in the way"),
        ) or (None if self.under_sail(board) else "She has no sails")

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        own = board.driven_by(creature)
        return cls(own.id).if_allowed(board, clock) if own and own.lashed_to else []

    def carry_out(self, play: Play) -> None:
        ship = self.under_sail(play.board)
        assert ship
        assert ship.mode
        play.tell(ChangedMode(self.rule, ship.id, ship.mode.name))
        play.put(ship)
        # The new mode's conditions are worked out already, and are no news.
        del play.unfollowed[ship.id]


class StrikeColours(VehicleAct, frozen=True):
    """She gives up to the nearest foe, at any time."""

    rule = sea_book.PRIZE

    def vet(self, board: Board, clock: TurnState) -> None:
        pass

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        ship = self.vehicle(board)
        return first_reason(
            (not ship.berth, "Only a ship under the naval rules can be taken"),
            (ship.destroyed, f"{ship.title} has sunk"),
            (not captor(board, ship), f"{ship.title} has no foe to strike to"),
        )

    def carry_out(self, play: Play) -> None:
        victor = captor(play.board, ship := self.vehicle(play.board))
        assert victor
        take(play, ship, victor)
