import pytest

from tests.rules.drawing import DRIVER, do, draw, take_turn
from tests.rules.playing import Encounter, rider
from wideturn.rules.engine.events import Tried
from wideturn.rules.engine.happenings import SatOut
from wideturn.rules.model.fields import Refusal
from wideturn.rules.turn.acts.reins import BreakHold, Seize, TakeReins
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.deeds import EndTurn, GiveTurn

TAKE, SEIZE = TakeReins("r", 5), Seize("r", 7)


def test_a_handover_needs_no_check_and_moves_the_initiative_and_the_side():
    turn = do(draw(creatures=[rider(initiative=7, side="Party")]), TAKE)
    wagon = turn["W"]
    assert (wagon.driver, wagon.initiative, wagon.side, turn.asked) == ("r", 7, "Party", [])


@pytest.mark.parametrize(("die", "driver"), [(15, "r"), (14, None)])
def test_taking_loose_reins_needs_a_driving_check(die, driver):
    board = draw(W={"driver": None}, creatures=[rider()])
    assert do(board, TAKE, check=[die])["W"].driver == driver


def test_out_of_combat_she_takes_10_for_it():
    turn = do(draw(W={"driver": None}, creatures=[rider()], options={"in_combat": False}), TAKE)
    assert (turn["W"].driver, turn.asked) == ("r", [])


def test_the_driver_feats_are_those_that_she_states_for_this_vehicle():
    board = draw(creatures=[rider(feats=["skilled_driver", "improved_overrun"])])
    assert do(board, TAKE)["r"].feats == ("improved_overrun",)


def test_a_runaway_cannot_be_driven_until_it_stops():
    board = draw("#\nW\nW", W={"speed": 30, "runaway": True})
    with pytest.raises(Refusal, match="out of control"):
        take_turn(board)
    crashed = take_turn(board, "uncontrolled").board
    crashed.remove("#")
    assert take_turn(take_turn(crashed, "accelerate").board)["W"].speed == 25


def rolling(**figures):
    """It never slows. The rider comes after the driver, unless she is told otherwise."""
    wagon = {"speed": 5, "initiative": 9, "propulsion": ["magic"]}
    return Encounter(W=wagon, creatures=[rider(**{"initiative": 5, "cmb": 2} | figures)])


def test_the_vehicle_sits_out_her_first_turn_after_taking_over():
    game = rolling().do(EndTurn()).do(TAKE)
    assert game.turns(3) == f"W, {DRIVER}, W"
    with pytest.raises(Refusal, match="had its move"):
        game.drive()
    assert (game.turns(3), game["W"].y) == (f"W, {DRIVER}, W", -1)
    assert game.drive()["W"].y == -2


def test_the_rest_of_her_turn_is_not_that_first_one():
    game = rolling(initiative=20).do(TAKE).do(GiveTurn(DRIVER))
    assert game.turns(3) == f"{DRIVER}, W, W"
    assert (game.game.clock.round, game.happenings[-1]) == (2, SatOut)


def test_a_driver_who_hands_over_on_her_turn_keeps_that_turn():
    game = rolling().do(TAKE)
    assert (game.turns(4), game["W"].y) == (f"{DRIVER}, W, {DRIVER}, W", 0)
    assert game.drive()["W"].y == -1


def test_with_its_new_driver_gone_it_rolls_on():
    game = rolling(initiative=20).do(TAKE).edit("r", hp=-1)
    assert game.turns(2) == f"{DRIVER}, {DRIVER}"
    assert game["W"].y == -1


def test_seizing_takes_a_grapple_and_on_a_later_turn_a_pin_at_5_more():
    game = rolling(initiative=20).do(SEIZE, 8)
    assert (game["W"].grappler, game["W"].driver, game.left("r")[0]) == ("r", DRIVER, False)
    with pytest.raises(Refusal, match="later turn"):
        game.do(SEIZE)
    seat = game.do(EndTurn()).drive().at(DRIVER)
    game.do(SEIZE, 3)
    assert game.told(Tried)[0].rolled.total == 10
    assert (game["W"].driver, game["r"].driving, game.at("r")) == ("r", 7, seat)
    assert game.at(DRIVER) != seat
    assert game[DRIVER].rect.overlaps(game["W"].hull)


@pytest.mark.parametrize(("tactic", "hers"), [({"kind": "halt"}, "attack"), (None, None)])
@pytest.mark.parametrize(
    "lose",
    [
        lambda game: game.do(SEIZE, 8).do(SEIZE, 3),
        lambda game: game.do(TAKE),
        lambda game: game.do(Walk(DRIVER, 2, 1)),
        lambda game: game.edit(DRIVER, hp=-1),
        lambda game: game.edit("W", hp=-999),
        lambda game: game.edit("W", driver=None),
    ],
    ids=["pinned", "relieved", "off", "down", "destroyed", "replaced"],
)
def test_a_driver_whom_a_tactic_played_plays_on_without_the_reins(lose, tactic, hers):
    game = Encounter(W={"initiative": 9, "tactic": tactic}, creatures=[rider(initiative=5, cmb=2)])
    lose(game)
    assert (game["W"].driver != DRIVER, game[DRIVER].tactic) == (True, hers)


def test_a_failed_grapple_or_pin_leaves_no_hold():
    assert rolling().do(SEIZE, 7)["W"].grappler is None
    wagon = rolling().do(SEIZE, 8).do(SEIZE, 2)["W"]
    assert (wagon.grappler, wagon.driver) == (None, DRIVER)


@pytest.mark.parametrize(("die", "holder"), [(9, "r"), (10, None)])
def test_the_driver_can_break_the_hold(die, holder):
    game = rolling().do(SEIZE, 8).do(BreakHold(DRIVER), die)
    assert (game["W"].grappler, game.left(DRIVER)[0]) == (holder, False)


def test_leaving_the_vehicle_lets_go():
    game = rolling().do(SEIZE, 8).do(Walk("r", 2, 1))
    with pytest.raises(Refusal, match="Nobody has hold"):
        game.do(BreakHold(DRIVER))


@pytest.mark.parametrize(
    ("wagon", "figures", "named"),
    [
        ({}, {"aboard": None}, "must be aboard"),
        ({}, {"y": 2}, "out of reach. Get within reach first"),
        ({}, {"size": "huge"}, "too large"),
        ({}, {"conditions": ["stunned"]}, "cannot act"),
        ({"driver": None}, {}, "Nobody is driving"),
    ],
)
def test_who_cannot_seize(wagon, figures, named):
    with pytest.raises(Refusal, match=named):
        do(draw("W W\nW W\nW W", W=wagon, creatures=[rider(**figures)]), SEIZE)
