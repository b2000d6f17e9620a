"""Each act is one rule and one label."""

import pytest

from tests.rules.playing import rider
from wideturn.rules.engine.citations import BOOK
from wideturn.rules.turn.act import Act
from wideturn.rules.turn.acts.casting import PlaceHazard
from wideturn.rules.turn.offers import ACTS
from wideturn.table.views.labels import LABELS
from wideturn.table.views.offers import Looker, Sizing, ranges, target_offers

NEVER_OFFERED = (PlaceHazard,)

each_act = pytest.mark.parametrize("act", ACTS, ids=lambda act: act.__name__)


@each_act
def test_it_has_a_rule(act):
    assert act.carry_out is not Act.carry_out, f"Give {act.__name__} a carry_out."
    assert act.rule in BOOK, f"{act.__name__}.rule must be a Rule, or come from cite()."


@each_act
def test_it_has_a_label(act):
    if act not in NEVER_OFFERED:
        assert act in LABELS, f"Add {act.__name__} to LABELS in table/views/labels.py."


def test_a_tap_on_a_vehicle_offers_those_aboard_and_says_what_a_cut_does(table):
    team = {"propulsion": ["pulled"], "team": [{"hp": 15}] * 2, "team_length": 1, "side": "Foes"}
    hero = {"side": "Party", "initiative": 9}
    night = table("W W a\nW W .\nW W .", W=team, a=hero, creatures=[rider(side="Foes")])
    found = target_offers(night.state.known(gm=True), Sizing("a", "W"))
    assert [found.attacks[0].label, found.attacks[-1].label] == ["W's driver", "r"]
    cut = found.others[-1]
    assert (cut.label, cut.cost) == ("Cut W’s horse loose", "standard action")
    assert cut.effect == "its top speed is halved"


def test_a_ship_of_no_side_is_offered_any_other_to_grapple(table):
    ship = {"travels": "water"}
    night = table("W . V\nW . V", W=ship | {"initiative": 9}, V=ship)
    assert "Grapple V" in [offer["label"] for offer in night.gm.view["prompt"]["offers"]]


def test_a_foe_who_has_boarded_her_ship_is_listed_wherever_she_is(table):
    hero = {"side": "Party", "initiative": 9}
    night = table("W W a\nW W .\nW W .", W=hero, a=hero, creatures=[rider(side="Foes")])
    assert [foe.id for foe in ranges(night.state.known(gm=True), Looker("a")).foes] == ["r"]


@pytest.mark.parametrize(("likes", "picked"), [(None, 1), (0, 0)])
def test_the_weapon_that_is_offered_is_her_last_or_else_her_best(table, likes, picked):
    axe, bow = {"bonus": 8, "damage": "1d8"}, {"bonus": 8, "damage": "1d8", "range": 100}
    hero = {"side": "Party", "initiative": 9, "attacks": [axe, bow | {"again": [8]}]}
    night = table("a b", a=hero, b={"side": "Foes"})
    assert target_offers(night.state.known(gm=True), Sizing("a", "b", likes=likes)).attack == picked
