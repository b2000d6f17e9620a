"""Where a flyer goes to come at a foe."""

from collections.abc import Sequence

from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.space import onto
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.acts.walking import Walk


def fly_toward(
    board: Board,
    clock: TurnState,
    creature: Creature,
    goal: Rect,
    altitude: int,
    feet: int,
    shunned: Sequence[Rect] = (),
) -> Walk | None:
    """As near as so many feet take her to the side of `goal`, just above its `altitude`."""
    flyer = board.mount_of(creature) or creature
    start, height = flyer.rect, altitude + FEET
    beside = onto(goal.grown(start.width), start)
    if Gap.between(start, goal, height - board.altitude(flyer)).reach <= FEET:
        return None
    dx, dy = beside.x - start.x, beside.y - start.y
    whole = max(abs(dx), abs(dy), 1)
    for steps in range(min(whole, feet // FEET), 0, -1):
        x, y = start.x + round(dx * steps / whole), start.y + round(dy * steps / whole)
        # She keeps her height until the last, since a dive is free and a climb is not.
        end = height if steps == whole else max(height, board.altitude(flyer))
        walk = Walk(creature.id, x, y, end)
        way = walk.way(board)
        moves = (way.end, end) != (start, board.altitude(flyer))
        safe = not (way.hazards(board) or any(map(way.end.overlaps, shunned)))
        if moves and safe and way.feet(board) <= feet and walk.offer(board, clock).is_open:
            return walk
    return None
