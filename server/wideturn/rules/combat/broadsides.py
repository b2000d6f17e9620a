"""A bank of siege engines: what it bears on, and firing it."""

from collections.abc import Sequence

from msgspec.structs import replace

from wideturn.rules.combat.attacks import Blow, gap_to, squares_of, why_not_hit
from wideturn.rules.combat.damage import Saved, aims_at_bodies, hurt, impact, roll_damage, victim_of
from wideturn.rules.combat.foes import foes
from wideturn.rules.combat.saves import saves
from wideturn.rules.combat.striking import strike
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import BrokeEngines, Exploded, Fired
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.effect import SaveKind
from wideturn.rules.model.fields import first_reason
from wideturn.rules.model.grid import FEET, Pose, Rect, Rig
from wideturn.rules.model.parts import WHOLE, Aim
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.siege import BROKEN_MISFIRE, Bank
from wideturn.rules.model.space import onto
from wideturn.rules.model.terms import Term
from wideturn.rules.model.vehicle import Vehicle, VehicleCondition

BLAST_DC = 20


def bears(vehicle: Vehicle, bank: Bank, squares: Rect) -> bool:
    """Whether any of them is within 45° of straight out from some part of its side."""
    hull, (dx, dy) = vehicle.hull, bank.side.outward(vehicle.facing).vector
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


def arc(vehicle: Vehicle, bank: Bank) -> list[tuple[int, int]]:
    """The corners of the ground that it bears on, as far as its first range increment."""
    hull, outward = vehicle.hull, bank.side.outward(vehicle.facing)
    sideways = Rig(hull.height, hull.width) if outward.vector[0] else Rig(hull.width, hull.height)
    pose, depth, width = Pose(hull.x, hull.y, outward), bank.make.range // FEET, sideways.width
    corners = (0, 0), (-depth, depth), (width + depth, depth), (width, 0)
    return [sideways.place(pose, Rect(x, y, 0, 0))[:2] for x, y in corners]


def gunner_of(board: Board, vehicle: Vehicle, bank: Bank) -> Creature | None:
    """Whoever was given it, while she is aboard and fit. Otherwise the crew fire it."""
    gunner = board.things.get(bank.gunner or "")
    fit = isinstance(gunner, Creature) and gunner.aboard == vehicle.id and gunner.can_act
    return gunner if fit and isinstance(gunner, Creature) else None


def why_not_ready(board: Board, vehicle: Vehicle, bank: Bank) -> str | None:
    return first_reason(
        (vehicle.wrecked, f"It is {vehicle.state}"),
        (VehicleCondition.PRONE in vehicle.conditions, "It is overturned"),
        (vehicle.stowed, "It cannot fire under oars"),
        (not (vehicle.crew or gunner_of(board, vehicle, bank)), "It has no crew, and no gunner"),
        (bank.ready_in, f"Ready in {bank.ready_in} round{'s' * (bank.ready_in != 1)}"),
    )


def why_not_bear(
    board: Board, vehicle: Vehicle, bank: Bank, target: Thing, aim: Aim = WHOLE
) -> str | None:
    if vehicle.id in (target.id, getattr(target, "aboard", None)):
        return "It cannot fire at its own deck"
    if not bears(vehicle, bank, squares_of(board, target, aim)):
        return f"{target.title} is outside its arc"
    return why_not_hit(board, Blow(vehicle, bank.attack(), target, aim))


def foes_in_arc(board: Board, vehicle: Vehicle, bank: Bank) -> list[Vehicle | Creature]:
    """The nearest first. Those aboard a vehicle go by it. With no side, any vehicle will do."""
    afloat = [one for one in board.every(Vehicle) if not (one.wrecked or board.hides(one))]
    others: Sequence[Vehicle | Creature] = foes(board, vehicle) if vehicle.side else afloat
    apart = (foe for foe in others if not getattr(foe, "aboard", None))
    found = [foe for foe in apart if not why_not_bear(board, vehicle, bank, foe)]
    return sorted(found, key=lambda foe: (gap_to(board, vehicle, foe).feet(board.options), foe.id))


def can_fire(board: Board, vehicle: Vehicle, bank: Bank) -> bool:
    """At a foe."""
    return not why_not_ready(board, vehicle, bank) and bool(foes_in_arc(board, vehicle, bank))


def fire(play: Play, vehicle: Vehicle, number: int, target: Thing, aim: Aim, modifier: int) -> None:
    bank = vehicle.banks[number]
    gunner, breaks, bursts = gunner_of(play.board, vehicle, bank), 0, 0
    with play.all_at_once(Fired(Rule.SIEGE, vehicle.id, target.id, bank.name)):
        for engine in range(bank.count):
            is_broken = engine < bank.broken
            misfire = BROKEN_MISFIRE if is_broken and bank.make.blast else 1
            blow = Blow(vehicle, bank.attack(is_broken), play.now(target), aim, modifier)
            which = f" ({engine + 1} of {bank.count})" * (bank.count > 1)
            shot = strike(play, Rule.SIEGE, blow, gunner=gunner, misfire=misfire, which=which)
            if shot.rolled.die <= misfire:
                breaks, bursts = breaks + (not is_broken), bursts + (misfire > 1)
        if breaks:
            play.tell(BrokeEngines(Rule.SIEGE, vehicle.id, breaks))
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
                saved = Saved(saves(play, Rule.SIEGE, piece, SaveKind.REFLEX, blast, aim=aim))
                hurt(play, Rule.SIEGE, piece, impact(*parts), aim=aim, saved=saved, dice=dice)
