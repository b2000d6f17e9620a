"""Keeping what follows from a piece's figures, since most turns change only where it is."""

from typing import TypeVar

from msgspec.structs import replace

from wideturn.rules.model.creature import Creature
from wideturn.rules.model.vehicle import Vehicle

PIECES_KEPT = 2048
"""By each cache whose keys are pieces at the origin: those in play at a few hundred tables."""

A = TypeVar("A", bound=Vehicle | Creature)


def at_origin(piece: A) -> A:
    """The same wherever it has moved to, and so a cache's key."""
    return replace(piece, x=0, y=0)
