"""A creature's stat block."""

import re

from msgspec.structs import replace

from wideturn.library.creatures import FOES, PARTY
from wideturn.library.faces import face_for
from wideturn.library.spells.row import Caster
from wideturn.library.statblocks import marks, movement, skills, specials
from wideturn.library.statblocks.afflictions import name_in, parts_of
from wideturn.library.statblocks.attacks import Wielder, attacks
from wideturn.library.statblocks.defences import defences
from wideturn.library.statblocks.feats import accounted, feat_names
from wideturn.library.statblocks.gear import armour_penalty
from wideturn.library.statblocks.hit_dice import hit_dice
from wideturn.library.statblocks.marks import (
    AC,
    COUNT,
    FLAT,
    HP,
    MARKS,
    NEXT,
    SCORE,
    SIGNED,
    TOUCH,
    BlockText,
)
from wideturn.library.statblocks.powers import is_played, read_powers
from wideturn.library.statblocks.sheet import BlockReading, Sheet, quoted
from wideturn.library.statblocks.switches import (
    as_unplayed,
    favoured_enemies,
    switches,
    with_single_shots,
)
from wideturn.library.statblocks.text import fitted, letters, pattern
from wideturn.library.statblocks.weapons import ALIGNMENTS
from wideturn.rules.model.creature import MAX_STAT_BLOCK, Creature, Feat
from wideturn.rules.model.size import Size

_FLAT = r"(?:flat-? ?footed|FF)(?: AC)?~"
_OR_NONE = rf"({SIGNED}|-|none|n/a)"

# A figure among its usual neighbours is surer than one alone, which may be prose.
_SIZE = (
    MARKS["size"],
    pattern(rf"\b{marks.BEFORE_INIT}"),
    pattern(rf"\b(?:size~|[LNC][GNE] |N )({marks.SIZES})\b"),
    pattern(rf"\b({marks.SIZES}) (?:{marks.TYPES})"),
)
_INITIATIVE = (
    pattern(rf"{marks.INIT}({SIGNED})[^;]{{0,80}}?[;,]? ?(?:senses|perception)"),
    pattern(rf"{marks.INIT}({SIGNED})"),
)
_AC = pattern(rf"{AC}({SIGNED}){NEXT}\(?{FLAT}{TOUCH}"), pattern(rf"{AC}({SIGNED})")
_TOUCH = (
    pattern(rf"{AC}{SIGNED}{NEXT}\(?{FLAT}{TOUCH}({SIGNED})"),
    pattern(rf"{AC}{SIGNED}[,;] ({SIGNED}) touch"),
    pattern(rf"\b{TOUCH}({SIGNED}){NEXT}flat"),
    pattern(rf"\btouch AC~({SIGNED})"),
)
_HP = pattern(rf"{HP}({COUNT})(?: each)? ?\(\d{{1,3}} ?(?:d|HD)"), pattern(rf"{HP}({COUNT})")
_REFLEX = (
    pattern(rf"ref(?:lex)?~({SIGNED}){NEXT}will"),
    pattern(rf"\bref(?:lex)?~({SIGNED})"),
)
_FLAT_FOOTED = (
    pattern(rf"{TOUCH}{SIGNED}{NEXT}{_FLAT}({SIGNED})"),
    pattern(rf"{AC}{SIGNED}[,;] {SIGNED} touch[,;] ({SIGNED}) flat"),
    pattern(rf"\b{_FLAT}({SIGNED})"),
)
_FORTITUDE = (
    pattern(rf"for(?:t|titude)?\.?~({SIGNED}){NEXT}ref"),
    pattern(rf"\bfort(?:itude)?\.?~({SIGNED})"),
)
_WILL = (
    pattern(rf"ref(?:lex)?~{SIGNED}{NEXT}will~({SIGNED})"),
    pattern(rf"(?<!at )\bwill~({SIGNED})"),
)
_CMB = (
    pattern(rf"{marks.BASE_ATTACK}[-+\d/]{{1,20}}{NEXT}CMB~{_OR_NONE}"),
    pattern(rf"\bCMB~{_OR_NONE}"),
)
_CMD = (
    pattern(rf"CMB~(?:{SIGNED}|-){NEXT}CMD~{_OR_NONE}"),
    pattern(rf"\bCMD~{_OR_NONE}"),
)
_SCORES = {
    name: (
        pattern(rf"{before}~{SCORE}{NEXT}{name}~({SCORE}){NEXT}{after}"),
        pattern(rf"(?<!\d )\b{name}(?:{longer})?~({SCORE})"),
    )
    for before, name, longer, after in (
        ("str", "dex", "terity", "con"),
        ("dex", "con", "stitution", "int"),
        ("int", "wis", "dom", "cha"),
    )
}
_STRENGTH = pattern(rf"\bstr(?:ength)?~(\d{{1,2}}){NEXT}dex")
_TRIP = pattern(r"(\d{1,3}) ?([^\d]{0,80}?\btrip[^\d]{0,80})")
_NO_TRIP = pattern(r"(?:can.?t|can ?not) ?be[a-z, ]{0,40}tripped|immune to trip")
_EXPERIENCE = pattern(r"\bXP~\d|\d XP\b")
_RATING_OR_EXPERIENCE = pattern(r"\b(?:CR|XP)~[-\d,/]{1,12}")
_SOURCE = pattern(r"source\b[^\n]{0,200}?(?:pg\. ?\d{1,3}|\n)|\([^()]{0,200}\)")
_SORT = pattern(
    rf"\b(?:{marks.SIZES}) ((?:{marks.TYPES})(?: beast| humanoid)?(?: ?\([^()]{{0,120}}\))?)"
)
_RACE = pattern(r"\b(half-?)?(human|elf|dwarf|gnome|halfling|orc|gnoll)\b")
_LEVELS = pattern(r"[a-z] {1,2}\d{1,2}\b")
_HEROIC_CLASS = pattern(
    r"\b(?:alchemist|arcanist|barbarian|bard|bloodrager|brawler|cavalier|cleric|druid|fighter"
    r"|gunslinger|hunter|inquisitor|investigator|magus|monk|ninja|oracle|paladin|ranger|rogue"
    r"|samurai|shaman|skald|slayer|sorcerer|summoner|swashbuckler|warpriest|witch|wizard)"
    r"(?: of [a-z ]{1,30}?)? {1,2}\d{1,2}\b"
)
_GOOD = pattern(rf"\b(?:[LNC]G|(?:lawful|neutral|chaotic) good) (?:{marks.SIZES}) humanoid")
_EVIL = pattern(rf"\b(?:[LNC]E|(?:lawful|neutral|chaotic) evil) (?:{marks.SIZES}) ")
_EXTRAS_CLASS = pattern(r"\b(?:adept|aristocrat|commoner|expert|warrior) {1,2}\d{1,2}\b")
_SPELLS = pattern(marks.SPELLS)
_KI = pattern(r"ki (?:pool|strike) ?\(([^()]{0,100})\)")
_BASE_ATTACK = pattern(rf"{marks.BASE_ATTACK}\+?(\d{{1,2}})")
_SIZE_MODIFIERS = (8, 4, 2, 1, 0, -1, -2, -4, -8)
"""What each size adds to an attack roll, from Fine up."""
_OF_KI = ("magic", "cold iron", "silver", "lawful", "adamantine")


def read_creature(block: BlockText) -> BlockReading:
    sheet = Sheet(block, marks.figures_of(block.text))
    name, size = sheet.name("Creature"), _size(sheet)
    about, sort = _description(sheet)
    hp = sheet.within("max_hp", sheet.number("max_hp", 10, *_HP), 1, 1_000_000)
    ac, cmd = sheet.number("ac", 10, *_AC), sheet.number("cmd", 10, *_CMD)
    for field, figure in (("ac", ac), ("cmd", cmd)):
        if figure < 0:
            sheet.doubt(field, "It is below 0. A dash may have been taken for a minus.")
    feats, monster = skills.feats(sheet), _is_monster(sheet, about, sort)
    powers, unknown = read_powers(sheet, _as_caster(sheet, size, feats), feats)
    left = (one for one in specials.special_attacks(sheet) if not is_played(one, powers))
    sheet.leave(*map(as_unplayed, left))
    protection = defences(sheet, sort)
    reach, reaches = movement.reaches(sheet, size)
    dexterity = _dexterity(sheet)
    creature = Creature(
        id="creature",
        name=name,
        kind=face_for(name, about, sort),
        x=0,
        y=0,
        npc=monster,
        side=FOES if monster else PARTY,
        size=size,
        sort=_with_race(sort, about),
        space=movement.space(sheet, size),
        hp=hp,
        hit_dice=hit_dice(sheet.text),
        ac=ac,
        touch_ac=sheet.number("touch_ac", min(ac, 10), *_TOUCH),
        flat_footed_ac=sheet.number("flat_footed_ac", ac, *_FLAT_FOOTED),
        initiative_bonus=sheet.modifier("initiative_bonus", *_INITIATIVE),
        fortitude=sheet.modifier("fortitude", *_FORTITUDE),
        reflex=sheet.modifier("reflex", *_REFLEX),
        will=sheet.modifier("will", *_WILL),
        **protection,
        **movement.speeds(sheet)._asdict(),
        reach=reach,
        attacks=attacks(sheet, _wielder(sheet, sort, protection["reduction"], reach, reaches)),
        sneak=(sneak := specials.sneak_attack(sheet)),
        sneak_bleed=specials.sneak_bleed(sheet, sneak),
        powers=powers,
        undead=sort.lower().startswith("undead"),
        constitution=_score(sheet, "constitution", "con") or 0,  # The undead end at 0 hit points.
        dexterity=dexterity,
        wisdom=_modifier(_score(sheet, "wisdom", "wis")),
        cmb=sheet.modifier("cmb", *_CMB),
        cmd=cmd,
        legs=_legs(sheet, cmd, feats),
        feats=tuple(feat for feat in Feat if letters(feat) in feats),
        favoured=favoured_enemies(sheet.text),
        **skills.skills(sheet, dexterity - armour_penalty(sheet)),
        caster=bool(_SPELLS.search(sheet.text)),
        stat_block=fitted(block.source, MAX_STAT_BLOCK),
    )
    sheet.leave(*feat_names(sheet), *unknown, *specials.senses(sheet))
    sheet.leave(*specials.written_tactics(sheet))
    sheet.leave(*(one for one in specials.special_qualities(sheet) if not is_played(one, powers)))
    listed = {name_in(one) for one in sheet.unplayed}
    also = (part for one in creature.attacks for part in parts_of(one.plus))
    sheet.leave(*(part for part in also if name_in(part) not in listed))
    creature = replace(creature, switches=switches(sheet, feats, creature.attacks))
    creature = replace(creature, attacks=with_single_shots(feats, creature.attacks))
    return sheet.reading(accounted(sheet, creature))


def _with_race(sort: str, about: str) -> str:
    """Some blocks give a humanoid no subtype, and leave it to the line of her race and class."""
    races = _RACE.findall(about) if sort.lower() in ("", "humanoid") else []
    found = [race for half, race in races[:1]] + ["human" for half, _ in races[:1] if half]
    return fitted((f"humanoid ({', '.join(found)})" if found else sort).lower())


def _description(sheet: Sheet) -> tuple[str, str]:
    """Her race and classes, and her type with its subtypes."""
    before = sheet.block.before[-300:]
    text = before + sheet.text
    # Prose before it speaks of "any small animal" too.
    near = _SORT.finditer(text, max(len(before) - 160, 0), len(before) + 300)
    found = min(near, key=lambda one: abs(one.start() - len(before)), default=None)
    head = text[: found.start() if found else len(before)]
    if rating := [*_RATING_OR_EXPERIENCE.finditer(head)]:
        about = head[rating[-1].end() :]
    else:
        about = " ".join(head.strip().split("\n")[-2:])
    return _SOURCE.sub("", about), " ".join(found[1].split()) if found else ""


def _is_monster(sheet: Sheet, about: str, sort: str) -> bool:
    """A character builder gives heroes a challenge rating too, but no experience."""
    before = sheet.block.before[-1500:]
    if _EXPERIENCE.search(before):
        # Ready-made heroes are printed with it.
        if hero := _HEROIC_CLASS.search(about) and _GOOD.search(before[-300:] + sheet.text[:300]):
            sheet.doubt("side", "It has XP, but looks like a hero. Is it of the party, or a foe?")
        return not hero
    if not marks.RATING.search(before[-400:]):
        return False
    sheet.doubt("side", "It has a CR but no XP. Is it of the party, or a foe?")
    person = _LEVELS.search(about) and re.match("humanoid|outsider .native", sort.lower())
    head = before[-300:] + sheet.text[:300]
    return bool(not person or _EVIL.search(head) or _is_an_extra(about))


def could_be_a_hero(creature: Creature) -> bool:
    """A person with a hero's class, who is not evil."""
    head = creature.stat_block[:300]
    person = creature.sort.startswith("humanoid") and _HEROIC_CLASS.search(head)
    return bool(person and not _EVIL.search(head))


def _is_an_extra(about: str) -> bool:
    return bool(_EXTRAS_CLASS.search(about) and not _HEROIC_CLASS.search(about))


def _wielder(
    sheet: Sheet, sort: str, reduction: tuple[str, ...], reach: int, reaches: dict[str, int]
) -> Wielder:
    """Her natural weapons overcome her own kind of reduction, and a monk's ki counts too."""
    aligned = [one for one in ALIGNMENTS if one in sort.lower()]
    natural = [one for one in ("magic", "epic") if one in " ".join(reduction)]
    ki = _KI.search(sheet.text)
    unarmed = [one for one in _OF_KI if one in " ".join(ki[1].lower().split())] if ki else []
    return Wielder(reach, reaches, aligned, ["magic", *natural] if natural else [], unarmed)


def _dexterity(sheet: Sheet) -> int:
    found = _first(sheet.text, _SCORES["dex"])
    if not found:
        sheet.doubt("acrobatics", "No Dexterity was found, for a skill that is not listed.")
    return _modifier(int(found[1]) if found and found[1].isdigit() else None)


def _as_caster(sheet: Sheet, size: Size, feats: str) -> Caster:
    """With her attack bonuses. One with no Strength goes by her Dexterity."""
    base, found = _BASE_ATTACK.search(sheet.text), _first(sheet.text, _SCORES["dex"])
    dexterity = _modifier(int(found[1]) if found and found[1].isdigit() else None)
    strength = _modifier(int(score[1])) if (score := _STRENGTH.search(sheet.text)) else dexterity
    melee = max(strength, dexterity) if "weaponfinesse" in feats else strength
    base_attack = int(base[1]) if base else 0
    bonus = base_attack + _SIZE_MODIFIERS[size.rank]
    return Caster(1, 10, bonus + dexterity, bonus + melee, base_attack)


def _first(text: str, patterns: tuple[re.Pattern[str], ...]) -> re.Match[str] | None:
    return next(filter(None, (one.search(text) for one in patterns)), None)


def _size(sheet: Sheet) -> Size:
    # Without an alignment, the size is no mark, and the block starts after it.
    found = _first(sheet.block.before[-160:] + sheet.text, _SIZE)
    if not found:
        sheet.doubt("size", "None was found, so Medium stands in.")
    return Size(found[1]) if found else Size.MEDIUM


def _modifier(score: int | None) -> int:
    return 0 if score is None else score // 2 - 5


def _score(sheet: Sheet, field: str, ability: str) -> int | None:
    """None for a creature that has no such ability."""
    found = sheet.find(field, *_SCORES[ability])
    if not found:
        sheet.doubt(field, "None was found, so an average score stands in.")
        return 10
    if other := re.match(r" ?\((\d{1,2})\)", sheet.text[found.end(1) :][:6]):
        sheet.doubt(field, f"The text gives both {found[1]} and {other[1]}.")
    return sheet.number(field, 10, *_SCORES[ability]) if found[1].isdigit() else None


def _legs(sheet: Sheet, cmd: int, feats: str) -> int:
    """Each leg past two is +2 against a trip. What also helps against a bull rush is not legs."""
    found = sheet.find("cmd", *_CMD)
    remark = found and re.match(r"\s?\(([^()]{0,200})\)", sheet.text[found.end() :])
    if not remark:
        return 2
    if _NO_TRIP.search(remark[1]):
        return 0
    trip = _TRIP.search(remark[1])
    if not trip or (remark[1].count(trip[1]) > 1 or "bull" in trip[2].lower()):
        return 2
    bonus = int(trip[1]) - cmd - 2 * ("improvedtrip" in feats)
    if bonus < 0 or bonus % 4:
        sheet.doubt("legs", f"{quoted(remark[1])} does not tell how many, so 2 stands in.")
        return 2
    return 2 + bonus // 2
