"""A vehicle's turn, from the declared action to its last step."""

from wideturn.rules.collision.aftermath import settle
from wideturn.rules.collision.contacts import take_clear_steps, take_step, take_wide_turn
from wideturn.rules.collision.move import Move, leg_of
from wideturn.rules.collision.targets import Sweep, must_ram
from wideturn.rules.collision.team import balk
from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.combat.foes import foe_ships
from wideturn.rules.driving import actions
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.checks import is_untrained
from wideturn.rules.driving.modes import as_rigged
from wideturn.rules.driving.path import Path
from wideturn.rules.driving.steps import Stride
from wideturn.rules.driving.wind import in_irons, lose_way, taken_aback
from wideturn.rules.engine import sea_book
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Rolled
from wideturn.rules.engine.events import Acted, Slid
from wideturn.rules.engine.happenings import ChangedAltitude, ChangedMode, Misfired, Scraped
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.engine.sea_events import InIrons, Pressed
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.vehicle import Propulsion, Vehicle, VehicleCondition

_HIGHEST_DC = 1000


def drive(play: Play, declared: Declaration) -> Move:
    move = set_off(play, declared)
    question = Path(
        who=move.start.id,
        prompt="Pick where to go.",
        leg=move.leg,
        vehicle=move.start.id,
        speed_before=move.speed_before,
        controlled=move.driver is not None,
        use_wisdom=declared.use_wisdom,
        matters=_has_a_choice(move),
    )
    move.course = play.ask(question)
    take_steps(move, move.leg.follow(move.course.steps))
    settle(play)
    return move


def set_off(play: Play, declared: Declaration) -> Move:
    """All that comes before the first step: the check, the new speed, any slide roll."""
    board, action = play.board, declared.action
    vehicle = lose_way(play, board.get(Vehicle, declared.vehicle))
    if (changed := as_rigged(board, vehicle, declared.mode)) is not vehicle and changed.mode:
        play.tell(ChangedMode(Rule.MODE, vehicle.id, changed.mode.name))
        vehicle = play.put(changed)
        # The new mode's conditions are worked out already, and are no news.
        del play.unfollowed[vehicle.id]
    irons = in_irons(board, vehicle)
    if (slowed := taken_aback(board, vehicle)) is not vehicle:
        play.tell(InIrons(sea_book.IRONS, vehicle.id, slowed.speed))
        vehicle = play.put(slowed)
    amount = actions.vet(board, vehicle, declared)
    foe = foe_to_press(board, vehicle, declared)
    driver = None if action is Action.UNCONTROLLED else board.driver(vehicle)

    rolled = _roll_check(play, vehicle, declared)
    success = rolled.success if rolled else not declared.hold_course
    misfired = driver and rolled and _misfires(vehicle, driver, declared, rolled)
    before, told = vehicle, len(play.events)
    if misfired:
        vehicle = play.change(
            vehicle, conditions=(*vehicle.conditions, VehicleCondition.PROPULSION_BROKEN)
        )
        play.tell(Misfired(Rule.MISFIRE, vehicle.id))
        follow_changes(play)

    result = actions.outcome(play.now(vehicle), action, amount, success, irons)
    runaway = vehicle.runaway and vehicle.speed > 0 and result.speed > 0
    vehicle = play.change(vehicle, speed=result.speed, runaway=runaway, dousing=False)
    if rolled and (vehicle.aided or vehicle.pressed is not None):
        vehicle = play.change(vehicle, aided=False, pressed=None)
    rule = (
        Rule.MAGIC
        if driver and vehicle.moved_by(Propulsion.MAGIC)
        else vehicle.variant.cites + action
    )
    by = driver.id if driver else None
    acted = Acted(
        rule,
        vehicle.id,
        action,
        by,
        rolled,
        success,
        before.speed,
        result.speed,
        action.name_for(vehicle),
        finished=bool((race := board.setting.race) and vehicle.laps >= race.laps),
    )
    # The check is told before the misfire that it caused.
    play.events.insert(told, acted)
    if foe and rolled and success:
        play.change(foe, pressed=min(max(rolled.total, 0), _HIGHEST_DC))
        play.tell(Pressed(rule, vehicle.id, foe.id))

    distance, altitude = actions.flight(vehicle, declared, result.distance)
    if altitude != vehicle.altitude:
        play.tell(ChangedAltitude(Rule.ALTITUDE, vehicle.id, altitude, altitude > vehicle.altitude))
        vehicle = play.change(vehicle, altitude=altitude)
    if result.slides:
        die = play.roll(Purpose.SLIDE, actions.SLIDE_DIE, vehicle, "the inertia slide")
        distance, parts = actions.slide(die, actions.is_expert(driver, vehicle), vehicle.variant)
        play.tell(Slid(Rule.SLIDE, vehicle.id, parts, distance))
    asked = play.answering
    known = asked.leg if isinstance(asked, Path) and asked.vehicle == vehicle.id else None
    leg = known or leg_of(board, vehicle, action, result, distance)
    return Move(play, vehicle, leg, driver, declared.use_wisdom, speed_before=before.speed)


def foe_to_press(board: Board, ship: Vehicle, declared: Declaration) -> Vehicle | None:
    """The ship that must answer a Make Way, if there is any."""
    if declared.action is not Action.MAKE_WAY:
        return None
    if declared.against:
        foe = board.get(Vehicle, declared.against)
        if foe.id == ship.id or not foe.berth or foe.is_ally_of(ship):
            raise Refusal("action", f"Make Way is aimed at a foe's ship, and {foe.title} is none.")
        return foe
    return next(iter(foe_ships(board, ship)), None)


def take_steps(move: Move, ahead: list[Stride]) -> None:
    board = move.play.board
    under = (board.things[id] for id in move.left_alone)
    if ahead and any(isinstance(thing, Vehicle) and not thing.hidden for thing in under):
        move.play.tell(Scraped(Rule.OVERLAP, move.start.id))
    ahead = take_clear_steps(move, ahead)
    while ahead and not move.over and (ahead := balk(move, ahead)):
        stride, *ahead = ahead
        move.speed = move.vehicle.speed
        if area := move.leg.area(stride):
            take_wide_turn(move, stride, area)
        else:
            take_step(move, stride)


def _roll_check(play: Play, vehicle: Vehicle, declared: Declaration) -> Rolled | None:
    check = actions.check_for(play.board, vehicle, declared)
    if check is None:
        return None
    if declared.take_10:
        rolled = Rolled(check, actions.TAKEN, "Taking 10")
    else:
        rolled = play.d20(Purpose.CHECK, check, vehicle, declared.action.name_for(vehicle))
    overruled = bool(play.verdicts) and play.verdicts[0] is not None
    rolled = rolled.judged(None if overruled else declared.verdict)
    return play.decide(rolled, f"the {declared.action.name_for(vehicle)} check")


def _misfires(vehicle: Vehicle, driver: Creature, declared: Declaration, rolled: Rolled) -> bool:
    return (
        rolled.die == 1
        and vehicle.moved_by(Propulsion.ALCHEMICAL)
        and is_untrained(driver, declared.use_wisdom)
        and VehicleCondition.PROPULSION_BROKEN not in vehicle.conditions
    )


def _has_a_choice(move: Move) -> bool:
    """Even on a forced path, a driver chooses between overrunning and pushing."""
    leg = move.leg
    if leg.may_turn or (leg.may_swerve and leg.distance):
        return True
    return move.driver is not None and any(
        not must_ram(move.start, target) and not move.play.board.hides(target)
        for stride in leg.follow(())
        for target in move.step_targets(Sweep.of(leg, stride))
    )
