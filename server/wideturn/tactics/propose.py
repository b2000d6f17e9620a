"""What a piece with a tactic does next, and how it answers.

Nothing is kept between calls, so the same game always gets the same advice. Whether a piece may
play by itself is for the caller to say.
"""

from collections.abc import Collection
from math import dist
from typing import Any, NamedTuple

from wideturn.rules.collision.resting import Rest
from wideturn.rules.combat.foes import foes_of_kind, nearest_first
from wideturn.rules.driving.path import Path
from wideturn.rules.driving.steps import Leg
from wideturn.rules.engine.questions import Choice, Question, Roll
from wideturn.rules.model.board import Board
from wideturn.rules.model.course import Course
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import Pose
from wideturn.rules.model.objective import Arrive, StopThem, WinRace
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.tactic import (
    ComeAlongside,
    Conduct,
    Flee,
    Halt,
    Pursue,
    Ram,
    ReachArea,
    RunRace,
    Tactic,
)
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.actions_left import actions_left
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.deeds import Deeds, Drive, EndTurn
from wideturn.rules.turn.game import Game
from wideturn.rules.turn.rounds import actors, current_turn, may_move
from wideturn.rules.turn.standstill import is_halted
from wideturn.rules.turn.verdicts import runners
from wideturn.secrecy.sight import seen_by
from wideturn.tactics.driver import Driver
from wideturn.tactics.fighter import Fighter, react
from wideturn.tactics.hands import duty_first, duty_last
from wideturn.tactics.ships import task_for

_NOTHING_LEFT = "has nothing more worth doing this turn"


class Proposal(NamedTuple):
    who: str
    """The id of the piece that it is for."""
    deed: Deeds
    reason: str
    """It follows that piece's name: "brakes now: the corner is DC 30 at this speed"."""
    leg: Leg | None = None
    course: Course | None = None
    end: Pose | None = None
    speed: int = 0
    """For a drive, these four are the move if its check succeeds."""
    idling: str = ""
    """Why the ship whose turn it is stays where she is."""
    aside: str = ""
    """Why a boarder does this and does not board. It follows her name too."""

    def foresees(self, board: Board, question: Path) -> bool:
        """Whether the drive has gone as it hoped, so that its course need not be planned anew."""
        own = question.vehicle == self.who and question.leg == self.leg
        return own and board.get(Vehicle, self.who).speed == self.speed


def propose(
    game: Game,
    *,
    ids: Collection[str] | None = None,
    players: Collection[str] = (),
    hint: bool = False,
) -> Proposal | None:
    """The next deed of the turn under way, which in the end is to end it.

    `ids` are the pieces to play, if not all on turn. The banks of `players` are left to them. With
    `hint`, a piece that has no tactic gets one from the goal. None while a question waits or the
    game is over, and when what is left of the turn is not a tactic's to play.
    """
    board, clock = game.board, game.clock
    turn = current_turn(board, clock)
    if turn is None or game.pending or clock.is_over:
        return None
    people = actors(turn, clock)
    if turn.vehicle:
        if ids is not None and not any(map(turn.includes, ids)):
            return None
        if not (own := _vehicle_tactic(board, turn.vehicle, hint)):
            return None
        idle = Proposal(turn.key, EndTurn(), _NOTHING_LEFT)
        seen = seen_by(board, turn.vehicle)
        gunners = [
            one.id
            for one in seen.aboard(turn.vehicle)
            if one.id not in players and _conduct(one, hint or one.npc)
        ]
        if task := task_for(seen, clock, seen.get(Vehicle, turn.key), own, gunners):
            return Proposal(turn.key, *task)
        if may_move(turn, clock):
            move = _drive(game, turn.vehicle, own)
            if isinstance(move.deed, Drive):
                return move
            idle = move._replace(idling=move.reason * _could_sail(turn.vehicle))
        acts = (_act(game, one, _conduct(one, True)) for one in people)
        return next(filter(None, acts), idle)._replace(idling=idle.idling)
    # In a group, whoever acted last goes on, and then those after her.
    last = clock.efforts[-1].id if clock.efforts else None
    first = next((n for n, one in enumerate(people) if one.id == last), 0)
    played = []
    for one in (*people[first:], *people[:first]):
        if (ids is None or one.id in ids) and (conduct := _conduct(one, hint)):
            if act := _act(game, one, conduct):
                return act
            played.append(one.id)
    if played and {one.id for one in people if one.can_act} <= set(played):
        asides = ((one.id, _aside(game, one)) for one in people if one.id in played)
        who, aside = next((pair for pair in asides if pair[1]), (played[0], ""))
        return Proposal(who, EndTurn(), _NOTHING_LEFT, aside=aside)
    return None


def respond(board: Board, question: Question[Any], hint: bool = False) -> object | None:
    """An oracle for all but rolls. `board` is as it stands part-way through the deed.

    None if the question is not for a piece with a tactic. With `hint`, every piece has one.
    """
    who = question.vehicle if isinstance(question, Rest) else question.who
    piece = board.things.get(who or "")
    if isinstance(question, Roll):
        return None
    if isinstance(piece, Vehicle) and ((own := _vehicle_tactic(board, piece, hint)) or hint):
        answer: object = Driver(piece.id, own or Halt()).answer(seen_by(board, piece), question)
        return answer
    if isinstance(piece, Creature) and isinstance(question, Choice):
        conduct = _conduct(piece, hint)
        return react(conduct, question) if conduct else None
    return None


def follows_tactic(board: Board, piece: Thing) -> bool:
    if isinstance(piece, Vehicle):
        return _vehicle_tactic(board, piece, hint=False) is not None
    return isinstance(piece, Creature) and _conduct(piece, needs_one=False) is not None


def tactic_for_goal(board: Board, vehicle: Vehicle) -> Tactic | None:
    """What the scene's goal asks of it, if anything."""
    goal = board.setting.judged
    if isinstance(goal, WinRace):
        return RunRace()
    if isinstance(goal, Arrive):
        if vehicle in runners(board, goal):
            return ReachArea(area=goal.area, stop=goal.stop)
        return next((Pursue(target=one.id) for one in runners(seen_by(board, vehicle), goal)), None)
    if isinstance(goal, StopThem) and vehicle.id not in goal.pieces:
        seen = seen_by(board, vehicle)
        left = [id for id in goal.pieces if not is_halted(seen, seen.things.get(id))]
        chase = ComeAlongside if vehicle.berth else Ram if vehicle.ram else Pursue
        return chase(target=left[0]) if left else None
    if goal is None and vehicle.berth:
        # Two ships of different sides are there to fight.
        ships = [one for one in foes_of_kind(board, vehicle, Vehicle) if one.berth]
        foe = min(ships, key=lambda one: dist(one.rect.centre, vehicle.rect.centre), default=None)
        return ComeAlongside(target=foe.id) if foe else None
    return None


def _vehicle_tactic(board: Board, vehicle: Vehicle, hint: bool) -> Tactic | None:
    driver = board.driver(vehicle)
    if driver and driver.wayward:
        return None
    if driver and driver.tactic is Conduct.BOARD:
        return Halt()
    tactic = vehicle.tactic or (tactic_for_goal(board, vehicle) if hint else None)
    if tactic and driver and driver.flees:
        feared = nearest_first(board, driver, foes_of_kind(board, driver, Vehicle))
        return next((Flee(target=one.id) for _, one in feared), tactic)
    return tactic


def _conduct(creature: Creature, needs_one: bool) -> Conduct | None:
    if creature.wayward:
        return None
    return creature.tactic or (Conduct.ATTACK if needs_one else None)


def _drive(game: Game, vehicle: Vehicle, tactic: Tactic) -> Proposal:
    driver = game.board.driver(vehicle)
    left = actions_left(game.clock.spent_by(driver.id), driver) if driver else None
    decision = Driver(vehicle.id, tactic).choose(seen_by(game.board, vehicle), left)
    declared, reason, leg, course, end, speed = decision
    if not (vehicle.speed or leg.distance or course.steps or declared.mode):
        return Proposal(vehicle.id, EndTurn(), reason)
    return Proposal(vehicle.id, Drive(declared), reason, leg, course, end, speed)


def _could_sail(vehicle: Vehicle) -> bool:
    """So that an onlooker wonders why she does not."""
    return bool(vehicle.berth and vehicle.driver and not vehicle.grapples)


def _act(game: Game, creature: Creature, conduct: Conduct | None) -> Proposal | None:
    if conduct is None:
        return None
    seen, clock = seen_by(game.board, creature), game.clock
    intent = (
        duty_first(seen, clock, creature)
        or Fighter(seen, clock, creature, conduct).choose()
        or duty_last(seen, clock, creature)
    )
    if intent is None:
        return None
    # Her move may yet bring her aboard.
    aside = "" if isinstance(intent.deed, Walk) else _aside(game, creature)
    return Proposal(creature.id, *intent, aside=aside)


def _aside(game: Game, creature: Creature) -> str:
    if creature.tactic is not Conduct.BOARD or game.board.driven_by(creature):
        return ""
    seen = seen_by(game.board, creature)
    return Fighter(seen, game.clock, creature, creature.tactic).why_not_board()
