"""The socket's events. docs/protocol.md describes them."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any, TypeVar

import gevent
import msgspec
from flask import request
from flask_socketio import ConnectionRefusedError, SocketIO, emit, join_room

from wideturn.rules.actions import Declaration
from wideturn.rules.obstacle import Position
from wideturn.rules.words import Id, Record, Refusal
from wideturn.table import queries, views
from wideturn.table.commands import Message
from wideturn.table.company import Role, Viewer
from wideturn.table.editing import from_figures
from wideturn.table.planning import Sketch
from wideturn.table.table import Table
from wideturn.web import limits
from wideturn.web.context import Services
from wideturn.web.invite import invitation
from wideturn.web.limits import Allowance
from wideturn.web.rooms import Rooms, room_of

T = TypeVar("T")
Reply = dict[str, Any]
Span = Annotated[float, msgspec.Meta(gt=0, le=1_000_000)]


class Credentials(Record, frozen=True):
    table: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{1,32}$")]
    key: Id


class Point(Record, frozen=True):
    x: Position
    y: Position


class Camera(Point, frozen=True):
    width: Span
    height: Span


@dataclass
class Connection:
    sid: str
    table: Table
    key: str
    tab: str = field(default_factory=lambda: secrets.token_hex(4))
    """Tells two tabs of one seat apart, without giving away either's sid."""
    allowance: Allowance = field(default_factory=lambda: Allowance(limits.MESSAGES))


def _parse(data: Any, kind: type[T]) -> T:
    try:
        return msgspec.convert(data, kind)
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        raise Refusal("malformed", f"That message is malformed: {str(error)[:300]}.") from None


def _aside(work: Callable[..., T], *arguments: Any) -> T:
    """Runs a search in another thread, so that other tables go on meanwhile."""

    def guarded() -> T | Refusal:
        try:
            return work(*arguments)
        except Refusal as refusal:
            return refusal

    result: T | Refusal = gevent.get_hub().threadpool.apply(guarded)
    if isinstance(result, Refusal):
        raise result
    return result


def _sid() -> str:
    return str(request.sid)  # type: ignore[attr-defined]


class Sockets:
    def __init__(self, socketio: SocketIO, services: Services) -> None:
        self._services = services
        self.rooms = Rooms(socketio)
        self._connections: dict[str, Connection] = {}
        self._events: dict[str, Callable[[Connection, Viewer, Any], Reply | None]] = {
            "command": self._command,
            "view": self._view,
            "hand": self._hand,
            "preview": self._preview,
            "plan": self._plan,
            "measure": self._measure,
            "figures": self._figures,
            "replay": self._replay,
            "invite": self._invite,
            "here": self._here,
            "point": self._point,
            "camera": self._camera,
        }
        socketio.on_event("connect", self._connect)
        socketio.on_event("disconnect", self._disconnect)
        for event in self._events:
            socketio.on_event(event, partial(self._receive, event))

    def _connect(self, auth: Any = None) -> None:
        try:
            credentials = _parse(auth, Credentials)
            table = self._services.lobby.table(credentials.table)
            with table.lock:
                join_room(room_of(credentials.key))
                table.catch_up()
                viewer = table.state.company.admit(credentials.key)
                self._connections[_sid()] = Connection(_sid(), table, credentials.key)
                emit("view", views.whole(table.state, table.logs, viewer))
        except Refusal as refusal:
            raise ConnectionRefusedError(refusal.message, {"code": refusal.code}) from None

    def _disconnect(self, _reason: object = None) -> None:
        if connection := self._connections.pop(_sid(), None):
            self.rooms.send_all(connection.table.state.company, "gone", {"tab": connection.tab})

    def _receive(self, event: str, data: Any = None, *_: object) -> Reply:
        try:
            connection = self._connections.get(_sid())
            if connection is None:
                raise Refusal("link", "This connection is at no table.")
            if not connection.allowance.spend():
                raise Refusal("rate", "Too many messages at once. Slow down.")
            viewer = connection.table.state.company.admit(connection.key)
            return {"ok": True, **(self._events[event](connection, viewer, data) or {})}
        except Refusal as refusal:
            return {"ok": False, "code": refusal.code, "message": refusal.message}

    def _command(self, connection: Connection, viewer: Viewer, data: Any) -> Reply:
        return connection.table.submit(connection.key, _parse(data, Message))

    def _view(self, connection: Connection, viewer: Viewer, data: Any) -> Reply:
        table = connection.table
        with table.lock:
            table.catch_up()
            viewer = table.state.company.admit(connection.key)
            return {"view": views.whole(table.state, table.logs, viewer)}

    def _hand(self, connection: Connection, viewer: Viewer, data: Any) -> Reply:
        return queries.hand(connection.table.state, viewer, _parse(data, Declaration))

    def _preview(self, connection: Connection, viewer: Viewer, data: Any) -> Reply:
        return _aside(queries.preview, connection.table.state, viewer, _parse(data, Declaration))

    def _measure(self, connection: Connection, viewer: Viewer, data: Any) -> Reply:
        return queries.measure(connection.table.state, viewer, _parse(data, queries.Spot))

    def _figures(self, connection: Connection, viewer: Viewer, data: Any) -> Reply:
        return {"thing": views.looks(from_figures(_parse(data, dict[str, Any])))}

    def _replay(self, connection: Connection, viewer: Viewer, data: Any) -> Reply:
        return {"frame": queries.replay(connection.table, viewer, _parse(data, queries.Moment))}

    def _invite(self, connection: Connection, viewer: Viewer, data: Any) -> Reply:
        own_url = request.host_url.rstrip("/")
        return invitation(connection.table, viewer, self._services.address, own_url)

    def _plan(self, connection: Connection, viewer: Viewer, data: Any) -> Reply:
        state = connection.table.state
        plans = _aside(queries.plans, state, viewer, _parse(data, Sketch))
        if connection.table.state is not state:
            raise Refusal("stale", "The table changed just then. Try again.")
        for gm, plan in plans.items():
            if plan:
                self.rooms.send(state.company, gm, "plan", plan, skip=connection.sid)
        return {"plan": plans[viewer.is_gm]}

    def _here(self, connection: Connection, viewer: Viewer, data: Any) -> Reply:
        """Browsers tell one another who is online, so no process has to know them all."""
        who = viewer.seat.id if viewer.seat else viewer.role
        self._relay(connection, "here", {"tab": connection.tab, "who": who, "new": data is True})
        return {"revision": connection.table.state.revision}

    def _point(self, connection: Connection, viewer: Viewer, data: Any) -> None:
        if viewer.role not in (Role.GM, Role.PLAYER):
            raise Refusal("forbidden", "Take a seat first.")
        point = _parse(data, Point)
        name = viewer.seat.name if viewer.seat else "GM"
        self._relay(connection, "point", {"x": point.x, "y": point.y, "name": name})

    def _camera(self, connection: Connection, viewer: Viewer, data: Any) -> None:
        if not viewer.is_gm:
            raise Refusal("forbidden", "Only the GM's view can be followed.")
        self._relay(connection, "camera", _parse(data, Camera))

    def _relay(self, connection: Connection, event: str, data: Any) -> None:
        self.rooms.send_all(connection.table.state.company, event, data, skip=connection.sid)
