"""What the page says of riders, boarders and their falls."""

from tests.rules.playing import rider
from tests.table.casting import wizard
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.acts.walking import Walk
from wideturn.table.views.labels import label

HORSE = {"legs": 4, "speed": 50, "hp": 15}
ROBBER = {"id": "r", "x": 2, "y": 0, "hp": 50, "mount": "h", "side": "Foes"}


def test_a_fallen_mounts_rider_has_a_line_of_her_own(table):
    night = table("a . h h\n. . h h", a=wizard(), h=HORSE, creatures=[ROBBER])
    bolt = {"name": "Bolt", "damage": "20", "range": 30}
    night.dice.extend((1, 4))
    night.gm.do("cast", id="a", power=bolt, targets=["h"])
    assert night.gm.told[1] == (
        "r loses the saddle as h goes down, fails the Ride check and takes 4 damage."
    )


def test_a_missed_leap_names_her_once_and_the_ride_before_it_is_hers(table):
    robber = ROBBER | {"y": 12, "initiative": 9}
    picture = "W W . .\nW W . .\n" + ". . . .\n" * 10 + ". . h h\n. . h h"
    night = table(picture, W={"speed": 30}, h=HORSE, creatures=[robber])
    night.gm.do("walk", id="r", x=2, y=0)
    assert night.gm.told == ["r rides 60 ft."]
    night.dice.extend((12, 1, 1, 7))
    night.gm.do("walk", id="r", x=1, y=1)
    assert night.gm.told == [
        "r misses the leap to W, fails to hang on, falls 20 ft, takes 7 damage and lies prone."
    ]


def test_a_full_deck_is_offered_as_full(table):
    board = table("W . a\nW . .", creatures=[rider(x=0)]).state.board
    (offer,) = Walk.offered_at(board, TurnState(), board.things["a"], board.things["r"])
    assert (label(board, offer.deed), offer.why_not) == ("Climb aboard W", "There is no room there")


def test_a_hold_on_the_driver_shows_while_it_lasts(table):
    night = table(W={"grappler": "r"}, creatures=[rider()])
    assert night.screen.view["things"]["W"]["grappler"] == "r"
    night.gm.edit("r", hp=-1)
    assert night.screen.patch["things"]["W"]["grappler"] is None
