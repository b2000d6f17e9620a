"""A ship is taken when her officers are down, or when she strikes her colours."""

import math

from msgspec.structs import replace

from wideturn.rules.engine import sea_book
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.sea_events import Taken
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.variant import SEA_SQUARE
from wideturn.rules.model.vehicle import Vehicle


def officers(board: Board, ship: Vehicle) -> list[Creature]:
    """Those of her side in sight: aboard her, on a foe's deck, or afloat or aloft beside her."""

    def serves(one: Creature) -> bool:
        if deck := board.carrier(one):
            return deck.id == ship.id or deck.is_foe_of(ship)
        return one.rect.overlaps(ship.rect.grown(SEA_SQUARE))

    own = (one for one in board.every(Creature) if one.is_ally_of(ship) and not board.hides(one))
    return [one for one in own if serves(one)]


def is_defended(board: Board, ship: Vehicle) -> bool:
    """While she is, a foe at her helm has not taken her."""
    return any(not one.beaten for one in officers(board, ship))


def captor(board: Board, ship: Vehicle) -> Creature | None:
    """The nearest foe who is on her feet."""
    foes = (one for one in board.every(Creature) if one.is_foe_of(ship) and not one.helpless)
    seen = (one for one in foes if not board.hides(one))
    return min(
        seen, key=lambda one: (math.dist(one.rect.centre, ship.hull.centre), one.id), default=None
    )


def follow_officer(play: Play, fallen: Creature) -> None:
    """She may have been the last of her ship's."""
    board = play.board
    for ship in [one for one in board.every(Vehicle) if one.berth and one.is_ally_of(fallen)]:
        theirs = officers(board, ship)
        beaten = any(one.id == fallen.id for one in theirs) and all(one.beaten for one in theirs)
        if beaten and not (ship.wrecked or ship.hidden) and (victor := captor(board, ship)):
            take(play, ship, victor)


def take(play: Play, ship: Vehicle, victor: Creature) -> None:
    """She heaves to, and changes sides. The GM's officers who still stand are out of the fight."""
    board = play.board
    standing = [one for one in officers(board, ship) if not one.beaten]
    for one in standing:
        if one.npc:
            play.change(one, side="", tactic=None, initiative=None, group="")
    pilot = board.driver(ship)
    play.change(
        ship,
        side=victor.side,
        prize=True,
        speed=0,
        driver=pilot.id if pilot and pilot.is_ally_of(victor) else None,
        grappler=None,
        new_driver=False,
        tactic=None,
        banks=tuple(replace(bank, gunner=None) for bank in ship.banks),
    )
    for own in (board.get(Vehicle, id) for id in ship.lashed_to):
        if own.is_ally_of(victor):
            play.change(own, crew=max(own.crew, own.crew_needed))
    play.tell(Taken(sea_book.PRIZE, ship.id, victor.side, bool(standing)))
