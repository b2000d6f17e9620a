"""A driver who would fail nearly every check, and a ship with the other book's figures."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from wideturn.rules.driving.checks import driving_check, is_wiser, with_skill_for
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.terms import total
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.rules.turn.acts.reins import why_not_drive
from wideturn.table.commands.adding import put_stock_driver, retrain_stock_driver, stock_driver
from wideturn.table.commands.helm import change_seats, give_the_helm
from wideturn.table.commands.likely import give_a_tactic, join_the_order
from wideturn.table.commands.refitting import BOOKS, other_book, refit, refitted
from wideturn.table.commands.spoilers.spoiler import Spoiler

_HARDLY = 0.3
"""One who makes no more of her checks than this can hardly drive."""


def of_figures(board: Board, ship: Vehicle) -> Iterator[Spoiler]:
    """As when she comes from the shelf, or from the last scene."""
    rules = board.options.rules
    if fitted := refitted(ship, rules):

        def mend(play: Play) -> None:
            refit(play, ship, fitted)
            retrain_stock_driver(play, play.now(ship))

        text = f"{ship.title} has the figures of {BOOKS[other_book(rules)]}."
        yield Spoiler(f"figures {ship.id}", text, f"Use those of {BOOKS[rules]}", mend)


def of_driver(board: Board, vehicle: Vehicle) -> Iterator[Spoiler]:
    driver = board.driver(vehicle)
    if vehicle.wrecked or not driver:
        return
    # A short crew has a mend of its own.
    manned = replace(vehicle, crew=max(vehicle.crew, vehicle.crew_needed))

    def check(one: Creature) -> Check | None:
        return driving_check(board, manned, one, use_wisdom=is_wiser(one))

    def chance(one: Creature) -> float:
        return round(own.chance, 2) if (own := check(one)) else 1

    if not (hers := check(driver)) or chance(driver) > _HARDLY:
        return
    afloat = vehicle.travels is Travels.WATER
    crew = (one for one in board.aboard(vehicle) if one.can_act and not one.is_foe_of(vehicle))
    seen = (one for one in crew if vehicle.hidden or not one.hidden)
    fit = [with_skill_for(one, vehicle) for one in seen if not why_not_drive(board, one)]
    best, hired = max(fit, key=chance, default=driver), stock_driver(board, vehicle)
    if chance(best) > _HARDLY:
        label = f"Let {best.title} {'take the helm' if afloat else 'drive'}"
    elif chance(best := hired) > _HARDLY:
        label = f"Hire a {'pilot' if afloat else 'driver'}"
    else:
        return
    text = (
        f"{driver.title} can hardly {'sail' if afloat else 'drive'} {vehicle.title}: "
        f"{total(hers.bonus):+} against DC {hers.dc} succeeds {hers.chance:.0%} of the time."
    ).replace(": -", ": −")
    mend = partial(_relieve, vehicle, driver, None if best is hired else best)
    yield Spoiler(f"skill {vehicle.id}", text, f"{label} ({chance(best):.0%})", mend)


def _relieve(vehicle: Vehicle, driver: Creature, heir: Creature | None, play: Play) -> None:
    """She stays aboard, with a turn of her own."""
    if heir:
        give_the_helm(play, vehicle, heir)
    else:
        put_stock_driver(play, vehicle)
    change_seats(play, vehicle, play.now(driver))
    give_a_tactic(play, driver)
    join_the_order(play, driver)
