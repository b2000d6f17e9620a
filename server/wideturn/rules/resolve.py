"""An order: one vehicle's turn with every choice made in advance."""

from collections import deque
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from wideturn.rules.collision.bull_rush import AHEAD
from wideturn.rules.collision.targets import Maneuver
from wideturn.rules.driving.actions import Declaration
from wideturn.rules.driving.steps import Leg
from wideturn.rules.engine.dice import Dice
from wideturn.rules.engine.events import Acted, Met, Swept
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import (
    NO,
    YES,
    Choice,
    Course,
    Ids,
    Path,
    Purpose,
    Question,
    Rest,
    Roll,
    Steps,
    Topic,
)
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Name, Record, Refusal
from wideturn.rules.model.grid import Facing, Pose
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Scene
from wideturn.rules.planning.reach import Reach
from wideturn.rules.turn.drive import drive

A = TypeVar("A")


class RestingPlace(Record, frozen=True):
    x: int
    y: int
    facing: Facing


class Order(Declaration, frozen=True, kw_only=True):
    path: Steps = ()
    avoid: Ids = ()
    bull_rush: bool = False
    sequence: Ids = ()
    rest: RestingPlace | None = None
    balk: Annotated[
        tuple[Name, ...], Meta(description="Answers to a balking team, used in order.")
    ] = ()
    rolls: dict[Purpose, tuple[int, ...]] = {}  # noqa: RUF012 (msgspec copies it)


class Job(Record, frozen=True):
    """The order is read later, so that a faulty one is refused without spoiling a whole file."""

    scene: Scene
    order: dict[str, Any]


class CheckResult(Struct):
    dc: int
    total: int
    success: bool


class AreaResult(Struct):
    x: int
    y: int
    size: int


class ContactResult(Struct, omit_defaults=True):
    target: str
    maneuver: Maneuver
    success: bool | None = None


class Result(Struct):
    check: CheckResult | None
    distance: int
    reachable: list[Pose]
    turning_area: AreaResult | None
    contacts: list[ContactResult]
    scene: Scene


class Script:
    """Answers the engine's questions from an order. `throw` rolls what the order does not give."""

    def __init__(self, board: Board, order: Order, throw: Callable[[Dice], int]) -> None:
        self._order = order
        self._everything = tuple(id for id, t in board.things.items() if not isinstance(t, Wall))
        self._throw = throw
        self._rolls = {purpose: deque(totals) for purpose, totals in order.rolls.items()}
        self._balks = deque(order.balk)
        self.leg: Leg | None = None

    def __call__(self, question: Question[A]) -> A:
        return question.accept(self._answer(question))

    def _answer(self, question: Question[Any]) -> object:
        order = self._order
        match question:
            case Roll():
                given = self._rolls.get(question.purpose)
                return given.popleft() if given else self._throw(question.dice)
            case Path():
                self.leg = question.leg
                pushed = self._everything if order.bull_rush else ()
                return Course(steps=order.path, bull_rush=pushed, sequence=order.sequence)
            case Rest() if order.rest:
                return Pose(order.rest.x, order.rest.y, order.rest.facing)
            case Choice(topic=Topic.STEP_ASIDE):
                return YES if question.who in order.avoid else NO
            case Choice(topic=Topic.PUSH):
                return AHEAD
            case Choice(topic=Topic.BALK) if self._balks:
                return self._balks.popleft().lower()
            case Choice():
                return question.options[0].value
        raise Refusal("rest", 'The wide turn ends in a stop, so the order needs a "rest".')


def resolve(scene: Scene, order: Order, throw: Callable[[Dice], int]) -> Result:
    board = Board.of(scene)
    script = Script(board, order, throw)
    play = Play(board, script)
    drive(play, order)
    assert script.leg
    acted = next(event for event in play.events if isinstance(event, Acted))
    area = next((event.area for event in play.events if isinstance(event, Swept)), None)
    rolled = acted.rolled
    return Result(
        check=CheckResult(rolled.check.dc, rolled.total, acted.success) if rolled else None,
        distance=script.leg.distance,
        reachable=Reach(script.leg).ends(),
        turning_area=AreaResult(area.x, area.y, area.width) if area else None,
        contacts=[
            ContactResult(met.target, met.maneuver, met.rolled.success if met.rolled else None)
            for met in play.events
            if isinstance(met, Met)
        ],
        scene=play.board.scene(scene.name, scene.description),
    )
