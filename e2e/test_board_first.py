"""The board keeps two thirds of a laptop's height and half of a phone's, even with a hint."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from e2e.client import Client
from wideturn.library.catalogue import build_vehicle

SCREENS = {
    "laptop": ("laptop", 1440, 900, 2 / 3),
    "phone": ("phone", 390, 844, 1 / 2),
    "short phone": ("phone", 360, 640, 1 / 2),
}
TURNS = (
    ("market-corner", "wagon"),
    ("stagecoach-robbery", "ilka"),
    ("harbour-ram", "keelboat"),
    ("sky-chase", "airship"),
)
_BRIGAND = {"name": "Brigand of the high moor", "group": "Gang", "side": "Foes", "initiative": 9}
GANG = {
    "creatures": [
        {"id": "hero", "x": 9, "y": 0, "hp": 30, "side": "Party", "initiative": 1},
        *(
            {"id": f"b{y}", "x": 0, "y": y, "hp": 1, "max_hp": 15, "tactic": "attack", **_BRIGAND}
            for y in range(3)
        ),
    ]
}
UNDER_A_WAGON = {
    "vehicles": [replace(build_vehicle("heavy_wagon"), y=-6)],
    "creatures": [
        {"id": "hero", "x": 0, "y": 0, "hp": 30, "side": "Party", "initiative": 9},
        {"id": "orc", "x": 1, "y": 0, "hp": 5, "side": "Foes", "npc": True, "initiative": 1},
    ],
}
_SHARE = "document.querySelector('.clearing').getBoundingClientRect().height / innerHeight"
_COVERED = """() => [...document.querySelectorAll(".card select")].flatMap((select) => {
    const over = select.getBoundingClientRect();
    return [...select.closest(".card").querySelectorAll(".facts > *")].filter((fact) => {
        const words = document.createRange();
        words.selectNodeContents(fact);
        return [...words.getClientRects()].some((box) => box.right > over.left + 1
            && box.left < over.right && box.bottom > over.top + 2 && box.top < over.bottom - 2);
    }).map((fact) => fact.innerText);
})"""


class Watch:
    """Someone at one of the screens, who notes each moment at which the board is too small."""

    def __init__(self, person, screen):
        device, width, height, self.least = SCREENS[screen]
        self.person = person(device, viewport={"width": width, "height": height})
        self.cramped = {}

    def look(self, moment, control):
        person = self.person
        expect(person.button(control).first).to_be_in_viewport(ratio=1)
        person.settle()
        if (share := person.page.evaluate(_SHARE)) < self.least:
            self.cramped[moment] = round(share, 2)
        if covered := person.page.evaluate(_COVERED):
            self.cramped[f"{moment}, under a list"] = covered

    def look_with_a_hint(self, moment, control):
        self.look(moment, control)
        self.person.press("Hint")
        self.look(f"{moment}, with a hint", "Do that")
        self.person.press("Put the hint away")


@pytest.mark.parametrize("screen", SCREENS)
def test_a_turn_leaves_the_board_its_share(server, person, screen):
    watch = Watch(person, screen)
    for sample, piece in TURNS:
        link = server.new_table(sample)
        seat = Client(link).seat("Ann", piece)
        Client(link).do("give_turn", turn=piece)
        watch.person.open(seat)
        expect(watch.person.dock.locator(".vitals")).to_be_visible()
        watch.look_with_a_hint(piece, "Fireball" if piece == "ilka" else "Hold course")
    if screen == "laptop":
        watch.person.open(server.table_of(GANG))
        expect(watch.person.dock).to_contain_text("2 more follow")
        watch.look("a group's proposal", "Go")
        words = watch.person.dock.get_by_label("Its tactic proposes").get_by_role("status")
        assert words.bounding_box()["width"] > 300
    if screen == "short phone":
        link = server.table_of(UNDER_A_WAGON)
        watch.person.open(link)
        watch.look("last foe", "End turn")
        Client(link).do("edit", id="orc", fields={"hp": -30})
        expect(watch.person.button("Call it a victory")).to_be_in_viewport(ratio=1)
        expect(watch.person.page.locator(".notices")).to_have_attribute("data-corner", "low")
    assert watch.cramped == {}


@pytest.mark.parametrize("screen", SCREENS)
def test_so_does_a_sea_fight_played_alone(server, person, screen):
    watch = Watch(person, screen)
    pilot = watch.person
    pilot.page.goto(server.url)
    pilot.press("Play it alone: The prize")
    watch.look_with_a_hint("sighting", "Sail ho!")
    # Two checks each; the heading, the bearing, the distance and the wind; and the upper hand.
    server.load_dice(15, 5, 15, 5, 2, 6, 3, 2, 11, 7)
    pilot.press("Sail ho!")
    watch.look_with_a_hint("upper hand", "Stay as she is")
    pilot.press("Shift east")
    watch.look_with_a_hint("cards", "Full Ahead")
    pilot.press("Hard to Port or Starboard")
    pilot.press("Hard to Port")
    watch.look("turning", "Go")
    assert watch.cramped == {}


def test_so_do_the_wide_turn_and_real_dice_on_a_short_phone(server, person):
    watch = Watch(person, "short phone")
    pupil = watch.person
    pupil.page.goto(f"{server.url}/school")
    pupil.page.get_by_text("A wide turn", exact=True).tap()
    watch.look_with_a_hint("lesson", "Turn")
    pupil.press("Turn")
    pupil.press("Turn left")
    watch.look("wide turn", "Go")
    expect(pupil.dock).to_contain_text("Wide turn left")
    expect(pupil.page.locator(".board").get_by_label("Turning area")).to_be_in_viewport(ratio=1)
    pupil.press("Turn right")
    expect(pupil.dock.get_by_label("What it will hit")).to_contain_text("Ram")
    watch.look("wide turn into a wall", "Go")

    pupil.open(server.new_table("market-corner"))
    pupil.switch("Menu", "I roll real dice")
    watch.look("cards alone", "Turn")
    pupil.press("Turn")
    watch.look("d20", "20")
    pupil.press("20")
    pupil.press("Turn left")
    watch.look("turning alone", "Go")
    assert watch.cramped == {}

    # The log has given up its row.
    pupil.press("Menu")
    pupil.press("Log")
    expect(pupil.log.get_by_text("succeeds at Turn")).to_be_in_viewport()
