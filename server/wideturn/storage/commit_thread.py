"""Waiting for the disk in one thread while another works."""

from collections.abc import Callable
from contextlib import suppress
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

    def begin(self, commit: Callable[[], object] | None) -> None:
        """Returns as the thread goes into SQLite. It must be one call, since the thread will not
        get the interpreter back while its caller works.
        """
        self._asked.put(commit)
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
        while commit := self._asked.get():
            self._begun.put(None)
            saved = False
            with suppress(Exception):  # Its caller tries again, to learn the cause.
                commit()
                saved = True
            self._done.put(saved)
        self._begun.put(None)
