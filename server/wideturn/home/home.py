"""Finding a home by its key, and starting one."""

import re
from typing import NamedTuple

from wideturn.rules.model.fields import Refusal
from wideturn.storage import trash
from wideturn.storage.homes import OWNER
from wideturn.storage.store import Store

KEY = re.compile(r"[\w-]{22}", re.ASCII)
MAX_HOMES = 10_000
"""Or as many as there may be tables, if that is more."""


class Home(NamedTuple):
    store: Store
    id: str

    @classmethod
    def with_key(cls, store: Store, key: str) -> "Home":
        if not (KEY.fullmatch(key) and (id := store.homes.with_key(key))):
            reason = "It may be cut short, or renewed, or belong to another server."
            raise Refusal("link", f"This link leads to nobody's tables. {reason}")
        return cls(store, id)

    @property
    def is_owner(self) -> bool:
        """Whether it is that of whoever started the server."""
        return self.id == OWNER


def new_home(store: Store) -> str:
    """Gives its key."""
    most = max(MAX_HOMES, store.quota.tables)
    if store.homes.count() > most:
        raise Refusal("limit", f"This server is full: it keeps the tables of {most:,} GMs.")
    return store.homes.create()


def link(key: str) -> str:
    return f"/#{key}"


def sweep(store: Store) -> None:
    store.trash.erase_expired()
    store.homes.delete_empty(trash.expiry())
