"""One thread that commits all waiting writes together, so that a slow disk holds nobody up."""

from collections.abc import Callable

import gevent
from gevent.event import AsyncResult
from gevent.threadpool import ThreadPool
from sqlalchemy import Connection, Engine

Write = Callable[[Connection], object]


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._thread = ThreadPool(1)
        self._waiting: list[tuple[Write, AsyncResult]] = []
        self._busy = False

    def commit(self, write: Write) -> None:
        """Returns once the write is on disk, or raises what the database raised."""
        done = AsyncResult()
        self._waiting.append((write, done))
        if not self._busy:
            self._busy = True
            gevent.spawn(self._drain)
        if error := done.get():
            raise error

    def close(self) -> None:
        self._thread.join()
        self._thread.kill()
        self._engine.dispose()

    def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            errors = self._thread.apply(self._commit, ([write for write, _ in batch],))
            for (_, done), error in zip(batch, errors, strict=True):
                done.set(error)
        self._busy = False

    def _commit(self, writes: list[Write]) -> list[Exception | None]:
        try:
            with self._engine.begin() as connection:
                for write in writes:
                    write(connection)
        except Exception as error:
            if len(writes) == 1:
                return [error]
            # One bad write must not fail the others.
            return [self._commit([write])[0] for write in writes]
        return [None] * len(writes)
