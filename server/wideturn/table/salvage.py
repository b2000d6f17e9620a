"""What can still be learnt of a table that is too damaged to load."""

import re
import secrets

from wideturn.storage.store import Store

_GM_KEY = re.compile(rb'"gm_key":"([\w-]+)"')
"""Looked for in the bytes, which may no longer be JSON. Users' text has its quotes escaped."""


def is_gm(store: Store, id: str, key: str) -> bool:
    """By the last key that was stored, so that one which was taken back stays useless."""
    last = next(filter(None, map(_GM_KEY.search, store.remains(id))), None)
    return last is not None and secrets.compare_digest(last[1], key.encode())
