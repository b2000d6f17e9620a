"""Committing writes, so that neither a slow disk nor one table's lock holds the others up."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

import gevent
from gevent.event import Event
from gevent.threadpool import ThreadPool
from sqlalchemy import Connection, Engine

Write = Callable[[Connection], object]

_BRIEF = 0.002
"""Seconds. So quick a commit holds a busy server up less than sharing it with a thread does."""


@dataclass
class Statement:
    """A write that is one statement, with `?` for each value."""

    sql: str
    values: tuple[object, ...]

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


class _Job(NamedTuple):
    write: Write
    small: bool
    done: Event
    errors: list[Exception]


class BatchWriter(Writer):
    """For SQLite, which takes one at a time: all that are waiting are committed together.

    A thread does it, unless the writes are small and the last commit was brief.
    """

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._thread = ThreadPool(1)
        self._connection = engine.connect()
        """Its own. Taking one from the pool would cost as much as a write does."""
        self._waiting: list[_Job] = []
        self._busy = self._was_brief = False

    def commit(self, write: Write, small: bool = False) -> None:
        job = _Job(write, small, Event(), [])
        self._waiting.append(job)
        if not self._busy:
            self._busy = True
            gevent.spawn(self._drain)
        job.done.wait()
        if job.errors:
            # Taken out, or it and its traceback would keep each other, and the write's data, alive.
            raise job.errors.pop()

    def close(self) -> None:
        self._thread.join()
        self._thread.kill()
        self._connection.close()
        super().close()

    @property
    def _driver(self) -> sqlite3.Connection:
        driver = self._connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        return driver

    def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            writes, began = [job.write for job in batch], perf_counter()
            if self._was_brief and all(job.small for job in batch):
                errors = self._commit(writes)
            else:
                errors = self._thread.apply(self._commit, (writes,))
            self._was_brief = perf_counter() - began < _BRIEF
            for job, error in zip(batch, errors, strict=True):
                job.errors.extend([error] if error else [])
                job.done.set()
        self._busy = False

    def _commit(self, writes: list[Write]) -> list[Exception | None]:
        statements = [write for write in writes if isinstance(write, Statement)]
        if len(statements) == len(writes):
            # Every command waits for this, and the library takes longer than SQLite does.
            # If it fails, it is tried again below, where errors get their usual form.
            with suppress(sqlite3.Error), self._driver as driver:
                for statement in statements:
                    driver.execute(statement.sql, statement.values)
                driver.commit()
                return [None] * len(writes)
        try:
            with self._connection.begin():
                for write in writes:
                    write(self._connection)
        except Exception as error:
            if len(writes) == 1:
                return [error]
            # One bad write must not fail the others.
            return [self._commit([write])[0] for write in writes]
        return [None] * len(writes)
