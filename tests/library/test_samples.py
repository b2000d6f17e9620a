import pytest
from msgspec.structs import replace

from wideturn.library.samples import SAMPLES, chariot_race
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.game import new_game
from wideturn.rules.turn.initiative import turn_of
from wideturn.simulation import play_out
from wideturn.tactics.driver import Driver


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


def test_no_racer_slows_on_the_grid_or_is_stuck_at_the_first_bend():
    race = chariot_race()
    game = new_game(
        replace(race, creatures=tuple(replace(one, driving=19) for one in race.creatures))
    )
    for played in play_out(game, "0"):
        if played.game.clock.round == 4:
            break
        assert min(one.speed for one in played.game.board.every(Vehicle)) > 20
    assert max(one.y for one in played.game.board.every(Vehicle)) < 10


def test_a_racer_does_not_brake_for_where_her_rivals_might_be_next_round():
    board = new_game(chariot_race()).board
    places = {"red": (20, 10), "blue": (22, 12), "green": (15, 14), "gold": (16, 16)}
    for id, (x, y) in places.items():
        board.put(replace(board.thing(id), x=x, y=y))
    assert Driver("green").choose(board).speed >= 45
