"""Trying an encounter, and laying out a map for one."""

import json
import os
from pathlib import Path
from select import select

import msgspec
import pytest
import requests
from playwright.sync_api import expect

from wideturn.library.school import LESSONS
from wideturn.rules.turn.game import new_game
from wideturn.simulation import simulate


def trial(link, key=None, **fields):
    page, own_key = link.split("#")
    url, headers = (
        page.replace("/table/", "/api/tables/"),
        {"Authorization": f"Bearer {key or own_key}"},
    )
    return requests.post(f"{url}/trial", json=fields, headers=headers, stream=True, timeout=30)


def progress(reply):
    return map(json.loads, reply.iter_lines(chunk_size=None))


def children(pid):
    return [*map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]


def test_it_reports_what_the_command_line_would(server):
    scene = LESSONS["reversing"].scene()
    reply = trial(server.table_of(scene), runs=2, seed=5, compare=True)
    *_, expected = simulate(new_game(scene), 2, 5, compare=True)
    assert [*progress(reply)][-1] == {
        "state": "done",
        "reports": json.loads(msgspec.json.encode(expected)),
    }
    assert reply.headers["X-Accel-Buffering"] == "no"


@pytest.mark.parametrize(
    ("sample", "fields", "status", "words"),
    [
        ("blank", {}, 400, "no goal"),
        ("street-chase", {"runs": 501}, 400, "500"),
        ("street-chase", {"key": "guess"}, 403, "does not open"),
    ],
)
def test_a_refusal_names_its_cause(server, sample, fields, status, words):
    reply = trial(server.new_table(sample), **fields)
    assert reply.status_code == status
    assert words in reply.json()["message"]


@pytest.mark.skipif(not Path("/proc/thread-self/children").exists(), reason="Only Linux tells.")
def test_one_polite_child_runs_at_a_time_and_ends_when_its_client_leaves(server):
    first = trial(server.new_table("street-chase"), runs=500)
    assert next(lines := progress(first))["state"] == "running"
    second = progress(trial(server.table_of(LESSONS["reversing"].scene()), runs=1))
    assert (next(second)["state"], next(lines)["state"]) == ("waiting", "running")
    assert [os.getpriority(os.PRIO_PROCESS, pid) for pid in children(server.process.pid)] == [
        min(os.nice(0) + 10, 19)
    ]
    first.close()
    assert [*second][-1]["state"] == "done"
    assert children(server.process.pid) == []


@pytest.mark.skipif(not Path("/proc/thread-self/children").exists(), reason="Only Linux tells.")
def test_a_trials_processes_end_with_a_server_that_is_killed(hasty_server):
    server = hasty_server  # Its own, since other tests need the shared one.
    lines = progress(trial(server.new_table("street-chase"), runs=500))
    next(line for line in lines if line["reports"])
    (child,) = children(server.process.pid)
    handles = [os.pidfd_open(pid) for pid in (child, *children(child))]
    server.process.kill()
    for handle in handles:
        assert select([handle], [], [], 20)[0]
        os.close(handle)


def test_the_gm_lays_out_a_road_and_extends_it(server, person):
    gm = person().open(server.table_of(LESSONS["speeding-up"].scene()))
    gm.press("Map")
    gm.press("Lay out a town or a road")
    gm.fill("Seed: the same number gives the same map", 3)
    gm.press("A country road")
    expect(gm.dialog).to_contain_text("This replaces the painted ground and the objects.")
    gm.pause()
    gm.press("Replace it")
    gm.shows("Wagon", "facing east")
    gm.pause()
    gm.press("Map")
    gm.press("Extend the road")
    expect(gm.page.get_by_role("img", name="The goal, at 126,")).to_be_attached()


def test_cancel_keeps_the_runs_so_far_and_the_table_is_untouched(server, person):
    gm = person().open(server.table_of(LESSONS["reversing"].scene()))
    gm.press("Menu")
    gm.press("Try this encounter")
    gm.fill("Runs", 500)
    gm.press("Try it")
    expect(gm.dialog.get_by_role("columnheader", name="Wide turns off")).to_be_visible(
        timeout=60_000
    )
    gm.press("Cancel")
    expect(gm.button("Try it")).to_be_visible()
    expect(gm.dialog.get_by_role("row", name="Won by Party")).to_contain_text("100%")
    expect(gm.page.locator("main")).to_have_attribute("data-revision", "0")
