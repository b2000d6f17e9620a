"""A Heal check, for a friend who is dying or bleeding."""

from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.combat.effects import end_effect
from wideturn.rules.combat.saves import rollable
from wideturn.rules.engine.book import Citation
from wideturn.rules.engine.citations import cite
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import BLEEDING, key_of, named
from wideturn.rules.model.fields import Id, first_reason
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.modifiers import Stat
from wideturn.rules.model.parts import WHOLE
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.terms import Term
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.turn.act import Offer
from wideturn.rules.turn.acts.walking_up import AfterAWalk, walks_up_to

_DC = 15


def _is_dying(board: Board, patient: Creature) -> bool:
    return bool(board.options.dying) and patient.state == "dying"


def _needs_aid(board: Board, patient: Creature) -> bool:
    bleeds = named(patient.effects, BLEEDING) and not patient.dead
    return bool(bleeds) or _is_dying(board, patient)


def _reaches(board: Board, id: str, target: str) -> bool:
    helper = board.get(Creature, id)
    return id == target or gap_to(board, helper, board.thing(target)).reach <= max(
        helper.reach, FEET
    )


class FirstAid(AfterAWalk, frozen=True, omit_defaults=True):
    target: Id

    rule = cite(
        "first_aid",
        Citation(
            "First aid",
            "Core Rulebook, Skills: Heal; and Conditions: Bleed",
            "A standard action and a DC 15 Heal check make a dying creature stable, or stop a "
            "wound from bleeding. Anyone can try, with her Wisdom if she lacks the skill.",
            "One check does both.",
        ),
    )
    cost = ActionsSpent(standard=1)

    def provokes(self, board: Board, clock: TurnState) -> bool:
        return True

    def doing(self) -> str:
        return "by giving first aid"

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        patient, walk = board.get(Creature, self.target), self.walk
        if walk and (barred := walk.why_not(board, clock)):
            return barred
        there = self.after_walk(board)
        return first_reason(
            (not _needs_aid(board, patient), f"{patient.title} is neither dying nor bleeding"),
            (not _reaches(there, self.id, self.target), f"{patient.title} is out of reach"),
        )

    def price(self, board: Board, clock: TurnState) -> ActionsSpent:
        return self.cost.plus(walk.price(board, clock)) if (walk := self.walk) else self.cost

    def check(self, board: Board) -> Check:
        helper = self.actor(board)
        untrained = Term("Wisdom", helper.wisdom), *helper.modifiers(Stat.SKILLS)
        return Check(rollable(board, helper).get("Heal", untrained), (Term("First aid", _DC),))

    def opponent(self, board: Board) -> None:
        return None

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        """For her own bleeding."""
        return cls.offered_at(board, clock, creature, creature) if creature.effects else []

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        friend = isinstance(target, Creature) and not target.is_foe_of(creature)
        if not (friend and isinstance(target, Creature) and _needs_aid(board, target)):
            return []
        near = _reaches(board, creature.id, target.id)
        walk = None if near else next(iter(walks_up_to(board, creature, target)), None)
        walk_to = (walk.x, walk.y) if walk else None
        return [cls(creature.id, target.id, walk_to=walk_to).offer(board, clock)]

    def carry_out(self, play: Play) -> None:
        helper, patient = self.actor(play.board), play.board.get(Creature, self.target)
        prompt = f"the Heal check for {patient.title}"
        rolled = play.decide(play.d20(Purpose.CHECK, self.check(play.board), helper, prompt))
        tried = play.tell(Tried(self.rule, self.id, Attempt.FIRST_AID, rolled, about=self.target))
        if tried.success:
            with play.because(tried):
                end_effect(play, patient, WHOLE, key_of(BLEEDING))
                if _is_dying(play.board, patient):
                    play.change(patient, stable=True)
                follow_changes(play)
