"""What the people of a long night do again and again, through the page alone."""

import base64
import json
import re

import pytest
from playwright.sync_api import expect

from e2e.cast import PARTY
from e2e.hands import paste
from e2e.uploads import plain_picture

HEROES = {"Ana": "Ysolde", "Bo": "Brother Odo", "Cy": "Pim", "Di": "Wren", "Ed": "Hrolf"}
ON_REAL_DICE = ("Ana", "Di")
MOST_STEPS = 120


def region(person, name):
    return person.page.get_by_role("region", name=name)


def pick(person, start, within=None):
    """The first button whose words begin so."""
    person.pause()
    button = (within or person.dock).get_by_role("button", name=re.compile(f"^({start})")).first
    button.tap() if person.touch else button.click()
    person.settle()


def has(person, name):
    return bool(person.button(name, person.dock).count())


def blank_table(person, link):
    person.page.goto(link)
    person.press("Blank table")
    expect(region(person, "Preparing")).to_be_visible()
    return person


def table_from_a_map(person, link):
    """A moor with a wall along its west side, as a map maker exports it."""
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 40, "y": 26}}
    moor = {
        "format": 0.3,
        "resolution": {**resolution, "pixels_per_grid": 32},
        "line_of_sight": [[{"x": 4, "y": 2}, {"x": 4, "y": 24}]],
        "portals": [],
        "image": base64.b64encode(plain_picture(40 * 32, 26 * 32)).decode(),
    }
    file = {"name": "The moor.dd2vtt", "mimeType": "", "buffer": json.dumps(moor).encode()}
    person.page.goto(link)
    with person.page.expect_file_chooser() as chooser:
        person.button("Open a map or file").click()
    chooser.value.set_files(file)
    expect(region(person, "Preparing")).to_be_visible()
    expect(person.page.locator(".board image")).to_be_attached()
    return person


def use_naval_rules(gm):
    gm.page.get_by_label("Naval rules").check()
    expect(gm.button("Junk")).to_be_visible()
    gm.settle()


def stop_all_the_foes(gm):
    for name in ("Set a goal", "Stop someone", "All the foes"):
        gm.press(name)
    if gm.dialog.count():
        gm.press("Done", gm.dialog)


def put_the_party_on_a_coach(gm):
    gm.press("Add a vehicle")
    gm.press("Carriage")
    gm.put_down((20, 12))
    paste(gm, PARTY)
    expect(region(gm, "Ysolde")).to_contain_text("Played: Fireball; Fly; Haste")
    expect(region(gm, "Hrolf")).to_contain_text("Played: Power Attack; Rage")
    gm.press("Place them")
    for _ in HEROES:
        gm.tap_square(20, 13)


def seat_the_players(person, link):
    players = {name: person("phone").join(link, name, hero) for name, hero in HEROES.items()}
    for name in ON_REAL_DICE:
        players[name].switch("Menu", "I roll real dice")
    return players


def roll_real_dice(player):
    """A d20 shows 15, and any other die 4."""
    while has(player, "Roll for me"):
        player.press("15" if has(player, "20") else "4", player.dock)


def attack_the_nearest(player):
    foes = player.dock.get_by_role("group", name="Nearest foes")
    expect(foes).to_be_visible()
    chips = [one.split("\n")[0] for one in foes.get_by_role("button").all_inner_texts()]
    pick(player, "Smuggler" if "Smuggler" in chips else "", foes)
    blows = player.dock.get_by_role("group", name="Attack", exact=True)
    if blows.locator("button:not(.greyed)").count():
        player.pause()
        blows.locator("button:not(.greyed)").first.tap()
        player.settle()
        roll_real_dice(player)
    if has(player, "Never mind"):
        player.press("Never mind")


def end_turn(player):
    if has(player, "End turn"):
        player.press("End turn")


def is_over(gm):
    """Once her page shows either the result or what the table waits for."""
    gm.settle()
    result = region(gm, "Result")
    expect(result.or_(gm.dock.filter(has_not_text="Weighing its move"))).to_be_visible()
    return bool(result.count())


def play_to_the_end(gm, players, turn=attack_the_nearest):
    """The GM only accepts what is proposed, or holds the coach's course."""
    for _ in range(MOST_STEPS):
        if is_over(gm):
            return
        if awaited := re.search(r"Waiting for (\w+)", gm.dock.inner_text()):
            player = players[awaited[1]]
            player.catches_up_with(gm)
            player.settle()
            if has(player, "Roll for me"):
                roll_real_dice(player)
            elif has(player, "End turn"):
                turn(player)
                end_turn(player)
            else:
                player.key("Enter")
            gm.catches_up_with(player)
        else:
            pick(gm, "Go$|Hold course|Grapple her too|End turn")
    pytest.fail("The game does not end.")


def build(phone, palette, name, square):
    """On a phone the palettes are behind one button, and close once a thing is picked."""
    phone.press("Build")
    phone.press(palette, phone.page.get_by_role("navigation"))
    phone.press(name, region(phone, palette))
    phone.tap_square(*square)


def let_the_others_play(phone):
    expect(phone.dialog.get_by_label("The other side plays by itself")).to_be_checked()
    phone.press("Start", phone.dialog)
