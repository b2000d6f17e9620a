"""Flat-footed from Start until her first turn."""

import pytest

from tests.rules.playing import Encounter, initiatives
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature
from wideturn.rules.turn.deeds import EndTurn, GiveTurn, RollInitiative, Wait
from wideturn.rules.turn.game import in_preparation
from wideturn.rules.turn.preparing import Start

TEAM = {"propulsion": ["pulled"], "team_length": 1, "team": [{"hp": 20}]}


def started(picture="a b c", **changes):
    order = {id: figures for id, figures in initiatives(a=30, b=20, c=10).items() if id in picture}
    merged = changes | {id: figures | changes.get(id, {}) for id, figures in order.items()}
    game = Encounter(picture, **merged)
    game.game = in_preparation(game.game)
    return game.do(Start())


def is_caught(body: Body):
    return Condition.FLAT_FOOTED in body.all_conditions


def caught(board: Board):
    return "".join(one.id for one in board.every(Creature) if is_caught(one))


def test_each_is_caught_until_her_own_turn_begins():
    game = started()
    assert caught(game.board) == "bc"
    assert caught(game.do(Wait("delay")).board) == "c"
    assert caught(game.do(EndTurn()).board) == ""


@pytest.mark.parametrize("figures", [{"immune": ["flat_footed"]}, {"kind": "commoner"}])
def test_uncanny_dodge_and_a_bystander_are_not(figures):
    assert caught(started("a b d", d=figures).board) == "b"


def test_nobody_is_outside_combat_or_in_a_scene_that_opens_started():
    assert caught(started(options={"in_combat": False}).board) == ""
    assert caught(Encounter("a b", **initiatives(a=2, b=1)).board) == ""


def test_she_cannot_step_aside_before_her_turn():
    game = started("b .\nW W\nW W", W={"speed": 5, "initiative": 40}).drive()
    assert game.contacts == [("b", "overrun")]


def test_a_team_and_a_mount_go_by_the_turn_that_they_act_on():
    rider = {"id": "r", "x": 3, "y": 0, "hp": 9, "mount": "h", "initiative": 5}
    game = started("a W . h h\n. W . h h", W=TEAM | {"initiative": 9}, creatures=[rider])
    assert (is_caught(game["W"].team[0]), is_caught(game["h"])) == (True, True)
    game.do(EndTurn())
    assert (is_caught(game["W"].team[0]), is_caught(game["h"])) == (False, True)
    assert caught(game.do(EndTurn()).board) == ""


def test_a_new_order_before_anyone_has_played_moves_it():
    assert caught(started().edit("c", initiative=40).board) == "ab"
    assert caught(started().do(GiveTurn("b")).board) == "ac"
    assert caught(started().do(RollInitiative(), 1, 20, 2).board) == "ac"


def test_it_ends_with_the_first_round_for_one_who_lost_her_turn():
    game = started("a b", b={"conditions": ["dazed"]}).do(EndTurn())
    assert (game.game.clock.round, caught(game.board)) == (2, "")


def test_it_ends_on_going_back_to_preparing_and_when_it_is_taken_off():
    game = started()
    assert caught(in_preparation(game.game).board) == ""
    assert not is_caught(game["b"].rid_of(Condition.FLAT_FOOTED))
