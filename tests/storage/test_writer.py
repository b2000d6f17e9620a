import sqlite3
from contextlib import closing
from itertools import chain, repeat

import gevent
import pytest
from gevent import monkey
from sqlalchemy.exc import IntegrityError

from wideturn.storage import database, writer
from wideturn.storage.commit_thread import Commit, CommitThread

thread = monkey.get_original("_thread", "get_ident")


@pytest.fixture
def batches(tmp_path, monkeypatch):
    """One whose commits all count as brief. `rows` are those that another reader finds."""
    monkeypatch.setattr(writer, "_BRIEF", 20)
    with closing(writer.BatchWriter(database.connect(database.sqlite_url(tmp_path)))) as made:
        made.commit(lambda db: db.exec_driver_sql("CREATE TABLE rows (n PRIMARY KEY)"))
        with closing(sqlite3.connect(tmp_path / database.FILE_NAME)) as reader:
            made.rows = lambda: [n for (n,) in reader.execute("SELECT n FROM rows ORDER BY n")]
            yield made


def adding(n, meanwhile=lambda: None):
    return writer.Statement("INSERT INTO rows VALUES (?)", (n,), meanwhile)


def test_the_event_loop_leaves_a_slow_disk_to_a_thread_for_a_while(batches, monkeypatch):
    monkeypatch.setattr(writer, "_BRIEF", 0)
    begin, handed = CommitThread.begin, []
    monkeypatch.setattr(CommitThread, "begin", lambda *a: handed.append(1) or begin(*a))
    commits = [  # When it begins, its seconds, and whether the loop leaves it to a thread.
        *((1, 0.0005, False), (2, 0.02, False)),
        *((3, 0.0005, True), (5, 0.0005, False)),
    ]
    for n, (began, seconds, threaded) in enumerate(commits):
        clock = chain([began] * 3, repeat(began + seconds))
        monkeypatch.setattr(writer, "monotonic", clock.__next__)
        monkeypatch.setattr(batches, "_ended", 0)
        threads, handed[:] = [], []
        batches.commit(adding(n, lambda seen=threads: seen.append(thread())), True)
        assert (threads, any(handed), batches.rows()) == ([thread()], threaded, [*range(n + 1)])


def test_a_direct_commit_never_stores_a_write_whose_work_fails(batches):
    batches._ended = 0
    with pytest.raises(ZeroDivisionError):
        batches.commit(adding(0, lambda: 1 / 0), True)
    assert batches.rows() == []


def test_the_event_loop_goes_on_while_another_program_holds_the_lock(batches, tmp_path):
    with closing(sqlite3.connect(tmp_path / database.FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = [gevent.spawn(batches.commit, adding(n), True) for n in range(3)]
        gevent.idle()
        assert not any(one.ready() for one in writing)
    gevent.joinall(writing, raise_error=True)
    assert batches.rows() == [0, 1, 2]


def test_those_that_come_together_share_a_commit_however_slow_the_disk(batches, monkeypatch):
    succeeded, begin, commits = Commit.succeeded, CommitThread.begin, []
    slow = lambda self, seconds=None: None if seconds else succeeded(self)  # noqa: E731
    monkeypatch.setattr(Commit, "succeeded", slow)
    monkeypatch.setattr(CommitThread, "begin", lambda *a: commits.append(1) or begin(*a))
    writing = [gevent.spawn(batches.commit, adding(n), True) for n in range(5)]
    gevent.joinall(writing, raise_error=True)
    assert (batches.rows(), len(commits)) == ([0, 1, 2, 3, 4], 1)


def test_a_statement_that_fails_takes_no_other_with_it(batches):
    def refused():
        with pytest.raises(IntegrityError):
            batches.commit(adding(0), True)

    first = gevent.spawn(batches.commit, adding(0), False)
    later = gevent.spawn(batches.commit, adding(1), True), gevent.spawn(refused)
    gevent.joinall([first, *later], raise_error=True)
    assert batches.rows() == [0, 1]


def test_a_commit_that_fails_on_the_disk_is_not_reported_as_saved(batches):
    late = "CREATE TABLE late (n REFERENCES rows DEFERRABLE INITIALLY DEFERRED)"
    batches.commit(lambda db: db.exec_driver_sql(late))
    with pytest.raises(IntegrityError):
        batches.commit(writer.Statement("INSERT INTO late VALUES (?)", (7,)), True)
    batches.commit(adding(1), True)
    assert batches.rows() == [1]
