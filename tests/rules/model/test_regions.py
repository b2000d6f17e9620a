import random

from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.regions import Regions


def test_regions_find_just_what_overlaps_however_things_move():
    rng, things, regions = random.Random(9), {}, Regions([])

    def block():
        return Rect(
            rng.randint(-15, 15), rng.randint(-15, 15), rng.randint(1, 8), rng.randint(1, 8)
        )

    for _ in range(500):
        thing = Object(id=str(rng.randrange(30)), hp=1, **block()._asdict())
        things[thing.id] = thing
        regions.file(thing)
        rect = block()
        assert set(regions.near(rect)) == {t for t in things.values() if t.rect.overlaps(rect)}
