"""Work that may take long is done in another thread, so that other tables go on meanwhile."""

from collections.abc import Callable
from contextvars import copy_context
from typing import Any, TypeVar

import gevent

T = TypeVar("T")


def in_thread(work: Callable[..., T], *arguments: Any, pool: Any = None) -> T:
    """With a `pool`, it waits its turn for one of that pool's threads."""
    errors: list[Exception] = []

    def caught() -> T | None:
        # The pool would print whatever is raised in it, a refusal too.
        try:
            return work(*arguments)
        except Exception as error:
            errors.append(error)
            return None

    if pool is None:  # An idle pool is falsy.
        pool = gevent.get_hub().threadpool
    result: T = pool.apply(copy_context().run, (caught,))
    if errors:
        # Taken out, or it and its traceback would keep each other, and all the work's data, alive.
        raise errors.pop()
    return result
