"""What the wind does to a vehicle under sail, and so how fast it can go on each heading."""

from msgspec.structs import replace

from wideturn.rules.driving.currents import feel_current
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
    """Whether only sails drive her and she faces the wind, on this heading or her own."""
    into_it = (facing or vehicle.facing).opposite is board.options.wind
    return into_it and vehicle.variant.sails_double and is_all_sail(vehicle)


def top_speed(board: Board, vehicle: Vehicle, facing: Facing | None = None) -> int:
    """Its maximum speed in this wind, on this heading or its own."""
    facing, current = facing or vehicle.facing, vehicle.current
    own = _own_speed(board, vehicle, facing)
    return max(own, vehicle.current_speed) if current and current.toward is facing else own


def _own_speed(board: Board, vehicle: Vehicle, facing: Facing) -> int:
    own, wind = vehicle.own_speed, board.options.wind
    if facing is wind:
        return own
    if not vehicle.variant.sails_double:
        return halve(own) if own and feels_wind(board, vehicle) else own
    rows_into_it = facing.opposite is wind and not is_all_sail(vehicle)
    return vehicle.ship_speed(sails=0 if rows_into_it else 1)


def lose_way(play: Play, vehicle: Vehicle) -> Vehicle:
    """At the start of its turn, its speed drops to its maximum."""
    vehicle = feel_current(play, vehicle)
    if vehicle.speed <= (most := top_speed(play.board, vehicle)):
        return vehicle
    if most < vehicle.top_speed:
        rule = Rule.CURRENT if vehicle.speed > vehicle.own_speed else Rule.WIND
        play.tell(LostWay(rule, vehicle.id, most))
    return play.change(vehicle, speed=most)


def taken_aback(board: Board, vehicle: Vehicle) -> Vehicle:
    """In irons, she loses a step's speed as her move begins."""
    if not (vehicle.speed and in_irons(board, vehicle)):
        return vehicle
    return replace(vehicle, speed=max(vehicle.speed - vehicle.variant.step, 0))
