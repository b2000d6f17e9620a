"""A creature's attack."""

from typing import Annotated

from msgspec import Meta

from wideturn.rules.combat.attacks import Blow, aims_at, attack_check, strike, why_not_hit
from wideturn.rules.combat.damage import victim_of
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import WentOver
from wideturn.rules.engine.play import Play
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.board import Board
from wideturn.rules.model.clock import ActionsSpent, Clock
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, Modifier
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.parts import WHOLE, Aim, PartName, PullerNumber
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.act import Act, Offer


class Strike(Act, frozen=True, tag="attack"):
    target: Id
    attack: Attack
    part: PartName = PartName.HULL
    puller: PullerNumber = 0
    modifier: Modifier = 0
    total: Annotated[Modifier | None, Meta(description="Typed, in place of d20 and bonus.")] = None
    natural_20: bool = False

    rule = Rule.ATTACK
    cost = ActionsSpent(attacks=1)
    defence = "AC"

    def blow(self, board: Board) -> Blow:
        attacker, target = board.get(Creature, self.id), board.thing(self.target)
        aim = Aim(self.part, self.puller)
        victim_of(target, aim)
        return Blow(attacker, self.attack, target, aim, self.modifier, self.total)

    def why_not(self, board: Board, clock: Clock) -> str | None:
        return why_not_hit(board, self.blow(board))

    def carry_out(self, play: Play) -> None:
        attacker = self.actor(play.board)
        mount, again = play.board.mount_of(attacker), play.clock.spent_by(self.id).attacks > 1
        if mount and mount.covered > FEET and again and not self.attack.range:
            play.tell(WentOver(Rule.MOUNT, attacker.id))
        strike(play, self.rule, self.blow(play.board), self.natural_20)


def attack_offers(
    board: Board, creature: Creature, target: Thing, attack: Attack, modifier: int = 0
) -> list[Offer]:
    """With one weapon: one for a vehicle's driver, and one for each part."""
    aims = [(target.id, aim) for aim in aims_at(target)]
    if isinstance(target, Vehicle) and (driver := board.driver(target)) and driver != creature:
        aims.insert(0, (driver.id, WHOLE))
    deeds = (Strike(creature.id, id, attack, *aim, modifier) for id, aim in aims)
    blows = ((deed, deed.blow(board)) for deed in deeds)
    return [Offer(deed, why_not_hit(board, one), attack_check(board, one)) for deed, one in blows]
