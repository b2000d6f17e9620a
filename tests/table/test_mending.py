"""Whatever an edit takes away, the goal and the tactics stay true, and the GM is told."""

import pytest

from tests.table.evening import Evening
from wideturn.files import importing
from wideturn.library import roads, samples
from wideturn.library.parking import Lot, first_move, lined_up
from wideturn.rules.model.tactic import Halt

AREA = {"x": 0, "y": -20, "width": 9, "height": 2}
FLEET = "W W . V V . C C\nW W . V V . C C"
PARTY = {"side": "Party", "initiative": 9}
CHASER = {"side": "Foes", "tactic": {"kind": "ram", "target": "W"}}


def test_a_pursuer_takes_the_next_foe_and_with_none_pulls_up(table):
    night = table(FLEET, W=PARTY, V=PARTY, C=CHASER)
    notes = night.gm.do("remove", ids=["W", "W's driver"])["notes"]
    assert notes == night.gm.told == ["C has lost its target, and takes V instead."]
    assert (night["C"].tactic.target, night.screen.told) == ("V", [])
    night.gm.do("remove", ids=["V", "V's driver"])
    assert night["C"].tactic == Halt()


def test_removing_the_quarry_wins_nothing(table):
    goal = {"kind": "stop", "side": "Party", "pieces": ["C"]}
    night = table(FLEET, W=PARTY, C=CHASER, objective=goal, goal="Stop the coach.")
    night.turns(2)
    notes = night.gm.do("remove", ids=["C"])["notes"]
    night.turns(3)
    view = night.gm.view
    assert (view["result"], view["setting"]["objective"], view["setting"]["goal"]) == (
        None,
        None,
        "",
    )
    assert "Stop the coach." in notes[1]


def test_a_goal_outlives_the_wagon_that_it_named(table):
    night = table(
        FLEET, W=PARTY, V=PARTY, objective={"kind": "reach", "area": AREA, "pieces": ["W"]}
    )
    night.turns(2)
    night.gm.do("harm", id="V", amount=3)
    night.gm.do("remove", ids=["W"])
    goal, score = night.state.board.setting.objective, night.state.game.clock.score
    assert (goal.pieces, goal.side, score.damage, score.ending) == (
        (),
        "Party",
        (("Party", 3),),
        None,
    )


def test_a_goal_cannot_name_what_is_not_there(table):
    goal = {"kind": "stop", "pieces": ["nobody"]}
    assert "nobody" in table().gm.refusal("configure", fields={"objective": goal})


def test_those_who_make_for_the_goal_follow_it(table):
    goal = {"kind": "reach", "area": AREA}
    night = table(W={"tactic": goal}, objective=goal)
    night.gm.do("configure", fields={"objective": goal | {"area": AREA | {"x": 40}, "stop": True}})
    assert (night["W"].tactic.area.x, night["W"].tactic.stop) == (40, True)


def test_a_race_outlasts_its_scenery_but_not_its_line(store):
    night = Evening(store, samples.chariot_race())
    night.table.change(night.gm.key, lambda draft: draft.amend(importing.clear_scenery))
    assert night.state.board.setting.race
    night.gm.do("configure", fields={"race": None})
    assert (night.state.board.setting.judged, night["red"].tactic) == (None, Halt())


def test_a_new_town_drops_the_old_goals_words(store):
    night = Evening(store, samples.street_chase())
    (note,) = night.gm.do("lay_out", layout="town", seed=7, replace=True)["notes"]
    assert ("town gate" in note, night.state.board.setting.goal) == (True, "")


@pytest.mark.parametrize("layout", roads.Layout)
def test_every_vehicle_has_a_clear_first_move_on_a_new_map(layout):
    fleet = samples.street_chase().vehicles
    for seed in range(60):
        scene = roads.lay_out(layout, seed)
        lot = Lot(scene)
        for vehicle in lined_up(fleet, roads.entrance(layout, seed)):
            lane = first_move(lot.park(vehicle))
            assert not any(lane.overlaps(one.rect) for one in scene.objects), seed


def test_the_result_counts_damage_that_is_typed_in_mid_move(table):
    goal = {"kind": "reach", "area": AREA | {"y": -3}}
    night = table(FLEET, W=PARTY | {"speed": 25}, C={"side": "Foes"}, objective=goal)
    night.gm.drive("keep_going")
    asked = night.gm.prompt["key"]
    night.gm.do("harm", id="C", amount=8)
    assert night.gm.prompt["key"] == asked
    night.gm.answer({"steps": []})
    assert night.gm.view["result"]["ending"]["damage"] == [["Foes", 8]]
