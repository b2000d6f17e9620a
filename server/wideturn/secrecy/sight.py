"""The board as one piece knows it."""

from msgspec.structs import replace

from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.vehicle import Vehicle


def seen_by(board: Board, piece: Vehicle | Creature) -> Board:
    """Only the GM's pieces know of their hidden allies, or a hint would give those away."""
    if not [thing for thing in board.things.values() if thing.hidden]:
        return board
    company = (piece.driver,) if isinstance(piece, Vehicle) else (piece.aboard, piece.mount)
    own = {piece.id, *company}
    # Nobody who stands on a deck can miss that someone is at its reins.
    if isinstance(piece, Creature) and (deck := board.carrier(piece)):
        own.add(deck.driver)
    in_the_know = piece.npc or board.hides(piece)

    def is_seen(thing: Thing) -> bool:
        if thing.id in own:
            return True
        if (
            isinstance(thing, Creature | Object)
            and thing.aboard
            and not is_seen(board.things[thing.aboard])
        ):
            return False
        if isinstance(thing, Vehicle) and not own.isdisjoint(thing.lashed_to):
            return True
        if isinstance(thing, Creature) and (rider := board.rider_of(thing)):
            return is_seen(rider)
        ally = isinstance(thing, Actor) and piece.is_ally_of(thing)
        return not thing.hidden or (in_the_know and ally)

    seen = Board(board.setting, {id: t for id, t in board.things.items() if is_seen(t)})
    for vehicle in list(seen.every(Vehicle)):
        if vehicle.driver and vehicle.driver not in seen.things:
            seen.put(replace(vehicle, driver=None))
    return seen
