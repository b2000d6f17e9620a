from urllib.parse import parse_qsl

import pytest

from wideturn.lab import parameters
from wideturn.lab.view import view
from wideturn.rules.model.fields import Refusal


def pairs(query):
    return parse_qsl(query, keep_blank_values=True)


def setup(query):
    return parameters.read(pairs(query))[0]


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("width=0", "width"),
        ("width=101", "width"),
        ("width=", "width"),
        ("width=2&WIDTH=3", "width"),
        ("length=2.5", "length"),
        ("length=four", "length"),
        (f"length={'9' * 5000}", "length"),
        ("turn=up", "turn"),
        ("facing=northeast", "facing"),
        ("vehicle=tank", "vehicle"),
        ("preset=mine", "preset"),
        ("team=goat", "team"),
        ("vehicle=galley&team=horse", "team"),
        ("speed=12", "speed"),
        ("vehicle=rowboat&speed=35", "speed"),
        ("vehicle=cart&hp=31", "hp"),
        ("skill=100", "skill"),
        ("things=goblin", "things"),
        ("things=dragon:1:1", "things"),
        ("things=goblin:1:1:shove", "things"),
        ("things=goblin:1:999", "things"),
        (f"things={','.join(['goblin:1:1'] * 25)}", "things"),
        ("things=goblin:1:1&order=2", "order"),
        ("things=goblin:1:1,orc:1:2&order=1,1", "order"),
        ("tab=ships", "tab"),
        ("step=7", "step"),
        ("resolved=2", "resolved"),
        ("resolved=1&rolls=21", "rolls"),
        ("rest=1:2", "rest"),
        ("preset=book&resolved=5&place=99", "place"),
        ("preset=book&resolved=5&rest=-4:-6:west", "rest"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_parameter_is_named(query, name):
    with pytest.raises(Refusal, match=f"^The parameter “{name}”"):
        view(pairs(query))


def test_letter_case_and_stray_spaces_do_not_matter():
    assert setup(" Vehicle = Heavy Wagon &TURN=Right+&Things= Goblin : -1 : 2 : PUSH ") == setup(
        "vehicle=heavy_wagon&turn=right&things=goblin:-1:2:push"
    )


def test_a_size_alone_is_a_rig_without_a_team_or_things():
    shown = view(pairs("width=2&length=4&turn=left"))
    assert (shown.vehicle.rect, shown.things) == ((0, 0, 2, 4), [])


@pytest.mark.parametrize(
    ("query", "length"),
    [
        ("vehicle=heavy_wagon", 6),
        ("vehicle=heavy_wagon&team=pony", 5),
        ("vehicle=heavy_wagon&team=none", 4),
        ("width=2&length=7&team=horse", 9),
    ],
)
def test_the_team_is_part_of_the_rig(query, length):
    assert view(pairs(query)).vehicle.rect.height == length


def test_a_changed_preset_keeps_its_things_but_not_its_name_or_its_dice():
    book, changed = setup("preset=book&step=2"), setup("preset=book&hp=100")
    assert (book.preset, bool(book.rolls)) == ("book", True)
    assert (changed.preset, changed.rolls, changed.things) == (None, (), book.things)


@pytest.mark.parametrize("own", ["", "preset=book", "width=3&turn=right"])
@pytest.mark.parametrize(
    "added", ["&fbclid=x", "&utm_source=a&utm_source=b", "&ref=&si=1&s=09", "?gclid=x", "&amp;"]
)
def test_what_a_site_adds_to_a_link_changes_nothing(own, added):
    assert view(pairs(own + added)) == view(pairs(own))


def test_a_misspelt_parameter_is_pointed_out():
    assert view(pairs("widht=3")).notice.endswith("“widht” was left out. Did you mean “width”?")


@pytest.mark.parametrize(
    ("query", "edited", "kept"),
    [
        ("speed=40&hp=100", "hp", ("40", "100")),
        ("speed=100&hp=10", "hp", ("50", "10")),
        ("speed=40&hp=100&length=6", "length", ("40", "100")),
        ("speed=40&hp=100&length=2", "length", ("40", "60")),
    ],
)
def test_an_edit_keeps_the_other_figures_as_far_as_they_fit(query, edited, kept):
    given = view(pairs(query), edited=edited).parameters
    assert (given["speed"], given["hp"]) == kept


def test_a_refused_edit_names_no_parameter():
    with pytest.raises(Refusal, match=r"^That is above this vehicle’s maximum of 120\.$"):
        view(pairs("hp=200"), edited="hp")


def test_her_own_things_stay_when_she_turns_the_other_way():
    turned = view(pairs("things=goblin:-1:2&turn=right"), edited="turn")
    assert turned.parameters["things"] == "goblin:-1:2"
