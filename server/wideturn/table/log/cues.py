"""The engine's events as beats of the animation."""

from collections.abc import Iterable, Iterator
from typing import Literal

from wideturn.rules.engine.dice import Rolled
from wideturn.rules.engine.events import (
    Acted,
    Attacked,
    Attempt,
    Hurt,
    Maneuver,
    Met,
    Shift,
    Shifted,
    Stepped,
    Stopped,
    Swept,
    Told,
    Tried,
)
from wideturn.rules.engine.happenings import (
    Affected,
    Appeared,
    BeganFullAttack,
    Fired,
    Retyped,
    Spread,
    UsedPower,
)
from wideturn.rules.engine.sea_events import CaughtFire, Taken
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import TURNS
from wideturn.rules.model.terms import total
from wideturn.table.log.lines import Cue, Signed


def cues(board: Board, events: Iterable[Told]) -> Iterator[Cue]:
    events = list(events)
    for event in events:
        if type(event) is Stepped:  # Most are.
            way: Literal["turn", "slide", "step"] = (
                "turn" if event.step in TURNS else "slide" if event.slide else "step"
            )
            yield Cue(way, event.subject, event.rect, event.pose.facing)
            continue
        # A player may be at her card at any time, and must not hold up whoever has the turn.
        if isinstance(event, Hurt | Affected) and isinstance(event.cause, Signed):
            continue
        if isinstance(event, Spread):
            yield _blast(board, event, events)
        if isinstance(event.cause, UsedPower) and not isinstance(event, Hurt):
            # Its victims' rolls and effects come by the dozen.
            if isinstance(event, Attacked) and not event.hit:
                yield Cue("say", event.target, text="Miss")
            if not (isinstance(event, Tried) and event.attempt is Attempt.CONCENTRATE):
                continue
        if isinstance(event, Attacked) and isinstance(event.cause, Fired):
            continue
        if isinstance(event, Attacked) and isinstance(event.cause, BeganFullAttack):
            # Its blows follow one another quickly, with no die held up for each.
            if event.ranged and event.target in board.things:
                yield Cue("shot", event.subject, board.things[event.target].rect)
            if not event.hit:
                yield Cue("say", event.target, text="Miss")
            continue
        if isinstance(event, Fired) and event.target in board.things:
            yield Cue("shot", event.subject, board.things[event.target].rect)
        if rolled := _shown_roll(event):
            check, word = rolled.check, ""
            if isinstance(event, Attacked):
                word = "Hit" if event.hit else "Miss"
            elif isinstance(event, Tried):
                word = (
                    f"{event.attempt.label.capitalize()} ({'made' if event.success else 'failed'})"
                )
            total, dc = rolled.total if check.bonus else None, check.dc if check.against else None
            yield Cue(
                "dice",
                event.subject,
                text=word,
                die=rolled.die,
                total=total,
                dc=dc,
                defence=_defence(event),
                success=event.hit if isinstance(event, Attacked) else rolled.success,
            )
        if isinstance(event, Attacked) and event.ranged and event.target in board.things:
            yield Cue("shot", event.subject, board.things[event.target].rect)
        if cue := _cue(event):
            yield cue


def _blast(board: Board, spread: Spread, events: list[Told]) -> Cue:
    """A power with no area shows on those whom it is seen to reach."""
    reached = dict.fromkeys(
        one.target if isinstance(one, Attacked) else one.subject
        for one in events
        if one.cause is spread.cause and isinstance(one, Attacked | Hurt | Affected)
    )
    rects = tuple(board.things[id].rect for id in reached if id in board.things)
    return Cue("blast", spread.subject, text=spread.look, blocks=spread.blocks or rects)


def _defence(event: Told) -> str:
    if isinstance(event, Attacked) and not event.indirect:
        return "AC"
    return event.defence if isinstance(event, Tried) else "DC"


def _shown_roll(event: Told) -> Rolled | None:
    """Those that people wait for. Saves come by the dozen, and a soft fall is no triumph."""
    unshown = Attempt.REFLEX, Attempt.SOFTEN_FALL, Attempt.OPPOSE
    if isinstance(event, Tried) and not (event.aside or event.attempt in unshown):
        return event.rolled
    if isinstance(event, Attacked) and not event.automatic:
        return event.rolled
    return event.rolled if isinstance(event, Acted) else None


def _cue(event: Told) -> Cue | None:
    id = event.subject
    match event:
        case Swept():
            return Cue("area", id, event.area)
        case Shifted(pose=pose):
            pushed = event.how in (
                Shift.PUSHED,
                Shift.LAID_TO_REST,
                Shift.DRAWN_ALONGSIDE,
                Shift.SAILED,
            )
            return Cue(
                "shift" if pushed else "throw", id, event.rect, pose.facing if pose else None
            )
        case Hurt(amount=0) if total(event.parts) < 0:
            return None  # She had no wound to heal.
        case Hurt() if not (event.living and event.part and isinstance(event.cause, Met)):
            # In a ram, the team's numbers would hide the hull's.
            return Cue("hurt", id, amount=event.seen_amount)
        case Retyped():
            return Cue("hurt", id, amount=event.lost)
        case Met(maneuver=Maneuver.AVOIDED):
            return Cue("say", event.target, text="Steps aside")
        case Affected():
            return Cue("say", id, text=event.effect)
        case Met(rolled=Rolled(success=False)) | Attacked(hit=False):
            return Cue("say", event.target, text="Miss")
        case Stopped():
            return Cue("hurt", id, text="Sudden stop!")
        case CaughtFire():
            return Cue("hurt", id, text="Fire!")
        case Taken():
            return Cue("say", id, text="Taken!")
        case Appeared():
            return Cue("say", id, text="!")
    return None
