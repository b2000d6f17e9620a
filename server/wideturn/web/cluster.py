"""Keeping up with the other processes that serve the same database.

The database alone says what a table is. Redis only says when to look, and carries what is never
stored, such as a plan being drawn. While it is away, moves still arrive, up to a second late.
"""

import logging
import secrets
from collections import deque
from contextlib import suppress
from typing import NoReturn

import gevent
import msgspec
from gevent.queue import Full, Queue

from wideturn.rules.model.fields import Refusal
from wideturn.storage.database import CannotOpen
from wideturn.storage.store import Store, Unavailable
from wideturn.web.rooms import Notice, Rooms

_CHANNEL = "wideturn"
_MOST_WAITING = 1000
_PARCEL = msgspec.json.Decoder(tuple[str, Notice])
_log = logging.getLogger(__name__)


class Cluster:
    def __init__(self, store: Store, rooms: Rooms, redis_url: str | None) -> None:
        self._store, self._rooms = store, rooms
        self._inboxes: dict[str, deque[Notice]] = {}
        gevent.spawn(self._look_out)
        if redis_url:
            self._join(redis_url)

    def _look_out(self) -> NoReturn:
        """For changes whose notice was lost, as when a process dies just after a commit."""
        while True:
            gevent.sleep(1)
            if ids := self._rooms.table_ids():
                with suppress(Unavailable):
                    latest = self._store.revisions(ids)
                    for id, table in zip(ids, map(self._rooms.table, ids), strict=True):
                        if table and not table.deleted and latest.get(id) != table.state.revision:
                            self._take(Notice(id))

    def _take(self, notice: Notice) -> None:
        """In order for each table, and with no table waiting for another."""
        if notice.table not in self._inboxes:
            self._inboxes[notice.table] = deque(maxlen=_MOST_WAITING)
            gevent.spawn(self._deliver, notice.table)
        self._inboxes[notice.table].append(notice)

    def _deliver(self, id: str) -> None:
        inbox = self._inboxes[id]
        try:
            while inbox and (table := self._rooms.table(id)):
                notices = [inbox.popleft() for _ in range(len(inbox))]
                with suppress(Refusal, Unavailable):
                    table.catch_up()
                    for notice in notices:
                        self._rooms.deliver(table, notice)
        finally:
            del self._inboxes[id]

    def _join(self, url: str) -> None:
        import redis

        self._name = secrets.token_hex(8)
        self._failure = redis.RedisError
        self._outbox = Queue(_MOST_WAITING)
        try:
            self._redis = redis.Redis.from_url(url, socket_timeout=5, health_check_interval=10)
            self._subscription = self._redis.pubsub(ignore_subscribe_messages=True)
            self._subscription.subscribe(_CHANNEL)
        except (redis.RedisError, ValueError) as error:
            raise CannotOpen(f"Cannot use --redis-url: {error}") from None
        self._rooms.publish = self._post
        gevent.spawn(self._publish)
        gevent.spawn(self._listen)

    def _post(self, notice: Notice) -> None:
        with suppress(Full):
            self._outbox.put_nowait(notice)

    def _publish(self) -> None:
        for notice in self._outbox:
            try:
                self._redis.publish(_CHANNEL, msgspec.json.encode((self._name, notice)))
            except self._failure:
                self._outbox.queue.clear()  # They would be stale by the time that it is back.

    def _listen(self) -> NoReturn:
        reachable = True
        while True:
            try:
                message = self._subscription.get_message(timeout=5)
            except self._failure as error:
                if reachable:
                    _log.warning("Redis is out of reach, so other processes lag: %s", error)
                reachable = False
                gevent.sleep(0.5)
                continue
            reachable = True
            if message:
                with suppress(msgspec.DecodeError):
                    sender, notice = _PARCEL.decode(message["data"])
                    if sender != self._name and self._rooms.table(notice.table):
                        self._take(notice)
