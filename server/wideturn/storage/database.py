"""Opening the database."""

import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

FILE_NAME = "wideturn.sqlite3"
ADDRESS_NAME = "wideturn.address"
"""Holds the address at which the folder was last served."""
_LOCK_NAME = "wideturn.lock"
_SMALLEST_BYTES = 512


class CannotOpen(Exception):
    """The message is for whoever runs the server."""


def sqlite_url(data_dir: Path) -> URL:
    data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
    return URL.create("sqlite", database=str(data_dir / FILE_NAME))


def postgres_url(text: str) -> URL:
    try:
        url = make_url(text)
        if url.get_backend_name() in ("postgresql", "postgres"):
            return url.set(drivername="postgresql+psycopg")
    except (ArgumentError, ValueError):
        pass
    raise CannotOpen("--database-url looks like postgresql://user:password@host/database.")


def claim(data_dir: Path) -> sqlite3.Connection:
    """Keeps other servers out of a folder until it is closed, or the process ends in any way."""
    lock = sqlite3.connect(data_dir / _LOCK_NAME, timeout=0)
    try:
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        advice = "Use that one, or give this one its own --data-dir."
        raise CannotOpen(f"Another Wideturn is running on {data_dir}. {advice}") from None
    return lock


def require_whole(file: Path) -> None:
    """SQLite would take a file that has lost its contents for a new database."""
    if file.is_file() and file.stat().st_size < _SMALLEST_BYTES:
        raise CannotOpen(
            f"{file} is empty, though it should hold the tables. "
            "Put a backup in its place, or delete it to start with none."
        )


def connect(url: URL | str, patience: float | None = None, **options: Any) -> Engine:
    """`patience` is the seconds that a database server may take over an answer."""
    if make_url(url).get_backend_name() == "sqlite":
        engine = create_engine(url, hide_parameters=True, **options)
        event.listen(engine, "connect", _make_durable)
        return engine
    from wideturn.storage import postgres  # Its driver is an extra.

    return postgres.connect(url, patience, hide_parameters=True, **options)


def _make_durable(connection: Any, _record: object) -> None:
    # Without fullfsync, macOS leaves a commit in the drive's cache.
    for pragma in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def cause_of(error: BaseException) -> str:
    """In one line, and without the query."""
    return str(getattr(error, "orig", error)).partition("\n")[0]
