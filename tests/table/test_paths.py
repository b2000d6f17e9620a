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
