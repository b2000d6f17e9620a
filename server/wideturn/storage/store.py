"""Reading and writing tables."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import URL, Connection, Executable, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from wideturn.storage import database
from wideturn.storage.schema import entries, images, snapshots, tables
from wideturn.storage.writer import Write, Writer


class NotSaved(Exception):
    """The write failed, and left nothing behind."""


class Conflict(NotSaved):
    """Someone else wrote that revision, command or short code first."""


class Page(NamedTuple):
    """One revision of one table."""

    revision: int
    command_id: str
    entry: bytes
    log: bytes | None
    snapshot: bytes | None = None
    code: str | None = None
    """The table's new short code, if it changes here."""


class Store:
    def __init__(self, url: URL | str) -> None:
        self._engine = database.connect(url)
        database.migrate(self._engine)
        self._writer = Writer(database.connect(url))

    def close(self) -> None:
        self._writer.close()
        self._engine.dispose()

    def create(
        self,
        table: str,
        code: str,
        state: bytes,
        pages: Sequence[Page] = (),
        pictures: Mapping[str, bytes] | None = None,
    ) -> None:
        """A table whose revision 0 is `state`, with any history that it already has."""

        def write(connection: Connection) -> None:
            connection.execute(insert(tables), {"id": table, "code": code})
            _write_snapshot(connection, table, 0, state)
            for page in pages:
                _write_page(connection, table, page)
            _write_pictures(connection, table, pictures or {})

        self._commit(write)

    def append(self, table: str, page: Page, pictures: Mapping[str, bytes] | None = None) -> None:
        def write(connection: Connection) -> None:
            _write_page(connection, table, page)
            _write_pictures(connection, table, pictures or {})

        self._commit(write)

    def delete(self, table: str) -> None:
        self._commit(lambda db: db.execute(delete(tables).where(tables.c.id == table)))

    def count(self) -> int:
        return int(self._read(select(func.count()).select_from(tables))[0][0])

    def table_with_code(self, code: str) -> str | None:
        rows = self._read(select(tables.c.id).where(tables.c.code == code))
        return str(rows[0].id) if rows else None

    def snapshot(self, table: str, at_most: int | None = None) -> bytes | None:
        """The latest one, or the latest that is no later than a revision."""
        query = select(snapshots.c.state).where(snapshots.c.table_id == table)
        if at_most is not None:
            query = query.where(snapshots.c.revision <= at_most)
        rows = self._read(query.order_by(snapshots.c.revision.desc()).limit(1))
        return zlib.decompress(rows[0].state) if rows else None

    def pages(self, table: str, first: int, last: int | None = None) -> list[Page]:
        query = _PAGES.where(entries.c.table_id == table, entries.c.revision >= first)
        if last is not None:
            query = query.where(entries.c.revision <= last)
        return [Page(*row) for row in self._read(query.order_by(entries.c.revision))]

    def page_of(self, table: str, command_id: str) -> Page | None:
        query = _PAGES.where(entries.c.table_id == table, entries.c.command_id == command_id)
        return next((Page(*row) for row in self._read(query)), None)

    def logs(self, table: str, latest: int | None = None) -> list[bytes]:
        """Oldest first."""
        query = (
            select(entries.c.log)
            .where(entries.c.table_id == table, entries.c.log.is_not(None))
            .order_by(entries.c.revision.desc())
            .limit(latest)
        )
        return [row.log for row in reversed(self._read(query))]

    def picture(self, table: str, name: str) -> bytes | None:
        query = select(images.c.data).where(images.c.table_id == table, images.c.name == name)
        return next((bytes(row.data) for row in self._read(query)), None)

    def _read(self, query: Executable) -> Sequence[Any]:
        with self._engine.connect() as connection:
            return connection.execute(query).all()

    def _commit(self, write: Write) -> None:
        try:
            self._writer.commit(write)
        except IntegrityError as error:
            raise Conflict from error
        except SQLAlchemyError as error:
            raise NotSaved(str(getattr(error, "orig", error))) from error


_PAGES = select(entries.c.revision, entries.c.command_id, entries.c.entry, entries.c.log)
_ADD_ENTRY = insert(entries)


def _write_page(connection: Connection, table: str, page: Page) -> None:
    revision, command_id, entry, log, snapshot, code = page
    row = {"revision": revision, "command_id": command_id, "entry": entry, "log": log}
    connection.execute(_ADD_ENTRY, {"table_id": table, **row})
    if snapshot:
        _write_snapshot(connection, table, revision, snapshot)
    if code:
        connection.execute(update(tables).where(tables.c.id == table).values(code=code))


def _write_snapshot(connection: Connection, table: str, revision: int, state: bytes) -> None:
    row = {"table_id": table, "revision": revision, "state": zlib.compress(state, 1)}
    connection.execute(insert(snapshots), row)


def _write_pictures(connection: Connection, table: str, pictures: Mapping[str, bytes]) -> None:
    for name, data in pictures.items():
        connection.execute(insert(images), {"table_id": table, "name": name, "data": data})
