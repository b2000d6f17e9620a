"""What a viewer is sent: the whole table on arrival, and then a patch for each command."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from wideturn.library.samples import first_goal
from wideturn.rules.model.clock import Clock
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.objective import Ending
from wideturn.rules.model.scene import Setting
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.chase import gaps
from wideturn.rules.turn.initiative import Turn
from wideturn.rules.turn.judging import ending_of
from wideturn.secrecy.known import Known
from wideturn.table.changes import Repaint, bare, differing
from wideturn.table.log.accounts import is_withheld, retold
from wideturn.table.log.lines import Cue, Line, Log
from wideturn.table.log.sentences import verdict
from wideturn.table.seats import Role, Seat, Viewer
from wideturn.table.state import State
from wideturn.table.table import LOGS_KEPT, News
from wideturn.table.views.advice import Help, help_at_hand
from wideturn.table.views.lesson import LessonView, lesson_view
from wideturn.table.views.prompts import Prompt, WaitPrompt, prompt
from wideturn.table.views.things import ThingView, looks, thing_view, thing_views


class TurnView(Struct, frozen=True):
    key: str
    name: str
    initiative: float
    members: list[str]
    waiting: str | None


class SeatView(Struct, frozen=True):
    id: str
    name: str
    real_dice: bool
    proposes: str | None
    """The name of her character that waits for the GM."""


class ClaimView(Struct, frozen=True):
    number: int
    seat: str


class History(Struct, frozen=True):
    undo: bool
    redo: bool
    check: bool | None
    """Whether the check that can be overruled is a success, if there is one."""


class Result(Struct, frozen=True):
    text: str
    ending: Ending
    to_school: bool
    """Whether the driving school is the next thing to try."""


class Scenery(Struct, frozen=True, kw_only=True):
    revision: int
    setting: Setting
    round: int
    order: list[TurnView]
    turn: str | None
    """The key of the one under way."""
    things: dict[str, ThingView]
    lines: list[Line]


class View(Scenery, frozen=True, kw_only=True):
    role: Role
    seat: str | None
    name: str
    prompt: Prompt | None
    seats: list[SeatView]
    help: Help | None
    """What tactics can do for the turn under way."""
    gaps: dict[str, int]
    """The feet from each pursuer to its quarry."""
    result: Result | None
    lesson: LessonView | None
    earlier: int | None
    """The revision before which the log has more lines."""
    history: History | UnsetType = UNSET
    real_dice: bool | UnsetType = UNSET
    code: str | UnsetType = UNSET
    removed: list[SeatView] | UnsetType = UNSET
    claims: list[ClaimView] | UnsetType = UNSET
    proposals: dict[str, ThingView] | UnsetType = UNSET
    secret: bool | UnsetType = UNSET
    self_play: bool | UnsetType = UNSET


class ViewPatch(Struct, frozen=True, kw_only=True):
    """Only what differs for this audience."""

    revision: int
    things: dict[str, ThingView | None]
    """One that it no longer sees is None."""
    lines: list[Line]
    cues: tuple[Cue, ...]
    setting: Setting | UnsetType = UNSET
    ground: Repaint | UnsetType = UNSET
    """In place of the setting, when nothing else of it has changed."""
    round: int | UnsetType = UNSET
    order: list[TurnView] | UnsetType = UNSET
    turn: str | UnsetType | None = UNSET
    name: str | UnsetType = UNSET
    prompt: Prompt | UnsetType | None = UNSET
    seats: list[SeatView] | UnsetType = UNSET
    help: Help | UnsetType | None = UNSET
    gaps: dict[str, int] | UnsetType = UNSET
    result: Result | UnsetType | None = UNSET
    lesson: LessonView | UnsetType | None = UNSET
    history: History | UnsetType = UNSET
    real_dice: bool | UnsetType = UNSET
    code: str | UnsetType = UNSET
    removed: list[SeatView] | UnsetType = UNSET
    claims: list[ClaimView] | UnsetType = UNSET
    proposals: dict[str, ThingView] | UnsetType = UNSET
    secret: bool | UnsetType = UNSET
    self_play: bool | UnsetType = UNSET
    undone: list[tuple[int, bool]] | UnsetType = UNSET
    """Revisions whose lines are now struck through, or no longer are."""
    retracted: list[str] | UnsetType = UNSET
    """Things whose earlier lines leave the log."""


def scenery(known: Known) -> dict[str, Any]:
    waiting = dict(known.clock.waiting)

    def listed(turn: Turn) -> TurnView:
        members = [member.id for member in turn.members]
        return TurnView(
            turn.key, turn.title, round(turn.initiative, 2), members, waiting.get(turn.key)
        )

    return {
        "setting": known.board.setting,
        "round": known.clock.round,
        "order": [*map(listed, known.order)],
        "turn": known.clock.turn,
    }


def _gaps(state: State, known: Known) -> dict[str, int]:
    """Anyone can see who is chasing whom, though not by which tactic."""
    seen = known.board.things
    chases = state.once("chases", lambda: gaps(state.board))
    return {pursuer: feet for pursuer, quarry, feet in chases if pursuer in seen and quarry in seen}


def _result(clock: Clock) -> Result | None:
    ending = ending_of(clock)
    if not (ending and clock.score and clock.is_over):
        return None
    return Result(verdict(ending), ending, clock.score.objective == first_goal())


def _parts(state: State, gm: bool) -> dict[str, Any]:
    """All of a view but its things and its log."""
    return state.once(("parts", gm), lambda: _for_all(state, gm) | (_for_gm(state) if gm else {}))


def _for_all(state: State, gm: bool) -> dict[str, Any]:
    known = state.known(gm)
    return scenery(known) | {
        "name": state.roster.name,
        "prompt": prompt(state, gm),
        "seats": _seats(state.roster.seats),
        "help": help_at_hand(state, gm),
        "gaps": _gaps(state, known),
        "result": _result(known.clock),
        "lesson": lesson_view(known.clock.lesson),
    }


def _for_gm(state: State) -> dict[str, Any]:
    roster, marks = state.roster, state.marks
    check = state.decision.success if state.decision else None
    return {
        "history": History(marks.undo is not None, marks.redo is not None, check),
        "real_dice": roster.gm_real_dice,
        "self_play": roster.self_play,
        "code": roster.code,
        "removed": _seats(roster.removed),
        "claims": [ClaimView(claim.number, claim.seat) for claim in roster.claims],
        "proposals": {seat.id: looks(seat.proposal) for seat in roster.seats if seat.proposal},
        "secret": isinstance(prompt(state, gm=False), WaitPrompt),
    }


def _seats(seats: Iterable[Seat]) -> list[SeatView]:
    return [
        SeatView(seat.id, seat.name, seat.real_dice, seat.proposal.title if seat.proposal else None)
        for seat in seats
    ]


def whole(state: State, logs: Collection[tuple[int, Log]], viewer: Viewer) -> View:
    gm = viewer.is_gm
    return View(
        **_parts(state, gm),
        revision=state.revision,
        role=viewer.role,
        seat=viewer.seat.id if viewer.seat else None,
        things=thing_views(state.known(gm), state.roster),
        lines=retold(state, logs, gm),
        earlier=earlier_than(logs),
    )


def earlier_than(logs: Collection[tuple[int, Log]]) -> int | None:
    return next(iter(logs))[0] if len(logs) >= LOGS_KEPT else None


def patch(news: News, gm: bool) -> ViewPatch:
    _, before, after, log = news
    old, account = _parts(before, gm), log.for_viewer(gm)
    parts = {name: part for name, part in _parts(after, gm).items() if part != old[name]}
    if "setting" in parts and bare(parts["setting"]) == bare(old["setting"]):
        parts["ground"] = Repaint.between(old["setting"].ground, parts.pop("setting").ground)
    if news.is_sketch:
        parts.pop("prompt", None)
    if before.ledger is not after.ledger:
        toggled = sorted(before.ledger.undone ^ after.ledger.undone)
        parts["undone"] = [(one, one in after.ledger.undone) for one in toggled] or UNSET
    was, now = before.known(gm), after.known(gm)
    things = {}
    for id in _affected(was, now, before.roster.seats != after.roster.seats):
        new, old_self = thing_view(now, after.roster, id), was.board.things.get(id)
        moved = new and old_self and new.rect != old_self.rect
        if moved or new != thing_view(was, before.roster, id):
            things[id] = new
    if not gm:
        gone = [
            id
            for id in things
            if id in was.board.things and is_withheld(after, id, before.revision)
        ]
        parts["retracted"] = gone or UNSET
    lines = [replace(line, revision=after.revision) for line in account.lines]
    return ViewPatch(
        **parts, revision=after.revision, things=things, lines=lines, cues=account.cues
    )


def _affected(before: Known, after: Known, seats_changed: bool) -> Iterable[str]:
    old, new = before.board, after.board
    if seats_changed or old.options != new.options:
        return old.things | new.things
    ids = dict.fromkeys(differing(old, new))
    # A vehicle's view draws on its driver, and a rider's on her vehicle.
    for id in list(ids):
        was, now = old.things.get(id), new.things.get(id)
        for thing in (was, now):
            if isinstance(thing, Creature) and thing.aboard:
                ids[thing.aboard] = None
            if isinstance(thing, Creature) and thing.mount:
                ids[thing.mount] = None
        if isinstance(now, Creature) and (rider := new.rider_of(now)):
            ids[rider.id] = None
        if (
            isinstance(was, Vehicle)
            and isinstance(now, Vehicle)
            and (was.hidden, was.driver) != (now.hidden, now.driver)
        ):
            ids.update(dict.fromkeys(rider.id for rider in new.load(now)))
    return ids
