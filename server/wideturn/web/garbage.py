"""All tables wait for a garbage collection. So young ones are kept small, and a full one rare."""

import gc
from time import monotonic

_SECONDS_BETWEEN = 0.02
_collected = 0.0


def settle_in() -> None:
    """For a process that has loaded its code."""
    gc.freeze()
    gc.set_threshold(700, 0, 12_000)
    gc.enable()


def collect_the_young() -> None:
    """After an answer has gone out. Python itself waits until objects have grown in number, and
    each new state of a table only takes the place of the last, so they would pile up unseen.
    """
    global _collected
    if monotonic() > _collected + _SECONDS_BETWEEN and gc.isenabled():
        _collected = monotonic()
        gc.collect(1)
