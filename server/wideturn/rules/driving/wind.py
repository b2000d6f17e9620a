"""What the wind does to a vehicle that nothing else drives."""

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import LostWay
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Facing, halve
from wideturn.rules.model.vehicle import Propulsion, Vehicle


def feels_wind(board: Board, vehicle: Vehicle) -> bool:
    driven_by = set(vehicle.propulsion) - {Propulsion.WATER_CURRENT}
    return board.options.wind is not None and driven_by == {Propulsion.AIR_CURRENT}


def top_speed(board: Board, vehicle: Vehicle, facing: Facing | None = None) -> int:
    """On this heading, or on its own."""
    if (facing or vehicle.facing) is board.options.wind or not feels_wind(board, vehicle):
        return vehicle.top_speed
    return halve(vehicle.top_speed)


def lose_way(play: Play, vehicle: Vehicle) -> Vehicle:
    """At the start of its turn, its speed drops to its maximum."""
    if vehicle.speed <= (most := top_speed(play.board, vehicle)):
        return vehicle
    if most < vehicle.top_speed:
        play.tell(LostWay(Rule.WIND, vehicle.id, most))
    return play.change(vehicle, speed=most)
