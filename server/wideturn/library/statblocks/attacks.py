"""A creature's Melee and Ranged lines."""

import re
from itertools import pairwise

from wideturn.library.statblocks.marks import MARKS
from wideturn.library.statblocks.sheet import Sheet, quoted
from wideturn.library.statblocks.text import letters, one_line, pattern, split
from wideturn.rules.model.attack import Attack, Energy, read_damage

MOST = 20
_GUESSED_RANGE = 30

_INCREMENTS = {
    **{"heavycrossbow": 120, "crossbowheavy": 120, "handcrossbow": 30, "crossbow": 80},
    **{"compositelongbow": 110, "longbowcomposite": 110, "longbow": 100},
    **{"compositeshortbow": 70, "shortbowcomposite": 70, "shortbow": 60},
    **{"slingstaff": 80, "sling": 50, "musket": 40, "rifle": 80, "pistol": 20, "revolver": 20},
    **{"javelin": 30, "chakram": 30, "boomerang": 30, "pilum": 20, "spear": 20, "dart": 20},
    **{"blowgun": 20, "starknife": 20, "lighthammer": 20, "bomb": 20},
    **dict.fromkeys(("dagger", "throwingaxe", "shuriken", "trident", "bolas", "club"), 10),
    **dict.fromkeys(("harpoon", "alchemistsfire", "acidflask", "holywater"), 10),
}
"""In feet, which no block states. A name that holds another comes before it."""

_NO_LABEL = r"(?! (?:touch ?\(|(?:attack|weapon|combat)(?! ?[+-]\d))| ?[(,.])"
_MELEE = pattern(rf"(?<![a-z])melee{_NO_LABEL}~")
_RANGED = pattern(rf"(?:(?<![a-z])ranged|(?-i:Ranged)){_NO_LABEL}~")
_END = pattern(
    rf"ranged{_NO_LABEL}|melee{_NO_LABEL}|space(?:/reach)?~\d|reach~\d(?![^()]{{0,40}}\))"
    r"|(?:[a-z]{1,20} )?(?:spell-? ?like abilit|(?:spells|extracts) (?:known|prepared))"
    r"|special attacks?|psychic magic|offensive abilities|tactics|statistics"
    r"|(?:before|during) combat|\bstr~[-\d]|\bsource\b|when raging"
)
_BETWEEN = pattern(r"[,;]|\b(?:or|and)(?![a-z])")
_BONUS = pattern(r"[+-]\d{1,3}\b(?![^()]{0,80}\))")
_ATTACK = pattern(
    r"(?P<bonus>[+-]\d{1,3})(?: ?/ ?[+-]?\d{1,3}){0,12} ?"
    r"(?P<how>(?:(?:melee|ranged|incorporeal|touch|attack|each|vs\.|AC) ?){0,4})"
    r"\((?P<effect>(?:[^()]|\([^()]{0,80}\)){0,300})\)?"
)
_DAMAGE = pattern(r" ?(\d{0,3}d\d{1,3}|\d{1,3})(?: ?([+-]\d{1,3})(?![\dd]))?")
_THREAT = pattern(r"(?<![\d+d])(1\d) ?- ?20")
_MULTIPLIER = pattern(r"(?<![a-z])x ?([2-6])\b|/ ?([3-6])\b")
_ENERGY = pattern(rf" ?(?:points of )?({'|'.join(Energy)}|electric)(?! level)")
_NO_WOUND = pattern(
    r" ?(?:points? of )?"
    r"(?:(?:str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?\b"
    r"|negative level|nonlethal|rounds?|ability|energy drain)"
)
_GARBLED = pattern(r" ?(?:[+-]\d{1,3}(?![\dd])|[?\ufffd\xe2]|\d{1,2}(?:/|$| [a-z]))")
_MORE_DICE = pattern(r"\d{1,2}d\d{1,3}(?:[+-]\d{1,3})?(?: [a-z]{1,20})?")
_RANGE = pattern(r"range(?: increment)?~(\d{1,3})|(\d{1,3})[ -]?(?:ft|feet|foot)\.? range")
_ROCKS = pattern(r"rock throwing ?\((\d{1,3})")


def attacks(sheet: Sheet) -> tuple[Attack, ...]:
    saves = MARKS["saves"].search(sheet.text)
    found = [
        _attack(sheet, text, label is _RANGED)
        for label in (_MELEE, _RANGED)
        for text in _each(sheet.entry(label, _END, saves.end() if saves else 0))
    ]
    if not found:
        sheet.doubt("attacks", "No Melee or Ranged line was found.")
    distinct = tuple(dict.fromkeys(filter(None, found)))
    if len(distinct) > MOST:
        sheet.doubt("attacks", f"Only the first {MOST} are kept.")
    return distinct[:MOST]


def _each(line: str) -> list[str]:
    """A weapon's name can hold a comma or an "and", so a part with no figure joins the next."""
    found, name = [], ""
    for part in split(line, _BETWEEN):
        part, name = f"{name}{part}", ""
        # A web page's italics can swallow the space after "or".
        ends = [0, *(one.end() for one in _ATTACK.finditer(part) if one["effect"][:1] != "+")]
        found += [
            re.sub(r"(?i)^ ?(?:or|and)", "", part[start:end], count=1) if start else part[:end]
            for start, end in pairwise(ends)
        ]
        rest = part[ends[-1] :]
        if re.search(r"[a-zA-Z] ?[+-]\d|\(.{0,40}\d", rest):
            found.append(rest)
        elif len(ends) == 1:
            name = f"{rest} "[-100:]
    return found or [line] * bool(letters(line))


def _attack(sheet: Sheet, text: str, ranged: bool) -> Attack | None:
    found = next((one for one in _ATTACK.finditer(text) if _DAMAGE.match(one["effect"])), None)
    damage = found and _DAMAGE.match(found["effect"])
    if not (found and damage):
        lacks = "damage" if _BONUS.search(text) else "attack bonus"
        sheet.doubt("attacks", f"{quoted(text)} is left out: no {lacks} was found.")
        return None
    dice, rest = (damage[1] + (damage[2] or "")).lower(), found["effect"][damage.end() :]
    try:
        read_damage(dice)
    except ValueError:
        sheet.doubt("attacks", f"{quoted(text)} is left out: its damage cannot be rolled.")
        return None
    name = _name(text[: found.start()]) or ("Ranged" if ranged else "Melee")
    if _GARBLED.match(rest):
        sheet.doubt("attacks", f"{name}: the damage in {quoted(found['effect'])} is not clear.")
    elif _NO_WOUND.match(rest):
        sheet.doubt("attacks", f"{name}: {quoted(found['effect'])} would come off hit points.")
    elif more := _MORE_DICE.search(rest):
        sheet.doubt("attacks", f"{name}: its extra {quoted(more[0])} is left out.")
    threat, times, energy = _THREAT.search(rest), _MULTIPLIER.search(rest), _ENERGY.match(rest)
    return Attack(
        name=name,
        bonus=int(found["bonus"]),
        damage=dice,
        range=_increment(sheet, name, text) if ranged else 0,
        threat=int(threat[1]) if threat else 20,
        multiplier=int(times[1] or times[2]) if times else 2,
        energy=next(one for one in Energy if one.startswith(energy[1].lower())) if energy else None,
        touch="touch" in f"{name} {found['how']}".lower(),
    )


def _name(text: str) -> str:
    """Without its count: a creature strikes once a turn here."""
    name = re.sub(r"(?i)^(?:or|and)? ?\d{1,2} ", "", one_line(text))[:70].strip()
    return name.capitalize() if name.isupper() else name[:1].upper() + name[1:]


def _increment(sheet: Sheet, name: str, text: str) -> int:
    weapon = letters(name)
    if stated := _RANGE.search(text) or ("rock" in weapon and _ROCKS.search(sheet.text)):
        return int(stated[1] or stated[2]) or _GUESSED_RANGE
    if known := next((feet for kind, feet in _INCREMENTS.items() if kind in weapon), None):
        return known
    sheet.doubt("attacks", f"{name}: no range is given, so {_GUESSED_RANGE} ft stands in.")
    return _GUESSED_RANGE
