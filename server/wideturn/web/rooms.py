"""Who hears what.

Each connection is in one room, that of the key it came with. A message goes to the rooms of the
keys that are good at that moment, so a key that was taken back hears no more, in any process.
"""

from functools import lru_cache
from hashlib import sha256
from typing import Any

from flask_socketio import SocketIO

from wideturn.table import views
from wideturn.table.company import Company
from wideturn.table.table import News


@lru_cache(maxsize=10_000)
def room_of(key: str) -> str:
    return sha256(key.encode()).hexdigest()[:24]


class Rooms:
    def __init__(self, socketio: SocketIO) -> None:
        self._socketio = socketio

    def send(
        self, company: Company, gm: bool, event: str, data: Any, skip: str | None = None
    ) -> None:
        """To the GM, or to everyone else."""
        rooms = [room_of(key) for key, viewer in company.viewers().items() if viewer.is_gm == gm]
        self._socketio.emit(event, data, to=rooms, skip_sid=skip)

    def send_all(self, company: Company, event: str, data: Any, skip: str | None = None) -> None:
        rooms = [room_of(key) for key in company.viewers()]
        self._socketio.emit(event, data, to=rooms, skip_sid=skip)

    def announce(self, news: News) -> None:
        before, after = news.before.company, news.after.company
        for gm in (False, True):
            self.send(after, gm, "patch", views.patch(news, gm))
        if before is not after and (gone := before.viewers().keys() - after.viewers().keys()):
            self._socketio.emit("shut_out", to=[room_of(key) for key in gone])

    def close(self, company: Company) -> None:
        self.send_all(company, "shut_out", None)
