import pytest
from msgspec.structs import replace

from tests.rules.drawing import draw, take_turn
from tests.rules.playing import Encounter, rider
from tests.tactics.runs import reach
from wideturn.rules.engine.events import Stopped
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Block
from wideturn.rules.turn.acts.casting import PlaceHazard
from wideturn.rules.turn.acts.team import RaiseTeam
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.deeds import EndTurn
from wideturn.tactics.propose import propose

AHEAD = """
    * *
    * *
    W W
    W W
    W W
"""
TEAM = {"propulsion": ["pulled"], "team_length": 1, "team": [{"hp": 20}, {"hp": 20}]}


def hazard(**figures):
    return {"*": {"hazard": {"dc": 15, **figures}}}


def test_it_acts_once_a_move_and_a_save_halves_the_damage():
    board = draw(AHEAD, W={"speed": 20}, **hazard(damage="2d6"))
    turns = [take_turn(board, rolls={"damage": [9], "save": [die]}) for die in (9, 10)]
    assert [(turn["W"].hp, turn["W"].y, turn.contacts) for turn in turns] == [
        (91, -2, []),
        (96, -2, []),
    ]


def test_pullers_save_one_by_one_and_one_that_trips_stops_the_wagon():
    board = draw(AHEAD, W=TEAM | {"speed": 20}, **hazard(trips=True, damage="4"))
    turn = take_turn(board, rolls={"save": [15, 14]})
    assert [(one.hp, one.down) for one in turn["W"].team] == [(18, False), (16, True)]
    assert (turn["W"].hp, turn["W"].y, turn.told(Stopped)[0].speed) == (100, 1, 20)


def test_a_vehicle_without_a_team_cannot_trip():
    assert (
        take_turn(draw(AHEAD, W={"speed": 20}, **hazard(trips=True)), rolls={"save": [2]})[
            "W"
        ].speed
        == 20
    )


@pytest.mark.parametrize("wagon", [{}, TEAM])
def test_the_held_stop_and_save_again_each_turn(wagon):
    game = Encounter(AHEAD, W=wagon | {"speed": 5}, **hazard(holds=True, dc=30)).drive()
    assert (game["W"].speed, game["W"].held, game.game.clock.round) == (0, True, 2)
    with pytest.raises(Refusal, match="held fast"):
        game.drive("accelerate")
    assert not game.do(EndTurn(), 20, 20)["W"].held


def test_a_fallen_team_gets_up_for_a_move_action():
    game = Encounter(AHEAD, W=TEAM | {"speed": 5}, **hazard(trips=True)).drive(
        "keep_going", 10, 2, 2, 1, 20
    )
    assert game["W"].team_down
    game.do(RaiseTeam("W's driver"))
    assert (game["W"].team_down, game.left("W's driver")[:2]) == (False, (True, False))
    assert game.drive("accelerate")["W"].speed == 25


def test_a_difficult_one_costs_double():
    assert take_turn(draw(AHEAD, W={"speed": 20}, **hazard(difficult=True)))["W"].y == 0


def test_a_walker_trips_where_she_enters_it():
    game = Encounter("a . * * . .", a={"initiative": 1}, **hazard(trips=True)).do(Walk("a", 5, 0))
    assert (game.at("a"), game["a"].prone) == ((2, 0), True)


def test_one_who_is_held_cannot_walk_until_it_is_gone():
    game = Encounter("a * .", a={"initiative": 1}, **hazard(holds=True, rounds=2)).do(
        Walk("a", 2, 0)
    )
    with pytest.raises(Refusal, match="held fast"):
        game.do(EndTurn()).do(Walk("a", 2, 0))
    assert game["*"].hazard.rounds == 1
    assert game.do(EndTurn()).do(Walk("a", 2, 0)).at("a") == (2, 0)
    assert "*" not in game.board.things


def test_it_acts_on_whatever_is_there_when_it_is_placed():
    game = Encounter("a . b W W\n. . . W W", a={"initiative": 9})
    game.do(PlaceHazard("a", "Fire", Block(x=2, y=0, width=2), Hazard(dc=30, damage="7")))
    assert [game[id].hp for id in ("a", "b", "W", "W's driver")] == [50, 43, 93, 43]
    assert game.left("a")[0] is False


def test_a_hidden_one_is_revealed_by_what_it_catches():
    trap = {"*": {"hidden": True, "hazard": {"dc": 15, "damage": "3"}}}
    assert not take_turn(draw(AHEAD, W={"speed": 5}, **trap))["*"].hidden


@pytest.mark.parametrize("hidden", [False, True])
def test_a_tactic_avoids_one_that_it_sees(hidden):
    web = {"*": {"y": -8, "hidden": hidden, "hazard": {"dc": 30, "holds": True}}}
    wagon = {"speed": 60, "tactic": reach(-4, -60, 10, 10), "driver": {"driving": 30}}
    game = Encounter(AHEAD, W=wagon, **web)
    proposal = propose(game.game)
    trail = (
        proposal.leg.rig.rect(one.after.pose) for one in proposal.leg.follow(proposal.course.steps)
    )
    assert any(map(game["*"].rect.overlaps, trail)) == hidden


def loaded(picture="W W\nW W\nW W", **more):
    scene = draw(picture, **more).scene()
    crate = Object(
        id="crate",
        x=scene.vehicles[0].x + 1,
        y=scene.vehicles[0].y + 1,
        height=2,
        hp=10,
        aboard="W",
    )
    return Board.of(replace(scene, objects=(*scene.objects, crate)))


def test_cargo_keeps_its_place_through_a_turn_and_is_no_target():
    turn = take_turn(loaded(W={"speed": 5}), "turn", path=["straight", "turn_right"])
    assert (turn["W"].rect, turn["crate"].rect, turn.contacts) == ((0, -3, 3, 2), (0, -2, 2, 1), [])


def test_cargo_is_thrown_like_a_rider():
    board = loaded("# .\nW W\nW W\nW W", W={"speed": 40})
    turn = take_turn(board, rolls={"stop_damage": [5, 3]})
    assert (turn.at("crate"), turn["crate"].aboard, turn["crate"].hp) == ((1, -2), None, 7)


def test_a_hazard_does_not_name_whoever_placed_it_unseen():
    game = Encounter("z", z={"id": "lurker", "hidden": True})
    game.do(PlaceHazard("lurker", "Tar", Block(x=3, y=3), Hazard(dc=10)))
    assert [id for id in game.board.things if "lurker" in id] == ["lurker"]


def test_grease_on_a_deck_trips_whoever_walks_into_it():
    grease = {"id": "g", "x": 1, "y": 1, "hp": 1, "hazard": {"dc": 30, "trips": True}}
    game = Encounter("W W\nW W\nW W", creatures=[rider(y=2)])
    game.amend(lambda play: play.put(read(grease | {"aboard": "W"}, Object)))
    game.do(Walk("r", 1, 0))
    assert (game.at("r"), game["r"].prone) == ((1, 1), True)


def test_fire_that_is_placed_on_a_mount_burns_its_rider_too():
    mounted = {"id": "r", "x": 1, "y": 0, "hp": 50, "mount": "h"}
    game = Encounter("a h h\n. h h", creatures=[mounted])
    game.do(PlaceHazard("a", "Fire", Block(x=2, y=1), Hazard(dc=30, damage="7")))
    assert (game["h"].hp, game["r"].hp) == (43, 43)


def test_a_rider_who_is_held_cannot_ride_off_and_her_tactic_does_not_try():
    caught = {"conditions": ["held"], "tactic": "pursue", "side": "Foes", "initiative": 9}
    mounted = {"id": "r", "x": 0, "y": 12, "hp": 50, "mount": "h", **caught}
    web = {"id": "web", "x": 0, "y": 12, "hp": 1, "hazard": {"dc": 99, "holds": True}}
    game = Encounter("W W" + "\n. ." * 11 + "\nh h\nh h", W={"side": "Party"}, creatures=[mounted])
    game.amend(lambda play: play.put(read(web, Object)))
    with pytest.raises(Refusal, match="held fast"):
        game.do(Walk("r", 0, 6))
    assert not isinstance(propose(game.game).deed, Walk)
