"""Closing with a foe, and shooting at one whom a friend has closed with."""

import msgspec
import pytest

from tests.rules.playing import Encounter
from wideturn.library.spells import stock_power
from wideturn.rules.combat.attacks import Blow, attack_check
from wideturn.rules.combat.defences import creature_ac
from wideturn.rules.engine.events import Attacked
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.terms import total
from wideturn.rules.model.turn_state import ActionsSpent
from wideturn.rules.turn.actions_left import why_unpaid
from wideturn.rules.turn.acts.charging import Charge
from wideturn.rules.turn.deeds import EndTurn

SWORD = {"name": "Sword", "bonus": 5, "damage": "4", "again": [0]}
HERO, FOE = {"side": "Party", "initiative": 9, "attacks": [SWORD]}, {"side": "Foes"}
BOW = Attack(bonus=5, damage="4", range=100)


def charges(game):
    return Charge.offered_at(game.board, game.game.clock, game["a"], game["b"])


def test_a_charge_is_one_blow_at_two_more_and_leaves_her_open():
    game = Encounter("a . . . . . . . . . b", a=HERO, b=FOE)
    game.do(charges(game)[0].deed)
    assert [one.rolled.total for one in game.told(Attacked)] == [17]
    assert (game.at("a"), game.left("a")[:2]) == ((9, 0), (False, False))
    assert total(creature_ac(game["a"], None, touch=False)) == 8


@pytest.mark.parametrize("walk", [ActionsSpent(feet=5, steps=1), ActionsSpent(feet=5)])
def test_neither_a_step_nor_a_leap_of_5_ft_is_free_after_a_charge(walk):
    game = Encounter("a . . . b", a=HERO, b=FOE)
    game.do(charges(game)[0].deed)
    assert "no move action is left" in why_unpaid(game.game.clock.spent_by("a"), game["a"], walk)


@pytest.mark.parametrize(
    ("picture", "hero"),
    [
        ("a . b", {}),
        ("a" + " ." * 13 + " b", {}),
        ("a . # . b", {}),
        ("a . c . b", {}),
        ("a . . . b", {"conditions": ["fatigued"]}),
    ],
    ids=["too near", "too far", "round a wall", "through someone", "fatigued"],
)
def test_no_charge_is_offered(picture, hero):
    assert charges(Encounter(picture, a=HERO | hero, b=FOE)) == []


@pytest.mark.parametrize(
    ("options", "archer", "friend", "bonus"),
    [
        ({"into_melee": True}, {}, {}, 1),
        ({"into_melee": True}, {"feats": ["precise_shot"]}, {}, 5),
        ({"into_melee": True}, {}, {"size": "tiny"}, 3),
        ({"into_melee": True}, {}, {"hp": -1}, 5),
        ({"into_melee": True}, {}, {"hidden": True}, 5),
        ({}, {}, {}, 5),
    ],
)
def test_a_shot_into_a_melee(options, archer, friend, bonus):
    party = {"side": "Party"}
    game = Encounter("a . . b c", a=HERO | archer, b=FOE, c=party | friend, options=options)
    assert total(attack_check(game.board, Blow(game["a"], BOW, game["b"])).bonus) == bonus


def test_glitter_is_shaken_off_only_as_her_turn_ends():
    dust = msgspec.to_builtins(stock_power("Glitterdust", 5, 3).effect)
    game = Encounter("a . b", a=HERO, b=FOE | {"initiative": 1, "effects": [dust]})
    assert game.do(EndTurn(), 20)["b"].effects
    assert not game.do(EndTurn(), 20)["b"].effects
