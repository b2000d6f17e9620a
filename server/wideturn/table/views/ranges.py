"""Who is near a creature, and how far."""

from itertools import islice

from msgspec import Struct

from wideturn.rules.combat.attacks import Blow, gap_to, why_not_hit
from wideturn.rules.combat.foes import foes, foes_of_kind, nearest_first
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, Record
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.initiative import turn_of
from wideturn.secrecy.known import Known

_NEAREST = 12


class Looker(Record, frozen=True):
    id: Id


class Range(Struct):
    id: str
    feet: int


class Ranges(Struct, omit_defaults=True):
    foes: list[Range]
    marks: tuple[Range, ...] = ()
    """Those aboard a foe that is not alongside, whom she can shoot. The nearest first."""


def ranges_from(known: Known, piece: Looker) -> Ranges:
    """Those aboard a foe go by its range until it is alongside, and a mount by its rider's."""
    board, creature = known.board, known.board.get(Creature, piece.id)
    manned = (foe for foe in foes(board, creature) if not _is_abandoned(board, foe))
    others = {foe.id: foe for foe in manned if foe.id != creature.aboard}
    own = board.carrier(creature)
    afar = {id for id, foe in others.items() if not (own and _is_alongside(own, foe))}
    found = [
        Range(foe.id, gap_to(board, creature, foe).feet(board.options))
        for foe in others.values()
        if getattr(foe, "aboard", None) not in afar
        if not (isinstance(foe, Creature) and board.rider_of(foe))
    ]
    # One that takes no turns, such as a loose horse, comes last.
    found.sort(key=lambda one: (turn_of(board, one.id) is None, one.feet))
    return Ranges(found[:_NEAREST])


def with_marks(known: Known, piece: Looker) -> Ranges:
    board, creature = known.board, known.board.get(Creature, piece.id)
    listed = ranges_from(known, piece).foes
    ids = {one.id for one in listed}
    people = foes_of_kind(board, creature, Creature)
    aboard = (one for one in people if one.aboard in ids and one.id not in ids)
    near = nearest_first(board, creature, (one for one in aboard if not board.rider_of(one)))
    marks = (Range(one.id, feet) for feet, one in islice(near, _NEAREST))
    return Ranges(listed, tuple(one for one in marks if _can_shoot(board, creature, one.id)))


def _is_abandoned(board: Board, foe: Creature | Vehicle) -> bool:
    """A stolen coach keeps the side of its fallen thief, and is nobody's foe for all that."""
    if not isinstance(foe, Vehicle) or foe.driver or foe.crew or foe.speed:
        return False
    return not any(
        one.aboard == foe.id and one.is_ally_of(foe) and one.hp >= 0
        for one in board.every(Creature)
    )


def _can_shoot(board: Board, creature: Creature, id: str) -> bool:
    shots = (Blow(creature, one, board.thing(id)) for one in creature.attacks if one.range)
    return any(not why_not_hit(board, one) for one in shots)


def _is_alongside(own: Vehicle, foe: Creature | Vehicle) -> bool:
    touches = own.altitude == foe.altitude and own.rect.grown(1).overlaps(foe.rect)
    return touches or foe.id in own.grapples


def foes_by_name(known: Known, creature: Creature) -> list[Range]:
    """Those aboard a foe's vehicle too, the nearest first."""
    board = known.board
    people = (one for one in foes_of_kind(board, creature, Creature) if not board.rider_of(one))
    found = islice(nearest_first(board, creature, people), _NEAREST)
    return [Range(one.id, feet) for feet, one in found]


def friends(known: Known, creature: Creature) -> list[Range]:
    """Herself, and then the nearest of her side."""
    board = known.board
    pieces: list[Creature | Vehicle] = [*board.every(Creature), *board.every(Vehicle)]
    found = [
        Range(one.id, gap_to(board, creature, one).feet(board.options))
        for one in pieces
        if one.id != creature.id and one.is_ally_of(creature)
        if not (isinstance(one, Creature) and one.dead)
    ]
    return [Range(creature.id, 0), *sorted(found, key=lambda one: one.feet)][:_NEAREST]
