"""Getting onto a vehicle and off it, however that comes about."""

from wideturn.rules.engine import sea_book
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Shift, Shifted
from wideturn.rules.engine.happenings import LostDriver, Parted
from wideturn.rules.engine.play import Aftermath, Play
from wideturn.rules.engine.sea_events import CrewKeptBusy
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.space import free_deck, free_ground, onto
from wideturn.rules.model.tactic import Conduct
from wideturn.rules.model.vehicle import Vehicle


def hand_down_tactic(play: Play, vehicle: Vehicle) -> None:
    """Its tactic has played its driver, who needs one of her own as she loses the reins."""
    driver = play.board.things.get(vehicle.driver or "")
    if not (vehicle.tactic and isinstance(driver, Creature)) or driver.tactic:
        return
    if driver.npc or not play.clock.preparing:
        play.change(driver, tactic=Conduct.ATTACK)


def drop_reins(play: Play, rule: str, creature: Creature) -> None:
    if vehicle := play.board.driven_by(play.now(creature)):
        hand_down_tactic(play, vehicle)
        play.change(vehicle, driver=None, grappler=None, new_driver=False)
        if not vehicle.destroyed:
            play.tell(LostDriver(rule, vehicle.id))


def set_down(play: Play, rule: str, creature: Creature, place: Rect, deck: Vehicle | None) -> None:
    """She leaves any saddle, and the reins of a vehicle that she leaves. Whom a hidden vehicle
    hid stays hidden.
    """
    board, creature = play.board, play.change(creature, mount=None)
    old = board.carrier(creature)
    if (old and old.id) != (deck and deck.id):
        drop_reins(play, rule, creature)
        if old and old.grappler == creature.id:
            play.change(old, grappler=None)
        aboard = deck.id if deck else None
        play.change(creature, aboard=aboard, altitude=0, hidden=board.hides(creature))
        if deck and _is_first_boarder(board, play.now(creature), deck):
            play.tell(CrewKeptBusy(sea_book.BOARDED, deck.id))
    play.change(creature, x=place.x, y=place.y)


def _is_first_boarder(board: Board, creature: Creature, ship: Vehicle) -> bool:
    """Of those in sight, or the log would give a hidden one away."""
    if not (ship.berth and ship.crew) or ship.wrecked:
        return False
    seen = (one for one in board.aboard(ship) if one.is_foe_of(ship) and not board.hides(one))
    return [one.id for one in seen] == [creature.id]


def unload(play: Play, cargo: Object, feet: int = 0) -> None:
    """It falls so far."""
    play.change(cargo, aboard=None, altitude=0, hidden=play.board.hides(play.now(cargo)))
    if feet:
        play.owe(Aftermath.FALL, cargo, feet)


def cast_off(play: Play, vehicle: Vehicle, *others: str) -> None:
    """Ends its grapples with these."""
    for other in map(play.board.things.get, others):
        if not (isinstance(other, Vehicle) and vehicle.id in other.grapples):
            continue
        unhook(play, vehicle, other)
        for one, two in ((play.now(vehicle), other), (other, vehicle)):
            play.change(one, lashed_to=tuple(id for id in one.lashed_to if id != two.id))
        play.tell(Parted(Rule.GRAPPLE, vehicle.id, other.id))


def hook(play: Play, ship: Vehicle, other: Vehicle) -> None:
    for one, two in ((ship, other), (other, ship)):
        play.change(one, hooked=tuple(dict.fromkeys((*play.now(one).hooked, two.id))))


def unhook(play: Play, ship: Vehicle, other: Vehicle) -> None:
    for one, two in ((ship, other), (other, ship)):
        play.change(one, hooked=tuple(id for id in play.now(one).hooked if id != two.id))


def lash(play: Play, vehicle: Vehicle, other: Vehicle) -> None:
    unhook(play, vehicle, other)
    for one, two in ((vehicle, other), (other, vehicle)):
        lashed = tuple(dict.fromkeys((*play.now(one).lashed_to, two.id)))
        play.change(one, lashed_to=lashed, speed=0)


def get_down(play: Play, rider: Creature) -> None:
    """Out of the saddle, to the nearest place to stand. On a deck, that is on the deck."""
    board, rider = play.board, play.change(rider, mount=None)
    if deck := board.carrier(rider):
        place = free_deck(board, deck, rider.rect, rider) or onto(deck.hull, rider.rect)
    else:
        place = free_ground(board, rider.rect, rider)
    set_down(play, Rule.MOUNT, rider, place, deck)
    play.tell(Shifted(Rule.MOUNT, rider.id, Shift.STEPPED, place, 0))


def decks_at(board: Board, place: Rect) -> list[Vehicle]:
    """The lowest first."""
    vehicles = (thing for thing in board.around(place) if isinstance(thing, Vehicle))
    decks = (one for one in vehicles if one.hull.overlaps(place) and not one.destroyed)
    return sorted(decks, key=lambda deck: (deck.altitude, deck.id))
