"""Weapons that take time to load."""

import pytest

from tests.table.test_close_fighting import sized_up
from tests.table.test_openings import SWORD
from wideturn.tactics.propose import propose

FOE = {"side": "Foes", "npc": True, "hp": 500}


def shooter(table, name, picture="a . . b", again=(), **more):
    """She has walked and shot, and it is her turn again."""
    weapon = {"name": name, "bonus": 0, "damage": "1", "range": 80, "again": again}
    hero = {"side": "Party", "initiative": 9, "attacks": [weapon], **more}
    night = table(picture, a=hero, b=FOE)
    night.join("Ana", "a")
    night.gm.do("walk", id="a", x=0, y=2)
    night.gm.do("attack", id="a", target="b", attack=weapon)
    night.gm.do("end_turn")
    return night, weapon


@pytest.mark.parametrize(
    ("name", "more", "cost"),
    [
        ("Longbow", {}, "standard action"),
        ("+1 light crossbow", {}, "standard action, move action"),
        ("Sling", {}, "standard action, move action"),
        ("Light crossbow", {"feats": ["rapid_reload"]}, "standard action"),
        ("Light crossbow", {"again": [-5]}, "standard action"),
        ("Heavy repeating crossbow", {}, "standard action"),
        ("Crossbow, heavy", {"feats": ["rapid_reload"]}, "standard action, move action"),
    ],
)
def test_a_move_action_to_load_is_paid_with_the_next_shot(table, name, more, cost):
    night, _ = shooter(table, name, **more)
    (shot,) = sized_up(night).attacks
    assert (shot.objection, shot.cost) == (None, cost)


def test_she_cannot_also_walk(table):
    night, _ = shooter(table, "Light crossbow")
    night.gm.do("walk", id="a", x=0, y=0)
    why = "The light crossbow is not loaded, and that takes a move action"
    assert sized_up(night).attacks[0].objection == why


@pytest.mark.parametrize(("beset", "loaded"), [(False, True), (True, False)])
def test_she_loads_with_what_is_left_of_a_turn_unless_a_foe_has_her_in_reach(table, beset, loaded):
    night, _ = shooter(table, "Light crossbow")
    if beset:
        night.gm.edit("b", x=1, y=2, attacks=[SWORD])
    night.gm.do("end_turn")
    assert ("move action" not in sized_up(night).attacks[0].cost) is loaded


def test_a_heavy_crossbow_takes_a_full_round_which_a_tactic_spends_too(table):
    night, _ = shooter(table, "Heavy crossbow")
    offers = sized_up(night)
    assert offers.attacks[0].objection.endswith("takes a full round")
    assert [(one.label, one.cost) for one in offers.others] == [
        ("Reload the heavy crossbow", "full round")
    ]
    night.gm.edit("a", tactic="attack")
    assert propose(night.state.game).deed == offers.others[0].command
    night.gm.do("reload", id="a", weapon="Heavy crossbow")
    assert night.gm.told == ["a reloads."]
    night.gm.do("end_turn")
    assert sized_up(night).attacks[0].objection is None


def test_haste_gives_no_second_bolt(table):
    haste = {"name": "Haste", "modifiers": [{"to": "extra_attack", "value": 1}]}
    night, _ = shooter(table, "Light crossbow", effects=[haste])
    night.gm.do("end_turn")
    assert sized_up(night).full_attacks[0].objection.endswith("loaded after each shot")
