"""A vehicle's Weapons entry, which names its siege engines or only says how many would fit."""

import re
from itertools import pairwise

from wideturn.library.armament import CREW_BONUS
from wideturn.library.statblocks.marks import NUMBER, SIGNED
from wideturn.library.statblocks.sheet import Sheet, quoted, whole
from wideturn.library.statblocks.text import pattern
from wideturn.rules.model.siege import MAKES, MAX_BANKS, MOST_IN_A_BANK, Bank, Engine, Side

_LABEL = pattern(r"(?-i:Weapons?|WEAPONS?|Armament|ARMAMENT)\b~|(?<=\n)weapons\b~")
_END = pattern(r"\b(?:crew|decks|cargo|passengers)\b|(?<!ft)\.(?= |$)")
_SIDES = {
    Side.PORT: r"port|larboard",
    Side.STARBOARD: r"starboard",
    Side.FORE: r"fore|forward|forecastle|bow|prow|front",
    Side.AFT: r"aft|stern|sterncastle|aftcastle|rear",
    Side.AMIDSHIPS: r"amidships",
}
_ENGINES = {
    Engine.HEAVY_BALLISTA: r"heavy ballista",
    Engine.LIGHT_BALLISTA: r"(?:light )?ballista",
    Engine.FIENDS_MOUTH_CANNON: r"fiend.?s.mouth cannon",
    Engine.CANNON: r"cannon",
    Engine.HEAVY_CATAPULT: r"heavy catapult",
    Engine.STANDARD_CATAPULT: r"standard catapult",
    Engine.LIGHT_CATAPULT: r"(?:light )?catapult",
}
_UNNAMED = {"large": Engine.LIGHT_BALLISTA, "huge": Engine.HEAVY_BALLISTA}
_OTHERS = r"bombard|trebuchet|firedrake|firewyrm|springal|gate.?breaker"
_MOUNTED = pattern(
    rf"(?:\b(?P<count>{NUMBER}) ?x? )?(?:\b(?:{'|'.join(_SIDES.values())}) )?"
    rf"(?:(?P<size>large|huge) direct|(?P<other>{_OTHERS})"
    rf"|(?P<named>{'|'.join(_ENGINES.values())}))"
)
_PLACES = {
    side: pattern(rf"(?:\b({NUMBER}) (?:[a-z]{{2,3}} ){{0,2}})?\b(?:{words})\b")
    for side, words in _SIDES.items()
}
_COUNT_AFTER = pattern(r"\(x?(\d{1,3})\)| x ?(\d{1,3})\b")
_BOTH_SIDES = pattern(r"\b(?:each|per|either|both|a) sides?\b")
_ONE_END = pattern(r"\b(?:forward|fore) or aft\b")
_MORE = pattern(r"in addition, up to.{0,60}?indirect")
_APIECE = pattern(rf"(?:banks? of ({NUMBER})\b|\b({NUMBER}) (?:on |to )?(?:each|per|either|a)\b)")
_BONUS = pattern(rf"(?<![\w+-])(?=[+-])({SIGNED})")


def banks(sheet: Sheet) -> tuple[Bank, ...]:
    text = sheet.entry(_LABEL, _END)
    # What could be fitted instead is no second battery.
    first = re.split(r"(?i)\bor up to\b", text)[0]
    mounted = [*_MOUNTED.finditer(first)]
    if not mounted and text and not text.lower().startswith("none"):
        sheet.doubt("banks", f"{quoted(text)} names no siege engine that is known here.")
    clauses = (first[a:b] for a, b in pairwise([*(one.start() for one in mounted), len(first)]))
    found = [bank for pair in zip(mounted, clauses, strict=True) for bank in _read(sheet, *pair)]
    if len(found) > MAX_BANKS:
        sheet.doubt("banks", f"Only the first {MAX_BANKS} banks are kept.")
    return tuple(found[:MAX_BANKS])


def _read(sheet: Sheet, mounted: re.Match[str], clause: str) -> list[Bank]:
    if mounted["other"]:
        sheet.doubt("banks", f"Its {mounted['other'].lower()} is left out: it is not known here.")
        return []
    if mounted["size"] and "indirect" in clause.lower() and not _PLACES[Side.PORT].search(clause):
        kind = Engine.LIGHT_CATAPULT
        sheet.doubt("banks", f"No engine is named, so {MAKES[kind].many} stand in.")
    elif mounted["size"]:
        kind = _UNNAMED[mounted["size"].lower()]
        sheet.doubt("banks", f"No engine is named, so {MAKES[kind].many} stand in.")
    else:
        kind = next(one for one in _ENGINES if pattern(_ENGINES[one]).fullmatch(mounted["named"]))
    after, stated = _COUNT_AFTER.search(clause), _BONUS.search(clause)
    count = whole(mounted["count"] or (after and (after[1] or after[2])) or "1")
    if not stated:
        sheet.doubt("banks", f"No attack bonus is given, so +{CREW_BONUS} stands in.")
    return [
        Bank(
            kind=kind,
            side=side,
            count=sheet.within("banks", share, 1, MOST_IN_A_BANK),
            bonus=int(stated[1]) if stated else CREW_BONUS,
        )
        for side, share in _shares(sheet, _BONUS.sub("", clause), count).items()
        if share
    ]


def _shares(sheet: Sheet, clause: str, count: int) -> dict[Side, int]:
    """How many are on each side."""
    where = {side: found for side, place in _PLACES.items() if (found := place.search(clause))}
    if where and all(found[1] for found in where.values()):
        return {side: whole(found[1]) for side, found in where.items()}
    both = _BOTH_SIDES.search(clause)
    if _ONE_END.search(clause):
        return {Side.FORE: count}
    sides = [*where] or ([Side.PORT, Side.STARBOARD] if both or count > 1 else [Side.FORE])
    if not (where or both):
        sheet.doubt("banks", f"No side is given, so {' and '.join(sides)} it is.")
    if apiece := _APIECE.search(clause):
        return dict.fromkeys(sides, whole(apiece[1] or apiece[2]))
    if both:
        return dict.fromkeys(sides, count)
    return {side: len(range(n, count, len(sides))) for n, side in enumerate(sides)}


def has_castles(sheet: Sheet) -> bool:
    """Whether its block goes on to allow indirect-fire engines, as the Guide's ships do."""
    return bool(_MORE.search(sheet.text))
