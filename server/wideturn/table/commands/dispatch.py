"""Hands each command to the code for its kind, once its sender may give it."""

from functools import partial

from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.deeds import Drive
from wideturn.table.commands import messages
from wideturn.table.commands.correcting import correct_die, take_initiative_die
from wideturn.table.commands.deeds import do_deed
from wideturn.table.commands.directing import direct
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.editing import edit
from wideturn.table.commands.enmity import amend_with_sides
from wideturn.table.commands.mapping import change_map
from wideturn.table.commands.messages import Message
from wideturn.table.commands.proposals import propose
from wideturn.table.commands.refereeing import referee
from wideturn.table.commands.scenes import take_lesson
from wideturn.table.commands.seating import seat
from wideturn.table.commands.talking import talk
from wideturn.table.commands.tending import tend
from wideturn.table.commands.terrain import change_terrain
from wideturn.table.commands.undo import STALE, Fetch, undo
from wideturn.table.seats import Role
from wideturn.table.state import State

_ON_THE_BOARD = messages.Playing | messages.Place
_FEW = 100


def dispatch(draft: Draft, message: Message, fetch: Fetch) -> None:
    command, state = message.command, draft.state
    if draft.viewer.role is Role.SCREEN:
        raise Refusal("forbidden", "The shared screen only watches.")
    if isinstance(command, messages.Playing):
        _require_fresh(state, message)
        do_deed(draft, command)
        return
    # These mean the same whatever has happened meanwhile, so they are never stale.
    if isinstance(command, messages.Tending):
        tend(draft, command)
        return
    if isinstance(command, messages.Talking):
        talk(draft, command)
        return
    if isinstance(command, messages.GiveInitiative):
        take_initiative_die(draft, command)
        return
    if isinstance(command, messages.Seating):
        seat(draft, command)
        return
    if isinstance(command, messages.Proposing):
        propose(draft, command)
        return
    if isinstance(command, messages.Undoing):
        draft.require_gm()
        undo(draft, command, fetch, message.revision)
        return
    _require_fresh(state, message)
    if isinstance(command, messages.CorrectDie):
        correct_die(draft, fetch)
        return
    draft.require_gm()
    if isinstance(command, messages.Refereeing):
        referee(draft, command, fetch)
    elif isinstance(command, messages.Directing):
        direct(draft, command)
    elif isinstance(command, messages.Mapping):
        change_map(draft, command)
    elif isinstance(command, messages.TakeLesson):
        take_lesson(draft, command.lesson)
    elif isinstance(command, messages.Editing):
        amend_with_sides(draft, partial(edit, draft, command))
    else:
        amend_with_sides(draft, partial(change_terrain, draft, command))


def _require_fresh(state: State, message: Message) -> None:
    if not state.marks.played <= message.revision <= state.revision:
        raise Refusal("stale", STALE)


def may_plan(state: State, message: Message) -> bool:
    """Whether it sets a tactic playing, or goes on with a turn that one has begun."""
    following = state.marks.following == state.game.clock.serial
    return isinstance(message.command, messages.FollowTactic) or (
        following and isinstance(message.command, messages.Playing)
    )


def is_quick(state: State, message: Message) -> bool:
    """A play among a few small vehicles takes less time than handing it to a thread is worth."""
    (board, clock, pending), command = state.game, message.command
    if state.marks.following == clock.serial or not isinstance(command, _ON_THE_BOARD):
        return False
    fleet = list(board.every(Vehicle))
    if len(fleet) > 8 or any(max(one.rig) > 8 or one.max_speed > 100 for one in fleet):
        return False
    if len(board.things) <= _FEW:
        return True
    # On a larger board, so does a drive with little around it, if few take turns.
    if len(board.things) > 10 * _FEW or not isinstance(pending.deed if pending else command, Drive):
        return False
    grounds = (one.rect.grown((one.speed + one.thrust) // FEET) for one in fleet)
    around = sum(len(board.around(ground)) for ground in grounds)
    taking_turns = sum([one.initiative is not None for one in board.every(Creature)])
    return around <= 2 * _FEW and taking_turns <= _FEW  # A path meets few of those around it.
