"""The socket's events. docs/protocol.md describes them."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar
from wsgiref.types import WSGIEnvironment

import msgspec
from flask_socketio import ConnectionRefusedError
from msgspec import Struct

from wideturn.rules.model import reading
from wideturn.rules.model.fields import Refusal
from wideturn.storage.store import Unavailable
from wideturn.table.commands.designs import from_figures
from wideturn.table.commands.messages import Message
from wideturn.table.history import Receipt
from wideturn.table.seats import Removed, Role, Viewer, Waiting
from wideturn.table.state import State
from wideturn.table.table import Table
from wideturn.table.threads import in_thread, planners
from wideturn.table.views import queries
from wideturn.table.views import view as views
from wideturn.table.views.advice import advice
from wideturn.table.views.pasted import stat_blocks
from wideturn.table.views.powers import Aimed, Pointing, PowerArea
from wideturn.table.views.prompts import WaitPrompt, prompt
from wideturn.table.views.recap import recap
from wideturn.table.views.replay import earlier_lines, replay
from wideturn.table.views.ruler import read_ruler
from wideturn.table.views.sketch import Sketch
from wideturn.table.views.spacing import spacing
from wideturn.table.views.things import looks
from wideturn.web import limits
from wideturn.web.context import Services
from wideturn.web.invite import Invitation, SeatLink, WhoseSeat, invitation, seat_link
from wideturn.web.protocol import (
    ASKED,
    Camera,
    Credentials,
    DesignedThing,
    Done,
    OwnPlan,
    Ping,
    Pointer,
    Presence,
    Standing,
    Tab,
    WholeView,
    drawn_plan,
)
from wideturn.web.rooms import Connection, Rooms
from wideturn.web.wire import Wire, accepted, encoded, refused

T = TypeVar("T")

_log = logging.getLogger(__name__)


def _parse(data: Any, kind: type[T]) -> T:
    try:
        return msgspec.convert(data, kind)
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        message = f"That message is malformed: {str(error)[:300]}."
        raise Refusal("malformed", message, reading.plain_problem(error)) from None


def outage(error: Unavailable) -> Refusal:
    return Refusal("not_saved", f"The server cannot reach its tables just now ({error}).")


def _whole(table: Table, viewer: Viewer) -> msgspec.Raw:
    return in_thread(lambda: encoded(views.whole(table.state, table.logs, viewer)))


class Sockets:
    def __init__(self, wire: Wire, rooms: Rooms, services: Services) -> None:
        self._wire, self._rooms, self._services = wire, rooms, services
        self._connections: dict[str, Connection] = {}
        self._events: dict[str, Callable[[Connection, Any], Struct]] = {
            "command": self._command,
            "view": self._view,
            "hand": partial(_query, queries.hand),
            "preview": partial(_query, queries.preview),
            "plan": self._plan,
            "measure": partial(_query, queries.measure),
            "target": partial(_query, queries.target),
            "aim": partial(_query, queries.aim),
            "cast": self._cast,
            "stock": partial(_query, queries.stock),
            "ranges": partial(_query, queries.ranges),
            "ruler": partial(_query, read_ruler),
            "spacing": partial(_query, spacing),
            "whole": partial(_query, queries.whole),
            "advice": _advise,
            "spoilers": partial(_query, queries.spoilers),
            "figures": partial(_query, _figures),
            "statblock": partial(_query, stat_blocks),
            "replay": partial(_look_back, replay),
            "log": partial(_look_back, earlier_lines),
            "recap": partial(_look_back, recap),
            "sheets": partial(_query, queries.sheets),
            "invite": self._invite,
            "seat_link": self._seat_link,
            "here": self._here,
            "point": self._point,
            "camera": self._camera,
        }
        wire.listen(self._connect, self._disconnect, self._receive)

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
            data |= {"waiting": True} if isinstance(refusal, Waiting) else {}
            raise ConnectionRefusedError(refusal.message, data) from None
        except Exception as error:
            if not isinstance(error, Unavailable):
                _log.exception("A table could not be opened")
            # A refusal would tell the browser that its key is bad, and it would stop trying.
            self._wire.drop(sid)

    def _disconnect(self, sid: str, _reason: object = None) -> None:
        if connection := self._connections.pop(sid, None):
            self._rooms.leave(connection)
            self._rooms.relay(connection, "gone", Tab(connection.tab))
            self._show(connection, PowerArea())

    def _receive(self, event: str, sid: str, data: Any) -> msgspec.Raw:
        try:
            return accepted(self._answer(event, sid, data))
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

    def _answer(self, event: str, sid: str, data: Any) -> Struct:
        connection = self._connections.get(sid)
        if connection is None:
            raise Refusal("link", "This connection is at no table.")
        if connection.unanswered >= limits.MAX_UNANSWERED or not connection.allowance.spend():
            raise Refusal("rate", "Too many messages at once. Slow down.")
        if event not in self._events:
            raise Refusal("malformed", f"The events are {', '.join(self._events)}.")
        connection.unanswered += 1
        try:
            return self._events[event](connection, _parse(data, ASKED[event][0]))
        finally:
            connection.unanswered -= 1

    def _command(self, connection: Connection, message: Message) -> Receipt:
        return connection.table.submit(connection.key, message)

    def _view(self, connection: Connection, _: object) -> WholeView:
        table = connection.table
        with table.lock:
            viewer = _admit(connection)[1]
            return WholeView(in_thread(views.whole, table.state, table.logs, viewer))

    def _invite(self, connection: Connection, _: object) -> Invitation:
        table, address = connection.table, self._services.address
        with table.lock:
            return in_thread(invitation, table, _admit(connection)[1], address, connection.own_url)

    def _seat_link(self, connection: Connection, whose: WhoseSeat) -> SeatLink:
        table, address = connection.table, self._services.address
        with table.lock:
            viewer = _admit(connection)[1]
            return in_thread(seat_link, table, viewer, whose, address, connection.own_url)

    def _plan(self, connection: Connection, sketch: Sketch) -> OwnPlan:
        table = connection.table
        with table.lock:
            table.change(connection.key, partial(queries.draw, sketch))
            state, viewer = _admit(connection)
            plan = drawn_plan(state, viewer.is_gm)
        assert plan
        return OwnPlan(plan)

    def _here(self, connection: Connection, newcomer: object) -> Standing:
        """Browsers tell one another who is online, so no process has to know them all."""
        state, viewer = _admit(connection)
        who = viewer.seat.id if viewer.seat else viewer.role
        self._rooms.relay(connection, "here", Presence(connection.tab, who, newcomer is True))
        return Standing(state.revision)

    def _point(self, connection: Connection, at: Pointer) -> Done:
        viewer = _admit(connection)[1]
        if viewer.role not in (Role.GM, Role.PLAYER):
            raise Refusal("forbidden", "Take a seat first.")
        name = viewer.seat.name if viewer.seat else "GM"
        self._rooms.relay(connection, "point", Ping(at.x, at.y, name))
        return Done()

    def _cast(self, connection: Connection, pointing: Pointing | None) -> Aimed:
        """Everyone sees where a power is aimed, until she puts it away with None."""
        state, viewer = _admit(connection)
        aimed, shown = Aimed(), PowerArea()
        if pointing:
            with connection.table.searching:
                common = connection.table.state
                aimed, shown = in_thread(queries.cast, state, viewer, pointing, common)
        self._show(connection, shown)
        return aimed

    def _show(self, connection: Connection, area: PowerArea) -> None:
        """Only a change is passed on, since it may be a secret that the GM is aiming at all."""
        if area != connection.shown:
            connection.shown = area
            self._rooms.relay(connection, "area", area)

    def _camera(self, connection: Connection, camera: Camera) -> Done:
        state, viewer = _admit(connection)
        if not viewer.is_gm:
            raise Refusal("forbidden", "Only the GM's view can be followed.")
        # On a secret turn, her view is on its hiding place.
        if not isinstance(prompt(state, gm=False), WaitPrompt):
            self._rooms.relay(connection, "camera", camera)
        return Done()


def _admit(connection: Connection) -> tuple[State, Viewer]:
    """For every message anew, since the key may have been taken back."""
    state = connection.table.refresh()
    viewer = state.roster.admit(connection.key)
    return state.for_seat(viewer.seat), viewer


def _query(ask: Callable[[State, Viewer, T], Struct], connection: Connection, data: T) -> Struct:
    with connection.table.searching:
        return in_thread(ask, *_admit(connection), data)


def _advise(connection: Connection, _: object) -> Struct:
    with connection.table.advising:
        return in_thread(advice, *_admit(connection), pool=planners())


def _look_back(
    ask: Callable[[Table, Viewer, T], Struct], connection: Connection, data: T
) -> Struct:
    with connection.table.searching:
        return in_thread(ask, connection.table, _admit(connection)[1], data)


def _figures(state: State, viewer: Viewer, figures: dict[str, Any]) -> DesignedThing:
    return DesignedThing(looks(from_figures(figures)))
