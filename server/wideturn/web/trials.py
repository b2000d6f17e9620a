"""Trying a table's encounter: one child process at a time, for as long as someone listens."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

import gevent
import msgspec
from flask import Blueprint, Response, request
from gevent import subprocess
from gevent.lock import Semaphore

from wideturn.reports import Report
from wideturn.rules.model import reading
from wideturn.rules.model.fields import Refusal
from wideturn.simulation import vet
from wideturn.table.threads import in_thread
from wideturn.trial import Trial
from wideturn.web import limits
from wideturn.web.context import as_gm

blueprint = Blueprint("trials", __name__, url_prefix="/api/tables")

_BEAT = 0.4
"""Seconds between two lines. Only by writing does a server learn that its client has gone."""
_GRACE = 3
"""Seconds for a child to end in."""
_NICENESS = 10
"""At the very lowest priority, a busy machine would never get to it."""

_log = logging.getLogger(__name__)
_one_at_a_time = Semaphore()
_places = Semaphore(limits.MAX_TRIALS)


class Progress(msgspec.Struct):
    state: Literal["waiting", "running", "done", "out_of_time", "failed"]
    reports: list[Report]
    """Of the runs so far."""


@blueprint.post("/<id>/trial")
def try_encounter(id: str) -> Response:
    game = as_gm(id).state.game
    trial = reading.read(reading.parse(request.get_data() or b"{}"), Trial)
    vet(game)
    if _places.locked():
        raise Refusal("rate", "Too many encounters are being tried just now. Try again later.")
    order = in_thread(lambda: msgspec.json.encode((trial, game.board.scene(), game.clock)))
    unbuffered = {"X-Accel-Buffering": "no"}
    return Response(stream(order), mimetype="application/x-ndjson", headers=unbuffered)


def stream(order: bytes) -> Iterator[bytes]:
    """The job runs beside it, so a client that is slow to read holds up nobody else."""
    progress = Progress("waiting", [])
    job = gevent.spawn(_take_turn, order, progress)
    try:
        while not gevent.wait([job], _BEAT):
            yield msgspec.json.encode(progress) + b"\n"
        yield msgspec.json.encode(progress) + b"\n"
    finally:
        job.kill()


def _take_turn(order: bytes, progress: Progress) -> None:
    with _places, _one_at_a_time:
        progress.state = "running"
        try:
            with gevent.Timeout(limits.TRIAL_SECONDS, TimeoutError):
                _run(order, progress)
            progress.state = "done"
        except TimeoutError:
            progress.state = "out_of_time"
        except Exception:
            _log.exception("An encounter could not be tried")
            progress.state = "failed"


def _run(order: bytes, progress: Progress) -> None:
    command = [sys.executable, "-P", "-m", "wideturn.trial"]
    low = subprocess.BELOW_NORMAL_PRIORITY_CLASS if sys.platform == "win32" else 0
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=low) as child:
        try:
            if sys.platform != "win32":
                os.setpriority(os.PRIO_PROCESS, child.pid, os.nice(0) + _NICENESS)
            child.stdin.write(order + b"\n")
            child.stdin.flush()
            for line in child.stdout:
                progress.reports = msgspec.json.decode(line, type=list[Report])
            if code := child.wait():
                raise subprocess.CalledProcessError(code, command)
        finally:
            # Left to end by itself, it clears up after its own children.
            with suppress(OSError, subprocess.TimeoutExpired):
                child.stdin.close()
                child.wait(_GRACE)
            child.kill()
