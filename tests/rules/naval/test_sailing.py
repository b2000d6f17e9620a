"""Sailing, the upper hand, the pursuit and a change of rules."""

import pytest
from msgspec.structs import replace

from tests.rules.naval.sea import BALLISTAE, Sea, ship
from tests.rules.playing import Encounter
from wideturn.library.statblocks.sheet import Sheet
from wideturn.library.statblocks.skills import skills
from wideturn.rules.combat.foes import ship_ranges
from wideturn.rules.driving.checks import drivers_bonus
from wideturn.rules.driving.wind import top_speed
from wideturn.rules.engine.events import Acted
from wideturn.rules.engine.questions import Topic
from wideturn.rules.engine.sea_events import Chased, Contested, LeftOut, SetOut, WonUpperHand
from wideturn.rules.model.creature import Feat
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Facing, Rect
from wideturn.rules.model.terms import total
from wideturn.rules.turn.acts.pursuit import SailHo


@pytest.mark.parametrize(
    ("kind", "squares", "cmb", "ac", "dice", "speeds"),
    [
        ("galley", 4, 8, 2, 8, [60, 60, 120]),
        ("junk", 3, 8, 2, 8, [90]),
        ("keelboat", 2, 4, 6, 4, [30, 30, 60]),
        ("longship", 3, 8, 2, 8, [60, 30, 90]),
        ("raft", 1, 1, 9, 1, [30]),
        ("rowboat", 1, 1, 9, 1, [30]),
        ("sailing_ship", 3, 8, 2, 8, [90]),
        ("ships_boat", 1, 1, 9, 1, [30, 30]),
        ("warship", 4, 8, 2, 8, [30, 60, 90]),
    ],
)
def test_each_ship_is_as_printed_whatever_her_berth(kind, squares, cmb, ac, dice, speeds):
    one = Sea(ship("A", 0, 0, kind))["A"]
    assert (one.rig, one.hull_class[1:]) == ((6, 6 * squares), (cmb, ac, dice))
    assert [mode.max_speed for mode in one.modes or [one]] == speeds
    assert one.rect.contains(one.hull)


def test_only_the_sails_share_doubles_and_it_is_nothing_into_the_wind():
    sea = Sea(ship("A", 0, 0, "longship", mode=2), wind="north")
    assert [top_speed(sea.board, sea["A"], way) for way in Facing] == [150, 90, 30, 90]
    assert sea.drive("accelerate", 15).told(Acted)[0].rolled.total == 15 + 10 - 5


def test_make_way_sets_the_dc_of_the_foes_next_check_alone():
    sea = Sea(ship("A", 0, 0), ship("B", 4, 0)).drive("make_way", 17)
    assert sea.drive("accelerate", 16).told(Acted)[0].rolled.check.dc == 27
    assert (sea["B"].speed, sea["B"].pressed) == (30, None)
    assert Sea(ship("A", 0, 0), ship("B", 4, 0)).drive("make_way", 9)["B"].pressed is None


def test_the_vehicle_rules_have_no_make_way():
    with pytest.raises(Refusal, match="naval rules"):
        Encounter(W={"speed": 10}).drive("make_way")


def test_full_astern_takes_the_whole_turn():
    sea = Sea(ship("A", 0, 0, speed=0)).drive("reverse", keep_turn=True)
    assert (sea.at("A"), sea.left("a")) == ((0, 6), (False, False, True, 0))


@pytest.mark.parametrize(
    ("dice", "changes", "moves"),
    [((10, 12), {}, 0), ((10, 11), {}, 1), ((13, 10), {}, 2), ((20, 1), {"hp": 9}, 0)],
)
def test_the_upper_hand_gives_a_move_and_one_for_each_five(dice, changes, moves):
    sea = Sea(ship("A", 0, 0, speed=0, **changes), ship("B", 4, 0, speed=0), wind="east")
    sea.choices[Topic.UPPER_HAND] = ["north_west", "turn_right", "south"]
    sea.next_round(*dice)
    assert sum(one.moves for one in sea.told(WonUpperHand)) == moves
    assert sea["A"].pose == [(0, 0, "north"), (-6, -6, "north"), (-6, -6, "east")][moves]


def test_the_log_says_once_why_nobody_rolls_for_the_upper_hand():
    lame = ship("B", 4, 0, "junk", speed=0, conditions=["device_destroyed"])
    lame["parts"]["device"]["hp"] = 0
    sea = Sea(ship("A", 0, 0, speed=0), lame).next_round()
    said = [(one.subject, one.why, one.nobody) for one in sea.told(LeftOut)]
    assert said == [("B", "has lost her tiller and cannot be steered", True)]
    assert not sea.next_round().told(LeftOut)


def test_a_free_move_into_the_goal_is_the_last():
    area = {"x": 0, "y": -6, "width": 6, "height": 6}
    goal = {"objective": {"kind": "reach", "pieces": ["A"], "area": area}}
    sea = Sea(ship("A", 0, 0, speed=0), ship("B", 4, 0, speed=0), setting=goal)
    sea.choices[Topic.UPPER_HAND] = ["north", "south"]
    assert sea.next_round(20, 1).game.clock.is_over
    assert sea.choices[Topic.UPPER_HAND] == ["south"]


@pytest.mark.parametrize(("sort", "bonus"), [("(land)", 0), ("(water)", 4), ("", 4)])
def test_skilled_driver_is_for_one_sort_of_vehicle(sort, bonus):
    read = skills(Sheet(None, f"CMD 12 Feats Skilled Driver {sort}, Dodge Skills Swim +1"), 0)
    sea = Sea(ship("A", 0, 0))
    pilot = replace(sea["a"], feats=(Feat.SKILLED_DRIVER,), feats_for=read["feats_for"])
    assert total(drivers_bonus(sea["A"], pilot)) == 10 + bonus


def test_no_free_move_ends_on_land_or_on_a_ship():
    land = {"ground": [{"x": -6, "y": -60, "width": 6, "height": 120, "kind": "sand"}]}
    sea = Sea(ship("A", 0, 0, speed=0), ship("B", 1, 0, speed=0), setting=land).next_round(20, 1)
    assert [one.value for one in sea.asked[-1].options] == ["hold", "north", "south"]


def test_a_pursuit_is_the_best_of_three_and_sets_the_ships_out():
    sea = Sea(ship("A", 0, 0, banks=[BALLISTAE | {"ready_in": 2}]), ship("B", 40, 0, speed=90))
    assert not sea.do(SailHo("A", "B"), 5, 9, 9, 5, 5, 9).told(Chased)[0].caught
    assert sea.at("A") == (0, 0)
    undecided = 9, 5, 5, 9, 7, 7
    sea.do(SailHo("A", "B"), *undecided, 9, 5, 9, 5, 2, 5, 1, 4)
    assert [sea[id].pose for id in "AB"] == [(240, 24, "east"), (240, 0, "east")]
    assert (sea["B"].speed, sea["A"].banks[0].ready_in, sea.board.options.wind) == (30, 0, "west")
    assert (sea.game.clock.round, len(sea.told(Contested))) == (1, 2)


@pytest.mark.parametrize(("bearing", "overshot"), [(1, True), (2, True), (3, False), (5, False)])
def test_a_pursuit_tells_the_gap_that_the_board_shows_and_whether_she_overshot(bearing, overshot):
    sea = Sea(ship("A", 0, 0), ship("B", 40, 0, "junk"))
    (told,) = sea.do(SailHo("A", "B"), 9, 5, 9, 5, 1, bearing, 4, 2).told(SetOut)
    assert (told.feet, told.overshot) == (ship_ranges(sea.board, sea["A"])["B"], overshot)


def test_a_change_of_rules_keeps_everyone_in_her_place_on_the_deck():
    sea = Sea(ship("A", 0, 0, "keelboat"), ship("B", 1, 0, "junk", facing="east")).play_by(
        "vehicles"
    )
    assert (sea["A"].berth, sea["A"].rect) == (None, Rect(1, 1, 3, 10))
    sea.edit("A", x=3, speed=25).play_by("naval")
    assert not sea["A"].rect.overlaps(sea["B"].rect)
    assert [sea[id.lower()].rect == sea[id].driving_seat for id in "AB"] == [True, True]


def test_a_change_of_rules_is_refused_for_a_ship_with_no_berth():
    sea = Sea(ship("A", 0, 0, "keelboat")).play_by("vehicles")
    with pytest.raises(Refusal, match="at most 30 ft wide"):
        sea.edit("A", width=7).play_by("naval")
    canal = {
        "terrain": "grass",
        "ground": [{"x": 1, "y": -99, "width": 3, "height": 200, "kind": "water"}],
    }
    with pytest.raises(Refusal, match="no room for a berth of 30 by 60 ft"):
        Sea(ship("A", 0, 0, "keelboat"), setting=canal).play_by("vehicles").play_by("naval")


def test_a_scene_must_have_its_ships_on_sea_squares():
    with pytest.raises(Refusal, match="multiples of 6"):
        Sea(ship("A", 0, 0) | {"x": 4})
