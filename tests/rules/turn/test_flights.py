import pytest

from tests.rules.drawing import do, draw, take_turn
from wideturn.rules.collision.aftermath import settle
from wideturn.rules.combat.effects import end_effect
from wideturn.rules.engine.events import Tried
from wideturn.rules.engine.happenings import Fell, Floated
from wideturn.rules.engine.play import Play
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.effect import Effect
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.parts import WHOLE
from wideturn.rules.model.power import Power
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.turn.actions_left import in_words
from wideturn.rules.turn.acts.casting import Cast
from wideturn.rules.turn.acts.riding import Dismount
from wideturn.rules.turn.acts.walking import Walk

WINGS = {"fly": 60}
HIGH = WINGS | {"altitude": 30}


def cost(board, *to):
    return in_words(ActionsSpent(), board.thing("a"), Walk("a", *to).price(board, TurnState()))


@pytest.mark.parametrize(
    ("start", "to", "words"),
    [
        (0, (12, 0), "60 ft, move action"),
        (0, (12, 0, 10), "70 ft, 2 move actions"),
        (30, (12, 0, 0), "60 ft, move action"),
        (30, (0, 0, 50), "20 ft, move action"),
    ],
)
def test_a_climb_costs_its_height_and_a_dive_nothing(start, to, words):
    assert cost(draw("a", a=WINGS | {"altitude": start}), *to) == words


def test_what_is_below_her_is_not_in_her_way():
    walls = [{"from": [2, -40], "to": [2, 40]}]
    assert cost(draw("a", a=HIGH, walls=walls), 4, 0) == "20 ft, move action"
    assert cost(draw("a", a=WINGS, walls=walls), 4, 0) == "35 ft, move action"


def test_one_with_no_wings_cannot_climb():
    with pytest.raises(Refusal, match="cannot fly"):
        do(draw("a"), Walk("a", 1, 0, 10))


def test_she_lands_on_a_moving_deck_and_leaves_it_with_no_roll_and_is_left_behind():
    landed = do(draw("W W . a\nW W . .", W={"speed": 50}, a=HIGH), Walk("a", 1, 1))
    assert (landed["a"].aboard, landed["a"].altitude, landed.told(Tried)) == ("W", 0, [])
    up = do(landed.board, Walk("a", 1, 1, 20))
    assert (up["a"].aboard, up["a"].altitude, up.told(Tried)) == (None, 20, [])
    assert take_turn(up.board).at("a") == (1, 1)


def stun(board, id):
    stunning = Power(range=500, effect=Effect(name="Daze", conditions=(Condition.DAZED,)))
    return do(board, Cast("b", stunning, targets=(id,)), fall=[9, 9], check=[1])


def test_she_falls_when_she_cannot_act():
    done = stun(draw("a b", a=HIGH), "a")
    assert (done["a"].altitude, done["a"].hp, done["a"].prone) == (0, 41, True)


def test_one_who_stands_on_a_roof_stays_there():
    assert stun(draw("a b", a={"altitude": 30}), "a")["a"].altitude == 30


def test_she_floats_down_when_the_spell_ends():
    play = Play(draw("a", a={"altitude": 30, "effects": [{"name": "Fly", "fly": 60}]}))
    end_effect(play, play.board.thing("a"), WHOLE, "fly")
    settle(play)
    flyer = play.board.thing("a")
    assert (flyer.altitude, flyer.hp, type(play.events[-1])) == (0, 50, Floated)


def mounted():
    return draw("h h a b\nh h . .", h=HIGH | {"legs": 4}, a={"mount": "h"})


def test_a_flying_mount_carries_its_rider():
    done = do(mounted(), Walk("a", 9, 0, 50))
    assert (done.at("a"), done["a"].altitude, done["a"].mount) == ((9, 0), 50, "h")


def test_a_rider_falls_with_her_mount_or_off_it():
    both = stun(mounted(), "h")
    assert sorted((one.subject, one.feet) for one in both.told(Fell)) == [("a", 30), ("h", 30)]
    off = do(mounted(), Dismount("a"))
    assert ([one.feet for one in off.told(Fell)], off["a"].altitude) == ([30], 0)


@pytest.mark.parametrize(
    ("swim", "words"), [(0, "15 ft swimming, 2 move actions"), (20, "15 ft swimming, move action")]
)
def test_deep_water_takes_her_swim_speed_or_a_quarter_of_her_own(swim, words):
    assert cost(draw("a", a={"swim": swim}, terrain="water"), 3, 0) == words
