"""Pieces that drive themselves, from a blank table to a result card."""

import pytest
import requests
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
    gm.press("Let them play by themselves")
    expect(gm.page.locator(".notices")).to_contain_text("For 3 rounds nobody has attacked")
    expect(gm.button("Let them play by themselves")).to_be_visible()


@pytest.mark.nights
def test_alone_she_follows_the_hints_from_a_sail_on_the_horizon_to_a_result(hasty_server, person):
    ana = person()
    made = requests.post(
        f"{hasty_server.url}/tables", {"alone": "the-prize"}, allow_redirects=False
    )
    hasty_server.load_dice(15, 5, 15, 5, 2, 6, 3, 2, 11, 7)
    ana.open(hasty_server.url + made.headers["Location"])
    result, told = ana.page.get_by_role("region", name="Result"), []
    hint = ana.dock.get_by_role("group", name="Hint")
    while True:
        expect(result.or_(ana.button("Hint"))).to_be_visible()
        if result.count():
            break
        ana.press("Hint")
        expect(hint.locator(".primary")).to_be_visible()
        told.append(hint.get_by_role("status").inner_text())
        ana.press(hint.locator(".primary").inner_text(), hint)
        if ana.button("Go").count():
            ana.press("Go")
    assert told[0] == "Kestrel gives chase to Gilded Heron."
    assert told[1].endswith(", to close with Gilded Heron.")
    assert "Kestrel throws grapples at Gilded Heron." in told
    expect(result).to_contain_text("Gilded Heron is taken as a prize")
