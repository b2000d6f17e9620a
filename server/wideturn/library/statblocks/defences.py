"""What follows a creature's saves: reduction, immunities, resistances and weaknesses."""

import re
from collections import defaultdict
from typing import Any

from wideturn.library.statblocks.hits import ENERGIES, ENERGY
from wideturn.library.statblocks.marks import AC, MARKS, SIGNED
from wideturn.library.statblocks.sheet import Sheet, quoted
from wideturn.library.statblocks.text import (
    before_prose,
    items,
    one_line,
    outside_brackets,
    pattern,
    split,
)
from wideturn.rules.model.attack import Energy
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.protection import (
    CRITICALS,
    MIND_AFFECTING,
    PRECISION,
    WEAPONS,
    Evasion,
    Resistances,
)

_MOST_REDUCTIONS = 6
_LONGEST = 3000

_START = pattern(r"\b(?:hp|hit points)~\d")
_END = pattern(
    r"offen[sc]e(?![a-z])|(?<![a-z])(?:speed|spd)\.?~(?:[a-z]{3,6} )?\d|(?-i:Melee|Ranged|Tactics)"
)
_HEADER_END = pattern(rf"defen[sc]e(?![a-z])|{AC}\d")
_LABELS = {
    "abilities": r"defen[sc]ive abilit(?:y|ies)|special defen[sc]es",
    "reduction": r"(?:\bDR|(?-i:DR)|damage reduction)(?=~(?:\d|none))",
    "immune": r"(?:\bimmun|(?-i:Immun))(?:e|ity|ities)(?: to\b)?",
    "resist": r"(?:\bresist|(?-i:Resist))(?:ances?|ant)?(?: to\b)?"
    rf"(?=~(?:\d{{1,3}} )?(?:{'|'.join(ENERGIES)}|all|none))",
    "spells": r"(?:\bSR|spell resistance)(?=~\d)|(?-i:SR)(?=[a-z :]{0,40}\d)",
    "weak": r"weakness(?:es)?|vulnerabilities|(?=vulnerab[a-z]{2,7} to)",
}
_LABEL = pattern("|".join(rf"(?P<{name}>{words})~" for name, words in _LABELS.items()))
_SAVES = pattern(rf"will~{SIGNED}")
_NEXT_REMARK = pattern(r";|,(?= ?\(?\+\d)")
_HEALING = pattern(r"(?:fast healing|regeneration) \d{1,3}(?: ?\([^()]{0,60}\))?")
_REDUCTION = pattern(r"(\d{1,3}) ?/ ?((?:[a-z]{1,20}[ -]?){1,8}|-{0,2})")
_QUALITY = (
    "magic|epic|cold.?iron|silver|adamantine|good|evil|lawful|chaotic|law|chaos|bludgeoning"
    "|piercing|slashing|vorpal|wood|glass|obsidian|mythic"
)
_OVERCOME_BY = pattern(rf"(?:{_QUALITY})(?: (?:and|or) (?:{_QUALITY})){{0,5}}\b")
_SPELLINGS = {"law": "lawful", "chaos": "chaotic", "coldiron": "cold iron"}
_RESISTANCE = pattern(rf"{ENERGY}(?=(?:[a-z, ]{{0,60}}?) ?\(?(\d{{1,3}}))")
_ENERGY_FIRST = pattern(rf"{ENERGY} resistance (\d{{1,3}})")
_ENERGY = pattern(ENERGY)
_ONLY_AN_ENERGY = pattern(rf"(?:and )?{ENERGY}(?: energy| damage)?")
_VULNERABLE = pattern(r"vulnerab[a-z]{2,7}(?: to)?")
_EVASION = pattern(r"(improved ?)?\bevasion\b|(improved)evasion")
_UNCANNY_DODGE = pattern(r"uncanny ?dodge")

_FEAR = (Condition.SHAKEN, Condition.FRIGHTENED)
_MIND = (Condition.CONFUSED, *_FEAR, MIND_AFFECTING)
_BODY = (Condition.PARALYZED, Condition.STUNNED)
_SHAPELESS = (CRITICALS, PRECISION)
_IMMUNITIES = {
    pattern(words): immune
    for words, immune in {
        **{rf"^(?:being )?{one.label.replace(' ', '.')}$": (one,) for one in Condition},
        r"paraly[sz]": (Condition.PARALYZED,),
        r"\bstun": (Condition.STUNNED,),
        r"\bfear\b|shaken": _FEAR,
        r"\bsleep": (Condition.ASLEEP,),
        r"\bcharm": (Condition.CHARMED,),
        r"fatigue": (Condition.FATIGUED,),
        r"mind.? ?affect": _MIND,
        r"confus": (Condition.CONFUSED,),
        r"\bdaz(?:e|ing)": (Condition.DAZED,),
        r"nausea": (Condition.NAUSEATED,),
        r"sicken": (Condition.SICKENED,),
        r"stagger": (Condition.STAGGERED,),
        r"\bblind(?:ness|ed|ing)?\b": (Condition.BLINDED,),
        r"entangle": (Condition.ENTANGLED,),
        r"critical": (CRITICALS,),
        r"precision|sneak attack": (PRECISION,),
        r"^(?:and )?weapons?(?: damage)?$": (WEAPONS,),
    }.items()
}
_TRAITS = {
    pattern(words): immune
    for words, immune in {
        r"\b(?:vermin|mindless)\b": _MIND,
        r"\b(?:undead|construct|plant)\b": (*_BODY, *_MIND),
        r"\booze\b": (*_BODY, *_MIND, *_SHAPELESS),
        r"\belemental\b": (*_BODY, *_SHAPELESS, Condition.ASLEEP),
        r"\bdragon\b": (Condition.PARALYZED, Condition.ASLEEP),
        r"\belf\b": (Condition.ASLEEP,),
        r"\bswarm\b|amorphous|incorporeal": _SHAPELESS,
    }.items()
}
"""Each does more than is played, and so is listed too."""


def defences(sheet: Sheet, sort: str) -> dict[str, Any]:
    """As a creature's fields. `sort` is her type and subtypes."""
    text = _section(sheet.text)
    entries = _entries(_ENERGY_FIRST.sub(r"; Resist \1 \2;", text))
    for label, early in _entries(_header(sheet.text)).items():
        entries[label] += early
    sheet.leave(*(found[0] for found in _HEALING.finditer(text)))
    if saves := _SAVES.search(entries[""][0]):
        remarks = map(one_line, split(before_prose(entries[""][0][saves.end() :]), _NEXT_REMARK))
        sheet.leave(*(f"saves {one.strip('()')}" for one in remarks if re.match(r"\(?\+\d", one)))
    abilities = [one for entry in entries["abilities"] for one in items(entry)]
    played = _EVASION, _UNCANNY_DODGE
    sheet.leave(*(one for one in abilities if not any(own.fullmatch(one) for own in played)))
    evasions = [*_EVASION.finditer(text)]
    improved = any(found[1] or found[2] for found in evasions)
    return {
        "reduction": _reduction(sheet, entries["reduction"]),
        "immune": _immune(sheet, entries["immune"], [sort, *abilities]),
        "resist": _resist(sheet, entries["resist"]),
        "spell_resistance": _spell_resistance(sheet, entries["spells"]),
        "vulnerable": _vulnerable(sheet, entries["weak"]),
        "evasion": Evasion.IMPROVED if improved else Evasion.EVASION if evasions else None,
    }


def _section(text: str) -> str:
    found = _START.search(text) or MARKS["saves"].search(text)
    rest = " ".join(text[found.start() if found else 0 :][:_LONGEST].split())
    end = _END.search(rest)
    return rest[: end and end.start()]


def _header(text: str) -> str:
    """Older blocks have weaknesses there."""
    end = _HEADER_END.search(text)
    return " ".join(text[: end.start() if end else 0][-_LONGEST:].split())


def _entries(text: str) -> dict[str, list[str]]:
    """By label. What comes before the first is under ""."""
    outside = outside_brackets(text)
    labels = [one for one in _LABEL.finditer(text) if outside[one.start()] != "_"]
    ends = [*(label.start() for label in labels), len(text)]
    entries = defaultdict(list, {"": [text[: ends[0]]]})
    for label, end in zip(labels, ends[1:], strict=True):
        entry = one_line(before_prose(text[label.end() : end]).replace("/-", "/—"))
        if entry.lower() != "none":
            entries[label.lastgroup or ""].append(entry)
    return entries


def _reduction(sheet: Sheet, entries: list[str]) -> tuple[str, ...]:
    found = []
    for entry in entries:
        parts = [*_REDUCTION.finditer(outside_brackets(entry))]
        ends = [*(part.start() for part in parts), len(entry)]
        if not parts:
            sheet.doubt("reduction", f"DR {quoted(entry)} is not clear, and is left out.")
        for part, end in zip(parts, ends[1:], strict=True):
            known = _OVERCOME_BY.match(part[2])
            words = (known[0] if known else one_line(part[2])).lower().replace("-", " ").split()
            by = " ".join(_SPELLINGS.get(word, word) for word in words)[:60]
            found.append(f"{part[1]}/{by if by not in ('', 'none') else '—'}")
            rest = entry[part.start(2) + len(known[0] if known else part[2]) : end].split(";")[0]
            if one_line(rest).strip("— ").lower() not in ("", "and", "or"):
                whole = quoted(entry[part.start() : end])
                sheet.doubt("reduction", f"The block has {whole}. Here it always applies.")
    return tuple(dict.fromkeys(found))[:_MOST_REDUCTIONS]


def _listed(entry: str) -> list[str]:
    """An "and" parts those that are played, and not "aversion to sun and moon"."""

    def parts(item: str) -> list[str]:
        played = any(words.search(item) for words in (_ENERGY, *_IMMUNITIES))
        return items(item, also="and") if played else [item.removeprefix("and ")]

    return [part for item in items(entry) for part in parts(item)]


def _immune(sheet: Sheet, entries: list[str], traits: list[str]) -> tuple[str, ...]:
    found: list[str] = []
    for item in (one for entry in entries for one in _listed(entry)):
        energy = _ONLY_AN_ENERGY.fullmatch(item)
        known = [one for words, own in _IMMUNITIES.items() if words.search(item) for one in own]
        found += [ENERGIES[energy[1].lower()]] if energy else known
        if not (energy or known):
            sheet.leave(item if "traits" in item.lower() else f"immune to {item}")
            traits = [*traits, item] if "traits" in item.lower() else traits
    found += [
        one for words, own in _TRAITS.items() if any(map(words.search, traits)) for one in own
    ]
    found += [Condition.FLAT_FOOTED] * bool(_UNCANNY_DODGE.search(sheet.text))
    return tuple(dict.fromkeys(found))


def _resist(sheet: Sheet, entries: list[str]) -> Resistances:
    """The figure can follow several, as in "cold and fire 10"."""
    points: dict[str, int] = {}
    for entry in (_HEALING.sub("", entry) for entry in entries):
        plain = re.sub(r"\((\d{1,3})\)", r"\1", entry)
        plain = (
            re.sub(r"(\d{1,3}) ([A-Za-z]{1,20})", r"\2 \1", plain) if plain[:1].isdigit() else plain
        )
        found = _RESISTANCE.findall(outside_brackets(plain))
        for word, figure in found:
            energy = ENERGIES[word.lower()]
            points[energy] = max(int(figure), points.get(energy, 0))
        if not found or re.search(r"\bor\b|\(", plain.lower()):
            sheet.doubt("resist", f"The block has {quoted(entry)}. Here all of it always applies.")
        sheet.leave(*(f"resist {one}" for one in items(entry) if not _ENERGY.search(one)))
    return Resistances(**points)


def _spell_resistance(sheet: Sheet, entries: list[str]) -> int:
    found = re.search(r"(\d{1,3}) ?(\(|vs|against)?", entries[0].lower()) if entries else None
    if found and found[2]:
        sheet.doubt("spell_resistance", f"The block has {quoted(entries[0])}. Here it is for all.")
    return int(found[1]) if found else 0


def _vulnerable(sheet: Sheet, entries: list[str]) -> tuple[Energy, ...]:
    """The list runs on, as in "vulnerable to cold, fire and sunlight"."""
    found = []
    for entry in entries:
        for item in _listed(entry):
            if energy := _ONLY_AN_ENERGY.fullmatch(one_line(_VULNERABLE.sub("", item))):
                found.append(ENERGIES[energy[1].lower()])
            else:
                sheet.leave(item)
    return tuple(dict.fromkeys(found))
