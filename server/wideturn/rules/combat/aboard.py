"""Getting onto a vehicle and off it, however that comes about."""

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Happening
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.vehicle import Vehicle


def drop_reins(play: Play, rule: Rule, creature: Creature) -> None:
    if vehicle := play.board.driven_by(play.now(creature)):
        play.change(vehicle, driver=None, grappler=None, new_driver=False)
        if not vehicle.destroyed:
            play.note(rule, vehicle, Happening.LOSES_DRIVER)


def set_down(play: Play, rule: Rule, creature: Creature, place: Rect, deck: Vehicle | None) -> None:
    """Whoever leaves a vehicle leaves its reins. Whom a hidden vehicle hid stays hidden."""
    board, creature = play.board, play.now(creature)
    old = board.carrier(creature)
    if (old and old.id) != (deck and deck.id):
        drop_reins(play, rule, creature)
        if old and old.grappler == creature.id:
            play.change(old, grappler=None)
        play.change(creature, aboard=deck and deck.id, altitude=0, hidden=board.hides(creature))
    play.change(creature, x=place.x, y=place.y)


def decks_at(board: Board, place: Rect) -> list[Vehicle]:
    """The lowest first."""
    vehicles = (thing for thing in board.around(place) if isinstance(thing, Vehicle))
    decks = (one for one in vehicles if one.hull.overlaps(place) and not one.destroyed)
    return sorted(decks, key=lambda deck: (deck.altitude, deck.id))
