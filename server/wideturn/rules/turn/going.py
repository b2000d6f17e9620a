"""A creature's move as it is played, square by square, on foot or in the air."""

from wideturn.rules.combat.aboard import set_down
from wideturn.rules.combat.hazards import catch, land
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Shift, Shifted
from wideturn.rules.engine.happenings import Climbed, Flew
from wideturn.rules.engine.play import Play
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.space import CLEARANCE, free_deck, free_ground, standing_at
from wideturn.rules.planning.footpath import footpath
from wideturn.rules.turn.flights import Flight
from wideturn.rules.turn.passing import Passage


def take_walk(play: Play, mover: Creature, end: Rect, passage: Passage) -> bool:
    """Whether she gets there: a fall, a hazard or a blow can stop her."""

    def is_stopped() -> bool:
        return play.now(mover).fallen or play.now(mover).held

    mover, told = play.now(mover), 0
    if is_stopped() or not passage.leave(mover.rect):
        return False
    path = footpath(play.board, mover.rect, end, play.board.carrier(mover) or mover, walker=mover)
    if path.climbed:
        play.tell(Climbed(Rule.WALK, mover.id, path.climbed.id))
    for place, feet, enters, _ in path.steps:
        # The animation goes straight from one of these to the next.
        if feet > told and (enters or path.around or place == end or place in passage.threats):
            play.change(mover, x=place.x, y=place.y)
            swum = path.swum * (place == end)
            rider = play.board.rider_of(mover)
            rule, by = (Rule.MOUNT, rider.id) if rider else (Rule.WALK, "")
            play.tell(Shifted(rule, mover.id, Shift.WALKED, place, feet - told, swum=swum, by=by))
            told = feet
        for area in enters:
            catch(play, area, play.now(mover))
        if is_stopped() or not passage.leave(place):
            _stand_clear(play, play.now(mover))
            return False
    return True


def _stand_clear(play: Play, mover: Creature) -> None:
    """One who is stopped as she passes through a friend ends in the nearest free place."""
    board, deck = play.board, play.board.carrier(mover)
    if mover.fallen or mover.held or not standing_at(board, mover.rect, mover, deck):
        return
    place = free_deck(board, deck, mover.rect, mover) if deck else None
    place = place or (mover.rect if deck else free_ground(board, mover.rect, mover))
    play.change(mover, x=place.x, y=place.y)
    play.tell(Shifted(Rule.WALK, mover.id, Shift.WALKED, place, FEET))


def take_flight(play: Play, flight: Flight, end: Rect, passage: Passage) -> None:
    """A hazard or a blow on the way may stop her."""
    board, flyer, deck = play.board, play.now(flight.flyer), flight.deck
    climb, path = flight.climb(board, end), flight.path(board, end)
    set_down(play, Rule.FLIGHT, flyer, flyer.rect, None)
    play.change(flyer, altitude=board.altitude(flyer) + climb)
    for place, feet, enters, _ in path.steps:
        if enters or path.around or place == end or place in passage.threats:
            play.change(flyer, x=place.x, y=place.y)
            play.tell(Shifted(Rule.FLIGHT, flyer.id, Shift.FLEW, place, feet))
        for area in enters:
            catch(play, area, play.now(flyer))
        if not play.now(flyer).can_fly or play.now(flyer).held or not passage.leave(place):
            return
    set_down(play, Rule.FLIGHT, flyer, end, deck)
    play.change(flyer, altitude=0 if deck else flight.altitude)
    landed_on = deck.id if deck else ""
    play.tell(Flew(Rule.FLIGHT, flyer.id, path.feet + climb, flight.altitude, landed_on))
    if deck or flight.altitude < board.altitude(flyer) + climb - CLEARANCE:
        land(play, flyer)
