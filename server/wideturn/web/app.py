"""The Flask app, with the checks and headers that every request passes through."""

from flask import Flask, Response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from wideturn.rules.model.fields import Refusal
from wideturn.storage.store import Unavailable
from wideturn.table.lobby import Lobby
from wideturn.web import assets, files, homes, lab, limits, pages, tables, trials, ways_in
from wideturn.web.address import Address
from wideturn.web.cluster import Cluster
from wideturn.web.context import Services, as_json
from wideturn.web.guard import guarded
from wideturn.web.limits import Crowd
from wideturn.web.rooms import Rooms
from wideturn.web.sharing import Sharing
from wideturn.web.sockets import Sockets, outage
from wideturn.web.wire import Wire

_STATUS = {
    "link": 403,
    "forbidden": 403,
    "visitor": 403,
    "gone": 404,
    "stale": 409,
    "rate": 429,
    "not_saved": 503,
    "damaged": 500,
}

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "img-src 'self' data: blob:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
}
_NO_DOCUMENTS = ("font/woff2", "text/css", "text/javascript")
"""Their page's policy is the one that counts, and a copy with each would slow the first load."""


def create_app(
    lobby: Lobby, address: Address, crowd: Crowd | None = None, redis_url: str | None = None
) -> Flask:
    app = Flask("wideturn", static_folder=None, template_folder=assets.TEMPLATES)
    app.config["MAX_CONTENT_LENGTH"] = limits.MAX_MESSAGE_BYTES
    services = app.extensions["wideturn"] = Services(lobby, Sharing(address))
    for part in (assets, ways_in, files, homes, lab, pages, tables, trials):
        app.register_blueprint(part.blueprint)
    app.jinja_env.globals["address"] = address
    app.after_request(_add_headers)
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _failed)
    app.register_error_handler(Unavailable, lambda error: _refused(outage(error)))

    wire = Wire(app, crowd or Crowd())
    rooms = Rooms(wire)
    lobby.announce, lobby.audience = rooms.announce, rooms
    services.sharing.changed = rooms.readdressed
    Sockets(wire, rooms, services)
    if lobby.store.shared:
        Cluster(lobby.store, rooms, redis_url)
    app.wsgi_app = guarded(app.wsgi_app, services.sharing)  # type: ignore[assignment, method-assign]
    return app


def _add_headers(response: Response) -> Response:
    if response.mimetype not in _NO_DOCUMENTS:
        response.headers.update(_HEADERS)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _error(code: str, message: str, status: int) -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return as_json({"ok": False, "code": code, "message": message}, status)
    return render_template("error.html", message=message), status


def _refused(refusal: Refusal) -> ResponseReturnValue:
    return _error(refusal.code, refusal.message, _STATUS.get(refusal.code, 400))


def _failed(error: HTTPException) -> ResponseReturnValue:
    message = "There is no such page." if error.code == 404 else error.description
    return _error("http", message or error.name, error.code or 500)
