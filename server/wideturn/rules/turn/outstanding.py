"""What the goal still lacks, where its own words do not say."""

from collections.abc import Sequence

from wideturn.rules.combat.prizes import officers
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.objective import Arrive, Score, StopThem
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.standstill import is_stopped
from wideturn.rules.turn.verdicts import HEROES, is_dealt_with, runners

_NAMED = 3
_ALL_DOWN = "Every foe in sight is down. The GM can call it a victory, or play on."


def some_of(things: Sequence[Thing]) -> str:
    """Such as "A, B, C and 2 more"."""
    names = [one.title for one in things[:_NAMED]]
    if more := len(things) - len(names):
        names.append(f"{more} more")
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def outstanding(board: Board, score: Score | None = None) -> str:
    """It names what is on the board, so give it the board that its audience knows."""
    goal = board.setting.objective
    if score and score.ending:
        return _ALL_DOWN if as_won(board, score) else ""
    if isinstance(goal, StopThem):
        return _to_stop(board, goal)
    if score and score.finishers:
        winner = board.things.get(score.finishers[0][0])
        return f"{winner.title} has won. The rest race on for their places." if winner else ""
    if not as_won(board):
        return _to_drive_on(board, goal) if score and isinstance(goal, Arrive) else ""
    if not board.options.in_combat:
        return "Every foe in sight is down, and combat is over."
    return _ALL_DOWN


def as_won(board: Board, score: Score | None = None) -> StopThem | None:
    """A goal that is met already, if every foe is down and the table's own says nothing of that.
    A mount is no foe by itself. After a result, that is only for a table that plays on from a loss.
    """
    goal = board.setting.objective
    ending = score.ending if score else None
    if score and ending and (ending.met or not score.played_on):
        return None
    silent = isinstance(goal, Arrive) or (ending and isinstance(goal, StopThem))
    side = getattr(goal, "side", "") if silent else "" if goal else HEROES
    if board.setting.race or not side:
        return None
    fallen = []
    for one in board.every(Creature):
        if one.side and one.side.casefold() != side.casefold():
            if one.beaten:
                fallen.append(one.id)
            elif one.initiative is not None or board.driven_by(one):
                return None
    return StopThem(pieces=tuple(fallen), side=side) if fallen else None


def _to_stop(board: Board, goal: StopThem) -> str:
    named = [board.things[id] for id in goal.pieces if id in board.things]
    left = [one for one in named if not is_dealt_with(board, goal, one)]
    told = [f"Still to stop: {some_of(left)}."] if 0 < len(left) < len(named) else []
    if first := next((one for one in left if isinstance(one, Vehicle)), None):
        told.append(_to_take(board, first) if first.berth else _to_halt(board, first))
    return " ".join(told)


def _to_drive_on(board: Board, goal: Arrive) -> str:
    own = runners(board, goal)
    for id in goal.pieces:
        if (taken := board.things.get(id)) and all(one is not taken for one in own):
            return f"{taken.title} must be won back."
    for one in own:
        if isinstance(one, Vehicle) and not (one.speed or one.wrecked):
            if any(not puller.can_act for puller in one.pullers):
                return f"{one.title} can go on once its fallen are roused, healed or cut loose."
            if not board.driver(one):
                return f"{one.title} can go on once someone takes over the driving."
    return ""


def _to_halt(board: Board, vehicle: Vehicle) -> str:
    if is_stopped(board, vehicle):
        return f"{vehicle.title} stands still, but its side could yet get it going again."
    return f"{vehicle.title} is stopped once it stands still and none of its side can drive it on."


def _to_take(board: Board, ship: Vehicle) -> str:
    # One of no side has no officers yet. She gets her pilot as one, with her side, by Start.
    crew = officers(board, ship) if ship.side else [*filter(None, [board.driver(ship)])]
    standing = [one for one in crew if not one.beaten]
    if not standing:
        return f"{ship.title} must be wrecked, or strike her colours."
    return f"{_while_defended(board, ship, standing)} Wrecking her also counts."


def to_win_boarding(board: Board, boarder: Creature) -> str:
    """Empty unless she is aboard a foe's ship that is still fought for, whatever the goal."""
    ship = board.carrier(boarder)
    if not (ship and ship.berth and ship.is_foe_of(boarder)) or ship.wrecked:
        return ""
    standing = [one for one in officers(board, ship) if not one.beaten]
    return _while_defended(board, ship, standing) if standing else ""


def _while_defended(board: Board, ship: Vehicle, standing: Sequence[Creature]) -> str:
    pilot = board.driver(ship)
    helm = "Holding her helm is not enough. " if pilot and pilot.is_foe_of(ship) else ""
    are = "are" if standing[1:] else "is"
    ways = f"{some_of(standing)} {are} down, or she strikes her colours"
    return f"{helm}{ship.title} is taken once {ways}."
