"""Every screen passes axe-core; a turn works by keyboard alone, and by one thumb."""

import pytest
from playwright.sync_api import expect

from e2e.axe import violations

_SMALL_TARGETS = """() => [...document.querySelectorAll(".panels :is(button, select, input)")]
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
        assert ana.page.evaluate(_SMALL_TARGETS) == []
        box = ana.button(name).bounding_box()
        assert 844 / 2 < box["y"] < 844 - box["height"]
        ana.press(name)
    ana.shows("Wagon", "facing west")
    assert ana.page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_on_any_screen(server, person, scheme):
    found = {}

    def check(one, screen):
        one.settle()
        if problems := violations(one.page):
            found[screen] = problems

    def check_dialog(one, button):
        one.press(button)
        expect(one.dialog).to_be_visible()
        check(one, button)
        one.close_dialog()

    gm = person(color_scheme=scheme).open(server.new_table("caravan-ambush"))
    link, screen = gm.links()
    gm.select("Lead wagon").get_by_text("All figures").click()
    gm.press("Vehicles")
    check(gm, "GM")
    for button in ("Custom…", "Menu", "Invite", "Rules", "Initiative"):
        check_dialog(gm, button)
    gm.press("Back to the turn")
    check_dialog(gm, "More options")

    ana = person("phone", color_scheme=scheme).open(link)
    check(ana, "joining")
    ana.close_dialog()
    ana.page.reload()
    ana.join(link, "Ana", "Lead wagon")
    ana.switch("Menu", "I roll real dice")
    for button in ("Preview card 2", "Turn", "18", "Turn right"):
        ana.press(button)
        check(ana, f"phone after {button}")
    tv = person("tv", color_scheme=scheme).open(screen)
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
    assert not found, found
