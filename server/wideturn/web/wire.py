"""Socket.IO, kept within limits whatever a client sends, or fails to read.

Engine.IO has no setting for these limits, so four hooks reach into it. pyproject.toml holds it to
the versions that they were tested with, and e2e/test_hooks.py fails if one no longer takes hold.

    Hook                          Limit
    `_async["websocket"]`         a message's size, before all of it has arrived
    `handlers`                    sockets in all and from one address; packets a second
    `sockets`, and their `queue`  what a socket leaves unread; the time to name a table
    `Payload.max_decode_packets`  messages at once, by long polling

The first also lets a message go straight to a websocket that has nothing queued, since waking a
greenlet for each listener would be a fifth of a move's time.
"""

import logging
import re
import socket
import struct
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any
from wsgiref.types import WSGIEnvironment

import gevent
import msgspec
import simple_websocket
from engineio.async_drivers.gevent import WebSocketWSGI
from engineio.payload import Payload
from flask import Flask
from flask_socketio import SocketIO

from wideturn.rules.model.fields import Refusal
from wideturn.web import limits
from wideturn.web.limits import Allowance, Crowd

SOCKET = "wideturn.socket"
"""Where a request's environment holds its TCP socket."""

_WANTS_ANSWER = re.compile(r"2(\d{1,12})\[")
_PACKET = re.compile(r'''[01]|2\d*\[\s*"(?!connect"|disconnect")[a-z_]+"''')
"""A connect, a disconnect or a plainly named event. Binary packets would be buffered unchecked."""
_UNREADABLE = Refusal("malformed", "That is no event, or not JSON that this server can read.")

# The libraries log each lost session and bad packet as an error. Our handlers log their own.
_QUIET = logging.Logger("socket.io", logging.CRITICAL)
# Long polling sends all that has queued up in one request, whose size is limited anyway.
Payload.max_decode_packets = limits.MESSAGES.burst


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


class _FairSocket:
    """A sender that never pauses would otherwise never let anyone else run."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection

    def recv(self, size: int) -> bytes:
        gevent.sleep(0)
        return self._connection.recv(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._connection, name)


def _frame(event: str, data: msgspec.Raw | None) -> bytes | None:
    """A websocket's text frame with that Socket.IO event, unless it is a long one."""
    text = b"42" + msgspec.json.encode([event] if data is None else [event, data])
    if len(text) < 126:
        return struct.pack("!BB", 0x81, len(text)) + text
    return struct.pack("!BBH", 0x81, 126, len(text)) + text if len(text) < 2**16 else None


class _WebSocket(WebSocketWSGI):  # type: ignore[misc]
    _sending = False
    _rest: Any = None
    """The greenlet that sends what did not fit of a frame. It is true until it is done."""

    def send(self, message: str) -> None:
        self._sending = True
        try:
            if self._rest:
                self._rest.join()
            super().send(message)
        finally:
            self._sending = False

    def send_at_once(self, frame: bytes) -> bool:
        """Says whether it took the frame. It never waits, and never overtakes another."""
        if self._sending or self._rest or not self.ws.connected:
            return False
        try:
            sent = self.connection.send(frame, timeout=0.0)
        except OSError:
            return False
        if sent < len(frame):
            self._rest = gevent.spawn(self._send_rest, frame[sent:])
        return True

    def _send_rest(self, rest: bytes) -> None:
        with suppress(OSError):
            self.connection.sendall(rest)

    def __call__(self, environ: WSGIEnvironment, start_response: object) -> Any:
        # Compression would triple the memory that each websocket takes.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        transport = self.app.__self__
        self.connection = connection = environ[SOCKET]
        _WEBSOCKETS[transport] = self
        try:
            most = limits.MAX_MESSAGE_BYTES
            fair = {**environ, "werkzeug.socket": _FairSocket(connection.dup())}
            self.ws = simple_websocket.Server(fair, max_message_size=most, **self.server_args)
            self.app(self)
        except Exception:
            # A bad handshake or packet, or an upgrade that was broken off.
            transport.close(wait=False, abort=True)
        finally:
            _WEBSOCKETS.pop(transport, None)
            _cut(connection)
        return []


_WEBSOCKETS: dict[object, _WebSocket] = {}
"""By Engine.IO's socket."""


def _cut(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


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
        self._lines: dict[str, _Line] = {}
        self._senders: Counter[str] = Counter()
        self._engine = engine = self._server.eio
        engine._async = {**engine._async, "websocket": _WebSocket}
        self._inner = dict(engine.handlers)
        engine.on("connect", self._opened)
        engine.on("message", self._packet)
        engine.on("disconnect", self._closed)
        gevent.spawn(self._patrol)

    def on(self, event: str, handler: Callable[..., object]) -> None:
        self._server.on(event, handler)

    def send(self, sids: list[str], event: str, data: msgspec.Raw | None = None) -> None:
        frame = _frame(event, data) if sids else None
        # To no one in particular would be to everyone.
        if waiting := [sid for sid in sids if not (frame and self._send_at_once(sid, frame))]:
            self._server.emit(event, data, to=waiting)

    def _send_at_once(self, sid: str, frame: bytes) -> bool:
        transport = self._engine.sockets.get(self._server.manager.eio_sid_from_sid(sid, "/"))
        if not (transport and transport.upgraded and transport.queue.empty()) or transport.closed:
            return False
        return transport in _WEBSOCKETS and _WEBSOCKETS[transport].send_at_once(frame)

    def drop(self, sid: str) -> None:
        """As if the network had failed, so that the client comes back by itself."""
        self._drop(self._server.manager.eio_sid_from_sid(sid, "/"))

    def _drop(self, id: str) -> None:
        if transport := self._engine.sockets.pop(id, None):
            transport.close(wait=False, abort=True)
            if transport in _WEBSOCKETS:
                _cut(_WEBSOCKETS[transport].connection)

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
        if _PACKET.match(text):
            with suppress(ValueError, RecursionError, msgspec.DecodeError):
                self._inner["message"](id, text)
                return
        if asked := _WANTS_ANSWER.match(text):
            self._engine.send(id, f"3{asked[1]}{_Json.dumps([refused(_UNREADABLE)])}")
        else:
            self._drop(id)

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
