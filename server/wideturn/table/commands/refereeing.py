"""The GM's say over checks and the turn order."""

from collections import Counter

from msgspec.structs import replace

from wideturn.rules.driving.course import Path
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Dice, Term
from wideturn.rules.engine.events import Acted, Stepped
from wideturn.rules.engine.run import Run
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.turn.initiative import Turn, set_initiative, turn_order
from wideturn.table.commands import messages
from wideturn.table.commands.draft import Draft
from wideturn.table.game import Driving, Pending
from wideturn.table.log.lines import Sum

BYSTANDER = "commoner"


def referee(draft: Draft, command: messages.Refereeing) -> None:
    if isinstance(command, messages.Overrule):
        _overrule(draft, command.success)
        return
    draft.require_calm()
    match command:
        case messages.GiveTurn():
            turn = named_turn(draft, command.turn)
            draft.clock = unmarked(draft.clock, turn.key)
            flow.interrupt(draft, turn)
        case messages.SetInitiative():
            set_initiative(draft.board, named_turn(draft, command.turn), command.initiative)
            if _nobody_has_played(draft):
                draft.clock = replace(draft.clock, turn=None, moved=())
        case messages.RollInitiative():
            _roll_initiative(draft)


def _nobody_has_played(draft: Draft) -> bool:
    """Until then, the first turn goes to whoever is at the top of the order as it is typed."""
    clock, turn = draft.clock, draft.turn
    untouched = clock.round == 1 and not clock.origins and not clock.waiting
    return untouched and set(clock.moved) <= set(turn.people if turn else ())


def named_turn(draft: Draft, key: str) -> Turn:
    if turn := find(turn_order(draft.board), key):
        return turn
    raise Refusal("missing", "That is not in the turn order.")


def _enlist(board: Board) -> None:
    """Brings in every creature but the bystanders. The GM's own act together, kind by kind."""
    idle = [c for c in board.every(Creature) if c.initiative is None and c.kind != BYSTANDER]
    packs = Counter(creature.kind for creature in idle if creature.npc)
    for creature in idle:
        pack = creature.npc and creature.kind and packs[creature.kind] > 1
        group = f"{creature.kind.replace('_', ' ').capitalize()[:70]} group" if pack else ""
        board.put(replace(creature, initiative=0, group=creature.group or group))


def _roll_initiative(draft: Draft) -> None:
    draft.say("The GM rolls initiative. Round 1", tone="round")
    _enlist(draft.board)
    for turn in turn_order(draft.board):
        roller = turn.members[0]
        if turn.vehicle and turn.vehicle.driver:
            roller = draft.board.get(Creature, turn.vehicle.driver)
        die, bonus = draft.throw(Dice(1, 20)), roller.initiative_bonus
        set_initiative(draft.board, turn, die + bonus)
        text = f"{turn.title}: initiative {die} {bonus:+} = {die + bonus}."
        roll = Sum("Roll", (Term("d20", die), Term("Initiative", bonus)), die + bonus)
        draft.say(text, Rule.INITIATIVE, *turn.members, sums=(roll,))
    draft.clock = replace(draft.clock, round=1, turn=None, moved=(), waiting=())


def open_check(live: Run) -> Acted | None:
    """The driving check that can still be overruled: rolled, and with no step taken on it."""
    if not isinstance(live.question, Path) or any(isinstance(e, Stepped) for e in live.events):
        return None
    return next((e for e in live.events if isinstance(e, Acted) and e.rolled), None)


def _overrule(draft: Draft, success: bool) -> None:
    pending, live = draft.pending, draft.live
    check = open_check(live) if live else None
    if not (pending and isinstance(pending.deed, Driving) and live and check):
        raise Refusal("turn", "No driving check is waiting to be overruled.")
    if check.success == success:
        raise Refusal("turn", f"That check has {'succeeded' if success else 'failed'} already.")
    declared = replace(pending.deed.declared, verdict=success)
    rolled = () if declared.take_10 else pending.answers[:1]
    flow.proceed(draft, Pending(Driving(declared), rolled, told=live.events.index(check)))
