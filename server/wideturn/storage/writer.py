"""Committing writes, so that neither a slow disk nor one table's lock holds the others up."""

from collections.abc import Callable

import gevent
from gevent.event import Event
from gevent.threadpool import ThreadPool
from sqlalchemy import Connection, Engine

Write = Callable[[Connection], object]


class Writer:
    """For a database server, which takes many writes at once, each on its own connection."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def commit(self, write: Write) -> None:
        """Returns once the write is on disk, or raises what the database raised."""
        with self._engine.begin() as connection:
            write(connection)

    def close(self) -> None:
        self._engine.dispose()


class BatchWriter(Writer):
    """For SQLite, which takes one at a time: a thread commits all that are waiting together."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._thread = ThreadPool(1)
        self._connection = engine.connect()
        """The thread's own. Taking one from the pool would cost as much as a write does."""
        self._waiting: list[tuple[Write, Event, list[Exception]]] = []
        self._busy = False

    def commit(self, write: Write) -> None:
        done, errors = Event(), list[Exception]()
        self._waiting.append((write, done, errors))
        if not self._busy:
            self._busy = True
            gevent.spawn(self._drain)
        done.wait()
        if errors:
            # Taken out, or it and its traceback would keep each other, and the write's data, alive.
            raise errors.pop()

    def close(self) -> None:
        self._thread.join()
        self._thread.kill()
        self._connection.close()
        super().close()

    def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            errors = self._thread.apply(self._commit, ([write for write, *_ in batch],))
            for (_, done, failures), error in zip(batch, errors, strict=True):
                failures.extend([error] if error else [])
                done.set()
        self._busy = False

    def _commit(self, writes: list[Write]) -> list[Exception | None]:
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
