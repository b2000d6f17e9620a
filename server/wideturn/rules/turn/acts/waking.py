"""Waking a friend, or one of a team, who has been put to sleep."""

from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.effects import bearers, change_condition, end_effect
from wideturn.rules.engine.book import Citation
from wideturn.rules.engine.citations import cite
from wideturn.rules.engine.happenings import Shook
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.parts import WHOLE, Aim
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.turn.act import Act, Offer


def _sleepers(thing: Thing) -> list[tuple[Aim, Body]]:
    found = bearers(thing) if isinstance(thing, Actor) else ()
    bodies = ((aim, one) for aim, one in found if isinstance(one, Body) and one.hp >= 0)
    return [(aim, one) for aim, one in bodies if Condition.ASLEEP in one.all_conditions]


class Wake(Act, frozen=True):
    target: Id

    rule = cite(
        "wake",
        Citation(
            "Waking a sleeper",
            "Core Rulebook, Spells: Sleep",
            "A standard action wakes one who is within reach. So does a wound, and noise does not.",
            "Of a team, it wakes one.",
        ),
    )
    cost = ActionsSpent(standard=1)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        creature, target = self.actor(board), board.thing(self.target)
        if not (asleep := _sleepers(target)):
            return "Nobody is asleep there"
        far = gap_to(board, creature, target, asleep[0][0]).reach > max(creature.reach, FEET)
        return "The sleeper is out of reach" if far else None

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        """For each friend who sleeps within her reach."""
        near = board.near(board.space(creature).grown(max(creature.reach // FEET, 1)))
        found = (one for thing in near for one in cls.offered_at(board, clock, creature, thing))
        return sorted((one for one in found if one.is_open), key=lambda one: one.deed.names)

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        friendly = isinstance(target, Actor) and not target.is_foe_of(creature)
        wanted = friendly and _sleepers(target)
        return [cls(creature.id, target.id).offer(board, clock)] if wanted else []

    def carry_out(self, play: Play) -> None:
        target = play.board.thing(self.target)
        assert isinstance(target, Actor)
        aim, sleeper = _sleepers(target)[0]
        play.tell(Shook(self.rule, self.id, self.target, aim != WHOLE))
        for effect in sleeper.sleeps:
            end_effect(play, target, aim, effect.key)
        if Condition.ASLEEP in sleeper.conditions:
            change_condition(play, target, aim, Condition.ASLEEP, False)
