"""A creature's aura, special attacks and special qualities. Sneak attack and bleed are played."""

import re

from wideturn.library.statblocks.hits import bleed_in, can_roll
from wideturn.library.statblocks.marks import SPELLS
from wideturn.library.statblocks.sheet import Sheet, quoted
from wideturn.library.statblocks.text import (
    before_prose,
    fitted,
    items,
    one_line,
    outside_brackets,
    pattern,
)

_AURA = pattern(r"(?:(?<=\n)|(?<=[\d;)] )|(?<=\d))auras?\b~")
_ATTACKS = pattern(r"(?:special (?:attacks?|actions)|offensive abilities|atk options)~")
_QUALITIES = pattern(r"(?:\bSQ|(?-i:SQ)|special qualities)\b~")
_END = pattern(
    rf"{SPELLS}|defen[sc]e(?![a-z])|\bAC~\d|tactics|statistics|(?:before|during) combat|\bstr~[-\d]"
    r"|(?:combat |other )?gear\b|possessions|special abilities|ecology|environment|languages"
    r"|\bboon\b|space~\d|base at(?:k|tack)|description|feats|skills|melee|ranged|spells known"
)
_MORALE = pattern(r"(?:(?<=\n)|(?<=[.)] ))morale(?! bonus| penalt)\b~")
_AFTER_MORALE = pattern(r"(?:base )?statistics|\bstr~[-\d]|(?<=\.) ")
_IN_COMBAT = pattern(r"(?:(?<=\n)|(?<=[.)] )|(?<=tactics ))(?:before|during) combat")
_SENSES = pattern(r"senses~((?:(?!\bAC~\d)[\s\S]){0,300})")
_KEEN = pattern(
    r"blindsight|blindsense|tremorsense|lifesense|true seeing|see invisibility|all.around vision"
)
_DICE = r"\+?(\d{1,2}d\d{1,2}(?:\+\d{1,2})?)"
_SNEAK = (
    pattern(rf"sneak attack(?: ?\([a-z]{{1,12}}\))?~\(?{_DICE}"),
    pattern(rf"{_DICE} sneak attack"),
)
_RIDER = " on a sneak attack"
_PLUS_BLEED = pattern(r"(?:plus|and|,) bleed ?(?:[),]|and|plus)")
_TALENT = pattern(r"bleeding attack\*?(?: ?\(?\+?(\d{1,2})(?![\dd])\)?)?")
_LONGEST_ITEM = 7
"""In words, outside its brackets. More is prose."""


def sneak_attack(sheet: Sheet) -> str | None:
    if (found := sheet.find("sneak", *_SNEAK)) and can_roll(found[1]):
        return found[1].lower()
    if unclear := next((one for one in _listed(sheet, _ATTACKS) if "sneak at" in one.lower()), ""):
        sheet.doubt("sneak", f"{quoted(unclear)} gives no dice.")
    return None


def sneak_bleed(sheet: Sheet, sneak: str | None) -> str:
    """A rogue's bleeding attack is 1 for each sneak die, where the block gives no figure."""
    if not sneak:
        return ""
    riders = (_beyond_sneak_dice(one) for one in _listed(sheet, _ATTACKS))
    printed = (bleed_in(one.removesuffix(_RIDER)) for one in riders if one.endswith(_RIDER))
    talent = _TALENT.search(sheet.text)
    return next(filter(None, printed), (talent[1] or sneak.partition("d")[0]) if talent else "")


def bleed(sheet: Sheet) -> str:
    """That of her attacks that say "plus bleed"."""
    return next(filter(None, map(bleed_in, _listed(sheet, _ATTACKS))), "")


def special_attacks(sheet: Sheet) -> list[str]:
    auras = (one if "aura" in one.lower() else f"aura: {one}" for one in _listed(sheet, _AURA))
    listed = filter(None, map(_beyond_sneak_dice, _listed(sheet, _ATTACKS)))
    return [*(one for one in listed if not _is_played_bleed(sheet, one)), *auras]


def _is_played_bleed(sheet: Sheet, special: str) -> bool:
    if special.endswith(_RIDER):
        return bool(bleed_in(special.removesuffix(_RIDER)))
    return bool(_PLUS_BLEED.search(sheet.text) if bleed_in(special) else _TALENT.fullmatch(special))


def _beyond_sneak_dice(special: str) -> str:
    """The dice are played. Anything that comes with them is not."""
    if not (found := next(filter(None, (dice.match(special) for dice in _SNEAK)), None)):
        return special
    rest = one_line(re.sub(r"(?i)[()]|\bplus\b", " ", special[found.end() :]))
    return rest and rest + _RIDER


def written_tactics(sheet: Sheet) -> list[str]:
    """A tactic follows none of them, and the GM is likely to count on her morale."""
    morale = sheet.entry(_MORALE, _AFTER_MORALE)
    found = morale and f"Morale: {fitted(morale.rstrip('.'), 70)}"
    return [found, "written tactics" * bool(_IN_COMBAT.search(sheet.text))]


def senses(sheet: Sheet) -> list[str]:
    """Those that would defeat concealment or flanking. There is no darkness to see in."""
    found = _SENSES.search(sheet.text)
    return [one[0].lower() for one in _KEEN.finditer(found[1])] if found else []


def special_qualities(sheet: Sheet) -> list[str]:
    """Only their names, without what is in brackets."""
    return [one_line(one.partition("(")[0]) for one in _listed(sheet, _QUALITIES)]


def _listed(sheet: Sheet, label: re.Pattern[str]) -> list[str]:
    found = []
    for item in items(before_prose(sheet.entry(label, _END))):
        words = outside_brackets(item).replace("_", "")
        if len(words.split()) > _LONGEST_ITEM or re.search(r"[a-z]{4}\. ", words.lower()):
            break
        found.append(item)
    return [one for one in found if one.lower() != "none"]
