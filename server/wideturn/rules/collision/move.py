"""One vehicle's move under way: who steers it, and what it has met so far."""

from dataclasses import dataclass, field

from wideturn.rules.collision.targets import Sweep, bars, swept_ground, targets_for
from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.driving.actions import Action, ActionResult
from wideturn.rules.driving.ground import slow_ground, wrong_ground
from wideturn.rules.driving.steps import Leg, Stride
from wideturn.rules.engine.play import Aftermath, Consequence, Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.course import Course
from wideturn.rules.model.creature import Creature, Feat
from wideturn.rules.model.grid import FEET, TURNS, Pose, Rect
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.scene import Contacts, Thing
from wideturn.rules.model.space import hazards_in
from wideturn.rules.model.vehicle import Vehicle


def surroundings(vehicle: Vehicle, distance: int) -> Rect:
    """Ground that holds all that a move of this many feet can touch."""
    return vehicle.rect.grown(distance // FEET + max(vehicle.rig) + 1)


def _ground_ahead(vehicle: Vehicle, distance: int, backward: bool) -> Rect:
    """The same for a move with no turn. A team may swerve even where its driver may not."""
    reach, (width, length) = distance // FEET + vehicle.variant.scale, vehicle.rig
    seen = Rect(-reach, -length - reach * backward, width + 2 * reach, length + reach)
    return vehicle.rig.place(vehicle.pose, seen).grown(1)


def leg_of(
    board: Board, vehicle: Vehicle, action: Action, result: ActionResult, distance: int
) -> Leg:
    backward = action is Action.REVERSE
    ground = (
        surroundings(vehicle, distance)
        if result.may_turn
        else _ground_ahead(vehicle, distance, backward)
    )
    return _leg_over(ground, board, vehicle, result, distance, backward)


def straight_leg(board: Board, vehicle: Vehicle, distance: int, backward: bool = False) -> Leg:
    """For a look ahead. It knows only its own lane, so it is quick among a map's walls."""
    width, length = vehicle.rig
    squares, result = distance // FEET, ActionResult(distance, distance)
    lane = Rect(0, -length - squares * backward, width, length + squares)
    ground = vehicle.rig.place(vehicle.pose, lane).grown(1)
    return _leg_over(ground, board, vehicle, result, distance, backward)


def _leg_over(
    ground: Rect,
    board: Board,
    vehicle: Vehicle,
    result: ActionResult,
    distance: int,
    backward: bool = False,
) -> Leg:
    ships = Vehicle if vehicle.variant.barred_by_vehicles else None
    # A hidden object bars no swerve: the squares on offer would give it away.
    fixed = [
        one
        for one in board.around(ground)
        if type(one) is Wall or (type(one) is Object and one.solid) or type(one) is ships
    ]
    seen = [thing for thing in targets_for(vehicle, fixed) if not thing.hidden]
    return Leg(
        rig=vehicle.rig,
        pose=vehicle.pose,
        distance=distance,
        options=board.options,
        may_swerve=result.may_swerve,
        may_turn=result.may_turn,
        backward=backward,
        slide=result.slides,
        solids=tuple(thing.rect for thing in seen if isinstance(thing, Object) and thing.solid),
        walls=tuple(thing for thing in seen if isinstance(thing, Wall)),
        difficult=slow_ground(board, ground, vehicle.altitude),
        shore=wrong_ground(board.setting, vehicle, ground),
        ships=tuple(one.rect for one in seen if isinstance(one, Vehicle) and bars(vehicle, one)),
        scale=vehicle.variant.scale,
        pivots=vehicle.variant.pivots,
    )


@dataclass
class Move:
    play: Play
    start: Vehicle
    """The vehicle as it was before its first step."""
    leg: Leg
    driver: Creature | None
    """None when it is uncontrolled."""
    use_wisdom: bool = False
    course: Course = field(default_factory=Course)
    over: bool = False
    speed_before: int = 0
    """The speed before the action."""
    speed: int = 0
    """The speed when this step began."""
    met: set[str] = field(default_factory=set)
    stepped_aside: set[str] = field(default_factory=set)
    offered_attack: set[str] = field(default_factory=set)
    balked_at: set[str] = field(default_factory=set)
    team_saves: dict[tuple[str, int], bool] = field(default_factory=dict)
    strides: list[Stride] = field(default_factory=list)
    """The strides taken so far."""
    passed: set[str] = field(default_factory=set)
    """The ships whose oars it has had the chance to shear."""
    tried_forcing: bool = False
    rammed_solid: bool = False
    turning_to: Pose | None = None
    """Where a wide turn under way is headed."""

    def __post_init__(self) -> None:
        self.speed = self.start.speed
        rect = self.start.rect
        near = self._others(rect.grown(1))
        self.left_alone = {t.id for t in self.targets(Sweep(rect, rect))} if near else set()
        """What lay under the rig at the start, and the vehicles that this move has wrecked."""
        under = hazards_in(self.play.board, rect, self.start.altitude) if near else ()
        self.hazards_met = {area.id for area in under}

    @property
    def vehicle(self) -> Vehicle:
        return self.play.now(self.start)

    @property
    def steps(self) -> int:
        """The steps taken so far, without the turns."""
        return sum(stride.step not in TURNS for stride in self.strides)

    @property
    def uses_ram(self) -> bool:
        return self.start.ram and not self.leg.backward

    @property
    def crippled(self) -> bool:
        """Whether this step's contacts have brought it to a sudden stop."""
        follow_changes(self.play)
        return Consequence(Aftermath.STOP, self.start.id) in self.play.owed

    def has_feat(self, feat: Feat) -> bool:
        return self.driver is not None and feat in self.driver.feats

    def _others(self, ground: Rect) -> list[Thing]:
        return [one for one in self.play.board.around(ground) if one.id != self.start.id]

    def clear_steps(self, strides: list[Stride]) -> int:
        """How many come before the first that turns, runs aground or touches anything at all."""
        leg, near = self.leg, self._others(swept_ground(self.leg, strides))
        if not (near or leg.may_turn or leg.shore):
            return len(strides)
        for number, stride in enumerate(strides):
            touches = any(map(Sweep.of(leg, stride).meets, near))
            if touches or stride.step in TURNS or leg.runs_aground(stride):
                return number
        return len(strides)

    def targets(self, sweep: Sweep | None = None) -> list[Thing]:
        """Solid objects first, then by id."""
        if sweep is None:
            ground = surroundings(self.start, self.leg.distance)
            return targets_for(self.vehicle, self.play.board.around(ground))
        near = self.play.board.around(sweep.squares.grown(1))
        return targets_for(self.vehicle, filter(sweep.meets, near))

    def step_targets(self, sweep: Sweep) -> list[Thing]:
        """Those that a step or a standard turn meets."""
        skipped = self.left_alone | self.stepped_aside
        if self.leg.options.contacts is Contacts.ONCE_PER_MOVE:
            skipped |= self.met
        return [target for target in self.targets(sweep) if target.id not in skipped]

    def area_targets(self, sweep: Sweep) -> list[Thing]:
        """Those that a wide turn meets, in the driver's order."""
        place = {id: number for number, id in enumerate(dict.fromkeys(self.course.sequence))}
        targets = [t for t in self.targets(sweep) if t.id not in self.stepped_aside]
        return sorted(targets, key=lambda target: place.get(target.id, len(place)))
