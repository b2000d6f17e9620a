"""Remakes the pictures in docs/pictures: `make pictures`."""

import tempfile
from datetime import datetime, timedelta
from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright

from e2e.person import Person, launch_options
from e2e.server import ROOT, Server

OUT = ROOT / "docs" / "pictures"
FRAME = 60
"""Milliseconds."""


def photograph(person, height):
    image = Image.open(BytesIO(person.page.screenshot())).convert("RGB")
    return image.resize((image.width * height // image.height, height), Image.Resampling.LANCZOS)


def a_turn(browser, server):
    """The page's clock is stepped by hand, so the film is smooth on any machine."""
    gm = Person(browser, viewport={"width": 1280, "height": 800}, reduced_motion="no-preference")
    gm.page.clock.install()
    gm.open(server.new_table()).press("Skip this tip")
    gm.page.clock.pause_at(datetime.now() + timedelta(seconds=3))
    frames, durations = [], []

    def film(count, hold=FRAME):
        for _ in range(count):
            gm.page.clock.run_for(FRAME)
            frames.append(photograph(gm, 640))
            durations.append(FRAME)
        durations[-1] = hold

    gm.button("Accelerate").hover(force=True)
    film(8, hold=1500)
    server.load_dice(15, 6, 3)
    gm.button("Turn").click(force=True)
    gm.page.mouse.move(1200, 700)
    film(18, hold=1400)
    for key in "wq":
        gm.page.keyboard.press(key)
        film(3, hold=350)
    film(6, hold=2200)
    # The film starts on the finished plan, which is also what shows where it does not play.
    start = len(frames) - 1
    gm.page.keyboard.press("Enter")
    film(55, hold=2000)
    frames, durations = (reel[start:] + reel[:start] for reel in (frames, durations))
    frames[0].save(
        OUT / "turn.webp", save_all=True, append_images=frames[1:], duration=durations, quality=72
    )


def a_tv_and_a_phone(browser, server):
    gm = Person(browser).open(server.new_table("street-chase"))
    link, screen = gm.links()
    tv = Person(browser, "tv").open(screen)
    ana = Person(browser, "phone", color_scheme="dark").join(link, "Ana", "Fenn")
    while not ana.button("End turn").count():
        gm.press("Go")
        ana.catches_up_with(gm)
        ana.settle()
    ana.dock.get_by_role("button", name="Red chariot").tap()
    ana.dock.get_by_role("group", name="Attack").wait_for()
    tv.catches_up_with(ana)
    tv.settle()
    parts = [photograph(one, 640) for one in (tv, ana)]
    both = Image.new("RGB", (sum(part.width for part in parts) + 16, 640), "white")
    both.paste(parts[0])
    both.paste(parts[1], (parts[0].width + 16, 0))
    both.save(OUT / "screens.webp", quality=85)


def a_lab_diagram(browser, server):
    reader = Person(browser)
    reader.page.goto(f"{server.url}/lab?preset=bystander")
    with reader.page.expect_download() as download:
        reader.button("Download SVG").click()
    download.value.save_as(OUT / "wide-turn.svg")


if __name__ == "__main__":
    OUT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as pw:
        browser = pw.chromium.launch(**launch_options())
        for make in (a_turn, a_tv_and_a_phone, a_lab_diagram):
            make(browser, server)
            for context in browser.contexts:
                context.close()
