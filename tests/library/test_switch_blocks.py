"""A paste brings her switches at her level, and her skills."""

import pytest

from tests.library.blocks import TAMSIN
from tests.library.test_statblocks import read

FEATS = "Combat Expertise, Deadly Aim, Power\nAttack, Rapid Shot"
RAGE = "Special Attacks rage (18 rounds/day)\nRanged"


def switches(*changes):
    text = TAMSIN
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    found = read(text)[0].switches
    return {one.name: [*(each.value for each in one.modifiers), one.temporary_hp] for one in found}


@pytest.mark.parametrize(("base", "steps"), [(3, 1), (4, 2), (7, 2), (12, 4)])
def test_feats_go_by_her_base_attack(base, steps):
    assert switches(("Weapon Finesse", FEATS), ("Atk +3", f"Atk +{base}")) == {
        "Power Attack": [-steps, 2 * steps, 0],
        "Deadly Aim": [-steps, 2 * steps, 0],
        "Combat Expertise": [-steps, steps, 0],
        "Rapid Shot": [-2, 1, 0],
    }


def test_a_weapon_in_two_hands_gains_half_as_much_again():
    found = switches(("Weapon Finesse", "Power Attack"), ("rapier", "greataxe"), ("Ranged", RAGE))
    assert found == {"Power Attack": [-1, 3, 0], "Rage": [2, 3, 2, 2, -2, 8]}
    assert switches(("Ranged", RAGE.replace("rage", "greater rage")))["Rage"] == [3] * 4 + [-2, 12]


def test_of_a_rage_only_the_count_is_said_to_be_unplayed():
    assert (
        "the fatigue and the count of rage (18 rounds/day)"
        in read(TAMSIN.replace("Ranged", RAGE))[0].unplayed
    )


def test_a_spell_is_known_though_a_pdf_has_split_its_name():
    spells = "Spells Prepared (CL 5th)\n3rd-ﬁrebal lD (DC 16), ha ste\nRanged"
    powers = read(TAMSIN.replace("Ranged", spells))[0].powers
    assert [one.name for one in powers] == ["Fireball", "Haste"]


def test_what_the_figures_hold_already_gets_no_switch():
    assert switches(("Ranged", RAGE), ("+1 size)", "–2 rage, +1 size)")) == {}
    assert switches(("Weapon Finesse", "Rapid Shot"), ("+9/+4", "+7/+7/+2")) == {}


def test_her_printed_skills_are_kept():
    more = "Knowledge (arcana,\nplanes) +7, Sense\nMotive –1, Stealth +9 (+11 in woods), Handle"
    skills = read(TAMSIN.replace("Handle", more))[0].other_skills
    assert [(one.name, one.bonus) for one in skills] == [
        *(("Knowledge (arcana, planes)", 7), ("Sense Motive", -1), ("Stealth", 9)),
        *(("Handle Animal", 6), ("Profession (driver)", 8), ("Perception", 9)),
    ]
