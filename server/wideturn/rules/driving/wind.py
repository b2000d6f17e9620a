"""What the wind does to a vehicle under sail."""

from msgspec.structs import replace

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import LostWay
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Facing, halve
from wideturn.rules.model.vehicle import Propulsion, Vehicle


def is_all_sail(vehicle: Vehicle) -> bool:
    return set(vehicle.propulsion) - {Propulsion.WATER_CURRENT} == {Propulsion.AIR_CURRENT}


def feels_wind(board: Board, vehicle: Vehicle) -> bool:
    if vehicle.variant.sails_double:
        return board.options.wind is not None and vehicle.moved_by(Propulsion.AIR_CURRENT)
    return board.options.wind is not None and is_all_sail(vehicle)


def in_irons(board: Board, vehicle: Vehicle, facing: Facing | None = None) -> bool:
    """On this heading, or on her own."""
    into_it = (facing or vehicle.facing).opposite is board.options.wind
    return into_it and vehicle.variant.sails_double and is_all_sail(vehicle)


def top_speed(board: Board, vehicle: Vehicle, facing: Facing | None = None) -> int:
    """On this heading, or on its own."""
    facing, wind = facing or vehicle.facing, board.options.wind
    if facing is wind:
        return vehicle.top_speed
    if not vehicle.variant.sails_double:
        return halve(vehicle.top_speed) if feels_wind(board, vehicle) else vehicle.top_speed
    rows_into_it = facing.opposite is wind and not is_all_sail(vehicle)
    return vehicle.ship_speed(sails=0 if rows_into_it else 1)


def lose_way(play: Play, vehicle: Vehicle) -> Vehicle:
    """At the start of its turn, its speed drops to its maximum."""
    if vehicle.speed <= (most := top_speed(play.board, vehicle)):
        return vehicle
    if most < vehicle.top_speed:
        play.tell(LostWay(Rule.WIND, vehicle.id, most))
    return play.change(vehicle, speed=most)


def taken_aback(board: Board, vehicle: Vehicle) -> Vehicle:
    """In irons, she loses a step's speed as her move begins."""
    if not (vehicle.speed and in_irons(board, vehicle)):
        return vehicle
    return replace(vehicle, speed=max(vehicle.speed - vehicle.variant.step, 0))
