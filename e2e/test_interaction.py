"""A tap or a key means what she is doing just then, and nothing that she has entered is lost."""

import re

from playwright.sync_api import expect

from e2e.client import Client
from e2e.hands import in_an_instant, middle, revision
from e2e.test_intent import open_field
from e2e.wire import Wire


def wired(person, link):
    gm = person()
    wire = Wire(gm)
    return gm.open(link), wire


def things(referee):
    return referee.ask("view")["view"]["things"]


def test_keys_steer_the_selected_wagon_and_never_edit_it(server, person):
    referee = open_field(server, speed=30)
    gm, wire = wired(person, referee.link)
    before = things(referee)["wagon"]
    gm.select("Wagon")
    gm.key("r")
    with wire.lagging(gm):
        for key in ("3", "ArrowLeft", "r", "Delete", "Enter"):
            gm.page.keyboard.press(key)
    expect(gm.dock).to_contain_text("25 ft still to steer")
    for key in ("r", "h", "c", "Delete"):
        gm.key(key)
    view = referee.ask("view")["view"]
    assert view["prompt"]["plan"]["steps"] == ["left"]
    assert (len(view["things"]), view["things"]["wagon"]) == (2, before)


def test_editing_keys_work_between_moves_on_what_she_has_just_selected(server, person):
    referee = open_field(server)
    crate = referee.do("add", kind="crate", x=18, y=15)["id"]
    gm = person().open(referee.link)
    gm.tap_square(18, 15)
    gm.key("ArrowRight")
    gm.press("Hold course")
    gm.key("ArrowRight")
    assert things(referee)[crate]["rect"][:2] == [19, 15]
    gm.press("Vehicles")
    gm.select("Wagon")
    gm.key("r")
    gm.shows("Wagon", "facing east")


def test_a_roll_typed_before_its_field_is_there_is_whole(server, person):
    referee = open_field(server)
    referee.do("choose_dice", real=True)
    gm, wire = wired(person, referee.link)
    field, undo = gm.page.get_by_label("What the d20 shows"), "ControlOrMeta+z"
    with in_an_instant(gm), wire.lagging(gm):
        gm.page.keyboard.type("11")
        gm.page.keyboard.type("5")
    expect(field).to_have_value("15")
    for key in ("Backspace", "Backspace", undo):
        gm.key(key)

    # The field comes between the two digits.
    expect(gm.button("Hold course")).to_be_visible()
    with in_an_instant(gm):
        gm.page.keyboard.type("1")
        expect(field).to_be_focused()
        gm.page.keyboard.type("12")
    expect(field).to_have_value("12")
    for key in ("Backspace", "Backspace", undo):
        gm.key(key)

    gm.pause()
    with wire.lagging(gm):
        gm.page.keyboard.type("419\nq")
    expect(gm.log).to_contain_text("19 (typed)")
    expect(gm.button("Turn left")).to_have_attribute("aria-pressed", "true")
    gm.page.get_by_role("slider").focus()
    gm.key("Backspace")
    expect(gm.button("Take a step back")).to_be_disabled()


def test_a_reload_keeps_her_amount_her_helpers_and_her_dice(server, person):
    referee = open_field(server)
    referee.do("choose_dice", real=True)
    gm = person().open(referee.link)
    gm.choose("Feet to accelerate", "+5 ft: speed 25, Turn DC 20")
    gm.press("More options")
    gm.fill("Helpers who aid", 1)
    gm.page.reload()
    gm.press("Accelerate")
    expect(gm.dock).to_contain_text("We add +20")
    gm.page.keyboard.type("1")
    gm.page.reload()
    expect(gm.page.get_by_label("What the d20 shows")).to_be_focused()
    gm.page.keyboard.type("7\n")
    expect(gm.log).to_contain_text("17 (typed)")
    gm.press("Go")
    gm.shows("Wagon", "25 ft")
    expect(gm.page.get_by_label("Feet to accelerate").locator(":checked")).to_contain_text("+25 ft")

    referee.reach(revision(gm))
    x, y, *_ = referee.view["things"]["wagon"]["rect"]
    referee.do("build", block={"x": x - 3, "y": y - 2, "width": 9}, kind="masonry_wall")
    expect(gm.dock).to_contain_text("Masonry wall ahead")
    gm.press("Hold course")
    gm.press(re.compile("^Urge"))
    gm.pause()
    gm.press("20")
    expect(gm.dock).to_contain_text("Tap what each die shows")
    gm.pause()
    gm.press("3")
    gm.page.reload()
    expect(gm.dock).to_contain_text(re.compile(r"3, and \d+ to go"))


def test_swerves_tapped_offline_give_way_to_the_path_that_the_gm_has_drawn(server, person):
    referee, ana = open_field(server, speed=30), person("phone")
    wire = Wire(ana)
    ana.open(referee.seat("Ana", "wagon"))
    ana.press("Keep It Going")
    with wire.down(ana):
        for _ in range(2):
            ana.button("Swerve left").tap()
        ana.button("Go").tap()
        referee.ask("plan", {"steps": ["right"]})
    told = "your change was dropped. Nothing was played."
    expect(ana.page.get_by_role("alert")).to_contain_text(told)
    assert referee.ask("view")["view"]["prompt"]["plan"]["steps"] == ["right"]


def test_a_preview_is_fresh_and_a_resting_mouse_asks_for_none(server, person):
    referee = open_field(server)
    gm = person().open(referee.link)
    outcomes = gm.page.locator(".outcomes")
    gm.page.mouse.move(*middle(gm.button("Turn")))
    expect(outcomes).to_contain_text("d20 +14")
    referee.do("edit", id="mara", fields={"driving": 3})
    expect(outcomes).to_contain_text("d20 +3")
    gm.key("3")
    gm.key("Enter")
    gm.pause()
    expect(gm.page.locator(".card:hover")).to_have_count(1)
    gm.settle()
    expect(gm.page.locator(".ghost, .outcomes")).to_have_count(0)


def test_on_a_creatures_turn_the_card_of_her_deck_is_one_click_away(server, person):
    referee = open_field(server)
    referee.do("drive", declared={"vehicle": "wagon", "action": "uncontrolled"}, keep_turn=True)
    gm = person().open(referee.link)
    x, y = gm.where("Mara")
    gm.tap_square(x, y + 2)
    gm.press("Card of Wagon")
    expect(gm.page.get_by_role("region", name="Selected: Wagon")).to_be_visible()


def test_a_driver_who_cannot_drive_is_offered_her_own_turn(server, person):
    referee = open_field(server)
    gm = person().open(referee.link)
    expect(gm.button("Hold course")).to_be_visible()
    expect(gm.button("Act as Mara")).to_have_count(0)
    referee.do("configure", fields={"objective": None})
    referee.do("edit", id="wagon", fields={"crew_needed": 9})
    gm.press("Act as Mara")
    expect(gm.dock.get_by_role("list", name="Actions left")).to_be_visible()


def test_a_tv_that_follows_the_gm_stays_with_the_seen_part_of_a_group(server, person):
    referee = open_field(server)
    for name, x in (("Lurker", 90), ("Scout", 18)):
        id = referee.do("add", kind="goblin", x=x, y=12, hidden=name == "Lurker")["id"]
        referee.do("edit", id=id, fields={"name": name, "group": "Goblins", "initiative": -5})
    gm = person().open(referee.link)
    tv = person("tv").open(gm.links()[1])
    tv.press("Screen settings")
    tv.choose("Follow", "The GM’s view")
    tv.close_dialog()
    gm.press("Hold course")
    gm.press("End turn")
    expect(gm.piece("Lurker")).to_be_in_viewport()
    for _ in range(40):
        gm.page.keyboard.press("Shift+ArrowRight")
    # A ping takes the same way to the TV as her view would, and comes after it.
    gm.press("Point something out")
    gm.page.mouse.click(600, 400)
    expect(tv.page.locator(".ping")).to_have_count(1)
    tv.settle()
    expect(tv.piece("Scout")).to_be_in_viewport()
    assert tv.piece("Scout").bounding_box()["width"] > 30


def test_show_everything_has_the_goal_and_then_the_scenery(server, person):
    referee = open_field(server)
    area = {"x": 90, "y": 10, "width": 4, "height": 4}
    referee.do("configure", fields={"objective": {"kind": "reach", "area": area}})
    referee.do("add", kind="crate", x=-60, y=10)
    gm = person().open(referee.link)
    crate = gm.piece("Crate")
    gm.press("Show everything")
    assert gm.point_at(93, 13)
    expect(crate).not_to_be_in_viewport()
    gm.press("Show everything")
    expect(crate).to_be_in_viewport()


def test_before_start_show_everything_has_the_painted_road(server, person):
    referee = Client(server.new_table("blank"))
    referee.do("add", kind="cart", x=0, y=0)
    road = {"kind": "road", "x": 0, "y": 0, "width": 120, "height": 4}
    referee.do("configure", fields={"ground": [road]})
    gm = person().open(referee.link)
    gm.press("Show everything")
    gm.settle()
    across = gm.page.evaluate("document.querySelector('.world').getScreenCTM().a * 40 * 120")
    assert across < gm.page.viewport_size["width"]
