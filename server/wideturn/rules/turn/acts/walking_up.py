"""The walk that brings a creature to where she can do something."""

import math
from collections.abc import Iterable
from itertools import product
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from wideturn.rules.combat.flanking import flanks
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.fields import Coordinate
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.scene import Terrain, Thing
from wideturn.rules.model.space import (
    onto,
)
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.act import Act
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.passing import (
    threats_along,
)


def walks_up_to(board: Board, creature: Creature, target: Thing) -> list[Walk]:
    """Those that end beside it with no roll, flight or mounting: the safe first, then the short."""
    mover = board.mount_of(creature) or creature
    own, goal = mover.rect, target.rect
    if Gap.between(own, goal).feet(board.options) > 2 * mover.best_speed:
        return []
    nearest_part = onto(goal, Rect(own.x, own.y))
    xs = range(nearest_part.x - own.width, nearest_part.x + 2)
    ys = range(nearest_part.y - own.height, nearest_part.y + 2)
    return plain_walks(board, creature, product(xs, ys), target)


def plain_walks(
    board: Board, creature: Creature, squares: Iterable[tuple[int, int]], foe: Thing | None = None
) -> list[Walk]:
    """As `walks_up_to`, to any of these squares. None takes a landsman into deep water.

    Of two as long, she would sooner provoke nobody, then flank the `foe`, and stand on nobody.
    """
    own, found = (board.mount_of(creature) or creature).rect, []
    for x, y in squares:
        walk = Walk(creature.id, x, y)
        way = walk.way(board)
        risky = way.leap and (walk.check(board) or (not way.leap.deck and way.leap.fall(board)))
        plain = way.end[:2] == (x, y) and not (risky or way.flight or walk.mount(board))
        overboard = not way.aboard and board.setting.terrain_at(way.end) is Terrain.WATER
        if overboard and not (way.mover.swim or board.is_afloat(way.mover)):
            continue
        if plain and not (walk.why_not(board, TurnState()) or way.barred_by(board)):
            flank = foe is not None and flanks(board, creature, foe, way.end)
            taken = any(isinstance(one, Creature) for one in board.near(way.end))
            openings = sum(map(len, threats_along(board, TurnState(), way).values()))
            cost = len(way.hazards(board)), way.feet(board), openings
            rank = *cost, not flank, taken and way.end != own, math.dist(own[:2], (x, y))
            found.append((rank, walk))
    return [walk for _, walk in sorted(found, key=lambda one: one[0])]


class AfterAWalk(Act, frozen=True, kw_only=True):
    """What she may walk up to do. If the walk is cut short, she keeps the rest of her turn."""

    walk_to: Annotated[
        tuple[Coordinate, Coordinate] | None, Meta(description="A square that she walks to first.")
    ] = None

    @property
    def walk(self) -> Walk | None:
        return Walk(self.id, *self.walk_to) if self.walk_to else None

    def after_walk(self, board: Board) -> Board:
        """With her where she does it."""
        return self.walk.carried_out(board) if self.walk else board

    def threats(self, board: Board, clock: TurnState) -> list[Creature]:
        on_the_way = self.walk.threats(board, clock) if self.walk else []
        there = Act.threats(replace(self, walk_to=None), self.after_walk(board), clock)
        return [*dict.fromkeys((*on_the_way, *there))]

    def do(self, play: Play) -> None:
        self.insist(play)
        if self.walk:
            self.walk.do(play)
        if (rest := replace(self, walk_to=None)).can_go_on(play):
            Act.do(rest, play)
