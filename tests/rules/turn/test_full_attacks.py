"""A full attack, and what a turn can pay for."""

import pytest

from tests.rules.playing import Encounter
from wideturn.rules.engine.events import Attacked, Hurt
from wideturn.rules.engine.happenings import BeganFullAttack, WentOver
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.terms import total
from wideturn.rules.turn.actions_left import in_words
from wideturn.rules.turn.acts.attacking import FullAttack, Stance, Strike, attack_offers
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.deeds import EndTurn
from wideturn.rules.turn.game import answer, apply
from wideturn.tactics.propose import propose

BOW = {"name": "Bow", "bonus": 11, "again": [6], "damage": "5", "range": 100}
HASTE = {"name": "Haste", "modifiers": [{"to": "extra_attack", "value": 1}]}
RAPID = {"name": "Rapid Shot", "modifiers": [{"to": "extra_attack", "value": 1, "only": "ranged"}]}


def archer(b=(), **figures):
    own = {"initiative": 9, "attacks": [BOW], "side": "Party", **figures}
    return Encounter("a . b c", a=own, b={"side": "Foes", **dict(b)}, c={"side": "Foes"})


def offered(game, target="b"):
    """One attack, and any full attack."""
    return attack_offers(game.board, game.game.clock, game["a"], game[target], game["a"].attacks[0])


def bonuses(game):
    return [total(one.rolled.check.bonus) for one in game.told(Attacked)]


@pytest.mark.parametrize(
    ("effects", "blows"),
    [
        ([], [11, 6]),
        ([HASTE], [11, 6, 11]),
        ([HASTE, HASTE | {"name": "Speed"}], [11, 6, 11]),
        ([HASTE, RAPID], [11, 6, 11, 11]),
    ],
)
def test_its_blows(effects, blows):
    game = archer(effects=effects)
    assert bonuses(game.do(offered(game)[1].deed)) == blows
    assert game.left("a") == (False, False, True, 0)


@pytest.mark.parametrize(("split", "first", "left"), [(False, 11, []), (True, 9, [11, 6])])
def test_only_a_full_attack_pays_for_rapid_shot(split, first, left):
    penalty = {"to": "attack", "value": -2, "only": "ranged"}
    game = archer(effects=[RAPID | {"modifiers": [*RAPID["modifiers"], penalty]}])
    pair, bow = (game["a"], game["b"]), game["a"].attacks[0]
    one, full = attack_offers(game.board, game.game.clock, *pair, bow, Stance(split=split))
    assert total(full.check.bonus) == 9
    assert bonuses(game.do(one.deed)) == [first]
    assert [blow.bonus for blow in game.game.clock.spent_by("a").blows] == left


def test_blows_that_are_left_over_find_another_target():
    game = archer(b={"hp": 1}, effects=[HASTE])
    assert bonuses(game.do(offered(game)[1].deed)) == [11]
    assert bonuses(game.do(offered(game, "c")[1].deed)) == [11, 6]
    assert WentOver not in game.happenings
    assert {one.objection for one in offered(game, "c")} == {"No attack is left this turn"}


def test_one_attack_can_be_followed_by_the_rest():
    game = archer()
    (second,) = offered(game.do(offered(game)[0].deed))
    assert (second.objection, bonuses(game.do(second.deed)), game.happenings) == (None, [6], [])


def test_each_attack_too_many_is_told():
    game = archer()
    first = offered(game)[0].deed
    assert [WentOver in game.do(first).happenings for _ in range(4)] == [False, True, True, True]


@pytest.mark.parametrize(
    ("figures", "walks", "objections"),
    [
        ({}, True, [None, "A full attack takes the move action, which is spent"]),
        ({"conditions": ["staggered"]}, False, [None, "a is staggered, and has one action a turn"]),
        ({"hp": 0}, True, ["a is at 0 hit points, and has one action a turn"] * 2),
    ],
)
def test_what_her_turn_cannot_pay_for_has_an_objection(figures, walks, objections):
    game = archer(**figures)
    if walks:
        game.do(Walk("a", 0, 2))
    assert [one.objection for one in offered(game)] == objections


@pytest.mark.parametrize(
    ("figures", "reason"),
    [
        ({"conditions": ["prone"]}, "a cannot use that lying down"),
        ({"conditions": ["nauseated"]}, "a is nauseated"),
        (
            {"attacks": [BOW | {"range": 5, "increments": 1}]},
            "b is 10 ft away, out of range: it carries 5 ft",
        ),
    ],
)
def test_what_she_cannot_do_is_refused(figures, reason):
    assert {one.why_not for one in offered(archer(**figures))} == {reason}


def test_at_0_hit_points_a_standard_action_costs_one():
    game = archer(hp=0)
    assert game.do(offered(game)[0].deed)["a"].hp == -1


def test_a_walks_price_has_standing_up_in_it():
    game = archer(conditions=["prone"])
    board, clock, walk = game.board, game.game.clock, Walk("a", 0, 7)
    assert (
        in_words(clock.spent_by("a"), game["a"], walk.price(board, clock))
        == "35 ft, 3 move actions"
    )
    assert walk.objection(board, clock) == "The way there is 35 ft, and only 30 ft are left"


def test_a_staggered_driver_cannot_pay_for_a_second_action():
    game = Encounter("W . b\nW . .", W={"speed": 5, "driver": {"conditions": ["staggered"]}})
    game.do(Strike("W's driver", "b", Attack(bonus=0, damage="1", range=30)))
    assert WentOver in game.drive().happenings


def test_it_is_told_only_when_its_last_die_is_in():
    outcome = apply((game := archer()).game, offered(game)[1].deed)
    second = answer(outcome.game, outcome.question, 10)
    assert (outcome.events, second.events, second.board.thing("b").hp) == ([], [], 45)
    assert "blow 2 of 2, after a hit" in second.question.prompt
    last = answer(second.game, second.question, 1)
    assert [type(one) for one in last.events] == [BeganFullAttack, Attacked, Hurt, Attacked]


def test_a_tactic_makes_a_full_attack_and_spends_what_is_left_on_another():
    game = archer(b={"hp": 1}, tactic="attack")
    deed = propose(game.game).deed
    assert isinstance(deed, FullAttack)
    deed = propose(game.do(deed).game).deed
    assert (deed.target, deed.attack.bonus) == ("c", 6)
    assert propose(game.do(deed).game).deed == EndTurn()


def test_no_tactic_plays_one_who_is_confused():
    assert propose(archer(tactic="attack", conditions=["confused"]).game) is None
