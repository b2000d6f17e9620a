"""One step or turn, with everything that it meets."""

from wideturn.rules.collision.bull_rush import bull_rush
from wideturn.rules.collision.move import Move
from wideturn.rules.collision.overrun import overrun
from wideturn.rules.collision.ram import ram
from wideturn.rules.collision.resting import Rest, resting_places
from wideturn.rules.collision.ship_to_ship import ram_ship, shear
from wideturn.rules.collision.sudden_stop import sudden_stop
from wideturn.rules.collision.targets import Sweep, bars, must_ram, swept_ground
from wideturn.rules.combat.hazards import enter
from wideturn.rules.driving.race import count_laps, is_level_with
from wideturn.rules.driving.steps import Stride
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Maneuver, Shift, Shifted, Stepped, Swept
from wideturn.rules.engine.happenings import RanAground
from wideturn.rules.engine.play import Aftermath, Consequence
from wideturn.rules.model.grid import TURNS, Pose, Rect
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import is_target
from wideturn.rules.model.vehicle import Travels, Vehicle


def maneuver_against(move: Move, target: Thing) -> Maneuver:
    if must_ram(move.start, target):
        return Maneuver.RAM
    pushes = move.driver and target.id in move.course.bull_rush
    return Maneuver.BULL_RUSH if pushes else Maneuver.OVERRUN


def meet(move: Move, target: Thing, wide: bool = False) -> None:
    play = move.play
    target = play.now(target)
    move.met.add(target.id)
    maneuver = maneuver_against(move, target)
    if isinstance(target, Vehicle) and bars(move.start, target):
        ram_ship(move, target, wide)
    elif maneuver is Maneuver.RAM or isinstance(target, Wall):
        ram(move, target)
    elif maneuver is Maneuver.BULL_RUSH:
        bull_rush(move, target, wide)
    else:
        overrun(move, target, wide)
    if isinstance(target, Vehicle) and play.now(target).wrecked and not target.wrecked:
        move.left_alone.add(target.id)


def take_step(move: Move, stride: Stride) -> None:
    """A straight step, a swerve or a standard turn."""
    targets = move.step_targets(Sweep.of(move.leg, stride))
    solids = [target for target in targets if bars(move.start, target)]
    for solid in solids:
        meet(move, solid)
    if _any_stands(move, solids):
        _halt(move)
        return
    if move.leg.runs_aground(stride):
        _run_aground(move)
        return
    _advance(move, stride, Rule.STANDARD_TURN if stride.step in TURNS else Rule.STEPS)
    for target in targets:
        if not bars(move.start, target):
            meet(move, target)
    shear(move)
    _enter_hazards(move, move.vehicle.rect)
    if move.crippled:
        _halt(move)


def take_clear_steps(move: Move, ahead: list[Stride]) -> list[Stride]:
    """Takes at once those before anything can happen, and gives the rest."""
    play, race = move.play, move.play.board.setting.race
    may_lap = race and is_level_with(race, swept_ground(move.leg, ahead))
    if play.owed or move.start.berth or may_lap or not (count := move.clear_steps(ahead)):
        return ahead
    play.carry(move.vehicle, ahead[count - 1].after.pose)
    for stride in ahead[:count]:
        _tell_of(move, stride, Rule.STEPS)
    return ahead[count:]


def take_wide_turn(move: Move, stride: Stride, area: Rect) -> None:
    play, before = move.play, move.vehicle
    if move.leg.runs_aground(stride):
        _run_aground(move)
        return
    play.tell(Swept(Rule.WIDE_TURN, before.id, stride.step, area))
    sweep = Sweep.of(move.leg, stride)
    targets = move.area_targets(sweep)
    move.turning_to = stride.after.pose
    for target in targets:
        meet(move, target, wide=True)
    move.turning_to = None
    _enter_hazards(move, area)
    solids = [target for target in targets if bars(move.start, target)]
    if not (_any_stands(move, solids) or move.crippled):
        _advance(move, stride, Rule.WIDE_TURN)
        return
    if places := places_to_rest(move, stride, area):
        prompt = f"Where does {before.title} come to rest?"
        question = Rest(who=None, prompt=prompt, vehicle=before.id, area=area, places=places)
        rested = play.carry(before, play.ask(question))
        play.tell(
            Shifted(Rule.RESTING_PLACE, before.id, Shift.LAID_TO_REST, rested.rect, 0, rested.pose)
        )
        count_laps(play, before)
    _halt(move)


def places_to_rest(move: Move, stride: Stride, area: Rect) -> tuple[Pose, ...]:
    """If this wide turn ended in a stop, with the solids as they stand. The likeliest first."""
    ground = area.joined(move.leg.rig.rect(stride.before.pose))
    standing = [solid for solid in move.targets(Sweep(ground, area)) if bars(move.start, solid)]
    return resting_places(move.leg.rig, stride, area, standing, move.leg.scale)


def _any_stands(move: Move, solids: list[Thing]) -> bool:
    return any(is_target(move.play.now(solid)) for solid in solids)


def _advance(move: Move, stride: Stride, rule: Rule) -> None:
    before = move.vehicle
    move.play.carry(before, stride.after.pose)
    _tell_of(move, stride, rule)
    count_laps(move.play, before)


def _tell_of(move: Move, stride: Stride, rule: Rule) -> None:
    (step, before, after), leg = stride, move.leg
    feet = 0 if step in TURNS else leg.base_cost(step, before.odd_swerves) * leg.step_feet
    move.strides.append(stride)
    rect, how = leg.rig.rect(after.pose), (leg.slide, leg.backward, leg.area(stride) is not None)
    move.play.tell(Stepped(rule, move.start.id, step, after.pose, rect, feet, *how))


def _enter_hazards(move: Move, squares: Rect) -> None:
    enter(move.play, move.vehicle, squares, move.hazards_met)


def _run_aground(move: Move) -> None:
    afloat = move.start.travels is Travels.WATER
    move.play.tell(RanAground(Rule.GROUND, move.start.id, afloat))
    _halt(move)


def _halt(move: Move) -> None:
    move.over = True
    move.play.owed.pop(Consequence(Aftermath.STOP, move.start.id), None)
    sudden_stop(move.play, move.vehicle, move.speed)
