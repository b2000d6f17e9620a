import pytest

from tests.rules.drawing import DRIVER, draw, take_turn
from tests.rules.playing import Encounter
from wideturn.rules.engine.events import Attacked, Met
from wideturn.rules.engine.questions import Choice, Topic

SWORD = {"bonus": 30, "damage": "60"}
HULL, WHEELS, THE_DRIVER = "012"
HORSES = {"propulsion": ["pulled"], "team": [{"hp": 15}, {"hp": 15}]}


def charge(answer, wagon=(), guard=(), **order):
    guard = {"attacks": [SWORD], "cmd": 60, **dict(guard)}
    board = draw("o\nW\nW", W={"speed": 20, **dict(wagon)}, o=guard)
    return take_turn(board, choices={Topic.OPPORTUNITY: answer}, **order)


def test_she_strikes_before_the_overrun_and_only_once():
    turn = charge(HULL)
    assert [type(event) for event in turn.told(Attacked | Met)] == [Attacked, Met, Met]
    assert (turn["W"].hp, turn.at("W")) == (40, (0, -3))


def test_one_who_declines_is_not_asked_again_in_that_move():
    turn = charge("no")
    assert turn.offers.count(["no", HULL, WHEELS, THE_DRIVER]) == 1
    assert turn.told(Attacked) == []


@pytest.mark.parametrize(
    "figures",
    [
        {"guard": {"attacks": [SWORD | {"range": 100}]}},
        {"guard": {"conditions": ["flat_footed"]}},
        {"guard": {"conditions": ["stunned"]}},
        {"guard": {"side": "Party"}, "wagon": {"side": "party"}},
        {"wagon": {"driver": {"feats": ["improved_overrun"]}}},
        {"avoid": ["o"]},
    ],
)
def test_who_gets_none(figures):
    assert charge(HULL, **figures).told(Attacked) == []


def test_dropping_one_of_two_horses_stops_the_wagon_at_that_step():
    turn = charge("0", HORSES)
    assert [puller.hp for puller in turn["W"].team] == [-45, 15]
    assert (turn.at("W"), turn["W"].speed) == ((0, 0), 0)


def test_a_driver_who_is_struck_down_adds_nothing_more():
    turn = charge(THE_DRIVER, bull_rush=True)
    assert (turn[DRIVER].hp, turn["W"].driver) == (-10, None)
    assert [(met.maneuver, met.rolled.total) for met in turn.told(Met)] == [
        ("bull_rush", 11),
        ("overrun", 11),
    ]


def test_she_gets_one_a_round():
    class Eager(Encounter):
        def oracle(self, board, question):
            striking = isinstance(question, Choice) and question.topic is Topic.OPPORTUNITY
            return HULL if striking else super().oracle(board, question)

    guard = {"attacks": [SWORD | {"damage": "1"}], "cmd": 60, "conditions": ["entangled"]}
    cart = {"speed": 5, "facing": "west", "initiative": -1}
    game = Eager("o X X\nW . .\nW . .", W={"speed": 5}, X=cart, o=guard | {"reach": 10})
    assert len(game.drive().told(Attacked)) == 1
    assert game.game.clock.reacted == ("o",)
    game.edit("W", x=9)
    assert (game.drive().told(Attacked), game.contacts) == ([], [("o", "overrun")])
    assert game.game.clock.reacted == ()
