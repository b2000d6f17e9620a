"""What the tactics cost, side by side with an earlier release."""

import os
import resource
import signal
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from statistics import median
from time import perf_counter
from unittest.mock import patch

from e2e.bench.earlier import COMMIT, THIS, earlier
from e2e.bench.party import running
from e2e.bench.report import at_least, compare
from e2e.client import Client

RUNS = 50
TABLES = 30


def _simulate(release, scene, cores, *options):
    """The report, and the seconds that it took by the clock and of the processors."""

    def processor_time():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    allowed = sorted(os.sched_getaffinity(0))[:cores]
    began, used = perf_counter(), processor_time()
    command = "-m", "wideturn", "simulate", "-", "--runs", RUNS, "--json", *options
    report = release.python(
        *command, input=scene, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
    )
    return report, perf_counter() - began, processor_time() - used


def trials():
    with earlier() as then:
        for name in ("street-chase", "harbour-ram"):
            scene = then.sample(name)
            _, before, used_before = _simulate(then, scene, 2)
            report, now, used = _simulate(THIS, scene, 2, "--cores", 2)
            yield at_least(f"{name} by {COMMIT}", before, "now", now, 8, "s")
            yield compare("Its processor time", used_before, "now", used, unit="s")
            alone, *_ = _simulate(THIS, scene, 1, "--cores", 1)
            yield "One core gives the same report as two", alone == report


def _two_hosts(count):
    """In ranks of 50, and two moves apart."""
    sword = {"name": "Sword", "bonus": 4, "damage": "1d8"}
    creatures = [
        {"id": f"{side} {n}", "x": front + behind * (n // 50), "y": n % 50, "hp": 30}
        | {"side": side, "group": side, "initiative": initiative}
        | {"npc": True, "tactic": "attack", "attacks": [sword]}
        for side, front, behind, initiative in (("West", 0, -1, 20), ("East", 20, 1, 5))
        for n in range(count)
    ]
    return {"creatures": creatures}


def _processor_seconds(server):
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def _groups_turn(server, count):
    """The server's processor time, from Go until the GM has all of it."""
    gm = Client(server.table_of(_two_hosts(count)))
    began, wests = _processor_seconds(server), gm.view["turn"]
    while gm.view["turn"] == wests:
        gm.reach(gm.do("follow_tactic")["revision"])
    took = _processor_seconds(server) - began
    gm.close()
    return 1000 * took


def _tenfold_group(release, times):
    with running(release=release) as server:
        _groups_turn(server, 10)
        pairs = [(_groups_turn(server, 100), _groups_turn(server, 10)) for _ in range(times)]
    return [*map(median, zip(*pairs, strict=True))]


def groups():
    large, small = _tenfold_group(THIS, 9)
    yield compare("100 swordsmen", large, "10", small, 15)
    with earlier() as then:
        large, small = _tenfold_group(then, 1)
    yield compare(f"By {COMMIT}", large, "10", small)


@patch("e2e.client.PATIENCE", 600)
def _planning_at_once(release, scenes):
    """The server's peak memory, the seconds until the last table has its advice, and how many
    have none after a minute. The earlier release sometimes deadlocks."""
    with running(release=release) as server, ThreadPoolExecutor(TABLES) as pool:
        gms = [Client(server.table_of(scene)) for scene in scenes]
        began = perf_counter()
        answered, stuck = wait([pool.submit(gm.ask, "advice") for gm in gms], timeout=60)
        took, memory = perf_counter() - began, server.megabytes("VmHWM") * 2**20 / 1e6
        assert all(one.result()["ok"] for one in answered)
        if stuck:
            server.stop(signal.SIGKILL)
        return memory, took, len(stuck)


def many_plans():
    with earlier() as then:
        towns = then.towns(TABLES)
        before, seconds_before, stuck_before = _planning_at_once(then, towns)
    memory, seconds, stuck = _planning_at_once(THIS, towns)
    yield f"Memory: {memory:.0f} MB, by {COMMIT} {before:.0f} MB (under 350 MB)", memory < 350
    yield f"Unanswered: {stuck}, by {COMMIT} {stuck_before} (none)", not stuck
    yield compare("Until the last is answered", seconds, f"by {COMMIT}", seconds_before, unit="s")
