"""How much one sender may ask of the server."""

import time
from collections import OrderedDict
from typing import NamedTuple

MAX_MESSAGE_BYTES = 200_000


class Rate(NamedTuple):
    burst: int
    per_second: float


MESSAGES = Rate(300, 100)
NEW_TABLES = Rate(300, 1 / 60)
WRONG_CODES = Rate(5, 1 / 30)
ALL_WRONG_CODES = Rate(200, 1)


class Allowance:
    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = float(rate.burst)
        self._at = time.monotonic()

    @property
    def exhausted(self) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._at) * self._rate.per_second, self._rate.burst)
        self._at = now
        return self._left < 1

    def spend(self) -> bool:
        """Whether there was any left."""
        if self.exhausted:
            return False
        self._left -= 1
        return True


class Allowances:
    """One for each of the senders that were seen last."""

    _REMEMBERED = 10_000

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._known: OrderedDict[str | None, Allowance] = OrderedDict()

    def __getitem__(self, sender: str | None) -> Allowance:
        allowance = self._known.setdefault(sender, Allowance(self._rate))
        self._known.move_to_end(sender)
        if len(self._known) > self._REMEMBERED:
            self._known.popitem(last=False)
        return allowance
