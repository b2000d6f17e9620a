"""What the deeds in `acts/` are written with."""

from itertools import count
from typing import ClassVar, NamedTuple

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.deed import Deed
from wideturn.rules.engine.dice import Check, Rolled
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.clock import ActionsSpent, Clock
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, Refusal, refuse
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.actions_left import count_actions, spend


class Offer(NamedTuple):
    deed: "Act"
    why_not: str | None = None
    check: Check | None = None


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

    @property
    def names(self) -> tuple[str, ...]:
        target = getattr(self, "target", None)
        return (self.id, target) if target else (self.id,)

    def why_not(self, board: Board, clock: Clock) -> str | None:
        return None

    def carry_out(self, play: Play) -> None:
        """Once it is allowed and paid for."""
        raise NotImplementedError

    def check(self, board: Board) -> Check | None:
        return None

    def opponent(self, board: Board) -> str | None:
        """The id of the thing whose figures set the check's DC, if they are not her own."""
        return getattr(self, "target", None)

    @classmethod
    def offered(cls, board: Board, clock: Clock, creature: Creature) -> list[Offer]:
        """With no target. One that takes nothing but her id is offered whenever it is allowed."""
        return cls(creature.id).if_allowed(board, clock) if len(cls.__struct_fields__) == 1 else []

    @classmethod
    def offered_at(
        cls, board: Board, clock: Clock, creature: Creature, target: Thing
    ) -> list[Offer]:
        """When she taps a thing."""
        return []

    def offer(self, board: Board, clock: Clock) -> Offer:
        return Offer(self, self.why_not(board, clock), self.check(board))

    def if_allowed(self, board: Board, clock: Clock) -> list[Offer]:
        return [] if self.why_not(board, clock) else [Offer(self, None, self.check(board))]

    def actor(self, board: Board) -> Creature:
        return board.get(Creature, self.id)

    def do(self, play: Play) -> None:
        if not (creature := self.actor(play.board)).can_act:
            raise Refusal("act", f"{creature.title} cannot act.")
        refuse("act", self.why_not(play.board, play.clock))
        spend(play, creature, self.cost)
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
        return play.tell(Tried(self.rule, self.id, what, rolled, other, defence=self.defence))


class VehicleAct(Act, frozen=True):
    """A vehicle's, on its turn, before or after its move. Its driver pays for it."""

    def vet(self, board: Board, clock: Clock) -> None:
        if self.vehicle(board).id != clock.turn:
            raise Refusal("turn", "It is not that vehicle's turn.")

    @classmethod
    def offered(cls, board: Board, clock: Clock, creature: Creature) -> list[Offer]:
        return []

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
