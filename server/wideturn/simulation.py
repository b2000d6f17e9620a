"""Trying an encounter: the tactics play it many times, with seeded dice."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from wideturn.rules.engine.events import Maneuver, Met, Stepped, Told
from wideturn.rules.engine.questions import Question, Roll
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.objective import Losses
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.deeds import EndTurn
from wideturn.rules.turn.game import Game, Outcome, apply
from wideturn.rules.turn.judging import ending_of
from wideturn.tactics.propose import follows_tactic, propose, respond, tactic_for_goal

MOST_ROUNDS = 40
"""A run with no limit of its own is given up after so many."""

Square = tuple[int, int]


class Crashes(Struct):
    x: int
    y: int
    count: int


class Report(Struct):
    runs: int
    wide_turns: bool
    wins: dict[str, int]
    """By side, the most first."""
    nobody: int
    """The runs that nobody won."""
    rounds: float
    damage: dict[str, float]
    """The hit points that each side lost. Like the rounds, a mean."""
    crashes: list[Crashes]
    """The squares where a vehicle's nose was when it rammed, the worst first."""


class _Run(NamedTuple):
    winner: str
    rounds: int
    damage: Losses
    crashes: list[Square]


def simulate(game: Game, runs: int, seed: int = 0, compare: bool = False) -> Iterator[list[Report]]:
    """After each run, the report so far. To `compare`, it is two: wide turns on, and off."""
    vet(game)
    rules = (True, False) if compare else (game.board.options.wide_turns,)
    done: dict[bool, list[_Run]] = {wide_turns: [] for wide_turns in rules}
    for number in range(runs):
        for wide_turns in rules:
            done[wide_turns].append(_run(_start(game, wide_turns), f"{seed}:{number}"))
        yield [_report(done[wide_turns], wide_turns) for wide_turns in rules]


def vet(game: Game) -> None:
    """Refuses an encounter that cannot be tried."""
    board = game.board
    if board.setting.judged is None:
        advice = "Give it a finish line, an area to reach, or pieces to stop."
        raise Refusal("goal", f"This scene has no goal to judge. {advice}")
    if ending_of(game.clock):
        raise Refusal("goal", "This goal is decided. Go back to before that, or set a new one.")
    hinted = any(tactic_for_goal(board, vehicle) for vehicle in board.every(Vehicle))
    if not (hinted or any(follows_tactic(board, thing) for thing in board.things.values())):
        raise Refusal("tactic", "Nothing in this scene has a tactic. Give one to each who plays.")


def _start(game: Game, wide_turns: bool) -> Game:
    """Damage counts from here on."""
    board, score = game.board.copy(), game.clock.score
    board.setting = replace(board.setting, options=replace(board.options, wide_turns=wide_turns))
    return Game(board, replace(game.clock, score=score and replace(score, damage=())))


def play_out(game: Game, seed: str) -> Iterator[Outcome]:
    """Deed after deed, until the game is over. A piece with no tactic plays as its hints say."""
    dice = random.Random(seed)

    def oracle(board: Board, question: Question[Any]) -> object:
        if isinstance(question, Roll):
            number, sides = question.dice
            return sum(1 + int(dice.random() * sides) for _ in range(number))
        return respond(board, question, hint=True)

    goal = game.board.setting.judged
    last = goal.rounds if goal and goal.rounds else game.clock.round - 1 + MOST_ROUNDS
    while game.clock.turn and not game.clock.is_over and game.clock.round <= last:
        proposal = propose(game, hint=True)
        played = apply(game, proposal.deed if proposal else EndTurn(), oracle)
        yield played
        game = played.game


def _run(game: Game, seed: str) -> _Run:
    crashes: list[Square] = []
    before = game.clock.round - 1
    for played in play_out(game, seed):
        crashes += _crashes(game.board, played.events)
        game = played.game
    if ending := ending_of(game.clock):
        return _Run(ending.winner, ending.rounds - before, ending.damage, crashes)
    score, rounds = game.clock.score, min(game.clock.round - before, MOST_ROUNDS)
    return _Run("", rounds, score.damage if score else (), crashes)


def _crashes(before: Board, events: Sequence[Told]) -> list[Square]:
    """One for each thing that a move rams, however many steps it takes in it."""
    poses = {vehicle.id: vehicle.pose for vehicle in before.every(Vehicle)}
    found: dict[tuple[str, str], Square] = {}
    for event in events:
        if isinstance(event, Stepped):
            poses[event.subject] = event.pose
        elif isinstance(event, Met) and event.maneuver is Maneuver.RAM:
            x, y = before.get(Vehicle, event.subject).rig.nose(poses[event.subject]).centre
            found.setdefault((event.subject, event.target), (math.floor(x), math.floor(y)))
    return list(found.values())


def _report(runs: Sequence[_Run], wide_turns: bool) -> Report:
    wins, count = Counter(run.winner for run in runs), len(runs)
    nobody = wins.pop("", 0)
    damage = sum((Counter(dict(run.damage)) for run in runs), Counter[str]())
    crashes = Counter(square for run in runs for square in run.crashes)
    return Report(
        runs=len(runs),
        wide_turns=wide_turns,
        wins=dict(wins.most_common()),
        nobody=nobody,
        rounds=sum(run.rounds for run in runs) / count,
        damage={side: lost / count for side, lost in damage.most_common()},
        crashes=[Crashes(x, y, times) for (x, y), times in crashes.most_common()],
    )


def as_text(reports: Sequence[Report]) -> str:
    """A column for each."""
    winners = dict.fromkeys(side for report in reports for side in report.wins)
    hurt = dict.fromkeys(side for report in reports for side in report.damage)

    def column(report: Report) -> dict[str, str]:
        runs = report.runs
        worst = " ".join(f"({at.x}, {at.y})" for at in report.crashes[:3])
        return {
            "Wide turns": "on" if report.wide_turns else "off",
            "Runs": str(report.runs),
            **{f"Won by {side}": f"{report.wins.get(side, 0) / runs:.0%}" for side in winners},
            "No winner": f"{report.nobody / runs:.0%}",
            "Rounds": f"{report.rounds:.1f}",
            **{f"Damage to {side}": f"{report.damage.get(side, 0):.1f}" for side in hurt},
            "Crashes a run": f"{sum(at.count for at in report.crashes) / runs:.2f}",
            "Most often at": worst or "-",
        }

    columns = [column(report) for report in reports]
    cells = [list(columns[0]), *(list(figures.values()) for figures in columns)]
    padded = [[cell.ljust(max(map(len, down))) for cell in down] for down in cells]
    return "\n".join("   ".join(row).rstrip() for row in zip(*padded, strict=True))
