"""The pilots' contest as each round begins, and the winner's free moves."""

from dataclasses import dataclass

from msgspec.structs import replace

from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.foes import is_rival
from wideturn.rules.combat.mooring import has_room
from wideturn.rules.driving.checks import drivers_bonus, is_wiser, why_undrivable
from wideturn.rules.driving.turning import turned
from wideturn.rules.driving.wind import in_irons
from wideturn.rules.engine import sea_book
from wideturn.rules.engine.dice import Check, Rolled
from wideturn.rules.engine.events import Attempt, Shift, Shifted, Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Choice, Option, Purpose, Topic
from wideturn.rules.engine.sea_events import LeftOut, MissedUpperHand, Repositioned, WonUpperHand
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import first_reason
from wideturn.rules.model.grid import COMPASS, TURNS, Pose, Step
from wideturn.rules.model.objective import Arrive
from wideturn.rules.model.terms import Term, terms
from wideturn.rules.model.variant import SEA_SQUARE
from wideturn.rules.model.vehicle import Vehicle, VehicleCondition

HORIZON = 600
"""The feet beyond which a foe is chased, and not yet fought."""
WEATHER_GAGE = 2
HOLD = "hold"
_MARGIN_A_MOVE = 5


@dataclass(frozen=True, kw_only=True)
class FreeMove(Choice):
    poses: tuple[Pose, ...]
    """Where each option leads."""
    left: int
    """The free moves that are left, this one included."""


def contenders(board: Board) -> list[Vehicle]:
    """The ships in sight whose pilots have a foe to roll against, if any of them can win."""
    ships = (one for one in board.every(Vehicle) if one.berth and not why_unsailed(board, one))
    seen = [one for one in ships if not board.hides(board.thing(one.driver or one.id))]
    found = [one for one in seen if any(_faces(board, one, other) for other in seen)]
    worth_it = board.options.in_combat and not all(map(is_crippled, found))
    return sorted(found, key=lambda one: one.id) if worth_it else []


def _faces(board: Board, one: Vehicle, other: Vehicle) -> bool:
    return is_rival(one, other) and gap_to(board, one, other).feet(board.options) <= HORIZON


def left_out(board: Board, rolling: list[Vehicle]) -> tuple[tuple[str, str], ...]:
    """The ships in sight that have a foe and do not roll, each with a reason of her own."""
    afloat = (one for one in board.every(Vehicle) if one.berth and not board.hides(one))
    ships = sorted(afloat, key=lambda one: one.id)
    found = []
    for ship in ships:
        foes = [one for one in ships if is_rival(ship, one)]
        if foes and ship not in rolling and (why := _why_left_out(board, ship, foes)):
            found.append((ship.id, why))
    return tuple(found)


def _why_left_out(board: Board, ship: Vehicle, foes: list[Vehicle]) -> str | None:
    """None if the reason is her foe's, or a secret."""
    if board.hides(board.thing(ship.driver or ship.id)):
        return None
    near, device = [one for one in foes if _faces(board, ship, one)], ship.parts.device
    return first_reason(
        (not board.options.in_combat, "is out of combat"),
        (ship.wrecked, f"is {ship.state}"),
        (ship.lashed_to, "is grappled"),
        (
            VehicleCondition.DEVICE_DESTROYED in ship.conditions,
            f"has lost her {device.name.lower() if device else 'helm'} and cannot be steered",
        ),
        (board.driver(ship) is None, "has no pilot who can act"),
        (VehicleCondition.PROPULSION_DESTROYED in ship.conditions, "has nothing left to drive her"),
        (ship.crew * 2 < ship.crew_needed, "has too few hands to sail"),
        (why_unsailed(board, ship), "cannot be sailed"),
        (not near, f"has no foe within {HORIZON} ft"),
        (all(map(is_crippled, [ship, *near])), "and her foes are too damaged to win"),
    )


def _tell_who_is_left_out(play: Play, rolling: list[Vehicle]) -> None:
    """Once. If nobody rolls, a reason that several share is told of the first."""
    out, said = left_out(play.board, rolling), set()
    for id, why in out:
        if (id, why) not in play.clock.left_out and (rolling or why not in said):
            play.tell(LeftOut(sea_book.UPPER_HAND, id, why, not rolling))
            said.add(why)
    play.clock = replace(play.clock, left_out=out)


def _has_arrived(play: Play, ship: Vehicle) -> bool:
    """Whether she has just met the goal, which leaves her other free moves no purpose."""
    goal, score = play.board.setting.judged, play.clock.score
    if not isinstance(goal, Arrive) or goal.stop or (score and score.ending):
        return False
    hers = goal.pieces == (ship.id,) if goal.pieces else goal.side in ("", ship.side)
    return hers and ship.rect.overlaps(goal.area.rect)


def why_unsailed(board: Board, ship: Vehicle) -> str | None:
    """A crew at the fire misses a move, and not the contest."""
    return why_undrivable(board, replace(ship, dousing=False))


def is_crippled(ship: Vehicle) -> bool:
    parts = (ship.parts.propulsion, ship.parts.oars)
    torn = any(part and part.state in ("broken", "destroyed") for part in parts)
    return ship.broken or torn or VehicleCondition.PROPULSION_BROKEN in ship.conditions


def holds_weather_gage(board: Board, ship: Vehicle, ships: list[Vehicle]) -> bool:
    """Whether she is upwind of each of her foes."""
    if (wind := board.options.wind) is None:
        return False

    def downwind(one: Vehicle) -> float:
        return sum(at * way for at, way in zip(one.rect.centre, wind.vector, strict=True))

    return all(downwind(ship) < downwind(other) for other in ships if is_rival(ship, other))


def opposed_roll(play: Play, ship: Vehicle, prompt: str, *more: Term) -> Rolled:
    """A sailing check with no DC. It uses up any aid."""
    board, ship = play.board, play.now(ship)
    pilot = board.driver(ship)
    assert pilot
    check = Check((*drivers_bonus(ship, pilot, use_wisdom=is_wiser(pilot)), *more), ())
    rolled = play.d20(Purpose.CHECK, check, ship, prompt)
    play.change(ship, aided=False)
    return rolled


def contest(play: Play) -> None:
    board = play.board
    _tell_who_is_left_out(play, ships := contenders(board))
    if not ships:
        return
    rolls = {}
    for ship in ships:
        gage = terms(("Weather gage", WEATHER_GAGE, holds_weather_gage(board, ship, ships)))
        rolls[ship.id] = opposed_roll(play, ship, "the upper hand", *gage)
    best = max(ships, key=lambda one: rolls[one.id].total)
    rival = max(rolls[one.id].total for one in ships if is_rival(one, best))
    margin, rule = rolls[best.id].total - rival, sea_book.UPPER_HAND
    moves = 1 + margin // _MARGIN_A_MOVE if margin and not is_crippled(best) else 0
    result = (
        WonUpperHand(rule, best.id, moves) if moves else MissedUpperHand(rule, best.id, not margin)
    )
    with play.because(play.tell(result)):
        for id, rolled in rolls.items():
            won = bool(moves) and id == best.id
            play.tell(Tried(rule, id, Attempt.OPPOSE, replace(rolled, verdict=won)))
    for left in range(moves, 0, -1):
        if not _move_freely(play, play.now(best), left) or _has_arrived(play, play.now(best)):
            break


def free_moves(board: Board, ship: Vehicle) -> dict[str, Pose]:
    """The free moves open to her, by the name of a compass point or of a turn."""
    found = {
        name: ship.pose.moved(dx * SEA_SQUARE, dy * SEA_SQUARE)
        for name, (dx, dy) in COMPASS.items()
    }
    for step in TURNS:
        found[step] = turned(ship.rig, ship.pose, step is Step.TURN_LEFT, wide=False, pivots=True)
    return {way: pose for way, pose in found.items() if has_room(board, ship, ship.rig.rect(pose))}


def _move_freely(play: Play, ship: Vehicle, left: int) -> bool:
    """Says whether she took it."""
    moves = free_moves(play.board, ship)
    sides: dict[str, str] = {Step.TURN_LEFT: "port", Step.TURN_RIGHT: "starboard"}
    ways = {way: sides.get(way, way.replace("_", "-")) for way in moves}
    labels = (f"Turn to {name}" if way in sides else f"Shift {name}" for way, name in ways.items())
    question = FreeMove(
        who=ship.id,
        prompt=f"{ship.title} has the upper hand",
        topic=Topic.UPPER_HAND,
        options=(Option(HOLD, "Stay as she is"), *map(Option, map(str, moves), labels)),
        poses=(ship.pose, *moves.values()),
        left=left,
    )
    if (way := play.ask(question)) == HOLD:
        return False
    moved, rule = play.carry(ship, moves[way]), sea_book.UPPER_HAND
    irons = way in sides and in_irons(play.board, moved)
    with play.because(play.tell(Repositioned(rule, ship.id, ways[way], way in sides, irons))):
        play.tell(Shifted(rule, ship.id, Shift.SAILED, moved.rect, 0, moved.pose))
    return True
