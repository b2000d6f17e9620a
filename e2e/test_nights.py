"""Three nights, built from a map or a blank table, and played clumsily through the page alone.

Every die that the server rolls shows just over half.
"""

import re

import pytest
from playwright.sync_api import expect

from e2e.cast import PARTY, ROBBERS, SMUGGLER
from e2e.client import Client, with_key
from e2e.hands import double_tap, paste
from e2e.nights import (
    HEROES,
    MOST_STEPS,
    attack_the_nearest,
    blank_table,
    build,
    end_turn,
    has,
    is_over,
    let_the_others_play,
    pick,
    play_to_the_end,
    put_the_party_on_a_coach,
    region,
    roll_real_dice,
    seat_the_players,
    stop_all_the_foes,
    table_from_a_map,
    use_naval_rules,
)
from e2e.test_game_remote import SLOW
from e2e.wire import Wire

pytestmark = pytest.mark.nights

CAST = "Cast it|Cast defensively"


def test_a_coach_robbery_at_the_table(hasty_server, person):
    gm = table_from_a_map(person(), hasty_server.own_link)
    put_the_party_on_a_coach(gm)
    paste(gm, ROBBERS)
    expect(region(gm, "Hedge Witch")).to_contain_text("Played: Scorching ray; Magic missile")
    gm.press("Place them")
    for square in ((22, 17), (17, 18), (13, 16)):
        gm.tap_square(*square)
    # The horses come as an afterthought, and a copy of one brings its rider.
    gm.place("Creatures", "Horse", (22, 17))
    gm.place("Creatures", "Horse", (17, 18))
    gm.tap_square(22, 18)
    gm.press("Copy")
    expect(gm.select("Highwayman 2")).to_contain_text("rides Horse 3")
    gm.select("Carriage")
    gm.press("Remove")
    gm.press("Undo", gm.page.get_by_role("main"))
    stop_all_the_foes(gm)
    link, screen = gm.links()
    tv, players = person("tv").open(screen), seat_the_players(person, link)
    ana, bo, cy, di, ed = players.values()
    double_tap(gm, "Start")

    expect(cy.dock).to_contain_text("Your turn")
    pick(cy, "Moor Shrike")
    double_tap(cy, "Attack")
    end_turn(cy)

    # She is within 30 ft, changes her mind, and reloads between two blows.
    pick(di, "Highwayman")
    di.press("Full attack")
    di.press("Take it back")
    pick(di, "Highwayman")
    di.press("Full attack")
    expect(di.dock).to_contain_text("blow 1 of 2")
    expect(di.dock).to_contain_text("We add +14")
    di.press("1", di.dock)
    di.page.reload()
    expect(di.dock).to_contain_text("blow 2 of 2")
    roll_real_dice(di)
    end_turn(di)

    # Once the spell is in her hand, those whom it could catch are in sight.
    pick(ana, "Fireball")
    for name in ("Moor Shrike", "Hedge Witch", "Highwayman 2"):
        expect(ana.piece(name)).to_be_in_viewport(ratio=1)
    ana.tap_square(24, 20)
    expect(tv.page.locator(".power-area .outline.target").first).to_be_attached()
    ana.page.reload()
    pick(ana, CAST)
    roll_real_dice(ana)
    for name in ("Highwayman", "Highwayman 2"):
        tv.shows(name, "dying")
    end_turn(ana)

    expect(ed.dock).to_contain_text("Your turn")
    pick(ed, "Hrolf")
    ed.press("Rage")
    ed.press("Close the card")
    attack_the_nearest(ed)
    end_turn(ed)
    tv.shows("Hrolf", "Rage")

    pick(gm, "Accelerate")
    gm.press("Go")

    def turn(player):
        if player is bo:
            pick(bo, "Channel: heal")
            pick(bo, "Use it")
        elif player is ana:
            pick(ana, "Magic missile")
            pick(ana, "", ana.dock.get_by_role("group", name="Aim at"))
            pick(ana, CAST)
            roll_real_dice(ana)
        else:
            attack_the_nearest(player)

    play_to_the_end(gm, players, turn)
    for one in (gm, tv, *players.values()):
        expect(one.page.get_by_role("main")).to_contain_text("Victory: Party")
    for words in ("Moor Shrike flies", "Hedge Witch casts", "Brother Odo uses Channel"):
        expect(gm.log).to_contain_text(words)


def test_a_week_later_at_a_new_address_they_take_a_ship(hasty_server, person):
    server = hasty_server
    gm = blank_table(person(), server.own_link)
    gm.press("Rename the table")
    gm.dialog.get_by_label("The table’s name").fill("Thursday’s party")
    gm.press("Done", gm.dialog)
    put_the_party_on_a_coach(gm)
    players = seat_the_players(person, gm.links()[0])
    gm.select("Hrolf").get_by_label("Hit points to take or give").fill("30")
    gm.press("Damage")
    gm.shows("Hrolf", "damaged")
    for one in (gm, *players.values()):
        one.page.goto("about:blank")
    server.stop()
    server.port = 0
    server.start()

    gm.page.goto(server.own_link)
    gm.page.get_by_role("link", name="Thursday’s party").click()
    gm.press("Menu")
    gm.press("Next scene")
    gm.dialog.get_by_text("Coming along: ").click()
    gm.dialog.get_by_role("checkbox", name="Carriage").uncheck()
    gm.dialog.get_by_label("They have rested").check()
    gm.dialog.get_by_role("button", name="Blank table").click()
    expect(gm.dialog).to_have_count(0)
    assert "damaged" not in gm.label("Hrolf")
    assert len(gm.pieces()) == len(HEROES)
    gm.press("Vehicles")
    use_naval_rules(gm)
    gm.press("Sailing ship")
    x, y = gm.where("Pim")
    gm.tap_square(x, y)
    gm.press("Junk")
    gm.put_down((x + 12, y))
    for hero in HEROES.values():
        expect(gm.select(hero)).to_contain_text(re.compile("(aboard|pilots) Sailing ship"))
    gm.press("Close the card")
    paste(gm, SMUGGLER)
    gm.press("Place it")
    gm.tap_square(x + 12, y)
    card = gm.select("Sailing ship")
    gm.choose("Tactic", "Close and board Junk", card)
    stop_all_the_foes(gm)

    link = gm.links()[0]
    for player in players.values():
        line = player.context.new_cdp_session(player.page)
        line.send("Network.enable")
        line.send("Network.emulateNetworkConditions", SLOW)
        player.page.goto(link, wait_until="commit")
    for name, player in players.items():
        double_tap(player, f"I am {name}") if name == "Bo" else player.press(f"I am {name}")
        gm.press(f"Let {name} in")
        expect(player.dock).to_contain_text("Waiting for the GM")
    gm.press("Start")
    expect(gm.dialog).to_contain_text("Junk has no siege engines.")
    gm.press("Start anyway")

    def turn(player):
        if player is players["Ana"] and "casts Fireball" not in gm.log.inner_text():
            for name in ("Fireball", "Junk", CAST):
                pick(player, name)
            roll_real_dice(player)
        else:
            attack_the_nearest(player)

    play_to_the_end(gm, players, turn)
    for one in (gm, *players.values()):
        expect(region(one, "Result")).to_contain_text("Victory: Party")


def test_alone_on_a_small_phone(hasty_server, person):
    phone = person("phone", viewport={"width": 360, "height": 640}, color_scheme="dark")
    page, result = phone.page, region(phone, "Result")

    # The wide turn is one tap from the front page, and its lesson two.
    page.goto(hasty_server.own_link)
    page.get_by_role("link", name="How a wide turn works").tap()
    expect(page.get_by_role("img", name="Turning area")).to_be_in_viewport(ratio=1)
    page.go_back()
    page.get_by_role("link", name="Driving school").tap()
    page.get_by_text("A wide turn", exact=True).tap()
    expect(phone.dock).to_contain_text("Wagon")
    double_tap(phone, "Turn")
    phone.press("Turn right")
    phone.press("Turn left")
    page.reload()
    expect(page.locator(".board").get_by_label("Turning area")).to_be_in_viewport(ratio=1)
    pick(phone, "Go")
    pick(phone, "Accelerate")
    pick(phone, "Go")
    expect(result).to_contain_text("par", ignore_case=True)

    # A race to a line, against one rival.
    blank_table(phone, hasty_server.url)
    phone.press("Add a vehicle")
    phone.press("Light chariot")
    phone.tap_square(10, 22)
    build(phone, "Vehicles", "Heavy chariot", (16, 22))
    phone.press("Set a goal")
    phone.press("Reach an area")
    phone.drag((7, 2), (19, 4))
    expect(phone.select("Heavy chariot").get_by_label("Tactic")).to_be_in_viewport(ratio=1)
    phone.choose("Tactic", "Reach the goal", region(phone, "Selected: Heavy chariot"))
    double_tap(phone, "Start")
    let_the_others_play(phone)
    expect(phone.button("Objects")).to_be_hidden()
    for _ in range(2):
        expect(phone.dock.get_by_role("heading", name="Light chariot")).to_be_visible()
        pick(phone, "Accelerate")
        pick(phone, "Go")
    expect(result).to_contain_text("Victory: Light chariot")

    # A sea fight, with one hero aboard.
    blank_table(phone, hasty_server.url)
    phone.press("Add a vehicle")
    use_naval_rules(phone)
    phone.press("Sailing ship")
    phone.tap_square(14, 12)
    phone.shows("Sailing ship", "at 12, 6")
    build(phone, "Vehicles", "Keelboat", (27, 12))
    phone.press("Set a goal")
    phone.press("Stop someone")
    phone.press("Keelboat", phone.dialog)
    phone.press("Done", phone.dialog)
    phone.press("Creatures", page.get_by_role("navigation"))
    phone.press("Paste a stat block")
    phone.dialog.get_by_role("textbox").fill(PARTY.split("\n\n")[3])
    pick(phone, "Read", phone.dialog)
    phone.press("Place it")
    phone.tap_square(16, 14)
    card = phone.select("Sailing ship")
    card.get_by_text("Siege engines").tap()
    phone.choose(
        "Fit engines", "Each side: cannon ×10 · 6d6, 100 ft, crew 2, fires every 5 rounds", card
    )
    phone.press("Start")
    expect(phone.dialog).to_contain_text("Keelboat has no siege engines.")
    phone.press("Start anyway")
    pick(phone, "Fire at Keelboat")
    pick(phone, "Fire .* at the hull")
    end_turn(phone)
    for _ in range(MOST_STEPS):
        if is_over(phone):
            break
        if phone.dock.get_by_role("heading", name="Wren").count():
            attack_the_nearest(phone)
            end_turn(phone)
        elif has(phone, "Go"):
            phone.press("Go")
        else:
            pick(phone, "Fend her off|Uncontrolled|End turn")
    expect(result).to_contain_text("Victory: Party")
    expect(page.get_by_role("heading", level=1)).to_have_text("Sailing ship against Keelboat")
    expect(page.get_by_role("log", include_hidden=True)).to_contain_text("cannons at Keelboat")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_taking_a_seat_does_not_go_back_to_polling(server, person):
    """A poll that crosses the end of its connection is refused, which the console shows."""
    gm, ana, polls = Client(server.new_table("market-corner")), person("phone"), []
    wire = Wire(ana)
    ana.open(with_key(gm.link, gm.ask("invite")["player"].partition("#")[2]))
    wire.wait_for_websocket(ana)
    ana.page.get_by_label("Your name").fill("Ana")
    ana.page.on("request", lambda request: "polling" in request.url and polls.append(request.url))
    ana.press("Join, and pick later")
    expect(ana.button("Pick a piece")).to_be_visible()
    assert polls == []
