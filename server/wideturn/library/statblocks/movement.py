"""A creature's speeds, space and reach."""

import re
from typing import NamedTuple

from wideturn.library.statblocks.marks import NEXT, SPELLS
from wideturn.library.statblocks.sheet import Sheet, quoted, up_to
from wideturn.library.statblocks.text import items, one_line, outside_brackets, pattern
from wideturn.rules.model.creature import MAX_SPACE
from wideturn.rules.model.size import Size

_FEET = r" ?-?(?:ft|feet|foot|')"
_PACE = rf"(?:base )?(?:speed|spd)\.?~((?:[a-z]{{3,6}} )?\d{{1,4}})(?:{_FEET}|\b)"
_SPEED = (
    pattern(rf"offen[sc]e~{_PACE}"),
    pattern(rf"(?<![a-z])(?=(?-i:S)){_PACE}"),
    pattern(rf"(?<![a-z]){_PACE}"),
)
_SPEED_END = pattern(
    rf"melee|ranged|space|reach|special|{SPELLS}|statistics|tactics|\bstr\b|\bAC\b"
)
_MANNER = pattern(r"(fly|swim|climb|burrow|jet|glide)(?:ing)?(?: speed)?~\(?(\d{1,4})")
_ON_LAND = pattern(rf"(?:land |walk )?(\d{{1,4}}){_FEET}")
_FEET_FIRST = pattern(rf"(?<=[,;] )(\d{{1,4}}){_FEET}\.? (fly|swim|climb|burrow)\b")
_REACH = (
    pattern(rf"(?:space|face)~\d[-\d/. ]{{0,7}}(?:{_FEET})?\.?{NEXT}reach~(\d{{1,3}})"),
    pattern(r"space ?/ ?reach~[^/]{1,10}(?:/2[^/]{1,5})?/ ?(\d{1,3})"),
    pattern(r"(?-i:Reach|REACH)~(\d{1,3})"),
)
_OTHER_REACHES = pattern(
    rf"(?:-1/2)?(?:{_FEET})?\.?"
    rf"(?: ?\(([^()]{{0,200}})\)|[,;] (\d{{1,3}}{_FEET}\.? with [a-z]{{1,20}}))"
)
_WITH = pattern(rf"(\d{{1,3}})(?:{_FEET})?\.?")
_SPACE = pattern(rf"space(?: ?/ ?reach)?~(\d{{1,3}}){_FEET}")


class Speeds(NamedTuple):
    speed: int
    fly: int
    swim: int


def speeds(sheet: Sheet) -> Speeds:
    """The first figure of each. Later ones are for armour or another shape."""
    if not (found := sheet.find("speed", *_SPEED)):
        return Speeds(sheet.missing("speed", 30), 0, 0)
    line = up_to(_SPEED_END, sheet.text[found.start(1) :][:300])
    line = _FEET_FIRST.sub(r"\2 \1", line)
    others = {
        manner.lower(): int(feet)
        for text in (line, outside_brackets(line))
        for manner, feet in reversed(_MANNER.findall(text))
    }
    for way in ("fly", "swim"):
        if way in others and way not in outside_brackets(line).lower():
            sheet.doubt(way, f"The block has {quoted(line)}.")
    fly, swim = (sheet.feet(manner, others.pop(manner, 0)) for manner in ("fly", "swim"))
    sheet.leave(*(f"{manner} {feet} ft" for manner, feet in reversed(others.items())))
    sheet.leave(*(one for one in items(line) if re.fullmatch(r"[a-zA-Z]+(?: [a-zA-Z]+){0,2}", one)))
    *manner, feet = found[1].lower().split()
    if manner in (["fly"], ["swim"]):
        land = next(filter(None, map(_ON_LAND.fullmatch, items(line))), None)
        return Speeds(sheet.feet("speed", int(land[1])) if land else 0, fly, swim)
    if manner not in ([], ["land"], ["walk"]):
        sheet.doubt("speed", f"It has no speed on land, so {quoted(found[1])} stands in.")
    elif re.match(r" ?(?:m|meters|metres|squares)\b|,\d{3}", sheet.text[found.end(1) :][:9]):
        sheet.doubt("speed", f"The block has {quoted(sheet.text[found.start(1) :][:12])}.")
    return Speeds(sheet.feet("speed", int(feet)), fly, swim)


def space(sheet: Sheet, size: Size) -> int | None:
    """In feet, unless it is the usual one for her size."""
    found = _SPACE.search(sheet.text)
    if not found or max(int(found[1]), 5) == size.space * 5:
        return None
    return sheet.within("space", max(int(found[1]), 5), 5, MAX_SPACE, 5)


def reaches(sheet: Sheet, size: Size) -> tuple[int, dict[str, int]]:
    """Her own, and those with the weapons named. A block leaves out what goes without saying."""
    if not (found := sheet.find("reach", *_REACH)):
        if size.space > 1:
            return sheet.missing("reach", 5 * (size.space - 1)), {}
        return 0 if size.rank < Size.SMALL.rank else 5, {}
    own = 0 if found[1] == "2" else sheet.feet("reach", int(found[1]))  # 2½ ft
    remark = _OTHER_REACHES.match(sheet.text, found.end(1))
    others, feet = {}, None
    for item in items((remark[1] or remark[2]) if remark else "", also="and|or"):
        feet = int(stated[1]) if (stated := _WITH.search(item)) else feet
        weapon = one_line(
            re.sub(r"\b(?:with|for|its|the|attacks?)\b", "", _WITH.sub("", item).lower())
        )
        if feet is not None and re.search("[a-z]", weapon):
            others[weapon] = sheet.feet("reach", feet)
    return own, others
