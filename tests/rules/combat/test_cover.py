"""Solid objects and thin walls between an attacker and her target."""

import pytest

from tests.rules.drawing import do, draw
from wideturn.rules.combat.attacks import cover_of
from wideturn.rules.engine.events import Attacked
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.obstacle import Object
from wideturn.rules.turn.acts.attacking import Strike

BOW = Attack(bonus=0, damage="5", range=30)


def wall(*ends):
    return {"id": str(ends), "from": ends[:2], "to": ends[2:]}


@pytest.mark.parametrize(
    ("picture", "walls", "found"),
    [
        ("a . b", [], None),
        ("a * b", [], None),
        ("a . b\n# # #", [], None),
        ("a # b", [], "some"),
        (". # .\na # b\n. # .", [], "all"),
        (". # .\na # b\n. % .", [], "all"),
        ("a . . .\n. . # .\n. . . b", [], "some"),
        ("a . b", [wall(1, -1, 1, 2)], "all"),
        ("a b", [wall(1, 0, 1, 1)], "all"),
        ("a . b", [wall(1.5, -2, 1.5, 0.5), wall(1.5, 0.5, 1.5, 3)], "all"),
        ("a . b", [wall(0, 1, 3, 1)], None),
        ("a . . b", [wall(2.9, -1, 2.9, 0.5)], "some"),
    ],
)
def test_what_is_in_the_way(picture, walls, found):
    board = draw(picture, walls=walls)
    cover = cover_of(board, board.thing("a"), board.thing("b"))
    assert (cover and ("all" if cover.total else "some")) == found


def test_no_line_slips_between_the_sections_of_a_wall():
    board = draw(". . .\na . b")
    for y in range(-1, 4):
        board.put(Object(id=f"section {y}", x=1, y=y, hp=9, solid=True))
    assert cover_of(board, board.thing("a"), board.thing("b")).total


def test_a_blocked_shot_needs_the_gm_and_a_wall_takes_the_place_of_a_decks_cover():
    board = draw(". # .\na # W\n. # W")
    with pytest.raises(Refusal, match="# is in the way"):
        do(board, Strike("a", "W's driver", BOW))
    turn = do(board, Strike("a", "W's driver", BOW, allowed=True))
    assert turn.told(Attacked)[0].rolled.check.against == (("AC", 10), ("Cover: #", 4))


def test_a_hidden_wall_gives_nothing_away():
    assert (
        do(draw(". # .\na # b\n. # .", **{"#": {"hidden": True}}), Strike("a", "b", BOW))["b"].hp
        == 45
    )
