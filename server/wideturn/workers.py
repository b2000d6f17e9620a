"""Work on several cores, in processes that never outlive the one that started them."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import active_children, get_context, parent_process
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")

CORES = min(os.cpu_count() or 1, 8)
"""Each process takes about 100 MB, and has to work out the map for itself."""


def in_order(work: Callable[..., T], processes: int, *arguments: Iterable[Any]) -> Iterator[T]:
    """As `map`. One process means this one."""
    if processes < 2:
        yield from map(work, *arguments)
        return
    with ProcessPoolExecutor(processes, get_context("spawn"), _follow_parent) as pool:
        try:
            # `pool.map` would cancel the rest, which a pool that is then broken cannot stand.
            futures = [pool.submit(work, *one) for one in zip(*arguments, strict=False)]
            yield from (future.result() for future in futures)
        except BaseException:
            end_workers()
            raise


def end_workers() -> None:
    """Whoever waits for them gets `BrokenProcessPool`."""
    for child in active_children():
        child.kill()


def _follow_parent() -> None:
    def wait() -> None:
        parent = parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent gets it too, and ends them.
    Thread(target=wait, daemon=True).start()
