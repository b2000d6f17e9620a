"""What a viewer can ask of a table without changing it."""

from typing import Annotated, Any

from msgspec import Meta

from wideturn.rules.driving.actions import Declaration
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import walking_feet
from wideturn.rules.model.fields import Coordinate, Id, Record, Refusal
from wideturn.table.commands.deeds import origin_of
from wideturn.table.seats import Viewer
from wideturn.table.state import State
from wideturn.table.table import Table, load
from wideturn.table.views import cards
from wideturn.table.views import plan as planning
from wideturn.table.views import view as views
from wideturn.table.views.plan import Sketch

View = dict[str, Any]


class Destination(Record, frozen=True):
    id: Id
    x: Coordinate
    y: Coordinate


class Moment(Record, frozen=True):
    revision: Annotated[int, Meta(ge=0, lt=2**31)]


def _require_control(state: State, viewer: Viewer, id: str) -> None:
    if not state.roster.controls(viewer, state.board, id):
        raise Refusal("forbidden", "That is not yours.")


def hand(state: State, viewer: Viewer, declared: Declaration) -> View:
    _require_control(state, viewer, declared.vehicle)
    return cards.hand(state.board, declared)


def preview(state: State, viewer: Viewer, declared: Declaration) -> View:
    _require_control(state, viewer, declared.vehicle)
    return cards.preview(state.board, declared)


def measure(state: State, viewer: Viewer, to: Destination) -> View:
    """How far a creature's token has been dragged this turn, and any jump that it takes."""
    _require_control(state, viewer, to.id)
    board, creature = state.board, state.board.get(Creature, to.id)
    feet = walking_feet(board, origin_of(state.game.clock, creature), (to.x, to.y))
    jump = hop(board, creature, to.x, to.y, seen_only=not board.hides(creature)).jump
    return {"feet": feet, "jump": jump}


def plans(state: State, viewer: Viewer, sketch: Sketch) -> dict[bool, View | None]:
    """The driver's plan as the GM sees it (True), and as everyone else does (False)."""
    question, board = planning.path_question(state), state.board
    seat = asked_seat(state.roster, board, question)
    if not viewer.is_gm and (seat is None or seat != viewer.seat):
        raise Refusal("turn", "Nobody is picking a path of yours now.")
    course = planning.settle(state, sketch)
    stamp = {"revision": state.revision}
    secret = is_secret(board, question)
    return {
        True: planning.plan(state, course, gm=True) | stamp,
        False: None if secret else planning.plan(state, course, gm=False) | stamp,
    }


def replay(table: Table, viewer: Viewer, moment: Moment) -> View:
    now = table.state
    revision = min(moment.revision, now.revision)
    then = load(table.store, table.id, revision)
    return views.frame(then, table.log_at(revision), now, viewer.is_gm)
