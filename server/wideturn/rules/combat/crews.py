"""A ship's nameless crew, under an area."""

from collections.abc import Iterable

from wideturn.rules.combat.saves import saving_throw
from wideturn.rules.engine import sea_book
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.engine.sea_events import CrewFell, LostCrew
from wideturn.rules.model.area import Square
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import Save
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.terms import Term
from wideturn.rules.model.vehicle import Vehicle

Harm = tuple[int, Save | None]
"""Damage, and the save against it."""


def sailor_of(ship: Vehicle) -> Creature:
    """One who stands for them all, and is never on the board."""
    return Creature(
        id=ship.id, name="Crew", side=ship.side, x=0, y=0, hp=11, fortitude=3, reflex=1, will=1
    )


def sweep_deck(
    play: Play, ship: Vehicle, squares: Iterable[Square], name: str, harms: list[Harm]
) -> None:
    """They save only where that decides it."""
    ship, sailor = play.now(ship), sailor_of(ship)
    deck = ship.hull
    caught = ship.crew * sum(deck.overlaps(Rect(*one)) for one in squares)
    lost = caught // (deck.width * deck.height)
    if not lost or sum(damage for damage, _ in harms) <= sailor.hp:
        return
    save = next((save for _, save in harms if save), None)
    if save and sum(map(_once_saved, harms)) <= sailor.hp:
        check = saving_throw(play.board, sailor, save.kind, Term(name, save.dc))
        prompt = f"the {save.kind.capitalize()} save of {ship.title}’s crew against {name}"
        rolled = play.d20(Purpose.SAVE, check, ship, prompt)
        tried = Tried(sea_book.CREW, ship.id, Attempt(save.kind), rolled, puller=sailor.name)
        if play.tell(tried).success:
            return
    left = play.change(ship, crew=ship.crew - lost).crew
    with play.because(play.tell(CrewFell(sea_book.CREW, ship.id))):
        play.tell(LostCrew(sea_book.CREW, ship.id, lost, left))


def _once_saved(harm: Harm) -> int:
    damage, save = harm
    return damage if save is None else damage // 2 * save.half
