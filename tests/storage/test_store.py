import gc
import os
import subprocess
import sys
from contextlib import closing, suppress

import gevent
import pytest
from sqlalchemy.exc import OperationalError

from wideturn.storage import backup, database
from wideturn.storage.pages import Page
from wideturn.storage.store import MB, Conflict, NotSaved, Quota, Store


@pytest.fixture
def store(tmp_path):
    with closing(Store(database.sqlite_url(tmp_path), Quota(storage_mb=1))) as store:
        store.create("1", "CODE", b"state")
        yield store


def test_every_commit_waits_for_the_disk(store, tmp_path):
    with database.connect(database.sqlite_url(tmp_path)).connect() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


@pytest.mark.skipif(sys.platform == "win32", reason="It cannot sync a folder.")
def test_a_backup_and_then_its_name_reach_the_disk(store, tmp_path, monkeypatch):
    copy, synced = tmp_path / "friday" / database.FILE_NAME, []
    copy.parent.mkdir()
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, copy.exists())))
    backup.copy_sqlite(tmp_path / database.FILE_NAME, copy)
    inodes = [path.stat().st_ino for path in (copy, copy.parent, tmp_path)]
    assert synced[:3] == [*zip(inodes, (False, True, True), strict=True)]


def test_a_read_only_database_does_not_open(store, tmp_path):
    with pytest.raises(OperationalError, match="readonly"):
        Store(f"sqlite:///file:{tmp_path / database.FILE_NAME}?mode=ro&uri=true")


def test_a_write_that_fails_is_let_go_without_a_garbage_collection(store, tmp_path):
    with database.connect(database.sqlite_url(tmp_path)).begin() as connection:
        connection.exec_driver_sql("DROP TABLE images")
    data = bytes(1000)
    holders = sys.getrefcount(data)
    gc.disable()
    try:
        with suppress(NotSaved):
            store.append("1", Page(1, "a", b"entry", None), {"map": data})
        store.append("1", Page(1, "a", b"entry", None))
        assert sys.getrefcount(data) == holders
    finally:
        gc.enable()


HISTORY = [Page(n, str(n), b"entry", None) for n in range(1, 1001)]


def test_other_tables_are_written_while_a_long_history_is(store):
    importing = gevent.spawn(store.create, "2", "LONG", b"state", HISTORY)
    while not store.revisions(["2"]):
        gevent.sleep(0)
    store.append("1", Page(1, "a", b"entry", None))
    assert store.table_with_code("LONG") is None
    importing.get()
    assert (store.table_with_code("LONG"), [*store.history("2", 1000)]) == ("2", HISTORY)


def test_a_history_that_fails_half_way_leaves_no_table(store):
    with pytest.raises(NotSaved):
        store.create("2", "LONG", b"state", HISTORY * 2)
    assert (store.count(), store.size("2")) == (1, 0)


def test_a_history_that_a_crash_cut_short_goes_at_the_next_start(store, tmp_path):
    importing = gevent.spawn(store.create, "2", "LONG", b"state", HISTORY)
    while not store.revisions(["2"]):
        gevent.sleep(0)
    importing.kill()
    with closing(Store(database.sqlite_url(tmp_path))) as again:
        assert again.revisions(["1", "2"]) == {"1": 0}


def test_one_bad_write_among_many_fails_alone_and_whole(store):
    def append(revision, command, picture):
        try:
            store.append("1", Page(revision, command, b"entry", None), {picture: b"picture"})
        except Conflict:
            return False
        return True

    writes = [(1, "a", "p"), (1, "b", "q"), (2, "a", "r"), (2, "c", "p"), (2, "d", "s")]
    jobs = [gevent.spawn(append, *write) for write in writes]
    assert [job.get() for job in jobs] == [True, False, False, False, True]
    assert [page.command_id for page in store.pages("1", 0)] == ["a", "d"]
    assert [name for name in "pqrs" if store.picture("1", name)] == ["p", "s"]


def test_a_deleted_table_leaves_nothing_and_takes_no_more(store):
    store.append("1", Page(1, "a", b"entry", b"log"), {"map": b"picture"})
    assert store.revisions(["1", "2"]) == {"1": 1}
    store.delete("1")
    assert (store.revisions(["1"]), store.size("1")) == ({}, 0)
    with pytest.raises(Conflict):
        store.append("1", Page(2, "b", b"entry", None))


def test_storage_that_is_nearly_full_is_kept_for_the_games_under_way(store):
    store.append("1", Page(1, "a", b"entry", None), {"map": bytes(int(0.9 * MB))})
    with pytest.raises(NotSaved, match="1 MB is full"):
        store.create("2", "OTHER", b"state")
    store.append("1", Page(2, "b", b"entry", None))
    store.delete("1")
    store.create("2", "OTHER", b"state")


READERS = """
from gevent import monkey; monkey.patch_all()
import sys, gevent
from wideturn.storage.store import Store

sys.setswitchinterval(0.00005)
for _ in range(20):
    count = Store(sys.argv[1]).count
    print(*gevent.get_hub().threadpool.map(lambda _: count(), range(6)))
"""


def test_threads_can_read_at_once_under_gevent(store, tmp_path):
    command = [sys.executable, "-c", READERS, str(database.sqlite_url(tmp_path))]
    assert subprocess.check_output(command, timeout=30).split() == [b"1"] * 120


@pytest.mark.parametrize("snapshot", [None, b"state"])
def test_a_page_whose_patches_cannot_be_made_is_not_kept(store, snapshot):
    store.append("1", Page(1, "first", b"entry", None))
    with pytest.raises(ZeroDivisionError):
        store.append("1", Page(2, "second", b"faulty", None, snapshot), meanwhile=lambda: 1 / 0)
    assert store.revisions(["1"]) == {"1": 1}
    store.append("1", Page(2, "second", b"sound", None))
    assert [page.entry for page in store.pages("1", 1)] == [b"entry", b"sound"]
