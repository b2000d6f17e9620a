"""One table: every change is checked, run, committed, and only then made known."""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial
from hashlib import sha256
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from wideturn.rules.engine.dice import Throw
from wideturn.rules.model.fields import Refusal
from wideturn.storage.pages import Page
from wideturn.storage.store import MB, Conflict, NotSaved, Store
from wideturn.table import dice
from wideturn.table.commands.dispatch import dispatch, is_quick, may_plan
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.messages import Message
from wideturn.table.commands.starting import bring_up_to_date, is_outdated
from wideturn.table.history import Entry, Receipt
from wideturn.table.log.accounts import log_of
from wideturn.table.log.lines import Log
from wideturn.table.seats import Seat, Viewer
from wideturn.table.state import State
from wideturn.table.threads import in_thread, planners

SNAPSHOT_EVERY = 100
LOGS_KEPT = 60
"""How many commands' log lines someone who joins is shown."""
_PLAYERS_SHARE = 0.9
"""Of a table's storage. The rest lets the GM remove a player who has filled it."""
_SECONDS_BETWEEN_STAMPS = 60
"""When a table was last played is stored no more often than this."""
GONE = "There is no such table on this server. It may have been deleted."

_TOO_MUCH = "That would go past what a table can hold"

_ENTRY = msgspec.json.Decoder(Entry)
_NEW_PARTS = msgspec.json.Decoder(
    msgspec.defstruct(
        "NewParts", [("back", msgspec.Raw, msgspec.Raw())], bases=(Entry,), kw_only=True
    )
)
"""An entry but for the way back, all of which has been stored before."""
_LOG = msgspec.json.Decoder(Log)


class News(NamedTuple):
    table: str
    before: State
    after: State
    log: Log

    @property
    def is_sketch(self) -> bool:
        """Only the path that is being drawn has changed."""
        before, after = self.before, self.after
        return before.marks == after.marks and before.game.pending != after.game.pending

    def for_seat(self, seat: Seat | None) -> "News":
        """As it is told to a player who may have hidden pieces."""
        if seat is None:
            return self
        log = replace(self.log, public=self.log.for_viewer(False, seat.id))
        return News(self.table, self.before.for_seat(seat), self.after.for_seat(seat), log)


Announce = Callable[[News], None]
"""Called once for each revision, in order, whichever process committed it."""


class Audience:
    """What else those who follow the tables need to know. As it stands, there are none."""

    def prepare(self, news: News) -> None:
        """The slow part of announcing it, in any thread. If it fails, so does the change."""

    def wrote(self, table: str) -> None:
        """This process has changed or deleted it."""

    def deleted(self, table: str) -> None:
        """It has been deleted."""


class _Step(NamedTuple):
    """A change that is worked out, and not yet committed."""

    news: News
    page: Page
    draft: Draft


def load(store: Store, id: str, revision: int | None = None) -> State:
    """A table as it is, or as it was at a revision."""
    snapshot = store.snapshot(id, revision)
    if snapshot is None:
        raise Refusal("gone", GONE)
    state = State.decode(snapshot)
    for page in store.pages(id, state.revision + 1, revision):
        state = state.after(_ENTRY.decode(page.entry))
    return state


class Table:
    def __init__(
        self,
        id: str,
        store: Store,
        announce: Announce,
        throw: Throw = dice.throw,
        audience: Audience | None = None,
    ) -> None:
        self.id = id
        self.store = store
        self.lock = threading.RLock()
        self.searching = threading.Lock()
        """Held for a preview or the like, so that one table cannot take up every thread."""
        self.advising = threading.Lock()
        """The same for a tactic's advice, which is too slow for a preview to wait for."""
        self.state = in_thread(load, store, id)
        self.logs = deque(self.read_logs(LOGS_KEPT, self.state.revision), LOGS_KEPT)
        self.deleted = False
        self._announce = announce
        self._audience = audience or Audience()
        self._throw = throw
        self._size: int | None = None
        self._played = 0
        if self.state.game.pending and not in_thread(lambda: self.state.live):
            self.change(self.state.roster.gm_key, lambda _: None)
        if self.state.game.clock.preparing is None and in_thread(is_outdated, self.state.game):
            self.change(self.state.roster.gm_key, bring_up_to_date)

    def submit(self, key: str, message: Message) -> Receipt:
        """Gives the acknowledgement. A repeated id gets its first one again."""
        # An answer can hold a key, so it is repeated only to the one who got it first.
        id = f"{_fingerprint(key)} {message.id}"
        with self.lock:
            self.refresh()
            while True:
                if message.revision > self.state.revision:
                    self.catch_up()
                viewer = self.state.roster.admit(key)
                if message.revision != self.state.revision and (first := self._repeat(id)):
                    return first
                try:
                    run = partial(self._run, viewer, id, message)
                    if is_quick(self.state, message):
                        return self._commit(run())
                    pool = planners() if may_plan(self.state, message) else None
                    return self._commit(in_thread(self._prepared, run, pool=pool))
                except Conflict:
                    behind = self.catch_up()
                    if first := self._repeat(id):
                        return first
                    if not behind:
                        raise Refusal("stale", "That did not take. Try again.") from None

    def change(self, key: str, change: Callable[[Draft], None], plans: bool = False) -> Receipt:
        """One that comes by no command, such as an import. It checks who may make it."""

        def run() -> _Step:
            draft = Draft(self.state, self.state.roster.admit(key), self._throw)
            change(draft)
            return self._step(secrets.token_urlsafe(), draft)

        with self.lock:
            self.refresh()
            try:
                pool = planners() if plans else None
                return self._commit(in_thread(self._prepared, run, pool=pool))
            except Conflict:
                raise Refusal("stale", "The table has just changed. Try again.") from None

    def refresh(self) -> State:
        """Its latest state. Asks the database only if another process can have changed it."""
        if self.store.shared or self.deleted:
            self.catch_up()
        return self.state

    def catch_up(self) -> bool:
        """Takes in what other processes have committed, and says whether there was any."""
        with self.lock:
            latest = self.store.revisions([self.id]).get(self.id)
            if latest is None:
                self.mark_deleted()
                raise Refusal("gone", GONE)
            self.deleted = False  # It may have been brought back.
            if latest <= self.state.revision:
                return False
            for page in self.store.pages(self.id, self.state.revision + 1):
                self._adopt(in_thread(self._news_of, page), page)
            return True

    def mark_deleted(self) -> None:
        if not self.deleted:
            self.deleted = True
            self._audience.deleted(self.id)

    def read_logs(self, latest: int | None, at_most: int) -> list[tuple[int, Log]]:
        return [(at, _LOG.decode(log)) for at, log in self.store.logs(self.id, latest, at_most)]

    def log_at(self, revision: int) -> Log:
        pages = self.store.pages(self.id, revision, revision)
        return _LOG.decode(pages[0].log) if pages and pages[0].log else Log()

    def entry(self, revision: int) -> Entry:
        return _ENTRY.decode(self.store.pages(self.id, revision, revision)[0].entry)

    def _news_of(self, page: Page) -> News:
        log = _LOG.decode(page.log) if page.log else Log()
        news = News(self.id, self.state, self.state.after(_ENTRY.decode(page.entry)), log)
        self._audience.prepare(news)
        return news

    def _repeat(self, id: str) -> Receipt | None:
        if page := self.store.page_of(self.id, id):
            first = _ENTRY.decode(page.entry).reply or Receipt()
            return replace(first, revision=page.revision, repeated=True)
        return None

    def _run(self, viewer: Viewer, id: str, message: Message) -> _Step:
        draft = Draft(self.state, viewer, self._throw)
        dispatch(draft, message, self.entry)
        return self._step(id, draft)

    def _step(self, command_id: str, draft: Draft) -> _Step:
        draft.refit()
        before, entry, roster = self.state, draft.entry(), draft.roster
        after = before.after(entry, draft.game, draft.played)
        undoing = entry.reverting and draft.viewer.is_gm  # A player's correction stays on record.
        log = log_of(before, after, draft.logged, draft.typed, undoing)
        log = log.without_cues() if draft.unshown else log
        now = int(time.time())
        stamped = after.marks != before.marks and now >= self._played + _SECONDS_BETWEEN_STAMPS
        page = Page(
            after.revision,
            command_id,
            _encode(entry),
            msgspec.json.encode(log) if log != Log() else None,
            after.encode() if after.revision % SNAPSHOT_EVERY == 0 else None,
            roster.code if roster.code != before.roster.code else None,
            now if stamped else None,
        )
        return _Step(News(self.id, before, after, log), page, draft)

    def _prepared(self, run: Callable[[], _Step]) -> _Step:
        step = run()
        self._audience.prepare(step.news)
        return step

    def _commit(self, step: _Step) -> Receipt:
        news, page, draft = step
        self._require_room(page, draft)
        try:
            self.store.append(self.id, page, draft.pictures, partial(self._audience.prepare, news))
        except Conflict:
            raise
        except NotSaved as cause:
            # A commit can get through although its confirmation is lost.
            if self.store.shared and self._repeat(page.command_id):
                raise Conflict from cause
            reason = f"The server could not save that, so it did not happen ({cause})."
            raise Refusal("not_saved", reason) from cause
        self._adopt(news, page)
        self._audience.wrote(self.id)
        return replace(draft.reply, revision=page.revision)

    def _require_room(self, page: Page, draft: Draft) -> None:
        # Counted anew now and then, for snapshots and for what other processes have added.
        if self._size is None or draft.pictures or page.revision % 1000 == 0:
            self._size = self.store.size(self.id)
        most = self.store.quota.table_mb
        wanted = self._size + page.size + sum(map(len, draft.pictures.values()))
        if wanted > most * MB * (1 if draft.viewer.is_gm else _PLAYERS_SHARE):
            advice = "Export the scene, and go on at a new table."
            raise Refusal("limit", f"This table's history has filled its {most:,} MB. {advice}")
        if draft.pictures:
            self._size = None

    def _adopt(self, news: News, page: Page) -> None:
        self.state = news.after
        self._played = page.played or self._played
        if page.log:
            self.logs.append((page.revision, news.log))
        if self._size is not None:
            self._size += page.size
        self._announce(news)


@lru_cache(4096)
def _fingerprint(key: str) -> str:
    return sha256(key.encode()).hexdigest()[:8]


def _encode(entry: Entry) -> bytes:
    """Reads it back, since a state that would not load again must never be stored."""
    try:
        data = msgspec.json.encode(entry)
        _NEW_PARTS.decode(data)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal("limit", f"{_TOO_MUCH}: {error}.", f"{_TOO_MUCH}.") from None
    return data
