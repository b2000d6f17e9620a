"""`wideturn tables`: the way back to every table, for whoever has the data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

if TYPE_CHECKING:
    from wideturn.storage.store import Store


@click.command()
@click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where tables are stored, if not the usual place.",
)
@click.pass_context
def tables(context: click.Context, data_dir: Path | None) -> None:
    """Print your own link and every table's GM link, also while the server runs."""
    from sqlalchemy.exc import DatabaseError

    from wideturn.storage import database
    from wideturn.storage.store import Unavailable

    root = context.find_root()
    settings: dict[str, Any] = root.params.copy()
    settings |= {"data_dir": data_dir, "database_url": None} if data_dir else {}
    base = settings["public_url"] or f"http://127.0.0.1:{settings['port']}"
    usual_port = root.get_parameter_source("port") is ParameterSource.DEFAULT
    if usual_port and not (settings["public_url"] or settings["database_url"]):
        with suppress(OSError):
            base = (settings["data_dir"] / database.ADDRESS_NAME).read_text().strip() or base
    try:
        with ExitStack() as cleanup:
            lines = [*_lines(_store(settings, cleanup), base.rstrip("/"))]
    except (
        database.CannotOpen,
        Unavailable,
        DatabaseError,
        sqlite3.Error,
        PermissionError,
    ) as error:
        raise click.ClickException(database.cause_of(error)) from None
    except ModuleNotFoundError as error:
        raise click.ClickException(f"{error}: install Wideturn with its [cluster] extra.") from None
    click.echo("\n".join(lines))


def _store(settings: dict[str, Any], cleanup: ExitStack) -> "Store":
    """An older format is upgraded only if no server can be using it."""
    from wideturn.storage import database
    from wideturn.storage.store import Store

    folder, alone = settings["data_dir"], False
    if settings["database_url"]:
        url = database.postgres_url(settings["database_url"])
    elif (folder / database.FILE_NAME).is_file():
        url = database.sqlite_url(folder)
        with suppress(database.CannotOpen):
            alone = bool(cleanup.enter_context(closing(database.claim(folder))))
    else:
        raise click.ClickException(f"There are no tables in {folder}. See --data-dir.")
    return cleanup.enter_context(closing(Store(url, looking=not alone)))


def _lines(store: "Store", base: str) -> Iterator[str]:
    from wideturn.home.home import link
    from wideturn.home.tables import read_state
    from wideturn.storage.homes import OWNER

    yield f"Your tables and your shelf: {base}{link(store.homes.key(OWNER))}"
    for id, played in store.every_table():
        if (state := read_state(store, id)) is None:
            yield f"\nTable {id} is damaged."
        elif not state.game.clock.lesson:
            # Anyone may have named it, and a terminal obeys control characters.
            name = "".join(char if char.isprintable() else " " for char in state.roster.name)
            when = (
                f", last played {datetime.fromtimestamp(played):%Y-%m-%d %H:%M}" if played else ""
            )
            yield f"\n{name} (round {state.game.clock.round}{when})"
            yield f"{base}/table/{id}#{state.roster.gm_key}"
