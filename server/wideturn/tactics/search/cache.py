"""The caches for all that is slow to work out, shared by every table and thread.

They are keyed by value, and what they hold is never changed. They only save time: a decision is
the same with them empty.
"""

from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

P = ParamSpec("P")
R = TypeVar("R", bound=tuple[Any, ...])

_KEY_BYTES = 2**16
"""Counted for each entry beside its arrays, since a key holds a whole map."""


def _size(entry: tuple[Any, ...]) -> int:
    return _KEY_BYTES + sum(getattr(part, "nbytes", 0) for part in entry)


class _Cache:
    def __init__(self, megabytes: int) -> None:
        self._entries: LRUCache[Any, Any] = LRUCache(megabytes * 2**20, _size)
        self._lock = Lock()

    def __call__(self, work: Callable[P, R]) -> Callable[P, R]:
        """The lock is not held while it works, so one table never waits for another's plan."""
        return cast(Callable[P, R], cached(self._entries, partial(hashkey, work), self._lock)(work))

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


kept_for_the_map = _Cache(40)
kept_for_the_turn = _Cache(24)
"""These come by the hundred, and would push out what takes far longer to work out."""


def forget() -> None:
    kept_for_the_map.clear()
    kept_for_the_turn.clear()
