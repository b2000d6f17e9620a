"""Keeping what follows from a piece's figures, since most turns change only where it is."""

from typing import TypeVar

from msgspec.structs import replace

from wideturn.rules.model.cached import ANYWHERE
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.vehicle import Vehicle

PIECES_KEPT = 2048
"""By each cache whose keys are pieces at the origin: those in play at a few hundred tables."""

A = TypeVar("A", bound=Vehicle | Creature)


def at_origin(piece: A) -> A:
    """The same wherever it has moved to, and so a cache's key."""
    return replace(piece, x=0, y=0)


def moved_to(piece: A, x: int, y: int) -> A:
    """With those of its figures that have been worked out."""
    moved, known = replace(piece, x=x, y=y), vars(piece)
    vars(moved).update({name: known[name] for name in ANYWHERE.intersection(known)})
    return moved
