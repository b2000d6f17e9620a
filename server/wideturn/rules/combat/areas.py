"""Where a power goes, and whom it catches there."""

import math
from collections.abc import Iterator
from itertools import combinations, count, islice, takewhile
from typing import NamedTuple

from wideturn.rules.combat.aboard import decks_at
from wideturn.rules.combat.attacks import cover_of, gap_to
from wideturn.rules.combat.cover import is_blocked, outline
from wideturn.rules.model import area
from wideturn.rules.model.area import Compass, Corner, Square, squares_in
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.fields import first_reason
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.obstacle import Object, Point
from wideturn.rules.model.parts import WHOLE, Aim, PartName
from wideturn.rules.model.power import Affects, Power, Shape
from wideturn.rules.model.scene import Diagonals
from wideturn.rules.model.size import Size
from wideturn.rules.model.space import (
    CLEARANCE,
    at_altitude,
    heights,
    in_plain_way,
    is_solid,
    lies_in,
    solids_in,
)
from wideturn.rules.model.vehicle import Vehicle

_NUDGE = 0.02
"""Squares. A burst on the face of a wall goes off on the caster's side of it."""


class Casting(NamedTuple):
    """A power that is about to be used."""

    caster: Creature
    power: Power
    at: Corner
    """Of a burst or a cone; or the square that a line goes through, or a wall's middle one."""
    altitude: int
    """The altitude of the place that it is aimed at."""
    toward: Compass | None = None
    """The way that a cone points, or a wall runs."""
    targets: tuple[str, ...] = ()
    defensively: bool = False
    wounds: int = 0
    """The damage that she has taken as she cast it."""


class Victim(NamedTuple):
    thing: Creature | Vehicle | Object
    aim: Aim = WHOLE


def is_at_edge(corner: Corner, rect: Rect) -> bool:
    """Whether the corner is on the rectangle's edge, or inside it."""
    return Rect(rect.x, rect.y, rect.width + 1, rect.height + 1).overlaps(Rect(*corner))


def feet_away(board: Board, casting: Casting) -> int:
    """The distance to a burst's corner, or to a wall's middle."""
    caster, power, (x, y), altitude = casting[:4]
    own, up = board.space(caster), altitude - board.altitude(caster)
    if power.shape in (Shape.WALL, Shape.PLACE):
        return Gap.between(own, Rect(x, y), up).feet(board.options)
    return Gap.from_corner((x, y), own, up).feet(board.options)


def why_not_there(board: Board, casting: Casting) -> str | None:
    caster, power, at, _, toward = casting[:5]
    own, reach = board.space(caster), max(power.range, FEET)
    match power.shape:
        case Shape.TARGETS:
            return _why_not_those(board, casting)
        case Shape.CONE:
            return first_reason(
                (toward is None, "A cone needs the way that it points"),
                (not is_at_edge(at, own), f"A cone starts at a corner of {caster.title}’s space"),
            )
        case Shape.LINE:
            return "Pick a square that the line goes through" * own.overlaps(Rect(*at)) or None
    if (feet := feet_away(board, casting)) > reach:
        return f"That is {feet} ft away, out of range: it carries {power.range} ft"
    no_room = power.shape is Shape.WALL and not squares_of(board, casting)
    return "There is no room for the wall there" if no_room else None


def _why_not_those(board: Board, casting: Casting) -> str | None:
    caster, power = casting[:2]
    if not (victims := _targets(board, casting)):
        named = [board.thing(id) for id in casting.targets]
        if named and all(isinstance(one, Creature) and one.dead for one in named):
            return None  # It can be cast, and does nothing.
        return f"{power.name} does nothing to {named[0].title}" if named else "Pick a target"
    if len(set(casting.targets)) > power.targets:
        return f"{power.name} has at most {power.targets} target{'s' * (power.targets > 1)}"
    for thing, aim in victims:
        feet = gap_to(board, caster, thing, aim).feet(board.options)
        if thing.id != caster.id and not power.range:
            return f"{power.name} is for {caster.title} alone"
        if feet > power.range:
            return f"{thing.title} is {feet} ft away, out of range: it carries {power.range} ft"
    return why_too_scattered(board, casting)


def why_too_scattered(board: Board, casting: Casting) -> str | None:
    power = casting.power
    for one, two in combinations(_targets(board, casting), 2) if power.apart else ():
        gaps = (gap_to(board, a.thing, b.thing, b.aim, a.aim) for a, b in ((one, two), (two, one)))
        if (feet := min(gap.feet(board.options) for gap in gaps)) > power.apart:
            pair = f"{one.thing.title} and {two.thing.title} are {feet} ft apart"
            return f"{pair}: no two targets may be more than {power.apart} ft apart"
    return None


def shares_of(casting: Casting, victims: list[Victim]) -> list[Victim]:
    """Whom each missile or ray is for. They are dealt round its targets, who may be named twice."""
    picked = [one for id in casting.targets for one in victims if one.thing.id == id]
    times = casting.power.times
    return [picked[n % len(picked)] for n in range(times)] if picked and times > 1 else []


def what_blocks(board: Board, casting: Casting) -> str | None:
    """The name of something solid between her and a target, or the place that she aims at."""
    caster, power, at, altitude = casting[:4]
    if power.shape is Shape.TARGETS:
        found = (cover_of(board, caster, *one) for one in _targets(board, casting))
        return next((one.behind for one in found if one and one.total), None)
    if power.shape not in (Shape.BURST, Shape.WALL):
        return None
    own = board.space(caster)
    end = Rect(*at).centre if power.shape is Shape.WALL else _origin(board, casting)
    for solid in solids_in(board, own.joined(Rect(*at)).grown(1)):
        level = at_altitude(solid, altitude) and at_altitude(solid, board.altitude(caster))
        if level and not lies_in(solid, own) and is_blocked((own.centre, end), [outline(solid)]):
            return solid.title
    return None


def _origin(board: Board, casting: Casting) -> Point:
    (x, y), (own_x, own_y) = casting.at, board.space(casting.caster).centre
    if casting.power.shape is Shape.LINE:
        return own_x, own_y
    share = _NUDGE / (math.dist((x, y), (own_x, own_y)) or 1)
    return x + (own_x - x) * share, y + (own_y - y) * share


def _shape(board: Board, casting: Casting) -> list[Square]:
    """The squares that it would cover with nothing in the way."""
    caster, power, at, _, toward = casting[:5]
    own, alternating = board.space(caster), board.options.diagonals is Diagonals.ALTERNATING
    match power.shape:
        case Shape.BURST:
            return area.burst(at, power.size, alternating)
        case Shape.CONE if toward:
            found = area.cone(at, toward, power.size, alternating)
        case Shape.LINE:
            found = [
                one
                for one in area.line(own, at, power.size // FEET)
                if Gap.between(own, Rect(*one)).feet(board.options) <= power.size
            ]
        case Shape.WALL:
            return _wall(board, casting)
        case Shape.PLACE:
            return [at]
        case _:
            return []
    return [one for one in found if not own.overlaps(Rect(*one))]


def squares_of(board: Board, casting: Casting) -> list[Square]:
    """Those of its area. It gets to the near side of a solid object, and no further."""
    squares = _shape(board, casting)
    if not squares or casting.power.shape in (Shape.WALL, Shape.PLACE):
        return squares
    origin, own = _origin(board, casting), board.space(casting.caster)
    starts_at = casting.altitude if casting.power.shape is Shape.BURST else None
    altitude = board.altitude(casting.caster) if starts_at is None else starts_at
    inside = Rect(math.floor(origin[0]), math.floor(origin[1]))
    shapes = [
        outline(solid)
        for solid in solids_in(board, bounds(squares).joined(inside).grown(1))
        if at_altitude(solid, altitude)
        if not (isinstance(solid, Object) and solid.rect.overlaps(own) and lies_in(solid, inside))
    ]

    def is_reached(square: Rect) -> bool:
        line = origin, square.centre
        return not is_blocked(line, (_but_for(square, one) for one in shapes))

    return [one for one in squares if is_reached(Rect(*one))] if shapes else squares


def _but_for(square: Rect, shape: Rect | tuple[Point, Point]) -> Rect | tuple[Point, Point]:
    """A solid object shields only its own core from what reaches its outer squares."""
    if isinstance(shape, Rect) and shape.overlaps(square):
        core = shape.grown(-1)
        return core if min(core.width, core.height) > 0 else ((0, 0), (0, 0))
    return shape


def bounds(squares: list[Square]) -> Rect:
    xs, ys = [x for x, _ in squares], [y for _, y in squares]
    return Rect.between(min(xs), min(ys), max(xs) + 1, max(ys) + 1)


def deck_under(board: Board, place: Rect, altitude: int) -> Vehicle | None:
    """The one in plain sight that has at least half of these squares."""
    decks = (one for one in decks_at(board, place) if not one.hidden)
    level = (one for one in decks if abs(one.altitude - altitude) <= CLEARANCE)
    return next((d for d in level if 2 * d.hull.shared(place) >= place.width * place.height), None)


def _wall(board: Board, casting: Casting) -> list[Square]:
    """It grows both ways from its middle, and by default across her line of sight. It stops at
    what is solid and at the edge of a deck, and a solid one stops at anything.
    """
    caster, power, (x, y), altitude, toward = casting[:5]
    own_x, own_y = board.space(caster).centre
    across = (0, 1) if abs(x + 0.5 - own_x) >= abs(y + 0.5 - own_y) else (1, 0)
    dx, dy = across if toward is None else (1, 0) if toward.vector[0] else (0, 1)
    deck = deck_under(board, Rect(x, y), altitude)

    def is_free(square: Square) -> bool:
        place = Rect(*square)
        if deck:
            there = (one for one in board.load(deck) if one.rect.overlaps(place) and not one.hidden)
            solid = (one for one in there if not (isinstance(one, Object) and one.hazard))
            return deck.hull.overlaps(place) and not (power.wall and any(solid))
        # A thin wall along the edge of a square ends it too.
        step = place.joined(Rect(square[0] - dx * way(square), square[1] - dy * way(square)))
        if any(lies_in(one, step) for one in in_plain_way(board, step, altitude) if is_solid(one)):
            return False
        return not (power.wall and in_plain_way(board, place, altitude))

    def way(square: Square) -> int:
        along = (square[0] - x) * dx + (square[1] - y) * dy
        return (along > 0) - (along < 0)

    def arm(sign: int) -> Iterator[Square]:
        ahead = ((x + sign * n * dx, y + sign * n * dy) for n in count(1))
        return islice(takewhile(is_free, ahead), power.size // FEET)

    if not is_free((x, y)):
        return []
    found = sorted([(x, y), *arm(1), *arm(-1)], key=lambda one: math.dist(one, (x, y)))
    return sorted(found[: power.size // FEET])


def _targets(board: Board, casting: Casting) -> list[Victim]:
    """A vehicle stands for its team, unless the power is meant for objects. An attack goes for
    one puller, and anything else for as many as it has targets.
    """
    power, found = casting.power, list[Victim]()
    for thing in map(board.thing, dict.fromkeys(casting.targets)):
        team = _team(thing) if isinstance(thing, Vehicle) else []
        if team and power.affects is not Affects.OBJECTS:
            single = power.attack is not None or power.times > 1
            up = [one for one in team if isinstance(thing, Vehicle) and _is_up(thing, one.aim)]
            found += (up or team)[:1] if single else team
        elif isinstance(thing, Creature):
            found += [Victim(thing)] * (not thing.dead and power.affects is not Affects.OBJECTS)
        elif isinstance(thing, Vehicle | Object) and _works_on_objects(power):
            found.append(Victim(thing))
    return found[: power.targets]


def _is_up(vehicle: Vehicle, aim: Aim) -> bool:
    return vehicle.team[aim.puller].hp >= 0


def _works_on_objects(power: Power) -> bool:
    acts = bool(power.gist) or any(one.damage for one in power.every_part)
    return (acts and power.affects is Affects.ANYTHING) or power.affects is Affects.OBJECTS


def _team(vehicle: Vehicle) -> list[Victim]:
    alive = (number for number, one in enumerate(vehicle.pullers) if not one.dead)
    return [Victim(vehicle, Aim(PartName.PULLER, number)) for number in alive]


def victims_of(board: Board, casting: Casting, squares: list[Square]) -> list[Victim]:
    """In order of id, a hull before its pullers."""
    if casting.power.shape is Shape.TARGETS:
        return sorted(_targets(board, casting), key=lambda one: one.thing.id)
    if not squares or casting.power.shape is Shape.PLACE:
        return []
    inside, within, found = set(squares), bounds(squares), list[Victim]()

    def is_caught(thing: Creature | Vehicle | Object, rect: Rect) -> bool:
        if not rect.overlaps(within):
            return False
        own = squares_in(rect) if rect.width * rect.height < len(inside) else inside
        hit = next((one for one in own if one in inside and rect.overlaps(Rect(*one))), None)
        return hit is not None and _is_level(board, casting, thing, hit)

    # A rider's own square may lie outside the area that has some of her mount's.
    for thing in sorted(board.near(within.grown(Size.COLOSSAL.space)), key=lambda one: one.id):
        if isinstance(thing, Creature):
            found += [Victim(thing)] * (not thing.dead and is_caught(thing, board.space(thing)))
        elif isinstance(thing, Vehicle) and not thing.destroyed:
            found += [Victim(thing)] * is_caught(thing, thing.hull)
            found += _team(thing) * bool(thing.team_length and is_caught(thing, thing.team_block))
        elif isinstance(thing, Object) and thing.hp > 0 and not thing.hazard:
            found += [Victim(thing)] * is_caught(thing, thing.rect)
    return _selected(board, casting, found) if casting.power.spares else found


def _selected(board: Board, casting: Casting, victims: list[Victim]) -> list[Victim]:
    """She leaves out its `targets`, and then those whom she least wants it for, by their looks."""
    caster, power = casting[:2]

    def is_unmeant(thing: Creature | Vehicle) -> bool:
        opposed = thing.is_ally_of(caster) if power.harms else thing.is_foe_of(caster)
        return opposed and thing.id != caster.id and not board.hides(thing)

    def rank(victim: Victim) -> tuple[bool, ...]:
        thing = victim.thing
        return (
            thing.id not in casting.targets,
            victim.aim != WHOLE,
            thing.hp >= 0,
            thing.hp >= thing.max_hp,
        )

    living = (one for one in victims if isinstance(one.thing, Creature) or one.aim != WHOLE)
    unmeant = (one for one in living if not isinstance(one.thing, Object) and is_unmeant(one.thing))
    spared = sorted(unmeant, key=rank)[: power.spares]
    return [one for one in victims if one not in spared]


def _is_level(
    board: Board, casting: Casting, thing: Creature | Vehicle | Object, square: Square
) -> bool:
    """An area is as tall as it is wide. A line slopes to the height that it is aimed at."""
    caster, power, at, middle = casting[:4]
    base, top = heights((None if isinstance(thing, Vehicle) else board.carrier(thing)) or thing)
    own, half = board.altitude(caster), power.size
    if power.shape is Shape.CONE:
        middle = own
    elif power.shape is Shape.LINE:
        start = board.space(caster).centre
        share = math.dist(start, Rect(*square).centre) / math.dist(start, Rect(*at).centre)
        middle, half = max(round(own + (middle - own) * share), 0), CLEARANCE
    elif power.shape is Shape.WALL:
        half = CLEARANCE
    return base - half <= middle <= top + half
