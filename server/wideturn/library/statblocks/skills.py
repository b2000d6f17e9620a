"""The skills and feats of a creature that matter around vehicles."""

import re
from typing import Any

from wideturn.library.statblocks.marks import MARKS, SIGNED
from wideturn.library.statblocks.sheet import Sheet, whole
from wideturn.library.statblocks.text import letters, pattern

_FEATS, _SKILLS = pattern(r"feats~"), pattern(r"skills~")
_LIST_END = pattern(
    r"skills|feats|racial mod|languages|\bSQ\b|\bgear\b|(?<!additional )\btraits\b|tactics"
)
_LAND_SKILLS = ("Profession (driver)", "Handle Animal")
_JUMP = pattern(
    rf"acrobatics~{SIGNED} ?\([^()]{{0,80}}?({SIGNED})"
    r"(?: [a-z]{1,8}){0,3}? ?jump(?![^(),;]{0,40}run)"
    rf"|acrobatics ?\(jump[a-z]{{0,4}}\)~({SIGNED})"
)


def _entry(sheet: Sheet, label: re.Pattern[str]) -> str:
    statistics = MARKS["cmd"].search(sheet.text)
    start = statistics.end() if statistics else 0
    return sheet.entry(label, _LIST_END, start) or sheet.entry(label, _LIST_END)


def feats(sheet: Sheet) -> str:
    """Their letters, run together."""
    return letters(_entry(sheet, _FEATS))


def skills(sheet: Sheet, dexterity: int) -> dict[str, Any]:
    """As a creature's fields. `dexterity` is her modifier."""
    unlabelled = MARKS["cmd"].split(sheet.text, 1)[1:]
    text = _entry(sheet, _SKILLS) or "".join(unlabelled)
    jump = _JUMP.search(text)
    others = text.replace(jump[0], "") if jump and jump[2] else text
    acrobatics = _agility(sheet, others, "Acrobatics", dexterity)
    return {
        "acrobatics": acrobatics,
        "jumping": int(jump[1] or jump[2]) - acrobatics if jump else 0,
        "ride": _agility(sheet, text, "Ride", dexterity),
        "driving": _driving(sheet, text),
        "handling": _skill(text, "Handle Animal"),
    }


def _skill(text: str, name: str) -> int | None:
    words = re.sub(r"\((\w+)\)", r"?\\([^()]{0,40}\1[^()]{0,40}\\)", name)
    found = pattern(rf"\b{words}(?: ?\([^()]{{0,40}}\)){{0,3}}~({SIGNED})").search(text)
    return whole(found[1]) if found else None


def _agility(sheet: Sheet, text: str, name: str, dexterity: int) -> int:
    """A skill that is not listed is used untrained."""
    if (listed := _skill(text, name)) is not None:
        return listed
    if re.search(rf"\b{name.lower()}\b", _entry(sheet, _SKILLS).lower()):
        sheet.doubt(name.lower(), "Its figure could not be read, so Dexterity stands in.")
    return dexterity


def _driving(sheet: Sheet, text: str) -> int | None:
    """The best for a wagon, or else for a ship."""
    land = [bonus for name in _LAND_SKILLS if (bonus := _skill(text, name)) is not None]
    sailor = _skill(text, "Profession (sailor)")
    if land and sailor not in (None, max(land)):
        sheet.doubt("driving", f"This is for a team. Profession (sailor) is {sailor:+}.")
    return max(land, default=sailor)
