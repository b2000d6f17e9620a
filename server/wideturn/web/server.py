"""Running the app: the listening socket, the greeting, and a clean end."""

import ctypes
import errno
import io
import signal
import socket
import sqlite3
import sys
import webbrowser
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakSet
from wsgiref.types import WSGIApplication

import click
import gevent
import segno
from gevent.event import Event
from gevent.pywsgi import WSGIHandler, WSGISecureEnviron, WSGIServer
from sqlalchemy.exc import DatabaseError

from wideturn.home import home
from wideturn.storage import database
from wideturn.storage.database import CannotOpen
from wideturn.storage.homes import OWNER
from wideturn.storage.store import Quota, Store
from wideturn.table import dice
from wideturn.table.lobby import Lobby
from wideturn.web import garbage, networks, websocket
from wideturn.web.address import Address, public_origin
from wideturn.web.app import create_app
from wideturn.web.homes import keep_swept
from wideturn.web.limits import Crowd
from wideturn.web.way_back import leave_page

_THREADS = 32
"""How many long moves and searches can be under way before the next one has to wait."""
_M_MMAP_THRESHOLD = -3


class Settings(NamedTuple):
    port: int
    data_dir: Path
    no_browser: bool
    lan: bool
    public_url: str | None
    database_url: str | None
    redis_url: str | None
    max_tables: int
    max_table_mb: int
    max_storage_mb: int
    max_connections: int
    max_connections_per_address: int


class _Handler(WSGIHandler):  # type: ignore[misc]
    def handle(self) -> None:
        if self.server.closed:  # Just after it took this connection.
            return
        self.server.connections.add(self.socket)
        with suppress(OSError):  # The client has gone.
            # Small messages would otherwise wait up to 40 ms for an acknowledgement.
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            super().handle()

    def get_environ(self) -> Any:
        environ = super().get_environ()
        environ[websocket.SOCKET] = self.socket
        return environ

    def log_error(self, *_: object) -> None:
        """A client's bad request is no news, and may hold a key."""


def http_server(listener: socket.socket, app: WSGIApplication) -> Any:
    # That environment keeps its values, and so any key, out of tracebacks.
    server = WSGIServer(listener, app, log=None, handler_class=_Handler)
    server.environ_class = WSGISecureEnviron
    # Or it would look its own name up, which takes seconds on some networks.
    server.environ["SERVER_NAME"] = listener.getsockname()[0]
    server.connections = WeakSet()
    return server


def _serve_also(app: WSGIApplication, port: int, ip: str) -> Any:
    server = http_server(socket.create_server((ip, port), backlog=1024), app)
    server.start()
    return server


def tune() -> None:
    """For a process that has loaded its code, and now serves many sockets."""
    gevent.get_hub().threadpool.maxsize = _THREADS
    gevent.config.track_greenlet_tree = False  # It would copy the stack for every message.
    # While a thread works out a long move, the loop waits this long after each system call.
    sys.setswitchinterval(0.0005)
    garbage.settle_in()
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        # Left to itself, glibc keeps the hundreds of megabytes that one upload took.
        mallopt(_M_MMAP_THRESHOLD, 2**20)
    if sys.platform != "win32":
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))


def serve(settings: Settings) -> None:
    try:
        public_url = public_origin(settings.public_url) if settings.public_url else None
    except ValueError:
        raise CannotOpen("--public-url looks like https://example.org, with no path.") from None
    if settings.redis_url and not settings.database_url:
        raise CannotOpen("--redis-url is for several processes, which need --database-url too.")
    with ExitStack() as cleanup:
        listener = cleanup.enter_context(
            _listen("0.0.0.0" if settings.lan else "127.0.0.1", settings.port)
        )
        port = listener.getsockname()[1]
        lan_url = f"http://{networks.likeliest()}:{port}" if settings.lan else None
        address = Address(lan_url, public_url, port)
        crowd = Crowd(settings.max_connections, settings.max_connections_per_address)
        try:
            lobby = Lobby(_open_store(settings, cleanup), dice.throw)
            app = create_app(lobby, address, crowd, settings.redis_url)
        except ModuleNotFoundError as error:
            raise CannotOpen(f"{error}: install Wideturn with its [cluster] extra.") from None
        server = cleanup.enter_context(closing(http_server(listener, app)))
        sharing = cleanup.enter_context(closing(app.extensions["wideturn"].sharing))
        sharing.listen = partial(_serve_also, app, port)
        ended = Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            gevent.signal_handler(number, ended.set)
        tune()
        server.start()
        url = f"http://127.0.0.1:{port}"
        own = home.link(lobby.store.homes.key(OWNER))
        if not settings.database_url:
            with suppress(OSError):  # On a full disk, `wideturn tables` names the usual port.
                (settings.data_dir / database.ADDRESS_NAME).write_text(public_url or url)
        _greet(url, address, own, _way_back(settings, lobby.store, url + own))
        cleanup.callback(gevent.spawn(keep_swept, lobby.store).kill)
        if not settings.no_browser:
            gevent.spawn(webbrowser.open, url + own)
        # Windows delivers Ctrl-C only when the loop wakes.
        while not ended.wait(0.5):
            pass
    click.echo("Wideturn has stopped. Every table is saved.")


def _open_store(settings: Settings, cleanup: ExitStack) -> Store:
    quota = Quota(settings.max_tables, settings.max_table_mb, settings.max_storage_mb)
    try:
        if settings.database_url:
            url = database.postgres_url(settings.database_url)
        else:
            url = database.sqlite_url(settings.data_dir)
            cleanup.enter_context(closing(database.claim(settings.data_dir)))
        return cleanup.enter_context(closing(Store(url, quota)))
    except (OSError, DatabaseError, sqlite3.Error) as error:
        where = "that database" if settings.database_url else settings.data_dir
        raise CannotOpen(f"Cannot keep tables in {where}: {database.cause_of(error)}") from None


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=1024)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"is closed ({error.strerror})"
        raise CannotOpen(f"Port {port} {cause}. Pick another with --port.") from None


def _way_back(settings: Settings, store: Store, link: str) -> str:
    """How to get her link, in words that a log may hold. A new server has nothing to go back to."""
    if not store.homes.any_listed():
        return ""
    # Behind a proxy her browser is on another computer, where a file of this one is no use.
    if not (settings.database_url or settings.public_url):
        with suppress(OSError):
            return f"Your tables, for you alone: {leave_page(settings.data_dir, link).as_uri()}"
    where = "" if settings.database_url else f' --data-dir "{settings.data_dir.absolute()}"'
    return f"For the link to your tables, run: wideturn tables{where}"


def _greet(url: str, address: Address, own: str, way_back: str) -> None:
    click.echo(f"Wideturn is running at {url} (Ctrl-C stops it)")
    if sys.stdout.isatty():  # Anywhere else it would end up in a log.
        click.echo(f"Your tables, for you alone: {address.public_url or url}{own}")
    elif way_back:
        click.echo(way_back)
    if address.public_url:
        click.echo(f"Through the proxy: {address.public_url}")
    if address.lan_url:
        click.echo(f"On the local network: {address.lan_url}")
        code = io.StringIO()
        segno.make(address.lan_url).terminal(code, compact=True, border=2)
        with suppress(UnicodeEncodeError):  # Not every output has its block characters.
            print(code.getvalue(), end="", flush=True)
