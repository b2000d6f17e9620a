"""Keeping each boat's current that of the water under it."""

from msgspec.structs import replace

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import LostWay
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.vehicle import Vehicle


def feel_current(play: Play, vehicle: Vehicle) -> Vehicle:
    """It slows to what its new water allows. A move keeps the current that it began in."""
    current = play.board.setting.current_under(vehicle)
    if current == vehicle.current:
        return vehicle
    speed = min(vehicle.speed, replace(vehicle, current=current).top_speed)
    if speed < vehicle.speed:
        play.tell(LostWay(Rule.CURRENT, vehicle.id, speed))
    return play.change(vehicle, current=current, speed=speed)


def keep_currents(play: Play, before: Board) -> None:
    """After an edit, which may have moved a boat or painted under it."""
    board = play.board
    repainted = board.setting.ground is not before.setting.ground
    for id in list(board.things if repainted else play.originals):
        now, was = board.things.get(id), before.things.get(id)
        if isinstance(now, Vehicle) and (
            repainted or not isinstance(was, Vehicle) or _lie(was) != _lie(now)
        ):
            feel_current(play, now)


def _lie(vehicle: Vehicle) -> object:
    return vehicle.rect, vehicle.facing, vehicle.travels, vehicle.berth, vehicle.current
