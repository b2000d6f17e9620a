"""What each audience is told of some events: the log's lines and the animation's cues."""

from collections.abc import Callable, Iterator

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import (
    Acted,
    Event,
    Hurt,
    Maneuver,
    Met,
    Shifted,
    Slid,
    Stepped,
    Stopped,
    Swept,
    Tried,
)
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import TURNS
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.log.lines import Account, Cue, Log
from wideturn.table.log.narration import Narrator
from wideturn.table.seats import Roster


def tell(roster: Roster, before: Board, after: Board, events: list[Event], typed: bool) -> Log:
    """`typed` says that the first roll among the events came from real dice."""
    typed_roll = next(filter(_has_a_roll, events), None) if typed else None

    def hidden(id: str) -> bool:
        return after.hides(after.things[id]) or before.hides(before.things[id])

    def known(id: str) -> bool:
        return roster.shows_figures(before, before.things[id])

    def telling(events: list[Event], narrator: Narrator) -> Account:
        cues = (cue for event in events if (cue := _cue(after, event)))
        return Account(tuple(narrator.lines(events)), tuple(cues))

    seen = list(_in_the_open(events, hidden))
    everything = Narrator(after, lambda _: True, typed_roll)
    return Log(
        telling(events, everything), telling(seen, Narrator(after, known, typed_roll, hidden))
    )


def _in_the_open(events: list[Event], hidden: Callable[[str], bool]) -> Iterator[Event]:
    """What a hidden thing does to others is told, unless it leaves no mark."""
    unseen = False
    for event in events:
        if isinstance(event, Met):
            unseen = hidden(event.subject) or hidden(event.target)
        elif isinstance(event, Hurt) and hidden(event.subject):
            unseen = True
        traceless = isinstance(event, Met) or (isinstance(event, Hurt) and not event.amount)
        if not (hidden(event.subject) or (unseen and traceless)):
            yield event


def _has_a_roll(event: Event) -> bool:
    match event:
        case Acted() | Met() | Tried():
            return event.rolled is not None and event.rolled.how == "d20"
        case Hurt():
            return event.dice is not None
    return isinstance(event, Slid)


def _cue(board: Board, event: Event) -> Cue | None:
    id = event.subject
    match event:
        case Acted(rolled=rolled) if rolled:
            return {
                "cue": "dice",
                "id": id,
                "die": rolled.die,
                "total": rolled.total,
                "dc": rolled.check.dc,
                "success": event.success,
            }
        case Stepped():
            return {
                "cue": "turn" if event.step in TURNS else "slide" if event.slide else "step",
                "id": id,
                "rect": board.get(Vehicle, id).rig.rect(event.pose),
                "facing": event.pose.facing,
            }
        case Swept():
            return {"cue": "area", "id": id, "rect": event.area}
        case Shifted():
            facing = {"facing": event.pose.facing} if event.pose else {}
            thrown = event.rule is Rule.SUDDEN_STOP
            return {"cue": "throw" if thrown else "shift", "id": id, "rect": event.rect, **facing}
        case Hurt(puller=None):
            return {"cue": "hurt", "id": id, "text": f"−{event.amount}" if event.amount else "0"}
        case Met(maneuver=Maneuver.AVOIDED):
            return {"cue": "say", "id": event.target, "text": "Steps aside"}
        case Met(rolled=rolled) if rolled and not rolled.success:
            return {"cue": "say", "id": event.target, "text": "Miss"}
        case Stopped():
            return {"cue": "hurt", "id": id, "text": "Sudden stop!"}
    return None
