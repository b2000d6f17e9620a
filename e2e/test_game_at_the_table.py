"""The Street chase on a GM's laptop, a TV and four phones, from the front page to the result."""

import re

import pytest
from playwright.sync_api import expect

from e2e.hands import double_tap, revision

MISSES = (1,) * 4
_ASKED = """(since) => document.querySelector("main").dataset.revision >= since
    && Boolean(document.querySelector(".ending, .dock:not(.idle)"))"""


def count_taps(person):
    taps = []
    person.context.expose_function("tapped", taps.append)
    person.context.add_init_script("addEventListener('pointerdown', () => tapped(1), true)")
    return taps


def let_them_pass(phone, *others):
    """She makes no attack of opportunity, until it is the turn of one of the others."""
    while next_asked(*others, phone) is phone:
        phone.press("No attack")
        phone.pause()


def her_turn(phone):
    expect(phone.dock).to_contain_text("Your turn")
    phone.settle()
    phone.pause()


def aim(phone, foe):
    her_turn(phone)
    phone.press(foe, phone.dock)
    expect(phone.dock.get_by_role("heading")).to_have_text(foe)


def next_asked(*people):
    since = max(map(revision, people))
    for one in people * 200:
        if one.page.evaluate(_ASKED, since):
            one.settle()
            return one
    pytest.fail("The table waits for nobody.")


@pytest.mark.nights
def test_the_street_chase(hasty_server, person):
    server = hasty_server
    gm = person()
    taps = count_taps(gm)
    gm.page.goto(server.url)
    gm.page.get_by_role("button", name=re.compile("^Street chase")).click()
    link, screen = gm.links()
    tv = person("tv").open(screen)
    ana = person("phone").join(link, "Ana", "Wagon")
    cy = person("phone", color_scheme="dark").join(link, "Cy", "Ilka")
    di = person("phone").join(link, "Di", "Sir Odo")
    # Ben taps his piece before he has given his name.
    ben = person("phone").open(link)
    ben.dialog.get_by_label("I roll real dice").check()
    ben.dialog.get_by_role("button", name="Fenn").tap()
    ben.page.get_by_label("Your name").fill("Ben")
    ben.key("Enter")
    expect(gm.button("Play for Ana")).to_be_visible()
    expect(gm.button("Go")).to_have_count(0)

    # Round 1. Ben is reading the log when his turn comes.
    double_tap(ana, "Accelerate")
    ana.page.reload()
    ana.press("Go")
    ben.page.get_by_role("button", name=re.compile("^Log")).tap()
    gm.press("Let them play")
    aim(ben, "Red chariot")
    expect(ben.button("Close the log")).to_have_count(0)
    ben.press("Hull")
    ben.press("Take it back")
    aim(ben, "Gold chariot")
    ben.press("Horse")
    expect(tv.page.locator(".whose")).to_contain_text("Ben: d20 for the attack")
    for face in ("20", "15", "3", "Take it back", "8", "8", "7"):
        ben.press(face)
    expect(gm.log).to_contain_text("horse takes 32 damage (typed)")
    server.load_dice(*MISSES)
    ben.press("End turn")
    expect(di.dock).to_contain_text("an attack of opportunity by moving")
    let_them_pass(di, cy)

    # Cy ends her turn by mistake, and the GM gives it back.
    her_turn(cy)
    server.load_dice()
    cy.press("End turn")
    her_turn(di)
    gm.press("Undo")
    aim(cy, "Rider 2")
    cy.press("Attack", cy.dock)
    cy.page.go_back()
    cy.page.go_forward()
    cy.press("End turn")

    aim(di, "Red chariot")
    server.load_dice(20, 1, 20)  # The driver's blow comes between, and misses.
    di.press("Leap aboard Red chariot")
    di.press("Seize the reins")
    di.press("Do it anyway")  # The walk and the leap have taken both his actions.
    expect(tv.log).to_contain_text("Sir Odo gets hold of Red driver")
    di.press("End turn")

    # Round 2.
    her_turn(ana)
    ana.press("Turn")
    ana.press("Turn right")
    ana.press("Turn left")
    ana.press("Go")

    phones, cut = (ana, ben, cy, di), False
    for _ in range(80):
        one = next_asked(*phones, gm)
        if one.page.get_by_role("region", name="Result").count():
            break
        if one is gm and gm.button("Let them play").count():
            gm.press("Let them play")
        elif one is di and not cut:
            x, y = di.where("Red chariot")
            di.tap_square(x, y)
            di.dock.get_by_role("button", name=re.compile("^Cut")).tap()
            expect(gm.log).to_contain_text("Red chariot has no team left")
            cut = True
        elif one is ana and ana.button("Hold course").count():
            ana.press("Hint")
            ana.press("Do that")
        elif one.button("End turn").count():
            server.load_dice(*(MISSES if one is ben else ()))
            one.press("End turn")
        else:
            one.dock.locator("[data-default]").tap()
        one.settle()
        if one is ben:
            let_them_pass(di, ben, cy)  # The driver shoots from beside him.
            her_turn(cy)
            server.load_dice()

    for one in (gm, tv, *phones):
        expect(one.page.get_by_role("region", name="Result")).to_contain_text("Victory: Party")
        assert one.pieces() == gm.pieces()
    assert cut
    # The encounter, Invite and Close; Let them play; Undo.
    assert len(taps) == 5
