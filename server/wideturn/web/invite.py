"""The links that let others in."""

from typing import Any

import segno

from wideturn.rules.model.fields import Refusal
from wideturn.table.seats import Role, Viewer
from wideturn.table.table import Table
from wideturn.web.address import Address
from wideturn.web.context import link


def invitation(table: Table, viewer: Viewer, address: Address, own_url: str) -> dict[str, Any]:
    if viewer.role not in (Role.GM, Role.SCREEN):
        raise Refusal("forbidden", "Only the GM can invite.")
    roster, base = table.state.roster, address.shared_url or own_url
    player = base + link(table, roster.player_key)
    found = {
        "player": player,
        "qr": segno.make(player, error="l").svg_data_uri(border=3, light="#fff", omitsize=True),
        "loopback_only": address.shared_url is None,
    }
    if viewer.is_gm:
        found |= {
            "screen": base + link(table, roster.screen_key),
            "tv": f"{base}/tv",
            "code": roster.code,
        }
    return found
