"""What the deeds in `acts/` are written with."""

from itertools import count
from typing import ClassVar, NamedTuple

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.deed import Deed
from wideturn.rules.engine.dice import Check, Rolled
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.happenings import WentOver
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, Refusal, refuse
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.actions_left import count_actions, why_unpaid
from wideturn.rules.turn.openings import interrupt, threatening
from wideturn.rules.turn.rounds import is_on_turn


class Offer(NamedTuple):
    deed: "Act"
    why_not: str | None = None
    check: Check | None = None
    objection: str | None = None
    """It is greyed for this reason, and can be done anyway."""
    against: str | None = None
    """The id of the one whose figures set the DC, if the deed does not name her."""
    spare: bool = False
    """It is there if she wants it, and nothing waits on it."""

    @property
    def is_open(self) -> bool:
        return not (self.why_not or self.objection)


class Act(Deed, frozen=True):
    """A creature's deed. It says when it is allowed and offered, what it costs and what it does."""

    id: Id

    rule: ClassVar[str] = Rule.ACTIONS
    """What its log line cites."""
    cost: ClassVar[ActionsSpent] = ActionsSpent()
    defence: ClassVar[str] = "DC"
    """What its check is rolled against."""
    leads: ClassVar[bool] = False
    """It is offered ahead of the others."""
    maneuver: ClassVar[bool] = False
    """It provokes only her opponent."""

    @property
    def names(self) -> tuple[str, ...]:
        target = getattr(self, "target", None)
        return (self.id, target) if target else (self.id,)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        return None

    def price(self, board: Board, clock: TurnState) -> ActionsSpent:
        """All that it costs, if that is not always its `cost`."""
        return self.cost

    def objection(self, board: Board, clock: TurnState) -> str | None:
        """Why her turn cannot pay for it. There is none outside her turn."""
        if not is_on_turn(board, clock, self.id):
            return None
        return why_unpaid(clock.spent_by(self.id), self.actor(board), self.price(board, clock))

    def provokes(self, board: Board, clock: TurnState) -> bool:
        """Whether the foes who have her in reach strike before it is done."""
        return False

    def threats(self, board: Board, clock: TurnState) -> list[Creature]:
        """Those to whom it would give an opening, as far as she can tell, with any on her way."""
        if not self.provokes(board, clock):
            return []
        foes = threatening(board, clock, self.actor(board))
        return [one for one in foes if not self.maneuver or one.id == self.opponent(board)]

    def doing(self) -> str:
        """How it provokes, if the log would not otherwise say."""
        return ""

    def forfeit(self, play: Play) -> None:
        """Spends what is lost when a blow stops it."""

    def carry_out(self, play: Play) -> None:
        """Does it, once it is allowed and paid for."""
        raise NotImplementedError

    def citation(self, board: Board) -> str:
        return self.rule

    def check(self, board: Board) -> Check | None:
        return None

    def opponent(self, board: Board) -> str | None:
        """The id of the thing whose figures set the check's DC, if they are not her own."""
        return getattr(self, "target", None)

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        """With no target. One that takes nothing but her id is offered whenever it is allowed."""
        return cls(creature.id).if_allowed(board, clock) if len(cls.__struct_fields__) == 1 else []

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        """When she taps a thing."""
        return []

    def offer(self, board: Board, clock: TurnState) -> Offer:
        why_not = self.why_not(board, clock)
        return Offer(
            self, why_not, self.check(board), None if why_not else self.objection(board, clock)
        )

    def if_allowed(self, board: Board, clock: TurnState) -> list[Offer]:
        return [] if self.why_not(board, clock) else [self.offer(board, clock)]

    def actor(self, board: Board) -> Creature:
        return board.get(Creature, self.id)

    def insist(self, play: Play) -> None:
        """Refuses it, unless it is allowed."""
        if not (creature := self.actor(play.board)).can_act:
            raise Refusal("act", f"{creature.title} cannot act.")
        refuse("act", self.why_not(play.board, play.clock))

    def can_go_on(self, play: Play) -> bool:
        return self.actor(play.board).can_act and not self.why_not(play.board, play.clock)

    def do(self, play: Play) -> None:
        self.insist(play)
        if foes := Act.threats(self, play.board, play.clock):
            interrupt(play, self.actor(play.board), foes, self.doing())
            if not self.can_go_on(play):
                self.forfeit(play)
                return
        if self.objection(play.board, play.clock):
            play.tell(WentOver(Rule.ACTIONS, self.id))
        if is_on_turn(play.board, play.clock, self.id):
            count_actions(play, self.actor(play.board), self.price(play.board, play.clock))
        self.carry_out(play)

    def attempt(
        self, play: Play, what: Attempt, prompt: str, rolled: Rolled | None = None
    ) -> Tried:
        """Rolls its check, unless it is `rolled`, and tells how it went. The GM can overrule it."""
        board, check, other = play.board, self.check(play.board), self.opponent(play.board)
        assert check
        purpose = Purpose.MANEUVER if self.defence == "CMD" else Purpose.CHECK
        about = [board.thing(other)] if other else []
        rolled = play.decide(
            rolled or play.d20(purpose, check, board.thing(self.id), prompt, *about)
        )
        return play.tell(
            Tried(self.citation(board), self.id, what, rolled, other, defence=self.defence)
        )


class VehicleAct(Act, frozen=True):
    """A vehicle's, on its turn, before or after its move. Its driver pays for it."""

    def vet(self, board: Board, clock: TurnState) -> None:
        if self.vehicle(board).id != clock.turn:
            raise Refusal("turn", "It is not that vehicle's turn.")

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        return []

    def objection(self, board: Board, clock: TurnState) -> str | None:
        """Its crew do the work."""
        return None

    def vehicle(self, board: Board) -> Vehicle:
        return board.get(Vehicle, self.id)

    def do(self, play: Play) -> None:
        refuse("act", self.why_not(play.board, play.clock))
        if driver := play.board.driver(self.vehicle(play.board)):
            count_actions(play, driver, self.cost)
        self.carry_out(play)


def spare_id(board: Board, stem: str) -> str:
    """It holds no other id, which might be that of something hidden."""
    return next(id for number in count(1) if (id := f"{stem}-{number}") not in board.things)


def vehicle_meant(board: Board, target: Thing) -> Vehicle | None:
    """A tap on someone aboard also means her vehicle."""
    vehicle = board.carrier(target) if isinstance(target, Creature) else target
    return vehicle if isinstance(vehicle, Vehicle) and not vehicle.destroyed else None
