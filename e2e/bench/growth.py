"""Ten times the size may cost at most twelve times the time, the memory and the bytes.

A case is given a new server and a size. It sets the stage, and returns the work to be measured,
which in turn returns the bytes that it was sent. Time is the server's processor time, and memory
is how far its peak rises. Both are read from Linux's /proc.
"""

import json
import os
import time
from functools import partial
from pathlib import Path

import requests

from e2e.bench.party import running
from e2e.bench.report import compare
from e2e.client import Client
from e2e.uploads import all_at_once, nested_lists, plain_picture, upload

MOST = 12
NOISE = {"ms": 30, "MB": 5, "KB": 1}
"""A figure below this counts as this, since the ratio of two such would be chance."""


def _sent(replies, status):
    assert {reply.status_code for reply in replies} == {status}, replies[0].text
    return sum(len(reply.content) for reply in replies)


def _ask(gm, method, what, **options):
    url = gm.link.partition("#")[0].replace("/table/", "/api/tables/")
    headers = {"Authorization": f"Bearer {gm.key}"}
    return requests.request(method, f"{url}/{what}", headers=headers, **options)


def _walls(count):
    return {
        "walls": [{"from": divmod(n, 100), "to": (n // 100 + 1, n % 100)} for n in range(count)]
    }


def _played(server, commands):
    gm = Client(server.new_table())
    for n in range(commands):
        if n % 250 == 0:  # One socket may send only so many at once.
            gm.close()
            gm = Client(gm.link)
        gm.do("edit", id="baker", fields={"note": str(n)})
    return gm


def uploads_at_once(server, count):
    files = [plain_picture(2000, 2000)] * count
    upload(server, plain_picture(9, 9))  # Loads libvips.
    return lambda: _sent(all_at_once(server, files), 201)


def picture(server, million_pixels):
    side = round(1000 * (million_pixels / 2) ** 0.5)
    data = plain_picture(2 * side, side)
    upload(server, plain_picture(9, 9))
    return lambda: _sent([upload(server, data)], 201)


def zip_of_lists(server, count):
    data = nested_lists(count)
    return lambda: _sent([upload(server, data)], 400)


def scene_export(server, walls):
    gm = Client(server.table_of(_walls(walls)))
    return lambda: _sent([_ask(gm, "GET", "export/scene")], 200)


def _export_and_import(server, gm):
    file = _ask(gm, "GET", "export/table")
    return _sent([file], 200) + _sent([upload(server, file.content)], 201)


def export_and_import(server, commands):
    return partial(_export_and_import, server, _played(server, commands))


def export_after_a_large_scene(server, commands):
    """The longer history is left out."""
    gm = _played(server, commands)
    gm.reach(_ask(gm, "POST", "files", json=_walls(5100)).json()["revision"])
    gm.do("undo")
    return partial(_export_and_import, server, gm)


def _heard(client, work):
    client.heard.clear()
    work()
    return sum(len(json.dumps(data)) for _, data in client.heard)


def _wagon(id, x, **fields):
    shape = {"facing": "north", "width": 2, "length": 2, "propulsion": ["pushed"], "max_hp": 99}
    return {"id": id, "x": x, "y": 0, "acceleration": 25, "max_speed": 100, **shape, **fields}


def _person(id, x, y, **fields):
    return {"id": id, "x": x, "y": y, "hp": 99, **fields}


def painting(server, squares):
    """The bytes are those of the patches and of the table's export."""
    gm = Client(server.table_of({"vehicles": []}))

    def paint():
        for n in range(squares):
            time.sleep(0.01)  # One socket may send only so many a second.
            gm.do("paint", kind="mud", block={"x": n % 50, "y": n // 50})

    return lambda: _heard(gm, paint) + _sent([_ask(gm, "GET", "export/table")], 200)


def rolling_vehicles(server, count):
    wagons = [_wagon(f"wagon-{n}", 3 * n, speed=50) for n in range(count)]
    scene = {"vehicles": wagons, "creatures": [_person("watcher", 0, 9, initiative=9)]}
    gm = Client(server.table_of(scene))
    return partial(_heard, gm, partial(gm.do, "end_turn"))


def riders_in_a_stop(server, count):
    """The GM types every roll that she is asked for."""
    ship = _wagon("ship", 0, width=10, length=30, speed=30)
    riders = [_person(f"rider-{n}", n % 10, 5 + n // 10, aboard="ship") for n in range(count)]
    gm = Client(server.table_of({"vehicles": [ship], "creatures": riders}))
    gm.do("choose_dice", real=True)

    def stop():
        gm.do("edit", id="ship", fields={"conditions": ["prone"]})
        while gm.view["prompt"]["kind"] == "roll":
            gm.do("answer", value=3)

    return partial(_heard, gm, stop)


def query_among_walls(query, server, feet):
    """About a Turn, up a street with a wall on each side of every square beside it."""
    wagon = _wagon("wagon", 0, speed=feet, max_speed=feet, driver="driver")
    corners = [(x, -y) for x in (*range(-25, 0), *range(3, 28)) for y in range(200)]
    walls = [{"from": (x, y), "to": (x, y - 1)} for x, y in corners]
    scene = {"vehicles": [wagon], "creatures": [_person("driver", 0, 0)], "walls": walls}
    gm = Client(server.table_of(scene))

    def ask():
        reply = gm.ask(query, {"vehicle": "wagon", "action": "turn"})
        assert reply["ok"], reply
        return len(json.dumps(reply))

    return ask


def turns_in_a_crowd(server, count):
    """Fifty of them, so that the time can be measured."""
    crowd = [_person(f"one-{n}", n % 50, n // 50, initiative=n / 10) for n in range(count)]
    gm = Client(server.table_of({"creatures": crowd}))
    return partial(_heard, gm, lambda: [gm.do("end_turn") for _ in range(50)])


CASES = [
    ("squares painted one by one", 200, painting),
    ("driverless vehicles rolling on", 100, rolling_vehicles),
    ("riders in a sudden stop with real dice", 20, riders_in_a_stop),
    ("ft previewed among 10,000 walls", 100, partial(query_among_walls, "preview")),
    ("ft on the cards among 10,000 walls", 100, partial(query_among_walls, "hand")),
    ("creatures with initiative, for 50 turns", 100, turns_in_a_crowd),
    ("uploads at once", 1, uploads_at_once),
    ("million pixels", 40, picture),
    ("nested lists in a ZIP", 10_000_000, zip_of_lists),
    ("walls in a scene's export", 1000, scene_export),
    ("commands exported and imported", 300, export_and_import),
    ("commands before a large scene, exported and imported", 1000, export_after_a_large_scene),
]
"""What grows, the smaller of its two sizes, and the case."""


def _milliseconds(process):
    user, system = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _cost(case, size):
    with running() as server:
        work, process = case(server, size), Path(f"/proc/{server.process.pid}")
        (process / "clear_refs").write_text("5")  # Forgets the peak so far.
        began, memory = _milliseconds(process), server.megabytes()
        sent = work()
        return {
            "ms": _milliseconds(process) - began,
            "MB": server.megabytes("VmHWM") - memory,
            "KB": sent / 1000,
        }


def tenfold():
    for what, size, case in CASES:
        small, large = _cost(case, size), _cost(case, 10 * size)
        for unit, noise in NOISE.items():
            figure, baseline = max(large[unit], noise), max(small[unit], noise)
            yield compare(f"{10 * size:,} {what}", figure, "a tenth", baseline, MOST, unit)
