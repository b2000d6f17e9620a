"""Refusals in the page's own words, seats, the TV, and what else the page must say plainly."""

import re

from playwright.sync_api import expect

from e2e.client import Client
from e2e.test_files import drop
from tests.files.samples import uvtt

LONG = "W" * 80


def refuses(person, label, words):
    field = person.page.get_by_label(label, exact=True)
    expect(field).to_have_accessible_description(words)
    expect(person.page.locator(".toast.refusal")).to_have_count(0)


def test_a_wrong_figure_is_refused_beside_its_field(gm):
    gm.select("Wagon").get_by_text("All figures").click()
    gm.fill("Name", " ")
    refuses(gm, "Name", "That cannot be left empty.")
    gm.fill("Hardness", "")
    refuses(gm, "Hardness", "That needs a whole number from 0 to 10,000.")
    gm.fill("Hardness", 7)
    refuses(gm, "Hardness", "")
    gm.switch("Menu", "I roll real dice")
    gm.press("Turn")
    gm.page.get_by_label("What the d20 shows").fill("2.5")
    gm.key("Enter")
    expect(gm.dock.get_by_role("alert")).to_have_text("That needs a whole number from 1 to 20.")


def test_the_servers_refusal_stands_beside_the_field_too(gm):
    gm.press("Turn")
    gm.press("Initiative")
    gm.fill("Wagon", 3, gm.dialog)
    refuses(gm, "Wagon", re.compile("A move is under way"))
    expect(gm.dialog.get_by_role("spinbutton")).to_have_value("15")


def test_a_dive_that_is_called_off_does_not_block_driving(server, person):
    gm = person().open(server.new_table("sky-chase"))
    gm.page.get_by_label("Altitude").select_option(index=10)
    gm.press("More options")
    gm.fill("Extra ft in the dive", 12)
    refuses(gm, "Extra ft in the dive", "That needs a multiple of 5 from 0 to 1,000.")
    gm.press("Done")
    gm.page.get_by_label("Altitude").select_option(index=8)
    gm.press("Keep It Going")
    expect(gm.button("Go")).to_be_visible()


def test_hold_course_ends_the_tip_and_the_key_list_names_the_arrows(gm):
    expect(gm.dock).to_contain_text("Your first move")
    gm.press("Hold course")
    expect(gm.dock).not_to_contain_text("Your first move")
    gm.press("Menu")
    gm.dialog.get_by_text("Keys").click()
    expect(gm.dialog.get_by_text("Move what is selected, unless")).to_be_visible()


def test_on_the_goblins_turn_a_click_on_a_wagon_opens_its_card(server, person):
    referee = Client(server.new_table("caravan-ambush"))
    referee.do("give_turn", turn=next(t["key"] for t in referee.view["order"] if t["members"][1:]))
    gm = person().open(referee.link)
    gm.press("Show everything")
    gm.tap_square(8, 13)
    expect(gm.dock.get_by_role("heading")).to_have_text("Lead wagon")
    expect(gm.button("Move here")).to_have_count(0)
    expect(gm.page.get_by_role("region", name="Selected: Lead wagon")).to_be_visible()


def test_taken_pieces_stay_in_place_and_can_be_given_back(server, person):
    link = Client(server.new_table("chariot-race")).ask("invite")["player"]
    ben = person("phone").open(link)
    red, blue = (ben.dialog.get_by_role("button", name=name) for name in ("Red", "Blue"))
    place = blue.bounding_box()
    ana = person("phone").join(link, "Ana", "Red chariot")
    expect(red).to_be_disabled()
    expect(red).to_contain_text("taken by Ana")
    assert blue.bounding_box() == place
    ben.press("Join, and pick later")
    expect(ben.dialog.get_by_role("alert")).to_have_text("That cannot be left empty.")
    ben.page.get_by_label("Your name").fill("Ben")
    ben.press("Join, and pick later")
    ben.press("Pick a piece")
    ana.press("Menu")
    ana.press("Your pieces")
    ana.dialog.get_by_role("button", name="give it back").tap()
    red.tap()
    expect(ben.button("Hold course")).to_be_visible()


def test_a_removed_player_is_told_and_out_until_let_in(gm, person):
    ana = person("phone").join(gm.links()[0], "Ana", "Wagon")
    gm.page.get_by_role("button", name="Invite").click()
    gm.press("Remove Ana")
    gm.press("Keep Ana")
    expect(ana.button("Hold course")).to_be_visible()
    gm.press("Remove Ana")
    gm.press("Remove from the table")
    expect(ana.page.get_by_role("alert")).to_contain_text("The GM has removed you")
    ana.page.reload()
    expect(ana.page.get_by_role("alert")).to_contain_text("The GM has removed you")
    gm.press("Let Ana back in")
    expect(ana.button("Pick a piece")).to_be_visible()

    old = gm.page.get_by_label("Player link", exact=True).input_value()
    gm.press("Remove Ana")
    gm.page.get_by_label("Renew the player and screen links too").check()
    gm.press("Remove from the table")
    expect(gm.page.get_by_label("Player link", exact=True)).not_to_have_value(old)


def test_renewing_says_so_and_the_tv_comes_back_by_the_new_code(gm, person):
    tv = person("tv").open(gm.links()[1])
    gm.press("Invite")
    old = gm.dialog.locator(".code").inner_text()
    gm.dialog.get_by_text("Has a link got out?").click()
    gm.press("Renew the player and screen links")
    expect(gm.dialog.get_by_role("status")).to_contain_text("A TV needs the new code")
    expect(gm.dialog.locator(".code")).not_to_have_text(old)
    expect(tv.page.get_by_label("type the code")).to_be_focused()
    tv.page.keyboard.type(gm.dialog.locator(".code").inner_text().replace(" ", ""))
    expect(tv.page.get_by_role("heading", level=1)).to_have_text("Wagon’s turn")


def board_place(person):
    person.settle()
    matrix = "(world) => ['a', 'e', 'f'].map((part) => world.getScreenCTM()[part].toFixed(2))"
    return person.page.locator(".world").evaluate(matrix)


def test_a_flat_tv_holds_still_and_refuses_an_absurd_diagonal(gm, person):
    tv = person("tv").open(gm.links()[1])
    tv.press("Screen settings")
    tv.dialog.get_by_label("Flat TV").check()
    tv.fill("The TV’s diagonal, in inches", 550)
    refuses(tv, "The TV’s diagonal, in inches", "That needs a number from 10 to 120.")
    tv.close_dialog()
    start = board_place(tv)
    for _ in range(4):
        gm.press("Hold course")
    tv.catches_up_with(gm)
    assert board_place(tv) == start
    tv.page.reload()
    tv.catches_up_with(gm)
    assert board_place(tv) == start


def test_the_tv_does_not_follow_the_gm_to_hidden_goblins(server, person):
    referee = Client(server.new_table("caravan-ambush"))
    referee.do("walk", id="goblin-f3b7", x=90, y=17)
    gm = person().open(referee.link)
    watcher = Client(gm.links()[1])
    watcher.ask("here", True)
    watcher.until(lambda: watcher.all_of("camera"))
    referee.do("give_turn", turn=next(t["key"] for t in referee.view["order"] if t["members"][1:]))
    expect(gm.piece("Goblin 6")).to_be_in_viewport()
    gm.press("End turn")
    gm.press("Point something out")
    gm.tap_square(*gm.where("Lead wagon"))
    watcher.until(lambda: watcher.all_of("point"))
    assert max(seen["x"] + seen["width"] for seen in watcher.all_of("camera")) < 60


def test_long_names_stay_inside_the_banner_and_the_front_page(server, person):
    referee = Client(server.new_table())
    referee.do("edit", id="wagon", fields={"name": LONG})
    referee.do("rename", name=LONG)
    spills = """(box) => [...box.querySelectorAll("*")].some(
        (part) => part.getBoundingClientRect().right > box.getBoundingClientRect().right + 1
            || part.getBoundingClientRect().bottom > box.getBoundingClientRect().bottom + 1)"""
    tv = person("tv").open(referee.ask("invite")["screen"])
    assert not tv.page.locator(".whose").evaluate(spills)
    assert not tv.page.locator(".banner").evaluate(spills)
    gm = person("phone").open(referee.link)
    gm.page.goto(server.url)
    assert not gm.page.locator(".own-tables li > .row").evaluate(spills)
    assert not gm.page.locator(".own-tables strong").evaluate(
        "(e) => e.scrollWidth > e.clientWidth"
    )
    assert gm.page.evaluate("document.documentElement.scrollWidth") == 390


def test_solids_are_erased_by_the_block_and_an_open_door_is_not_solid(server, person):
    referee = Client(server.new_table("blank"))
    for x in (12, 14, 20):
        referee.do("build", block={"x": x, "y": 8}, kind="outline")
    referee.do("add", kind="goblin", x=13, y=8)
    referee.do("draw_wall", start=[16, 11], end=[17, 11], kind="door")
    gm = person().open(referee.link)
    gm.press("Walls")
    gm.press("Erase")
    gm.drag((12, 7), (15, 9))
    expect(gm.page.locator(".board .object")).to_have_count(1)
    expect(gm.piece("Goblin")).to_be_visible()
    gm.press("Close the palette")
    gm.tap_square(16, 10.5)
    card = gm.page.locator(".card-heading")
    expect(card).to_contain_text("Solid")
    gm.press("Open the door")
    expect(card).not_to_contain_text("Solid")


def test_the_notes_on_a_file_are_shown(gm):
    broken = [[{"x": 0, "y": 0}, {"x": 1, "y": 0}], [{"x": None, "y": 0}, {"x": 1, "y": 1}]]
    drop(gm, "inn.dd2vtt", uvtt(line_of_sight=broken))
    expect(gm.dialog.locator(".caution")).to_contain_text("left out")
    gm.press("Go on")
    expect(gm.dialog).to_contain_text("GIF, AVIF, TIFF")
    gm.press("Done")

    def noted(route):
        route.fulfill(body=b"PK", headers={"Wideturn-Note": "The history was left out."})

    gm.page.route("**/export/table", noted)
    gm.press("Menu")
    gm.press("Export")
    gm.press("The whole table")
    expect(gm.dialog.get_by_role("status")).to_have_text("The history was left out.")
