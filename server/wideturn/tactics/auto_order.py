"""The order `auto`: a vehicle's tactic makes the choices that an order would hold."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from wideturn.rules.collision.drive import drive
from wideturn.rules.collision.resting import Rest
from wideturn.rules.driving.actions import Action
from wideturn.rules.driving.path import Path
from wideturn.rules.engine.dice import Dice
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Choice, Purpose, Question, Roll, Topic
from wideturn.rules.model import reading
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Step
from wideturn.rules.model.scene import Scene
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.resolve import DriveResult, Order, RestingPlace, Script, resolve
from wideturn.secrecy.sight import seen_by
from wideturn.tactics.driver import Driver

A = TypeVar("A")


class Chosen(Struct, omit_defaults=True):
    """With the same rolls, these fields of an order give the same result."""

    action: Action
    amount: int | None
    path: tuple[Step, ...]
    take_10: bool = False
    use_wisdom: bool = False
    altitude: int | None = None
    balk: tuple[str, ...] = ()
    rest: RestingPlace | None = None
    mode: str | None = None
    against: str | None = None


class AutoResult(DriveResult):
    chosen: Chosen
    reason: str


def is_auto(order: dict[str, Any]) -> bool:
    return str(order.get("action")).lower() == "auto"


def resolve_auto(scene: Scene, raw: dict[str, Any], throw: Callable[[Dice], int]) -> AutoResult:
    """Plays the turn once to learn its choices and rolls, and resolves those as a plain order."""
    order = reading.read(raw | {"action": Action.UNCONTROLLED.value}, Order)
    board = Board.of(scene)

    def seen(board: Board) -> Board:
        return seen_by(board, board.get(Vehicle, order.vehicle))

    driver = Driver(order.vehicle, aid=order.aid, dc_modifier=order.dc_modifier)
    decision = driver.choose(seen(board))
    declared = decision.declared
    chosen = Chosen(
        declared.action,
        declared.amount,
        (),
        declared.take_10,
        declared.use_wisdom,
        declared.altitude,
        mode=declared.mode,
        against=declared.against,
    )
    order = replace(order, **asdict(chosen), hold_course=False, dive_extra=0)
    script = Script(board, order, throw)
    rolls: dict[Purpose, tuple[int, ...]] = defaultdict(tuple)

    def ask(question: Question[A]) -> A:
        answer: Any
        match question:
            case Path():
                chosen.path = driver.answer(seen(play.board), question).steps
                answer = Script(board, replace(order, path=chosen.path), throw)(question)
            case Rest():
                answer = driver.answer(play.board, question)
                chosen.rest = RestingPlace(*answer)
            case Choice(topic=Topic.BALK):
                answer = driver.answer(seen(play.board), question)
                chosen.balk += (answer,)
            case Roll():
                answer = script(question)
                rolls[question.purpose] += (answer,)
            case _:
                answer = script(question)
        return question.accept(answer)

    play = Play(board, ask)
    drive(play, order)
    result = resolve(scene, replace(order, **asdict(chosen), rolls=rolls), throw)
    return AutoResult(**asdict(result), chosen=chosen, reason=decision.reason)
