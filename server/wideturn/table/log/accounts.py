"""What each audience is told of a command, at the time and later on."""

from __future__ import annotations  # Or inner functions work theirs out at every command.

from collections.abc import Iterable

from msgspec.structs import replace

from wideturn.rules.engine.events import (
    Attacked,
    Told,
)
from wideturn.secrecy.witness import Witness
from wideturn.table.log.cues import cues
from wideturn.table.log.lines import Account, Line, Log
from wideturn.table.log.narration import Narrator
from wideturn.table.seats import Seat
from wideturn.table.state import State

Logs = Iterable[tuple[int, Log]]
"""With their revisions, oldest first."""


def log_of(
    before: State, after: State, events: list[Told], typed: list[Told], passing: bool
) -> Log:
    """The rolls of the `typed` events came from real dice."""
    if not events:
        return Log()

    def witness(gm: bool, seat: Seat | None = None) -> Witness:
        return Witness(before.for_seat(seat).known(gm), after.for_seat(seat).known(gm))

    def account(of: Witness, seen: list[Told], gm: bool = False) -> Account:
        narrator = Narrator(of.board, of.title, [*of.saw(typed)] if typed else (), gm)
        return Account(tuple(narrator.lines(seen)), tuple(cues(of.board, seen)))

    def seen_by(player: Witness) -> list[Told]:
        # An undo of what players never knew of is not for them to hear.
        unheard = passing and before.marks.asked == after.marks.asked and not player.saw_a_change
        return [] if unheard else [*player.saw(events)]

    apart = {seat.id: witness(False, seat) for seat in seats_apart(before, after)}
    own = {id: account(player, seen_by(player)) for id, player in apart.items()}
    seen = seen_by(everyone := witness(False))
    public = account(everyone, seen)
    # The GM can be given the players' account, and never the other way round.
    follows_up = any(isinstance(one, Attacked) and one.plus for one in events)
    if seen == events and everyone.sees_everything and not follows_up:
        return Log(public, public, passing, own)
    return Log(account(witness(True), events, follows_up), public, passing, own)


def seats_apart(*states: State) -> list[Seat]:
    """Those that see more than the other players do, in any of these."""
    apart = [id for state in states for id in state.seats_apart]
    return [seat for seat in states[-1].roster.seats if seat.id in apart] if apart else []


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
