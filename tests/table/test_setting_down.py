"""What a piece gets as it is put down: its figures, its driver, its facing and its colour."""

import msgspec
import pytest

from wideturn.library.catalogue import DESIGNS
from wideturn.library.creatures import CREATURES
from wideturn.library.ships import SHIPS
from wideturn.rules.model.creature import Creature


def _rules(night, rules):
    return night.gm.do("configure", fields={"options": {"rules": rules}}).get("notes")


def _put_aboard(night, vehicle, name, **skills):
    listed = [{"name": f"Profession ({job})", "bonus": bonus} for job, bonus in skills.items()]
    figures = msgspec.to_builtins(CREATURES["knight"]) | {"name": name, "other_skills": listed}
    x, y, _, _ = night[vehicle].hull
    figures["driving"] = max(skills.values(), default=None)
    return night.gm.do("add", figures=figures, x=x, y=y)


@pytest.mark.parametrize("kind", [kind for kind in SHIPS if kind in DESIGNS])
def test_a_stock_ship_follows_the_rules_there_and_back(night, kind):
    ship = night.add(kind, 0, 0)
    knight, skill = night.board("knight", ship), night[night[ship].driver].driving
    assert _rules(night, "naval") == [f"{night[ship].name} now has the figures of the naval rules."]
    assert (night[ship].hp, night[ship].length) == (SHIPS[kind].hp, SHIPS[kind].length)
    assert night[night[ship].driver].driving == 14
    assert night[knight].rect.overlaps(night[ship].hull)
    assert night[knight].rect != night[night[ship].driver].rect
    _rules(night, "vehicles")
    assert (night[ship].hp, night[ship].length) == (DESIGNS[kind].hp, DESIGNS[kind].length)
    assert (night[night[ship].driver].driving, night[knight].aboard) == (skill, ship)


def test_a_ship_that_was_changed_keeps_her_figures_and_says_so(night):
    night.gm.edit(ship := night.add("sailing_ship", 0, 0), max_hp=1000)
    [note] = _rules(night, "naval")
    assert note.startswith("Sailing ship keeps her own figures")
    assert night[ship].hp == 1000


def test_start_names_a_shelved_ship_of_the_other_rules(night):
    figures = msgspec.to_builtins(night[first := night.add("sailing_ship", 0, 0)])
    night.gm.do("remove", ids=[first])
    _rules(night, "naval")
    ship = night.gm.do("add", figures=figures, x=0, y=0)["id"]
    [spoiler] = night.spoilers
    night.gm.do("mend", spoiler=spoiler["key"])
    assert (night[ship].hp, night.spoilers) == (1620, [])
    assert night[night[ship].driver].rect == night[ship].driving_seat


def test_a_captain_takes_the_helm_once_the_rules_let_her_sail(night):
    ship = night.add("sailing_ship", 0, 0)
    reply = _put_aboard(night, ship, "Captain Vane", sailor=10)
    assert reply["notes"] == [
        "Captain Vane has only +10 for Sailing ship, so Pilot keeps the helm."
    ]
    notes = night.gm.do("configure", fields={"options": {"rules": "naval"}})["notes"]
    assert notes[-1] == "Captain Vane takes the helm of Sailing ship, and the stock pilot leaves."
    assert [one.id for one in night.state.board.every(Creature)] == [night[ship].driver]
    assert night[ship].driver == reply["id"]


@pytest.mark.parametrize(
    ("kind", "mate", "mend"),
    [
        ("junk", {}, "Hire a pilot (75%)"),
        ("junk", {"sailor": 8}, "Let Odo take the helm (45%)"),
        ("carriage", {"sailor": 8}, "Hire a driver (75%)"),
        ("carriage", {"driver": 8}, "Let Odo drive (45%)"),
    ],
)
def test_start_names_one_who_can_hardly_drive(night, kind, mate, mend):
    _rules(night, "naval")
    vehicle = night.add(kind, 0, 0)
    lubber = _put_aboard(night, vehicle, "Lubber")["id"]
    night.gm.edit(lubber, wisdom=2)
    night.gm.edit(vehicle, driver=lubber)
    _put_aboard(night, vehicle, "Odo", **mate)
    [spoiler] = night.spoilers
    assert spoiler["text"].endswith("+2 against DC 20 succeeds 15% of the time.")
    assert spoiler["mend"] == mend
    night.gm.do("mend", spoiler=spoiler["key"])
    assert (night.spoilers, night[lubber].aboard) == ([], vehicle)
    assert night[night[vehicle].driver].side == "Party"
    assert night[night[vehicle].driver].rect.overlaps(night[vehicle].driving_seat)


def test_a_vehicle_faces_along_the_open_way(night):
    night.gm.do("paint", kind="road", block={"x": 0, "y": 0, "width": 90, "height": 4})
    wall = {"x": 0, "y": 50, "width": 60, "height": 1}
    night.gm.do("build", kind="masonry_wall", block=wall)
    night.gm.do("paint", kind="road", block={"x": 20, "y": -30, "width": 4, "height": 60})
    night.add("tree", 200, -12)
    places = {
        (3, 1): "east",
        (21, 1): "east",
        (88, 1): "west",
        (76, 1): "west",
        (30, 53): "east",
        (200, 0): "north",
    }
    assert {at: night[night.add("carriage", *at)].facing for at in places} == places
    assert night[night.add("carriage", 40, 1, facing="north")].facing == "north"


def test_a_copy_and_its_driver_have_a_colour_of_their_own(night):
    first = night.add("light_chariot", 0, 0)
    fleet = [night[id] for id in (first, *(night.gm.do("copy", id=first)["id"] for _ in "ab"))]
    assert len({one.colour for one in fleet}) == 3
    assert [night[one.driver].colour for one in fleet] == [one.colour for one in fleet]
