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
    assert (night["b"].hp < 50, night["a"].hp) == (hurts, 50)
    assert ("fails to concentrate to cast defensively" in " ".join(al.told)) is not hurts


@pytest.mark.parametrize(("die", "hurts"), [(6, False), (7, True)])
def test_otherwise_the_foe_strikes_first_and_she_concentrates_against_its_damage(table, die, hurts):
    night, al = cornered(table, uses=1)
    night.dice.extend([10, 4, die])  # DC 10 + 4 + 1.
    cast(al, offers(night, al)[1])
    assert (night["a"].hp, night["b"].hp < 50, night["a"].powers[0].used) == (46, hurts, 1)


def test_a_miss_leaves_her_undisturbed(table):
    night, al = cornered(table, concentration=-20)
    night.dice.append(1)
    cast(al, offers(night, al)[0])
    assert (night["a"].hp, night["b"].hp < 50) == (50, True)


def test_one_who_is_struck_down_loses_the_spell(table):
    night, al = cornered(table, uses=1)
    night.gm.edit("a", hp=1)
    night.dice.extend([10, 4])
    cast(al, offers(night, al)[1])
    assert (night["a"].hp, night["b"].hp, night["a"].powers[0].used) == (-3, 50, 1)


@pytest.mark.parametrize(("answer", "struck"), [("yes", True), ("no", False)])
def test_a_player_is_asked_whether_she_strikes(table, answer, struck):
    night, al = cornered(table)
    night.gm.edit("b", npc=False)
    bo = night.join("Bo", "b")
    night.dice.append(10)
    cast(al, offers(night, al)[1])
    assert bo.prompt["text"] == "a gives b an attack of opportunity by casting Magic missile."
    bo.answer(answer)
    assert (night["a"].hp < 50) is struck


@pytest.mark.parametrize(("concentration", "struck"), [(30, True), (-20, False)])
def test_a_ray_provokes_all_the_same_if_it_is_shot(table, concentration, struck):
    night, al = cornered(table, "Scorching ray", concentration=concentration)
    careful = next(one for one in offers(night, al) if one.command.defensively)
    assert careful.effect.endswith("the shot provokes")
    cast(al, careful)
    assert any("opportunity by shooting" in line for line in al.told) is struck


def test_a_spiritual_weapon_is_no_shot_and_nothing_of_hers_bears_on_it(table):
    night, al = cornered(table, "Spiritual weapon", "a b c", concentration=30, attack=7)
    night.gm.edit("c", side="Party")
    night.gm.edit("a", conditions=["shaken"])
    careful = offers(night, al)[0]
    assert careful.effect == "+7 to hit"
    cast(al, careful)
    assert not any("opportunity" in line for line in al.told)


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
    assert (offer.dc, night["a"].hp) == (None, 50)
