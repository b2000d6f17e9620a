"""Opening the database, and bringing it up to date."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event

FILE_NAME = "wideturn.sqlite3"


def sqlite_url(data_dir: Path) -> URL:
    data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
    return URL.create("sqlite", database=str(data_dir / FILE_NAME))


def connect(url: URL | str) -> Engine:
    engine = create_engine(url, hide_parameters=True)
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _make_durable)
    return engine


def _make_durable(connection: Any, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def migrate(engine: Engine) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", "wideturn.storage:migrations")
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
