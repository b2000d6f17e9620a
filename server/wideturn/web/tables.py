"""Describing, renaming and deleting tables over HTTP."""

from flask import Blueprint, Response, request
from msgspec.structs import replace

from wideturn.rules.model import reading
from wideturn.rules.model.fields import Refusal
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.messages import Rename
from wideturn.web.context import admitted, as_gm, as_json, bearer_key, services

blueprint = Blueprint("tables", __name__, url_prefix="/api/tables")


@blueprint.get("/<id>")
def describe(id: str) -> Response:
    table, viewer = admitted(id)
    state = table.state
    return as_json(
        {"name": state.roster.name, "round": state.game.clock.round, "role": viewer.role}
    )


@blueprint.patch("/<id>")
def rename(id: str) -> Response:
    table = as_gm(id)
    name = reading.read(reading.parse(request.get_data()), Rename).name

    def change(draft: Draft) -> None:
        draft.roster = replace(draft.roster, name=name)

    return as_json(table.change(bearer_key(), change))


@blueprint.delete("/<id>")
def delete(id: str) -> Response:
    try:
        services().lobby.delete(as_gm(id))
    except Refusal as refusal:
        if refusal.code != "damaged":
            raise
        services().lobby.delete_damaged(id, bearer_key())
    return as_json({"ok": True})
