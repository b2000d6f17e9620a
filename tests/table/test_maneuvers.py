"""A trip and a bull rush between creatures."""

import pytest

from tests.table.test_close_fighting import sized_up
from tests.table.test_openings import SWORD

HERO = {"side": "Party", "initiative": 9, "cmb": 5}
FOE = {"side": "Foes", "npc": True, "initiative": 1, "cmd": 15}


def wrestle(night, deed, *dice):
    night.dice.extend(dice)
    night.gm.do(deed, id="a", target="b")
    return night["b"]


def on_a_wagon(table, picture, speed=0, **more):
    aboard = {"hp": 50, "aboard": "W", "y": 0}
    pair = [{"id": "a", "x": 0, **HERO, **aboard}, {"id": "b", "x": 1, **FOE, **aboard}]
    return table(picture, W={"speed": speed}, creatures=pair, **more)


@pytest.mark.parametrize(
    ("die", "foe", "down"),
    [(10, {}, "b"), (9, {}, ""), (1, {"cmd": 16}, "a"), (13, {"legs": 4}, "")],
)
def test_a_trip_fells_him_or_her_if_she_fails_by_10(table, die, foe, down):
    night = table("a b", a=HERO, b=FOE | foe)
    wrestle(night, "trip", die)
    assert [id for id in "ab" if night[id].prone] == [*down]


@pytest.mark.parametrize(
    ("feats", "dice", "hp"), [([], (10, 4, 13), 46), (["improved_trip"], (8,), 50)]
)
def test_it_provokes_him_and_the_wound_comes_off_unless_she_has_the_feat(table, feats, dice, hp):
    night = table("a b", a=HERO | {"feats": feats}, b=FOE | {"attacks": [SWORD]})
    night.join("Ana", "a")
    assert [one.spare for one in sized_up(night).others] == [True, not feats]
    assert (wrestle(night, "trip", *dice).prone, night["a"].hp) == (bool(feats), hp)


@pytest.mark.parametrize(
    ("picture", "die", "to"),
    [
        ("a b", 9, (1, 0)),
        ("a b", 14, (2, 0)),
        ("a b", 15, (3, 0)),
        ("a .\n. b", 10, (2, 2)),
        ("a b . c", 20, (2, 0)),
        ("a b . #", 20, (2, 0)),
    ],
)
def test_a_bull_rush_pushes_him_straight_back_until_something_stops_him(table, picture, die, to):
    foe = wrestle(table(picture, a=HERO, b=FOE), "bull_rush", die)
    assert (foe.x, foe.y) == to


def test_over_the_side_of_a_fast_wagon_he_falls(table):
    night = on_a_wagon(table, "W W\nW W", speed=30)
    assert {one.label: one.spare for one in sized_up(night).others}["Push over the side"] is False
    foe = wrestle(night, "bull_rush", 10, 1, 4)
    assert (foe.aboard, foe.x, foe.hp, foe.prone) == (None, 2, 46, True)
    assert "goes over the side" in night.screen.told[0]


def test_he_lands_on_a_deck_that_lies_alongside(table):
    foe = wrestle(on_a_wagon(table, "W W V V\nW W V V"), "bull_rush", 20)
    assert (foe.aboard, foe.x, foe.hp) == ("V", 2, 50)


@pytest.mark.parametrize("foe", [{"size": "huge"}, {"hp": -1}, {"side": "Party"}, {"x": 2}])
def test_neither_is_offered_against_a_giant_the_dying_a_friend_or_from_afar(table, foe):
    night = table("a b", a=HERO, b=FOE | foe)
    assert not {"Trip", "Bull rush"} & {one.label for one in sized_up(night).others}


def test_a_trip_pulls_a_rider_from_the_saddle(table):
    rider = {"id": "b", "x": 1, "y": 0, "hp": 50, "mount": "h", **FOE}
    night = table("a h h\n. h h", a=HERO, h={"legs": 4, "pace": 50}, creatures=[rider])
    assert [one.label for one in sized_up(night).others] == ["Pull from the saddle"]
    foe = wrestle(night, "trip", 10, 1, 4)
    assert (foe.mount, foe.prone, foe.hp) == (None, True, 46)
