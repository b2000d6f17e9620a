"""Adds the GMs' homes, and rewrites each table's snapshots and history.

A record that is damaged stays as it is.
"""

import logging
import secrets
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import sqlalchemy as sa
from alembic import op
from msgspec.json import decode, encode

from wideturn.storage.format_2.history import Upgrade

revision = "2"
down_revision = "1"

_AT_ONCE = 100
_ROW = "table_id = :table AND revision = :revision"
_RECORDS = sa.text(
    "SELECT revision, entry, log FROM entries WHERE table_id = :table AND revision > :revision "
    f"ORDER BY revision LIMIT {_AT_ONCE}"
)
_SNAPSHOTS = sa.text("SELECT revision FROM snapshots WHERE table_id = :table")
_SNAPSHOT = sa.text(f"SELECT state FROM snapshots WHERE {_ROW}")
_SET_SNAPSHOT = sa.text(f"UPDATE snapshots SET state = :state WHERE {_ROW}")
_SET_ENTRY = sa.text(f"UPDATE entries SET entry = :entry, log = :log WHERE {_ROW}")

_log = logging.getLogger("wideturn.storage")


def upgrade() -> None:
    database = op.get_bind()
    _add_homes(database)
    for table in database.scalars(sa.text("SELECT id FROM tables")).all():
        _upgrade_table(database, table)


def _add_homes(database: sa.Connection) -> None:
    """The tables that there are go to whoever starts the server."""

    def part_of(name: str) -> sa.Column[str]:
        whole = sa.ForeignKey(f"{name}s.id", ondelete="CASCADE")
        return sa.Column(f"{name}_id", sa.String, whole, primary_key=True)

    op.add_column("tables", sa.Column("played", sa.BigInteger))
    op.add_column("tables", sa.Column("deleted", sa.BigInteger))
    homes = op.create_table(
        "homes",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("key", sa.String, nullable=False, unique=True),
        sa.Column("made", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "listings", part_of("home"), part_of("table"), sa.Column("key", sa.String, nullable=False)
    )
    op.create_index("listings_by_table", "listings", ["table_id"])
    op.create_table(
        "kits",
        part_of("home"),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("kit", sa.LargeBinary, nullable=False),
    )
    owner = {"id": "owner", "key": secrets.token_urlsafe(16), "made": int(time.time())}
    database.execute(homes.insert(), owner)
    database.execute(sa.text("INSERT INTO listings SELECT 'owner', id, '' FROM tables"))


def _upgrade_table(database: sa.Connection, table: str) -> None:
    snapshots = set(database.scalars(_SNAPSHOTS, {"table": table}))
    upgrade = Upgrade(_held(database, table))
    _upgrade_snapshot(database, upgrade, table, 0)
    for batch in _batches(database, table):
        rows = []
        for at, entry, log in batch:
            row, old_log = {"table": table, "revision": at, "entry": entry, "log": log}, None
            with _unless_damaged("The log of entry", at, table):
                old_log = decode(log) if log else None
            with _unless_damaged("Entry", at, table):
                row["entry"] = encode(new := upgrade.entry(at, decode(entry), old_log))
                row["log"] = encode(upgrade.log(old_log, new)) if old_log else log
            rows.append(row)
            if at in snapshots:
                _upgrade_snapshot(database, upgrade, table, at)
        database.execute(_SET_ENTRY, rows)


def _upgrade_snapshot(database: sa.Connection, upgrade: Upgrade, table: str, at: int) -> None:
    row = {"table": table, "revision": at}
    state = database.scalar(_SNAPSHOT, row)
    with _unless_damaged("Snapshot", at, table):
        state = zlib.compress(encode(upgrade.snapshot(decode(zlib.decompress(state)))), 1)
    database.execute(_SET_SNAPSHOT, row | {"state": state})


def _batches(database: sa.Connection, table: str) -> Iterator[Any]:
    last = 0
    while rows := database.execute(_RECORDS, {"table": table, "revision": last}).all():
        yield rows
        last = rows[-1].revision


def _held(database: sa.Connection, table: str) -> set[str]:
    """The seats' pieces, by the last entry that changed them. A table starts with no seats."""
    seated = set()
    for batch in _batches(database, table):
        for row in batch:
            with suppress(Exception):  # It is reported in its turn.
                if b'"company":' in row.entry:
                    seats = decode(row.entry)["company"]["seats"]
                    seated = {id for seat in seats for id in seat["pieces"]}
    return seated


@contextmanager
def _unless_damaged(what: str, at: int, table: str) -> Iterator[None]:
    """Damaged bytes can raise anything, and must not keep the other tables from opening."""
    try:
        yield
    except Exception as error:
        _log.warning("%s %s of table %s is damaged, and stays as it is: %r", what, at, table, error)
