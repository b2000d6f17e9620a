"""Where those whom a sudden stop has thrown onto another vehicle end up."""

from collections.abc import Sequence

from wideturn.rules.combat.aboard import set_down
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Shift, Shifted, Stepped, Stopped, Told
from wideturn.rules.engine.happenings import LandedOff, LandedOn
from wideturn.rules.engine.play import Play
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.space import free_deck, free_ground, in_plain_way, onto
from wideturn.rules.model.vehicle import Vehicle


def gather_the_thrown(play: Play, events: Sequence[Told]) -> None:
    """Once the deed is over, one who came down on a hull is aboard it, and one who came down among
    another vehicle's team is beside it. A vehicle that has since driven over her is no matter.
    """
    board, moved_since = play.board, set[str]()
    for event in reversed(events):
        if isinstance(event, Stepped):
            moved_since.add(event.subject)
        thrown = isinstance(event, LandedOff) and isinstance(event.cause, Stopped) and event.cause
        if not (thrown and isinstance(rider := board.things.get(event.subject), Creature)):
            continue
        under = (one for one in in_plain_way(board, rider.rect) if isinstance(one, Vehicle))
        deck = min(
            (one for one in under if one.id not in (thrown.subject, *moved_since)),
            key=lambda one: one.id,
            default=None,
        )
        if deck is None or rider.aboard or rider.dead:
            continue
        if deck.hull.overlaps(rider.rect):
            place = free_deck(board, deck, rider.rect, rider) or onto(deck.hull, rider.rect)
            set_down(play, Rule.SUDDEN_STOP, rider, place, deck)
            play.tell(LandedOn(Rule.SUDDEN_STOP, rider.id, deck.id))
        else:
            place = free_ground(board, rider.rect, rider)
            set_down(play, Rule.SUDDEN_STOP, rider, place, None)
        play.tell(Shifted(Rule.SUDDEN_STOP, rider.id, Shift.STEPPED, place, 0))
