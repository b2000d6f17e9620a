"""The chances before the roll. Each contact is weighed over every face of its dice."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.collision.contacts import maneuver_against
from wideturn.rules.collision.maneuver import DECISIVE, faces, maneuver_check
from wideturn.rules.collision.move import Move, leg_of
from wideturn.rules.collision.overrun import may_step_aside, overrun_dice
from wideturn.rules.collision.ram import ramming_dice, recoil
from wideturn.rules.collision.targets import Sweep, bars, swept_ground
from wideturn.rules.collision.team import shies_from, team_dc
from wideturn.rules.combat.damage import after_a_ram
from wideturn.rules.combat.hazards import can_stop, save_chances
from wideturn.rules.combat.saves import saving_throw
from wideturn.rules.driving import actions
from wideturn.rules.driving.actions import Action, ActionResult, Declaration
from wideturn.rules.driving.checks import dc_terms, troubles
from wideturn.rules.driving.steps import Leg, Stride
from wideturn.rules.driving.wind import in_irons
from wideturn.rules.engine.dice import Check, Dice, spread
from wideturn.rules.engine.events import Maneuver
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import SaveKind
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import hazards_in, is_solid
from wideturn.rules.model.terms import total
from wideturn.rules.model.variant import Variant
from wideturn.rules.model.vehicle import Vehicle

Losses = Mapping[int, float]
"""The chance of each number of hit points."""


def dry_run(
    board: Board, vehicle: Vehicle, leg: Leg, controlled: bool, use_wisdom: bool = False
) -> Move:
    """A move that is only looked at."""
    board.file()  # Once, for all the dry runs on this board.
    play = Play(board)
    play.put(vehicle)
    return Move(play, vehicle, leg, board.driver(vehicle) if controlled else None, use_wisdom)


class Forecast(NamedTuple):
    """One target on a path. The figures are for all its contacts, if the vehicle gets that far."""

    target: Thing
    maneuver: Maneuver
    wide: bool
    dice: Dice
    dealt: float
    taken: float
    """The hit points that each side can expect to lose."""
    balks: bool = False
    contacts: int = 1
    check: Check | None = None
    may_step_aside: bool = False
    hit: float = 1
    """With each try, given that it does not step aside."""
    stands: float = 0
    """That a solid object survives, which is a sudden stop."""
    wrecks: float = 0
    """The chance that the ram wrecks the vehicle."""
    team_falls: float = 0
    step: int = 0
    """How many steps come before the one that meets it."""
    decisive: Dice | None = None
    """What an overrun deals in place of `dice` when it hits by a wide margin."""


def survey(move: Move, strides: list[Stride]) -> list[Forecast]:
    """What a path meets if nothing is moved or stops it, in order. Use a dry run for `move`."""
    found: dict[tuple[str, bool], Forecast] = {}
    clear = move.clear_steps(strides)
    for step, stride in enumerate(strides[clear:], clear):
        sweep, wide = Sweep.of(move.leg, stride), move.leg.area(stride) is not None
        targets = move.area_targets(sweep) if wide else move.step_targets(sweep)
        if aground := move.leg.runs_aground(stride):
            targets = [target for target in targets if bars(move.start, target) and not wide]
        feared = shies_from(move, stride) if targets else []
        for target in targets:
            if known := found.get((target.id, wide)):
                if not bars(move.start, target):
                    found[target.id, wide] = known._replace(contacts=known.contacts + 1)
            else:
                first = forecast(move, target, wide, target in feared)
                found[target.id, wide] = first._replace(step=step)
            move.met.add(target.id)
            move.rammed_solid |= is_solid(target)
        if aground:
            break
    return [_repeated(move, one) if one.contacts > 1 else one for one in found.values()]


class Peril(NamedTuple):
    """A hazard on a path."""

    area: Object
    save: float
    """That every save is made."""
    stops: float


def perils(move: Move, strides: list[Stride]) -> list[Peril]:
    board, vehicle, found = move.play.board, move.start, {}
    if not hazards_in(board, swept_ground(move.leg, strides), vehicle.altitude):
        return []
    for stride in takewhile(lambda one: not move.leg.runs_aground(one), strides):
        for area in hazards_in(board, Sweep.of(move.leg, stride).squares, vehicle.altitude):
            if area.hazard and area.id not in move.hazards_met and area.id not in found:
                save = math.prod(save_chances(board, vehicle, area.hazard))
                found[area.id] = Peril(area, save, (1 - save) * can_stop(vehicle, area.hazard))
    return [*found.values()]


def _repeated(move: Move, one: Forecast) -> Forecast:
    """Contacts go on for as long as both sides last, which is taken to be independent."""
    target, vehicle = one.target, move.start
    lasts = target.hp + (target.constitution if isinstance(target, Creature) else 0)
    if isinstance(target, Vehicle) and target.wrecked:
        lasts += target.squares
    dealt, taken = _losses(move, target, one.maneuver, one.wide)
    rolls_on = [_chance_below(taken, n, vehicle.hp) for n in range(one.contacts + 1)]
    goes_on = [
        _chance_below(dealt, n, lasts) * (1 - one.team_falls) ** min(n, 1)
        for n in range(one.contacts)
    ]
    times = sum(both * own for both, own in zip(goes_on, rolls_on, strict=False))
    wrecks = sum(both * (rolls_on[n] - rolls_on[n + 1]) for n, both in enumerate(goes_on))
    return one._replace(dealt=one.dealt * times, taken=one.taken * times, wrecks=wrecks)


def _chance_below(losses: Losses, times: int, limit: int) -> float:
    """That so many losses add up to less. The sum of several is close to normal."""
    if not times or times * max(losses) < limit or limit <= 0:
        return 1
    if times == 1 or times * min(losses) >= limit:
        return sum(chance for lost, chance in losses.items() if times * lost < limit)
    mean = _mean(losses)
    variance = sum(chance * (lost - mean) ** 2 for lost, chance in losses.items())
    return (1 + math.erf((limit - 0.5 - times * mean) / math.sqrt(2 * times * variance))) / 2


def _mean(losses: Losses) -> float:
    return sum(lost * chance for lost, chance in losses.items())


def _losses(move: Move, target: Thing, maneuver: Maneuver, wide: bool) -> tuple[Losses, Losses]:
    """Of the target and of the vehicle, in one contact."""
    dealt, taken = defaultdict[int, float](float), defaultdict[int, float](float)
    if maneuver is Maneuver.RAM or isinstance(target, Wall):
        for damage, chance in spread(ramming_dice(move.start)).items():
            dealt[after_a_ram(target, damage)] += chance
            taken[after_a_ram(move.start, recoil(move, target, damage))] += chance
        return dealt, taken
    check, shown = maneuver_check(move, target, maneuver, wide), faces(target)
    margins = [check.margin(die) if maneuver is Maneuver.OVERRUN else None for die in shown]
    for dice, count in Counter(m is not None and overrun_dice(move, m) for m in margins).items():
        for damage, chance in spread(dice or Dice(0, 8)).items():
            dealt[after_a_ram(target, damage)] += chance * count / len(shown)
    return dealt, {0: 1}


def forecast(move: Move, target: Thing, wide: bool, balks: bool = False) -> Forecast:
    vehicle, maneuver = move.start, maneuver_against(move, target)
    dice = ramming_dice(vehicle)
    dealt, taken = _losses(move, target, maneuver, wide)
    found = Forecast(target, maneuver, wide, dice, _mean(dealt), _mean(taken), balks)
    if maneuver is Maneuver.RAM or isinstance(target, Wall):
        return found._replace(
            stands=_chance_below(dealt, 1, target.hp)
            if is_solid(target)
            else float(bars(vehicle, target)),
            wrecks=sum(chance for lost, chance in taken.items() if lost >= vehicle.hp > 0),
            team_falls=_fells_team(move, target) if vehicle.pullers else 0,
        )
    check, shown = maneuver_check(move, target, maneuver, wide), faces(target)
    hits = sum(check.margin(die) is not None for die in shown)
    found = found._replace(check=check, hit=hits / len(shown))
    if maneuver is Maneuver.BULL_RUSH:
        return found
    return found._replace(
        dice=overrun_dice(move, 0),
        decisive=overrun_dice(move, DECISIVE),
        may_step_aside=may_step_aside(move, target),
    )


def _fells_team(move: Move, target: Thing) -> float:
    vehicle, rolls = move.start, spread(ramming_dice(move.start))
    shares = [(recoil(move, target, damage), chance) for damage, chance in rolls.items()]
    felt = [(share, chance) for share, chance in shares if after_a_ram(vehicle, share)]
    return sum(chance * _team_falls(move.play.board, vehicle, share) for share, chance in felt)


def _team_falls(board: Board, vehicle: Vehicle, share: int) -> float:
    return 1 - math.prod(
        saving_throw(board, puller, SaveKind.REFLEX, *team_dc(vehicle.speed)).chance
        * (puller.hp >= after_a_ram(puller, share // 2))
        for puller in vehicle.pullers
    )


class Slide(NamedTuple):
    feet: int
    chance: float
    hits: bool
    """Whether a straight slide of this length meets anything in sight."""


class Prospect(NamedTuple):
    """Where one result of a check leads."""

    outcome: ActionResult
    leg: Leg
    """For a stop, the leg is that of the longest slide."""
    altitude: int
    slides: tuple[Slide, ...]
    ahead: list[Forecast]
    """What it meets if it goes straight on."""


def prospect(board: Board, vehicle: Vehicle, declared: Declaration, success: bool) -> Prospect:
    action = declared.action
    amount = actions.vet(board, vehicle, declared)
    result = actions.outcome(vehicle, action, amount, success, in_irons(board, vehicle))
    distance, altitude = actions.flight(vehicle, declared, result.distance)
    vehicle = replace(vehicle, speed=result.speed, altitude=altitude)
    controlled = action is not Action.UNCONTROLLED

    def straight_on(feet: int) -> tuple[Leg, list[Forecast]]:
        leg = leg_of(board, vehicle, action, result, feet)
        return leg, survey(dry_run(board, vehicle, leg, controlled), leg.follow(()))

    chances = (
        _slide_spread(vehicle, board.driver(vehicle) if controlled else None)
        if result.slides
        else {}
    )
    slides = [Slide(feet, chance, bool(straight_on(feet)[1])) for feet, chance in chances.items()]
    leg, ahead = straight_on(max(chances, default=distance))
    return Prospect(result, leg, altitude, tuple(slides), ahead)


def _slide_spread(vehicle: Vehicle, driver: Creature | None) -> dict[int, float]:
    return _slides(actions.is_expert(driver, vehicle), vehicle.variant)


@cache
def _slides(expert: bool, variant: Variant) -> dict[int, float]:
    chances: dict[int, float] = {}
    for die, chance in spread(actions.SLIDE_DIE).items():
        feet, _ = actions.slide(die, expert, variant)
        chances[feet] = chances.get(feet, 0) + chance
    return chances


def turn_dc(board: Board, vehicle: Vehicle, speed: int) -> int:
    """As if all that comes off a ship's roll were added to it."""
    off_the_roll = troubles(vehicle, speed) if vehicle.variant.hinders_roll else ()
    return total(dc_terms(board, replace(vehicle, pressed=None), speed) + off_the_roll)


def stopping_distance(board: Board, vehicle: Vehicle, speed: int) -> tuple[int, int]:
    """The least and the most feet from this speed to rest, if every Decelerate succeeds."""
    if not speed:
        return 0, 0
    rolled = sum(range(speed - vehicle.thrust, 0, -vehicle.thrust))
    slides = _slide_spread(vehicle, board.driver(vehicle))
    return rolled + min(slides), rolled + max(slides)
