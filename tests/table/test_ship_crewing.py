"""Setting ships and their people down."""

import pytest

from tests.table.ships import SAILOR, add_sailor, add_ship
from wideturn.rules.model.fields import Refusal
from wideturn.table.views.spacing import Placing, Spacing, spacing


def test_a_hero_who_can_sail_takes_the_helm_and_the_gm_is_told(sea):
    assert (sea[sea.own].driver, sea[sea.hero].driving) == (sea.hero, 12)
    assert "Isla takes the helm of Gull, and the stock pilot leaves." in sea.placed["notes"]
    add_sailor(sea, sea.own, side="Party")
    assert sea[sea.own].driver == sea.hero


@pytest.mark.parametrize(("bonus", "told"), [(12, True), (4, False)])
def test_a_sailor_stays_amidships_until_she_is_dragged_onto_the_pilot(sea, bonus, told):
    ship = add_ship(sea, 50, 8)
    pilot, skills = sea[sea[ship].driver], [{"name": "Profession (sailor)", "bonus": bonus}]
    placed = add_sailor(sea, ship, side="Foes", npc=True, other_skills=skills)
    assert (sea[ship].driver, sea[placed["id"]].y) == (pilot.id, sea[ship].hull.y + 5)
    assert any("keeps the helm" in note for note in placed.get("notes", ())) is told
    sea.gm.do("place", id=placed["id"], x=pilot.x, y=pilot.y)
    assert (sea[ship].driver, sea[placed["id"]].rect) == (placed["id"], pilot.rect)


def test_copies_of_a_hand_stay_on_free_squares_of_her_deck(sea):
    hands = [sea.captain]
    for _ in range(12):
        hands.append(sea.gm.do("copy", id=hands[-1])["id"])
    assert {sea[id].aboard for id in hands} == {sea.foe}
    assert len({sea[id].rect for id in hands}) == len(hands)
    assert all(sea[sea.foe].hull.contains(sea[id].rect) for id in hands)


def test_taps_that_just_miss_a_ship_put_each_on_her_deck(sea):
    x, y, _, _ = sea[sea.own].hull
    near = [sea.gm.do("add", figures=SAILOR, x=x - 2, y=y + 5)["id"] for _ in range(3)]
    assert {sea[id].aboard for id in near} == {sea.own}
    assert len({sea[id].rect for id in near}) == 3
    assert sea[sea.gm.do("add", figures=SAILOR, x=x - 9, y=y)["id"]].aboard is None


def test_a_copy_on_the_shore_stays_dry(night):
    night.gm.do("paint", block={"x": 6, "y": 0, "width": 9, "height": 12}, kind="water")
    assert night[night.gm.do("copy", id=night.add("orc", 5, 5))["id"]].x < 6


def test_the_gm_is_told_how_far_from_the_party_a_ship_would_lie(sea):
    own, name = sea[sea.own], "Gull"
    at = Placing(own.x + 49, own.y, id=sea.foe)  # It goes to the nearest sea squares.
    assert spacing(sea.state, sea.gm.viewer, at) == Spacing(215, name)
    assert spacing(sea.state, sea.gm.viewer, Placing(own.x - 4, own.y)) == Spacing(20, name)
    assert spacing(sea.state, sea.gm.viewer, Placing(0, 0, id=sea.hero)) == Spacing()
    with pytest.raises(Refusal):
        spacing(sea.state, sea.guest.viewer, at)


def test_a_stock_pilot_is_a_monster_while_her_ship_is_the_foes(sea):
    ship = add_ship(sea, 50, 8)
    add_sailor(sea, ship, side="Foes", npc=True)
    assert sea[sea[ship].driver].npc
    sea.gm.edit(ship, side="Party", npc=False)
    assert not sea[sea[ship].driver].npc
