"""Stat blocks, from the clipboard or a file to the board."""

from playwright.sync_api import expect

from e2e.test_files import drop
from tests.library.blocks import BARGE, STRIDER, TAMSIN
from wideturn.rules.model.scene import Scene


def paste(person, text):
    person.context.grant_permissions(["clipboard-read", "clipboard-write"])
    person.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    person.key("ControlOrMeta+V")


def test_a_gm_pastes_corrects_and_places(server, person):
    gm = person().open(server.table_of(Scene(name="Marsh")))
    paste(gm, "Remember the milk.")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("No stat block was found")
    gm.close_dialog()

    paste(gm, STRIDER.replace("hp 57 (6d10+24)", "") + BARGE)
    doubt = gm.dialog.get_by_role("group", name="None was found, so 10 stands in.")
    gm.fill("Full hit points", 60, doubt)
    gm.fill("Name", "<b>Mossback</b>")
    gm.press("Reed Barge")
    gm.fill("Its maximum speed", 35)
    gm.press("Keep them and place them")
    gm.tap_square(2, 2)
    gm.tap_square(8, 5)
    expect(gm.select("<b>Mossback</b>")).to_contain_text("60")
    expect(gm.piece("Reed Barge")).to_have_count(1)

    drop(gm, "tamsin.txt", TAMSIN.encode("utf-16"))
    expect(gm.dialog.get_by_label("Name", exact=True)).to_have_value("Tamsin Reed")
    gm.close_dialog()
    gm.press("Creatures", gm.page.get_by_role("navigation"))
    expect(
        gm.button("<b>Mossback</b>", gm.page.get_by_role("region", name="Creatures"))
    ).to_be_visible()
    gm.press("Custom…")
    gm.press("Paste a stat block instead")
    paste(gm, TAMSIN)
    expect(gm.dialog.get_by_label("Driving skill", exact=True)).to_have_value("8")


def test_a_player_brings_her_character_from_a_phone(server, person):
    gm = person().open(server.table_of(Scene(name="Marsh")))
    ana = person("phone").open(gm.links()[0])
    ana.page.get_by_label("Your name").fill("Ana")
    ana.press("Join, and pick later")
    ana.press("Pick a piece")
    ana.press("Paste your character")
    ana.dialog.get_by_role("textbox").fill(TAMSIN)
    ana.press("Read it")
    ana.fill("Ride", 2)
    ana.press("Send it to the GM")

    gm.press("Look at Tamsin Reed")
    expect(gm.dialog.get_by_label("Ride", exact=True)).to_have_value("2")
    gm.press("Accept it and place it")
    gm.tap_square(3, 3)
    expect(gm.button("Look at Tamsin Reed")).to_have_count(0)
    expect(ana.button("End turn")).to_be_visible()
    expect(ana.dock).to_contain_text("Tamsin Reed")
