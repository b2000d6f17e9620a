"""The table's page in headless Chromium."""

import re
from contextlib import contextmanager
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from e2e.bench import scenes
from e2e.bench.party import running
from e2e.bench.report import compare, percentile
from e2e.client import Client
from e2e.person import Person, launch_options
from wideturn.web.assets import STATIC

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
# Runs before the page's scripts, so that it hears each message first.
_NOTE_ANSWERS = """window.WebSocket = class extends WebSocket {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ timeStamp }) => (window.answered ??= timeStamp));
    }
}"""
# A message that is posted in an animation frame arrives once that frame has been painted.
_WATCH_GHOST = """() => {
    const ghost = () => document.querySelector(".ghost.planned").outerHTML;
    const [before, { port1, port2 }] = [ghost(), new MessageChannel()];
    addEventListener("pointerup", () => (window.answered = null), { once: true, capture: true });
    const look = () => (ghost() === before ? requestAnimationFrame(look) : port2.postMessage(0));
    look();
    window.painted = new Promise((done) => {
        port1.onmessage = () => done(performance.now() - window.answered);
    });
}"""
_FRAME = 1000 / 60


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


def _ghost_delays(person, link):
    """In frames. The driver taps two ends of the wagon's move by turns."""
    gm, page = Client(link), person.page
    person.open(gm.seat("Ann", "wagon")).settle()
    gm.do("drive", declared={"vehicle": "wagon", "action": "keep_going", "verdict": True})
    page.locator(".ghost.planned").wait_for()
    ends = gm.view["prompt"]["plan"]["lit"]["diagonal"]
    x, y, width, _ = max(ends, key=lambda rect: rect[2])
    processor, delays = person.context.new_cdp_session(page), []
    processor.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for square in [(x, y), (x + width - 1, y)] * 11:
        point = person.point_at(*square)
        page.evaluate(_WATCH_GHOST)
        page.mouse.click(*point)
        delays.append(page.evaluate("window.painted") / _FRAME)
    processor.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return delays[2:]


def ghost():
    with _laptop() as (server, person):
        person.page.add_init_script(_NOTE_ANSWERS)
        links = server.new_table(), server.table_of(scenes.market(500))
        plain, crowded = (_ghost_delays(person, link) for link in links)
    typical = median(plain)
    yield f"Median: {typical:.1f} frames, slowest {max(plain):.1f} (median at most 3)", typical <= 3
    yield f"Among 500 things: {median(crowded):.1f} frames, slowest {max(crowded):.1f}", None


def _gms_files():
    """Her scripts, and the styles that no other script loads."""
    scripts = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*.js")}
    own = {name for name in scripts if name.startswith("table/gm/")}

    def styles(names):
        text = "".join(scripts[name].read_text() for name in names)
        return {f"styles/{name}.css" for name in re.findall(r'loadStyles\("(.+?)"\)', text)}

    return own | styles(own) - styles(scripts.keys() - own)


def first_load():
    with _laptop() as (server, person):
        link, urls, sizes = Client(server.new_table()).seat("Ann", "wagon"), {}, []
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
    paths = {urlsplit(url).path.split("/", 3)[-1] for url in urls.values()}
    needless = sorted(paths & _gms_files())
    hosts = {urlsplit(url).netloc for url in urls.values() if url.startswith("http")}
    others = len(hosts - {urlsplit(link).netloc})
    yield f"First: {total:.1f} KB with headers, in {len(first)} requests (under 200)", total < 200
    yield f"Of the GM's files: {', '.join(needless) or 0} (none)", not needless
    yield f"Second: {again} bytes of scripts, styles and fonts (none)", not again
    yield f"Other hosts asked: {others} (none)", not others
