"""The book's two examples, and other collisions that ask something, built through the page."""

import re

import pytest
from playwright.sync_api import expect

from e2e.test_effects import afflict


@pytest.fixture
def gm(server, person):
    return person().open(server.new_table("blank"))


def build_wagon(gm, speed):
    """A 2 × 4 wagon with no team, on squares 16–17, 11–14."""
    gm.press("Add a vehicle")
    gm.press("Custom…")
    gm.fill("Name", "Wagon", gm.dialog)
    gm.fill("Maximum speed", 100, gm.dialog)
    gm.fill("Acceleration", 25, gm.dialog)
    gm.press("Keep it and place it")
    gm.put_down((16, 12))
    gm.choose("Speed", f"{speed} ft")
    gm.shows("Wagon", f"at 16, 11, facing north, {speed} ft")


def start(gm):
    """The wagon goes first, whatever it is about to run into."""
    gm.press("Initiative")
    gm.page.get_by_role("spinbutton", name=re.compile("wagon", re.IGNORECASE)).fill("30")
    gm.press("Done", gm.dialog)
    gm.press("Start")
    expect(gm.button("Keep preparing").or_(gm.dock)).to_be_visible()
    if (unasked := gm.dialog.get_by_text("The other side plays by itself")).count():
        unasked.click()
    if gm.button("Keep preparing").count():
        gm.dialog.get_by_role("button", name="Start").click()


def paint_wall(gm, start, end):
    gm.press("Walls")
    gm.press("Masonry wall")
    gm.drag(start, end)
    gm.press("Close the palette")


def test_the_stop_at_a_brick_wall(server, gm):
    build_wagon(gm, 60)
    gm.drag((16, 11), (16, 12))
    paint_wall(gm, (16, 7), (17, 7))
    start(gm)
    server.load_dice(12, 14, 30, 19)
    gm.press("Keep It Going")
    expect(gm.dock).to_contain_text("Ram Masonry wall")
    expect(gm.dock).to_contain_text("Sudden stop 100%")
    gm.press("Go")

    gm.shows("Wagon", "at 16, 8, facing north, 0 ft")
    gm.shows("Driver", "at 16, 8")
    expect(gm.log).to_contain_text("Wagon rams Masonry wall for 6 damage, and takes 2.")
    stop = gm.log.get_by_role("listitem").filter(has_text="sudden stop from 60 ft").first
    expect(stop).to_contain_text("Driver is thrown 5 ft")
    stop.get_by_role("button", name="why?").last.click()
    for text in ("6d6", "Reflex", "chapter 4, Sudden Stops", "Our ruling"):
        expect(gm.dialog).to_contain_text(text)


def test_the_wide_turn_that_wrecks_on_the_second_object(server, gm):
    gm.switch("Rules", "Wide turns")
    build_wagon(gm, 25)
    gm.page.get_by_label("Hit points to take or give").fill("121")
    gm.press("Damage")
    gm.place("Objects", "Pillar", (14, 7), (17, 7))
    gm.place("Creatures", "Orc", (14, 9), (15, 8), (17, 9))
    gm.choose("Tactic", "None: I play it", gm.select("Orc"))
    gm.press("The same for all 3 of Orc group")
    start(gm)

    server.load_dice(20, 14, 16, 8, 7, 2, 2, 4, 20)
    gm.press("Turn")
    gm.page.keyboard.press("q")
    expect(gm.page.get_by_label("Turning area, 20 by 20 feet")).to_be_visible()
    targets = gm.dock.get_by_role("listitem")
    expect(targets).to_have_count(6)
    expect(targets.last).to_contain_text("In all, you take about")
    expect(gm.page.locator(".board").get_by_text("overrun at −10")).to_have_count(3)
    third = targets.nth(3).locator("b").first.inner_text().removeprefix("4. ")
    targets.nth(3).get_by_role("button", name="sooner").click()
    expect(targets.nth(2)).to_contain_text(f"3. {third}")
    gm.press("Go")

    expect(gm.log).to_contain_text("Wagon is wrecked")
    lines = gm.log.locator("ol > li > :first-child").all_inner_texts()
    met = [line for line in lines if re.search("Pillar|Orc(?! group)", line)]
    assert ["wrecked" in line for line in met] == [False, True, False, False, False]
    assert all("overrun" in line for line in met[2:])
    assert third.removeprefix("Overrun ") in met[2]

    expect(gm.dock).to_contain_text("Where does Wagon come to rest?")
    expect(gm.page.locator(".outline.place")).to_have_count(3)
    gm.tap_square(14, 10)
    gm.press("Rest here")
    gm.shows("Wagon", "at 14, 9, facing west, 0 ft, wrecked")


def test_a_team_balks_and_falls_when_forced(server, gm):
    gm.place("Vehicles", "Heavy wagon", (16, 13))
    gm.choose("Speed", "25 ft")
    paint_wall(gm, (14, 9), (19, 9))
    start(gm)
    expect(gm.button("Hold course")).to_have_accessible_description("Masonry wall ahead")
    gm.press("Hold course")
    expect(gm.dock).to_contain_text("The team balks at Masonry wall.")
    expect(gm.dock.get_by_role("button").first).to_be_focused()
    server.load_dice(20, 16, 1)
    gm.press("Urge them into it (DC 30): 25%")
    expect(gm.log).to_contain_text("sudden stop")
    card = gm.select("Heavy wagon")
    expect(card).to_contain_text("Horse prone")
    gm.press("Get the team up", card)
    expect(card).not_to_contain_text("Horse prone")

    gm.press("Stand up")
    gm.press("Climb aboard Heavy wagon")
    gm.press("Take the reins")
    expect(gm.log).to_contain_text("Driver takes control of Heavy wagon.")


def test_each_choice_goes_to_the_one_whose_it_is(server, gm, person):
    gm.place("Vehicles", "Light wagon", (16, 13))
    gm.choose("Speed", "10 ft")
    gm.place("Creatures", "Knight", (16, 11))
    gm.place("Creatures", "Orc", (17, 10))
    start(gm)
    # Caught before his first turn, the knight could not step aside.
    afflict(gm, "Knight", "Flat footed")
    gm.press("Close the card")
    link = gm.links()[0]
    ana, bo = person().join(link, "Ana", "Light wagon"), person().join(link, "Bo", "Knight")

    ana.press("Keep It Going")
    expect(ana.dock).to_contain_text("An ally")
    expect(ana.dock.get_by_role("listitem").filter(has_text="Orc")).not_to_contain_text("%")
    gm.press("Play for Ana")
    expect(gm.dock.get_by_role("listitem").filter(has_text="Orc")).to_contain_text("% to hit")
    ana.press("Bull rush Orc")
    ana.press("Go")
    expect(ana.dock).to_contain_text("Waiting for Bo to choose")
    expect(gm.button("Play for Bo")).to_be_visible()
    bo.press("Step aside")
    ana.press("Right (east)")
    ana.press("Only push")
    gm.shows("Orc", "at 20, 10")


def test_a_passenger_takes_the_reins_and_another_jumps_off(server, person):
    gm = person().open(server.new_table("caravan-ambush"))
    gm.press("Hold course")
    gm.press("Hold course")
    gm.press("Take the reins", gm.select("Fenn"))
    gm.dialog.get_by_label("Skill for this kind of vehicle").fill("9")
    gm.press("Take control", gm.dialog)
    expect(gm.log).to_contain_text("Fenn takes control of Lead wagon.")
    gm.press("End turn")
    gm.choose("Speed", "60 ft", gm.select("Rear wagon"))
    gm.press("End turn")
    expect(gm.dock.get_by_role("heading")).to_have_text("Ilka")
    x, y = gm.where("Ilka")
    gm.drag((x, y), (x, y + 2))
    gm.press("Jump off")
    expect(gm.log).to_contain_text("Ilka gets off, falls 20 ft")


def test_flyers_climb_and_ships_change_propulsion(server, person):
    gm = person().open(server.new_table("sky-chase"))
    gm.choose("Altitude", "Climb toward 120")
    gm.drive("Accelerate")
    expect(gm.log).to_contain_text("Airship climbs to 120 ft.")
    expect(gm.log).to_contain_text("Airship moves 30 ft.")

    gm.open(server.new_table("harbour-ram"))
    gm.press("More options")
    gm.choose("Propulsion", "Oars")
    gm.press("Done")
    expect(gm.dock).not_to_contain_text("+10 air current")
    gm.press("Hold course")
    expect(gm.log).to_contain_text("Warship changes to oars.")
