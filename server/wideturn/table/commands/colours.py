"""The colours by which pieces are told apart."""

from collections.abc import Sequence

from wideturn.library.creatures import PARTY
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.vehicle import Vehicle

COLOURS = ("red", "blue", "green", "gold", "purple", "orange", "teal", "pink")


def _open_to(piece: Actor) -> list[str]:
    """Red is also the foes' ring, and a piece that has no side yet may become the party's."""
    side = piece.side.casefold()
    ours = side == PARTY.casefold() or not (side or piece.npc)
    return [colour for colour in COLOURS if not (ours and colour == "red")]


def rarest_colour(new: Creature, others: Sequence[Creature], shunned: Sequence[str] = ()) -> str:
    """Above all among the heroes if she is one, and then among those with her face."""
    used = [one.colour for one in others]
    alike = [one.colour for one in others if one.kind == new.kind]
    heroes = [one.colour for one in others if _is_hero(new) and _is_hero(one)]
    lists = heroes, shunned, alike, used
    return min(_open_to(new), key=lambda one: [each.count(one) for each in lists])


def _is_hero(one: Creature) -> bool:
    """A stock driver is none: she wears the colour of her vehicle."""
    return not (one.npc or (one.drives and not one.stat_block))


def _is_hers(vehicle: Vehicle, one: Creature) -> bool:
    """Until both have a side, it is the one that she stands on."""
    if vehicle.side and one.side:
        return vehicle.is_ally_of(one)
    return vehicle.rect.overlaps(one.rect)


def creatures_colour(board: Board, new: Creature) -> str:
    """Her own unless another hero has it, or that of her namesakes, or else the rarest.

    She also shuns the colour of others' vehicles, or she would look like their crew.
    """
    others = [one for one in board.every(Creature) if new.hidden or not board.hides(one)]
    rivals = (one for one in others if _is_hero(new) and _is_hero(one))
    fleet = (one for one in board.every(Vehicle) if not one.hidden)
    shunned = [one.colour for one in fleet if not _is_hers(one, new)]
    if new.colour and new.colour not in (*shunned, *(one.colour for one in rivals)):
        return new.colour
    name = new.name.rstrip(" 0123456789")
    pack = (one for one in others if new.npc and one.name.rstrip(" 0123456789") == name)
    return next((one.colour for one in pack), rarest_colour(new, others, shunned))


def vehicles_colour(board: Board, new: Vehicle) -> str:
    """Its own unless another has it, or else the rarest."""
    used = [one.colour for one in board.every(Vehicle) if not one.hidden]
    if new.colour and new.colour not in used:
        return new.colour
    seen = [one for one in board.every(Creature) if not board.hides(one)]
    lists = used, [one.colour for one in seen if _is_hero(one)], [one.colour for one in seen]
    return min(_open_to(new), key=lambda one: [each.count(one) for each in lists])
