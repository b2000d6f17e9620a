"""Loading a weapon that is too slow to load and shoot in one turn."""

from wideturn.rules.engine.book import Citation
from wideturn.rules.engine.citations import cite
from wideturn.rules.engine.happenings import Reloaded
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Name
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.turn.act import Act, Offer
from wideturn.rules.turn.loading import FREE, load, time_to_load, unloaded


class Reload(Act, frozen=True):
    weapon: Name

    rule = cite(
        "reloading",
        Citation(
            "Reloading",
            "Core Rulebook, Equipment: Weapons; Ultimate Combat, Firearms",
            "A light or hand crossbow and a sling take a move action to load, a pistol a standard "
            "action, and a heavy crossbow and a musket a full round. Rapid Reload makes each but "
            "the sling one step quicker. Loading provokes.",
            "A move action is paid with the next shot. Out of a foe's reach, she also loads with "
            "whatever she leaves of a turn. A weapon whose stat block prints several shots a "
            "round loads freely.",
        ),
    )

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        return None if (self.id, self.weapon) in clock.unloaded else "That is loaded"

    def price(self, board: Board, clock: TurnState) -> ActionsSpent:
        creature = self.actor(board)
        same = (one for one in creature.attacks if one.name == self.weapon)
        return next((time_to_load(creature, one) for one in same), FREE)

    def provokes(self, board: Board, clock: TurnState) -> bool:
        return True

    def doing(self) -> str:
        return "by reloading"

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        slow = (one for one in unloaded(clock, creature) if time_to_load(creature, one).standard)
        offers = (cls(creature.id, one.name).offer(board, clock) for one in slow)
        return [one._replace(spare=True) for one in offers if one.is_open]

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        """Beside the shot that she cannot make."""
        hostile = isinstance(target, Actor) and target.is_foe_of(creature)
        hers = cls.offered(board, clock, creature) if hostile else []
        return [one._replace(spare=False) for one in hers]

    def carry_out(self, play: Play) -> None:
        load(play, self.actor(play.board), self.weapon)
        play.tell(Reloaded(self.rule, self.id))
