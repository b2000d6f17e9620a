"""A vehicle's siege engines on its turn, as buttons."""

from msgspec import Struct

from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.broadsides import foes_in_arc, why_not_ready
from wideturn.rules.engine.sea_book import AIMING
from wideturn.rules.model.fields import Id, Record
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.acts.ships import BankNumber, Fire, shots
from wideturn.secrecy.known import Known
from wideturn.table.commands.deeds import bank_holder
from wideturn.table.seats import Roster
from wideturn.table.views.labels import next_shot, slant
from wideturn.table.views.offers import OfferView, offer_view

_NEAREST_FOES = 3


class Laying(Record, frozen=True):
    """A bank is laid on a target."""

    id: Id
    bank: BankNumber
    target: Id


class Shots(Struct):
    target: str
    feet: int
    offers: list[OfferView]
    slant: str | None
    """Why the bank bears on it, if it does not lie straight out."""
    reload: str
    rule: str = AIMING
    """What its "why?" cites."""


class BankOffers(Struct):
    """In the order of its vehicle's banks."""

    why_not: str | None
    seat: str | None
    """Who fires it. None is the GM."""
    foes: list[Shots]


def laid(known: Known, laying: Laying) -> Shots:
    board = known.board
    vehicle, target = board.get(Vehicle, laying.id), board.thing(laying.target)
    offers = [offer_view(known, one) for one in shots(board, vehicle, laying.bank, target)]
    feet = gap_to(board, vehicle, target).feet(board.options)
    bearing = slant(board, Fire(vehicle.id, laying.bank, target.id))
    return Shots(target.id, feet, offers, bearing, next_shot(vehicle.banks[laying.bank]))


def bank_offers(known: Known, roster: Roster, vehicle: Vehicle) -> list[BankOffers]:
    board, found = known.board, []
    for number, bank in enumerate(vehicle.banks):
        why_not = why_not_ready(board, vehicle, bank)
        seat = roster.owner(board, bank_holder(roster, board, vehicle, bank))
        foes = foes_in_arc(board, vehicle, bank) if not why_not and (seat or known.is_whole) else []
        aimed = [laid(known, Laying(vehicle.id, number, foe.id)) for foe in foes[:_NEAREST_FOES]]
        found.append(BankOffers(why_not, seat.id if seat else None, aimed))
    return found
