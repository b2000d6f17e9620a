"""The links that let others in."""

import segno
from msgspec import Struct

from wideturn.rules.model.fields import Refusal
from wideturn.table.codes import in_digits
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
    digits: str = ""
    """The same code, for a remote."""


def invitation(table: Table, viewer: Viewer, address: Address, own_url: str) -> Invitation:
    if viewer.role not in (Role.GM, Role.SCREEN):
        raise Refusal("forbidden", "Only the GM can invite.")
    roster, base = table.state.roster, address.shared_url or own_url
    player = base + link(table, roster.player_key)
    qr = segno.make(player, error="l").svg_data_uri(border=3, light="#fff", omitsize=True)
    found = Invitation(player, qr, loopback_only=address.shared_url is None)
    if viewer.is_gm:
        found.screen = base + link(table, roster.screen_key)
        found.tv, found.code = f"{base}/tv", roster.code
        found.digits = in_digits(roster.code)
    return found
