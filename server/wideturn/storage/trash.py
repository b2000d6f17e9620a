"""Deleted tables, which stay whole for a while."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection, Executable, delete, select, update

from wideturn.storage.schema import tables
from wideturn.storage.writer import Write

DAYS = 30
SECONDS = DAYS * 24 * 3600


def expiry() -> int:
    """What was deleted before this moment is gone for good."""
    return int(time.time()) - SECONDS


class Trash:
    def __init__(
        self, read: Callable[[Executable], Sequence[Any]], commit: Callable[[Write], None]
    ) -> None:
        self._read, self._commit = read, commit

    def put(self, table: str) -> None:
        self._mark(table, int(time.time()))

    def restore(self, table: str) -> None:
        self._mark(table, None)

    def erase_expired(self) -> None:
        """One at a time, since in SQLite every other table waits meanwhile."""
        expired = tables.c.deleted < expiry()
        for row in self._read(select(tables.c.id).where(expired)):
            erase = delete(tables).where(tables.c.id == row.id, expired)
            self._commit(partial(Connection.execute, statement=erase))

    def _mark(self, table: str, at: int | None) -> None:
        mark = update(tables).where(tables.c.id == table).values(deleted=at)
        self._commit(lambda connection: connection.execute(mark))
