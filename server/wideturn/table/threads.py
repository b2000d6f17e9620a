"""Work that may take long is done in another thread, so that other tables go on meanwhile."""

from collections.abc import Callable
from contextvars import copy_context
from typing import Any, TypeVar

import gevent

T = TypeVar("T")


def in_thread(work: Callable[..., T], *arguments: Any, pool: Any = None) -> T:
    def caught() -> tuple[Any, Exception | None]:
        # The pool would print whatever is raised in it, a refusal too.
        try:
            return work(*arguments), None
        except Exception as error:
            return None, error

    result: T
    result, error = (pool or gevent.get_hub().threadpool).apply(copy_context().run, (caught,))
    if error:
        raise error
    return result
