"""A table that any earlier version has stored opens whole. `fixtures/make.py` tells its story."""

import json
import shutil
from pathlib import Path

import pytest
import requests

from e2e.client import Client
from e2e.server import Server
from tests.storage.fixtures.make import exported
from wideturn.files import scenes
from wideturn.storage.database import FILE_NAME
from wideturn.storage.upgrade import FORMATS


def stored(tmp_path, format):
    file = Path(__file__).parent / f"fixtures/format-{format}.sqlite3"
    server = Server(tmp_path)
    server.data_dir.mkdir()
    shutil.copy(file, server.data_dir / FILE_NAME)
    return server, json.loads(file.with_suffix(".expected").read_text())


@pytest.mark.parametrize("format", FORMATS)
def test_a_stored_table_opens_whole(tmp_path, format):
    server, expected = stored(tmp_path, format)
    with server:
        gm, ann, bo = (
            Client(f"{server.url}/table/{expected['table']}#{key}")
            for key in expected["keys"].values()
        )
        view = gm.view
        assert (view["revision"], view["code"]) == (expected["revision"], expected["code"])
        assert {id: [t["rect"], t["hp"]] for id, t in view["things"].items()} == expected["things"]
        assert view["lines"][-1]["text"] == expected["last_line"]
        assert [(s["name"], s["real_dice"]) for s in view["seats"]] == [
            ("Ann", True),
            ("Bo", False),
        ]
        assert view["things"]["tinker"]["note"] == "A spy"
        assert "tinker" not in bo.view["things"]
        picture = f"/api/tables/{gm.table}/pictures/{view['setting']['map']['image']}"
        assert requests.get(server.url + picture).content.startswith(b"RIFF")

        assert (view["prompt"]["kind"], view["prompt"]["seats"]) == ("path", [ann.view["seat"]])
        gm.reach(ann.do("answer", value={"steps": ["straight"]})["revision"])
        assert gm.view["things"]["wagon"]["y"] < view["things"]["wagon"]["y"]

        first = gm.ask("replay", {"revision": 0})["frame"]
        while gm.view["history"]["undo"]:
            gm.do("undo")
        assert gm.view["setting"] == first["setting"]
        assert gm.view["things"].keys() == first["things"].keys()
        assert gm.view["things"]["wagon"]["rect"] == first["things"]["wagon"]["rect"]
    assert server.errors == ""


@pytest.mark.parametrize("format", [format for format in FORMATS if int(format) > 1])
def test_a_stored_place_has_its_shelf_and_its_encounters_play_on(tmp_path, format):
    server, expected = stored(tmp_path, format)
    with server:
        home = {"Authorization": f"Bearer {expected['home']}"}
        shelf, *pages = (
            requests.get(f"{server.url}/api/home/{part}", headers=home).json()
            for part in ("shelf", "tables", "tables?skip=6")
        )
        shelf, tables = shelf["shelf"], [table for page in pages for table in page["tables"]]
        assert [kit["thing"]["name"] for kit in shelf] == expected["shelf"]
        keys = {table["id"]: table["key"] for table in tables}
        for id, scene in expected["scenes"].items():
            gm = Client(f"{server.url}/table/{id}#{keys[id]}")
            assert scenes.read(exported(server, gm)) == scenes.read(scene)
            gm.play()
            while gm.view["history"]["undo"]:
                gm.do("undo")
            assert gm.view["round"] == 1
    assert server.errors == ""
