"""A table whose stored bytes have changed under it."""

import sqlite3
from contextlib import closing

import pytest

from tests.files.conftest import Site
from tests.files.samples import scene
from wideturn.table.commands import messages
from wideturn.web.files import NOTE

_COLUMNS = {"snapshots": "state", "entries": "entry"}


@pytest.fixture
def gm(tmp_path, monkeypatch):
    """At revision 5, with snapshots of revisions 0, 2 and 4."""
    monkeypatch.setattr("wideturn.table.table.SNAPSHOT_EVERY", 2)
    site = Site(tmp_path)
    gm = site.open(scene())
    for _ in range(5):
        gm.do(messages.Harm("wagon", 1))
    yield gm
    site.store.close()


@pytest.fixture
def restart(tmp_path):
    """Flips one bit in each of some rows, and gives a server that has not read them yet."""
    sites = []

    def restart(rows, revisions, at):
        column = _COLUMNS[rows]
        with closing(sqlite3.connect(tmp_path / "tables.db")) as database, database:
            for revision in revisions:
                row = f"WHERE revision = {revision}"
                data = bytearray(
                    database.execute(f"SELECT {column} FROM {rows} {row}").fetchone()[0]
                )
                data[at] ^= 1
                database.execute(f"UPDATE {rows} SET {column} = ? {row}", [bytes(data)])
        sites.append(Site(tmp_path))
        return sites[-1]

    yield restart
    for site in sites:
        site.store.close()


@pytest.mark.parametrize("at", [0, 100, -1])
@pytest.mark.parametrize("revisions", [[4], [2, 4]])
def test_an_older_snapshot_serves(gm, restart, revisions, at):
    again = restart("snapshots", revisions, at).gm(gm.table.id)
    assert again.table.state == gm.table.state
    assert again.do(messages.Undo()).revision == 6


def test_a_table_whose_start_is_damaged_is_exported_as_it_stands(gm, restart):
    site = restart("snapshots", [0], 100)
    reply = site.gm(gm.table.id).export("table")
    assert "history is damaged" in reply.headers[NOTE]
    assert site.open(reply.data).table.state.game == gm.table.state.game


@pytest.mark.parametrize("damage", [("snapshots", [0, 2, 4], -20), ("entries", [5], 0)])
def test_a_table_that_cannot_be_loaded_says_so_and_only_its_gm_deletes_it(gm, restart, damage):
    site = restart(*damage)
    assert "is damaged" in site.client.get(gm.path, headers=gm.headers()).json["message"]
    for headers in ({}, gm.headers("player_key")):
        assert site.client.delete(gm.path, headers=headers).status_code == 403
    assert site.client.delete(gm.path, headers=gm.headers()).status_code == 200
    assert site.store.count() == 0


def test_a_key_that_was_taken_back_deletes_no_damaged_table(gm, restart):
    old = gm.headers()
    gm.do(messages.Harm("wagon", 1))
    gm.do(messages.RenewLinks(gm=True))
    site = restart("entries", [7], 0)
    assert site.client.delete(gm.path, headers=old).status_code == 403
    assert site.client.delete(gm.path, headers=gm.headers()).status_code == 200
