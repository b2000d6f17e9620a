"""The coup de grace: one sure blow at a helpless creature, which may kill her outright."""

from msgspec.structs import replace

from wideturn.rules.combat.attacks import Blow, gap_to, why_not_hit
from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.combat.saves import saves
from wideturn.rules.combat.striking import strike
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Hurt
from wideturn.rules.engine.play import Play
from wideturn.rules.model.attack import NONLETHAL, Attack, read_damage
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import SaveKind
from wideturn.rules.model.fields import Id, first_reason
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.protection import CRITICALS
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.terms import Term
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.turn.act import Act, Offer

_DC = 10


def _can_finish(attack: Attack) -> bool:
    held = not attack.range or attack.is_bow or attack.is_crossbow
    return held and attack.wounds and not (attack.siege or NONLETHAL in attack.qualities)


def _mean_critical(attack: Attack) -> float:
    number, sides, bonus = read_damage(attack.damage)
    return (number * (sides + 1) / 2 + bonus) * attack.multiplier


class CoupDeGrace(Act, frozen=True):
    target: Id
    attack: Attack

    rule = Rule.COUP_DE_GRACE
    cost = ActionsSpent(standard=1, move=1)
    leads = True

    def blow(self, board: Board) -> Blow:
        target = board.get(Creature, self.target)
        return Blow(self.actor(board), self.attack, target, alone=True, finishing=True)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        """An immunity may be the GM's secret, so it blunts the blow and does not refuse it."""
        creature, target = self.actor(board), board.get(Creature, self.target)
        return first_reason(
            (target.dead or target.hp < 0, f"{target.title} is down already"),
            (not target.helpless, f"{target.title} is not helpless"),
            (not _can_finish(self.attack), "It takes a lethal melee weapon, a bow or a crossbow"),
            (gap_to(board, creature, target).reach > FEET, f"{target.title} is not beside her"),
        ) or why_not_hit(board, self.blow(board))

    def provokes(self, board: Board, clock: TurnState) -> bool:
        return True

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        """With her deadliest weapon."""
        if not (isinstance(target, Creature) and target.helpless):
            return []
        if target.is_ally_of(creature) or target.id == creature.mount or CRITICALS in target.immune:
            return []
        weapons = sorted(filter(_can_finish, creature.attacks), key=_mean_critical, reverse=True)
        deeds = (cls(creature.id, target.id, one) for one in weapons)
        return [offer for deed in deeds for offer in deed.if_allowed(board, clock)][:1]

    def wielding(self, board: Board, clock: TurnState, attack: Attack) -> Offer:
        """With that weapon instead, if it will do."""
        other = replace(self, attack=attack)
        return (self if other.why_not(board, clock) else other).offer(board, clock)

    def carry_out(self, play: Play) -> None:
        told = len(play.events)
        hit = strike(play, self.rule, self.blow(play.board))
        victim = play.board.get(Creature, self.target)
        # What has no life to lose makes no Fortitude save.
        if victim.dead or victim.undead or not (hit.critical and victim.constitution):
            return
        wounds = (one for one in play.events[told:] if isinstance(one, Hurt))
        dealt = sum(one.amount or 0 for one in wounds if one.subject == victim.id)
        against = Term("Coup de grace", _DC), Term("The damage", dealt)
        with play.because(hit):
            if not saves(play, self.rule, victim, SaveKind.FORTITUDE, *against, why="to survive"):
                play.change(victim, hp=-victim.constitution, stable=False)
                follow_changes(play)
