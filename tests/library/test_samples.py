import pytest

from wideturn.library.samples import SAMPLES, chariot_race
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.game import new_game
from wideturn.rules.turn.initiative import turn_of


@pytest.mark.parametrize("name", SAMPLES)
def test_everyone_aboard_has_a_turn_and_her_vehicles_side(name):
    board = new_game(SAMPLES[name]()).board
    for rider in (one for one in board.every(Creature) if one.aboard):
        assert turn_of(board, rider.id)
        assert rider.rect.overlaps(board.carrier(rider).hull)
        assert rider.is_ally_of(board.carrier(rider))


def test_a_rival_racer_is_no_ally():
    first, *rivals = new_game(chariot_race()).board.every(Vehicle)
    assert [first.is_foe_of(rival) for rival in rivals] == [True] * 3
