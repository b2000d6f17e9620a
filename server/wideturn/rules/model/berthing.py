"""Putting a ship on her berth, and taking her off it, with everyone aboard."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from wideturn.rules.model.berth import Berth, on_the_chart
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import first_reason
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Options
from wideturn.rules.model.variant import SEA_FEET, SEA_SQUARE, Rules
from wideturn.rules.model.vehicle import Travels, Vehicle


def belongs_on_berth(options: Options, vehicle: Vehicle) -> bool:
    return options.rules is Rules.NAVAL and vehicle.travels is Travels.WATER


def why_no_berth(vehicle: Vehicle) -> str | None:
    return first_reason(
        (vehicle.width > SEA_SQUARE, f"a ship is at most {SEA_FEET} ft wide"),
        (vehicle.team_length or vehicle.team, "a ship cannot be pulled by a team"),
    )


def is_on_the_chart(ship: Vehicle) -> bool:
    return not (ship.x % SEA_SQUARE or ship.y % SEA_SQUARE or ship.speed % SEA_FEET)


def charted(ship: Vehicle) -> Vehicle:
    """On the nearest sea squares, at a speed of whole steps."""
    x, y, speed = on_the_chart(ship.x), on_the_chart(ship.y), ship.speed // SEA_FEET * SEA_FEET
    return replace(ship, x=x, y=y, speed=speed)


def berthed(vehicle: Vehicle) -> Vehicle:
    """With her deck as near as it can be to where it was."""
    ship = replace(vehicle, berth=Berth(), sunk=vehicle.destroyed)
    return charted(replace(ship, x=2 * ship.x - ship.hull.x, y=2 * ship.y - ship.hull.y))


def unberthed(ship: Vehicle) -> Vehicle:
    """Her deck stays where it is. One that is still afloat stays so."""
    hp = min(ship.hp, -ship.squares) if ship.destroyed else max(ship.hp, 1 - ship.squares)
    speed, (x, y, _, _) = min(ship.speed, ship.fastest), ship.hull
    return replace(ship, berth=None, sunk=False, x=x, y=y, hp=hp, speed=speed)


def shifted_with(
    before: Vehicle, after: Vehicle, load: Iterable[Creature | Object]
) -> Iterator[Vehicle | Creature | Object]:
    """The ship, whose deck has slid without turning, and those aboard in their places on it."""
    dx, dy = after.hull.x - before.hull.x, after.hull.y - before.hull.y
    yield after
    for one in load if dx or dy else ():
        yield replace(one, x=one.x + dx, y=one.y + dy)
