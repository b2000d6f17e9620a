"""What uploads take of a real server's memory, and give back."""

import base64
import sys

import pytest
import requests

from e2e.server import Server
from e2e.services import eventually
from e2e.uploads import all_at_once, nested_lists, plain_picture, upload
from tests.files.samples import picture, uvtt

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It asks Linux's /proc.")
MB = 2**20


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as server:
        assert upload(server, picture()).ok  # Loads libvips.
        yield server
    assert server.errors == ""


def test_a_town_of_400_million_pixels_opens(server):
    assert upload(server, plain_picture(28_160, 14_336, ".jpg")).status_code == 201
    assert server.megabytes("VmHWM") < 600


def test_many_uploads_at_once_take_the_memory_of_one(server):
    data = plain_picture(2500, 2500)
    upload(server, data)
    one = server.megabytes("VmHWM")
    assert [reply.status_code for reply in all_at_once(server, [data] * 6)] == [201] * 6
    assert server.megabytes("VmHWM") < 1.3 * one


def test_a_refused_upload_leaves_nothing_held(server):
    before, filler = server.megabytes(), base64.b64encode(bytes(40 * MB))
    for data in (
        b'{"vehicles": 7, "name": "%s"}' % filler,
        b'{"name": "%s' % filler,
        b"PK\3\4" + filler,
        uvtt(image=picture()[:200] + filler),
        plain_picture(4000, 4000)[:-2000],
        nested_lists(1_000_000),
        nested_lists(20_000_000),
    ):
        assert upload(server, data).status_code == 400
        eventually(lambda: server.megabytes() < before + 25)


@pytest.mark.parametrize("room", [MB, 8 * MB], ids=["for the upload", "for its table"])
def test_an_upload_with_no_room_on_disk_is_not_saved(server, room):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    note = "n" * 900  # So the file has 7 MB, and its step in the history more.
    walls = [{"from": [x, 0], "to": [x, 1], "note": note} for x in range(7500)]
    before = server.megabytes()
    table, _, key = server.new_table().removeprefix(f"{server.url}/table/").partition("#")

    def drop():
        headers = {"Authorization": f"Bearer {key}"}
        url = f"{server.url}/api/tables/{table}/files"
        return requests.post(url, json={"walls": walls}, headers=headers)

    prlimit(server.process.pid, RLIMIT_FSIZE, (room - MB // 2, RLIM_INFINITY))
    for _ in range(3):
        reply = drop()
        assert (reply.status_code, reply.json()["code"]) == (503, "not_saved")
    eventually(lambda: server.megabytes() < before + 50)
    prlimit(server.process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
    assert drop().ok
