"""Running the app: the listening socket, the greeting, and a clean end."""

import errno
import signal
import socket
import webbrowser
from pathlib import Path

import click
import gevent
import segno
from gevent.event import Event
from gevent.pywsgi import WSGIServer
from sqlalchemy.exc import DatabaseError

from wideturn.storage.database import sqlite_url
from wideturn.storage.store import Store
from wideturn.table import dice
from wideturn.table.lobby import Lobby
from wideturn.web.address import Address, lan_ip, public_origin
from wideturn.web.app import create_app


class CannotServe(Exception):
    pass


class _Server(WSGIServer):  # type: ignore[misc]
    def handle(self, connection: socket.socket, address: object) -> None:
        # Small messages would otherwise wait up to 40 ms for an acknowledgement.
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle(connection, address)


def serve(*, port: int, data_dir: Path, browser: bool, lan: bool, public_url: str | None) -> None:
    try:
        public_url = public_origin(public_url) if public_url else None
    except ValueError:
        raise CannotServe("--public-url looks like https://example.org, with no path.") from None
    listener = _listen("0.0.0.0" if lan else "127.0.0.1", port)
    port = listener.getsockname()[1]
    address = Address(f"http://{lan_ip()}:{port}" if lan else None, public_url)
    try:
        store = Store(sqlite_url(data_dir))
    except (OSError, DatabaseError) as error:
        cause = getattr(error, "orig", error)
        raise CannotServe(f"Cannot keep tables in {data_dir}: {cause}") from None

    server = _Server(listener, create_app(Lobby(store, dice.throw), address), log=None)
    ended = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(number, ended.set)
    server.start()
    url = f"http://127.0.0.1:{port}"
    _greet(url, address)
    if browser:
        gevent.spawn(webbrowser.open, url)
    # Windows delivers Ctrl-C only when the loop wakes.
    while not ended.wait(0.5):
        pass
    server.close()
    store.close()
    click.echo("Wideturn has stopped. Every table is saved.")


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=1024)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"is closed ({error.strerror})"
        raise CannotServe(f"Port {port} {cause}. Pick another with --port.") from None


def _greet(url: str, address: Address) -> None:
    click.echo(f"Wideturn is running at {url} (Ctrl-C stops it)")
    if address.public_url:
        click.echo(f"Through the proxy: {address.public_url}")
    if address.lan_url:
        click.echo(f"On the local network: {address.lan_url}")
        segno.make(address.lan_url).terminal(compact=True, border=2)
