"""A creature's Melee and Ranged lines."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.library.statblocks.hits import DAMAGE, Hit, bleed_in, can_roll, read_hit
from wideturn.library.statblocks.marks import MARKS, NUMBER, SPELLS
from wideturn.library.statblocks.sheet import Sheet, quoted, up_to, whole
from wideturn.library.statblocks.specials import bleed
from wideturn.library.statblocks.text import fitted, letters, one_line, outside_brackets, pattern
from wideturn.library.statblocks.weapons import (
    KINDS,
    Weapon,
    energies_of,
    qualities_of,
    singular,
    weapon_named,
)
from wideturn.rules.model.attack import MAX_BLOWS, NONLETHAL, Attack, ExtraDice
from wideturn.rules.model.fields import MAX_SPEED

_GUESSED_RANGE = 30
_MOST_EXTRA = 6
_UNKNOWN = Weapon("", natural=True)

_NO_LABEL = r"(?! (?:touch ?\(|(?:attack|weapon|combat)(?! ?[+-]\d))| ?[,.]| ?\((?![a-z ]{1,20}\)))"
_LABEL = pattern(
    rf"(?:(?<![a-z])(?<![+-]\d )(?<![+-]\d\d )|(?=(?-i:[MR])))(melee|ranged){_NO_LABEL}~"
)
_END = pattern(
    rf"(?:space|face)(?:/reach)?~\d|reach~\d|{SPELLS}"
    r"|special attacks?|special actions|atk options|offensive abilities|tactics|statistics"
    r"|(?:before|during) combat|\bstr~[-\d]|\bsource\b|when raging|base at(?:k|tack)"
)
_OVER = pattern(r"(?-i:Tactics|TACTICS|Statistics|STATISTICS|During Combat)")
_ATTACK = pattern(
    r"(?:(?P<bonuses>(?<!\d)[+-]\d{1,3}(?: ?/ ?[+-]?\d{1,3}){0,19}) ?(?:x ?(?P<times>\d) ?)?"
    r"(?P<how>(?:(?:melee|ranged|incorporeal|touch|attack|each|to hit|vs\.|AC) ?){0,4})"
    r"|(?<=swarm) ?(?:attack ?)?|(?<=troop) ?(?:attack ?)?)"
    r"\((?P<hit>(?:[^()]|\([^()]{0,80}\)){0,300})\)?"
)
_JOINT = pattern(r"[,;]|(?<![a-z])(?:or|and)(?![a-z])|(?:^ ?|(?<=[,;] ))(?:or(?!c\b|b\b)|and)")
"""A web page's italics can swallow the space after a word."""
_TRAILING = pattern(r" ?(?:plus\b|\+\d{1,2}d\d|vs\.|with\b|\()")
_FIGURE = pattern(r"[a-z)] ?[+-]\d|\d{1,2}d\d|\(.{0,40}\d")
_COUNT = pattern(rf"^(?:up to )?({NUMBER})(?: ?x)?(?: |(?=\+))|\(?\bx ?(\d{{1,2}})\)?$|\((\d)\)$")
_TOUCH = pattern(r"(?<!ghost )touch")
_RANGE = pattern(
    r"(?:range(?: increment)?~(\d{1,3}) ?(?:ft\.?|feet)?"
    r"|(\d{1,3})[ -]?(?:ft|feet|foot)\.? range(?: increment)?)"
)
_ROCKS = pattern(r"rock throwing ?\((\d{1,3})")
_LONGEST_LINE = 2000
_PAIR = pattern(r"(?:2|two) (.{1,60}?)s?$")


class Wielder(NamedTuple):
    """What a creature lends to her attacks."""

    reach: int
    reaches: dict[str, int]
    """With the weapons that the block names, as in "10 ft. with bite"."""
    aligned: list[str]
    """Qualities of all her attacks."""
    natural: list[str]
    unarmed: list[str]


class _Printed(NamedTuple):
    joint: str
    """What stands between it and the one before."""
    name: str
    found: re.Match[str]
    after: str


def attacks(sheet: Sheet, wielder: Wielder) -> tuple[Attack, ...]:
    lines = [*_lines(sheet)]
    if not lines:
        sheet.doubt("attacks", "No Melee or Ranged line was found.")
    routines = [one for line in lines for one in _routines(sheet, wielder, *line)]
    numbers = iter(range(1, len(routines) + 1))
    found: list[Attack] = []
    for routine in dict.fromkeys(routines):
        number = next(numbers) if len(routine) > 1 else None
        found += [replace(attack, routine=number) for attack in routine]
    if len(found) > MAX_BLOWS:
        sheet.doubt("attacks", f"Only the first {MAX_BLOWS} are kept.")
    return tuple(found[:MAX_BLOWS])


def _lines(sheet: Sheet) -> Iterator[tuple[str, bool]]:
    """Each, and whether it is ranged. Some programs print a line for every weapon."""
    saves = MARKS["saves"].search(sheet.text)
    labels = [*_LABEL.finditer(sheet.text, saves.end() if saves else 0)][: 4 * MAX_BLOWS]
    # Prose uses the same words, but without a capital.
    labels = [one for one in labels if not one[0].islower()] or labels
    over = _OVER.search(sheet.text, labels[0].end()) if labels else None
    labels = [one for one in labels if not over or one.start() < over.start()]
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        rest = sheet.text[label.end() : following.start() if following else None][:_LONGEST_LINE]
        line = up_to(_END, rest, label[0].islower())
        if letters(line) not in ("", "none") and (label is labels[0] or _FIGURE.search(line)):
            yield line, label[1].lower() == "ranged"


def _routines(
    sheet: Sheet, wielder: Wielder, line: str, ranged: bool
) -> Iterator[tuple[Attack, ...]]:
    """Commas and "and" join the attacks of one, and "or" starts the next."""
    routine: list[Attack] = []
    for printed in _one_in_each_hand(_printed(sheet, line)):
        weapon = weapon_named(printed.name) or _UNKNOWN
        joined = printed.joint if printed.joint else weapon.natural
        if routine and (not joined or "or" in printed.joint or _is_variant(printed.name)):
            yield _within_limit(sheet, routine)
            if _is_variant(printed.name):
                printed = printed._replace(name=f"{routine[-1].name}, {printed.name}")
            routine = []
        if attack := _attack(sheet, wielder, printed, ranged):
            routine.append(attack)
    if routine:
        yield _within_limit(sheet, routine)


def _one_in_each_hand(all: list[_Printed]) -> list[_Printed]:
    """In "2 daggers +7 (1d4+2) and +7 (1d4+1)", each has figures of its own."""
    for n, (first, second) in enumerate(pairwise(all)):
        if not second.name and "or" not in second.joint and (pair := _PAIR.match(first.name)):
            all[n : n + 2] = first._replace(name=pair[1]), second._replace(name=pair[1])
    return all


def _is_variant(name: str) -> bool:
    """The weapon before it, as in "within 30 ft. +6"."""
    return name.lower().startswith("within")


def _within_limit(sheet: Sheet, routine: list[Attack]) -> tuple[Attack, ...]:
    kept, left = [], MAX_BLOWS
    for attack in routine:
        if len(attack.again) >= left:
            sheet.doubt("attacks", f"A full attack keeps only its first {MAX_BLOWS} blows.")
        if left > 0:
            kept.append(replace(attack, again=attack.again[: left - 1]))
        left -= 1 + len(attack.again)
    return tuple(kept)


def _printed(sheet: Sheet, line: str) -> list[_Printed]:
    outside = outside_brackets(line)
    found = [
        one
        for one in _ATTACK.finditer(line)
        if not one["hit"].startswith("+") and not (one["bonuses"] and outside[one.start()] == "_")
    ]
    printed: list[_Printed] = []
    for start, one in zip([0, *(one.end() for one in found)], [*found, None], strict=True):
        after, joint, name = _between(sheet, line[start : one and one.start()], start, bool(one))
        if after:
            printed[-1] = printed[-1]._replace(after=after)
        if one:
            printed.append(_Printed(joint, name, one, ""))
    return printed


def _between(sheet: Sheet, text: str, start: int, named: bool) -> tuple[str, str, str]:
    """What trails the attack before, the words that join the two, and the name of the next."""
    joints = [*_JOINT.finditer(outside_brackets(text))]
    edges = [0, *(edge for joint in joints for edge in joint.span()), len(text)]
    parts = [text[a:b].strip() for a, b in zip(edges[::2], edges[1::2], strict=True)]
    trails = start and _TRAILING.match(parts[0]) and (joints or not named)
    after = parts.pop(0) if trails else ""
    names: list[str] = []
    # A weapon's name can hold a comma or an "and", so a part with no figure joins the next.
    for part in filter(None, parts[:-1] if named else parts):
        if _FIGURE.search(part) or not (named or start):
            _leave_out(sheet, part)
        elif named and not (start and weapon_named(parts[-1]) and not _is_adjective(parts[-1])):
            names.append(part)
        elif len(part.split()) <= 3:
            sheet.leave(part)
    joint = " ".join(one[0].strip().lower() for one in joints) if start else ""
    return after, joint, " ".join([*names, *parts[-1:]])[-200:] if named else ""


def _is_adjective(name: str) -> bool:
    return letters(name) in ("light", "heavy", "short", "composite")


def _leave_out(sheet: Sheet, text: str) -> None:
    """One that has no damage, such as a net, is no fault of the reading."""
    if re.search(r"\d{1,2}d\d|\(\d{1,3}[) ]", text):
        sheet.doubt("attacks", f"{quoted(text)} is left out: its bonus or damage is not clear.")
    sheet.leave(text)


def _attack(sheet: Sheet, wielder: Wielder, printed: _Printed, ranged: bool) -> Attack | None:
    found, text = printed.found, f"{printed.name} {printed.found[0]} {printed.after}"
    hit = read_hit(_RANGE.sub("", found["hit"]), _RANGE.sub("", printed.after).strip("() "))
    if not hit or not can_roll(hit.damage):
        _leave_out(sheet, text)
        return None
    name, count = _name(printed.name)
    name = name or ("Ranged" if ranged else "Melee")
    if re.search(r"\dd\d", name):
        sheet.doubt("attacks", f"{name}: one blow stands in for as many as are rolled.")
    if hit.problem:
        sheet.doubt("attacks", f"{name}: {quoted(found['hit'])} {hit.problem}.")
    first, *again = _bonuses(sheet, name, found["bonuses"] or "0", int(found["times"] or count))
    weapon = weapon_named(name) or _UNKNOWN
    bleeds = {one: bleed(sheet) if one.lower() == "bleed" else bleed_in(one) for one in hit.plus}
    attack = Attack(
        name=name,
        bonus=first,
        again=tuple(again),
        automatic=not found["bonuses"],
        damage=hit.damage,
        threat=hit.threat,
        multiplier=hit.multiplier,
        energy=hit.energy,
        touch=weapon.touch or bool(_TOUCH.search(f"{name} {found['how'] or ''}")),
        extra=_extra(sheet, name, hit),
        qualities=_qualities(wielder, name, weapon, hit),
        wounds=hit.wounds,
        plus=fitted(" and ".join(one for one in hit.plus if one and not bleeds[one])),
        bleed=next(filter(None, bleeds.values()), ""),
    )
    if not ranged:
        return replace(attack, reach=_reach(wielder, name, weapon))
    return _ranged(sheet, attack, weapon, text)


def _name(text: str) -> tuple[str, int]:
    """The weapon's name, and how many of it there are."""
    found = _COUNT.search(text := one_line(text))
    count = whole(found[1] or found[2] or found[3]) if found else 1
    name = one_line(_COUNT.sub("", text, count=1))[:70].strip()
    return name.capitalize() if name.isupper() else name[:1].upper() + name[1:], max(count, 1)


def _bonuses(sheet: Sheet, name: str, printed: str, count: int) -> list[int]:
    """Of "2 kukris +9/+9/+4", the list already holds both weapons' blows."""
    bonuses = [int(one) for one in printed.split("/")]
    if count > 1 and len(bonuses) > 1:
        if len(set(bonuses)) < len(bonuses):
            return bonuses
        sheet.doubt("attacks", f"{name}: each of the {count} is taken to strike at {printed}.")
    return bonuses * min(count, MAX_BLOWS + 1)


def _extra(sheet: Sheet, name: str, hit: Hit) -> tuple[ExtraDice, ...]:
    printed = {hit.energy, *(one.energy for one in hit.extra)}
    vague = any(one.energy is None and DAMAGE.match(one.damage) for one in hit.extra)
    unprinted = [] if vague else [one for one in energies_of(name) if one not in printed]
    extra = [*hit.extra, *(ExtraDice("1d6", energy) for energy in unprinted)]
    if len(extra) > _MOST_EXTRA:
        sheet.doubt("attacks", f"{name}: only its first {_MOST_EXTRA} extra dice are kept.")
    return tuple(extra[:_MOST_EXTRA])


def _qualities(wielder: Wielder, name: str, weapon: Weapon, hit: Hit) -> tuple[str, ...]:
    if hit.energy:
        return ()
    unarmed = re.search("unarmed|flurry", name.lower())
    own = wielder.natural if weapon.natural else wielder.unarmed if unarmed else []
    kinds = hit.kinds or [KINDS[letter] for letter in weapon.kinds]
    kinds = kinds + [NONLETHAL] * hit.nonlethal
    return tuple(dict.fromkeys([*kinds, *qualities_of(name), *own, *wielder.aligned]))


def _reach(wielder: Wielder, name: str, weapon: Weapon) -> int | None:
    words = {*map(singular, re.findall("[a-z]+", name.lower()))}
    for named, feet in wielder.reaches.items():
        own = {*map(singular, re.findall("[a-z]+", named))}
        if own <= words or (words and words <= own):
            return None if feet == wielder.reach else feet
    # Nobody shares a square here, so a swarm or a Tiny creature strikes those beside it.
    feet = min(max(wielder.reach * weapon.reach, 5), MAX_SPEED)
    return None if feet == wielder.reach else feet


def _ranged(sheet: Sheet, attack: Attack, weapon: Weapon, text: str) -> Attack:
    stated = _RANGE.search(text)
    rocks = "rock" in attack.name.lower() and _ROCKS.search(sheet.text)
    feet = int(stated[1] or stated[2]) if stated else int(rocks[1]) if rocks else weapon.range
    if not feet:
        sheet.doubt(
            "attacks", f"{attack.name}: no range is given, so {_GUESSED_RANGE} ft stands in."
        )
    # The range of a ray or of spittle is all that it has.
    whole_range = weapon.natural and attack.touch and "increment" not in text.lower()
    return replace(
        attack,
        range=feet or _GUESSED_RANGE,
        increments=1 if whole_range else weapon.increments,
        from_prone=weapon.from_prone,
        bow=weapon.bow,
    )
