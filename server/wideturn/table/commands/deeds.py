"""What a player can do on her turn, and the GM for anyone."""

from msgspec.structs import replace

from wideturn.rules.driving import actions
from wideturn.rules.driving.actions import Declaration
from wideturn.rules.driving.course import Path
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Roll
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import DRIVER_FEATS, Creature
from wideturn.rules.model.distance import walking_feet
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.initiative import Turn, cut_in, turn_order
from wideturn.table.commands import messages
from wideturn.table.commands.draft import Draft
from wideturn.table.game import Clock, Driving, TakingReins


def play(draft: Draft, command: messages.Playing) -> None:
    match command:
        case messages.Drive():
            _drive(draft, command.declared)
        case messages.Answer():
            _answer(draft, command.value)
        case messages.Walk():
            _walk(draft, command)
        case messages.TakeReins():
            _take_reins(draft, command)
        case messages.EndTurn():
            flow.end_turn(draft, _own_turn(draft))
        case messages.Wait():
            _wait(draft, command.how)
        case messages.StepIn():
            _step_in(draft, command.turn)


def _controls(draft: Draft, turn: Turn) -> bool:
    return any(draft.roster.controls(draft.viewer, draft.board, m.id) for m in turn.members)


def _own_turn(draft: Draft) -> Turn:
    if draft.turn is None or not _controls(draft, draft.turn):
        raise Refusal("turn", "It is not your turn.")
    draft.require_calm()
    return draft.turn


def _require_free_to_act(draft: Draft, id: str) -> None:
    """The GM always is. A player waits for any move to end, and in combat for her turn."""
    if draft.viewer.is_gm:
        return
    if not draft.roster.controls(draft.viewer, draft.board, id):
        raise Refusal("forbidden", "That is not yours to move.")
    if draft.board.options.in_combat and not (draft.turn and draft.turn.includes(id)):
        raise Refusal("turn", "It is not your turn.")
    draft.require_calm()


def as_driven(board: Board, declared: Declaration) -> Vehicle:
    """The vehicle, in the propulsion mode that the driver has picked."""
    vehicle = board.get(Vehicle, declared.vehicle)
    if declared.mode is None:
        return vehicle
    return change_mode(Play(board), vehicle, declared.mode)


def _drive(draft: Draft, declared: Declaration) -> None:
    turn = _own_turn(draft)
    if turn.vehicle is None or turn.vehicle.id != declared.vehicle:
        raise Refusal("turn", "It is not that vehicle's turn.")
    if declared.vehicle in draft.clock.moved:
        raise Refusal("turn", f"{turn.title} has had its move this round.")
    if declared.dc_modifier or declared.verdict is not None:
        draft.require_gm()
    check = actions.check_for(draft.board, as_driven(draft.board, declared), declared)
    if actions.ten_is_enough(draft.board, check):
        declared = replace(declared, take_10=True)
    flow.start(draft, Driving(declared))


def _answer(draft: Draft, value: object) -> None:
    if not (draft.pending and draft.live and (question := draft.live.question)):
        raise Refusal("turn", "No question is waiting for an answer.")
    seat = asked_seat(draft.roster, draft.live.board, question)
    if not draft.viewer.is_gm and (seat is None or seat != draft.viewer.seat):
        raise Refusal("turn", "That question is for someone else.")
    typed = isinstance(question, Roll) and value is not None
    if isinstance(question, Roll) and value is None:
        value = draft.throw(question.dice)
    if isinstance(question, Path) and not draft.viewer.is_gm:
        # Naming a hidden thing must do no more than naming one that is not there.
        course, board = question.accept(value), draft.board
        seen = {id for id, thing in board.things.items() if not board.hides(thing)}.__contains__
        value = replace(
            course,
            bull_rush=tuple(filter(seen, course.bull_rush)),
            sequence=tuple(filter(seen, course.sequence)),
        )
    answers = (*draft.pending.answers, (question.key, value))
    flow.proceed(draft, replace(draft.pending, answers=answers), typed)


def origin_of(clock: Clock, creature: Creature) -> tuple[int, int]:
    """Where it set out from this turn."""
    spots = (spot[1:] for spot in clock.origins if spot[0] == creature.id)
    return next(spots, (creature.x, creature.y))


def _walk(draft: Draft, command: messages.Walk) -> None:
    _require_free_to_act(draft, command.id)
    old, creature = draft.board, draft.board.get(Creature, command.id)
    with draft.ruling() as rules:
        hop = move_creature(rules, creature, command.x, command.y, not old.hides(creature))
    moved = draft.board.get(Creature, creature.id)
    draft.show({"cue": "throw", "rect": moved.rect}, moved)
    if draft.turn and draft.turn.includes(creature.id):
        x, y = origin_of(draft.clock, creature)
        others = (spot for spot in draft.clock.origins if spot[0] != creature.id)
        draft.clock = replace(draft.clock, origins=(*others, (creature.id, x, y)))
        feet = walking_feet(draft.board, (x, y), (moved.x, moved.y))
        onward = "" if (x, y) == (creature.x, creature.y) else " on, to a total of"
        draft.say(f"{moved.title} moves{onward} {feet} ft.", Rule.WALK, moved)
    if hop.jump:
        draft.say(f"{moved.title} {hop.jump}.", Rule.JUMP, moved, *filter(None, [hop.aboard]))
    draft.refit(old)


def _take_reins(draft: Draft, command: messages.TakeReins) -> None:
    _require_free_to_act(draft, command.id)
    board, creature = draft.board, draft.board.get(Creature, command.id)
    if not draft.viewer.is_gm:
        driver = board.driver(board.get(Vehicle, creature.aboard)) if creature.aboard else None
        if driver and not draft.roster.controls(draft.viewer, board, driver.id):
            raise Refusal("reins", "Someone else is driving. The GM settles who gets the reins.")
        if board.options.in_combat and creature.id in draft.clock.grabs:
            raise Refusal("reins", f"{creature.title} has had her try for this turn.")
    draft.clock = replace(draft.clock, grabs=(*draft.clock.grabs[-20:], creature.id))
    feats = tuple(feat for feat in DRIVER_FEATS if feat in command.feats)
    if command.driving != creature.driving or set(feats) - set(creature.feats):
        skill = "Wisdom" if command.driving is None else f"a skill of {command.driving:+}"
        brings = " and ".join([skill, *(feat.label.title() for feat in feats)])
        draft.say(f"{creature.title} will drive with {brings}.", Rule.REINS, creature)
    flow.start(draft, TakingReins(creature.id, command.driving, feats))


def _wait(draft: Draft, how: str) -> None:
    turn = _own_turn(draft)
    if how == "delay" and (draft.clock.origins or draft.clock.grabs):
        raise Refusal("turn", "A turn that has begun cannot be delayed.")
    draft.clock = replace(draft.clock, waiting=(*draft.clock.waiting, (turn.key, how)))
    verb = "delays" if how == "delay" else "readies an action"
    draft.say(f"{turn.title} {verb}.", Rule.INITIATIVE, *turn.members)
    if turn.vehicle and turn.vehicle.speed:
        draft.board.put(replace(turn.vehicle, runaway=True))
    flow.end_turn(draft, turn)


def _step_in(draft: Draft, key: str) -> None:
    """A delayed or readied turn is taken now, and keeps this place in the order."""
    turn = find(turn_order(draft.board), key)
    if turn is None or not _controls(draft, turn) or key not in dict(draft.clock.waiting):
        raise Refusal("turn", "That turn is not delayed or readied.")
    draft.require_calm()
    draft.say(f"{turn.title} acts now.", Rule.INITIATIVE, *turn.members)
    flow.interrupt(draft, cut_in(draft.board, draft.clock, turn))
