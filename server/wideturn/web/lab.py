"""The lab's page, the answers to its changes, and the way from it to a table."""

import msgspec
from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from wideturn.lab.view import show_the_turn, table_start, view
from wideturn.web.context import allow_new_table, as_json, gm_link, services

blueprint = Blueprint("lab", __name__)


@blueprint.get("/lab")
def page() -> str:
    first = view(request.args.items(multi=True))
    return render_template("lab.html", view=msgspec.json.encode(first).decode())


@blueprint.get("/api/lab")
def answer() -> Response:
    return as_json(view(request.args.items(multi=True), edited=request.args.get("edited")))


@blueprint.post("/lab/table")
def play() -> ResponseReturnValue:
    start = table_start(request.args.items(multi=True))
    allow_new_table()
    table = services().lobby.adopt(start)
    table.change(start.roster.gm_key, show_the_turn)
    return redirect(gm_link(table), 303)
