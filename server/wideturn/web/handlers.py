"""A greenlet for each event. One is kept spare, since making one takes a fortieth of a move."""

from collections.abc import Callable
from typing import Any

import gevent
from gevent.hub import Waiter


class Handlers:
    def __init__(self) -> None:
        self._spare: Any = None

    def spawn(self, work: Callable[[], None]) -> None:
        if spare := self._spare:
            self._spare = None
            spare.hub.loop.run_callback(spare.switch, work)
        else:
            gevent.spawn_raw(self._serve, work)

    def _serve(self, work: Callable[[], None]) -> None:
        while True:
            work()
            del work  # It holds a message.
            if self._spare:
                return
            self._spare = Waiter()
            work = self._spare.get()
