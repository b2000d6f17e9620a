"""A path as it is being drawn: where it can go on, and what it will hit."""

from itertools import takewhile
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from wideturn.rules.collision.maneuver import DECISIVE, WIDE_TURN_PENALTY
from wideturn.rules.collision.ship_to_ship import shorn_by
from wideturn.rules.collision.targets import rams, swept_ground
from wideturn.rules.combat.broadsides import arc, foes_in_arc, gunner_of, why_not_ready
from wideturn.rules.combat.foes import ship_ranges
from wideturn.rules.driving.path import Path
from wideturn.rules.driving.steps import Leg, Stride
from wideturn.rules.driving.wind import in_irons
from wideturn.rules.engine.events import Maneuver
from wideturn.rules.model.board import Board
from wideturn.rules.model.course import Course
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import SWERVES, TURNS, Facing, Pose, Rect, Step
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import is_solid
from wideturn.rules.model.terms import total
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning import odds
from wideturn.rules.planning.barriers import barrier_ahead
from wideturn.rules.planning.ghost import likely_poses
from wideturn.rules.planning.reach import Reach
from wideturn.rules.turn.acts.ships import ships_to_grapple
from wideturn.secrecy.known import Known, is_secret
from wideturn.table.seats import Roster
from wideturn.table.state import State
from wideturn.table.views.default_path import default_steps
from wideturn.table.views.sketch import looked_at, origin_of, tip_of, unturned
from wideturn.table.views.to_goal import ARRIVES, LOSES_A_LAP, attained

SquareKind = Literal["forward", "diagonal", "slide"]


class Lit(Struct, omit_defaults=True):
    """Where the leading edge can end, by kind of square."""

    forward: list[Rect] | None = None
    diagonal: list[Rect] | None = None
    slide: list[Rect] | None = None
    beyond: list[Rect] | None = None
    """Past a solid object, which it would have to ram."""


class NextStep(Struct, omit_defaults=True):
    step: Step
    rect: Rect | None = None
    kind: SquareKind | None = None
    feet: int | None = None
    beyond: bool = False
    """It rams a solid object, or runs aground."""


class Signpost(Struct):
    facing: Facing
    rect: Rect
    left: bool


class PlannedTurn(Struct):
    side: Literal["left", "right"]
    at: int
    latest: int
    feet: int
    """Of the move, before the turn."""
    area: Rect | None
    faces: tuple[str, int] | None = None
    """What it would meet within one more move straight on, and after how many feet."""


class Target(Struct, omit_defaults=True):
    """Its figures are for all the contacts with it, and are there only for those who may know."""

    id: str
    maneuver: Maneuver
    wide: bool
    contacts: int
    may_push: bool
    ally: bool
    solid: bool
    balks: bool
    may_step_aside: bool
    dice: str
    bonus: int | None
    penalty: int = 0
    """Of a wide turn."""
    taken: float | None = None
    wrecks: float | None = None
    team_falls: float | None = None
    hit: float | None = None
    dealt: float | None = None
    stands: float | None = None


class HazardOdds(Struct):
    id: str
    save: float | None
    """That every save is made."""
    stops: float | None


class Bearing(Struct):
    """A loaded bank, at the end of the path."""

    name: str
    arc: list[tuple[int, int]]
    targets: list[str]


class Plan(Struct, kw_only=True):
    steps: list[Step]
    bull_rush: list[str]
    sequence: list[str]
    distance: int
    left: int
    slide: bool
    backward: bool
    next: list[NextStep]
    lit: Lit
    trail: list[Rect]
    halts: bool
    facing: Facing
    may_turn: bool
    signposts: list[Signpost]
    turn: PlannedTurn | None
    targets: list[Target]
    aground: bool = False
    hemmed: bool = False
    """It may swerve, but each first swerve would clip something solid."""
    slowed_to: int | None = None
    """The feet that it covers, if difficult ground makes those fewer than it spends."""
    attains: str | None = None
    """What it does for the goal or the race, such as "finishes"."""
    setback: bool = False
    """What it `attains` is bad."""
    backs_toward: tuple[str, int] | None = None
    """What one more such move backward would meet, and after how many feet."""
    hazards: list[HazardOdds] = field(default_factory=list)
    bearings: list[Bearing] = field(default_factory=list)
    ranges: dict[str, int] = field(default_factory=dict)
    """From where a ship ends, the feet to each of her foes'."""
    irons: bool = False
    """It ends facing into the wind."""
    shears: list[str] = field(default_factory=list)
    """The ships whose oars it runs along."""
    touches: list[str] = field(default_factory=list)
    """The foes that it ends near enough to grapple."""


def lit_squares(reach: Reach) -> Lit:
    def squares(ways: Reach) -> list[Rect]:
        return [rect for rects in ways.noses().values() for rect in rects]

    leg = reach.leg
    if not leg.distance:
        return Lit()
    clear = reach.clear_of_solids
    beyond = None if clear is reach else squares(reach)
    if leg.slide:
        return Lit(slide=squares(clear), beyond=beyond)
    if not leg.may_swerve:
        return Lit(forward=squares(clear), beyond=beyond)
    return Lit(squares(clear.without_swerves), squares(clear), beyond=beyond)


def plan(state: State, known: Known, question: Path) -> Plan:
    """Of the course that is stored, as far as it is legal on the board as it is now."""
    assert state.game.pending
    course = state.game.pending.sketch or state.once("default", lambda: _default(state, question))
    strides, ways = state.once("ways", lambda: _ways(question.leg, course))
    vehicle = known.board.get(Vehicle, question.vehicle)
    near = state.once("near", lambda: _near(state.board, vehicle.id, question.leg, strides))
    poses = [question.leg.pose, *[stride.after.pose for stride in strides]]
    if near:
        ways, poses = _with_contacts(ways, state.roster, known, near, question, course, strides)
    ended = replace(vehicle, x=poses[-1].x, y=poses[-1].y, facing=poses[-1].facing)
    ways = replace(
        ways,
        trail=[*map(question.leg.rig.rect, poses)],
        facing=ended.facing,
        bearings=_bearings(known.board, ended),
        attains=(attains := attained(known.board, vehicle, poses)),
        setback=attains == LOSES_A_LAP,
    )
    goes_on = not ways.halts and ways.attains != ARRIVES
    if ways.backward and goes_on:
        barrier = barrier_ahead(known.board, ended, question.leg.distance, backward=True)
        ways = replace(ways, backs_toward=(barrier.name, barrier.feet) if barrier else None)
    if ways.turn and goes_on:
        barrier = barrier_ahead(known.board, ended, question.leg.distance or ended.thrust)
        faces = (barrier.name, barrier.feet) if barrier else None
        ways = replace(ways, turn=replace(ways.turn, faces=faces))
    if not ended.berth:
        return ways
    runs = range(1, len(poses) if question.controlled else 0)
    shorn = (shorn_by(known.board, ended, strides[:taken]) for taken in runs)
    return replace(
        ways,
        ranges=ship_ranges(known.board, ended),
        irons=in_irons(known.board, ended),
        shears=[*dict.fromkeys(one.id for ships in shorn for one in ships)],
        touches=[one.id for one in ships_to_grapple(known.board, TurnState(), ended)],
    )


def _with_contacts(
    ways: Plan,
    roster: Roster,
    known: Known,
    near: list[str],
    question: Path,
    course: Course,
    strides: list[Stride],
) -> tuple[Plan, list[Pose]]:
    """With what the path meets; and its poses, as far as it is likely to get."""
    seen = known.board.things
    along = Board(known.board.setting, {id: seen[id] for id in near if id in seen})
    move = looked_at(along, question, course)
    forecasts = odds.survey(move, strides)
    poses, halts = likely_poses(move, strides, forecasts)
    shown = {forecast.target.id for forecast in forecasts}
    stride = strides[len(poses) - 1] if halts and len(poses) <= len(strides) else None
    told = known.board.options.odds and known.has_figures(question.vehicle)
    return replace(
        ways,
        aground=bool(stride and question.leg.runs_aground(stride)),
        hazards=[
            HazardOdds(area.id, save if told else None, stops if told else None)
            for area, save, stops in odds.perils(move, strides[: len(poses) - 1])
        ],
        bull_rush=[id for id in course.bull_rush if id in shown],
        sequence=[id for id in course.sequence if id in shown],
        halts=halts,
        targets=[_target(known, roster, question, forecast) for forecast in forecasts],
    ), poses


def _default(state: State, question: Path) -> Course:
    """Everyone sees it, so it takes no account of what is hidden."""
    known = state.known(gm=is_secret(state.board, question))
    return Course(steps=tuple(default_steps(known, question)))


def _bearings(board: Board, vehicle: Vehicle) -> list[Bearing]:
    return [
        Bearing(
            bank.name, arc(vehicle, bank), [foe.id for foe in foes_in_arc(board, vehicle, bank)]
        )
        for bank in vehicle.banks
        if not why_not_ready(board, vehicle, bank, gunner_of(board, vehicle, bank))
    ]


def _ways(leg: Leg, course: Course) -> tuple[list[Stride], Plan]:
    """All that is the same for everyone."""
    strides = leg.salvage(leg.start, course.steps)
    taken = zip(course.steps, strides, strict=False)
    steps = [step for step, _ in takewhile(lambda pair: pair[0] is pair[1].step, taken)]
    tip, reach = tip_of(leg, steps), Reach(leg, origin_of(leg, steps))
    return strides, Plan(
        steps=steps,
        bull_rush=[],
        sequence=[],
        distance=leg.distance,
        left=leg.distance - tip.spent * leg.step_feet,
        slide=leg.slide,
        backward=leg.backward,
        next=(nexts := [_next_step(leg, stride) for stride in leg.next_strides(tip)]),
        hemmed=bool(nexts and leg.distance and leg.may_swerve and not steps)
        and not any(one.step in SWERVES for one in nexts),
        slowed_to=_slowed_to(leg, strides) if leg.difficult else None,
        lit=lit_squares(reach),
        trail=[],
        halts=False,
        facing=leg.pose.facing,
        may_turn=leg.may_turn,
        signposts=_signposts(reach) if leg.may_turn and not steps else [],
        turn=_planned_turn(leg, steps, strides),
        targets=[],
    )


def _planned_turn(leg: Leg, steps: list[Step], strides: list[Stride]) -> PlannedTurn | None:
    for at, stride in enumerate(strides):
        if stride.step in TURNS:
            left, latest = stride.step is Step.TURN_LEFT, len(unturned(leg, steps))
            feet = stride.before.spent * leg.step_feet
            return PlannedTurn("left" if left else "right", at, latest, feet, leg.area(stride))
    return None


def _next_step(leg: Leg, stride: Stride) -> NextStep:
    if stride.step in TURNS:
        return NextStep(stride.step)
    x, y, width, height = leg.nose(stride.after.pose)
    if stride.step in SWERVES:
        # Only the outermost square tells a swerve from a straight step.
        dx, dy = leg.offset(stride.before.pose.facing, stride.step)
        side = leg.scale
        x, y = x + (width - side) * (dx > 0), y + (height - side) * (dy > 0)
        width = height = side
    kind: SquareKind = "slide" if leg.slide else "diagonal" if stride.step in SWERVES else "forward"
    feet = (stride.after.spent - stride.before.spent) * leg.step_feet
    beyond = rams(leg, stride) or leg.runs_aground(stride)
    return NextStep(stride.step, Rect(x, y, width, height), kind, feet, beyond)


def _near(board: Board, mover: str, leg: Leg, strides: list[Stride]) -> list[str]:
    """The ids of all that can matter to a path, which is none if it has the ground to itself."""
    around = board.around(swept_ground(leg, strides))
    if not leg.shore and [one.id for one in around] == [mover]:
        return []
    fleet = [*board.every(Vehicle)]
    loads = (one for vehicle in fleet for one in board.load(vehicle))
    return [thing.id for thing in (*fleet, *loads, *around)]


def _slowed_to(leg: Leg, strides: list[Stride]) -> int | None:
    steps = [one for one in strides if one.step not in TURNS]
    if not any(leg.is_difficult(one.after.pose) for one in steps):
        return None
    return leg.step_feet * sum(leg.base_cost(one.step, one.before.odd_swerves) for one in steps)


def _signposts(reach: Reach) -> list[Signpost]:
    """A place among the ends of each turn, to say which way the vehicle would face there."""
    return [
        Signpost(facing, noses[len(noses) // 2], left=facing is reach.leg.pose.facing.left)
        for facing, noses in reach.clear_of_solids.without_swerves.noses().items()
        if noses and facing is not reach.leg.pose.facing
    ]


def _is_ally(known: Known, roster: Roster, vehicle: Vehicle, thing: Thing) -> bool:
    """Players' pieces are, too, until the GM sets them against each other."""
    if not isinstance(thing, Vehicle | Creature) or thing.is_foe_of(vehicle):
        return False
    played = all(roster.owner(known.board, one) for one in (vehicle, thing))
    return played or thing.is_ally_of(vehicle)


def _target(known: Known, roster: Roster, question: Path, forecast: odds.Forecast) -> Target:
    vehicle = known.board.get(Vehicle, question.vehicle)
    thing, check = forecast.target, forecast.check
    own, theirs = known.has_figures(vehicle.id), known.has_figures(thing.id)
    more = f" ({forecast.decisive} if it hits by {DECISIVE})" if forecast.decisive else ""
    target = Target(
        id=thing.id,
        maneuver=forecast.maneuver,
        wide=forecast.wide,
        contacts=forecast.contacts,
        may_push=question.controlled and forecast.maneuver is not Maneuver.RAM,
        ally=_is_ally(known, roster, vehicle, thing),
        solid=is_solid(thing),
        balks=forecast.balks,
        may_step_aside=forecast.may_step_aside,
        dice=f"{forecast.dice}{more}",
        bonus=total(check.bonus) if check and own else None,
        penalty=WIDE_TURN_PENALTY if check and forecast.wide else 0,
    )
    if known.board.options.odds and own:
        target.taken, target.wrecks = forecast.taken, forecast.wrecks
        target.team_falls = forecast.team_falls
        if theirs:
            target.hit, target.dealt, target.stands = forecast.hit, forecast.dealt, forecast.stands
    return target
