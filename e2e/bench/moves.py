"""From a command being sent until the last of six clients has the committed result."""

import secrets
from contextlib import closing
from statistics import mean, median
from time import perf_counter

import msgspec

from e2e.bench import scenes
from e2e.bench.party import Echo, Hall, Players, floor, running, stored
from e2e.bench.report import compare
from e2e.client import Client
from wideturn.storage.database import sqlite_url
from wideturn.storage.store import Store
from wideturn.table.commands.messages import Message
from wideturn.table.lobby import Lobby
from wideturn.web.context import link


def _beside_the_floor(what, players, commands, most):
    with floor() as bare:
        echo = Echo(bare, 0, players)
        Hall(players, echo).in_turn(commands)
    real, least = (median(players.of_driving(party.times)) for party in (players, echo))
    return compare(what, real, "floor", least, most)


def one_table():
    with running() as server, floor() as bare:
        rehearsal = Players(server.new_table())
        Hall(rehearsal).in_turn(70)
        players = Players(server.new_table())
        parties = players, Echo(bare, 0, players, stored(server, rehearsal)), Echo(bare, 1, players)
        Hall(*parties).in_turn(700)
    real, committing, least = (median(players.of_driving(party.times)) for party in parties)
    yield compare("Median", real, "floor that commits", committing, 1.5)
    yield compare("Median", real, "bare floor", least)


class _Pilot(Players):
    def choose(self, gm, start, now):
        if gm.view["prompt"]["kind"] == "path":
            assert gm.view["prompt"]["plan"]["may_turn"]
            return gm.message("undo")
        return gm.message("drive", declared={"vehicle": start["id"], "action": "turn"})


def galley():
    with running() as server:
        yield _beside_the_floor("Median", _Pilot(server.table_of(scenes.reef())), 300, 10)


def _tenfold(small, large, baseline):
    pair = [Players(large), Players(small)]
    Hall(*pair).in_turn(500)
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
