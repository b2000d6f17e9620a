"""Engine.IO's websocket, with a limit on a message's size, and a short way in and out.

Passing a move's messages from greenlet to greenlet, as usual, would take a fourth of its time.
"""

import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from wsgiref.types import WSGIEnvironment

import gevent
import simple_websocket
from engineio.async_drivers.gevent import WebSocketWSGI

from wideturn.web import limits
from wideturn.web.frames import FrameCount

SOCKET = "wideturn.socket"
"""Where a request's environment holds its TCP socket."""


class _Inlet:
    """The socket as the library reads it. A short message that comes whole and alone, as nearly
    all do, is first offered to `take`.
    """

    def __init__(self, connection: socket.socket, take: Callable[[bytes], bool]) -> None:
        self._connection, self._take = connection, take
        self._frames = FrameCount()

    def recv(self, size: int) -> bytes:
        while True:
            gevent.sleep(0)  # A sender that never pauses would never let anyone else run.
            data = self._connection.recv(size)
            if not ((text := self._frames.lone_text(data)) and self._take(text)):
                return data

    def __getattr__(self, name: str) -> Any:
        return getattr(self._connection, name)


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

    def _receive_at_once(self, transport: Any, text: bytes) -> bool:
        """Says whether it took the message, which it does if that is an event and is next."""
        if not (self._waiting and transport.upgraded and text.startswith(b"42")):
            return False
        if self.ws.input_buffer or not text.isascii():  # The library checks other text.
            return False
        transport.server.handlers["message"](transport.sid, text[1:].decode())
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
            inlet = _Inlet(connection.dup(), partial(self._receive_at_once, transport))
            own = {**environ, "werkzeug.socket": inlet}
            self.ws = simple_websocket.Server(own, max_message_size=most, **self.server_args)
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
