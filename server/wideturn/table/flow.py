"""How play goes on: a deed runs until it needs someone, and then the next turn begins."""

from msgspec.structs import replace

from wideturn.rules.actions import Action, Declaration
from wideturn.rules.book import Rule
from wideturn.rules.creature import Creature
from wideturn.rules.damage import pass_round
from wideturn.rules.vehicle import Vehicle
from wideturn.table.draft import Draft
from wideturn.table.game import Deed, Driving, Pending, TakingReins
from wideturn.table.run import run, table_oracle
from wideturn.table.turns import Turn, begun, find, following, has_an_actor, turn_order


def start(draft: Draft, deed: Deed) -> None:
    draft.require_calm()
    proceed(draft, Pending(deed))


def proceed(draft: Draft, pending: Pending, typed: bool = False) -> None:
    if not _advance(draft, pending, typed):
        return
    match pending.deed:
        case Driving():
            pass_turn(draft)
        case TakingReins(creature=id):
            _follow_new_driver(draft, id)


def coasting(vehicle: Vehicle) -> Driving:
    return Driving(Declaration(vehicle=vehicle.id, action=Action.UNCONTROLLED))


def _advance(draft: Draft, pending: Pending, typed: bool = False) -> bool:
    """Whether the deed got to its end."""
    result = run(draft.board, pending, table_oracle(draft.company, draft.throw))
    draft.tell(result.board, result.events[pending.told :], typed)
    if result.question:
        draft.pending = Pending(pending.deed, result.answers, len(result.events))
        draft.live = result
        return False
    draft.board, draft.pending, draft.live = result.board, None, None
    if isinstance(pending.deed, Driving):
        mark_moved(draft, pending.deed.declared.vehicle)
    return True


def mark_moved(draft: Draft, vehicle: str) -> None:
    if vehicle not in draft.clock.moved:
        draft.clock = replace(draft.clock, moved=(*draft.clock.moved, vehicle))


def pass_turn(draft: Draft) -> None:
    """Skips what is parked, and lets driverless vehicles roll on, until someone has a turn."""
    while turn := _next_turn(draft):
        begin(draft, turn)
        if has_an_actor(draft.board, turn):
            return
        if not any(has_an_actor(draft.board, other) for other in turn_order(draft.board)):
            return  # With nobody left to act, rounds pass only when the GM says so.
        vehicle = turn.vehicle
        rolls_on = vehicle and vehicle.speed and vehicle.id not in draft.clock.moved
        if vehicle and rolls_on and not _advance(draft, Pending(coasting(vehicle))):
            return


def _next_turn(draft: Draft) -> Turn | None:
    order = turn_order(draft.board)
    if turn := following(order, draft.clock):
        return turn
    if order:
        draft.clock = replace(draft.clock, round=draft.clock.round + 1, moved=())
        draft.say(f"Round {draft.clock.round}", tone="round")
        with draft.ruling() as play:
            pass_round(play)
        order = turn_order(draft.board) if play.changed else order
    if not order:
        draft.clock = replace(draft.clock, turn=None)
    return next(iter(order), None)


def begin(draft: Draft, turn: Turn) -> None:
    draft.clock = begun(draft.clock, turn)
    vehicle = turn.vehicle
    if vehicle and vehicle.new_driver:
        draft.board.put(replace(vehicle, new_driver=False))
        mark_moved(draft, vehicle.id)
        draft.say(f"{vehicle.title} does not move on its new driver's turn.", Rule.REINS, vehicle)


def _follow_new_driver(draft: Draft, id: str) -> None:
    """Her turn is the vehicle's from now on, so the one under way goes on as that."""
    creature = draft.board.get(Creature, id)
    vehicle = draft.board.get(Vehicle, creature.aboard or "")
    if vehicle.driver == id:
        draft.board.put(replace(creature, initiative=vehicle.initiative or 0))
        if draft.clock.turn in (id, vehicle.id):
            draft.clock = replace(draft.clock, turn=vehicle.id)
            mark_moved(draft, vehicle.id)


def mend_clock(draft: Draft) -> None:
    """After an edit, which may have removed the turn under way or added the first one."""
    if draft.pending:
        return
    order = turn_order(draft.board)
    if turn := find(order, draft.clock.turn):
        if turn.initiative != draft.clock.initiative:
            draft.clock = replace(draft.clock, initiative=turn.initiative)
    elif turn := _next_turn(draft):
        begin(draft, turn)
    else:
        draft.clock = replace(draft.clock, turn=None)
