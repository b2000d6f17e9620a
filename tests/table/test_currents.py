"""Rivers and tides."""

import msgspec
import pytest
from msgspec.structs import replace

from tests.table.evening import Evening, sent
from wideturn.library import samples
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Scene
from wideturn.table.views.advice import advice

RIVER = {"x": -10, "y": -40, "width": 20, "height": 50}
NORTH = {"toward": "north", "speed": 90}


@pytest.fixture
def afloat(store):
    """Gives a table with one boat in a river. The boat faces north, and never fails a check."""

    def make(kind="rowboat", current=NORTH, **fields):
        night = Evening(store, replace(samples.blank(), terrain="water"))
        night.gm.do("paint", block=RIVER, kind="water", current=current)
        night.gm.do("add", kind=kind, x=0, y=0, facing="north")
        night.id = next(one.id for one in night.state.board.things.values() if one.kind == kind)
        night.gm.edit(night[night.id].driver, driving=60)
        night.gm.edit(night.id, **fields)
        night.gm.do("start")
        return night

    return make


def drive(night, action, *steps):
    night.gm.drive(action, night.id)
    if night.gm.prompt["kind"] == "path":
        night.gm.answer({"steps": steps})
    return night[night.id].speed


def cards(night):
    return {card["action"]: card for card in night.gm.prompt["hand"]["cards"]}


def test_with_the_current_it_gains_30_ft_up_to_the_waters_speed(afloat):
    night = afloat()
    assert [one["top_speed"] for one in night.gm.prompt["hand"]["headings"]] == [90, 30, 30]
    for speed in (30, 60, 90):
        seen = night.gm.ask("preview", vehicle=night.id, action="accelerate")["success"]
        assert (drive(night, "accelerate"), seen["speed"]) == (speed, speed)
        assert seen["straight"] == list(night[night.id].rect)
    assert cards(night)["accelerate"]["why_not"] == "It is at its maximum speed"


@pytest.mark.parametrize("current", [None, NORTH | {"toward": "south"}, NORTH | {"toward": "east"}])
def test_on_any_other_heading_it_has_its_own_figures(afloat, current):
    night = afloat(current=current)
    assert [drive(night, "accelerate") for _ in range(3)] == [10, 20, 30]
    assert cards(night)["accelerate"]["why_not"]
    assert drive(night, "uncontrolled") == 20


def test_uncontrolled_it_sheds_for_both_oars_and_current(afloat):
    assert drive(afloat(speed=90), "uncontrolled") == 70


def test_a_slow_current_does_not_hold_a_fast_ship_back(afloat):
    night = afloat("sailing_ship", NORTH | {"speed": 30}, speed=60)
    assert drive(night, "accelerate") == 90


def test_a_broken_hull_halves_it(afloat):
    night = afloat(hp=10)
    assert [drive(night, "accelerate") for _ in range(3)] == [15, 30, 45]
    assert cards(night)["accelerate"]["why_not"]


def test_it_slows_once_it_has_turned_out_of_it_or_left_it(afloat):
    night = afloat(speed=60)
    assert drive(night, "turn", "turn_left") == 30
    assert "Rowboat has lost the current, and slows to 30 ft." in night.gm.told
    night = afloat(speed=90)
    assert [drive(night, "keep_going") for _ in range(3)] == [90, 90, 30]
    assert (night[night.id].y, night[night.id].current) == (-55, None)


def test_a_boat_with_only_the_current_goes_no_other_way(afloat):
    night = afloat(current=NORTH | {"toward": "east"}, propulsion=["water_current"], modes=[])
    assert [name for name, card in cards(night).items() if not card["why_not"]] == [
        "turn",
        "uncontrolled",
    ]
    drive(night, "turn", "turn_right")
    assert cards(night)["reverse"]["why_not"] == "It can only go with the current"
    assert drive(night, "accelerate") == 30


def test_painting_dragging_and_undoing_keep_it_true(afloat):
    night = afloat(speed=90)
    night.gm.do("paint", block={"x": 0, "y": 0}, kind="water")
    assert (night[night.id].current, night[night.id].speed) == (None, 30)
    night.gm.do("undo")
    night.restart()
    assert night[night.id].speed == 90
    night.gm.do("place", id=night.id, x=30, y=0)
    assert (night[night.id].current, night[night.id].speed) == (None, 30)


def test_a_scene_file_keeps_it_and_need_not_name_the_boats_current(afloat):
    night = afloat(speed=90)
    saved = msgspec.to_builtins(night.state.board.scene())
    del saved["vehicles"][0]["current"]
    assert Board.of(read(sent(saved), Scene)).things[night.id] == night[night.id]


def test_only_water_flows(afloat):
    refusal = afloat().gm.refusal("paint", block=RIVER, kind="sand", current=NORTH)
    assert refusal == "Only water and shallows can have a current."
    with pytest.raises(Refusal, match="water and shallows can have a current"):
        read({"ground": [RIVER | {"kind": "road", "current": NORTH}]}, Scene)


@pytest.mark.parametrize(("current", "rounds"), [(NORTH, 3), (None, 7)])
def test_a_tactic_rides_it_and_ends_where_it_said(afloat, current, rounds):
    goal = {"kind": "reach", "area": {"x": -10, "y": -39, "width": 20, "height": 4}}
    night = afloat(current=current, tactic=goal)
    night.gm.do("configure", fields={"objective": goal})
    while not night.gm.view["result"]:
        ghost = sent(advice(night.state, night.gm.viewer))["ghost"]
        night.gm.do("follow_tactic")
        assert list(night[night.id].rect) == ghost["trail"][-1]
    assert night.gm.view["result"]["ending"]["rounds"] == rounds


def test_a_tactic_turns_a_raft_down_the_current(afloat):
    goal = {"kind": "reach", "area": {"x": 7, "y": -8, "width": 3, "height": 16}}
    raft = {"propulsion": ["water_current"], "modes": [], "tactic": goal}
    night = afloat(current=NORTH | {"toward": "east"}, **raft)
    night.gm.do("configure", fields={"objective": goal})
    for _ in range(2):
        night.gm.do("follow_tactic")
    assert night.gm.view["result"]["ending"]["met"]
