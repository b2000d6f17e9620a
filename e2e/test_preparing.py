"""A GM who has read nothing builds an encounter, and plays it."""

import pytest
from playwright.sync_api import expect

from e2e.client import Client

_COUNT_INPUTS = """for (const kind of ["pointerdown", "keydown"])
    addEventListener(kind, () => sessionStorage.inputs = +(sessionStorage.inputs ?? 0) + 1, true)"""


@pytest.mark.nights
def test_from_a_blank_table_to_a_true_result_and_again(hasty_server, person):
    gm = person()
    gm.context.add_init_script(_COUNT_INPUTS)
    gm.page.goto(hasty_server.url)
    gm.press("Blank table")
    gm.press("Add a vehicle")
    gm.press("Heavy wagon")
    gm.tap_square(12, 14)
    x, y, _, _ = next(
        one["hull"] for one in Client(gm.page.url).view["things"].values() if "hull" in one
    )
    gm.press("Creatures")
    for hero, square in (("Knight", (x, y + 1)), ("Archer", (x + 1, y + 1)), ("Mage", (x, y + 2))):
        gm.press(hero, gm.page.get_by_role("region", name="Creatures"))
        gm.tap_square(*square)
    gm.press("Goblin")
    for number in range(5):
        gm.tap_square(17 + number, 6)
    gm.press("Set a goal")
    gm.page.get_by_role("button", name="Reach an area").click()
    gm.drag((10, 1), (15, 2))
    expect(gm.dock).to_have_count(0)
    expect(gm.page.get_by_role("region", name="Turn order")).to_have_count(0)
    prepared = gm.pieces()

    gm.press("Start")
    gm.press("Start", gm.dialog)
    initials = gm.page.locator(".order .initials")
    expect(initials).to_have_count(5)
    assert len(set(initials.all_text_contents())) == 5
    expect(gm.dock.get_by_role("button", name="Hint")).to_be_visible()
    gm.press("Menu")
    gm.dialog.get_by_role("button", name="Let the tactics play").click()
    expect(gm.dialog).to_contain_text("have no player and no tactic")
    gm.page.get_by_role("button", name="They play themselves too").click()
    result = gm.page.get_by_role("region", name="Result")
    expect(result).to_contain_text("Victory: Party")
    assert int(gm.page.evaluate("sessionStorage.inputs")) <= 25
    assert gm.where("Heavy wagon")[1] <= 2
    expect(gm.log).to_contain_text("Goblin group: initiative")
    expect(result).to_contain_text("Damage to Foes")

    gm.press("Again")
    expect(gm.dock).to_be_visible()
    again = gm.pieces()
    assert any("flat footed" in one for one in again)
    assert [one.replace(", flat footed", "") for one in again] == prepared


def test_a_drag_places_and_start_names_what_would_spoil_the_game(server, person):
    gm = person().open(server.new_table("blank"))
    gm.place("Creatures", "Knight", (12, 8))
    gm.drag((12, 8), (16, 9))
    gm.shows("Knight", "at 16, 9")
    gm.press("Set a goal")
    gm.page.get_by_role("button", name="Reach an area").click()
    gm.drag((10, 2), (12, 3))
    gm.press("Start")
    expect(gm.dialog).to_contain_text("Nobody can meet the goal: Party has no vehicle.")
    gm.press("They must get there on foot")
    gm.press("Start", gm.dialog)
    expect(gm.dock).to_contain_text("Knight")

    gm.press("Menu")
    gm.press("Back to preparing")
    gm.press("Remove", gm.select("Knight"))
    expect(gm.page.get_by_role("alert")).to_contain_text("The goal named Knight.")


def test_a_replay_forgets_what_the_gm_takes_back(server, person):
    gm = Client(server.new_table("caravan-ambush"))
    gm.do("reveal", turn="group Goblins")
    ana = person().join(gm.ask("invite")["player"], "Ana", "Fenn")
    ana.press("Menu")
    ana.press("Replay")
    expect(ana.piece("Goblin")).to_have_count(1)
    gm.reach(int(ana.page.locator("main").get_attribute("data-revision")))
    gm.do("undo")
    expect(ana.piece("Goblin")).to_have_count(0)
    gm.do("configure", fields={"goal": "Drive on."})
    expect(ana.page.locator("main")).to_have_attribute("data-revision", str(gm.view["revision"]))
    expect(ana.button("Back to the game")).to_be_visible()


def test_a_hidden_hero_stays_on_her_own_phone(server, person):
    gm = Client(server.new_table("caravan-ambush"))
    link = gm.ask("invite")["player"]
    ana, guest = person("phone").join(link, "Ana", "Fenn"), Client(link)
    gm.reach(int(ana.page.locator("main").get_attribute("data-revision")))
    gm.do("edit", id="fenn", fields={"hidden": True})
    gm.do("edit", id="lead", fields={"speed": 0})
    gm.do("edit", id="rear", fields={"speed": 0})
    gm.do("end_turn")
    guest.reach(gm.do("end_turn")["revision"])
    expect(ana.button("End turn")).to_be_visible()
    expect(ana.piece("Fenn")).to_have_count(1)
    assert ("fenn" in guest.view["things"], guest.view["prompt"]["kind"]) == (False, "wait")
    ana.press("End turn")
    expect(ana.dock).to_contain_text("Playing out…")
