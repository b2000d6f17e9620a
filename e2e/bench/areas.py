"""A fireball over a crowd, from the command to its answer."""

from statistics import median
from time import perf_counter

import msgspec

from e2e.bench.party import running
from e2e.bench.report import compare
from e2e.client import Client
from tests.rules.drawing import draw
from wideturn.library.spells import stock_power

RUNS = 9


def _milliseconds(server, count):
    crowd = [{"id": f"c{n}", "x": 20 + n % 23, "y": n // 23 - 11, "hp": 9000} for n in range(count)]
    gm = Client(server.table_of(draw("a", a={"initiative": 9}, creatures=crowd).scene()))
    power = msgspec.to_builtins(stock_power("Fireball", 10, 4)) | {"size": 120}
    times = []
    for _ in range(RUNS):
        began = perf_counter()
        gm.do("cast", id="a", power=power, at=[31, 0])
        times.append(perf_counter() - began)
    hurt = [one for one in gm.view["things"].values() if one["hp"] < 9000]
    assert len(hurt) == count + 1, len(hurt)
    return 1000 * median(times)


def crowded_area():
    with running() as server:
        many, few = _milliseconds(server, 500), _milliseconds(server, 50)
    yield compare("500 in an area", many, "50", few, 12)
