"""The chances before the roll. Every figure is exact: it weighs each face of the dice."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.collision.contacts import maneuver_against
from wideturn.rules.collision.maneuver import faces, maneuver_check
from wideturn.rules.collision.move import Move, leg_of
from wideturn.rules.collision.overrun import may_step_aside, overrun_dice
from wideturn.rules.collision.ram import ramming_dice, recoil
from wideturn.rules.collision.targets import Maneuver, Sweep, is_solid
from wideturn.rules.collision.team import shies_from, team_save
from wideturn.rules.combat.damage import after_hardness
from wideturn.rules.driving import actions
from wideturn.rules.driving.actions import Action, Declaration, Outcome
from wideturn.rules.driving.checks import dc_terms
from wideturn.rules.driving.steps import Leg, Stride
from wideturn.rules.engine.dice import Check, Dice, spread, total
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle


def dry_run(
    board: Board, vehicle: Vehicle, leg: Leg, controlled: bool, use_wisdom: bool = False
) -> Move:
    """A move that is only looked at."""
    play = Play(board)
    play.put(vehicle)
    return Move(play, vehicle, leg, board.driver(vehicle) if controlled else None, use_wisdom)


class Forecast(NamedTuple):
    """One target on a path. The figures are for the first contact, if the vehicle gets that far."""

    target: Thing
    maneuver: Maneuver
    wide: bool
    contacts: int
    check: Check | None
    may_step_aside: bool
    balks: bool
    dice: Dice
    hit: float
    """Given that it does not step aside."""
    dealt: float
    taken: float
    """The hit points that each side can expect to lose."""
    stands: float
    """That a solid object survives, which is a sudden stop."""
    wrecks: float
    """That the ram wrecks the vehicle."""
    team_falls: float
    step: int = 0
    """How many steps come before the one that meets it."""


def survey(move: Move, strides: Iterable[Stride], see_hidden: bool = False) -> list[Forecast]:
    """What a path meets if nothing is moved or stops it, in order. Use a dry run for `move`."""
    found: dict[tuple[str, bool], Forecast] = {}
    for step, stride in enumerate(strides):
        sweep, wide = Sweep.of(move.leg, stride), move.leg.area(stride) is not None
        feared = shies_from(move, stride)
        for target in move.area_targets(sweep) if wide else move.step_targets(sweep):
            if move.play.board.hides(target) and not see_hidden:
                continue
            if known := found.get((target.id, wide)):
                repeats = not is_solid(target)
                found[target.id, wide] = known._replace(contacts=known.contacts + repeats)
            else:
                first = forecast(move, target, wide, target in feared)
                found[target.id, wide] = first._replace(step=step)
            move.met.add(target.id)
            move.rammed_solid |= is_solid(target)
    return list(found.values())


def forecast(move: Move, target: Thing, wide: bool, balks: bool = False) -> Forecast:
    vehicle, maneuver = move.start, maneuver_against(move, target)
    dice = ramming_dice(vehicle)
    blank = Forecast(target, maneuver, wide, 1, None, False, balks, dice, 1, 0, 0, 0, 0, 0)
    if maneuver is Maneuver.RAM or isinstance(target, Wall):
        dealt = taken = stands = wrecks = team_falls = 0.0
        for damage, chance in spread(dice).items():
            share = recoil(move, target, damage)
            lost, cost = after_hardness(target, damage), after_hardness(vehicle, share)
            dealt += chance * lost
            taken += chance * cost
            stands += chance * (is_solid(target) and lost < target.hp)
            wrecks += chance * (cost >= vehicle.hp > 0)
            team_falls += chance * (_team_falls(vehicle, share) if cost else 0)
        return blank._replace(
            dealt=dealt, taken=taken, stands=stands, wrecks=wrecks, team_falls=team_falls
        )
    check, shown = maneuver_check(move, target, maneuver, wide), faces(target)
    margins = [margin for die in shown if (margin := check.margin(die)) is not None]
    blank = blank._replace(check=check, hit=len(margins) / len(shown))
    if maneuver is Maneuver.BULL_RUSH:
        return blank
    dealt = sum(
        chance * after_hardness(target, damage)
        for margin in margins
        for damage, chance in spread(overrun_dice(move, margin)).items()
    )
    return blank._replace(
        dice=overrun_dice(move, 0),
        dealt=dealt / len(shown),
        may_step_aside=may_step_aside(move, target),
    )


def _team_falls(vehicle: Vehicle, share: int) -> float:
    return 1 - math.prod(
        team_save(puller, vehicle.speed).chance * (puller.hp >= share // 2)
        for puller in vehicle.pullers
    )


class Slide(NamedTuple):
    feet: int
    chance: float
    hits: bool
    """Whether a straight slide of this length meets anything in sight."""


class Prospect(NamedTuple):
    """Where one result of a check leads."""

    outcome: Outcome
    leg: Leg
    """For a stop, that of the longest slide."""
    altitude: int
    slides: tuple[Slide, ...]
    ahead: list[Forecast]
    """What it meets if it goes straight on."""


def prospect(board: Board, vehicle: Vehicle, declared: Declaration, success: bool) -> Prospect:
    action = declared.action
    result = actions.outcome(vehicle, action, actions.vet(board, vehicle, declared), success)
    distance, altitude = actions.flight(vehicle, declared, result.distance)
    vehicle = replace(vehicle, speed=result.speed, altitude=altitude)
    controlled = action is not Action.UNCONTROLLED

    def straight_on(feet: int) -> tuple[Leg, list[Forecast]]:
        leg = leg_of(board, vehicle, action, result, feet)
        return leg, survey(dry_run(board, vehicle, leg, controlled), leg.follow(()))

    chances = _slide_spread(board.driver(vehicle) if controlled else None) if result.slides else {}
    slides = [Slide(feet, chance, bool(straight_on(feet)[1])) for feet, chance in chances.items()]
    leg, ahead = straight_on(max(chances, default=distance))
    return Prospect(result, leg, altitude, tuple(slides), ahead)


def _slide_spread(driver: Creature | None) -> dict[int, float]:
    return _slides(actions.is_expert(driver))


@cache
def _slides(expert: bool) -> dict[int, float]:
    chances: dict[int, float] = {}
    for die, chance in spread(actions.SLIDE_DIE).items():
        feet, _ = actions.slide(die, expert)
        chances[feet] = chances.get(feet, 0) + chance
    return chances


def turn_dc(board: Board, vehicle: Vehicle, speed: int) -> int:
    return total(dc_terms(board, vehicle, turning_at=speed))


def stopping_distance(board: Board, vehicle: Vehicle, speed: int) -> tuple[int, int]:
    """The least and the most feet from this speed to rest, if every Decelerate succeeds."""
    if not speed:
        return 0, 0
    rolled = sum(range(speed - vehicle.thrust, 0, -vehicle.thrust))
    slides = _slide_spread(board.driver(vehicle))
    return rolled + min(slides), rolled + max(slides)
