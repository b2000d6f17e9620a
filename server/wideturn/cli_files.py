"""The commands that work on files, with no server."""

import json
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, BinaryIO

import click
import msgspec

from wideturn.files.limits import MAX_FILE_BYTES, MAX_ORDER_VALUES, check_size
from wideturn.rules import resolve as order
from wideturn.rules.model import reading
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import Scene
from wideturn.rules.turn.game import open_scene
from wideturn.rules.turn.mending import mends_of
from wideturn.table.dice import throw
from wideturn.tactics.auto_order import is_auto, resolve_auto


class Unreadable(click.ClickException):
    exit_code = 2


@contextmanager
def _refusals(where: str = "") -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Unreadable(where + refusal.message) from None


@click.command()
@click.argument("file", type=click.File("rb"))
@_refusals()
def resolve(file: BinaryIO) -> None:
    """Play the orders in FILE (- for standard input) and print the results as JSON.

    Exits with 1 if an order was refused, and with 2 if the file could not be read.
    """
    raw = reading.parse(_contents(file), MAX_ORDER_VALUES)
    several = isinstance(raw, list)
    jobs = [
        _job(item, f"Item {n}: " * several) for n, item in enumerate(raw if several else [raw], 1)
    ]
    results = [_result(job) for job in jobs]
    click.echo(msgspec.json.encode(results if several else results[0]))
    sys.exit(any(isinstance(result, dict) for result in results))


@click.command("import-map")
@click.argument("file", type=click.File("rb"))
@_refusals()
def import_map(file: BinaryIO) -> None:
    """Print the Universal VTT map in FILE as a scene, with its size, walls and doors."""
    from wideturn.files import scenes, uvtt

    map = uvtt.read(reading.parse(_contents(file)))
    scene = map.scene()
    for note in map.notes():
        click.echo(note, err=True)
    click.echo(scenes.text(scene).encode(), nl=False)


@click.command("import-statblock")
@click.argument("file", type=click.File("rb"))
@_refusals()
def import_statblock(file: BinaryIO) -> None:
    """Print the stat blocks in FILE (- for standard input) as a scene.

    Whatever is missing or guessed goes to standard error. Exits with 2 if there is no stat block.
    """
    from wideturn.files import scenes
    from wideturn.library.statblocks import reader

    data = file.read(4 * reader.MAX_CHARACTERS + 8)  # Too many, in any encoding.
    try:
        reader.check_length(len(data) // 4 - 1)
        readings = reader.read_blocks(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError:
        raise Unreadable("The file is not UTF-8 or UTF-16 text: save it as UTF-8.") from None
    for thing, doubts in readings:
        for doubt in doubts:
            click.echo(f'{thing.name}, field "{doubt.field}": {doubt.text}', err=True)
    click.echo(scenes.text(reader.scene_of(readings)).encode(), nl=False)


@click.command()
@click.argument("scene")
@click.option("--runs", type=click.IntRange(1), default=50, show_default=True, metavar="N")
@click.option("--seed", type=int, default=0, show_default=True, help="Fixes the dice.")
@click.option("--compare", is_flag=True, help="Play it with wide turns on, and off.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option("--cores", type=click.IntRange(1, 60), metavar="N", help="[default: all, up to 8]")
@_refusals()
def simulate(
    scene: str, runs: int, seed: int, compare: bool, as_json: bool, cores: int | None
) -> None:
    """Let the tactics play SCENE many times, and say who wins.

    SCENE is a file, - for standard input, or a sample such as street-chase.
    """
    from wideturn import reports, simulation, workers

    game = open_scene(read := _scene(scene))
    for note in mends_of(read):
        click.echo(note, err=True)
    simulation.vet(game)
    so_far = simulation.simulate(game, runs, seed, compare, cores or workers.CORES)
    hidden = not sys.stderr.isatty()
    with click.progressbar(so_far, runs, file=sys.stderr, hidden=hidden) as bar:
        (last,) = deque(bar, maxlen=1)
    click.echo(msgspec.json.encode(last) if as_json else reports.as_text(last))


def _scene(name: str) -> Scene:
    from wideturn.files import scenes
    from wideturn.library.samples import SAMPLES

    if name in SAMPLES and not Path(name).is_file():
        return SAMPLES[name]()
    try:
        with click.open_file(name, "rb") as file:
            return scenes.read(reading.parse(_contents(file)))
    except OSError as error:
        raise Unreadable(f"{name}: {error.strerror}. Samples: {', '.join(SAMPLES)}.") from None


@click.command()
def schema() -> None:
    """Print the JSON Schema of a scene."""
    from wideturn.files import scenes

    click.echo(scenes.schema(), nl=False)


def _contents(file: IO[bytes]) -> bytes:
    data = file.read(MAX_FILE_BYTES + 1)
    check_size(len(data))
    return data


def _job(raw: object, where: str) -> order.Job:
    with _refusals(where):
        job = reading.read(raw, order.Job)
        Board.of(job.scene)
    return job


def _result(job: order.Job) -> object:
    try:
        if is_auto(job.order):
            return resolve_auto(job.scene, job.order, throw)
        return order.resolve_job(job, throw)
    except Refusal as refusal:
        return {"error": {"code": refusal.code, "message": refusal.message}}


COMMANDS = [resolve, simulate, import_map, import_statblock, schema]
