"""Who is there to fight."""

from collections.abc import Iterable, Iterator
from heapq import heapify, heappop, heappush
from typing import TypeVar

from wideturn.rules.combat.attacks import Blow, aims_at, gap_to, why_not_hit
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.vehicle import Vehicle

P = TypeVar("P", Vehicle, Creature)


def foes(board: Board, creature: Creature | Vehicle) -> list[Vehicle | Creature]:
    """Those who are in sight, and still in the fight."""
    return [*foes_of_kind(board, creature, Vehicle), *foes_of_kind(board, creature, Creature)]


def foes_of_kind(board: Board, piece: Creature | Vehicle, kind: type[P]) -> list[P]:
    pieces = [one for one in board.every(kind) if one.side and one.side != piece.side]
    if not pieces:
        return []
    sides = {one.side: one for one in pieces}
    hostile = {side for side, one in sides.items() if piece.is_foe_of(one)}
    return [
        one
        for one in pieces
        if one.side in hostile and (one.hp >= 0 if isinstance(one, Creature) else not one.wrecked)
        if not board.hides(one)
    ]


def nearest_first(board: Board, creature: Creature, others: Iterable[P]) -> Iterator[tuple[int, P]]:
    """Each with its distance in feet, which is worked out only for those that may come next."""
    west, north, width, height = board.space(creature)
    east, south = west + width - 1, north + height - 1
    waiting: list[tuple[int, bool, str, P]] = []
    for one in others:
        x, y, across, down = one.hull if isinstance(one, Vehicle) else board.space(one)
        least = max(x - east, west - x - across + 1, y - south, north - y - down + 1, 0)
        waiting.append((least * FEET, False, one.id, one))
    heapify(waiting)
    while waiting:
        feet, exact, id, one = heappop(waiting)
        if exact:
            yield feet, one
        else:
            heappush(waiting, (gap_to(board, creature, one).feet(board.options), True, id, one))


def race_rivals(board: Board, vehicle: Vehicle) -> list[Vehicle]:
    """Those in sight. They need have no side."""
    fleet = board.every(Vehicle) if board.setting.race else ()
    return [one for one in fleet if is_rival(vehicle, one) and one.speed and not one.hidden]


def can_reach_any(board: Board, creature: Creature, others: Iterable[Vehicle | Creature]) -> bool:
    """With one of her attacks, or with her bare hands if it is a creature."""
    attacks = creature.attacks or (Attack(bonus=0, damage="1"),)
    return any(
        why_not_hit(board, Blow(creature, attack, foe, aim)) is None
        for foe in others
        if creature.attacks or isinstance(foe, Creature)
        for aim in aims_at(foe)
        for attack in attacks
    )


def is_rival(ship: Vehicle, other: Vehicle) -> bool:
    """At sea and in a race, one with no side is nobody's friend."""
    return ship.id != other.id and not ship.is_ally_of(other)


def foe_ships(board: Board, ship: Vehicle) -> list[Vehicle]:
    """The foes that are on berths, the nearest first."""
    afloat = (one for one in board.every(Vehicle) if one.berth and not (one.wrecked or one.hidden))
    found = (one for one in afloat if is_rival(ship, one))
    return sorted(found, key=lambda one: (gap_to(board, ship, one).feet(board.options), one.id))


def ship_ranges(board: Board, ship: Vehicle) -> dict[str, int]:
    """The feet to each of them. Nothing for a vehicle that is on no berth."""
    found = foe_ships(board, ship) if ship.berth else []
    return {one.id: gap_to(board, ship, one).feet(board.options) for one in found}
