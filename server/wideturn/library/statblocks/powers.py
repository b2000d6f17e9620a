"""The powers that a stat block's spells, breaths and other abilities come to."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from wideturn.library.spells import GISTS, MAX_CASTER_LEVEL, STOCK, stock_power
from wideturn.library.spells.helping import RESISTED
from wideturn.library.spells.row import Caster, Stock
from wideturn.library.statblocks.gear import Item, read_gear
from wideturn.library.statblocks.hit_dice import hit_dice
from wideturn.library.statblocks.hits import can_roll
from wideturn.library.statblocks.magic import Breath, Channel, Spell, SpellList, read_magic
from wideturn.library.statblocks.sheet import Sheet
from wideturn.library.statblocks.text import fitted, letters, pattern
from wideturn.rules.model.attack import Energy, more_damage, read_damage
from wideturn.rules.model.effect import Effect, Save, SaveKind
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.power import (
    LONGEST_LINE,
    MAX_POWERS,
    WIDEST_AREA,
    Affects,
    Barrier,
    CastingTime,
    Power,
    PowerPart,
    Powers,
    Shape,
)

L = TypeVar("L", Effect, Hazard, Barrier)
P = TypeVar("P", bound=PowerPart)

_METAMAGIC = re.compile(r"^(?:(?:silent|silenced|still|stilled|extended|quickened|maximized) )+")
"""Those that are played. Any other leaves the spell unknown."""
_KNOWN = GISTS | STOCK
_BY_LETTERS = {letters(name): name for name in _KNOWN}
"""Text from a PDF has spaces inside its words."""
_INSPIRE = pattern(r"inspire courage~\(?\+(\d)")
_INTENSE = pattern(r"intense spells?[ (]{0,2}(?:\+(\d{1,2}))?")
_HANDS = pattern(r"lay on hands[ (]{0,2}((?:[\dd,; ()]|/ ?day){3,30})")
_HANDS_DICE, _HANDS_USES = pattern(r"(\d{1,2})d6"), pattern(r"(\d{1,2}) ?/ ?day")
_CHARISMA = pattern(r"\bcha~(\d{1,2})\b")
_THROWN = {letters(name): name for name in ("Alchemist’s fire", "Tanglefoot bag", "Caltrops")}


class PowersRead(NamedTuple):
    powers: Powers
    unknown: list[str]
    """The spells and the combat gear whose effects are not played."""


def read_powers(sheet: Sheet, own: Caster, feats: str) -> PowersRead:
    """Of `own`, only her attack bonuses count."""
    magic, powers, unknown = read_magic(sheet.block.text), list[Power](), list[str]()
    by_hand, piercing = list[Power](), 2 * feats.count("spellpenetration")
    powers += filter(None, (_breath(sheet, one) for one in magic.breaths))
    for number, spells in enumerate(magic.lists):
        for spell in spells.spells:
            found = _spell(sheet, spells, spell, own, f"{number + 1}")
            for one in found:
                resisted = one.caster_level and one.caster_level + piercing
                (by_hand if one.by_hand else powers).append(replace(one, caster_level=resisted))
            unknown += [spell.name] * all(one.by_hand for one in found)
    for channel in magic.channels:
        powers += _channels(sheet, channel, "selectivechannel" in feats)
    powers += _abilities(sheet)
    for item in read_gear(sheet):
        found = _carried(item, own)
        played = [one for one in found if not one.by_hand]
        powers += played
        by_hand += (one for one in found if one.by_hand)
        unknown += [item.printed] * (not played and (item.for_combat or bool(item.holder)))
    powers = [*dict.fromkeys(powers)]
    kept = [*powers, *dict.fromkeys(by_hand)][:MAX_POWERS]
    return PowersRead(tuple(kept), unknown + [one.name for one in powers[MAX_POWERS:]])


def is_played(special: str, powers: Powers) -> bool:
    """Whether one of these stands for that entry among the special attacks."""
    names = [one.name.lower() for one in powers]
    return bool(_INTENSE.match(special)) or any(
        special.lower().startswith(word) and any(name.startswith(word) for name in names)
        for word in ("breath", "channel", "lay on hands")
    )


def _rows(printed: str) -> list[Stock]:
    """In text of one letter case, a domain's mark looks like the name's last letter."""
    plain = letters(printed)
    name = _BY_LETTERS.get(plain) or _BY_LETTERS.get(plain.removesuffix("d"), printed)
    names = [f"{name} ({one})" for one in RESISTED] if name == "resist energy" else [name]
    return [_KNOWN[one] for one in names if one in _KNOWN and _KNOWN[one].level is not None]


def _by_hand(spell: Spell) -> Stock:
    """A spell that the table does not know still takes an action, a use and concentration."""
    power = Power(by_hand=True, unplayed=f"DC {spell.dc}" * bool(spell.dc))
    return Stock(spell.name.capitalize(), spell.level or 0, False, lambda _: power)


def _spell(sheet: Sheet, spells: SpellList, spell: Spell, own: Caster, pool: str) -> list[Power]:
    """A constant one is in her figures already."""
    if spell.constant:
        return []
    name = _METAMAGIC.sub("", spell.name)
    known = _rows(name)
    rows = known or [_by_hand(spell)]
    usual = rows[0].level or 0
    level = usual if spell.level is None else spell.level
    stated = spells.caster_level or (_level(sheet, spells, level) if known else 2 * level - 1)
    caster_level = min(max(stated, 1), MAX_CASTER_LEVEL)
    ability = _ability(spells, caster_level)
    # Metamagic takes a higher slot, and leaves the DC as it was.
    dc = spell.dc or 10 + (level if name == spell.name else usual) + ability
    caster = own._replace(level=caster_level, dc=dc, ability=ability)
    concentration = caster_level + ability if spells.concentration is None else spells.concentration
    shared = f"{pool}: level {spell.level}" if spell.shared else f"{pool}: {name}" * (len(rows) > 1)
    found = []
    for row in rows:
        power = row.power(caster, concentration=concentration, uses=spell.uses, pool=shared[:80])
        power = replace(
            power, level=level, range=0 if "self" in spell.remark.lower() else power.range
        )
        power = _with_metamagic(power, spell.name) if known else power
        if spell.level is not None and (intense := _INTENSE.search(sheet.text)):
            power = _intensified(power, int(intense[1] or max(caster_level // 2, 1)))
        # A gist is not rewritten for metamagic, so the name has to tell the GM.
        changed = power.by_hand and name != spell.name
        found.append(replace(power, name=spell.name.capitalize()) if changed else power)
    return found


def _carried(item: Item, own: Caster) -> list[Power]:
    """A spell in an item has the least caster level and DC that it can, unless one is printed."""
    spent = {"uses": item.uses, "consumed": True}
    thrown = (name for start, name in _THROWN.items() if start in letters(item.name))
    if not item.holder:
        return [stock_power(name, 1, 0, own.ray, **spent) for name in thrown]
    found = []
    for row in (rows := _rows(item.name)):
        level = row.level or 0
        least = min(max(item.caster_level or 2 * level - 1, 1), MAX_CASTER_LEVEL)
        power = row.power(own._replace(level=least, dc=10 + level + level // 2), **spent)
        name, pool = f"{item.holder.capitalize()} of {row.name.lower()}", item.printed[:80]
        power = replace(power, name=name, level=None, pool=pool * (len(rows) > 1))
        found.append(replace(power, range=0) if item.holder == "potion" else power)
    return found


def _with_metamagic(power: Power, printed: str) -> Power:
    if "extended " in printed:
        first, *parts = (_extended(one) for one in power.every_part)
        hazard, wall = _twice_as_long(power.hazard), _twice_as_long(power.wall)
        power = replace(power, effect=first.effect, parts=tuple(parts), hazard=hazard, wall=wall)
    if "maximized " in printed:
        hazard = power.hazard and replace(power.hazard, damage=_most(power.hazard.damage))
        parts = [_maximized(one) for one in power.parts]
        name = f"Maximized {power.name.lower()}"
        power = replace(_maximized(power), name=name, parts=tuple(parts), hazard=hazard)
    if "quickened " in printed:
        power = replace(power, name=f"Quickened {power.name.lower()}", action=CastingTime.SWIFT)
    return power


def _intensified(power: Power, more: int) -> Power:
    """For an evoker. The stock's other schools wound with acid, or only the living or undead."""
    evoked = power.energy is not Energy.ACID and power.affects not in (
        Affects.LIVING,
        Affects.UNDEAD,
    )
    if not (power.damage and evoked) or power.by_hand:
        return power
    if power.sustained:
        return replace(power, unplayed=fitted(f"+{more} once for intense spells; {power.unplayed}"))
    if power.times > 1:
        return replace(power, once=more)
    return replace(power, damage=more_damage(power.damage, more))


def _extended(part: PowerPart) -> PowerPart:
    effect = _twice_as_long(part.effect)
    return replace(part, effect=effect and replace(effect, minutes=2 * effect.minutes))


def _twice_as_long(lasting: L | None) -> L | None:
    return lasting and replace(lasting, rounds=lasting.rounds and 2 * lasting.rounds)


def _maximized(part: P) -> P:
    if (effect := part.effect) and effect.repeats:
        repeats = replace(effect.repeats, damage=_most(effect.repeats.damage))
        part = replace(part, effect=replace(effect, repeats=repeats))
    return replace(part, damage=_most(part.damage), heals=_most(part.heals))


def _most(dice: str) -> str:
    number, sides, bonus = read_damage(dice or "0")
    return dice and str(number * sides + bonus)


def _level(sheet: Sheet, spells: SpellList, spell_level: int) -> int:
    """Where none is printed: the least that casts her highest spell, or her Hit Dice."""
    highest = max((one.level or 0 for one in spells.spells), default=spell_level)
    level = 2 * highest - 1 if highest else hit_dice(sheet.text) or 2 * spell_level - 1
    sheet.doubt("powers", f"No caster level was found, so {max(level, 1)} stands in.")
    return level


def _ability(spells: SpellList, caster_level: int) -> int:
    """The modifier of her casting ability. Spell Focus raises some DCs, so the least tells it."""
    found = []
    for one in spells.spells:
        level = STOCK[one.name].level if one.level is None and one.name in STOCK else one.level
        if one.dc and level is not None and not _METAMAGIC.match(one.name):
            found.append(one.dc - 10 - level)
    by_concentration = 0 if spells.concentration is None else spells.concentration - caster_level
    return min(found, default=by_concentration)


def _breath(sheet: Sheet, breath: Breath) -> Power | None:
    """One that deals no damage does something that its prose tells."""
    shape, size, damage = breath[:3]
    if not (shape and size and damage and can_roll(damage)):
        return None
    most = WIDEST_AREA if shape == "cone" else LONGEST_LINE
    if breath.dc is None:
        sheet.doubt("powers", "The breath weapon has no DC, so it allows no save.")
    wait = breath.recharge or ("" if breath.uses else "1d4")
    return Power(
        name="Breath weapon",
        shape=Shape(shape),
        size=sheet.within("powers", size, 5, most, 5),
        damage=damage,
        energy=breath.energy,
        save=Save(breath.save or SaveKind.REFLEX, breath.dc, half=True) if breath.dc else None,
        recharge=wait if can_roll(wait) else "",
        uses=breath.uses,
    )


def _charisma(sheet: Sheet, channel: Channel) -> int:
    """Her modifier. She channels three more times a day than that."""
    found = _CHARISMA.search(sheet.block.text)
    return max(int(found[1]) // 2 - 5 if found else (channel.uses or 0) - 3, 1)


def _channels(sheet: Sheet, channel: Channel, selective: bool) -> Iterator[Power]:
    if not (channel.dice and can_roll(channel.dice)):
        return
    if channel.energy is None:
        sheet.doubt("powers", "It does not say which energy she channels, so positive stands in.")
    kinds = (
        ("harm", "heal undead") if channel.energy is Energy.NEGATIVE else ("heal", "harm undead")
    )
    for kind in kinds:
        power = STOCK[f"channel: {kind}"].power(Caster(1, channel.dc or 10), pool="channel")
        power = replace(power, uses=channel.uses, spares=_charisma(sheet, channel) * selective)
        yield (
            replace(power, heals=channel.dice)
            if power.heals
            else replace(power, damage=channel.dice)
        )


def _abilities(sheet: Sheet) -> Iterator[Power]:
    text = sheet.block.source
    if song := _INSPIRE.search(text):
        power = stock_power("Inspire courage", max(6 * int(song[1]) - 7, 1), 0)
        quick = re.search(r"performance[^()]{0,30}\((move|swift) action", text, re.IGNORECASE)
        yield replace(power, action=CastingTime(quick[1])) if quick else power
    for hands in _HANDS.finditer(text):
        dice, uses = _HANDS_DICE.search(hands[1]), _HANDS_USES.search(hands[1])
        if dice and uses:
            level = min(max(2 * int(dice[1]), 1), MAX_CASTER_LEVEL)
            yield stock_power("Lay on hands", level, 0, uses=int(uses[1]))
            return
