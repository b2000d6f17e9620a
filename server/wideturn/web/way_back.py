"""The way to her own link for one whose server prints to a log, which must not hold the link."""

import os
from html import escape
from pathlib import Path

PAGE_NAME = "your-tables.html"


def leave_page(data_dir: Path, link: str) -> Path:
    """A page that leads to `link`. Being able to read it proves that the data folder is hers."""
    page, to = data_dir.absolute() / PAGE_NAME, escape(link)
    page.unlink(missing_ok=True)  # An old file would keep its permissions.
    with open(page, "x", encoding="utf-8", opener=_for_her_alone) as file:
        file.write(
            '<!doctype html><html lang="en"><meta charset="utf-8"><title>Your tables</title>\n'
            f'<meta http-equiv="refresh" content="0; url={to}">\n'
            f'<p><a href="{to}">Your tables</a>. Whoever has this file can open them.</p>\n'
        )
    return page


def _for_her_alone(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
