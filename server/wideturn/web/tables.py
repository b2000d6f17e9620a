"""Describing, renaming and deleting tables over HTTP, and moving one on to its next scene."""

from functools import partial

from flask import Blueprint, Response, request
from msgspec import Struct

from wideturn.files import next_scene
from wideturn.rules.model import reading
from wideturn.rules.model.fields import Id, Name, Refusal
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.messages import Rename
from wideturn.table.commands.party import Company, Traveller, travellers
from wideturn.table.threads import in_thread
from wideturn.web.context import admitted, as_gm, as_json, bearer_key, json_body, services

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
        draft.roster = draft.roster.renamed(name)

    return as_json(table.change(bearer_key(), change))


class NextScene(Company, frozen=True, kw_only=True):
    """A sample, or another table with its GM's key."""

    sample: Name = "blank"
    table: Id | None = None
    key: Name = ""


class Party(Struct):
    pieces: list[Traveller]


@blueprint.get("/<id>/party")
def party(id: str) -> Response:
    state = as_gm(id).state
    return as_json(Party(in_thread(travellers, state.board, state.roster)))


@blueprint.post("/<id>/next")
def move_on(id: str) -> Response:
    table, wanted = as_gm(id), json_body(NextScene)
    if wanted.table:
        to = next_scene.of_table(as_gm(wanted.table, wanted.key))
    else:
        to = in_thread(next_scene.of_sample, wanted.sample, table.state.game.board.options)
    return as_json(table.change(bearer_key(), partial(to.move_to, table, wanted)))


@blueprint.delete("/<id>")
def delete(id: str) -> Response:
    try:
        services().lobby.delete(as_gm(id).id)
    except Refusal as refusal:
        if refusal.code != "damaged":
            raise
        services().lobby.delete_damaged(id, bearer_key())
    return as_json({"ok": True})
