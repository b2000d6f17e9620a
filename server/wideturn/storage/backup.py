"""Copies of a database that may be in use."""

import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Connection, inspect


def copy_sqlite(source: Path, target: Path) -> None:
    """One consistent moment of it. The target appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)  # It holds every table's links.
    try:
        with closing(sqlite3.connect(source)) as database:
            database.execute("VACUUM INTO ?", (str(partial),))
        _sync(partial, os.O_RDWR)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    # A name is safe once the folder that holds it is, and any of these folders may be new.
    for folder in target.resolve().parents:
        with suppress(OSError):  # Windows and some shares cannot sync a folder.
            _sync(folder, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # There, that reaches only the drive's cache.
            import fcntl

            with suppress(OSError):  # Shares do not have it.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def set_aside(connection: Connection, version: str) -> None:
    """Before a migration: beside SQLite's file, or in a schema of its own in PostgreSQL."""
    if connection.dialect.name == "sqlite":
        file = Path(connection.engine.url.database or "")
        copy_sqlite(file, file.with_stem(f"{file.stem}-format-{version}"))
        return
    quote = connection.dialect.identifier_preparer.quote
    schema = quote(f"wideturn_format_{version}")
    connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
    for name in map(quote, inspect(connection).get_table_names()):
        connection.exec_driver_sql(f"CREATE TABLE {schema}.{name} AS TABLE {name}")
