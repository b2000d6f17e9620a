"""Flanking as the tokens stand, and those who get up again."""

import pytest

from tests.table.casting import aim, wizard
from tests.table.test_openings import SWORD
from tests.tactics.test_casters import spell
from wideturn.rules.turn.openings import threatening
from wideturn.table.views.targets import Sizing, target_offers
from wideturn.tactics.propose import propose

HERO = {"side": "Party", "initiative": 9, "attacks": [SWORD]}
FRIEND, FOE = HERO | {"initiative": 5}, {"side": "Foes", "npc": True, "initiative": 1}


def sized_up(night, **more):
    return target_offers(night.state.known(gm=False), Sizing("a", "b", **more))


@pytest.mark.parametrize(
    ("picture", "friend", "flanks"),
    [
        ("a b c", {}, True),
        ("a . .\n. b .\n. . c", {}, True),
        ("a . .\n. b c", {}, False),
        ("a b . c", {}, False),
        ("a b . c", {"reach": 10}, True),
        ("a b c", {"conditions": ["stunned"]}, False),
        ("a b c", {"conditions": ["flat_footed"]}, True),
        ("a b c", {"hidden": True, "npc": True}, False),
        ("a b c", {"side": "Bystanders"}, False),
    ],
)
def test_flanking_is_ticked_as_they_stand(table, picture, friend, flanks):
    night = table(picture, a=HERO, b=FOE, c=FRIEND | friend)
    if "reach" in friend:  # It is a secret until someone plays her.
        night.join("Cy", "c")
    offers = sized_up(night)
    assert (offers.flanking, offers.attacks[0].command.flanking) == (flanks, flanks)
    assert sized_up(night, flanking=not flanks).attacks[0].command.flanking is not flanks


@pytest.mark.parametrize(("y", "flanks"), [(0, True), (1, True), (2, False)])
def test_a_large_foe_is_flanked_from_any_square_of_the_far_side(table, y, flanks):
    night = table("a b . c", a=HERO, b=FOE | {"size": "large"}, c=FRIEND)
    night.gm.do("place", id="c", x=3, y=y + 1 if y == 2 else y)
    assert sized_up(night).flanking is flanks


def test_a_tactic_flanks_too(table):
    night = table("a b c", a=HERO | {"tactic": "attack"}, b=FOE, c=FRIEND)
    assert propose(night.state.game).deed.flanking


def test_of_two_walks_as_long_she_takes_the_one_that_flanks(table):
    night = table(". . . . c\na . . b .\n. . . . .", a=HERO, b=FOE, c=FRIEND)
    walk = sized_up(night).approach.command
    assert (walk.x, walk.y) == (2, 2)


@pytest.mark.parametrize("feats", [[], ["improved_grapple"]])
def test_a_grapple_for_the_reins_provokes_only_the_driver(table, feats):
    aboard = {"aboard": "W"}
    wagon = {"side": "Party", "driver": FRIEND | {"x": 0, "y": 0}}
    night = table("W W\nW W", W=wagon, creatures=[
        {"id": "a", "x": 1, "y": 0, "hp": 9, "cmb": 0, **FOE, "initiative": 20, **aboard},
        {"id": "c", "x": 1, "y": 1, "hp": 9, **FRIEND, **aboard},
    ])  # fmt: skip
    night.gm.edit("a", feats=feats)
    night.dice.extend([12, 4, 12])
    night.gm.do("seize", id="a", driving=5)
    # Her 12 would do, but for the 4 damage.
    assert (night["a"].hp, night["W"].grappler) == ((9, "a") if feats else (5, None))
    game = night.state.game
    assert bool(threatening(game.board, game.clock, night["c"])) is not bool(feats)


@pytest.mark.parametrize(("hp", "prone"), [(-1, True), (0, False), (-9, False)])
def test_one_who_is_healed_back_to_her_senses_is_prone(table, hp, prone):
    cure = spell("Cure light wounds") | {"heals": "5"}
    night = table("a c", a=wizard(powers=[cure]), c=FRIEND | {"hp": hp, "max_hp": 20})
    night.gm.do("cast", id="a", power=cure, targets=["c"])
    assert (night["c"].hp, "prone" in night["c"].conditions) == (hp + 5, prone)


def test_a_selective_channel_leaves_out_only_so_many_the_dying_first(table):
    channel = spell("Channel: heal") | {"heals": "5", "spares": 2}
    foes = {id: FOE | {"hp": hp, "max_hp": 20} for id, hp in zip("bcd", (20, -1, 9), strict=True)}
    night = table("a b c d e", a=wizard(powers=[channel]), **foes, e=foes["d"])
    aimed, _ = aim(night, night.join("Al", "a"), power=0)
    assert [one.id for one in aimed.caught if one.foe] == ["b", "e"]
    assert aimed.passed_over.startswith("Not c and d: Selective Channeling spares up to 2.")
    tapped, _ = aim(night, night.gm, power=0, point=(4.5, 0.5), thing="e")
    assert tapped.passed_over.startswith("Not c and e:")
    night.gm.do("cast", id="a", power=channel)
    assert [night[id].hp for id in "cde"] == [-1, 9, 14]


@pytest.mark.parametrize(("initiative", "next_up"), [(20, "b"), (5, "c")])
def test_one_who_is_healed_acts_only_if_her_place_is_still_to_come(table, initiative, next_up):
    cure = spell("Cure light wounds") | {"heals": "5"}
    fallen = FRIEND | {"hp": -1, "max_hp": 20, "initiative": initiative}
    night = table("d a c . b", a=wizard(), b=FOE, c=fallen, d=HERO | {"initiative": 30})
    night.gm.do("end_turn")
    night.gm.do("cast", id="a", power=cure, targets=["c"])
    night.gm.do("end_turn")
    assert night.turn == next_up


@pytest.mark.parametrize(("hp", "stands"), [(50, True), (1, False)])
def test_one_who_stands_up_is_warned_and_is_struck_while_still_prone(table, hp, stands):
    club = SWORD | {"bonus": 0}
    lying = HERO | {"conditions": ["prone"], "ac": 14, "hp": hp}
    night = table("a b", a=lying, b=FOE | {"attacks": [club]})
    [offer] = night.join("Al", "a").prompt["prospects"]["a"]["offers"]
    assert (offer["label"], offer["cost"]) == ("Stand up", "move action · provokes")
    night.dice.extend([10, 4])
    night.gm.do("stand_up", id="a")
    assert (night["a"].hp, night["a"].prone) == (hp - 4, not stands)


def test_no_charge_goes_past_a_square_that_is_a_step_away(table):
    night = table("a . .\n. . .\n. b .", a=HERO, b=FOE)
    assert "charge" not in [type(one.command).__name__.lower() for one in sized_up(night).others]


def test_a_tap_on_a_fallen_foe_offers_her_square(table):
    night = table("a b", a=HERO, b=FOE | {"hp": -1, "max_hp": 9})
    offer = sized_up(night).approach
    assert (offer.label, offer.command.x, offer.command.y) == ("Stand over b", 1, 0)


@pytest.mark.parametrize("played", [True, False])
def test_the_weapon_and_the_flanking_partner_are_told_to_whoever_knows_her_figures(table, played):
    sword = {"name": "+1 longsword", "bonus": 11, "damage": "1d8"}
    own = {"side": "Party" if played else "Foes", "npc": not played, "attacks": [sword]}
    other = {"side": "Foes" if played else "Party", "npc": played, "hp": 50}
    night = table("a b c", a=own | {"initiative": 9}, b=other, c=own | {"name": "Odo"})
    ana = night.join("Ana", "a" if played else "b")
    night.dice.extend((14, 4))
    night.gm.do("attack", id="a", target="b", attack=sword, flanking=True)
    line = night.gm.patch["lines"][0]
    assert line["text"] == "a hits b with the +1 longsword for 4 damage."
    terms = [["d20", 14], ["+1 longsword", 11], ["Flanking with Odo", 2]]
    assert line["details"][0]["sums"][0]["terms"] == terms
    assert [word in str(ana.patch["lines"]) for word in ("longsword", "Odo")] == [played] * 2
