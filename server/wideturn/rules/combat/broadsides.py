"""A bank of siege engines: what it bears on, and firing it."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from wideturn.rules.combat.attacks import Blow, gap_to, squares_of, why_not_hit, why_not_reach
from wideturn.rules.combat.damage import (
    DamageKind,
    Saved,
    Wound,
    aims_at_bodies,
    hurt,
    impact,
    roll_damage,
    victim_of,
)
from wideturn.rules.combat.foes import foes
from wideturn.rules.combat.indirect import corrected, lob
from wideturn.rules.combat.saves import saves
from wideturn.rules.combat.striking import strike
from wideturn.rules.driving.modes import is_stowed, swivels
from wideturn.rules.engine import sea_book
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import BrokeEngines, Exploded, Fired
from wideturn.rules.engine.play import Play
from wideturn.rules.model.attack import read_damage
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.effect import SaveKind
from wideturn.rules.model.fields import first_reason
from wideturn.rules.model.grid import FEET, Facing, Pose, Rect, Rig
from wideturn.rules.model.parts import WHOLE, Aim, PartName
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.siege import BROKEN_MISFIRE, BROKEN_PENALTY, Bank, Side
from wideturn.rules.model.space import CLEARANCE, heights, onto
from wideturn.rules.model.terms import Term, terms
from wideturn.rules.model.vehicle import Vehicle, VehicleCondition

BLAST_DC = 20
BROADSIDE_PARTS = PartName.HULL, PartName.PROPULSION, PartName.OARS


def ways_of(vehicle: Vehicle, bank: Bank) -> list[Facing]:
    """The sides that a bank can fire toward, clockwise."""
    outward = bank.side.outward(vehicle.facing)
    if bank.side is Side.AMIDSHIPS:
        return [outward, outward.opposite]
    return [outward.left, outward, outward.right] if swivels(vehicle, bank) else [outward]


def bears(vehicle: Vehicle, bank: Bank, squares: Rect) -> bool:
    return any(_lies_off(vehicle.hull, way, squares) for way in ways_of(vehicle, bank))


def _lies_off(hull: Rect, way: Facing, squares: Rect) -> bool:
    """Whether any of them is within 45° of straight out from some part of that side."""
    dx, dy = way.vector
    x, y, width, height = squares
    furthest = Rect(
        x + (width - 1) * (dx > 0),
        y + (height - 1) * (dy > 0),
        1 if dx else width,
        1 if dy else height,
    )
    east, south, _ = Gap.between(hull, furthest)
    out, along = (east, south) if dx else (south, east)
    is_that_way = (furthest.x - hull.x) * dx + (furthest.y - hull.y) * dy > 0
    return is_that_way and out >= max(along, 1)


def off_the_end(vehicle: Vehicle, bank: Bank, squares: Rect) -> str:
    """Either "bow" or "stern", if a bank on her side bears on them though they lie beyond it."""
    if bank.side not in (Side.PORT, Side.STARBOARD) or not bears(vehicle, bank, squares):
        return ""
    hull, (dx, dy) = vehicle.hull, vehicle.facing.vector
    ahead = (squares.centre[0] - hull.centre[0]) * dx + (squares.centre[1] - hull.centre[1]) * dy
    return "" if 2 * abs(ahead) <= vehicle.length else "bow" if ahead > 0 else "stern"


def must_swivel(vehicle: Vehicle, bank: Bank, squares: Rect) -> bool:
    """Whether an engine fore or aft bears on them only by turning to port or starboard."""
    ahead = _lies_off(vehicle.hull, bank.side.outward(vehicle.facing), squares)
    return bank.side is not Side.AMIDSHIPS and not ahead and bears(vehicle, bank, squares)


def arc(vehicle: Vehicle, bank: Bank) -> list[tuple[int, int]]:
    """The corners of the ground that it bears on, as far as its first range increment."""
    depth = bank.make.range // FEET
    return [corner for way in ways_of(vehicle, bank) for corner in _fan(vehicle.hull, way, depth)]


def _fan(hull: Rect, outward: Facing, depth: int) -> list[tuple[int, int]]:
    sideways = Rig(hull.height, hull.width) if outward.vector[0] else Rig(hull.width, hull.height)
    pose, width = Pose(hull.x, hull.y, outward), sideways.width
    corners = (0, 0), (-depth, depth), (width + depth, depth), (width, 0)
    return [sideways.place(pose, Rect(x, y, 0, 0))[:2] for x, y in corners]


def gunner_of(board: Board, vehicle: Vehicle, bank: Bank) -> Creature | None:
    """Whoever was given it, while she is aboard and fit. Otherwise the crew fire it."""
    gunner = board.things.get(bank.gunner or "")
    fit = isinstance(gunner, Creature) and gunner.aboard == vehicle.id and gunner.can_act
    return gunner if fit and isinstance(gunner, Creature) else None


def why_not_ready(
    board: Board, vehicle: Vehicle, bank: Bank, by: Creature | None = None
) -> str | None:
    """On its vehicle's turn, unless someone fires it on her own."""
    gunner = gunner_of(board, vehicle, bank)
    if reason := why_not_loaded(vehicle, bank, manned=bool(vehicle.crew or gunner or by)):
        return reason
    if (driver := board.driver(vehicle)) and driver.is_foe_of(vehicle) and not by:
        return "Her crew takes no orders from a foe"
    if gunner and vehicle.variant.broadsides and not by:
        has_a_turn = gunner.initiative is not None and gunner.id != vehicle.driver
        return f"Left to {gunner.title}" if has_a_turn and not gunner.hidden else None
    return None


def why_not_loaded(vehicle: Vehicle, bank: Bank, manned: bool = True) -> str | None:
    return first_reason(
        (vehicle.wrecked, f"It is {vehicle.state}"),
        (VehicleCondition.PRONE in vehicle.conditions, "It is overturned"),
        (is_stowed(vehicle, bank), "It cannot fire under oars, only under sails alone"),
        (not manned, "It has no crew, and no gunner"),
        (bank.ready_in, f"Reloading: ready in {bank.ready_in} round{'s' * (bank.ready_in != 1)}"),
    )


def why_not_bear(
    board: Board, vehicle: Vehicle, bank: Bank, target: Thing, aim: Aim = WHOLE
) -> str | None:
    if vehicle.id in (target.id, getattr(target, "aboard", None)):
        return "It cannot fire at its own deck"
    if not bears(vehicle, bank, squares_of(board, target, aim)):
        return f"{target.title} is outside its arc"
    blow = Blow(vehicle, bank.attack(), target, aim)
    if not bank.make.dc:
        return why_not_hit(board, blow)
    gap, least = gap_to(board, vehicle, target), bank.make.least
    altitude = board.altitude(target) if isinstance(target, Creature) else heights(target)[0]
    return first_reason(
        (aim != WHOLE, "A catapult is aimed at a square, and not at a part"),
        (gap.feet(board.options) < least, f"{target.title} is too near: it needs {least} ft"),
        (altitude > CLEARANCE, f"{target.title} is in the air"),
    ) or why_not_reach(board, blow)


def foes_in_arc(board: Board, vehicle: Vehicle, bank: Bank) -> list[Vehicle | Creature]:
    """The nearest first. Those aboard a vehicle go by it. With no side, any vehicle will do."""
    afloat = [one for one in board.every(Vehicle) if not (one.wrecked or board.hides(one))]
    others: Sequence[Vehicle | Creature] = foes(board, vehicle) if vehicle.side else afloat
    apart = (foe for foe in others if not getattr(foe, "aboard", None))
    found = [foe for foe in apart if not why_not_bear(board, vehicle, bank, foe)]
    return sorted(found, key=lambda foe: (gap_to(board, vehicle, foe).feet(board.options), foe.id))


def can_fire(board: Board, vehicle: Vehicle, bank: Bank) -> bool:
    """Whether the bank can fire at any foe now."""
    return not why_not_ready(board, vehicle, bank) and bool(foes_in_arc(board, vehicle, bank))


def is_broadside(vehicle: Vehicle, bank: Bank, target: Thing, aim: Aim) -> bool:
    """Whether the bank can fire at that with one roll."""
    at_a_ship = isinstance(target, Vehicle) and aim.part in BROADSIDE_PARTS
    return vehicle.variant.broadsides and bank.count > 1 and at_a_ship


def broadside_damage(bank: Bank, times: int = 1) -> Wound:
    """A critical hit is that of one engine."""
    number, sides, _ = read_damage(bank.make.damage)
    average = number * (sides + 1) / 2
    plain = int(average * bank.count)
    parts = terms(
        (f"{bank.count} × {average:g}", plain, True),
        ("One critical hit", int(average * (bank.count + times - 1)) - plain, times > 1),
        ("Broken engines", BROKEN_PENALTY * bank.broken, bank.broken),
    )
    return Wound(DamageKind.SIEGE, parts, bank.attack().qualities)


def fire(
    play: Play, number: int, aimed: Blow, singly: bool = False, by: Creature | None = None
) -> None:
    """`aimed` is the blow of the bank's best engine."""
    vehicle, _, target, aim = aimed[:4]
    assert isinstance(vehicle, Vehicle)
    bank = vehicle.banks[number]
    gunner, breaks, bursts = by or gunner_of(play.board, vehicle, bank), 0, 0
    at_once = is_broadside(vehicle, bank, target, aim) and not singly
    rule = sea_book.BROADSIDE if at_once else sea_book.INDIRECT if bank.make.dc else Rule.SIEGE
    damage, hits = partial(broadside_damage, bank) if at_once else None, []
    named = gunner.id if gunner and not gunner.hidden else ""
    squares = squares_of(play.board, target, aim)
    bearing, turned = off_the_end(vehicle, bank, squares), must_swivel(vehicle, bank, squares)
    volley = Fired(
        rule, vehicle.id, target.id, bank.name, named, bearing, bool(by and named), turned
    )
    with play.all_at_once(volley):
        # The broken engines come first, so the last is the best.
        for engine in range(bank.count)[-at_once:]:
            is_broken = engine < bank.broken
            misfire = BROKEN_MISFIRE if is_broken and bank.make.blast else 1
            blow = aimed._replace(attack=bank.attack(is_broken), target=play.now(target))
            which = f" ({engine + 1} of {bank.count})" * (bank.count > 1 and not at_once)
            if bank.make.dc:
                shot = lob(play, bank, blow, gunner or vehicle, which, damage)
            else:
                shot = strike(
                    play, rule, blow, gunner=gunner, misfire=misfire, which=which, damage=damage
                )
            hits.append(shot.hit)
            if shot.rolled.die <= misfire:
                breaks, bursts = breaks + (not is_broken), bursts + (misfire > 1)
        if breaks:
            play.tell(BrokeEngines(Rule.SIEGE, vehicle.id, breaks))
    if bank.make.dc:
        bank = corrected(play.board, bank, target, any(hits))
    # The round in which it fires is not one of those that it spends loading.
    fired = replace(bank, ready_in=bank.make.rounds + 1, broken=bank.broken + breaks - bursts)
    left = (replace(fired, count=bank.count - bursts),) if bank.count > bursts else ()
    play.change(vehicle, banks=(*vehicle.banks[:number], *left, *vehicle.banks[number + 1 :]))
    for _ in range(bursts):
        with play.because(play.tell(Exploded(Rule.SIEGE, vehicle.id, bank.make.one))):
            _explode(play, vehicle, bank)


def _explode(play: Play, vehicle: Vehicle, bank: Bank) -> None:
    """Every creature in the blast saves, from the middle of the bank's side."""
    board, hull, (dx, dy) = play.board, vehicle.hull, bank.side.outward(vehicle.facing).vector
    x, y = map(int, hull.centre)
    spot = onto(hull, Rect(x + dx * hull.width, y + dy * hull.height))
    dice, parts = roll_damage(play, bank.make.damage, vehicle, "the explosion")
    near = board.near(spot.grown(bank.make.blast // FEET))
    for piece in sorted((one for one in near if isinstance(one, Actor)), key=lambda one: one.id):
        altitude = board.altitude(piece) if isinstance(piece, Creature) else piece.altitude
        for aim in aims_at_bodies(piece):
            body = victim_of(piece, aim)
            gap = Gap.between(spot, squares_of(board, piece, aim), altitude - vehicle.altitude)
            if (
                isinstance(body, Body)
                and not body.dead
                and gap.feet(board.options) <= bank.make.blast
            ):
                blast = Term("The blast", BLAST_DC)
                why = "against the blast"
                saved = Saved(
                    saves(play, Rule.SIEGE, piece, SaveKind.REFLEX, blast, aim=aim, why=why)
                )
                hurt(play, Rule.SIEGE, piece, impact(*parts), aim=aim, saved=saved, dice=dice)
