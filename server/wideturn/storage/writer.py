"""Committing writes, so that neither a slow disk nor one table's lock holds the others up."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import cast

import gevent
from gevent.event import Event
from gevent.threadpool import ThreadPool
from sqlalchemy import Connection, Engine

from wideturn.storage.commit_thread import CommitThread

Write = Callable[[Connection], object]

_QUICK = 0.001
"""Seconds. Little of so short a commit is a wait, during which other work could be done."""
_BRIEF = 0.002
"""Seconds. So short a wait holds a busy server up less than turning to other work does."""


@dataclass
class Statement:
    """A write that is one statement, with `?` for each value."""

    sql: str
    values: tuple[object, ...]
    meanwhile: Callable[[], None] = lambda: None
    """Work that `BatchWriter` may do first, or try as the disk syncs, to spare doing it later."""

    def __call__(self, connection: Connection) -> None:
        sql = self.sql if connection.dialect.name == "sqlite" else self.sql.replace("?", "%s")
        connection.exec_driver_sql(sql, self.values)


class Writer:
    """For a database server, which takes many writes at once, each on its own connection."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def commit(self, write: Write, small: bool = False) -> None:
        """Returns once the write is on disk, or raises what the database raised."""
        with self._engine.begin() as connection:
            write(connection)

    def close(self) -> None:
        self._engine.dispose()


@dataclass
class _Job:
    write: Write
    small: bool
    done: Event | None = None
    """For one that has had to wait its turn."""
    errors: list[Exception] = field(default_factory=list)


class BatchWriter(Writer):
    """For SQLite, which takes one at a time: all that are waiting are committed together.

    The event loop runs small statements itself. Threads do the rest, and wait for a slow disk.
    """

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._thread = ThreadPool(1)
        self._committer = CommitThread()
        self._connection = engine.connect()
        """Its own. Taking one from the pool would cost as much as a write does."""
        self._plain = engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        """The same, for statements that go straight to SQLite's driver."""
        self._driver = cast(sqlite3.Connection, self._plain.connection.driver_connection)
        self._driver.execute("PRAGMA busy_timeout=0")  # The event loop must not wait for a lock.
        self._waiting: list[_Job] = []
        self._busy, self._ended, self._slow_until = False, 0.0, 0.0

    def commit(self, write: Write, small: bool = False) -> None:
        job = _Job(write, small)
        # Right after another, more are likely to be on their way, and can share its commit.
        if self._busy or monotonic() < self._ended + _BRIEF:
            job.done = Event()
            self._waiting.append(job)
            self._run_the_waiting()
            job.done.wait()
        elif not (small and isinstance(write, Statement) and self._commit_at_once(write)):
            self._run([job])
        # Taken out, or it and its traceback would keep each other, and the write's data, alive.
        if job.errors:
            raise job.errors.pop()

    def close(self) -> None:
        self._committer.close()
        self._thread.join()
        self._thread.kill()
        self._connection.close()
        self._plain.close()
        super().close()

    def _commit_at_once(self, statement: Statement) -> bool:
        """On the event loop, while the disk is quicker than a thread is worth."""
        if (asked := monotonic()) < self._slow_until:
            return False
        # Nothing overlaps here, so it costs the same first. If it fails, nothing is stored.
        statement.meanwhile()
        began = monotonic()
        try:
            self._driver.execute(statement.sql, statement.values)
        except sqlite3.Error:
            return False
        took = monotonic() - began
        # Not counting that work, which would make the next command seem to follow right after.
        self._ended = asked + took
        if took > _QUICK:
            self._slow_until = began + 100 * took  # So a slow disk takes a hundredth of the time.
        return True

    def _run(self, batch: list[_Job]) -> None:
        self._busy = True
        try:
            quick = [job.write for job in batch if job.small and isinstance(job.write, Statement)]
            if not (len(quick) == len(batch) and self._commit_quickly(quick)):
                # One that has failed is tried again here, where errors get their usual form.
                errors = self._thread.apply(self._commit, ([job.write for job in batch],))
                for job, error in zip(batch, errors, strict=True):
                    job.errors += [error] if error else []
            for job in batch:
                if job.done:
                    job.done.set()
        finally:
            self._busy, self._ended = False, monotonic()
            self._run_the_waiting()

    def _run_the_waiting(self) -> None:
        def run() -> None:
            batch, self._waiting = self._waiting, []
            self._run(batch)

        if self._waiting and not self._busy:
            self._busy = True
            gevent.spawn(run)

    def _commit_quickly(self, statements: list[Statement]) -> bool:
        """Every command waits for this, and the library takes longer than SQLite does."""
        driver, saved = self._driver, None
        with suppress(Exception):
            commit = self._committer.begin(self._last_call(statements))
            for statement in statements:
                with suppress(Exception):
                    statement.meanwhile()
            if (saved := commit.succeeded(_BRIEF)) is None:
                saved = self._thread.apply(commit.succeeded)
        if not saved:
            with suppress(Exception):
                driver.rollback()
        return bool(saved)

    def _last_call(self, statements: list[Statement]) -> Callable[[], object]:
        """Does all but the call that waits for the disk. A lone statement commits itself."""
        driver = self._driver
        if len(statements) == 1:
            return partial(driver.execute, statements[0].sql, statements[0].values)
        driver.execute("BEGIN")
        for statement in statements:
            driver.execute(statement.sql, statement.values)
        return driver.commit

    def _commit(self, writes: list[Write]) -> list[Exception | None]:
        try:
            with self._connection.begin():
                for write in writes:
                    write(self._connection)
        except Exception as error:
            with suppress(Exception):  # A commit that fails can leave its lock held.
                self._connection.connection.rollback()
            if len(writes) == 1:
                return [error]
            # One bad write must not fail the others.
            return [self._commit([write])[0] for write in writes]
        return [None] * len(writes)
