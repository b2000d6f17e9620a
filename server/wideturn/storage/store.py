"""Reading and writing tables."""

import time
import zlib
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    URL,
    Connection,
    Executable,
    bindparam,
    delete,
    func,
    insert,
    select,
    text,
    update,
)
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from wideturn.storage import database
from wideturn.storage.home_thread import HomeThread
from wideturn.storage.schema import entries, images, snapshots, tables
from wideturn.storage.upgrade import upgrade
from wideturn.storage.writer import Write, Writer

MB = 2**20
_ROW_BYTES = 200
"""About what an entry takes beyond its own bytes, with its keys."""
_SPARE_FOR_PLAY = 0.1
"""The part of the storage that new tables and pictures leave to the games under way."""


class Quota(NamedTuple):
    tables: int = 10_000
    table_mb: int = 500
    storage_mb: int = 10_000


class Unavailable(Exception):
    """The database does not answer, or cannot do it."""


class NotSaved(Unavailable):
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

    @property
    def size(self) -> int:
        return _ROW_BYTES + len(self.entry) + len(self.log or b"")


class Store:
    def __init__(self, url: URL | str, quota: Quota | None = None) -> None:
        self.quota = quota or Quota()
        writing = database.connect(url)
        try:
            upgrade(writing)
        finally:
            writing.dispose()
        self._writer = Writer(writing)
        self._engine = database.connect(url, isolation_level="AUTOCOMMIT")
        self._home = HomeThread()
        self.shared = writing.dialect.name != "sqlite"
        """Whether other processes write to it too."""
        self._used, self._measured_at = 0, -float("inf")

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
        if self.count() >= self.quota.tables:
            raise NotSaved(f"it is full, with {self.quota.tables:,} tables")
        self._require_room(bulky=True)

        def write(connection: Connection) -> None:
            connection.execute(insert(tables), {"id": table, "code": code})
            _write_snapshot(connection, table, 0, state)
            for page in pages:
                _write_page(connection, table, page)
            _write_pictures(connection, table, pictures or {})

        self._commit(write)

    def append(self, table: str, page: Page, pictures: Mapping[str, bytes] | None = None) -> None:
        self._require_room(bulky=bool(pictures))

        def write(connection: Connection) -> None:
            _write_page(connection, table, page)
            _write_pictures(connection, table, pictures or {})

        self._commit(write)

    def delete(self, table: str) -> None:
        self._commit(lambda db: db.execute(delete(tables).where(tables.c.id == table)))

    def count(self) -> int:
        return int(self._read(select(func.count()).select_from(tables))[0][0])

    def size(self, table: str) -> int:
        """The bytes of its history and pictures."""
        entry = func.length(entries.c.entry) + func.coalesce(func.length(entries.c.log), 0)
        parts = (
            select(func.sum(entry + _ROW_BYTES)).where(entries.c.table_id == table),
            select(func.sum(func.length(snapshots.c.state))).where(snapshots.c.table_id == table),
            select(func.sum(func.length(images.c.data))).where(images.c.table_id == table),
        )
        return sum(self._read(part)[0][0] or 0 for part in parts)

    def revisions(self, ids: Collection[str]) -> dict[str, int]:
        """The latest of each of these tables that still exists."""
        return {id: revision or 0 for id, revision in self._read(_REVISIONS, ids=list(ids))}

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

    def logs(self, table: str, latest: int | None = None, at_most: int = 2**31 - 1) -> list[bytes]:
        """Oldest first."""
        query = (
            select(entries.c.log)
            .where(entries.c.table_id == table, entries.c.revision <= at_most)
            .where(entries.c.log.is_not(None))
            .order_by(entries.c.revision.desc())
            .limit(latest)
        )
        return [row.log for row in reversed(self._read(query))]

    def picture(self, table: str, name: str) -> bytes | None:
        query = select(images.c.data).where(images.c.table_id == table, images.c.name == name)
        return next((bytes(row.data) for row in self._read(query)), None)

    def picture_sizes(self, table: str) -> dict[str, int]:
        query = select(images.c.name, func.length(images.c.data)).where(images.c.table_id == table)
        return dict(self._read(query))

    def _require_room(self, bulky: bool) -> None:
        if bulky or time.monotonic() > self._measured_at + 1:
            self._measured_at = time.monotonic()
            self._used = self._read(_POSTGRES_SIZE if self.shared else _SQLITE_SIZE)[0][0]
        if self._used > self.quota.storage_mb * MB * (1 - bulky * _SPARE_FOR_PLAY):
            raise NotSaved(f"its storage of {self.quota.storage_mb:,} MB is full")

    def _read(self, query: Executable, **values: object) -> Sequence[Any]:
        def read() -> Sequence[Any]:
            with self._engine.connect() as connection:
                return connection.execute(query, values).all()

        try:
            return self._home.call(read)
        except SQLAlchemyError as error:
            raise Unavailable(self._cause(error)) from error

    def _cause(self, error: SQLAlchemyError) -> str:
        """Players read it, and PostgreSQL's own words can name its host and user."""
        return "database error" if self.shared else database.cause_of(error)

    def _commit(self, write: Write) -> None:
        try:
            self._writer.commit(write)
        except IntegrityError as error:
            raise Conflict from error
        except SQLAlchemyError as error:
            raise NotSaved(self._cause(error)) from error


_PAGES = select(entries.c.revision, entries.c.command_id, entries.c.entry, entries.c.log)
_ADD_ENTRY = "INSERT INTO entries (table_id, revision, command_id, entry, log) VALUES (?,?,?,?,?)"
"""Written out, since every command waits for it."""
_REVISIONS = select(
    tables.c.id,
    select(func.max(entries.c.revision)).where(entries.c.table_id == tables.c.id).scalar_subquery(),
).where(tables.c.id.in_(bindparam("ids", expanding=True)))
_POSTGRES_SIZE = text("SELECT pg_database_size(current_database())")
_SQLITE_SIZE = text(
    "SELECT (page_count - freelist_count) * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)


def _write_page(connection: Connection, table: str, page: Page) -> None:
    revision, command_id, entry, log, snapshot, code = page
    add = _ADD_ENTRY if connection.dialect.name == "sqlite" else _ADD_ENTRY.replace("?", "%s")
    connection.exec_driver_sql(add, (table, revision, command_id, entry, log))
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
