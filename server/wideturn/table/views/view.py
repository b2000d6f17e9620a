"""What each viewer is sent. Things and their figures are filtered here; prompts, plans and
log lines are made for each audience in `prompts`, `planning` and `telling`.
"""

from collections.abc import Iterable
from typing import Any

import msgspec

from wideturn.rules.driving.checks import defences
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.commands.seating import is_free
from wideturn.table.game import differing
from wideturn.table.log.lines import Account, Log
from wideturn.table.seats import Viewer
from wideturn.table.state import State
from wideturn.table.table import News
from wideturn.table.turns import Turn
from wideturn.table.views.prompts import prompt

View = dict[str, Any]

_IN_PLAIN_SIGHT = {
    *("type", "id", "name", "kind", "colour", "size", "conditions", "x", "y", "altitude"),
    *("facing", "width", "length", "team_length", "propulsion", "travels", "speed", "ram"),
    *("driver", "aboard", "sinks_in", "laps", "height", "solid", "rises"),
    *("from", "to", "door", "open"),
}
"""The fields that players see of anything; the rest are its figures."""


def looks(thing: Thing) -> View:
    """All its fields, and what is needed to draw it."""
    view: View = msgspec.to_builtins(thing)
    view.update(name=thing.title, rect=thing.rect, state=thing.state)
    if isinstance(thing, Vehicle):
        view.update(
            size=thing.size,
            pullers=[{"kind": puller.kind, "down": puller.down} for puller in thing.pullers],
            adrift=["sinking"] * thing.sinking + ["falling"] * thing.falling,
        )
    return view


def thing_view(state: State, id: str, gm: bool) -> View | None:
    board, roster = state.board, state.roster
    thing = board.things.get(id)
    if thing is None or (board.hides(thing) and not gm):
        return None
    view = looks(thing)
    if not gm:
        if roster.shows_figures(board, thing):
            del view["note"]
        else:
            private = set(thing.__struct_encode_fields__) - _IN_PLAIN_SIGHT
            view = {name: value for name, value in view.items() if name not in private}
        if isinstance(thing, Vehicle) and thing.driver and board.things[thing.driver].hidden:
            view["driver"] = None
    if isinstance(thing, Vehicle) and "hp" in view:
        mode = thing.mode
        view.update(
            defences=defences(board, thing)._asdict(),
            top_speed=thing.top_speed,
            thrust=thing.thrust,
            mode=mode.name if mode else None,
        )
    if isinstance(thing, Vehicle | Creature):
        owner = roster.owner(board, thing)
        view.update(seat=owner.id if owner else None, free=is_free(roster, board, thing))
    return view


def _things(state: State, gm: bool) -> dict[str, View]:
    return {id: view for id in state.board.things if (view := thing_view(state, id, gm))}


def _turn_view(state: State, turn: Turn, gm: bool) -> View | None:
    board, clock = state.game.board, state.game.clock
    members = [member for member in turn.members if gm or not board.hides(member)]
    if not members:
        return None
    return {
        "key": turn.key,
        "name": turn.title if gm or len(members) > 1 else members[0].title,
        "initiative": round(turn.initiative),
        "members": [member.id for member in members],
        "current": turn.key == clock.turn,
        "waiting": dict(clock.waiting).get(turn.key),
    }


def _scenery(state: State, gm: bool) -> View:
    return {
        "setting": state.board.setting,
        "round": state.game.clock.round,
        "order": [view for turn in state.order if (view := _turn_view(state, turn, gm))],
    }


def parts(state: State, gm: bool) -> View:
    """All of a view but its things and its log."""
    if gm not in state.views:
        roster, marks = state.roster, state.marks
        view = _scenery(state, gm) | {
            "name": roster.name,
            "prompt": prompt(state, gm),
            "seats": [
                {"id": seat.id, "name": seat.name, "real_dice": seat.real_dice}
                for seat in roster.seats
            ],
        }
        if gm:
            view["history"] = {"undo": marks.undo is not None, "redo": marks.redo is not None}
            view["real_dice"] = roster.gm_real_dice
            view["code"] = roster.code
            view["removed"] = [{"id": seat.id, "name": seat.name} for seat in roster.removed]
        state.views[gm] = view
    return state.views[gm]


def _unless_hidden(board: Board, telling: Account) -> Account:
    """What was told in the open is withheld once the GM has hidden the thing."""

    def hidden(id: str) -> bool:
        return id in board.things and board.hides(board.things[id])

    return Account(
        tuple(line for line in telling.lines if not any(map(hidden, line.about))),
        tuple(cue for cue in telling.cues if not hidden(cue["id"])),
    )


def _retold(state: State, log: Log, gm: bool) -> Account:
    return log.gm if gm else _unless_hidden(state.board, log.public)


def whole(state: State, logs: Iterable[Log], viewer: Viewer) -> View:
    gm = viewer.is_gm
    return parts(state, gm) | {
        "revision": state.revision,
        "role": viewer.role,
        "seat": viewer.seat.id if viewer.seat else None,
        "things": _things(state, gm),
        "lines": [line for log in logs for line in _retold(state, log, gm).lines],
    }


def patch(news: News, gm: bool) -> View:
    """Only what differs for this audience. A thing that it no longer sees is None."""
    _, before, after, log = news
    old, telling = parts(before, gm), log.for_viewer(gm)
    view = {name: part for name, part in parts(after, gm).items() if part != old[name]}
    things = {
        id: new
        for id in _affected(before, after)
        if (new := thing_view(after, id, gm)) != thing_view(before, id, gm)
    }
    return view | {
        "revision": after.revision,
        "things": things,
        "lines": telling.lines,
        "cues": telling.cues,
    }


def _affected(before: State, after: State) -> Iterable[str]:
    old, new = before.board, after.board
    if before.roster.seats != after.roster.seats or old.options != new.options:
        return old.things | new.things
    ids = dict.fromkeys(differing(old, new))
    # A vehicle's view draws on its driver, and a rider's on her vehicle.
    for id in list(ids):
        was, now = old.things.get(id), new.things.get(id)
        for thing in (was, now):
            if isinstance(thing, Creature) and thing.aboard:
                ids[thing.aboard] = None
        if (
            isinstance(was, Vehicle)
            and isinstance(now, Vehicle)
            and (was.hidden, was.driver) != (now.hidden, now.driver)
        ):
            ids.update(dict.fromkeys(rider.id for rider in new.aboard(now)))
    return ids


def frame(then: State, log: Log, now: State, gm: bool) -> View:
    """One moment of the replay. Players see what was open then, unless it is hidden now."""
    if not gm:
        board = then.board.copy()
        for id, thing in then.board.things.items():
            today = now.board.things.get(id)
            # What has been removed is shown only where players were there to see it.
            if now.board.hides(today) if today else not then.roster.seats:
                board.put(msgspec.structs.replace(thing, hidden=True))
        options = msgspec.structs.replace(
            board.options, open_figures=now.board.options.open_figures
        )
        board.setting = msgspec.structs.replace(board.setting, options=options)
        then = State(then.revision, then.game._replace(board=board, pending=None), now.roster)
    telling = _retold(then, log, gm)
    return _scenery(then, gm) | {
        "revision": then.revision,
        "things": _things(then, gm),
        "lines": telling.lines,
        "cues": telling.cues,
    }
