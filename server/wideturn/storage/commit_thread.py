"""Waiting for the disk in one thread while another works."""

from collections.abc import Callable
from contextlib import suppress
from queue import Empty
from typing import Any

from gevent import monkey

# gevent's own pool takes half as long to hand work over and back as a quick disk takes to sync.
_start_thread = monkey.get_original("_thread", "start_new_thread")
_Queue = monkey.get_original("queue", "SimpleQueue")


class Commit:
    """One that is under way."""

    def __init__(self, call: Callable[[], object]) -> None:
        self._call = call
        self._begun: Any = _Queue()
        self._saved: Any = _Queue()

    def run(self) -> None:
        saved = False
        self._begun.put(None)
        with suppress(Exception):  # Its owner tries again, to learn the cause.
            self._call()
            saved = True
        self._saved.put(saved)

    def wait_to_begin(self) -> None:
        self._begun.get()

    def succeeded(self, seconds: float | None = None) -> bool | None:
        """None if it takes longer than that."""
        try:
            return bool(self._saved.get(timeout=seconds))
        except Empty:
            return None


class CommitThread:
    def __init__(self) -> None:
        self._asked: Any = _Queue()
        self._open = True
        _start_thread(self._run, ())

    def begin(self, call: Callable[[], object]) -> Commit:
        """Returns as the thread goes into SQLite. It must be one call, since the thread will not
        get the interpreter back while its caller works.
        """
        if not self._open:
            raise RuntimeError("The database is closed.")
        self._asked.put(commit := Commit(call))
        commit.wait_to_begin()
        return commit

    def close(self) -> None:
        """After any commit that is under way."""
        if self._open:
            self.begin(lambda: None)
            self._open = False
            self._asked.put(None)

    def _run(self) -> None:
        while commit := self._asked.get():
            commit.run()
