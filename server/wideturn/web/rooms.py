"""Who hears what.

Each process tells only its own connections, and only those whose keys are good in the very state
that it tells of. So a key that was taken back hears no more, whichever process took it.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import msgspec

from wideturn.rules.model.fields import Refusal
from wideturn.table.log.accounts import seats_apart
from wideturn.table.seats import Roster, Seat, Viewer
from wideturn.table.table import Audience, News, Table
from wideturn.table.views import view as views
from wideturn.table.views.powers import PowerArea
from wideturn.web import limits
from wideturn.web.limits import Allowance
from wideturn.web.pacing import Pacer
from wideturn.web.protocol import drawn_plan
from wideturn.web.wire import Wire, encoded


@dataclass
class Connection:
    sid: str
    table: Table
    key: str
    own_url: str
    """The server, as this browser has reached it."""
    tab: str = field(default_factory=lambda: secrets.token_hex(4))
    """Tells two tabs of one seat apart, without giving away either's sid."""
    allowance: Allowance = field(default_factory=lambda: Allowance(limits.MESSAGES))
    unanswered: int = 0
    shown: PowerArea = field(default_factory=PowerArea)
    """What the others were last shown of a power that she aims."""


class Notice(msgspec.Struct, frozen=True):
    """Something that is passed on and not stored. Without an event: the table has changed."""

    table: str
    event: str | None = None
    data: msgspec.Raw = msgspec.Raw(b"null")


_Listeners = tuple[bool, Seat | None]
"""Whether it is the GM; or a player who has a hidden piece; or everyone else."""


def _messages(news: News) -> dict[_Listeners, dict[str, msgspec.Raw]]:
    return news.after.once("messages", partial(_all_messages, news))


def _all_messages(news: News) -> dict[_Listeners, dict[str, msgspec.Raw]]:
    apart = [(False, seat) for seat in seats_apart(news.before, news.after)]
    everyone: list[_Listeners] = [(False, None), (True, None), *apart]
    return {(gm, seat): _told(news.for_seat(seat), gm) for gm, seat in everyone}


def _told(news: News, gm: bool) -> dict[str, msgspec.Raw]:
    plan = news.is_sketch and drawn_plan(news.after, gm)
    return {"patch": encoded(views.patch(news, gm))} | ({"plan": encoded(plan)} if plan else {})


class Rooms(Audience):
    def __init__(self, wire: Wire) -> None:
        self.publish: Callable[[Notice], None] = lambda notice: None
        """Passes it on to other processes."""
        self._wire = wire
        self._pacer = Pacer(self.table)
        self._present: dict[str, dict[str, Connection]] = {}

    def table(self, id: str) -> Table | None:
        """If anyone is at it through this process."""
        return next((connection.table for connection in self._at(id)), None)

    def table_ids(self) -> list[str]:
        return list(self._present)

    def enter(self, connection: Connection) -> None:
        id, most = connection.table.id, limits.MAX_CONNECTIONS_PER_KEY
        if sum(other.key == connection.key for other in self._at(id)) >= most:
            raise Refusal("limit", f"This link is open in {most} places already. Close one.")
        self._present.setdefault(id, {})[connection.sid] = connection
        self._pacer.nudge(id, connection.table.state)

    def leave(self, connection: Connection) -> None:
        room = self._present[connection.table.id]
        del room[connection.sid]
        if not room:
            del self._present[connection.table.id]

    def relay(self, sender: Connection, event: str, data: msgspec.Struct) -> None:
        notice = Notice(sender.table.id, event, encoded(data))
        self.deliver(sender.table, notice, skip=sender.sid)
        self.publish(notice)

    def deliver(self, table: Table, notice: Notice, skip: str | None = None) -> None:
        if notice.event and not table.deleted:
            sids = (sid for sid, _ in self._hearing(table.id, table.state.roster))
            self._wire.send([sid for sid in sids if sid != skip], notice.event, notice.data)

    def prepare(self, news: News) -> None:
        _messages(news)

    def announce(self, news: News) -> None:
        id, before, after, _ = news
        hearing: dict[_Listeners, list[str]] = {one: [] for one in _messages(news)}
        for sid, viewer in self._hearing(id, after.roster):
            hearing.get((viewer.is_gm, viewer.seat), hearing[viewer.is_gm, None]).append(sid)
        for audience, sids in hearing.items():
            for event, data in _messages(news)[audience].items():
                self._wire.send(sids, event, data)
        self._wire.let_listeners_read()
        self._pacer.nudge(id, after)
        if before.roster is not after.roster:
            gone = before.roster.viewers.keys() - after.roster.viewers.keys()
            self._wire.send([one.sid for one in self._at(id) if one.key in gone], "shut_out")

    def wrote(self, table: str) -> None:
        self.publish(Notice(table))

    def deleted(self, table: str) -> None:
        self._wire.send([connection.sid for connection in self._at(table)], "shut_out")

    def readdressed(self) -> None:
        self._wire.send([sid for room in self._present.values() for sid in room], "readdressed")

    def _at(self, id: str) -> list[Connection]:
        return list(self._present.get(id, {}).values())

    def _hearing(self, id: str, roster: Roster) -> list[tuple[str, Viewer]]:
        viewers = roster.viewers
        return [(one.sid, viewers[one.key]) for one in self._at(id) if one.key in viewers]
