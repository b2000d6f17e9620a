"""A table's history as rows, and the writes that add to it."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, insert, update

from wideturn.storage.schema import images, snapshots, tables
from wideturn.storage.writer import Statement, Write

ROW_BYTES = 200
"""About what an entry takes beyond its own bytes, with its keys."""
PAGES_AT_ONCE = 100
"""Of a whole history, so that other tables get their turn in between."""
_ADD_ENTRY = "INSERT INTO entries (table_id, revision, command_id, entry, log) VALUES (?,?,?,?,?)"
"""Written out, since every command waits for it."""
_REMOVE_ENTRY = "DELETE FROM entries WHERE table_id = ? AND revision = ?"


class Page(NamedTuple):
    """One revision of one table."""

    revision: int
    command_id: str
    entry: bytes
    log: bytes | None
    snapshot: bytes | None = None
    code: str | None = None
    """The table's new short code, if it changes here."""
    played: int | None = None
    """The time, if this is to count as when it was last played."""

    @property
    def size(self) -> int:
        return ROW_BYTES + len(self.entry) + len(self.log or b"")


def in_parts(table: str, pages: Sequence[Page], pictures: Mapping[str, bytes]) -> Iterator[Write]:
    for first in range(0, len(pages), PAGES_AT_ONCE):
        yield partial(_write_pages, table=table, pages=pages[first : first + PAGES_AT_ONCE])
    for name, data in pictures.items():
        yield partial(write_pictures, table=table, pictures={name: data})


def _write_pages(connection: Connection, table: str, pages: Sequence[Page]) -> None:
    for page in pages:
        write_page(connection, table, page)


def page_write(table: str, page: Page, pictures: Mapping[str, bytes]) -> Write:
    def write(connection: Connection) -> None:
        write_page(connection, table, page)
        write_pictures(connection, table, pictures)

    if pictures or page.snapshot or page.code or page.played:
        return write
    return _entry(table, page)


def page_removal(table: str, page: Page) -> Statement:
    """Of one that is only its entry."""
    return Statement(_REMOVE_ENTRY, (table, page.revision))


def _entry(table: str, page: Page) -> Statement:
    return Statement(_ADD_ENTRY, (table, page.revision, page.command_id, page.entry, page.log))


def write_page(connection: Connection, table: str, page: Page) -> None:
    revision, _, _, _, snapshot, code, played = page
    _entry(table, page)(connection)
    if snapshot:
        write_snapshot(connection, table, revision, snapshot)
    if code:
        connection.execute(update(tables).where(tables.c.id == table).values(code=code))
    if played:
        connection.execute(update(tables).where(tables.c.id == table).values(played=played))


def write_snapshot(connection: Connection, table: str, revision: int, state: bytes) -> None:
    row = {"table_id": table, "revision": revision, "state": zlib.compress(state, 1)}
    connection.execute(insert(snapshots), row)


def write_pictures(connection: Connection, table: str, pictures: Mapping[str, bytes]) -> None:
    for name, data in pictures.items():
        connection.execute(insert(images), {"table_id": table, "name": name, "data": data})
