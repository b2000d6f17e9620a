"""Nobody walks through a foe who is on her feet."""

import pytest

from tests.rules.planning.test_footpath import walked
from tests.rules.playing import Encounter, rider
from wideturn.rules.engine.happenings import WentOver
from wideturn.rules.model.grid import Rect
from wideturn.rules.planning.footpath import toward
from wideturn.rules.turn.acts.walking import Walk

ROBBER = {"side": "Foes", "initiative": 9}
HERO = {"side": "Party"}


def coach(picture, free=((1, 0),), more=(), **changes):
    """Heroes fill its two columns, but for the `free` seats."""
    seats = [(x, y) for x in (0, 1) for y in range(3) if (x, y) not in ((0, 0), *free)]
    heroes = [rider(f"r{x}{y}", x, y, **HERO) for x, y in seats]
    return Encounter(picture, W=HERO | {"driver": HERO}, creatures=[*heroes, *more], **changes)


def test_she_goes_round_a_foe_by_the_diagonals():
    feet, squares = walked(Encounter("a b .", a=ROBBER, b=HERO), 2, 0)
    assert (feet, len(squares)) == (15, 2)


@pytest.mark.parametrize(
    "other",
    [{"side": "Foes"}, {}, HERO | {"hp": -1}, HERO | {"hidden": True}, HERO | {"size": "fine"}],
)
def test_only_a_foe_who_is_up_and_seen_is_in_the_way(other):
    assert walked(Encounter("a b .", a=ROBBER, b=other), 2, 0) == (10, [(2, 0)])


def test_a_boarder_walks_round_to_the_free_seat():
    game = coach("W W\nW W\nW W\n. .\n. a", a=ROBBER)
    way = Walk("a", 1, 0).way(game.board)
    assert (way.leap.start, way.leap.end, way.feet(game.board)) == (Rect(2, 0), Rect(1, 0), 25)
    assert (game.do(Walk("a", 1, 0))["a"].aboard, game.told(WentOver)) == ("W", [])


def test_a_rider_must_leap_all_the_way_to_it():
    robber = ROBBER | {"id": "a", "x": 2, "y": 2, "hp": 9, "mount": "h"}
    game = coach("W W . .\nW W . .\nW W h h\n. . h h", more=[robber], h={"legs": 4})
    assert Walk("a", 1, 0).way(game.board).leap.end == Rect(1, 0)


def test_a_row_of_foes_on_a_deck_stops_a_tactic_and_is_the_gms_to_waive():
    game = coach("W W\nW W\nW W", free=((1, 0), (1, 2)), more=[rider("a", 1, 2, **ROBBER)])
    offer = Walk("a", 1, 0).offer(game.board, game.game.clock)
    assert (offer.why_not, offer.objection) == (None, "r11 is in the way")
    assert toward(game.board, game["a"], Rect(0, 0), 30, 5) is None
    assert game.do(Walk("a", 1, 0)).told(WentOver)


@pytest.mark.parametrize(("die", "y"), [(19, 0), (18, 2)])
def test_to_tumble_through_them_is_5_harder_and_a_failure_ends_her_move(die, y):
    game = coach("W W\nW W\nW W", free=((1, 0), (1, 2)), more=[rider("a", 1, 2, **ROBBER)])
    (tumble,) = Walk("a", 1, 0).safer(game.board, game.game.clock)
    assert (tumble.against, tumble.check.dc) == ("r11", 10 + 2 * 2 + 5)
    assert game.do(tumble.deed, 10, 12, die)["a"].y == y
