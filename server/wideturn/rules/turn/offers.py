"""What a creature may do just now, each as the deed that does it."""

from itertools import islice
from typing import NamedTuple

from wideturn.rules.combat.attacks import Blow, aims_at, attack_check, why_not_hit
from wideturn.rules.combat.broadsides import why_not_bear, why_not_ready
from wideturn.rules.driving.checks import driving_check
from wideturn.rules.engine.dice import Check
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.board import Board
from wideturn.rules.model.clock import Clock
from wideturn.rules.model.creature import DRIVER_FEATS, Creature, Feat
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.parts import WHOLE
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import onto, rings
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.deeds import Acts, Tasks
from wideturn.rules.turn.fighting import CutLoose, Strike, why_not_cut
from wideturn.rules.turn.leaps import leap_check, why_not_leap
from wideturn.rules.turn.reins import (
    BreakHold,
    Seize,
    TakeReins,
    grapple_check,
    grappler,
    why_not_drive,
    why_not_seize,
)
from wideturn.rules.turn.riding import Dismount, RaiseTeam, can_mount, can_raise_team
from wideturn.rules.turn.ships import (
    CutFree,
    Fire,
    Grapple,
    bank_of,
    hook_check,
    ships_to_grapple,
    why_not_hook,
)
from wideturn.rules.turn.walking import StandUp, Walk, way_to, why_not_walk


class Offer(NamedTuple):
    deed: Acts | Tasks
    why_not: str | None = None
    check: Check | None = None


def offers(board: Board, clock: Clock, creature: Creature) -> list[Offer]:
    """What needs no target."""
    if not creature.can_act:
        return []
    found = [Offer(StandUp(creature.id))] * creature.prone
    if (vehicle := board.carrier(creature)) is None:
        return found + _back_to_the_reins(board, creature)
    driver = board.driver(vehicle)
    if driver == creature:
        found += [Offer(RaiseTeam(creature.id))] * can_raise_team(vehicle)
        lashed = (board.get(Vehicle, id) for id in vehicle.lashed_to)
        ships = (*lashed, *ships_to_grapple(board, clock, vehicle))
        found += [_hooking(board, clock, vehicle, ship) for ship in ships]
        if holder := grappler(board, vehicle):
            found.append(Offer(BreakHold(creature.id), None, grapple_check(creature, holder)))
    elif driver is None:
        has_tried = clock.effort(creature.id).tries
        if not (why_not_drive(board, creature) or vehicle.wrecked or has_tried):
            check = driving_check(board, vehicle, creature)
            found.append(Offer(TakeReins(*_skill(creature)), None, check))
    elif creature.is_foe_of(driver) or grappler(board, vehicle) == creature:
        found.append(_seizing(board, clock, creature, vehicle, driver))
    return found


def _hooking(board: Board, clock: Clock, vehicle: Vehicle, other: Vehicle) -> Offer:
    deed = (CutFree if other.id in vehicle.lashed_to else Grapple)(vehicle.id, other.id)
    return Offer(
        deed, why_not_hook(board, clock, vehicle, other), hook_check(board, vehicle, other)
    )


def shots(board: Board, vehicle: Vehicle, number: int, target: Thing) -> list[Offer]:
    """Of one bank, at each part."""
    bank, found = bank_of(vehicle, number), []
    for aim in aims_at(target):
        why_not = why_not_ready(vehicle, bank) or why_not_bear(board, vehicle, bank, target, aim)
        blow = Blow(vehicle, bank.attack(bank.broken >= bank.count), target, aim)
        found.append(
            Offer(Fire(vehicle.id, number, target.id, *aim), why_not, attack_check(board, blow))
        )
    return found


def _skill(creature: Creature) -> tuple[str, int | None, tuple[Feat, ...]]:
    return creature.id, creature.driving, tuple(f for f in creature.feats if f in DRIVER_FEATS)


def _seizing(
    board: Board, clock: Clock, creature: Creature, vehicle: Vehicle, driver: Creature
) -> Offer:
    check = grapple_check(creature, driver, pinning=grappler(board, vehicle) == creature)
    return Offer(Seize(*_skill(creature)), why_not_seize(board, clock, creature), check)


def _back_to_the_reins(board: Board, creature: Creature) -> list[Offer]:
    """For a driver on foot, the nearest vehicle that has none."""
    if creature.driving is None or creature.mount:
        return []
    near = board.around(creature.rect.grown(creature.speed // FEET))
    seen = (one for one in near if isinstance(one, Vehicle) and not one.hidden)
    seats = [one.driving_seat for one in seen if not (one.driver or one.wrecked or one.altitude)]
    seats.sort(key=lambda seat: (Gap.between(creature.rect, seat).feet(board.options), seat))
    return [walk_offer(board, creature, seat) for seat in seats[:1]]


def walk_offer(board: Board, creature: Creature, place: Rect) -> Offer:
    walk, way = Walk(creature.id, place.x, place.y), way_to(board, creature, place.x, place.y)
    if reason := why_not_walk(way):
        return Offer(walk, reason)
    leap = way.leap
    return Offer(walk, why_not_leap(board, leap), leap_check(board, leap)) if leap else Offer(walk)


def attack_offers(
    board: Board, creature: Creature, target: Thing, attack: Attack, modifier: int = 0
) -> list[Offer]:
    """One for each part, and for a vehicle's driver."""
    driver = board.driver(target) if isinstance(target, Vehicle) else None
    aims = [(target, aim) for aim in aims_at(target)]
    found = []
    for thing, aim in [(driver, WHOLE)] * (driver not in (None, creature)) + aims:
        assert thing
        deed = Strike(creature.id, thing.id, attack, aim.part, aim.puller, modifier)
        blow = deed.blow(board)
        found.append(Offer(deed, why_not_hit(board, blow), attack_check(board, blow)))
    return found


def other_offers(board: Board, clock: Clock, creature: Creature, target: Thing) -> list[Offer]:
    """What else she can do to a mount, a vehicle, or someone aboard one."""
    if target.id == creature.mount:
        return [Offer(Dismount(creature.id))]
    if isinstance(target, Creature) and can_mount(board, creature, target):
        return [walk_offer(board, creature, onto(target.rect, creature.rect))]
    vehicle = board.carrier(target) if isinstance(target, Creature) else target
    if not isinstance(vehicle, Vehicle) or vehicle.destroyed:
        return []
    found = []
    if creature.aboard != vehicle.id:
        found.append(_boarding(board, creature, vehicle))
        own = board.driven_by(creature)
        if (
            own
            and own.id == clock.turn
            and not (hook := _hooking(board, clock, own, vehicle)).why_not
        ):
            found.append(hook)
    elif (driver := board.driver(vehicle)) and driver != creature:
        found.append(_seizing(board, clock, creature, vehicle, driver))
    if vehicle is target and not why_not_cut(board, creature, vehicle):
        fallen = next((number for number, one in enumerate(vehicle.team) if one.down), 0)
        found.append(Offer(CutLoose(creature.id, vehicle.id, fallen)))
    return found


def _boarding(board: Board, creature: Creature, deck: Vehicle) -> Offer:
    """To the nearest free place on its deck."""
    nearest, taken = onto(deck.hull, creature.rect), [rider.rect for rider in board.aboard(deck)]
    places = (one for one in (nearest, *islice(rings(nearest), 24)) if one.overlaps(deck.hull))
    place = next((place for place in places if not any(map(place.overlaps, taken))), nearest)
    offer, leap = walk_offer(board, creature, place), way_to(board, creature, place.x, place.y).leap
    if leap and leap.deck == deck:
        return offer
    return offer._replace(why_not="Its deck is out of reach")
