"""A creature's own picture. She holds it herself, so it goes wherever she does."""

import base64
import struct
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

SIDE = 160
"""In pixels."""
MAX_BYTES = 12_000
_PREFIX = "data:image/webp;base64,"

Portrait = Annotated[
    str,
    Meta(
        max_length=len(_PREFIX) + MAX_BYTES * 4 // 3,
        description=f"A data URL of a lossy WebP without transparency, {SIDE} pixels a side.",
    ),
]


def portrait_of(webp: bytes) -> str:
    return _PREFIX + base64.b64encode(webp).decode()


@lru_cache(256)
def read_portrait(portrait: str) -> bytes:
    """Every screen decodes it, so a small file must not hold a huge picture."""
    try:
        webp = base64.b64decode(portrait.removeprefix(_PREFIX), validate=True)
        header = struct.unpack("<4s4x8s10xHH", webp[:30])
    except (ValueError, struct.error):
        header = ()
    if not portrait.startswith(_PREFIX) or header != (b"RIFF", b"WEBPVP8 ", SIDE, SIDE):
        raise ValueError('"portrait" is not as Wideturn saves it. Leave it out, and set it anew')
    return webp
