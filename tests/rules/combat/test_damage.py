import pytest

from tests.rules.drawing import Turn, draw
from wideturn.rules.combat.damage import DamageKind, Wound, heal, hurt
from wideturn.rules.engine.book import Rule
from wideturn.rules.model.parts import Aim, PartName
from wideturn.rules.model.terms import Term

STURDY = {"max_hp": 100, "hardness": 2}


def lost(kind, id="W", part="hull", power="sails", damage=11, **wagon):
    parts = {"propulsion": STURDY | {"kind": power}, "device": STURDY}
    wagon |= {"parts": parts, "propulsion": ["pulled"], "team": [{"hp": 50}], "hardness": 2}
    turn = Turn(draw("W o #\nW . .", W=wagon, **{"#": {"hardness": 2}}))
    aim, kind = Aim(PartName(part)), DamageKind(kind)
    return hurt(turn, Rule.GM, turn[id], Wound(kind, (Term("Damage", damage),)), aim=aim)


@pytest.mark.parametrize(
    ("kind", "hull", "sails", "dirigible", "other"),
    [
        ("fire", 9, 20, 20, 3),
        ("acid", 9, 20, 20, 3),
        ("electricity", 9, 3, 20, 3),
        ("energy", 9, 3, 3, 3),
        ("cold", 9, 3, 3, 3),
        ("impact", 9, 9, 9, 9),
        ("siege", 9, 9, 9, 9),
        ("melee", 9, 9, 9, 9),
        ("ranged", 3, 3, 3, 3),
        ("exact", 11, 11, 11, 11),
    ],
)
def test_11_damage_of_each_kind_against_hardness_2(kind, hull, sails, dirigible, other):
    assert lost(kind) == lost(kind, part="wheels") == hull
    assert lost(kind, part="propulsion") == lost(kind, all_sail=True) == sails
    assert lost(kind, part="propulsion", power="dirigible") == dirigible
    assert lost(kind, part="propulsion", power="engine") == other
    assert lost(kind, part="device") == lost(kind, "#") == other
    assert lost(kind, "o") == lost(kind, part="puller") == 11


def test_hardness_never_heals():
    assert lost("ranged", damage=3) == 0


def test_healing_ends_at_full_hit_points():
    turn = Turn(draw(W={"hp": 95}))
    heal(turn, Rule.GM, turn["W"], Term("Healing", 30))
    assert (turn["W"].hp, turn.events[0].amount) == (100, -5)
