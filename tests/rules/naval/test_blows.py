"""Ramming, shearing, broadsides and catapults."""

import pytest
from msgspec.structs import replace

from tests.rules.naval.sea import BALLISTAE, Sea, ship
from wideturn.library.armament import room_for
from wideturn.library.ships import build_ship
from wideturn.rules.collision.resting import Rest
from wideturn.rules.engine.events import Attacked, Met
from wideturn.rules.model.parts import PartName
from wideturn.rules.model.siege import Engine, Side
from wideturn.rules.turn.acts.seafaring import AidPilot, LayAndFire
from wideturn.rules.turn.acts.ships import Fire
from wideturn.rules.turn.offers import offers


def abeam(**fields):
    """A has a run of one square at the side of B, whose CMD is 28."""
    return Sea(ship("A", 1, 2, speed=60, **fields), ship("B", 0, 0, facing="east"))


@pytest.mark.parametrize(
    ("die", "dealt", "taken", "stopped"),
    [(9, 0, 0, False), (10, 35, 15, False), (15, 75, 15, False), (20, 75, 15, True)],
)
def test_a_ram_is_rolled_and_stops_the_rammer(die, dealt, taken, stopped):
    sea = abeam().drive("keep_going", 10, die, 40, keep_turn=True)
    assert (1620 - sea["B"].hp, 1620 - sea["A"].hp) == (dealt, taken)
    assert (sea.at("A"), sea["A"].speed, sea["a"].hp) == ((6, 6), 0, 20)
    assert (sea["B"].speed == 0, sea["A"].lashed_to == ("B",)) == (stopped, stopped)


def test_a_fitted_ram_adds_its_dice_and_spares_her():
    sea = abeam(ram=True).drive("keep_going", 10, 15, 40, 9, keep_turn=True)
    assert (1620 - sea["B"].hp, sea["A"].hp) == (84, 1620)


def test_a_collision_with_no_run_takes_no_roll():
    sea = Sea(ship("A", 1, 1), ship("B", 0, 0, facing="east")).drive("keep_going", 10, 40)
    assert [(met.target, met.rolled) for met in sea.told(Met)] == [("B", None)]
    assert (sea["B"].hp, sea.at("A")) == (1585, (6, 6))


def test_a_wide_turn_into_a_ship_comes_to_rest_on_sea_squares():
    sea = Sea(ship("A", 0, 0), ship("B", -2, -3, "rowboat", speed=0, hp=60), wide_turns=True)
    sea.steps = ["turn_left"]
    rest = next(one for one in sea.drive("turn", 20, 8).asked if isinstance(one, Rest))
    assert {(x % 6, y % 6) for x, y, _ in rest.places} == {(0, 0)}
    assert not sea["A"].rect.overlaps(sea["B"].rect)


@pytest.mark.parametrize(
    ("speed", "mode", "shorn"), [(90, 1, True), (60, 1, False), (90, 0, False)]
)
def test_shearing_takes_the_whole_length_of_a_ship_under_oars(speed, mode, shorn):
    sea = Sea(ship("A", 1, 3, speed=speed), ship("B", 0, 0, "longship", mode))
    sea.drive("keep_going", 10, 15, keep_turn=True)
    assert sea["B"].parts.oars.hp == (200 if shorn else 400)
    assert ("propulsion_broken" in sea["B"].conditions) is shorn


@pytest.mark.parametrize(
    ("dice", "lost", "broken"), [((5,), 35, 0), ((19, 10), 49, 0), ((1,), 0, 1)]
)
def test_a_broadside_is_one_roll_and_its_critical_or_mishap_one_engines(dice, lost, broken):
    sea = Sea(ship("A", 0, 0, banks=[BALLISTAE]), ship("B", 3, 0)).do(Fire("A", 0, "B"), *dice)
    assert (1620 - sea["B"].hp, sea["A"].banks[0].broken) == (lost, broken)
    assert len(sea.told(Attacked)) == 1


def test_a_bank_can_fire_engine_by_engine():
    sea = Sea(ship("A", 0, 0, banks=[BALLISTAE]), ship("B", 3, 0))
    assert len(sea.do(Fire("A", 0, "B", singly=True)).told(Attacked)) == 3


def test_a_gunner_fires_on_her_own_turn():
    gunner = {"id": "g", "aboard": "A", "initiative": 19}
    sea = Sea(ship("A", 0, 0, banks=[BALLISTAE | {"gunner": "g"}]), ship("B", 3, 0), hands=[gunner])
    assert Fire("A", 0, "B").why_not(sea.board, sea.game.clock) == "Left to g"
    assert sea.drive().turn == "g"
    offered = [type(one.deed) for one in offers(sea.board, sea.game.clock, sea["g"])]
    assert offered == [LayAndFire, AidPilot]
    sea.do(LayAndFire("g", 0, "B", PartName.PROPULSION))
    assert (sea["B"].parts.propulsion.hp, sea.left("g")[0]) == (320, False)


CATAPULT = {"kind": "light_catapult", "side": "fore", "bonus": 5}


@pytest.mark.parametrize(
    ("dice", "lost", "correction"),
    [((10, 15), 10, 10), ((9, 3, 1, 15), 10, 2), ((9, 5, 4), 0, 2), ((20, 10, 30), 25, 10)],
)
def test_a_catapult_aims_at_a_square_and_hurts_what_it_lands_on(dice, lost, correction):
    sea = Sea(ship("A", 0, 0, banks=[CATAPULT]), ship("B", 4, 0)).do(Fire("A", 0, "B"), *dice)
    assert (1620 - sea["B"].hp, sea["A"].banks[0].correction) == (lost, correction)


def test_a_catapult_has_a_least_range_and_a_blind_side_under_either_rules():
    for rules in ("naval", "vehicles"):
        ships = (
            ship("A", 0, 0, banks=[CATAPULT]),
            ship("B", 1, 0),
            ship("C", 0, 6),
            ship("D", -4, 0),
        )
        sea = Sea(*ships).play_by(rules)
        reasons = [Fire("A", 0, id).why_not(sea.board, sea.game.clock) for id in "BCD"]
        assert reasons == ["B is too near: it needs 50 ft", "C is outside its arc", None]


def test_catapults_go_where_the_stat_block_has_castles():
    light, standard = Engine.LIGHT_CATAPULT, Engine.STANDARD_CATAPULT
    sailer, galley = build_ship("sailing_ship"), build_ship("galley")
    assert [room_for(sailer, light, side) for side in Side] == [0, 0, 2, 2, 0]
    assert [room_for(build_ship("junk"), standard, side) for side in Side] == [2, 2, 0, 1, 0]
    assert [
        room_for(one, light, Side.AMIDSHIPS) for one in (galley, replace(galley, ram=True))
    ] == [0, 1]
