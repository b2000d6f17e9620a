"""Dying, bleeding and first aid."""

import pytest

from tests.rules.playing import Encounter
from wideturn.rules.combat.damage import heal
from wideturn.rules.engine.events import Hurt, Tried
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.terms import Term
from wideturn.rules.turn.acts.attacking import Strike
from wideturn.rules.turn.acts.first_aid import FirstAid
from wideturn.rules.turn.deeds import EndTurn


def fallen(picture="a b c", on=True, **figures):
    b = {"initiative": 5, "hp": -3, "max_hp": 20, "constitution": 14} | figures
    return Encounter(picture, a={"initiative": 9}, b=b, c={"initiative": 1}, options={"dying": on})


@pytest.mark.parametrize(
    ("hp", "die", "after"),
    [
        (-3, 11, (-3, "stable")),
        (-3, 10, (-4, "dying")),
        (-13, 20, (-13, "stable")),
        (-13, 19, (-14, "dead")),
    ],
)
@pytest.mark.parametrize("npc", [False, True])
def test_she_rolls_as_her_place_comes(hp, die, after, npc):
    game = fallen(hp=hp, npc=npc).do(EndTurn(), die)
    assert (game["b"].hp, game["b"].state, game.turn) == (*after, "c")
    assert [one.aside for one in game.told(Tried)] == [npc]


def test_she_rolls_once_a_round_and_only_by_the_option():
    game, off = fallen(), fallen(on=None)
    for _ in range(4):
        game.do(EndTurn(), 1)
        off.do(EndTurn(), 1)
    assert (game["b"].hp, off["b"].hp) == (-5, -3)


def test_healing_makes_her_stable_until_a_new_wound():
    game = fallen()
    game.amend(lambda play: heal(play, "gm", game["b"], Term("Healing", 1))).do(EndTurn(), 1)
    assert (game["b"].hp, game["b"].state) == (-2, "stable")
    assert game.do(Strike("c", "b", Attack(bonus=20, damage="1")))["b"].state == "dying"
    assert game.edit("b", hp=-1)["b"].state == "stable"


@pytest.mark.parametrize(("die", "state"), [(15, "stable"), (14, "dying")])
def test_first_aid_walks_up(die, state):
    game = fallen("a . . . b c")
    [offer] = FirstAid.offered_at(game.board, game.game.clock, game["a"], game["b"])
    assert (game.do(offer.deed, die)["b"].state, game.at("a")) == (state, (3, 0))


def cut(bleed):
    return Strike("a", "b", Attack(bonus=20, damage="1", bleed=bleed))


def test_the_worse_bleed_counts_on_her_turn_until_it_is_stopped():
    game = fallen(hp=20).do(cut("2")).do(cut("3")).do(cut("1")).do(EndTurn())
    assert (game.turn, [one.amount for one in game.told(Hurt)]) == ("b", [3])
    assert not game.do(FirstAid("b", "b"), 15)["b"].effects
    game.do(cut("2")).amend(lambda play: heal(play, "gm", game["b"], Term("Healing", 1)))
    assert not game["b"].effects


@pytest.mark.parametrize("figures", [{"undead": True}, {"sort": "construct"}])
def test_the_bloodless_do_not_bleed(figures):
    assert not fallen(hp=20, **figures).do(cut("2"))["b"].effects


@pytest.mark.parametrize(("flanking", "effects"), [(True, 1), (False, 0)])
def test_a_bleeding_attack_needs_the_sneak_dice(flanking, effects):
    game = fallen(hp=20).edit("a", sneak="1d6", sneak_bleed="1")
    game.do(Strike("a", "b", Attack(bonus=20, damage="1"), flanking=flanking))
    assert len(game["b"].effects) == effects
