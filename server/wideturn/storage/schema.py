"""The database as it is today. `migrations/` holds the way here from every earlier one."""

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    UniqueConstraint,
)

metadata = MetaData()


def _table_id() -> Column[str]:
    return Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


tables = Table(
    "tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("code", String, nullable=False, unique=True),
    # Moments are seconds since 1970.
    Column("played", BigInteger),
    Column("deleted", BigInteger),
)

snapshots = Table(
    "snapshots",
    metadata,
    _table_id(),
    Column("revision", Integer, primary_key=True),
    Column("state", LargeBinary, nullable=False),
)

# The keys refuse a second writer of the same revision, and a command that was already run.
entries = Table(
    "entries",
    metadata,
    _table_id(),
    Column("revision", Integer, primary_key=True),
    Column("command_id", String, nullable=False),
    Column("entry", LargeBinary, nullable=False),
    Column("log", LargeBinary),
    UniqueConstraint("table_id", "command_id"),
)

images = Table(
    "images",
    metadata,
    _table_id(),
    Column("name", String, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

homes = Table(
    "homes",
    metadata,
    Column("id", String, primary_key=True),
    Column("key", String, nullable=False, unique=True),
    Column("made", BigInteger, nullable=False),
)


def _home_id() -> Column[str]:
    return Column("home_id", String, ForeignKey("homes.id", ondelete="CASCADE"), primary_key=True)


listings = Table(
    "listings",
    metadata,
    _home_id(),
    _table_id(),
    Column("key", String, nullable=False),
    Index("listings_by_table", "table_id"),
)

kits = Table(
    "kits",
    metadata,
    _home_id(),
    Column("id", String, primary_key=True),
    Column("place", Integer, nullable=False),
    Column("kit", LargeBinary, nullable=False),
)

version = Table("alembic_version", metadata, Column("version_num", String(32), primary_key=True))
