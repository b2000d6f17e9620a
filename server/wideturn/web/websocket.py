"""Engine.IO's websocket, with a limit on a message's size, and a short way in and out.

Passing a move's messages from greenlet to greenlet, as usual, would take a fourth of its time.
"""

import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from wsgiref.types import WSGIEnvironment

import gevent
import simple_websocket
from engineio.async_drivers.gevent import WebSocketWSGI
from gevent.event import Event

from wideturn.web import limits

SOCKET = "wideturn.socket"
"""Where a request's environment holds its TCP socket."""


class _FairSocket:
    """A sender that never pauses would otherwise never let anyone else run."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection

    def recv(self, size: int) -> bytes:
        gevent.sleep(0)
        return self._connection.recv(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._connection, name)


class _Arrival(Event):  # type: ignore[misc]
    """Wakes the greenlet that waits for a message, unless the message is taken without it."""

    def __init__(self, take: Callable[[], bool]) -> None:
        super().__init__()
        self._take = take

    def set(self) -> None:
        if not self._take():
            super().set()


def framed(text: bytes) -> bytes | None:
    """A websocket's text frame, unless it is a long one."""
    if len(text) < 126:
        return struct.pack("!BB", 0x81, len(text)) + text
    return struct.pack("!BBH", 0x81, 126, len(text)) + text if len(text) < 2**16 else None


class WebSocket(WebSocketWSGI):  # type: ignore[misc]
    _sending = _waiting = False
    _rest: Any = None
    """The greenlet that sends what did not fit of a frame. It is true until it is done."""

    def wait(self) -> Any:
        self._waiting = True
        try:
            return super().wait()
        finally:
            self._waiting = False

    def _receive_at_once(self, transport: Any) -> bool:
        """Says whether it took an event that has just come. That never overtakes another."""
        unread = self.ws.input_buffer if self._waiting and transport.upgraded else []
        if len(unread) != 1 or unread[0][:2] != "42":
            return False
        transport.server.handlers["message"](transport.sid, unread.pop()[1:])
        return True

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
        OPEN[transport] = self
        try:
            most = limits.MAX_MESSAGE_BYTES
            fair = {**environ, "werkzeug.socket": _FairSocket(connection.dup())}
            arrival = partial(_Arrival, partial(self._receive_at_once, transport))
            options = self.server_args | {"max_message_size": most, "event_class": arrival}
            self.ws = simple_websocket.Server(fair, **options)
            self.app(self)
        except Exception:
            # A bad handshake or packet, or an upgrade that was broken off.
            transport.close(wait=False, abort=True)
        finally:
            OPEN.pop(transport, None)
            cut(connection)
        return []


OPEN: dict[object, WebSocket] = {}
"""By Engine.IO's socket."""


def cut(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
