"""The spells, breaths and channelled energy of a stat block, as they are printed."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from wideturn.library.statblocks.hits import ENERGIES, ENERGY
from wideturn.library.statblocks.marks import SIGNED, SPELLS, figures_of
from wideturn.library.statblocks.sheet import up_to
from wideturn.library.statblocks.text import items, one_line, outside_brackets, pattern
from wideturn.rules.model.attack import Energy
from wideturn.rules.model.effect import SaveKind


class Spell(NamedTuple):
    name: str
    """In small letters, with any metamagic, as in "empowered fireball"."""
    level: int | None
    """The level of its slot. A spell-like ability prints none."""
    dc: int | None
    uses: int | None
    """None if it is at will or constant."""
    shared: bool
    """The uses are slots, which all the spells of its level in its list share."""
    constant: bool
    remark: str
    """Whatever else its brackets hold, such as "self only"."""


class SpellList(NamedTuple):
    title: str
    caster_level: int | None
    concentration: int | None
    spells: tuple[Spell, ...]


class Breath(NamedTuple):
    shape: Literal["cone", "line"] | None
    size: int | None
    damage: str | None
    energy: Energy | None
    save: SaveKind | None
    dc: int | None
    recharge: str | None
    """In rounds, such as "1d4"."""
    uses: int | None


class Channel(NamedTuple):
    energy: Energy | None
    dice: str | None
    dc: int | None
    uses: int | None


class Magic(NamedTuple):
    lists: tuple[SpellList, ...]
    breaths: tuple[Breath, ...]
    channels: tuple[Channel, ...]


_LONGEST_LIST = 5000
_MOST_LISTS = 20
_REMARK = r"\((?:[^()]|\([^()]{0,80}\)){0,300}\)"
_HEADING = pattern(rf"(?P<title>{SPELLS})~(?P<remark>{_REMARK})?")
_END = pattern(
    r"tactics|statistics|(?:before|during) combat|\bstr~[-\d]|(?-i:D) ?domain spell"
    r"|(?-i:Domains?|Bloodline|Opposition|Prohibited|Mystery|Patron|Thassilonian|Spirit|Special"
    r"|Implements?|Psychic Discipline|Melee|Ranged|Space|Base At|Feats|\bS spirit|\bM mythic)"
)
_ROW = pattern(
    r"(?:(?P<level>(?<![\d/])\d(?:st|nd|rd|th)|(?<![\w/+-])0|cantrips|orisons)(?: level)?"
    r"(?: ?\((?P<slots>[^()]{0,40})\))?"
    r"|(?P<constant>constant)|at.will"
    r"|(?P<uses>\d{1,2})(?: rounds| minutes)? ?/ ?(?:day|week|month|year|hour)(?: each)?) ?[-:]"
)
_CASTER_LEVEL = pattern(r"(?:\bCL|caster level)~(\d{1,2})")
_CONCENTRATION = pattern(rf"concentration~({SIGNED})")
_DC = pattern(r"\bDC~(\d{1,2})")
_COPIES = pattern(r"x? ?(\d{1,2})")
_DAILY = pattern(r"(\d{1,2}) ?(?:/|times per |x/) ?day")
_DICE = pattern(r"(\d{1,2}d\d{1,2}(?:[+-]\d{1,3})?)(?!\d|(?:[+-]\d)? (?:round|minute|hour))")
_BOOKS = re.compile(r"(?:(?<=[a-z]{2})|(?<=[a-z] [a-z])) ?(?:[DSMB]|APG|ACG|ARG|U[CMIW]|OA)+$")
_BREATH = pattern(rf"breath weapon ?(?:\((?:su|ex)\) ?)?({_REMARK})")
_AREA = pattern(r"(\d{1,3})[ -]{0,2}(?:ft|foot|feet|')[. -]{0,3}(?:long )?(cone|line)")
_SAVE = pattern(r"\b(fort|ref|will)")
_RECHARGE = pattern(r"(\d{1,2}(?:d\d{1,2}(?:\+\d)?)?) rounds?")
_CHANNEL = pattern(
    rf"channel (?:(positive|negative) )?energy(?:[^(),;]{{0,20}}{_REMARK}|[ \dd]{{0,6}})"
    r"(?: ?\d{1,2}/day)?"
)


def read_magic(text: str) -> Magic:
    """From one block's tidied text, which is what a creature keeps as her `stat_block`."""
    text = " ".join(figures_of(text).split())
    breaths = dict.fromkeys(_breath(found[1]) for found in _BREATH.finditer(text))
    channels = dict.fromkeys(_channel(found) for found in _CHANNEL.finditer(text))
    return Magic(
        tuple(_lists(text)), tuple(breaths), tuple(one for one in channels if one.dice or one.dc)
    )


def _number(figure: re.Pattern[str], text: str) -> int | None:
    return int(found[1]) if (found := figure.search(text)) else None


def _lists(text: str) -> Iterator[SpellList]:
    headings = [*_HEADING.finditer(text)][:_MOST_LISTS]
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        body = text[heading.end() : following and following.start()][:_LONGEST_LIST]
        remark, title = heading["remark"] or "", heading["title"]
        if spells := tuple(_spells(up_to(_END, body), "known" in title.lower())):
            yield SpellList(
                title=title,
                caster_level=_number(_CASTER_LEVEL, remark),
                concentration=_number(_CONCENTRATION, remark),
                spells=spells,
            )


def _spells(text: str, known: bool) -> Iterator[Spell]:
    outside = outside_brackets(text)
    rows = [row for row in _ROW.finditer(text) if outside[row.start()] != "_"]
    if not rows:  # Such as "3 PE: mind thrust", or a bare list.
        rows = (
            [*re.finditer(r"^(?:[^-:(),]{0,20}[-:])?", text)] if "," in text or "-" in text else []
        )
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        spells: dict[str, Spell] = {}
        for item in items(text[row.end() : following and following.start()]):
            spell = _spell(row.groupdict(), item, known)
            # One that is prepared twice may be printed twice.
            if (same := spells.get(spell.name)) and same.uses and spell.uses and not same.shared:
                spell = spell._replace(uses=same.uses + spell.uses)
            spells[spell.name] = spell
        yield from (spell for spell in spells.values() if spell.name)


def _spell(row: dict[str, str | None], item: str, known: bool) -> Spell:
    name, _, brackets = item.partition("(")
    name = one_line(name)
    remarks = [*filter(None, map(one_line, re.split(r"[(),;]", brackets)))]
    copies = next((int(found[1]) for one in remarks if (found := _COPIES.fullmatch(one))), 1)
    printed, daily = row.get("level"), row.get("uses")
    level = (int(printed[0]) if printed[0].isdigit() else 0) if printed else None
    slots = _number(_COPIES, row.get("slots") or "") if level else None
    uses = int(daily) if daily else (slots if known or slots else copies) if level else None
    others = (one for one in remarks if not (_COPIES.fullmatch(one) or one.upper()[:2] == "DC"))
    return Spell(
        name=(name if name.isupper() else _BOOKS.sub("", name)).lower()[:80],
        level=level,
        dc=_number(_DC, brackets),
        uses=uses,
        shared=bool(slots),
        constant=bool(row.get("constant")),
        remark=", ".join(others),
    )


def _breath(text: str) -> Breath:
    area, dice, energy = _AREA.search(text), _DICE.search(text), pattern(ENERGY).search(text)
    save, recharge = _SAVE.search(text), _RECHARGE.search(text)
    return Breath(
        shape=area and ("cone" if area[2].lower() == "cone" else "line"),
        size=area and int(area[1]),
        damage=dice and dice[1].lower(),
        energy=energy and ENERGIES[energy[1].lower()],
        save=save and next(kind for kind in SaveKind if kind.startswith(save[1].lower())),
        dc=_number(_DC, text),
        recharge=recharge and recharge[1].lower(),
        uses=_number(_DAILY, text),
    )


def _channel(found: re.Match[str]) -> Channel:
    dice = _DICE.search(found[0])
    energy = Energy(found[1]) if found[1] else None
    return Channel(
        energy, dice and dice[1].lower(), _number(_DC, found[0]), _number(_DAILY, found[0])
    )
