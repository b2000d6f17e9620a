"""What the cards and a drawn path promise, and whose change to a path stands."""

import pytest

from wideturn.rules.model.fields import Refusal

FIELD = "W W\nW W"
WALLED = "a .\n# #\n. .\nW W\nW W"


def seen_by(person):
    plan = person.plan
    course = {name: plan[name] for name in ("steps", "bull_rush", "sequence")}
    return {**course, "key": person.prompt["key"]}


def test_a_preview_stops_at_the_wall_where_the_path_will(table):
    night = table(WALLED, W={"speed": 40})
    preview = night.gm.ask("preview", vehicle="W", action="keep_going")["success"]
    night.gm.drive("keep_going")
    assert preview["straight"] == night.gm.plan["trail"][-1] == [0, 2, 2, 2]
    assert preview["meets"]
    assert "a" not in preview["meets"]


def test_a_path_over_difficult_ground_says_how_far_it_gets(table):
    mud = {"x": 0, "y": -9, "width": 2, "height": 7, "kind": "grass", "difficult": True}
    night = table(FIELD, W={"speed": 50}, ground=[mud])
    night.gm.drive("keep_going")
    assert (night.gm.plan["distance"], night.gm.plan["slowed_to"]) == (50, 30)
    covered = night.gm.plan["slowed_to"]
    night.gm.answer({"steps": []})
    assert f"W moves {covered} ft." in night.gm.told


def test_a_change_to_a_path_that_was_redrawn_meanwhile_is_refused(table):
    night = table(FIELD, W={"speed": 30})
    ana = night.join("Ana", "W")
    ana.drive("keep_going")
    seen = seen_by(ana)
    night.gm.sketch(steps=["right"])
    with pytest.raises(Refusal, match="redrawn"):
        ana.sketch(steps=["left"], over=seen)
    assert ana.plan["steps"] == ["right"]


def test_a_change_whose_answer_was_lost_can_be_sent_again(table):
    night = table(FIELD, W={"speed": 30})
    night.gm.drive("keep_going")
    seen = seen_by(night.gm)
    for _ in range(2):
        assert night.gm.sketch(steps=["left"], over=seen)["steps"] == ["left"]


def test_a_change_never_reaches_the_path_of_a_later_move(table):
    night = table(FIELD, W={"speed": 30})
    night.gm.drive("keep_going")
    seen = seen_by(night.gm)
    night.gm.answer({})
    night.gm.drive("keep_going")
    with pytest.raises(Refusal, match="redrawn"):
        night.gm.sketch(steps=["left"], over=seen)


@pytest.mark.parametrize(("speed", "action"), [(0, "reverse"), (10, "keep_going")])
def test_a_path_says_whether_it_leads_backward(table, speed, action):
    night = table(FIELD, W={"speed": speed})
    night.gm.drive(action)
    assert night.gm.plan["backward"] == (action == "reverse")


def test_the_default_path_swerves_into_a_goal_that_straight_on_misses(table):
    area = {"x": 3, "y": -6, "width": 2, "height": 3}
    night = table(FIELD, W={"speed": 30}, objective={"kind": "reach", "area": area})
    night.gm.drive("keep_going")
    assert night.gm.plan["steps"] == ["right", "right"]
    night.gm.sketch(steps=[])
    assert night.gm.plan["trail"][-1] == [0, -6, 2, 2]


def test_the_default_path_runs_nobody_down_for_it(table):
    area = {"x": 3, "y": -6, "width": 1, "height": 3}
    crowd = [{"id": f"p{x}", "x": x, "y": -2, "hp": 4} for x in range(2, 6)]
    night = table(
        FIELD, W={"speed": 30}, objective={"kind": "reach", "area": area}, creatures=crowd
    )
    night.gm.drive("keep_going")
    assert night.gm.plan["steps"] == []


def test_a_turn_to_one_side_comes_where_it_rams_the_quarry(table):
    picture = "Q . . . . .\n" + ". . . . . .\n" * 2 + ". . . . W W\n. . . . W W"
    ram = {"speed": 30, "tactic": {"kind": "ram", "target": "Q"}}
    night = table(picture, W=ram | {"initiative": 20}, Q={"initiative": 1})
    night.dice.append(20)
    night.gm.drive("turn")
    night.gm.sketch(side="left")
    assert [target["id"] for target in night.gm.plan["targets"]] == ["Q"]
