"""Quick answers to whether a vehicle can get somewhere at all. Each errs toward yes."""

import heapq

from wideturn.rules.driving.ground import is_wrong
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import FEET, Facing, Rect
from wideturn.rules.model.space import CLEARANCE, at_altitude, blocks, is_solid, is_target
from wideturn.rules.model.vehicle import Travels, Vehicle

_MOST_PLACES = 3000
"""A search that has not run out of places after so many is not in an enclosure."""


def _squares_between(one: Rect, other: Rect) -> int:
    across = max(one.x - other.x - other.width, other.x - one.x - one.width)
    down = max(one.y - other.y - other.height, other.y - one.y - one.height)
    return max(across, down) + 1


def fewest_rounds(vehicle: Vehicle, area: Rect) -> int:
    """In a straight line, with every check made, and with what a turn gains each round."""
    feet, speed, rounds = _squares_between(vehicle.rect, area) * FEET, vehicle.speed, 0
    while feet > 0:
        speed = min(speed + vehicle.thrust, vehicle.fastest)
        feet, rounds = feet - speed - max(vehicle.rig) * FEET, rounds + 1
    return rounds


def is_cut_off(board: Board, vehicle: Vehicle, area: Rect) -> bool:
    """Whether solid things or the wrong ground shut in the vehicle, or the area."""
    if vehicle.travels is Travels.AIR:
        return False
    side, (x, y, width, height) = min(vehicle.rig), area
    edge = [Rect(x + n, y + dy, 1, 1) for n in range(width) for dy in (0, height - 1)]
    edge += [Rect(x + dx, y + n, 1, 1) for n in range(height) for dx in (0, width - 1)]
    start = vehicle.rect._replace(width=side, height=side)
    return _is_shut_in(board, vehicle, [start], area) or _is_shut_in(
        board, vehicle, edge, vehicle.rect
    )


def _is_shut_in(board: Board, vehicle: Vehicle, starts: list[Rect], goal: Rect) -> bool:
    def can_step(place: Rect, dx: int, dy: int) -> bool:
        onto = place.moved(dx, dy)
        under = board.setting.terrain_at(Rect(*map(int, onto.centre)))
        if vehicle.altitude <= CLEARANCE and is_wrong(vehicle, under):
            return False
        near = (one for one in board.around(place.grown(1)) if is_solid(one) and is_target(one))
        seen = (one for one in near if not one.hidden and at_altitude(one, vehicle.altitude))
        return not any(blocks(one, place, dx, dy) for one in seen)

    reached = set(starts)
    queue = sorted((_squares_between(place, goal), place) for place in reached)
    while queue and len(reached) < _MOST_PLACES:
        _, place = heapq.heappop(queue)
        if place.overlaps(goal):
            return False
        for dx, dy in (facing.vector for facing in Facing):
            if (onto := place.moved(dx, dy)) not in reached and can_step(place, dx, dy):
                reached.add(onto)
                heapq.heappush(queue, (_squares_between(onto, goal), onto))
    return not queue
