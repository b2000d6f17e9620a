"""Which way a vehicle faces as it is put down: along the road, the street or the river."""

from msgspec.structs import replace

from wideturn.rules.driving.ground import is_wrong
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Facing, Rect
from wideturn.rules.model.objective import Arrive
from wideturn.rules.model.scene import Setting, Terrain
from wideturn.rules.model.space import in_plain_way, is_solid
from wideturn.rules.model.vehicle import Travels, Vehicle

_SIGHT = 16
"""The squares that are looked at each way. A long ship looks further."""
_CLEARLY = 8
"""One way must be so many squares longer than the other, or a lone tree would turn it."""
_PAVED = Terrain.ROAD, Terrain.COBBLES, Terrain.SAND, Terrain.PLANKS, Terrain.MUD, Terrain.INCLINE


def likely_facing(board: Board, vehicle: Vehicle, square: Rect) -> Facing:
    """North, where the ground gives no reason for another way."""
    if vehicle.travels is Travels.AIR:
        return Facing.NORTH
    sight = max(_SIGHT, vehicle.length)
    runs = _open_runs(board, vehicle, square, sight)
    across, down = (runs[way] + runs[way.opposite] for way in (Facing.EAST, Facing.NORTH))
    if abs(across - down) < _CLEARLY:
        at_a_crossing = _is_on_a_road(board.setting, square)
        return (at_a_crossing and _wanted(board, square, tuple(Facing), sight)) or Facing.NORTH
    usual = Facing.EAST if across > down else Facing.NORTH
    ways = usual, usual.opposite
    wanted = _wanted(board, square, ways, sight)
    # It is turned about only by a dead end that is near.
    return max(ways, key=lambda way: (way is wanted, min(runs[way], _CLEARLY)))


def _is_on_a_road(setting: Setting, square: Rect) -> bool:
    under = setting.terrain_at(square)
    return under in _PAVED and under is not setting.terrain


def _open_runs(board: Board, vehicle: Vehicle, square: Rect, sight: int) -> dict[Facing, int]:
    """The squares each way before a wall, the wrong ground, or the verge of its road."""
    near = square.grown(sight)
    ground = tuple(one for one in board.setting.ground if one.rect.overlaps(near))
    setting = replace(board.setting, ground=ground)
    on_a_road = _is_on_a_road(setting, square)

    def run(way: Facing) -> int:
        dx, dy = way.vector
        for steps in range(sight):
            last, there = (square.moved(dx * n, dy * n) for n in (steps, steps + 1))
            verge = on_a_road and not _is_on_a_road(setting, there)
            walled = in_plain_way(board, last.joined(there), 0, is_solid)
            if verge or walled or is_wrong(vehicle, setting.terrain_at(there)):
                return steps
        return sight

    return {way: run(way) for way in Facing}


def _wanted(board: Board, square: Rect, ways: tuple[Facing, ...], sight: int) -> Facing | None:
    """As the traffic beside it goes, or else toward the goal."""
    near = board.near(square.grown(2 * sight))
    traffic = (one for one in near if isinstance(one, Vehicle) and not one.hidden)
    if along := [one.facing for one in traffic if one.facing in ways]:
        return max(ways, key=along.count)
    race, goal = board.setting.race, board.setting.objective
    if race and race.rect.overlaps(square.grown(sight)):
        return race.facing
    if isinstance(goal, Arrive):
        x, y = goal.area.rect.moved(-square.x, -square.y).centre
        return max(ways, key=lambda way: x * way.vector[0] + y * way.vector[1])
    return None
