import pytest

from tests.table.evening import sent
from wideturn.table.views.ruler import Ruler, RulerEnd, read_ruler


@pytest.fixture
def night(table):
    return table("a . . . W W\n. . . . W W\nh . . . . .", h={"hidden": True, "size": "large"})


def reading(person, start, end):
    ruler = Ruler(RulerEnd(*start), RulerEnd(*end))
    return sent(read_ruler(person.evening.state, person.viewer, ruler))


def test_squares_are_counted_by_the_tables_diagonals(night):
    assert reading(night.guest, (0, 9), (4, 13))["feet"] == 30
    night.gm.do("configure", fields={"options": {"diagonals": "5-5-5"}})
    assert reading(night.guest, (0, 9), (4, 13))["feet"] == 20


def test_things_are_measured_between_their_nearest_squares_as_an_attack_is(night):
    read = reading(night.guest, (0, 0, "a"), (5, 1, "W"))
    assert read["feet"] == night.gm.ask("target", id="a", target="W")["feet"] == 20
    assert (read["names"], read["squares"]) == (["a", "W"], [[0, 0, 1, 1], [4, 0, 1, 1]])


def test_height_counts(night):
    night.gm.edit("W", travels="air", altitude=40)
    read = reading(night.guest, (0, 0), (5, 1, "W"))
    assert (read["feet"], read["height"]) == (50, 40)


def test_two_places_on_one_deck_are_squares(night):
    assert reading(night.guest, (4, 0, "W"), (5, 0, "W"))["feet"] == 5


def test_a_hidden_thing_is_like_none(night):
    assert reading(night.guest, (9, 2), (0, 2, "h")) == reading(night.guest, (9, 2), (0, 2, "none"))
    assert reading(night.gm, (9, 2), (0, 2, "h"))["feet"] == 40


def test_a_tap_on_a_team_is_a_square(night):
    night.gm.do("add", kind="light_wagon", x=20, y=20, facing="north")
    (wagon,) = (one for one in night.state.board.things.values() if one.kind == "light_wagon")
    x, y = wagon.x, wagon.y
    taps = (x, y, wagon.id), (x, y + wagon.team_length, wagon.id)
    assert [reading(night.guest, (x, y - 2), tap)["feet"] for tap in taps] == [10, 20]
