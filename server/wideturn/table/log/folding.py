"""Which events share a line of the log: each goes with the one that caused it."""

from wideturn.rules.engine.events import Met, Stepped, Stopped, Swept, Told, Tried
from wideturn.rules.engine.happenings import Caught, Unseated, UsedPower
from wideturn.rules.engine.sea_events import CaughtFire, CrewKeptBusy, Taken


def opener_of(event: Told) -> Told:
    """The first event of its line. A hazard that is entered, a fire that breaks out, a boarded
    crew, a prize and the rider of a fallen mount each have their own, and so has a sudden stop,
    unless it is that of a contact's target.
    """
    entered = isinstance(event, Caught) and not isinstance(event.cause, UsedPower)
    thrown = isinstance(event, Unseated) and event.mount
    if (
        event.cause is None
        or entered
        or thrown
        or isinstance(event, CaughtFire | CrewKeptBusy | Taken)
    ):
        return event
    opener = opener_of(event.cause)
    rammed = isinstance(opener, Met) and opener.target == event.subject
    return event if isinstance(event, Stopped) and not rammed else opener


def groups(events: list[Told]) -> list[list[Told]]:
    """A vehicle's steps share a line too, as do its repeated contacts with one target, and the
    checks of fallen foes.
    """
    found: dict[object, list[Told]] = {}
    for event in events:
        key: object = id(opener := opener_of(event))
        if isinstance(opener, Stepped | Swept):
            key = opener.subject
        elif isinstance(opener, Met):
            key = opener.subject, opener.target, opener.maneuver
        elif isinstance(opener, Tried) and opener.aside:
            key = opener.attempt
        found.setdefault(key, []).append(event)
    return list(found.values())
