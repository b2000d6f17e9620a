"""Work that may take long is done in another thread, so that other tables go on meanwhile."""

from collections.abc import Callable
from contextvars import copy_context
from functools import cache
from typing import Any, TypeVar

import gevent
from gevent.threadpool import ThreadPool

T = TypeVar("T")

PLANS_AT_ONCE = 2
"""A plan takes tens of megabytes while it is worked out, and more threads would be no quicker."""


@cache
def planners() -> ThreadPool:
    """The pool for whatever may ask a tactic for a plan. The rest wait in its queue."""
    return ThreadPool(PLANS_AT_ONCE)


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
