"""Bringing a database to today's format."""

from sqlalchemy import Connection, Engine, insert, inspect, select

from wideturn.storage import backup, homes, schema
from wideturn.storage.database import CannotOpen

FORMATS = ("1", "2", "3")
"""The revisions in `migrations/`, oldest first. Alembic is slow to load, so it is not asked."""
MIGRATIONS = "wideturn.storage:migrations"


def upgrade(engine: Engine) -> None:
    """All or nothing, and one process at a time."""
    sqlite = engine.dialect.name == "sqlite"
    with engine.begin() as connection:
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if sqlite else "SELECT pg_advisory_xact_lock(hashtext('wideturn'))"
        )
        found = _format(connection)
        if found is None:
            schema.metadata.create_all(connection, checkfirst=False)
            connection.execute(insert(schema.version).values(version_num=FORMATS[-1]))
            connection.execute(insert(schema.homes).values(homes.new_row(homes.OWNER)))
        elif found not in FORMATS:
            raise CannotOpen(
                f"These tables were stored by a newer Wideturn (format {found}; this one reads "
                f"up to {FORMATS[-1]}). They were left untouched. Upgrade Wideturn to open them."
            )
        elif found != FORMATS[-1]:
            backup.set_aside(connection, found)
            migrate(connection)
    if sqlite:
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")


def require_current(engine: Engine) -> None:
    with engine.connect() as connection:
        if _format(connection) != FORMATS[-1]:
            advice = "Stop any server that uses it, and start this Wideturn on it once."
            raise CannotOpen(f"The database is not in this version's format. {advice}")


def _format(connection: Connection) -> str | None:
    if inspect(connection).has_table(schema.version.name):
        return connection.scalar(select(schema.version))
    return None


def migrate(connection: Connection, to: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", MIGRATIONS)
    command.upgrade(config, to)
