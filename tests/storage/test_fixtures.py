"""A table that any earlier version has stored opens whole. `fixtures/make.py` tells its story."""

import json
import shutil
from pathlib import Path

import pytest
import requests

from e2e.client import Client
from e2e.server import Server
from wideturn.storage.database import FILE_NAME
from wideturn.storage.upgrade import FORMATS


@pytest.mark.parametrize("format", FORMATS)
def test_a_stored_table_opens_whole(tmp_path, format):
    file = Path(__file__).parent / f"fixtures/format-{format}.sqlite3"
    expected, server = json.loads(file.with_suffix(".expected").read_text()), Server(tmp_path)
    server.data_dir.mkdir()
    shutil.copy(file, server.data_dir / FILE_NAME)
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
