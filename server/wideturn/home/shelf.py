"""What a GM keeps from table to table."""

import hashlib
import itertools
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wideturn.home.home import Home
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Record, Refusal
from wideturn.storage.format_2 import figures as format_2
from wideturn.storage.format_2.things import with_figures
from wideturn.storage.store import MB
from wideturn.table.commands.colours import rarest_colour
from wideturn.table.commands.kits import Kit, pack, renewed
from wideturn.table.commands.messages import Riders
from wideturn.table.threads import in_thread
from wideturn.table.views.things import ThingView, looks

MAX_KITS = 500
MAX_BYTES = 12 * MB


class Keep(Record, frozen=True):
    """Things as a view has them, or as a scene does."""

    figures: dict[str, Any]
    aboard: Riders | None = None
    as_is: bool = False
    format_1: bool = False
    """It comes from a browser, where the first version kept it."""


class Shelved(Struct):
    id: str
    thing: ThingView
    aboard: list[ThingView] | None
    worn: bool
    """It differs from the same as new."""


class Shelf(Struct):
    shelf: list[Shelved]
    taken_off: list[Shelved]
    """The latest, which can be put back."""


def _kits(home: Home, taken_off: bool = False) -> Iterator[tuple[str, Kit]]:
    for id, data in home.store.homes.kits(home.id, taken_off).items():
        with suppress(msgspec.DecodeError, UnicodeDecodeError):  # The others are still good.
            yield id, msgspec.json.decode(data, type=Kit)


def _shelved(id: str, kit: Kit) -> Shelved:
    aboard = None if kit.aboard is None else [*map(looks, kit.aboard)]
    return Shelved(id, looks(kit.thing), aboard, _is_worn(kit))


def _is_worn(kit: Kit) -> bool:
    return kit != renewed(kit)


def contents(home: Home) -> Shelf:
    def listed(taken_off: bool) -> list[Shelved]:
        return [_shelved(*one) for one in _kits(home, taken_off)]

    return in_thread(lambda: Shelf(listed(False), listed(True)))


def take_off(home: Home, id: str) -> None:
    if id in home.store.homes.kits(home.id):  # PostgreSQL fails on a NUL in any other.
        home.store.homes.take_off(home.id, id)


def put_back(home: Home, id: str) -> Shelved:
    kit = in_thread(lambda: dict(_kits(home, taken_off=True))).get(id)
    if kit is None:
        raise Refusal("gone", "That is no longer among the things taken off your shelf.")
    shelved = _put(home, kit)
    home.store.homes.discard_kit(home.id, id)
    return shelved


def keep(home: Home, given: Keep) -> Shelved:
    figures = _upgraded(given.figures) if given.format_1 else given.figures
    return _put(home, in_thread(pack, figures, given.aboard, given.as_is))


def take_over(home: Home, other: Home, only_new: bool = False) -> None:
    own = home.store.homes.kits(home.id) if only_new else {}
    for id, kit in reversed(in_thread(lambda: [*_kits(other)])):
        if id not in own:
            _put(home, kit)


def _upgraded(figures: dict[str, Any]) -> dict[str, Any]:
    if figures.get("type") == "object":
        return figures
    try:
        return with_figures(figures, "Foes" if figures.get("kind") in format_2.MONSTERS else "")
    except (KeyError, TypeError, AttributeError):
        raise Refusal("figures", "That is not a design of format 1.") from None


def _put(home: Home, kit: Kit) -> Shelved:
    stored = home.store.homes.kits(home.id)
    id, kit = in_thread(_named_apart, kit, stored)
    kit = _with_colour(_with_portrait(kit, stored.get(id)), id, stored)
    stored[id] = msgspec.json.encode(kit)
    if len(stored) > MAX_KITS or sum(map(len, stored.values())) > MAX_BYTES:
        most = f"{MAX_KITS} things, of {MAX_BYTES // MB} MB together"
        raise Refusal("limit", f"Your shelf is full: it holds {most}. Take something off it.")
    home.store.require_room(bulky=True)
    home.store.homes.put_kit(home.id, id, stored[id])
    return _shelved(id, kit)


def _with_portrait(kit: Kit, stored: bytes | None) -> Kit:
    """The same stat block, pasted again, must not wipe out the portrait that she was kept with."""
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        new, old = kit.thing, stored and msgspec.json.decode(stored, type=Kit).thing
        if isinstance(new, Creature) and isinstance(old, Creature) and not new.portrait:
            return replace(kit, thing=replace(new, portrait=old.portrait))
    return kit


def _with_colour(kit: Kit, id: str, stored: dict[str, bytes]) -> Kit:
    """A hero gets one as she is first kept, and so has the same on every night."""
    new = kit.thing
    if not isinstance(new, Creature) or new.npc or new.colour:
        return kit
    heroes = in_thread(_heroes, stored)
    own = heroes[id].colour if id in heroes else ""
    return replace(kit, thing=replace(new, colour=own or rarest_colour(new, [*heroes.values()])))


def _heroes(stored: dict[str, bytes]) -> dict[str, Creature]:
    heroes = {}
    for id, data in stored.items():
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            thing = msgspec.json.decode(data, type=Kit).thing
            if isinstance(thing, Creature) and not thing.npc:
                heroes[id] = thing
    return heroes


def _id(kit: Kit, worn: bool) -> str:
    """A name stands for one design, which is kept once as new and once as it last was."""
    named = f"{type(kit.thing).__name__} {worn} {kit.thing.name}"
    return hashlib.sha256(named.encode()).hexdigest()[:16]


def _named_apart(kit: Kit, stored: dict[str, bytes]) -> tuple[str, Kit]:
    """Numbered, if another design has its name."""
    stem, worn, design = kit.thing.name, _is_worn(kit), _design(kit)
    names = itertools.chain([stem], (f"{stem[:75]} {n}" for n in itertools.count(2)))
    for name in names:
        kit = replace(kit, thing=replace(kit.thing, name=name))
        other = stored.get(id := _id(kit, worn))
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            if other and _design(msgspec.json.decode(other, type=Kit)) != design:
                continue
        break
    return id, kit


def _design(kit: Kit) -> object:
    """What stays the same in play, wherever those aboard stand."""
    thing, aboard = (new := renewed(kit)).thing, new.aboard or ()
    changing = {"id", "name", "x", "y", "altitude", "driver", "initiative", "mount"}
    changing |= {"portrait", "stat_block"} | ({"colour"} if isinstance(thing, Creature) else set())
    return [
        {name: value for name, value in msgspec.structs.asdict(one).items() if name not in changing}
        for one in (thing, *aboard)
    ], [one.name for one in aboard]
