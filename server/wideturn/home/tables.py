"""The tables that a home lists.

A table is listed by its GM's key. So renewing that key takes it from every other home, as it does
from every other browser. Only the server's owner, who has the database anyway, keeps it.
"""

import itertools
import re
import secrets
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wideturn.files import importing
from wideturn.home.home import Home
from wideturn.rules.model.fields import Refusal
from wideturn.rules.turn.game import Game
from wideturn.storage import trash
from wideturn.storage.homes import Listing
from wideturn.storage.store import Damaged, Store
from wideturn.table import salvage
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.undo import at_the_start
from wideturn.table.lobby import Lobby
from wideturn.table.seats import Roster
from wideturn.table.state import State
from wideturn.table.table import GONE, Table, load
from wideturn.table.threads import in_thread
from wideturn.table.views.thumbnail import Thumbnail, thumbnail

MAX_TABLES = 1000
AT_ONCE = 6
_COPY = re.compile(r" \(copy(?: \d+)?\)$")


class ListedTable(Struct, omit_defaults=True):
    id: str
    fault: Literal["link", "damaged"] | None = None
    """Its key has been renewed elsewhere, or it cannot be read. Then no more is known of it."""
    key: str | None = None
    name: str | None = None
    round: int | None = None
    picture: Thumbnail | None = None
    played: int | None = None
    """Seconds since 1970. Unknown for a table that an earlier version stored."""
    until: int | None = None
    """When a deleted one goes for good."""


class TableList(Struct):
    tables: list[ListedTable]
    count: int
    """Of all, of which these are some."""


def read_state(store: Store, id: str) -> State | None:
    """Also of a deleted table. None if it is damaged."""
    try:
        return load(store, id)
    except (Damaged, msgspec.DecodeError, UnicodeDecodeError):
        return None


def _opens(store: Store, id: str, state: State | None, key: str) -> bool:
    if state is None:
        return salvage.is_gm(store, id, key)
    return secrets.compare_digest(state.roster.gm_key.encode(), key.encode())


def listings(home: Home, deleted: bool) -> list[Listing]:
    found = home.store.homes.listings(home.id)
    if not deleted:
        return [one for one in found if one.deleted is None]
    recent = (one for one in found if one.deleted and one.deleted >= trash.expiry())
    return sorted(recent, key=lambda one: -(one.deleted or 0))


def table_list(home: Home, deleted: bool, skip: int) -> TableList:
    found = listings(home, deleted)
    some = found[skip : skip + AT_ONCE]
    return TableList([in_thread(_described, home, one) for one in some], len(found))


def _described(home: Home, listing: Listing) -> ListedTable:
    id, key, played, deleted = listing
    state, until = read_state(home.store, id), deleted and deleted + trash.SECONDS
    if not (home.is_owner or _opens(home.store, id, state, key)):
        return ListedTable(id, "link")
    if state is None:
        return ListedTable(id, "damaged", until=until)
    roster, round, score = state.roster, state.game.clock.round, state.game.clock.score
    if score and score.ending and not score.played_on:
        round = score.ending.rounds  # The clock may have gone on to a round that nobody played.
    picture = thumbnail(state.game.board)
    return ListedTable(id, None, roster.gm_key, roster.name, round, picture, played, until)


def add_tables(home: Home, keys: Mapping[str, str]) -> list[str]:
    """Lists those tables whose GM's keys these are, and gives their ids."""
    store = home.store
    listed = {one.table: one.key for one in store.homes.listings(home.id)}
    new = {
        id: keys[id]
        for id in store.revisions(keys)
        if listed.get(id) != keys[id] and in_thread(_may_list, store, id, keys[id])
    }
    _list(home, new)
    return [id for id, key in keys.items() if id in new or listed.get(id) == key]


def _may_list(store: Store, id: str, key: str) -> bool:
    state = read_state(store, id)
    return _opens(store, id, state, key) and not (state and state.game.clock.lesson)


def take_over(home: Home, other: Home) -> None:
    """Lists what another home does, deleted tables too."""
    own = {one.table for one in home.store.homes.listings(home.id)}
    new = [one for one in home.store.homes.listings(other.id) if one.table not in own]
    # The owner's listings are never checked again.
    _list(home, {one.table: one.key for one in new if in_thread(_is_hers, other, one)})


def _list(home: Home, keys: Mapping[str, str]) -> None:
    if keys:
        _require_room(home, keys)
        home.store.homes.list_tables(home.id, keys)


def _require_room(home: Home, ids: Iterable[str]) -> None:
    listed = {one.table for one in home.store.homes.listings(home.id)}
    if len(listed.union(ids)) > MAX_TABLES and not home.is_owner:
        advice = "Delete some for good first."
        raise Refusal("limit", f"Your place lists at most {MAX_TABLES:,} tables. {advice}")


def _is_hers(home: Home, listing: Listing) -> bool:
    store, id = home.store, listing.table
    return home.is_owner or _opens(store, id, read_state(store, id), listing.key)


def _listing(home: Home, id: str) -> Listing:
    for one in home.store.homes.listings(home.id):
        if one.table == id and (one.deleted is None or one.deleted >= trash.expiry()):
            return one
    raise Refusal("gone", GONE)


def _require_hers(home: Home, id: str) -> None:
    if not in_thread(_is_hers, home, _listing(home, id)):
        raise Refusal("link", "That table's GM link has been renewed. Open it with the new one.")


def copy(home: Home, lobby: Lobby, id: str) -> Table:
    """As it stands, with links of its own, and without its seats.

    Of its history it keeps only the start of a game with a goal, for Again.
    """
    _require_hers(home, id)
    _require_room(home, ["the copy"])
    source = lobby.table(id)
    state = source.refresh()
    roster = Roster.new(in_thread(_name_for_copy, home, state.roster.name))
    roster = replace(roster, gm_real_dice=state.roster.gm_real_dice)
    now = state.game._replace(pending=None)
    start = in_thread(at_the_start, state, source.entry) if now.clock.score else now
    maps = (game.board.setting.map for game in (start, now))
    pictures = {k: v for map in maps for k, v in importing.pictures_of(source, map).items()}
    table = lobby.adopt(State(0, start, roster), (), pictures)
    if start != now:
        table.change(roster.gm_key, partial(_play_up_to, now))
    _list(home, {table.id: roster.gm_key})
    return table


def _play_up_to(game: Game, draft: Draft) -> None:
    draft.replace_game(game)
    draft.sum_up("all that was played")


def _name_for_copy(home: Home, name: str) -> str:
    """One that none of her tables has."""
    states = (read_state(home.store, one.table) for one in listings(home, deleted=False))
    taken = {state.roster.name for state in states if state}
    stem = _COPY.sub("", name)[:68]
    names = itertools.chain([f"{stem} (copy)"], (f"{stem} (copy {n})" for n in itertools.count(2)))
    return next(one for one in names if one not in taken)


def restore(home: Home, id: str) -> None:
    _require_hers(home, id)
    home.store.trash.restore(id)


def delete(home: Home, lobby: Lobby, id: str, for_good: bool) -> None:
    """One that is no longer hers only leaves her list."""
    listing = _listing(home, id)
    if not in_thread(_is_hers, home, listing):
        home.store.homes.unlist(home.id, id)
    elif for_good or listing.deleted is None:
        lobby.delete(id, for_good)
