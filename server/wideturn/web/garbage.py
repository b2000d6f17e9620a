"""All tables wait for a garbage collection. So young ones are kept small, and a full one rare."""

import gc
from functools import cache
from typing import Any

import gevent

_SECONDS_BETWEEN = 0.02


def settle_in() -> None:
    """For a process that has loaded its code."""
    gc.freeze()
    gc.set_threshold(700, 0, 12_000)
    gc.enable()


def collect_the_young_soon() -> None:
    """For after a message. Python itself waits until objects have grown in number, and each new
    state of a table only takes the place of the last, so they would pile up unseen.
    """
    if not _timer().active:
        _timer().start(gc.collect, 1)


@cache
def _timer() -> Any:
    return gevent.get_hub().loop.timer(_SECONDS_BETWEEN, ref=False)
