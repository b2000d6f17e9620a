"""All the acts, and which of them a creature is offered."""

import pkgutil
from functools import reduce
from importlib import import_module
from operator import or_
from typing import TYPE_CHECKING

from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn import acts
from wideturn.rules.turn.act import Act, Offer


def _kinds(base: type[Act]) -> list[type[Act]]:
    """The kinds of act that no other derives from."""
    return [kind for sub in base.__subclasses__() for kind in _kinds(sub)] or [base]


for module in pkgutil.iter_modules(acts.__path__, f"{acts.__name__}."):
    import_module(module.name)

ACTS = sorted(_kinds(Act), key=lambda kind: (not kind.leads, kind.__name__))

# msgspec needs the union, which a type checker cannot work out.
if TYPE_CHECKING:
    Acts = Act
else:
    Acts = reduce(or_, ACTS)


def offers(board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
    """What needs no target."""
    if not creature.can_act:
        return []
    return [offer for kind in ACTS for offer in kind.offered(board, clock, creature)]


def other_offers(board: Board, clock: TurnState, creature: Creature, target: Thing) -> list[Offer]:
    """What she can do to a thing, beside attacking it."""
    return [offer for kind in ACTS for offer in kind.offered_at(board, clock, creature, target)]
