"""Attacks of opportunity between creatures."""

import pytest

from wideturn.table.views.offers import Destination, measure
from wideturn.table.views.targets import Sizing, target_offers

SWORD = {"name": "Sword", "bonus": 30, "damage": "1d4"}
BOW = {"name": "Bow", "bonus": 0, "damage": "1", "range": 100}
GUARD = {"side": "Foes", "npc": True, "initiative": 1, "attacks": [SWORD], "cmd": 15}
HERO = {"side": "Party", "initiative": 9, "attacks": [SWORD], "acrobatics": 5}


def duel(table, picture="a b", **b):
    archer = {"side": "Foes", "npc": True, "initiative": 9, "attacks": [BOW]}
    night = table(picture, a=archer, b={"side": "Party", "initiative": 1, "attacks": [SWORD]} | b)
    return night, night.join("Bo", "b")


def gauntlet(table, picture, hero=None, **guard):
    """Ana's hero, a, has the turn. Each blow at her takes 1 hit point."""
    sure = [SWORD | {"damage": "1", "bonus": 99}]
    guards = {id: GUARD | {"attacks": sure} | guard for id in "bc" if id in picture}
    night = table(picture, a=HERO | (hero or {}), **guards)
    night.dice.extend([10] * 8)
    return night, night.join("Ana", "a")


def measured(night, x, y, is_gm=False):
    return measure(night.table.state.known(is_gm), Destination("a", x, y))


@pytest.mark.parametrize(("hp", "shot"), [(50, True), (0, False)])
def test_a_shot_in_reach_is_struck_at_first(table, hp, shot):
    night, bo = duel(table)
    night.gm.edit("a", hp=hp)
    night.gm.do("attack", id="a", target="b", attack=BOW)
    assert bo.prompt["text"] == "a gives b an attack of opportunity by shooting."
    night.dice.extend([10, 1, 19])
    bo.answer("yes")
    assert (night["a"].hp, night["b"].hp) == (hp - 1, 50 - shot)


@pytest.mark.parametrize(("answer", "hp"), [("yes", 49), ("no", 50)])
def test_a_player_is_asked_as_a_foe_walks_off_and_keeps_her_own_turn(table, answer, hp):
    night, bo = duel(table)
    night.gm.do("walk", id="a", x=0, y=3)
    assert (bo.prompt["text"], night["a"].y) == ("a gives b an attack of opportunity by moving.", 0)
    night.dice.extend([10, 1])
    bo.answer(answer)
    assert (night["a"].hp, night["a"].y, bo.view["turn"]) == (hp, 3, "a")
    night.gm.do("end_turn")
    assert bo.prompt["prospects"]["b"]["left"]["standard"]


@pytest.mark.parametrize(
    ("picture", "to", "blows"),
    [
        ("a b", (-1, 0), 0),  # A 5-foot step.
        ("a b", (-2, 0), 1),
        ("a b", (-7, 0), 0),  # A double move is a withdrawal.
        ("a b", (0, 7), 1),  # Its second square is in reach too.
        ("a . . b", (2, 0), 0),
        ("a . . .\n. . b .", (5, 0), 1),
        ("a . . .\n. b . c", (6, 0), 2),
    ],
)
def test_she_is_struck_at_as_she_leaves_a_square_and_is_told_so_first(table, picture, to, blows):
    night, ana = gauntlet(table, picture)
    assert len(measured(night, *to).provokes) == blows
    ana.do("walk", id="a", x=to[0], y=to[1])
    assert (night["a"].hp, night["a"].x, night["a"].y) == (50 - blows, *to)


@pytest.mark.parametrize(
    ("shot", "melee", "blows"),
    [
        ("Longbow", "Sword", 0),
        ("Mwk light crossbow", "Throwing axe", 0),
        ("Longbow", "Bite", 1),
        ("Orc hornbow", "Sword", 0),
        ("Hand crossbow", "Sword", 1),
        ("Javelin", "Sword", 1),
    ],
)
def test_one_whose_hands_are_full_of_a_bow_makes_none(table, shot, melee, blows):
    weapons = [SWORD | {"name": melee, "damage": "1"}, BOW | {"name": shot}]
    night, ana = gauntlet(table, "a . b", {"ac": 25}, attacks=weapons, initiative=20)
    night.gm.do("attack", id="b", target="a", attack=weapons[1])
    night.gm.do("end_turn")
    assert len(measured(night, 5, 1, is_gm=True).provokes) == blows
    assert blows or not measured(night, 5, 1).provokes
    ana.do("walk", id="a", x=5, y=1)
    assert night["a"].hp == 50 - blows
    ana.do("end_turn")
    assert not night["b"].shooting


@pytest.mark.parametrize("guard", [{"attacks": [BOW]}, {"conditions": ["flat_footed"]}])
def test_a_foe_needs_a_melee_attack_and_to_be_on_his_guard(table, guard):
    _, ana = gauntlet(table, "a b", **guard)
    ana.do("walk", id="a", x=-3, y=0)
    assert ana.told == ["a moves 15 ft."]


def test_she_drops_where_the_blow_finds_her(table):
    night, ana = gauntlet(table, "a . . .\n. . . b", {"hp": 0, "max_hp": 9, "speed": 60})
    ana.do("walk", id="a", x=5, y=0)
    assert (night["a"].x, night["a"].hp) == (2, -1)
    assert ana.told[:2] == ["a moves 10 ft.", "a gives b an attack of opportunity by moving."]


def test_several_openings_take_one_line(table):
    _, ana = gauntlet(table, "b a c")
    ana.do("walk", id="a", x=1, y=3)
    assert ana.told[0] == "a gives b and c an attack of opportunity by moving."


def test_to_go_on_after_a_step_out_of_reach_takes_the_turn_as_a_withdrawal_would(table):
    night, ana = gauntlet(table, "a b")
    ana.do("walk", id="a", x=-1, y=0)
    assert measured(night, -3, 0).cost == "10 ft, 2 move actions"
    ana.do("attack", id="a", target="b", attack=BOW)
    assert measured(night, -3, 0).objection == "After a 5-foot step she cannot move again"


def test_a_short_withdrawal_is_offered_and_takes_her_turn(table):
    night, ana = gauntlet(table, "a b")
    assert [one.label for one in measured(night, -3, 0).safer] == ["Withdraw", "Tumble"]
    ana.do("walk", id="a", x=-3, y=0, care="withdraw")
    assert ana.told == ["a withdraws, so the first square is safe.", "a moves 15 ft."]
    left = ana.prompt["prospects"]["a"]["left"]
    assert (left["standard"], left["move"], left["feet"]) == (False, False, 0)


def test_there_is_no_withdrawal_after_another_action_or_for_the_blind(table):
    night, ana = gauntlet(table, "a b")
    ana.do("attack", id="a", target="b", attack=SWORD | {"damage": "1"})
    assert [one.label for one in measured(night, -3, 0).safer] == ["Tumble"]
    assert "whole turn" in ana.refusal("walk", id="a", x=-3, y=0, care="withdraw")
    night, _ = gauntlet(table, "a b", {"conditions": ["blinded"]})
    assert measured(night, -6, 0).provokes == ["b"]


@pytest.mark.parametrize(("dice", "hp"), [((10, 12), 50), ((10, 11), 49), ((9, 11), 48)])
def test_a_tumble_is_at_half_speed_and_harder_for_each_further_foe(table, dice, hp):
    night, ana = gauntlet(table, "b a c")
    (tumble,) = measured(night, 1, 3).safer
    assert (tumble.cost, tumble.dc) == ("30 ft, move action", None)
    assert measured(night, 1, 3, is_gm=True).safer[0].dc == 15
    night.dice.extendleft(reversed(dice))
    ana.do("walk", id="a", x=1, y=3, care="tumble")
    assert (night["a"].hp, night["a"].y, "CMD" in str(ana.patch["lines"])) == (hp, 3, False)


@pytest.mark.parametrize(("feats", "blows"), [([], 1), (["combat_reflexes"], 2)])
def test_combat_reflexes_gives_a_blow_at_each_opening_but_one_at_her_moves(table, feats, blows):
    night, ana = gauntlet(table, "a b", {"attacks": [BOW]}, feats=feats, dexterity=3)
    ana.do("walk", id="a", x=2, y=0)
    ana.do("walk", id="a", x=1, y=-1)
    ana.do("attack", id="a", target="b", attack=BOW)
    assert night["a"].hp == 50 - blows


def test_combat_reflexes_serves_one_who_is_flat_footed(table):
    night, ana = gauntlet(table, "a b", feats=["combat_reflexes"], conditions=["flat_footed"])
    ana.do("walk", id="a", x=-3, y=0)
    assert night["a"].hp == 49


@pytest.mark.parametrize(("feats", "hp"), [([], 49), (["mobility"], 50)])
def test_mobility_adds_4_to_her_ac(table, feats, hp):
    blow = [SWORD | {"bonus": 3, "damage": "1"}]
    night, ana = gauntlet(table, "a b", {"ac": 10, "feats": feats}, attacks=blow)
    ana.do("walk", id="a", x=-3, y=0)
    assert night["a"].hp == hp


def test_a_charge_at_a_longspear_is_struck_at_first_and_ends_if_she_drops(table):
    spear = [SWORD | {"damage": "60", "reach": 10}]
    night, ana = gauntlet(table, "a . . . b", attacks=spear)
    ana.do("charge", id="a", target="b", attack=SWORD, x=3, y=0)
    assert (night["a"].x, night["a"].hp, night["b"].hp) == (2, -10, 50)


def test_a_flyer_is_struck_at_as_she_takes_off(table):
    night, ana = gauntlet(table, "a b", {"fly": 60})
    ana.do("walk", id="a", x=0, y=0, altitude=20)
    assert (night["a"].hp, night["a"].altitude) == (49, 20)


def test_a_hidden_foe_is_not_given_away(table):
    night, _ = gauntlet(table, "a b", hidden=True)
    assert measured(night, -3, 0).provokes == []


def test_of_two_walks_as_long_up_to_a_foe_she_takes_the_one_that_draws_no_blow(table):
    night, _ = gauntlet(table, ". . . c .\na . . . .\n. . . . b")
    offer = target_offers(night.state.known(gm=False), Sizing("a", "b")).approach
    assert "provokes" not in offer.cost


def test_a_vehicle_gives_cover_and_so_denies_a_foe_beside_it_his_blow(table):
    aboard = {"id": "a", "x": 1, "y": 0, "hp": 50, "aboard": "W", **HERO}
    night = table("W W b\nW W .\nW W .\nW W .", b=GUARD, creatures=[aboard])
    assert measured(night, 1, 3).provokes == []
    night.gm.do("walk", id="a", x=1, y=3)
    assert night.gm.told == ["a moves 15 ft."]


@pytest.mark.parametrize(("x", "seems"), [(2, ["b"]), (3, [])])
def test_a_rider_seems_to_reach_no_further_than_she_would_on_foot(table, x, seems):
    rider = {"id": "b", "x": 0, "y": 0, "hp": 50, "mount": "h", **GUARD}
    night = table("h h . a\nh h . .", h={"legs": 4}, a=HERO | {"x": x}, creatures=[rider])
    night.join("Ana", "a")
    assert measured(night, 6, 0).provokes == seems


def test_a_horse_whose_rider_is_struck_down_does_not_stay_in_a_friends_squares(table):
    picture = "h h f f . . . .\nh h f f . . . .\na . . . b . . ."
    horse = {"legs": 4, "side": "Party"}
    sure = GUARD | {"attacks": [SWORD | {"damage": "60", "bonus": 99}]}
    night = table(picture, a=HERO | {"mount": "h"}, h=horse, f=horse, b=sure)
    night.dice.extend([10] * 4)
    night.gm.do("walk", id="a", x=6, y=0)
    assert night["a"].hp < 0
    assert not night["h"].rect.overlaps(night["f"].rect)
