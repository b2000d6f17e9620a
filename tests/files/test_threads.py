"""Who waits for whom, among uploads, exports and play."""

import threading

import gevent
import pytest

from tests.files.samples import scene
from wideturn.files import exporting, opening
from wideturn.table.commands import messages


def test_uploads_queue_and_hold_up_no_play_and_no_export(site, monkeypatch):
    gm, read, begun, may_end = site.open(scene()), opening.read, [], threading.Event()

    def slowly(file):
        begun.append(file)
        assert may_end.wait(20)
        return read(file)

    monkeypatch.setattr(opening, "read", slowly)
    uploads = [gevent.spawn(site.post, scene()) for _ in range(8)]
    while not begun:
        gevent.sleep(0)
    gm.do(messages.Harm("wagon", 1))
    assert [gm.export(what).status_code for what in ("table", "scene", "log")] == [200] * 3
    assert len(begun) == 1
    may_end.set()
    assert [upload.get().status_code for upload in uploads] == [201] * 8


@pytest.mark.parametrize(
    ("what", "work"), [("scene", "scene"), ("log", "log"), ("table", "whole_table")]
)
def test_no_export_runs_on_the_event_loop(site, monkeypatch, what, work):
    real, threads = getattr(exporting, work), []
    monkeypatch.setattr(
        exporting, work, lambda *given: threads.append(threading.get_ident()) or real(*given)
    )
    assert site.open(scene()).export(what).status_code == 200
    assert threads not in ([], [threading.get_ident()])
