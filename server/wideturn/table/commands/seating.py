"""Joining a table, and the GM's care of its seats and links."""

import secrets

from msgspec.structs import replace

from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.commands import messages
from wideturn.table.commands.draft import Draft
from wideturn.table.seats import MAX_SEATS, Role, Roster, Seat, new_code, new_key


def seat(draft: Draft, command: messages.Seating) -> None:
    roster, own = draft.roster, draft.viewer.seat
    match command:
        case messages.Sit():
            _sit(draft, command)
        case messages.Take() if own:
            _take(draft, own, command.piece)
        case messages.ChooseDice() if own:
            _update(draft, replace(own, real_dice=command.real))
        case _ if not draft.viewer.is_gm:
            raise Refusal("forbidden", "Only the GM can do that.")
        case messages.ChooseDice():
            draft.roster = replace(roster, gm_real_dice=command.real)
        case messages.Assign():
            _assign(draft, draft.board.thing(command.piece), command.seat)
        case messages.Unseat():
            gone = roster.seat(command.seat)
            draft.roster = replace(roster, seats=tuple(s for s in roster.seats if s != gone))
            draft.say(f"{gone.name} leaves the table.")
        case messages.RenewLinks(gm=True):
            if command.key in roster.viewers():
                raise Refusal("key", "That key is in use already.")
            draft.roster = replace(roster, gm_key=command.key or new_key())
            draft.reply.key = draft.roster.gm_key
        case messages.RenewLinks():
            keys = {"player_key": new_key(), "screen_key": new_key(), "code": new_code()}
            draft.roster = replace(roster, **keys)
        case messages.Rename():
            draft.roster = replace(roster, name=command.name.strip() or roster.name)
        case _:
            raise Refusal("forbidden", "The GM plays every piece already.")


def is_free(roster: Roster, board: Board, thing: Thing) -> bool:
    """Whether a player may take it."""
    if not isinstance(thing, Vehicle | Creature) or thing.npc or board.hides(thing):
        return False
    carrier = board.things.get(thing.aboard or "") if isinstance(thing, Creature) else None
    if isinstance(carrier, Vehicle) and carrier.driver == thing.id:
        return False  # She comes with her vehicle.
    if isinstance(thing, Vehicle) and thing.driver:
        driver = board.get(Creature, thing.driver)
        if driver.npc or driver.hidden:
            return False
    return roster.owner(board, thing) is None


def _sit(draft: Draft, command: messages.Sit) -> None:
    roster, name = draft.roster, " ".join(command.name.split())
    if draft.viewer.role is not Role.GUEST:
        raise Refusal("forbidden", "A seat is taken with the player link.")
    if not name:
        raise Refusal("name", "Type a name, so that the table knows who you are.")
    if any(other.name.casefold() == name.casefold() for other in roster.seats):
        raise Refusal("name", f"{name} is at the table already. Pick another name.")
    if len(roster.seats) >= MAX_SEATS:
        raise Refusal("limit", f"The table is full: it has {MAX_SEATS} seats.")
    new = Seat(f"seat-{secrets.token_hex(4)}", new_key(), name)
    draft.roster = replace(roster, seats=(*roster.seats, new))
    draft.reply.key = new.key
    draft.say(f"{name} joins the table.")
    if command.piece:
        _take(draft, new, command.piece)


def _take(draft: Draft, own: Seat, id: str) -> None:
    board = draft.known.board
    thing = board.things.get(id)
    if thing is None or not is_free(draft.roster, board, thing):
        raise Refusal("taken", "That piece is not free. Pick another.")
    _assign(draft, thing, own.id)


def _assign(draft: Draft, thing: Thing, seat_id: str | None) -> None:
    """A vehicle is held through its driver, so that whoever takes the reins gets to steer."""
    if not isinstance(thing, Vehicle | Creature):
        raise Refusal("kind", "Only a vehicle or a creature can be given to a player.")
    holder = draft.roster.seat(seat_id) if seat_id else None
    piece = thing.driver or thing.id if isinstance(thing, Vehicle) else thing.id
    for other in draft.roster.seats:
        kept = tuple(id for id in other.pieces if id not in (piece, thing.id))
        _update(draft, replace(other, pieces=(*kept, piece) if other is holder else kept))
    if holder:
        draft.say(f"{holder.name} plays {thing.title}.", None, thing)


def _update(draft: Draft, changed: Seat) -> None:
    seats = tuple(changed if s.id == changed.id else s for s in draft.roster.seats)
    draft.roster = replace(draft.roster, seats=seats)
