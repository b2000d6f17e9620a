"""Those whom the goal, a tactic or a pursuit sets against each other are foes."""

import pytest

from wideturn.rules.turn.verdicts import stop_verdict


@pytest.fixture
def ships(night):
    """The party's, and a junk as it comes from the palette."""
    night.gm.do("configure", fields={"options": {"rules": "naval"}})
    own, junk = night.add("sailing_ship", 0, 0), night.add("junk", 30, 0)
    night.board("knight", own)
    return own, junk


def sides(night, vehicle):
    return night[vehicle].side, night[night[vehicle].driver].side


@pytest.mark.parametrize("kind", ["pursue", "alongside", "ram", "flee"])
def test_a_tactic_against_the_party_makes_a_foe(night, wagon, kind):
    cart = night.add("cart", 20, 0)
    reply = night.gm.do("set_tactic", id=cart, tactic={"kind": kind, "target": wagon})
    assert sides(night, cart) == ("Foes", "Foes")
    assert reply["notes"] == ["Cart had no side, and joins the Foes."]


def test_the_ship_that_must_be_taken_is_a_foe_and_the_goal_says_all_the_ways(night, ships):
    night.goal("stop", pieces=[ships[1]], side="Party")
    assert sides(night, ships[1]) == ("Foes", "Foes")
    told = night.gm.view["outstanding"]
    assert told.startswith("Junk is taken once Pilot 2 is down, or she strikes her colours.")
    night.gm.do("start")
    assert night.gm.view["outstanding"] == told


def test_a_pursuer_becomes_a_foe_once_a_hero_claims_her_quarry(night):
    wagon, cart = night.add("medium_wagon", 0, 0), night.add("cart", 20, 0)
    night.gm.do("set_tactic", id=cart, tactic={"kind": "pursue", "target": wagon})
    assert night.spoilers[0]["text"] == "Cart has no side, and so is no foe of Medium wagon."
    night.board("knight", wagon)
    assert (night[wagon].side, night[cart].side, night.spoilers) == ("Party", "Foes", [])


def test_a_goal_that_was_set_before_there_were_sides_becomes_the_partys(night):
    wagon, cart = night.add("medium_wagon", 0, 0), night.add("cart", 20, 0)
    night.goal("stop", pieces=[cart])
    night.board("knight", wagon)
    assert (night[cart].side, night.state.board.setting.objective.side) == ("Foes", "Party")


def test_a_side_that_the_gm_clears_stays_cleared(night, wagon):
    night.gm.edit(orc := night.add("orc", 9, 9), side="")
    night.add("tree", 20, 20)
    assert night[orc].side == ""


def test_start_asks_about_a_ship_of_no_side(night, ships):
    spoiler = night.spoilers[0]
    assert spoiler["text"] == "Junk has no side, and so is no foe of Sailing ship."
    night.gm.do("mend", spoiler=spoiler["key"])
    assert sides(night, ships[1]) == ("Foes", "Foes")


@pytest.mark.parametrize("way", [1, -1])
def test_sail_ho_makes_foes_and_names_the_table_as_start_does(night, ships, way):
    pursuer, quarry = ships[::way]
    night.gm.do("sail_ho", id=pursuer, target=quarry)
    assert [night[id].side for id in ships] == ["Party", "Foes"]
    assert night.state.roster.name == "Sailing ship against Junk"


def test_a_hero_and_another_sides_ship_do_not_share_a_colour(night, ships):
    own, junk = ships
    x, y, _, _ = night[own].hull
    hero = night.gm.do("add", kind="archer", x=x + 1, y=y + 3)["id"]
    later = night.add("junk", 60, 0)
    assert night[hero].colour not in (night[junk].colour, night[later].colour)


@pytest.mark.parametrize("deck", [0, 1])
def test_a_pack_of_foes_gives_up_the_colour_of_the_partys_ship(night, ships, deck):
    theirs = night[ships[0]].colour
    x, y, _, _ = night[ships[deck]].hull
    figures = {"type": "creature", "name": "Robber", "hp": 9}
    figures |= {"side": "Foes", "npc": True, "colour": theirs}
    pack = [night.gm.do("add", figures=figures, x=x + 1, y=y + n)["id"] for n in (4, 5)]
    assert night[pack[0]].colour == night[pack[1]].colour != theirs


def test_no_vehicle_that_may_become_the_partys_is_red(night):
    fleet = [night.add("light_chariot", 5 * x, 0) for x in range(9)]
    assert "red" not in {night[id].colour for id in fleet}


def test_a_victory_gives_no_foe_the_fate_of_another(night):
    night.add("knight", 0, 0)
    orcs = [night.add("orc", 5 * x, 20) for x in range(6)]
    night.goal("stop", pieces=orcs, side="Party")
    night.gm.do("start")
    for id, hp in zip(orcs, (-50, -50, -50, -2, -50, -50), strict=True):
        night.gm.edit(id, hp=hp)
    board = night.state.board
    told = stop_verdict(board, board.setting.objective).what
    assert told.endswith("Orc 3 is dead. Orc 4 is dying. Orc 5 is dead. So it is with 1 more.")
