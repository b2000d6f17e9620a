"""A player runs her own character on a phone, while the GM only watches."""

import pytest
from playwright.sync_api import expect

from e2e.client import Client
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Scene

BOW = {"name": "Longbow", "bonus": 12, "damage": "1d8+4", "range": 100, "multiplier": 3}
SLING = {"name": "Sling", "bonus": 8, "damage": "1d4+4", "range": 50}
FENN = {"id": "fenn", "name": "Fenn", "kind": "archer", "x": 0, "y": 0, "hp": 52, "will": 4}
OGRE = {"id": "ogre", "name": "Ogre", "x": 7, "y": 0, "hp": 70, "npc": True, "tactic": "attack"}
FIGHT = {
    "objective": {"kind": "stop", "pieces": ["ogre"], "side": "Party"},
    "creatures": [
        FENN | {"side": "Party", "initiative": 20, "attacks": [BOW]},
        OGRE | {"side": "Foes", "initiative": 10, "attacks": [SLING]},
    ],
}


def board_share(player):
    """Of the phone's height, between the turn strip and the panels under it."""
    return player.page.locator(".clearing").bounding_box()["height"] / 844


@pytest.mark.nights
def test_four_rounds_need_no_sum_and_no_help(hasty_server, person):
    server = hasty_server
    gm = Client(server.table_of(read(FIGHT, Scene)))
    link = gm.seat("Ana", "fenn")
    gm.do("self_play", on=True)
    ana = person("phone").open(link)
    card = ana.page.get_by_role("region", name="Selected: Fenn")
    vitals = ana.dock.get_by_role("group", name="Your hit points").get_by_role("button")
    recap = ana.dock.get_by_role("button", name="Since your last turn")

    def end_turn(*dice):
        server.load_dice(*dice)
        ana.press("End turn")
        expect(recap).to_be_visible()

    # She makes her switch once. From then on it is three taps.
    vitals.tap()
    ana.page.get_by_text("Switches and powers").tap()
    ana.press("Switches…")
    ana.press("Rapid Shot", ana.dialog)
    ana.press("Keep it")
    ana.press("Close the card")
    server.load_dice(15, 5, 12, 3)
    ana.press("Ogre")
    ana.press("Rapid Shot")
    expect(ana.button("Full attack")).to_contain_text("+10/+10")
    assert board_share(ana) >= 0.5
    ana.press("Full attack")
    expect(ana.log).to_contain_text(
        "Fenn makes a full attack on Ogre with the longbow: 2 of 2 hit, for 16 damage."
    )
    end_turn(18, 3)

    # Round 2 opens with the blow that she took, even after a reload.
    ana.page.reload()
    expect(recap).to_contain_text("Ogre hits Fenn for 7 damage.")
    expect(vitals).to_have_text("Fenn 45/52")
    assert board_share(ana) >= 0.5
    vitals.tap()
    for amount, button in ((4, "Heal"), (5, "Temp")):
        card.get_by_label("Hit points to take or give").fill(str(amount))
        ana.press(button)
    expect(card).to_contain_text("+5 temporary")
    ana.press("Close the card")
    server.load_dice(15, 5, 15, 5)
    ana.press("Ogre")
    ana.press("Full attack")
    end_turn(18, 4)

    # In round 3 the GM calls for a save across the table, and she fails it.
    expect(recap).to_contain_text("8 damage (5 off temporary hit points)")
    expect(vitals).to_have_text("Fenn 46/52")
    vitals.tap()
    server.load_dice(6)
    ana.press("Roll…")
    ana.press("Will")
    expect(ana.dialog).to_contain_text("Fenn rolls 10 for Will")
    ana.dialog.get_by_label("Say something").fill("<b>Not again</b>")
    ana.press("Say")
    card.get_by_text("Conditions", exact=True).tap()
    ana.press("Shaken")
    ana.press("Close the card")
    expect(ana.log).to_contain_text("Ana says: “<b>Not again</b>”")
    server.load_dice(15, 8, 15, 8)
    ana.press("Ogre")
    expect(ana.button("Full attack")).to_contain_text("+8/+8")
    ana.press("Full attack")
    end_turn(1)

    # In round 4 she rolls real dice, and mistaps one.
    expect(recap).to_contain_text("Ogre misses Fenn")
    ana.switch("Menu", "I roll real dice")
    ana.press("Ogre")
    ana.press("Full attack")
    for face in ("15", "2", "My d8 was not 2", "3", "14", "4"):
        ana.pause()
        ana.press(face)
    expect(ana.log).to_contain_text("Ana corrects a mistapped d8: it was not 2.")
    result = ana.page.get_by_role("region", name="Result")
    expect(result).to_contain_text("It took 4 rounds")
    ana.press("For our sheets", result)
    expect(ana.dialog.get_by_label("The party")).to_have_value("Fenn: 46/52 hp, shaken, Rapid Shot")
    ana.press("Copy")
    expect(ana.button("Copied")).to_be_visible()
    gm.close()
