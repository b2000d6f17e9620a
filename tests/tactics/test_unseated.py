"""Tactics for one who has lost her deck or her saddle."""

import pytest

from tests.tactics.test_casters import THEM, game, play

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
