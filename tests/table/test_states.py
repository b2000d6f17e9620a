"""What follows for riders, drivers and teams when a vehicle is hurt, changed or left."""

import pytest

from tests.table.evening import Evening
from wideturn.files import exporting
from wideturn.rules.model import reading
from wideturn.rules.model.scene import Scene

DRIVER = "W's driver"
RIDER = {"id": "r", "x": 1, "y": 2, "hp": 500, "aboard": "W"}
LONG = "W W\nW W\nW W"


def test_only_an_untouched_stock_driver_goes_with_her_vehicle(table):
    night = table("a")
    wagon = night.gm.do("add", kind="light_wagon", x=9, y=9)["id"]
    night.gm.edit("a", aboard=wagon)
    night.gm.edit(wagon, driver="a")
    night.gm.do("remove", ids=[wagon])
    assert night["a"].aboard is None


def test_the_rider_of_a_destroyed_vehicle_can_be_run_over(table):
    rider = {"id": "r", "x": 0, "y": 0, "hp": 50, "aboard": "V", "conditions": ["prone"]}
    wagon = {"speed": 10, "initiative": 9}
    night = table("V V\n. .\nW W", W=wagon, V={"driver": None}, creatures=[rider])
    night.gm.do("harm", id="V", amount=200)
    assert night.screen.view["things"]["r"]["aboard"] is None
    night.gm.drive("keep_going")
    assert [target["id"] for target in night.gm.plan["targets"]] == ["r"]


def test_nobody_is_aboard_a_sunken_boat(table):
    night = table(LONG, W={"travels": "water", "driver": None}, creatures=[RIDER])
    night.gm.edit("r", initiative=1)
    night.gm.do("harm", id="W", amount=100)
    night.turns(25)
    assert (night["W"].destroyed, night["r"].aboard) == (True, None)


@pytest.mark.parametrize("amount", [51, 99])
def test_a_dying_or_dead_driver_leaves_the_seat_empty(table, amount):
    night = table()
    night.gm.do("harm", id=DRIVER, amount=amount)
    assert night.screen.view["things"]["W"]["driver"] is None


def test_a_typed_speed_outlasts_a_change_of_mode_and_back(table):
    night = table(".")
    ship = night.gm.do("add", kind="warship", x=0, y=0)["id"]
    own = night[ship].mode.name
    other = next(mode.name for mode in night[ship].modes if mode.name != own)
    night.gm.edit(ship, max_speed=90, crew=500)
    for mode in (other, own):
        night.gm.drive("uncontrolled", ship, mode=mode)
        assert night[ship].mode.name == mode
    assert night[ship].max_speed == 90


def test_whoever_jumps_off_an_airship_falls(table):
    night = table(LONG, W={"travels": "air", "altitude": 100}, creatures=[RIDER])
    night.gm.edit("r", initiative=20)
    assert night.gm.ask("measure", id="r", x=2, y=2)["leap"]["fall"] == "10d6"
    night.gm.do("walk", id="r", x=2, y=2)
    assert (night["r"].aboard, night["r"].altitude, night["r"].hp) == (None, 0, 490)


def test_an_overturned_glider_falls(table):
    night = table(W={"travels": "air", "altitude": 100})
    night.gm.edit("W", conditions=["prone"])
    assert night.screen.view["things"]["W"]["adrift"] == ["falling"]
    night.turns(2)
    assert night["W"].altitude == 50


def test_a_rider_stays_on_a_shortened_hull(table):
    night = table(LONG, creatures=[RIDER])
    night.gm.edit("W", length=1)
    assert (night["r"].aboard, night["r"].rect.overlaps(night["W"].hull)) == ("W", True)


def test_a_custom_pulled_vehicle_has_a_team_to_hurt(table):
    night = table(".")
    figures = {"type": "vehicle", "width": 2, "length": 3, "propulsion": ["pulled"]}
    figures |= {"acceleration": 25, "max_speed": 100, "max_hp": 90}
    id = night.gm.do("add", figures=figures, x=0, y=0)["id"]
    night.gm.do("harm", id=id, amount=99, part="puller", puller=1)
    assert [one["down"] for one in night.screen.view["things"][id]["pullers"]] == [False, True]


def test_a_thrown_driver_stands_up_and_drives_on(table):
    night = table(W={"driver": {"conditions": ["prone"]}})
    ana = night.join("Ana", "W")
    (offer,) = ana.prompt["offers"]
    ana.send(offer["command"])
    assert (night[DRIVER].prone, ana.prompt["offers"]) == (False, [])


def test_the_forecast_has_both_sections_at_a_joint(table):
    night = table("# # % %\n. . . .\n. W W .", W={"speed": 10})
    night.gm.drive("keep_going")
    assert sorted(target["id"] for target in night.gm.plan["targets"]) == ["#", "%"]


def test_the_forecast_of_a_ram_is_for_the_whole_move(table):
    picture = "\n".join(["K K K K"] * 10 + ["W W W W"] * 26)
    ship = {"travels": "water", "max_hp": 1560, "hardness": 5}
    night = table(picture, W={"speed": 30, "initiative": 9, **ship}, K=ship)
    night.gm.drive("keep_going")
    (target,) = night.gm.plan["targets"]
    assert (target["contacts"], round(target["dealt"])) == (6, 6 * (36 - 5))


def test_a_wide_turn_comes_to_rest_on_its_own_side_of_a_wall_where_the_ghost_is(table):
    wall = {"id": "wall", "from": [-20, -2], "to": [20, -2], "hp": 900}
    night = table(f"{LONG}\nW W", W={"speed": 10}, walls=[wall], options={"wide_turns": True})
    night.gm.drive("turn")
    ghost = night.gm.sketch(steps=["turn_left"])["trail"][-1]
    night.gm.answer({"steps": ["turn_left"]})
    resting = night.gm.prompt.get("places", [{"rect": list(night["W"].rect)}])
    assert resting[0]["rect"] == ghost
    assert all(place["rect"][1] >= -2 for place in resting)


def test_a_scene_with_a_wreck_survives_its_round_trip(table, store):
    night = table("W W . V V", W={"initiative": 14, "speed": 30}, V={"initiative": 7})
    night.gm.do("harm", id="W", amount=100)
    text = exporting.scene(night.table)
    again = Evening(store, reading.read(reading.parse(text.encode()), Scene))
    assert (again["W"].initiative, exporting.scene(again.table)) == (14, text)
