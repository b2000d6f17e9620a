"""Losing hit points, and the states that follow."""

from wideturn.rules.collision.sudden_stop import sudden_stop
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Dice, Term, terms, total
from wideturn.rules.engine.events import Hurt
from wideturn.rules.engine.play import Play
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import halve
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Mishap, Vehicle

ROUNDS_TO_SINK = 10


def hardness(thing: Thing) -> int:
    return 0 if isinstance(thing, Creature) else thing.hardness


def after_hardness(thing: Thing, damage: int) -> int:
    return max(damage - hardness(thing), 0)


def hurt(play: Play, rule: Rule, thing: Thing, *parts: Term, dice: Dice | None = None) -> int:
    """Gives the hit points lost. Any sudden stop is the caller's to make: see `is_crippled`."""
    before = play.now(thing)
    lost = after_hardness(before, total(parts))
    after = play.change(before, hp=before.hp - lost)
    hard = hardness(before)
    play.tell(Hurt(rule, thing.id, parts + terms(("Hardness", -hard, hard)), lost, dice))
    take_stock(play, before, after)
    return lost


def take_stock(play: Play, before: Thing, after: Thing) -> None:
    """Applies and tells what follows from a change in a thing's hit points or conditions."""
    if after.state != before.state and after.state not in ("sound", "damaged"):
        play.note(Rule.DAMAGE, after, f"is {after.state}")
    if not (isinstance(before, Vehicle) and isinstance(after, Vehicle)):
        return
    if after.speed > after.top_speed:
        play.change(after, speed=after.top_speed)
        if not after.wrecked:
            play.note(Rule.DAMAGE, after, f"slows to {after.top_speed} ft")
    if not after.sinking:
        if after.sinks_in is not None:
            play.change(after, sinks_in=None)
    elif not before.sinking:
        _sink(play, after, ROUNDS_TO_SINK)
    elif after.hp < before.hp:
        _sink(play, after, _rounds_afloat(after) - 1)
    if after.falling and not before.falling:
        play.note(Rule.FALLING, after, "starts to fall")


def is_crippled(before: Vehicle, after: Vehicle) -> bool:
    """Whether this change brings a vehicle to a sudden stop."""

    def faults(vehicle: Vehicle) -> tuple[bool, ...]:
        return (
            vehicle.wrecked,
            vehicle.destroyed,
            vehicle.team_down,
            Mishap.PRONE in vehicle.conditions,
            Mishap.PROPULSION_DESTROYED in vehicle.conditions,
        )

    return any(now and not was for was, now in zip(faults(before), faults(after), strict=True))


def stop_if_crippled(play: Play, before: Thing) -> None:
    """For a vehicle that was hit: at most one sudden stop, at the speed it had before the hit."""
    if isinstance(before, Vehicle) and is_crippled(before, play.now(before)):
        sudden_stop(play, before, before.speed)


def pass_round(play: Play) -> None:
    """Wrecked ships sink a little, and wrecked air vehicles drop."""
    for vehicle in list(play.board.every(Vehicle)):
        if vehicle.sinking:
            _sink(play, vehicle, _rounds_afloat(vehicle) - 1)
        elif vehicle.falling:
            altitude = max(vehicle.altitude - halve(vehicle.max_speed), 0)
            play.change(vehicle, altitude=altitude)
            phrase = f"falls to {altitude} ft" if altitude else "hits the ground"
            play.note(Rule.FALLING, vehicle, phrase)


def _rounds_afloat(ship: Vehicle) -> int:
    return ROUNDS_TO_SINK if ship.sinks_in is None else ship.sinks_in


def _sink(play: Play, ship: Vehicle, rounds: int) -> None:
    if rounds > 0:
        play.change(ship, sinks_in=rounds)
        play.note(Rule.SINKING, ship, f"sinks in {rounds} round{'s' * (rounds > 1)}")
    else:
        play.change(ship, sinks_in=None, hp=-ship.squares)
        play.note(Rule.SINKING, ship, "goes under")
