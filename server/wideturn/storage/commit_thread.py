"""Waiting for the disk in one thread while another works."""

import sqlite3
from queue import Empty
from typing import Any

from gevent import monkey

# gevent's own pool takes half as long to hand work over and back as a quick disk takes to sync.
_start_thread = monkey.get_original("_thread", "start_new_thread")
_Queue = monkey.get_original("queue", "SimpleQueue")


class CommitThread:
    def __init__(self) -> None:
        self._asked: Any = _Queue()
        self._begun: Any = _Queue()
        self._done: Any = _Queue()
        _start_thread(self._run, ())

    def begin(self, connection: sqlite3.Connection | None) -> None:
        """Returns once the thread has let go of the interpreter, and is inside SQLite."""
        self._asked.put(connection)
        self._begun.get()

    def succeeded(self, seconds: float | None = None) -> bool | None:
        """None if the commit takes longer than that."""
        try:
            return bool(self._done.get(timeout=seconds))
        except Empty:
            return None

    def close(self) -> None:
        """After any commit that is under way."""
        self.begin(None)

    def _run(self) -> None:
        while True:
            connection = self._asked.get()
            self._begun.put(None)
            if connection is None:
                return
            try:
                connection.commit()
            except sqlite3.Error:
                self._done.put(False)
            else:
                self._done.put(True)
