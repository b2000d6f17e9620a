"""Six clients at a table, and the stopwatch around one command.

While it runs they only cut frames out of their sockets, so that their own work, which would
flatter every ratio, stays small.
"""

import json
import selectors
import struct
import tempfile
from contextlib import contextmanager
from time import perf_counter

from e2e.client import PATIENCE, Client
from e2e.server import Server

SIZE = 6


@contextmanager
def running(module="wideturn", prepare=None):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        server.module = module
        if prepare:
            prepare(server)
        with server:
            yield server


def floor():
    return running("e2e.bench.floor")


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
    """At the floor, with messages as large as those that some players got."""

    def __init__(self, server, number, like):
        super().__init__([Client(f"{server.url}/table/{number}#key") for _ in range(SIZE)])
        self._like = like

    def message(self):
        size = self._like.sizes[len(self.sizes)] - len('42["patch",""]')
        return {"table": self.driver.table, "size": size, "as long as a command": "x" * 80}


def play(schedule, in_turn=False):
    """Sends each party's next command when it is due, in seconds from now, or as soon as it can."""
    began = perf_counter()
    with selectors.DefaultSelector() as selector:
        parties = dict.fromkeys(party for _, party in schedule)
        for party in parties:
            for client in party.clients:
                selector.register(client.socket.sock, selectors.EVENT_READ, (party, client))
        buffers = {key.fd: bytearray() for key in selector.get_map().values()}

        def listen(seconds):
            assert perf_counter() < began + schedule[-1][0] + 3 * PATIENCE, "The server is stuck."
            for key, _ in selector.select(seconds):
                data = key.fileobj.recv(2**16)
                assert data, "The server has closed a socket."
                buffers[key.fd] += data
                for frame in _frames(buffers[key.fd]):
                    key.data[0].hear(key.data[1], frame)

        previous = schedule[0][1]
        for due, party in schedule:
            while (wait := began + due - perf_counter()) > 0:
                listen(wait)
            while party.busy or (in_turn and previous.busy):
                listen(1)
            party.begin()
            previous = party
        while any(party.busy for party in parties):
            listen(1)
