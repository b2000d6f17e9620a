import json
from pathlib import Path

import pytest

from tests.home.conftest import Place
from tests.table.evening import Evening, sent
from wideturn.home import shelf
from wideturn.library import samples
from wideturn.rules.model.siege import Engine, Side
from wideturn.table.views.palette import palette

OLD_SHELF = Path(__file__).parents[1] / "storage/fixtures/format-1-shelf.json"
YETI = {"type": "creature", "name": "Yeti", "hp": 40}


def keep(home, night, id, as_is):
    things = night.gm.view["things"]
    aboard = [one for one in things.values() if one.get("aboard") == id]
    return home.keep(things[id], aboard=aboard or None, as_is=as_is)


def place(night, kit, **more):
    fields = {"figures": kit["thing"], "aboard": kit["aboard"], "as_is": True, **more}
    return night[night.gm.do("add", x=40, y=40, **fields)["id"]]


def crew(night, vehicle):
    """With where each stands on the deck."""
    return sorted(
        (one.name, one.hp, vehicle.rig.locate(vehicle.pose, one.rect), one.id == vehicle.driver)
        for one in night.state.board.aboard(vehicle)
    )


@pytest.mark.parametrize("facing", ["north", "east", "south", "west"])
def test_a_ship_is_placed_with_everyone_where_they_stood_and_as_hurt(site, home, facing):
    night, later = Evening(site.store, samples.harbour_ram()), Evening(site.store, samples.blank())
    whole = crew(night, night["keelboat"])
    night.gm.do("harm", id="keelboat", amount=30)
    night.gm.do("harm", id="keelboat", amount=7, part="device")
    night.gm.do("harm", id=night["keelboat"].driver, amount=4)
    for as_is in (True, False):
        keep(home, night, "keelboat", as_is)
    new, worn = home.shelf
    assert (new["worn"], worn["worn"], len(whole) > 1) == (False, True, True)

    ship = place(later, worn, facing=facing)
    was = night["keelboat"]
    assert (ship.hp, ship.parts, ship.facing, ship.speed) == (was.hp, was.parts, facing, 0)
    assert crew(later, ship) == crew(night, was) != whole
    later.gm.do("undo")
    assert later.state.board.things == {}
    ship = place(later, new, facing=facing)
    assert (ship.hp, ship.parts.device.state, crew(later, ship)) == (ship.max_hp, "sound", whole)


def test_cargo_and_gunners_come_with_a_ship_and_its_grapples_do_not(site, home):
    night, later = Evening(site.store, samples.harbour_ram()), Evening(site.store, samples.blank())
    x, y, _, _ = night["keelboat"].hull
    night.gm.do("add", kind="barrel", x=x, y=y)
    things = night.gm.view["things"]
    aboard = [one for one in things.values() if one.get("aboard") == "keelboat"]
    bank = {
        "kind": next(iter(Engine)),
        "side": next(iter(Side)),
        "gunner": night["keelboat"].driver,
    }
    figures = things["keelboat"] | {"banks": [bank], "lashed_to": ["warship"]}
    ship = place(later, home.keep(figures, aboard=aboard))
    assert (ship.banks[0].gunner, ship.lashed_to) == (ship.driver, ())
    assert "Barrel" in [one.name for one in later.state.board.load(ship)]


def test_everything_in_the_catalogue_goes_on_the_shelf_as_a_view_has_it(site, home):
    catalogue, night = sent(palette()), Evening(site.store, samples.blank())
    for thing in [*catalogue["vehicles"], *catalogue["creatures"], *catalogue["objects"]]:
        kit = home.keep(thing, as_is=True)
        assert (kit["thing"]["name"], kit["worn"]) == (thing["name"], False)
        assert getattr(place(night, kit), "driver", "none needed")


def test_the_same_design_takes_its_own_place_and_another_is_numbered(home):
    for hp in (30, 20):
        home.keep(YETI | {"hp": hp, "max_hp": 40}, as_is=True)
    for figures in (YETI, YETI | {"ac": 19}, YETI):
        home.keep(figures)
    kept = [(kit["thing"]["name"], kit["thing"]["hp"]) for kit in home.shelf]
    assert kept == [("Yeti", 40), ("Yeti 2", 40), ("Yeti", 20)]
    Place(home.site).request("DELETE", f"/shelf/{home.shelf[0]['id']}")
    home.request("DELETE", f"/shelf/{home.shelf[1]['id']}")
    assert [kit["thing"]["name"] for kit in home.shelf] == ["Yeti", "Yeti"]


def test_a_design_of_format_1_keeps_its_figures_and_gains_those_of_its_kind(home):
    cart, ogre, _ = (
        home.keep(old, format_1=True)["thing"] for old in json.loads(OLD_SHELF.read_text())
    )
    assert (cart["hardness"], cart["parts"]["device"]["name"], len(cart["team"])) == (9, "Reins", 1)
    assert (ogre["name"], ogre["hp"], ogre["ac"], ogre["side"]) == ("Gruk", 55, 17, "Foes")


@pytest.mark.parametrize(
    ("figures", "more", "cause"),
    [
        (YETI | {"speeed": 5}, {}, 'is it "speed"'),
        (YETI | {"type": "wall"}, {}, "vehicle, creature or object"),
        (YETI, {"aboard": [YETI]}, "Only a vehicle"),
        (YETI, {"aboard": [YETI] * 101}, "100"),
        ({"type": "vehicle", "team": [1]}, {"format_1": True}, "format 1"),
    ],
)
def test_what_makes_no_sense_is_refused(home, figures, more, cause):
    assert cause in home.keep(figures, **more)["message"]
    assert home.shelf == []


def test_a_full_shelf_refuses_more_but_still_takes_the_same_again(home, monkeypatch):
    monkeypatch.setattr(shelf, "MAX_KITS", 1)
    home.keep(YETI)
    assert "full" in home.keep(YETI | {"name": "Other"})["message"]
    assert home.keep(YETI) == home.shelf[0]


def test_what_is_taken_off_can_be_put_back_though_its_name_is_in_use_again(site, home):
    first = home.keep(YETI)
    home.request("DELETE", f"/shelf/{first['id']}")
    home.keep(YETI | {"hp": 9})
    [off] = home.request("GET", "/shelf").json["taken_off"]
    assert Place(site).request("POST", f"/shelf/{off['id']}/restore").status_code == 404
    assert [home.request("POST", f"/shelf/{off['id']}/restore").status_code for _ in "ab"] == [
        200,
        404,
    ]
    assert [(kit["thing"]["name"], kit["thing"]["hp"]) for kit in home.shelf] == [
        ("Yeti 2", 40),
        ("Yeti", 9),
    ]


def test_the_last_20_that_were_taken_off_are_kept(home):
    for hp in range(1, 23):
        home.request("DELETE", f"/shelf/{home.keep(YETI | {'hp': hp})['id']}")
    found = home.request("GET", "/shelf").json
    assert (found["shelf"], [kit["thing"]["hp"] for kit in found["taken_off"]]) == (
        [],
        [*range(22, 2, -1)],
    )


def test_a_hero_has_the_same_colour_on_every_night(site, home):
    def paste(name):
        return home.keep(YETI | {"name": name, "side": "Party", "npc": False})

    first = {name: paste(name)["thing"]["colour"] for name in ("Brann", "Sela", "Odo")}
    assert len(set(first.values())) == 3
    night = Evening(site.store, samples.blank())
    assert {name: place(night, paste(name)).colour for name in reversed(first)} == first
