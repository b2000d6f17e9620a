"""Six clients at a table, and the stopwatch around one command.

While it runs they only cut frames out of their sockets, so that their own work, which would
flatter every ratio, stays small.
"""

import json
import selectors
import sqlite3
import struct
import tempfile
from contextlib import closing, contextmanager
from time import perf_counter

from e2e.client import PATIENCE, Client
from e2e.server import Server
from wideturn.storage.database import FILE_NAME

SIZE = 6
_PAUSE = 0.006
"""Seconds from one command to the next, since one socket may send only so many."""


@contextmanager
def running(module="wideturn", prepare=None, release=None):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        server.module = module
        server.environment = release.environment if release else {}
        if prepare:
            prepare(server)
        with server:
            yield server


def floor():
    return running("e2e.bench.floor")


def stored(server, players):
    """The bytes of the entry and of the log that each command of theirs so far has committed."""
    query = """SELECT length(entry), coalesce(length(log), 0) FROM entries
        WHERE table_id = ? ORDER BY revision"""
    with closing(sqlite3.connect(server.data_dir / FILE_NAME)) as database:
        rows = database.execute(query, [players.driver.table]).fetchall()
    return rows[-len(players.times) :]


def _frames(buffer):
    while len(buffer) >= 2:
        start, length = {126: 4, 127: 10}.get(buffer[1], 2), buffer[1]
        if start > 2:
            length = int.from_bytes(buffer[2:start])
        if len(buffer) < start + length:
            return
        yield bytes(buffer[start : start + length])
        del buffer[: start + length]


class Party:
    def __init__(self, clients):
        self.clients, self.driver = clients, clients[0]
        self.times, self.sizes = [], []
        self._missing, self._answered = 0, True
        self._for_driver, self.busy = [], False

    def begin(self):
        text = ("421" + json.dumps(["command", self.message()])).encode().ljust(126)
        frame = struct.pack("!BBHI", 0x81, 0xFE, len(text), 0) + text
        self._missing, self._for_driver, self._bytes = SIZE, [], 0
        self.busy, self._answered, self._began = True, False, perf_counter()
        self.driver.socket.sock.sendall(frame)

    def hear(self, client, frame):
        if frame == b"2":
            client.socket.send("3")
            return
        if frame.startswith(b'42["patch"'):
            self._missing -= 1
            self._bytes += len(frame)
            if not self._missing:
                self.times.append(1000 * (perf_counter() - self._began))
                self.sizes.append(self._bytes // SIZE)
        if client is self.driver:
            self._for_driver.append(frame)
        if frame.startswith(b"431"):
            assert b'"ok":true' in frame, frame
            self._answered = True
        self.busy = bool(self._missing) or not self._answered


class Players(Party):
    """The GM drives the wagon up the road, and puts it back after every third move."""

    def __init__(self, link):
        gm = Client(link)
        links = [gm.seat(f"Player {n}") for n in range(SIZE - 2)] + [gm.ask("invite")["screen"]]
        super().__init__([gm, *map(Client, links)])
        gm.ask("view")
        self._start = next(iter(gm.view["things"].values()))
        self.driving = []
        """For each command, whether it was one of driving."""

    def message(self):
        gm, start = self.driver, self._start
        for frame in self._for_driver:
            gm.take(frame.decode())
        gm.heard.clear()
        gm.view["lines"].clear()
        assert not gm.view.get("result"), "The game has ended, so this is no longer a move."
        message = self.choose(gm, start, gm.view["things"][start["id"]])
        self.driving.append(message["command"]["type"] in ("drive", "answer"))
        return message

    def choose(self, gm, start, now):
        if gm.view["prompt"]["kind"] == "action" and start["y"] - now["y"] >= 15:
            return gm.message("place", id=start["id"], x=start["x"], y=start["y"])
        return gm.next_play()

    def of_driving(self, figures):
        return [figure for figure, counts in zip(figures, self.driving, strict=True) if counts]


class Echo(Party):
    """At the floor, with messages as large as those that some players got.

    With `commits`, it stores so many bytes first, as `stored` gives them.
    """

    def __init__(self, server, number, like, commits=()):
        super().__init__([Client(f"{server.url}/table/{number}#key") for _ in range(SIZE)])
        self._like, self._commits = like, commits

    def message(self):
        sizes = self._like.sizes
        size = sizes[len(self.sizes) % len(sizes)] - len('42["patch",""]')
        message = {"table": self.driver.table, "size": size, "as long as a command": "x" * 80}
        if commits := self._commits:
            message["commit"] = commits[len(self.sizes) % len(commits)]
        return message


class Hall:
    """Listens for all its parties, so that one which waits its turn still answers pings."""

    def __init__(self, *parties):
        self._selector = selectors.DefaultSelector()
        self._parties = []
        for party in parties:
            self.admit(party)

    def admit(self, party):
        self._parties.append(party)
        for client in party.clients:
            ear = party, client, bytearray()
            self._selector.register(client.socket.sock, selectors.EVENT_READ, ear)
        self._listen(0)
        return party

    def in_turn(self, commands):
        """That many from each, one at a time, so that noise falls on all alike."""
        for party in self._parties * commands:
            due = perf_counter() + _PAUSE
            party.begin()
            self._wait_for(party)
            self._wait_until(due)

    def on_time(self, schedule):
        """Sends each party's next command when it is due, in seconds from now."""
        began = perf_counter()
        for due, party in schedule:
            self._wait_until(began + due)
            self._wait_for(party)
            party.begin()
        self._wait_for(*self._parties)

    def flat_out(self, parties, seconds):
        """Each sends its next command as soon as it can. Gives how many were done a second."""
        began, done = perf_counter(), 0
        while perf_counter() < began + seconds:
            for party in parties:
                if not party.busy:
                    party.begin()
                    done += 1
            self._listen(1)
        self._wait_for(*parties)
        return done / (perf_counter() - began)

    def _wait_until(self, moment):
        while (wait := moment - perf_counter()) > 0:
            self._listen(wait)

    def _wait_for(self, *parties):
        deadline = perf_counter() + PATIENCE
        while any(party.busy for party in parties):
            assert perf_counter() < deadline, "The server is stuck."
            self._listen(1)

    def _listen(self, seconds):
        for key, _ in self._selector.select(seconds):
            party, client, buffer = key.data
            data = key.fileobj.recv(2**16)
            assert data, "The server has closed a socket."
            buffer += data
            for frame in _frames(buffer):
                party.hear(client, frame)
