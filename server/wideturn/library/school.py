"""The driving school: short lessons, each on one rule."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec.structs import replace

from wideturn.library.creatures import PARTY
from wideturn.library.sea_scenes import the_upper_hand, the_wind
from wideturn.library.stage import Stage
from wideturn.rules.model.creature import Feat
from wideturn.rules.model.grid import Facing, Rect
from wideturn.rules.model.objective import Arrive, Drill
from wideturn.rules.model.scene import Scene, Terrain
from wideturn.rules.model.tactic import Area, ReachArea

PUPIL = "wagon"
"""The id of the pupil's vehicle."""

Block = tuple[int, int, int, int]


class Lesson(NamedTuple):
    title: str
    goal: str
    hint: str
    par: int
    """The rounds that the planner expects to need, to the nearest."""
    set_up: Callable[[Stage], None]
    drill: Drill
    """How the goal must be reached."""
    advice: str
    """What to try after a failure."""
    wide_turns: bool = False

    def scene(self) -> Scene:
        stage = Stage(Terrain.GRASS, self.goal, wide_turns=self.wide_turns)
        self.set_up(stage)
        goal = stage.setting.objective
        assert isinstance(goal, Arrive)
        stage.judge_by(replace(goal, drill=self.drill))
        return stage.scene(self.title, self.hint)


def _streets(stage: Stage, *streets: Block) -> None:
    """Walled in on every side."""
    stage.paint(Terrain.COBBLES, *streets)
    inside = {square for street in streets for square in _squares(Rect(*street))}
    edge = {square for street in streets for square in _squares(Rect(*street).grown(1))} - inside
    while edge:
        x, y = min(edge)
        pairs = (Rect(x, y, 2, 1), Rect(x, y, 1, 2), Rect(x, y))
        section = next(block for block in pairs if edge >= _squares(block))
        stage.object("masonry_wall", *section)
        edge -= _squares(section)


def _squares(rect: Rect) -> set[tuple[int, int]]:
    x, y, width, height = rect
    return {(x + dx, y + dy) for dx in range(width) for dy in range(height)}


def _pupil(
    stage: Stage, x: int, y: int, goal: Block, stop: bool = False, skill: int = 15, **fields: Any
) -> None:
    """She faces north, which suits a phone. With her feat, a skill of 15 never fails DC 20."""
    area = Area(**Rect(*goal)._asdict())
    stage.judge_by(Arrive(side=PARTY, pieces=(PUPIL,), area=area, stop=stop, no_crash=True))
    fields |= {"name": "Wagon", "colour": "red", "tactic": ReachArea(area=area, stop=stop)}
    wagon = stage.vehicle(PUPIL, fields.pop("kind", "light_wagon"), x, y, Facing.NORTH, **fields)
    stage.at_the_reins(wagon, "Mara", skill, initiative=15, feats=(Feat.SKILLED_DRIVER,))


def _speeding_up(stage: Stage) -> None:
    _streets(stage, (0, -12, 6, 46))
    _pupil(stage, 2, 29, (0, -6, 6, 8))


def _swerving(stage: Stage) -> None:
    _streets(stage, (0, -8, 6, 44))
    stage.object("fountain", 0, 22, 3, 2)
    stage.object("fountain", 3, 9, 3, 2)
    _pupil(stage, 1, 31, (0, -4, 6, 8), speed=50)


def _stopping(stage: Stage) -> None:
    _streets(stage, (0, 0, 4, 26))
    _pupil(stage, 1, 21, (0, 1, 4, 3), stop=True, speed=50)


def _turn_dc(stage: Stage) -> None:
    _streets(stage, (14, 0, 6, 32), (0, 0, 14, 6))
    _pupil(stage, 16, 27, (0, 0, 9, 6), speed=75)


def _reversing(stage: Stage) -> None:
    _streets(stage, (0, 0, 4, 14))
    stage.object("pillar", 0, 7)
    _pupil(stage, 0, 1, (0, 10, 4, 4))


def _corner(stage: Stage) -> None:
    _streets(stage, (16, 0, 7, 24), (0, 0, 16, 7))
    _pupil(stage, 20, 12, (0, 0, 8, 7), kind="heavy_wagon", speed=25)


def _gateway(stage: Stage) -> None:
    _streets(stage, (12, 0, 8, 26), (0, 6, 12, 3))
    _pupil(stage, 17, 18, (0, 6, 6, 3), kind="heavy_wagon", speed=25)


def _same_corner(title: str, hint: str, advice: str, wide_turns: bool) -> Lesson:
    goal = "Take the long wagon round the corner."
    return Lesson(title, goal, hint, 2, _corner, Drill.TURN, advice, wide_turns)


LESSONS = {
    "speeding-up": Lesson(
        "Speeding up",
        "Drive to the end of the street.",
        "Each Accelerate adds up to 25 ft, and the wagon then moves its whole speed.",
        3,
        _speeding_up,
        Drill.ACCELERATE,
        "Tap Accelerate each round, and keep the path straight.",
    ),
    "swerving": Lesson(
        "Swerving",
        "Pass both fountains untouched, and drive on up the street.",
        "A swerve is a diagonal step. It needs no Turn, and every second one costs 10 ft.",
        2,
        _swerving,
        Drill.SWERVE,
        "Before Go, tap a lit square on the open side of the next fountain.",
    ),
    "stopping": Lesson(
        "Stopping",
        "Come to rest in the box, short of the wall.",
        "A wagon that brakes to 0 still slides 5 to 20 ft, so leave room for the longest slide.",
        4,
        _stopping,
        Drill.BRAKE,
        "Decelerate over several rounds, and brake to 0 when the nose is 5 ft from the box.",
    ),
    "turn-dc": Lesson(
        "The Turn DC",
        "You are going too fast. Get round the corner in one piece.",
        "A Turn is DC 30 at 75 ft, DC 25 at 50 ft and DC 20 below. Brake to 45 ft, and no lower.",
        3,
        _turn_dc,
        Drill.SLOW_TURN,
        "Decelerate by 25 ft, then pick 5 ft on that card. At 45 ft tap Turn, then Left, then Go.",
    ),
    "reversing": Lesson(
        "Reversing",
        "Back out of the dead end, past the pillar.",
        "Only a stopped wagon can Reverse. It goes half its acceleration, and may swerve.",
        3,
        _reversing,
        Drill.REVERSE,
        "Tap Reverse each round, and swerve away from the pillar before you reach it.",
    ),
    "standard-turn": _same_corner(
        "A standard turn",
        "Unless the GM switches wide turns on, a turn sets you down just ahead, and you drive on.",
        "Drive level with the side street, tap Turn, and pick left.",
        wide_turns=False,
    ),
    "wide-turn": _same_corner(
        "A wide turn",
        "The GM has wide turns on: at any size or speed, a turn sweeps a square and ends the move.",
        "Tap Turn, then Left, while the whole turning area still fits between the walls.",
        wide_turns=True,
    ),
    "gateway": Lesson(
        "The gateway",
        "Turn into the narrow lane on the left.",
        "Wide turns are still on. You end at the far edge of the square: line it up with the lane.",
        2,
        _gateway,
        Drill.TURN,
        "Tap Turn, then Left, and keep the turning point where the ghost lines up with the lane.",
        wide_turns=True,
    ),
    "the-wind": Lesson(
        "The wind",
        "Turn the ship round, and sail with the wind to the goal.",
        "Facing the wind, “in irons”, she can only turn. Her second turn needs speed, so go "
        "Full Ahead first. Downwind, top speed doubles.",
        7,
        partial(the_wind, PUPIL),
        Drill.RUN_DOWNWIND,
        "Turn and pick a side, go Full Ahead once, and turn the same way again, toward the goal. "
        "Then speed up.",
    ),
    "upper-hand": Lesson(
        "The upper hand",
        "Get into the cove, which is dead upwind.",
        "As each new round begins, the better pilot gets free moves of 30 ft, even upwind. "
        "“Stay as she is” skips the rest.",
        2,
        partial(the_upper_hand, PUPIL),
        Drill.UPPER_HAND,
        "When you win the upper hand, spend its free moves toward the cove.",
    ),
}


def number(key: str) -> int:
    return list(LESSONS).index(key) + 1


def after(key: str) -> str | None:
    """The next lesson, if there is one."""
    return dict(pairwise(LESSONS)).get(key)
