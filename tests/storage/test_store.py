import subprocess
import sys
from contextlib import closing

import gevent
import pytest

from wideturn.storage import database
from wideturn.storage.store import MB, Conflict, NotSaved, Page, Quota, Store


@pytest.fixture
def store(tmp_path):
    with closing(Store(database.sqlite_url(tmp_path), Quota(storage_mb=1))) as store:
        store.create("1", "CODE", b"state")
        yield store


def test_every_commit_waits_for_the_disk(store, tmp_path):
    with database.connect(database.sqlite_url(tmp_path)).connect() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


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
