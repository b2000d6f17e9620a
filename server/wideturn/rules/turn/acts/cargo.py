"""Pushing cargo off a deck."""

from wideturn.rules.combat.aboard import unload
from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.falling import fall_from
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Shift, Shifted
from wideturn.rules.engine.happenings import PushedOff
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, first_reason
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import free_ground, onto
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.act import Act, Offer


class PushOff(Act, frozen=True):
    target: Id

    rule = Rule.CARGO
    cost = ActionsSpent(move=1)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        creature, cargo = self.actor(board), board.get(Object, self.target)
        return first_reason(
            (not cargo.portable, f"{cargo.title} cannot be moved"),
            (
                not cargo.aboard or cargo.aboard != creature.aboard,
                f"{cargo.title} is not on {creature.title}’s deck",
            ),
            (
                gap_to(board, creature, cargo).reach > max(creature.reach, FEET),
                f"{cargo.title} is out of reach",
            ),
        )

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        loose = isinstance(target, Object) and target.portable
        own = loose and creature.aboard and getattr(target, "aboard", None) == creature.aboard
        return [cls(creature.id, target.id).offer(board, clock)] if own else []

    def carry_out(self, play: Play) -> None:
        """Over the stern of what is moving, where it lies in a pursuer's way."""
        board, cargo = play.board, play.board.get(Object, self.target)
        deck, feet = board.get(Vehicle, cargo.aboard or ""), fall_from(board, cargo)
        astern = deck.rig.place(
            deck.pose, Rect(0, -2 * deck.rig.length, deck.width, deck.rig.length)
        )
        place = free_ground(board, onto(astern, cargo.rect) if deck.speed else cargo.rect)
        with play.because(play.tell(PushedOff(self.rule, self.id, cargo.id))):
            unload(play, cargo, feet)
            play.change(cargo, x=place.x, y=place.y)
            play.tell(Shifted(self.rule, cargo.id, Shift.STEPPED, place, 0))
