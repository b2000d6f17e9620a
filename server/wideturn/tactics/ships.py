"""What a vehicle with a tactic does beside moving: it fires, grapples and cuts free."""

from collections.abc import Collection, Iterator
from itertools import chain

from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.broadsides import foes_in_arc, gunner_of, why_not_ready
from wideturn.rules.combat.damage import part_name, part_of
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.parts import Aim, PartName
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.siege import Bank
from wideturn.rules.model.tactic import ComeAlongside, Conduct, Halt, Pursue, Ram, Tactic
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.acts.pursuit import SailHo
from wideturn.rules.turn.acts.seafaring import FightFire
from wideturn.rules.turn.acts.ships import (
    CutFree,
    Fire,
    Grapple,
    ships_to_grapple,
    why_not_hook,
)
from wideturn.rules.turn.offers import Acts

_CLOSE, _FAR = 1, 4
"""The range increments within which it fires before its move, and after it."""
_ABLAZE = 3
"""Rounds."""
_CHASES = 3


def task_for(
    board: Board, clock: TurnState, vehicle: Vehicle, tactic: Tactic, gunners: Collection[str]
) -> tuple[Acts, str] | None:
    """With its reason. A bank that someone has been given fires only if she is in `gunners`."""
    shots = _shots(board, clock, vehicle, gunners)
    orders = _orders(board, clock, vehicle, tactic)
    return next(chain(shots, _grapples(board, clock, vehicle, tactic), orders), None)


def fears_the_fire(ship: Vehicle) -> bool:
    """Fighting it costs a move, so she waits until she has none to lose, or is in danger."""
    idle = ship.lashed_to or (not ship.speed and isinstance(ship.tactic, Halt))
    return ship.burning is not None and bool(idle or ship.broken or ship.burning >= _ABLAZE)


def _orders(
    board: Board, clock: TurnState, ship: Vehicle, tactic: Tactic
) -> Iterator[tuple[Acts, str]]:
    if not (ship.berth and (pilot := board.driver(ship))):
        return
    if isinstance(tactic, ComeAlongside | Ram | Pursue) and ship.id not in clock.done:
        for offer in SailHo.offered(board, clock, pilot):
            # A quarry who always gets away must not hold up the game.
            if tactic.target in offer.deed.names and clock.spent_by(pilot.id).tries < _CHASES:
                yield offer.deed, f"gives chase to {board.thing(tactic.target).title}"
    # Once she has moved, it would cost her the next move too.
    in_time = ship.id not in clock.done or ship.lashed_to
    if in_time and fears_the_fire(ship) and not FightFire(pilot.id).why_not(board, clock):
        yield FightFire(pilot.id), "sets her crew to fight the fire"


def part_to_hit(bank: Bank, foe: Thing) -> PartName:
    """What drives it, until that is broken; and then the hull."""
    if isinstance(foe, Vehicle) and not bank.make.dc:
        driving = {PartName.PROPULSION: foe.propulsion_part, PartName.OARS: foe.oars_in_use}
        for name, part in driving.items():
            if part and part.state in ("sound", "damaged"):
                return name
    return PartName.HULL


def firing(bank: Bank, foe: Thing, part: PartName) -> str:
    return f"fires the {bank.name.lower()} at {part_of(foe.title, part_name(foe, Aim(part)))}"


def _shots(
    board: Board, clock: TurnState, vehicle: Vehicle, gunners: Collection[str]
) -> Iterator[tuple[Acts, str]]:
    if vehicle.berth and _is_boarding_under_way(board, vehicle):
        return
    increments = _FAR if vehicle.id in clock.done or vehicle.lashed_to else _CLOSE
    for number, bank in enumerate(vehicle.banks):
        gunner = gunner_of(board, vehicle, bank)
        if why_not_ready(board, vehicle, bank) or (gunner and gunner.id not in gunners):
            continue
        for foe in foes_in_arc(board, vehicle, bank)[:1]:
            if gap_to(board, vehicle, foe).feet(board.options) <= increments * bank.make.range:
                part = part_to_hit(bank, foe)
                yield Fire(vehicle.id, number, foe.id, part), firing(bank, foe, part)


def _is_boarding_under_way(board: Board, ship: Vehicle) -> bool:
    """Her crew then have their hands full, fighting in the background."""
    decks = [board.get(Vehicle, id) for id in (ship.id, *ship.lashed_to)]
    boarders = (one.hp >= 0 and one.is_foe_of(deck) for deck in decks for one in board.aboard(deck))
    return bool(ship.lashed_to) and any(boarders)


def _grapples(
    board: Board, clock: TurnState, vehicle: Vehicle, tactic: Tactic
) -> Iterator[tuple[Acts, str]]:
    """It holds on to the ship that it is after, if it has boarders, and to no other."""
    prize = tactic.target if isinstance(tactic, ComeAlongside | Ram | Pursue) else None
    crew = (one for one in board.every(Creature) if one.is_ally_of(vehicle) and one.can_act)
    boards = any(one.tactic is Conduct.BOARD and one.aboard in (vehicle.id, prize) for one in crew)
    # A ship's crew are her boarders.
    boards = boards or bool(vehicle.berth and not isinstance(tactic, Pursue))
    for other in (board.get(Vehicle, id) for id in vehicle.grapples):
        wanted = isinstance(tactic, Halt) or (boards and other.id == prize)
        if not (wanted or why_not_hook(board, clock, vehicle, other)):
            yield CutFree(vehicle.id, other.id), f"tries to cut free of {other.title}"
    for ship in ships_to_grapple(board, clock, vehicle):
        # One that is out to ram does that first.
        if boards and ship.id == prize and not (isinstance(tactic, Ram) and ship.state == "sound"):
            yield Grapple(vehicle.id, ship.id), f"throws grapples at {ship.title}"
