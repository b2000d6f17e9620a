"""Giving a creature a portrait, which the GM and her own player may do."""

from msgspec.structs import replace

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.play import Play
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.seating import update_seat
from wideturn.table.seats import Viewer
from wideturn.table.state import State

MOST_FOR_A_SEAT = 20
"""Each stays in the history, so one that is replaced still counts."""


def check_portrait(state: State, viewer: Viewer, id: str, new: bool = True) -> None:
    """Before the work of shrinking one, too."""
    board = state.known(viewer.is_gm).board
    if not state.roster.controls(viewer, board, id):
        raise Refusal("forbidden", "That is not yours.")
    if not isinstance(board.thing(id), Creature):
        raise Refusal("kind", "Only a creature can have a portrait.")
    if new and viewer.seat and viewer.seat.portraits >= MOST_FOR_A_SEAT:
        raise Refusal(
            "limit", f"A seat can send {MOST_FOR_A_SEAT} portraits. Ask the GM to set this one."
        )


def set_portrait(id: str, portrait: str, draft: Draft) -> None:
    """An empty one takes hers away."""
    check_portrait(draft.state, draft.viewer, id, bool(portrait))

    def change(play: Play) -> None:
        play.change(play.board.get(Creature, id), portrait=portrait)

    draft.sum_up("the portrait of {}", id)
    draft.amend(change)
    if (seat := draft.viewer.seat) and portrait:
        update_seat(draft, replace(seat, portraits=seat.portraits + 1))
        creature = draft.board.thing(id)
        draft.say(f"{seat.name} gives {creature.title} a portrait.", Rule.GM, creature)
