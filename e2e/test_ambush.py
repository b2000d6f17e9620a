"""Hidden foes, as the GM, two players and a TV see them."""

import re

import pytest
from playwright.sync_api import expect


def in_step(leader, *others):
    leader.settle()
    for other in others:
        other.catches_up_with(leader)


@pytest.mark.nights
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
            tv.shows("Goblin", "at 25, 11")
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
    expect(ana.button("Goblin 25 ft")).to_be_visible()
    ana.press("End turn")
    rest_of_the_round(3)

    expect(tv.page.locator(".order")).to_contain_text("Round 4")
    assert gm.pieces() == tv.pieces() == ana.pieces() == bo.pieces()
