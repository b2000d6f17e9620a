"""Lets tactics take their turns at a pace that people can follow, while anyone is watching."""

import logging
from collections.abc import Callable
from functools import partial

import gevent
from gevent.lock import Semaphore

from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.storage.store import Unavailable
from wideturn.table.autopilot import has_tactic, is_due, is_playing_out
from wideturn.table.commands.directing import pause
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.unasked import play_unasked
from wideturn.table.log.lines import Log
from wideturn.table.state import State
from wideturn.table.table import Table
from wideturn.table.threads import PLANS_AT_ONCE
from wideturn.tactics.stalemate import Watch

_PAUSE, _PER_CUE, _LONGEST_SHOW = 0.9, 0.2, 4.5
"""In seconds: between two turns, and for the last one to play out in the browsers."""
_TO_READ = 3.0
"""The pause after a person's failed roll, which may end her turn before she has read it."""
_MOST_IN_A_ROW = 500
"""Turns with no person's between them, as when a tab was left open."""

_log = logging.getLogger(__name__)


class Pacer:
    def __init__(self, watched: Callable[[str], Table | None]) -> None:
        """`watched` gives a table if anyone is at it through this process."""
        self._watched = watched
        self._running: set[str] = set()
        self._queue = Semaphore(PLANS_AT_ONCE)
        """A table waits here, where it still hears Pause, and not with its lock held."""

    def nudge(self, id: str, state: State) -> None:
        if id not in self._running and is_due(state):
            self._running.add(id)
            gevent.spawn(self._run, id)

    def _run(self, id: str) -> None:
        try:
            turns, watch = 0, Watch()
            while (table := self._watched(id)) and not table.deleted and is_due(table.state):
                played = table.state.marks.played
                gevent.sleep(_pause_after(table))
                with self._queue:
                    if self._watched(id):
                        turns += 1
                        _step(table, played, turns > _MOST_IN_A_ROW, watch)
        finally:
            self._running.discard(id)


def _pause_after(table: Table) -> float:
    if is_playing_out(table.state.game, table.state.roster):
        return 0
    if table.state.known(gm=False).turn is None:
        return 0  # A wait would tell of a turn that is hidden.
    revision, log = table.logs[-1] if table.logs else (None, Log())
    # After a pause, the last turn has played out long ago.
    cues = len(log.gm.cues) if revision == table.state.marks.played == table.state.revision else 0
    pause = _TO_READ if cues and _has_a_person_failed(table.state, log) else _PAUSE
    return pause + min(cues * _PER_CUE, _LONGEST_SHOW)


def _has_a_person_failed(state: State, log: Log) -> bool:
    rolls = (one for one in log.public.cues if one.cue == "dice" and not one.success)
    board = state.board
    pieces = (board.things[one.id] for one in rolls if one.id in board.things)
    played = ((isinstance(one, Creature) and board.driven_by(one)) or one for one in pieces)
    return any(not has_tactic(state.roster, board, one) for one in played)


def _step(table: Table, played: int, enough: bool, watch: Watch | None = None) -> None:
    def take_turn(draft: Draft) -> None:
        # Another process, or the GM, may have been quicker.
        if draft.state.marks.played != played or not is_due(draft.state):
            raise Refusal("stale", "That turn has been dealt with.")
        if enough:
            pause(draft, "nobody else has played for a long time")
        else:
            play_unasked(draft, watch or Watch())

    try:
        table.change(table.state.roster.gm_key, take_turn, plans=True)
    except Exception as error:
        if isinstance(error, Unavailable) or getattr(error, "code", "") in ("stale", "not_saved"):
            return
        _log.exception("A tactic could not play its turn")
        table.change(table.state.roster.gm_key, partial(pause, why="one of them is stuck"))
