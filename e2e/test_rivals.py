"""Pieces that drive themselves, from a blank table to a result card."""

from playwright.sync_api import expect


def test_the_gm_gives_a_goal_and_a_tactic_and_lets_it_play(server, person):
    gm = person().open(server.new_table("blank"))
    tv = person("tv").open(gm.links()[1])
    gm.place("Vehicles", "Light wagon", (12, 14))
    gm.press("Menu")
    gm.press("Goal")
    gm.page.get_by_role("button", name="Reach an area").click()
    gm.drag((9, 2), (16, 5))
    gm.choose("Tactic", "Reach the goal", gm.select("Light wagon"))
    gm.press("Start")
    expect(gm.dock).to_contain_text("Light wagon speeds up")
    expect(gm.page.locator(".ghost.proposed")).to_be_visible()
    gm.press("Go")
    gm.press("Let them play")
    expect(tv.page.get_by_role("region", name="Result")).to_contain_text(
        "Light wagon has reached the goal"
    )
    gm.press("Play on")
    expect(tv.page.get_by_role("region", name="Result")).to_have_count(0)
    gm.press("The tactics are playing. Pause them")
    gm.press("The tactics are paused. Resume them")
    expect(gm.page.locator(".notices")).to_contain_text("For 3 rounds nobody has attacked")
    expect(gm.button("The tactics are paused. Resume them")).to_be_visible()
