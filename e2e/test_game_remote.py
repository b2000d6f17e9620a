"""A sea fight from pasted stat blocks and a map, played from afar over a bad line."""

import base64
import json
import re

import pytest
import pyvips
from playwright.sync_api import expect

from e2e.hands import double_tap, paste
from e2e.wire import Wire
from tests.library.blocks import TAMSIN

SLOW = {"offline": False, "latency": 150, "downloadThroughput": 100_000, "uploadThroughput": 30_000}

GULL = """Gull
Colossal water vehicle
Squares 24 (15 ft. by 40 ft.); Cost 9,000 gp
AC 2; Hardness 5
hp 480 (239)
Base Save +1
Maximum Speed 90 ft.; Acceleration 30 ft.
CMB +8; CMD 18
Propulsion current (air; 20 squares of sails, hp 100)
Driving Device steering wheel
Crew 12
Weapons 2 light ballistae +9 on the bow
"""
EEL = GULL.replace("Gull", "Black Eel").replace("on the bow", "on each side")
CORSAIR = """Corsair CR 1
XP 400
NE Medium humanoid (human)
Init +1; Senses Perception +3
AC 14, touch 11, flat-footed 13
hp 7 (1d10+1)
Fort +4, Ref +1, Will +0
Speed 30 ft.
Melee cutlass +5 (1d6+2/18-20)
Ranged light crossbow +3 (1d8/19-20)
Str 15, Dex 12, Con 12, Int 9, Wis 10, Cha 8
Base Atk +2; CMB +4; CMD 15
Skills Acrobatics +3
"""


def chart(width, height):
    """Open water with a reef along its north edge, as Universal VTT."""
    water = pyvips.Image.black(width * 8, height * 8).new_from_image([40, 110, 150])
    size, reef = {"x": width, "y": height}, [{"x": 2, "y": 1}, {"x": 8, "y": 1}]
    return json.dumps(
        {
            "format": 0.3,
            "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": size, "pixels_per_grid": 8},
            "line_of_sight": [reef],
            "image": base64.b64encode(water.cast("uchar").write_to_buffer(".png")).decode(),
        }
    ).encode()


def prepare(gm):
    gm.press("Map")
    with gm.page.expect_file_chooser() as chooser:
        gm.press("Choose a map")
    chooser.value.set_files({"name": "reef.dd2vtt", "mimeType": "", "buffer": chart(48, 32)})
    gm.press("Done", gm.dialog)

    paste(gm, "\n".join([GULL, EEL, CORSAIR]))
    gm.press("Place them")
    expect(gm.dialog).to_have_count(0)
    for square in ((14, 22), (30, 14), (30, 15)):
        gm.tap_square(*square)

    gm.choose("Tactic", "Come alongside Gull", gm.select("Black Eel"))
    gm.choose("Tactic", "Board, and seize the reins", gm.select("Corsair"))
    gm.press("Close the card")
    gm.press("Menu")
    gm.press("Goal")
    expect(gm.dialog).to_contain_text("Take a ship")
    for name in ("Stop someone", "Black Eel"):
        gm.press(name, gm.dialog)
    gm.choose("It is the goal of", "Party")
    gm.press("Done", gm.dialog)


def bring_a_character(ben, gm):
    ben.page.get_by_label("Your name").fill("Ben")
    ben.press("Paste my own character")
    ben.dialog.get_by_role("textbox", name="From a web page").fill(TAMSIN)
    ben.press("Read it")
    ben.press("Send it to the GM")
    gm.press("Look at Tamsin Reed")
    gm.press("Accept it and place it")
    expect(gm.dialog).to_have_count(0)
    gm.tap_square(14, 21)


def aim(ben):
    expect(ben.dock).to_contain_text("Your turn")
    ben.pause()
    ben.dock.get_by_role("button", name=re.compile("^Black Eel")).click()
    expect(ben.dock.get_by_role("heading")).to_have_text("Black Eel")


@pytest.mark.nights
def test_a_sea_fight_and_the_scene_after_it(hasty_server, person):
    server = hasty_server
    gm = person().open(server.new_table("blank"))
    prepare(gm)
    link = gm.links()[0]
    ana, ben = person("phone"), person()
    wire = Wire(ana)
    ana.join(link, "Ana", "Gull")
    expect(ana.page.get_by_role("main")).to_contain_text("Party: Stop Black Eel.")
    line = ben.context.new_cdp_session(ben.page)
    line.send("Network.enable")
    line.send("Network.emulateNetworkConditions", SLOW)
    bring_a_character(ben.open(link), gm)
    gm.press("Initiative")
    server.load_dice(18, 10, 5, 12)
    gm.press("Roll for all, and start round 1")
    gm.press("Done", gm.dialog)

    # Round 1. Ana's line drops as she presses Go.
    aim(ben)
    ben.press("Corsair", ben.dock)
    ben.press("One attack")
    ben.press("End turn")
    gm.press("Let them play")
    double_tap(ana, "Accelerate")
    with wire.down(ana):
        ana.button("Go").tap()
        expect(ana.page.get_by_text("Connection lost")).to_be_visible()
    ben.shows("Gull", "at 13, 13, facing north, 30 ft")

    # Round 2. The server restarts while she is drawing her turn.
    aim(ben)
    ben.press("Corsair", ben.dock)
    ben.press("One attack")
    gm.shows("Corsair", "dying")
    ben.press("End turn")
    ana.press("Turn")
    ana.press("Turn right")
    server.restart()
    ana.page.reload()
    expect(ana.dock).to_contain_text("Fore light ballistae will bear on Black Eel")
    ana.press("Go")
    ana.dock.get_by_role("button", name="Fore light ballistae").tap()
    server.load_dice(18, 12, 18, 12)
    # No answer comes, so she taps again.
    with wire.lagging(ana):
        for _ in range(2):
            ana.button("Sails").tap(force=True)
    expect(ben.log).to_contain_text("Black Eel’s sails (no action): 2 of 2 hit, for 24 damage")
    server.load_dice(19)
    ana.press("Grapple Black Eel")
    expect(ben.log).to_contain_text("Gull is drawn alongside")
    ana.press("End turn")

    # Round 3. Ben is gone when his turn comes, and back before the GM has played it.
    expect(ben.dock).to_contain_text("Your turn")
    ben.page.goto("about:blank")
    expect(gm.page.locator(".order")).to_contain_text("Ben (away)")
    expect(gm.button("End turn")).to_be_visible()
    ben.page.go_back()
    expect(gm.button("Play for Ben")).to_be_visible()
    aim(ben)
    ben.press("Type the total")
    ben.choose("At", "Pilot 2")
    ben.page.get_by_label("Your total to hit").fill("25")
    ben.page.get_by_label("Your damage").fill("45")
    ben.press("Attack", ben.dialog)
    for one in (gm, ana, ben):
        expect(one.page.get_by_role("region", name="Result")).to_contain_text("Victory: Party")
    assert gm.log.inner_text().count("Gull’s crew fire") == 1

    gm.press("Next scene")
    expect(gm.dialog).to_contain_text("Coming along: Gull")
    gm.press("Harbour ram")
    for one in (gm, ana, ben):
        expect(one.piece("Warship")).to_have_count(1)
        expect(one.piece("Tamsin Reed")).to_have_count(1)
        assert one.pieces() == gm.pieces()
    gm.press("Initiative")
    gm.press("Give the turn to Gull")
    gm.press("Done", gm.dialog)
    ana.drive("Accelerate")
    ben.shows("Gull", "30 ft")
