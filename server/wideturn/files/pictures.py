"""A map's picture. Only its pixels are kept, in one size for laptops and one for phones."""

import math
import re
import secrets
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from wideturn.files.limits import MAX_PIXELS
from wideturn.rules.model.fields import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

FULL_SIDE = 8192
FULL_PIXELS = 24_000_000
SMALL_SIDE = 2048

_SIGNATURE = re.compile(rb"\x89PNG\r\n|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_NAME = re.compile("[0-9a-f]{32}")


class Picture(NamedTuple):
    name: str
    """Whoever knows it can fetch the picture."""
    width: int
    height: int
    full: bytes
    small: bytes

    @property
    def copies(self) -> dict[str, bytes]:
        """As they are stored."""
        return {self.name: self.full, f"{self.name}-small": self.small}


def is_picture(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


def is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def resize(data: bytes, name: str | None = None) -> Picture:
    """Takes seconds, so the server runs it off its event loop."""
    image = _decoded(data)
    (width, height), full = image.size, _encoded(image)
    image.thumbnail((SMALL_SIDE, SMALL_SIDE))
    small = full if image.size == (width, height) else _encoded(image)
    return Picture(name or secrets.token_hex(16), width, height, full, small)


def _decoded(data: bytes) -> "Image":
    # Pillow loads here, so that the server starts without it.
    from PIL import Image, ImageOps

    Image.MAX_IMAGE_PIXELS = None  # Our own limit follows, with a message for the GM.
    if not is_picture(data):
        raise Refusal("file", "The picture is not a PNG, JPEG or WebP.")
    try:
        image: Image.Image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        width, height = image.size
        if width * height > MAX_PIXELS:
            raise Refusal(
                "limit",
                f"The picture has {width:,} × {height:,} pixels, and the limit is "
                f"{MAX_PIXELS // 10**6} million in all. Export it with fewer to a square.",
            )
        scale = min(1, FULL_SIDE / max(width, height), math.sqrt(FULL_PIXELS / (width * height)))
        size = max(int(width * scale), 1), max(int(height * scale), 1)
        image.draft(None, size)
        if image.mode == "I;16":
            image = image.point(lambda grey: grey / 257)
        mode = "RGBA" if image.has_transparency_data else "RGB"
        image = image if image.mode == mode else image.convert(mode)
        image = image.resize(size, reducing_gap=2)
        image.getexif()  # Read before the metadata goes, and so never written back.
        image.info.clear()
        ImageOps.exif_transpose(image, in_place=True)
    except (OSError, SyntaxError, ValueError):
        raise Refusal("file", "The picture is damaged or cut short. Save it again.") from None
    return image


def _encoded(image: "Image") -> bytes:
    out = BytesIO()
    image.save(out, "WEBP", quality=85, method=1)
    return out.getvalue()
