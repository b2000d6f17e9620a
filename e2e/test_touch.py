"""A player's evening on a phone, by real touches alone."""

from playwright.sync_api import expect

from e2e.fingers import Fingers
from e2e.hands import middle, revision
from e2e.test_intent import open_field


def test_she_taps_drags_pinches_and_presses_through_a_turn(server, person):
    referee = open_field(server)
    tv = person("tv").open(referee.ask("invite")["screen"])
    ana = person("phone").open(referee.seat("Ana", "wagon"))
    fingers = Fingers(ana)

    def tap(name):
        ana.settle()
        fingers.tap(middle(ana.button(name)))

    def token():
        return ana.piece("Mara").bounding_box()

    # A pinch that starts on her own token zooms, and a drag on the ground pans. Neither plays.
    before, start = revision(ana), token()
    x, y = ana.point_at(*ana.where("Mara"))
    fingers.slide(((x, y), (x - 15, y)), ((x + 60, y), (x + 75, y)))
    zoomed = token()
    assert zoomed["width"] > 1.3 * start["width"]
    fingers.slide(((60, 300), (100, 280)))
    assert round(token()["x"] - zoomed["x"]) == 40
    assert ana.page.evaluate("visualViewport.scale") == 1

    fingers.down(middle(ana.piece("Mara")))
    expect(tv.page.locator(".ping")).to_have_text("Ana")
    fingers.up()
    expect(ana.page.locator(".thing-card")).to_have_count(0)
    assert (revision(ana), ana.page.evaluate("String(getSelection())")) == (before, "")

    tap("More options")
    fingers.tap(middle(ana.dialog.get_by_text("Keep the turn after the move")))
    tap("Done")
    tap("Preview card 4")
    expect(ana.page.locator(".outcomes")).to_contain_text("Success")
    server.load_dice(20)
    tap("Turn")
    tap("Turn left")
    slider = ana.page.get_by_role("slider")
    box = slider.bounding_box()
    level = box["y"] + box["height"] / 2
    fingers.slide(((box["x"] + 8, level), (box["x"] + box["width"], level)))
    expect(slider).to_have_value(slider.get_attribute("max"))
    tap("Go")
    ana.shows("Wagon", "facing west")

    # She has kept the turn: a drag walks her token along the deck, and a tap only aims.
    x, y = ana.where("Mara")
    fingers.slide((ana.point_at(x, y), ana.point_at(x + 1, y)))
    assert ana.where("Mara") == (x + 1, y)
    fingers.tap(ana.point_at(x + 2, y))
    expect(ana.button("Stay")).to_be_visible()
    assert ana.where("Mara") == (x + 1, y)
