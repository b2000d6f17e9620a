"""A driver's choices say what sets them apart."""

import pytest

from tests.table.test_hints import TEAM


def cards(night):
    return {card["action"]: card for card in night.gm.prompt["hand"]["cards"]}


@pytest.mark.parametrize(("wide", "kind"), [(True, "wide turn"), (False, "standard turn")])
def test_the_card_and_the_log_name_the_kind_of_turn(table, wide, kind):
    night = table("W\nW", W={"speed": 10}, options={"wide_turns": wide})
    assert cards(night)["turn"]["gist"] == kind
    night.gm.drive("turn", verdict=True)
    night.gm.answer({"steps": ["turn_left"]})
    assert any(f"makes a {kind} to the left" in line for line in night.gm.log)


def test_the_cards_say_what_makes_a_check_harder(table):
    night = table("W\nW", W={"speed": 60, "acceleration": 20, "crew": 3, "crew_needed": 4})
    assert night.gm.prompt["hand"]["troubles"] == ["Short of crew +10 DC"]
    hindered = {name: card.get("hindrance") for name, card in cards(night).items()}
    assert {name: why for name, why in hindered.items() if why} == {"turn": "fast: +10 DC"}


def test_a_balk_says_what_each_choice_does_and_which_cannot_work(table):
    night = table("#\n.\nW\nW", W={"speed": 20, **TEAM, "driver": {"driving": 5}})
    night.gm.drive("keep_going", hold_course=True)
    prompt = night.gm.prompt
    assert [*prompt["effects"]] == [value for value, _ in prompt["options"]]
    assert "Stops short of it, and nobody is thrown" in prompt["effects"].values()
    assert prompt["hopeless"] == ["force"]


def test_a_tap_beside_a_plain_turn_takes_it_and_a_second_tap_weaves_there(table):
    night = table("W\nW", W={"speed": 50})
    night.gm.drive("turn", verdict=True)
    x, y, *_ = night.gm.sketch(side="left", at=4)["trail"][-1]
    plain = night.gm.sketch(to=[x + 1, y + 1])["steps"]
    assert set(plain) == {"straight", "turn_left"}
    exact = night.gm.sketch(steps=plain, to=[x + 1, y + 1])
    assert [*exact["trail"][-1][:2]] == [x + 1, y + 1]


def test_a_tap_next_to_a_clear_path_takes_it_and_a_second_tap_rams(table):
    night = table("C C\n. .\nW .\nW .", W={"speed": 20, "initiative": 20})
    night.gm.drive("keep_going", verdict=True)
    clear = night.gm.sketch(to=[0, -2])
    assert not clear["targets"]
    assert night.gm.sketch(steps=clear["steps"], to=[0, -2])["targets"]


def test_a_team_that_is_past_it_balks_at_the_swerve(table):
    night = table("W .\nW C\nW C", W={"speed": 10, "initiative": 20, **TEAM})
    night.gm.drive("keep_going", verdict=True)
    night.gm.do("answer", value={"steps": ["right"]})
    assert "swerving right would sideswipe" in str(night.gm.prompt)
    assert "Stops beside it, and nobody is thrown" in night.gm.prompt["effects"].values()


def test_the_dying_are_not_listed_with_their_group(table):
    goblin = {"initiative": 9, "group": "Goblins"}
    night = table("a b c", a=goblin, b=goblin, c=goblin)
    night.gm.edit("a", hp=-1)
    assert [turn["members"] for turn in night.gm.view["order"]] == [["b", "c"]]
