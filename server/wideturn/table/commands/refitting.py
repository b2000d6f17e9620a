"""Both books have a sailing ship, a galley and others. A stock one follows the table's rules."""

from typing import Any

from msgspec.structs import replace

from wideturn.library.armament import check_banks
from wideturn.library.catalogue import DESIGNS
from wideturn.library.ships import SHIPS, vehicle_for
from wideturn.rules.combat.mooring import keep_berths, slide_deck
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import Mended
from wideturn.rules.engine.play import Play
from wideturn.rules.model.berthing import berthed, unberthed
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.space import free_deck, onto
from wideturn.rules.model.variant import Rules
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.rules.turn.outstanding import some_of
from wideturn.table.commands.adding import retrain_stock_driver
from wideturn.table.commands.helm import take_command
from wideturn.table.seats import Roster

BOOKS = {Rules.NAVAL: "the naval rules", Rules.VEHICLES: "the vehicle rules"}

_FIGURES = (
    *("width", "length", "hull_size", "max_hp", "hp", "hardness", "cmb", "ac", "base_save"),
    *("propulsion", "acceleration", "max_speed", "crew_needed", "modes", "parts"),
)


def other_book(rules: Rules) -> Rules:
    return Rules.VEHICLES if rules is Rules.NAVAL else Rules.NAVAL


def _figures(ship: Vehicle) -> dict[str, Any]:
    return {name: getattr(ship, name) for name in _FIGURES}


def refitted(ship: Vehicle, rules: Rules) -> Vehicle | None:
    """Off her berth, with these rules' figures. None unless she has just the other book's."""
    if not (ship.kind in SHIPS and ship.kind in DESIGNS) or ship.grapples:
        return None
    old, new = vehicle_for(other_book(rules), ship.kind), vehicle_for(rules, ship.kind)
    if _figures(ship) != _figures(old):
        return None
    bare = unberthed(ship) if ship.berth else ship
    crew = new.crew if ship.crew == old.crew else ship.crew
    fitted = replace(bare, **_figures(new), crew=crew, speed=min(bare.speed, new.max_speed))
    try:
        check_banks(fitted)
    except Refusal:
        return None
    x, y, _, _ = bare.hull
    dx, dy = (bare.hull.width - fitted.hull.width), (bare.hull.height - fitted.hull.height)
    return replace(fitted, x=x + int(dx / 2), y=y + int(dy / 2))


def refit(play: Play, ship: Vehicle, fitted: Vehicle) -> None:
    """Everyone keeps her square, if the new deck has it. The pilot stays at the helm."""
    board = play.board
    play.put(fitted)
    for one in map(play.now, board.load(fitted)):
        place = onto(fitted.hull, one.rect)
        if isinstance(one, Creature):
            if one.mount:
                continue
            if one.id == ship.driver and one.rect.overlaps(ship.driving_seat):
                place = place._replace(x=fitted.driving_seat.x, y=fitted.driving_seat.y)
            place = free_deck(board, fitted, place, one) or onto(fitted.hull, place)
            if rider := board.rider_of(one):
                play.put(rider.astride(replace(one, x=place.x, y=place.y)))
        play.change(one, x=place.x, y=place.y)
    if ship.berth and board.options.rules is Rules.NAVAL:
        slide_deck(play, fitted, berthed(fitted))


def follow_the_rules(play: Play, roster: Roster) -> None:
    """The table's rules have just changed. The GM is told of each ship that they do not fit."""
    board, rules = play.board, play.board.options.rules
    boats = [one for one in board.every(Vehicle) if one.travels is Travels.WATER]
    done, kept = [], []
    for ship in boats:
        if play.clock.preparing and (fitted := refitted(ship, rules)):
            refit(play, ship, fitted)
            done.append(ship)
        elif (ship.hull_size is None) is (rules is Rules.NAVAL):
            kept.append(ship)
    if done:
        text = f"{some_of(done)} now {'have' if done[1:] else 'has'} the figures of {BOOKS[rules]}."
        play.tell(Mended(Rule.GM, "", text))
    if kept:
        keep = "keep their" if kept[1:] else "keeps her"
        text = f"{some_of(kept)} {keep} own figures, which are not those of {BOOKS[rules]}."
        play.tell(Mended(Rule.GM, "", text))
    if not play.clock.preparing:
        return
    # Who can sail a ship depends on her berth.
    keep_berths(play, newly=True)
    for ship in boats:
        retrain_stock_driver(play, play.now(ship))
        for one in sorted(board.aboard(play.now(ship)), key=lambda one: -(one.driving or 0)):
            if one.id in board.things:
                take_command(play, roster, one)
