"""From a paste to the creatures and vehicles in it."""

import re
from collections import Counter

from msgspec.structs import replace

from wideturn.library.statblocks.creature import read_creature
from wideturn.library.statblocks.marks import BlockText, blocks
from wideturn.library.statblocks.packs import one_of
from wideturn.library.statblocks.sheet import BlockReading
from wideturn.library.statblocks.text import pattern, tidy
from wideturn.library.statblocks.vehicle import read_vehicle
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import Scene
from wideturn.rules.model.vehicle import Vehicle

MAX_CHARACTERS = 100_000
MAX_BLOCKS = 100
MAX_PIECES = 500

_JSON = re.compile(r'[\s\ufeff]*(?:\{\s*["}]|\[\s*[{"\]])')
_OTHER_GAMES = {
    "Starfinder": pattern(r"\bEAC~\d"),
    "Pathfinder Second Edition": pattern(r"\bcreature -?\d|\bstr~[+-]\d{1,2},? dex~[+-]\d"),
    "D&D Fifth Edition": pattern(
        r"passive perception|proficiency bonus|\bchallenge~\d|\d to hit\b"
    ),
}


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        most = f"{MAX_CHARACTERS:,} characters"
        raise Refusal("limit", f"That is more than {most}. Copy only the stat blocks.")


def read_blocks(text: str) -> list[BlockReading]:
    """At least one, or a refusal that says what the text is instead."""
    check_length(len(text))
    if "\0" in text:
        raise Refusal(
            "statblock", "That is not text. Copy the stat block out of it, and paste that."
        )
    if _JSON.match(text):
        raise Refusal("statblock", "That is JSON. A stat block is plain text, as a book prints it.")
    text = tidy(text)
    check_length(len(text))
    found = blocks(text)
    if not found:
        raise Refusal("statblock", _instead(text))
    if len(found) > MAX_BLOCKS:
        raise Refusal("limit", f"That is more than {MAX_BLOCKS} stat blocks. Take fewer at a time.")
    readings = [one for block in found for one in _read(block)]
    if len(readings) > MAX_PIECES:
        raise Refusal("limit", f"That is more than {MAX_PIECES} pieces. Take fewer at a time.")
    return readings


def _read(block: BlockText) -> list[BlockReading]:
    """A block for several of a kind gives the same reading that many times."""
    thing, doubts = read_vehicle(block) if block.is_vehicle else read_creature(block)
    name, count = one_of(thing.name) if thing.npc else (thing.name, 1)
    return [BlockReading(replace(thing, name=name), doubts)] * count


def _instead(text: str) -> str:
    if not text:
        return "There is no text to read."
    for game, sign in _OTHER_GAMES.items():
        if sign.search(text):
            return f"That looks like {game}. Wideturn reads the layout of the 2009 Bestiary."
    return (
        "No stat block was found in that text. Copy a whole one, "
        "from its name down to its CMD and skills, or to a vehicle’s crew."
    )


def scene_of(readings: list[BlockReading]) -> Scene:
    """Side by side, each with its name for an id."""
    things, x, seen = [], 0, Counter[str]()
    for thing, _ in readings:
        id = "-".join(re.findall(r"[^\W\d]+", thing.name.lower()))[:56] or thing.id
        seen[id] += 1
        things.append(replace(thing, id=f"{id}-{seen[id]}" if seen[id] > 1 else id, x=x))
        x += thing.rect.width + 1
    return Scene(
        vehicles=tuple(thing for thing in things if isinstance(thing, Vehicle)),
        creatures=tuple(thing for thing in things if isinstance(thing, Creature)),
    )
