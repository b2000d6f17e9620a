"""Uploads, downloads and the pictures of maps and creatures."""

import shutil
import tempfile
from collections.abc import Callable
from functools import cache, partial
from typing import IO, TypeVar

from flask import Blueprint, Response, abort, request
from gevent.threadpool import ThreadPool
from werkzeug.utils import secure_filename

from wideturn.files import exporting, importing, limits, next_scene, opening, pictures, scenes
from wideturn.files.opening import Contents, MapFile
from wideturn.files.tickets import UploadTicket
from wideturn.rules.engine.play import Play
from wideturn.rules.model import reading
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import Map, Scene
from wideturn.rules.turn.mending import mends_of
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.party import Company
from wideturn.table.commands.portraits import check_portrait, set_portrait
from wideturn.table.seats import Role, Viewer
from wideturn.table.table import Table
from wideturn.table.threads import in_thread
from wideturn.table.views.portraits import portrait_named
from wideturn.web.assets import FOREVER
from wideturn.web.context import (
    admitted,
    allow_new_table,
    as_gm,
    as_json,
    bearer_key,
    gm_link,
    refuse_visitors,
    services,
)
from wideturn.web.limits import PORTRAITS, allowances

blueprint = Blueprint("files", __name__, url_prefix="/api")

T = TypeVar("T")

NOTE = "Wideturn-Note"
"""The header in which a download says what it had to leave out."""

_portraits_sent = allowances(PORTRAITS)
"""By a seat's key. A picture that is refused takes time too."""


@cache
def _importer() -> ThreadPool:
    """One thread, since a large picture takes hundreds of megabytes while it is decoded."""
    return ThreadPool(1)


@cache
def _exporters() -> ThreadPool:
    return ThreadPool(2)


def _upload() -> Contents:
    limits.check_size(request.content_length or 0)
    return _received(opening.read, limits.MAX_FILE_BYTES)


def _received(read: Callable[[IO[bytes]], T], most_bytes: int) -> T:
    """The body waits its turn on disk."""
    request.max_content_length = most_bytes
    try:
        with tempfile.TemporaryFile() as file:
            shutil.copyfileobj(request.stream, file)
            file.flush()
            return in_thread(read, file, pool=_importer())
    except OSError as error:
        reason = f"The server could not save the file, so nothing changed ({error.strerror})."
        raise Refusal("not_saved", reason) from None


def _as_new_table(found: Contents) -> Response:
    table = importing.new_table(services().lobby, found, request.args.get("name", "").strip()[:80])
    guessed, notes = (found.guessed, found.notes) if isinstance(found, MapFile) else (False, ())
    notes = in_thread(mends_of, found) if isinstance(found, Scene) else notes
    reply = {"link": gm_link(table), "guessed": guessed, "notes": notes}
    return as_json(reply, 201)


@blueprint.post("/files")
def open_as_table() -> Response:
    allow_new_table()
    return _as_new_table(_upload())


def _ticket() -> UploadTicket:
    given = {name: request.args[name] for name in ("upload", "since") if name in request.args}
    return reading.read(given, UploadTicket)


@blueprint.delete("/tables/<id>/files")
def cancel_upload(id: str) -> Response:
    return as_json(_ticket().cancel(as_gm(id), bearer_key()))


@blueprint.post("/tables/<id>/files")
def open_at_table(id: str) -> Response:
    table, key, ticket = as_gm(id), bearer_key(), _ticket()
    refuse_visitors()
    if "next" in request.args:
        changes = {n: request.args.getlist(n) for n in ("bring", "leave")}
        company = reading.read({**changes, "rested": "rested" in request.args}, Company)
        to = in_thread(next_scene.of_file, _upload(), table.state.game.board.options)
        return as_json(ticket.open(table, key, partial(to.move_to, table, company)))
    match found := _upload():
        case Scene():
            return as_json(ticket.open(table, key, partial(importing.set_scene, found)))
        case MapFile():
            return as_json(ticket.open(table, key, partial(importing.set_map, table, found)))
    allow_new_table()
    return _as_new_table(found)


def _amend(table: Table, summary: str, change: Callable[[Play], None]) -> Response:
    def amend(draft: Draft) -> None:
        draft.sum_up(summary)
        draft.amend(change)

    return as_json(table.change(bearer_key(), amend))


@blueprint.put("/tables/<id>/map")
def line_up_map(id: str) -> Response:
    table, map = as_gm(id), reading.read(reading.parse(request.get_data()), Map)
    return _amend(table, "lining up the map", partial(importing.line_up, map))


@blueprint.delete("/tables/<id>/map")
def remove_map(id: str) -> Response:
    return _amend(as_gm(id), "removing the map", importing.remove_map)


@blueprint.delete("/tables/<id>/scenery")
def clear_scenery(id: str) -> Response:
    return _amend(as_gm(id), "clearing the scenery", importing.clear_scenery)


@blueprint.get("/tables/<id>/pictures/<name>")
def picture(id: str, name: str) -> Response:
    """An image element cannot send a key, so the name is the secret."""
    table = services().lobby.table(id)
    data = pictures.is_name(name.removesuffix("-small")) and table.store.picture(id, name)
    if not data:
        abort(404)
    return Response(data, mimetype="image/webp", headers={"Cache-Control": f"private, {FOREVER}"})


@blueprint.put("/tables/<id>/portraits")
def put_portrait(id: str) -> Response:
    (table, viewer), piece = admitted(id), request.args.get("id", "")
    check_portrait(table.state, viewer, piece)
    limits.check_portrait_size(request.content_length or 0)
    if viewer.seat and not _portraits_sent(viewer.seat.key).spend():
        raise Refusal("rate", "That is a lot of pictures. Try again in a minute.")
    portrait = _received(pictures.portrait, limits.MAX_PORTRAIT_BYTES)
    return as_json(table.change(bearer_key(), partial(set_portrait, piece, portrait)))


@blueprint.delete("/tables/<id>/portraits")
def remove_portrait(id: str) -> Response:
    table, piece = admitted(id)[0], request.args.get("id", "")
    return as_json(table.change(bearer_key(), partial(set_portrait, piece, "")))


@blueprint.get("/tables/<id>/portraits/<name>")
def portrait(id: str, name: str) -> Response:
    state = services().lobby.table(id).refresh()
    if not (data := in_thread(portrait_named, state.roster, state.board, name)):
        abort(404)
    return Response(data, mimetype="image/webp", headers={"Cache-Control": f"private, {FOREVER}"})


def _download(table: Table, ending: str, mimetype: str, data: str | bytes) -> Response:
    response = Response(data, mimetype=mimetype)
    name = secure_filename(table.state.roster.name) or "table"
    response.headers.set("Content-Disposition", "attachment", filename=name + ending)
    return response


@blueprint.get("/tables/<id>/export/scene")
def export_scene(id: str) -> Response:
    table = as_gm(id)
    return _download(table, ".json", "application/json", in_thread(exporting.scene, table))


@blueprint.get("/tables/<id>/export/table")
def export_table(id: str) -> Response:
    table = as_gm(id)
    data, note = in_thread(exporting.whole_table, table, pool=_exporters())
    response = _download(table, ".wideturn", "application/zip", data)
    if note:
        response.headers[NOTE] = note
    return response


@blueprint.get("/tables/<id>/export/log")
def export_log(id: str) -> Response:
    table, viewer = admitted(id)
    reader = Viewer(Role.SCREEN) if "public" in request.args else viewer
    return _download(table, ".md", "text/markdown", in_thread(exporting.log, table, reader))


@blueprint.get("/scene.schema.json")
def schema() -> Response:
    return Response(scenes.schema(), mimetype="application/schema+json")
