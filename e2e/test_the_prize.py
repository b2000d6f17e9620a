"""The prize, from the sighting to a taken ship, with four phones and a TV."""

import re
from collections import defaultdict

import pytest
from playwright.sync_api import expect

CREW = {"Ana": "Kestrel", "Ben": "Jory", "Cam": "Brand", "Dee": "Ilka"}
_BOARD_SHARE = "document.querySelector('.clearing').offsetHeight / innerHeight"
_PIXELS_A_SQUARE = "document.querySelector('.world').getScreenCTM().a * 40"
_WAITING = """() => ({
    asked: /asking-(\\w+)/.exec(document.querySelector(".dock").className)?.[1],
    round: document.querySelector(".order").innerText.match(/\\d+/)?.[0],
    revision: document.querySelector("main").dataset.revision,
})"""


def share_of_the_board(person):
    person.settle()
    return person.page.evaluate(_BOARD_SHARE)


def take_a_hint(person):
    """Says whether that was more than ending the turn."""
    if person.page.evaluate(_WAITING)["asked"] == "path":
        person.press("Go")
        return True
    assert share_of_the_board(person) >= 0.5, person.dock.inner_text()
    person.press("Hint")
    advice = person.dock.get_by_role("group", name="Hint")
    assert share_of_the_board(person) >= 0.5, person.dock.inner_text()
    decides = person.button("Do that", advice).count()
    person.press("Do that" if decides else "End turn", advice)
    return bool(decides)


@pytest.mark.nights
def test_four_phones_and_a_tv_take_the_prize(hasty_server, person):
    server = hasty_server
    gm = person().open(server.new_table("the-prize"))
    invitation, screen = gm.links()
    tv = person("tv").open(screen)
    phones = {name: person("phone").join(invitation, name, piece) for name, piece in CREW.items()}
    gm.switch("Rules", "Pieces with a tactic play by themselves")
    ana = phones["Ana"]

    # Two checks each; the heading, the bearing, the distance and the wind; and the upper hand.
    server.load_dice(15, 5, 15, 5, 2, 6, 3, 2, 11, 7)
    ana.press("Sail ho!")
    expect(tv.log).to_contain_text("Kestrel is 240 ft south-west of Gilded Heron. Both head east")
    expect(ana.dock).to_contain_text("Kestrel has the upper hand")
    ana.press("Shift east")
    expect(ana.dock).to_contain_text("Full Ahead")
    expect(tv.page.locator(".board")).to_contain_text("ft away")
    gm.press("Play for Ana")
    assert share_of_the_board(gm) >= 2 / 3
    chart = tv.page.evaluate(_PIXELS_A_SQUARE)

    result, decided, closest = tv.page.get_by_role("region", name="Result"), defaultdict(set), 0
    while not result.count():
        seen = gm.page.evaluate(_WAITING)
        assert int(seen["round"]) < 15, gm.log.inner_text()
        for name, phone in phones.items():
            phone.settle()
            if (now := phone.page.evaluate(_WAITING))["asked"] and take_a_hint(phone):
                decided[name].add(now["round"])
                closest = max(closest, tv.page.evaluate(_PIXELS_A_SQUARE))

    expect(result).to_contain_text("Gilded Heron is taken as a prize")
    tv.shows("Gilded Heron", "a prize")
    rounds = set().union(*decided.values())
    assert [name for name in CREW if len(decided[name]) <= len(rounds) / 2] == []
    assert closest > 2 * chart
    gm.press("Log") if gm.button("Log").count() else None
    for told in ("fires Kestrel’s", "catches fire", "grapples Gilded Heron", "climbs aboard"):
        expect(gm.log).to_contain_text(re.compile(told))


def test_the_dock_of_a_ship_of_the_vehicle_rules_leaves_the_board_its_share(server, person):
    link = server.new_table("harbour-ram")
    laptop, phone = person().open(link), person("phone").open(link)
    for one, least in ((laptop, 2 / 3), (phone, 1 / 2)):
        expect(one.dock.get_by_role("group", name="Its tactic proposes")).to_contain_text("Warship")
        assert share_of_the_board(one) >= least
