"""Stat blocks that need correcting, and those that come as a file."""

from playwright.sync_api import expect

from e2e.client import Client
from e2e.hands import paste, revision
from e2e.test_files import drop
from tests.library.blocks import BARGE, STRIDER, TAMSIN
from wideturn.rules.model.scene import Scene


def test_a_gm_pastes_corrects_and_places(server, person):
    gm = person().open(server.table_of(Scene(name="Marsh")))
    paste(gm, "Remember the milk.")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("No stat block was found")
    gm.close_dialog()

    gm.press("Creatures", gm.page.get_by_role("navigation"))
    paste(gm, BARGE + STRIDER.replace("hp 57 (6d10+24)", ""))
    doubt = gm.dialog.get_by_role("group", name="None was found, so 10 stands in.")
    gm.fill("Full hit points", 60, doubt)
    gm.dialog.get_by_text("Other figures").click()
    gm.fill("Name", "<b>Mossback</b>")
    gm.dialog.get_by_text("All figures").click()
    gm.fill("Its maximum speed", 35)
    gm.press("Place them")
    gm.press("Close the palette")
    gm.tap_square(8, 5)
    gm.tap_square(2, 2)
    expect(gm.select("<b>Mossback</b>")).to_contain_text("60")
    expect(gm.piece("Reed Barge")).to_have_count(1)

    drop(gm, "tamsin.txt", TAMSIN.encode("utf-16"))
    expect(gm.dialog.get_by_role("heading", name="Tamsin Reed")).to_be_visible()


def test_a_paste_heeds_place_hidden(server, person):
    gm = person().open(server.table_of(Scene(name="Marsh")))
    gm.press("Creatures")
    gm.page.get_by_label("Place hidden").check()
    paste(gm, STRIDER)
    gm.press("Place it")
    expect(gm.dialog).to_have_count(0)
    gm.tap_square(16, 10)
    gm.shows("Bog Strider", "hidden")


HEROES = {"Ada": "fighter", "Bryn": "cleric", "Cass": "wizard", "Dov": "ranger", "Esk": "rogue"}
_COUNT_INPUTS = """() => {
    window.inputs = 0;
    const isModifier = ({ key }) => ["Control", "Meta"].includes(key);
    for (const kind of ["pointerdown", "keydown"])
        addEventListener(kind, (event) => (window.inputs += !isModifier(event)), true);
}"""


def hero(name, hp=60):
    block = TAMSIN.replace("Tamsin Reed", name).replace("hp 31", f"hp {hp}")
    return block.replace("rogue 3/fighter 1", f"{HEROES[name]} 7") + "SQ trapfinding +3\n"


def test_five_players_characters_are_seated_in_15_inputs_of_the_gms(server, person):
    link = server.table_of(Scene(name="Marsh"))
    gm = person().open(link)
    gm.page.evaluate(_COUNT_INPUTS)
    gm.links()
    referee = Client(link)
    players = {name: Client(referee.seat(f"{name}’s player")) for name in HEROES}
    for name, player in players.items():
        [block] = player.ask("statblock", {"text": hero(name)})["blocks"]
        assert block["doubts"] == []
        player.do("propose", figures=block["thing"])
    for x, name in enumerate(HEROES):
        gm.press(f"Place {name}")
        gm.tap_square(8 + x, 10)
    assert gm.page.evaluate("inputs") <= 15

    referee.reach(revision(gm))
    seats = {seat["id"]: seat["name"] for seat in referee.view["seats"]}
    things = referee.view["things"].values()
    assert {one["name"]: seats[one["seat"]] for one in things} == {
        name: f"{name}’s player" for name in HEROES
    }
    assert len({one["kind"] for one in things}) == len({one["colour"] for one in things}) == 5


def test_the_gm_pastes_a_party_and_later_a_newer_block(server, person):
    link = server.table_of(Scene(name="Marsh"))
    gm = person().open(link)
    gm.page.evaluate(_COUNT_INPUTS)
    paste(gm, "".join(map(hero, HEROES)))
    gm.press("Place them")
    for x in range(5):
        gm.tap_square(8 + x, 10)
    assert gm.page.evaluate("inputs") == 7

    paste(gm, hero("Cass", hp=66))
    gm.press("Update it")
    assert (len(gm.pieces()), gm.where("Cass")) == (5, (10, 10))
    card = gm.select("Cass")
    expect(card).to_contain_text("66/66 hp")
    expect(card).to_contain_text("Not played here: trapfinding +3.")
    gm.press("Stat block")
    expect(gm.dialog).to_contain_text("hp 66 (4 HD")
