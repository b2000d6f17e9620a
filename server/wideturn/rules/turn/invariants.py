"""What holds after every deed and edit. Random play checks it."""

from collections.abc import Iterator, Sequence

from wideturn.rules.engine.events import Shift, Shifted, Told
from wideturn.rules.model.berthing import belongs_on_berth, is_on_the_chart
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import standing_at
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.game import Game
from wideturn.rules.turn.rounds import current_turn


def violations(game: Game, before: Game | None = None, events: Sequence[Told] = ()) -> list[str]:
    """`before` and `events` are those of a deed, which must not crowd anyone."""
    board, clock = game.board, game.clock
    found = [*dangling(board)]
    if not found:
        found += _misplaced(board, settled=game.pending is None)
    if clock.turn and not current_turn(board, clock):
        found.append(f"The turn is that of {clock.turn}, who is not in the order.")
    if before and not found:
        found += _crowded(before.board, board, events)
    return found


def _named_by(thing: Thing) -> Iterator[str | None]:
    if isinstance(thing, Creature | Object):
        yield thing.aboard
    if isinstance(thing, Creature):
        yield thing.mount
    if isinstance(thing, Vehicle):
        yield from (thing.driver, thing.grappler, getattr(thing.tactic, "target", None))
        yield from (*thing.grapples, *(bank.gunner for bank in thing.banks))


def dangling(board: Board) -> Iterator[str]:
    """Each id names something."""
    for thing in board.things.values():
        for id in _named_by(thing):
            if id and id not in board.things:
                yield f"{thing.id} names {id}, which is not there."
    for id in getattr(board.setting.objective, "pieces", ()):
        if id not in board.things:
            yield f"The goal names {id}, which is not there."


def _misplaced(board: Board, settled: bool) -> Iterator[str]:
    """Aboard means on the deck, in the saddle means on the mount, and a driver is aboard.

    Those on a deck that the GM has destroyed are aboard until their falls are rolled.
    """
    for thing in board.things.values():
        try:
            board.check(thing)
        except Refusal as fault:
            yield fault.message
        if isinstance(thing, Creature) and (mount := board.mount_of(thing)):
            if thing != thing.astride(mount):
                yield f"{thing.id} is not where her mount is."
        elif isinstance(thing, Creature | Object) and (deck := board.carrier(thing)):
            if (deck.destroyed and settled) or not thing.rect.overlaps(deck.hull):
                yield f"{thing.id} is aboard {deck.id}, and not on its deck."
        elif isinstance(thing, Vehicle):
            if bool(thing.berth) is not belongs_on_berth(board.options, thing):
                yield f"{thing.id} does not go by the table's rules."
            if thing.berth and not is_on_the_chart(thing):
                yield f"{thing.id} is not on sea squares, or her speed is not in them."
            for other in (board.get(Vehicle, id) for id in thing.grapples):
                if thing.id not in other.grapples:
                    yield f"{other.id} does not know of its grapple with {thing.id}."


def _crowded(before: Board, after: Board, events: Sequence[Told]) -> Iterator[str]:
    """Nobody ends a move of her own where another stands.

    The rules let bodies share squares in other ways: a vehicle drives over or onto things, the
    thrown and the pushed land where they land, one stands over the fallen, and the GM puts anyone
    anywhere.
    """
    own = (Shift.WALKED, Shift.LEAPT)
    last = {event.subject: event for event in events if isinstance(event, Shifted)}
    for id, shifted in last.items():
        one = after.things.get(id)
        if (
            not (isinstance(one, Creature) and shifted.how in own)
            or one.mount
            or one.fallen
            or one.held
        ):
            continue
        if id in before.things and one.rect == shifted.rect:
            for other in standing_at(after, one.rect, one, after.carrier(one)):
                if other.id not in last:
                    yield f"{id} has moved onto {other.id}."
