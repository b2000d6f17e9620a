"""From starting the process until its first page has arrived."""

from statistics import median
from time import perf_counter

import requests

from e2e.bench.party import floor, running
from e2e.bench.report import compare


def _until_first_page(server):
    began = perf_counter()
    with server as started:
        requests.get(started.url).raise_for_status()
        return 1000 * (perf_counter() - began)


def first_page():
    runs = [(_until_first_page(running()), _until_first_page(floor())) for _ in range(9)]
    real, least = map(median, zip(*runs, strict=True))
    yield compare("Median", real, "floor", least, 2)
