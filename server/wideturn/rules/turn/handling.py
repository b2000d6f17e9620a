"""Around the move: changing propulsion, changing drivers, and getting on and off."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.collision.targets import CLEARANCE
from wideturn.rules.driving.actions import TAKEN, ten_is_enough
from wideturn.rules.driving.checks import driving_check
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Rolled
from wideturn.rules.engine.events import Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.scene import Diagonals
from wideturn.rules.model.vehicle import Mode, Propulsion, Vehicle


def in_mode(vehicle: Vehicle, mode: Mode) -> Vehicle:
    """The hull stays where it is, whether or not the new mode has a team ahead of it."""
    hull = vehicle.rig.locate(vehicle.pose, vehicle.hull)
    rig = vehicle.rig.place(vehicle.pose, hull._replace(height=hull.height + mode.team_length))
    current = [kind for kind in vehicle.propulsion if kind is Propulsion.WATER_CURRENT]
    return replace(
        vehicle,
        x=rig.x,
        y=rig.y,
        propulsion=(*mode.propulsion, *current),
        max_speed=mode.max_speed,
        acceleration=mode.acceleration,
        crew_needed=mode.crew_needed,
        team_length=mode.team_length,
    )


def why_not_mode(vehicle: Vehicle, mode: Mode) -> str | None:
    changed = in_mode(vehicle, mode)
    if vehicle.speed > changed.top_speed:
        return f"It must slow to {changed.top_speed} ft first"
    if changed.ram and changed.moved_by(Propulsion.PULLED):
        return "A pulled vehicle cannot have a ram"
    return None


def change_mode(play: Play, vehicle: Vehicle, name: str) -> Vehicle:
    mode = next((m for m in vehicle.modes if m.name.casefold() == name.casefold()), None)
    if mode is None:
        raise Refusal("mode", f'{vehicle.title} has no propulsion mode called "{name}".')
    if mode == vehicle.mode:
        return vehicle
    if reason := why_not_mode(vehicle, mode):
        raise Refusal("mode", f"{vehicle.title} cannot change to {mode.name.lower()}. {reason}.")
    play.note(Rule.MODE, vehicle, f"changes to {mode.name.lower()}")
    return play.put(in_mode(vehicle, mode))


def take_reins(play: Play, creature: Creature) -> None:
    board = play.board
    if creature.aboard is None or not creature.can_act:
        raise Refusal("reins", f"{creature.title} must be aboard, and able to act, to drive.")
    vehicle = board.get(Vehicle, creature.aboard)
    if vehicle.driver == creature.id:
        raise Refusal("reins", f"{creature.title} is driving already.")
    if creature.size.rank > vehicle.size.rank:
        raise Refusal("reins", f"{creature.title} is too large to drive {vehicle.title}.")
    if board.driver(vehicle) is None and (check := driving_check(board, vehicle, creature)):
        if ten_is_enough(board, check):
            rolled = Rolled(check, TAKEN, "Taking 10")
        else:
            rolled = play.d20(Purpose.CHECK, check, creature, "taking control")
        play.tell(Tried(Rule.REINS, creature.id, "check to take control", rolled))
        if not rolled.success:
            return
    initiative = vehicle.initiative if creature.initiative is None else creature.initiative
    play.change(vehicle, driver=creature.id, new_driver=True, runaway=False, initiative=initiative)
    play.note(Rule.REINS, creature, "takes control")


class Hop(NamedTuple):
    """What moving a creature's token to a square amounts to."""

    aboard: Vehicle | None
    jump: str
    """What the jump on or off takes, if it is one."""


def hop(board: Board, creature: Creature, x: int, y: int, seen_only: bool) -> Hop:
    """With `seen_only`, a deck that is hidden or high overhead is passed by."""
    place = Rect(x, y, creature.size.space, creature.size.space)
    old = board.get(Vehicle, creature.aboard) if creature.aboard else None
    if old and old.hull.overlaps(place):
        return Hop(old, "")
    within_reach = (old or creature).altitude + CLEARANCE
    decks = (
        vehicle
        for vehicle in board.every(Vehicle)
        if vehicle.hull.overlaps(place) and not vehicle.destroyed
        if not (seen_only and (vehicle.hidden or vehicle.altitude > within_reach))
    )
    speed = old.speed if old else 0
    if new := next(decks, None):
        harder = 5 * math.ceil(abs(new.speed - speed) / 30)
        jump = f"jumps aboard {new.title} (Acrobatics DC +{harder})"
        return Hop(new, jump if harder else f"climbs aboard {new.title}")
    if old is None:
        return Hop(None, "")
    fall = old.altitude + 10 * (speed // 30)
    if fall:
        return Hop(None, f"jumps off (a fall, {fall} ft longer)")
    return Hop(None, "jumps off" if speed else "gets off")


def walking_feet(board: Board, start: tuple[int, int], end: tuple[int, int]) -> int:
    shorter, longer = sorted((abs(end[0] - start[0]), abs(end[1] - start[1])))
    alternating = board.options.diagonals is Diagonals.ALTERNATING
    return FEET * (longer + (shorter // 2 if alternating else 0))


def move_creature(play: Play, creature: Creature, x: int, y: int, seen_only: bool) -> Hop:
    """Onto a hull is boarding; off one is jumping off, and leaves the reins behind.

    Whom a hidden vehicle hid stays hidden until the GM says otherwise.
    """
    result = hop(play.board, creature, x, y, seen_only)
    aboard = result.aboard.id if result.aboard else None
    if creature.aboard and creature.aboard != aboard:
        old = play.board.get(Vehicle, creature.aboard)
        if old.driver == creature.id:
            play.change(old, driver=None)
    play.change(creature, x=x, y=y, aboard=aboard, hidden=play.board.hides(creature))
    return result
