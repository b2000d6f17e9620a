"""What a GM does to prepare and run an evening, and how the others come in."""

import re

from playwright.sync_api import expect


def test_the_gm_arranges_things(gm):
    gm.place("Creatures", "Ogre", (10, 6))
    card = gm.select("Ogre")
    gm.press("Copy", card)
    gm.shows("Ogre 2", "at 12, 6")
    gm.page.get_by_text("Conditions", exact=True).click()
    gm.press("Stunned")
    gm.press("Hide from players")
    gm.shows("Ogre 2", "stunned, hidden")
    gm.press("Remove")
    expect(gm.piece("Ogre 2")).to_have_count(0)

    gm.drag((15, 18), (13, 16))
    gm.shows("Wagon", "at 12, 12")
    card = gm.select("Wagon")
    gm.press("Rotate right")
    gm.shows("Wagon", "at 10, 14, facing east")
    gm.shows("Mara", "at 13, 14")
    card.get_by_text("All figures").click()
    gm.fill("Name", "<b>Dray</b>", card)
    expect(gm.dock.get_by_role("heading")).to_have_text("<b>Dray</b>")
    gm.fill("Acceleration", 7)
    expect(gm.page.locator(".thing-card .problem")).to_have_text(
        "That needs a multiple of 5 from 5 to 1,000."
    )


def test_painted_ground_slows_and_a_custom_piece_is_there_at_the_next_table(server, gm):
    gm.press("Ground")
    gm.press("Incline")
    gm.drag((13, 8), (16, 13))
    gm.press("Creatures")
    gm.press("Custom…")
    gm.fill("Name", "Owlbear", gm.dialog)
    gm.choose("Size", "Large")
    gm.press("Keep it and place it")
    gm.put_down((18, 6))
    gm.press("Hold course")
    gm.shows("Wagon", "at 14, 12")

    gm.open(server.new_table("blank"))
    gm.place("Creatures", "Owlbear", (16, 8))
    expect(gm.select("Owlbear")).to_contain_text("Large creature")


def test_the_gm_overrides_a_dc_and_a_result(gm):
    gm.press("More options")
    gm.fill("Change the DC by", 20)
    gm.press("Done")
    expect(gm.button("Turn")).to_have_accessible_description(re.compile("DC 40"))
    gm.press("Turn")
    expect(gm.button("Turn left")).to_have_count(0)
    gm.press("Make the Turn check a success")
    expect(gm.log).to_contain_text("by the GM's call")
    expect(gm.button("Turn left")).to_be_visible()


def test_initiative_is_rolled_or_typed_and_a_turn_can_be_delayed(server, person):
    gm = person().open(server.new_table("caravan-ambush"))
    gm.press("Initiative")
    server.load_dice(1, 2, 20, 3, 15, 5)
    gm.press("Roll for all, and start round 1")
    gm.fill("Sir Odo", 21)
    gm.close_dialog()
    order = gm.page.get_by_role("region", name="Turn order")
    expect(order).to_contain_text(re.compile("Fenn.*Sir Odo.*Ilka.*Goblins.*Rear wagon.*Lead"))
    gm.press("More options")
    gm.press("Delay")
    expect(gm.dock.get_by_role("heading")).to_have_text("Sir Odo")
    gm.press("End turn")
    gm.press("Act now")
    expect(gm.dock.get_by_role("heading")).to_have_text("Fenn")
    gm.press("End turn")
    expect(gm.dock.get_by_role("heading")).to_have_text("Ilka")


def test_undo_redo_and_a_replay_that_disturbs_nobody(gm, person):
    ana = person().join(gm.links()[0], "Ana", "Wagon")
    ana.press("Hold course")
    gm.shows("Wagon", "at 14, 9")
    gm.press("Undo")
    ana.shows("Wagon", "at 14, 14")
    expect(ana.log).to_contain_text("The GM undoes")
    expect(ana.button("Undo")).to_have_count(0)
    gm.press("Redo")

    gm.press("Menu")
    gm.press("Replay")
    gm.shows("Wagon", "at 14, 14")
    ana.press("Hold course")
    ana.shows("Wagon", "at 14, 4")
    gm.page.get_by_label("Moment").fill("2")
    gm.shows("Wagon", "at 14, 9")
    gm.press("Back to the game")
    gm.shows("Wagon", "at 14, 4")


def test_real_dice_are_checked_and_marked(gm, person):
    ana = person("phone").join(gm.links()[0], "Ana", "Wagon")
    ana.switch("Menu", "I roll real dice")
    ana.press("Turn")
    expect(ana.dock).to_contain_text("d20 for Turn, DC 20")
    gm.press("Play for Ana")
    gm.page.get_by_label("What the d20 shows").fill("21")
    gm.press("Enter")
    expect(gm.dock.get_by_role("alert")).to_contain_text("a whole number from 1 to 20")
    ana.press("17")
    expect(gm.log).to_contain_text("17 (typed) + 18 = 35")


def test_the_gm_reassigns_removes_and_renews(server, gm, person):
    link, _ = gm.links()
    ana = person().join(link, "Ana", "Wagon")
    expect(ana.page).to_have_title(re.compile("Your turn"))
    gm.page.get_by_role("button", name="Invite").click()
    expect(gm.dialog).to_contain_text("Only this computer can open these links.")
    expect(gm.dialog.get_by_role("listitem")).to_contain_text("Ana online")
    gm.choose("Give Ana a piece", "Watchman")
    expect(gm.dialog.get_by_role("listitem")).to_contain_text("Watchman")
    gm.dialog.get_by_text("Has a link got out?").click()
    gm.press("Renew the player and screen links")
    expect(gm.dialog.get_by_label("Player link", exact=True)).not_to_have_value(link)
    ana.page.goto("about:blank")
    ana.open(gm.dialog.get_by_label("Player link", exact=True).input_value())
    ana.press("Hold course")
    ana.page.goto("about:blank")
    ana.open(link)
    gm.press("Remove Ana")
    gm.press("Remove from the table")
    expect(ana.page.get_by_role("alert")).to_contain_text("The GM has removed you")

    old = gm.page.url
    gm.press("Renew my GM link")
    expect(gm.page).not_to_have_url(old)
    gm.close_dialog()
    gm.press("Hold course")
    gm.shows("Wagon", "at 14, 4")
    ana.page.goto("about:blank")
    ana.page.goto(old)
    expect(ana.page.get_by_role("alert")).to_contain_text("does not open the table")


def test_a_tv_comes_in_by_code_and_shows_pings_and_the_gms_view(server, gm, person):
    gm.press("Invite")
    code = gm.dialog.locator(".code").inner_text()
    gm.close_dialog()
    tv = person("tv")
    tv.page.goto(f"{server.url}/tv")
    tv.page.get_by_label("code").fill(f" {code.lower()}")
    tv.button("Show the table").click()
    expect(tv.page.get_by_role("heading", level=1)).to_have_text("Wagon’s turn")
    expect(tv.page.get_by_text("Phones cannot join yet")).to_be_visible()
    expect(tv.page.get_by_role("button")).to_have_accessible_name("Screen settings")

    gm.press("Point something out")
    gm.tap_square(10, 8)
    expect(tv.page.locator(".ping")).to_have_text("GM")

    tv.press("Screen settings")
    tv.choose("Follow", "The GM’s view")
    tv.close_dialog()
    expect(tv.piece("Wagon")).to_be_in_viewport()
    for _ in range(20):
        gm.page.keyboard.press("ArrowRight")
    expect(tv.piece("Wagon")).not_to_be_in_viewport()


def test_the_front_page_lists_renames_and_deletes_tables(server, gm, person):
    ana = person().join(gm.links()[0], "Ana", "Wagon")
    gm.page.goto(server.url)
    gm.press("Rename Market corner")
    gm.page.get_by_label("Name", exact=True).fill("Friday")
    gm.press("Rename the table")
    expect(ana.page.get_by_role("heading", level=1)).to_have_text("Friday")
    gm.page.get_by_role("link", name="Friday").click()
    expect(gm.button("Rules")).to_be_visible()
    gm.page.goto(server.url)
    gm.press("Delete Friday")
    gm.press("Delete the table")
    expect(gm.page.get_by_role("link", name="Friday")).to_have_count(0)
    expect(ana.page.get_by_role("alert")).to_contain_text("no such table")
