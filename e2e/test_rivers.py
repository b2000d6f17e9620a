"""A painted river, and the ruler."""

from playwright.sync_api import expect


def test_the_gm_paints_a_river_and_a_boat_rides_it(server, person):
    gm = person().open(server.new_table("blank"))
    gm.press("Ground", gm.page.get_by_role("navigation"))
    gm.page.get_by_text("A river or a tide").click()
    gm.press("Flowing water")
    gm.choose("It flows", "Toward the north")
    gm.choose("Its speed", "90 ft a round")
    gm.drag((10, 2), (16, 16))
    gm.press("Close the palette")
    expect(gm.page.get_by_role("img", name="A current of 90 ft toward the north")).to_be_attached()
    gm.place("Vehicles", "Rowboat", (12, 14))
    gm.press("Start")
    expect(gm.dock).to_contain_text("top speed 90 ft with the current")
    server.load_dice(20)
    gm.drive("Accelerate")
    gm.shows("Rowboat", "30 ft")


def test_anyone_measures_with_the_ruler(gm, person):
    ana = person("phone").join(gm.links()[0], "Ana", "Wagon")
    x, y = ana.where("Wagon")
    notices = ana.page.locator(".notices")
    ana.press("Menu")
    ana.press("Ruler")
    ana.tap_square(x, y - 1)
    ana.tap_square(x + 2, y - 3)
    expect(notices).to_contain_text("15 ft Done")
    ana.press("Done")
    expect(notices).not_to_contain_text("15 ft")

    gm.key("m")
    gm.tap_square(x + 1, y + 3)
    gm.tap_square(x + 1, y - 2)
    expect(gm.page.locator(".notices")).to_contain_text("Wagon to there: 20 ft")
    gm.key("m")
    expect(gm.button("Done")).to_have_count(0)
