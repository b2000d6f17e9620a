"""What a viewer is sent: the whole table on arrival, and then a patch for each command."""

from collections.abc import Collection, Iterable
from itertools import compress
from operator import ne
from typing import TYPE_CHECKING

from msgspec import UNSET, Struct, UnsetType, defstruct
from msgspec.structs import asdict, astuple, fields, replace

from wideturn.library.samples import first_goal
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.objective import Ending, StopThem
from wideturn.rules.model.scene import Setting
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.chase import gaps
from wideturn.rules.turn.initiative import Turn
from wideturn.rules.turn.judging import ending_of
from wideturn.rules.turn.outstanding import as_won, outstanding
from wideturn.rules.turn.own_initiative import turn_to_roll_for
from wideturn.rules.turn.rounds import is_fresh
from wideturn.secrecy.known import Known
from wideturn.table.autopilot import is_playing_out, left_to_the_gm, unplayed
from wideturn.table.changes import Repaint, bare, differing
from wideturn.table.history import TypedDie
from wideturn.table.log.accounts import is_withheld, retold
from wideturn.table.log.lines import Cue, Line, Log
from wideturn.table.log.phrases import listed
from wideturn.table.log.sentences import verdict
from wideturn.table.seats import Role, Seat, Viewer
from wideturn.table.state import State
from wideturn.table.table import LOGS_KEPT, News
from wideturn.table.views.advice import Help, help_at_hand
from wideturn.table.views.circuit import CircuitView, circuit_view
from wideturn.table.views.lesson import LessonView, lesson_view
from wideturn.table.views.prompts import Prompt, WaitPrompt, prompt
from wideturn.table.views.things import ThingView, looks, thing_view, thing_views


class TurnView(Struct, frozen=True):
    key: str
    name: str
    initiative: float
    members: list[str]
    """Of a group, without the dying, but for one if none is left."""
    waiting: str | None
    usurper: str | None
    """The id of a foe at its helm, whose name and colours the turn has."""


class SeatView(Struct, frozen=True):
    id: str
    name: str
    real_dice: bool
    proposes: str | None
    """The name of her character that waits for the GM."""


class ClaimView(Struct, frozen=True):
    number: int
    seat: str


class History(Struct, frozen=True, omit_defaults=True):
    undo: bool
    redo: bool
    check: bool | None
    """Whether the check that can be overruled is a success, if there is one."""
    checked: str = ""
    """What that check was for, since others may have been rolled after it."""


class Result(Struct, frozen=True):
    text: str
    ending: Ending
    to_school: bool
    """Whether the driving school is the next thing to try."""
    toll: str = ""
    """A sentence on the heroes who are dead or dying."""


class Scenery(Struct, frozen=True, kw_only=True):
    """What a moment of the replay has too."""

    setting: Setting
    circuit: CircuitView | None
    round: int
    order: list[TurnView]
    turn: str | None
    """The key of the one under way."""


class Overview(Scenery, frozen=True, kw_only=True):
    """All of a view but its things and its log. A patch has those of these parts that differ."""

    name: str
    prompt: Prompt | None
    seats: list[SeatView]
    help: Help | None
    """What tactics can do for the turn under way."""
    gaps: dict[str, int]
    """The feet from each pursuer to its quarry."""
    outstanding: str
    """What the goal still lacks."""
    as_won: StopThem | None
    """For the GM: who is down, once that is every foe and she may call it a victory."""
    result: Result | None
    lesson: LessonView | None
    typed: TypedDie | None
    """The real dice that their player can still correct."""
    initiative_dice: tuple[str, ...]
    """The pieces whose players may still give a real d20 for initiative."""
    preparing: bool
    started: int
    """The revision at which this encounter began, where its replay opens."""
    playing_out: bool
    """The tactics are finishing a race at once."""
    history: History | UnsetType = UNSET
    real_dice: bool | UnsetType = UNSET
    code: str | UnsetType = UNSET
    removed: list[SeatView] | UnsetType = UNSET
    claims: list[ClaimView] | UnsetType = UNSET
    proposals: dict[str, ThingView] | UnsetType = UNSET
    secret: bool | UnsetType = UNSET
    self_play: bool | UnsetType = UNSET
    stalled: str | UnsetType = UNSET
    """Why the tactics have paused by themselves."""
    unplayed: list[str] | UnsetType = UNSET
    """The keys of the turns that neither a player nor a tactic takes."""
    by_hand: list[str] | UnsetType = UNSET
    """Who makes them so: a whole turn by its name, or else some of a group by theirs."""
    vacated: tuple[str, ...] | UnsetType = UNSET
    played: bool | UnsetType = UNSET
    """Whether anyone has, since Start."""


class View(Overview, frozen=True, kw_only=True):
    revision: int
    role: Role
    seat: str | None
    things: dict[str, ThingView]
    lines: list[Line]
    earlier: int | None
    """The revision before which the log has more lines."""


if TYPE_CHECKING:
    _AnyParts = Struct
else:
    _AnyParts = defstruct(
        "_AnyParts",
        [(one.name, one.type | UnsetType, UNSET) for one in fields(Overview)],
        kw_only=True,
    )


class ViewPatch(_AnyParts, kw_only=True):
    """Only what differs for this audience."""

    revision: int
    things: dict[str, ThingView | None]
    """One that it no longer sees is None."""
    lines: list[Line]
    cues: tuple[Cue, ...]
    ground: Repaint | UnsetType = UNSET
    """In place of the setting, when nothing else of it has changed."""
    undone: list[tuple[int, bool]] | UnsetType = UNSET
    """Revisions whose lines are now struck through, or no longer are."""
    retracted: list[str] | UnsetType = UNSET
    """Things whose earlier lines leave the log."""


def scenery(known: Known) -> Scenery:
    waiting = dict(known.clock.waiting)

    def listed(turn: Turn) -> TurnView:
        members = [member.id for member in turn.members]
        if len(members) > 1:
            members = [member.id for member in turn.members if member.hp >= 0] or members[:1]
        initiative, usurper = round(turn.initiative, 2), turn.usurper.id if turn.usurper else None
        return TurnView(turn.key, turn.title, initiative, members, waiting.get(turn.key), usurper)

    order, clock = [*map(listed, known.order)], known.clock
    return Scenery(
        setting=known.board.setting,
        circuit=circuit_view(known.board, clock.score),
        round=clock.round,
        order=order,
        turn=clock.turn,
    )


def _gaps(state: State, known: Known) -> dict[str, int]:
    """Anyone can see who is chasing whom, though not by which tactic."""
    seen = known.board.things
    chases = state.once("chases", lambda: gaps(state.board))
    return {pursuer: feet for pursuer, quarry, feet in chases if pursuer in seen and quarry in seen}


def _result(known: Known, clock: TurnState) -> Result | None:
    ending = ending_of(clock)
    if not (ending and clock.score and clock.is_over):
        return None
    return Result(verdict(ending), ending, clock.score.objective == first_goal(), _toll(known))


def _toll(known: Known) -> str:
    heroes = [one for one in known.board.every(Creature) if not one.npc and one.side]
    fates = (
        (fate, [one.title for one in heroes if one.state == fate]) for fate in ("dead", "dying")
    )
    return " ".join(
        f"{listed(names)} {'are' if names[1:] else 'is'} {fate}." for fate, names in fates if names
    )


def _overview(state: State, gm: bool, earlier: State | None = None) -> Overview:
    """An `earlier` state spares working out what depends only on things that are as they were."""

    def work_out() -> Overview:
        if earlier and _stands_still(earlier, state, gm):
            return _waiting(_overview(earlier, gm), state, gm)
        standing = _standing(state, state.known(gm))
        return _waiting(_with_gms_parts(standing, state) if gm else standing, state, gm)

    return state.once(("overview", gm), work_out)


def _stands_still(before: State, after: State, gm: bool) -> bool:
    return (
        before.roster is after.roster
        and before.game.clock == after.game.clock
        and before.board == after.board
        and before.known(gm).is_whole == after.known(gm).is_whole
    )


def _standing(state: State, known: Known) -> Overview:
    """What follows from the board, the turn and the roster alone. `_waiting` adds the rest."""
    lacking = outstanding(known.board, known.clock.score)
    return Overview(
        **asdict(scenery(known)),
        name=state.roster.name,
        seats=_seats(state.roster.seats),
        gaps=_gaps(state, known),
        outstanding=lacking,
        as_won=as_won(known.board, known.clock.score) if lacking and known.is_whole else None,
        result=_result(known, known.clock),
        lesson=lesson_view(known.clock.lesson),
        preparing=False,
        prompt=None,
        help=None,
        typed=None,
        initiative_dice=(),
        started=0,
        playing_out=False,
    )


def _with_gms_parts(standing: Overview, state: State) -> Overview:
    roster = state.roster
    waiting = unplayed(roster, state.board, state.known(gm=True).order)
    return replace(
        standing,
        real_dice=roster.gm_real_dice,
        stalled=roster.stalled,
        unplayed=[turn.key for turn in waiting],
        by_hand=[name for turn in waiting for name in _played_by_hand(state, turn)],
        vacated=roster.vacated,
        code=roster.code,
        removed=_seats(roster.removed),
        claims=[ClaimView(claim.number, claim.seat) for claim in roster.claims],
        proposals={seat.id: looks(seat.proposal) for seat in roster.seats if seat.proposal},
    )


def _played_by_hand(state: State, turn: Turn) -> list[str]:
    names = [one.title for one in left_to_the_gm(state.roster, state.board, turn)]
    return [turn.title] if len(names) == len(turn.members) else names


def _waiting(standing: Overview, state: State, gm: bool) -> Overview:
    """With what the table waits for, and what can be taken back."""
    marks, playing_out = state.marks, is_playing_out(state.game, state.roster)
    overview = replace(
        standing,
        # While a start waits for an answer, the game still has the clock that it began with.
        preparing=bool(state.game.clock.preparing and not state.game.pending),
        prompt=None if playing_out else prompt(state, gm),
        help=help_at_hand(state, gm),
        typed=marks.typed,
        initiative_dice=state.game.clock.rolled_for and _initiative_dice(state, gm),
        started=marks.started,
        playing_out=playing_out,
    )
    if not gm:
        return overview
    history = History(marks.undo is not None, marks.redo is not None, None)
    if decision := state.decision:
        # One who plays alone must not read the name of something hidden.
        what = decision.what if state.known(gm).is_whole else ""
        history = replace(history, check=decision.success, checked=what)
    return replace(
        overview,
        history=history,
        self_play=state.roster.self_play or playing_out,
        played=bool(state.game.pending) or not is_fresh(state.game.clock),
        secret=isinstance(prompt(state, gm=False), WaitPrompt),
    )


def _initiative_dice(state: State, gm: bool) -> tuple[str, ...]:
    known, under_way = state.known(gm), bool(state.game.pending)
    board, clock = known.board, known.clock
    return tuple(
        id
        for id in clock.rolled_for
        if id in board.things and (seat := state.roster.owner(board, board.things[id]))
        if seat.real_dice and turn_to_roll_for(board, clock, id, under_way)
    )


def _seats(seats: Iterable[Seat]) -> list[SeatView]:
    return [
        SeatView(seat.id, seat.name, seat.real_dice, seat.proposal.title if seat.proposal else None)
        for seat in seats
    ]


def whole(state: State, logs: Collection[tuple[int, Log]], viewer: Viewer) -> View:
    gm, state = viewer.is_gm, state.for_seat(viewer.seat)
    return View(
        **asdict(_overview(state, gm)),
        revision=state.revision,
        role=viewer.role,
        seat=viewer.seat.id if viewer.seat else None,
        things=thing_views(state.known(gm), state.roster),
        lines=retold(state, logs, gm, viewer.seat),
        earlier=earlier_than(logs),
    )


def earlier_than(logs: Collection[tuple[int, Log]]) -> int | None:
    return next(iter(logs))[0] if len(logs) >= LOGS_KEPT else None


def patch(news: News, gm: bool) -> ViewPatch:
    _, before, after, log = news
    old, new, account = _overview(before, gm), _overview(after, gm, before), log.for_viewer(gm)
    ground: Repaint | UnsetType = UNSET
    if new.setting != old.setting and bare(new.setting) == bare(old.setting):
        ground = Repaint.between(old.setting.ground, new.setting.ground)
        new = replace(new, setting=old.setting)
    if news.is_sketch:
        new = replace(new, prompt=old.prompt)
    was, now = before.known(gm), after.known(gm)
    things = {}
    # The names of portraits follow from the GM's key.
    rekeyed = before.roster.gm_key != after.roster.gm_key
    for id in _affected(was, now, rekeyed or before.roster.seats != after.roster.seats):
        view, old_self = thing_view(now, after.roster, id), was.board.things.get(id)
        moved = view and old_self and now.board.things[id].rect != old_self.rect
        if moved or view != thing_view(was, before.roster, id):
            things[id] = view
    toggled = () if before.ledger is after.ledger else before.ledger.undone ^ after.ledger.undone
    known_before = () if gm else filter(was.board.things.__contains__, things)
    parts = astuple(new)
    named = zip(Overview.__struct_fields__, parts, strict=True)
    return ViewPatch(
        **dict(compress(named, map(ne, astuple(old), parts))),
        revision=after.revision,
        things=things,
        lines=[replace(line, revision=after.revision) for line in account.lines],
        cues=account.cues,
        ground=ground,
        undone=[(one, one in after.ledger.undone) for one in sorted(toggled)] or UNSET,
        retracted=[id for id in known_before if is_withheld(after, id, before.revision)] or UNSET,
    )


def _affected(before: Known, after: Known, seats_changed: bool) -> Iterable[str]:
    old, new = before.board, after.board
    other_eyes = (before.is_whole, before.unseen) != (after.is_whole, after.unseen)
    if seats_changed or other_eyes or old.options != new.options:
        return old.things | new.things
    ids = dict.fromkeys(differing(old, new))
    if before.clock.sat_out != after.clock.sat_out:
        ids.update(dict.fromkeys((*before.clock.sat_out, *after.clock.sat_out)))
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
