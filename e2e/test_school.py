"""The driving school, on a phone."""

from playwright.sync_api import expect


def follow_hints(pupil, result):
    while not result.count():
        pupil.pause()
        pupil.press("Hint")
        pupil.pause()
        pupil.press("Do that")
        pupil.pause()
        # The hint's path is drawn without being asked for again.
        if pupil.button("Go").count():
            pupil.press("Go")


def test_a_pupil_passes_the_last_two_lessons_and_goes_on_to_race(server, person):
    pupil = person("phone")
    page, result = pupil.page, pupil.page.get_by_role("region", name="Result")
    page.goto(server.url)
    page.get_by_role("link", name="driving school").tap()
    page.get_by_role("button", name="The same corner, wide").tap()
    lesson = page.get_by_role("region", name="Lesson")
    expect(lesson).to_contain_text("Par 2")
    expect(lesson).to_contain_text("A wide turn sweeps a square")
    expect(pupil.button("Undo").or_(pupil.button("Map"))).to_have_count(0)

    follow_hints(pupil, result)
    expect(result).to_contain_text("Passed, on par")
    pupil.pause()
    pupil.press("Next lesson")
    expect(lesson).to_contain_text("8. Through the gateway")
    follow_hints(pupil, result)

    other = pupil.new_tab()
    other.goto(f"{server.url}/school")
    expect(other.locator(".passed")).to_contain_text(["Passed in 2", "Passed in 2"])
    assert other.evaluate("localStorage.getItem('tables')") is None
    other.close()
    pupil.pause()
    pupil.button("Race three rivals").tap()
    expect(page.get_by_role("heading", name="Chariot race")).to_be_attached()
