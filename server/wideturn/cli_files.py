"""The commands that work on files, with no server."""

import sys
from typing import BinaryIO

import click
import msgspec

from wideturn.files.limits import MAX_FILE_BYTES, MAX_ORDER_VALUES, check_size
from wideturn.rules import resolve as order
from wideturn.rules.model import reading
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.table.dice import throw
from wideturn.tactics.orders import is_auto, resolve_auto


class Unreadable(click.ClickException):
    exit_code = 2


@click.command()
@click.argument("file", type=click.File("rb"))
def resolve(file: BinaryIO) -> None:
    """Play the orders in FILE (- for standard input) and print the results as JSON.

    Exits with 1 if an order was refused, and with 2 if the file could not be read.
    """
    try:
        raw = reading.parse(_contents(file), MAX_ORDER_VALUES)
    except Refusal as refusal:
        raise Unreadable(refusal.message) from None
    several = isinstance(raw, list)
    jobs = [
        _job(item, f"Item {n}: " * several) for n, item in enumerate(raw if several else [raw], 1)
    ]
    results = [_result(job) for job in jobs]
    click.echo(msgspec.json.encode(results if several else results[0]))
    sys.exit(any(isinstance(result, dict) for result in results))


@click.command("import-map")
@click.argument("file", type=click.File("rb"))
def import_map(file: BinaryIO) -> None:
    """Print the Universal VTT map in FILE as a scene, with its size, walls and doors."""
    from wideturn.files import scenes, uvtt

    try:
        map = uvtt.read(reading.parse(_contents(file)))
        scene = map.scene()
    except Refusal as refusal:
        raise Unreadable(refusal.message) from None
    for note in map.notes():
        click.echo(note, err=True)
    click.echo(scenes.text(scene), nl=False)


@click.command()
def schema() -> None:
    """Print the JSON Schema of a scene."""
    from wideturn.files import scenes

    click.echo(scenes.schema(), nl=False)


def _contents(file: BinaryIO) -> bytes:
    data = file.read(MAX_FILE_BYTES + 1)
    check_size(len(data))
    return data


def _job(raw: object, where: str) -> order.Job:
    try:
        job = reading.read(raw, order.Job)
        Board.of(job.scene)
    except Refusal as refusal:
        raise Unreadable(where + refusal.message) from None
    return job


def _result(job: order.Job) -> object:
    try:
        if is_auto(job.order):
            return resolve_auto(job.scene, job.order, throw)
        return order.resolve_job(job, throw)
    except Refusal as refusal:
        return {"error": {"code": refusal.code, "message": refusal.message}}


COMMANDS = [resolve, import_map, schema]
