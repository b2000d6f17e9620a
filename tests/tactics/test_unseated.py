"""Tactics for one who has lost her deck or her saddle."""

import pytest

from tests.tactics.test_casters import THEM, game, play
from wideturn.rules.turn.deeds import EndTurn
from wideturn.rules.turn.game import apply

BOAT = THEM | {"travels": "water", "driver": None}


@pytest.mark.parametrize(
    ("picture", "reasons"),
    [
        ("a W W\n. W W", ["climbs aboard W"]),
        ("a . . . . . . W W\n. . . . . . . W W", ["swims for W"]),
    ],
)
def test_one_who_is_overboard_swims_to_a_ship_and_climbs_aboard(picture, reasons):
    board, told = play(game(picture, W=BOAT | {"side": "Us"}, terrain="water"))
    assert (told[:1], board.thing("a").x > 0) == (reasons, True)


def test_a_boarder_who_is_left_behind_mounts_again():
    picture = "a h h" + " ." * 30 + " W W\n. h h" + " ." * 30 + " W W"
    horse = {"legs": 4, "side": "Us"}
    board, _ = play(game(picture, a={"tactic": "board"}, h=horse, W=THEM | {"speed": 80}))
    assert board.thing("a").mount == "h"


@pytest.mark.parametrize(("picture", "speed", "pace"), [("", 0, 0), ("", 10, 100), (". ", 0, 100)])
def test_a_rider_who_has_galloped_up_to_a_stopped_coach_has_reined_in(picture, speed, pace):
    picture = f"h h {picture}W W\nh h {picture}W W\na . {picture}W W"
    horse = {"legs": 4, "side": "Us", "pace": 100}
    rider = {"tactic": "board", "mount": "h", "acrobatics": 0}
    start = game(picture + " b", a=rider, h=horse, W=THEM | {"speed": speed}, b={"initiative": 30})
    start = apply(start, EndTurn(), lambda *_: None).game
    assert start.board.thing("h").pace == pace
    assert ("boards W" in play(start)[1]) == (not pace)
