"""Which ground costs double, and which stops a vehicle."""

import re
from collections.abc import Iterable
from itertools import groupby

from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.scene import Patch, Setting, Terrain
from wideturn.rules.model.space import CLEARANCE, hazards_in
from wideturn.rules.model.vehicle import Travels, Vehicle

_NOT_LAND = (Terrain.WATER, Terrain.SHALLOWS, Terrain.PAPER, Terrain.SKY)


def difficult_ground(patches: Iterable[Patch], within: Rect) -> tuple[Rect, ...]:
    """Only the top patch counts, so planks laid over mud make a bridge."""
    return _showing([(patch.rect, patch.costs_double) for patch in patches], within)


def slow_ground(
    board: Board, within: Rect, altitude: int, deck: Vehicle | None = None
) -> tuple[Rect, ...]:
    """Difficult patches, and the difficult hazards that can be seen."""
    slow: list[Rect] = []
    if board.setting.has_slow_ground and not deck and altitude <= CLEARANCE:
        slow += difficult_ground(board.setting.ground, within)
    for one in hazards_in(board, within, altitude, deck):
        if one.hazard and one.hazard.difficult and not one.hidden:
            slow += one.blocks
    return tuple(slow)


def is_wrong(vehicle: Vehicle, terrain: Terrain) -> bool:
    return _bars(vehicle.travels, terrain)


def _bars(travels: Travels, terrain: Terrain) -> bool:
    if travels is Travels.WATER:
        return terrain not in _NOT_LAND
    return travels is Travels.LAND and terrain is Terrain.WATER


def wrong_ground(setting: Setting, vehicle: Vehicle, within: Rect) -> tuple[Rect, ...]:
    """Land for a boat, deep water for a land vehicle. None for one that is on it already."""
    if not any(is_wrong(vehicle, terrain) for terrain in setting.terrains):
        return ()
    layers = _layers(setting, vehicle.travels, within.joined(vehicle.rect))
    wrong = _showing(layers, within) if vehicle.altitude <= CLEARANCE else ()
    return () if wrong and _showing(layers, vehicle.rect) else wrong


def barred_ground(setting: Setting, travels: Travels, within: Rect) -> tuple[Rect, ...]:
    """The wrong ground for all that travel so."""
    return _showing(_layers(setting, travels, within), within)


def _layers(setting: Setting, travels: Travels, within: Rect) -> list[tuple[Rect, bool]]:
    layers = [(within, _bars(travels, setting.terrain))]
    if setting.map and setting.map.image:
        layers.append((setting.map.rect, False))
    return layers + [(patch.rect, _bars(travels, patch.kind)) for patch in setting.ground]


def _showing(layers: list[tuple[Rect, bool]], within: Rect) -> tuple[Rect, ...]:
    """The squares whose top layer is marked."""
    if not within.overlaps_any([rect for rect, marked in layers if marked]):
        return ()
    rows = [0] * within.height  # A bit for each square.
    for rect, marked in layers:
        if not within.overlaps(rect):
            continue
        x, y, width, height = rect.moved(-within.x, -within.y)
        squares = (1 << min(x + width, within.width)) - (1 << max(x, 0))
        painted = squares if marked else 0
        for row in range(max(y, 0), min(y + height, within.height)):
            rows[row] = rows[row] & ~squares | painted
    blocks, y = [], within.y
    for squares, alike in groupby(rows):
        height = len(list(alike))
        for run in re.finditer("1+", f"{squares:b}"[::-1]):
            blocks.append(Rect(within.x + run.start(), y, len(run[0]), height))
        y += height
    return tuple(blocks)
