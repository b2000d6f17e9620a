"""One step or turn, with everything that it meets."""

from wideturn.rules.collision.bull_rush import bull_rush
from wideturn.rules.collision.move import Move
from wideturn.rules.collision.overrun import overrun
from wideturn.rules.collision.ram import ram
from wideturn.rules.collision.sudden_stop import sudden_stop
from wideturn.rules.collision.targets import Maneuver, Sweep, is_solid, is_target, lies_in, must_ram
from wideturn.rules.combat.damage import is_crippled
from wideturn.rules.driving.race import count_laps
from wideturn.rules.driving.steps import TURNS, Stride
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Shifted, Stepped, Swept
from wideturn.rules.engine.questions import Rest
from wideturn.rules.model.grid import FEET, Pose, Rect
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle


def maneuver_against(move: Move, target: Thing) -> Maneuver:
    if must_ram(move.start, target):
        return Maneuver.RAM
    return Maneuver.BULL_RUSH if target.id in move.course.bull_rush else Maneuver.OVERRUN


def meet(move: Move, target: Thing, wide: bool = False) -> None:
    play = move.play
    target = play.now(target)
    move.met.add(target.id)
    maneuver = maneuver_against(move, target)
    if maneuver is Maneuver.RAM or isinstance(target, Wall):
        ram(move, target)
    elif maneuver is Maneuver.BULL_RUSH:
        bull_rush(move, target, wide)
    else:
        overrun(move, target, wide)
    if isinstance(target, Vehicle) and play.now(target).wrecked and not target.wrecked:
        move.left_alone.add(target.id)


def take_step(move: Move, stride: Stride) -> None:
    """A straight step, a swerve or a standard turn."""
    before = move.vehicle
    targets = move.step_targets(Sweep.of(move.leg, stride))
    solids = [target for target in targets if is_solid(target)]
    for solid in solids:
        meet(move, solid)
    if _any_stands(move, solids):
        _halt(move)
        return
    _advance(move, stride, Rule.STANDARD_TURN if stride.step in TURNS else Rule.STEPS)
    for target in targets[len(solids) :]:
        meet(move, target)
    if is_crippled(before, move.vehicle):
        _halt(move)


def take_wide_turn(move: Move, stride: Stride, area: Rect) -> None:
    play, before = move.play, move.vehicle
    play.tell(Swept(Rule.WIDE_TURN, before.id, stride.step, area))
    sweep = Sweep.of(move.leg, stride)
    targets = move.area_targets(sweep)
    move.turning_to = stride.after.pose
    for target in targets:
        meet(move, target, wide=True)
    move.turning_to = None
    solids = [target for target in targets if is_solid(target)]
    if not (_any_stands(move, solids) or is_crippled(before, move.vehicle)):
        _advance(move, stride, Rule.WIDE_TURN)
        return
    if places := resting_places(move, stride, area):
        prompt = f"Where does {before.title} come to rest?"
        question = Rest(who=None, prompt=prompt, vehicle=before.id, area=area, places=places)
        rested = play.carry(before, play.ask(question), move.riders)
        play.tell(Shifted(Rule.RESTING_PLACE, before.id, rested.rect, 0, rested.pose))
        count_laps(play, before)
    _halt(move)


def resting_places(move: Move, stride: Stride, area: Rect) -> tuple[Pose, ...]:
    """Likeliest first: turned the new way, and as near the intended end as the solids allow."""
    rig, goal = move.leg.rig, stride.after.pose
    solids = [t for t in move.targets(Sweep(area, area)) if is_solid(t)]
    places = []
    for facing in (goal.facing, stride.before.pose.facing):
        _, _, width, height = rig.rect(Pose(0, 0, facing))
        fitting = [
            Pose(x, y, facing)
            for x in range(area.x, area.x + area.width - width + 1)
            for y in range(area.y, area.y + area.height - height + 1)
        ]
        clear = [p for p in fitting if not any(lies_in(solid, rig.rect(p)) for solid in solids)]
        near = goal if facing is goal.facing else stride.before.pose
        places += sorted(clear, key=lambda pose: abs(pose.x - near.x) + abs(pose.y - near.y))
    return tuple(places)


def _any_stands(move: Move, solids: list[Thing]) -> bool:
    return any(is_target(move.play.now(solid)) for solid in solids)


def _advance(move: Move, stride: Stride, rule: Rule) -> None:
    step, before, after = stride
    vehicle, leg = move.vehicle, move.leg
    move.play.carry(vehicle, after.pose, move.riders)
    feet = 0 if step in TURNS else (after.spent - before.spent) * FEET
    move.play.tell(Stepped(rule, vehicle.id, step, after.pose, feet, leg.slide, leg.backward))
    count_laps(move.play, vehicle)


def _halt(move: Move) -> None:
    move.over = True
    sudden_stop(move.play, move.vehicle, move.speed)
