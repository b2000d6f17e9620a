"""Rivals that drive themselves, from the front page to a result card."""

import re

from playwright.sync_api import expect

from e2e.client import Client


def test_a_lone_visitor_races_three_rivals_to_a_result_card(server, person):
    ana = person("phone")
    ana.page.goto(server.url)
    ana.button("Race three rivals").tap()
    expect(ana.button("Hint")).to_be_visible()
    # The last straight, so that the test is short.
    referee = Client(ana.page.url)
    for colour in ("red", "blue", "green", "gold"):
        referee.do("place", id=colour, x=1, y=referee.view["things"][colour]["y"])
    ana.press("Hint")
    ana.press("Do that")
    result = ana.page.get_by_role("region", name="Result")
    go = ana.page.get_by_role("button", name=re.compile("^Go"))
    while not result.count():
        expect(result.or_(go).or_(ana.button("Hold course"))).to_be_visible()
        if not result.count():
            go.or_(ana.button("Hold course")).tap()
            ana.settle()
    expect(result).to_contain_text("The race is run")
    ana.press("Again")
    expect(ana.dock).to_contain_text("Red chariot")


def test_the_gm_gives_a_goal_and_a_tactic_and_lets_it_play(server, person):
    gm = person().open(server.new_table("blank"))
    tv = person("tv").open(gm.links()[1])
    gm.place("Vehicles", "Light wagon", (12, 14))
    gm.press("Menu")
    gm.press("Goal")
    gm.page.get_by_role("button", name="Reach an area").click()
    gm.drag((9, 2), (16, 5))
    gm.close_dialog()
    gm.choose("Tactic", "Reach the goal", gm.select("Light wagon"))
    expect(gm.dock).to_contain_text("Light wagon speeds up")
    expect(gm.page.locator(".ghost.proposed")).to_be_visible()
    gm.press("Go")
    gm.press("Let them play")
    expect(tv.page.get_by_role("region", name="Result")).to_contain_text("The goal is reached")
    gm.press("Play on")
    expect(tv.page.get_by_role("region", name="Result")).to_have_count(0)
