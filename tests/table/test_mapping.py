from itertools import combinations

import pytest

from tests.table.evening import Evening
from wideturn.library import roads, samples
from wideturn.library.roads import Layout
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.vehicle import Vehicle


def cast(board):
    return {
        one.id: getattr(one, "aboard", None) or getattr(one, "mount", None)
        for one in (*board.every(Vehicle), *board.every(Creature))
    }


def scenery(board):
    return {one for one in board.every(Object) if not one.aboard}


def assert_all_stand_clear(board):
    pieces = [board.things[id] for id, aboard in cast(board).items() if not aboard]
    assert not [(a.id, b.id) for a, b in combinations(pieces, 2) if a.rect.overlaps(b.rect)]
    assert not [a.id for a in pieces for b in scenery(board) if a.rect.overlaps(b.rect)]
    mounted = (one for one in board.every(Creature) if one.mount)
    assert all(one.rect.overlaps(board.thing(one.mount).rect) for one in mounted)
    riders = (one for one in (*board.every(Creature), *board.every(Object)) if one.aboard)
    assert all(one.rect.overlaps(board.carrier(one).hull) for one in riders)


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize(("seed", "sample"), list(enumerate(samples.SAMPLES)))
def test_everyone_is_kept_clear_of_the_scenery_and_one_undo_restores_all(
    store, sample, layout, seed
):
    evening = Evening(store, samples.SAMPLES[sample]())
    before = evening.state.game
    evening.gm.do("lay_out", layout=layout, seed=seed, replace=True)
    board = evening.state.board
    assert scenery(board) == set(roads.lay_out(layout, seed).objects)
    assert cast(board) == cast(before.board)
    assert_all_stand_clear(board)
    assert all(board.things[id].x < roads.STRETCH for id in cast(board))
    evening.gm.do("undo")
    assert evening.state.game == before


def test_it_asks_only_before_replacing_scenery(store):
    gm = Evening(store, samples.blank()).gm
    assert "no town or country road" in gm.refusal("extend_map")
    gm.do("lay_out", layout="road", seed=1)
    asked = gm.refusal("lay_out", layout="town", seed=1)
    assert asked == "This replaces the painted ground and the objects."


def test_it_is_the_gms_to_do_between_moves(store):
    evening = Evening(store, samples.market_corner())
    assert "Only the GM" in evening.join("Ann").refusal("lay_out", layout="town", seed=1)
    evening.gm.drive("accelerate", "wagon")
    assert "under way" in evening.gm.refusal("lay_out", layout="town", seed=1, replace=True)


def test_a_race_is_run_to_the_far_end_which_moves_on_with_the_map(store):
    evening = Evening(store, samples.chariot_race())
    for stretches, command in enumerate(
        ({"type": "lay_out", "layout": "town", "seed": 4, "replace": True}, {"type": "extend_map"}),
        2,
    ):
        evening.gm.send(command)
        board = evening.state.board
        goals = (board.setting.objective, *(one.tactic for one in board.every(Vehicle)))
        assert {goal.area.rect for goal in goals} == {roads.far_end(Layout.TOWN, 4, stretches)}
        assert board.setting.race is None


def test_extending_moves_only_those_whom_it_would_build_over(store):
    evening = Evening(store, samples.market_corner())
    evening.gm.do("lay_out", layout="town", seed=2, replace=True)
    evening.gm.do("place", id="baker", x=2 * roads.STRETCH + 3, y=-3)
    before = evening.state.game
    evening.gm.do("extend_map")
    board = evening.state.board
    assert set(board.every(Object)) == set(roads.lay_out(Layout.TOWN, 2, 3).objects)
    assert_all_stand_clear(board)
    assert [id for id in cast(board) if evening[id] != before.board.things[id]] == ["baker"]
    evening.gm.do("undo")
    assert evening.state.game == before
