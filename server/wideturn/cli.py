"""The `wideturn` command."""

import gc
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from platformdirs import user_data_path

from wideturn import cli_files, cli_tables

F = TypeVar("F", bound=Callable[..., Any])

_FOLDER = click.Path(file_okay=False, path_type=Path)


def _setting(name: str, help: str, **more: Any) -> Callable[[F], F]:
    """An option that the environment can give too: --data-dir as WIDETURN_DATA_DIR."""
    variable = f"WIDETURN_{name.replace('-', '_').upper()}"
    return click.option(f"--{name}", envvar=variable, help=help, show_default=True, **more)


def _limit(name: str, default: int, help: str) -> Callable[[F], F]:
    return _setting(f"max-{name}", help, type=click.IntRange(1), metavar="N", default=default)


@click.group(
    invoke_without_command=True,
    commands=cli_files.COMMANDS,
    epilog="The environment can set these too: --data-dir is WIDETURN_DATA_DIR, and so on.",
)
@_setting("port", "0 picks a free one.", type=click.IntRange(0, 65535), default=8000)
@_setting(
    "data-dir",
    "Where tables are stored.",
    type=_FOLDER,
    default=user_data_path("wideturn", appauthor=False),
)
@_setting("no-browser", "Do not open the browser.", is_flag=True)
@_setting("lan", "Let the local network in, not just this computer.", is_flag=True)
@_setting("public-url", "The address of a reverse proxy in front.", metavar="URL")
@_setting("database-url", "PostgreSQL, instead of the data folder.", metavar="URL")
@_setting("redis-url", "Links the processes that share that database.", metavar="URL")
@_limit("tables", 10_000, "Tables in storage.")
@_limit("table-mb", 500, "One table's history and pictures.")
@_limit("storage-mb", 10_000, "All tables together.")
@_limit("connections", 5000, "Sockets of this process.")
@_limit("connections-per-address", 1500, "Those from one sender.")
@click.version_option(package_name="wideturn")
@click.pass_context
def main(context: click.Context, /, **settings: Any) -> None:
    """Start a server, and open it in the browser."""
    if context.invoked_subcommand:
        return
    gc.disable()  # Loading makes no garbage. The server turns it on again.
    # The server's libraries must load after this, and the other commands need none of them.
    from gevent import monkey

    monkey.patch_all()
    from wideturn.storage.database import CannotOpen
    from wideturn.web.server import Settings, serve

    try:
        serve(Settings(**settings))
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None


main.add_command(cli_tables.tables)


@main.command()
@click.argument("folder", type=_FOLDER)
@click.option("--data-dir", type=_FOLDER, help="Where tables are stored, if not the usual place.")
@click.pass_context
def backup(context: click.Context, folder: Path, data_dir: Path | None) -> None:
    """Copy every table, map and shelf into FOLDER, also while the server runs.

    The copy is a data folder: `wideturn --data-dir FOLDER` serves it.
    """
    from wideturn.storage.backup import copy_sqlite
    from wideturn.storage.database import FILE_NAME, CannotOpen, require_whole

    settings = context.find_root().params
    if settings["database_url"] and not data_dir:
        raise click.ClickException("These tables are in PostgreSQL. Copy them with pg_dump.")
    source, target = (data_dir or settings["data_dir"]) / FILE_NAME, folder / FILE_NAME
    if not source.is_file():
        raise click.ClickException(f"There are no tables in {source.parent}. See --data-dir.")
    if any(folder.glob(f"{FILE_NAME}*")):
        raise click.ClickException(f"{folder} holds tables already. Name a new folder.")
    try:
        require_whole(source)
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        copy_sqlite(source, target)
    except (CannotOpen, OSError, sqlite3.Error) as error:
        raise click.ClickException(f"No backup was made: {error}") from None
    click.echo(f"Every table is copied to {folder}.")
