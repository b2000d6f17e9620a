"""A town or a country road, laid out from a seed. Both run east, a stretch at a time.

Each stretch depends only on the seed and its number, so an extended map is the same as one that
was laid out whole.
"""

import random
import re
from collections.abc import Iterator
from enum import auto
from itertools import accumulate, pairwise, product

from msgspec.structs import replace

from wideturn.library import catalogue
from wideturn.rules.model.fields import MAX_THINGS, Refusal, Word
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import MAX_PATCHES, Patch, Scene, Terrain

MAX_SEED = 10**9
STRETCH = 44
"""Its length in squares."""
_NARROWEST = 6
"""A heavy wagon with its team needs this much for a wide turn."""
_HOUSE = 5


class Layout(Word):
    TOWN = auto()
    ROAD = auto()


def lay_out(layout: Layout, seed: int, stretches: int = 2) -> Scene:
    if not 0 <= seed <= MAX_SEED:
        raise Refusal("map", f"A seed is a whole number from 0 to {MAX_SEED:,}.")
    scene = Scene(name=f"{'Town' if layout is Layout.TOWN else 'Country road'} {seed}")
    for number in range(stretches):
        scene = _with_stretch(scene, layout, seed, number)
    return scene


def extend(scene: Scene) -> Scene:
    """Adds one more stretch at its east end."""
    return _with_stretch(scene, *laid_out(scene))


def laid_out(scene: Scene) -> tuple[Layout, int, int]:
    """Its layout, seed and stretches, which the ids of its objects tell."""
    pattern = re.compile(rf"({'|'.join(Layout)})_(\d{{1,10}})_(\d{{1,4}})_\d+")
    found = [match for thing in scene.objects if (match := pattern.fullmatch(thing.id))]
    if not found:
        raise Refusal("map", "This map has no town or country road to extend.")
    layout, seed, last = max(found, key=lambda match: int(match[3])).groups()
    return Layout(layout), int(seed), int(last) + 1


def entrance(layout: Layout, seed: int) -> Rect:
    """Clear road at the west end, to set off eastward from."""
    y, width = _streets(seed)[0] if layout is Layout.TOWN else (_road_at(seed, 0), _NARROWEST)
    return Rect(0, y, _NARROWEST, width)


def far_end(layout: Layout, seed: int, stretches: int) -> Rect:
    """Clear road at the east end. In a town it lies in the corner opposite the entrance."""
    town = layout is Layout.TOWN
    y, width = _streets(seed)[-1] if town else (_road_at(seed, stretches), _NARROWEST)
    return Rect(stretches * STRETCH - _NARROWEST, y, _NARROWEST, width)


class _Stretch:
    def __init__(self, layout: Layout, seed: int, number: int) -> None:
        self.seed, self.number, self.west = seed, number, number * STRETCH
        self._name = f"{layout}_{seed}_{number}"
        self.dice = _Dice(self._name)
        self.ground: list[Patch] = []
        self.objects: list[Object] = []

    def paint(self, kind: Terrain, block: Rect) -> None:
        self.ground.append(Patch(**block._asdict(), kind=kind, difficult=kind is Terrain.MUD))

    def put(self, kind: str, block: Rect) -> None:
        id = f"{self._name}_{len(self.objects)}"
        self.objects.append(replace(catalogue.OBJECTS[kind], id=id, **block._asdict()))

    def houses(self, block: Rect) -> None:
        columns = list(self._plots(block.x, block.width))
        for y, depth in self._plots(block.y, block.height):
            for x, width in columns:
                self.put("building", Rect(x, y, width, depth))
            columns = list(self._plots(block.x, block.width))

    def _plots(self, start: int, length: int) -> Iterator[tuple[int, int]]:
        while length:
            plot = length if length < 2 * _HOUSE - 1 else self.dice.roll(_HOUSE - 1, _HOUSE + 1)
            yield start, plot
            start, length = start + plot, length - plot


class _Dice(random.Random):
    def roll(self, least: int, most: int) -> int:
        """Of all its methods, Python keeps only `random` the same from version to version."""
        return least + int(self.random() * (most - least + 1))


def _with_stretch(scene: Scene, layout: Layout, seed: int, number: int) -> Scene:
    stretch = _Stretch(layout, seed, number)
    (_town if layout is Layout.TOWN else _country)(stretch)
    ground, objects = (*scene.ground, *stretch.ground), (*scene.objects, *stretch.objects)
    things = len(objects) + len(scene.vehicles) + len(scene.creatures)
    if things > MAX_THINGS or len(ground) > MAX_PATCHES:
        most = f"{MAX_THINGS:,} things and {MAX_PATCHES:,} patches of ground"
        raise Refusal("limit", f"The map cannot be any longer: a scene holds at most {most}.")
    return replace(scene, ground=ground, objects=objects)


def _streets(seed: int) -> list[tuple[int, int]]:
    """A town's four long streets: the north side and the width of each."""
    dice = _Dice(f"streets_{seed}")
    widths = [dice.roll(_NARROWEST, 8) for _ in range(4)]
    sides = accumulate((width + dice.roll(10, 16) for width in widths[:-1]), initial=0)
    return list(zip(sides, widths, strict=True))


def _town(stretch: _Stretch) -> None:
    """Two cross streets, each with a column of blocks east of it. One or two of the long streets
    are barred at each column, so there is always a way on, but seldom a straight one."""
    dice, streets, west = stretch.dice, _streets(stretch.seed), stretch.west
    south = sum(streets[-1])
    stretch.paint(Terrain.COBBLES, Rect(west, 0, STRETCH, south))
    for y in (-_HOUSE, south):
        stretch.houses(Rect(west, y, STRETCH, _HOUSE))
    if not stretch.number:
        stretch.houses(Rect(-_HOUSE, -_HOUSE, _HOUSE, south + 2 * _HOUSE))
    middle = west + STRETCH // 2 + dice.roll(-2, 2)
    for start, end in ((west, middle), (middle, west + STRETCH)):
        x = start + dice.roll(_NARROWEST, 8)
        for (y, width), (next_y, _) in pairwise(streets):
            stretch.houses(Rect(x, y + width, end - x, next_y - y - width))
        first = 0 if start else 1  # The entrance leaves no room to turn, so its street is open.
        barred = {dice.roll(first, 3), dice.roll(first, 3)}
        for number, (y, width) in enumerate(streets):
            at = x + dice.roll(1, 3)
            if number in barred:
                for part in range(y, y + width, 2):
                    stretch.put("wooden_wall", Rect(at, part, 1, min(2, y + width - part)))
            elif kind := ("fountain", "stall", "")[dice.roll(0, 2)]:
                stretch.put(kind, Rect(at, y + dice.roll(0, 1) * (width - 2), 2, 2))


def _road_at(seed: int, number: int) -> int:
    """The north side of the road where this stretch begins."""
    return _Dice(f"bend_{seed}_{number}").roll(-7, 7)


def _country(stretch: _Stretch) -> None:
    """The road jogs north or south once, between woods."""
    dice, west, width = stretch.dice, stretch.west, _NARROWEST
    first, last = (_road_at(stretch.seed, stretch.number + n) for n in (0, 1))
    bend = west + dice.roll(14, 22)
    # A long jog is two corners. A short one opens out, so that it can be swerved through.
    across = width if abs(last - first) > 2 * width else 2 * width
    road = (
        Rect(west, first, bend - west, width),
        Rect(bend, min(first, last), across, abs(last - first) + width),
        Rect.between(bend + across, last, west + STRETCH, last + width),
    )
    for block in road:
        stretch.paint(Terrain.ROAD, block)
    if dice.roll(0, 1):
        stretch.paint(Terrain.MUD, Rect(west + 7, first + dice.roll(0, 1) * (width - 2), 5, 2))
    for x, y in product(range(west, west + STRETCH, 4), range(-16, 24, 4)):
        place = Rect(x + dice.roll(0, 2), y + dice.roll(0, 2), 2, 2)
        by_the_road = any(place.overlaps(block.grown(7)) for block in road)
        kind = ("tree", "tree", "tree", "tree", "unworked_stone", "")[dice.roll(0, 5)]
        if kind and by_the_road and not any(place.overlaps(block.grown(1)) for block in road):
            stretch.put(kind, place)
