"""Which painted ground costs double."""

import re
from collections.abc import Iterable
from itertools import groupby

from wideturn.rules.model.grid import Rect
from wideturn.rules.model.scene import Patch


def difficult_ground(patches: Iterable[Patch], within: Rect) -> tuple[Rect, ...]:
    """Only the top patch counts, so planks laid over mud make a bridge."""
    rows = [0] * within.height  # A bit for each square.
    for patch in patches:
        if not within.overlaps(patch.rect):
            continue
        x, y, width, height = patch.rect.moved(-within.x, -within.y)
        squares = (1 << min(x + width, within.width)) - (1 << max(x, 0))
        painted = squares if patch.costs_double else 0
        for row in range(max(y, 0), min(y + height, within.height)):
            rows[row] = rows[row] & ~squares | painted
    blocks, y = [], within.y
    for squares, alike in groupby(rows):
        height = len(list(alike))
        for run in re.finditer("1+", f"{squares:b}"[::-1]):
            blocks.append(Rect(within.x + run.start(), y, len(run[0]), height))
        y += height
    return tuple(blocks)
