"""A move in the air. She climbs first and dives last, so she crosses at the greater height."""

from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.combat.aboard import decks_at
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.space import CLEARANCE, heights
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning.footpath import Footpath, footpath


class Flight(NamedTuple):
    flyer: Creature
    altitude: int
    """At its end."""
    deck: Vehicle | None
    """The one that she lands on."""

    def climb(self, board: Board, end: Rect) -> int:
        return self._crossing(board, end)[0] - board.altitude(self.flyer)

    def path(self, board: Board, end: Rect) -> Footpath:
        return self._crossing(board, end)[1]

    def _crossing(self, board: Board, end: Rect) -> tuple[int, Footpath]:
        """Its height, and its way. She goes over what is solid if that is shorter than round."""

        def at(altitude: int) -> tuple[int, Footpath]:
            level = replace(self.flyer, altitude=altitude)
            return altitude, footpath(board, self.flyer.rect, end, level, flying=True)

        low = at(max(board.altitude(self.flyer), self.altitude))
        if not (solid := low[1].climbed or low[1].around):
            return low
        high = at(heights(solid)[1] + CLEARANCE + FEET)
        return min(low, high, key=lambda one: (bool(one[1].climbed), one[0] + one[1].feet))


def flight_to(board: Board, flyer: Creature, end: Rect, altitude: int | None) -> Flight | None:
    """None if she cannot fly, or does better on her feet. With no `altitude`, she lands on any
    deck that is there, and otherwise keeps her height.
    """
    if not flyer.can_fly:
        return None
    own = board.carrier(flyer)
    decks = [one for one in decks_at(board, end) if not one.hidden or board.hides(flyer)]
    level = [one for one in decks if altitude in (None, one.altitude)]
    deck = own if own in level else level[-1] if level else None
    if deck and deck == own:
        return None
    height = deck.altitude if deck else board.altitude(flyer) if altitude is None else altitude
    grounded = not (own or deck or height or flyer.altitude)
    return None if grounded and flyer.fly_now < flyer.speed_now else Flight(flyer, height, deck)
