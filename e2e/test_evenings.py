"""Whole games, played through the page alone. The teaching one is in test_lab.py."""

import re

from playwright.sync_api import expect

from e2e.server import Server
from tests.files.samples import picture, uvtt


def in_step(leader, *others):
    leader.settle()
    for other in others:
        other.catches_up_with(leader)


RACE = """
    Red Keep 25 10 | Blue Keep 26 12 | Green Turn 30 12      | Gold Keep 28 16 |
    Red Turn 30 4  | Blue Turn 32 4  | Green Decelerate 30 8 | Gold Turn 32 8  |
    Red Turn 19 0  | Blue Turn 22 2  | Green Turn 24 4       | Gold Turn 22 6  |
    Red Turn 7 6   | Blue Keep 13 2  | Green Accelerate 15 4 | Gold Keep 13 6  |
    Red Turn 17 12
"""


def test_the_chariot_race_with_a_tv_and_four_phones(server, person):
    gm = person().open(server.new_table("chariot-race"))
    link, screen = gm.links()
    tv = person("tv").open(screen)
    names = {"Red": "Ana", "Blue": "Bo", "Green": "Cy", "Gold": "Di"}
    phones = {c: person("phone").join(link, name, f"{c} chariot") for c, name in names.items()}
    phones["Blue"].switch("Menu", "I roll real dice")

    for colour, action, x, y in map(str.split, RACE.split("|")):
        expect(tv.page.get_by_role("heading", level=1)).to_have_text(f"{colour} chariot’s turn")
        phone = phones[colour]
        phone.press("Keep It Going" if action == "Keep" else action)
        if colour == "Blue":
            phone.press("14")
        phone.tap_square(int(x), int(y))
        phone.press("Go")
        # A driver who could still strike the rival beside her keeps the turn.
        if phone.button("End turn").count():
            assert action == "Keep"
            phone.press("End turn")
    expect(tv.page.get_by_role("region", name="Result")).to_contain_text("Victory: Red")
    expect(tv.log).to_contain_text("Red chariot wins the race.")
    in_step(phones["Red"], gm, tv, *phones.values())
    expect(gm.log).to_contain_text("14 (typed)")
    assert "sudden stop" not in gm.log.inner_text()
    assert all(one.pieces() == gm.pieces() for one in (tv, *phones.values()))


def test_three_rounds_of_the_caravan_ambush(server, person):
    gm = person().open(server.new_table("caravan-ambush"))
    link, screen = gm.links()
    tv = person("tv").open(screen)
    ana, bo = (
        person("phone").join(link, "Ana", "Lead wagon"),
        person("phone").join(link, "Bo", "Fenn"),
    )
    everyone = gm, tv, ana, bo

    def rest_of_the_round(round):
        in_step(ana, *everyone)
        gm.press("Hold course")
        if round == 3:  # With goblins in range, Ysolde has the rest of her turn.
            gm.press("End turn")
        in_step(gm, *everyone)
        expect(bo.page).to_have_title(re.compile("Your turn"))
        if round == 3:
            x, y = bo.where("Fenn")
            bo.tap_square(x, y - 3)
            expect(bo.dock).to_contain_text("15 ft in all")
            bo.press("Jump off")
            expect(gm.log).to_contain_text("Fenn gets off")
        bo.press("End turn")
        in_step(bo, *everyone)
        if round == 1:
            expect(tv.page.locator("main")).not_to_contain_text("Goblin")
        if round == 2:
            gm.press("Reveal")
            gm.tap_square(25, 11)
            gm.press("Move here")
            tv.shows("Goblin 1", "at 25, 11")
        for _ in ("Goblins", "Ilka", "Sir Odo"):
            gm.press("End turn")
        in_step(gm, *everyone)

    ana.press("Accelerate")
    ana.press("Swerve right")
    expect(tv.page.locator(".ghost")).to_be_visible()
    ana.press("Take a step back")
    ana.press("Go")
    rest_of_the_round(1)
    ana.drive("Decelerate")
    rest_of_the_round(2)
    ana.press("Keep It Going")
    ana.tap_square(31, 15)
    ana.press("Go")
    expect(ana.button("Goblin 1 25 ft")).to_be_visible()
    ana.press("End turn")
    rest_of_the_round(3)

    expect(tv.page.locator(".order")).to_contain_text("Round 4")
    assert gm.pieces() == tv.pieces() == ana.pieces() == bo.pieces()


def test_a_remote_ambush_on_an_imported_map_through_every_mishap(tmp_path, person):
    with Server(tmp_path) as server:
        gm = person().open(server.new_table("blank"))
        gm.press("Map")
        with gm.page.expect_file_chooser() as chooser:
            gm.press("Choose a map")
        walls = [[(1, y), (39, y)] for y in (4, 12)]
        lane = uvtt(walls, size=(40, 16), image=picture((40, 16)))
        chooser.value.set_files({"name": "lane.dd2vtt", "mimeType": "", "buffer": lane})
        gm.press("Done", gm.dialog)
        gm.place("Vehicles", "Light wagon", (14, 7))
        gm.press("Rotate right")
        gm.choose("Speed", "10 ft")
        gm.place("Creatures", "Archer", (16, 10))
        gm.press("Creatures")
        gm.page.get_by_label("Place hidden").check()
        gm.press("Orc")
        gm.put_down((24, 5), (26, 10))
        gm.press("Initiative")
        gm.fill("Light wagon", 15)
        gm.close_dialog()

        link = gm.links()[0]
        ana, bo = (
            person().join(link, "Ana", "Light wagon"),
            person("phone").join(link, "Bo", "Archer"),
        )
        slow = {
            "offline": False,
            "latency": 250,
            "downloadThroughput": 50_000,
            "uploadThroughput": 20_000,
        }
        line = ana.context.new_cdp_session(ana.page)
        line.send("Network.enable")
        line.send("Network.emulateNetworkConditions", slow)

        def round(archer=bo):
            ana.drive("Keep It Going")
            archer.press("End turn")

        round()
        bo.page.goto("about:blank")
        expect(gm.page.locator(".order")).to_contain_text("Bo (away)")
        round(archer=gm)
        bo.open(link)
        round()
        server.restart()
        for one in (gm, ana, bo):
            expect(one.page.get_by_text("Connection lost")).to_have_count(0)
        ana.drive("Accelerate")
        gm.catches_up_with(ana)
        gm.press("Back to the start of this turn")
        ana.shows("Light wagon", "10 ft")
        round()
        gm.select("Orc")
        gm.press("Hide from players")
        bo.shows("Orc", "at 24, 5")
        round()

        in_step(bo, gm, ana)
        expect(ana.page.locator(".order")).to_contain_text("Round 6")
        ana.shows("Light wagon", "at 23, 7, facing east, 10 ft")
        assert ana.pieces() == bo.pieces() == [p for p in gm.pieces() if "hidden" not in p]
