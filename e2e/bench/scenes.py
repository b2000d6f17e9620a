"""What the benchmarks play on."""

import random

from msgspec.structs import replace

from wideturn.library import catalogue
from wideturn.library.samples import market_corner
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Options, Scene


def _spots(count, xs, ys):
    return random.Random(0).sample([(x, y) for x in xs for y in ys], count)


def market(things):
    """The Market corner, with bystanders and crates beside the road to make up that many."""
    scene = market_corner()
    objects = scene.objects[:30]
    missing = things - len(scene.vehicles + scene.creatures + objects)
    spots = list(enumerate(_spots(missing, [*range(-12, 9), *range(19, 36)], range(-10, 30))))
    person, crate = catalogue.CREATURES["person"], catalogue.OBJECTS["crate"]
    people = (replace(person, id=f"person-{n}", x=x, y=y) for n, (x, y) in spots[::2])
    crates = (replace(crate, id=f"crate-{n}", x=x, y=y) for n, (x, y) in spots[1::2])
    return replace(scene, creatures=(*scene.creatures, *people), objects=(*objects, *crates))


def reef():
    """A galley at 180 ft, with 200 solid squares in the water that she can reach."""
    ship = catalogue.build_vehicle("galley")
    ship = replace(ship, speed=180, driver="pilot")
    pilot = Creature(id="pilot", x=ship.x, y=ship.y, hp=10, driving=60, aboard=ship.id)
    spots = enumerate(_spots(200, range(-36, 40), range(-36, -1)))
    rocks = (Object(id=f"rock-{n}", x=x, y=y, hp=900, solid=True) for n, (x, y) in spots)
    options = Options(wide_turns=True)
    return Scene(options=options, vehicles=(ship,), creatures=(pilot,), objects=tuple(rocks))
