import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.drawing import DRIVER, do, draw, take_turn
from wideturn.library.spells import GISTS, MAX_CASTER_LEVEL, STOCK, stock_power
from wideturn.library.spells.row import Caster
from wideturn.rules.combat.areas import squares_of
from wideturn.rules.engine.events import Attempt, Maneuver, Tried
from wideturn.rules.engine.happenings import LeftToTheGm
from wideturn.rules.model import area
from wideturn.rules.model.area import Compass
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.power import Power
from wideturn.rules.model.reading import read
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.acts.casting import Cast
from wideturn.rules.turn.acts.walking import Walk

TEAM = {"propulsion": ["pulled"], "team_length": 1, "team": [{"hp": 19}, {"hp": 19}]}


def spell(name, level=7, **more):
    return stock_power(name, level, 4, 5, **more)


def cast(board, name, at=None, *, level=7, rolls=(), **aim):
    return do(board, Cast("a", spell(name, level), at, **aim), **dict(rolls))


def objects(board):
    return list(board.every(Object))


@pytest.mark.parametrize(("size", "count"), [(5, 4), (10, 12), (20, 44)])
def test_a_burst_has_the_books_squares(size, count):
    assert len(area.burst((0, 0), size, alternating=True)) == count


@given(st.sets(st.tuples(st.integers(-4, 4), st.integers(-4, 4))))
def test_blocks_hold_each_square_once(squares):
    held = [one for block in area.blocks_of(squares) for one in area.squares_in(block)]
    assert sorted(held) == sorted(squares)


def test_a_diagonal_line_crosses_no_square_at_its_corner():
    assert [one for one in area.line(Rect(0, 0), (1, 1), 2) if one[0] < 4] == [
        (1, 1),
        (2, 2),
        (3, 3),
    ]


def test_an_area_stops_at_a_solid_object_and_hurts_it():
    board = draw("""
        a . . . . . . . # .
        . . . . . . . b # c
        . . . . . . . . # .
    """)
    done = cast(board, "Fireball", (7, 1), rolls={"damage": [20], "save": [1]})
    assert [done[id].hp for id in "abc#"] == [50, 30, 50, 490]


def test_a_burst_on_a_thin_wall_goes_off_on_the_casters_side():
    board = draw("a . . . . . . b c", walls=[{"from": [8, -9], "to": [8, 9]}])
    done = cast(board, "Fireball", (8, 0), rolls={"damage": [20], "save": [1]})
    assert [done[id].hp for id in "bc"] == [30, 50]


def test_an_area_is_as_tall_as_it_is_wide():
    board = draw("a . . . . . . b c", b={"altitude": 20}, c={"altitude": 25})
    done = cast(board, "Fireball", (8, 0), rolls={"damage": [20], "save": [1]})
    assert [done[id].hp for id in "bc"] == [30, 50]


def test_a_line_slopes_up_to_a_flyer():
    board = draw("a . . . . . . b c", c={"altitude": 40})
    done = cast(board, "Lightning bolt", (8, 0), altitude=40, rolls={"damage": [20], "save": [1]})
    assert [done[id].hp for id in "bc"] == [50, 30]


def test_fire_takes_the_sails_on_the_hulls_save():
    sails = {"propulsion": {"kind": "sails", "max_hp": 90}}
    ship = {"propulsion": ["air_current"], "parts": sails, "hardness": 5, "driver": None}
    board = draw("a . . . . . . W W", W=ship)
    done = cast(board, "Fireball", (8, 0), rolls={"damage": [20], "save": [1]})
    assert (done["W"].hp, done["W"].parts.propulsion.hp, len(done.told(Tried))) == (85, 50, 1)


def test_both_halves_of_a_flame_strike_share_a_save_and_only_one_is_fire():
    board = draw("a . . . . b", b={"immune": ["fire"]})
    done = cast(board, "Flame strike", (5, 0), rolls={"damage": [12, 10], "save": [20]})
    assert (done["b"].hp, len(done.told(Tried))) == (45, 1)


def test_missiles_are_shared_among_the_targets():
    done = cast(draw("a b c"), "Magic missile", targets=("c", "b"), level=5)
    assert [done[id].hp for id in "bc"] == [48, 46]


def test_each_ray_takes_its_own_touch_attack_and_ignores_reduction():
    board = draw("a . b", b={"touch_ac": 15, "ac": 30, "reduction": ["10/—"]})
    rays = cast(board, "Scorching ray", targets=("b",), rolls={"attack": [9, 10], "damage": [14]})
    light = cast(board, "Searing light", targets=("b",), rolls={"damage": [12]})
    assert (rays["b"].hp, light["b"].hp) == (36, 38)


def test_a_prayer_helps_friends_and_hinders_foes():
    board = draw("a b c d", a={"side": "Us"}, b={"side": "Us"}, c={"side": "Them"})
    done = cast(board, "Prayer")
    names = [[one.name for one in done[id].effects] for id in "abcd"]
    assert names == [["Prayer"], ["Prayer"], ["Prayer’s penalty"], []]


def test_a_channel_heals_the_living_and_not_the_undead():
    board = draw("a b c", **{id: {"hp": 10, "max_hp": 50, "undead": id == "c"} for id in "abc"})
    done = cast(board, "Channel: heal", rolls={"damage": [15]})
    assert [done[id].hp for id in "abc"] == [25, 25, 10]


def test_hold_person_leaves_a_horse_alone():
    board = draw("a b c", c={"legs": 4})
    assert not cast(board, "Hold person", targets=("b",), rolls={"save": [1]})["b"].can_act
    assert cast(board, "Hold person", targets=("c",), rolls={"save": [1]})["c"].can_act


def test_haste_speeds_the_horses():
    board = draw("W W a\nW W .", W=TEAM)
    assert cast(board, "Haste", targets=("W",))["W"].top_speed > board.thing("W").top_speed


def test_grease_trips_a_team():
    board = draw(". . a\nW W .\nW W .", W=TEAM | {"speed": 30})
    done = cast(board, "Grease", (1, 1), rolls={"save": [1, 1]})
    assert (done["W"].team_down, done["W"].speed) == (True, 0)


def test_a_wall_of_stone_closes_a_street_and_is_rammed():
    board = draw(
        """
        . a . . .
        . . . . .
        # . . . %
        . . . . .
        . W W . .
        . W W . .
        """,
        W={"speed": 25},
    )
    walled = cast(board, "Wall of stone", (2, 2), level=9).board
    assert sorted(one.x for one in objects(walled) if one.id.startswith("wall")) == [1, 2, 3]
    driven = take_turn(walled)
    assert driven.contacts[0][1] is Maneuver.RAM
    assert driven["W"].speed == 0


def test_what_is_left_on_a_deck_rides_along_and_trips_only_those_aboard():
    board = draw("W W a\nW W .\nW W .\nW W .", W={"speed": 25})
    moved = take_turn(cast(board, "Grease", (1, 3)).board)
    (grease,) = objects(moved.board)
    assert (grease.aboard, grease.rect) == ("W", Rect(0, -3, 2, 2))
    assert do(moved.board, Walk(DRIVER, 0, -2), save=[1])[DRIVER].prone


def test_a_wall_on_a_deck_stops_at_its_edge_and_is_walked_round():
    board = draw("W W W . a\n" + "W W W . .\n" * 4)
    walled = cast(board, "Wall of ice", (1, 2), toward=Compass.EAST).board
    assert {(one.x, one.aboard) for one in objects(walled)} == {(0, "W"), (1, "W"), (2, "W")}
    assert Walk(DRIVER, 0, 4).way(walled).footpaths(walled)[0].climbed


def test_a_web_is_round():
    board = cast(draw("a"), "Web", (10, 10)).board
    (web,) = objects(board)
    assert web.touches(Rect(6, 9))
    assert not web.touches(Rect(6, 6))


@pytest.mark.parametrize(("speed", "dc"), [(0, None), (55, 13), (60, 18)])
def test_concentration_follows_what_she_rides(speed, dc):
    board = draw(W={"speed": speed})
    check = Cast(DRIVER, spell("Fireball")).check(board)
    assert (check.dc if check else None) == dc


def test_a_lost_spell_is_spent_and_does_nothing():
    web = spell("Web", uses=2)
    board = draw("a", a={"conditions": ["entangled"], "powers": [msgspec.to_builtins(web)]})
    done = do(board, Cast("a", web, (5, 5)), concentration=[1])
    (tried,) = done.told(Tried)
    assert (tried.attempt, done["a"].powers[0].used, objects(done.board)) == (
        Attempt.CONCENTRATE,
        1,
        [],
    )


def test_a_pool_shares_its_uses_and_an_empty_one_is_an_objection():
    powers = [spell(name, uses=1, pool="first") for name in ("Shield", "Bless")]
    after = do(draw("a", a={"powers": msgspec.to_builtins(powers)}), Cast("a", powers[0])).board
    bless = after.thing("a").powers[1]
    assert Cast("a", bless).objection(after, TurnState()) == "No use of it is left"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"shape": "burst", "size": 125}, "at most 120 ft"),
        ({"shape": "line", "size": 605}, "600"),
        ({"shape": "cone"}, "size"),
        ({"shape": "cone", "size": 15, "hazard": {}}, "a burst or a wall"),
        ({"damage": "lots"}, "1d8"),
    ],
)
def test_a_power_past_a_limit_is_refused_with_the_cause(fields, cause):
    with pytest.raises(Refusal, match=cause):
        read(fields, Power)


@pytest.mark.parametrize("name", STOCK)
def test_every_stock_power_is_valid_at_any_level_and_can_be_used(name):
    for level in (1, 7, MAX_CASTER_LEVEL):
        power = spell(name, level)
        assert read(msgspec.to_builtins(power), Power) == power
    board, power = draw("a b *"), spell(name)
    at = (3, 3) if power.range or power.shape == "line" else None
    targets = ("*" if power.affects == "objects" else "b",) * bool(power.range)
    deed = Cast("a", power, at, Compass.EAST, targets)
    assert do(board, deed).events
    assert bool(squares_of(board, deed.casting(board))) == (power.shape != "targets")


def test_every_spell_with_a_gist_is_valid_at_any_level_and_can_be_cast():
    assert not GISTS.keys() & STOCK.keys()
    board = draw("a b\n* .")
    for name, row in GISTS.items():
        for level in (1, MAX_CASTER_LEVEL, 7):
            power = row.power(Caster(level, 47))
            assert read(msgspec.to_builtins(power), Power) == power, name
        assert "{" not in power.gist, name
        assert "47" not in power.gist, name
        at = (3, 3) if power.range or power.shape == "line" else None
        targets = ("*" if power.affects == "objects" else "b",) * bool(power.range)
        assert do(board, Cast("a", power, at, Compass.EAST, targets)).events[0].gist == power.gist


@pytest.mark.parametrize(("roll", "affected"), [(1, ["b"]), (20, [])])
def test_a_gist_is_for_those_who_fail_their_save(roll, affected):
    deed = Cast("a", GISTS["heat metal"].power(Caster(5, 15)), targets=("b",))
    events = do(draw("a b"), deed, save=[roll]).events
    assert [one.subject for one in events if isinstance(one, LeftToTheGm)] == affected


@pytest.mark.parametrize(
    ("name", "caught"), [("Entangle", False), ("Grease", False), ("Caltrops", False), ("Web", True)]
)
def test_what_lies_underfoot_takes_the_team_and_the_mount_and_spares_those_above(name, caught):
    rider = {"id": "r", "x": 0, "y": 0, "hp": 50, "mount": "h"}
    board = draw("h h W . a\nh h W . .\n. . W . .\n. . W . .", W=TEAM, creatures=[rider])
    after = cast(board, name, (2, 1), rolls={"save": [1] * 9})

    def suffers(body):
        return body.held or body.prone or body.hp < body.max_hp

    assert (suffers(after["h"]), suffers(after["W"].team[0])) == (True, True)
    assert (suffers(after[DRIVER]), after["r"].held) == (caught, caught)


def test_a_passenger_walks_freely_over_vines_under_her_deck():
    board = draw("W W . a\nW W . .\nW W . .", W={"speed": 0})
    vines = cast(board, "Entangle", (3, 5), rolls={"save": [20] * 9}).board
    walk = Walk(DRIVER, 0, 2)
    walked = do(vines, walk, save=[1])
    assert (walked.at(DRIVER), walked[DRIVER].held, walk.way(vines).feet(vines)) == (
        (0, 2),
        False,
        10,
    )


@pytest.mark.parametrize(
    ("hull", "sails", "expected"),
    [(90, 5, (90, 25)), (90, 25, (95, 40)), (100, 39, (100, 40)), (-1, 0, (19, 0))],
)
def test_make_whole_mends_the_worst_of_a_vehicle_first(hull, sails, expected):
    parts = {"propulsion": {"kind": "sails", "hp": sails, "max_hp": 40}}
    board = draw("W W a\nW W .", W={"hp": hull, "parts": parts, "propulsion": ["air_current"]})
    ship = cast(board, "Make whole", targets=("W",), rolls={"damage": [20]})["W"]
    assert (ship.hp, ship.parts.propulsion.hp) == expected
    assert ("propulsion_broken" in ship.conditions) == (0 < expected[1] < 20)


@pytest.mark.parametrize(
    ("name", "level", "dice"),
    [
        ("Inflict serious wounds", 18, "3d8+15"),
        ("Mass cure light wounds", 30, "1d8+25"),
        ("Heal", 11, "110"),
        ("Vampiric touch", 7, "3d6"),
        ("Shocking grasp", 7, "5d6"),
    ],
)
def test_dice_follow_the_casters_level(name, level, dice):
    assert (spell(name, level).damage or spell(name, level).heals) == dice
