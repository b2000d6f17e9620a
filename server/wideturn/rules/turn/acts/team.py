"""Cutting a puller loose, and getting a fallen team up."""

from msgspec.structs import asdict, replace

from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.damage import victim_of
from wideturn.rules.engine.book import OURS, Citation, Rule
from wideturn.rules.engine.citations import cite
from wideturn.rules.engine.happenings import SetLoose, TeamRose
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature, Puller
from wideturn.rules.model.fields import Id
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.parts import Aim, PartName, PullerNumber
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.size import Size
from wideturn.rules.model.space import free_ground
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.act import Act, Offer, spare_id


class CutLoose(Act, frozen=True):
    vehicle: Id
    puller: PullerNumber = 0

    cost = ActionsSpent(standard=1)

    @property
    def names(self) -> tuple[str, ...]:
        return self.id, self.vehicle

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        creature, vehicle = self.actor(board), board.get(Vehicle, self.vehicle)
        if not vehicle.pullers:
            return f"{vehicle.title} has no team in harness"
        if gap_to(board, creature, vehicle, Aim(PartName.PULLER)).reach > creature.reach:
            return "The team is out of reach"
        return None

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        if not isinstance(target, Vehicle) or target.destroyed:
            return []
        fallen = next((number for number, one in enumerate(target.team) if one.down), 0)
        return cls(creature.id, target.id, fallen).if_allowed(board, clock)

    def carry_out(self, play: Play) -> None:
        set_loose(play, play.board.get(Vehicle, self.vehicle), self.puller, self.actor(play.board))


def set_loose(play: Play, vehicle: Vehicle, number: int, by: Creature | None = None) -> None:
    """It becomes a creature beside the rig."""
    board, puller = play.board, victim_of(vehicle, Aim(PartName.PULLER, number))
    assert isinstance(puller, Puller)
    size = Size.LARGE if vehicle.team_length > 1 else Size.MEDIUM
    place = free_ground(board, Rect(*vehicle.team_block[:2], size.space, size.space))
    id = spare_id(board, "puller")
    animal = Creature(**asdict(puller), id=id, x=place.x, y=place.y, size=size, legs=4)
    loose = play.put(replace(animal, npc=True, hidden=vehicle.hidden))
    board.check_count()
    play.tell(SetLoose(Rule.CUT_LOOSE, loose.id, by.id if by else None))
    play.change(vehicle, team=vehicle.team[:number] + vehicle.team[number + 1 :])


class RaiseTeam(Act, frozen=True):
    rule = cite(
        "raise_team",
        Citation("Getting a team up", OURS, "A fallen team gets up for its driver's move action."),
    )
    cost = ActionsSpent(move=1)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        vehicle = board.driven_by(driver := self.actor(board))
        team = vehicle.pullers if vehicle else ()
        fallen = any(one.prone and one.hp >= 0 for one in team)
        return None if fallen else f"{driver.title} has no fallen team to get up"

    def carry_out(self, play: Play) -> None:
        vehicle = play.board.get(Vehicle, self.actor(play.board).aboard or "")
        play.put(vehicle.team_without(Condition.PRONE))
        play.tell(TeamRose(self.rule, vehicle.id))
