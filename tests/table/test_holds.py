"""How those whom a hazard holds get free, other than by a save."""

import pytest

HELD = {"conditions": ["held"], "side": "Party", "initiative": 1}
GOAL = {"kind": "reach", "side": "Party", "area": {"x": 0, "y": -30, "width": 2, "height": 2}}


def web(**fields):
    hazard = {"dc": 30, "holds": True}
    return {"id": "web", "name": "Web", "x": 0, "y": 0, "hp": 1, "hazard": hazard} | fields


def test_a_web_that_is_removed_frees_at_once(table):
    night = table("a b", a=HELD, b={"initiative": 9}, objects=[web()])
    night.gm.do("remove", ids=["web"])
    assert not night["a"].held
    assert "a is free again" in " ".join(night.gm.told)


def test_a_second_web_still_holds(table):
    night = table("a b", a=HELD, b={"initiative": 9}, objects=[web(), web(id="other")])
    night.gm.do("remove", ids=["web"])
    assert night["a"].held


def test_a_web_is_cut_away_once_the_fight_is_over(table):
    foe = {"side": "Foes", "npc": True, "initiative": 0}
    wagon = {"side": "Party", "initiative": 9, "driver": {"side": "Party"}}
    picture = "a . W W\nb . W W"
    night = table(picture, a=HELD, b=foe, W=wagon, objects=[web()], objective=GOAL)
    night.gm.do("edit", id="b", fields={"hp": -5})
    night.gm.do("drive_on")
    assert ("web" in night.state.board.things, night["a"].held) == (False, False)


@pytest.mark.parametrize("lands_in_a_web", [False, True])
def test_a_sudden_stop_tears_a_rider_loose(table, lands_in_a_web):
    rider = {"id": "r", "x": 1, "y": 1, "hp": 50, "aboard": "W", "conditions": ["held"]}
    ahead = [web(y=-20, width=2, height=19)] * lands_in_a_web
    night = table(W={"speed": 60}, creatures=[rider], objects=[web(id="near", y=-1), *ahead])
    night.gm.drive("keep_going", hold_course=True)
    assert (night["r"].aboard, night["r"].held) == (None, lands_in_a_web)
