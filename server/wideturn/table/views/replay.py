"""The past of a table. Players get only moments of play, and nothing that is a secret today."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Record
from wideturn.rules.model.scene import Setting
from wideturn.secrecy.known import Known, known_to_players
from wideturn.table.history import Bookmarks
from wideturn.table.log.accounts import is_withheld, retold
from wideturn.table.log.lines import Cue, Line, Log
from wideturn.table.seats import Viewer
from wideturn.table.state import State
from wideturn.table.table import LOGS_KEPT, Table, load
from wideturn.table.views.things import ThingView, thing_views
from wideturn.table.views.view import Scenery, earlier_than, scenery

Revision = Annotated[int, Meta(ge=0, lt=2**31)]

_PAGES_AT_ONCE = 50


class Moment(Record, frozen=True):
    revision: Revision


class Frame(Scenery, frozen=True, kw_only=True):
    revision: int
    things: dict[str, ThingView]
    lines: list[Line]
    cues: tuple[Cue, ...]
    earlier: int | None
    later: int | None
    """The moments next to this one."""


class Replay(Struct, frozen=True):
    frame: Frame


class EarlierLines(Struct, frozen=True):
    lines: list[Line]
    earlier: int | None


class _Head(Struct):
    """As much of an entry as tells what sort it is."""

    marks: Bookmarks
    turn: int | None = None
    reverting: bool = False


def earlier_lines(table: Table, viewer: Viewer, moment: Moment) -> EarlierLines:
    logs = table.read_logs(LOGS_KEPT, moment.revision - 1)
    return EarlierLines(retold(table.state, logs, viewer.is_gm, viewer.seat), earlier_than(logs))


def replay(table: Table, viewer: Viewer, moment: Moment) -> Replay:
    now, gm = table.state, viewer.is_gm
    wanted = min(moment.revision, now.revision)
    started = now.marks.started if now.marks.started <= wanted else 0
    back = [*islice(_moments(table, now, gm, range(wanted, started, -1)), 2)]
    ahead = next(_moments(table, now, gm, range(wanted + 1, now.revision + 1)), None)
    revision = wanted
    if not gm and wanted < now.revision:
        revision = back[0] if back else _start(ahead, now)
    earlier = next((one for one in back if one < revision), None)
    if back and earlier is None:
        earlier = started if gm else _start(revision, now)
    later = ahead or (now.revision if revision < now.revision else None)

    then = load(table.store, table.id, revision)
    known = then.known(gm=True) if gm else _as_seen(then, now)
    log = table.log_at(revision) if gm or revision in back else Log()
    seen = (cue for cue in log.for_viewer(gm).cues if gm or cue.id in known.board.things)
    return Replay(
        Frame(
            **asdict(scenery(known)),
            revision=revision,
            things=thing_views(known, then.roster),
            lines=retold(now, [(revision, log)], gm),
            cues=tuple(seen),
            earlier=earlier,
            later=later,
        )
    )


def _start(first_play: int | None, now: State) -> int:
    return first_play - 1 if first_play else now.revision


def _moments(table: Table, now: State, gm: bool, revisions: range) -> Iterator[int]:
    """For the GM every change to the game, and for the rest the plays that still stand."""
    for at in range(0, len(revisions), _PAGES_AT_ONCE):
        some = revisions[at : at + _PAGES_AT_ONCE]
        for page in table.store.pages(table.id, min(some), max(some))[:: some.step]:
            head = msgspec.json.decode(page.entry, type=_Head)
            stands = not (head.turn is None or head.reverting or page.revision in now.ledger.undone)
            if head.marks.played == page.revision and (gm or stands):
                yield page.revision


def _as_seen(then: State, now: State) -> Known:
    """By today's names and goal, and with no figures."""
    board = then.board.copy()
    for id, thing in then.board.things.items():
        today = now.board.things.get(id)
        if is_withheld(now, id, now.revision if today else then.revision):
            board.put(replace(thing, hidden=True))
        elif isinstance(today, Creature) and isinstance(thing, Creature):
            board.put(replace(thing, name=today.name, group=today.group))
        elif today:
            board.put(replace(thing, name=today.name))
    # The GM may have changed the goal because it gave something away.
    new = now.known(gm=False).board.setting if then.revision >= now.marks.started else Setting()
    options = replace(board.options, open_figures=False)
    board.setting = replace(
        board.setting, options=options, goal=new.goal, objective=new.objective, race=new.race
    )
    return known_to_players(board, then.game.clock, frozenset())
