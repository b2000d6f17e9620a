"""Many tables at once. The server and both floors take turns, a few seconds at a time."""

import gc
import random
import resource
from contextlib import contextmanager
from statistics import mean, median

from e2e.bench.party import Echo, Hall, Players, floor, running, stored
from e2e.bench.report import at_least, compare, percentile

SLICES, SECONDS = 10, 2


@contextmanager
def _crowd(count):
    """The hall, the servers, and the parties at each: Wideturn, the floor that commits, and the
    bare floor. All have played a little."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    with running() as server, floor() as committing, floor() as bare:
        hall = Hall(rehearsal := Players(server.new_table()))
        hall.in_turn(70)
        sizes = stored(server, rehearsal)
        tables = [hall.admit(Players(server.new_table())) for _ in range(count)]
        commits = [hall.admit(Echo(committing, *one, sizes)) for one in enumerate(tables)]
        echoes = [hall.admit(Echo(bare, *one)) for one in enumerate(tables)]
        hall.in_turn(2)
        gc.disable()  # A pause of the clients' is not the server's.
        try:
            yield hall, (server, bare), (tables, commits, echoes)
        finally:
            gc.enable()


def _once_a_second(parties):
    phases = random.Random(0)
    offsets = sorted(phases.random() for _ in parties)
    moments = [*zip(offsets, parties, strict=True)]
    return [(second + at, party) for second in range(SECONDS) for at, party in moments]


def many_tables():
    with _crowd(200) as (hall, servers, sides):
        for party in (party for parties in sides for party in parties):
            party.times.clear()
        for parties in sides * SLICES:
            hall.on_time(_once_a_second(parties))
        memory, bare_memory = (server.megabytes("VmHWM") * 2**20 / 1e6 for server in servers)
    real, committing, least = ([time for one in parties for time in one.times] for parties in sides)
    yield compare("Median", median(real), "floor that commits", median(committing))
    yield compare("Median", median(real), "bare floor", median(least))
    yield compare("p99", percentile(real, 99), "floor that commits", percentile(committing, 99), 3)
    yield compare("p99", percentile(real, 99), "bare floor", percentile(least, 99))
    yield f"Memory: {memory:.0f} MB, floor {bare_memory:.0f} MB (under 250 MB)", memory < 250


def flat_out():
    with _crowd(50) as (hall, _, sides):
        rates = [[hall.flat_out(parties, 1) for parties in sides] for _ in range(SLICES)]
    real, committing, most = map(mean, zip(*rates, strict=True))
    yield at_least("Commands", real, "floor that commits", committing, 0.5, "a second")
    yield compare("Commands", real, "bare floor", most, unit="a second")
