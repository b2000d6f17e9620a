"""`python -m e2e.bench [NAME ...]` runs those benchmarks, or all. docs/performance.md has more."""

import sys

from e2e.bench import areas, browser, crowds, growth, moves, reach, rivals, start, tactics
from e2e.bench.report import compare


def reachable_poses():
    found = reach.measure()
    yield compare("Search", found["reach_ms"], "plain search", found["plain_ms"], 1 / reach.TARGET)


BENCHMARKS = {
    "move": moves.one_table,
    "crowd": crowds.many_tables,
    "rate": crowds.flat_out,
    "history": moves.long_history,
    "things": moves.many_things,
    "galley": moves.galley,
    "reach": reachable_poses,
    "tactics": tactics.towns,
    "planning": tactics.next_door,
    "simulate": rivals.trials,
    "group": rivals.groups,
    "area": areas.crowded_area,
    "thirty": rivals.many_plans,
    "frames": browser.frames,
    "ghost": browser.ghost,
    "load": browser.first_load,
    "growth": growth.tenfold,
    "start": start.first_page,
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(BENCHMARKS)
    if not set(names) <= BENCHMARKS.keys():
        sys.exit(f"The benchmarks are {', '.join(BENCHMARKS)}.")
    missed = 0
    for name in names:
        for text, holds in BENCHMARKS[name]():
            verdict = {True: "ok", False: "MISSED", None: ""}[holds]
            print(f"{name:9}{verdict:7}{text}", flush=True)
            missed += holds is False
    sys.exit(f"Targets missed: {missed}" if missed else 0)
