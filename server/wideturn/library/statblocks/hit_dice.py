"""A creature's Hit Dice."""

import re

from wideturn.library.statblocks.marks import COUNT, HP
from wideturn.library.statblocks.text import pattern

_PRINTED = pattern(rf"{HP}{COUNT}(?: each)? ?\((\d{{1,2}} ?(?:d|HD)[^()]{{0,80}})")
_IN_ALL = pattern(r"(\d{1,2}) ?HD")


def hit_dice(text: str) -> int | None:
    """One of several classes has "7 HD; 4d8+3d10+14", or only the dice."""
    if not (found := _PRINTED.search(text)):
        return None
    stated = _IN_ALL.match(found[1])
    dice = re.findall(r"(\d{1,2}) ?d\d", found[1].lower())
    return (int(stated[1]) if stated else sum(map(int, dice))) or None
