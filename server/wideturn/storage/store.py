"""Reading and writing tables."""

import logging
import time
import traceback
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import (
    URL,
    Connection,
    Executable,
    bindparam,
    delete,
    false,
    func,
    insert,
    make_url,
    select,
    text,
    update,
)
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from wideturn.storage import database
from wideturn.storage.homes import Homes
from wideturn.storage.loop_thread import LoopThread
from wideturn.storage.pages import (
    PAGES_AT_ONCE,
    ROW_BYTES,
    Page,
    in_parts,
    page_removal,
    page_write,
    write_snapshot,
)
from wideturn.storage.schema import entries, images, snapshots, tables
from wideturn.storage.trash import Trash
from wideturn.storage.upgrade import require_current, upgrade
from wideturn.storage.writer import BatchWriter, Statement, Write, Writer

MB = 2**20
_LAST_REVISION = 2**31 - 1
_SPARE_FOR_PLAY = 0.1
"""The part of the storage that new tables and pictures leave to the games under way."""
_SECONDS_TO_READ, _SECONDS_TO_WRITE = 5, 15
_SMALL = 20_000
"""Up to so many bytes, a commit takes about as long as its sync."""
_UNFINISHED = "unfinished "
"""Begins the short code of a table that is still being written."""

_log = logging.getLogger(__name__)


class Quota(NamedTuple):
    tables: int = 10_000
    table_mb: int = 500
    storage_mb: int = 10_000


class Unavailable(Exception):
    """The database does not answer, or cannot do it."""


class Damaged(Unavailable):
    """What was stored of a table can no longer be read."""


class NotSaved(Unavailable):
    """The write failed, and left nothing behind."""


class Conflict(NotSaved):
    """Someone else wrote that revision, command or short code first."""


class Store:
    def __init__(self, url: URL | str, quota: Quota | None = None, looking: bool = False) -> None:
        """One that is only `looking` leaves the database as it is, since a server may have it."""
        self.quota = quota or Quota()
        self.shared = make_url(url).get_backend_name() != "sqlite"
        """Whether other processes write to it too."""
        if not self.shared:
            database.require_whole(Path(make_url(url).database or ""))
        _prepare(url, self.shared, looking)
        writing = database.connect(url, _SECONDS_TO_WRITE)
        self._writer = Writer(writing) if self.shared else BatchWriter(writing)
        self._engine = database.connect(url, _SECONDS_TO_READ, isolation_level="AUTOCOMMIT")
        self._loop = LoopThread()
        self._used, self._measured_at = 0, -float("inf")
        self.homes = Homes(self._read, self._commit)
        self.trash = Trash(self._read, self._commit)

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
        self.require_room(bulky=True)

        def write(connection: Connection, code: str, parts: Sequence[Write] = ()) -> None:
            connection.execute(
                insert(tables), {"id": table, "code": code, "played": int(time.time())}
            )
            write_snapshot(connection, table, 0, state)
            for part in parts:
                part(connection)

        parts = [*in_parts(table, pages, pictures or {})]
        if self.shared or not parts:
            self._commit(partial(write, code=code, parts=parts))
            return
        # In SQLite, every other table would wait for so long a transaction.
        self._commit(partial(write, code=_UNFINISHED + table))
        finish = update(tables).where(tables.c.code == _UNFINISHED + table).values(code=code)
        try:
            for part in parts:
                self._commit(part)
            self._commit(lambda db: db.execute(finish))
        except NotSaved:
            with suppress(NotSaved):  # Then it goes at the next start.
                self.delete(table)
            raise

    def append(
        self,
        table: str,
        page: Page,
        pictures: Mapping[str, bytes] | None = None,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> None:
        """`meanwhile` is work to do while the disk is waited for. If it fails, nothing is stored.
        It may be called twice, so it should keep its results.
        """
        self.require_room(bulky=bool(pictures))
        write = page_write(table, page, pictures or {})
        small = not pictures and page.size + len(page.snapshot or b"") < _SMALL
        # Only one row can be taken back, and only if no other process can have read it.
        if self.shared or not isinstance(write, Statement):
            meanwhile()
            self._commit(write, small)
            return
        self._commit(Statement(write.sql, write.values, meanwhile), small)
        try:
            meanwhile()
        except Exception:
            self._commit(page_removal(table, page))
            raise

    def delete(self, table: str) -> None:
        self._commit(lambda db: db.execute(delete(tables).where(tables.c.id == table)))

    def check(self) -> None:
        """Raises unless the database both answers and takes writes."""
        self.count()
        self._commit(lambda db: db.execute(delete(tables).where(false())))

    def count(self) -> int:
        return int(self._read(select(func.count()).select_from(tables))[0][0])

    def every_table(self) -> list[tuple[str, int | None]]:
        """With when each was last played, the latest first."""
        query = select(tables.c.id, tables.c.played).where(_IN_USE)
        query = query.where(~tables.c.code.startswith(_UNFINISHED))
        return [*self._read(query.order_by(func.coalesce(tables.c.played, 0).desc()))]

    def size(self, table: str) -> int:
        """The bytes of its history and pictures."""
        entry = func.length(entries.c.entry) + func.coalesce(func.length(entries.c.log), 0)
        parts = (
            select(func.sum(entry + ROW_BYTES)).where(entries.c.table_id == table),
            select(func.sum(func.length(snapshots.c.state))).where(snapshots.c.table_id == table),
            select(func.sum(func.length(images.c.data))).where(images.c.table_id == table),
        )
        return sum(self._read(part)[0][0] or 0 for part in parts)

    def revisions(self, ids: Collection[str]) -> dict[str, int]:
        """The latest of each of these tables that exists and is not deleted."""
        return {id: revision or 0 for id, revision in self._read(_REVISIONS, ids=list(ids))}

    def table_with_code(self, code: str) -> str | None:
        rows = self._read(select(tables.c.id).where(tables.c.code == code, _IN_USE))
        return str(rows[0].id) if rows else None

    def snapshot(self, table: str, at_most: int | None = None) -> bytes | None:
        """The latest that is sound, or the latest such that is no later than a revision."""
        damaged = False
        for row in self._snapshots(table, at_most):
            try:
                return zlib.decompress(row.state)
            except zlib.error:
                _log.warning("Snapshot %s of table %s is damaged.", row.revision, table)
                damaged = True
        if damaged:
            raise Damaged("the start of this table is damaged")
        return None

    def pages(self, table: str, first: int, last: int | None = None) -> list[Page]:
        query = _PAGES.where(entries.c.table_id == table, entries.c.revision >= first)
        if last is not None:
            query = query.where(entries.c.revision <= last)
        return [Page(*row) for row in self._read(query.order_by(entries.c.revision))]

    def history(self, table: str, last: int) -> Iterator[Page]:
        """Every page up to a revision, read as it is wanted."""
        for first in range(1, last + 1, PAGES_AT_ONCE):
            yield from self.pages(table, first, min(first + PAGES_AT_ONCE - 1, last))

    def remains(self, table: str) -> Iterator[bytes]:
        """Of a damaged table: its entries, newest first, then what is left of its snapshots."""
        latest = select(func.max(entries.c.revision)).where(entries.c.table_id == table)
        for last in range(self._read(latest)[0][0] or 0, 0, -PAGES_AT_ONCE):
            pages = self.pages(table, last - PAGES_AT_ONCE + 1, last)
            yield from (page.entry for page in reversed(pages))
        yield from (_until_the_damage(row.state) for row in self._snapshots(table, None))

    def page_of(self, table: str, command_id: str) -> Page | None:
        query = _PAGES.where(entries.c.table_id == table, entries.c.command_id == command_id)
        return next((Page(*row) for row in self._read(query)), None)

    def logs(
        self, table: str, latest: int | None = None, at_most: int = _LAST_REVISION
    ) -> list[tuple[int, bytes]]:
        """With their revisions, oldest first."""
        query = (
            select(entries.c.revision, entries.c.log)
            .where(entries.c.table_id == table, entries.c.revision <= at_most)
            .where(entries.c.log.is_not(None))
            .order_by(entries.c.revision.desc())
            .limit(latest)
        )
        return [(row.revision, row.log) for row in reversed(self._read(query))]

    def picture(self, table: str, name: str) -> bytes | None:
        query = select(images.c.data).where(images.c.table_id == table, images.c.name == name)
        return next((bytes(row.data) for row in self._read(query)), None)

    def picture_sizes(self, table: str) -> dict[str, int]:
        query = select(images.c.name, func.length(images.c.data)).where(images.c.table_id == table)
        return dict(self._read(query))

    def _snapshots(self, table: str, at_most: int | None) -> Iterator[Any]:
        """Newest first."""
        query = select(snapshots).where(snapshots.c.table_id == table)
        query = query.order_by(snapshots.c.revision.desc()).limit(1)
        most = _LAST_REVISION if at_most is None else at_most
        while rows := self._read(query.where(snapshots.c.revision <= most)):
            yield rows[0]
            most = rows[0].revision - 1

    def require_room(self, bulky: bool) -> None:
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
            return self._loop.call(read)
        except SQLAlchemyError as error:
            raise Unavailable(self._cause(error)) from error

    def _cause(self, error: SQLAlchemyError) -> str:
        """Players read it, and PostgreSQL's own words can name its host and user."""
        return "database error" if self.shared else database.cause_of(error)

    def _commit(self, write: Write, small: bool = False) -> None:
        try:
            self._writer.commit(write, small)
        except IntegrityError as error:
            raise Conflict from error
        except SQLAlchemyError as error:
            # The library's frames and its error refer to each other, and hold all that was written.
            traceback.clear_frames(error.__traceback__)
            raise NotSaved(self._cause(error)) from error


_IN_USE = tables.c.deleted.is_(None)
_PAGES = select(entries.c.revision, entries.c.command_id, entries.c.entry, entries.c.log)
_REVISIONS = select(
    tables.c.id,
    select(func.max(entries.c.revision)).where(entries.c.table_id == tables.c.id).scalar_subquery(),
).where(tables.c.id.in_(bindparam("ids", expanding=True)), _IN_USE)
_POSTGRES_SIZE = text("SELECT pg_database_size(current_database())")
_SQLITE_SIZE = text(
    "SELECT (page_count - freelist_count) * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)


def _prepare(url: URL | str, shared: bool, looking: bool) -> None:
    engine = database.connect(url)
    try:
        if looking:
            return require_current(engine)
        upgrade(engine)
        # Being a write, this also keeps a server from starting on a read-only database.
        with engine.begin() as connection:
            abandoned = false() if shared else tables.c.code.startswith(_UNFINISHED)
            connection.execute(delete(tables).where(abandoned))
    finally:
        engine.dispose()


def _until_the_damage(compressed: bytes) -> bytes:
    inflater, text = zlib.decompressobj(-zlib.MAX_WBITS), bytearray()  # Heeds no checksum.
    with suppress(zlib.error):
        for at in range(2, len(compressed), 16):
            text += inflater.decompress(compressed[at : at + 16])
    return bytes(text)
