"""The process that tries an encounter for a server, so that none of its tables has to wait.

It reads an order from standard input, and prints a line of reports after each run.
"""

import os
import sys
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta

from wideturn.rules.model.fields import Record
from wideturn.rules.model.scene import Scene
from wideturn.simulation import interim_reports


class Trial(Record, frozen=True):
    runs: Annotated[int, Meta(ge=1, le=500)] = 50
    seed: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    compare: bool = False
    """With wide turns on, and off."""


def main() -> None:
    trial, scene = msgspec.json.decode(sys.stdin.buffer.read(), type=tuple[Trial, Scene])
    rules = (True, False) if trial.compare else (None,)
    columns = (interim_reports(scene, trial.runs, trial.seed, on) for on in rules)
    for reports in zip(*columns, strict=True):
        os.write(sys.stdout.fileno(), msgspec.json.encode(reports) + b"\n")


if __name__ == "__main__":
    with suppress(BrokenPipeError, KeyboardInterrupt):  # The server has been stopped.
        main()
