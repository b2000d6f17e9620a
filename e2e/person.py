"""Someone at a table, who has only the page to go by."""

import re
import shutil

from playwright.sync_api import expect

DEVICES = {
    "laptop": {"viewport": {"width": 1440, "height": 900}},
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
    "tv": {"viewport": {"width": 1920, "height": 1080}, "screen": {"width": 1920, "height": 1080}},
}

_TO_SCREEN = """([x, y]) => {
    const at = new DOMPoint(x * 40, y * 40)
        .matrixTransform(document.querySelector(".world").getScreenCTM());
    return [at.x, at.y];
}"""
_IS_BOARD = "([x, y]) => Boolean(document.elementFromPoint(x, y)?.closest('.board'))"
_IS_CALM = """(calm) => {
    calm.frames = document.querySelector("[aria-busy=true]") ? 0 : calm.frames + 1;
    return calm.frames > 3;
}"""

_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# A whole Chromium gives each person an address bar, which costs more than the page does.
_FLAGS = [
    "--disable-background-networking",
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "PaintHolding,HttpsUpgrades",
]


def launch_options():
    found = filter(None, map(shutil.which, _BROWSERS))
    return {"executable_path": next(found, None), "args": _FLAGS}


class Person:
    def __init__(self, browser, device="laptop", **options):
        self.touch = device == "phone"
        options = {**DEVICES[device], "reduced_motion": "reduce", **options}
        self.context = browser.new_context(**options)
        self.context.set_default_timeout(30_000)
        self.errors = []
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        return page

    def open(self, link):
        self.page.goto(link)
        expect(self.page.locator(".world")).to_have_attribute("style", re.compile("scale"))
        return self

    def button(self, name, within=None):
        """An offer goes by its first line, without its odds."""
        within, label = within or self.page, self.page.get_by_text(name, exact=True)
        offer = within.locator("button.offer:visible").filter(has=label)
        return within.get_by_role("button", name=name, exact=True).or_(offer)

    def press(self, name, within=None):
        button = self.button(name, within)
        button.tap() if self.touch else button.click()
        self.settle()

    def settle(self):
        """Waits until the command is confirmed and has played out."""
        self.page.wait_for_function(_IS_CALM, arg={"frames": 0})

    def pause(self):
        """Waits until another tap or key would no longer be the second half of a double one."""
        self.page.wait_for_function("() => !document.querySelector('.shield')")

    def key(self, key):
        self.pause()
        self.page.keyboard.press(key)
        self.settle()

    @property
    def dock(self):
        return self.page.get_by_role("region", name="Your move")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    @property
    def log(self):
        return self.page.get_by_role("log")

    def piece(self, name):
        return self.page.locator(f'.board [role=img][aria-label^="{name}, at"]')

    def pieces(self):
        """What a screen reader finds on the board."""
        labels = "(all) => all.map((piece) => piece.getAttribute('aria-label')).sort()"
        return self.page.locator(".board [data-id][aria-label]").evaluate_all(labels)

    def shows(self, name, text):
        expect(self.piece(name)).to_have_attribute("aria-label", re.compile(re.escape(text)))

    def catches_up_with(self, other):
        revision = other.page.locator("main").get_attribute("data-revision")
        expect(self.page.locator("main")).to_have_attribute("data-revision", revision)

    def point_at(self, x, y):
        """Where on the screen the middle of a square is."""
        self.pause()
        self.settle()
        point = self.page.evaluate(_TO_SCREEN, [x + 0.5, y + 0.5])
        assert self.page.evaluate(_IS_BOARD, point), f"square {x}, {y} is out of sight"
        return point

    def tap_square(self, x, y):
        point = self.point_at(x, y)
        self.page.touchscreen.tap(*point) if self.touch else self.page.mouse.click(*point)
        self.settle()

    def drag(self, start, end):
        start, end, mouse = self.point_at(*start), self.point_at(*end), self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=4)
        mouse.up()
        self.settle()

    def place(self, palette, name, *squares):
        """As the GM: adds a thing from a palette, with its middle on each of these squares."""
        self.press(palette, self.page.get_by_role("navigation"))
        self.press(name, self.page.get_by_role("region", name=palette))
        self.put_down(*squares)

    def put_down(self, *squares):
        for square in squares:
            self.tap_square(*square)
        self.press("Close the palette")

    def select(self, name):
        """Opens a thing's card, and gives it."""
        card = self.page.get_by_role("region", name=f"Selected: {name}")
        if not card.count():
            self.press("Menu")
            self.dialog.get_by_text("Who is where").click()
            self.dialog.get_by_role("button", name=f"{name}, at").click()
        return card

    def fill(self, label, value, within=None):
        field = (within or self.page).get_by_label(label, exact=True)
        field.fill(str(value))
        field.press("Tab")
        self.settle()

    def choose(self, label, option, within=None):
        (within or self.page).get_by_label(label, exact=True).select_option(label=option)
        self.settle()

    def switch(self, button, label, on=True):
        """Sets a switch in the dialog that a button opens."""
        self.press(button)
        self.dialog.get_by_role("checkbox", name=re.compile(f"^{label}")).set_checked(on)
        self.settle()
        self.close_dialog()

    def drive(self, action, to=None):
        """A routine turn: the action, a square or a side, and Go."""
        self.press(action)
        if to:
            self.press(f"Turn {to}") if isinstance(to, str) else self.tap_square(*to)
        self.press("Go")

    def where(self, name):
        return tuple(map(int, re.search(r"at (-?\d+), (-?\d+)", self.label(name)).groups()))

    def label(self, name):
        return self.piece(name).get_attribute("aria-label")

    def close_dialog(self):
        self.press("Close", self.dialog)

    def links(self):
        """As the GM: the player link and the screen link."""
        self.page.get_by_role("button", name="Invite").click()
        found = [
            self.dialog.get_by_label(f"{who} link", exact=True) for who in ("Player", "Screen")
        ]
        links = [field.input_value() for field in found]
        self.close_dialog()
        return links

    def join(self, link, name, piece):
        self.open(link)
        self.page.get_by_label("Your name").fill(name)
        self.dialog.get_by_role("button", name=piece).click()
        expect(self.button("Join")).to_have_count(0)
        waiting = self.dock.filter(has_text="Waiting for the GM to set the scene")
        expect(self.page.locator(".order", has_text=name).or_(waiting)).to_be_attached()
        return self
