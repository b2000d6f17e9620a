"""The process that tries an encounter for a server, so that none of its tables has to wait.

It reads a `Trial`, a scene and a clock as a line of standard input, and prints the reports after
each run. It ends when that input does, as it will however the server ends.
"""

import _thread
import os
import signal
import sys
from threading import Thread
from typing import Annotated

import msgspec
from msgspec import Meta

from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Record
from wideturn.rules.model.scene import Scene
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.game import Game
from wideturn.simulation import simulate
from wideturn.workers import CORES, end_workers


class Trial(Record, frozen=True):
    runs: Annotated[int, Meta(ge=1, le=500)] = 50
    seed: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    compare: bool = False
    """With wide turns on, and off."""


def _end_with_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    _thread.interrupt_main()
    end_workers()  # Which wakes the main thread, if it is waiting for them.


def main() -> None:
    order = sys.stdin.buffer.readline()
    Thread(target=_end_with_input, daemon=True).start()
    trial, scene, clock = msgspec.json.decode(order, type=tuple[Trial, Scene, TurnState])
    game = Game(Board.of(scene), clock)
    for reports in simulate(game, trial.runs, trial.seed, trial.compare, CORES):
        sys.stdout.buffer.write(msgspec.json.encode(reports) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    # It may have been started with interrupts ignored, which `interrupt_main` would obey.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        main()
    except (
        BrokenPipeError,
        KeyboardInterrupt,
    ):  # The server has been stopped, or has lost interest.
        sys.exit(1)
