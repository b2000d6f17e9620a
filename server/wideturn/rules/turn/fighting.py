"""Attacking, placing a hazard, and cutting a puller loose."""

from itertools import count
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from wideturn.rules.combat.attacks import Blow, aims_at, gap_to, strike, why_not_hit
from wideturn.rules.combat.consequences import follow_up
from wideturn.rules.combat.damage import victim_of
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.deed import Act
from wideturn.rules.engine.events import Happening
from wideturn.rules.engine.play import Aftermath, Play
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature, Puller
from wideturn.rules.model.fields import Id, Modifier, Name, Refusal
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.parts import Aim, PartName
from wideturn.rules.model.scene import Block
from wideturn.rules.model.size import Size
from wideturn.rules.model.space import free_ground
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.actions_left import spend

PullerNumber = Annotated[int, Meta(ge=0, le=19)]
WIDEST_HAZARD = 24


class Strike(Act, frozen=True, tag="attack"):
    target: Id
    attack: Attack
    part: PartName = PartName.HULL
    puller: PullerNumber = 0
    modifier: Modifier = 0
    total: Annotated[Modifier | None, Meta(description="Typed, in place of d20 and bonus.")] = None
    natural_20: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return self.id, self.target

    def blow(self, board: Board) -> Blow:
        attacker, target = board.get(Creature, self.id), board.thing(self.target)
        aim = Aim(self.part, self.puller)
        victim_of(target, aim)
        return Blow(attacker, self.attack, target, aim, self.modifier, self.total)

    def do(self, play: Play) -> None:
        blow = self.blow(play.board)
        if reason := why_not_hit(play.board, blow):
            raise Refusal("attack", f"{reason}.")
        attacker = play.board.get(Creature, self.id)
        mount, again = play.board.mount_of(attacker), play.clock.effort(self.id).attacks
        if mount and mount.covered > FEET and again and not self.attack.range:
            play.note(Rule.MOUNT, attacker, Happening.GOES_OVER)
        spend(play, attacker, attacks=1)
        strike(play, Rule.ATTACK, blow, self.natural_20)


class Emerge(Act, frozen=True):
    """She comes out of hiding."""

    def do(self, play: Play) -> None:
        if not (creature := self.actor(play.board)).hidden:
            raise Refusal("act", f"{creature.title} is not hidden.")
        play.note(Rule.GM, play.change(creature, hidden=False), Happening.APPEARS)


class PlaceHazard(Act, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    block: Block
    hazard: Hazard
    kind: Name = ""

    def do(self, play: Play) -> None:
        board, creature = play.board, self.actor(play.board)
        if max(self.block.width, self.block.height) > WIDEST_HAZARD:
            raise Refusal("limit", f"A hazard is at most {WIDEST_HAZARD * FEET} ft across.")
        spend(play, creature, standard=1)
        ids = (f"{creature.id[:40]}-hazard-{play.clock.round}-{n}" for n in count(1))
        id = next(id for id in ids if id not in board.things)
        looks = {"name": self.name, "kind": self.kind, **asdict(self.block)}
        # It reaches up to her, so that it also catches whatever flies at her height.
        area = play.put(
            Object(id=id, hp=1, hazard=self.hazard, rises=board.altitude(creature), **looks)
        )
        board.check_count()
        play.note(Rule.HAZARD, creature, Happening.LAYS, other=id)
        play.owe(Aftermath.SPRING, area)


def why_not_cut(board: Board, creature: Creature, vehicle: Vehicle) -> str | None:
    if not vehicle.pullers:
        return f"{vehicle.title} has no team in harness"
    if gap_to(board, creature, vehicle, Aim(PartName.PULLER)).reach > creature.reach:
        return "The team is out of reach"
    return None


def set_loose(play: Play, vehicle: Vehicle, number: int, by: Creature | None = None) -> None:
    """It becomes a creature beside the rig."""
    board, puller = play.board, victim_of(vehicle, Aim(PartName.PULLER, number))
    assert isinstance(puller, Puller)
    size = Size.LARGE if vehicle.team_length > 1 else Size.MEDIUM
    place = free_ground(board, Rect(*vehicle.team_block[:2], size.space, size.space))
    ids = (f"{vehicle.id[:50]}-puller-{n}" for n in count(1))
    id = next(id for id in ids if id not in board.things)
    animal = Creature(**asdict(puller), id=id, x=place.x, y=place.y, size=size, legs=4)
    loose = play.put(replace(animal, npc=True, hidden=vehicle.hidden))
    board.check_count()
    play.note(Rule.CUT_LOOSE, loose, Happening.CUT_LOOSE, other=(by or vehicle).id)
    play.change(vehicle, team=vehicle.team[:number] + vehicle.team[number + 1 :])
    follow_up(play, vehicle)


class CutLoose(Act, frozen=True):
    vehicle: Id
    puller: PullerNumber = 0

    @property
    def names(self) -> tuple[str, ...]:
        return self.id, self.vehicle

    def do(self, play: Play) -> None:
        creature, vehicle = self.actor(play.board), play.board.get(Vehicle, self.vehicle)
        if reason := why_not_cut(play.board, creature, vehicle):
            raise Refusal("attack", f"{reason}.")
        spend(play, creature, standard=1)
        set_loose(play, vehicle, self.puller, creature)


def has_foe_in_reach(board: Board, creature: Creature) -> bool:
    """Of one of her attacks, or a creature that her bare hands can reach. Nobody hidden counts."""
    attacks = creature.attacks or (Attack(bonus=0, damage="1"),)
    return any(
        why_not_hit(board, Blow(creature, attack, foe, aim)) is None
        for foe in foes(board, creature)
        if creature.attacks or isinstance(foe, Creature)
        for aim in aims_at(foe)
        for attack in attacks
    )


def foes(board: Board, creature: Creature | Vehicle) -> list[Vehicle | Creature]:
    """Those who are in sight, and still in the fight."""
    standing: list[Vehicle | Creature] = [one for one in board.every(Vehicle) if not one.wrecked]
    standing += [one for one in board.every(Creature) if one.hp >= 0]
    return [one for one in standing if creature.is_foe_of(one) and not board.hides(one)]
