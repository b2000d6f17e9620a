"""Sharing the computer over HTTP, which only the key of whoever started the server may do."""

from typing import Annotated

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from wideturn.rules.model.fields import Record, Refusal
from wideturn.web import networks, websocket
from wideturn.web.context import as_json, at_home, json_body, services
from wideturn.web.networks import Network

blueprint = Blueprint("ways_in", __name__, url_prefix="/api/sharing")


class WaysIn(Struct):
    port: int
    networks: list[Network]
    network: str | None
    tunnel: str | None
    flag: str | None
    """The option that settles who is let in from the network."""


class _Choice(Record, frozen=True):
    address: Annotated[str, Meta(max_length=500)] | None


@blueprint.before_request
def _owner_only() -> None:
    if not at_home().is_owner:
        raise Refusal("forbidden", "Only whoever started the server can share this computer.")


@blueprint.get("")
def describe() -> Response:
    address = services().address
    found = [] if address.network_flag else networks.found()
    return as_json(
        WaysIn(address.port, found, address.network_ip, address.tunnel_url, address.network_flag)
    )


@blueprint.put("/network")
def set_network() -> Response:
    services().sharing.set_network(
        json_body(_Choice).address, request.environ.get(websocket.SOCKET)
    )
    return describe()


@blueprint.put("/tunnel")
def set_tunnel() -> Response:
    services().sharing.set_tunnel(json_body(_Choice).address, request.environ.get(websocket.SOCKET))
    return describe()
