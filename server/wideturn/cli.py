"""The `wideturn` command."""

from pathlib import Path

import click
from platformdirs import user_data_path

from wideturn import cli_files


@click.group(invoke_without_command=True, commands=cli_files.COMMANDS)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_data_path("wideturn", appauthor=False),
    show_default=True,
    help="Where tables are stored.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--lan", is_flag=True, help="Let the local network in, not just this computer.")
@click.option("--public-url", metavar="URL", help="The address of a reverse proxy in front.")
@click.version_option(package_name="wideturn")
@click.pass_context
def main(
    context: click.Context,
    port: int,
    data_dir: Path,
    no_browser: bool,
    lan: bool,
    public_url: str | None,
) -> None:
    """Start a server for the Pathfinder vehicle rules, and open it in the browser."""
    if context.invoked_subcommand:
        return
    # The server's libraries must load after this, and the other commands need none of them.
    from gevent import monkey

    monkey.patch_all()
    from wideturn.web.server import CannotServe, serve

    try:
        serve(port=port, data_dir=data_dir, browser=not no_browser, lan=lan, public_url=public_url)
    except CannotServe as error:
        raise click.ClickException(str(error)) from None
