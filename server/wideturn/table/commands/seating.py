"""Joining a table, and the GM's care of its seats and links."""

import secrets

from msgspec.structs import replace

from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.initiative import turn_order
from wideturn.table.autopilot import people_are_out
from wideturn.table.codes import new_code
from wideturn.table.commands import messages
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.starting import start
from wideturn.table.seats import MAX_SEATS, Claim, Role, Roster, Seat, new_key


def seat(draft: Draft, command: messages.Seating) -> None:
    roster, own = draft.roster, draft.viewer.seat
    match command:
        case messages.Sit():
            _sit(draft, command)
        case messages.ClaimSeat():
            _claim(draft, roster.seat(command.seat))
        case messages.WithdrawClaim():
            _withdraw_claim(draft, command.key)
        case messages.RenewSeat() if draft.viewer.is_gm or (own and own.id == command.seat):
            draft.reply.key = new_key()
            update_seat(draft, replace(roster.seat(command.seat), key=draft.reply.key))
        case messages.Take() if own:
            _take(draft, own, command.piece)
        case messages.GiveBack() if own:
            _give_back(draft, own, command.piece)
        case messages.ChooseDice() if own:
            update_seat(draft, replace(own, real_dice=command.real))
        case _ if not draft.viewer.is_gm:
            raise Refusal("forbidden", "Only the GM can do that.")
        case messages.ChooseDice():
            draft.roster = replace(roster, gm_real_dice=command.real)
        case messages.SelfPlay():
            _let_them_play(draft, command)
        case messages.Assign():
            assign(draft, draft.board.thing(command.piece), command.seat)
        case messages.Unseat():
            _unseat(draft, roster.seat(command.seat))
        case messages.LetIn():
            _let_in(draft, command.seat)
        case messages.AnswerClaim():
            _answer_claim(draft, command)
        case messages.RenewLinks(gm=True):
            waiting = [seat.key for seat in roster.removed] + [one.key for one in roster.claims]
            if command.key in (*roster.viewers, *waiting):
                raise Refusal("key", "That key is in use already.")
            draft.roster = replace(roster, gm_key=command.key or new_key())
            draft.reply.key = draft.roster.gm_key
        case messages.RenewLinks():
            draft.roster = replace(
                roster, player_key=new_key(), screen_key=new_key(), code=new_code(), claims=()
            )
        case messages.Rename():
            draft.roster = roster.renamed(name) if (name := command.name.strip()) else roster
        case _:
            raise Refusal("forbidden", "The GM plays every piece already.")
    _note_vacated(draft)


def _let_them_play(draft: Draft, command: messages.SelfPlay) -> None:
    everyone = command.on and command.everyone
    vacated = () if everyone else draft.roster.vacated
    draft.roster = replace(draft.roster, self_play=command.on, everyone=everyone, vacated=vacated)
    out = command.on and people_are_out(draft.game, draft.roster)
    draft.roster = replace(draft.roster, playing_out=out, stalled="")
    unstarted = draft.game.clock.preparing and not draft.game.pending
    if command.on and unstarted and not command.wait and turn_order(draft.board):
        start(draft)


def _note_vacated(draft: Draft) -> None:
    """Whichever way a piece has left its seat, no tactic takes it over unasked."""
    before, roster = draft.state.roster, draft.roster
    ever = dict.fromkeys((*roster.vacated, *(id for seat in before.seats for id in seat.pieces)))
    vacated = tuple(id for id in ever if id in draft.board.things and not roster.holder(id))
    draft.roster = replace(roster, vacated=vacated)


def is_free(roster: Roster, board: Board, thing: Thing) -> bool:
    """Whether a player may take it."""
    if not isinstance(thing, Vehicle | Creature) or thing.npc or board.hides(thing):
        return False
    if isinstance(thing, Creature) and board.rider_of(thing):
        return False  # It comes with its rider.
    carrier = board.things.get(thing.aboard or "") if isinstance(thing, Creature) else None
    if isinstance(carrier, Vehicle) and carrier.driver == thing.id:
        return False  # She comes with her vehicle.
    if isinstance(thing, Vehicle) and thing.driver:
        driver = board.get(Creature, thing.driver)
        if driver.npc or driver.hidden:
            return False
    return roster.owner(board, thing) is None


def _sit(draft: Draft, command: messages.Sit) -> None:
    name = " ".join(command.name.split())
    if draft.viewer.role is not Role.GUEST:
        raise Refusal("forbidden", "A seat is taken with the player link.")
    if not name:
        raise Refusal("name", "Type a name, so that the table knows who you are.")
    new = Seat(f"seat-{secrets.token_hex(4)}", new_key(), name)
    _add(draft, new)
    draft.reply.key = new.key
    if command.piece:
        _take(draft, new, command.piece, "joins the table, and plays")
    else:
        draft.say(f"{name} joins the table.")


def _add(draft: Draft, new: Seat) -> None:
    roster = draft.roster
    if any(other.name.casefold() == new.name.casefold() for other in roster.seats):
        advice = "" if draft.viewer.is_gm else " If that is you, ask for your seat back."
        raise Refusal("name", f"{new.name} is at the table already.{advice}")
    if len(roster.seats) >= MAX_SEATS:
        raise Refusal("limit", f"The table is full: it has {MAX_SEATS} seats.")
    draft.roster = replace(roster, seats=(*roster.seats, new))


def _claim(draft: Draft, wanted: Seat) -> None:
    if draft.viewer.role is not Role.GUEST:
        raise Refusal("forbidden", "A seat is asked for with the player link.")
    claims = draft.roster.claims
    number = secrets.choice([n for n in range(100, 1000) if all(n != c.number for c in claims)])
    claim = Claim(number, wanted.id, new_key())
    draft.roster = replace(draft.roster, claims=(*claims, claim)[-MAX_SEATS:])
    draft.reply.key = claim.key


def _withdraw_claim(draft: Draft, key: str) -> None:
    """One that has been answered meanwhile is no fault."""
    given, claims = key.encode(), draft.roster.claims
    left = (one for one in claims if not secrets.compare_digest(one.key.encode(), given))
    draft.roster = replace(draft.roster, claims=tuple(left))


def _answer_claim(draft: Draft, command: messages.AnswerClaim) -> None:
    """A yes shuts out the seat's old link, and whoever else has claimed it."""
    claims = draft.roster.claims
    claim = next((one for one in claims if one.number == command.number), None)
    if claim is None:
        raise Refusal("seat", "Nobody is waiting with that number any more.")
    if command.grant:
        update_seat(draft, replace(draft.roster.seat(claim.seat), key=claim.key))
    left = (one for one in claims if (one.seat != claim.seat if command.grant else one != claim))
    draft.roster = replace(draft.roster, claims=tuple(left))


def _unseat(draft: Draft, gone: Seat) -> None:
    roster = draft.roster
    seats = tuple(other for other in roster.seats if other != gone)
    removed = (*roster.removed, replace(gone, pieces=(), proposal=None))[-MAX_SEATS:]
    claims = tuple(claim for claim in roster.claims if claim.seat != gone.id)
    draft.roster = replace(roster, seats=seats, removed=removed, claims=claims)
    draft.say(f"{gone.name} leaves the table.")


def _let_in(draft: Draft, id: str) -> None:
    removed = {seat.id: seat for seat in draft.roster.removed}
    if id not in removed:
        raise Refusal("seat", "That player is not among those removed.")
    _add(draft, back := removed.pop(id))
    draft.say(f"{back.name} joins the table.")
    draft.roster = replace(draft.roster, removed=tuple(removed.values()))


def _give_back(draft: Draft, own: Seat, id: str) -> None:
    if not draft.roster.controls(draft.viewer, draft.known.board, id):
        raise Refusal("forbidden", "That piece is not yours.")
    thing = draft.board.thing(id)
    vehicles = (v for v in draft.board.every(Vehicle) if id in (v.id, v.driver))
    together = {id, *(part for vehicle in vehicles for part in (vehicle.id, vehicle.driver))}
    update_seat(draft, replace(own, pieces=tuple(p for p in own.pieces if p not in together)))
    draft.say(f"{own.name} gives back {thing.title}.", None, thing)


def _take(draft: Draft, own: Seat, id: str, verb: str = "plays") -> None:
    board = draft.known.board
    thing = board.things.get(id)
    if thing is None or not is_free(draft.roster, board, thing):
        raise Refusal("taken", "That piece is not free. Pick another.")
    assign(draft, thing, own.id, verb)


def assign(draft: Draft, thing: Thing, seat_id: str | None, verb: str = "plays") -> None:
    """A vehicle is held through its driver, so that whoever takes the reins gets to steer."""
    if not isinstance(thing, Vehicle | Creature):
        raise Refusal("kind", "Only a vehicle or a creature can be given to a player.")
    holder = draft.roster.seat(seat_id) if seat_id else None
    piece = thing.driver or thing.id if isinstance(thing, Vehicle) else thing.id
    for other in draft.roster.seats:
        kept = tuple(id for id in other.pieces if id not in (piece, thing.id))
        update_seat(draft, replace(other, pieces=(*kept, piece) if other is holder else kept))
    if holder:
        draft.say(f"{holder.name} {verb} {thing.title}.", None, thing)


def update_seat(draft: Draft, changed: Seat) -> None:
    seats = tuple(changed if s.id == changed.id else s for s in draft.roster.seats)
    draft.roster = replace(draft.roster, seats=seats)
