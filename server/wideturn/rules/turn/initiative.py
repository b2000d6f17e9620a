"""The turn order, which follows from the initiative of what is on the board."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.combat.prizes import is_defended
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Dice
from wideturn.rules.engine.events import RolledInitiative
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.terms import Term, total
from wideturn.rules.model.turn_state import Place
from wideturn.rules.model.vehicle import Vehicle

_GROUP = "group "
_ROLL_OFF = Dice(1, 1000)
"""So large that one roll settles a tie."""


class Turn(NamedTuple):
    """That of a vehicle and its driver, of one creature, or of a group of them."""

    key: str
    vehicle: Vehicle | None
    people: tuple[Creature, ...]

    @property
    def members(self) -> tuple[Vehicle | Creature, ...]:
        """As the order lists it: a driver goes by her vehicle."""
        return (self.vehicle,) if self.vehicle else self.people

    @property
    def pieces(self) -> tuple[Vehicle | Creature, ...]:
        return (self.vehicle, *self.people) if self.vehicle else self.people

    @property
    def leader(self) -> Vehicle | Creature:
        """Whose initiative it is. A hidden one's would give her away."""
        if len(self.people) < 2:
            return self.people[0] if self.people else self.pieces[0]
        return max(self.people, key=lambda one: (not one.hidden, one.initiative or 0))

    @property
    def face(self) -> Vehicle | Creature:
        """The piece that stands for it in the log."""
        return self.vehicle or self.leader

    @property
    def initiative(self) -> float:
        return self.face.initiative or 0

    @property
    def rank(self) -> Place:
        leader = self.leader
        face = self.vehicle or leader
        return -(face.initiative or 0), -leader.initiative_bonus, -leader.roll_off, face.id

    @property
    def usurper(self) -> Creature | None:
        """A foe at the helm of a ship that keeps her own side. The turn is hers, not the ship's."""
        return next(
            (one for one in self.people if self.vehicle and one.is_foe_of(self.vehicle)), None
        )

    @property
    def title(self) -> str:
        """The last of a group goes by her own name."""
        first, *others = self.members
        if others and isinstance(first, Creature):
            return first.group
        return (self.usurper or first).title

    def includes(self, id: str) -> bool:
        return any(piece.id == id for piece in self.pieces)


def _taking_turns(board: Board, creatures: Iterable[Creature]) -> list[Creature]:
    """On their own account. Those without an initiative, such as bystanders, take none."""
    bearers = board.bearers()
    return [
        one
        for one in creatures
        if not (one.initiative is None or one.dead)
        if not (
            (one.aboard and board.driven_by(one)) or (one.id in bearers and board.rider_of(one))
        )
    ]


def _takes_turns(board: Board, creature: Creature) -> bool:
    return bool(_taking_turns(board, [creature]))


def _vehicle_turn(board: Board, vehicle: Vehicle) -> Turn:
    people = (board.get(Creature, vehicle.driver),) if vehicle.driver else ()
    return Turn(vehicle.id, vehicle, people)


def key_of(board: Board, creature: Creature) -> str | None:
    """Of the turn that has her among its people, if any."""
    if vehicle := board.driven_by(creature):
        return None if vehicle.destroyed else vehicle.id
    if not _takes_turns(board, creature):
        return None
    return _GROUP + creature.group if creature.group else creature.id


def turn_order(board: Board) -> list[Turn]:
    turns = [_vehicle_turn(board, one) for one in board.every(Vehicle) if not one.destroyed]
    groups: dict[str, list[Creature]] = {}
    for creature in _taking_turns(board, board.every(Creature)):
        key = _GROUP + creature.group if creature.group else creature.id
        groups.setdefault(key, []).append(creature)
    turns += [Turn(key, None, tuple(members)) for key, members in groups.items()]
    return sorted(turns, key=attrgetter("rank"))


def turn_with_key(board: Board, key: str | None) -> Turn | None:
    if key in board.things:
        turn = turn_of(board, key)
        return turn if turn and turn.key == key else None
    if not (key and key.startswith(_GROUP)):
        return None
    group = key.removeprefix(_GROUP)
    people = tuple(
        _taking_turns(board, [one for one in board.every(Creature) if one.group == group])
    )
    return Turn(key, None, people) if people else None


def turn_of(board: Board, id: str) -> Turn | None:
    """The one in which this piece acts."""
    piece = board.things.get(id)
    if isinstance(piece, Creature):
        if rider := board.rider_of(piece):
            return turn_of(board, rider.id)
        if not _takes_turns(board, piece):
            piece = board.driven_by(piece)
        elif piece.group:
            return turn_with_key(board, _GROUP + piece.group)
        else:
            return Turn(id, None, (piece,))
    if isinstance(piece, Vehicle) and not piece.destroyed:
        return _vehicle_turn(board, piece)
    return None


def named_turn(board: Board, key: str) -> Turn:
    """By its key, or by the id of anyone who acts in it."""
    if turn := turn_with_key(board, key) or turn_of(board, key):
        return turn
    raise Refusal("missing", "That is not in the turn order.")


def follow_driver(play: Play, vehicle: Vehicle) -> None:
    """A vehicle takes its driver's initiative and side, and so still has them when she is gone."""
    vehicle = play.now(vehicle)
    if vehicle.driver:
        driver = play.board.get(Creature, vehicle.driver)
        initiative = (vehicle.initiative or 0) if driver.initiative is None else driver.initiative
        side = driver.side or vehicle.side
        under_way = play.clock.round > 1 or play.clock.done
        disputed = under_way and vehicle.berth and is_defended(play.board, vehicle)
        play.change(vehicle, initiative=initiative, side=vehicle.side if disputed else side)
        play.change(driver, initiative=initiative, side=side, drives=vehicle.kind or vehicle.title)


def gather_groups(play: Play) -> None:
    """Members who have no initiative join their group's turn, if it has one."""
    turns = {turn.key: turn for turn in turn_order(play.board) if turn.vehicle is None}
    for one in list(play.board.every(Creature)):
        if one.initiative is None and (turn := turns.get(_GROUP + one.group)):
            play.change(one, initiative=turn.initiative, roll_off=turn.leader.roll_off)


def set_initiative(play: Play, turn: Turn, initiative: float) -> None:
    for piece in turn.pieces:
        play.change(piece, initiative=initiative, roll_off=0)
    if rolled_for := play.clock.rolled_for:
        others = tuple(id for id in rolled_for if not turn.includes(id))
        play.clock = replace(play.clock, rolled_for=others)


def _in_rolling_order(turns: Iterable[Turn]) -> list[Turn]:
    """Ties go by name. The ids of placed pieces are random, and would shuffle who gets each die."""
    return sorted(turns, key=lambda turn: (turn.rank[:3], turn.title))


def roll_initiative(play: Play, turns: Iterable[Turn]) -> None:
    rolled = []
    for turn in _in_rolling_order(turns):
        die = play.roll(Purpose.INITIATIVE, Dice(1, 20), turn.leader, "initiative")
        rolled.append(place_by_die(play, turn, die))
        if not turn.leader.npc:
            play.clock = replace(play.clock, rolled_for=(*play.clock.rolled_for, turn.leader.id))
    roll_off(play, *set(rolled))


def place_by_die(play: Play, turn: Turn, die: int) -> int:
    """Gives the initiative that this d20 comes to."""
    parts = (Term("d20", die), Term("Initiative", turn.leader.initiative_bonus))
    set_initiative(play, turn, total(parts))
    play.tell(RolledInitiative(Rule.INITIATIVE, turn.face.id, parts, total(parts)))
    return total(parts)


def roll_off(play: Play, *initiatives: float) -> None:
    """Among those who tie at one of these, modifier and all. Who has rolled keeps her roll."""
    for (lowered, _), alike in groupby(turn_order(play.board), lambda turn: turn.rank[:2]):
        if -lowered in initiatives and len(tied := list(alike)) > 1:
            for turn in _in_rolling_order(tied):
                if not turn.leader.roll_off:
                    rolled = play.roll(Purpose.INITIATIVE, _ROLL_OFF, turn.leader, "a roll-off")
                    for piece in turn.pieces:
                        play.change(piece, roll_off=rolled)


def cut_in(play: Play, turn: Turn, ahead_of: Turn) -> None:
    """Puts a turn just before another, by a fraction too small to show."""
    now = ahead_of.initiative
    others = [other for other in turn_order(play.board) if other.key != turn.key]
    above = min((other.initiative for other in others if other.initiative > now), default=now + 1)
    gap = min((above - now) / 3, 1 / 2048)
    for other in others:
        if other.initiative == now and other.rank < ahead_of.rank:
            for piece in other.pieces:
                play.change(piece, initiative=now + 2 * gap)
    set_initiative(play, turn, now + gap)
