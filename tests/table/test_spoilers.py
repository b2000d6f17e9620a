"""What would spoil the game, and its mend before Start."""

import pytest

from tests.table.blank import Blank
from wideturn.library import samples
from wideturn.rules.model.tactic import RunRace


def test_ships_that_are_left_alone_on_a_field_are_given_a_sea_and_not_a_pond(night):
    wagon = night.add("medium_wagon", 0, 0)
    night.add("keelboat", 20, 0)
    night.gm.do("remove", ids=[wagon])
    [spoiler] = night.spoilers
    night.gm.do("mend", spoiler=spoiler["key"])
    assert (night.state.board.setting.terrain, night.spoilers) == ("water", [])


def test_the_vehicle_that_must_be_stopped_is_made_the_foe_of_the_other(night):
    own, quarry = night.add("keelboat", 0, 0), night.add("keelboat", 20, 0)
    night.goal("stop", pieces=[quarry])
    [spoiler] = night.spoilers
    night.gm.do("mend", spoiler=spoiler["key"])
    sides = [night[id].side for one in (own, quarry) for id in (one, night[one].driver)]
    assert sides == ["Party", "Party", "Foes", "Foes"]
    assert (night[own].tactic, night[quarry].tactic.target) == (None, own)


def test_in_a_race_all_but_her_own_chariot_are_offered_the_tactic(night):
    chariots = [night.add("light_chariot", x, 0) for x in (0, 5, 10)]
    line = {"x": -2, "y": -30, "width": 20, "height": 1, "facing": "north"}
    night.gm.do("configure", fields={"race": line})
    [spoiler] = night.spoilers
    assert spoiler["text"].startswith("Light chariot 2 and Light chariot 3 have no tactic")
    night.gm.do("mend", spoiler=spoiler["key"])
    assert [night[id].tactic for id in chariots] == [None, RunRace(), RunRace()]
    assert night.spoilers == []


def test_ships_are_armed_and_manned_for_a_sea_fight(night):
    junk = night.sea_fight()
    night.gm.edit(junk, crew=8)
    assert [one["text"] for one in night.spoilers] == [
        "Sailing ship has no siege engines.",
        "Junk is short of crew, with 8 of 10.",
        "Junk has no siege engines.",
        "No wind is set, so every heading sails alike.",
    ]
    for spoiler in night.spoilers:
        night.gm.do("mend", spoiler=spoiler["key"])
    assert [(bank.side, bank.count) for bank in night[junk].banks] == [
        ("port", 6),
        ("starboard", 6),
    ]
    assert (night[junk].crew, night.spoilers) == (10, [])


def _walled_in(night, _):
    for x, y, width, height in ((-9, -9, 19, 1), (-9, 9, 19, 1), (-9, -8, 1, 17), (9, -8, 1, 17)):
        block = {"x": x, "y": y, "width": width, "height": height}
        night.gm.do("build", kind="masonry_wall", block=block)


SPOILED = {
    "has no driver": lambda night, wagon: night.gm.edit(wagon, driver=None),
    "Cart has no driver": lambda night, _: night.gm.do(
        "remove", ids=[night[night.add("cart", 20, 0)].driver]
    ),
    "cannot be driven": lambda night, wagon: night.gm.edit(
        wagon, conditions=["prone"], tactic={"kind": "halt"}
    ),
    "has no room": lambda night, _: night.add("tree", 0, 0),
    "is on dry land": lambda night, _: night.add("rowboat", 20, 0),
    "is about to run into": lambda night, wagon: (
        night.gm.edit(wagon, speed=30),
        night.add("pillar", 0, -5),
    ),
    "cannot act": lambda night, _: night.gm.edit(night.add("orc", 9, 9), conditions=["stunned"]),
    "has no attack": lambda night, _: night.gm.edit(night.add("orc", 9, 9), attacks=[]),
    "has a tactic but no side": lambda night, _: night.gm.edit(night.add("orc", 9, 9), side=""),
    "Nobody can meet the goal": lambda night, wagon: night.gm.do("remove", ids=[wagon]),
    "but belongs to": lambda night, wagon: night.goal(side="Foes", pieces=[wagon]),
    "is at the goal already": lambda night, wagon: night.gm.do("place", id=wagon, x=0, y=-30),
    "which is its own": lambda night, wagon: night.goal("stop", side="Party", pieces=[wagon]),
    "needs at least": lambda night, _: night.goal(rounds=1),
    "has no way to the goal": _walled_in,
}


@pytest.mark.parametrize("words", SPOILED)
def test_what_would_spoil_the_game_is_named_and_mended(night, wagon, words):
    assert night.spoilers == []
    SPOILED[words](night, wagon)
    (spoiler,) = night.spoilers
    assert words in spoiler["text"]
    night.gm.do("mend", spoiler=spoiler["key"])
    assert night.spoilers == []
    assert night.gm.refusal("mend", spoiler=spoiler["key"]) == "That no longer needs mending."


def test_a_goal_in_the_middle_of_a_lake_is_out_of_a_wagons_reach(night, wagon):
    night.gm.do("paint", kind="water", block={"x": -9, "y": -34, "width": 20, "height": 11})
    assert "has no way to the goal" in night.spoilers[0]["text"]


@pytest.mark.parametrize("sample", samples.SAMPLES)
def test_nothing_spoils_a_sample(store, sample):
    assert Blank(store, samples.SAMPLES[sample]()).spoilers == []


def test_those_whom_a_new_sea_leaves_swimming_are_put_aboard_with_one_tap(night):
    party = [night.add(kind, 30 + 2 * n, 30) for n, kind in enumerate(["knight", "archer"])]
    ship = night.add("keelboat", 0, 0)
    spoiler = night.spoilers[0]
    assert (spoiler["text"], spoiler["mend"]) == (
        "Knight and 1 more are in the water.",
        "Put aboard Keelboat",
    )
    night.gm.do("mend", spoiler=spoiler["key"])
    assert [night[id].aboard for id in party] == [ship, ship]
    assert night[party[0]].rect != night[party[1]].rect
    assert night[ship].side == "Party"
    assert not any("water" in one["text"] for one in night.spoilers)


def test_racers_just_behind_the_line_are_offered_a_whole_lap(night):
    chariot = night.add("light_chariot", 0, 0, facing="north")
    y = night[chariot].rect.y - 1
    line = {"x": -5, "y": y, "width": 12, "height": 1, "facing": "north"}

    def mended(line):
        night.gm.do("configure", fields={"race": line})
        [spoiler] = night.spoilers
        night.gm.do("mend", spoiler=spoiler["key"])
        assert night.spoilers == []
        return spoiler["text"], night[chariot].laps

    short = "Light chariot starts 5 ft behind the finish line, so the race would end there."
    assert mended(line) == (short, -1)
    assert mended(line | {"y": 9})[1] == 0
    assert "its first lap would end" in mended(line | {"y": -60, "laps": 2})[0]
