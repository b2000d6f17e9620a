"""Where the party stands as a scene opens: together, on free ground that suits each piece."""

import math
from collections.abc import Container, Iterator
from functools import cache
from itertools import product

from msgspec.structs import replace

from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import Facing, Pose, Rect
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Terrain
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.table.commands.designs import cruising_altitude
from wideturn.table.commands.kits import Kit, alike, moved

_SEARCH = 30
"""Squares each way from where the party is expected."""
_WET = (Terrain.WATER, Terrain.SHALLOWS)
_NO_FOOTING = (*_WET, Terrain.SKY)


@cache
def _outwards() -> list[tuple[int, int]]:
    steps = range(-_SEARCH, _SEARCH + 1)
    return sorted(product(steps, steps), key=lambda step: math.hypot(*step))


class Arrival:
    """Put each kit on the board before asking for the next one's place."""

    def __init__(self, board: Board) -> None:
        self._board = board
        hosts: list[Vehicle | Creature] = [*board.every(Vehicle), *board.every(Creature)]
        host = next((one for one in hosts if not (one.npc or board.hides(one))), None)
        self._travels = host.travels if isinstance(host, Vehicle) else None
        self._facing = host.facing if isinstance(host, Vehicle) else Facing.EAST
        self._altitude = host.altitude if host else 0
        self._x, self._y = map(int, host.rect.centre if host else _middle(board))
        self._searches: dict[object, Iterator[tuple[int, int]]] = {}
        self._ground: dict[tuple[int, int], Terrain] = {}
        area = Rect(self._x, self._y).grown(2 * _SEARCH)
        for patch in board.setting.ground:
            self._ground.update(dict.fromkeys(_squares(patch.rect, area), patch.kind))

    def unload(self, kit: Kit, staying: Container[str]) -> list[Kit]:
        """From a vehicle that is of no use here, all travel on but a driver who is `staying`."""
        own, load = kit.thing, kit.aboard or ()
        if not (isinstance(own, Vehicle) and self._is_stranded(own)):
            return [kit]
        stays = own.driver if own.driver in staying else None
        people = [one for one in load if isinstance(one, Creature) and one.id != stays]
        off = [replace(one, aboard=None) for one in people]
        riders = {one.mount: (one,) for one in off if one.mount}
        left = Kit(replace(own, driver=stays), tuple(one for one in load if one not in people))
        return [left, *(Kit(one, riders.get(one.id)) for one in off if not one.mount)]

    def _is_stranded(self, vehicle: Vehicle) -> bool:
        """The scene has its own vehicle for the party, and that goes where this one cannot."""
        return self._travels not in (None, vehicle.travels)

    def place(self, kit: Kit) -> Kit:
        own = kit.thing
        if isinstance(own, Vehicle):
            altitude = cruising_altitude(own, self._board.setting)
            own = replace(own, altitude=altitude and (self._altitude or altitude))
            kit = moved(replace(kit, thing=own), Pose(0, 0, self._facing))
        else:
            kit = alike(kit, altitude=0)
        # People ride along if they can, and animals only if they must.
        aboard = self._on_deck(own) if isinstance(own, Creature) else None
        if aboard and aboard.legs <= 2:
            return alike(kit, x=aboard.x, y=aboard.y, aboard=aboard.aboard)
        _, _, width, height = kit.thing.rect
        travels = own.travels if isinstance(own, Vehicle) else Travels.LAND
        # A vehicle gets a square all round, to move off.
        found = self._next_free(width, height, travels, margin=int(isinstance(own, Vehicle)))
        if aboard and not found:
            return alike(kit, x=aboard.x, y=aboard.y, aboard=aboard.aboard)
        if not found and isinstance(own, Vehicle) and self._is_stranded(own):
            found = self._beyond_everything()
        found = found or self._next_free(width, height, Travels.AIR, 0) or self._beyond_everything()
        return moved(kit, Pose(found.x, found.y, self._facing))

    def _next_free(self, width: int, height: int, travels: Travels, margin: int) -> Rect | None:
        """The board only fills up, so a search goes on where the last one like it stopped."""
        x, y = self._x - width // 2, self._y - height // 2
        steps = self._searches.setdefault((width, height, travels, margin), iter(_outwards()))
        places = (Rect(x + dx, y + dy, width, height) for dx, dy in steps)
        suited = (place for place in places if self._suits(travels, place))
        return next((place for place in suited if self._is_free(place.grown(margin))), None)

    def _suits(self, travels: Travels, place: Rect) -> bool:
        x, y, width, height = place
        corners = product((x, x + width - 1), (y, y + height - 1))
        under = (self._ground.get(square, self._board.setting.terrain) for square in corners)
        if travels is Travels.WATER:
            return all(terrain in _WET for terrain in under)
        return travels is Travels.AIR or not any(terrain in _NO_FOOTING for terrain in under)

    def _is_free(self, place: Rect) -> bool:
        near = self._board.around(place)
        return all(isinstance(thing, Wall) and not thing.crosses(place) for thing in near)

    def _on_deck(self, creature: Creature) -> Creature | None:
        board = self._board
        for deck in board.every(Vehicle):
            if deck.npc or deck.hidden or deck.destroyed or deck.is_foe_of(creature):
                continue
            riders = board.aboard(deck)
            for x, y in _squares(deck.hull, deck.hull):
                place = creature.rect._replace(x=x, y=y)
                if deck.hull.contains(place) and not any(r.rect.overlaps(place) for r in riders):
                    return replace(creature, x=x, y=y, aboard=deck.id)
        return None

    def _beyond_everything(self) -> Rect:
        east = max(thing.rect.x + thing.rect.width for thing in self._board.things.values())
        return Rect(east + 1, self._y)


def _middle(board: Board) -> tuple[float, float]:
    if map := board.setting.map:
        return map.x + map.width / 2, map.y + map.height / 2
    first = next(iter([*board.setting.ground, *board.things.values()]), None)
    return first.rect.centre if first else (15, 10)


def _squares(block: Rect, within: Rect) -> Iterator[tuple[int, int]]:
    return product(
        range(max(block.x, within.x), min(block.x + block.width, within.x + within.width)),
        range(max(block.y, within.y), min(block.y + block.height, within.y + within.height)),
    )
