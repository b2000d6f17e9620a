"""The stock powers. Each is one row of one of these modules."""

from typing import Any

from wideturn.library.spells import abilities, gists, harming, helping, hindering
from wideturn.library.spells.row import Caster
from wideturn.rules.model.power import Power

MAX_CASTER_LEVEL = 40
_ROWS = (*harming.ROWS, *hindering.ROWS, *helping.ROWS, *abilities.ROWS)
STOCK = {row.name.lower(): row for row in _ROWS}
GISTS = {row.name.lower(): row for row in gists.ROWS}
"""Those that are aimed, and then left to the GM."""


def stock_power(name: str, level: int, ability: int, ray: int = 0, **more: Any) -> Power:
    """For a caster of this level, whose casting ability has this modifier."""
    row = STOCK[name.lower()]
    dc = 10 + ability + (level // 2 if row.level is None else row.level)
    caster = Caster(level, dc, ray, ray, base_attack=3 * level // 4, ability=ability)
    return row.power(caster, concentration=level + ability, **more)
