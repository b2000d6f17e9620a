"""Alone on a phone: the whole driving school, then a race against the rivals."""

import pytest
from playwright.sync_api import expect

from e2e.hands import double_tap, double_tap_a_busy_page
from wideturn.library.school import LESSONS


def result(ana):
    return ana.page.get_by_role("region", name="Result")


def follow_hints(ana):
    """To the result card. A hint's path is drawn without being asked for again."""
    while True:
        expect(result(ana).or_(ana.button("Hint"))).to_be_visible()
        if result(ana).count():
            return
        ana.press("Hint")
        ana.press("Do that")
        if ana.button("Go").count():
            ana.press("Go")


def speed_up(ana):
    """She taps twice, and loses the page in mid-move."""
    expect(ana.button("Undo").or_(ana.button("Map"))).to_have_count(0)
    double_tap(ana, "Accelerate")
    ana.page.reload()
    ana.press("Go")
    ana.shows("Wagon", "at 2, 24, facing north, 25 ft")
    ana.page.go_back()
    expect(ana.page.get_by_role("heading", name="Driving school")).to_be_visible()
    ana.page.go_forward()
    for _ in range(2):
        ana.drive("Accelerate")


def swerve(ana):
    """She thinks better of a move, and then taps her way round each fountain."""
    ana.press("Decelerate")
    ana.press("Start the lesson over")
    ana.drive("Accelerate", to=(4, 18))
    ana.drive("Accelerate", to=(1, 1))


def stop(ana):
    """In the wall, at first."""
    ana.drive("Accelerate")
    ana.drive("Accelerate")
    ana.page.get_by_role("button", name="still hit it").tap()
    expect(result(ana)).to_contain_text("Wagon has crashed into Masonry wall.")
    expect(result(ana)).to_contain_text("Try this: Decelerate")
    ana.press("Again")
    follow_hints(ana)


def turn_wide(ana):
    """In three taps, with the phone on its side."""
    ana.page.set_viewport_size({"width": 844, "height": 390})
    ana.drive("Turn", to="left")
    ana.shows("Wagon", "facing west")
    ana.page.set_viewport_size({"width": 390, "height": 844})
    ana.drive("Accelerate")


BY_HAND = {"speeding-up": speed_up, "swerving": swerve, "stopping": stop, "wide-turn": turn_wide}


@pytest.mark.nights
def test_she_passes_the_school_and_races_three_rivals(hasty_server, person):
    server = hasty_server
    ana = person("phone")
    page, heading = ana.page, ana.page.get_by_role("region", name="Lesson")
    page.goto(server.url)
    page.get_by_role("link", name="Driving school").tap()
    page.get_by_role("button", name="Speeding up").tap()
    for number, (key, lesson) in enumerate(LESSONS.items(), 1):
        if number == 2:
            double_tap_a_busy_page(ana, "Next lesson")
        elif number > 2:
            ana.press("Next lesson")
        expect(heading).to_contain_text(f"{number}. {lesson.title}")
        expect(heading).to_contain_text(f"Round 1 · Par {lesson.par}")
        BY_HAND.get(key, follow_hints)(ana)
        expect(result(ana)).to_contain_text("Passed, on par")

    ana.button("Race three rivals").tap()
    expect(ana.dock).to_contain_text("Red chariot")
    for slot in page.get_by_role("region", name="Turn order").get_by_role("button").all():
        box = slot.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    name = page.locator(".order [aria-current] .who > span")
    assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")
    follow_hints(ana)
    expect(result(ana)).to_contain_text("chariot was first over the line")
    expect(result(ana)).to_contain_text("Winner: ")
    expect(result(ana).get_by_role("listitem")).to_have_count(4)
    expect(ana.log).to_contain_text("chariot wins the race")

    page.get_by_role("link", name="Pick another encounter").tap()
    expect(page.locator(".own-tables strong")).to_have_text(["Chariot race"])
    page.get_by_role("link", name="Driving school").tap()
    expect(page.locator(".passed")).to_contain_text(
        [f"Passed in {lesson.par}" for lesson in LESSONS.values()]
    )
