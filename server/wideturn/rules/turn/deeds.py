"""Driving, ending a turn and changing the order; and the list of all deeds."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from wideturn.rules.collision.drive import drive
from wideturn.rules.combat.broadsides import can_fire
from wideturn.rules.combat.foes import can_reach_any, foes, race_rivals
from wideturn.rules.driving.actions import Action, Cost, Declaration, cost
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.deed import Deed
from wideturn.rules.engine.happenings import Appeared, InitiativeCalled, SteppedIn, Waited, WentOver
from wideturn.rules.engine.play import Consequence, Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, Refusal
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.actions_left import actions_left, count_actions, why_unpaid
from wideturn.rules.turn.acts.ships import ships_to_grapple
from wideturn.rules.turn.after_the_fight import CallVictory, DriveOn
from wideturn.rules.turn.initiative import (
    Turn,
    cut_in,
    named_turn,
    roll_initiative,
    turn_of,
    turn_order,
    turn_with_key,
)
from wideturn.rules.turn.judging import PlayOn
from wideturn.rules.turn.naming import name_in_the_open
from wideturn.rules.turn.offers import Acts
from wideturn.rules.turn.preparing import Start
from wideturn.rules.turn.rounds import (
    able,
    actors,
    begin_turn,
    current_turn,
    end_turn,
    is_rolling,
    mark_done,
    may_move,
    start_round,
)

TurnKey = Annotated[str, Meta(max_length=100)]


def _own_turn(board: Board, clock: TurnState) -> Turn:
    if turn := current_turn(board, clock):
        return turn
    raise Refusal("turn", "It is nobody's turn.")


class Drive(Deed, frozen=True):
    declared: Declaration
    keep_turn: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return (self.declared.vehicle,)

    def vet(self, board: Board, clock: TurnState) -> None:
        turn = _own_turn(board, clock)
        if turn.vehicle is None or turn.key != self.declared.vehicle:
            raise Refusal("turn", "It is not that vehicle's turn.")
        if not may_move(turn, clock):
            raise Refusal("turn", f"{turn.title} has had its move this round.")

    def do(self, play: Play) -> None:
        turn = turn_with_key(play.board, self.declared.vehicle)
        if (
            turn
            and turn.key == play.clock.turn
            and why_unpaid_drive(play.board, play.clock, self.declared)
        ):
            play.tell(WentOver(Rule.ACTIONS, turn.leader.id))
        move = drive(play, self.declared)
        if turn is None or turn.key != play.clock.turn:
            return
        mark_done(play, turn.key)
        for driver in actors(turn, play.clock):
            swift = int(not move.met.isdisjoint(move.course.bull_rush))
            count_actions(
                play, driver, replace(_price(move.start, self.declared.action, driver), swift=swift)
            )
            driver = play.now(driver)
            if driver.can_act and (self.keep_turn or _has_more(play, driver, self.declared)):
                return
        end_turn(play, turn)


def _price(vehicle: Vehicle, action: Action, driver: Creature) -> ActionsSpent:
    taken = cost(action, driver, vehicle)
    standard, move = (taken in (kind, Cost.WHOLE_TURN) for kind in (Cost.STANDARD, Cost.MOVE))
    return ActionsSpent(standard=int(standard), move=int(move))


def why_unpaid_drive(board: Board, clock: TurnState, declared: Declaration) -> str | None:
    """Why what is left of the driver's turn cannot pay for a driving action."""
    driver = board.driver(vehicle := board.get(Vehicle, declared.vehicle))
    if driver is None:
        return None
    return why_unpaid(clock.spent_by(driver.id), driver, _price(vehicle, declared.action, driver))


def _has_more(play: Play, driver: Creature, declared: Declaration) -> bool:
    if (vehicle := play.board.driven_by(driver)) and (
        ships_to_grapple(play.board, play.clock, vehicle)
        or any(can_fire(play.board, vehicle, bank) for bank in vehicle.banks)
    ):
        return True
    others = foes(play.board, driver)
    # Holding course stays one tap, for a racer who only means to race.
    if vehicle and driver.attacks and not (driver.npc or declared.hold_course):
        others += race_rivals(play.board, vehicle)
    spent = play.clock.spent_by(driver.id)
    return can_reach_any(play.board, driver, others) and actions_left(spent, driver).standard


class EndTurn(Deed, frozen=True):
    def do(self, play: Play) -> None:
        turn = _own_turn(play.board, play.clock)
        if is_rolling(turn, play.clock):
            drive(play, Declaration(vehicle=turn.key, action=Action.UNCONTROLLED))
        end_turn(play, turn)


class Wait(Deed, frozen=True):
    how: Literal["delay", "ready"]

    def vet(self, board: Board, clock: TurnState) -> None:
        people = actors(_own_turn(board, clock), clock)
        begun = any(clock.has_begun(one.id) for one in people)
        if not people:
            raise Refusal("turn", "Nobody is there to delay or ready.")
        if any(one.id in clock.readied for one in people):
            raise Refusal("turn", "A readied action cannot be put off again.")
        if self.how == "delay" and begun:
            raise Refusal("turn", "A turn that has begun cannot be delayed.")
        if not self._waiters(people, clock):
            raise Refusal("turn", "Readying takes the standard action, which is spent.")

    def _waiters(self, people: list[Creature], clock: TurnState) -> list[str]:
        return [
            one.id
            for one in people
            if not clock.has_begun(one.id) or actions_left(clock.spent_by(one.id), one).standard
        ]

    def do(self, play: Play) -> None:
        turn, clock = _own_turn(play.board, play.clock), play.clock
        ids = self._waiters(actors(turn, clock), clock)
        others = (id for id in clock.moved_first if id not in ids)
        play.clock = replace(
            clock,
            waiting=(*clock.waiting, (turn.key, self.how)),
            put_off=(*clock.put_off, *((id, self.how) for id in ids)),
            moved_first=(*others, *(id for id in ids if clock.spent_by(id).feet)),
        )
        play.tell(Waited(Rule.INITIATIVE, turn.face.id, self.how == "ready"))
        rolls = is_rolling(turn, clock)
        if turn.vehicle and rolls:
            play.change(turn.vehicle, runaway=True)
        EndTurn().do(play)
        if may_move(turn, clock) and not rolls:
            # A parked vehicle keeps its move for when she steps in.
            play.clock = replace(play.clock, done=play.clock.done - {turn.key})


class StepIn(Deed, frozen=True):
    """A delayed or readied turn is taken now, and keeps this place in the order."""

    turn: TurnKey

    def do(self, play: Play) -> None:
        board, clock = play.board, play.clock
        turn = turn_with_key(board, self.turn) or turn_of(board, self.turn)
        if turn is None or turn.key not in dict(clock.waiting):
            raise Refusal("turn", "That turn is not delayed or readied.")
        play.tell(SteppedIn(Rule.INITIATIVE, turn.face.id))
        if (now := current_turn(board, clock)) and now.key != turn.key:
            cut_in(play, turn, now)
        people = {one.id for one in turn.people}
        readied = (id for id, how in clock.put_off if how == "ready" and id in people)
        play.clock = replace(
            clock,
            done=clock.done - (people & dict(clock.put_off).keys() or people),
            readied=(*clock.readied, *readied),
        )
        begin_turn(play, turn)


class GiveTurn(Deed, frozen=True):
    turn: TurnKey

    def do(self, play: Play) -> None:
        turn = named_turn(play.board, self.turn)
        if turn.key in dict(play.clock.waiting):
            StepIn(turn.key).do(play)
        elif not (may_move(turn, play.clock) or able(turn, play.clock)):
            fit = isinstance(turn.leader, Vehicle) or turn.leader.can_act
            cause = "has had its turn this round" if fit else "cannot act"
            raise Refusal("turn", f"{turn.title} {cause}.")
        elif turn.key != play.clock.turn:
            begin_turn(play, turn)


class RollInitiative(Deed, frozen=True):
    """For everyone who has an initiative. Round 1 begins."""

    def do(self, play: Play) -> None:
        play.tell(InitiativeCalled(Rule.INITIATIVE, ""))
        roll_initiative(play, turn_order(play.board))
        play.clock = replace(play.clock, waiting=(), put_off=(), timers=(), preparing=False)
        start_round(play, 1)


class Settle(Deed, frozen=True):
    """What an edit or a new round has left owing."""

    owed: tuple[tuple[Consequence, int], ...]

    def do(self, play: Play) -> None:
        play.owed = dict(self.owed)


class Emerge(Deed, frozen=True):
    """A creature comes out of hiding, as a tactic has her do before she strikes."""

    id: Id

    def do(self, play: Play) -> None:
        creature = play.change(play.board.get(Creature, self.id), hidden=False)
        for one in filter(None, (creature, play.board.mount_of(creature))):
            name_in_the_open(play, one)
        play.tell(Appeared(Rule.GM, creature.id))


Deeds = (
    Acts
    | Drive
    | EndTurn
    | Wait
    | StepIn
    | GiveTurn
    | RollInitiative
    | Settle
    | Emerge
    | PlayOn
    | CallVictory
    | DriveOn
    | Start
)
