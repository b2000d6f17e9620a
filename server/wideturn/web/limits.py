"""How much one sender may ask of the server."""

import ipaddress
import time
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

MAX_MESSAGE_BYTES = 200_000
MAX_MESSAGE_LISTS = 10_000
"""With its objects."""
MAX_UNREAD_BYTES = 32 * 2**20
MAX_UNANSWERED = 100
MAX_CONNECTIONS_PER_KEY = 50
"""By key and not by table, so that no crowd with the player link can keep the GM out."""
SECONDS_TO_JOIN = 30
MAX_TRIALS = 20
"""Encounters that are being tried, or wait their turn."""
TRIAL_SECONDS = 600


class Crowd(NamedTuple):
    connections: int = 5000
    connections_per_address: int = 1500


class Rate(NamedTuple):
    burst: int
    per_second: float


MESSAGES = Rate(300, 100)
PACKETS = Rate(3000, 1000)
"""Past this a socket is closed, and gets no more refusals."""
NEW_TABLES = Rate(300, 1 / 60)
PORTRAITS = Rate(30, 1 / 20)
WRONG_CODES = Rate(5, 1 / 30)
ALL_WRONG_CODES = Rate(200, 1)


def sender(environ: WSGIEnvironment) -> str:
    """Whom a limit counts against. With IPv6, one household has a whole /64."""
    given: str = environ.get("REMOTE_ADDR", "")
    try:
        address = ipaddress.IPv6Address(given)
    except ValueError:
        return given
    return str(address.ipv4_mapped or ipaddress.IPv6Network((address, 64), strict=False))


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

    def refund(self) -> None:
        self._left += 1


def allowances(rate: Rate) -> Callable[[str], Allowance]:
    """One for each of the senders that were seen last."""
    return lru_cache(10_000)(lambda sender: Allowance(rate))
