"""What a creature carries to use in a fight: wands, scrolls, potions, and what is thrown."""

import re
from typing import NamedTuple

from wideturn.library.statblocks.sheet import Sheet
from wideturn.library.statblocks.text import before_prose, items, one_line, pattern

_COMBAT_GEAR = pattern(r"combat gear~")
_OTHER_GEAR = pattern(r"(?:other gear|(?<!combat )\bgear|possessions|equipment)\b~")
_END = pattern(r"\b(?:other )?gear\b|special abilities|ecology|environment|\bboon\b|\bCR~\d")
_HOLDER = pattern(r"(?:(\d{1,2}) )?(?:an? )?(wand|scroll|potion|oil)s? of (.{2,60})")
_CHARGES = pattern(r"(\d{1,2}) charge")
_COUNT = pattern(r"(?:\(|\bx ?)(\d{1,2})(?: flasks?| doses?)?(?:[),]|$)|^(\d{1,2}) ")
_CASTER_LEVEL = pattern(r"\bCL~(\d{1,2})")
_FINE = pattern(r"^\+\d|\bmwk\b|masterwork|adamantine|dragonhide")
_TRAINING = pattern(r"armou?r training~\+?(\d)")
_ARMOUR = {
    **{"studded leather": 1, "chain shirt": 2, "hide armo": 3, "scale mail": 4, "breastplate": 4},
    **{"chainmail": 5, "banded mail": 6, "full plate": 6, "half-plate": 7, "splint mail": 7},
    **{"buckler": 1, "light steel shield": 1, "light wooden shield": 1, "tower shield": 10},
    **{"heavy steel shield": 2, "heavy wooden shield": 2},
}
_FULL_WAND = 50
_LONGEST = 70
"""Of an item, in letters. More is prose."""


class Item(NamedTuple):
    printed: str
    holder: str
    """Such as "wand". Empty for what holds no spell."""
    name: str
    """Of its spell, or else its own."""
    uses: int
    caster_level: int | None
    for_combat: bool


def read_gear(sheet: Sheet) -> list[Item]:
    lists = ((_COMBAT_GEAR, True), (_OTHER_GEAR, False))
    own, found = Sheet(sheet.block, sheet.block.source), []  # Or the next one's name would follow.
    for label, for_combat in lists:
        for one in items(own.entry(label, _END)):
            printed = one if _HOLDER.match(one) and len(one) < _LONGEST else before_prose(one)
            found += [_item(printed, for_combat)] * (printed.lower() != "none")
            if printed != one:
                break
    return found


def armour_penalty(sheet: Sheet) -> int:
    """What her armour and her shield take from a skill that is not printed."""
    worn = (one.printed.lower() for one in read_gear(sheet))
    penalty = 0
    for printed in worn:
        plain = next((points for name, points in _ARMOUR.items() if name in printed), 0)
        finer = 3 if "mithral" in printed else bool(_FINE.search(printed))
        penalty += max(plain - finer, 0)
    training = _TRAINING.search(sheet.text)
    return max(penalty - (int(training[1]) if training else 0), 0)


def _item(printed: str, for_combat: bool) -> Item:
    bare = re.sub(r" x ?\d{1,2}$", "", one_line(printed.partition("(")[0]).lower())
    held, level = _HOLDER.fullmatch(bare), _CASTER_LEVEL.search(printed)
    holder, name = (held[2], held[3]) if held else ("", bare.lstrip("0123456789 "))
    count = _CHARGES.search(printed) or _COUNT.search(printed)
    uses = int(count[count.lastindex or 1]) if count else _FULL_WAND if holder == "wand" else 1
    return Item(printed, holder, name, uses, level and int(level[1]), for_combat)
