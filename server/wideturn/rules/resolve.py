"""Orders: a move, an attack, a leap, a power or another deed, with every choice made in advance."""

from collections import deque
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from wideturn.rules.collision.aftermath import settle
from wideturn.rules.collision.bull_rush import AHEAD
from wideturn.rules.collision.resting import Rest
from wideturn.rules.combat.aboard import decks_at
from wideturn.rules.combat.areas import squares_of, victims_of
from wideturn.rules.driving.actions import Declaration
from wideturn.rules.driving.path import Path
from wideturn.rules.driving.steps import Leg
from wideturn.rules.engine.dice import Throw
from wideturn.rules.engine.events import Acted, Attacked, Hurt, Maneuver, Met, Swept, Told, Tried
from wideturn.rules.engine.happenings import Spread
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import NO, YES, Choice, Purpose, Question, Roll, Topic
from wideturn.rules.model.area import Compass
from wideturn.rules.model.attack import Attack, Attacks
from wideturn.rules.model.board import Board
from wideturn.rules.model.course import Course, Steps
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import (
    Altitude,
    Coordinate,
    Id,
    Ids,
    Modifier,
    Name,
    Record,
    Refusal,
)
from wideturn.rules.model.grid import Facing, Pose
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.parts import PartName, PullerNumber
from wideturn.rules.model.power import MAX_TARGETS, Power
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Actor, Scene
from wideturn.rules.planning.reach import Reach
from wideturn.rules.turn.acts.attacking import FullAttack, Strike
from wideturn.rules.turn.acts.casting import Cast
from wideturn.rules.turn.deeds import Drive
from wideturn.rules.turn.game import perform
from wideturn.rules.turn.leaps import Landing, Leap, leap_check, take_leap
from wideturn.rules.turn.offers import Acts

A = TypeVar("A")


class RestingPlace(Record, frozen=True):
    x: int
    y: int
    facing: Facing


Rolls = dict[Purpose, tuple[int, ...]]


class Order(Declaration, frozen=True, kw_only=True):
    path: Steps = ()
    avoid: Ids = ()
    bull_rush: bool = False
    sequence: Ids = ()
    rest: RestingPlace | None = None
    balk: Annotated[
        tuple[Name, ...], Meta(description="Answers to a balking team, used in order.")
    ] = ()
    rolls: Rolls = field(default_factory=dict)


class AttackOrder(Record, frozen=True, kw_only=True):
    attacker: Id
    target: Id
    attack: Attack | None = None
    attacks: Annotated[Attacks, Meta(description="In place of attack: a full attack.")] = ()
    flanking: bool = False
    part: PartName = PartName.HULL
    puller: PullerNumber = 0
    modifier: Modifier = 0
    rolls: Rolls = field(default_factory=dict)


class LeapOrder(Record, frozen=True, kw_only=True):
    jumper: Id
    to: tuple[Coordinate, Coordinate]
    running: bool = True
    rolls: Rolls = field(default_factory=dict)


class CastOrder(Record, frozen=True, kw_only=True):
    caster: Id
    power: Power
    at: tuple[Coordinate, Coordinate] | None = None
    toward: Compass | None = None
    targets: Annotated[tuple[Id, ...], Meta(max_length=MAX_TARGETS)] = ()
    altitude: Altitude | None = None
    rolls: Rolls = field(default_factory=dict)


class DeedOrder(Record, frozen=True, kw_only=True):
    deed: Acts
    rolls: Rolls = field(default_factory=dict)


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


class DriveResult(Struct):
    check: CheckResult | None
    distance: int
    reachable: list[Pose]
    turning_area: AreaResult | None
    contacts: list[ContactResult]
    scene: Scene


class AttackFigures(Struct):
    ac: int
    total: int
    hit: bool
    critical: bool
    damage: int


class AttackResult(Struct):
    attack: AttackFigures
    scene: Scene


class FullAttackResult(Struct):
    attacks: list[AttackFigures]
    scene: Scene


class LeapFigures(Struct):
    dc: int | None
    outcome: Landing


class LeapResult(Struct):
    leap: LeapFigures
    scene: Scene


class CastFigures(Struct):
    lost: bool
    caught: list[str]


class CastResult(Struct):
    cast: CastFigures
    scene: Scene


class DeedResult(Struct):
    checks: list[CheckResult]
    """Every attack, save and other d20 roll, in order."""
    scene: Scene


class LoadedDice:
    """Answers rolls from the totals that an order gives. `throw` rolls the rest."""

    def __init__(self, rolls: Rolls, throw: Throw) -> None:
        self._rolls = {purpose: deque(totals) for purpose, totals in rolls.items()}
        self._throw = throw

    def __call__(self, question: Question[A]) -> A:
        return question.accept(self._answer(question))

    def _answer(self, question: Question[Any]) -> object:
        assert isinstance(question, Roll)
        given = self._rolls.get(question.purpose)
        return given.popleft() if given else self._throw(question.dice)


class Script(LoadedDice):
    """Answers the engine's questions from an order."""

    def __init__(self, board: Board, order: Order, throw: Throw) -> None:
        super().__init__(order.rolls, throw)
        self._order = order
        self._everything = tuple(id for id, t in board.things.items() if not isinstance(t, Wall))
        self._balks = deque(order.balk)
        self.leg: Leg | None = None

    def _answer(self, question: Question[Any]) -> object:
        order = self._order
        match question:
            case Roll():
                return super()._answer(question)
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


def resolve(scene: Scene, order: Order, throw: Throw) -> DriveResult:
    board = Board.of(scene)
    script = Script(board, order, throw)
    play = Play(board, script)
    perform(play, Drive(order))
    assert script.leg
    acted = next(event for event in play.events if isinstance(event, Acted))
    area = next((event.area for event in play.events if isinstance(event, Swept)), None)
    rolled = acted.rolled
    return DriveResult(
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


def resolve_attack(
    scene: Scene, order: AttackOrder, throw: Throw
) -> AttackResult | FullAttackResult:
    if bool(order.attack) == bool(order.attacks):
        raise Refusal("file", 'An attack needs the field "attack" or "attacks", and not both.')
    play = Play(Board.of(scene), LoadedDice(order.rolls, throw))
    deed: Strike | FullAttack = (
        Strike(order.attacker, order.target, order.attack)
        if order.attack
        else FullAttack(order.attacker, order.target, order.attacks)
    )
    deed = replace(deed, part=order.part, puller=order.puller, modifier=order.modifier)
    perform(play, replace(deed, flanking=order.flanking))
    blows = [_figures(one, play.events) for one in play.events if isinstance(one, Attacked)]
    after = play.board.scene(scene.name, scene.description)
    return AttackResult(blows[0], after) if order.attack else FullAttackResult(blows, after)


def _figures(blow: Attacked, events: list[Told]) -> AttackFigures:
    wounds = (one.amount for one in events if isinstance(one, Hurt) and one.cause is blow)
    rolled = blow.rolled
    return AttackFigures(
        rolled.check.dc, rolled.total, blow.hit, blow.critical, next(wounds, 0) or 0
    )


def resolve_leap(scene: Scene, order: LeapOrder, throw: Throw) -> LeapResult:
    play = Play(Board.of(scene), LoadedDice(order.rolls, throw))
    board, jumper = play.board, play.board.get(Creature, order.jumper)
    end = jumper.rect._replace(x=order.to[0], y=order.to[1])
    decks = decks_at(board, end)
    deck = next((deck for deck in decks if deck.id != jumper.aboard), None)
    if decks and not deck:
        raise Refusal("leap", "Moving on her own deck is a walk, not a leap.")
    leap = Leap(jumper, board.space(jumper), end, deck, order.running)
    check = leap_check(board, leap)
    figures = LeapFigures(check.dc if check else None, take_leap(play, leap))
    settle(play)
    return LeapResult(figures, board.scene(scene.name, scene.description))


def resolve_cast(scene: Scene, order: CastOrder, throw: Throw) -> CastResult:
    board = Board.of(scene)
    play = Play(board, LoadedDice(order.rolls, throw))
    deed = Cast(order.caster, order.power, order.at, order.toward, order.targets, order.altitude)
    perform(play, deed)
    casting, lost = deed.casting(board), not any(isinstance(one, Spread) for one in play.events)
    victims = [] if lost else victims_of(board, casting, squares_of(board, casting))
    caught = sorted({one.thing.id for one in victims if isinstance(one.thing, Actor)})
    return CastResult(CastFigures(lost, caught), play.board.scene(scene.name, scene.description))


def resolve_deed(scene: Scene, order: DeedOrder, throw: Throw) -> DeedResult:
    play = Play(Board.of(scene), LoadedDice(order.rolls, throw))
    perform(play, order.deed)
    rolls = (event.rolled for event in play.events if isinstance(event, Attacked | Tried))
    checks = [CheckResult(one.check.dc, one.total, one.success) for one in rolls]
    return DeedResult(checks, play.board.scene(scene.name, scene.description))


def resolve_job(
    job: Job, throw: Throw
) -> DriveResult | AttackResult | FullAttackResult | LeapResult | CastResult | DeedResult:
    if "deed" in job.order:
        return resolve_deed(job.scene, read(job.order, DeedOrder), throw)
    if "attacker" in job.order:
        return resolve_attack(job.scene, read(job.order, AttackOrder), throw)
    if "caster" in job.order:
        return resolve_cast(job.scene, read(job.order, CastOrder), throw)
    if "jumper" in job.order:
        return resolve_leap(job.scene, read(job.order, LeapOrder), throw)
    return resolve(job.scene, read(job.order, Order), throw)
