"""Trying out a state that came from a file, so that one which cannot be shown is never stored."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import MAX_PATCHES
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.log.lines import Log
from wideturn.table.seats import Role, Viewer
from wideturn.table.state import State
from wideturn.table.table import News
from wideturn.table.views import view as views


@contextmanager
def validating(what: str) -> Iterator[None]:
    """The engine trusts its states, so anything that it raises here is the file's fault."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{what}: {refusal.message}") from None
    except Exception as error:
        raise Refusal("file", f"{what} cannot be shown ({error!r:.200}).") from None


def show(state: State) -> None:
    _check(state)
    State.decode(state.encode())
    for role in (Role.GM, Role.SCREEN):
        msgspec.json.encode(views.whole(state, (), Viewer(role)))


def show_change(before: State, after: State, log: Log) -> None:
    _check(after)
    for gm in (True, False):
        msgspec.json.encode(views.patch(News("", before, after, log), gm))


def _check(state: State) -> None:
    board = state.game.board
    board.check_count()
    if len(board.setting.ground) > MAX_PATCHES:
        raise Refusal("limit", f"A scene holds at most {MAX_PATCHES:,} patches of ground.")
    for vehicle in board.every(Vehicle):
        board.check(vehicle)
    for thing in board.things.values():
        if isinstance(thing, Creature | Object):
            board.check(thing)
