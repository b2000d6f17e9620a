"""Wind, ground, banks, mounts and hazards, as people at a table meet them."""

import pytest

from tests.table.evening import Evening
from wideturn.library import samples
from wideturn.library.catalogue import DESIGNS

BANK = {"kind": "light_ballista", "count": 2, "side": "starboard", "bonus": 10}


@pytest.fixture
def sea(table):
    gunner = {"id": "g", "x": 1, "y": 1, "hp": 9, "aboard": "W"}
    own = {"side": "Navy", "initiative": 9, "speed": 10, "banks": [BANK | {"gunner": "g"}]}
    foe = {"side": "Pirates", "npc": True, "banks": [BANK | {"bonus": 77}]}
    night = table("W W . . . . X X\nW W . . . . X X", W=own, X=foe, creatures=[gunner])
    night.ana, night.ben = night.join("Ana", "W"), night.join("Ben", "g")
    return night


def test_the_player_who_is_given_a_bank_fires_it_in_one_line(sea):
    [bank] = sea.ben.prompt["banks"]
    shot = bank["foes"][0]["offers"][0]
    assert (bank["seat"], "chance" in shot) == (sea.ben.viewer.seat.id, False)
    assert "not yours" in sea.ana.refusal("fire", id="W", bank=0, target="X")
    assert sea.ben.ask("aim", id="W", bank=0, target="X's driver")["feet"] == 25
    sea.dice.extend([15, 9, 1])
    sea.ben.send(shot["command"])
    assert sea.screen.told == [
        "g fires W’s starboard light ballistae at X (no action): 1 of 2 hit, for 9 damage "
        "before any hardness. W breaks 1 of its own engines."
    ]
    assert sea.ben.prompt["banks"][0]["why_not"] == "Reloading: ready in 3 rounds"
    assert "77" not in str(sea.ben.view["things"]["X"])


def test_a_ship_with_no_driver_has_a_turn_while_a_bank_bears(sea):
    sea.gm.edit("X", crew=9, banks=[BANK | {"side": "port"}])
    sea.gm.do("remove", ids=["X's driver"])
    sea.gm.edit("W", speed=0)
    sea.gm.do("end_turn")
    assert sea.gm.prompt["subject"] == "X"
    sea.gm.send(sea.gm.prompt["banks"][0]["foes"][0]["offers"][0]["command"])
    assert sea.screen.told[0].startswith("X’s crew fire its port light ballistae at W (no action)")
    for _ in range(2):
        sea.gm.do("end_turn")
        assert sea.gm.prompt["subject"] == "W"


def test_a_ship_with_no_side_is_offered_any_other(table):
    night = table("W W . . X X\nW W . . X X", W={"initiative": 9, "banks": [BANK], "crew": 2})
    assert [foe["target"] for foe in night.gm.prompt["banks"][0]["foes"]] == ["X"]


def test_a_plan_says_what_will_bear_from_its_end(sea):
    sea.ana.drive("keep_going")
    assert [one["targets"] for one in sea.ana.plan["bearings"]] == [["X"]]
    sea.gm.do("undo")
    sea.gm.edit("W", speed=30)
    sea.ana.drive("accelerate")
    assert [one["targets"] for one in sea.ana.plan["bearings"]] == [[]]


@pytest.mark.parametrize(
    ("kind", "banks", "problem"),
    [
        ("warship", [{"count": 10}, {"count": 10, "side": "port"}], None),
        ("warship", [{"count": 11}], "room for 10 light ballistae"),
        ("warship", [{"count": 6}, {"count": 5, "kind": "cannon"}], "room for 5 light"),
        ("warship", [{}, {"kind": "heavy_ballista", "side": "port"}], "room for no"),
        ("warship", [{"side": "fore"}], "room for no"),
        ("heavy_chariot", [{"count": 1, "side": "aft"}], None),
        ("heavy_chariot", [{"count": 1, "kind": "cannon"}], "room for no cannons"),
        ("keelboat", [{}], "room for no"),
    ],
)
def test_a_bank_is_fitted_within_the_stat_block(table, kind, banks, problem):
    gm = table("a").gm
    edit = {
        "id": gm.do("add", kind=kind, x=20, y=0)["id"],
        "fields": {"banks": [BANK | one for one in banks]},
    }
    if problem:
        assert problem in gm.refusal("edit", **edit)
    else:
        gm.do("edit", **edit)
        assert len(gm.view["things"][edit["id"]]["battery"]) == len(banks)


@pytest.mark.parametrize("kind", DESIGNS)
def test_a_stock_driver_makes_three_checks_in_four_and_goes_with_her_vehicle(table, kind):
    night = table("a")
    id = night.gm.do("add", kind=kind, x=20, y=0)["id"]
    assert night.gm.ask("hand", vehicle=id, action="turn")["cards"][0].get("chance", 0.75) == 0.75
    night.gm.do("remove", ids=[id])
    assert list(night.state.board.things) == ["a"]


def test_the_cards_say_what_a_heading_does_to_the_top_speed(store):
    headings = Evening(store, samples.harbour_ram()).gm.prompt["hand"]["headings"]
    assert {one["facing"]: one["top_speed"] for one in headings} == {
        "east": 75,
        "north": 150,
        "south": 75,
    }


def test_a_plan_shows_a_hazard_and_the_shore_first(table):
    team = {"propulsion": ["pulled"], "team_length": 1, "team": [{"hp": 9}] * 2, "speed": 40}
    night = table("W W\nW W", W=team, ground=[{"x": -9, "y": -6, "width": 20, "kind": "water"}])
    grease = night.gm.do("add", kind="grease", x=0, y=-3)["id"]
    straight = night.gm.ask("preview", vehicle="W", action="keep_going")["success"]
    assert (straight["meets"], straight["aground"]) == ([grease], True)
    night.gm.drive("keep_going")
    plan = night.gm.plan
    assert (plan["aground"], plan["trail"][-1]) == (True, [0, -5, 2, 2])
    assert plan["hazards"][0]["stops"] == pytest.approx(1 - 0.35**2)


def test_a_hazard_that_the_gm_places_acts_at_once(table):
    night = table("a")
    night.gm.do("add", kind="grease", x=0, y=0)
    assert night.screen.told == ["a is in Grease: the save fails. a falls prone."]


def test_a_rider_dropped_on_a_horse_brings_it_to_her_player(table):
    night = table("a", a={"initiative": 5})
    ana, horse = night.join("Ana", "a"), night.gm.do("add", kind="horse", x=4, y=0)["id"]
    night.gm.do("place", id="a", x=5, y=1)
    things = ana.view["things"]
    assert (things["a"]["rect"], things[horse]["hp"]) == (things[horse]["rect"], 15)
    night.gm.do("place", id="a", x=9, y=0)
    night.gm.edit("a", hidden=True)
    assert (night[horse].x, night.screen.view["things"]) == (9, {})
    assert ana.view["things"].keys() == {"a", horse}


def test_a_crate_dropped_on_a_deck_is_cargo(table):
    night = table(W={"speed": 10})
    crate = night.gm.do("add", kind="crate", x=1, y=1)["id"]
    night.gm.drive("keep_going", hold_course=True)
    assert night[crate].y == -1
    night.gm.do("place", id=crate, x=5, y=5)
    assert night[crate].aboard is None


def test_a_new_map_keeps_cargo_aboard_and_riders_in_the_saddle(store):
    night = Evening(store, samples.street_chase())
    crate = night.gm.do("add", kind="crate", x=19, y=25)["id"]
    night.gm.do("lay_out", layout="road", seed=1, replace=True)
    assert night["wagon"].hull.contains(night[crate].rect)
    assert night["rider-1"] == night["rider-1"].astride(night["courser-1"])


def test_a_tactic_leaves_a_players_bank_to_her_and_waits_for_her_shot(sea):
    sea.gm.do("assign", piece="W", seat=None)
    sea.gm.do("set_tactic", id="W", tactic={"kind": "halt"})
    sea.gm.do("follow_tactic")
    assert (sea.turn, sea["W"].banks[0].ready_in, sea.gm.view["help"]) == ("W", 0, "hints")
    sea.ben.do("fire", id="W", bank=0, target="X")
    sea.gm.do("follow_tactic")
    assert sea.turn == "X"


@pytest.mark.parametrize(
    ("first", "terrain"),
    [("goblin", "water"), ("cart", "grass"), ("tree", "grass")],
)
def test_the_first_boat_on_a_bare_field_makes_it_sea(table, first, terrain):
    gm = table("a").gm
    gm.do("add", kind=first, x=30, y=30)
    gm.do("add", kind="keelboat", x=9, y=9)
    assert gm.view["setting"]["terrain"] == terrain
    gm.do("undo")
    assert gm.view["setting"]["terrain"] == "grass"
