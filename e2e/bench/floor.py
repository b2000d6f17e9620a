"""The floor: Flask-SocketIO with Wideturn's settings, which only rebroadcasts.

Asked to, it first commits as many bytes to SQLite, as durably as Wideturn does.
"""

from gevent import config, monkey

monkey.patch_all()

import gc  # noqa: E402
import secrets  # noqa: E402
import signal  # noqa: E402
import socket  # noqa: E402
import sqlite3  # noqa: E402
import sys  # noqa: E402
from functools import cache  # noqa: E402
from itertools import count  # noqa: E402
from pathlib import Path  # noqa: E402
from types import SimpleNamespace  # noqa: E402

import msgspec  # noqa: E402
from flask import Flask  # noqa: E402
from flask_socketio import SocketIO, emit, join_room  # noqa: E402
from gevent.pywsgi import WSGIServer  # noqa: E402

app = Flask(__name__)
json = SimpleNamespace(
    dumps=lambda value, **_: msgspec.json.encode(value).decode(), loads=msgspec.json.decode
)
socketio = SocketIO(app, async_mode="gevent", json=json, manage_session=False)
revisions = count()


@cache
def database():
    folder = Path(sys.argv[sys.argv.index("--data-dir") + 1])
    folder.mkdir(exist_ok=True)
    connection = sqlite3.connect(folder / "floor.sqlite3", isolation_level=None)
    connection.executescript("""
        PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;
        CREATE TABLE entries (
            table_id, revision, command_id, entry, log,
            PRIMARY KEY (table_id, revision), UNIQUE (table_id, command_id)
        )
    """)
    return connection


@app.get("/")
def page():
    return "The floor"


@socketio.on("connect")
def connect(auth):
    join_room(auth["table"])


@socketio.on("command")
def rebroadcast(message):
    if sizes := message.get("commit"):
        row = message["table"], next(revisions), secrets.token_hex(12), *map(bytes, sizes)
        database().execute("INSERT INTO entries VALUES (?,?,?,?,?)", row)
    emit("patch", "x" * message["size"], to=message["table"])
    return {"ok": True}


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Connections inherit it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.freeze()
    gc.set_threshold(700, 0, 12_000)
    config.track_greenlet_tree = False
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    WSGIServer(listener, app, log=None).serve_forever()
