"""What each audience is told of a command, at the time and later on."""

from collections.abc import Iterable

from msgspec.structs import replace

from wideturn.rules.engine.events import Acted, Attacked, Hurt, Met, Slid, Told, Tried
from wideturn.secrecy.witness import Witness
from wideturn.table.log.cues import cues
from wideturn.table.log.lines import Account, Line, Log
from wideturn.table.log.narration import Narrator
from wideturn.table.seats import Seat
from wideturn.table.state import State

Logs = Iterable[tuple[int, Log]]
"""With their revisions, oldest first."""


def log_of(before: State, after: State, events: list[Told], typed: bool, passing: bool) -> Log:
    """`typed` says that the first roll among the events came from real dice."""
    if not events:
        return Log()
    typed_roll = next(filter(_has_a_roll, events), None) if typed else None

    def account(gm: bool, seat: Seat | None = None) -> Account:
        known = after.for_seat(seat).known(gm)
        witness = Witness(before.for_seat(seat).known(gm), known)
        # An undo of what players never knew of is not for them to hear.
        if passing and not (gm or before.marks.asked != after.marks.asked or witness.saw_a_change):
            return Account()
        seen = list(witness.saw(events))
        narrator = Narrator(known.board, witness.title, typed_roll and _as_seen(typed_roll, seen))
        return Account(tuple(narrator.lines(seen)), tuple(cues(known.board, seen)))

    own = {seat.id: account(False, seat) for seat in seats_apart(before, after)}
    return Log(account(gm=True), account(gm=False), passing, own)


def seats_apart(*states: State) -> list[Seat]:
    """Those that see more than the other players do, in any of these."""
    apart = {id for state in states for id in state.seats_apart}
    return [seat for seat in states[-1].roster.seats if seat.id in apart]


def _as_seen(event: Told, seen: list[Told]) -> Told | None:
    alike = (one for one in seen if type(one) is type(event) and one.subject == event.subject)
    return next(alike, None)


def _has_a_roll(event: Told) -> bool:
    match event:
        case Acted() | Met() | Tried() | Attacked():
            return event.rolled is not None and event.rolled.how == "d20"
        case Hurt():
            return event.dice is not None
    return isinstance(event, Slid)


def is_withheld(now: State, id: str, revision: int) -> bool:
    """Whether players may no longer hear of a thing as it was then."""
    hidden = id in now.board.things and id not in now.known(gm=False).board.things
    return hidden or revision < now.ledger.withheld.get(id, 0)


def retold(now: State, logs: Logs, gm: bool, seat: Seat | None = None) -> list[Line]:
    """The GM reads it all. Players read what still stands, and is still in the open."""
    lines, now = [], now.for_seat(seat)
    for revision, log in logs:
        undone = revision in now.ledger.undone
        if gm or not (undone or log.passing):
            lines += [
                replace(line, revision=revision, undone=undone)
                for line in log.for_viewer(gm, seat.id if seat else None).lines
                if gm or not any(is_withheld(now, id, revision) for id in line.about)
            ]
    return lines
