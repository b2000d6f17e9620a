"""Mounting, riding and dismounting."""

from msgspec.structs import replace

from wideturn.rules.combat.aboard import get_down
from wideturn.rules.combat.falling import borne_at
from wideturn.rules.combat.hazards import land
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import Dismounted, Mounted, WentOver
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.clock import ActionsSpent, Clock
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import MAX_SPEED
from wideturn.rules.model.scene import Thing
from wideturn.rules.turn.act import Act, Offer
from wideturn.rules.turn.rounds import is_on_turn

GALLOP = 4
"""How many times its speed a mount can go in a turn."""
_STEADY, _VIOLENT = 10, 15
_VIOLENT_SPEED = 60


def can_mount(board: Board, rider: Creature, mount: Creature) -> bool:
    """Whether setting her down on it puts her in its saddle."""
    taken = rider.mount or mount.mount or board.rider_of(mount) or board.rider_of(rider)
    willing = mount.legs > 2 and not (mount.fallen or mount.is_foe_of(rider))
    seen = board.hides(rider) or not board.hides(mount)
    fits = rider.size.rank < mount.size.rank and rider.hp >= 0 and rider.aboard == mount.aboard
    return (
        willing
        and seen
        and fits
        and not (taken or board.driven_by(rider) or board.driven_by(mount))
    )


def mount_under(board: Board, rider: Creature) -> Creature | None:
    there = (one for one in board.near(rider.rect) if isinstance(one, Creature))
    free = (one for one in there if can_mount(board, rider, one))
    return min(free, key=lambda one: one.id, default=None)


def mount_up(play: Play, rider: Creature, mount: Creature) -> None:
    """If only the mount had a turn, it becomes hers."""
    rider, mount = play.now(rider), play.change(mount, pace=0, covered=0)
    if rider.initiative is None:
        rider = replace(rider, initiative=mount.initiative)
    play.put(rider.astride(play.change(mount, hidden=rider.hidden)))
    play.tell(Mounted(Rule.MOUNT, rider.id, mount.id))


def feet_to_ride(mount: Creature) -> int:
    return max(GALLOP * mount.speed - mount.covered, 0)


def ride(play: Play, rider: Creature, mount: Creature, feet: int) -> None:
    """It takes none of her own actions. Nothing adds up outside her turn."""
    if not is_on_turn(play.board, play.clock, rider.id):
        return
    if feet > feet_to_ride(mount):
        play.tell(WentOver(Rule.ACTIONS, rider.id))
    covered = min(mount.covered + feet, GALLOP * MAX_SPEED)
    play.change(mount, pace=covered, covered=covered)


def concentration_dc(board: Board, creature: Creature) -> int | None:
    """Before the spell's level is added."""
    if not (creature.caster and (speed := borne_at(board, creature))):
        return None
    return _VIOLENT if speed >= _VIOLENT_SPEED else _STEADY


class Dismount(Act, frozen=True):
    rule = Rule.MOUNT
    cost = ActionsSpent(move=1)

    def why_not(self, board: Board, clock: Clock) -> str | None:
        return None if (rider := self.actor(board)).mount else f"{rider.title} is not in the saddle"

    @classmethod
    def offered(cls, board: Board, clock: Clock, creature: Creature) -> list[Offer]:
        return []

    @classmethod
    def offered_at(
        cls, board: Board, clock: Clock, creature: Creature, target: Thing
    ) -> list[Offer]:
        return [Offer(cls(creature.id))] if target.id == creature.mount else []

    def carry_out(self, play: Play) -> None:
        rider = self.actor(play.board)
        with play.because(play.tell(Dismounted(self.rule, self.id))):
            get_down(play, rider)
            land(play, rider)
