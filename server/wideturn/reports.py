"""What many runs of an encounter add up to."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from msgspec import Struct

from wideturn.rules.model.objective import Losses

_SURE = 1.96
"""Standard errors to each side, for a range that holds the truth 19 times in 20."""
_MOST_LISTED = 5

Square = tuple[int, int]


class GameReport(NamedTuple):
    winner: str
    how: str
    rounds: int
    damage: Losses
    crashes: list[Square]
    fallen: list[tuple[str, str]]
    """The id and the name of each."""


class Crashes(Struct):
    x: int
    y: int
    count: int


class Decided(Struct):
    winner: str
    """Empty if nobody won."""
    how: str
    count: int


class Fallen(Struct):
    id: str
    name: str
    count: int
    """The runs in which she was dying or dead, or it was wrecked."""


class Report(Struct):
    runs: int
    wide_turns: bool
    wins: dict[str, int]
    """By side, the most first."""
    nobody: int
    """The runs that nobody won."""
    likely: dict[str, tuple[float, float]]
    """The range in which each side's true share of the wins lies, 19 times in 20."""
    rounds: float
    rounds_margin: float | None
    """The same, to each side of the mean. One run gives none."""
    damage: dict[str, float]
    """The hit points that each side lost. Like the rounds, a mean."""
    crashes: list[Crashes]
    """The squares where a vehicle's nose was when it rammed, the worst first."""
    decided: list[Decided]
    fallen: list[Fallen]
    """In both, the most frequent come first."""


def report_of(runs: Sequence[GameReport], wide_turns: bool) -> Report:
    wins, count = Counter(run.winner for run in runs), len(runs)
    nobody = wins.pop("", 0)
    rounds = [run.rounds for run in runs]
    damage = sum((Counter(dict(run.damage)) for run in runs), Counter[str]())
    crashes = Counter(square for run in runs for square in run.crashes)
    decided = Counter((run.winner, run.how) for run in runs)
    fallen = Counter(one for run in runs for one in run.fallen)
    return Report(
        runs=count,
        wide_turns=wide_turns,
        wins=dict(wins.most_common()),
        nobody=nobody,
        likely={side: _likely(won, count) for side, won in wins.most_common()},
        rounds=fmean(rounds),
        rounds_margin=_SURE * stdev(rounds) / math.sqrt(count) if count > 1 else None,
        damage={side: lost / count for side, lost in damage.most_common()},
        crashes=[Crashes(x, y, times) for (x, y), times in crashes.most_common()],
        decided=[Decided(*way, times) for way, times in decided.most_common()],
        fallen=[Fallen(*who, times) for who, times in fallen.most_common()],
    )


def _likely(wins: int, runs: int) -> tuple[float, float]:
    """Wilson's interval, which holds for few runs and for a side that always wins."""
    weight = runs + _SURE**2
    middle = (wins + _SURE**2 / 2) / weight
    margin = _SURE * math.sqrt(wins * (runs - wins) / runs + _SURE**2 / 4) / weight
    return round(middle - margin, 3), round(middle + margin, 3)


def as_text(reports: Sequence[Report]) -> str:
    """A column for each."""
    winners = dict.fromkeys(side for report in reports for side in report.wins)
    hurt = dict.fromkeys(side for report in reports for side in report.damage)
    ways = dict.fromkeys((one.winner, one.how) for report in reports for one in report.decided)
    worst_off = (one for report in reports for one in report.fallen[:_MOST_LISTED])
    names = {one.id: one.name for one in worst_off}

    def column(report: Report) -> list[tuple[str, str]]:
        runs, margin = report.runs, report.rounds_margin
        decided = {(one.winner, one.how): one.count for one in report.decided}
        fallen = {one.id: one.count for one in report.fallen}

        def outcome(label: str, side: str, count: int) -> list[tuple[str, str]]:
            likely = report.likely.get(side)
            share = f"{count / runs:.0%}" + (
                " ({:.0%} to {:.0%})".format(*likely) if likely else ""
            )
            own = (way for way in ways if way[0] == side)
            return [
                (label, share),
                *((f"  {w[1]}", f"{decided.get(w, 0) / runs:.0%}") for w in own),
            ]

        return [
            ("Wide turns", "on" if report.wide_turns else "off"),
            ("Runs", str(runs)),
            *(
                row
                for one in winners
                for row in outcome(f"Won by {one}", one, report.wins.get(one, 0))
            ),
            *outcome("No winner", "", report.nobody),
            ("Rounds", f"{report.rounds:.1f}" + ("" if margin is None else f" (+/- {margin:.1f})")),
            *((f"Damage to {side}", f"{report.damage.get(side, 0):.1f}") for side in hurt),
            *((f"{name} falls", f"{fallen.get(id, 0) / runs:.0%}") for id, name in names.items()),
            ("Crashes a run", f"{sum(at.count for at in report.crashes) / runs:.2f}"),
            ("Most often at", " ".join(f"({at.x}, {at.y})" for at in report.crashes[:3]) or "-"),
        ]

    columns = [column(report) for report in reports]
    cells = [[label for label, _ in columns[0]], *([cell for _, cell in own] for own in columns)]
    padded = [[cell.ljust(max(map(len, down))) for cell in down] for down in cells]
    table = ("   ".join(row).rstrip() for row in zip(*padded, strict=True))
    return "\n".join([*table, "", "A range in brackets holds the true figure 19 times in 20."])
