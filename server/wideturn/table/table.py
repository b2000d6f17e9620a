"""One table: every change is checked, run, committed, and only then made known."""

import secrets
import threading
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

from wideturn.rules.book import Rule
from wideturn.rules.words import Refusal
from wideturn.storage.store import Conflict, NotSaved, Page, Store
from wideturn.table import commands, dice, flow
from wideturn.table.commands import Message
from wideturn.table.company import Role, Viewer
from wideturn.table.decorating import decorate
from wideturn.table.draft import Draft
from wideturn.table.editing import edit
from wideturn.table.game import Change
from wideturn.table.history import travel
from wideturn.table.log import Log
from wideturn.table.playing import play
from wideturn.table.refereeing import referee
from wideturn.table.seating import seat
from wideturn.table.state import Entry, Marks, State

SNAPSHOT_EVERY = 100
LOGS_KEPT = 60
"""How many commands' log lines someone who joins is shown."""

_ENTRY = msgspec.json.Decoder(Entry)
_LOG = msgspec.json.Decoder(Log)


class News(NamedTuple):
    table: str
    before: State
    after: State
    log: Log


Announce = Callable[[News], None]


def load(store: Store, id: str, revision: int | None = None) -> State:
    """A table as it is, or as it was at a revision."""
    snapshot = store.snapshot(id, revision)
    if snapshot is None:
        raise Refusal("gone", "There is no such table on this server. It may have been deleted.")
    state = State.decode(snapshot)
    for page in store.pages(id, state.revision + 1, revision):
        state = state.after(_ENTRY.decode(page.entry))
    return state


class Table:
    def __init__(
        self, id: str, store: Store, announce: Announce, throw: dice.Throw = dice.throw
    ) -> None:
        self.id = id
        self.store = store
        self.lock = threading.RLock()
        self.state = load(store, id)
        self.logs = deque(map(_LOG.decode, store.logs(id, LOGS_KEPT)), LOGS_KEPT)
        self._announce = announce
        self._throw = throw
        if self.state.game.pending and not self.state.live:
            self.amend(self.state.company.gm_key, lambda _: None)

    def submit(self, key: str, message: Message) -> dict[str, Any]:
        """Gives the acknowledgement. A repeated id gets its first one again."""
        with self.lock:
            while True:
                if message.revision > self.state.revision:
                    self.catch_up()
                viewer = self.state.company.admit(key)
                if message.revision != self.state.revision and (first := self._repeat(message)):
                    return first
                try:
                    return self._run(viewer, message)
                except Conflict:
                    if first := self._repeat(message):
                        return first
                    if not self.catch_up():
                        raise Refusal("gone", "This table has been deleted.") from None

    def amend(self, key: str, change: Callable[[Draft], None]) -> dict[str, Any]:
        """An edit of the GM's that is too large for a message, such as an import."""
        with self.lock:
            self.catch_up()
            draft = Draft(self.state, self.state.company.admit(key), self._throw)
            draft.require_gm()
            _edit_with(draft, change)
            try:
                return self._commit(secrets.token_urlsafe(), draft)
            except Conflict:
                raise Refusal("stale", "The table has just changed. Try again.") from None

    def catch_up(self) -> bool:
        """Takes in what other processes have committed, and says whether there was any."""
        with self.lock:
            pages = self.store.pages(self.id, self.state.revision + 1)
            for page in pages:
                self.state = self.state.after(_ENTRY.decode(page.entry))
                if page.log:
                    self.logs.append(_LOG.decode(page.log))
            return bool(pages)

    def log_at(self, revision: int) -> Log:
        pages = self.store.pages(self.id, revision, revision)
        return _LOG.decode(pages[0].log) if pages and pages[0].log else Log()

    def _entry(self, revision: int) -> Entry:
        return _ENTRY.decode(self.store.pages(self.id, revision, revision)[0].entry)

    def _repeat(self, message: Message) -> dict[str, Any] | None:
        if page := self.store.page_of(self.id, message.id):
            return {"revision": page.revision, "repeated": True, **_ENTRY.decode(page.entry).reply}
        return None

    def _run(self, viewer: Viewer, message: Message) -> dict[str, Any]:
        state, command = self.state, message.command
        draft = Draft(state, viewer, self._throw)
        if viewer.role is Role.SCREEN:
            raise Refusal("forbidden", "The shared screen only watches.")
        if isinstance(command, commands.Seating):
            seat(draft, command)
            return self._commit(message.id, draft)
        if not state.marks.played <= message.revision <= state.revision:
            raise Refusal("stale", "The table changed just before that. Look, and try again.")
        if isinstance(command, commands.Playing):
            play(draft, command)
            flow.mend_clock(draft)
            arranging = isinstance(command, commands.Walk) and not (
                state.turn and state.turn.includes(command.id)
            )
            return self._commit(message.id, draft, None if arranging else state.game.clock.serial)
        draft.require_gm()
        if isinstance(command, commands.Travelling):
            marks, below, turn = travel(
                draft, command, state.marks, state.revision + 1, self._entry
            )
            return self._commit(message.id, draft, turn, (marks, below))
        if isinstance(command, commands.Refereeing):
            referee(draft, command)
            flow.mend_clock(draft)
        elif isinstance(command, commands.Editing):
            _edit_with(draft, lambda draft: edit(draft, command))
        else:
            _edit_with(draft, lambda draft: decorate(draft, command))
        return self._commit(message.id, draft)

    def _commit(
        self,
        command_id: str,
        draft: Draft,
        turn: int | None = None,
        place: tuple[Marks, int | None] | None = None,
    ) -> dict[str, Any]:
        """`place` is where an undo or a redo stands in the history."""
        before, revision = self.state, self.state.revision + 1
        _drop_misfit(draft)
        forward, back = before.game.changes_to(draft.game)
        if place is None and forward != Change():
            place = Marks(undo=revision, played=revision), before.marks.undo
        marks, below = place or (before.marks, None)
        company = draft.company
        entry = Entry(
            marks=marks,
            forward=forward,
            back=back,
            company=company if company != before.company else None,
            below=below,
            turn=turn,
            reply=draft.reply,
        )
        after = State(revision, draft.game, company, marks, draft.live)
        told = draft.log != Log()
        page = Page(
            revision,
            command_id,
            _encode(entry),
            msgspec.json.encode(draft.log) if told else None,
            after.encode() if revision % SNAPSHOT_EVERY == 0 else None,
            company.code if company.code != before.company.code else None,
        )
        try:
            self.store.append(self.id, page, draft.pictures)
        except Conflict:
            raise
        except NotSaved as cause:
            reason = f"The server could not save that, so it did not happen ({cause})."
            raise Refusal("not_saved", reason) from cause
        self.state = after
        if told:
            self.logs.append(draft.log)
        self._announce(News(self.id, before, after, draft.log))
        return {"revision": revision, **draft.reply}


def _edit_with(draft: Draft, change: Callable[[Draft], None]) -> None:
    old, pending = draft.board.copy(), draft.pending
    change(draft)
    draft.board.check_count()
    if draft.pending is pending:
        draft.refit(old)
    flow.mend_clock(draft)


def _drop_misfit(draft: Draft) -> None:
    """A deed that was stored under other rules goes back to its start."""
    if draft.pending and not draft.live:
        draft.live = State(0, draft.game, draft.company).live
        if not draft.live:
            draft.pending = None
            draft.say("The rules have changed since that move began, so it starts over.", Rule.GM)


def _encode(entry: Entry) -> bytes:
    """Reads it back, since a state that would not load again must never be stored."""
    try:
        data = msgspec.json.encode(entry)
        _ENTRY.decode(data)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal("limit", f"That would go past what a table can hold: {error}.") from None
    return data
