"""A picture of one's own on a token."""

import base64
import json

import pytest
import pyvips
import requests
from playwright.sync_api import expect

from e2e.axe import violations
from e2e.client import Client
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.scene import Scene
from wideturn.table.commands.portraits import MOST_FOR_A_SEAT

SCENE = Scene(
    creatures=(
        Creature(id="ada", name="Ada", x=3, y=3, hp=9, initiative=9),
        Creature(id="imp", name="Imp", kind="devil", x=6, y=3, hp=9, initiative=5, npc=True),
    )
)
_CARRIED = """(base64) => {
    const carried = new DataTransfer();
    const bytes = Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
    carried.items.add(new File([bytes], "face.png", { type: "image/png" }));
    return carried;
}"""


def picture(width, height):
    return pyvips.Image.gaussnoise(width, height).cast("uchar").pngsave_buffer()


class Table:
    def __init__(self, server):
        self.server, self.link = server, server.table_of(SCENE)
        self.gm = Client(self.link)
        self.seat = self.gm.seat("Ann", "ada")
        self.url = f"{server.url}/api/tables/{self.gm.table}"

    def call(self, method, path, link=None, **more):
        key = (link or self.link).partition("#")[2]
        headers = {"Authorization": f"Bearer {key}"}
        return requests.request(method, f"{self.url}/{path}", headers=headers, **more)

    def put(self, id, data, link=None):
        return self.call("PUT", f"portraits?id={id}", link, data=data)

    def fetch(self, thing):
        return requests.get(f"{self.url}/portraits/{thing['portrait_name']}")


@pytest.fixture
def table(server):
    return Table(server)


def test_it_is_shrunk_and_secret_while_the_piece_is_hidden(table):
    table.put("imp", picture(900, 1400))
    seen = Client(table.seat).view["things"]["imp"]
    image = pyvips.Image.new_from_buffer(table.fetch(seen).content, "")
    assert (image.width, image.height, "portrait" in seen) == (160, 160, False)

    table.gm.reach(table.gm.ask("here")["revision"])
    table.gm.reach(table.gm.do("edit", id="imp", fields={"hidden": True})["revision"])
    assert table.fetch(seen).status_code == 404
    assert table.fetch(table.gm.view["things"]["imp"]).ok
    hidden, absent = (table.put(id, picture(9, 9), table.seat).json() for id in ("imp", "nobody"))
    assert hidden == absent


def test_it_is_kept_in_both_exports(table, server):
    table.put("ada", picture(300, 300))
    [ada, _] = json.loads(table.call("GET", "export/scene").content)["creatures"]
    for kind in ("scene", "table"):
        file = table.call("GET", f"export/{kind}").content
        link = requests.post(f"{server.url}/api/files", data=file).json()["link"]
        [copy] = Client(server.url + link).ask("whole", {"ids": ["ada"]})["things"]
        assert copy["portrait"] == ada["portrait"]


def test_bad_pictures_are_refused_and_a_seat_has_a_quota(table):
    def problem(data, id="ada"):
        return table.put(id, data, table.seat).json().get("message")

    assert "not a PNG" in problem(b"<svg/>")
    assert "cut short" in problem(picture(300, 300)[:200])
    assert "too long and thin" in problem(picture(3000, 10))
    assert "too many" in problem(pyvips.Image.black(20_001, 1001).pngsave_buffer())
    assert "not yours" in problem(picture(9, 9), "imp")
    assert [problem(picture(9, 9)) for _ in range(MOST_FOR_A_SEAT)] == [None] * MOST_FOR_A_SEAT
    assert "Ask the GM" in problem(picture(9, 9))
    assert table.call("DELETE", "portraits?id=ada", table.seat).ok
    assert table.put("ada", picture(9, 9)).ok
    large = base64.b64encode(pyvips.Image.black(4000, 4000).webpsave_buffer()[:900]).decode()
    table.gm.reach(table.gm.ask("here")["revision"])
    reply = table.gm.attempt(
        "edit", id="ada", fields={"portrait": f"data:image/webp;base64,{large}"}
    )
    assert "not as Wideturn saves it" in str(reply)


def test_it_is_picked_on_a_phone_or_dropped_on_a_token_and_kept_on_the_shelf(table, person):
    gm, ann = person().open(table.link), person("phone").open(table.seat)
    ann.press("Change the picture", ann.select("Ada"))
    assert violations(ann.page) == []
    with ann.page.expect_file_chooser() as chooser:
        ann.press("Pick a picture")
    chooser.value.set_files(
        {"name": "me.png", "mimeType": "image/png", "buffer": picture(400, 600)}
    )
    expect(gm.piece("Ada").locator("image")).to_have_count(1)

    carried = gm.page.evaluate_handle(_CARRIED, base64.b64encode(picture(200, 200)).decode())
    gm.piece("Imp").dispatch_event("drop", {"dataTransfer": carried})
    expect(ann.page.locator(".order image")).to_have_count(2)
    expect(gm.dialog).to_have_count(0)

    gm.select("Imp").get_by_text("Keep on my shelf").click()
    gm.press("As new")
    gm.press("Creatures")
    kept = gm.page.get_by_role("region", name="Creatures").get_by_role("button", name="Imp")
    expect(kept.locator('image[href^="data:image/webp"]')).to_have_count(1)
