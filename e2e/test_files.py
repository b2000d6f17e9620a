"""A GM brings her own maps and scenes, and takes her table away."""

import base64
import json
import re
from xml.etree import ElementTree

import pytest
import requests
from playwright.sync_api import expect

from e2e.axe import violations
from e2e.client import Client
from e2e.server import Server
from tests.files.samples import picture, scene, street_map

_CARRIED = """([name, base64]) => {
    const carried = new DataTransfer();
    carried.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
    return carried;
}"""
_SQUARES = (
    """(image) => ["x", "y", "width", "height"].map((side) => image[side].baseVal.value / 40)"""
)
SVG = "{http://www.w3.org/2000/svg}"


def drop(person, name, data):
    expect(person.button("Map").or_(person.button("Open a map or file"))).to_be_visible()
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    carried = person.page.evaluate_handle(_CARRIED, [name, base64.b64encode(data).decode()])
    person.page.dispatch_event("body", "drop", {"dataTransfer": carried})


def arrive(person):
    """At the table that a file has opened."""
    person.page.wait_for_url("**/table/*")
    expect(person.button("Map")).to_be_visible()
    return person


def open_on_front_page(person, server, name, data):
    person.page.goto(server.url)
    drop(person, name, data)
    return arrive(person)


def export(gm, what):
    with gm.page.expect_download() as download:
        gm.press(what)
    return download.value.path().read_bytes()


def map_squares(person):
    return person.page.locator(".world image").evaluate(_SQUARES)


def drag_over_picture(gm, start, end, width):
    """Between two of its pixels, of which it has `width` across."""
    gm.page.wait_for_function("() => document.querySelector('dialog img')?.naturalWidth")
    gm.settle()
    shown, mouse = gm.dialog.get_by_alt_text("Your map").bounding_box(), gm.page.mouse
    scale = shown["width"] / width
    mouse.move(shown["x"] + start[0] * scale, shown["y"] + start[1] * scale)
    mouse.down()
    mouse.move(shown["x"] + end[0] * scale, shown["y"] + end[1] * scale, steps=3)
    mouse.up()


def test_a_picture_is_lined_up_by_its_size_and_painted_solid(server, person):
    gm = open_on_front_page(person(), server, "Old ford.png", picture((24, 12), 20))
    gm.dialog.get_by_label("Squares across", exact=True).fill("24")
    expect(gm.dialog.get_by_label("Squares down")).to_have_value("12")
    gm.press("It lines up")
    gm.press("Paint what is solid")
    gm.drag((3, 3), (4, 4))
    expect(gm.page.locator(".world .object")).to_have_attribute(
        "transform", "translate(160 160) rotate(0)"
    )
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("Old ford")

    phone = person("phone")
    with phone.page.expect_response("**/pictures/*-small") as small:
        phone.open(gm.links()[0])
    assert small.value.ok
    assert map_squares(phone) == map_squares(gm) == [0, 0, 24, 12]


def test_a_picture_is_lined_up_by_dragging_over_its_squares(gm):
    drop(gm, "ford.png", picture((24, 12), 40))
    expect(gm.dialog).to_contain_text("The painted ground would have hidden the picture")
    gm.press("Go on")
    drag_over_picture(gm, (202, 119), (319, 241), 960)
    gm.press("It lines up")
    assert map_squares(gm) == [0, 0, 24, 12], "an unsteady hand still gives whole squares"
    gm.press("Clear them")
    expect(gm.page.locator(".world .object")).to_have_count(0)
    expect(gm.piece("Wagon")).to_be_attached()

    drop(gm, "scan.png", picture((20, 10), 40, margin=(10, 24)))
    drag_over_picture(gm, (90, 64), (490, 304), 810)
    gm.dialog.get_by_label("Squares across your box").fill("10")
    gm.press("It lines up")
    assert map_squares(gm) == pytest.approx([-0.25, 0.4, 20.25, 10.6], abs=0.05)


def test_a_wagon_rams_the_end_of_an_imported_street_whose_walls_the_gm_changes(server, person):
    gm = open_on_front_page(person(), server, "wagon.json", scene({"initiative": 5}))
    gm.press("Map")
    with gm.page.expect_file_chooser() as chooser:
        gm.press("Choose a map")
    chooser.value.set_files({"name": "a.dd2vtt", "mimeType": "", "buffer": street_map()})
    gm.press("Done", gm.dialog)
    walls = gm.page.locator(".world .wall")
    expect(walls).to_have_count(12)

    server.load_dice(2)
    gm.press("Hold course")
    gm.shows("Wagon", "at 4, 2, facing north, 0 ft")
    expect(gm.log).to_contain_text("rams Wall")

    gm.tap_square(5.6, 6)
    gm.press("Open the door")
    expect(gm.button("Close the door")).to_be_visible()
    gm.tap_square(3.4, 8.5)
    gm.choose("Made of", "Wooden wall")
    expect(gm.page.get_by_role("region", name="Selected: Wall")).to_contain_text("60")
    gm.press("Remove")
    expect(walls).to_have_count(11)


def test_a_typed_scene_opens_and_a_faulty_one_changes_nothing(gm):
    before = gm.pieces()
    drop(gm, "chase.json", scene({"speed": 7}))
    gm.press("At this table")
    expect(gm.dialog.get_by_role("alert")).to_contain_text('Vehicle "wagon", field "speed"')
    assert gm.pieces() == before

    typed = json.dumps(scene({"facing": "North", "speed": 25.0}), indent=2, ensure_ascii=False)
    file = typed.replace("\n", "\r\n").encode("utf-16")
    drop(gm, "chase.json", file)
    gm.press("At this table")
    expect(gm.dialog).to_have_count(0)
    assert gm.pieces() == ["Wagon, at 4, 6, facing north, 25 ft", "Zoë, at 4, 8"]
    gm.press("Undo")
    assert gm.pieces() == before

    drop(gm, "chase.json", file)
    gm.button("As a new table").click()
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("chase")


def test_a_table_moves_to_another_server_and_its_board_stands_alone(server, person, tmp_path):
    spy = {"id": "spy", "name": "Spy", "x": 1, "y": 1, "hp": 5, "hidden": True}
    start = scene({"name": "<i>&\x01", "speed": 5, "initiative": 5}, objects=[spy])
    gm = open_on_front_page(person(), server, "chase.json", start)
    drop(gm, "street.dd2vtt", street_map())
    gm.press("Done", gm.dialog)
    gm.press("Hold course")
    gm.press("Menu")
    gm.press("Export")
    table, log, board = (export(gm, f"The {what}") for what in ("whole table", "log", "board"))
    assert json.loads(export(gm, "The scene"))["vehicles"][0]["y"] == 5
    assert r"\<i\>\&" in log.decode()
    drawing = ElementTree.fromstring(board)
    assert "<i>&  · 5 ft" in [text.text for text in drawing.iter(f"{SVG}text")]
    assert [image.get("href")[:15] for image in drawing.iter(f"{SVG}image")] == ["data:image/jpeg"]
    gm.dialog.get_by_label("Show what is hidden").check()
    assert (b"Spy" in board, b"Spy" in export(gm, "The board")) == (False, True)

    with Server(tmp_path) as other:
        guest = person()
        with guest.page.expect_response("**/pictures/*") as shown:
            open_on_front_page(guest, other, "chase.wideturn", table)
        assert (shown.value.ok, guest.pieces()) == (True, gm.pieces())
        assert guest.log.inner_text() == gm.log.inner_text()
        guest.press("Undo")
        guest.shows("Zoë", "at 4, 8")


@pytest.mark.parametrize("too_late", [False, True])
def test_closing_an_upload_cancels_it_or_says_that_it_could_not(gm, too_late):
    held = []
    gm.page.route("**/files?*", lambda route: held.append(route.request), times=1)
    with gm.page.expect_request("**/files?*"):
        drop(gm, "street.dd2vtt", street_map())
    gm.settle()

    def finish_reading():
        key = {"Authorization": held[0].headers["authorization"]}
        return requests.post(held[0].url, street_map(), headers=key)

    if too_late:
        assert finish_reading().ok
    gm.page.keyboard.press("Escape")
    told = "had opened already" if too_late else "was not opened"
    expect(gm.page.get_by_text(f"street.dd2vtt {told}")).to_be_visible()
    assert not finish_reading().ok
    expect(gm.page.locator(".world .wall")).to_have_count(12 * too_late)


def test_a_lost_answer_is_found_out(gm):
    def lose_the_answer(route):
        route.fetch(post_data=street_map())
        route.abort()

    gm.page.route("**/files?*", lambda route: route.abort(), times=1)
    drop(gm, "street.dd2vtt", street_map())
    expect(gm.dialog).to_contain_text("Nothing has changed")
    gm.page.route("**/files?*", lose_the_answer, times=1)
    drop(gm, "street.dd2vtt", street_map())
    gm.press("Go on")
    expect(gm.dialog).to_contain_text("12 walls and doors")


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_a_refused_seed_lays_out_no_other(server, person, device):
    gm = person(device).open(server.new_table("blank"))
    for name in ["Build"] * gm.touch + ["Map", "Lay out a town or a road"]:
        gm.press(name)
    seed = gm.dialog.get_by_label("Seed")
    seed.fill("-5")
    gm.press("A town")
    expect(gm.dialog).to_contain_text("That needs a whole number from 0")
    seed.fill("5")
    gm.pause()
    gm.press("A town")
    expect(gm.dialog).to_have_count(0)
    expect(gm.page.locator("main")).to_have_attribute("data-revision", "1")
    assert "town_5_0_0" in Client(gm.page.url).view["things"]


def test_a_tunnels_limit_is_not_blamed_on_the_server(gm):
    gm.page.route("**/files?*", lambda route: route.fulfill(status=413, body="<html>"), times=1)
    drop(gm, "street.dd2vtt", street_map())
    expect(gm.dialog).to_contain_text("too large for the tunnel or proxy")
    gm.errors[:] = [error for error in gm.errors if "status of 413" not in error]


def test_the_exported_log_says_what_her_screen_did(gm):
    gm.drive("Accelerate")
    said = re.search(r"= (\d+) against DC (\d+)", gm.log.inner_text())
    gm.press("Menu")
    gm.press("Export")
    own, theirs = (export(gm, f"The {whose}log").decode() for whose in ("", "players’ "))
    assert all(text in own for text in (f"Roll {said[1]}: d20 11, ", f"DC {said[2]}"))
    assert "  - Roll: d20 11\n" in theirs
    assert "DC" not in theirs


def test_walls_follow_a_map_that_is_lined_up_and_a_scene_gets_only_its_picture_back(server, person):
    gm = open_on_front_page(person(), server, "street.dd2vtt", street_map())
    gm.tap_square(5.6, 6)
    gm.press("Open the door")
    gm.press("Map")
    gm.press("Line up the grid")
    gm.dialog.get_by_label("Squares across", exact=True).fill("20")
    gm.dialog.get_by_label("Shift east").fill("1")
    gm.press("It lines up")
    gm.press("Done", gm.dialog)
    gm.press("Menu")
    gm.press("Export")
    made = json.loads(export(gm, "The scene"))
    doors = [(wall["from"], wall["to"], wall["open"]) for wall in made["walls"] if "door" in wall]
    assert doors == [([13, 12], [13, 14], True)]

    open_on_front_page(gm, server, "street.json", made)
    drop(gm, "street.png", picture())
    expect(gm.button("Line up the grid")).to_be_visible()
    expect(gm.button("Clear them")).to_have_count(0)
    assert map_squares(gm) == [1, 0, 20, 24]


def test_two_designs_under_one_name_are_both_kept(gm):
    gm.press("Vehicles", gm.page.get_by_role("navigation"))
    for width in (3, 1, 3):
        gm.press("Custom…")
        gm.dialog.get_by_label("Width").fill(str(width))
        gm.press("Keep it and place it")
        expect(gm.dialog).to_have_count(0)
    own = gm.page.get_by_role("button", name=re.compile("^Custom vehicle"))
    expect(own).to_have_text(["Custom vehicle", "Custom vehicle 2"])


def test_an_outdated_link_deletes_nothing_and_a_long_name_fits(server, person):
    gm, name = person("phone"), "W" * 80
    link = server.table_of(scene(name=name))
    gm.open(link).page.goto(server.url)
    gm.press(f"Delete {name}")
    assert gm.page.evaluate("document.documentElement.scrollWidth") == 390
    assert gm.dialog.evaluate("(dialog) => dialog.scrollWidth === dialog.clientWidth")
    link = f"{link.partition('#')[0]}#{Client(link).do('renew_links', gm=True)['key']}"
    gm.page.reload()
    expect(gm.page.get_by_text("renewed elsewhere")).to_be_visible()
    gm.press(f"Forget {name}")
    expect(gm.page.get_by_role("heading", name="Your tables")).to_have_count(0)
    gm.open(link).shows("Wagon", "at 4, 6")


def test_a_stopped_server_is_reported_in_the_pages_own_words(person, tmp_path):
    with Server(tmp_path) as server:
        gm = open_on_front_page(person(), server, "street.dd2vtt", street_map())
        gm.press("Map")
        gm.press("Line up the grid")
        unloaded = person().open(gm.page.url)
        expect(unloaded.button("Map")).to_be_visible()
    alert = gm.dialog.get_by_role("alert")
    gm.press("It lines up")
    expect(alert).to_have_text("The server is not answering. Try again when it is back.")
    gm.close_dialog()
    gm.press("Menu")
    gm.press("Export")
    gm.press("The whole table")
    expect(alert).to_contain_text("could not be exported. The server is not answering.")
    drop(gm, "ford.png", picture())
    expect(gm.dialog.get_by_role("heading")).to_have_text("That file may have opened")
    unloaded.press("Map")
    expect(unloaded.page.get_by_text("Reload the page when it is back")).to_be_visible()


def test_the_file_input_is_on_the_page_while_its_picker_is_open(server, person):
    gm = person("phone")
    gm.page.goto(server.url)
    for button in ("Open a map or file", "Choose another file"):
        with gm.page.expect_file_chooser() as chooser:
            gm.press(button)
        assert chooser.value.element.evaluate("(input) => input.isConnected")
        with gm.page.expect_response("**/files?*"):
            chooser.value.set_files({"name": "a.txt", "mimeType": "", "buffer": b"notes"})
        expect(gm.dialog.get_by_role("alert")).to_contain_text("cannot open this kind")


def test_axe_finds_nothing_in_the_file_dialogs(server, person):
    gm = person(painted=True).open(server.new_table("blank"))

    def check(title):
        expect(gm.dialog.get_by_role("heading", level=2)).to_have_text(title)
        assert violations(gm.page) == []

    drop(gm, "notes.json", b"notes")
    check("Open a scene")
    held = []
    gm.page.route("**/files?*", lambda route: held.append(route), times=1)
    gm.press("At this table")
    check("Opening a file")
    expect(gm.dialog.get_by_role("progressbar")).to_be_visible()
    held[0].continue_()
    check("That file did not open")
    drop(gm, "ford.png", picture())
    check("Line up the grid")
    gm.press("It lines up")
    check("Map")
    gm.close_dialog()
    gm.press("Menu")
    gm.press("Export")
    check("Export")
