"""Letting others reach a running server: on this network, or through a tunnel.

None of it is stored, so every start is for this computer alone.
"""

import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Protocol
from weakref import WeakSet

from wideturn.rules.model.fields import Refusal
from wideturn.web import networks
from wideturn.web.address import Address, tunnel_origin


class Listener(Protocol):
    connections: WeakSet[socket.socket]

    def close(self) -> None: ...


class Sharing:
    """`asker` is the connection that asks for a change. It may be among those that are cut."""

    listen: Callable[[str], Listener]
    """Serves the app on one more of this computer's addresses. Set by whoever runs the app."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self.tunnelled: WeakSet[socket.socket] = WeakSet()
        self.changed: Callable[[], None] = lambda: None
        self._listener: Listener | None = None

    def set_network(self, ip: str | None, asker: socket.socket | None = None) -> None:
        if flag := self.address.network_flag:
            raise Refusal("fixed", f"This server was started with {flag}, which settles that.")
        if ip == self.address.network_ip:
            return
        # The new one first, so that a failure leaves everyone where they are.
        old, self._listener = self._listener, None if ip is None else self._open(ip)
        self.address.network_ip = ip
        if old:
            old.close()
            _cut(old.connections, asker)
        self.changed()

    def set_tunnel(self, pasted: str | None, asker: socket.socket | None = None) -> None:
        if self.address.public_url:
            raise Refusal("fixed", "This server was started with --public-url, which settles that.")
        try:
            url = None if pasted is None else tunnel_origin(pasted)
        except ValueError:
            reason = "A tunnel’s address looks like https://name.example.com, with no path."
            raise Refusal("malformed", reason) from None
        if url != self.address.tunnel_url:
            self.address.tunnel_url = url
            _cut(self.tunnelled, asker)
            self.changed()

    def close(self) -> None:
        if self._listener:
            self._listener.close()

    def _open(self, ip: str) -> Listener:
        if ip not in (one.ip for one in networks.found()):
            raise Refusal("network", "This computer has no such address on a network.")
        try:
            return self.listen(ip)
        except OSError as error:
            where = f"{ip}:{self.address.port}"
            raise Refusal("network", f"Cannot listen on {where}: {error.strerror}.") from None


def _cut(connections: Iterable[socket.socket], asker: socket.socket | None) -> None:
    for connection in list(connections):
        with suppress(OSError):  # It has closed already.
            connection.shutdown(socket.SHUT_RD if connection is asker else socket.SHUT_RDWR)
