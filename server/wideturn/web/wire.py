"""Socket.IO, kept within limits whatever a client sends, or fails to read.

Engine.IO has no setting for these limits, so four hooks reach into it. pyproject.toml holds it to
the versions that they were tested with, and e2e/test_hooks.py fails if one no longer takes hold.

    Hook                          Limit
    `_async["websocket"]`         a message's size, before all of it has arrived
    `handlers`                    sockets in all and from one address; packets a second
    `sockets`, and their `queue`  what a socket leaves unread; the time to name a table
    `Payload.max_decode_packets`  messages at once, by long polling
"""

import logging
import os
import re
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Any
from wsgiref.types import WSGIEnvironment

import gevent
import msgspec
from engineio.payload import Payload
from flask import Flask
from flask_socketio import SocketIO

from wideturn.rules.model.fields import Refusal
from wideturn.web import garbage, limits, websocket
from wideturn.web.frames import framed
from wideturn.web.handlers import Handlers
from wideturn.web.limits import Allowance, Crowd

_WANTS_ANSWER = re.compile(r"2(\d{1,12})\[")
_EVENT = re.compile(r"""2(\d{0,12})(?=\[\s*"(?!connect"|disconnect")[a-z_]+")""")
"""A plainly named one, with the number of the answer that it wants."""
_UNREADABLE = Refusal("malformed", "That is no event, or not JSON that this server can read.")

# The libraries log each lost session and bad packet as an error. Our handlers log their own.
_QUIET = logging.Logger("socket.io", logging.CRITICAL)
# Long polling sends all that has queued up in one request, whose size is limited anyway.
Payload.max_decode_packets = limits.MESSAGES.burst


Receive = Callable[[str, str, Any], msgspec.Raw]
"""Answers an event, by its name, its sender's sid and its data."""


def encoded(value: Any) -> msgspec.Raw:
    """Spares Socket.IO its slow search through the value for binary data."""
    return msgspec.Raw(msgspec.json.encode(value))


def accepted(reply: msgspec.Struct) -> msgspec.Raw:
    """Its fields, after `ok`."""
    fields = msgspec.json.encode(reply)[1:]
    return msgspec.Raw(b'{"ok":true' + (b"}" if fields == b"}" else b"," + fields))


def refused(refusal: Refusal) -> dict[str, Any]:
    return {"ok": False, "code": refusal.code, "message": refusal.message, "plain": refusal.plain}


class _Json:
    """Lets Socket.IO send the game's own types."""

    @staticmethod
    def dumps(value: Any, **_: Any) -> str:
        return msgspec.json.encode(value).decode()

    @staticmethod
    def loads(text: str, **_: Any) -> Any:
        # Parsed, each takes a hundred times the memory of its text.
        if text.count("[") + text.count("{") > limits.MAX_MESSAGE_LISTS:
            raise ValueError("too many lists and objects")
        return msgspec.json.decode(text)


@dataclass
class _Line:
    """One open transport, which may not have named a table yet."""

    sender: str
    opened: float = field(default_factory=monotonic)
    packets: Allowance = field(default_factory=lambda: Allowance(limits.PACKETS))


class Wire:
    def __init__(self, app: Flask, crowd: Crowd) -> None:
        self._server = SocketIO(
            app,
            async_mode="gevent",
            json=_Json,
            max_http_buffer_size=limits.MAX_MESSAGE_BYTES,
            cors_allowed_origins=[],  # Checked for every request, in `app`.
            logger=_QUIET,
            engineio_logger=_QUIET,
        ).server
        self._crowd = crowd
        self._handlers = Handlers()
        self._lines: dict[str, _Line] = {}
        self._senders: Counter[str] = Counter()
        self._engine = engine = self._server.eio
        engine._async = {**engine._async, "websocket": websocket.WebSocket}
        self._inner = dict(engine.handlers)
        engine.on("connect", self._opened)
        engine.on("message", self._packet)
        engine.on("disconnect", self._closed)
        gevent.spawn(self._patrol)

    def listen(
        self, connect: Callable[..., None], disconnect: Callable[..., None], receive: Receive
    ) -> None:
        self._server.on("connect", connect)
        self._server.on("disconnect", disconnect)
        self._receive = receive

    def send(self, sids: list[str], event: str, data: msgspec.Raw | None = None) -> None:
        if not sids:
            return  # To no one in particular would be to everyone.
        text = msgspec.json.encode([event] if data is None else [event, data])
        frame, id_of = framed(b"42" + text), self._server.manager.eio_sid_from_sid
        if waiting := [sid for sid in sids if not self._send_at_once(id_of(sid, "/"), frame)]:
            self._server.emit(event, data, to=waiting)

    def let_listeners_read(self) -> None:
        """A proxy, a tunnel or a browser on this machine is often woken on this very core."""
        if sys.platform != "win32":
            os.sched_yield()

    def _send_at_once(self, id: str, frame: bytes | None) -> bool:
        transport = self._engine.sockets.get(id)
        if not (frame and (open := websocket.OPEN.get(transport))):
            return False
        idle = transport.upgraded and not (transport.closed or transport.queue.queue)
        return idle and open.send_at_once(frame)

    def drop(self, sid: str) -> None:
        """As if the network had failed, so that the client comes back by itself."""
        self._drop(self._server.manager.eio_sid_from_sid(sid, "/"))

    def _drop(self, id: str) -> None:
        if transport := self._engine.sockets.pop(id, None):
            transport.close(wait=False, abort=True)
            if transport in websocket.OPEN:
                websocket.cut(websocket.OPEN[transport].connection)

    def _opened(self, id: str, environ: WSGIEnvironment) -> str | None:
        """Gives the reason, if it is refused."""
        sender = limits.sender(environ)
        if len(self._lines) >= self._crowd.connections:
            return "This server has all the connections that it takes."
        if self._senders[sender] >= self._crowd.connections_per_address:
            return "Too many connections from your address."
        self._lines[id] = _Line(sender)
        self._senders[sender] += 1
        self._inner["connect"](id, environ)
        return None

    def _closed(self, id: str, reason: str) -> None:
        if line := self._lines.pop(id, None):
            self._senders[line.sender] -= 1
            if not self._senders[line.sender]:
                del self._senders[line.sender]
        self._inner["disconnect"](id, reason)

    def _packet(self, id: str, text: object) -> None:
        line = self._lines.get(id)
        if not (line and isinstance(text, str) and line.packets.spend()):
            self._drop(id)
            return
        # No other packet is read, since a binary one would be buffered unchecked.
        with suppress(ValueError, RecursionError, msgspec.DecodeError):
            if event := _EVENT.match(text):
                name, *rest = _Json.loads(text[event.end() :])
                data = rest[0] if rest else None
                sid = self._server.manager.sid_from_eio_sid(id, "/")
                if self._server.manager.is_connected(sid, "/"):
                    self._handlers.spawn(partial(self._handle, id, event[1], name, sid, data))
                return
            if text.startswith(("0", "1")):
                self._inner["message"](id, text)
                return
        if asked := _WANTS_ANSWER.match(text):
            self._answer(id, asked[1], encoded(refused(_UNREADABLE)))
        else:
            self._drop(id)

    def _handle(self, id: str, number: str, event: str, sid: str, data: Any) -> None:
        reply = self._receive(event, sid, data)
        if number:
            self._answer(id, number, reply)
        garbage.collect_the_young_soon()

    def _answer(self, id: str, number: str, reply: msgspec.Raw) -> None:
        packet = b"3%s[%s]" % (number.encode(), reply)
        if not self._send_at_once(id, framed(b"4" + packet)):
            self._engine.send(id, packet.decode())

    def _patrol(self) -> None:
        while True:
            gevent.sleep(1)
            too_old = monotonic() - limits.SECONDS_TO_JOIN
            for id, line in list(self._lines.items()):
                transport = self._engine.sockets.get(id)
                if transport is None:
                    self._closed(id, "lost")
                elif _backlog(transport) > limits.MAX_UNREAD_BYTES or (
                    line.opened < too_old and not self._server.manager.sid_from_eio_sid(id, "/")
                ):
                    self._drop(id)


def _backlog(transport: Any) -> int:
    """With what a packet itself takes."""
    waiting = transport.queue.queue
    return sum(200 + len(packet.data or "") for packet in waiting if packet) if waiting else 0
