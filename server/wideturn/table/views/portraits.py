"""The names by which pages fetch portraits. An image element cannot send a key."""

import hmac

from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.portrait import read_portrait
from wideturn.table.seats import Roster


def portrait_name(roster: Roster, board: Board, creature: Creature) -> str:
    """No player can work it out, and one that she has seen stops working once it is hidden."""
    picture = f"{board.hides(creature)} {creature.portrait}"
    return hmac.new(roster.gm_key.encode(), picture.encode(), "sha256").hexdigest()[:32]


def portrait_named(roster: Roster, board: Board, name: str) -> bytes | None:
    portrayed = (one for one in board.every(Creature) if one.portrait)
    found = next((one for one in portrayed if portrait_name(roster, board, one) == name), None)
    return read_portrait(found.portrait) if found else None
