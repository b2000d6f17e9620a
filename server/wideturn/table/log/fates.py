"""To whom an event happens, as against who does it."""

from functools import cache

from wideturn.rules.engine import happenings
from wideturn.rules.engine.events import (
    Attacked,
    Attempt,
    Between,
    Hurt,
    Met,
    Shift,
    Shifted,
    Stepped,
    Stopped,
    Told,
    Tried,
)
from wideturn.rules.engine.sea_events import CaughtFire, Hooked, MadeFast, Taken

_SUFFERED = (
    *(Hurt, Stopped, happenings.Retyped, happenings.GainedTemporary, happenings.Caught),
    *(happenings.Affected, happenings.Relieved, happenings.ChangedCondition, happenings.LostTurn),
    *(happenings.FellProne, happenings.Unseated, happenings.HeldFast, happenings.Freed),
    *(happenings.ChangedState, happenings.PartChangedState, happenings.Overturned),
    *(happenings.Sinking, happenings.Sank, happenings.BeganToFall, happenings.Dropped),
    *(happenings.LostDriver, happenings.TeamFell, happenings.TeamLost, happenings.RanAground),
    *(CaughtFire, Taken),
)
_SAVES = (Attempt.FORTITUDE, Attempt.REFLEX, Attempt.WILL, Attempt.STABILISE)


@cache
def _is_suffered(kind: type) -> bool:
    return issubclass(kind, _SUFFERED)


def befalls(event: Told) -> str | None:
    """The id of that thing, if there is one."""
    match event:
        case Stepped():  # Most events are.
            return None
        case Attacked() | Met() | Between():
            return event.target
        case Tried():
            return event.subject if event.attempt in _SAVES else event.other or event.about
        case happenings.TookReins():
            return event.vehicle
        case happenings.Boarded():
            return event.deck
        case Shifted(how=Shift.PUSHED | Shift.THROWN | Shift.SHOVED):
            return event.subject
    return event.subject if _is_suffered(type(event)) else None


def is_grave_for(event: Told) -> tuple[str | None, ...]:
    """The ids of those whose whole side must hear of it."""
    match event:
        case happenings.ChangedState(state="dying" | "dead"):
            return (event.subject,)
        case Hooked() | MadeFast():
            return event.subject, event.target
        case Tried(attempt=Attempt.GRAPPLE, success=True):
            return event.subject, event.other
    return ()
