"""From a command being sent until the last of six clients has the committed result."""

import gc
import random
import re
import resource
import secrets
from contextlib import closing
from pathlib import Path
from statistics import mean, median
from time import perf_counter

import msgspec

from e2e.bench import scenes
from e2e.bench.party import Echo, Players, floor, play, running
from e2e.bench.report import compare, percentile
from e2e.client import Client
from wideturn.storage.database import sqlite_url
from wideturn.storage.store import Store
from wideturn.table.commands.messages import Message
from wideturn.table.lobby import Lobby
from wideturn.web.context import link

TABLES, SECONDS, WARM_UP = 200, 30, 2


def _in_turn(parties, commands):
    """So that whatever else the machine does falls on all alike."""
    play([(n * 0.006, party) for n, party in enumerate(parties * commands)], in_turn=True)


def _beside_the_floor(what, players, commands, most):
    with floor() as bare:
        echo = Echo(bare, 0, players)
        _in_turn([players, echo], commands)
    real, least = (median(players.of_driving(party.times)) for party in (players, echo))
    return compare(what, real, "floor", least, most)


def one_table():
    with running() as server:
        yield _beside_the_floor("Median", Players(server.new_table()), 700, 3)


class _Pilot(Players):
    def choose(self, gm, start, now):
        if gm.view["prompt"]["kind"] == "path":
            assert gm.view["prompt"]["plan"]["may_turn"]
            return gm.message("undo")
        return gm.message("drive", declared={"vehicle": start["id"], "action": "turn"})


def galley():
    with running() as server:
        yield _beside_the_floor("Median", _Pilot(server.table_of(scenes.reef())), 300, 10)


def _once_a_second(server, parties):
    """Gives the times, and the most memory that the server has taken, in MB."""
    phases = random.Random(0)
    offsets = [phases.random() for _ in parties]
    seconds = range(WARM_UP + SECONDS)
    due = [(n + at, party) for n in seconds for at, party in zip(offsets, parties, strict=True)]
    gc.disable()  # A pause of the clients' is not the server's.
    play(sorted(due, key=lambda turn: turn[0]))
    gc.enable()
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    memory = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6
    return [time for party in parties for time in party.times[WARM_UP:]], memory


def many_tables():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    with running() as server:
        tables = [Players(server.new_table()) for _ in range(TABLES)]
        real, memory = _once_a_second(server, tables)
    with floor() as bare:
        least, bare_memory = _once_a_second(bare, [Echo(bare, *one) for one in enumerate(tables)])
    yield compare("Median", median(real), "floor", median(least))
    yield compare("p99", percentile(real, 99), "floor", percentile(least, 99), 3)
    yield f"Memory: {memory:.0f} MB, floor {bare_memory:.0f} MB (under 250 MB)", memory < 250


def _tenfold(small, large, baseline):
    pair = [Players(large), Players(small)]
    _in_turn(pair, 500)
    latencies = [median(party.of_driving(party.times)) for party in pair]
    sizes = [mean(party.of_driving(party.sizes)) / 1000 for party in pair]
    yield compare("Median", latencies[0], baseline, latencies[1], 1.5)
    yield compare("Patch", sizes[0], baseline, sizes[1], 1.5, "KB")


def many_things():
    with running() as server:
        small, large = (server.table_of(scenes.market(count)) for count in (50, 500))
        yield from _tenfold(small, large, "with 50 things")


def _played(lobby, commands):
    """The GM's link to a table with that many commands behind it."""
    table = lobby.create(scenes.market(50))
    wagon, key = table.state.board.things["wagon"], table.state.roster.gm_key
    for revision in range(commands):
        command = {"type": "drive", "declared": {"vehicle": "wagon", "action": "keep_going"}}
        if table.state.game.pending:
            command = {"type": "answer", "value": {}}
        elif revision % 10 in (8, 9):
            command = {"type": "place", "id": "wagon", "x": wagon.x, "y": wagon.y}
        message = {"id": secrets.token_hex(8), "revision": revision, "command": command}
        table.submit(key, msgspec.convert(message, Message))
    return link(table, key)


def _joining(link):
    began = perf_counter()
    client = Client(link)
    took = perf_counter() - began
    client.close()
    return 1000 * took


def long_history():
    paths = []

    def prepare(server):
        with closing(Store(sqlite_url(server.data_dir))) as store:
            lobby = Lobby(store, lambda dice: dice.number * dice.sides)
            paths.extend(_played(lobby, commands) for commands in (1000, 10_000))

    with running(prepare=prepare) as server:
        small, large = (server.url + path for path in paths)
        joins = zip(*([_joining(large), _joining(small)] for _ in range(100)), strict=True)
        late, early = map(median, joins)
        yield compare("Joining", late, "after 1,000", early, 1.1)
        yield from _tenfold(small, large, "after 1,000")
