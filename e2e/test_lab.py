import re

import pytest
import requests
from playwright.sync_api import expect

from e2e import axe
from e2e.hands import intercept, middle
from wideturn.lab.presets import PRESETS
from wideturn.lab.view import table_start
from wideturn.rules.driving.turning import turned, turning_area

# What is on the screen, measured back in the squares of its diagram.
_SQUARES = """(element) => {
    const inverse = element.closest("svg").getScreenCTM().inverse();
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const [a, b] = [[left, top], [right, bottom]]
        .map((at) => new DOMPoint(...at).matrixTransform(inverse));
    return [a.x, a.y, b.x - a.x, b.y - a.y].map((units) => Math.round(units / 40) + 0);
}"""
_TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, select, [role=button]")]
    .filter((one) => {
        const { width, height } = one.getBoundingClientRect();
        return Math.min(width, height) < 43.9;
    })
    .map((one) => one.ariaLabel ?? one.textContent)"""


@pytest.fixture
def visit(server, person):
    def open_lab(query="", device="laptop", **options):
        reader = person(device, **options)
        reader.page.goto(f"{server.url}/lab?{query}")
        expect(diagram(reader, "Wide turn|Inertia slide")).to_be_visible()
        return reader

    return open_lab


def diagram(reader, title):
    return reader.page.get_by_role("group", name=re.compile(f"^({title})$"))


def thing(reader, name, title="Wide turn"):
    return diagram(reader, title).get_by_role("button", name=re.compile(f"^{name}, at"))


def squares(locator):
    return tuple(locator.evaluate(_SQUARES))


def outline(reader, title, rig):
    """The tinted rectangle that every rig is drawn on."""
    return diagram(reader, title).locator(f"[data-rig={rig}] path").first


def picture(reader):
    return [
        reader.page.locator(part).aria_snapshot() for part in (".diagrams", ".walk", ".side")
    ], reader.page.locator(".canvas g[transform]").evaluate_all(
        "(all) => all.map((one) => one.getAttribute('transform'))"
    )


def violations(reader):
    axe.load(reader.page)
    found = reader.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [(one["id"], [node["html"] for node in one["nodes"]]) for one in found]


def test_a_newcomer_is_walked_through_the_rule_on_a_phone(server, person):
    reader = person("phone")
    page = reader.page
    page.goto(server.url)
    page.get_by_role("link", name="How a wide turn works").tap()
    expect(thing(reader, "Commoner", "Standard turn")).to_have_accessible_name(re.compile("missed"))
    expect(thing(reader, "Commoner")).to_have_accessible_name(re.compile("overrun 70%"))
    walk, area = page.get_by_role("region", name="Guided walk"), page.get_by_label("Turning area")
    titles = ("front edge", "outer corner", "square", "far corner", "swing", "final place")
    for step, title in enumerate(titles, 1):
        reader.press("Next" if step > 1 else "Show me how")
        expect(walk.get_by_role("heading")).to_have_text(f"{step} of 6 The {title}")
        expect(area).to_have_count(int(step >= 3))
        for part in (diagram(reader, "Standard turn"), diagram(reader, "Wide turn"), walk):
            expect(part).to_be_in_viewport(ratio=0.99)
    assert squares(outline(reader, "Wide turn", "moved")) == (-3, -5, 5, 2)
    reader.press("Back")
    expect(walk).to_contain_text("The swing")
    assert page.evaluate(_TOO_SMALL) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("width", [360, 390])
def test_on_a_phone_no_label_covers_the_turning_area(visit, width):
    covering = """(area) => {
        const a = area.getBoundingClientRect();
        const labels = [...area.closest("svg").querySelectorAll(".label")];
        const covers = (b) =>
            Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
            Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
        if (!labels.length) return ["there is no label"];
        return labels.filter((one) => covers(one.getBoundingClientRect()))
            .map((one) => one.parentNode.textContent);
    }"""
    reader = visit(device="phone", viewport={"width": width, "height": 640})
    area = diagram(reader, "Wide turn").get_by_label("Turning area")
    for example in ("The book’s example", "A galley", "A square vehicle", "The bystander"):
        reader.press(example)
        assert area.evaluate(covering) == [], example
    for step in range(1, 7):
        reader.press("Next" if step > 1 else "Show me how")
        assert step < 3 or area.evaluate(covering) == [], step


def test_the_square_grows_unless_motion_is_unwanted(visit):
    sizes = """async () => {
        const seen = [];
        do {
            await new Promise(requestAnimationFrame);
            seen.push(document.querySelector("[data-mark=area] > g")?.getAttribute("transform"));
        } while (!seen.at(-1)?.endsWith("scale(1)"));
        return new Set(seen.filter((size) => size && !size.endsWith("scale(0)"))).size;
    }"""
    for motion in ("no-preference", "reduce"):
        page = visit("step=2", reduced_motion=motion).page
        page.evaluate(f"() => {{ window.sizes = ({sizes})(); }}")
        page.keyboard.press("ArrowRight")
        assert (page.evaluate("window.sizes") == 1) == (motion == "reduce")


def test_each_preset_draws_the_engines_squares(visit):
    reader = visit()
    for key, preset in PRESETS.items():
        reader.press(preset.name)
        staged = table_start([("preset", key)]).board.scene("")
        rig, pose = staged.vehicles[0].rig, staged.vehicles[0].pose
        area = turning_area(rig, pose, left=True)
        assert squares(reader.page.get_by_label("Turning area")) == area
        for title, wide in (("Standard turn", False), ("Wide turn", True)):
            end = rig.rect(turned(rig, pose, left=True, wide=wide))
            assert squares(outline(reader, title, "start")) == rig.rect(pose)
            assert squares(outline(reader, title, "moved")) == end
            drawn = diagram(reader, title).aria_snapshot()
            for target in (*staged.creatures[1:], *staged.objects):
                fate = re.search(f"{target.name}, at {target.x}, {target.y}.*: (\\w+)", drawn)[1]
                assert (fate != "missed") == target.rect.overlaps(area if wide else end)


def test_a_rig_opens_from_its_size(visit):
    page = visit("width=2&length=4&turn=left").page
    area = page.get_by_role("img", name="Turning area, 20 by 20 feet", exact=True)
    expect(area).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Turning area")).to_have_count(1)
    page.get_by_label("Length").fill("101")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("That needs a whole number from 1 to 100")
    page.get_by_label("Team").select_option("Horse")
    expect(page.get_by_label("Turning area, 30 by 30 feet")).to_be_visible()


def test_back_restores_what_an_example_replaced(visit):
    reader = visit("fbclid=x")
    reader.press("Add Ogre")
    reader.choose("Speed", "40 ft")
    own = picture(reader)
    for name in ("A galley", "A galley"):
        reader.press(name)
    reader.page.go_back()
    expect(thing(reader, "Ogre")).to_be_visible()
    assert picture(reader) == own
    reader.page.go_forward()
    expect(reader.button("A galley")).to_have_attribute("aria-pressed", "true")


def test_one_figure_changes_and_the_rest_stay(visit):
    reader = visit("vehicle=heavy_wagon&speed=40")
    reader.fill("Hit points, of 120", 100)
    reader.fill("Length, in squares", 5)
    expect(reader.page.get_by_label("Hit points, of 150")).to_have_value("100")
    expect(reader.page.get_by_label("Speed").locator(":checked")).to_have_text("40 ft")


def test_the_opening_example_follows_a_turn_to_the_right(visit):
    reader = visit()
    reader.choose("Turn", "Right")
    expect(thing(reader, "Commoner")).to_have_accessible_name(re.compile("overrun 70%"))


def test_no_problem_covers_a_button(visit):
    reader = visit("", "phone")
    page, alert = reader.page, reader.page.locator(".panel.problem").get_by_role("alert")
    reader.fill("Hit points, of 90", 200)
    expect(page.locator("label:has-text('Hit points') ~ p")).to_contain_text("from 1 to 90")
    expect(page.get_by_label("Hit points")).to_have_value("90")
    intercept(reader, "**/api/lab?*", lambda route: route.abort())
    reader.press("A galley")
    expect(alert).to_have_text("The server does not answer.")
    reader.button("Play this").tap(trial=True)
    reader.press("Dismiss")
    expect(alert).to_have_count(0)


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_more_taps_on_roll_it_neither_roll_on_nor_start_over(visit, device):
    reader = visit("preset=book", device)
    page, spot = reader.page, middle(reader.button("Roll it"))
    tap = page.touchscreen.tap if reader.touch else page.mouse.click

    def tap_again():
        """Too late for the shield to take it."""
        reader.pause()
        tap(*spot)

    intercept(reader, "**/api/lab?*", lambda route: (tap_again(), route.continue_()))
    tap(*spot)
    told = page.get_by_role("region", name="Resolving")
    expect(told).to_be_visible()
    reader.settle()
    expect(told).to_contain_text("1 of 5")

    reader.press("The bystander")
    reader.press("Roll it")
    rolled = page.url
    tap_again()
    reader.settle()
    assert page.url == rolled
    reader.press("Start over")
    expect(reader.button("Roll it")).to_be_visible()


def test_nothing_gets_buried(visit):
    reader = visit("things=goblin:0:1,tree:-1:0,orc:1:1")
    page, goblin = reader.page, thing(reader, "Goblin")

    def drag_goblin(onto):
        goblin.hover()
        page.mouse.down()
        onto.hover(force=True)
        page.mouse.up()
        reader.settle()

    for taken in (thing(reader, "Orc"), outline(reader, "Wide turn", "start")):
        drag_goblin(taken)
        expect(goblin).to_have_accessible_name(re.compile("at 0, -2"))
    goblin.press("ArrowRight")
    expect(goblin).to_have_accessible_name(re.compile("at 2, -2"))


def test_labels_leave_a_phones_picture_in_sight(visit):
    reader = visit("preset=book", "phone")
    area = reader.page.get_by_label("Turning area").bounding_box()
    labels = diagram(reader, "Wide turn").locator("rect:has(+ text)").all()
    boxes = [label.bounding_box() for label in labels]
    assert len(boxes) == 6
    assert sum(b["width"] * b["height"] for b in boxes) < area["width"] * area["height"] / 5


def test_the_slide_shows_its_chance_of_getting_there(visit):
    reader = visit("tab=swerves&things=crate:0:2")
    expect(diagram(reader, "Inertia slide").get_by_text("50% to get there")).to_be_visible()


def test_the_server_names_a_bad_parameter(server):
    reply = requests.get(f"{server.url}/lab", {"turn": "<b>up"})
    assert reply.status_code == 400
    assert "“turn” needs one of left, right, not “&lt;b&gt;up”" in reply.text


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_things_move_by_pointer_and_by_keys(visit, device):
    reader = visit("preset=bystander&facing=east", device)
    page, commoner = reader.page, thing(reader, "Commoner")
    area, token = page.get_by_label("Turning area").bounding_box(), commoner.bounding_box()
    x, y = token["x"] + token["width"] / 2, token["y"] + token["height"] / 2
    nearer = x - 2 * area["width"] / 5
    if reader.touch:
        touch = reader.context.new_cdp_session(page)
        for kind, at in (("Start", [x]), ("Move", [nearer]), ("End", [])):
            points = [{"x": across, "y": y} for across in at]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    else:
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(nearer, y, steps=4)
        page.mouse.up()
    beside = thing(reader, "Commoner", "Standard turn")
    expect(beside).to_have_accessible_name("Commoner, at 5, -2: overrun 95%")
    commoner.press("ArrowUp")
    commoner.press("ArrowUp")
    expect(commoner).to_have_accessible_name("Commoner, at 5, -4: missed")


def test_the_books_example_plays_out_and_its_url_restores_it(visit):
    reader = visit("preset=book")
    told = reader.page.get_by_role("region", name="Resolving")
    reader.press("Resolve one at a time")
    reader.press("Resolve next")
    expect(told).to_contain_text("Heavy wagon is wrecked")
    for name in ("Goblin", "Orc", "Commoner"):
        reader.press("Resolve next")
        expect(told).to_contain_text(re.compile(f"overrun.* {name}"))
    reader.press("Elsewhere")
    reader.press("Elsewhere")
    assert squares(outline(reader, "Wide turn", "resting")) == (-2, -6, 2, 6)
    area = reader.page.get_by_label("Turning area").bounding_box()
    reader.page.mouse.click(area["x"] + area["width"] / 12, area["y"] + area["height"] * 7 / 12)
    expect(told).to_contain_text("place 2 of 4")
    assert squares(outline(reader, "Wide turn", "resting")) == (-4, -4, 6, 2)
    reader.page.reload()
    expect(told).to_contain_text("place 2 of 4")
    reader.press("Rest here")
    expect(told).to_contain_text("sudden stop")
    assert squares(outline(reader, "Wide turn", "start")) == (-4, -4, 6, 2)
    assert picture(visit(reader.page.url.partition("?")[2])) == picture(reader)


def test_a_shared_url_restores_a_set_up_of_ones_own(visit):
    reader = visit()
    reader.page.get_by_label("Facing").select_option("South")
    for name in ("Add Crate", "Add Goblin", "Meet Goblin earlier", "Bull rush Goblin"):
        reader.press(name)
    reader.press("Remove Commoner")
    reader.press("Show me how")
    expect(reader.page.locator(".things .who strong")).to_have_text(["1st: Goblin", "2nd: Crate"])
    expect(thing(reader, "Goblin")).to_have_accessible_name(re.compile("bull rush 60%"))
    assert picture(visit(reader.page.url.partition("?")[2])) == picture(reader)


def test_the_download_stands_alone_and_the_print_is_one_page(visit, tmp_path):
    reader = visit("preset=book", color_scheme="dark")
    page, saved = reader.page, tmp_path / "diagram.svg"
    for landscape in (False, True):
        printed = page.pdf(landscape=landscape)
        assert len(re.findall(rb"/Type /Page\b", printed)) == 1
        assert b"/Font" in printed
        assert b"/PatternType" in printed
    with page.expect_download() as download:
        reader.press("Download SVG")
    download.value.save_as(saved)
    text = saved.read_text()
    assert set(re.findall(r"url\(#(.+?)\)", text)) <= set(re.findall(r' id="(.+?)"', text))
    page.goto(saved.as_uri())
    assert page.title().startswith("Heavy wagon turning left")
    for words in ("Landing squares", "Turning area", "1st: ram", "3rd: overrun 55%"):
        expect(page.locator("text", has_text=words)).to_be_visible()


def test_play_this_opens_the_same_set_up_on_its_turn(visit):
    reader = visit("preset=bystander&facing=west")
    reader.button("Play this").click()
    reader.shows("Medium wagon", "at 0, 0, facing west, 25 ft")
    reader.shows("Commoner", "at -3, 3")
    expect(reader.page.get_by_role("button", name="Invite")).to_be_visible()
    expect(reader.dock).to_contain_text("Commoner")
    reader.press("Undo")
    expect(reader.dock.get_by_role("button", name=re.compile("^Turn"))).to_be_enabled()


def test_play_this_shows_the_turn_that_she_set_up_whatever_the_die(server, visit):
    reader = visit("vehicle=heavy_wagon&things=goblin:-3:1:push,crate:-2:4,orc:-1:3&order=3,1,2")
    reader.page.get_by_label("Driver’s modifier").fill("14")
    server.load_dice(1)
    reader.button("Play this").click()
    targets = reader.dock.get_by_role("listitem")
    expect(targets).to_contain_text(["1. Overrun Orc", "2. Bull rush Goblin", "3. Overrun Crate"])
    reader.page.reload()
    reader.press("Turn right")
    reader.press("Turn left")
    expect(targets).to_contain_text(["1. Overrun Orc", "2. Bull rush Goblin", "3. Overrun Crate"])
    reader.press("Bull rush Goblin")
    expect(targets.nth(1)).to_contain_text("2. Overrun Goblin")
    reader.press("Go")
    expect(reader.log).to_contain_text("makes a wide turn to the left")
    reader.shows("Heavy wagon", "at -4, -6, facing west")
    expect(reader.log).to_contain_text("1 + 14")


@pytest.mark.parametrize(("device", "scheme"), [("laptop", "light"), ("phone", "dark")])
def test_axe_finds_nothing(visit, device, scheme):
    reader = visit("preset=book&resolved=5", device, color_scheme=scheme)
    assert violations(reader) == []
    reader.press("Swerves and slides")
    expect(diagram(reader, "Swerves")).to_be_visible()
    assert violations(reader) == []
