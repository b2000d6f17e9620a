"""Whether a piece is out of the running, and why."""

from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.driving.checks import unhindered, why_unfit
from wideturn.rules.driving.modes import in_mode
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle, VehicleCondition


class Setback(NamedTuple):
    what: str
    """It follows the piece's name."""
    advice: str = ""


_DRIVERLESS = Setback(
    "has nobody left to drive it", "Guard the driver, and have a second one aboard."
)


def is_stopped(board: Board, thing: Thing | None) -> bool:
    """A vehicle is when it stands still, and nobody of its side could drive it on."""
    if isinstance(thing, Creature):
        return thing.beaten
    if not isinstance(thing, Vehicle):
        return thing is None or thing.hp <= 0
    if thing.speed:
        return False
    crew = [one for one in board.aboard(thing) if not one.is_foe_of(thing)]
    on_foot = (one for one in board.every(Creature) if not one.aboard and one.driving is not None)
    crew += [one for one in on_foot if one.is_ally_of(thing)]
    return not (any(one.can_act for one in crew) and _is_fit(thing))


def _is_fit(vehicle: Vehicle) -> bool:
    """Whether someone at its reins could drive it on, in any mode."""
    free = unhindered(vehicle)
    return not all(map(why_unfit, (free, *(in_mode(free, mode) for mode in free.modes))))


def _hands(board: Board, vehicle: Vehicle) -> list[Creature]:
    """All who might take its reins for its side, from wherever they are. Beasts cannot."""
    return [
        one
        for one in board.every(Creature)
        if (one.aboard == vehicle.id and not one.is_foe_of(vehicle))
        or (one.is_ally_of(vehicle) and (one.legs <= 2 or one.driving is not None))
    ]


def _could_restart(vehicle: Vehicle, healing: bool) -> bool:
    """Once those of its team that can be are roused, and the rest are cut loose."""
    saved = (one for one in vehicle.team if one.hp >= 0 or (healing and one.state != "dead"))
    team = tuple(replace(one, hp=max(one.hp, 1), conditions=(), effects=()) for one in saved)
    return _is_fit(replace(vehicle, team=team) if team else vehicle)


def is_halted(board: Board, thing: Thing | None) -> bool:
    """Stopped, and nobody of its side who is still in the fight could get it going again."""
    if not is_stopped(board, thing):
        return False
    if not isinstance(thing, Vehicle):
        return True
    up = any(not one.beaten for one in _hands(board, thing))
    return not (up and _could_restart(thing, healing=False))


def is_lost(board: Board, thing: Thing | None, side: str = "") -> bool:
    """Beyond any hope for that side, or for its own: neither time nor a friend could help it."""
    if isinstance(thing, Vehicle) and side and thing.side.casefold() != side.casefold():
        thing = replace(thing, side=side)
    if not is_stopped(board, thing):
        return False
    if isinstance(thing, Creature):
        friends = (one for one in board.every(Creature) if one.is_ally_of(thing))
        return thing.state == "dead" or not any(map(_will_be_up, (thing, *friends)))
    if not isinstance(thing, Vehicle):
        return True
    return not (any(map(_will_be_up, _hands(board, thing))) and _could_restart(thing, healing=True))


def fallen_side(board: Board, side: str) -> list[Creature]:
    """All who fought for it, if none of them will get up by herself. Mounts do not count."""
    fallen = []
    for one in board.every(Creature):
        if one.side.casefold() == side.casefold() and (one.legs <= 2 or one.initiative is not None):
            if _will_be_up(one):
                return []
            fallen.append(one)
    return fallen


def _will_be_up(creature: Creature) -> bool:
    if not creature.beaten:
        return True
    lasting = tuple(one for one in creature.effects if one.rounds is None)
    return not replace(creature, effects=lasting).beaten


def last_straw(piece: Thing) -> Setback:
    """What has stopped it for good. A team that could be seen to is not to blame."""
    if isinstance(piece, Vehicle) and piece.team_down and _could_restart(piece, healing=False):
        return _DRIVERLESS
    return setback_of(piece)


def setback_of(piece: Thing) -> Setback:
    """What has stopped it, as anyone can see."""
    if isinstance(piece, Creature):
        state = piece.worst.name.lower() if piece.worst and piece.hp >= 0 else piece.state
        return Setback(f"is {state}", "Keep to cover, and heal sooner.")
    if not isinstance(piece, Vehicle):
        return Setback("is destroyed")
    if piece.wrecked:
        return Setback(f"is {piece.state}", "Ram less, and stay out of your foes’ way and range.")
    if VehicleCondition.PRONE in piece.conditions:
        return Setback("is overturned", "Steer clear of what could tip it over.")
    guard = "Stop whoever aims at {} first, or keep out of range."
    fallen = [one for one in unhindered(piece).pullers if one.down]
    if piece.team_gone or fallen:
        lost = "one of its team" if len(fallen) < len(piece.team) else "its team"
        return Setback(f"has lost {lost}", guard.format("the team"))
    if VehicleCondition.DEVICE_DESTROYED in piece.conditions:
        name = piece.steered_by
        return Setback(f"has lost its {name}", guard.format(f"the {name}"))
    if VehicleCondition.PROPULSION_DESTROYED in piece.conditions:
        name = piece.driven_on_by
        return Setback(f"has lost its {name}", guard.format(f"the {name}"))
    if piece.crew * 2 < piece.crew_needed:
        return Setback("has too few crew", "Keep at least half of the crew at their posts.")
    return _DRIVERLESS
