"""Attacks of opportunity between creatures."""

import pytest

SWORD = {"name": "Sword", "bonus": 30, "damage": "1d4"}
BOW = {"name": "Bow", "bonus": 0, "damage": "1", "range": 100}


def duel(table, picture="a b", **b):
    archer = {"side": "Foes", "npc": True, "initiative": 9, "attacks": [BOW]}
    night = table(picture, a=archer, b={"side": "Party", "initiative": 1, "attacks": [SWORD]} | b)
    return night, night.join("Bo", "b")


def shoot(night):
    night.gm.do("attack", id="a", target="b", attack=BOW)


def walk_off(night):
    night.gm.do("walk", id="a", x=night["a"].x, y=3)


@pytest.mark.parametrize(("hp", "shot"), [(50, True), (0, False)])
def test_a_shot_in_reach_is_struck_at_first(table, hp, shot):
    night, bo = duel(table)
    night.gm.edit("a", hp=hp)
    shoot(night)
    assert bo.prompt["text"] == "a gives b an attack of opportunity by shooting."
    night.dice.extend([10, 1, 19])
    bo.answer("yes")
    assert (night["a"].hp, night["b"].hp, bo.view["openings"]) == (hp - 1, 50 - shot, [])


def test_a_walk_away_gives_a_player_one_blow_out_of_her_turn(table):
    night, bo = duel(table)
    walk_off(night)
    assert "a gives b an attack of opportunity." in bo.told
    assert bo.view["openings"] == [["b", "a"]]
    bo.do("opportunity", id="b", target="a")
    assert (night["a"].hp, bo.view["openings"], bo.view["turn"]) == (49, [], "a")
    assert "passed" in bo.refusal("opportunity", id="b", target="a")
    night.gm.do("end_turn")
    assert bo.prompt["prospects"]["b"]["left"]["standard"]


@pytest.mark.parametrize(("x", "provokes"), [(-1, False), (-3, True)])
def test_a_step_does_not_provoke_and_a_walk_does(table, x, provokes):
    night, bo = duel(table)
    night.gm.do("walk", id="a", x=x, y=0)
    assert bool(bo.view["openings"]) is provokes
    if provokes:
        bo.do("opportunity", id="b", target="a")
        assert night["a"].hp == 49


@pytest.mark.parametrize(
    ("picture", "b"),
    [("a . b", {}), ("a b", {"attacks": [BOW]}), ("a b", {"conditions": ["flat_footed"]})],
)
def test_she_must_have_her_in_reach_and_be_on_her_guard(table, picture, b):
    night, bo = duel(table, picture, **b)
    walk_off(night)
    assert bo.view["openings"] == []
    assert "passed" in bo.refusal("opportunity", id="b", target="a")


def test_several_openings_take_one_line(table):
    hero = {"side": "Party", "initiative": 1, "attacks": [SWORD]}
    night = table("b a c", a={"side": "Foes", "initiative": 9}, b=hero, c=hero)
    walk_off(night)
    assert night.screen.told[1:] == ["a gives b and c an attack of opportunity."]


def test_it_is_offered_on_her_own_turn_and_is_gone_at_the_foes_next(table):
    night, bo = duel(table)
    walk_off(night)
    night.gm.do("end_turn")
    labels = [one["label"] for one in bo.prompt["prospects"]["b"]["offers"]]
    assert "Attack of opportunity: a" in labels
    bo.do("end_turn")
    assert bo.view["openings"] == []


def test_a_foe_who_is_hidden_meanwhile_leaves_no_opening_to_be_seen(table):
    night, bo = duel(table)
    walk_off(night)
    night.gm.do("edit", id="a", fields={"hidden": True})
    assert (bo.view["openings"], night.gm.view["openings"]) == ([], [["b", "a"]])
