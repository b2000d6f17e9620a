"""Old browsers, blocked storage, a notch, and a TV with only its remote."""

import pytest
from playwright.sync_api import expect

_BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""
_COUNT_LOCKS = """window.locks = [];
    navigator.wakeLock.request = async () => locks[locks.push(new EventTarget()) - 1];"""
_UNDER_THE_NOTCH = """(notch) => [...document.querySelectorAll("a, button, select, .panel")]
    .filter((one) => {
        const { left, right, width } = one.getBoundingClientRect();
        return width > 1 && (left < notch || right > innerWidth - notch);
    })
    .map((one) => one.outerHTML.slice(0, 80))"""
_FIELD_TYPE = """(all) => all.map((one) => parseFloat(getComputedStyle(one).fontSize))"""


@pytest.mark.parametrize(
    ("agent", "script"),
    [("Chrome/93.0", ""), ("Firefox/114.0", ""), ("Safari", "delete window.HTMLDialogElement")],
)
def test_an_older_browser_gets_a_sentence(server, person, agent, script):
    old = person(user_agent=f"Mozilla/5.0 {agent}")
    old.context.add_init_script(script)
    for url in (server.url, f"{server.url}/tv", server.new_table()):
        old.page.goto(url)
        assert old.page.inner_text("body").startswith("This browser is too old for Wideturn")
        expect(old.page.get_by_role("button")).to_have_count(0)


def test_the_theme_follows_the_device_unless_one_is_chosen(server, person):
    gm = person(color_scheme="dark", user_agent="Chrome/94.0").open(server.new_table())
    light, dark = "rgb(253, 248, 236)", "rgb(38, 32, 28)"
    expect(gm.dock).to_have_css("background-color", dark)
    gm.press("Menu")
    gm.choose("Theme", "Light")
    expect(gm.dialog).to_have_css("background-color", light)
    gm.page.emulate_media(color_scheme="light")
    gm.choose("Theme", "Dark")
    gm.page.reload()
    expect(gm.dock).to_have_css("background-color", dark)
    gm.page.emulate_media(media="print")
    expect(gm.dock).to_have_css("background-color", light)


def test_with_site_storage_blocked_a_player_plays_and_keeps_her_seat(server, person):
    gm, ana = person(), person("phone")
    for one in (gm, ana):
        one.context.add_init_script(_BLOCK_STORAGE)
    gm.page.goto(server.url)
    gm.press("Open a sample table")
    ana.join(gm.links()[0], "Ana", "Wagon")
    ana.page.reload()
    server.load_dice(20)
    ana.drive("Accelerate")
    expect(gm.log).to_contain_text("20 + 18 = 38")


def test_a_phone_on_its_side_keeps_clear_of_the_notch_and_is_not_zoomed(server, person):
    gm = person("phone", viewport={"width": 844, "height": 390})
    insets = {"insets": {"left": 47, "right": 47, "bottom": 21}}
    gm.context.new_cdp_session(gm.page).send("Emulation.setSafeAreaInsetsOverride", insets)
    for url in (server.url, f"{server.url}/lab", server.new_table()):
        gm.page.goto(url)
        expect(gm.page.locator(".picture svg, .canvas svg, .card").first).to_be_visible()
        assert gm.page.evaluate(_UNDER_THE_NOTCH, 47) == []
        assert min(gm.page.locator("input, select").evaluate_all(_FIELD_TYPE), default=16) >= 16
    expect(gm.dock.locator("select").first).to_have_css("font-size", "16px")


def test_a_tv_needs_only_arrows_and_digits_and_stays_awake(server, gm, person):
    gm.press("Invite")
    digits = gm.dialog.locator(".code").inner_text().replace(" ", "")
    tv = person("tv")
    tv.context.add_init_script(_COUNT_LOCKS)
    tv.page.goto(f"{server.url}/tv")
    remote = tv.page.keyboard
    expect(tv.page.get_by_label("The table’s code")).to_be_focused()
    remote.type(digits)
    expect(tv.page.get_by_role("heading", level=1)).to_have_text("Wagon’s turn")

    assert tv.page.evaluate("locks.length") == 1
    tv.page.evaluate("locks[0].dispatchEvent(new Event('release'))")
    tv.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert tv.page.evaluate("locks.length") == 2

    def press(*keys):
        for key in keys:
            tv.key(key if key.isdigit() else f"Arrow{key}")

    press("1", "Down", "Right", "Down", "6", "5", "Down", "Left")
    expect(tv.dialog.get_by_label("Flat TV")).to_be_checked()
    expect(tv.page.locator("html")).to_have_attribute("data-theme", "dark")
    press("Up", "Up", "Up", "Right")
    expect(tv.dialog).to_have_count(0)
    press("1")
    expect(tv.dialog.get_by_label("The TV’s diagonal")).to_have_value("65")
