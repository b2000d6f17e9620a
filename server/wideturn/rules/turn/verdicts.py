"""Whether each kind of goal is met or lost, and what decided it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.driving.race import hero_of
from wideturn.rules.engine.events import Maneuver, Met, Stepped, Told
from wideturn.rules.engine.happenings import RanAground
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.objective import Arrive, Cause, Score, StopThem, WinRace
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn import drills
from wideturn.rules.turn.standstill import (
    Setback,
    fallen_side,
    is_halted,
    is_lost,
    is_stopped,
    last_straw,
    setback_of,
)

HEROES = "Party"
"""The players' side, where no goal names one."""
_NAMED = 3
_MOST_FATES = 4
"""A sentence tells of no more pieces."""
_HURRY = "Reach full speed sooner, and hold it."
_TAKEN = Setback("is in other hands", "Keep boarders away from the driver.")


class Verdict(NamedTuple):
    met: bool
    cause: Cause
    winner: str
    what: str
    advice: str = ""


def party_of(board: Board, thing: Thing | None) -> str:
    """Its side; failing that, its vehicle's name. Nothing for objects and bystanders."""
    if isinstance(thing, Creature):
        return thing.side or party_of(board, board.things.get(thing.aboard or ""))
    return (thing.side or thing.title) if isinstance(thing, Vehicle) else ""


def _winner(board: Board, thing: Thing | None) -> str:
    """Everyone is told, so a hidden one goes unnamed."""
    return party_of(board, thing) if thing and not board.hides(thing) else ""


def is_same_side(side: str, other: str) -> bool:
    return side.casefold() == other.casefold()


def _rival(board: Board, side: str) -> str:
    """The largest other side in sight."""
    pieces: list[Vehicle | Creature] = [*board.every(Vehicle), *board.every(Creature)]
    seen = (one.side for one in pieces if not board.hides(one))
    sides = Counter(other for other in seen if other and not is_same_side(other, side))
    return max(sides, key=sides.__getitem__, default="") if side else ""


def runners(board: Board, goal: Arrive) -> list[Thing]:
    """Those who can meet it. A vehicle that has changed hands no longer can."""
    named = [board.things[id] for id in goal.pieces if id in board.things]
    return [
        one
        for one in (named if goal.pieces else board.every(Vehicle))
        if not (goal.side and isinstance(one, Vehicle))
        or is_same_side(one.side, goal.side)
        or (not one.side and (goal.pieces or _carries(board, one, goal.side)))
    ]


def _carries(board: Board, vehicle: Vehicle, side: str) -> bool:
    return any(is_same_side(one.side, side) for one in board.aboard(vehicle))


def note_arrivals(
    board: Board, goal: Arrive, own: dict[str, Thing], score: Score, events: Sequence[Told]
) -> Score:
    """Any step or turn that puts a square of a rig inside counts, unless a stop is asked for."""
    area = goal.area.rect
    passed = {one.subject for one in events if isinstance(one, Stepped) and one.rect.overlaps(area)}

    def has_arrived(one: Thing) -> bool:
        deck = board.carrier(one) if isinstance(one, Creature) else None
        rig = deck or one
        if goal.stop:
            return rig.rect.overlaps(area) and not (isinstance(rig, Vehicle) and rig.speed)
        return rig.id in passed or rig.rect.overlaps(area)

    there = (id for id, one in own.items() if has_arrived(one))
    drilled = (score.drilled and goal.drill not in drills.AT_THE_END) or any(
        drills.shows(board, goal.drill, one) for one in events if goal.drill and one.subject in own
    )
    return replace(score, arrived=tuple(dict.fromkeys((*score.arrived, *there))), drilled=drilled)


def _seen(board: Board, ids: Iterable[str]) -> list[Thing]:
    return [one for id in ids if (one := board.things.get(id)) and not board.hides(one)]


def _tell_of(things: Sequence[Thing], what: Callable[[Thing], str], otherwise: str) -> str:
    """The first few by name. The rest are counted fate by fate, since their fates may differ."""
    told = [f"{one.title} {what(one)}." for one in things[:_NAMED]]
    fates = defaultdict[str, list[Thing]](list)
    for one in things[_NAMED:]:
        fates[what(one)].append(one)
    for fate, (first, *alike) in [*fates.items()][:_MOST_FATES]:
        told.append(f"{first.title} {fate}.")
        told += [f"So it is with {len(alike)} more."] if alike else []
    if untold := sum(map(len, [*fates.values()][_MOST_FATES:])):
        told.append(f"That leaves {untold} more.")
    return " ".join(told) or otherwise


def _crash(board: Board, own: Collection[str], events: Sequence[Told]) -> str | None:
    for event in events:
        if isinstance(event, Met) and event.maneuver is Maneuver.RAM and event.subject in own:
            both = [one.title for one in _seen(board, (event.subject, event.target))]
            return " has crashed into ".join(both) + "." if both[1:] else "A crash ends the run."
        if isinstance(event, RanAground) and event.subject in own:
            what = "has run aground" if event.afloat else "has come to deep water"
            told = [f"{one.title} {what}." for one in _seen(board, [event.subject])]
            return told[0] if told else "A crash ends the run."
    return None


def reach_verdict(
    board: Board, goal: Arrive, own: dict[str, Thing], score: Score, events: Sequence[Told]
) -> Verdict | None:
    arrived = score.arrived

    def loss(cause: Cause, what: str, advice: str = "") -> Verdict:
        return Verdict(False, cause, _rival(board, goal.side), what, advice)

    if goal.no_crash and (crash := _crash(board, own, events)):
        return loss(Cause.CRASHED, crash, "Brake earlier, and look at a failed check’s path too.")
    for one in _seen(board, own):
        if (
            goal.drill
            and isinstance(one, Vehicle)
            and (fault := drills.fault(goal.drill, one, events))
        ):
            return loss(Cause.OFF_DRILL, fault)
    if arrived and set(goal.pieces) <= set(arrived):
        last = _seen(board, arrived[-1:])
        if goal.drill and not score.drilled:
            how = f"got there {drills.WITHOUT[goal.drill]}"
            return loss(Cause.OFF_DRILL, _tell_of(last, lambda _: how, f"It {how}."))
        winner = goal.side or _winner(board, board.things.get(arrived[-1]))
        what = _tell_of(last, lambda _: "has reached the goal", "The goal is reached.")
        return Verdict(True, Cause.ARRIVED, winner, what)

    def is_out(id: str) -> bool:
        """One in other hands may yet be won back, unless she has struck her colours."""
        thing = board.things.get(id)
        if id not in own and isinstance(thing, Vehicle) and thing.prize:
            return not thing.speed
        return is_lost(board, thing, goal.side)

    if goal.pieces:
        out = [id for id in goal.pieces if id not in arrived and is_out(id)]
    else:
        out = list(own) if all(map(is_out, own)) else []
    if not out:
        return None

    def fate(one: Thing) -> Setback:
        return last_straw(one) if one.id in own else _TAKEN

    seen = _seen(board, out)
    what = _tell_of(seen, lambda one: fate(one).what, "The goal can no longer be reached.")
    return loss(Cause.STOPPED, what, fate(seen[0]).advice if seen else "")


def race_verdict(board: Board, score: Score) -> Verdict:
    if not score.finishers:
        return Verdict(False, Cause.STOPPED, "", "Nobody can finish the race.")
    first = score.finishers[0][0]
    seen = _seen(board, [first])
    what = _tell_of(seen, lambda _: "was first over the line", "The race is run.")
    if seen and isinstance(racer := seen[0], Vehicle) and (hero := hero_of(board, racer)):
        what = f"{hero.title} was first over the line, in {racer.title}."
    return Verdict(True, Cause.FINISHED, race_winner(board, score), what)


def race_winner(board: Board, score: Score) -> str:
    return _winner(board, board.things.get(score.finishers[0][0]))


def as_it_stands(board: Board, score: Score) -> Verdict | None:
    """How it ends, if nobody gets going again what is stopped now."""
    goal = score.objective
    if isinstance(goal, WinRace):
        return None
    own = [one.id for one in runners(board, goal)] if isinstance(goal, Arrive) else goal.pieces
    ids = [id for id in goal.pieces or own if id not in score.arrived]
    things = ((id, board.things.get(id)) for id in ids)
    out = [
        id
        for id, one in things
        if is_stopped(board, one) or (id not in own and isinstance(one, Vehicle) and not one.speed)
    ]
    met = isinstance(goal, StopThem)
    if not out or (out != ids and (met or not goal.pieces)):
        return None
    seen = _seen(board, out)
    if met and any(isinstance(one, Vehicle) and one.berth for one in seen):
        return None  # A ship must be taken.
    what = _tell_of(
        seen, lambda one: (setback_of(one) if one.id in own else _TAKEN).what, "It is stopped."
    )
    return Verdict(met, Cause.STOPPED, goal.side if met else _rival(board, goal.side), what)


def out_of_time(board: Board, score: Score) -> Verdict:
    goal = score.objective
    if isinstance(goal, WinRace):
        late = Verdict(False, Cause.OUT_OF_TIME, "", "Time is up, and nobody has finished.", _HURRY)
        return race_verdict(board, score) if score.finishers else late
    if isinstance(goal, StopThem):
        if held := as_it_stands(board, score):
            return held
        free = [one for one in _seen(board, goal.pieces) if not is_stopped(board, one)]
        what = _tell_of(free, lambda _: "is still at large", "")
        advice = "Aim at what moves it: the driver, the team or the sails."
    else:
        area, feet = goal.area.rect, {}
        for one in _seen(board, (one.id for one in runners(board, goal))):
            if one.id not in score.arrived:
                feet[one.id] = Gap.between(one.rect, area).feet(board.options)
        nearest = _seen(board, sorted(feet, key=feet.__getitem__)[: None if goal.pieces else 1])
        what = _tell_of(
            nearest,
            lambda one: f"is {feet[one.id]} ft short" if feet[one.id] else "has not come to rest",
            "",
        )
        advice = _HURRY if all(feet.values()) else "Begin to brake sooner."
    rival = _rival(board, goal.side)
    return Verdict(False, Cause.OUT_OF_TIME, rival, f"Time is up. {what}".strip(), advice)


def is_dealt_with(board: Board, goal: StopThem, thing: Thing | None) -> bool:
    if isinstance(thing, Vehicle) and thing.berth:
        return thing.prize or thing.wrecked
    if isinstance(thing, Vehicle) and goal.side and is_same_side(thing.side, goal.side):
        return not thing.speed
    return is_halted(board, thing)


def stop_verdict(board: Board, goal: StopThem) -> Verdict | None:
    def fate(thing: Thing) -> str:
        if isinstance(thing, Vehicle) and thing.prize:
            return "is taken as a prize"
        ours = isinstance(thing, Vehicle) and goal.side and is_same_side(thing.side, goal.side)
        return "is taken" if ours and not is_halted(board, thing) else last_straw(thing).what

    done = all(is_dealt_with(board, goal, board.things.get(id)) for id in goal.pieces)
    ships = [one for one in board.every(Vehicle) if one.berth and not one.hidden]
    if done:
        taken = any(one.prize and one.id in goal.pieces for one in ships)
        what = _tell_of(_seen(board, goal.pieces), fate, "The quarry can go no further.")
        return Verdict(True, Cause.TAKEN if taken else Cause.STOPPED, goal.side, what)
    own = [one for one in ships if is_same_side(one.side, goal.side)]
    lost = [one for one in ships if one.prize and one not in own and one.id not in goal.pieces]
    if goal.side and (own or lost) and all(one.destroyed for one in own):
        what = _tell_of([*own, *lost], fate, "The ship is lost.")
        advice = "Keep out of her broadside, and board only when her deck is the weaker."
        return Verdict(False, Cause.TAKEN, _rival(board, goal.side), what, advice)
    return all_down(board, goal.side) if goal.side else None


def all_down(board: Board, side: str) -> Verdict | None:
    """The loss of a side that has nobody left. Only one that still stands has won."""
    if not any(not board.hides(one) for one in fallen_side(board, side)):
        return None
    rival = _rival(board, side)
    winner = "" if fallen_side(board, rival) else rival
    what = "The whole party is down." if is_same_side(side, HEROES) else f"All of {side} are down."
    return Verdict(False, Cause.ALL_DOWN, winner, what)
