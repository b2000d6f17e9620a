"""Cancelling an upload, and lining a map up."""

import pytest

from tests.files.samples import picture, scene, street_map, uvtt
from wideturn.rules.model.obstacle import Wall
from wideturn.table.commands import messages


def line_up(gm, key="gm_key", **map):
    return gm.site.client.put(f"{gm.path}/map", json=map, headers=gm.headers(key))


def test_a_cancelled_upload_stays_cancelled_and_spares_the_next(site):
    gm = site.open(scene())
    assert "kind" not in gm.request("DELETE", "files?upload=1&since=0").json
    first, second = (
        site.post(street_map(), f"{gm.path}/files?upload={name}&since=0", headers=gm.headers())
        for name in (1, 2)
    )
    assert (first.status_code, second.status_code) == (409, 200)
    assert gm.request("DELETE", "files?upload=2&since=0").json["kind"] == "map"


def test_walls_near_a_line_are_put_on_it(site):
    gm = site.open(street_map())
    assert line_up(gm, x=1.05, width=10, height=12).status_code == 200
    assert {x for wall in gm.board.every(Wall) for x, _ in (wall.start, wall.end)} == {5, 7}


@pytest.mark.parametrize(
    ("given", "status"),
    [
        ({"key": "player_key", "width": 20, "height": 24}, 403),
        ({"width": 0, "height": 24}, 400),
        ({"width": 1e-9, "height": 1e-9}, 400),
    ],
)
def test_a_refused_line_up_changes_nothing(site, given, status):
    gm = site.open(street_map())
    before = gm.table.state
    assert (line_up(gm, **given).status_code, gm.table.state) == (status, before)


def test_a_scene_gets_only_its_picture_back_from_the_map_that_it_was_made_on(site):
    gm = site.open(street_map())
    gm.do(messages.Build(messages.Block(x=1, y=3), "masonry_wall"))
    line_up(gm, x=1, width=20, height=24)
    made = gm.export("scene").json
    assert made["objects"][0]["x"] == 1
    for file in (street_map(), picture()):
        again = site.open(made)
        assert again.drop(file).json["picture_only"]
        assert (again.export("scene").json, bool(again.board.setting.map.image)) == (made, True)
    other = site.open(made)
    other.drop(uvtt([[(1, 1), (1, 3)]], image=picture()))
    assert len([*other.board.every(Wall)]) == 1


def test_an_empty_file_is_called_empty(site):
    assert site.post(b"").json["message"] == "The file is empty. Save or download it again."
