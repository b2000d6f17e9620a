"""The links that let others in."""

import segno
from msgspec import Struct

from wideturn.rules.model.fields import Id, Record, Refusal
from wideturn.table.seats import Role, Viewer
from wideturn.table.table import Table
from wideturn.web.address import Address
from wideturn.web.context import link


class Invitation(Struct, omit_defaults=True):
    player: str
    qr: str
    loopback_only: bool
    screen: str = ""
    tv: str = ""
    code: str = ""


class WhoseSeat(Record, frozen=True):
    seat: Id


class SeatLink(Struct):
    link: str
    qr: str
    loopback_only: bool


def _qr(url: str) -> str:
    return segno.make(url, error="l").svg_data_uri(border=3, light="#fff", omitsize=True)


def invitation(table: Table, viewer: Viewer, address: Address, own_url: str) -> Invitation:
    if viewer.role not in (Role.GM, Role.SCREEN):
        raise Refusal("forbidden", "Only the GM can invite.")
    roster, base = table.state.roster, address.shared_url or own_url
    player = base + link(table, roster.player_key)
    found = Invitation(player, _qr(player), loopback_only=address.shared_url is None)
    if viewer.is_gm:
        found.screen = base + link(table, roster.screen_key)
        found.tv, found.code = f"{address.near_url or own_url}/tv", roster.code
    return found


def seat_link(
    table: Table, viewer: Viewer, whose: WhoseSeat, address: Address, own_url: str
) -> SeatLink:
    """Opens a seat on another device."""
    if not (viewer.is_gm or (viewer.seat and viewer.seat.id == whose.seat)):
        raise Refusal("forbidden", "Only its player and the GM can move a seat.")
    url = (address.shared_url or own_url) + link(table, table.state.roster.seat(whose.seat).key)
    return SeatLink(url, _qr(url), loopback_only=address.shared_url is None)
