import pytest

from tests.rules.drawing import DRIVER, do, draw
from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.engine.events import Attacked, Hurt
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.reading import read
from wideturn.rules.turn.acts.attacking import Strike

PARTS = {
    "propulsion": {"kind": "sails", "max_hp": 40},
    "device": {"ac": 14, "max_hp": 10},
}
SHIP = {"propulsion": ["air_current"], "speed": 80, "parts": PARTS}
TEAM = {"propulsion": ["pulled"], "team": [{"hp": 15, "ac": 13}], "team_length": 1, "speed": 20}
BESIDE = "W W a\nW W ."


def strike(board, target="W", attack=(), rolls=(), **more):
    attack = {"bonus": 30, "damage": "1d8"} | dict(attack)
    deed = read({"id": "a", "target": target, "attack": attack, **more}, Strike)
    return do(board, deed, **dict(rolls))


def rolled(turn):
    return turn.told(Attacked)[0].rolled


@pytest.mark.parametrize(("gap", "reach", "more"), [(5, 100, 1), (6, 100, 0), (0, 0, 0)])
def test_point_blank_shot_adds_to_a_shot_within_30_ft(gap, reach, more):
    board = draw("a " + ". " * gap + "b", a={"feats": ["point_blank_shot"]}, b={"hp": 50})
    turn = strike(board, "b", {"damage": "4", "range": reach})
    assert sum(term.value for term in rolled(turn).check.bonus) == 30 + more
    assert turn.board.things["b"].hp == 46 - more


@pytest.mark.parametrize(
    ("wagon", "part", "touch", "ac"),
    [
        (SHIP, "hull", False, 19),
        (SHIP, "hull", True, 9),
        (SHIP | {"speed": 0, "hp": 49}, "wheels", False, 10),
        (SHIP, "propulsion", False, 19),
        (SHIP, "device", True, 14),
        (TEAM, "puller", False, 13),
        (TEAM, "puller", True, 11),
    ],
)
def test_each_parts_armour_class(wagon, part, touch, ac):
    assert rolled(strike(draw(BESIDE, W=wagon), attack={"touch": touch}, part=part)).check.dc == ac


@pytest.mark.parametrize(
    ("archer", "conditions", "reach", "ac"),
    [
        ({}, [], 30, 12),
        ({"aboard": "W"}, [], 30, 10),
        ({}, ["prone"], 30, 16),
        ({}, ["prone"], 0, 8),
    ],
)
def test_cover_and_lying_prone(archer, conditions, reach, ac):
    board = draw(BESIDE, W={"driver": {"conditions": conditions}}, a={"x": 1} | archer)
    assert rolled(strike(board, DRIVER, {"range": reach})).check.dc == ac


@pytest.mark.parametrize(("squares", "total"), [(2, 40), (3, 38), (4, 38), (20, 22)])
def test_each_increment_after_the_first_is_2_off(squares, total):
    assert rolled(strike(draw("a b", b={"x": squares}), "b", {"range": 10})).total == total


@pytest.mark.parametrize(("diagonals", "feet"), [("5-10-5", 55), ("5-5-5", 40)])
def test_altitude_is_combined_with_the_distance_on_the_ground(diagonals, feet):
    flyer = {"x": 5, "y": 4, "travels": "air", "altitude": 40, "driver": None}
    board = draw("a W", W=flyer, options={"diagonals": diagonals})
    gap = gap_to(board, board.thing("a"), board.thing("W"))
    assert (gap.feet(board.options), gap.reach) == (feet, 40)


@pytest.mark.parametrize(
    ("archer", "order", "named"),
    [
        ({"x": 3}, {}, "10 ft away, out of reach"),
        ({"x": 22}, {"attack": {"range": 10}}, "105 ft away, out of range"),
        ({"conditions": ["dazed"]}, {}, "cannot act"),
        ({}, {"part": "device"}, "no driving device"),
        ({}, {"part": "propulsion"}, "no sails"),
        ({}, {"part": "puller"}, "no such puller"),
        ({}, {"target": DRIVER, "part": "wheels"}, "no wheels"),
        ({}, {"target": "a"}, "herself"),
        ({}, {"target": "z"}, 'nothing with the id "z"'),
        ({}, {"attack": {"damage": "2d"}}, 'not "2d"'),
        ({}, {"attack": {"damage": "0d6"}}, 'not "0d6"'),
        ({}, {"rolls": {"damage": [9]}}, "cannot show 9"),
    ],
)
def test_what_is_refused(archer, order, named):
    with pytest.raises(Refusal, match=named):
        strike(draw(BESIDE, a=archer), **order)


@pytest.mark.parametrize(
    ("order", "dice", "lost"),
    [
        ({"target": DRIVER}, [19, 10], 3 + 6),
        ({"target": DRIVER}, [19, 1], 1 + 2),
        ({"target": DRIVER}, [18, 10], 1 + 2),
        ({}, [20, 10], 1 + 2),
        ({"siege": True}, [20, 10], 3 + 6),
        ({"part": "wheels"}, [10], 8 + 2),
        ({"part": "wheels"}, [19, 10], 24 + 6),
    ],
)
def test_critical_hits_and_wheels(order, dice, lost):
    order = dict(order)
    axe = {"damage": "1d8+2", "threat": 19, "multiplier": 3, "siege": order.pop("siege", False)}
    turn = strike(draw(BESIDE, a={"reach": 10}), attack=axe, rolls={"attack": dice}, **order)
    assert turn.told(Hurt)[0].amount == lost


def test_damage_is_at_least_1():
    assert strike(draw("a b"), "b", {"damage": "1d4 − 3"})["b"].hp == 49


def test_a_typed_total_and_damage_take_no_dice_and_still_meet_range_and_hardness():
    board = draw(BESIDE, W={"hardness": 5}, a={"x": 5})
    arrow = {"damage": "19", "range": 10}
    hit, miss = (strike(board, attack=arrow, total=total) for total in (14, 13))
    assert (hit["W"].hp, miss["W"].hp, hit.asked) == (96, 100, [])
    assert strike(board, attack=arrow, total=13, natural_20=True)["W"].hp == 96


@pytest.mark.parametrize(
    ("part", "damage", "conditions", "speed"),
    [
        ("propulsion", "20", (), 80),
        ("propulsion", "21", ("propulsion_broken",), 50),
        ("propulsion", "40", ("propulsion_destroyed",), 0),
        ("device", "6", ("device_broken",), 80),
        ("device", "10", ("device_destroyed",), 80),
    ],
)
def test_conditions_follow_a_parts_hit_points(part, damage, conditions, speed):
    ship = strike(draw(BESIDE, W=SHIP), attack={"damage": damage}, part=part)["W"]
    assert (ship.conditions, ship.speed, ship.hp) == (conditions, speed, 100)


def test_a_rowed_ship_does_not_miss_its_sails():
    board = draw(BESIDE, W=SHIP | {"propulsion": ["pushed"]})
    ship = strike(board, attack={"damage": "40"}, part="propulsion")["W"]
    assert (ship.parts.propulsion.hp, ship.conditions, ship.speed) == (0, (), 80)


@pytest.mark.parametrize(("damage", "speed", "aboard"), [("15", 20, "W"), ("16", 0, None)])
def test_a_horse_that_drops_stops_the_wagon(damage, speed, aboard):
    turn = strike(draw(BESIDE, W=TEAM), attack={"damage": damage}, part="puller")
    assert (turn["W"].speed, turn[DRIVER].aboard) == (speed, aboard)


def test_nobody_is_aboard_once_an_attack_has_destroyed_it():
    turn = strike(draw(BESIDE), attack={"damage": "104"})
    assert (turn["W"].driver, turn[DRIVER].aboard) == (None, None)
