"""Each of web/wire.py's hooks into Engine.IO, by the limit that needs it.

test_bad_input.py tries the same limits over a websocket.
"""

import json
import struct
from contextlib import closing
from types import SimpleNamespace

import gevent
import gevent.socket
import pytest
from werkzeug.test import create_environ

from e2e.client import Client, open_socket
from wideturn.storage import database
from wideturn.storage.store import Store
from wideturn.table.lobby import Lobby
from wideturn.web import limits, websocket
from wideturn.web.address import Address
from wideturn.web.app import create_app
from wideturn.web.frames import framed
from wideturn.web.limits import Crowd

POLLING = "/socket.io/?EIO=4&transport=polling"


@pytest.fixture
def http(tmp_path):
    with closing(Store(database.sqlite_url(tmp_path))) as store:
        yield create_app(Lobby(store), Address(None, None), Crowd(connections=1)).test_client()


def line(http):
    return f"{POLLING}&sid={json.loads(http.get(POLLING).text[1:])['sid']}"


def test_a_websocket_refuses_a_message_that_has_only_begun(server):
    socket = open_socket(server.url)
    socket.sock.sendall(struct.pack("!BBQI", 0x81, 0xFF, 2**30, 0) + bytes(2**18))
    assert socket.recv_frame().data[:2] == struct.pack("!H", 1009)


def test_a_websocket_is_not_compressed(server):
    socket = open_socket(server.url, header={"Sec-WebSocket-Extensions": "permessage-deflate"})
    assert "sec-websocket-extensions" not in socket.getheaders()


def test_others_run_while_a_websocket_has_much_to_read(http):
    near, far = gevent.socket.socketpair()
    far.sendall(pongs := b"\x8a\x80\0\0\0\0" * 1000)
    headers = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    url = POLLING.replace("polling", "websocket")
    environ = create_environ(url, headers=headers, environ_overrides={websocket.SOCKET: near})
    serving = gevent.spawn(http.application, environ, None)
    with near, far, gevent.Timeout(20):
        while (unread := len(near.recv(len(pongs), gevent.socket.MSG_PEEK))) == len(pongs):
            gevent.sleep(0)
        far.shutdown(gevent.socket.SHUT_RDWR)
        serving.get()
    assert 0 < unread < len(pongs)


def test_a_listener_who_is_slow_to_read_gets_every_message_whole_and_in_order():
    near, far = gevent.socket.socketpair()
    near.setsockopt(gevent.socket.SOL_SOCKET, gevent.socket.SO_SNDBUF, 4096)
    listener = websocket.WebSocket(None, None)
    listener.connection, listener.ws = near, SimpleNamespace(connected=True, send=near.sendall)
    long, short = framed(b"x" * 60_000), framed(b"here")
    with near, far, gevent.Timeout(20):
        assert (listener.send_at_once(long), listener.send_at_once(short)) == (True, False)
        queued = gevent.spawn(listener.send, short)
        assert far.makefile("rb").read(len(long + short)) == long + short
        queued.get()
        assert listener.send_at_once(short)


def test_a_message_of_very_many_lists_is_not_read(server):
    gm = Client(server.new_table())
    assert gm.ask("here", [[]] * (limits.MAX_MESSAGE_LISTS - 10))["ok"]
    assert gm.ask("here", [[]] * limits.MAX_MESSAGE_LISTS)["code"] == "malformed"


def test_sockets_are_counted_as_they_open_and_close(http):
    first = line(http)
    assert "all the connections" in http.get(POLLING).text
    http.post(first, data="1")
    assert http.get(POLLING).status_code == 200


def test_long_polling_takes_a_whole_burst_in_one_request(http):
    url, count = line(http), limits.MESSAGES.burst
    http.post(url, data="\x1e".join(["421[]"] * count))
    gevent.idle()
    with gevent.Timeout(20):
        assert http.get(url).text.count("malformed") == count


@pytest.mark.parametrize("limit", ["MAX_UNREAD_BYTES", "SECONDS_TO_JOIN"])
def test_a_socket_that_does_not_read_or_join_is_dropped(http, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 0)
    url = line(http)
    with gevent.Timeout(20):
        while http.post(url, data="421[]").status_code == 200:
            gevent.sleep(0.05)
    assert http.get(POLLING).status_code == 200
