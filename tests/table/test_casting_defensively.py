"""A spell in a foe's reach."""

import pytest
from msgspec import to_builtins

from tests.table.casting import aim, wizard
from tests.table.test_openings import SWORD
from tests.tactics.test_casters import spell
from wideturn.tactics.caster import best_power


def cornered(table, name="Magic missile", picture="a b", feats=(), **power):
    mage = wizard(feats=list(feats), powers=[spell(name) | {"concentration": 8} | power])
    night = table(
        picture, a=mage, b={"side": "Foes", "npc": True, "initiative": 1, "attacks": [SWORD]}
    )
    return night, night.join("Al", "a")


def offers(night, person):
    aimed, _ = aim(night, person, power=0, point=night["b"].rect.centre, thing="b")
    return [one for one in (aimed.offer, aimed.otherwise) if one]


def cast(person, offer):
    fields = to_builtins(offer.command)
    person.do(fields.pop("type"), **fields)


@pytest.mark.parametrize(("die", "hurts"), [(8, False), (9, True)])
def test_she_concentrates_against_15_and_twice_the_level_and_gives_no_opening(table, die, hurts):
    night, al = cornered(table)
    careful, plain = offers(night, al)
    assert (careful.dc, careful.chance, plain.dc) == (17, 0.6, None)
    night.dice.append(die)
    cast(al, careful)
    assert (night["b"].hp < 50, night.gm.view["openings"]) == (hurts, [])
    assert ("fails to concentrate to cast defensively" in " ".join(al.told)) is not hurts


def test_otherwise_she_provokes(table):
    night, al = cornered(table)
    cast(al, offers(night, al)[1])
    assert (night["b"].hp < 50, night.gm.view["openings"]) == (True, [["b", "a"]])


def test_a_ray_provokes_all_the_same(table):
    night, al = cornered(table, "Scorching ray", concentration=30)
    cast(al, offers(night, al)[0])
    assert night.gm.view["openings"] == [["b", "a"]]


@pytest.mark.parametrize(("feats", "first"), [((), False), (("combat_casting",), True)])
def test_it_comes_first_with_an_even_chance_which_combat_casting_can_give(table, feats, first):
    night, al = cornered(table, feats=feats, concentration=2)
    assert [one.command.defensively for one in offers(night, al)] == [first, not first]
    board, clock, _ = night.state.game
    assert best_power(board, clock, night["a"], [night["b"]]).deed.defensively is first


@pytest.mark.parametrize("how", [{"picture": "a . b"}, {"action": "swift"}, {"level": None}])
def test_there_is_no_choice_out_of_reach_or_for_what_is_swift_or_no_spell(table, how):
    night, al = cornered(table, **how)
    [offer] = offers(night, al)
    cast(al, offer)
    assert (offer.dc, night.gm.view["openings"]) == (None, [])
