"""Whether the goal is met or lost."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from wideturn.rules.driving.checks import unhindered, why_undrivable
from wideturn.rules.driving.modes import in_mode
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.deed import Deed
from wideturn.rules.engine.events import Hurt, Maneuver, Met, Stepped, Told
from wideturn.rules.engine.happenings import Ended, PlayedOn, Retyped
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.clock import Clock
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.objective import Arrive, Cause, Ending, Losses, Score, StopThem, WinRace
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.terms import total
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.rounds import is_fresh

Verdict = tuple[bool, Cause, str]
"""Whether the goal is met, why, and who wins."""


def judge(play: Play, events: Sequence[Told] = ()) -> None:
    """`events` are those since it last judged. A goal ends once, and a new one starts afresh.
    Nothing is judged until someone has played.
    """
    board, objective = play.board, play.board.setting.judged
    if objective is None or is_fresh(play.clock):
        play.clock = replace(play.clock, score=None)
        return
    tally(play, events)
    score = play.clock.score
    assert score
    if score.ending is None:
        match objective:
            case Arrive():
                score = replace(score, arrived=_arrivals(board, objective, score.arrived, events))
                verdict = _reach(board, objective, score.arrived, events)
            case WinRace():
                verdict = _race(board)
            case StopThem():
                verdict = _stop(board, objective)
        rounds = min(play.clock.round, objective.rounds or play.clock.round)
        if rounds < play.clock.round:
            rival = "" if isinstance(objective, WinRace) else _rival(board, objective.side)
            verdict = False, Cause.OUT_OF_TIME, rival
        if verdict:
            ending = Ending(*verdict, rounds, score.damage, score.blows)
            score = replace(score, ending=ending)
            play.tell(Ended(Rule.GOAL, "", ending))
    play.clock = replace(play.clock, score=score)


def tally(play: Play, events: Sequence[Told]) -> None:
    """Adds the damage of these events to the score. It carries over to a goal that is changed."""
    objective, score = play.board.setting.judged, play.clock.score
    if objective is None:
        return
    if score is None or (score.ending and score.objective != objective):
        score = Score(objective)
    elif score.objective != objective:
        score = Score(objective, score.damage, score.blows)
    wounds = [event for event in events if isinstance(event, Hurt)]
    typed = [(event.subject, event.lost) for event in events if isinstance(event, Retyped)]
    if score.ending is None and (wounds or typed):
        lost = [(one.subject, one.seen_amount) for one in wounds]
        dealt = [(one.subject, total(one.parts)) for one in wounds]
        damage = _tally(play, score.damage, lost + typed)
        score = replace(score, damage=damage, blows=_tally(play, score.blows, dealt + typed))
    play.clock = replace(play.clock, score=score)


class PlayOn(Deed, frozen=True):
    """The result stands, and the game goes on."""

    def do(self, play: Play) -> None:
        if not (play.clock.score and play.clock.is_over):
            raise Refusal("goal", "There is no result to play on from.")
        play.clock = replace(play.clock, score=replace(play.clock.score, played_on=True))
        play.tell(PlayedOn(Rule.GOAL, ""))


def ending_of(clock: Clock) -> Ending | None:
    return clock.score.ending if clock.score else None


def party_of(board: Board, thing: Thing | None) -> str:
    """Its side; failing that, its vehicle's name. Nothing for objects and bystanders."""
    if isinstance(thing, Creature):
        return thing.side or party_of(board, board.things.get(thing.aboard or ""))
    return (thing.side or thing.title) if isinstance(thing, Vehicle) else ""


def _winner(board: Board, thing: Thing | None) -> str:
    """Everyone is told, so a hidden one goes unnamed."""
    return party_of(board, thing) if thing and not board.hides(thing) else ""


def _tally(play: Play, damage: Losses, wounds: Iterable[tuple[str, int]]) -> Losses:
    """A piece counts as it was before the deed. Everyone sees this, so the hidden do not count."""
    lost = Counter(dict(damage))
    for id, amount in wounds:
        if amount > 0:
            thing = play.originals.get(id) or play.board.things.get(id)
            if thing and not play.board.hides(thing) and (party := party_of(play.board, thing)):
                lost[next((one for one in lost if _same(one, party)), party)] += amount
    return tuple(lost.items())


def _same(side: str, other: str) -> bool:
    return side.casefold() == other.casefold()


def _rival(board: Board, side: str) -> str:
    """The largest other side in sight."""
    pieces: list[Vehicle | Creature] = [*board.every(Vehicle), *board.every(Creature)]
    seen = (one.side for one in pieces if not board.hides(one))
    sides = Counter(other for other in seen if other and not _same(other, side))
    return max(sides, key=sides.__getitem__, default="") if side else ""


def is_stopped(board: Board, thing: Thing | None) -> bool:
    """A vehicle is when it stands still, and nobody of its side could drive it on."""
    if isinstance(thing, Creature):
        return thing.helpless
    if not isinstance(thing, Vehicle):
        return thing is None or thing.hp <= 0
    if thing.speed:
        return False
    crew = [one for one in board.aboard(thing) if not one.is_foe_of(thing)]
    on_foot = (one for one in board.every(Creature) if not one.aboard and one.driving is not None)
    crew += [one for one in on_foot if one.is_ally_of(thing)]
    free = unhindered(thing)
    ways = (free, *(in_mode(free, mode) for mode in free.modes))
    return all(why_undrivable(board, replace(way, driver=one.id)) for way in ways for one in crew)


def runners(board: Board, goal: Arrive) -> list[Thing]:
    """Those who can meet it. A vehicle that has changed hands no longer can."""
    named = [board.things[id] for id in goal.pieces if id in board.things]
    return [
        one
        for one in (named if goal.pieces else board.every(Vehicle))
        if not (goal.side and isinstance(one, Vehicle))
        or _same(one.side, goal.side)
        or (not one.side and (goal.pieces or _carries(board, one, goal.side)))
    ]


def _carries(board: Board, vehicle: Vehicle, side: str) -> bool:
    return any(_same(one.side, side) for one in board.aboard(vehicle))


def _arrivals(
    board: Board, goal: Arrive, before: tuple[str, ...], events: Sequence[Told]
) -> tuple[str, ...]:
    """Any step or turn that puts a square of a rig inside counts, unless a stop is asked for."""
    area = goal.area.rect
    passed = {one.subject for one in events if isinstance(one, Stepped) and one.rect.overlaps(area)}

    def has_arrived(one: Thing) -> bool:
        deck = board.carrier(one) if isinstance(one, Creature) else None
        rig = deck or one
        if goal.stop:
            return rig.rect.overlaps(area) and not (isinstance(rig, Vehicle) and rig.speed)
        return rig.id in passed or rig.rect.overlaps(area)

    there = (one.id for one in runners(board, goal) if has_arrived(one))
    return tuple(dict.fromkeys((*before, *there)))


def _reach(
    board: Board, goal: Arrive, arrived: tuple[str, ...], events: Sequence[Told]
) -> Verdict | None:
    own = {one.id: one for one in runners(board, goal)}
    rams = (e for e in events if isinstance(e, Met) and e.maneuver is Maneuver.RAM)
    if goal.no_crash and any(ram.subject in own for ram in rams):
        return False, Cause.CRASHED, _rival(board, goal.side)
    if arrived and set(goal.pieces) <= set(arrived):
        return True, Cause.ARRIVED, goal.side or _winner(board, board.things.get(arrived[-1]))

    def is_out(id: str) -> bool:
        """One in other hands may yet be won back, until it stands still."""
        thing = board.things.get(id)
        return is_stopped(board, thing) or (
            id not in own and isinstance(thing, Vehicle) and not thing.speed
        )

    if goal.pieces:
        lost = any(is_out(id) for id in goal.pieces if id not in arrived)
    else:
        lost = bool(own) and all(map(is_out, own))
    return (False, Cause.STOPPED, _rival(board, goal.side)) if lost else None


def _race(board: Board) -> Verdict | None:
    race = board.setting.race
    first = next((one for one in board.every(Vehicle) if race and one.laps >= race.laps), None)
    return (True, Cause.FINISHED, _winner(board, first)) if first else None


def _stop(board: Board, goal: StopThem) -> Verdict | None:
    def is_out(thing: Thing | None) -> bool:
        if isinstance(thing, Vehicle) and thing.berth:
            return thing.prize or thing.wrecked
        if isinstance(thing, Vehicle) and goal.side and _same(thing.side, goal.side):
            return not thing.speed
        return is_stopped(board, thing)

    done = all(is_out(board.things.get(id)) for id in goal.pieces)
    ships = [one for one in board.every(Vehicle) if one.berth and not one.hidden]
    if done:
        taken = any(one.prize and one.id in goal.pieces for one in ships)
        return True, Cause.TAKEN if taken else Cause.STOPPED, goal.side
    own = [one for one in ships if _same(one.side, goal.side)]
    lost = [one for one in ships if one.prize and one not in own and one.id not in goal.pieces]
    if goal.side and (own or lost) and all(one.destroyed for one in own):
        return False, Cause.TAKEN, _rival(board, goal.side)
    return None
