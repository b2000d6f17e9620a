"""Every screen passes axe-core; a turn works by keyboard alone, and by one thumb."""

from playwright.sync_api import expect

from e2e.axe import violations
from e2e.client import Client
from e2e.test_boarding import CHASE

_SMALL_TARGETS = """(panel) => [...panel.querySelectorAll("button, select, input")]
    .filter((control) => control.checkVisibility())
    .map((control) => [control.ariaLabel ?? control.textContent, control.getBoundingClientRect()])
    .filter(([, box]) => box.width < 43.9 || box.height < 43.9)
    .map(([name]) => name)"""


def test_a_whole_turn_by_keyboard_alone(gm):
    keys = gm.page.keyboard
    for _ in range(40):
        keys.press("Tab")
        if gm.button("Turn").evaluate("(button) => button === document.activeElement"):
            break
    expect(gm.dock).to_contain_text("Success 95%")
    keys.press("Enter")
    expect(gm.button("Go straight")).to_be_focused()
    for key in ("ArrowUp", "ArrowUp", "ArrowRight", "Backspace", "ArrowUp", "q", "Enter"):
        keys.press(key)
    gm.shows("Wagon", "at 10, 5, facing west")
    gm.settle()
    keys.press("3")
    expect(gm.button("Go")).to_be_focused()
    keys.press("Enter")
    gm.shows("Wagon", "at 5, 5, facing west")


def test_a_whole_turn_with_one_thumb(gm, person):
    ana = person("phone").join(gm.links()[0], "Ana", "Wagon")
    ana.switch("Menu", "I roll real dice")
    for name in ("Preview card 4", "Turn", "15", "Turn left", "Go"):
        assert ana.page.locator(".panels").evaluate(_SMALL_TARGETS) == []
        box = ana.button(name).bounding_box()
        assert 844 / 2 < box["y"] < 844 - box["height"]
        ana.press(name)
    ana.shows("Wagon", "facing west")
    assert ana.page.evaluate("document.documentElement.scrollWidth") == 390


def check(one, screen):
    one.settle()
    assert violations(one.page) == [], screen


def check_dialog(one, button):
    one.press(button)
    expect(one.dialog).to_be_visible()
    check(one, button)
    one.close_dialog()


def test_axe_finds_nothing_on_any_screen(server, person):
    gm = person(painted=True).open(server.new_table("caravan-ambush"))
    link, screen = gm.links()
    gm.select("Lead wagon").get_by_text("All figures").click()
    gm.press("Vehicles")
    check(gm, "GM")
    for button in ("Custom…", "Menu", "Invite", "Rules", "Initiative"):
        check_dialog(gm, button)
    gm.press("Back to the turn")
    check_dialog(gm, "More options")

    ana = person("phone", painted=True).open(link)
    check(ana, "joining")
    ana.close_dialog()
    ana.page.reload()
    ana.join(link, "Ana", "Lead wagon")
    ana.switch("Menu", "I roll real dice")
    for button in ("Preview card 2", "Turn", "18", "Turn right"):
        ana.press(button)
        check(ana, f"phone after {button}")
    tv = person("tv", painted=True).open(screen)
    check(tv, "TV")
    check_dialog(tv, "Screen settings")
    ana.press("Go")
    gm.press("Hold course")
    check(gm, "on foot")
    gm.log.get_by_role("button", name="why?").first.click()
    expect(gm.dialog).to_be_visible()
    check(gm, "why")
    gm.close_dialog()
    gm.press("Menu")
    gm.press("Replay")
    check(gm, "replay")

    for path in ("/", "/tv"):
        gm.page.goto(server.url + path)
        check(gm, path)


def test_axe_finds_nothing_on_foot(server, person):
    referee = Client(server.table_of(CHASE))
    referee.do("add", kind="goblin", x=-50, y=5)
    ana = person("phone", painted=True).join(referee.ask("invite")["player"], "Ana", "Fenn")
    expect(ana.page.locator(".edge-arrow").first).to_be_visible()
    check(ana, "standing")
    ana.tap_square(10, 3)
    expect(ana.button("Jump off")).to_be_visible()
    check(ana, "about to jump")
    ana.press("Stay")
    ana.press("Red chariot 40 ft")
    check(ana, "taking aim")
    assert ana.dock.evaluate(_SMALL_TARGETS) == []
    ana.press("More options")
    check_dialog(ana, "Type the total")


def test_axe_finds_nothing_from_the_goal_to_the_result(server, person):
    gm = person(painted=True).open(server.new_table("blank"))
    gm.place("Vehicles", "Light wagon", (12, 14))
    gm.press("Menu")
    gm.press("Goal")
    check(gm, "no goal yet")
    gm.page.get_by_role("button", name="Reach an area").click()
    gm.drag((9, 6), (16, 9))
    check(gm, "preparing")
    gm.press("Get to the goal.")
    expect(gm.button("Remove the goal")).to_be_visible()
    check(gm, "a goal")
    gm.close_dialog()
    gm.choose("Tactic", "Reach the goal", gm.select("Light wagon"))
    gm.press("Start")
    expect(gm.button("Go")).to_be_enabled()
    check(gm, "a proposal")
    gm.press("Let them play")
    expect(gm.page.get_by_role("region", name="Result")).to_be_visible()
    check(gm, "the result")
