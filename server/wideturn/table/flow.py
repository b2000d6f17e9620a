"""How play goes on: a deed runs until it needs someone, and then the next turn begins."""

from msgspec.structs import replace

from wideturn.rules.combat.damage import pass_round
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.engine.book import Rule
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.commands.draft import Draft
from wideturn.table.game import Deed, Driving, Pending, TakingReins
from wideturn.table.run import run, table_oracle
from wideturn.table.turns import (
    Turn,
    begun,
    cut_in,
    find,
    has_an_actor,
    marked,
    still_to_come,
    turn_order,
    unmarked,
)


def start(draft: Draft, deed: Deed) -> None:
    draft.require_calm()
    proceed(draft, Pending(deed))


def proceed(draft: Draft, pending: Pending, typed: bool = False) -> None:
    if not _advance(draft, pending, typed):
        return
    match pending.deed:
        case Driving():
            _pass_turn(draft)
        case TakingReins(creature=id):
            _hand_over(draft, id)


def _coasting(draft: Draft, turn: Turn) -> Driving | None:
    """A vehicle under way moves each round, whether or not anyone drives it."""
    vehicle = turn.vehicle
    if vehicle and vehicle.speed and vehicle.id not in draft.clock.moved:
        return Driving(Declaration(vehicle=vehicle.id, action=Action.UNCONTROLLED))
    return None


def _advance(draft: Draft, pending: Pending, typed: bool = False) -> bool:
    """Whether the deed got to its end."""
    result = run(draft.board, pending, table_oracle(draft.roster, draft.throw))
    draft.tell(result.board, result.events[pending.told :], typed)
    if result.question:
        draft.pending = Pending(pending.deed, result.answers, len(result.events))
        draft.live = result
        return False
    draft.board, draft.pending, draft.live = result.board, None, None
    if isinstance(pending.deed, Driving):
        draft.clock = marked(draft.clock, pending.deed.declared.vehicle)
    return True


def end_turn(draft: Draft, turn: Turn) -> None:
    if deed := _coasting(draft, turn):
        start(draft, deed)
    else:
        _pass_turn(draft)


def _pass_turn(draft: Draft) -> None:
    """Skips what is parked, and lets driverless vehicles roll on, until someone has a turn."""
    while turn := _next_turn(draft):
        _begin(draft, turn)
        if has_an_actor(draft.board, turn) or not _anyone_acts(draft):
            return
        if (deed := _coasting(draft, turn)) and not _advance(draft, Pending(deed)):
            return


def _anyone_acts(draft: Draft) -> bool:
    """With nobody left to act, turns pass only when the GM says so."""
    return any(has_an_actor(draft.board, turn) for turn in turn_order(draft.board))


def _next_turn(draft: Draft) -> Turn | None:
    while order := turn_order(draft.board):
        ahead = still_to_come(order, draft.clock)
        due = [turn for turn in ahead if has_an_actor(draft.board, turn) or _coasting(draft, turn)]
        if turns := due if _anyone_acts(draft) else ahead:
            return turns[0]
        _next_round(draft)
    draft.clock = replace(draft.clock, turn=None, moved=())
    return None


def _next_round(draft: Draft) -> None:
    draft.clock = replace(draft.clock, round=draft.clock.round + 1, turn=None, moved=())
    draft.say(f"Round {draft.clock.round}", tone="round")
    with draft.ruling() as play:
        pass_round(play)


def _begin(draft: Draft, turn: Turn) -> None:
    draft.clock = begun(draft.clock, turn)
    vehicle = turn.vehicle and draft.board.get(Vehicle, turn.key)
    if vehicle and vehicle.new_driver:
        draft.board.put(replace(vehicle, new_driver=False))
        draft.clock = marked(draft.clock, vehicle.id)
        draft.say(f"{vehicle.title} does not move on its new driver's turn.", Rule.REINS, vehicle)


def interrupt(draft: Draft, turn: Turn) -> None:
    """Begins a turn out of order. The one under way is not spent."""
    draft.clock = unmarked(draft.clock, *(draft.turn.people if draft.turn else ()))
    _begin(draft, turn)


def _hand_over(draft: Draft, id: str) -> None:
    """A new driver and her vehicle share a turn, and it does not move in the one under way."""
    creature = draft.board.get(Creature, id)
    vehicle = draft.board.get(Vehicle, creature.aboard or "")
    if vehicle.driver == id:
        draft.board.put(replace(creature, initiative=vehicle.initiative or 0))
        if draft.clock.turn == vehicle.id or id in draft.clock.moved:
            draft.clock = marked(draft.clock, vehicle.id)


def mend_clock(draft: Draft) -> None:
    """After a change that may have removed the turn under way, or added the first one."""
    if draft.pending:
        return
    order = turn_order(draft.board)
    if turn := _continuation(draft, order):
        clock = draft.clock
        ahead = [t for t in order if t.initiative == clock.initiative and t.key < turn.key]
        if any(other.key >= (clock.turn or "") for other in ahead):
            clock = replace(clock, initiative=cut_in(draft.board, clock, turn).initiative)
        draft.clock = replace(clock, turn=turn.key)
    elif not find(order, draft.clock.turn):
        _pass_turn(draft)


def _continuation(draft: Draft, order: list[Turn]) -> Turn | None:
    """The turn that the one under way has become, if its taker took or left the reins."""
    was = draft.turn
    if was is None or was.key != draft.clock.turn:
        return None
    hers = next((turn for turn in order if any(map(turn.includes, was.people))), None)
    same = find(order, was.key)
    if hers is None or same is None:
        return hers
    if hers is same or same.vehicle is None:
        return None
    # The GM can move a driver of her own at any time, so that vehicle keeps its turn.
    played = any(draft.roster.holder(id) for id in was.people)
    return hers if played or same.vehicle.new_driver else None
