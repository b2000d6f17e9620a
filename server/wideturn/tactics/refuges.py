"""Where a frightened creature runs to."""

import math
from itertools import product

from wideturn.rules.model.area import Compass
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.scene import Actor

_LEAST_GAIN = 0.6
"""With less, her way would lead past the foe."""


def refuges(board: Board, creature: Creature, foe: Actor) -> list[Rect]:
    """The most directly away from the foe first. She does not leave a deck."""
    own, threat = board.space(creature), foe.rect.centre
    if deck := board.carrier(creature):
        x, y, width, height = deck.hull
        places = [Rect(*corner) for corner in product((x, x + width - 1), (y, y + height - 1))]
    else:
        far = 2 * (board.mount_of(creature) or creature).best_speed // FEET
        places = [own.moved(way.vector[0] * far, way.vector[1] * far) for way in Compass]
    now = math.dist(own.centre, threat)

    def gain(place: Rect) -> float:
        """For each square that she goes."""
        way = math.dist(place.centre, own.centre)
        return (math.dist(place.centre, threat) - now) / way if way > 1 else 0

    return sorted((one for one in places if gain(one) > _LEAST_GAIN), key=gain, reverse=True)
