"""Scripts, styles and pictures: compressed once, and cached for as long as they are the same."""

import gzip
import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from flask import Blueprint, Response, abort, request

_PACKAGE = Path(__file__).parents[1]
# A wheel holds these folders inside the package; a checkout has them at its top.
_HOME = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parents[1]
STATIC, TEMPLATES = _HOME / "static", _HOME / "templates"

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
_UNSENT = re.compile(rb"^ *(?:/\*.*?\*/|//[^\n]*)|^ +", re.MULTILINE | re.DOTALL)
FOREVER = "max-age=31536000, immutable"

blueprint = Blueprint("assets", __name__)


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(STATIC).as_posix(): _as_sent(path) for path in paths}


def _as_sent(path: Path) -> bytes:
    """Our code goes without indents, or comments that begin a line. Lines keep their numbers."""
    if path.suffix not in (".js", ".css") or path.is_relative_to(STATIC / "vendor"):
        return path.read_bytes()
    return _UNSENT.sub(lambda found: b"\n" * found[0].count(b"\n"), path.read_bytes())


@cache
def version() -> str:
    return sha256(b"".join(_files().values())).hexdigest()[:10]


_gzipped = cache(gzip.compress)


def compressed(response: Response) -> Response:
    """For a body that is the same for everyone, since the result is kept."""
    if request.accept_encodings["gzip"]:
        response.set_data(_gzipped(response.get_data()))
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    return response


@blueprint.app_template_global()
def asset(name: str) -> str:
    return f"/static/{version()}/{name}"


@blueprint.get("/static/<wanted>/<path:name>")
def serve(wanted: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    response = compressed(Response(_files()[name], mimetype=_TYPES[Path(name).suffix]))
    response.headers["Cache-Control"] = FOREVER if wanted == version() else "no-store"
    return response
