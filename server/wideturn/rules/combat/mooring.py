"""Where a vehicle can lie: beside one that it has grappled, or on a berth of its own."""

import math
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from wideturn.rules.combat.aboard import lash
from wideturn.rules.driving.ground import wrong_ground
from wideturn.rules.engine import sea_book
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Shift, Shifted
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.sea_events import MadeFast
from wideturn.rules.model.berth import Berth
from wideturn.rules.model.berthing import (
    belongs_on_berth,
    berthed,
    charted,
    is_on_the_chart,
    shifted_with,
    unberthed,
    why_no_berth,
)
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import FEET, Pose, Rect
from wideturn.rules.model.space import free_ground, in_plain_way, is_solid, rings
from wideturn.rules.model.variant import SEA_FEET, SEA_SQUARE
from wideturn.rules.model.vehicle import Travels, Vehicle

_BERTHS_TRIED = 24
"""The berths tried are those up to two sea squares away."""


def has_room(board: Board, vehicle: Vehicle, rect: Rect, altitude: int = 0) -> bool:
    """Of all that it can see, and of the wrong ground. A ship sails over swimmers and flotsam."""
    there = (one for one in in_plain_way(board, rect, altitude) if one.id != vehicle.id)
    if vehicle.variant.barred_by_vehicles:
        there = (one for one in there if is_solid(one) or isinstance(one, Vehicle))
    return not any(there) and not wrong_ground(board.setting, vehicle, rect)


def berths_near(ship: Vehicle, most: int = _BERTHS_TRIED) -> Iterator[Pose]:
    """Her own, and then the nearest."""
    yield ship.pose
    for dx, dy, _, _ in islice(rings(Rect(0, 0)), most):
        yield ship.pose.moved(dx * SEA_SQUARE, dy * SEA_SQUARE)


def keep_berths(play: Play, newly: bool) -> None:
    """After an edit, ships are on berths under the naval rules, and on none under the others.

    If they have `newly` come under these rules, each must find open water.
    """
    board = play.board
    for vehicle in map(play.now, list(board.every(Vehicle))):
        if not belongs_on_berth(board.options, vehicle):
            fitted = unberthed(vehicle) if vehicle.berth else vehicle
        elif vehicle.berth:
            fitted = vehicle if is_on_the_chart(vehicle) else charted(vehicle)
        elif reason := why_no_berth(vehicle):
            raise Refusal("rules", f"{vehicle.title} cannot sail by the naval rules: {reason}.")
        else:
            fitted = _on_open_water(board, vehicle) if newly else berthed(vehicle)
        if fitted is not vehicle:
            slide_deck(play, vehicle, fitted)
    for ship in list(board.every(Vehicle)) if newly else ():
        for other in ship.lashed_to if ship.berth else ():
            if ship.id < other:
                draw_alongside(play, play.now(ship), board.get(Vehicle, other))


def _on_open_water(board: Board, vehicle: Vehicle) -> Vehicle:
    ship = berthed(vehicle)
    # A hidden ship is in nobody's way, or the others' places would give her away.
    for pose in berths_near(ship):
        if ship.destroyed or has_room(board, vehicle, ship.rig.rect(pose)):
            return replace(ship, x=pose.x, y=pose.y)
    size = f"{SEA_FEET} by {ship.rig.length * FEET} ft"
    advice = "Move her to open water first"
    raise Refusal("rules", f"{ship.title} has no room for a berth of {size}. {advice}.")


def slide_deck(play: Play, before: Vehicle, after: Vehicle) -> None:
    for thing in list(shifted_with(before, after, play.board.load(before))):
        play.put(thing)


def draw_alongside(play: Play, vehicle: Vehicle, other: Vehicle) -> None:
    """One of the two is drawn to the other's side, if there is room. Their decks then touch."""
    for drawn, still in ((vehicle, other), (other, vehicle)):
        moored = set(drawn.lashed_to) - {still.id}
        if not moored and (pose := _beside(play.board, drawn, still)):
            moved = play.carry(play.change(drawn, altitude=_level(drawn, still)), pose)
            rule = sea_book.GRAPPLING if drawn.berth else Rule.GRAPPLE
            # One that lay there already has not moved, though either deck may yet slide.
            if (pose, moved.altitude) != (drawn.pose, drawn.altitude):
                play.tell(Shifted(rule, moved.id, Shift.DRAWN_ALONGSIDE, moved.rect, 0, pose))
            break
    close_decks(play, vehicle, other)


def close_decks(play: Play, vehicle: Vehicle, other: Vehicle) -> None:
    """Each deck slides within its berth, as near to the other as it can get."""
    for one, two in ((vehicle, other), (other, vehicle)):
        ship, toward = play.now(one), play.now(two).hull
        if ship.berth is None or set(ship.lashed_to) - {two.id}:
            continue
        across, along = (ship.rig.width - ship.width, ship.rig.length - ship.length)
        ways = (
            replace(ship, berth=Berth(across=x, along=y))
            for x in range(across + 1)
            for y in range(along + 1)
        )

        def apart(way: Vehicle, toward: Rect = toward) -> tuple[int, float]:
            return sum(Gap.between(way.hull, toward)), math.dist(way.hull.centre, toward.centre)

        slide_deck(play, ship, min(ways, key=apart))
    for ship in (one for one in (vehicle, other) if one.berth):
        _shove_swimmers(play, play.now(ship))


def _shove_swimmers(play: Play, ship: Vehicle) -> None:
    """Under a hull that is lashed there, one would seem to be on its deck."""
    under = (one for one in play.board.around(ship.hull) if isinstance(one, Creature))
    for swimmer in [one for one in under if not (one.aboard or one.mount or one.altitude)]:
        if swimmer.rect.overlaps(ship.hull):
            place = free_ground(play.board, swimmer.rect, swimmer)
            play.change(swimmer, x=place.x, y=place.y)
            play.tell(Shifted(sea_book.GRAPPLING, swimmer.id, Shift.SHOVED, place, 0))


def make_fast(play: Play, ship: Vehicle) -> None:
    """As a round begins, the grapples that were thrown in the last one draw the ships together."""
    for id in play.now(ship).hooked:
        other = play.board.get(Vehicle, id)
        with play.because(play.tell(MadeFast(sea_book.GRAPPLING, ship.id, id))):
            draw_alongside(play, play.now(ship), play.now(other))
        lash(play, ship, other)


def _level(drawn: Vehicle, still: Vehicle) -> int:
    return still.altitude if drawn.travels is Travels.AIR else drawn.altitude


def _beside(board: Board, drawn: Vehicle, still: Vehicle) -> Pose | None:
    """The nearest free place beside it, with at least half of the shorter hull alongside."""
    facing = drawn.facing if drawn.facing is still.facing.opposite else still.facing
    own, theirs = (one.rig.length - one.team_length for one in (drawn, still))
    stern, shared = -still.rig.length, (min(own, theirs) + 1) // 2
    behind_hull, scale = drawn.team_length * (facing is not still.facing), drawn.variant.scale
    rects = (
        still.rig.place(still.pose, Rect(x, y - behind_hull, *drawn.rig))
        for x in (-drawn.rig.width, still.rig.width)
        for y in range(stern - own + shared, stern + theirs - shared + 1)
    )
    fitting = (rect for rect in rects if not (rect.x % scale or rect.y % scale))
    nearest = sorted(fitting, key=lambda rect: (math.dist(rect.centre, drawn.rect.centre), rect))
    free = (rect for rect in nearest if has_room(board, drawn, rect, _level(drawn, still)))
    return next((Pose(rect.x, rect.y, facing) for rect in free), None)
