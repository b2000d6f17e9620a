"""Who is put in a saddle, on a deck or at the reins as the GM places pieces."""

import pytest


def test_rider_and_mount_are_placed_in_either_order_and_copied_as_one(night):
    first, second = night.add("orc", 0, 0), night.add("orc", 9, 0)
    horse, other = night.add("horse", 0, 0), night.add("horse", 20, 0)
    night.gm.do("place", id=other, x=8, y=0)
    assert (night[first].mount, night[second].mount) == (horse, other)
    copies = [night[night.gm.do("copy", id=id)["id"]] for id in (first, horse)]
    assert [(one.name, one.x, night[one.mount].x) for one in copies] == [
        ("Orc 3", 2, 2),
        ("Orc 4", 4, 4),
    ]


def test_a_mount_among_several_takes_none_of_them(night):
    orcs = [night.add("orc", x, 0) for x in (0, 1)]
    night.add("horse", 0, 0)
    assert [night[id].mount for id in orcs] == [None, None]


def test_a_vehicle_that_is_put_down_on_people_takes_them_aboard(night):
    knight, beside = night.add("knight", 0, 0), night.add("knight", 9, 0)
    ship = night.add("sailing_ship", 0, 0)
    assert (night[knight].aboard, night[beside].aboard, night[ship].side) == (ship, None, "Party")


@pytest.mark.parametrize(("skill", "drives"), [("Handle Animal", True), ("Swim", False)])
def test_a_hero_who_is_put_on_a_team_goes_aboard_and_drives_if_she_can(night, skill, drives):
    chariot = night.add("light_chariot", 0, 0)
    x, y, _, _ = night[chariot].team_block
    hero = {"type": "creature", "id": "c", "x": 0, "y": 0, "hp": 9, "side": "Party"}
    hero["other_skills"] = [{"name": skill, "bonus": 9}]
    id = night.gm.do("add", figures=hero, x=x, y=y)["id"]
    assert (night[id].aboard, night[chariot].driver == id) == (chariot, drives)


def test_a_stowaway_gives_a_vehicle_no_side(night):
    x, y, _, _ = night[wagon := night.add("medium_wagon", 0, 0)].hull
    night.add("goblin", x, y, hidden=True)
    assert night[wagon].side == ""


@pytest.mark.parametrize("x", range(-3, 4))
def test_nobody_is_left_under_a_ship_that_settles_on_her_berth(night, x):
    night.gm.do("configure", fields={"options": {"rules": "naval"}})
    party = [night.add("knight", n, n) for n in range(-2, 3)]
    ship = night.add("sailing_ship", x, 0)
    under = [id for id in party if night[ship].hull.overlaps(night[id].rect)]
    assert under
    assert {night[id].aboard for id in under} == {ship}


def test_a_boat_that_is_dragged_onto_a_swimmer_takes_her_aboard(night):
    ship, knight = night.add("keelboat", 0, 0), night.add("knight", 30, 30)
    night.gm.do("place", id=ship, x=29, y=29)
    assert (night[knight].aboard, night[ship].side) == (ship, "Party")


def test_one_who_is_dragged_onto_a_taken_seat_gets_a_free_one(night):
    wagon = night.add("heavy_wagon", 0, 0)
    first, second = night.board("knight", wagon), night.add("archer", 20, 20)
    night.gm.do("place", id=second, x=night[first].x, y=night[first].y)
    assert (night[second].aboard, night[second].rect != night[first].rect) == (wagon, True)


def test_the_stock_driver_leaves_when_a_hero_is_given_the_reins(night):
    wagon = night.add("heavy_wagon", 0, 0)
    stock, knight = night[wagon].driver, night.board("knight", wagon)
    seat = night[stock].rect
    night.gm.do("edit", id=wagon, fields={"driver": knight})
    assert night[knight].rect == seat
    assert (night[wagon].driver, stock in night.state.board.things) == (knight, False)


def test_a_driver_who_stays_aboard_gives_up_her_seat(night):
    wagon = night.add("heavy_wagon", 0, 0)
    first, second = night.board("knight", wagon), night.board("knight", wagon)
    night.gm.do("edit", id=wagon, fields={"driver": first})
    seats = night[first].rect, night[second].rect
    night.gm.do("edit", id=wagon, fields={"driver": second})
    assert (night[second].rect, night[first].rect) == seats


@pytest.mark.parametrize(("kind", "skill"), [("keelboat", None), ("light_wagon", 8)])
def test_a_way_with_horses_steers_no_ship(night, kind, skill):
    vehicle = night.add(kind, 0, 0)
    knight = night.board("knight", vehicle)
    skills = {"driving": 8, "other_skills": [{"name": "Handle Animal", "bonus": 8}]}
    night.gm.do("edit", id=knight, fields=skills)
    night.gm.do("edit", id=vehicle, fields={"driver": knight})
    assert night[knight].driving == skill


def test_a_monster_who_can_sail_takes_the_stock_pilots_place(night):
    night.gm.do("configure", fields={"options": {"rules": "naval"}})
    ship = night.add("sailing_ship", 0, 0)
    pilot, (x, y, _, _) = night[ship].driver, night[ship].driving_seat
    skills = [{"name": "Profession (sailor)", "bonus": 12}]
    figures = {"type": "creature", "hp": 40, "npc": True, "side": "Foes", "other_skills": skills}
    captain = night.gm.do("add", figures=figures, x=x, y=y)["id"]
    assert (night[ship].driver, night[captain].driving) == (captain, 12)
    assert pilot not in night.state.board.things
