"""All the tables of one server."""

import re
import secrets
import threading
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from wideturn.rules.engine.dice import Throw
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import Scene
from wideturn.rules.turn.game import open_scene
from wideturn.storage.pages import Page
from wideturn.storage.store import Damaged, NotSaved, Store
from wideturn.table import dice, salvage
from wideturn.table.codes import as_stored
from wideturn.table.seats import Roster
from wideturn.table.state import State
from wideturn.table.table import GONE, Announce, Audience, Table
from wideturn.table.threads import in_thread

TABLE_ID = re.compile("[0-9a-f]{1,32}")
_DAMAGED = "What the server has stored of this table is damaged. A backup or an export may have it."


class Lobby:
    """A table stays in memory while anyone holds it, as each connection does."""

    def __init__(self, store: Store, throw: Throw = dice.throw) -> None:
        self.store = store
        self.announce: Announce = lambda news: None
        self.audience = Audience()
        self._throw = throw
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._opening: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()

    def create(self, scene: Scene, alone: bool = False) -> Table:
        roster = replace(Roster.new(scene.name or "New table"), self_play=alone, alone=alone)
        return self.adopt(State(0, open_scene(scene), roster))

    def adopt(
        self, start: State, pages: Sequence[Page] = (), pictures: Mapping[str, bytes] | None = None
    ) -> Table:
        """A new table, with any history and pictures that it brings."""
        id = secrets.token_hex(8)
        try:
            self.store.create(id, start.roster.code, start.encode(), pages, pictures)
        except NotSaved as cause:
            raise Refusal("not_saved", f"The server could not save a table ({cause}).") from cause
        return self.table(id)

    def table(self, id: str) -> Table:
        if not TABLE_ID.fullmatch(id):
            raise Refusal("gone", GONE)
        with self._opening.setdefault(id, threading.RLock()):
            if (table := self._open.get(id)) is None:
                if not self.store.revisions([id]):
                    raise Refusal("gone", GONE)
                try:
                    table = Table(id, self.store, self.announce, self._throw, self.audience)
                except (Damaged, msgspec.DecodeError, UnicodeDecodeError) as cause:
                    raise Refusal("damaged", _DAMAGED) from cause
                self._open[id] = table
        if table.deleted:
            table.catch_up()
        return table

    def with_code(self, code: str) -> Table | None:
        id = self.store.table_with_code(as_stored(code))
        return self.table(id) if id else None

    def delete(self, id: str, for_good: bool = False) -> None:
        """It can be brought back for a while, if there is a home to do that from."""
        table = self._open.get(id)
        with table.lock if table else nullcontext():
            try:
                if for_good or not self.store.homes.is_listed(id):
                    self.store.delete(id)
                else:
                    self.store.trash.put(id)
            except NotSaved as cause:
                reason = f"The server could not delete it ({cause})."
                raise Refusal("not_saved", reason) from cause
            self.audience.wrote(id)
            if table := self._open.get(id):
                table.mark_deleted()

    def delete_damaged(self, id: str, key: str) -> None:
        """One that cannot be loaded."""
        if not in_thread(salvage.is_gm, self.store, id, key):
            raise Refusal("forbidden", "This table is damaged, and only its GM can delete it.")
        self.delete(id)
