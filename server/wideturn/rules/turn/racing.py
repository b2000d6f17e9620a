"""Who is in a race, who has finished it, and when it is over."""

from collections.abc import Iterator

from msgspec.structs import replace

from wideturn.rules.driving.circuit import Circuit
from wideturn.rules.driving.race import feet_behind
from wideturn.rules.model.board import Board
from wideturn.rules.model.objective import Placing, Score
from wideturn.rules.model.tactic import RunRace
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.standstill import is_lost, is_stopped, setback_of

ROUNDS_OF_GRACE = 10
"""The line stays open so long after the winner has crossed it."""


def keep_order(board: Board, score: Score, round: int) -> Score:
    """A racer is any vehicle that has been driven or told to race, and has no other tactic."""
    race, fleet = board.setting.race, list(board.every(Vehicle))
    if race is None:
        return score
    over = [one.id for one in fleet if one.laps >= race.laps]
    # A later crossing does not change a place, and backing over the line does not lose it.
    finishers = dict(score.finishers)
    finishers |= {id: round for id in over if id not in finishers}
    entered = dict.fromkeys((*score.racers, *(one.id for one in fleet if _races(one)), *over))
    return replace(score, racers=tuple(entered), finishers=tuple(finishers.items()))


def _races(vehicle: Vehicle) -> bool:
    if vehicle.tactic:
        return isinstance(vehicle.tactic, RunRace)
    return bool(vehicle.driver and vehicle.speed)


def racers(board: Board, score: Score) -> list[Vehicle]:
    return [one for id in score.racers if isinstance(one := board.things.get(id), Vehicle)]


def still_racing(board: Board, score: Score) -> list[Vehicle]:
    """A wreck is out even while it rolls."""
    done = dict(score.finishers)
    unfinished = (one for one in racers(board, score) if one.id not in done)
    return [one for one in unfinished if not (one.wrecked or is_stopped(board, one))]


def is_run(board: Board, score: Score, round: int) -> bool:
    if score.finishers and round > score.finishers[0][1] + ROUNDS_OF_GRACE:
        return True
    # Before anyone has won, one that has yet to start may still do so.
    parked = (one for one in board.every(Vehicle) if one.id not in score.racers and not one.tactic)
    hope = not score.finishers and any(one.driver and not one.wrecked for one in parked)
    if not score.racers or hope or still_racing(board, score):
        return False
    # Nobody waits for a place behind the winner, but the win is open to any that can start again.
    stalled = (one for one in racers(board, score) if not one.wrecked)
    return bool(score.finishers) or all(is_lost(board, one) for one in stalled)


def standings(board: Board, score: Score, circuit: Circuit) -> list[str]:
    """The ids from first to last, as the race stands. Where the course does not tell who is
    ahead, only the finishers have a place."""
    done, seen = dict(score.finishers), {one.id: one for one in racers(board, score)}
    placed = [id for id in done if id in seen]
    rest = [one for one in seen.values() if one.id not in done and not one.wrecked]
    if circuit.hub:
        rest.sort(key=lambda one: (-one.laps, circuit.to_go(one)))
    else:
        feet = {one.id: feet_behind(circuit.line, one) for one in rest}
        if circuit.line.laps > 1 or None in feet.values():
            return placed
        rest.sort(key=lambda one: (-one.laps, feet[one.id]))
    return placed + [one.id for one in rest]


def placings(board: Board, score: Score) -> Iterator[Placing]:
    """The finishers in order, and then the rest by their laps. The hidden are left out."""
    done = dict(score.finishers)
    seen = {one.id: one for one in racers(board, score) if not board.hides(one)}
    yield from (Placing(seen[id].title, round) for id, round in done.items() if id in seen)
    going = still_racing(board, score)
    for one in sorted(seen.values(), key=lambda one: (-one.laps, one not in going)):
        if one.id not in done:
            yield Placing(
                one.title, None, "was still out" if one in going else setback_of(one).what
            )
