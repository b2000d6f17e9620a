"""Everyone aboard has a turn: attacks, leaps and the fight for the reins, from phones."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from e2e.client import Client
from e2e.wire import Wire
from wideturn.library import catalogue
from wideturn.rules.model.grid import Facing
from wideturn.rules.model.scene import Scene, Terrain


def vehicle(kind, name, x, y, driver, **fields):
    built = catalogue.build_vehicle(kind)
    placed = {"x": x, "y": y, "facing": Facing.EAST, "speed": 20}
    return replace(built, id=name, name=name, driver=driver, **placed, **fields)


def rider(kind, name, x, y, aboard, initiative, **fields):
    placed = {"x": x, "y": y, "aboard": aboard, "initiative": initiative}
    return replace(catalogue.CREATURES[kind], id=name, name=name, **placed, **fields)


CHASE = Scene(
    name="Chase",
    terrain=Terrain.ROAD,
    vehicles=(
        vehicle("heavy_wagon", "Wagon", 10, 5, "Mara", colour="blue"),
        vehicle("medium_chariot", "Red chariot", 1, 4, "Snik", colour="red"),
        vehicle("medium_chariot", "Gold chariot", 15, 7, "Grub", colour="gold"),
    ),
    creatures=(
        rider("archer", "Fenn", 10, 5, "Wagon", 20),
        rider("archer", "Mara", 13, 5, "Wagon", 18, driving=14),
        rider("knight", "Odo", 12, 6, "Wagon", 16, driving=12),
        rider("orc", "Snik", 2, 4, "Red chariot", 9, driving=10),
        rider("orc", "Grub", 16, 7, "Gold chariot", 5, driving=10),
    ),
)


@pytest.fixture
def gm(server, person):
    return person().open(server.table_of(CHASE))


def play_on_until(gm, player):
    gm.settle()
    for _ in range(40):
        if gm.button(f"Play for {player}").count():
            return
        gm.dock.get_by_role("button", name=re.compile("^(Play for|Hold course|End turn)")).click()
        gm.settle()
    pytest.fail(f"The turn never came to {player}.")


@pytest.mark.nights
def test_an_archer_drops_a_horse_a_driver_shoots_and_a_fighter_takes_a_chariot(server, person, gm):
    link, _ = gm.links()
    ana, ben, cy = (
        person("phone").join(link, name, piece)
        for name, piece in (("Ana", "Fenn"), ("Ben", "Wagon"), ("Cy", "Odo"))
    )

    server.load_dice(20, 20, 20)
    ana.press("Red chariot 40 ft")
    ana.press("Horse")
    expect(gm.log).to_contain_text("Fenn lands a critical hit on Red chariot’s horse")
    expect(gm.log).to_contain_text("Red chariot comes to a sudden stop")
    expect(ana.dock.get_by_role("list", name="Actions left")).to_contain_text("standard spent")
    ana.press("End turn")

    ben.drive("Keep It Going")
    expect(ben.dock.get_by_role("list", name="Actions left")).to_contain_text("move spent")
    ben.tap_square(*ben.where("Grub"))
    server.load_dice(15, 1)
    ben.press("Attack")
    expect(ben.log).to_contain_text("Mara hits Grub")
    ben.press("End turn")

    cy.catches_up_with(ben)
    cy.tap_square(15, 8)
    expect(cy.button("Leap aboard Gold chariot")).to_contain_text("DC 5")
    cy.press("Leap aboard Gold chariot")
    server.load_dice(1, 15)  # Grub strikes first, and misses.
    cy.press("Seize the reins")
    expect(gm.log).to_contain_text("Odo gets hold of Grub")
    cy.press("End turn")

    gm.catches_up_with(cy)
    play_on_until(gm, "Cy")
    server.load_dice(15)
    cy.press("Pin the driver, and take the reins")
    cy.press("Take control", cy.dialog)
    expect(gm.log).to_contain_text("Odo takes control of Gold chariot")
    for _ in ("this turn", "the one that the chariot sits out"):
        cy.press("End turn")
        gm.catches_up_with(cy)
        play_on_until(gm, "Cy")
    cy.drive("Accelerate")
    cy.shows("Gold chariot", "45 ft")


def test_a_typed_total_and_damage_go_through_halving_and_hardness(person, gm):
    ana = person("phone").join(gm.links()[0], "Ana", "Fenn")
    ana.press("Red chariot 40 ft")
    ana.press("More options")
    ana.press("Type the total")
    ana.choose("At", "Hull")
    ana.page.get_by_label("Your total to hit").fill("25")
    ana.page.get_by_label("Your damage").fill("2d")
    ana.press("Attack", ana.dialog)
    expect(ana.dialog.get_by_role("alert")).to_contain_text("Damage looks like 1d8+3")
    ana.page.get_by_label("Your damage").fill("9")
    ana.press("Attack", ana.dialog)
    expect(gm.log).to_contain_text("Fenn hits Red chariot for 0 damage.")
    gm.press("Make the last check a failure")
    expect(gm.log).to_contain_text("Fenn misses Red chariot by the GM's call")
    expect(ana.page.locator(".log .undone")).to_contain_text("Fenn hits Red chariot")


def test_no_tap_or_drag_jumps_off_a_moving_vehicle_unasked(person, gm):
    gm.choose("Speed", "60 ft", gm.select("Wagon"))
    ana = person().join(gm.links()[0], "Ana", "Fenn")
    for go_there in (lambda: ana.tap_square(10, 3), lambda: ana.drag((10, 5), (10, 2))):
        go_there()
        expect(ana.button("Jump off")).to_contain_text("the fall deals up to 2d6")
        ana.page.keyboard.press("Enter")
        ana.press("Stay")
        assert ana.where("Fenn") == (10, 5)
    ana.tap_square(10, 3)
    ana.press("Jump off")
    ana.shows("Fenn", "at 10, 3")


def test_a_hand_that_is_quicker_than_the_line_gets_what_it_meant(server, person):
    gm = person()
    wire, keys = Wire(gm), gm.page.keyboard
    gm.open(server.table_of(CHASE))
    expect(gm.button("End turn")).to_be_focused()
    with wire.lagging(gm):
        keys.press("ArrowRight")
        expect(gm.button("Move here")).to_be_focused()
        keys.press("Enter")
    gm.shows("Fenn", "at 11, 5")

    gm.dock.get_by_role("button", name="Gold chariot").click()
    gm.settle()
    server.load_dice(2, 1)
    with wire.lagging(gm):
        gm.page.get_by_label("Modifier").fill("30")
        gm.button("Grub", gm.dock).click()
    expect(gm.log).to_contain_text("Fenn hits Grub")


def test_the_gm_types_damage_by_kind_and_a_part_shows_it(gm):
    card = gm.select("Wagon")
    card.get_by_label("Hit points to take or give").click()
    gm.choose("Kind of damage", "Ranged", card)
    for part, shown in (("Hull", "120/120 hp"), ("Reins", "Reins 6/10")):
        gm.choose("To", part, card)
        card.get_by_label("Hit points to take or give").fill("9")
        gm.press("Damage", card)
        expect(card).to_contain_text(shown)
    card.get_by_text("The team").click()
    gm.press("Cut Horse loose", card)
    expect(gm.log).to_contain_text("Wagon has no team left")
    expect(gm.piece("Horse")).to_be_visible()


def test_a_goal_out_of_sight_is_an_arrow_that_shows_the_way(server, person):
    ana = person("phone")
    ana.page.goto(server.url)
    ana.button("Play it alone: Street chase").tap()
    expect(ana.button("Hint")).to_be_visible()
    expect(ana.piece("The goal")).not_to_be_in_viewport()
    ana.press("The goal, out of sight")
    expect(ana.piece("The goal")).to_be_in_viewport()
    expect(ana.piece("Wagon")).to_be_in_viewport()


def test_a_foe_out_of_sight_is_an_arrow_that_can_be_tapped(server, person):
    scout = rider("goblin", "Scout", -50, 5, None, 1)
    gm = person().open(server.table_of(replace(CHASE, creatures=(*CHASE.creatures, scout))))
    gm.press("Scout 300 ft, out of sight")
    expect(gm.button("Attack", gm.dock)).to_contain_text("50% · AC 16")

    # On a phone, the foes that do not fit in the dock are counted.
    gang = [rider("goblin", f"Scout {y}", 10, y, None, 1, side="Foes") for y in range(6)]
    knight = rider("knight", "Odo", 5, 0, None, 20, side="Party")
    link = server.table_of(Scene(name="Gang", creatures=(knight, *gang)))
    odo = person("phone").open(Client(link).seat("Ann", "Odo"))
    last = odo.dock.get_by_role("button", name="Scout 5")
    expect(last).not_to_be_in_viewport(ratio=1)
    odo.dock.get_by_role("button", name=re.compile(r"^\+\d more")).tap()
    expect(last).to_be_in_viewport(ratio=1)
    # A walk that takes her whole turn leaves her at End turn, and so does a panel of dead buttons.
    last.tap()
    odo.press("Walk up to Scout 5")
    expect(odo.dock.get_by_role("heading", name="Odo")).to_be_visible()
    last.tap()
    expect(odo.button("Attack", odo.dock)).to_contain_text("The standard action is spent")
    expect(odo.button("End turn")).to_be_in_viewport(ratio=1)


def test_a_driver_taps_a_boarder_and_attacks_before_the_move(server, person):
    crew = (CHASE.creatures[1], rider("orc", "Snik", 12, 5, "Wagon", 9))
    gm = person().open(server.table_of(replace(CHASE, vehicles=CHASE.vehicles[:1], creatures=crew)))
    ben = person("phone").join(gm.links()[0], "Ben", "Wagon")
    expect(ben.button("Act as Mara")).to_be_visible()
    ben.tap_square(12, 5)
    expect(ben.dock).to_contain_text("Then you drive Wagon")
    ben.dock.locator(".parts .strike").last.click()
    expect(gm.log).to_contain_text(re.compile("Mara .* Snik"))
    expect(ben.dock).to_contain_text("The standard action is spent")
