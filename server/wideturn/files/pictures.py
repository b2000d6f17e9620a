"""Maps and portraits. Only their pixels are kept, a map's in two sizes."""

import logging
import math
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from typing import IO, Any, NamedTuple

from wideturn.files import limits
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.portrait import MAX_BYTES, SIDE, portrait_of

KINDS = "PNG, JPEG, WebP, GIF, AVIF or TIFF"
FULL_SIDE = 8192
FULL_PIXELS = 24_000_000
SMALL_SIDE = 2048
_MOST_OBLONG = 20
_CREAM = (248, 238, 214)
"""A token's own ground."""

_SIGNATURE = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|....ftyp(....){0,16}avi[fs]|II\*\0|MM\0\*",
    re.DOTALL,
)
_SIGNATURE_BYTES = 100
_LOADERS = ("Png", "Jpeg", "Webp", "Nsgif", "Heif", "Tiff")
_SAMPLE_BYTES = {"uchar": 1, "char": 1, "ushort": 2, "short": 2, "double": 8}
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
        """The picture's copies, as they are stored."""
        return dict(zip(copy_names(self.name), (self.full, self.small), strict=True))


def copy_names(name: str) -> tuple[str, str]:
    return name, f"{name}-small"


def is_picture(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


def is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def resize(data: bytes | IO[bytes], name: str | None = None) -> Picture:
    """Takes seconds, so the server runs it off its event loop."""
    with _opened(data) as (source, header):
        image = _decoded(source, header)
        small = full = _encoded(image)
        if max(image.width, image.height) > SMALL_SIDE:
            small = _encoded(image.thumbnail_image(SMALL_SIDE))
    return Picture(name or secrets.token_hex(16), image.width, image.height, full, small)


def portrait(data: bytes | IO[bytes]) -> str:
    """The square of a picture that catches the eye. A token shows the circle within it."""
    with _opened(data) as (source, header):
        limits.check_portrait_pixels(header.width, header.height, _bytes_held(header))
        # Cropping enlarges a thin strip until its short side fills the square.
        if max(header.width, header.height) > _MOST_OBLONG * min(header.width, header.height):
            raise Refusal("file", "The picture is too long and thin for a portrait. Crop it.")
        image = _vips().Image.thumbnail_source(
            source, SIDE, crop="attention", output_profile="srgb", option_string="fail_on=error"
        )
        image = (image.flatten(background=_CREAM) if image.hasalpha() else image).copy_memory()
        tries = (bytes(image.webpsave_buffer(Q=quality, keep="none")) for quality in (75, 40, 1))
        return portrait_of(next(webp for webp in tries if len(webp) <= MAX_BYTES))


@contextmanager
def _opened(data: bytes | IO[bytes]) -> Iterator[tuple[Any, Any]]:
    """As a source for libvips, and its header. Damage may show only once it is decoded."""
    file = BytesIO(data) if isinstance(data, bytes) else data
    file.seek(0)
    if not is_picture(start := file.read(_SIGNATURE_BYTES)):
        raise Refusal("file", f"The picture is not a {KINDS}.")
    if start[4:12] == b"ftypavis":  # libvips reads an animation's first picture, if called a still.
        file = BytesIO(start.replace(b"avis", b"avif", 1) + file.read())
    file.seek(0)
    vips = _vips()
    source = vips.SourceCustom()
    source.on_read(file.read)
    source.on_seek(file.seek)
    try:
        yield source, vips.Image.new_from_source(source, "", access="sequential")
    except vips.Error:
        raise Refusal("file", "The picture is damaged or cut short. Save it again.") from None


@cache
def _vips() -> Any:
    """Loaded here, so that the server starts without it."""
    logging.getLogger("pyvips").disabled = True  # A user's faulty tag is no news.
    import pyvips

    pyvips.cache_set_max(0)  # It would keep the last pictures in memory.
    pyvips.concurrency_set(1)  # Each thread holds rows of its own.
    pyvips.operation_block_set("VipsForeignLoad", True)
    for loader in _LOADERS:
        pyvips.operation_block_set(f"VipsForeignLoad{loader}", False)
    return pyvips


def _decoded(source: Any, header: Any) -> Any:
    """Upright, in sRGB, and shrunk while it is read."""
    width, height = header.width, header.height
    limits.check_pixels(width, height, _bytes_held(header))
    scale = min(1, FULL_SIDE / max(width, height), math.sqrt(FULL_PIXELS / (width * height)))
    # Converting takes longer than all the rest, and most maps need none.
    profiled = "icc-profile-data" in header.get_fields() or header.interpretation == "cmyk"
    image = _vips().Image.thumbnail_source(
        source,
        int(max(width, height) * scale),
        size="down",
        option_string="fail_on=error",
        **({"output_profile": "srgb"} if profiled else {}),
    )
    return image.copy_memory()


def _bytes_held(header: Any) -> int:
    """For each pixel, by its decoder. Nothing if that works through a few rows at a time."""
    pixel: int = header.bands * _SAMPLE_BYTES.get(header.format, 4)
    interlaced = "interlaced" in header.get_fields()
    return {
        "pngload_source": pixel * interlaced,
        "jpegload_source": 2 * pixel * interlaced,
        "heifload_source": 7 * pixel,
        "tiffload_source": pixel,
    }.get(header.get("vips-loader"), 4)


def _encoded(image: Any) -> bytes:
    return bytes(image.webpsave_buffer(Q=85, effort=1, keep="none"))
