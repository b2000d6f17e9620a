"""A straight run at a foe, and one blow at its end."""

import math
from itertools import chain

from msgspec.structs import replace

from wideturn.rules.combat.attacks import Blow, attack_check, why_not_hit
from wideturn.rules.combat.effects import give_effect
from wideturn.rules.combat.flanking import flanks
from wideturn.rules.combat.striking import strike
from wideturn.rules.engine.book import Citation
from wideturn.rules.engine.citations import cite
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.play import Play
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.effect import Effect
from wideturn.rules.model.fields import Coordinate, Id, first_reason
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.modifiers import Stat, StatModifier
from wideturn.rules.model.parts import WHOLE
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.turn.act import Act, Offer
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.acts.walking_up import walks_up_to
from wideturn.rules.turn.passing import threats_along

LEAST_FEET, PENALTY = 10, -2
_ENDS_TRIED = 3
CHARGING = Effect(name="Charging", modifiers=(StatModifier(Stat.AC, PENALTY),), rounds=1)


def _is_crowded(board: Board, runner: Creature, start: Rect, end: Rect) -> bool:
    """Even a friend bars a charge, unless she is helpless. Any line from end to end counts."""
    dx, dy = end.x - start.x, end.y - start.y
    steps = max(abs(dx), abs(dy))
    lane = [
        start.moved(rounded(dx * n / steps), rounded(dy * n / steps))
        for n in range(1, steps)
        for rounded in (math.floor, math.ceil)
    ]
    near = (one for one in board.near(start.joined(end)) if isinstance(one, Creature))
    met = (one for one in near if one.id != runner.id and one.rect.overlaps_any(lane))
    return any(not (one.helpless or one.aloft or board.hides(one)) for one in met)


class Charge(Act, frozen=True):
    target: Id
    attack: Attack
    x: Coordinate
    y: Coordinate

    rule = cite(
        "charge",
        Citation(
            "Charging",
            "Core Rulebook, Combat: Charge",
            "For her whole turn she runs from 10 ft to twice her speed, past nobody, and "
            "straight at a foe. She then makes one melee attack at +2, and has −2 AC for a round.",
            "She charges on foot, and not from one deck to another.",
        ),
    )
    cost = ActionsSpent(standard=1, move=1, charges=1)
    defence = "AC"

    @property
    def walk(self) -> Walk:
        return Walk(self.id, self.x, self.y)

    def blow(self, board: Board) -> Blow:
        """From where she stands."""
        creature, target = self.actor(board), board.thing(self.target)
        flanking = flanks(board, creature, target)
        return Blow(creature, self.attack, target, flanking=flanking, charging=True)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        creature, way = self.actor(board), self.walk.way(board)
        feet, paths = way.feet(board), way.footpaths(board)
        straight = Gap.between(Rect(*way.start[:2]), Rect(*way.end[:2])).feet(board.options)
        barred = any(one.around or one.climbed or one.hazards or one.swum for one in paths)
        tired = next((row.name.lower() for row in creature.hindrances if row.cannot_run), None)
        there = self.walk.carried_out(board)
        return (
            self.walk.why_not(board, clock)
            or first_reason(
                (self.attack.range, "A charge ends in a melee attack"),
                (creature.mount or way.leap or way.flight, "A charge is a run on one floor"),
                (tired or creature.prone, f"{creature.title} is {tired or 'prone'}"),
                (barred or feet > straight, "The way is not clear"),
                (_is_crowded(board, creature, way.start, way.end), "Someone is in the way"),
                (feet < LEAST_FEET, f"A charge takes a run of {LEAST_FEET} ft"),
                (feet > 2 * creature.speed_now, "That is more than twice her speed"),
            )
            or why_not_hit(there, self.blow(there))
        )

    def threats(self, board: Board, clock: TurnState) -> list[Creature]:
        return [*chain(*threats_along(board, clock, self.walk.way(board)).values())]

    def check(self, board: Board) -> Check:
        there = self.walk.carried_out(board)
        return attack_check(there, self.blow(there))

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        attack = creature.first_melee
        if not (attack and isinstance(target, Creature) and target.is_foe_of(creature)):
            return []
        if creature.mount or not why_not_hit(board, Blow(creature, attack, target)):
            return []
        once = replace(attack, again=(), routine=None)
        walks = walks_up_to(board, creature, target)[:_ENDS_TRIED]
        feet = [one.way(board).feet(board) for one in walks]
        nearest = (one for one, far in zip(walks, feet, strict=True) if far == feet[0])
        runs = (cls(creature.id, target.id, once, one.x, one.y) for one in nearest)
        return [offer for run in runs if (offer := run.offer(board, clock)).is_open][:1]

    def carry_out(self, play: Play) -> None:
        give_effect(play, self.actor(play.board), WHOLE, CHARGING, self.rule)
        self.walk.carry_out(play)
        if not why_not_hit(play.board, blow := self.blow(play.board)):
            strike(play, self.rule, blow)
