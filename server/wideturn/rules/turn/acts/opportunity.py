"""Attacks of opportunity between creatures. They are offered, and hold nobody's turn up."""

from msgspec.structs import replace

from wideturn.rules.combat.attacks import (
    Blow,
    attack_check,
    attack_of_opportunity,
    gap_to,
    why_not_hit,
)
from wideturn.rules.combat.striking import strike
from wideturn.rules.engine.book import Citation
from wideturn.rules.engine.citations import cite
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.happenings import Provoked
from wideturn.rules.engine.play import Play
from wideturn.rules.model.attack import blows_of
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, refuse
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.act import Act, Offer

_LONGEST_REACH = 12
"""Squares, beyond which nobody is looked for."""


def _blow(attacker: Creature, target: Creature) -> Blow | None:
    if not (attack := attack_of_opportunity(attacker)):
        return None
    return Blow(attacker, blows_of((attack,))[0], target, alone=True)


class Opportunity(Act, frozen=True):
    target: Id

    rule = cite(
        "opportunity_on_foot",
        Citation(
            "Attack of opportunity",
            "Core Rulebook, chapter 8, Attacks of Opportunity",
            "One who shoots, casts a spell, stands up, starts a grapple or moves more than a "
            "5-foot step lets each foe who has her in reach make one melee attack. Each gets one a "
            "round. A spell that is swift, or cast defensively, gives no opening, but a ray does.",
            "It is offered afterwards, until her next turn, and is never made unasked: leave it if "
            "she withdrew, tumbled or has a feat. Only the square that she starts from counts. It "
            "comes too late to spoil a spell.",
        ),
    )
    defence = "AC"
    any_time = True

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        is_open = (self.id, self.target) in open_to_strike(board, clock)
        return None if is_open else "That chance has passed"

    def objection(self, board: Board, clock: TurnState) -> None:
        return None

    def blow(self, board: Board) -> Blow:
        blow = _blow(self.actor(board), board.get(Creature, self.target))
        assert blow
        return blow

    def check(self, board: Board) -> Check:
        return attack_check(board, self.blow(board))

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        hers = (cls(*pair) for pair in open_to_strike(board, clock) if pair[0] == creature.id)
        return [one.offer(board, clock) for one in hers]

    def do(self, play: Play) -> None:
        """It takes none of her actions, and does not begin her turn."""
        refuse("act", self.why_not(play.board, play.clock))
        self.carry_out(play)

    def carry_out(self, play: Play) -> None:
        hers = self.blow(play.board)
        others = tuple(pair for pair in play.clock.openings if pair[0] != self.id)
        play.clock = replace(play.clock, reacted=(*play.clock.reacted, self.id), openings=others)
        strike(play, self.rule, hers)


def open_to_strike(board: Board, clock: TurnState) -> list[tuple[str, str]]:
    """Of the clock's openings, those whose two creatures are on this board and still up."""

    def stands(id: str, target_id: str) -> bool:
        one, target = board.things.get(id), board.things.get(target_id)
        if not (isinstance(one, Creature) and isinstance(target, Creature)):
            return False
        return target.hp >= 0 and id not in clock.reacted and _blow(one, target) is not None

    return [pair for pair in clock.openings if stands(*pair)]


def _foes_near(board: Board, actor: Creature) -> list[Creature]:
    """Those in sight. A mount is left out, since it fights as its rider says."""
    if not board.options.in_combat or board.hides(actor):
        return []
    near = board.near(board.space(actor).grown(_LONGEST_REACH))
    foes = (one for one in near if isinstance(one, Creature) and one.is_foe_of(actor))
    return [one for one in foes if not (board.rider_of(one) or board.hides(one))]


def is_threatened(board: Board, actor: Creature) -> bool:
    """As far as she can tell. A foe with secret attacks seems to reach as far as it is wide."""

    def threatens(foe: Creature) -> bool:
        if blow := _blow(foe, actor):
            return not why_not_hit(board, blow)
        ready = foe.can_act and not (foe.attacks or foe.off_guard)
        return ready and gap_to(board, foe, actor).reach <= board.space(foe).width * FEET

    return any(map(threatens, _foes_near(board, actor)))


def threats_to(board: Board, clock: TurnState, act: Act) -> list[str]:
    """The ids of those in sight to whom it gives an opening."""
    if not isinstance(actor := board.things.get(act.id), Creature):
        return []
    blows = (_blow(one, actor) for one in _foes_near(board, actor) if one.id not in clock.reacted)
    found = sorted(one.attacker.id for one in blows if one and not why_not_hit(board, one))
    return found if found and not act.why_not(board, clock) and act.provokes(board, clock) else []


def leave_open(play: Play, id: str, threats: list[str]) -> None:
    """Once the deed is done. One whom it has felled gets none."""
    clock = play.clock
    new = tuple((one, id) for one in threats if (one, id) not in clock.openings)
    standing = open_to_strike(play.board, replace(clock, openings=new))
    play.clock = replace(clock, openings=(*clock.openings, *standing))
    if standing:
        play.tell(Provoked(Opportunity.rule, id, tuple(one for one, _ in standing)))
