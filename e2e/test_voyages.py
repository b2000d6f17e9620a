"""Wind, broadsides and grapples; riders and hazards."""

import re

import pytest
from playwright.sync_api import expect

from tests.rules.drawing import draw
from tests.tactics.test_casters import spell


def pass_turn(gm):
    ending = re.compile("^(Hold course|End turn|Uncontrolled)$")
    gm.dock.get_by_role("button", name=ending).first.click()
    gm.settle()


def play_until(gm, done, server):
    """The marines follow their tactic and roll well. Everyone else just ends her turn."""
    for _ in range(60):
        if done():
            return
        if "Marines" in gm.page.locator(".order [aria-current]").inner_text():
            server.load_dice(19)
            gm.press("Go")
        else:
            pass_turn(gm)
    raise AssertionError(gm.log.inner_text())


@pytest.mark.nights
def test_the_harbour_ram_from_a_turn_downwind_to_a_capture(server, person):
    gm = person().open(server.new_table("harbour-ram"))
    tv = person("tv").open(gm.links()[1])
    for screen in (gm, tv):
        expect(
            screen.page.get_by_role("img", name="The wind blows toward the north")
        ).to_be_visible()
    expect(gm.dock).to_contain_text("top speed 75 ft off the wind")
    expect(gm.dock).to_contain_text("Top speed: left 150, right 75")
    gm.press("Hold course")
    while "Round 2" not in gm.log.inner_text():
        pass_turn(gm)

    server.load_dice(20)
    gm.press("Turn")
    gm.press("Turn left")
    gm.dock.get_by_role("slider").press("End")
    gm.settle()
    expect(gm.dock).to_contain_text("Starboard light ballistae will bear on Keelboat")
    gm.press("Go")
    gm.shows("Warship", "facing north")

    server.load_dice(15, 14, 15, 14, 15, 14, 15, 14)
    gm.dock.get_by_role("button", name="Starboard light ballistae").click()
    gm.press("Sails")
    volley = "4 of 4 hit, for 56 damage before any hardness (off the stern, within their 45° arc)."
    expect(tv.log).to_contain_text(f"{volley} Keelboat’s sails are broken.")
    expect(gm.dock).to_contain_text("ready in 3 rounds")

    server.load_dice(15)
    gm.press("Grapple Keelboat")
    expect(gm.log).to_contain_text("Warship is drawn alongside")
    gm.shows("Keelboat", "0 ft")

    play_until(gm, gm.log.get_by_text("takes control of Keelboat").count, server)
    expect(gm.log).to_contain_text("climbs aboard Keelboat")
    expect(gm.page.get_by_text("Keelboat must be won back.").first).to_be_visible()
    expect(tv.page.get_by_role("region", name="Result")).to_have_count(0)


def test_a_mage_rides_off_and_greases_the_road(server, person):
    mage = {"name": "Ilka", "kind": "mage", "initiative": 9}
    mage["powers"] = [spell("Grease")]
    horse = {"name": "Bay", "kind": "horse", "legs": 4, "speed": 50}
    team = {"propulsion": ["pulled"], "team_length": 1, "team": [{"hp": 9}], "speed": 25}
    road = (
        "m . h h . . .\n. . h h . . .\n. . . . . . .\n. . . . . W W\n. . . . . W W\n. . . . . W W"
    )
    gm = person().open(server.table_of(draw(road, m=mage, h=horse, W=team).scene()))
    gm.drag((0, 0), (2, 0))
    expect(gm.log).to_contain_text("Ilka mounts Bay.")
    ana = person("phone").join(gm.links()[0], "Ana", "Ilka")
    ana.tap_square(2, -3)
    ana.press("Move here")
    gm.shows("Bay", "at 2, -3")

    ana.press("Cast…", ana.select("Ilka"))
    ana.press("Grease")
    ana.tap_square(2, -3)
    expect(ana.dock).to_contain_text(re.compile("Catches your own side: .*Ilka"))
    ana.page.mouse.click(*ana.point_at(5.4, 0.4))
    expect(ana.dock).to_contain_text("Reaches nobody")
    expect(ana.button("Cast it")).to_contain_text("The standard action is spent")
    expect(gm.piece("Grease")).to_have_count(0)
    ana.press("Cast it")
    ana.press("Do it anyway")
    expect(gm.page.locator(".labels")).to_contain_text("Grease · 70 rounds")
    ana.press("End turn")

    expect(gm.dock).to_contain_text("Grease ahead")
    server.load_dice(15, 2)
    gm.press("Keep It Going")
    expect(gm.dock).to_contain_text("Sudden stop 70%")
    gm.press("Go")
    expect(ana.page.get_by_role("region", name="What happened")).to_contain_text("W is in Grease")
    gm.shows("Grease", "69 rounds")
