"""Who may do which deed. What a deed does is for the rules to say."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from wideturn.rules.combat.broadsides import gunner_of
from wideturn.rules.driving import actions
from wideturn.rules.driving.modes import as_driven
from wideturn.rules.driving.path import Path
from wideturn.rules.engine.deed import Deed
from wideturn.rules.engine.questions import Choice, Question, Roll
from wideturn.rules.model.board import Board
from wideturn.rules.model.course import Course
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.siege import Bank
from wideturn.rules.model.terms import total
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.act import Act, VehicleAct
from wideturn.rules.turn.acts.attacking import Assault, FullAttack, Strike
from wideturn.rules.turn.acts.casting import Cast
from wideturn.rules.turn.acts.charging import Charge
from wideturn.rules.turn.acts.finishing import CoupDeGrace
from wideturn.rules.turn.acts.pursuit import SailHo
from wideturn.rules.turn.acts.reins import BidForReins, Seize, TakeReins
from wideturn.rules.turn.acts.ships import Fire, Grapple, bank_of
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.deeds import Drive, EndTurn, StepIn, Wait
from wideturn.rules.turn.game import Outcome, RealRoll, answer
from wideturn.rules.turn.initiative import turn_with_key
from wideturn.rules.turn.offers import Acts
from wideturn.rules.turn.rounds import is_on_turn, mark_done
from wideturn.table.autopilot import played_by_hand
from wideturn.table.commands import messages
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.editing import edit
from wideturn.table.commands.enmity import set_against
from wideturn.table.commands.starting import start, start_with
from wideturn.table.history import TypedDie
from wideturn.table.log.real_dice import still_untold, telling_of
from wideturn.table.oracle import asked_seat
from wideturn.table.seats import Roster, Viewer, played_as_one
from wideturn.table.state import State

_SUMMARIES: dict[type, str] = {
    Drive: "{}’s action",
    Walk: "{}’s walk",
    Strike: "{}’s attack",
    FullAttack: "{}’s full attack",
    Charge: "{}’s charge",
    CoupDeGrace: "{}’s coup de grace",
    Cast: "{}’s power",
    Fire: "{}’s shot",
    Grapple: "{}’s grapple",
    TakeReins: "{}’s try for the reins",
    Seize: "{}’s try for the reins",
    EndTurn: "the end of {}’s turn",
    Wait: "the end of {}’s turn",
}


def do_deed(draft: Draft, command: messages.Playing) -> None:
    if isinstance(command, SailHo):
        _give_chase(draft, command)
        return
    if draft.game.clock.preparing and not isinstance(command, messages.Answer | messages.TakeBack):
        start_with(draft, command)
    board, clock = draft.board, draft.game.clock
    if (
        isinstance(command, Walk)
        and draft.viewer.is_gm
        and not is_on_turn(board, clock, command.id)
    ):
        draft.amend(partial(edit, draft, messages.Place(command.id, command.x, command.y)))
        return
    draft.turn = clock.serial
    if isinstance(command, messages.Answer):
        _answer(draft, command.value)
        return
    if isinstance(command, messages.TakeBack):
        _take_back(draft)
        return
    subject = _permitted(draft, command)
    draft.sum_up(_SUMMARIES.get(type(command), "what {} did"), subject)
    if isinstance(command, EndTurn) and (done := played_by_hand(draft.game, draft.roster)):
        # The rest of the group would lose the turn that their tactics are to play.
        draft.amend(lambda play: mark_done(play, *done))
        return
    draft.apply(_taking_ten(draft, command) if isinstance(command, Drive) else command)


def _give_chase(draft: Draft, chase: SailHo) -> None:
    if preparing := draft.game.clock.preparing:
        draft.require_gm()
    draft.turn = draft.game.clock.serial
    draft.sum_up("what {} did", _permitted(draft, chase))
    ship, quarry = chase.ships(draft.board)
    if not (ship.side and quarry.side):
        draft.amend(lambda play: set_against(play, draft.roster, ship, quarry))
    if preparing:
        start(draft, chase)
    else:
        draft.apply(chase)


def _controls(draft: Draft, id: str) -> bool:
    return draft.roster.controls(draft.viewer, draft.known.board, id)


def _permitted(draft: Draft, deed: Deed) -> str:
    """Judged by what the sender knows, so that naming a hidden thing is like naming none.

    Gives the id of the piece that does it.
    """
    known = draft.known
    if isinstance(deed, VehicleAct):
        permit_vehicle_act(draft.seen, draft.viewer, deed)
        return deed.id
    if isinstance(deed, Act):
        _permit_act(draft, deed)
        return deed.id
    if isinstance(deed, StepIn):
        turn = turn_with_key(known.board, deed.turn)
        problem = "That turn is not delayed or readied."
    else:
        turn, problem = known.turn, "It is not your turn."
    own = [one.id for one in (turn.members if turn else ()) if _controls(draft, one.id)]
    if not own:
        raise Refusal("turn", problem)
    return own[0]


def _permit_act(draft: Draft, act: Act) -> None:
    """The GM can act for anyone at any time. In combat, a player waits for her turn."""
    if draft.viewer.is_gm:
        return
    board, clock = draft.known.board, draft.known.clock
    if not _controls(draft, act.id):
        raise Refusal("forbidden", "That is not yours to move.")
    if board.options.in_combat and not is_on_turn(board, clock, act.id):
        raise Refusal("turn", "It is not your turn.")
    for id in act.names:
        board.thing(id)
    if isinstance(act, Assault) and act.allowed:
        raise Refusal("forbidden", "Only the GM can allow an attack through a wall.")
    if isinstance(act, BidForReins):
        _permit_bid(draft, act)


def bank_holder(roster: Roster, board: Board, vehicle: Vehicle, bank: Bank) -> Vehicle | Creature:
    """Whose player fires it: its gunner's if she has one, and otherwise the vehicle's."""
    gunner = gunner_of(board, vehicle, bank)
    return gunner if gunner and roster.owner(board, gunner) else vehicle


def permit_vehicle_act(state: State, viewer: Viewer, act: VehicleAct) -> None:
    known = state.known(viewer.is_gm)
    board, vehicle = known.board, known.board.get(Vehicle, act.id)
    holder: Vehicle | Creature = vehicle
    if isinstance(act, Fire):
        holder = bank_holder(state.roster, board, vehicle, bank_of(vehicle, act.bank))
    if not state.roster.controls(viewer, board, holder.id):
        raise Refusal("forbidden", "That is not yours.")
    act.vet(board, known.clock)
    if isinstance(act, SailHo) and not (viewer.is_gm or act.is_over_the_horizon(board)):
        raise Refusal("forbidden", "She is in reach. Only the GM can go back to the pursuit.")
    for id in act.names:
        board.thing(id)


def _permit_bid(draft: Draft, bid: BidForReins) -> None:
    board, creature = draft.board, draft.board.get(Creature, bid.id)
    driver = board.driver(vehicle) if (vehicle := board.carrier(creature)) else None
    handed_over = isinstance(bid, TakeReins)
    if driver and (
        driver.id not in draft.known.board.things
        or (handed_over and not _controls(draft, driver.id))
    ):
        raise Refusal("reins", "Someone else is driving. The GM settles who gets the reins.")
    if handed_over and board.options.in_combat and draft.game.clock.spent_by(bid.id).tries:
        raise Refusal("reins", f"{creature.title} has had her try for this turn.")


def _taking_ten(draft: Draft, deed: Drive) -> Drive:
    board, declared = draft.board, deed.declared
    if declared.against:
        draft.known.board.thing(declared.against)
    if declared.dc_modifier or declared.verdict is not None:
        draft.require_gm()
    if not actions.may_take_ten(board):
        return deed
    deed.vet(board, draft.game.clock)
    vehicle = as_driven(board, board.get(Vehicle, declared.vehicle), declared.mode)
    if actions.ten_is_enough(board, actions.check_for(board, vehicle, declared)):
        return replace(deed, declared=replace(declared, take_10=True))
    return deed


def own_question(state: State, viewer: Viewer) -> Question[Any]:
    if (question := state.question) is None:
        raise Refusal("turn", "No question is waiting for an answer.")
    seat = asked_seat(state.roster, state.board, question)
    if not viewer.is_gm and (seat is None or seat != viewer.seat):
        raise Refusal("turn", "That question is for someone else.")
    return question


def may_take_back(state: State) -> bool:
    """Only by whoever does the deed, at its first roll, and before anything of it is told."""
    pending, roll, board = state.game.pending, state.question, state.board
    if not (pending and isinstance(pending.deed, Drive | Acts) and isinstance(roll, Roll)):
        return False
    own = roll.who in played_as_one(board, board.things[pending.deed.names[0]])
    return own and not (pending.answers or pending.told)


def _take_back(draft: Draft) -> None:
    """The log tells of it, since her own die may already be on the table."""
    question = own_question(draft.state, draft.viewer)
    if not may_take_back(draft.state):
        raise Refusal("turn", "It is too late to take that back. The GM can undo it.")
    piece = draft.board.thing(question.who or "")
    draft.replace_game(draft.game._replace(pending=None))
    draft.sum_up("{}’s change of mind", piece.id)
    draft.say(f"{piece.title}: taken back before the roll.", about=piece)


def _answer(draft: Draft, value: object) -> None:
    question = own_question(draft.state, draft.viewer)
    assert draft.played
    assert draft.played.game.pending
    real = draft.played.game.pending.real
    if isinstance(question, Roll):
        if value is not None:
            bonus = total(question.check.bonus) if question.check else None
            after = len(draft.played.untold)
            real += (RealRoll(question.dice, question.accept(value), after, bonus),)
        if value is not None and (seat := draft.viewer.seat):
            dice = str(question.dice).replace("1d", "d", question.dice.number == 1)
            draft.correctable = TypedDie(seat.id, dice, question.accept(value))
        value = draft.throw(question.dice) if value is None else value
    if isinstance(question, Path):
        value = among(draft.known.board, question.accept(value))
    words = {Roll: "{}’s roll", Path: "{}’s move", Choice: "{}’s choice"}
    said = (text for kind, text in words.items() if isinstance(question, kind))
    draft.sum_up(next(said, "the resting place"), question.who or "")
    # Its events are counted anew, since the rules that stored it may have told others.
    played = answer(draft.played.game, question, value, draft.oracle)
    if real:
        draft.typed = telling_of(real, played.events)
        played = _with_real_rolls(played, real)
    draft.take(played)


def _with_real_rolls(played: Outcome, real: tuple[RealRoll, ...]) -> Outcome:
    if not (pending := played.game.pending):
        return played
    waiting = played.untold or not played.events
    pending = replace(pending, real=still_untold(real, len(played.events)) if waiting else ())
    return played._replace(game=played.game._replace(pending=pending))


def among(board: Board, course: Course) -> Course:
    """Without the targets that are not on this board."""
    there = board.things.__contains__
    pushed, sequence = filter(there, course.bull_rush), filter(there, course.sequence)
    return Course(steps=course.steps, bull_rush=tuple(pushed), sequence=tuple(sequence))
