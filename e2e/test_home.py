"""A GM's own place: her tables and her shelf, next week and in another browser."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from e2e.hands import paste
from e2e.server import Server
from e2e.services import eventually
from tests.library.blocks import BARGE, TAMSIN
from wideturn.web.way_back import PAGE_NAME

PARTY = ("Brenna", "Odo", "Ysolde", "Pip")
OLD_SHELF = Path(__file__).parents[1] / "tests/storage/fixtures/format-1-shelf.json"
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {
        get() { throw new DOMException("", "SecurityError"); },
    })"""


def hurt(gm, name, amount):
    card = gm.select(name)
    card.get_by_role("spinbutton").first.fill(str(amount))
    gm.press("Damage", card)
    gm.shows(name, "damaged")
    return card


@pytest.mark.nights
def test_a_party_is_set_up_and_next_week_goes_wounded_into_a_second_scene(tmp_path, person):
    with Server(tmp_path) as server:
        gm = person()
        gm.page.goto(link := server.own_link)
        gm.page.wait_for_url(f"{server.url}/")
        gm.press("Blank table")
        gm.open(gm.page.url)
        characters = (TAMSIN.replace("Tamsin Reed", name) for name in PARTY)
        paste(gm, "\n".join([BARGE.replace("Reed Barge", "Otter"), *characters]))
        gm.press("Place them")
        expect(gm.dialog).to_have_count(0)
        for square in [(16, 10), (8, 8)]:
            gm.tap_square(*square)
        gm.press("Undo")  # She is in the hand again.
        expect(gm.piece(PARTY[0])).to_have_count(0)
        for square in [(15, 8), (15, 9), (15, 10), (15, 11)]:
            gm.tap_square(*square)
        expect(gm.piece(PARTY[0])).to_have_count(1)
        hurt(gm, "Brenna", 5)
        card = hurt(gm, "Otter", 40)
        card.get_by_text("Keep on my shelf").click()
        gm.press("As it is now")
        expect(gm.page.get_by_text("Otter is on your shelf")).to_be_visible()
        gm.press("Close the card")
        start = gm.where("Otter")
        gm.press("Initiative")
        gm.press("Give the turn to Otter")
        gm.press("Done", gm.dialog)
        server.load_dice(20)
        gm.drive("Accelerate")
        assert gm.where("Otter") != start
        first_port = server.port

    with Server(tmp_path) as server:
        assert server.port != first_port
        gm = person()
        way_back = server.data_dir / PAGE_NAME
        assert way_back.stat().st_mode & 0o077 == 0
        gm.page.goto(way_back.as_uri())
        expect(gm.page.get_by_role("listitem")).to_contain_text("played today")
        expect(gm.page.get_by_text("Your shelf (6)")).to_be_visible()
        gm.page.get_by_role("link", name="Otter").click()
        players, screen = gm.links()
        ana, tv = person("phone").join(players, "Ana", "Brenna"), person("tv").open(screen)
        gm.press("Menu")
        gm.press("Next scene")
        expect(gm.dialog).to_contain_text("Coming along: Otter")
        gm.press("Harbour ram")
        for one in (gm, ana, tv):
            expect(one.piece("Pip")).to_have_count(1)
            one.shows("Brenna", "damaged")
            one.shows("Otter", "damaged")
            expect(one.page.locator(".board .vehicle")).not_to_have_count(1)
        expect(ana.page.locator(".order")).to_contain_text("Ana")
        gm.press("Undo")
        expect(tv.page.locator(".board .vehicle")).to_have_count(1)

        gm.open(server.new_table("blank"))
        gm.place("Vehicles", re.compile(r"^Otter \d+.1050 hp"), (16, 10))
        gm.shows("Brenna", "damaged")
        assert len(gm.pieces()) == 6
    assert server.errors == ""
    assert link.partition("#")[2] not in server.output


def test_what_the_first_version_left_in_a_browser_moves_to_her_place(server, person):
    def known(name, gm):
        id, key = server.new_table(name).rpartition("/")[2].split("#")
        return {"id": id, "key": key, "name": name, "gm": gm}

    tables = [
        known("sky-chase", True),
        known("blank", False),
        known("blank", True) | {"key": "old"},
    ]
    shelf = json.loads(OLD_SHELF.read_text())
    left = [
        {"name": "tables", "value": json.dumps(tables)},
        {"name": "shelf", "value": json.dumps(shelf)},
    ]
    gm = person(storage_state={"origins": [{"origin": server.url, "localStorage": left}]})
    gm.page.goto(server.url)
    gm.press("Your link")
    link = gm.dialog.get_by_role("textbox").input_value()
    expect(gm.page.locator(".plain-tables li")).to_have_text(
        [re.compile("As a player"), re.compile("only this browser")]
    )

    phone = person("phone").open(server.new_table("chariot-race"))
    phone.page.goto(link)
    phone.press("Yes, it is mine")
    expect(phone.page.locator(".own-tables strong")).to_have_count(2)
    expect(phone.page.get_by_role("link", name="Sky chase")).to_be_visible()
    phone.page.get_by_text("Your shelf").click()
    expect(phone.page.locator(".shelf li")).to_have_text([one["name"] for one in shelf])
    last = shelf[-1]["name"]
    phone.press(f"Take {last} off the shelf")
    expect(phone.page.get_by_text(f"Your shelf ({len(shelf) - 1})")).to_be_visible()
    phone.press(f"Put back {last}")
    expect(phone.page.locator(".shelf li")).to_have_text(
        [one["name"] for one in [shelf[-1], *shelf[:-1]]]
    )


def test_a_visitor_copies_deletes_and_brings_back_even_without_storage(server, person):
    gm = person()
    gm.context.add_init_script(BLOCK_STORAGE)
    gm.page.goto(server.url)
    for sample in ("Sky chase", "Blank table"):
        with gm.page.expect_response("**/api/home/tables"):
            gm.press(sample)
        assert "~" not in gm.page.url
        gm.page.reload()
        gm.press("Menu")
        gm.page.get_by_role("link", name="Front page").click()
        expect(gm.page.get_by_role("link", name=sample)).to_be_visible()
    names = gm.page.locator(".own-tables strong")
    gm.press("Copy Sky chase")
    expect(names).to_have_count(3)
    gm.press("Delete Sky chase")
    gm.press("Delete the table")
    expect(names).to_have_count(2)
    gm.page.reload()
    gm.page.get_by_text("Deleted (1)").click()
    gm.press("Bring back Sky chase")
    gm.page.get_by_role("link", name="Sky chase", exact=True).click()
    expect(gm.piece("Airship")).to_have_count(1)


def test_the_server_opens_her_link_and_keeps_it_out_of_its_output(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.partial; mv {opened}.partial {opened}\n')
    browser.chmod(0o700)
    command = [sys.executable, "-m", "wideturn", "--port", "0", "--data-dir", tmp_path / "data"]
    environment = os.environ | {"BROWSER": str(browser)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            eventually(opened.exists)
            link = Server(tmp_path).own_link
        finally:
            process.terminate()
        assert opened.read_text().strip() == link
        assert link.partition("#")[2] not in process.stdout.read()


def test_an_open_page_comes_back_with_its_table(server, person):
    gm = person()
    with gm.page.expect_response("**/api/home/tables"):
        gm.open(server.new_table())
    headers = {"Authorization": f"Bearer {gm.page.evaluate('JSON.parse(localStorage.home)')}"}
    table = f"{server.url}/api/home/tables/{re.search('table/([0-9a-f]+)', gm.page.url)[1]}"
    assert requests.delete(table, headers=headers).ok
    expect(gm.page.get_by_text("It may have been deleted.")).to_be_visible()
    assert requests.post(f"{table}/restore", headers=headers).ok
    gm.press("Hold course")
    expect(gm.log).to_contain_text("moves")
