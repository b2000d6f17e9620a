"""What a table says of a ship's engines."""

import pytest

from tests.table.ships import BANK, add_sailor, start_with_the_foe_ahead
from wideturn.rules.turn.acts.seafaring import LayAndFire
from wideturn.rules.turn.offers import offers, other_offers


@pytest.mark.parametrize(("east", "north", "end"), [(2, 0, None), (3, 3, "bow"), (3, -3, "stern")])
def test_a_broadside_says_why_it_bears_on_a_ship_that_is_not_abeam(sea, east, north, end):
    own = sea[sea.own]
    sea.gm.do("place", id=sea.foe, x=own.x + 6 * east, y=own.y - 6 * north)
    sea.gm.do("start")
    [shots] = sea.gm.prompt["banks"][0]["foes"]
    assert shots["slant"] == (end and f"off the {end}, within the 45° arc")
    sea.gm.send(shots["offers"][0]["command"])
    assert (f"(off the {end}, within their 45° arc)" in sea.screen.told[0]) is bool(end)


@pytest.mark.parametrize(("east", "north", "turned"), [(0, 5, False), (3, -1, True)])
def test_an_engine_in_the_bow_says_when_it_swivels(sea, east, north, turned):
    own = sea[sea.own]
    sea.gm.edit(sea.own, banks=[BANK | {"side": "fore", "count": 1}])
    sea.gm.do("place", id=sea.foe, x=own.x + 6 * east, y=own.y - 6 * north)
    sea.gm.do("start")
    [shots] = sea.gm.prompt["banks"][0]["foes"]
    assert shots["slant"] == ("swivelled to the side" if turned else None)
    sea.gm.send(shots["offers"][0]["command"])
    assert ("(swivelled to the side)" in sea.screen.told[0]) is turned


def test_every_shot_of_a_bank_says_what_it_deals_and_to_what(sea):
    sea.gm.do("start")
    [shots] = sea.gm.prompt["banks"][0]["foes"]
    said = {one["label"]: one["effect"].split(" · ")[0] for one in shots["offers"]}
    assert said == {
        "Sails": "27 damage, against 360 hp",
        "Steering wheel": "2 shots of 3d8−5, against 25 hp",
        "Hull": "22 damage, against 1620 hp",
        "Rudder": "2 shots of 19, against 1620 hp",
        "Hull, a roll for each engine": "2 shots of 3d8−5, against 1620 hp",
    }


@pytest.mark.parametrize(("crew", "short"), [(20, False), (3, True)])
def test_a_ship_that_is_short_of_crew_says_who_fires_her_engines(sea, crew, short):
    sea.gm.edit(sea.own, crew=crew)
    sea.gm.do("start")
    sea.gm.send(sea.gm.prompt["banks"][0]["foes"][0]["offers"][0]["command"])
    assert ("crews of their own" in sea.gm.told[0]) is short
    assert short or "crews of their own" not in sea.screen.told[0]


def test_a_fire_that_breaks_out_has_its_own_line(sea):
    start_with_the_foe_ahead(sea)
    sea.gm.answer("hold")
    blaze = {"name": "Blaze", "shape": "burst", "size": 5}
    blaze |= {"damage": "90", "energy": "fire"}
    sea.gm.do("cast", id=sea.hero, power=blaze)
    assert "Gull catches fire." in sea.gm.told


def shots_of(sea):
    own = offers(sea.state.board, sea.state.game.clock, sea[sea.hero])
    at = other_offers(sea.state.board, sea.state.game.clock, sea[sea.hero], sea[sea.foe])
    return [one.why_not for one in own + at if isinstance(one.deed, LayAndFire)]


def test_a_bank_that_cannot_fire_says_why(sea):
    sea.hero = add_sailor(sea, sea.own, name="Bo", side="Party", other_skills=[])["id"]
    sea.gm.edit(sea.own, banks=[BANK | {"side": "port"}])
    assert shots_of(sea) == [f"{sea[sea.foe].title} is outside its arc"] * 2
    sea.gm.edit(sea.own, banks=[BANK | {"side": "port"}, BANK], crew=0, hp=0)
    assert shots_of(sea) == ["It is wrecked"] * 2


def test_a_grappled_warship_can_ship_her_oars_and_fire(sea):
    sea.gm.do("remove", ids=[sea.own])
    ship = sea.gm.do("add", kind="warship", x=2, y=8)["id"]
    sea.gm.edit(ship, banks=[BANK], propulsion=["pushed"], side="Party", lashed_to=[sea.foe])
    sea.gm.edit(sea[ship].driver, initiative=99)
    sea.gm.do("start")
    assert "under oars" in sea.gm.view["prompt"]["banks"][0]["why_not"]
    sea.gm.do("ship_oars", id=ship)
    assert sea.gm.view["prompt"]["banks"][0]["why_not"] is None


def test_a_player_is_told_that_hardness_comes_off_but_not_how_much(sea):
    ana = sea.join("Ana", sea.own)
    sea.gm.do("start")
    [shots] = ana.prompt["banks"][0]["foes"]
    said = {one["label"]: one["effect"].split(" · ")[0] for one in shots["offers"]}
    assert said["Hull"] == "27 damage less any hardness"
    assert said["Rudder"] == "2 shots of 24 less any hardness"
