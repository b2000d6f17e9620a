"""What a feat or a favoured enemy adds to a blow."""

import pytest

from tests.rules.playing import Encounter
from wideturn.rules.combat.attacks import Blow, attack_check
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.parts import WHOLE
from wideturn.rules.model.terms import total
from wideturn.rules.turn.acts.attacking import Strike, assaults


@pytest.mark.parametrize(
    ("enemy", "sort", "bonus"),
    [
        ("humans", "humanoid (elf, human)", 2),
        ("humans", "humanoid (orc)", 0),
        ("humans", "undead (augmented human)", 0),
        ("humans", "", 0),
        ("elves", "Humanoid (Elf)", 2),
        ("humanoids (goblinoid)", "humanoid (goblinoid)", 2),
        ("evil outsiders", "outsider (demon, evil)", 2),
        ("evil outsiders", "outsider (native)", 0),
        ("magical beasts", "magical beast (aquatic)", 2),
        ("monstrous humanoids", "monstrous humanoid", 2),
        ("aquatic humanoids", "monstrous humanoid (aquatic)", 0),
    ],
)
def test_a_favoured_enemy_adds_to_hit_and_to_damage(enemy, sort, bonus):
    hunter = {"favoured": [{"name": enemy, "bonus": 2}], "initiative": 30}
    game, sword = Encounter("a b", a=hunter, b={"sort": sort}), Attack(bonus=30, damage="5")
    check = attack_check(game.game.board, Blow(game["a"], sword, game["b"]))
    assert total(check.bonus) == 30 + bonus
    assert game.do(Strike("a", "b", sword))["b"].hp == 45 - bonus


def offered(feats, weapon, **more):
    """One attack and the full attack. Every d20 shows 10, and every other die 1."""
    game = Encounter("a b", a={"feats": feats, "initiative": 30, "attacks": [weapon], **more})
    return game, *assaults(game.game.clock, game["a"], "b", WHOLE, game["a"].attacks[0])


SWORD = {"name": "Greatsword", "bonus": 30, "again": [25], "damage": "2d6+4"}
BOW = {"name": "Composite longbow", "bonus": 30, "again": [25], "damage": "1d8+2", "range": 100}


@pytest.mark.parametrize(
    ("feats", "dice", "damage"),
    [
        (["vital_strike"], (), 8),
        (["vital_strike", "improved_vital_strike"], (), 10),
        (["vital_strike"], (20, 10), 14),
    ],
)
def test_vital_strike_adds_unmultiplied_dice_to_a_lone_blow(feats, dice, damage):
    game, one, _ = offered(feats, SWORD)
    game.do(one, *dice)
    assert (game["b"].hp, game.game.clock.spent_by("a").blows) == (50 - damage, ())


def test_a_full_attack_has_no_vital_strike():
    game, _, full = offered(["vital_strike"], SWORD)
    assert game.do(full)["b"].hp == 38


@pytest.mark.parametrize(
    ("name", "dice", "damage"),
    [("Composite longbow", (), 9), ("Composite longbow", (20, 10), 12), ("Crossbow", (), 6)],
)
def test_manyshot_adds_a_plain_arrow_to_a_bow_s_first_blow(name, dice, damage):
    game, _, full = offered(["manyshot"], BOW | {"name": name})
    assert game.do(full, *dice)["b"].hp == 50 - damage


@pytest.mark.parametrize(("name", "bow", "hp"), [("Heartseeker", True, 41), ("Rainbow", False, 44)])
def test_an_attack_that_says_whether_it_is_a_bow_is_believed(name, bow, hp):
    game, _, full = offered(["manyshot"], BOW | {"name": name, "bow": bow})
    assert game.do(full)["b"].hp == hp


def test_one_attack_has_no_manyshot():
    game, one, _ = offered(["manyshot"], BOW)
    assert game.do(one)["b"].hp == 47
