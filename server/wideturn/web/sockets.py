"""The socket's events. docs/protocol.md describes them."""

import logging
from collections.abc import Callable
from typing import Annotated, Any, TypeVar
from wsgiref.types import WSGIEnvironment

import msgspec
from flask_socketio import ConnectionRefusedError

from wideturn.rules.driving.actions import Declaration
from wideturn.rules.model.fields import Id, Record, Refusal
from wideturn.rules.model.obstacle import Position
from wideturn.storage.store import Unavailable
from wideturn.table.commands.editing import from_figures
from wideturn.table.commands.messages import Message
from wideturn.table.seats import Removed, Role, Viewer
from wideturn.table.state import State
from wideturn.table.table import Table
from wideturn.table.threads import in_thread
from wideturn.table.views import queries
from wideturn.table.views import view as views
from wideturn.table.views.plan import Sketch
from wideturn.web import limits
from wideturn.web.context import Services
from wideturn.web.invite import invitation
from wideturn.web.rooms import Connection, Rooms
from wideturn.web.wire import Wire, encoded, refused

T = TypeVar("T")
Reply = dict[str, Any]
Span = Annotated[float, msgspec.Meta(gt=0, le=1_000_000)]

_log = logging.getLogger(__name__)


class Credentials(Record, frozen=True):
    table: Id
    key: Id


class Point(Record, frozen=True):
    x: Position
    y: Position


class Camera(Point, frozen=True):
    width: Span
    height: Span


def _parse(data: Any, kind: type[T]) -> T:
    try:
        return msgspec.convert(data, kind)
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        raise Refusal("malformed", f"That message is malformed: {str(error)[:300]}.") from None


def outage(error: Unavailable) -> Refusal:
    return Refusal("not_saved", f"The server cannot reach its tables just now ({error}).")


def _whole(table: Table, viewer: Viewer) -> msgspec.Raw:
    return in_thread(lambda: encoded(views.whole(table.state, table.logs, viewer)))


class Sockets:
    def __init__(self, wire: Wire, rooms: Rooms, services: Services) -> None:
        self._wire, self._rooms, self._services = wire, rooms, services
        self._connections: dict[str, Connection] = {}
        self._events: dict[str, Callable[[Connection, Any], Reply | None]] = {
            "command": self._command,
            "view": self._view,
            "hand": _query(queries.hand, Declaration),
            "preview": _query(queries.preview, Declaration),
            "measure": _query(queries.measure, queries.Destination),
            "figures": _query(_figures, dict[str, Any]),
            "plan": self._plan,
            "replay": self._replay,
            "invite": self._invite,
            "here": self._here,
            "point": self._point,
            "camera": self._camera,
        }
        wire.on("connect", self._connect)
        wire.on("disconnect", self._disconnect)
        wire.on("*", self._receive)

    def _connect(self, sid: str, environ: WSGIEnvironment, auth: Any = None) -> None:
        try:
            credentials = _parse(auth, Credentials)
            table = self._services.lobby.table(credentials.table)
            own_url = f"{environ['wsgi.url_scheme']}://{environ['HTTP_HOST']}"
            connection = Connection(sid, table, credentials.key, own_url)
            with table.lock:
                view = _whole(table, _admit(connection)[1])
                self._rooms.enter(connection)
                self._connections[sid] = connection
                self._wire.send([sid], "view", view)
        except Refusal as refusal:
            data = {"code": refusal.code} | ({"out": True} if isinstance(refusal, Removed) else {})
            raise ConnectionRefusedError(refusal.message, data) from None
        except Exception as error:
            if not isinstance(error, Unavailable):
                _log.exception("A table could not be opened")
            # A refusal would tell the browser that its key is bad, and it would stop trying.
            self._wire.drop(sid)

    def _disconnect(self, sid: str, _reason: object = None) -> None:
        if connection := self._connections.pop(sid, None):
            self._rooms.leave(connection)
            self._rooms.relay(connection, "gone", {"tab": connection.tab})

    def _receive(self, event: object, sid: str, data: Any = None, *_: object) -> msgspec.Raw:
        try:
            return encoded({"ok": True, **(self._answer(str(event), sid, data) or {})})
        except Refusal as refusal:
            return encoded(refused(refusal))
        except Unavailable as error:
            return encoded(refused(outage(error)))
        except RecursionError:
            return encoded(refused(Refusal("malformed", "That message nests too deep.")))
        except Exception:
            # Unanswered, it would be sent again for ever.
            _log.exception("The event %s failed", event)
            return encoded(refused(Refusal("fault", "The server has met a fault of its own.")))

    def _answer(self, event: str, sid: str, data: Any) -> Reply | None:
        connection = self._connections.get(sid)
        if connection is None:
            raise Refusal("link", "This connection is at no table.")
        if connection.unanswered >= limits.MAX_UNANSWERED or not connection.allowance.spend():
            raise Refusal("rate", "Too many messages at once. Slow down.")
        if event not in self._events:
            raise Refusal("malformed", f"The events are {', '.join(self._events)}.")
        connection.unanswered += 1
        try:
            return self._events[event](connection, data)
        finally:
            connection.unanswered -= 1

    def _command(self, connection: Connection, data: Any) -> Reply:
        return connection.table.submit(connection.key, _parse(data, Message))

    def _view(self, connection: Connection, data: Any) -> Reply:
        with connection.table.lock:
            return {"view": _whole(connection.table, _admit(connection)[1])}

    def _replay(self, connection: Connection, data: Any) -> Reply:
        table, moment = connection.table, _parse(data, queries.Moment)
        with table.searching:
            return {"frame": in_thread(queries.replay, table, _admit(connection)[1], moment)}

    def _invite(self, connection: Connection, data: Any) -> Reply:
        table, address = connection.table, self._services.address
        with table.lock:
            return in_thread(invitation, table, _admit(connection)[1], address, connection.own_url)

    def _plan(self, connection: Connection, data: Any) -> Reply:
        with connection.table.searching:
            state, viewer = _admit(connection)
            plans = in_thread(queries.plans, state, viewer, _parse(data, Sketch))
        if connection.table.state is not state:
            raise Refusal("stale", "The table changed just then. Try again.")
        for gm, plan in plans.items():
            if plan:
                self._rooms.relay(
                    connection, "plan", plan, "gm" if gm else "others", state.revision
                )
        return {"plan": plans[viewer.is_gm]}

    def _here(self, connection: Connection, data: Any) -> Reply:
        """Browsers tell one another who is online, so no process has to know them all."""
        state, viewer = _admit(connection)
        who = viewer.seat.id if viewer.seat else viewer.role
        presence = {"tab": connection.tab, "who": who, "new": data is True}
        self._rooms.relay(connection, "here", presence)
        return {"revision": state.revision}

    def _point(self, connection: Connection, data: Any) -> None:
        viewer = _admit(connection)[1]
        if viewer.role not in (Role.GM, Role.PLAYER):
            raise Refusal("forbidden", "Take a seat first.")
        point = _parse(data, Point)
        name = viewer.seat.name if viewer.seat else "GM"
        self._rooms.relay(connection, "point", {"x": point.x, "y": point.y, "name": name})

    def _camera(self, connection: Connection, data: Any) -> None:
        if not _admit(connection)[1].is_gm:
            raise Refusal("forbidden", "Only the GM's view can be followed.")
        self._rooms.relay(connection, "camera", _parse(data, Camera))


def _admit(connection: Connection) -> tuple[State, Viewer]:
    """For every message anew, since the key may have been taken back."""
    state = connection.table.refresh()
    return state, state.roster.admit(connection.key)


def _query(
    ask: Callable[[State, Viewer, T], Reply], kind: type[T]
) -> Callable[[Connection, Any], Reply]:
    def answer(connection: Connection, data: Any) -> Reply:
        with connection.table.searching:
            return in_thread(ask, *_admit(connection), _parse(data, kind))

    return answer


def _figures(state: State, viewer: Viewer, figures: dict[str, Any]) -> Reply:
    return {"thing": views.looks(from_figures(figures))}
