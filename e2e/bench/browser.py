"""The table's page in headless Chromium."""

from contextlib import contextmanager
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from e2e.bench import scenes
from e2e.bench.party import running
from e2e.bench.report import compare, percentile
from e2e.client import Client
from e2e.person import Person, launch_options

_RECORD = """() => {
    const times = [];
    const tick = (now) => window.times === times && times.push(now) && requestAnimationFrame(tick);
    window.times = times;
    requestAnimationFrame(tick);
}"""
_STOP = """() => {
    const { times } = window;
    window.times = null;
    return times.slice(1).map((now, n) => now - times[n]);
}"""
# Waits inside the page: Playwright's own polling walks the whole document, and would be measured.
_SHOWN = """async (revision) => {
    const main = document.querySelector("main");
    const frame = () => new Promise(requestAnimationFrame);
    while (Number(main.dataset.revision) < revision) await frame();
    for (let n = 0; n < 3; n++) await frame();
}"""
_LEFT_EDGE = "(world) => world.getScreenCTM().e"


@contextmanager
def _laptop():
    with running() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        yield server, Person(browser, reduced_motion="no-preference")
        browser.close()


def _frame_times(person, action):
    person.page.evaluate(_RECORD)
    action()
    return person.page.evaluate(_STOP)


def _panning(person, link):
    """As a player with no piece, who can pick nothing up by mistake."""
    person.open(Client(link).seat("Ann")).settle()
    mouse, world = person.page.mouse, person.page.locator(".world")
    mouse.move(600, 450)
    mouse.down()
    before = world.evaluate(_LEFT_EDGE)
    corners = [(1150, 200), (100, 600), (800, 550)] * 2
    times = _frame_times(person, lambda: [mouse.move(*corner, steps=40) for corner in corners])
    assert world.evaluate(_LEFT_EDGE) != before
    mouse.up()
    return times


def _moving(person, link):
    gm, times = Client(link), []
    person.open(link).settle()
    start = gm.view["things"]["wagon"]

    def shown(reply):
        person.page.evaluate(_SHOWN, reply["revision"])

    for _ in range(8):
        declared = {"vehicle": "wagon", "action": "keep_going", "verdict": True}
        shown(gm.do("drive", declared=declared))
        times += _frame_times(person, lambda: shown(gm.play()))
        shown(gm.do("place", id="wagon", x=start["x"], y=start["y"]))
    return times


def frames():
    with _laptop() as (server, person):
        empty = median(_panning(person, server.new_table("blank")))
        crowded = server.table_of(scenes.market(500))
        for name, times in (("Panning", _panning), ("A move", _moving)):
            p95 = percentile(times(person, crowded), 95)
            yield compare(f"{name}, p95", p95, "empty board's median", empty, 1.5)


def first_load():
    with _laptop() as (server, person):
        link, urls, sizes = server.new_table(), {}, []
        network = person.context.new_cdp_session(person.page)
        network.on(
            "Network.requestWillBeSent",
            lambda e: urls.update({e["requestId"]: e["request"]["url"]}),
        )
        network.on(
            "Network.loadingFinished",
            lambda e: sizes.append((urls.get(e["requestId"], ""), e["encodedDataLength"])),
        )
        network.send("Network.enable")

        def visit():
            person.page.goto("about:blank")
            sizes.clear()
            person.open(link).page.wait_for_load_state("networkidle")
            return list(sizes)

        first, second = visit(), visit()
    total = sum(size for _, size in first) / 1000
    again = sum(size for url, size in second if "/static/" in url)
    hosts = {urlsplit(url).netloc for url in urls.values() if url.startswith("http")}
    others = len(hosts - {urlsplit(link).netloc})
    yield f"First: {total:.1f} KB with headers, in {len(first)} requests (under 180)", total < 180
    yield f"Second: {again} bytes of scripts, styles and fonts (none)", not again
    yield f"Other hosts asked: {others} (none)", not others
