from functools import partial

import pytest

from tests.rules.drawing import DRIVER
from tests.rules.playing import Encounter, initiatives, rider
from wideturn.rules.engine.events import Hurt
from wideturn.rules.model.fields import Refusal
from wideturn.rules.turn.amending import alter, remove, righted
from wideturn.rules.turn.deeds import EndTurn

GLIDER = {"travels": "air", "altitude": 60, "max_speed": 80}


@pytest.mark.parametrize("hp", [-1, -10])
def test_a_dying_or_dead_driver_leaves_the_seat_empty(hp):
    game = Encounter(**initiatives(W=7)).edit(DRIVER, hp=hp)
    assert (game["W"].driver, game["W"].initiative, game[DRIVER].aboard) == (None, 7, "W")
    with pytest.raises(Refusal, match="no state to drive"):
        game.edit("W", driver=DRIVER)


def test_a_rider_of_a_destroyed_vehicle_is_off_it_and_can_be_run_over():
    game = Encounter("X\nW\nW", W={"speed": 5, "initiative": 9}).edit("X", hp=-50)
    assert game["X's driver"].aboard is None
    assert game.drive().contacts == [("X's driver", "avoided")]


def test_nobody_is_aboard_a_boat_that_has_sunk():
    game = Encounter(W={"travels": "water", "hp": 0, "sinks_in": 1}).do(EndTurn())
    assert (game["W"].state, game[DRIVER].aboard, game.turn) == ("destroyed", None, DRIVER)


def test_those_aboard_a_flyer_that_is_destroyed_fall():
    game = Encounter(W=GLIDER).edit("W", hp=-50)
    assert str(game.told(Hurt)[-1].dice) == "6d6"


@pytest.mark.parametrize(("die", "altitude"), [(15, 60), (14, 20)])
def test_an_overturned_flyer_falls_unless_its_driver_makes_dc_25(die, altitude):
    game = Encounter(W=GLIDER).edit("W", die, conditions=["prone"]).do(EndTurn())
    assert game["W"].altitude == altitude
    game.amend(partial(alter, before=game["W"], after=righted(game["W"])))
    assert game.do(EndTurn())["W"].altitude == altitude


def test_a_shorter_wagon_keeps_its_rider_on_the_hull():
    game = Encounter("W W\nW W\nW W", creatures=[rider(y=2)]).edit("W", length=2)
    assert (game.at("r"), game["r"].aboard) == ((1, 1), "W")


def test_those_aboard_a_vehicle_that_is_removed_stay_behind():
    game = Encounter(creatures=[rider()])
    game.amend(partial(remove, thing=game["W"]))
    assert ({one.aboard for one in game.board.things.values()}, game.turn) == ({None}, DRIVER)


def test_a_condition_that_the_gm_switches_sets_its_parts_hit_points():
    game = Encounter(W={"parts": {"device": {"max_hp": 10}}})
    switched = (["device_broken"], ["device_destroyed"], [])
    assert [game.edit("W", conditions=on)["W"].parts.device.hp for on in switched] == [4, 0, 10]


def test_a_vehicle_and_its_driver_share_a_side_and_an_initiative():
    game = Encounter().edit("W", side="Bandits").edit(DRIVER, initiative=12)
    assert (game[DRIVER].side, game["W"].initiative) == ("Bandits", 12)
