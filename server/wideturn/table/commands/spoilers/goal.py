"""Why a goal could not be met."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from wideturn.library.creatures import FOES, PARTY
from wideturn.rules.combat.foes import foes
from wideturn.rules.driving.circuit import circuit_of
from wideturn.rules.driving.race import feet_behind
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.objective import Arrive, StopThem, WinRace
from wideturn.rules.model.scene import Actor, Race
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning.access import fewest_rounds, is_cut_off
from wideturn.rules.turn.initiative import follow_driver
from wideturn.rules.turn.standstill import is_halted
from wideturn.rules.turn.verdicts import runners
from wideturn.table.commands.enmity import chases, set_against
from wideturn.table.commands.likely import give_a_tactic
from wideturn.table.commands.spoilers.spoiler import Mend, Spoiler, editing
from wideturn.table.seats import Roster

_GRID = 100
"""Feet. A finish line that is farther ahead is taken for the end of a sprint."""
_MOST_SEARCHED = 8
"""For more vehicles than this, nobody looks for a way to the goal."""


def _set_goal(**fields: Any) -> Mend:
    def mend(play: Play) -> None:
        setting = play.board.setting
        goal = setting.objective and fields and replace(setting.objective, **fields)
        play.board.setting = replace(setting, objective=goal or None)

    return mend


def of_goal(board: Board, sound: bool) -> Iterator[Spoiler]:
    """`sound` says that every piece is fit to play."""
    goal, remove = board.setting.judged, ("Remove the goal", _set_goal())
    if isinstance(goal, WinRace) and not board.setting.race:
        yield Spoiler("goal", "The race has no finish line.", *remove)
    elif isinstance(goal, WinRace) and not any(board.every(Vehicle)):
        yield Spoiler("goal", "The race has no vehicle to run it.", "Remove the race", _end_race)
    elif isinstance(goal, WinRace) and (race := board.setting.race):
        yield from _of_the_grid(board, race)
    elif isinstance(goal, StopThem):
        if sound and all(is_halted(board, board.things[id]) for id in goal.pieces):
            yield Spoiler("goal", "All who must be stopped are stopped already.", *remove)
        pieces = (board.things[id] for id in goal.pieces)
        own = [
            one
            for one in pieces
            if isinstance(one, Actor) and one.side.casefold() == goal.side.casefold() != ""
        ]
        if own:
            text = f"{goal.side} must stop {own[0].title}, which is its own."
            left = tuple(id for id in goal.pieces if id != own[0].id)
            mend = (f"Leave {own[0].title} out", _set_goal(pieces=left)) if left else remove
            yield Spoiler("goal", text, *mend)
        yield from _of_quarry(board, goal)
    elif isinstance(goal, Arrive):
        yield from _of_runners(board, goal)
        if sound:
            yield from _of_the_way(board, goal)


def _of_the_grid(board: Board, race: Race) -> Iterator[Spoiler]:
    """Every crossing counts, as a sprint needs. On a circuit, one who starts behind owes one."""
    line, fleet = circuit_of(board, race).line, [*board.every(Vehicle)]
    feet = {one.id: far for one in fleet if (far := feet_behind(line, one)) is not None}
    behind = [one for one in fleet if one.id in feet and not one.laps]
    first = min(behind, key=lambda one: feet[one.id], default=None)
    if first and (feet[first.id] <= _GRID or race.laps > 1):
        ends = "the race" if race.laps == 1 else "its first lap"
        text = (
            f"{first.title} starts {feet[first.id]} ft behind the finish line, "
            f"so {ends} would end there."
        )
        yield Spoiler("goal", text, "Count laps from the first crossing", _set_laps(behind, -1))
    elif ahead := [one for one in fleet if one.laps < 0 and one.id not in feet]:
        text = f"{ahead[0].title} is not behind the finish line, but has a lap more to drive."
        yield Spoiler("goal", text, "Count its first lap", _set_laps(ahead, 0))


def _set_laps(fleet: list[Vehicle], laps: int) -> Mend:
    def mend(play: Play) -> None:
        for one in fleet:
            play.change(one, laps=laps)

    return mend


def _of_quarry(board: Board, goal: StopThem) -> Iterator[Spoiler]:
    """With no side, nobody is offered a shot at it, and no tactic fights back."""
    fleet = [*board.every(Vehicle)]
    quarry = [one for one in fleet if one.id in goal.pieces and not one.side]
    others = [one for one in fleet if one.id not in goal.pieces]
    if not (quarry and others) or goal.side.casefold() == FOES.casefold():
        return

    def take_sides(play: Play) -> None:
        if not any(one.side for one in others):
            for one in others:
                follow_driver(play, play.change(one, side=goal.side or PARTY))
        if not goal.side and any(play.now(one).side == PARTY for one in others):
            _set_goal(side=PARTY)(play)
        for one in quarry:
            follow_driver(play, play.change(one, side=FOES, npc=True))
            give_a_tactic(play, one)

    text = f"{quarry[0].title} must be stopped, but is nobody’s foe."
    yield Spoiler("goal", text, f"Make it one of the {FOES}", take_sides)


def of_neutrals(board: Board, roster: Roster) -> Iterator[Spoiler]:
    """Two who are there to fight: by a tactic, or as the only sort of foe that a sea has."""
    ships = [one for one in board.every(Vehicle) if one.berth and not one.wrecked]
    pairs: list[tuple[Actor, Actor]] = [(other, one) for one, other in chases(board)]
    if not (board.setting.judged or any(foes(board, one) for one in ships)):
        pairs += [(ships[0], one) for one in ships[1:]]
    for own, other in pairs:
        if neutral := next((one for one in (other, own) if not one.side), None):
            rival = own if neutral is other else other
            text = f"{neutral.title} has no side, and so is no foe of {rival.title}."
            mend = partial(set_against, roster=roster, own=own, other=other)
            yield Spoiler(f"side {neutral.id}", text, "Make them foes", mend)


def _end_race(play: Play) -> None:
    play.board.setting = replace(play.board.setting, race=None)


def _of_runners(board: Board, goal: Arrive) -> Iterator[Spoiler]:
    going = runners(board, goal)
    for one in (board.things[id] for id in goal.pieces):
        if isinstance(one, Vehicle) and one not in going:
            text = f"{one.title} must reach the goal of {goal.side}, but belongs to {one.side}."
            yield Spoiler("goal", text, f"Make it the goal of {one.side}", _set_goal(side=one.side))
    if not going:
        text = f"Nobody can meet the goal: {goal.side or 'the board'} has no vehicle."
        walkers = (one for one in board.every(Creature) if not board.rider_of(one))
        side = goal.side.casefold()
        own = [one.id for one in walkers if (one.side.casefold() == side if side else not one.npc)]
        if free := next((one for one in board.every(Vehicle) if not one.side), None):
            yield Spoiler(
                "goal", text, f"Give {free.title} to {goal.side}", _enrol(free, goal.side)
            )
        elif own:
            yield Spoiler("goal", text, "They must get there on foot", _set_goal(pieces=tuple(own)))
        else:
            yield Spoiler("goal", text, "Remove the goal", _set_goal())
    there = [one for one in going if one.rect.overlaps(goal.area.rect)]
    if there and len(there) >= len(goal.pieces):
        text = f"{there[0].title} is at the goal already."
        yield Spoiler("goal", text, "Remove the goal", _set_goal())


def _enrol(vehicle: Vehicle, side: str) -> Mend:
    def mend(play: Play) -> None:
        editing(vehicle, side=side)(play)
        give_a_tactic(play, vehicle)

    return mend


def _of_the_way(board: Board, goal: Arrive) -> Iterator[Spoiler]:
    fleet = [one for one in runners(board, goal) if isinstance(one, Vehicle)]
    if not 0 < len(fleet) <= _MOST_SEARCHED:
        return
    area = goal.area.rect
    shut_in = [one for one in fleet if is_cut_off(board, one, area)]
    if shut_in and (goal.pieces or shut_in == fleet):
        text = f"{shut_in[0].title} has no way to the goal, short of ramming through."
        yield Spoiler("goal", text, "Remove the goal", _set_goal())
    times = ((fewest_rounds(one, area), one.title) for one in fleet)
    needed, name = max(times) if goal.pieces else min(times)
    if goal.rounds and needed > goal.rounds:
        text = f"{name} needs at least {needed} rounds to reach the goal, and has {goal.rounds}."
        enough = min(2 * needed, 1000)
        yield Spoiler("goal", text, f"Allow {enough} rounds", _set_goal(rounds=enough))
